//! Fits the models of a weights file to a set of games.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::gradient::{Opinion, Pass};
use super::network::Network;
use super::samples::{Replayer, Sample, sigmoid};
use super::self_play::TrainingGame;
use crate::eval::{InstructionSet, Kernel, Model, Simd, Weights};
use crate::game::Rule;

const BATCH: usize = 1024;
/// The greatest learning rate, and the share of the fit that it takes to get there.
const RATE: f32 = 0.008;
const WARM_UP: f32 = 0.02;
/// A model that starts from another needs only a gentle push.
const FOLLOWING_RATE: f32 = RATE / 3.0;
/// An epoch goes through the games this many times, for a different share of their turns, so that a batch is varied.
const STRIDE: usize = 5;
/// One game in this many is kept out of training, to measure the fit on.
const HELD_OUT: u64 = 25;

/// The rules that share a model. Under renju the players' rules differ, so each has its own.
const FAMILIES: [&[Rule]; 4] = [&[Rule::Freestyle], &[Rule::Standard], &[Rule::Renju], &[Rule::Caro, Rule::CaroExact]];

pub struct FitSettings<'a> {
    pub epochs: usize,
    pub seed: u64,
    pub tables_only: bool,
    /// The weights to go on from.
    pub start: Option<&'a Weights>,
    /// Whether the first rule with games passes its new model on to all others, as it does when there is no `start`.
    pub spreads: bool,
    /// Hears a line about each finished epoch.
    pub report: &'a (dyn Fn(String) + Sync),
}

/// From nothing, the first rule with games is learned first. The others start from it, or share it if they have none.
pub fn fit(games: &[TrainingGame], settings: &FitSettings) -> Weights {
    let mut rng = ChaCha8Rng::seed_from_u64(settings.seed);
    let (mut weights, mut spreads) = (settings.start.cloned(), settings.spreads);
    for rules in FAMILIES {
        let games: Vec<&TrainingGame> = games.iter().filter(|game| rules.contains(&game.rule)).collect();
        if games.is_empty() {
            continue;
        }
        let start = |player: usize| match &weights {
            Some(weights) => Network::from_model(weights.models(rules[0])[player]),
            None if settings.tables_only => Network::tables_only(),
            None => Network::random(&mut rng),
        };
        let networks = (0..if rules == [Rule::Renju] { 2 } else { 1 }).map(start).collect();
        let mut trainer = Trainer { networks, pass: Pass::new(), replayer: Replayer::default() };
        let rate = if weights.is_some() { FOLLOWING_RATE } else { RATE };
        trainer.train(&games, rate, settings, &mut rng);
        let mut models: Vec<Model> = bytemuck::zeroed_vec(trainer.networks.len());
        trainer.networks.iter_mut().zip(&mut models).for_each(|(network, model)| network.export(model));
        let replaces_all = std::mem::take(&mut spreads);
        weights = Some(match weights.filter(|_| !replaces_all) {
            Some(weights) => weights.with_models(rules, &models),
            None => Weights::seed().with_models(&FAMILIES.concat(), &models),
        });
    }
    weights.unwrap_or_else(Weights::seed)
}

#[derive(Default)]
struct Losses {
    positions: usize,
    value: f64,
    moves: usize,
    policy: f64,
}

impl Losses {
    fn add(&mut self, sample: &Sample, opinion: Opinion) {
        self.positions += 1;
        self.value += f64::from(sigmoid(opinion.logit) - sample.target).powi(2);
        self.moves += usize::from(opinion.policy_loss.is_some());
        self.policy += f64::from(opinion.policy_loss.unwrap_or(0.0));
    }

    fn means(&self) -> (f64, f64) {
        (self.value / self.positions.max(1) as f64, self.policy / self.moves.max(1) as f64)
    }
}

struct Trainer {
    networks: Vec<Network>,
    pass: Pass,
    replayer: Replayer,
}

impl Trainer {
    fn train(&mut self, games: &[&TrainingGame], peak: f32, settings: &FitSettings, rng: &mut ChaCha8Rng) {
        let (Self { networks, pass, replayer }, instructions) = (self, InstructionSet::fastest());
        let (held_out, mut training): (Vec<_>, Vec<_>) =
            games.iter().enumerate().partition(|(_, game)| game.index % HELD_OUT == HELD_OUT - 1);
        let (epochs, mut replays, mut waiting) = (settings.epochs, 0_u64, 0);
        let all_replays = (epochs * STRIDE * training.len()) as f32;
        for epoch in 1..=epochs {
            let (mut learned, mut unseen) = (Losses::default(), Losses::default());
            for share in 0..STRIDE {
                training.shuffle(rng);
                for &(number, game) in &training {
                    replayer.replay(
                        game,
                        |turn| (turn + number) % STRIDE == share,
                        |sample| {
                            learned.add(sample, instructions.run(Observation { pass, networks, sample, learn: true }));
                            waiting += 1;
                        },
                    );
                    replays += 1;
                    // A small set needs small batches, or there would be no steps.
                    if waiting >= BATCH.min(training.len()) {
                        let done = replays as f32 / all_replays;
                        instructions.run(Update { networks, rate: peak * (done / WARM_UP).min(1.0) * (1.0 - done) });
                        waiting = 0;
                    }
                }
            }
            for (_, game) in &held_out {
                replayer.replay(
                    game,
                    |_| true,
                    |sample| {
                        unseen.add(sample, instructions.run(Observation { pass, networks, sample, learn: false }));
                    },
                );
            }
            let ((value, policy), (unseen_value, unseen_policy)) = (learned.means(), unseen.means());
            (settings.report)(format!(
                "{}, epoch {epoch} of {epochs}: {} positions, value loss {value:.5}, held out {unseen_value:.5}; \
                 policy loss {policy:.4}, held out {unseen_policy:.4}",
                games[0].rule, learned.positions
            ));
        }
    }
}

struct Observation<'a> {
    pass: &'a mut Pass,
    networks: &'a mut [Network],
    sample: &'a Sample<'a>,
    learn: bool,
}

impl Kernel for Observation<'_> {
    type Output = Opinion;

    #[inline(always)]
    fn run(self, _: impl Simd) -> Opinion {
        self.pass.observe(self.networks, self.sample, self.learn)
    }
}

struct Update<'a> {
    networks: &'a mut [Network],
    rate: f32,
}

impl Kernel for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Simd) {
        for network in self.networks {
            network.step(self.rate);
        }
    }
}
