//! What the solver has found out.

use std::time::Duration;

use crate::control::Totals;
use crate::game::{Cell, Position, Verdict};

/// What has been proven about a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The result is no worse than this.
    pub at_least: Verdict,
    /// The result is no better than this.
    pub at_most: Verdict,
    /// A move that secures `at_least`; until the proof is complete, the most promising one.
    pub best_move: Cell,
    /// Under renju, whether O wins only because X, with nothing but fouls left, cannot pass. It is `None` if a limit
    /// came after the result was proven, and before this was.
    pub rests_on_no_pass: Option<bool>,
    /// The positions visited so far, by all threads together.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    pub(crate) deepest_ply: usize,
}

impl Solution {
    /// Nothing is proven, and the move is a win, a block, or the most central of `moves`.
    pub(crate) fn unknown(position: &Position, moves: &[Cell]) -> Self {
        let (mover, centre) = (position.to_move(), position.board().centre());
        let rank = |&&cell: &&Cell| {
            (!position.wins_at(cell, mover), !position.wins_at(cell, mover.other()), cell.distance(centre))
        };
        let best_move = *moves.iter().min_by_key(rank).expect("an unfinished position has a move");
        Self {
            at_least: Verdict::Loss,
            at_most: Verdict::Win,
            best_move,
            rests_on_no_pass: Some(false),
            nodes: 0,
            elapsed: Duration::ZERO,
            deepest_ply: 1,
        }
    }

    pub(crate) fn with_totals(self, Totals { nodes, elapsed, deepest_ply }: Totals) -> Self {
        Self { nodes, elapsed, deepest_ply: deepest_ply.max(1), ..self }
    }

    /// Whether anything is proven.
    pub(crate) fn has_bound(&self) -> bool {
        (self.at_least, self.at_most) != (Verdict::Loss, Verdict::Win)
    }

    /// The result, or `None` if a limit came before the proof was complete.
    pub fn verdict(&self) -> Option<Verdict> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }
}
