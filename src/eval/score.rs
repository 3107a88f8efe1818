//! What a search makes of a position.

use std::ops::Neg;

use super::Value;
use crate::game::Verdict;

/// The value of a game that is known to be won, when a limit came before the way to the end was found.
pub const DECIDED: i32 = 20_000;

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate: higher is better, and 0 is level.
    Value(i32),
    /// A forced win within this many plies, which are the moves of both sides.
    Win(usize),
    /// A forced loss within this many plies.
    Loss(usize),
}

impl Score {
    /// The winner's moves until the game is won, or negative until it is lost, as in the protocol's `score mate`.
    pub fn mate(self) -> Option<i32> {
        let moves = |plies: usize| i32::try_from(plies.div_ceil(2).max(1)).unwrap_or(i32::MAX);
        match self {
            Self::Value(_) => None,
            Self::Win(plies) => Some(moves(plies)),
            Self::Loss(plies) => Some(-moves(plies)),
        }
    }

    /// An infinite `value` is a game that ends after `plies`.
    pub(crate) fn from_value(value: Value, plies: usize) -> Self {
        match value {
            Value::INFINITY => Self::Win(plies),
            Value::NEG_INFINITY => Self::Loss(plies),
            Value(number) => Self::Value(number),
        }
    }

    /// The result, if this score is exact.
    pub(crate) fn verdict(self) -> Verdict {
        match self {
            Self::Win(_) => Verdict::Win,
            Self::Loss(_) => Verdict::Loss,
            Self::Value(_) => Verdict::Draw,
        }
    }

    /// Orders scores from worst to best: a quick win and a slow loss are the better.
    pub(crate) fn merit(self) -> (i8, i64) {
        match self {
            Self::Loss(plies) => (-1, plies as i64),
            Self::Value(value) => (0, value.into()),
            Self::Win(plies) => (1, -(plies as i64)),
        }
    }

    pub(crate) fn value(self) -> Value {
        match self {
            Self::Value(number) => Value(number),
            Self::Win(_) => Value::INFINITY,
            Self::Loss(_) => Value::NEG_INFINITY,
        }
    }
}

/// The same score from the other side.
impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Value(number) => Self::Value(number.saturating_neg()),
            Self::Win(plies) => Self::Loss(plies),
            Self::Loss(plies) => Self::Win(plies),
        }
    }
}
