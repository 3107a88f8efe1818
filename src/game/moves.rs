//! Legal moves in reading order.

use super::{Cell, Player, Position};

/// Walks the legal moves without borrowing the position, so a search can play and undo between steps.
#[derive(Clone, Copy)]
pub struct MoveCursor {
    rows_left: usize,
    columns: u32,
    skip_fouls: bool,
}

impl MoveCursor {
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let rows_left = if position.outcome().is_some() { 0 } else { position.board().rows() };
        Self { rows_left, columns: 0, skip_fouls: position.mover_can_foul() && has_fair_move(position) }
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position) -> Option<Cell> {
        loop {
            while self.columns == 0 {
                self.rows_left = self.rows_left.checked_sub(1)?;
                self.columns = position.empty_in_row(self.rows_left);
            }
            let cell = Cell::new(self.columns.trailing_zeros() as usize, self.rows_left);
            self.columns &= self.columns - 1;
            if !(self.skip_fouls && position.is_foul(cell)) {
                return Some(cell);
            }
        }
    }
}

impl Position {
    /// The moves worth listing, in reading order: fouls are left out unless nothing else remains.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        let mut cursor = MoveCursor::new(self);
        std::iter::from_fn(move || cursor.next(self))
    }

    /// Whether X loses only because it cannot pass: every empty cell is a foul, and none gives O a five.
    pub(crate) fn is_out_of_moves(&self) -> bool {
        self.mover_can_foul()
            && self.outcome().is_none()
            && self.empty_cells().all(|cell| self.is_foul(cell) && !self.wins_at(cell, Player::O))
    }
}

#[cold]
fn has_fair_move(position: &Position) -> bool {
    position.empty_cells().any(|cell| !position.is_foul(cell))
}

/// Counts the move sequences of length `depth`, or gives up with `None` once `interrupted` says so.
pub fn perft(position: &mut Position, depth: usize, interrupted: &mut impl FnMut() -> bool) -> Option<u64> {
    if depth == 0 {
        return (!interrupted()).then_some(1);
    }
    if depth > position.empty_count() {
        return Some(0);
    }
    let mut count = 0;
    let mut moves = MoveCursor::new(position);
    while let Some(cell) = moves.next(position) {
        position.play_unchecked(cell);
        let below = perft(position, depth - 1, interrupted);
        position.undo(cell);
        count += below?;
    }
    Some(count)
}
