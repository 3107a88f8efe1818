//! A tree of moves, such as the solution of a puzzle.

use super::Cell;

/// Nodes are numbers. The first move after each is its main line.
pub struct Variations {
    next: Vec<Vec<(Cell, usize)>>,
    /// Whether variations were left out for lack of room.
    pub is_cut_short: bool,
}

impl Default for Variations {
    fn default() -> Self {
        Self { next: vec![Vec::new()], is_cut_short: false }
    }
}

impl Variations {
    /// The position before any move.
    pub const ROOT: usize = 0;

    /// Returns the node after the move.
    pub fn add(&mut self, node: usize, cell: Cell) -> usize {
        let new = self.next.len();
        self.next[node].push((cell, new));
        self.next.push(Vec::new());
        new
    }

    /// Whether another variation may begin in a tree of about `most` moves. If not, the tree is cut short.
    pub fn has_room(&mut self, most: usize) -> bool {
        self.is_cut_short |= self.next.len() > most;
        !self.is_cut_short
    }

    /// The moves from `node`, and the nodes that they lead to.
    pub fn after(&self, node: usize) -> &[(Cell, usize)] {
        &self.next[node]
    }

    pub fn main_line(&self) -> Vec<Cell> {
        let first = |node: usize| self.next[node].first().copied();
        std::iter::successors(first(Self::ROOT), |&(_, node)| first(node)).map(|(cell, _)| cell).collect()
    }
}
