//! SPSA, simultaneous perturbation stochastic approximation: every number of a [`Tuning`] is moved up for one side and
//! down for the other, at random, and after a pair of games all move a little towards the winner's.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::game::{Board, Rule};
use crate::search::Tuning;
use crate::storage::JournalLine;

/// By chance alone, a number drifts about this many of its steps in a run.
const DRIFT: f32 = 0.5;

/// What must stay the same throughout a run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Conditions {
    pub seed: u64,
    pub board: Board,
    pub rule: Rule,
    pub movetime: u64,
    pub weights: String,
}

/// A pair of games, and the numbers after it.
#[derive(Serialize, Deserialize)]
pub struct TuningStep {
    pub version: u32,
    #[serde(flatten)]
    pub conditions: Conditions,
    pub index: u64,
    /// The wins less the losses of the side whose numbers were moved with the signs.
    pub result: i32,
    pub values: BTreeMap<String, f32>,
}

impl JournalLine for TuningStep {
    const VERSION: u32 = 1;
    const SECOND_FIELD: &str = "seed";
}

pub struct Spsa {
    pub tuning: Tuning,
    pub seed: u64,
    /// The length of the whole run.
    pub pairs: u64,
}

impl Spsa {
    /// The two sides of pair number `index`.
    pub fn rivals(&self, index: u64) -> [Tuning; 2] {
        [1.0, -1.0].map(|steps| self.moved(index, steps))
    }

    /// Takes in the first rival's wins less its losses. Later pairs count for less, so that the numbers settle.
    pub fn learn(&mut self, index: u64, result: i32) {
        let pairs = self.pairs as f32;
        self.tuning = self.moved(index, result as f32 * DRIFT / pairs.sqrt() * (1.5 - index as f32 / pairs));
    }

    fn moved(&self, index: u64, steps: f32) -> Tuning {
        // The openings have the streams of `seed` itself.
        let (mut rng, mut tuning) = (ChaCha8Rng::seed_from_u64(!self.seed), self.tuning);
        rng.set_stream(index);
        for (value, parameter) in tuning.values().iter_mut().zip(Tuning::PARAMETERS) {
            let change = parameter.step * if rng.random() { steps } else { -steps };
            *value = (*value + change).clamp(*parameter.range.start(), *parameter.range.end());
        }
        tuning
    }

    pub fn values(&self) -> BTreeMap<String, f32> {
        let names = Tuning::PARAMETERS.iter().map(|parameter| parameter.name.to_owned());
        names.zip({ self.tuning }.values().iter().copied()).collect()
    }

    /// Goes on from recorded values. A number that the record lacks stays as it is, and one that is gone is ignored.
    pub fn restore(&mut self, values: &BTreeMap<String, f32>) -> Result<()> {
        for (value, parameter) in self.tuning.values().iter_mut().zip(Tuning::PARAMETERS) {
            let (name, range) = (parameter.name, &parameter.range);
            *value = values.get(name).copied().unwrap_or(*value);
            if !range.contains(value) {
                bail!("{name} is {value}: expected {} to {}", range.start(), range.end());
            }
        }
        Ok(())
    }
}
