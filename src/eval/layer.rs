//! A fully connected layer in 16-bit arithmetic.

use std::hint::black_box;

use bytemuck::{Pod, Zeroable, cast, cast_ref};

use super::simd::{LANES, Lanes, Simd, Sums};

/// What 1.0 is in a layer's inputs, outputs and biases, and in its weights.
pub const INPUT_SCALE: i32 = 512;
pub const WEIGHT_SCALE: i32 = 1024;
/// Activations are clipped here, which keeps every sum within 32 bits.
pub const MAX_ACTIVATION: i32 = 8 * INPUT_SCALE;

/// From `INPUTS` vectors to one.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Layer<const INPUTS: usize> {
    /// By pair of inputs, then by unit, then within the pair: the order in which vector code wants them.
    weights: [[[Lanes; 2]; LANES / 2]; INPUTS],
    pub bias: Lanes,
}

// SAFETY: it is nothing but `Lanes`, one after the other.
unsafe impl<const INPUTS: usize> Zeroable for Layer<INPUTS> {}
// SAFETY: as above.
unsafe impl<const INPUTS: usize> Pod for Layer<INPUTS> {}

impl<const INPUTS: usize> Layer<INPUTS> {
    pub fn weight_mut(&mut self, input: usize, unit: usize) -> &mut i16 {
        &mut self.weights.as_flattened_mut()[input / 2][2 * unit / LANES].0[2 * unit % LANES + input % 2]
    }

    /// The units' totals, clipped to `least` and [`MAX_ACTIVATION`].
    #[inline(always)]
    pub fn apply(&self, simd: impl Simd, inputs: &[Lanes; INPUTS], least: i32) -> Lanes {
        let mut totals: [Sums; 2] = Zeroable::zeroed();
        // Spreading a pair from memory is a plain load; from a register it takes two shuffles.
        for (input, weights) in black_box(inputs).iter().zip(&self.weights) {
            // Each input has sums of its own, so that the processor can work on several at once.
            let mut sums: [Sums; 2] = Zeroable::zeroed();
            for (&pair, weights) in cast_ref::<_, Sums>(input).iter().zip(weights) {
                let pair = cast([pair; LANES / 2]);
                sums = [simd.multiply_add(sums[0], pair, weights[0]), simd.multiply_add(sums[1], pair, weights[1])];
            }
            for (total, sum) in totals.as_flattened_mut().iter_mut().zip(black_box(sums).as_flattened()) {
                *total = total.wrapping_add(*sum);
            }
        }
        let (totals, mut outputs) = (cast::<_, [i32; LANES]>(totals), self.bias);
        for (output, total) in outputs.0.iter_mut().zip(totals) {
            *output = ((total >> WEIGHT_SCALE.ilog2()) + i32::from(*output)).max(least).min(MAX_ACTIVATION) as i16;
        }
        outputs
    }
}

#[inline(always)]
pub fn dot<const N: usize>(simd: impl Simd, a: &[Lanes; N], b: &[Lanes; N]) -> i32 {
    let mut sums = Sums::default();
    for index in 0..N {
        sums = simd.multiply_add(sums, a[index], b[index]);
    }
    sums.iter().fold(0, |total, &sum| total.wrapping_add(sum))
}
