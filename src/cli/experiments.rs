//! `inarow experiments`: the classic measurements of minimax and alpha-beta, as CSV and SVG.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::experiments::{Apparatus, EXPERIMENTS};
use crate::storage::Destination;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the tables and charts
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace files of the same names in it
    #[arg(long)]
    force: bool,
    /// A move that takes this long is stopped and marked as capped
    #[arg(long, default_value_t = 2000, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    cap: u32,
    /// Games of each depth against the random player
    #[arg(long, default_value_t = 400, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
}

pub fn run(args: &Args) -> Result<()> {
    std::fs::create_dir_all(&args.out).with_context(|| args.out.display().to_string())?;
    let setup = Apparatus {
        cap: Duration::from_millis(args.cap.into()),
        random_games: args.games.into(),
        stop: super::shared::stop_on_interrupt()?,
    };
    let destination = |name: &str| Destination::new(&args.out.join(name), args.force, None::<&Path>)?.checked();
    EXPERIMENTS.iter().flat_map(|(_, names)| *names).try_for_each(|name| destination(name).map(drop))?;
    for (experiment, names) in EXPERIMENTS {
        for (name, content) in names.iter().zip(experiment(&setup)?) {
            destination(name)?.write_bytes(content.as_bytes())?;
            super::shared::say!("{}", args.out.join(name).display())?;
        }
    }
    Ok(())
}
