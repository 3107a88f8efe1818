//! Why a search cannot be explained, or its subject cannot be read.

use super::number::Number;
use super::number_tree::{MOST_NODES, MOST_PLIES};
use crate::words::Quoted;

/// Why a search cannot be explained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExplainError {
    /// It needs a smaller `depth`, or a greater `max_nodes`.
    #[error("the search visits more than {0} nodes")]
    TooManyNodes(u64),
    /// So do the searches that put the best or the worst move first.
    #[error("putting the moves in order takes more than {0} nodes")]
    TooHardToOrder(u64),
    /// The root has this many children. Setting `plies` has them drawn anyway.
    #[error("the first ply alone has {0} nodes, too many for one picture")]
    TooWide(usize),
    /// It needs fewer `plies`, or a smaller `depth`.
    #[error("{0} nodes are too many to draw")]
    TooLarge(usize),
    /// Alpha is not below beta.
    #[error("the window {0}, {1} is empty")]
    EmptyWindow(Number, Number),
    /// An end of the window is no value of a board.
    #[error("the values of a board are whole numbers of 32 bits: expected one of those, inf or -inf, and not {0}")]
    NotAValue(Number),
    /// A window or a strict cut was asked of minimax.
    #[error("minimax has no window and no cut-offs")]
    NeedsAlphabeta,
    /// This setting was given with a tree: `depth`, `eval`, `symmetry`, or `empty` for a number of empty cells.
    #[error("{0} is for boards, and means nothing in a tree of numbers")]
    NeedsBoard(&'static str),
    /// An exercise was to have the first number of empty cells, and the position has the second.
    #[error("{0} does not suit this position: expected from 2 to its {1} empty cells, in an unfinished game")]
    EmptyCells(usize, usize),
    /// Another size may have one.
    #[error("found no exercise of this size with one best move and a cut-off")]
    NoExercise,
    /// The rule does not suit the board.
    #[error(transparent)]
    Game(#[from] crate::game::GameError),
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Why a text is no number, or no tree of numbers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NumberError {
    /// This word is no number.
    #[error("{0} is no number: expected one such as 3, -0.5 or inf")]
    NotANumber(Quoted),
    /// This number would have to be rounded.
    #[error("{0} has too many digits: expected at most 15")]
    TooManyDigits(Quoted),
    /// This is not the shape of a tree.
    #[error("{0} is no shape: expected the number of moves at each ply, such as 3x2x2")]
    NotAShape(Quoted),
    /// The tree has too many plies.
    #[error("the tree is too deep: expected at most {MOST_PLIES} plies")]
    TooDeep,
    /// The tree has too many nodes.
    #[error("the tree is too large: expected at most {MOST_NODES} nodes")]
    TooLarge,
    /// This closing bracket is missing.
    #[error("a bracket is still open: expected '{0}'")]
    Unclosed(char),
    /// This node of a dictionary is at fault.
    #[error("{0} {1}")]
    Node(Quoted, &'static str),
    /// The lists are at fault in some other way.
    #[error("{0}")]
    Malformed(&'static str),
    /// The fault lies where this text begins.
    #[error("at {0}: {1}")]
    At(Quoted, Box<NumberError>),
}
