//! A charge on one player's moves, so that of two wins the search prefers the one that leaves fewer replies.

use super::score::{self, RawScore};
use crate::eval::MAX_VALUE;
use crate::game::Player;
use crate::tactics::{Pressure, ThreatBoard};

/// What a value loses for each move of `payer` in its line. Wins and losses stay as they are.
#[derive(Clone, Copy)]
pub struct Tolls {
    pub payer: Player,
    pub four: RawScore,
    pub threat: RawScore,
    pub quiet: RawScore,
}

impl Tolls {
    /// For the move that has just been played.
    pub(super) fn due(&self, board: &ThreatBoard) -> RawScore {
        if board.to_move() == self.payer {
            return 0;
        }
        match board.pressure() {
            Pressure::Forced => self.four,
            Pressure::Threatened => self.threat,
            Pressure::Free => self.quiet,
        }
    }
}

/// What a move must score to be worth `bound` after its toll.
#[inline(always)]
pub fn before(bound: RawScore, toll: RawScore) -> RawScore {
    if score::is_decisive(bound) { bound } else { bound + toll }
}

/// However many tolls add up, they never look like a loss.
#[inline(always)]
pub fn after(score: RawScore, toll: RawScore) -> RawScore {
    if score::is_decisive(score) { score } else { (score - toll).max(score.min(-MAX_VALUE)) }
}
