//! Fits the models of a weights file to a set of games.

use anyhow::{Result, ensure};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::batch::{Batch, write_lines};
use super::samples::{Replayer, Sample};
use super::self_play::TrainingGame;
use super::trainer::{Arrays, Trainer};
use crate::eval::{
    Architecture, DOUBT_SCALE, Evaluator, GAIN_SCALE, INPUT_SCALE, Lanes, MAX_ACTIVATION, MAX_DOUBT, MAX_VALUE, Model,
    OTHER_K, POLICY_SCALE, TensorSpec, VALUE_SCALE, Weights, variant,
};
use crate::game::{Position, Rule};
use crate::tactics::{COMBINATIONS, QUIET_COMBINATIONS, ThreatBoard, UNDECIDED_COMBINATIONS, combination_shapes};

const BATCH: usize = 1024;
/// The greatest learning rate, and the share of the fit that it takes to get there.
const RATE: f32 = 0.008;
const WARM_UP: f32 = 0.02;
/// For a model that starts from another rule's, and so needs a gentler push.
const FOLLOWING_RATE: f32 = RATE / 3.0;
/// For a model that has learned its rule from many more games than the fit has. Faster, it forgets more than it learns.
const REFINING_RATE: f32 = 0.0003;
/// An epoch goes through the games this many times, for a different share of their turns, so that a batch is varied.
const STRIDE: usize = 5;
/// One game in this many is kept out of training, to measure the fit on.
const HELD_OUT: u64 = 25;
/// So many games show how near the engine's arithmetic comes to the trainer's.
const COMPARED_GAMES: usize = 20;

/// The [`variant`]s that share a model: the two kinds of caro do.
const FAMILIES: [&[usize]; 5] = [
    &[Rule::Freestyle as usize],
    &[Rule::Standard as usize],
    &[Rule::Renju as usize],
    &[Rule::Caro as usize, Rule::CaroExact as usize],
    &[OTHER_K],
];

pub struct FitSettings<'a> {
    pub epochs: usize,
    pub seed: u64,
    pub threads: usize,
    /// The greatest learning rate, in place of the one that suits each model's start.
    pub rate: Option<f32>,
    /// These two are for a fit from nothing.
    pub architecture: Architecture,
    pub tables_only: bool,
    /// The weights to go on from.
    pub start: Option<&'a Weights>,
    /// Whether the first rule with games passes its new model on to all others, as it does when there is no `start`.
    pub spreads: bool,
    /// Hears a line about each finished epoch.
    pub report: &'a (dyn Fn(String) + Sync),
}

/// From nothing, the first rule with games is learned first. The others start from it, or share it if they have none.
pub fn fit(games: &[TrainingGame], settings: &FitSettings) -> Result<Weights> {
    let (trainer, rng) = (Trainer::start(settings.threads)?, ChaCha8Rng::seed_from_u64(settings.seed));
    let mut fit = Fit { settings, trainer, rng, replayer: Replayer::default() };
    let mut weights = settings.start.cloned().unwrap_or_else(|| Weights::uniform(blank(settings)));
    let (mut is_blank, mut spreads) = (settings.start.is_none(), settings.spreads);
    let mut rate = if is_blank { RATE } else { REFINING_RATE };
    for family in FAMILIES {
        let belongs = |game: &&TrainingGame| family.contains(&variant(game.rule, game.board.k()));
        let games: Vec<&TrainingGame> = games.iter().filter(belongs).collect();
        let Some(first) = games.first() else { continue };
        // Under renju the players' rules differ, so each has a model of its own.
        let is_renju = family == [Rule::Renju as usize];
        let count = if is_renju { 2 } else { 1 };
        let scatter = std::mem::take(&mut is_blank) && !settings.tables_only;
        fit.load(&weights.models(first.rule, first.board.k())[..count], scatter)?;
        fit.train(&games, count, settings.rate.unwrap_or(rate))?;
        if spreads {
            rate = FOLLOWING_RATE;
        }
        // No sample has a five to make or block, and only renju has fouls. One row for all those saves much memory.
        let kept = if is_renju { COMBINATIONS } else { UNDECIDED_COMBINATIONS + 1 };
        let models: Vec<_> =
            fit.rounded(weights.architecture(), count)?.iter().map(|model| model.with_combinations(kept)).collect();
        fit.compare(&games, &models)?;
        let all = FAMILIES.concat();
        weights = weights.with_models(if std::mem::take(&mut spreads) { &all } else { family }, &models);
    }
    Ok(weights)
}

