//! `inarow train selfplay`.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;

use super::flags::Flags;
use crate::arena::Shard;
use crate::cli::shared::{self, say};
use crate::eval::Weights;
use crate::storage::{Destination, Journal};
use crate::train::{self, SelfPlay, TrainingGame};
use crate::workers;

#[derive(clap::Args)]
pub struct Args {
    /// The file of games
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The weights to play with [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Play with untrained weights, to learn from nothing
    #[arg(long, conflicts_with = "weights")]
    untrained: bool,
    #[command(flatten)]
    run: Flags,
    /// How many games there should be in the end, in all shards together
    #[arg(long, default_value_t = 1000)]
    games: u64,
    /// Play only part I of N of the games
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Nodes for each move
    #[arg(long, default_value_t = 4000, value_parser = clap::value_parser!(u64).range(100..))]
    nodes: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { run: Flags { board, rule, resume, force, seed, threads }, nodes, games, .. } = *args;
    args.run.check()?;
    let own = args.weights.as_deref().map(|path| shared::read_file(path, Weights::read)).transpose()?;
    let own = own.or_else(|| args.untrained.then(Weights::seed));
    let weights = own.as_ref().unwrap_or_else(|| Weights::embedded());
    let player = SelfPlay { board, rule, weights, fingerprint: train::fingerprint(weights), nodes, seed };
    let mut done = HashSet::new();
    let mut journal =
        Journal::open(Destination::new(&args.out, force, &args.weights)?, resume, |game: TrainingGame| {
            done.insert(game.index);
            player.check_same_run(&game)
        })?;
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let bar = shared::progress_bar(shard.size(games), done.len() as u64);
    let missing = shard.numbers(games).filter(|index| !done.contains(index));
    workers::run(
        threads.into(),
        missing,
        || (),
        |(), index, report| report(player.play(index)),
        |game| Ok(journal.append(&game).map(|()| bar.inc(1))?),
    )?;
    journal.settle()?;
    bar.finish_and_clear();
    say!("{}: {} games", args.out.display(), bar.position())
}
