//! In a drawn position, the move that leaves the opponent the most ways to go wrong.

use crate::control::{Counter, Halted};
use crate::game::{Cell, Position};
use crate::proof::Solver;

pub struct Trap<'a> {
    pub position: &'a Position,
    pub solver: &'a mut Solver,
}

impl Trap<'_> {
    /// The trickiest of `moves` that keeps the draw, as `safe` does, among those that the budget reaches.
    pub fn best(&mut self, safe: Cell, moves: &[Cell], counter: &mut Counter) -> Cell {
        // Most of these proofs are over before a thread has started.
        self.solver.set_threads(1);
        let mut moves = moves.to_vec();
        moves.sort_by_key(|&cell| (cell != safe, cell.distance(self.position.board().centre())));
        let counted = moves.into_iter().map_while(|cell| Some((self.losing_replies(cell, counter).ok()?, cell)));
        counted.fold((0, safe), |best, next| if next.0 > best.0 { next } else { best }).1
    }

    /// How many replies to `cell` lose, or 0 if `cell` itself loses. A threat that anyone would block counts as 0 too.
    fn losing_replies(&mut self, cell: Cell, counter: &mut Counter) -> Result<usize, Halted> {
        let (mover, next) = (self.position.to_move(), self.position.after(cell));
        let is_obvious = next.empty_cells().any(|cell| next.wins_at(cell, mover));
        if is_obvious || self.solver.successful_move(self.position, &[cell], mover.other(), counter)?.is_none() {
            return Ok(0);
        }
        let mut count = 0;
        for reply in next.legal_moves() {
            counter.check()?;
            count += usize::from(self.solver.successful_move(&next, &[reply], mover, counter)?.is_none());
        }
        Ok(count)
    }
}
