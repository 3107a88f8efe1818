//! What the experiments share: their limits, and how a search is timed.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::control::StopSignal;
use crate::game::{Position, Rule};

/// The contents of an experiment's files, in the order of their names.
pub type Files = Vec<String>;
pub type Experiment = fn(&Apparatus) -> Result<Files>;

pub struct Apparatus {
    /// The most time for a move.
    pub cap: Duration,
    pub random_games: u64,
    pub stop: StopSignal,
}

/// What a search found, and what that cost.
pub struct Timed<T> {
    pub found: T,
    pub ms: f64,
}

impl Apparatus {
    /// The quickest of several runs, since other work on the machine can only add time. A short search is repeated
    /// for a fortieth of the cap and at least five times; one that takes a tenth of the cap stands as it is.
    pub fn time<T>(&self, mut search: impl FnMut() -> Result<T>) -> Result<Timed<T>> {
        let start = Instant::now();
        let mut run = || {
            let start = Instant::now();
            let found = search()?;
            let elapsed = start.elapsed();
            ensure!(!self.stop.is_raised(), "interrupted");
            Ok((elapsed, found))
        };
        let (mut least, mut runs) = (run()?, 1);
        while least.0 < self.cap / 10 && (runs < 5 || start.elapsed() < self.cap / 40) {
            least = std::cmp::min_by_key(least, run()?, |(elapsed, _)| *elapsed);
            runs += 1;
        }
        Ok(Timed { found: least.1, ms: least.0.as_secs_f64() * 1e3 })
    }
}

pub fn empty(board: &str) -> Result<Position> {
    Ok(Position::empty(board.parse()?, Rule::Freestyle))
}