fn is_held_out(game: &TrainingGame) -> bool {
    game.index % HELD_OUT == HELD_OUT - 1
}

/// One lane of plain pattern tables. All else is switched off, where no gradient reaches it until it is scattered.
fn blank(settings: &FitSettings) -> Model {
    let mut model = Model::plain_tables(settings.architecture);
    bytemuck::cast_slice_mut(model.floor.to_mut())[1..].fill(0_i16);
    if settings.tables_only {
        model.window_bias.to_mut().fill(Lanes([-100 * POLICY_SCALE as i16; _]));
    }
    model
}

struct Fit<'a> {
    settings: &'a FitSettings<'a>,
    trainer: Trainer,
    rng: ChaCha8Rng,
    replayer: Replayer,
}

impl Fit<'_> {
    /// Gives the trainer its models, in floating point and with one more axis. It may first `scatter` them at random.
    fn load(&mut self, models: &[&Model], scatter: bool) -> Result<()> {
        let mut arrays = Arrays::default();
        let whole: Vec<_> = models.iter().map(|model| model.with_combinations(COMBINATIONS)).collect();
        for (index, spec) in Model::specs(models[0].architecture, COMBINATIONS).iter().enumerate() {
            let numbers = whole.iter().filter_map(|model| model.tensors().nth(index)).flat_map(|(_, numbers)| numbers);
            let shape = [&[models.len()], &spec.shape[..]].concat();
            arrays.floats(spec.name, shape, numbers.map(|&number| f32::from(number) / spec.scale as f32));
        }
        let shapes = (0..COMBINATIONS).flat_map(combination_shapes).map(|shape| shape as i32);
        arrays.integers("shapes", &shapes.collect::<Vec<_>>());
        write_lines(models.len(), &mut arrays);
        arrays.number("most_gain", f32::from(i16::MAX) / GAIN_SCALE as f32);
        arrays.number("tables_only", self.settings.tables_only.into());
        arrays.number("quiet", QUIET_COMBINATIONS as f32);
        arrays.number("clip", MAX_ACTIVATION as f32 / INPUT_SCALE as f32);
        arrays.number("pool_share", POLICY_SCALE as f32 / INPUT_SCALE as f32);
        arrays.integers("scatter", scatter.then(|| self.rng.random_range(0..i32::MAX)).as_slice());
        self.trainer.tell("load", &arrays)
    }

    fn rounded(&mut self, architecture: Architecture, count: usize) -> Result<Vec<Model>> {
        let reply = self.trainer.ask("weights", &Arrays::default())?;
        let tensor = |number: usize, spec: &TensorSpec| {
            let (floats, mut vectors) = (reply.floats(spec.name)?, bytemuck::zeroed_vec::<Lanes>(spec.vectors()));
            let numbers: &mut [i16] = bytemuck::cast_slice_mut(&mut vectors);
            let is_whole = floats.len() == count * numbers.len() && floats.iter().all(|float| float.is_finite());
            ensure!(is_whole, "the fit failed: {} is not all numbers", spec.name);
            let own = &floats[number * numbers.len()..];
            numbers
                .iter_mut()
                .zip(own)
                .for_each(|(number, float)| *number = (float * spec.scale as f32).round() as i16);
            Ok(vectors.into())
        };
        (0..count).map(|number| Model::try_from_fn(architecture, COMBINATIONS, |spec| tensor(number, spec))).collect()
    }

    fn train(&mut self, games: &[&TrainingGame], model_count: usize, peak: f32) -> Result<()> {
        let mut training: Vec<_> = games.iter().enumerate().filter(|(_, game)| !is_held_out(game)).collect();
        let (rule, [value, policy]) = (games[0].rule, self.held_out_losses(games, model_count)?);
        (self.settings.report)(format!(
            "{rule}, before the fit: for values, held out {value:.5}; for moves, held out {policy:.4}"
        ));
        let (epochs, mut replays, mut batch) = (self.settings.epochs, 0_u64, Batch::new(model_count));
        let all_replays = (epochs * STRIDE * training.len()) as f32;
        for epoch in 1..=epochs {
            for share in 0..STRIDE {
                training.shuffle(&mut self.rng);
                for &(number, game) in &training {
                    self.replayer.replay(game, |turn| (turn + number) % STRIDE == share, |sample| batch.push(sample));
                    replays += 1;
                    // A small set needs small batches, or there would be no steps.
                    if batch.samples() >= BATCH.min(training.len()) {
                        let (done, mut arrays) = (replays as f32 / all_replays, batch.take());
                        arrays.number("rate", peak * (done / WARM_UP).min(1.0) * (1.0 - done));
                        self.trainer.tell("learn", &arrays)?;
                    }
                }
            }
            let [positions, value, policy] = self.losses()?;
            let [unseen_value, unseen_policy] = self.held_out_losses(games, model_count)?;
            (self.settings.report)(format!(
                "{rule}, epoch {epoch} of {epochs}: {positions} positions, value loss {value:.5}, held out \
                 {unseen_value:.5}; policy loss {policy:.4}, held out {unseen_policy:.4}"
            ));
        }
        Ok(())
    }

    /// The mean losses of value and policy in the games that are not learned from.
    fn held_out_losses(&mut self, games: &[&TrainingGame], model_count: usize) -> Result<[f32; 2]> {
        let (mut batch, mut games) =
            (Batch::new(model_count), games.iter().filter(|game| is_held_out(game)).peekable());
        while let Some(game) = games.next() {
            self.replayer.replay(game, |_| true, |sample| batch.push(sample));
            if batch.samples() >= if games.peek().is_none() { 1 } else { BATCH } {
                self.trainer.ask("judge", &batch.take())?;
            }
        }
        self.losses().map(|[_, value, policy]| [value, policy])
    }

    /// Since the last call: the number of positions, and the mean losses of value and policy.
    fn losses(&mut self) -> Result<[f32; 3]> {
        let losses = self.trainer.ask("losses", &Arrays::default())?.floats("losses")?;
        losses.try_into().map_err(|_| anyhow::anyhow!("the trainer's answer is damaged"))
    }

    /// Reports how far the engine's integers are from the trainer's floats, given the same rounded models.
    fn compare(&mut self, games: &[&TrainingGame], models: &[Model]) -> Result<()> {
        let (mut batch, mut values, mut doubts, mut scores) =
            (Batch::new(models.len()), Vec::new(), Vec::new(), Vec::new());
        for game in games.iter().rev().take(COMPARED_GAMES) {
            let empty = Position::empty(game.board, game.rule);
            let mut evaluator =
                Evaluator::new([&models[0], &models[models.len() - 1]], &empty, &ThreatBoard::new(&empty));
            let judge = |sample: &Sample| {
                batch.push(sample);
                evaluator.forget_beyond(0);
                values.push(evaluator.value(sample.board));
                doubts
                    .extend(evaluator.opinion(sample.board).doubts().map(|doubt| (doubt * DOUBT_SCALE as f32) as i32));
                if sample.best.is_some() {
                    evaluator
                        .score_moves(sample.board, sample.pressure, &sample.candidates, |_, score| scores.push(score));
                }
            };
            self.replayer.replay(game, |_| true, judge);
        }
        if values.is_empty() {
            return Ok(());
        }
        self.load(&models.iter().collect::<Vec<_>>(), false)?;
        let reply = self.trainer.ask("judge", &batch.take())?;
        let compared = |name, integers: &[i32], scale: i32, limit: i32| {
            let floats = reply.floats(name)?;
            ensure!(floats.len() == integers.len(), "the trainer's answer is damaged");
            let exact = floats.iter().map(|float| (float * scale as f32).clamp(-limit as f32, limit as f32));
            let error = exact.zip(integers).map(|(exact, &integer)| (exact - integer as f32).abs()).fold(0.0, f32::max);
            let largest = integers.iter().map(|integer| integer.abs()).max().unwrap_or(0);
            Ok(format!("{error:.1} in {name} of up to {largest}"))
        };
        let values = compared("values", &values, VALUE_SCALE, MAX_VALUE)?;
        let scores = compared("scores", &scores, POLICY_SCALE, i16::MAX.into())?;
        let doubts = compared("doubts", &doubts, DOUBT_SCALE, MAX_DOUBT)?;
        (self.settings.report)(format!(
            "{}: integer arithmetic errs by {values}, by {scores}, and by {doubts}",
            games[0].rule
        ));
        Ok(())
    }
}
