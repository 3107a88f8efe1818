//! The header of a match's file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::schedule::Pairing;
use crate::eval::Weights;
pub use crate::formats::match_record::{Body, DecisionRecord, GameRecord, MoveRecord, Reason, Thoughts};
use crate::formats::match_record::{MatchLine, VERSION};
use crate::game::{Board, OpeningRule, Rule};
use crate::storage::{self, JournalLine};

pub const MOST_ENGINES: usize = 1000;

pub type ArenaLine = MatchLine<Header>;

/// Everything that decides what game number `n` is. Files that agree on it can be continued and merged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub board: Board,
    pub rule: Rule,
    #[serde(default, skip_serializing_if = "is_default")]
    pub opening: OpeningRule,
    pub format: Pairing,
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
    /// These two are missing from the files of earlier releases.
    #[serde(flatten)]
    pub tolerances: Option<Tolerances>,
    pub checksums: Option<BTreeMap<String, String>>,
    pub engines: Vec<Entrant>,
}

/// In milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tolerances {
    /// How far past its time an engine may go.
    pub margin: u32,
    /// How long to wait for a handshake, or for a move with no time limit.
    pub timeout: u32,
}

impl Tolerances {
    pub fn margin(self) -> Duration {
        Duration::from_millis(self.margin.into())
    }

    pub fn timeout(self) -> Duration {
        Duration::from_millis(self.timeout.into())
    }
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
    /// The oldest that holds this match. A reader of version 2 would not know that the engines can swap colours.
    pub fn version(&self) -> u32 {
        if self.opening == OpeningRule::None { 2 } else { VERSION }
    }

    /// Says how `stored` is not the same match, if it is not. A file that only one of them has is no difference,
    /// since an engine may make one.
    pub fn check_same(&self, stored: &Self) -> Result<()> {
        let another = |cause| anyhow!("this is another match: {cause}");
        let flags = |header: &Self| {
            let tolerances = header.tolerances.or(self.tolerances).or(stored.tolerances);
            Self { checksums: None, tolerances, ..header.clone() }
        };
        storage::check_same(&flags(self), &flags(stored)).map_err(another)?;
        let is_changed = |(name, ours): &(&String, &String)| {
            stored.checksums.as_ref().and_then(|stored| stored.get(*name)).is_some_and(|stored| stored != *ours)
        };
        let changed = self.checksums.iter().flatten().find(is_changed);
        changed.map_or(Ok(()), |(name, _)| Err(another(anyhow!("{name} has changed since it was begun"))))
    }

    /// The files that the engines are made of or told to use.
    pub fn files(&self) -> BTreeSet<PathBuf> {
        self.engines.iter().flat_map(Entrant::files).collect()
    }

    /// Of those files as they are now, and of the weights of this program if it plays.
    pub fn take_checksums(&self) -> BTreeMap<String, String> {
        let file = |path: PathBuf| Some((path.display().to_string(), storage::file_checksum(&path).ok()?));
        let own = self.engines.iter().any(|engine| engine.cmd.is_none());
        let own = own.then(|| ("the built-in network".to_owned(), crate::train::fingerprint(Weights::embedded())));
        self.files().into_iter().filter_map(file).chain(own).collect()
    }
}

impl JournalLine for ArenaLine {
    const VERSION: u32 = VERSION;
    const SECOND_FIELD: &str = "type";
}
