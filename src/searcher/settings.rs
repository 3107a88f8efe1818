//! How a searcher works, as opposed to what one search is asked.

use std::sync::Arc;
use std::time::Duration;

use super::Level;
use crate::book::Book;
use crate::eval::{Eval, Weights};
use crate::game::MAX_CELLS;
use crate::proof::Means;
use crate::textbook::Method;
use crate::words::Named;

pub const MEBIBYTE: usize = 1 << 20;
pub const MAX_HASH_MEBIBYTES: usize = 1 << 20;
pub const MAX_THREADS: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    #[default]
    Best,
    Minimax,
    Alphabeta,
    Random,
}

impl Named for Algorithm {
    const VALUES: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Best, "best", ""),
        (Self::Minimax, "minimax", ""),
        (Self::Alphabeta, "alphabeta", ""),
        (Self::Random, "random", ""),
    ];
}

impl Algorithm {
    pub fn textbook_method(self) -> Option<Method> {
        match self {
            Self::Minimax => Some(Method::Minimax),
            Self::Alphabeta => Some(Method::Alphabeta),
            Self::Best | Self::Random => None,
        }
    }
}

/// How a [`Searcher`](crate::Searcher) works. The default is full strength, on one thread, with 64 MiB of tables.
#[derive(Clone)]
pub struct Settings {
    pub(crate) algorithm: Algorithm,
    pub(crate) eval: Eval,
    /// The deepest ply to trace, or 0.
    pub(crate) trace: usize,
    pub(crate) hash_bytes: usize,
    pub(crate) threads: usize,
    pub(crate) multi_pv: usize,
    pub(crate) overhead: Duration,
    pub(crate) level: Level,
    /// In place of the embedded weights.
    pub(crate) weights: Option<Arc<Weights>>,
    pub(crate) book: Option<Arc<Book>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            eval: Eval::default(),
            trace: 0,
            hash_bytes: 64 * MEBIBYTE,
            threads: 1,
            multi_pv: 1,
            overhead: Duration::from_millis(10),
            level: Level::FULL,
            weights: None,
            book: None,
        }
    }
}

impl Settings {
    /// The names of the levels, from 1 up.
    pub const LEVELS: [&str; 6] = Level::NAMES;

    /// The most MiB for the transposition tables, from 1 up. If the system has less, the tables are smaller.
    #[must_use]
    pub fn with_hash(self, mebibytes: usize) -> Self {
        Self { hash_bytes: mebibytes.clamp(1, MAX_HASH_MEBIBYTES).saturating_mul(MEBIBYTE), ..self }
    }

    /// From 1 to 64; a number outside counts as the nearest.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// How many best lines a search reports, from 1 up. They come to its callback, each with its rank.
    ///
    /// ```
    /// use inarow::{Limits, Position, Rule, Searcher, Settings, StopSignal};
    ///
    /// let position = Position::parse("x../.o./... x", Rule::Freestyle)?;
    /// let mut searcher = Searcher::new(Settings::default().with_multi_pv(3));
    /// let mut lines = std::collections::BTreeMap::new();
    /// searcher.search(&position, &Limits::default(), &StopSignal::default(), |line| {
    ///     lines.insert(line.rank.unwrap_or(1), line.clone());
    /// })?;
    /// assert_eq!(lines.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_multi_pv(self, lines: usize) -> Self {
        Self { multi_pv: lines.clamp(1, MAX_CELLS), ..self }
    }

    /// From 1, a beginner, to 6, full strength; a number outside counts as the nearest.
    #[must_use]
    pub fn with_level(self, level: u8) -> Self {
        Self { level: Level::new(level.max(1).into()).unwrap_or(Level::FULL), ..self }
    }

    /// Plays from this book wherever it has a move, except at a lower level, for several lines, or in an infinite search.
    #[must_use]
    pub fn with_book(self, book: impl Into<Arc<Book>>) -> Self {
        Self { book: Some(book.into()), ..self }
    }

    pub(crate) fn means(&self) -> Means<'_> {
        Means { bytes: self.hash_bytes, threads: self.threads, weights: self.weights.as_deref(), spill: None }
    }

    pub(crate) fn weights(&self) -> &Weights {
        self.weights.as_deref().unwrap_or_else(|| Weights::embedded())
    }
}
