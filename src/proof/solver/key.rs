//! What the table files an entry under.

use crate::proof::bits::Bits;

/// The first of the two kinds of key that a hold is filed under.
const HOLD: u8 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key<const N: usize> {
    /// The cells that the attacker, and the defender, could use in a line.
    pub cells: [Bits<N>; 2],
    /// Which game is being played and who is to move; from 1 to 15.
    pub kind: u8,
}

impl<const N: usize> Key<N> {
    /// Holds that differ only in their carrier have the same hash.
    #[inline(always)]
    pub fn of_hold(defender_stones: Bits<N>, mover: usize, carrier: Bits<N>) -> Self {
        Self { cells: [defender_stones, carrier], kind: HOLD + mover as u8 }
    }

    #[inline(always)]
    pub fn is_of_hold(&self) -> bool {
        self.kind >= HOLD
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let mut hash = u64::from(self.kind).wrapping_mul(0xd6e8_feb8_6659_fd93);
        for word in self.cells[0].0.into_iter().chain(self.cells[1].when(!self.is_of_hold()).0) {
            let product = u128::from(hash ^ word ^ 0xa076_1d64_78bd_642f) * 0x9e37_79b9_7f4a_7c15;
            hash = (product >> 64) as u64 ^ product as u64;
        }
        hash
    }
}
