use rand::Rng;
use rand::distr::weighted::WeightedIndex;

use super::*;
use crate::game::testing::rng;

/// The references come from a separate program: the mean and deviation of the listed pair scores, and
/// likelihoods maximised by direct search over distributions.
#[test]
fn elo_and_likelihood_ratio_match_independent_values() {
    let sprt: Sprt = "0,20".parse().unwrap();
    for (pairs, expected) in [
        ([5, 20, 40, 25, 10], [26.1067, -8.4570, 61.1958, 1.0265]),
        ([30, 7, 101, 9, 53], [41.8941, 10.4676, 74.0200, 2.4331]),
    ] {
        let Estimate { elo, low, high } = estimate(pairs).unwrap();
        for (found, expected) in
            [elo, low, high, sprt.log_likelihood_ratio(pairs)].into_iter().zip::<[f64; 4]>(expected)
        {
            assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
        }
    }
    assert!((sprt.bounds().1 - 19_f64.ln()).abs() < 1e-12);
}

#[test]
fn pairs_that_all_went_one_way_still_have_an_interval() {
    let (level, sweep) = (estimate([0, 0, 30, 0, 0]).unwrap(), estimate([0, 0, 0, 0, 30]).unwrap());
    assert!(level.elo == 0.0 && (level.high - elo(0.55)).abs() < 1e-9);
    assert!(sweep.elo == f64::INFINITY && (sweep.low - elo(0.9)).abs() < 1e-9);
    assert_eq!(estimate([0; 5]), None);
}

/// Pairs for a true rating difference, with most split one each, as lopsided openings make them.
fn pairs_at(elo: f64) -> WeightedIndex<f64> {
    let shift = expected_score(elo) - 0.5;
    WeightedIndex::new([0.15 - shift, 0.05, 0.6, 0.05, 0.15 + shift]).unwrap()
}

#[test]
fn the_interval_covers_the_truth_19_times_in_20() {
    let (mut rng, source) = (rng(1), pairs_at(40.0));
    let mut covers = || {
        let mut pairs = [0; 5];
        (0..200).for_each(|_| pairs[rng.sample(&source)] += 1);
        estimate(pairs).is_some_and(|estimate| (estimate.low..estimate.high).contains(&40.0))
    };
    let covered = (0..4000).filter(|_| covers()).count();
    assert!((3740..3860).contains(&covered), "{covered} of 4000");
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
