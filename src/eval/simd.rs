//! Vectors of 16-bit numbers, and the choice of instructions for them at run time. All give the same results.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

pub const LANES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [i16; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0; LANES]);
}

/// One sum for each pair of lanes.
pub type Sums = [i32; LANES / 2];

/// Proof that the processor has a set of instructions. Sums wrap unless the name says otherwise.
pub trait Simd: Copy {
    fn add(self, a: Lanes, b: Lanes) -> Lanes;
    fn sub(self, a: Lanes, b: Lanes) -> Lanes;
    fn saturating_add(self, a: Lanes, b: Lanes) -> Lanes;
    fn max(self, a: Lanes, b: Lanes) -> Lanes;
    fn min(self, a: Lanes, b: Lanes) -> Lanes;
    /// Adds the products of each pair of lanes to its sum.
    fn multiply_add(self, sums: Sums, a: Lanes, b: Lanes) -> Sums;
}

/// Work that is compiled once for each set of instructions. `run` and all that it calls must be `inline(always)`.
pub trait Kernel {
    type Output;

    fn run(self, simd: impl Simd) -> Self::Output;
}

#[derive(Clone, Copy, Debug)]
pub enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

impl InstructionSet {
    /// Those that this processor has, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Self::Avx512),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Self::Simd128),
        ];
        sets.into_iter().flatten()
    }

    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable => Portable.run(kernel),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: an `Avx2` exists only if the processor has it.
            Self::Avx2(simd) => unsafe { simd.run(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: an `Avx512` exists only if the processor has it.
            Self::Avx512(simd) => unsafe { simd.run(kernel) },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => kernel.run(wasm::Simd128),
        }
    }
}

#[derive(Clone, Copy)]
struct Portable;

impl Portable {
    #[inline(never)]
    fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

macro_rules! by_lane {
    ($($name:ident: $operation:path),*) => {$(
        #[inline(always)]
        fn $name(self, a: Lanes, b: Lanes) -> Lanes {
            Lanes(from_fn(|lane| $operation(a.0[lane], b.0[lane])))
        }
    )*};
}

impl Simd for Portable {
    by_lane!(add: i16::wrapping_add, sub: i16::wrapping_sub, saturating_add: i16::saturating_add);
    by_lane!(max: Ord::max, min: Ord::min);

    #[inline(always)]
    fn multiply_add(self, sums: Sums, a: Lanes, b: Lanes) -> Sums {
        let products: [i32; LANES] = from_fn(|lane| i32::from(a.0[lane]) * i32::from(b.0[lane]));
        from_fn(|pair| sums[pair].wrapping_add(products[2 * pair].wrapping_add(products[2 * pair + 1])))
    }
}

/// Implements [`Simd`] with as many registers as it takes to hold the lanes.
#[cfg(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128")))]
macro_rules! by_register {
    ($set:ident, $register:ty, $add_sums:ident, $multiply:ident, $($name:ident: $operation:ident),*) => {
        type Registers<const N: usize = { size_of::<Lanes>() / size_of::<$register>() }> = [$register; N];

        #[allow(unused_unsafe)]
        impl Simd for $set {
            $(#[inline(always)]
            fn $name(self, a: Lanes, b: Lanes) -> Lanes {
                let (mut a, b): (Registers, Registers) = (bytemuck::cast(a), bytemuck::cast(b));
                for index in 0..a.len() {
                    // SAFETY: `self` exists only if the processor has the instruction.
                    a[index] = unsafe { $operation(a[index], b[index]) };
                }
                bytemuck::cast(a)
            })*

            #[inline(always)]
            fn multiply_add(self, sums: Sums, a: Lanes, b: Lanes) -> Sums {
                let (mut sums, a, b): (Registers, Registers, Registers) = (bytemuck::cast(sums), bytemuck::cast(a), bytemuck::cast(b));
                for index in 0..sums.len() {
                    // SAFETY: `self` exists only if the processor has the instructions.
                    sums[index] = unsafe { $add_sums(sums[index], $multiply(a[index], b[index])) };
                }
                bytemuck::cast(sums)
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::*;

    #[derive(Clone, Copy, Debug)]
    pub struct Avx2(());

    impl Avx2 {
        pub fn detect() -> Option<Self> {
            crate::cpu::has_avx2().then_some(Self(()))
        }

        #[target_feature(enable = "avx2")]
        pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
            kernel.run(self)
        }
    }

    const _: () = {
        by_register!(Avx2, __m256i, _mm256_add_epi32, _mm256_madd_epi16, add: _mm256_add_epi16, sub: _mm256_sub_epi16,
            saturating_add: _mm256_adds_epi16, max: _mm256_max_epi16, min: _mm256_min_epi16);
    };

    #[derive(Clone, Copy, Debug)]
    pub struct Avx512(());

    impl Avx512 {
        pub fn detect() -> Option<Self> {
            crate::cpu::has_avx512().then_some(Self(()))
        }

        #[target_feature(enable = "avx512bw,bmi1,bmi2")]
        pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
            kernel.run(self)
        }
    }

    const _: () = {
        by_register!(Avx512, __m512i, _mm512_add_epi32, _mm512_madd_epi16, add: _mm512_add_epi16, sub: _mm512_sub_epi16,
            saturating_add: _mm512_adds_epi16, max: _mm512_max_epi16, min: _mm512_min_epi16);
    };
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use std::arch::wasm32::*;

    use super::*;

    #[derive(Clone, Copy)]
    pub struct Simd128;

    by_register!(Simd128, v128, i32x4_add, i32x4_dot_i16x8, add: i16x8_add, sub: i16x8_sub,
        saturating_add: i16x8_add_sat, max: i16x8_max, min: i16x8_min);
}
