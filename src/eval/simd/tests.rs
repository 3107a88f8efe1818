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
