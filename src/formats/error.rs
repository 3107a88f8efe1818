//! What can be wrong or doubtful in a text, and what the caller could say to settle it.

use std::fmt;

use super::Encoding;
use super::encoding::UNDECODED;
use crate::game::{Board, GameError, Player};
use crate::words::Quoted;

/// What could be [`Given`](super::Given) to settle a doubt. Each front end words it for its own flags or fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// The board. These sizes, as rows and columns, are likely; there may be none.
    Board(Vec<[usize; 2]>),
    /// The rule.
    Rule,
    /// The side to move: this one, or either.
    ToMove(Option<Player>),
    /// Moves to play on from the text, apart from it.
    Moves,
    /// The character set.
    Encoding,
}

impl Advice {
    pub(super) const ANY_BOARD: Self = Self::Board(Vec::new());
}

/// Why a text, or one game in it, was not read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed, with this message.
    #[error("{0}")]
    Io(String),
    /// A board, a position or a move is against the rules.
    #[error(transparent)]
    Game(GameError),
    /// The fault is in this numbered `line`, `byte`, `move`, `game` or `board`, or in the game with this `id`.
    #[error("{0} {1}: {2}")]
    At(&'static str, usize, Box<ReadError>),
    /// The text is past a limit: what is so, and the limit.
    #[error("{0}: expected at most {1}")]
    TooLarge(&'static str, &'static str),
    /// This stands where the format wants something else.
    #[error("{0} is not {1}")]
    Unexpected(Quoted, String),
    /// The text breaks its format in some other way.
    #[error("{0}")]
    Malformed(String),
    /// A file of ours has this version, and only those up to the second are known.
    #[error("format version {0} needs a newer inarow: this one reads up to {1}")]
    Version(u32, u32),
    /// The text can be read in more than one way.
    #[error("{0}")]
    Ambiguous(String, Option<Advice>),
    /// The text has this many rows and columns, and another board was given.
    #[error("the text has {0} rows of {1} cells: expected the {2} board that was given")]
    OtherBoard(usize, usize, Board),
    /// This side makes the first move, and the other was given.
    #[error("{0} makes the first move of this game: expected {other}, as was given", other = .0.other())]
    OtherSide(Player),
}

impl ReadError {
    /// What might make the text readable.
    pub fn advice(&self) -> Option<Advice> {
        match self {
            Self::At(_, _, cause) => cause.advice(),
            Self::Ambiguous(_, Some(advice)) => Some(advice.clone()),
            Self::OtherBoard(..) => Some(Advice::ANY_BOARD),
            Self::OtherSide(_) => Some(Advice::ToMove(None)),
            _ => self.to_string().contains(UNDECODED).then_some(Advice::Encoding),
        }
    }

    pub(super) fn malformed(cause: impl Into<String>) -> Self {
        Self::Malformed(cause.into())
    }

    pub(super) fn unexpected(found: &str, expected: impl Into<String>) -> Self {
        Self::Unexpected(Quoted::new(found), expected.into())
    }

    pub(super) fn ambiguous(doubt: impl Into<String>, advice: impl Into<Option<Advice>>) -> Self {
        Self::Ambiguous(doubt.into(), advice.into())
    }

    pub(super) fn at(self, unit: &'static str, number: usize) -> Self {
        Self::At(unit, number, Box::new(self))
    }
}

impl From<GameError> for ReadError {
    fn from(error: GameError) -> Self {
        Self::Game(error)
    }
}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error.to_string())
    }
}

/// Where a text was read in one way, and could have been meant in another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    text: String,
    advice: Option<Advice>,
    is_loss: bool,
}

impl Warning {
    pub(super) fn new(text: impl Into<String>, advice: impl Into<Option<Advice>>) -> Self {
        Self { text: text.into(), advice: advice.into(), is_loss: false }
    }

    pub(super) fn loss(text: impl Into<String>) -> Self {
        Self::new(text, None).losing()
    }

    pub(super) fn losing(self) -> Self {
        Self { is_loss: true, ..self }
    }

    /// Whether the game lacks something that its file held, so that it must not be saved over that file.
    pub fn is_loss(&self) -> bool {
        self.is_loss
    }

    /// What would remove the doubt.
    pub fn advice(&self) -> Option<Advice> {
        self.advice.clone()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Why a game was not written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// This format cannot hold that.
    #[error("{0} cannot hold {1}: use SGF")]
    Beyond(&'static str, &'static str),
    /// This text has a character that the character set lacks.
    #[error("{0} cannot be written in {1}")]
    Unencodable(Quoted, Encoding),
}
