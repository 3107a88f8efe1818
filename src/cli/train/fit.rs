//! `inarow train fit`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::cli::shared::{self, say};
use crate::eval::{Architecture, Weights};
use crate::storage::{Destination, journal};
use crate::train::{self, FitSettings, TrainingGame};

#[derive(clap::Args)]
pub struct Args {
    /// Files of games from `selfplay`
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace it if it exists
    #[arg(long)]
    force: bool,
    /// Passes over the games
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// The greatest learning rate [default: 0.008, or 0.0003 with --from]
    #[arg(long)]
    rate: Option<f32>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// For PyTorch, where there is no GPU
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Go on from these weights; a rule with no games keeps its model [default: start from nothing]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The first rule with games passes its new model on to all others, as it does without --from
    #[arg(long, requires = "from")]
    spread: bool,
    /// The widths of a cell and of the two layers, each 32, 64, 96 or 128
    #[arg(long, conflicts_with = "from", default_value_t = Architecture::NARROW)]
    architecture: Architecture,
    /// Fit plain pattern tables alone, without the rest of the network
    #[arg(long, conflicts_with = "from")]
    tables_only: bool,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(args.rate.is_none_or(|rate| rate > 0.0 && rate <= 1.0), "--rate must be above 0 and at most 1");
    let out = Destination::new(&args.out, args.force, args.files.iter().chain(&args.from))?.checked()?;
    let start = args.from.as_deref().map(|path| shared::read_file(path, Weights::read)).transpose()?;
    let mut games = Vec::new();
    for path in &args.files {
        journal::read(path, |game: TrainingGame| game.check().map(|()| games.push(game)))?;
    }
    ensure!(!games.is_empty(), "the files hold no games");
    // Threads finish games in any order; the fit must not depend on it.
    games.sort_by_key(|game| (game.seed, game.index));
    let report = |line| eprintln!("{line}");
    let settings = FitSettings {
        epochs: args.epochs.into(),
        rate: args.rate,
        seed: args.seed,
        threads: args.threads.into(),
        architecture: args.architecture,
        tables_only: args.tables_only,
        start: start.as_ref(),
        spreads: args.spread || start.is_none(),
        report: &report,
    };
    out.write_bytes(&train::fit(&games, &settings)?.to_bytes()?)?;
    say!("{}: fitted to {} games", args.out.display(), games.len())
}
