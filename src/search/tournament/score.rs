//! Scores inside the tuned searches: one integer, with wins and losses ordered by distance.

use crate::eval::Value;

pub type Score = i32;

/// A win at the root; a win after `n` plies scores `n` less.
const WIN: Score = 30_000;
pub const UNBOUNDED: Score = WIN + 1;
/// Every win scores at least this.
pub const SLOWEST_WIN: Score = WIN - 1000;

pub const fn win_in(plies: usize) -> Score {
    WIN - plies as Score
}

pub const fn loss_in(plies: usize) -> Score {
    -win_in(plies)
}

pub fn is_win(score: Score) -> bool {
    score >= SLOWEST_WIN
}

pub fn is_loss(score: Score) -> bool {
    score <= -SLOWEST_WIN
}

pub fn is_decisive(score: Score) -> bool {
    score.abs() >= SLOWEST_WIN
}

/// For a decisive score, the plies until the game ends.
pub fn plies_to_end(score: Score) -> usize {
    (WIN - score.abs()).max(0) as usize
}

pub fn to_value(score: Score) -> Value {
    if is_decisive(score) { Value(Value::INFINITY.0 * score.signum()) } else { Value(score) }
}

/// A table counts the distance to the end from the node, and a search from the root.
pub fn to_table(score: Score, ply: usize) -> Score {
    if is_decisive(score) { score + score.signum() * ply as Score } else { score }
}

pub fn from_table(score: Score, ply: usize) -> Score {
    if is_decisive(score) { score - score.signum() * ply as Score } else { score }
}

/// What a search's result says about the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost = 1,
    AtLeast = 2,
    Exact = 3,
}

impl Bound {
    pub fn of(score: Score, alpha: Score, beta: Score) -> Self {
        match score {
            _ if score >= beta => Self::AtLeast,
            _ if score <= alpha => Self::AtMost,
            _ => Self::Exact,
        }
    }

    /// Whether a `score` with this bound answers a search with this window.
    pub fn settles(self, score: Score, alpha: Score, beta: Score) -> bool {
        self == Self::Exact || self == Self::of(score, alpha, beta)
    }
}
