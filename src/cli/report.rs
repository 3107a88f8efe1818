//! `inarow report`: the results in one or more match files, and their games as SGF.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::shared::say;
use crate::arena::{self, Body, Entry, GameRecord, Header, Sprt, Standings};
use crate::journal;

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
    pub fn print(&self, header: &Header, standings: &Standings) -> Result<()> {
        if self.json {
            return say!("{}", standings.json(self.sprt.as_ref()));
        }
        let Header { board, rule, seed, openings, .. } = header;
        say!("{} games of {board} {rule}; openings: {openings}; seed {seed}\n", standings.games())?;
        standings.summary(self.sprt.as_ref()).iter().try_for_each(|line| say!("{line}"))
    }
}

/// What the lines of match files add up to.
#[derive(Default)]
pub struct Ledger {
    pub opened: Option<(Header, Standings)>,
    pub indices: HashSet<u64>,
}

impl Ledger {
    /// Takes in one line, and returns its game if that has not been seen before.
    pub fn enter<'e>(&mut self, entry: &'e Entry) -> Result<Option<&'e GameRecord>, String> {
        match (&entry.body, &mut self.opened) {
            (Body::Match(header), None) if (2..=1000).contains(&header.engines.len()) => {
                self.opened = Some((header.clone(), Standings::new(header)))
            }
            (Body::Match(_), None) => return Err("a match has from 2 to 1000 engines".to_owned()),
            (Body::Match(header), Some((first, _))) => first.check_same(header)?,
            (Body::Game(_), None) => return Err("a game comes before the line that describes the match".to_owned()),
            (Body::Game(game), Some((_, standings))) if self.indices.insert(game.index) => {
                return standings.add(game).map(|()| Some(game));
            }
            (Body::Game(_), Some(_)) => {}
        }
        Ok(None)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (mut ledger, mut game_lines, mut printed) = (Ledger::default(), 0, Ok(()));
    for path in &args.files {
        let extent = journal::read(path, arena::VERSION, |entry: Entry| {
            game_lines += usize::from(matches!(entry.body, Body::Game(_)));
            if let (Some(game), Some((header, _)), true) =
                (ledger.enter(&entry)?, &ledger.opened, args.sgf && printed.is_ok())
            {
                printed = say!("{}", arena::sgf::game(header, game).map_err(|error| error.to_string())?.trim_end());
            }
            Ok(())
        })?;
        if extent.is_torn {
            eprintln!("{}: the last line is cut short and was left out", path.display());
        }
    }
    if game_lines > ledger.indices.len() {
        eprintln!("{} games appear more than once; each was counted once", game_lines - ledger.indices.len());
    }
    let (header, standings) = ledger.opened.context("the files hold no match")?;
    ensure!(
        args.presentation.sprt.is_none() || header.engines.len() == 2,
        "--sprt compares two engines, and this match has more"
    );
    if args.sgf { printed } else { args.presentation.print(&header, &standings) }
}
