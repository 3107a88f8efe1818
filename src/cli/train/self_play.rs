//! `inarow train selfplay`.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;

use super::workers::{self, Run};
use crate::arena::Shard;
use crate::cli::shared::{self, say};
use crate::eval::Weights;
use crate::journal::Journal;
use crate::train::{self, SelfPlay, TrainingGame};

#[derive(clap::Args)]
pub struct Args {
    /// The file of games
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The weights to play with [default: untrained ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    run: Run,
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
    let Args { run: Run { board, rule, resume, seed, threads }, nodes, games, .. } = *args;
    args.run.check()?;
    let weights =
        args.weights.as_deref().map_or_else(|| Ok(Weights::seed()), |path| shared::read_file(path, Weights::read))?;
    let player = SelfPlay { board, rule, weights: &weights, fingerprint: train::fingerprint(&weights), nodes, seed };
    let (mut done, mut unchecked) = (HashSet::new(), 0_u64);
    let mut journal = Journal::open(&args.out, resume, train::VERSION, |game: TrainingGame| {
        done.insert(game.index);
        unchecked += u64::from(game.nodes.is_none() || game.weights.is_none());
        player.check_same_run(&game)
    })?;
    if unchecked > 0 {
        eprintln!(
            "warning: {}: {unchecked} games do not record their --nodes and --weights, which may differ from these",
            args.out.display()
        );
    }
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let bar = shared::progress_bar(shard.size(games), done.len() as u64);
    let missing = shard.numbers(games).filter(|index| !done.contains(index));
    workers::run(threads, missing, |index| player.play(index), |game| Ok(journal.append(&game).map(|()| bar.inc(1))?))?;
    bar.finish_and_clear();
    say!("{}: {} games", args.out.display(), bar.position())
}
