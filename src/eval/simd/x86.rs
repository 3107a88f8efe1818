//! AVX2 and AVX-512.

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

/// For each subset of four words: the order of their halves that brings it to the front. AVX2 has no such instruction.
static COMPRESSIONS: [[[u32; 2]; 4]; 16] = {
    let (mut orders, mut subset) = ([[[0; 2]; 4]; 16], 0_usize);
    while subset < orders.len() {
        let (mut rest, mut place) = (subset, 0);
        while rest != 0 {
            orders[subset][place] = [2 * rest.trailing_zeros(), 2 * rest.trailing_zeros() + 1];
            (rest, place) = (rest & (rest - 1), place + 1);
        }
        subset += 1;
    }
    orders
};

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

        #[inline(always)]
        fn sieve(self, words: &[u64], mask: u64, unwanted: u64, kept: &mut [u64]) -> usize {
            let ([mask, unwanted], mut count) = ([mask, unwanted & mask].map(|word| bytemuck::cast([word; 4])), 0);
            let (places, zero) = (bytemuck::cast([0_i64, 1, 2, 3]), Zeroable::zeroed());
            for chunk in words.chunks(4) {
                let room = &mut kept[count..count + 4];
                // SAFETY: the processor has the instructions, only the chunk is read, and there is room for four.
                unsafe {
                    let present = _mm256_cmpgt_epi64(_mm256_set1_epi64x(chunk.len() as i64), places);
                    let words = _mm256_maskload_epi64(chunk.as_ptr().cast(), present);
                    let agreed = _mm256_cmpeq_epi16(_mm256_and_si256(words, mask), unwanted);
                    let wanted = _mm256_and_si256(present, _mm256_cmpeq_epi64(agreed, zero));
                    let wanted = _mm256_movemask_pd(_mm256_castsi256_pd(wanted)) as usize;
                    let order = bytemuck::cast(COMPRESSIONS[wanted]);
                    _mm256_storeu_si256(room.as_mut_ptr().cast(), _mm256_permutevar8x32_epi32(words, order));
                    count += wanted.count_ones() as usize;
                }
            }
            count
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
