//! `inarow analyse`: the best lines of one position, or its defences.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::advice;
use super::input::Input;
use super::progress::Spinner;
use super::shared::{say, stop_on_interrupt};
use crate::control::Limits;
use crate::game::{Game, MAX_CELLS, join_cells};
use crate::searcher::{MAX_THREADS, Searcher, Settings};
use crate::storage;
use crate::study::{self, Candidates, Inquiry};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// How many of the best moves to show
    #[arg(long, default_value_t = 3, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_CELLS as i64))]
    lines: u16,
    /// Show every move that does not lose by force, and which losses are proven
    #[arg(long, conflicts_with = "lines")]
    defences: bool,
    /// The effort, for all lines together [default: 1000000, unless a time is given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The time, for all lines together
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// With more than one, the result differs from run to run
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    /// Print the result for programs
    #[arg(long)]
    json: bool,
    /// Add the lines to this SGF file at their position, and keep all that it holds. It is made if it does not exist
    #[arg(long, value_name = "STUDY")]
    into: Option<PathBuf>,
}

impl Args {
    /// Returns whether the study has changed.
    fn keep(&self, path: &Path, way: (usize, &Game), found: &Candidates) -> Result<bool> {
        let name = path.display();
        let is_library = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lib"));
        ensure!(!is_library, "{name}: --into takes SGF, which `inarow convert` makes of a library");
        let grow =
            |file: Option<&[u8]>| study::grown(file, self.input.given(), way, found).map_err(advice::study_error);
        storage::update(path, grow).with_context(|| format!("nothing was added to {name}"))
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (number, record) = args.input.numbered()?;
    let (way, position) = ((number, &record.game), record.game.end());
    let inquiry = if args.defences { Inquiry::Defences } else { Inquiry::Best(args.lines.into()) };
    ensure!(position.outcome().is_none(), "the game is over: --at N picks the position after its first N moves");
    // The search may be long, so a study that cannot take it is refused first.
    args.into.iter().try_for_each(|path| args.keep(path, way, &Candidates::none(position, inquiry)).map(drop))?;
    let move_time = args.movetime.map(|time| Duration::from_millis(time.into()));
    let (limits, stop) = (Limits { nodes: args.nodes, move_time, ..Limits::default() }, stop_on_interrupt()?);
    let found = {
        let (spinner, start) = (Spinner::new("analysing"), Instant::now());
        let mut searcher = Searcher::new(Settings::default().with_threads(args.threads.into()));
        searcher
            .analyse(position, inquiry, &limits, &stop, |so_far| spinner.tell(start.elapsed(), || progress(so_far)))?
    };
    let kept = args.into.as_ref().map(|path| Ok((path.display(), args.keep(path, way, &found)?))).transpose();
    let reminder = advice::side_reminder(&record);
    let printed = if args.json {
        reminder.iter().for_each(|reminder| eprintln!("warning: {reminder}"));
        say!("{}", found.json())
    } else {
        say!("{}{}", found.text().trim_end(), reminder.map(|reminder| format!("\n{reminder}")).unwrap_or_default())
    };
    match kept {
        Ok(Some((name, true))) => eprintln!("added to {name}"),
        Ok(Some((name, false))) => eprintln!("nothing new for {name}"),
        Ok(None) => {}
        Err(error) => return Err(error),
    }
    printed
}

fn progress(so_far: &Candidates) -> String {
    let best = so_far.lines.first().map(|best| {
        let line = &best.line.cells;
        format!(", {}: {}", join_cells(&line[..line.len().min(4)], " "), best.verdict(so_far.position.to_move()))
    });
    format!("{} nodes{}", so_far.nodes, best.unwrap_or_default())
}
