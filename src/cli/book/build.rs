//! `inarow book build`.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{HumanCount, ProgressBar};

use super::openings;
use crate::book::{Book, Contents, Database, Strategy};
use crate::cli::shared::{named, open_regular_file, say, stop_on_interrupt};
use crate::control::{Budget, Control, Counter, StopSignal, Totals};
use crate::game::{Board, Position, Rule};
use crate::storage::Destination;
use crate::verify::{Claim, DEFAULT_MEBIBYTES};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("kind").required(true).args(["all", "plies", "proof"])))]
pub struct Args {
    /// ROWSxCOLUMNS[xK]
    board: Board,
    #[arg(long, value_parser = named::<Rule>(), ignore_case = true, default_value_t)]
    rule: Rule,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace it, and any FILE.partial, if it exists
    #[arg(long)]
    force: bool,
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
    let destination = Destination::new(out, args.force, &args.proof)?.checked()?;
    let (contents, journal) = match &args.proof {
        Some(path) => (extract(path, &empty).with_context(|| format!("cannot use {}", path.display()))?, None),
        None if args.all => (Contents::Database(build_database(board, rule, &stop_on_interrupt()?)?), None),
        None => {
            let partial = Destination::new(&out.with_added_extension("partial"), args.force, &args.proof)?;
            let (contents, journal) = openings::grow(&args.openings, empty, partial, &stop_on_interrupt()?)?;
            (contents, Some(journal))
        }
    };
    let book = Book::new(board, rule, contents);
    let bytes = book.to_bytes()?;
    destination.write_bytes(&bytes)?;
    journal.map_or(Ok(()), |journal| journal.remove())?;
    say!("{}: {} positions of {board} {rule}, {} bytes", out.display(), book.positions, bytes.len())
}

fn extract(path: &Path, empty: &Position) -> Result<Contents> {
    let input = &mut BufReader::new(open_regular_file(path)?);
    let claim = Claim::read(input)?;
    let (board, rule) = (claim.position.board(), claim.position.rule());
    ensure!((board, rule) == (empty.board(), empty.rule()), "it is for another game: expected {board} --rule {rule}");
    let (strategy, moves) = Strategy::from_certificate(claim, input, DEFAULT_MEBIBYTES)?;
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
