//! A set of cells, numbered in reading order, in `N` words.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Set<const N: usize>([u64; N]);

impl<const N: usize> Set<N> {
    pub const NONE: Self = Self([0; N]);

    pub fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::NONE;
        cells.into_iter().for_each(|cell| set.0[cell / 64] |= 1 << (cell % 64));
        set
    }

    /// Cell 0 is the lowest bit of the first byte.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut set = Self::NONE;
        bytes.iter().enumerate().for_each(|(index, &byte)| set.0[index / 8] |= u64::from(byte) << (index % 8 * 8));
        set
    }

    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..N).flat_map(move |word| {
            let rests = std::iter::successors(Some(self.0[word]), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| 64 * word + rest.trailing_zeros() as usize)
        })
    }

    /// Each cell goes to its place in `image`.
    pub fn moved(self, image: &[usize]) -> Self {
        Self::of(self.cells().map(|cell| image[cell]))
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }
}

impl<const N: usize> BitAnd for Set<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Set<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> Sub for Set<N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}
