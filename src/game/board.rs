//! The size of a board and the length of a winning line.

use std::fmt;

use super::{Cell, Direction, MAX_SIDE};

pub const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// The size of a board and K, the length of a winning line. As text it is `ROWSxCOLUMNS[xK]`, such as `15x15` or `5x6x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: u8,
    columns: u8,
    k: u8,
}

impl Board {
    pub(crate) const TIC_TAC_TOE: Self = Self { rows: 3, columns: 3, k: 3 };

    pub(super) fn new_unchecked(rows: u8, columns: u8, k: u8) -> Self {
        Self { rows, columns, k }
    }

    /// From 1 to 26.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// From 1 to 26.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// How many stones in a row win.
    pub fn k(self) -> usize {
        self.k.into()
    }

    pub(crate) fn area(self) -> usize {
        self.rows() * self.columns()
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.row() < self.rows() && cell.column() < self.columns()
    }

    /// The cell in this column and row, both from 0 at the bottom left, if it is on the board.
    pub fn cell(self, column: usize, row: usize) -> Option<Cell> {
        (column < self.columns() && row < self.rows()).then(|| Cell::new(column, row))
    }

    /// The cell at signed coordinates, if it is on the board.
    pub(crate) fn signed_cell(self, column: i32, row: i32) -> Option<Cell> {
        let inside = (0..i32::from(self.columns)).contains(&column) && (0..i32::from(self.rows)).contains(&row);
        inside.then(|| Cell::new(column as usize, row as usize))
    }

    /// The cell `steps` along `direction`, if it is on the board.
    pub(crate) fn step(self, cell: Cell, direction: Direction, steps: i32) -> Option<Cell> {
        let (columns, rows) = direction.delta();
        self.signed_cell(cell.column() as i32 + steps * columns, cell.row() as i32 + steps * rows)
    }

    pub(crate) fn centre(self) -> Cell {
        Cell::new(self.columns() / 2, self.rows() / 2)
    }

    /// How far a cell is from the middle, which on an even side lies between two cells. Mirror images agree.
    pub(crate) fn off_centre(self, cell: Cell) -> usize {
        (2 * cell.column() + 1).abs_diff(self.columns()).pow(2) + (2 * cell.row() + 1).abs_diff(self.rows()).pow(2)
    }

    /// A cell in SGF's letters, from `aa` at the top left.
    pub(crate) fn sgf_point(self, cell: Cell) -> String {
        [cell.column(), self.rows() - 1 - cell.row()].iter().map(|&number| char::from(b'a' + number as u8)).collect()
    }

    pub(crate) fn top_right(self) -> Cell {
        Cell::new(self.columns() - 1, self.rows() - 1)
    }

    /// Every cell in reading order: the top row first, left to right.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows()).rev().flat_map(move |row| (0..self.columns()).map(move |column| Cell::new(column, row)))
    }

    /// A cell's place in [`Self::cells`].
    pub(crate) fn number(self, cell: Cell) -> usize {
        (self.rows() - 1 - cell.row()) * self.columns() + cell.column()
    }

    pub(crate) fn numbered(self, number: usize) -> Option<Cell> {
        self.cell(number % self.columns(), (self.rows() - 1).checked_sub(number / self.columns())?)
    }

    /// The whole row, column or diagonal that `window` lies on.
    pub(crate) fn line(self, window: Window) -> impl Iterator<Item = Cell> {
        (-(MAX_SIDE as i32)..MAX_SIDE as i32).filter_map(move |steps| self.step(window.first, window.direction, steps))
    }

    /// Every stretch of K cells in a line.
    pub(crate) fn windows(self) -> impl Iterator<Item = Window> {
        let k = self.k;
        Direction::ALL.into_iter().flat_map(move |direction| {
            let fits = move |&first: &Cell| self.step(first, direction, i32::from(k) - 1).is_some();
            self.cells().filter(fits).map(move |first| Window { first, direction, k })
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}x{}", self.rows, self.columns, self.k)
    }
}

/// K neighbouring cells in one direction: a place where a line could be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub first: Cell,
    pub direction: Direction,
    k: u8,
}

impl Window {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..i32::from(self.k)).map(move |steps| self.first.step(self.direction, steps))
    }
}
