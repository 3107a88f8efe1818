//! The two sides, and who holds them.

use std::fmt;

use crate::words::Named;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves first from the empty board; Black in gomoku.
    X,
    /// Moves second; White in gomoku.
    O,
}

impl Named for Player {
    const VALUES: &'static [(Self, &'static str, &'static str)] = &[(Self::X, "x", ""), (Self::O, "o", "")];
}

impl Player {
    pub(crate) const BOTH: [Self; 2] = [Self::X, Self::O];

    /// The opponent.
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn capital(self) -> char {
        ['X', 'O'][self.index()]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["x", "o"][self.index()])
    }
}

/// One of the two people or programs in a game. Under an opening rule they may exchange colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Player 1, who begins as X.
    First,
    /// Player 2, who begins as O.
    Second,
}

impl Seat {
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent.
    pub const fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    pub(crate) const fn beginning_as(colour: Player) -> Self {
        Self::BOTH[colour.index()]
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "player {}", self.index() + 1)
    }
}
