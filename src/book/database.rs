//! An endgame database: the result and distance of every position that play from the empty board can reach.

use super::index::{Index, MOST_CELLS};
use super::{BookEntry, BookMove};
use crate::eval::Score;
use crate::game::{Board, Cell, Outcome, Position, Rule, Verdict};

/// A position's byte. The rest are `2 + 2 * plies` for a loss, and one more for a win.
pub const UNREACHED: u8 = 0;
pub const DRAW: u8 = 1;
pub const LOST: u8 = 2;

pub struct Database {
    pub(super) index: Index,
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
pub fn one_ply_earlier(byte: u8) -> u8 {
    if byte == DRAW { DRAW } else { (byte ^ 1).saturating_add(2) }
}

/// Whether the last move lost the game. The stones alone do not show that, so such a position is not stored.
pub fn is_after_foul(position: &Position) -> bool {
    position.rule() == Rule::Renju && position.outcome() == Some(Outcome::Won(position.to_move()))
}

impl Database {
    /// Its bytes, unless the board is too large.
    pub fn len_for(board: Board) -> Option<usize> {
        (board.area() <= MOST_CELLS).then(|| Index::size_for(board))
    }

    /// There are [`Self::len_for`] bytes.
    pub(super) fn from_bytes(board: Board, bytes: Vec<u8>, positions: u64) -> Self {
        Self { index: Index::new(board), bytes, positions }
    }

    pub(super) fn number(&self, position: &Position) -> Option<usize> {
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

    /// The mover's result after each legal move, if play can reach the position.
    pub fn results(&self, position: &Position) -> Option<Vec<(Cell, Verdict)>> {
        self.byte(position)?;
        let mut next = position.clone();
        let result = |cell| {
            next.play_unchecked(cell);
            let score = self.probe(&next);
            next.undo(cell);
            Some((cell, -score?.verdict()))
        };
        position.legal_moves().map(result).collect()
    }

    /// Every move that keeps the result, however slowly.
    pub fn keeping_moves(&self, position: &Position) -> Vec<Cell> {
        let results = self.results(position).unwrap_or_default();
        let best = results.iter().map(|&(_, result)| result).max();
        results.into_iter().filter(|&(_, result)| Some(result) == best).map(|(cell, _)| cell).collect()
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
}
