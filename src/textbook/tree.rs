//! The game tree as the textbook functions see it: the current node, its moves and its value.

use crate::eval::Value;
use crate::game::Cell;

pub trait Tree {
    type Move: Copy;
    /// The moves of one node that are still to be searched.
    type Moves;

    /// MAX's value of this node, if the game is over or the depth limit is reached.
    fn leaf_value(&mut self) -> Option<Value>;
    fn moves(&mut self) -> Self::Moves;
    fn next_move(&self, moves: &mut Self::Moves) -> Option<Self::Move>;
    fn play(&mut self, action: Self::Move);
    /// Returns to the parent. The move becomes its best if it is `better` than the others, or the first.
    fn undo(&mut self, action: Self::Move, better: bool);

    /// Some courses wait until `alpha > beta`.
    #[inline(always)]
    fn cuts_off(&self, alpha: Value, beta: Value) -> bool {
        alpha >= beta
    }
}

/// A tree whose moves are cells, in reading order, and whose root is MAX.
pub trait BoardTree: Tree {
    fn cell(&self, action: Self::Move) -> Cell;
    fn ply(&self) -> usize;
    /// The moves from the root to this node.
    fn path(&self) -> Vec<Cell>;
    /// The best line from the root so far.
    fn best_line(&self) -> Vec<Cell>;
    /// Whether the depth limit, and not the end of the game, has stopped some branch.
    fn met_horizon(&self) -> bool;
}
