//! What a player does on their turn.

use std::fmt;

use super::{Cell, GameError, Position};

/// What a player does on their turn. As text it is a cell, or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// A stone on this cell.
    Stone(Cell),
    /// The turn goes to the other side. People's records have these; the engine never passes.
    Pass,
}

impl Action {
    /// Where it puts a stone, if it does.
    pub fn cell(self) -> Option<Cell> {
        if let Self::Stone(cell) = self { Some(cell) } else { None }
    }

    pub(crate) fn check(self, position: &Position) -> Result<(), GameError> {
        match self {
            Self::Stone(cell) => position.check_move(cell),
            Self::Pass => position.outcome().map_or(Ok(()), |_| Err(GameError::LatePass)),
        }
    }

    /// For an action that [`Self::check`] would accept.
    pub(crate) fn after(self, position: &Position) -> Position {
        self.cell().map_or_else(|| position.passed(), |cell| position.after(cell))
    }
}

impl From<Cell> for Action {
    fn from(cell: Cell) -> Self {
        Self::Stone(cell)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.cell().map_or("pass".to_owned(), |cell| cell.to_string()))
    }
}
