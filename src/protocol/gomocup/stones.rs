//! The board as a Gomocup manager describes it: points from the top left, and stones in any order.

use super::codes::{from_point, to_point};
use super::error::GomocupError;
use super::parse::Point;
use crate::game::{Board, Cell, Player, Position, Rule};

pub const K: usize = 5;

#[derive(Clone)]
pub struct ManagerBoard {
    board: Board,
    /// Yixin-Board writes row,column where the others write x,y.
    pub row_first: bool,
    placed: Vec<(Cell, Player)>,
    next: Player,
}

impl ManagerBoard {
    pub fn new(width: i64, height: i64, row_first: bool) -> Result<Self, GomocupError> {
        let side = |side: i64| usize::try_from(side).unwrap_or(0);
        let board = Board::new(side(height), side(width), Some(K)).map_err(|_| GomocupError::Size(width, height))?;
        Ok(Self { board, row_first, placed: Vec::new(), next: Player::X })
    }

    pub fn cleared(&self) -> Self {
        Self { placed: Vec::new(), next: Player::X, ..*self }
    }

    /// In the order given.
    pub fn cells(&self) -> Vec<Cell> {
        self.placed.iter().map(|&(cell, _)| cell).collect()
    }

    /// X's and O's in turn.
    pub fn alternating(&self) -> Result<Vec<Cell>, GomocupError> {
        let mut sides = Player::BOTH.map(|player| self.placed.iter().filter(move |stone| stone.1 == player));
        let next = |ply: usize| sides[ply % 2].next().map(|&(cell, _)| cell);
        (0..self.count()).map(next).collect::<Option<_>>().ok_or(GomocupError::NoOpening)
    }

    /// The board with only so many of its stones, which alternate.
    pub fn first(&self, count: usize) -> Self {
        let mut first = self.cleared();
        self.placed.iter().take(count).for_each(|&(cell, _)| first.play(cell));
        first
    }

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn count(&self) -> usize {
        self.placed.len()
    }

    fn cell(&self, point @ [first, second]: Point) -> Result<Cell, GomocupError> {
        let corner = || self.name(Cell::new(self.board.columns() - 1, 0));
        let cell = from_point(self.board, if self.row_first { [second, first] } else { point });
        cell.ok_or_else(|| GomocupError::OffBoard { point, corner: corner() })
    }

    pub fn point(&self, cell: Cell) -> [usize; 2] {
        let [x, y] = to_point(self.board, cell);
        if self.row_first { [y, x] } else { [x, y] }
    }

    pub fn name(&self, cell: Cell) -> String {
        let [first, second] = self.point(cell);
        format!("{first},{second}")
    }

    /// Adds a stone of the side to move, or of `player`.
    pub fn place(&mut self, point: Point, player: Option<Player>) -> Result<(), GomocupError> {
        let cell = self.cell(point)?;
        if self.placed.iter().any(|&(taken, _)| taken == cell) {
            return Err(GomocupError::Taken(self.name(cell)));
        }
        self.next = player.unwrap_or(self.next);
        self.play(cell);
        Ok(())
    }

    pub fn play(&mut self, cell: Cell) {
        self.placed.push((cell, self.next));
        self.next = self.next.other();
    }

    /// The stones of a `BOARD` block were placed with the engine's as X. Colours them as they really are, with
    /// the engine to move: it moved first unless the opponent has more stones.
    pub fn give_move_to_engine(&mut self) {
        let own = self.placed.iter().filter(|&&(_, player)| player == Player::X).count();
        self.next = if 2 * own >= self.count() { Player::X } else { Player::O };
        if self.next == Player::O {
            self.placed.iter_mut().for_each(|(_, player)| *player = player.other());
        }
    }

    pub fn take_back(&mut self, point: Point) -> Result<(), GomocupError> {
        let cell = self.cell(point)?;
        let index = self.placed.iter().position(|&(taken, _)| taken == cell);
        let (_, owner) = self.placed.remove(index.ok_or_else(|| GomocupError::Empty(self.name(cell)))?);
        let x = self.placed.iter().filter(|&&(_, player)| player == Player::X).count();
        self.next = match (2 * x).checked_sub(self.count()) {
            Some(0) => Player::X,
            Some(1) => Player::O,
            _ => owner,
        };
        Ok(())
    }

    pub fn position(&self, rule: Rule) -> Result<Position, GomocupError> {
        Ok(Position::from_stones(self.board, rule, self.placed.iter().copied(), Some(self.next))?)
    }
}
