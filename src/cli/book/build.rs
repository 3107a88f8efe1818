//! `inarow book build`.

use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use indicatif::{HumanCount, ProgressBar};

use super::openings;
use crate::book::{Book, Contents, Database, Strategy};
use crate::cli::shared::{named, open_regular_file, say, stop_on_interrupt, temporary_beside};
use crate::control::{Budget, Control, Counter, StopSignal, Totals};
use crate::game::{Board, Position, Rule};
use crate::verify::{Claim, DEFAULT_MEBIBYTES};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("kind").required(true).args(["all", "plies", "proof"])))]
pub struct Args {
    /// ROWSxCOLUMNS[xK]
    board: Board,
    #[arg(long, value_parser = named::<Rule>(), ignore_case = true, default_value_t)]
    rule: Rule,
    /// The file to write; it must not exist
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Every position that play can reach, with its result and distance; at most 20 cells
    #[arg(long, conflicts_with_all = ["positions", "nodes", "width", "threads", "resume"])]
    all: bool,
    /// The winning strategy in this certificate, from `solve --proof` on an open board
    #[arg(long, value_name = "FILE", conflicts_with_all = ["positions", "nodes", "width", "threads", "resume"])]
    proof: Option<PathBuf>,
    #[command(flatten)]
    openings: openings::Args,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { board, rule, ref out, .. } = *args;
    let empty = Position::empty(board, rule);
    empty.check_playable()?;
    ensure!(!out.exists(), "{} already exists: choose another name", out.display());
    // A folder that cannot be written should come to light before the work, not after it.
    let temporary = || temporary_beside(out).with_context(|| out.display().to_string());
    drop(temporary()?);
    let journal = out.with_added_extension("partial");
    let contents = match &args.proof {
        Some(path) => extract(path, &empty).with_context(|| format!("cannot use {}", path.display()))?,
        None if args.all => Contents::Database(build_database(board, rule, &stop_on_interrupt()?)?),
        None => openings::grow(&args.openings, empty, &journal, &stop_on_interrupt()?)?,
    };
    let book = Book::new(board, rule, contents);
    let (mut file, bytes) = (temporary()?, book.to_bytes()?);
    let written = file.write_all(&bytes).and_then(|()| file.as_file().sync_all());
    written.and_then(|()| Ok(file.persist_noclobber(out)?)).with_context(|| out.display().to_string())?;
    if matches!(book.contents, Contents::Openings(_)) {
        std::fs::remove_file(&journal).with_context(|| journal.display().to_string())?;
    }
    say!("{}: {} positions of {board} {rule}, {} bytes", out.display(), book.positions, bytes.len())
}

fn extract(path: &Path, empty: &Position) -> Result<Contents> {
    let input = &mut BufReader::new(open_regular_file(path)?);
    let claim = Claim::read(input).map_err(Error::msg)?;
    let (board, rule) = (claim.position.board(), claim.position.rule());
    ensure!((board, rule) == (empty.board(), empty.rule()), "it is for another game: expected {board} --rule {rule}");
    let (strategy, moves) = Strategy::from_certificate(claim, input, DEFAULT_MEBIBYTES).map_err(Error::msg)?;
    Ok(Contents::Strategy(Box::new(strategy), moves))
}

fn build_database(board: Board, rule: Rule, stop: &StopSignal) -> Result<Database> {
    let spinner = ProgressBar::new_spinner();
    let show = |Totals { nodes, elapsed, .. }| {
        spinner.set_message(format!("{} positions, mirror images once; {} s", HumanCount(nodes), elapsed.as_secs()));
        spinner.tick();
    };
    let database =
        Database::build(board, rule, &mut Counter::new(Control::new(stop), Budget::UNLIMITED).watched_by(&show));
    spinner.finish_and_clear();
    Ok(database?)
}
