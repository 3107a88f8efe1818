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

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::*;

    // Left to itself, the compiler adds up the lanes one by one.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn total_of_eight(sums: __m256i) -> i32 {
        let four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
        let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
        _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64::<32>(two)))
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn total_of_sixteen(sums: __m512i) -> i32 {
        total_of_eight(_mm256_add_epi32(_mm512_castsi512_si256(sums), _mm512_extracti64x4_epi64::<1>(sums)))
    }

    #[derive(Clone, Copy, Debug)]
    pub struct Avx2(());

    impl Avx2 {
        pub fn detect() -> Option<Self> {
            crate::cpu::has_avx2().then_some(Self(()))
        }

        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
            kernel.run(self)
        }
    }

    const _: () = {
        by_register!(Avx2, __m256i, _mm256_add_epi32, _mm256_madd_epi16, total_of_eight, add: _mm256_add_epi16, sub: _mm256_sub_epi16,
            saturating_add: _mm256_adds_epi16, max: _mm256_max_epi16, min: _mm256_min_epi16,
            multiply_high: _mm256_mulhrs_epi16;

            #[inline(always)]
            fn narrow(self, sums: [Sums; 2], shift: u32) -> Lanes {
                let (sums, mut halves): ([[__m256i; 2]; 2], Registers) = (bytemuck::cast(sums), Zeroable::zeroed());
                for (half, [low, high]) in halves.iter_mut().zip(sums) {
                    // SAFETY: the processor has the instructions.
                    unsafe {
                        let shift = _mm_cvtsi32_si128(shift as i32);
                        let packed = _mm256_packs_epi32(_mm256_sra_epi32(low, shift), _mm256_sra_epi32(high, shift));
                        *half = _mm256_permute4x64_epi64::<0b11_01_10_00>(packed);
                    }
                }
                bytemuck::cast(halves)
            }
        );
    };

    #[derive(Clone, Copy, Debug)]
    pub struct Avx512(());

    impl Avx512 {
        pub fn detect() -> Option<Self> {
            crate::cpu::has_avx512().then_some(Self(()))
        }

        #[target_feature(enable = "avx512bw,bmi1,bmi2,popcnt")]
        pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
            kernel.run(self)
        }
    }

    const _: () = {
        by_register!(Avx512, __m512i, _mm512_add_epi32, _mm512_madd_epi16, total_of_sixteen, add: _mm512_add_epi16, sub: _mm512_sub_epi16,
            saturating_add: _mm512_adds_epi16, max: _mm512_max_epi16, min: _mm512_min_epi16,
            multiply_high: _mm512_mulhrs_epi16;

            #[inline(always)]
            fn narrow(self, sums: [Sums; 2], shift: u32) -> Lanes {
                let ([low, high], order) = (bytemuck::cast(sums), bytemuck::cast([0_u64, 2, 4, 6, 1, 3, 5, 7]));
                // SAFETY: the processor has the instructions.
                bytemuck::cast(unsafe {
                    let shift = _mm_cvtsi32_si128(shift as i32);
                    let packed = _mm512_packs_epi32(_mm512_sra_epi32(low, shift), _mm512_sra_epi32(high, shift));
                    _mm512_permutexvar_epi64(order, packed)
                })
            }

            #[inline(always)]
            fn sieve(self, words: &[u64], mask: u64, unwanted: u64, kept: &mut [u64]) -> usize {
                let ([mask, unwanted], mut count) = ([mask, unwanted].map(|word| bytemuck::cast([word; 8])), 0);
                for chunk in words.chunks(8) {
                    let (present, room) = (((1_u32 << chunk.len()) - 1) as u8, &mut kept[count..count + 8]);
                    // SAFETY: the processor has the instructions, only the chunk is read, and there is room for eight.
                    unsafe {
                        let words = _mm512_maskz_loadu_epi64(present, chunk.as_ptr().cast());
                        let agreed = _mm512_movm_epi16(_mm512_testn_epi16_mask(_mm512_xor_si512(words, unwanted), mask));
                        let wanted = _mm512_mask_testn_epi64_mask(present, agreed, agreed);
                        _mm512_storeu_si512(room.as_mut_ptr().cast(), _mm512_maskz_compress_epi64(wanted, words));
                        count += wanted.count_ones() as usize;
                    }
                }
                count
            }
        );
    };
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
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
}
