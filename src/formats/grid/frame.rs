//! A separator at the same end of every row is a frame, unless the blank column beyond it makes the board square.

use std::ops::Range;

use super::marks::{self, Mark, Row};
use super::reading::side_by_side;
use crate::formats::{Advice, ReadError, Warning};
use crate::game::Board;

/// Rows as they were split at a separator, before it is known which fields are cells.
pub struct Fields {
    pub rows: Vec<Row>,
    pub separator: char,
    /// Whether a rule shows the first bars to be the left edge.
    pub is_boxed: bool,
}

impl Fields {
    /// The rows of cells, and a warning if a last column may have been lost.
    pub fn without_frame(mut self, board: Option<Board>) -> Result<(Vec<Row>, Option<Warning>), ReadError> {
        let (height, width) = (self.rows.len(), self.width());
        if board.is_none() && height > 1 && width > height + 1 && self.has_gulf() {
            return Err(side_by_side());
        }
        let Range { start, end } = self.cells(board)?;
        for row in &mut self.rows {
            row.cells.truncate(end);
            row.cells.drain(..start.min(row.cells.len()));
        }
        let warning = Warning::new(
            "each row's last separator was read as its end, not as a column",
            Advice::Board(vec![[height, width]]),
        );
        Ok((self.rows, (start == 0 && end < width && board.is_none()).then_some(warning)))
    }

    /// Which fields of each row are its cells.
    fn cells(&self, board: Option<Board>) -> Result<Range<usize>, ReadError> {
        let (width, expected) = (self.width(), board.map_or(self.rows.len(), Board::columns));
        let is_blank = |index| width > 2 && self.column(index).all(|field| field.trim().is_empty());
        let (is_flush, is_one_too_wide) = (self.column(0).all(str::is_empty), width == expected + 1);
        let begins_with_a_cell =
            !is_flush && self.column(0).zip(self.column(1)).all(|(first, next)| first.len() == next.chars().count());
        let is_padded = self.column(1).any(|field| field.contains(' '));
        Ok(match (self.separator == '|' && is_blank(0), is_blank(width - 1)) {
            (true, true) if self.is_boxed || self.writes_blanks() => 1..width - 1,
            (true, true) if begins_with_a_cell && self.column(width - 1).all(|field| field.len() > 1) => 0..width,
            (true, true) if width == expected && width > 4 && is_flush && is_padded && board.is_none() => {
                return Err(ReadError::ambiguous(
                    "the outer bars may be a frame",
                    Advice::Board(vec![[width, width - 2], [width, width]]),
                ));
            }
            _ if width == expected => 0..width,
            (true, true) if is_one_too_wide && (begins_with_a_cell || board.is_some() && !is_flush) => 0..width - 1,
            (true, true) if is_one_too_wide && width == 4 && board.is_none() => {
                return Err(ReadError::ambiguous(
                    "only two cells lie between the outer bars: write . in empty cells",
                    Advice::ANY_BOARD,
                ));
            }
            (true, true) => 1..width - 1,
            (true, false) if is_one_too_wide && (board.is_some() || is_flush && !self.inner().any(str::is_empty)) => {
                1..width
            }
            (false, true) if is_one_too_wide => 0..width - 1,
            _ => 0..width,
        })
    }

    fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(1)
    }

    fn column(&self, index: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().filter_map(move |row| row.cells.get(index)).map(String::as_str)
    }

    /// The fields that are cells whether or not there is a frame.
    fn inner(&self) -> impl Iterator<Item = &str> {
        (1..self.width() - 1).flat_map(|index| self.column(index))
    }

    /// Whether every empty cell has a sign, so that a field without one is no cell.
    fn writes_blanks(&self) -> bool {
        let has = |is_kind: fn(Mark) -> bool| self.inner().filter_map(marks::of_field).any(is_kind);
        !has(|mark| mark == Mark::Space) && has(|mark| matches!(mark, Mark::Blank | Mark::Number(_)))
    }

    /// Whether one column is far wider than another.
    fn has_gulf(&self) -> bool {
        let widths =
            || (1..self.width() - 1).filter_map(|index| self.column(index).map(|field| field.chars().count()).max());
        widths().min().zip(widths().max()).is_some_and(|(least, most)| most > 2 * least + 3)
    }
}
