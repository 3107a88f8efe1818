//! What a player does on their turn.

use std::fmt;
use std::str::FromStr;

use super::{Cell, GameError, Position};

/// What a player does on their turn. As text it is a cell, `pass`, `swap`, `keep`, `add`, or such as `offer3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// A stone on this cell. In an [`Opening`](crate::Opening) it may also be a fifth move that is offered, or chosen.
    Stone(Cell),
    /// The turn goes to the other side. People's records have these; the engine never passes.
    Pass,
    /// In an opening: the players exchange colours.
    Swap,
    /// In an opening: they do not.
    Keep,
    /// Under Swap2: the player will place two more stones, and the other then chooses.
    Add,
    /// In an opening: so many fifth moves are to be offered.
    Offer(u8),
}

impl Action {
    /// The cell that it names, if it does.
    pub fn cell(self) -> Option<Cell> {
        if let Self::Stone(cell) = self { Some(cell) } else { None }
    }

    pub(crate) fn check(self, position: &Position) -> Result<(), GameError> {
        match self {
            Self::Stone(cell) => position.check_move(cell),
            Self::Pass => position.outcome().map_or(Ok(()), |_| Err(GameError::LatePass)),
            _ => Err(GameError::NoChoiceDue(self)),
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
        match self {
            Self::Stone(cell) => f.pad(&cell.to_string()),
            Self::Pass => f.pad("pass"),
            Self::Swap => f.pad("swap"),
            Self::Keep => f.pad("keep"),
            Self::Add => f.pad("add"),
            Self::Offer(count) => f.pad(&format!("offer{count}")),
        }
    }
}

impl FromStr for Action {
    type Err = GameError;

    fn from_str(word: &str) -> Result<Self, GameError> {
        match word.to_ascii_lowercase().as_str() {
            "pass" => Ok(Self::Pass),
            "swap" => Ok(Self::Swap),
            "keep" => Ok(Self::Keep),
            "add" => Ok(Self::Add),
            other => match other.strip_prefix("offer").and_then(|count| count.parse().ok()) {
                Some(count) => Ok(Self::Offer(count)),
                None => word.parse().map(Self::Stone),
            },
        }
    }
}

pub fn join_actions(actions: &[Action]) -> String {
    actions.iter().map(Action::to_string).collect::<Vec<_>>().join(" ")
}
