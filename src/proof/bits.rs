//! A set of small numbers in `N` words.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Self([0; N]);
    pub const ALL: Self = Self([u64::MAX; N]);

    #[inline(always)]
    pub fn one(number: usize) -> Self {
        let mut bits = Self::NONE;
        bits.0[number / 64 % N] = 1 << (number % 64);
        bits
    }

    #[inline(always)]
    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64 % N] >> (number % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self & !other).is_empty()
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// This set if `condition` holds and otherwise the empty one, without a branch.
    #[inline(always)]
    pub fn when(self, condition: bool) -> Self {
        self & Self([u64::from(condition).wrapping_neg(); N])
    }
}

/// Takes the members out, least first.
impl<const N: usize> IntoIterator for Bits<N> {
    type Item = usize;
    type IntoIter = Members<N>;

    #[inline(always)]
    fn into_iter(self) -> Members<N> {
        Members { words: self.0, word: 0 }
    }
}

pub struct Members<const N: usize> {
    words: [u64; N],
    word: usize,
}

impl<const N: usize> Iterator for Members<N> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while N > 1 && self.word + 1 < N && self.words[self.word] == 0 {
            self.word += 1;
        }
        let word = &mut self.words[self.word % N];
        let number = (*word != 0).then(|| self.word % N * 64 + word.trailing_zeros() as usize)?;
        *word &= *word - 1;
        Some(number)
    }
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        numbers.into_iter().fold(Self::NONE, |bits, number| bits | Self::one(number))
    }
}

macro_rules! word_by_word {
    ($trait:ident, $method:ident, $operator:tt) => {
        impl<const N: usize> $trait for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..N {
                    self.0[word] $operator other.0[word];
                }
                self
            }
        }
    };
}

word_by_word!(BitAnd, bitand, &=);
word_by_word!(BitOr, bitor, |=);
word_by_word!(BitXor, bitxor, ^=);

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl<const N: usize> BitAndAssign for Bits<N> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
