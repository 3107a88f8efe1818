//! The header of a match's file.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::entrant::Entrant;
use super::schedule::Format;
use crate::formats::match_record::MatchLine;
pub use crate::formats::match_record::{Body, GameRecord, MoveRecord, Reason, Thoughts, VERSION};
use crate::game::{Board, Rule};

pub const MOST_ENGINES: usize = 1000;

pub type Entry = MatchLine<Header>;

/// Everything that decides what game number `n` is. Files that agree on it can be continued and merged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub board: Board,
    pub rule: Rule,
    pub format: Format,
    pub seed: u64,
    pub openings: String,
    /// Whether listed openings come in random order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shuffle: bool,
    /// Whether each opening is turned or mirrored at random.
    #[serde(default, skip_serializing_if = "is_default")]
    pub symmetry: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub adjudication: Adjudication,
    pub engines: Vec<Entrant>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    /// A draw once the engines have made this many moves between them.
    pub draw_after: Option<u32>,
    /// A draw when both scores stay within the threshold of 0.
    pub draw: Option<Agreement>,
    /// A loss when both scores stay at least the threshold from 0, in favour of one side.
    pub resign: Option<Agreement>,
}

/// A threshold that `moves` scores in a row of each engine must meet, in a game at least `from` moves long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Agreement {
    pub score: u32,
    pub moves: u32,
    pub from: u32,
}

impl Header {
    /// Says how `other` is not the same match, if it is not.
    pub fn check_same(&self, other: &Self) -> Result<(), String> {
        if self == other {
            return Ok(());
        }
        let [ours, theirs] = [self, other].map(|header| serde_json::to_value(header).unwrap_or_default());
        Err(format!("this is another match: {}", difference("", &ours, &theirs).unwrap_or_default()))
    }
}

/// Names the first setting, within the one called `key`, that differs.
fn difference(key: &str, ours: &Value, theirs: &Value) -> Option<String> {
    let show = |value: &Value| if value.is_null() { "unset".to_owned() } else { value.to_string() };
    match (ours, theirs) {
        (Value::Object(one), Value::Object(other)) => {
            one.keys().chain(other.keys()).find_map(|key| difference(key, &ours[key], &theirs[key]))
        }
        (Value::Array(one), Value::Array(other)) if key == "engines" && one.len() == other.len() => {
            let mut engines = (1..).zip(one.iter().zip(other));
            engines
                .find_map(|(number, (one, other))| Some(format!("in engine {number} {}", difference("", one, other)?)))
        }
        (Value::Array(one), Value::Array(other)) if key == "engines" => {
            Some(format!("it has {} engines, not {}", other.len(), one.len()))
        }
        _ => (ours != theirs).then(|| format!("it has {key} {}, not {}", show(theirs), show(ours))),
    }
}
