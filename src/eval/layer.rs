//! A fully connected layer in 16-bit arithmetic.

use std::hint::black_box;

use bytemuck::{Zeroable, cast, cast_ref};

use super::simd::{LANES, Lanes, Simd, Sums};

/// What 1.0 is in a layer's inputs, outputs and biases, and in its weights.
pub const INPUT_SCALE: i32 = 512;
pub const WEIGHT_SCALE: i32 = 1024;
/// What 1.0 is in a gain.
pub const GAIN_SCALE: i32 = 1 << 13;
/// Activations are clipped here, which keeps every sum within 32 bits.
pub const MAX_ACTIVATION: i32 = 8 * INPUT_SCALE;

/// The weights from one vector of inputs to one vector of units.
type Square = [Lanes; LANES];

/// One vector of a layer's units: their totals, clipped to `least` and [`MAX_ACTIVATION`].
#[inline(always)]
pub fn units(simd: impl Simd, [weights, bias]: [&[Lanes]; 2], vector: usize, inputs: &[Lanes], least: i32) -> Lanes {
    let squares: &[Square] = &weights.as_chunks().0[vector * inputs.len()..];
    let mut totals: [Sums; 2] = Zeroable::zeroed();
    // Spreading a pair from memory is a plain load; from a register it takes two shuffles.
    for (input, square) in black_box(inputs).iter().zip(squares) {
        // Each input has sums of its own, so that the processor can work on several at once.
        let mut sums: [Sums; 2] = Zeroable::zeroed();
        for (&pair, weights) in cast_ref::<_, Sums>(input).iter().zip(square.as_chunks::<2>().0) {
            let pair = cast([pair; LANES / 2]);
            sums = [simd.multiply_add(sums[0], pair, weights[0]), simd.multiply_add(sums[1], pair, weights[1])];
        }
        for (total, sum) in totals.as_flattened_mut().iter_mut().zip(black_box(sums).as_flattened()) {
            *total = total.wrapping_add(*sum);
        }
    }
    let outputs = simd.saturating_add(simd.narrow(totals, WEIGHT_SCALE.ilog2()), bias[vector]);
    simd.min(simd.max(outputs, Lanes([least as i16; LANES])), Lanes([MAX_ACTIVATION as i16; LANES]))
}

#[inline(always)]
pub fn dot(simd: impl Simd, a: &[Lanes], b: &[Lanes]) -> i32 {
    let mut sums = Sums::default();
    for (&a, &b) in a.iter().zip(b) {
        sums = simd.multiply_add(sums, a, b);
    }
    simd.total(sums)
}

/// Multiplies lane by lane.
#[inline(always)]
pub fn amplify(simd: impl Simd, inputs: Lanes, gains: Lanes) -> Lanes {
    let twice = simd.saturating_add(inputs, inputs);
    simd.multiply_high(simd.saturating_add(twice, twice), gains)
}
