//! The rotations and reflections of a board.

use super::{Board, Cell, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Self = Self(0);

    /// Eight for a square and four otherwise, the identity first.
    pub fn all(board: Board) -> impl Iterator<Item = Self> {
        (0..if board.rows() == board.columns() { 8 } else { 4 }).map(Self)
    }

    /// Those that leave every stone of `position` where it is.
    pub fn of(position: &Position) -> Vec<Self> {
        let board = position.board();
        let keeps = |symmetry: &Self| {
            position.stones().all(|(cell, player)| position.stone(symmetry.apply(board, cell)) == Some(player))
        };
        Self::all(board).filter(keeps).collect()
    }

    pub fn apply(self, board: Board, cell: Cell) -> Cell {
        let column = if self.0 & 1 == 0 { cell.column() } else { board.columns() - 1 - cell.column() };
        let row = if self.0 & 2 == 0 { cell.row() } else { board.rows() - 1 - cell.row() };
        if self.0 & 4 == 0 { Cell::new(column, row) } else { Cell::new(row, column) }
    }

    /// The one that takes each cell back.
    pub fn inverse(self) -> Self {
        if self.0 & 4 == 0 { self } else { Self(4 | (self.0 & 1) << 1 | self.0 >> 1 & 1) }
    }

    /// This one, and `next` after it.
    pub fn then(self, next: Self) -> Self {
        let flips = if self.0 & 4 == 0 { next.0 & 3 } else { (next.0 & 1) << 1 | next.0 >> 1 & 1 };
        Self(self.0 ^ flips ^ next.0 & 4)
    }

    pub fn numbered(number: usize) -> Self {
        Self(number as u8 & 7)
    }

    /// Its place in [`Self::all`].
    pub fn number(self) -> usize {
        self.0.into()
    }

    pub fn image(self, position: &Position) -> Position {
        position.with_cells_moved(|cell| self.apply(position.board(), cell))
    }

    /// `position` and its mirror images, each once.
    #[cfg(feature = "cli")]
    pub fn images(position: &Position) -> Vec<Position> {
        let mut images = Vec::new();
        for image in Self::all(position.board()).map(|symmetry| symmetry.image(position)) {
            images.extend((!images.contains(&image)).then_some(image));
        }
        images
    }

    /// The one whose image of `position` stands for all of them: the canonical form.
    pub fn canonical(position: &Position) -> Self {
        let stones: Vec<_> = position.stones().collect();
        let key = |symmetry: &Self| {
            let mut key: Vec<_> =
                stones.iter().map(|&(cell, player)| (symmetry.apply(position.board(), cell), player.index())).collect();
            key.sort_unstable();
            key
        };
        Self::all(position.board()).min_by_key(key).unwrap_or(Self::IDENTITY)
    }

    /// Keeps the first of each set of `moves` that are mirror images of each other in `position`.
    pub fn distinct_moves(position: &Position, moves: &[Cell]) -> Vec<Cell> {
        let symmetries = Self::of(position);
        if symmetries.len() == 1 {
            return moves.to_vec();
        }
        let mut seen = [false; super::GRID];
        let is_new = |cell: &Cell| {
            let new = !seen[cell.index()];
            symmetries.iter().for_each(|symmetry| seen[symmetry.apply(position.board(), *cell).index()] = true);
            new
        };
        moves.iter().copied().filter(is_new).collect()
    }
}

impl Position {
    /// The legal moves, in groups that are mirror images of each other here, and so equally good.
    pub fn distinct_moves(&self) -> Vec<Vec<Cell>> {
        let (legal, symmetries) = (self.legal_moves().collect::<Vec<_>>(), Symmetry::of(self));
        let group = |cell| {
            let images: Vec<Cell> = symmetries.iter().map(|symmetry| symmetry.apply(self.board(), cell)).collect();
            legal.iter().copied().filter(|other| images.contains(other)).collect()
        };
        Symmetry::distinct_moves(self, &legal).into_iter().map(group).collect()
    }
}
