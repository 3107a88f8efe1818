//! Elo and the sequential test, as pure functions of game pairs.
//!
//! The two games of an opening are not independent, so the pair is the unit: it scores 0, 1/4, 1/2, 3/4 or 1.

use std::str::FromStr;

/// How many pairs gave the first engine 0, 0.5, 1, 1.5 and 2 points.
pub type Pairs = [u64; 5];

const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// 95% of a normal distribution lies within this many deviations.
const Z: f64 = 1.959_963_984_540_054;

/// The logistic rating difference that gives this share of the points; infinite for none or all.
pub fn elo(score: f64) -> f64 {
    400.0 * (score.clamp(0.0, 1.0) / (1.0 - score.clamp(0.0, 1.0))).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub elo: f64,
    /// The 95% interval.
    pub low: f64,
    pub high: f64,
}

/// The interval is Gaffke's, for the mean of any bounded scores. For wins and losses alone it is Clopper and Pearson's.
/// Unlike the normal one, it allows for results that a short match happens not to have shown.
pub fn estimate(pairs: Pairs) -> Option<Estimate> {
    let mut reversed = pairs;
    reversed.reverse();
    let (low, high) = (lower_bound(pairs), 1.0 - lower_bound(reversed));
    (pairs != [0; 5]).then(|| Estimate { elo: elo(mean(pairs)), low: elo(low), high: elo(high) })
}

fn mean(pairs: Pairs) -> f64 {
    pairs.iter().zip(PAIR_SCORES).map(|(&count, score)| count as f64 * score).sum::<f64>()
        / pairs.iter().sum::<u64>() as f64
}

/// With one more lost pair, give every pair a random exponential weight: the bound is the weighted mean that is
/// undercut once in forty times. That chance comes from the saddlepoint approximation, in its r* form.
fn lower_bound(mut pairs: Pairs) -> f64 {
    pairs[0] += 1;
    let deviations = |bound: f64| {
        let cases = || {
            let seen = pairs.iter().zip(PAIR_SCORES).filter(|(count, _)| **count > 0);
            seen.map(move |(&count, score)| (count as f64, score - bound))
        };
        let tilt = bisect(0.0, 1.0 / bound, |tilt| excess(cases(), tilt) > 0.0);
        let root = (2.0 * cases().map(|(count, gap)| count * (tilt * gap).ln_1p()).sum::<f64>()).sqrt();
        let curvature: f64 = cases().map(|(count, gap)| count * (gap / (1.0 + tilt * gap)).powi(2)).sum();
        root + (tilt * curvature.sqrt() / root).ln() / root
    };
    bisect(0.0, mean(pairs), |bound| deviations(bound) > Z)
}

/// The point below which `is_below` holds.
fn bisect(mut low: f64, mut high: f64, is_below: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        *(if is_below(middle) { &mut low } else { &mut high }) = middle;
    }
    (low + high) / 2.0
}

/// How far the tilted pairs lie above the mean that their gaps are measured from.
fn excess(cases: impl Iterator<Item = (f64, f64)>, tilt: f64) -> f64 {
    cases.map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum()
}

/// Tests whether the first engine is `elo0` or `elo1` stronger, with error rates `alpha` and `beta`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    alpha: f64,
    beta: f64,
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|number| number.trim().parse()).collect();
        let (elo0, elo1, alpha, beta) = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => (elo0, elo1, 0.05, 0.05),
            Ok(&[elo0, elo1, alpha, beta]) => (elo0, elo1, alpha, beta),
            _ => return Err("expected ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,20"),
        };
        let is_sound = -1000.0 <= elo0
            && elo0 < elo1
            && elo1 <= 1000.0
            && [alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5);
        is_sound
            .then_some(Self { elo0, elo1, alpha, beta })
            .ok_or("expected ELO0 below ELO1, both within 1000 of 0, and error rates between 0 and 0.5")
    }
}

impl Sprt {
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The generalised log-likelihood ratio: each hypothesis takes the likeliest distribution of pairs with its mean.
    pub fn log_likelihood_ratio(&self, pairs: Pairs) -> f64 {
        let [null, alternative] =
            [self.elo0, self.elo1].map(|elo| constrained_log_likelihood(pairs, expected_score(elo)));
        alternative - null
    }

    /// `Some(true)` once `elo1` is accepted, `Some(false)` once `elo0` is.
    pub fn decision(&self, pairs: Pairs) -> Option<bool> {
        let (ratio, (lower, upper)) = (self.log_likelihood_ratio(pairs), self.bounds());
        (ratio <= lower || ratio >= upper).then_some(ratio >= upper)
    }
}

/// Up to a constant. The likeliest distribution with a given mean divides each observed share by
/// `1 + tilt * (score - mean)`, for the one tilt that makes the mean come out.
fn constrained_log_likelihood(pairs: Pairs, mean: f64) -> f64 {
    // An outcome not seen yet must stay possible.
    let cases = || pairs.iter().zip(PAIR_SCORES).map(|(&count, score)| ((count as f64).max(1e-3), score - mean));
    let tilt = bisect(-1.0 / (1.0 - mean), 1.0 / mean, |tilt| excess(cases(), tilt) > 0.0);
    -cases().map(|(count, gap)| count * (1.0 + tilt * gap).ln()).sum::<f64>()
}

#[cfg(test)]
#[path = "statistics_tests.rs"]
mod tests;
