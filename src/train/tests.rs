//! SPSA on a known hill.

use super::*;
use crate::search::Tuning;

#[test]
fn spsa_climbs_to_the_top_of_a_hill() {
    let (parameters, mut top) = (Tuning::PARAMETERS, Tuning::BEST);
    (0..2).for_each(|index| top.values()[index] += 2.0 * parameters[index].step);
    let distance = |mut tuning: Tuning| {
        (0..2)
            .map(|index| ((tuning.values()[index] - { top }.values()[index]) / parameters[index].step).powi(2))
            .sum::<f32>()
    };
    let mut spsa = Spsa { tuning: Tuning::BEST, seed: 1, pairs: 500 };
    for index in 0..spsa.pairs {
        let [first, second] = spsa.rivals(index).map(distance);
        spsa.learn(index, if first < second { 1 } else { -1 });
    }
    assert!(distance(Tuning::BEST) > 7.9 && distance(spsa.tuning) < 0.1, "{}", distance(spsa.tuning));
}
