//! A board as the solver sees it: cells numbered in reading order, and windows as sets of them.

use crate::game::{Board, Cell, Direction, Symmetry};
use crate::proof::bits::Bits;

pub struct Geometry<const N: usize> {
    board: Board,
    pub cells: Vec<Cell>,
    pub all: Bits<N>,
    /// Windows that overlap along one line are next to each other.
    pub windows: Vec<Bits<N>>,
    pub directions: Vec<Direction>,
    /// The K cells of each window, one window after another.
    window_cells: Vec<u16>,
    /// For each cell, where each symmetry takes it, the identity first.
    images: Vec<[Bits<N>; 8]>,
    /// For each symmetry, the one that undoes it.
    inverses: Vec<usize>,
}

impl<const N: usize> Geometry<N> {
    pub fn new(board: Board) -> Self {
        let mut this = Self {
            board,
            cells: board.cells().collect(),
            all: (0..board.area()).collect(),
            windows: Vec::new(),
            directions: Vec::new(),
            window_cells: Vec::new(),
            images: Vec::new(),
            inverses: Vec::new(),
        };
        let mut windows: Vec<_> = board.windows().collect();
        windows.sort_by_key(|window| (window.direction as u8, window.direction.locate(window.first)));
        this.windows = windows.iter().map(|window| this.set(window.cells())).collect();
        this.directions = windows.iter().map(|window| window.direction).collect();
        this.window_cells = this.windows.iter().flat_map(|&window| window).map(|cell| cell as u16).collect();
        let symmetries: Vec<Symmetry> = Symmetry::all(board).collect();
        let image = |cell, view: usize| Bits::one(board.number(symmetries[view % symmetries.len()].apply(board, cell)));
        this.images = board.cells().map(|cell| std::array::from_fn(|view| image(cell, view))).collect();
        let inverse = |symmetry: &Symmetry| symmetries.iter().position(|&other| other == symmetry.inverse());
        this.inverses = symmetries.iter().filter_map(inverse).collect();
        this
    }

    pub fn number(&self, cell: Cell) -> usize {
        self.board.number(cell)
    }

    /// The distance from the centre.
    pub fn remoteness(&self, cell: usize) -> usize {
        self.cells[cell].distance(self.board.centre())
    }

    pub fn set(&self, cells: impl Iterator<Item = Cell>) -> Bits<N> {
        cells.map(|cell| self.number(cell)).collect()
    }

    /// A loop over these has the same length every time, which makes it quicker than one over the empty cells.
    #[inline(always)]
    pub fn cells_of_window(&self, window: u16) -> impl Iterator<Item = usize> {
        let k = self.board.k();
        self.window_cells[usize::from(window) * k..][..k].iter().map(|&cell| usize::from(cell) % (64 * N))
    }

    /// How many symmetries the board has.
    pub fn views(&self) -> usize {
        self.inverses.len()
    }

    #[inline(always)]
    pub fn images_of_cell(&self, cell: usize) -> &[Bits<N>; 8] {
        &self.images[cell]
    }

    /// `cells` as seen through each symmetry. An oblong board has its four twice.
    #[inline(always)]
    pub fn images(&self, cells: Bits<N>) -> [Bits<N>; 8] {
        let mut images = [Bits::NONE; 8];
        for cell in cells {
            images.iter_mut().zip(&self.images[cell]).for_each(|(image, &one)| *image |= one);
        }
        images
    }

    /// `cells` as seen through a symmetry. Quickest for sets that hold most of the board.
    #[inline(always)]
    pub fn through(&self, view: usize, cells: Bits<N>) -> Bits<N> {
        if view == 0 {
            return cells;
        }
        (self.all & !cells).into_iter().fold(self.all, |image, cell| image & !self.images[cell][view % 8])
    }

    /// Undoes [`Self::through`].
    #[inline(always)]
    pub fn back_through(&self, view: usize, cells: Bits<N>) -> Bits<N> {
        self.through(self.inverses[view], cells)
    }
}
