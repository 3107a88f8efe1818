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
    /// The rounded product divided by 2^15. `b` must not be `i16::MIN`.
    fn multiply_high(self, a: Lanes, b: Lanes) -> Lanes;
    /// Adds the products of each pair of lanes to its sum.
    fn multiply_add(self, sums: Sums, a: Lanes, b: Lanes) -> Sums;
    fn total(self, sums: Sums) -> i32;

    /// Divides by 2^`shift`, and saturates to 16 bits.
    #[inline(always)]
    fn narrow(self, sums: [Sums; 2], shift: u32) -> Lanes {
        let sums: [i32; LANES] = bytemuck::cast(sums);
        Lanes(from_fn(|lane| (sums[lane] >> shift).clamp(i16::MIN.into(), i16::MAX.into()) as i16))
    }

    /// Copies the words that agree with `unwanted` in no 16-bit quarter of `mask`, and gives their number. `mask` must
    /// leave out the lowest bit of each quarter, and `kept` must be [`SIEVE_SLACK`] longer than `words`.
    #[inline(always)]
    fn sieve(self, words: &[u64], mask: u64, unwanted: u64, kept: &mut [u64]) -> usize {
        const EACH: u64 = 0x0001_0001_0001_0001;
        let mut count = 0;
        for &word in words {
            kept[count] = word;
            // Only where the two agree does the subtraction borrow.
            count += usize::from((((word ^ unwanted) & mask) >> 1).wrapping_sub(EACH) & EACH << 15 == 0);
        }
        count
    }
}

pub const SIEVE_SLACK: usize = 8;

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
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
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
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Self::Neon),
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
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => kernel.run(neon::Neon),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Portable;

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

#[inline(always)]
fn multiply_high(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16
}

impl Simd for Portable {
    by_lane!(add: i16::wrapping_add, sub: i16::wrapping_sub, saturating_add: i16::saturating_add);
    by_lane!(max: Ord::max, min: Ord::min, multiply_high: multiply_high);

    #[inline(always)]
    fn multiply_add(self, sums: Sums, a: Lanes, b: Lanes) -> Sums {
        let products: [i32; LANES] = from_fn(|lane| i32::from(a.0[lane]) * i32::from(b.0[lane]));
        from_fn(|pair| sums[pair].wrapping_add(products[2 * pair].wrapping_add(products[2 * pair + 1])))
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        sums.into_iter().fold(0, i32::wrapping_add)
    }
}

/// Implements [`Simd`] with as many registers as it takes to hold the lanes.
#[cfg(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128")))]
macro_rules! by_register {
    ($set:ident, $register:ty, $add_sums:ident, $multiply:ident, $total:ident, $($name:ident: $operation:ident),* $(; $($more:item)*)?) => {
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

            #[inline(always)]
            fn total(self, sums: Sums) -> i32 {
                let mut sums: Registers = bytemuck::cast(sums);
                for index in 1..sums.len() {
                    // SAFETY: `self` exists only if the processor has the instruction.
                    sums[0] = unsafe { $add_sums(sums[0], sums[index]) };
                }
                // SAFETY: the same.
                unsafe { $total(sums[0]) }
            }

            $($($more)*)?
        }
    };
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;
