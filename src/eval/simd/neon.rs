//! Arm's NEON. The compiler finds the best instructions itself, except for products.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::*;

#[derive(Clone, Copy)]
pub struct Neon;

impl Simd for Neon {
    by_lane!(add: i16::wrapping_add, sub: i16::wrapping_sub, saturating_add: i16::saturating_add);
    by_lane!(max: Ord::max, min: Ord::min);

    #[inline(always)]
    fn multiply_high(self, a: Lanes, b: Lanes) -> Lanes {
        let (a, b): ([int16x8_t; 4], [int16x8_t; 4]) = (cast(a), cast(b));
        // SAFETY: this module is compiled only for processors with NEON.
        cast::<[int16x8_t; 4], _>(from_fn(|index| unsafe { vqrdmulhq_s16(a[index], b[index]) }))
    }

    /// No instruction adds up pairs of products, so the even lanes and the odd ones are taken apart first.
    #[inline(always)]
    fn multiply_add(self, sums: Sums, a: Lanes, b: Lanes) -> Sums {
        let mut sums: [[int32x4_t; 2]; 2] = cast(sums);
        let (a, b): ([[int16x8_t; 2]; 2], [[int16x8_t; 2]; 2]) = (cast(a), cast(b));
        for (([low, high], a), b) in sums.iter_mut().zip(a).zip(b) {
            // SAFETY: this module is compiled only for processors with NEON.
            unsafe {
                let (a, b) = (vuzpq_s16(a[0], a[1]), vuzpq_s16(b[0], b[1]));
                for (a, b) in [(a.0, b.0), (a.1, b.1)] {
                    (*low, *high) = (vmlal_s16(*low, vget_low_s16(a), vget_low_s16(b)), vmlal_high_s16(*high, a, b));
                }
            }
        }
        cast(sums)
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        Portable.total(sums)
    }
}
