//! The conditions of play that `INFO` lines set: rule, time and memory.

use std::collections::BTreeMap;
use std::time::Duration;

use super::codes::from_rule_code;
use super::error::GomocupError;
use crate::control::Limits;
use crate::engine::Options;
use crate::game::Rule;
use crate::protocol::tokens::{integer, milliseconds};
use crate::searcher::{MAX_THREADS, MEBIBYTE, Settings};
use crate::words::Quoted;

/// What the process needs besides its tables, with room to spare.
const OWN_MEMORY: usize = 24 * MEBIBYTE;
/// Without a memory limit, the tables grow with the time up to this size.
const USUAL_MOST: usize = 256 * MEBIBYTE;
/// Nor do they grow beyond this with one.
const MOST: usize = 2048 * MEBIBYTE;
const NO_TIME_LIMIT: i64 = i32::MAX as i64;

pub struct PlayConditions {
    pub rule: Rule,
    pub shows_detail: bool,
    pub ponders: bool,
    turn: Option<Duration>,
    /// `Some(ZERO)` says outright that there is no match clock.
    whole_match: Option<Duration>,
    increment: Duration,
    /// The manager's word since the last move, and our own reckoning for when it says nothing.
    told_left: Option<i64>,
    reckoned_left: Option<Duration>,
    depth: Option<usize>,
    nodes: Option<u64>,
    memory: Option<usize>,
    hash_bytes: Option<usize>,
    threads: usize,
    /// Impossible values by key. `INFO` has no reply, so they wait for the next move request.
    complaints: BTreeMap<String, GomocupError>,
}

impl PlayConditions {
    pub fn new(options: &Options) -> Self {
        Self {
            rule: options.rule,
            shows_detail: false,
            ponders: options.ponders,
            turn: None,
            whole_match: None,
            increment: Duration::ZERO,
            told_left: None,
            reckoned_left: None,
            depth: None,
            nodes: None,
            memory: None,
            hash_bytes: Some(options.search.hash_bytes).filter(|&bytes| bytes != Settings::default().hash_bytes),
            threads: options.search.threads,
            complaints: BTreeMap::new(),
        }
    }

    pub fn set(&mut self, key: &str, text: &str, is_yixin: bool) {
        let outcome = self.try_set(key, integer(text), is_yixin);
        self.note(key, outcome.map_err(|expected| GomocupError::Info(key.to_owned(), Quoted::new(text), expected)));
    }

    /// How the latest value of `key` was taken.
    pub fn note(&mut self, key: &str, outcome: Result<(), GomocupError>) {
        match outcome {
            Ok(()) => self.complaints.remove(key),
            Err(complaint) => self.complaints.insert(key.to_owned(), complaint),
        };
    }

    fn try_set(&mut self, key: &str, number: Option<i64>, is_yixin: bool) -> Result<(), &'static str> {
        let any = number.ok_or("a whole number");
        let natural = number.filter(|&number| number >= 0).ok_or("a whole number from 0 up");
        let limit = |number: i64| usize::try_from(number).ok().filter(|&number| number > 0);
        match key {
            "timeout_turn" => self.turn = Some(milliseconds(natural?)),
            "timeout_match" => {
                self.whole_match = Some(milliseconds(natural?));
                self.start_game();
            }
            "time_left" => self.told_left = Some(any?),
            "time_increment" => self.increment = milliseconds(natural?),
            "max_memory" => self.memory = limit(natural?),
            "hash_size" => self.hash_bytes = limit(natural?.saturating_mul(1024)),
            "max_depth" => self.depth = limit(any?),
            "max_node" => self.nodes = limit(any?).map(|nodes| nodes as u64),
            "thread_num" => self.threads = natural?.clamp(1, MAX_THREADS as i64) as usize,
            "show_detail" => self.shows_detail = number.is_some_and(|level| level > 0),
            "pondering" => self.ponders = natural? > 0,
            "rule" => {
                let expected = match is_yixin {
                    true => "0, 5 or 6 (freestyle), 1 (standard), 2 or 4 (renju), 8 (caro) or 9 (caro-exact)",
                    false => "0 (freestyle), 1 (standard), 4 (renju), 8 (caro) or 9 (caro-exact)",
                };
                self.rule = number.and_then(|code| from_rule_code(code, is_yixin)).ok_or(expected)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Hands over the impossible values heard so far, once.
    pub fn check(&mut self) -> Result<(), GomocupError> {
        let complaints: Vec<_> = std::mem::take(&mut self.complaints).into_values().collect();
        if complaints.is_empty() { Ok(()) } else { Err(GomocupError::Several(complaints)) }
    }

    pub fn start_game(&mut self) {
        self.reckoned_left = self.whole_match;
    }

    fn clock(&self) -> Option<Duration> {
        if self.whole_match == Some(Duration::ZERO) || self.told_left == Some(NO_TIME_LIMIT) {
            return None;
        }
        self.told_left.map(milliseconds).or(self.reckoned_left)
    }

    pub fn charge(&mut self, spent: Duration) {
        self.reckoned_left = self.clock().map(|left| left.saturating_sub(spent) + self.increment);
        self.told_left = None;
    }

    pub fn limits(&self) -> Limits {
        let Self { depth, nodes, .. } = *self;
        Limits {
            depth,
            nodes,
            move_time: self.turn,
            clocks: [self.clock(); 2],
            increments: [self.increment; 2],
            ..Limits::default()
        }
    }

    pub fn apply(&self, settings: &mut Settings) {
        // A timed search takes no more of its table than it can fill.
        let is_timed = self.turn.is_some() || self.whole_match.is_some_and(|time| !time.is_zero());
        let most = self.memory.unwrap_or(USUAL_MOST).min(MOST);
        let wanted = self.hash_bytes.unwrap_or(if is_timed { most } else { Settings::default().hash_bytes });
        let allowed =
            self.memory.map_or(usize::MAX, |memory| memory.saturating_sub(OWN_MEMORY + self.threads * MEBIBYTE));
        settings.hash_bytes = wanted.min(allowed).max(MEBIBYTE / 4);
        settings.threads = self.threads;
    }
}
