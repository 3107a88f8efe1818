//! What can follow `ERROR`.

use super::blocked::MOST_PATHS;
use super::parse::Point;
use super::stones::K;
use crate::engine::{OptionError, Refusal};
use crate::game::{GameError, MAX_SIDE};
use crate::line_reader::LineError;
use crate::protocol::tokens::Complaint;
use crate::words::Quoted;

/// Points are named as the manager writes them.
#[derive(Debug, thiserror::Error)]
pub enum GomocupError {
    #[error("there is no board yet: expected START first")]
    NoBoard,
    #[error("a board of {0} by {1} cannot be played: expected sides up to {MAX_SIDE}, the longer at least {K}")]
    Size(i64, i64),
    #[error("{},{} is off the board: expected 0,0 to {corner}", .point[0], .point[1])]
    OffBoard { point: Point, corner: String },
    #[error("{0} is taken: expected an empty point")]
    Taken(String),
    #[error("{0} is empty: expected a stone")]
    Empty(String),
    #[error("{0} is not a stone: expected {1} or DONE")]
    NotAStone(Quoted, &'static str),
    #[error("too many blocked paths: expected at most {MOST_PATHS}")]
    TooManyPaths,
    #[error("{0} has {1} stones: expected {2}")]
    OpeningStones(&'static str, usize, &'static str),
    #[error("these stones are no opening: expected the two colours in turn")]
    NoOpening,
    #[error("INFO {0} cannot be {1}: expected {2}")]
    Info(String, Quoted, &'static str),
    #[error("{}", .0.iter().map(Self::to_string).collect::<Vec<_>>().join("; "))]
    Several(Vec<Self>),
    #[error(transparent)]
    Line(#[from] LineError),
    #[error(transparent)]
    Syntax(#[from] Complaint),
    #[error(transparent)]
    Game(#[from] GameError),
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Refusal(#[from] Refusal),
}
