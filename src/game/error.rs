//! What can be wrong with a board, a position or a move.

use super::{Action, Board, Cell, MAX_SIDE, MOST_MOVES, OpeningRule};
use crate::words::Quoted;

/// What can be wrong with a board, a position or a move. Its message names the cause and what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The text is not a board.
    #[error("{0} is not a board: expected ROWSxCOLUMNS or ROWSxCOLUMNSxK, such as 3x3 or 5x6x4")]
    NotABoard(Quoted),
    /// A side is not from 1 to 26.
    #[error("a side of {0} is out of range: expected 1 to {MAX_SIDE}")]
    Side(usize),
    /// K is below 2, or longer than both sides.
    #[error("K = {k} does not fit a {rows}x{columns} board: expected 2 to the longer side")]
    #[non_exhaustive]
    #[allow(missing_docs)]
    LineLength { k: usize, rows: usize, columns: usize },
    /// The text is not a cell.
    #[error("{0} is not a cell: expected a column letter and a row number, such as b2")]
    NotACell(Quoted),
    /// The cell is not on this board.
    #[error("{0} is off the {1} board: expected a1 to {corner}", corner = .1.top_right())]
    OffBoard(Cell, Board),
    /// The cell holds a stone.
    #[error("{0} is taken: expected an empty cell")]
    Taken(Cell),
    /// This move comes after the end of the game.
    #[error("{0} comes after the end of the game: expected no more moves")]
    GameOver(Cell),
    /// A pass comes after the end of the game.
    #[error("a pass comes after the end of the game: expected no more moves")]
    LatePass,
    /// One line of a game has too many moves.
    #[error("the game is too long: expected at most {MOST_MOVES} moves")]
    TooLong,
    /// The text names no rule.
    #[error("{0} is not a rule: expected freestyle, standard, renju, caro or caro-exact")]
    NotARule(Quoted),
    /// The text of a position is empty.
    #[error("the position is missing: expected rows such as xo./.x./...")]
    NoRows,
    /// A row holds something other than stones and gaps.
    #[error("row {row} ({text}) holds {found}: expected x, o, '.', '-', '_' or a count of empty cells from 1 to 26")]
    #[non_exhaustive]
    #[allow(missing_docs)]
    RowCharacter { row: usize, text: Quoted, found: Quoted },
    /// A row is too long or too short.
    #[error("row {row} ({text}) has {found} cells: expected {expected}")]
    #[non_exhaustive]
    #[allow(missing_docs)]
    RowLength { row: usize, text: Quoted, found: usize, expected: usize },
    /// There are too many rows, or too few.
    #[error("{text} has {found} rows: expected {expected}")]
    #[non_exhaustive]
    #[allow(missing_docs)]
    RowCount { text: Quoted, found: usize, expected: usize },
    /// This word follows the rows, and is neither a side nor a move number.
    #[error("unexpected {0} after the rows: expected the side to move (x or o), then a move number")]
    AfterRows(Quoted),
    /// The stone counts are too far apart to tell whose move it is.
    #[error("with {x} x and {o} o stones the side to move is unclear: expected x or o after the rows")]
    #[non_exhaustive]
    #[allow(missing_docs)]
    SideNeeded { x: usize, o: usize },
    /// Both sides have a winning line.
    #[error("both sides have a winning line: expected at most one winner")]
    BothWon,
    /// The position says `foul`, but none can have ended it.
    #[error("no foul can have ended this game: expected the rule renju, o to move, no five, and a forbidden x stone")]
    NoFoul,
    /// Renju cannot be searched with this K.
    #[error("renju needs K = 5, and this board has K = {0}")]
    RenjuLength(usize),
    /// The opening rule cannot be played on this board. The text says what it needs.
    #[error("the opening rule {0} does not fit the {1} board: expected {2}")]
    OpeningMisfit(OpeningRule, Board, String),
    /// The opening rule forbids this action here. The text says why, and what it asks for.
    #[error("{0} {1}")]
    BreaksOpening(Action, String),
    /// This action belongs to an opening, and none is under way.
    #[error("{0} is out of place, as no opening is under way: expected a move")]
    NoChoiceDue(Action),
}
