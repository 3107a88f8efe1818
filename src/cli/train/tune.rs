//! `inarow train tune`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;

use super::flags::Flags;
use crate::cli::shared::{self, say};
use crate::eval::Weights;
use crate::search::Tuning;
use crate::storage::{self, Destination, Journal, JournalLine};
use crate::train::{self, Conditions, Duel, Spsa, TuningStep};
use crate::workers;

#[derive(clap::Args)]
pub struct Args {
    /// The file of steps
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The weights to play with [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    run: Flags,
    /// How many pairs of games there should be in the end
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    pairs: u64,
    /// The time for each move
    #[arg(long, default_value_t = 10, value_name = "MS", value_parser = value_parser!(u64).range(1..=60_000))]
    movetime: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { run: Flags { board, rule, resume, force, seed, threads }, pairs, movetime, .. } = *args;
    args.run.check()?;
    let weights = args.weights.as_deref().map(|path| shared::read_file(path, Weights::read)).transpose()?;
    let weights = weights.as_ref().unwrap_or_else(|| Weights::embedded());
    let conditions = Conditions { seed, board, rule, movetime, weights: train::fingerprint(weights) };
    let (mut spsa, mut done) = (Spsa { tuning: Tuning::BEST, seed, pairs }, HashSet::new());
    let mut journal = Journal::open(Destination::new(&args.out, force, &args.weights)?, resume, |step: TuningStep| {
        done.insert(step.index);
        storage::check_same(&conditions, &step.conditions)?;
        spsa.restore(&step.values)
    })?;
    let bar = shared::progress_bar(pairs.saturating_mul(2), 2 * done.len() as u64);
    let (duel, spsa) = (Duel { board, rule, move_time: Duration::from_millis(movetime), seed }, Mutex::new(spsa));
    let lock = || spsa.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let play = |index| {
        let rivals = lock().rivals(index);
        (index, duel.play_pair(index, rivals.map(|tuning| (weights, tuning))))
    };
    workers::run(
        threads.into(),
        (0..pairs).filter(|index| !done.contains(index)),
        || (),
        |(), index, report| report(play(index)),
        |(index, result)| {
            lock().learn(index, result);
            let (conditions, values) = (conditions.clone(), lock().values());
            bar.inc(2);
            Ok(journal.append(&TuningStep { version: TuningStep::VERSION, conditions, index, result, values })?)
        },
    )?;
    bar.finish_and_clear();
    let (values, mut built_in) = (lock().values(), Tuning::BEST);
    let mut rows = Tuning::PARAMETERS.iter().map(|parameter| parameter.name).zip(built_in.values());
    rows.try_for_each(|(name, was)| say!("{name}: {:.3}, from {was}", values[name]))
}
