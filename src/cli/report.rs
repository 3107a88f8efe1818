//! `inarow report`: the results in one or more match files, and their games as SGF.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::shared::say;
use crate::arena::{ArenaLine, Merge, Sprt, Standings};
use crate::formats;
use crate::storage::journal;

#[derive(clap::Args)]
pub struct Args {
    /// Files from `inarow match --out`: one, or the shards of one match
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the games as SGF instead of the results
    #[arg(long, conflicts_with_all = ["json", "sprt"])]
    sgf: bool,
    #[command(flatten)]
    presentation: Presentation,
}

#[derive(clap::Args)]
pub struct Presentation {
    /// Test whether the first engine is ELO0 or ELO1 stronger; a match stops when that is clear
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

impl Presentation {
    pub fn print(&self, standings: &Standings) -> Result<()> {
        if let Some(warning) = standings.warning() {
            eprintln!("warning: {warning}");
        }
        if self.json {
            return say!("{}", standings.json(self.sprt.as_ref()));
        }
        standings.summary(self.sprt.as_ref()).iter().try_for_each(|line| say!("{line}"))
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (mut merge, mut printed) = (Merge::default(), Ok(()));
    for path in &args.files {
        let extent = journal::read(path, |entry: ArenaLine| {
            if let (Some(game), Some((header, _)), true) =
                (merge.enter(&entry)?, &merge.opened, args.sgf && printed.is_ok())
            {
                printed = say!("{}", formats::write_sgf(&game.game(header.rule, header.opening)?).trim_end());
            }
            Ok(())
        })?;
        if extent.is_torn {
            eprintln!("{}: the last line is cut short and was left out", path.display());
        }
    }
    if merge.duplicates > 0 {
        eprintln!("{} games appear more than once; each was counted once", merge.duplicates);
    }
    let (header, standings) = merge.opened.context("the files hold no match")?;
    ensure!(
        args.presentation.sprt.is_none() || header.engines.len() == 2,
        "--sprt compares two engines, and this match has more"
    );
    if args.sgf { printed } else { args.presentation.print(&standings) }
}
