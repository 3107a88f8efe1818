//! A set of cells as a bitboard.

use std::ops::{BitAndAssign, BitOrAssign, Sub};

use crate::game::{Cell, MAX_SIDE};

/// Two rows to a word.
const WORDS: usize = MAX_SIDE / 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellSet([u64; WORDS]);

impl CellSet {
    /// The set whose row `r` holds the columns in `row(r)`, for `r` below `rows`.
    #[inline(always)]
    pub fn from_rows(rows: usize, row: impl Fn(usize) -> u32) -> Self {
        let mut set = Self::default();
        (0..rows.min(MAX_SIDE)).for_each(|r| set.0[r / 2] |= u64::from(row(r)) << (r % 2 * 32));
        set
    }

    pub fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |common, (word, other)| common | word & other) != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    #[inline(always)]
    pub fn toggle_if(&mut self, cell: Cell, condition: bool) {
        self.0[cell.index() / 64] ^= u64::from(condition) << (cell.index() % 64);
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        // Knowing the occupied words first saves a hard-to-predict branch for each empty one.
        let mut occupied = (0..WORDS).fold(0_u32, |mask, word| mask | u32::from(self.0[word] != 0) << word);
        let (mut base, mut bits) = (0, 0_u64);
        std::iter::from_fn(move || {
            if bits == 0 {
                let word = occupied.trailing_zeros() as usize;
                (base, bits) = (word * 64, *self.0.get(word)?);
                occupied &= occupied - 1;
            }
            let index = base + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(Cell::from_index(index))
        })
    }
}

impl BitAndAssign<&Self> for CellSet {
    fn bitand_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
    }
}

impl BitOrAssign<&Self> for CellSet {
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }
}

impl Sub<&Self> for CellSet {
    type Output = Self;

    fn sub(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
