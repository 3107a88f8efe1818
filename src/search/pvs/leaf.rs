//! A random one of the positions that a search asks the network about, for training on such positions.

use crate::game::Cell;
use crate::tactics::ThreatBoard;

/// Beyond this value a search does not depend on how right the network is.
const MOST_VALUE: i32 = 600;

/// The position with the greatest key so far. Keys are random, so every position has the same chance.
#[derive(Default)]
pub struct LeafSample {
    key: u64,
    /// From the root.
    pub moves: Vec<Cell>,
}

impl LeafSample {
    #[cold]
    pub fn consider(&mut self, board: &ThreatBoard, value: i32) {
        if board.key() > self.key && value.abs() < MOST_VALUE {
            (self.key, self.moves) = (board.key(), (0..board.ply()).map(|ply| board.move_at(ply).0).collect());
        }
    }
}
