//! One way to understand a grid.

use super::marks::{self, Mark, Row};
use crate::formats::{Advice, ReadError, Warning};
use crate::game::notation::Setup;
use crate::game::{Board, Player};

pub fn side_by_side() -> ReadError {
    ReadError::ambiguous("there seem to be two boards side by side: keep one", Advice::ANY_BOARD)
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub rows: usize,
    pub columns: usize,
    /// In reading order.
    pub stones: Vec<Option<Player>>,
    pub warnings: Vec<Warning>,
}

impl Reading {
    /// Short rows end in blanks, up to the longest row or to the width of `board`.
    pub fn new(mut rows: Vec<Row>, board: Option<Board>) -> Result<Self, ReadError> {
        let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let board = board.filter(|board| board.rows() == rows.len());
        let is_blank_beyond =
            |width: usize| rows.iter().flat_map(|row| row.cells.iter().skip(width)).all(|cell| cell.trim().is_empty());
        let columns = board.map(Board::columns).filter(|&width| is_blank_beyond(width)).unwrap_or(widest);
        // Where blanks are written out, a short row may have lost a cell anywhere.
        let writes_blanks =
            rows.iter().flat_map(|row| &row.cells).any(|cell| marks::of_field(cell) == Some(Mark::Blank));
        let short = rows.iter().find(|row| writes_blanks && row.cells.len() < widest);
        let short =
            short.map(|row| Warning::new(format!("line {} is short: it was read as ending in blanks", row.line), None));
        rows.iter_mut().for_each(|row| row.cells.resize(columns, String::new()));
        check_for_walls(&rows, columns)?;
        let (stones, guess) = marks::stones(&rows)?;
        Ok(Self { rows: rows.len(), columns, stones, warnings: short.into_iter().chain(guess).collect() })
    }

    pub fn warn(mut self, warning: Option<Warning>) -> Self {
        self.warnings.extend(warning);
        self
    }

    /// Whether it has the size of `board`, or without one, is square.
    pub fn fits(&self, board: Option<Board>) -> bool {
        board.map_or(self.rows == self.columns && self.rows > 2, |board| {
            (board.rows(), board.columns()) == (self.rows, self.columns)
        })
    }

    /// One row as the rows of `board`, or of a square, if it has that many cells.
    pub fn folded(self, board: Option<Board>) -> Self {
        let side = self.columns.isqrt();
        let (rows, columns) = board.map_or((side, side), |board| (board.rows(), board.columns()));
        let is_flat = self.rows == 1 && rows * columns == self.columns && (board.is_some() || side > 2);
        if is_flat { Self { rows, columns, ..self } } else { self }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.rows == other.rows && self.stones == other.stones
    }

    /// `xo./.x./...`, for a message.
    pub fn notation(&self) -> String {
        let cell = |stone: &Option<Player>| stone.map_or('.', |player| player.capital().to_ascii_lowercase());
        let rows: Vec<String> =
            self.stones.chunks(self.columns.max(1)).map(|row| row.iter().map(cell).collect()).collect();
        rows.join("/")
    }

    pub fn setup(&self) -> Result<Setup, ReadError> {
        let board = Board::new(self.rows, self.columns, None).map_err(|error| {
            ReadError::Malformed(format!("the grid has {} rows of {} cells: {error}", self.rows, self.columns))
        })?;
        Ok(Setup::from_rows(board, std::slice::from_ref(&self.stones), None))
    }
}

/// Refuses a sign that fills whole columns and is nowhere else, unless it is the grid's only way to write a blank.
fn check_for_walls(rows: &[Row], columns: usize) -> Result<(), ReadError> {
    let column = |index: usize| rows.iter().map(move |row| row.cells[index].trim());
    let is_all = |index: usize, sign: &str| column(index).all(|cell| cell == sign);
    let is_blank = |cell: &str| matches!(marks::of_field(cell), Some(Mark::Blank | Mark::Space));
    let is_wall = |sign: &&str| {
        let others = || (0..columns).filter(|&index| !is_all(index, sign)).flat_map(column);
        (0..columns).any(|index| is_all(index, sign))
            && (*sign == "#" || others().all(|cell| cell != *sign) && others().any(is_blank))
    };
    match ["#", "-", "+"].into_iter().filter(|_| rows.len() > 2).find(is_wall) {
        Some(sign) => Err(ReadError::ambiguous(
            format!("'{sign}' fills a column, as a frame or as blanks: write | for a frame, or . for a blank"),
            None,
        )),
        None => Ok(()),
    }
}
