use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

#[derive(Clone, Copy)]
struct EveryOperation(Lanes, Lanes, Sums);

impl Kernel for EveryOperation {
    type Output = ([Lanes; 7], Sums, i32);

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Self::Output {
        let Self(a, b, sums) = self;
        let (products, gains) = (simd.multiply_add(sums, a, b), Lanes(b.0.map(|lane| lane.max(-i16::MAX))));
        let lanes = [
            simd.add(a, b),
            simd.sub(a, b),
            simd.saturating_add(a, b),
            simd.max(a, b),
            simd.min(a, b),
            simd.multiply_high(a, gains),
            simd.narrow([sums, products], 10),
        ];
        (lanes, products, simd.total(products))
    }
}

#[test]
fn every_instruction_set_gives_the_portable_results_even_at_the_limits() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..500 {
        let mut lanes = || Lanes(from_fn(|_| [i16::MIN, i16::MAX, -1, rng.random()][rng.random_range(0..6).min(3)]));
        let work = EveryOperation(lanes(), lanes(), from_fn(|_| rng.random::<i32>() >> rng.random_range(0..16)));
        for instructions in InstructionSet::available() {
            assert_eq!(instructions.run(work), work.run(Portable), "{instructions:?}");
        }
    }
}

struct Sieve<'a>(&'a [u64], u64, u64);

impl Kernel for Sieve<'_> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Vec<u64> {
        let Self(words, mask, unwanted) = self;
        let mut kept = vec![0; words.len() + SIEVE_SLACK];
        let count = simd.sieve(words, mask, unwanted, &mut kept);
        kept.truncate(count);
        kept
    }
}

#[test]
fn every_instruction_set_sieves_a_list_of_any_length_as_a_filter_would() {
    const MASK: u64 = 0xc002_c002_c002_c002;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for length in (0..20).cycle().take(1000) {
        let (words, unwanted): (Vec<u64>, u64) = ((0..length).map(|_| rng.random()).collect(), rng.random());
        let is_wanted = |word: &u64| !bytemuck::cast::<_, [u16; 4]>((word ^ unwanted) & MASK).contains(&0);
        let wanted: Vec<u64> = words.iter().copied().filter(is_wanted).collect();
        for instructions in InstructionSet::available() {
            assert_eq!(instructions.run(Sieve(&words, MASK, unwanted)), wanted, "{instructions:?}");
        }
    }
}
