//! Numbers the positions of a small board without gaps, so that a database needs no keys.
//!
//! A side's stones are a mask with one bit for each cell. Positions are grouped by their number of stones, of which
//! X has half, rounded up. Within a group the number is `rank(X's cells) * ways to place O + rank(O's cells among
//! those left)`, where the rank of a mask counts the smaller masks with as many bits.

use crate::game::{Board, Cell, Player, Position, Symmetry};

/// The most cells. One more would take 2 GB.
pub const MOST_CELLS: usize = 20;
const HALF: usize = MOST_CELLS / 2;

/// The stones of X and of O.
pub type Masks = [u32; 2];

pub struct Index {
    board: Board,
    /// For each symmetry, the image of the low half of a mask and of the high half.
    images: Vec<[[u32; 1 << HALF]; 2]>,
    ranks: Vec<u32>,
    /// For each number of stones: where its group starts, and the ways to place O.
    groups: Vec<(usize, usize)>,
}

fn choose(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, taken| ways * (n - taken) / (taken + 1))
}

/// The ways to place X, and then O.
fn ways(cells: usize, stones: usize) -> [usize; 2] {
    let x = stones.div_ceil(2);
    [choose(cells, x), choose(cells - x, stones - x)]
}

impl Index {
    /// How many numbers a board of at most [`MOST_CELLS`] needs.
    pub fn size_for(board: Board) -> usize {
        (0..=board.area()).map(|stones| ways(board.area(), stones).iter().product::<usize>()).sum()
    }

    /// `board` has at most [`MOST_CELLS`].
    pub fn new(board: Board) -> Self {
        let mut index = Self { board, images: Vec::new(), ranks: Vec::new(), groups: Vec::new() };
        for symmetry in Symmetry::all(board) {
            let image = |mask: u32| {
                let cells = board.cells().filter(|&cell| mask & index.bit(cell) != 0);
                cells.map(|cell| index.bit(symmetry.apply(board, cell))).sum()
            };
            let halves = [0, HALF].map(|shift| std::array::from_fn(|half| image((half as u32) << shift)));
            index.images.push(halves);
        }
        let mut counts = [0; MOST_CELLS + 1];
        for mask in 0..1_u32 << board.area() {
            index.ranks.push(counts[mask.count_ones() as usize]);
            counts[mask.count_ones() as usize] += 1;
        }
        let mut start = 0;
        for [x, o] in (0..=board.area()).map(|stones| ways(board.area(), stones)) {
            index.groups.push((start, o));
            start += x * o;
        }
        index
    }

    pub fn bit(&self, cell: Cell) -> u32 {
        1 << (cell.row() * self.board.columns() + cell.column())
    }

    /// `None` unless the counts and the side to move are those of a game that X began.
    pub fn masks(&self, position: &Position) -> Option<Masks> {
        let rows = |player| {
            (0..self.board.rows()).map(move |row| position.stones_in_row(row, player) << (row * self.board.columns()))
        };
        let [x, o]: Masks = Player::BOTH.map(|player| rows(player).sum());
        (x.count_ones() == o.count_ones() + position.to_move().index() as u32).then_some([x, o])
    }

    #[inline(always)]
    fn images_of(&self, masks: Masks) -> impl Iterator<Item = u64> {
        self.images.iter().map(move |[low, high]| {
            let [x, o] =
                masks.map(|mask| low[mask as usize % (1 << HALF)] | high[(mask as usize >> HALF) % (1 << HALF)]);
            u64::from(x) << 32 | u64::from(o)
        })
    }

    /// How many different positions the mirror images of this one are.
    pub fn orbit(&self, masks: Masks) -> u64 {
        let own = u64::from(masks[0]) << 32 | u64::from(masks[1]);
        (self.images.len() / self.images_of(masks).filter(|&image| image == own).count()) as u64
    }

    /// The number of the canonical position, which is the least of the mirror images.
    #[inline(always)]
    pub fn of(&self, masks: Masks, stones: usize) -> usize {
        let least = self.images_of(masks).min().unwrap_or_default();
        let (x, mut o) = ((least >> 32) as u32, least as u32);
        // Squeezes X's cells out of O's mask, the highest first.
        let mut left = x;
        while left != 0 {
            let below = (1 << left.ilog2()) - 1;
            (o, left) = (o & below | o >> 1 & !below, left & below);
        }
        let (start, ways) = self.groups[stones];
        start + self.ranks[x as usize] as usize * ways + self.ranks[o as usize] as usize
    }
}
