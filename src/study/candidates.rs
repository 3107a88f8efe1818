//! What the analysis of one position has found.

use std::cmp::Reverse;

use crate::game::{Cell, Position};
use crate::review::ScoredLine;

/// What to find out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Inquiry {
    /// Its best moves: this many, of which none is a mirror image of another. After four stones, they may all be offered
    /// together as fifth moves.
    Best(usize),
    /// For every move, whether it loses by force.
    Defences,
}

/// One move, and what it leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CandidateMove {
    /// It begins with the move, and its score is the mover's.
    pub line: ScoredLine,
    /// The plies that were searched.
    pub depth: usize,
}

impl CandidateMove {
    /// The move.
    pub fn cell(&self) -> Cell {
        self.line.cells[0]
    }
}

/// The answer of [`Searcher::analyse`](crate::Searcher::analyse).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidates {
    /// What was analysed.
    pub position: Position,
    /// What was asked.
    pub inquiry: Inquiry,
    /// Best first. For defences, every move that was not found to lose by force.
    pub lines: Vec<CandidateMove>,
    /// For defences, the other moves, fouls included, the longest loss first.
    pub losing: Vec<CandidateMove>,
    /// For defences, the moves that had not been reached when the search was stopped.
    pub unsearched: Vec<Cell>,
    /// The positions visited.
    pub nodes: u64,
}

impl Candidates {
    /// The effort that an analysis takes when nothing limits it.
    pub const DEFAULT_NODES: u64 = 1_000_000;

    pub(crate) fn none(position: &Position, inquiry: Inquiry) -> Self {
        let (lines, losing, unsearched, nodes) = Default::default();
        Self { position: position.clone(), inquiry, lines, losing, unsearched, nodes }
    }

    /// A proven win comes before a quicker one that is not.
    pub(super) fn sort(&mut self) {
        let key = |CandidateMove { line, .. }: &CandidateMove| {
            let (result, merit) = line.score.merit();
            Reverse((result, result > 0 && line.is_proven, merit, line.is_proven))
        };
        self.lines.sort_by_key(key);
        self.losing.sort_by_key(key);
    }
}
