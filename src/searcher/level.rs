//! Weaker play for people to beat.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::game::{Cell, Position};

/// From 1, a beginner, to [`Level::FULL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Level {
    pub const FULL: Self = Self(6);
    pub const NAMES: [&str; 6] = ["beginner", "easy", "casual", "club", "expert", "full"];
    /// For each level below the full one: the deepest search, and how often a move is careless.
    const HANDICAPS: [(usize, f64); 5] = [(1, 0.5), (1, 0.25), (2, 0.12), (4, 0.05), (7, 0.015)];

    pub fn new(number: u64) -> Option<Self> {
        (1..=Self::FULL.0.into()).contains(&number).then_some(Self(number as u8))
    }

    pub const fn number(self) -> u64 {
        self.0 as u64
    }

    #[cfg(feature = "cli")]
    pub fn name(self) -> &'static str {
        Self::NAMES[usize::from(self.0) - 1]
    }

    fn handicap(self) -> Option<(usize, f64)> {
        Self::HANDICAPS.get(usize::from(self.0) - 1).copied()
    }

    pub fn deepest(self) -> Option<usize> {
        self.handicap().map(|(depth, _)| depth)
    }

    /// Now and then, a move next to some stone, chosen without thought. A win in one is never missed.
    pub fn careless_move(self, position: &Position, moves: &[Cell], rng: &mut impl Rng) -> Option<Cell> {
        let (_, carelessness) = self.handicap()?;
        if !rng.random_bool(carelessness) || moves.iter().any(|&cell| position.wins_at(cell, position.to_move())) {
            return None;
        }
        let stones: Vec<Cell> = position.stones().map(|(cell, _)| cell).collect();
        let near: Vec<Cell> =
            moves.iter().copied().filter(|&cell| stones.iter().any(|stone| stone.distance(cell) == 1)).collect();
        near.choose(rng).copied()
    }
}
