use std::collections::HashMap;

use rand::Rng;
use rand::distr::weighted::WeightedIndex;

use super::*;
use crate::game::testing::rng;

/// The references come from a separate program: quantiles of four million randomly weighted means, and
/// likelihoods maximised by direct search over distributions.
#[test]
fn elo_and_likelihood_ratio_match_independent_values() {
    let sprt: Sprt = "0,20".parse().unwrap();
    for (pairs, expected) in
        [([5, 20, 40, 25, 10], [26.1067, -12.50, 64.57, 1.0265]), ([30, 7, 101, 9, 53], [41.8941, 8.35, 75.36, 2.4331])]
    {
        let Estimate { elo, low, high } = estimate(pairs).unwrap();
        let found = [(elo, 1e-3), (low, 0.1), (high, 0.1), (sprt.log_likelihood_ratio(pairs), 1e-3)];
        for ((found, error), expected) in found.into_iter().zip::<[f64; 4]>(expected) {
            assert!((found - expected).abs() < error, "{found} is not {expected}");
        }
    }
    assert!((sprt.bounds().1 - 19_f64.ln()).abs() < 1e-12);
}

#[test]
fn pairs_that_all_went_one_way_still_have_an_interval() {
    let (level, sweep) = (estimate([0, 0, 30, 0, 0]).unwrap(), estimate([0, 0, 0, 0, 30]).unwrap());
    // A share below this would give thirty in a row less than once in forty times.
    let least = 0.025_f64.powf(1.0 / 30.0);
    assert!(level.elo == 0.0 && (level.high - elo(1.0 - least / 2.0)).abs() < 0.3, "{level:?}");
    assert!(sweep.elo == f64::INFINITY && (sweep.low - elo(least)).abs() < 2.0, "{sweep:?}");
    assert!(sweep.high == f64::INFINITY);
    assert_eq!(estimate([0; 5]), None);
}

/// Pairs for a true rating difference, with most split one each, as lopsided openings make them.
fn pairs_at(elo: f64) -> WeightedIndex<f64> {
    let shift = expected_score(elo) - 0.5;
    WeightedIndex::new([0.15 - shift, 0.05, 0.6, 0.05, 0.15 + shift]).unwrap()
}

/// Of 2,000 matches, how many have the true rating in their interval.
fn covered(shares: [f64; 5], size: usize) -> usize {
    let (mut rng, source, mut known) = (rng(1), WeightedIndex::new(shares).unwrap(), HashMap::new());
    let truth = elo(shares.iter().zip(PAIR_SCORES).map(|(share, score)| share * score).sum());
    let mut covers = || {
        let mut pairs = [0; 5];
        (0..size).for_each(|_| pairs[rng.sample(&source)] += 1);
        *known.entry(pairs).or_insert_with(|| estimate(pairs).is_some_and(|e| (e.low..e.high).contains(&truth)))
    };
    (0..2000).filter(|_| covers()).count()
}

#[test]
fn the_interval_covers_the_truth_19_times_in_20_at_every_size() {
    for shares in [
        [0.5, 0.0, 0.0, 0.0, 0.5],
        [0.17, 0.1, 0.46, 0.1, 0.17],
        [0.01, 0.0, 0.93, 0.0, 0.06],
        [0.05, 0.0, 0.0, 0.05, 0.9],
        [0.0, 0.5, 0.0, 0.5, 0.0],
    ] {
        for size in [1, 2, 3, 4, 5, 6, 8, 10, 17, 25, 50] {
            assert!(covered(shares, size) >= 1890, "{shares:?}, {size} pairs");
        }
    }
    // Nor is it needlessly wide in a long match.
    assert!((1890..1950).contains(&covered([0.09, 0.05, 0.6, 0.05, 0.21], 1000)));
}

#[test]
fn the_sequential_test_errs_about_once_in_20() {
    let (mut rng, sprt) = (rng(2), "0,40".parse::<Sprt>().unwrap());
    for (truth, right) in [(0.0, false), (40.0, true)] {
        let source = pairs_at(truth);
        let mut run = || {
            let mut pairs = [0; 5];
            std::iter::repeat_with(|| {
                pairs[rng.sample(&source)] += 1;
                sprt.decision(pairs)
            })
            .find_map(|decision| decision)
        };
        let errors = (0..1000).filter(|_| run() != Some(right)).count();
        assert!((25..70).contains(&errors), "{errors} of 1000 at {truth} Elo");
    }
}
