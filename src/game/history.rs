//! A position together with the moves that led to it: one line of play, with nothing said about it.

use super::{Cell, GameError, Position, Rule};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    position: Position,
    moves: Vec<Cell>,
}

impl History {
    pub fn new(start: Position) -> Self {
        Self { position: start, moves: Vec::new() }
    }

    pub fn with_moves(start: Position, moves: &[Cell]) -> Result<Self, GameError> {
        let mut game = Self::new(start);
        moves.iter().try_for_each(|&cell| game.play(cell))?;
        Ok(game)
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub fn start(&self) -> Position {
        let mut start = self.position.clone();
        self.moves.iter().rev().for_each(|&cell| start.undo(cell));
        start
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), GameError> {
        self.position.check_move(cell)?;
        self.position.play_unchecked(cell);
        self.moves.push(cell);
        Ok(())
    }

    pub fn undo(&mut self) -> Option<Cell> {
        self.moves.pop().inspect(|&cell| self.position.undo(cell))
    }

    /// The same game judged by another rule. If it would have ended sooner, only its stones are kept.
    pub fn under(&self, rule: Rule) -> Result<Self, GameError> {
        if rule == self.position.rule() {
            return Ok(self.clone());
        }
        let judged = |old: &Position| Position::from_stones(old.board(), rule, old.stones(), Some(old.to_move()));
        judged(&self.start())
            .and_then(|start| Self::with_moves(start, &self.moves))
            .or_else(|_| judged(&self.position).map(Self::new))
    }
}
