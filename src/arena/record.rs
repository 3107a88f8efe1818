//! The match file: JSON Lines, a header and then one line for each finished game.

use serde::{Deserialize, Serialize};

use super::{Entrant, Format};
use crate::game::{Board, Cell, Player, Rule};

pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub version: u32,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Body {
    Match(Header),
    Game(GameRecord),
}

impl From<Body> for Entry {
    fn from(body: Body) -> Self {
        Self { version: VERSION, body }
    }
}

/// Everything that decides what game number `n` is. Files that agree on it can be continued and merged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub board: Board,
    pub rule: Rule,
    pub format: Format,
    pub seed: u64,
    pub openings: String,
    pub engines: Vec<Entrant>,
}

impl Header {
    /// Says how `other` is not the same match, if it is not.
    pub fn check_same(&self, other: &Self) -> Result<(), String> {
        let fields =
            |header| serde_json::to_value(header).ok().and_then(|value| value.as_object().cloned()).unwrap_or_default();
        let (ours, theirs) = (fields(self), fields(other));
        match ours.iter().find(|(key, value)| theirs.get(*key) != Some(value)) {
            Some((key, value)) => Err(format!("this is another match: it has {key} {}, not {value}", theirs[key])),
            None => Ok(()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    /// Its place in the schedule. Games `2n` and `2n + 1` share an opening.
    pub index: u64,
    pub x: String,
    pub o: String,
    pub start: String,
    pub opening: Vec<Cell>,
    pub moves: Vec<MoveRecord>,
    /// `None` for a draw.
    pub winner: Option<Player>,
    pub reason: Reason,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveRecord {
    pub cell: Cell,
    pub ms: f64,
    #[serde(flatten)]
    pub thoughts: Thoughts,
}

/// What the engine last said about its move, from its own side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thoughts {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mate: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Line,
    Full,
    Foul,
    Crash,
    Hang,
    Flood,
    Illegal,
    Time,
}

impl Reason {
    pub fn is_forfeit(self) -> bool {
        self >= Self::Crash
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
