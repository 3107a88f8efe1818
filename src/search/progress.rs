//! What a search tells its caller.

use std::fmt;
use std::ops::Neg;
use std::time::Duration;

use super::textbook::Step;
use crate::eval::Value;
use crate::game::{Cell, Outcome, Player};

/// A proven result, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Loss = -1,
    Draw = 0,
    Win = 1,
}

impl Verdict {
    pub fn of(outcome: Outcome, player: Player) -> Self {
        match outcome {
            Outcome::Drawn => Self::Draw,
            Outcome::Won(winner) if winner == player => Self::Win,
            Outcome::Won(_) => Self::Loss,
        }
    }

    pub fn value(self) -> Value {
        Value(self as i32)
    }
}

impl Neg for Verdict {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["loss", "draw", "win"][(*self as i32 + 1) as usize])
    }
}

/// The state of a search, from the side to move at the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub depth: usize,
    pub value: Value,
    pub alpha: Value,
    pub beta: Value,
    /// With an infinite value: the plies until the game ends.
    pub plies_to_end: usize,
    pub nodes: u64,
    pub elapsed: Duration,
    /// The rank of this line, from 1, when several were asked for.
    pub rank: Option<usize>,
    pub current_move: Option<Cell>,
    pub verdict: Option<Verdict>,
    pub pv: Vec<Cell>,
}

impl Progress {
    /// A move about which nothing is known yet.
    pub fn unsearched(cell: Cell) -> Self {
        Self {
            depth: 0,
            value: Value(0),
            alpha: Value::NEG_INFINITY,
            beta: Value::INFINITY,
            plies_to_end: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
            rank: None,
            current_move: None,
            verdict: None,
            pv: vec![cell],
        }
    }

    pub fn best_move(&self) -> Cell {
        self.pv[0]
    }

    /// The moves until the game is won, or negative until it is lost.
    pub fn mate(&self) -> Option<i32> {
        (!self.value.is_finite()).then(|| self.plies_to_end.div_ceil(2).max(1) as i32 * self.value.0.signum())
    }

    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Progress(Progress),
    Step(Step),
    /// A `perft` count has reached this many sequences and goes on.
    Counting(u64),
}
