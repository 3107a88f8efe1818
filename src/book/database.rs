//! An endgame database: the result and distance of every position that play from the empty board can reach.

use super::index::{Index, MOST_CELLS, Masks};
use super::{BookEntry, BookMove};
use crate::control::{Counter, Halted};
use crate::eval::Score;
use crate::game::{Board, Cell, MoveCursor, Outcome, Position, Rule};

/// A position's byte. The rest are `2 + 2 * plies` for a loss, and one more for a win.
const UNREACHED: u8 = 0;
const DRAW: u8 = 1;
const LOST: u8 = 2;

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

pub struct Database {
    index: Index,
    pub(super) bytes: Vec<u8>,
    /// Mirror images apart, and finished games too.
    pub positions: u64,
}

fn decode(byte: u8) -> Option<Score> {
    let plies = usize::from(byte.saturating_sub(LOST) / 2);
    match byte {
        UNREACHED => None,
        DRAW => Some(Score::Value(0)),
        _ if byte.is_multiple_of(2) => Some(Score::Loss(plies)),
        _ => Some(Score::Win(plies)),
    }
}

/// The byte of a move, from that of the position after it.
fn one_ply_earlier(byte: u8) -> u8 {
    if byte == DRAW { DRAW } else { (byte ^ 1).saturating_add(2) }
}

/// Quick wins are best, and quick losses worst.
fn merit(byte: u8) -> i32 {
    match byte {
        DRAW => 0,
        _ if byte.is_multiple_of(2) => i32::from(byte) - 256,
        _ => 256 - i32::from(byte),
    }
}

/// Whether the last move lost the game. The stones alone do not show that, so such a position is not stored.
fn is_after_foul(position: &Position) -> bool {
    position.rule() == Rule::Renju && position.outcome() == Some(Outcome::Won(position.to_move()))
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

    pub(super) fn len_for(board: Board) -> Option<usize> {
        (board.area() <= MOST_CELLS).then(|| Index::size_for(board))
    }

    /// There are [`Self::len_for`] bytes.
    pub(super) fn from_bytes(board: Board, bytes: Vec<u8>, positions: u64) -> Self {
        Self { index: Index::new(board), bytes, positions }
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

    fn number(&self, position: &Position) -> Option<usize> {
        Some(self.index.of(self.index.masks(position)?, position.stone_count()))
    }

    fn byte(&self, position: &Position) -> Option<u8> {
        if is_after_foul(position) {
            return Some(LOST + 1);
        }
        Some(self.bytes[self.number(position)?]).filter(|&byte| byte != UNREACHED)
    }

    /// The exact score of a position on this board and under this rule, if play can reach it.
    pub fn probe(&self, position: &Position) -> Option<Score> {
        decode(self.byte(position)?)
    }

    /// The moves that win soonest, keep the draw, or lose last.
    pub fn best_moves(&self, position: &Position) -> Vec<Cell> {
        let best = self.byte(position);
        let keeps = |&cell: &Cell| best.is_some() && self.byte(&position.after(cell)).map(one_ply_earlier) == best;
        position.legal_moves().filter(keeps).collect()
    }

    /// Of several drawing moves, those after which most replies lose.
    pub(super) fn entry(&self, position: &Position) -> Option<BookEntry> {
        let score = self.probe(position)?;
        let mut moves = self.best_moves(position);
        if score.mate().is_none() {
            let mistakes = |&cell: &Cell| {
                let next = position.after(cell);
                // A threat that anyone would block is no trap.
                let is_obvious = next.empty_cells().any(|other| next.wins_at(other, position.to_move()));
                if is_obvious { 0 } else { next.legal_moves().count() - self.best_moves(&next).len() }
            };
            let most = moves.iter().map(mistakes).max();
            moves.retain(|cell| Some(mistakes(cell)) == most);
        }
        let book_move = |cell: Cell| {
            let (mut line, mut next) = (vec![cell], position.after(cell));
            while let Some(&cell) = self.best_moves(&next).first() {
                next.play_unchecked(cell);
                line.push(cell);
            }
            BookMove { score, line, verdict: Some(score.verdict()) }
        };
        Some(BookEntry(moves.into_iter().map(book_move).collect()))
    }

    /// One of each set of mirror images, starting from the `empty` board.
    pub fn for_each<E>(&self, empty: &Position, visit: &mut impl FnMut(&Position) -> Result<(), E>) -> Result<(), E> {
        self.walk(empty, &mut vec![0; self.bytes.len().div_ceil(8)], visit)
    }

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
