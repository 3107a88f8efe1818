//! Whether a position suits the solver or the win prover.

use crate::game::{Player, Position};
use crate::tactics::{ThreatBoard, WindowCounts};

const SOLVABLE_CELLS: usize = 64;
/// In the units of the Erdős–Selfridge test, which proves a draw below 1.
const SOLVABLE_POTENTIAL: u64 = 2;

/// Which of the two a position suits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Terrain {
    /// The solver alone.
    Closed,
    /// A draw is likely, but the stones may hold a win.
    Cramped,
    /// No draw could be proven, and the solver would be lost among the replies.
    Open,
}

impl Terrain {
    pub fn of(position: &Position) -> Self {
        let board = position.board();
        // The least side on which the first player is known, or likely, to win: 6 for K = 4, and 11 for K = 5.
        let is_wide = board.rows().min(board.columns()) >= board.k().saturating_sub(2).pow(2) + 2;
        if !ThreatBoard::supports(board) || is_within_reach(position) || !is_wide && position.stone_count() == 0 {
            Self::Closed
        } else if is_wide && position.empty_count() > position.stone_count() {
            Self::Open
        } else {
            Self::Cramped
        }
    }

    /// The part of `bytes` for the solver's table.
    pub fn solver_bytes(self, bytes: usize) -> usize {
        bytes / 8 * [8, 7, 1][self as usize]
    }
}

/// Whether the solver is likely to settle the position soon.
pub fn is_within_reach(position: &Position) -> bool {
    let has_few_lines = || {
        let counts = WindowCounts::new(position);
        Player::BOTH.iter().all(|&player| counts.potential(player) <= SOLVABLE_POTENTIAL << position.board().k())
    };
    position.empty_count() <= SOLVABLE_CELLS || has_few_lines()
}
