//! WebAssembly's SIMD.

use std::arch::wasm32::*;

use super::*;

#[derive(Clone, Copy)]
pub struct Simd128;

#[inline(always)]
fn total_of_four(sums: v128) -> i32 {
    bytemuck::cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add)
}

by_register!(Simd128, v128, i32x4_add, i32x4_dot_i16x8, total_of_four, add: i16x8_add, sub: i16x8_sub,
    saturating_add: i16x8_add_sat, max: i16x8_max, min: i16x8_min, multiply_high: i16x8_q15mulr_sat);
