//! Goes through every position that play can reach: to work a database out, or to list one.

use super::database::{DRAW, Database, LOST, UNREACHED, is_after_foul, one_ply_earlier};
use super::index::{MOST_CELLS, Masks};
use crate::control::{Counter, Halted};
use crate::game::{Board, MoveCursor, Outcome, Position, Rule};

#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error(
        "{0} has {cells} cells, and a database needs a byte for each way to place the stones, three times as many with \
         each cell: expected at most {MOST_CELLS} cells, which take 740 MB",
        cells = .0.area()
    )]
    TooLarge(Board),
    #[error("{0} bytes of memory cannot be allocated")]
    NoMemory(usize),
    #[error("interrupted")]
    Halted,
}

/// Quick wins are best, and quick losses worst.
fn merit(byte: u8) -> i32 {
    match byte {
        DRAW => 0,
        _ if byte.is_multiple_of(2) => i32::from(byte) - 256,
        _ => 256 - i32::from(byte),
    }
}

impl Database {
    /// Each position counts as one node, with its mirror images.
    pub fn build(board: Board, rule: Rule, counter: &mut Counter) -> Result<Self, DatabaseError> {
        let len = Self::len_for(board).ok_or(DatabaseError::TooLarge(board))?;
        let bytes = bytemuck::try_zeroed_vec(len).map_err(|()| DatabaseError::NoMemory(len))?;
        let mut database = Self::from_bytes(board, bytes, 0);
        let root = &mut Position::empty(board, rule);
        counter
            .with_stride(1 << 12, |counter| database.work_out(root, [0; 2], counter))
            .map_err(|_| DatabaseError::Halted)?;
        Ok(database)
    }

    /// Negamax over every move, with the database as its memory.
    fn work_out(&mut self, position: &mut Position, masks: Masks, counter: &mut Counter) -> Result<u8, Halted> {
        if is_after_foul(position) {
            return Ok(LOST + 1);
        }
        let number = self.index.of(masks, position.stone_count());
        if self.bytes[number] != UNREACHED {
            return Ok(self.bytes[number]);
        }
        counter.visit()?;
        let mut best = if position.outcome() == Some(Outcome::Drawn) { DRAW } else { LOST };
        let (mover, mut moves) = (position.to_move().index(), MoveCursor::new(position));
        while let Some(cell) = moves.next(position) {
            let mut next = masks;
            next[mover] |= self.index.bit(cell);
            position.play_unchecked(cell);
            let byte = one_ply_earlier(self.work_out(position, next, counter)?);
            position.undo(cell);
            best = std::cmp::max_by_key(best, byte, |&byte| merit(byte));
        }
        self.bytes[number] = best;
        self.positions += self.index.orbit(masks);
        Ok(best)
    }

    /// One of each set of mirror images, starting from the `empty` board.
    #[cfg(feature = "cli")]
    pub fn for_each<E>(&self, empty: &Position, visit: &mut impl FnMut(&Position) -> Result<(), E>) -> Result<(), E> {
        self.walk(empty, &mut vec![0; self.bytes.len().div_ceil(8)], visit)
    }

    #[cfg(feature = "cli")]
    fn walk<E>(
        &self,
        position: &Position,
        seen: &mut [u8],
        visit: &mut impl FnMut(&Position) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(number) = self.number(position).filter(|_| !is_after_foul(position)) else { return Ok(()) };
        if seen[number / 8] >> (number % 8) & 1 == 1 {
            return Ok(());
        }
        seen[number / 8] |= 1 << (number % 8);
        visit(position)?;
        position.legal_moves().try_for_each(|cell| self.walk(&position.after(cell), seen, visit))
    }
}
