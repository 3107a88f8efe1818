//! Why the engine turns down an option or a search.

use std::io;

use super::files::MOST_IN_USE;
use super::queue::MAX_WAITING;
use crate::book::BookError;
use crate::eval::WeightsError;
use crate::game::{GameError, Rule};
use crate::search::SearchError;
use crate::words::{Quoted, UnknownWord};

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error("too many searches: expected at most {MAX_WAITING} waiting for their turn after 'go'")]
    Backlog,
    #[error("K = {0} is too long for a search over fours: expected at most 6")]
    NoFours(usize),
}

#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error(transparent)]
    Word(#[from] UnknownWord),
    #[error("{0} cannot be {1}: {2}")]
    Value(&'static str, Quoted, BadValue),
    #[error("under '{0}' {1}; set another position first")]
    Position(Rule, GameError),
}

#[derive(Debug, thiserror::Error)]
pub enum BadValue {
    #[error("expected a whole number from {0} to {1}")]
    Range(u64, u64),
    #[error("that much memory cannot be allocated: expected less")]
    Memory,
    #[error("waiting searches hold too many others: expected at most {MOST_IN_USE} different files")]
    TooManyFiles,
    #[error(transparent)]
    Board(#[from] GameError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error(transparent)]
    Book(#[from] BookError),
}
