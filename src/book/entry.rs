//! What a book knows about one position.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::eval::Score;
use crate::game::{Cell, Verdict};

/// Moves whose values differ by no more than this are about equally good.
const EQUALLY_GOOD: i32 = 15;

/// A move that a [`Book`](crate::Book) has for a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// What it is worth to the side that makes it.
    pub score: Score,
    /// The move, and what follows it. That of a mate goes to the end of the game.
    pub line: Vec<Cell>,
    /// The result after it, if that is proven.
    pub verdict: Option<Verdict>,
}

/// The best move comes first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BookEntry(pub Vec<BookMove>);

impl BookEntry {
    /// The moves that are about as good as the best, and no less certain.
    pub fn good_moves(&self) -> impl Iterator<Item = &BookMove> {
        self.0.iter().filter(|other| {
            let is_close = match (self.0[0].score, other.score) {
                (Score::Value(best), Score::Value(value)) => best.saturating_sub(value) <= EQUALLY_GOOD,
                (best, score) => best == score,
            };
            is_close && other.verdict == self.0[0].verdict
        })
    }

    /// Any of the good moves among `allowed`.
    pub fn choose(&self, allowed: &[Cell], rng: &mut impl Rng) -> Option<BookMove> {
        let good: Vec<&BookMove> = self.good_moves().filter(|good| allowed.contains(&good.line[0])).collect();
        good.choose(rng).map(|&chosen| chosen.clone())
    }
}
