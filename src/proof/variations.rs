//! The solution of a position, as either prover builds it.

use crate::game::{Cell, Game, NodeId, Position};

/// A game that is built up to a size.
pub struct Variations {
    pub game: Game,
    size: usize,
    /// Whether variations were left out for lack of room.
    pub is_cut_short: bool,
}

impl Variations {
    pub fn new(position: &Position) -> Self {
        Self { game: Game::new(position.clone()), size: 0, is_cut_short: false }
    }

    /// Returns the node after the move.
    pub fn add(&mut self, node: NodeId, cell: Cell) -> NodeId {
        self.size += 1;
        self.game.attach(node, Some(cell.into()))
    }

    /// Whether another variation may begin in a tree of about `most` moves. If not, the tree is cut short.
    pub fn has_room(&mut self, most: usize) -> bool {
        self.is_cut_short |= self.size >= most;
        !self.is_cut_short
    }

    pub fn into_game(mut self) -> Game {
        let note = format!("Variations after the first {} moves are left out.", self.size);
        self.game.notes_mut(Game::ROOT).add_comment(if self.is_cut_short { &note } else { "" });
        self.game
    }

    pub fn main_line(&self) -> Vec<Cell> {
        self.game.cells().unwrap_or_default()
    }
}
