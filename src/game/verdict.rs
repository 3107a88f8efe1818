//! The result of a game under best play.

use std::fmt;
use std::ops::Neg;

use super::{Outcome, Player};

/// A proven result, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It loses against best play.
    Loss = -1,
    /// Neither side can force a win.
    Draw = 0,
    /// It wins against any defence.
    Win = 1,
}

impl Verdict {
    pub(crate) fn of(outcome: Outcome, player: Player) -> Self {
        match outcome {
            Outcome::Drawn => Self::Draw,
            Outcome::Won(winner) if winner == player => Self::Win,
            Outcome::Won(_) => Self::Loss,
        }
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

/// What to add to a win for O under renju, if it rests on X being out of moves, or if that is not known.
pub fn no_pass_caveat(rests: Option<bool>) -> Option<&'static str> {
    match rests {
        Some(false) => None,
        Some(true) => Some("rests on X having only fouls left; where X may pass, it may be a draw"),
        None => Some("may rest on X having only fouls left, with no pass; the limit came before that was settled"),
    }
}
