//! What the selective search asks of a node, and what it finds out before searching the moves.

use super::score::RawScore;
use super::table::Entry;
use crate::game::Cell;
use crate::tactics::Pressure;

/// What is known about a node before its moves are searched.
#[derive(Clone, Copy)]
pub struct Node {
    pub depth: f32,
    pub alpha: RawScore,
    pub beta: RawScore,
    /// Whether the node is expected to fail high.
    pub is_cut_node: bool,
}

impl Node {
    /// Whether it is a PV node: one whose window is wide enough for an exact score.
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    #[inline(always)]
    pub fn is_answered_by(self, entry: Entry) -> bool {
        let is_deep_enough = entry.depth >= self.depth;
        match self.is_pv() {
            true => is_deep_enough && entry.is_proof(),
            false => (is_deep_enough || entry.is_proof()) && entry.bound.settles(entry.score, self.alpha, self.beta),
        }
    }
}

/// The findings that guide the loop over a node's moves.
#[derive(Clone, Copy)]
pub struct NodeInfo {
    pub pressure: Pressure,
    /// The static value, or the table's if that says more.
    pub estimate: RawScore,
    pub improving: bool,
    pub table_move: Option<Cell>,
    pub table_move_extension: f32,
    /// A move to leave out, to learn whether it is the only good one.
    pub excluded: Option<Cell>,
}
