//! A vector of floats as wide as the network. Sums go in a fixed order, so every instruction set gives the same bits.

use std::hint::black_box;
use std::ops::{Add, AddAssign, Mul};

use bytemuck::{Pod, Zeroable};

use crate::eval::LANES;

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [f32; LANES]);

impl Row {
    pub const ZERO: Self = Self::all(0.0);

    #[inline(always)]
    pub const fn all(number: f32) -> Self {
        Self([number; LANES])
    }

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub fn clamp(self, least: f32, most: f32) -> Self {
        self.max(Self::all(least)).zip(Self::all(most), |a, b| if a < b { a } else { b })
    }

    /// This slope, where `value` is above `floor`, and otherwise 0.
    #[inline(always)]
    pub fn where_above(self, value: Self, floor: Self) -> Self {
        // The compiler vectorises a mask, but takes a choice apart.
        let mask = value.zip(floor, |value, floor| f32::from_bits(if value > floor { u32::MAX } else { 0 }));
        self.zip(mask, |slope, mask| f32::from_bits(slope.to_bits() & mask.to_bits()))
    }

    /// This slope, where `value` is strictly between the two, and otherwise 0.
    #[inline(always)]
    pub fn where_within(self, value: Self, least: f32, most: f32) -> Self {
        self.where_above(value, Self::all(least)).where_above(Self::all(most), value)
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        #[inline(always)]
        fn fold<const HALF: usize>(numbers: &[f32]) -> [f32; HALF] {
            let mut sums = [0.0; HALF];
            for lane in 0..HALF {
                sums[lane] = numbers[lane] + numbers[lane + HALF];
            }
            black_box(sums)
        }
        let [a, b, c, d] = fold(&fold::<8>(&fold::<16>(&self.0)));
        (a + c) + (b + d)
    }
}

/// Call in a loop over rows. It keeps the compiler from vectorising across the rows, which is many times slower.
#[inline(always)]
pub fn one_at_a_time() {
    black_box(());
}

impl Add for Row {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Row {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }
}

impl Mul<f32> for Row {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: f32) -> Self {
        self * Self::all(scale)
    }
}
