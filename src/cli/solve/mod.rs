//! `inarow solve`: the exact result of a board, a position, or the last position of a game.

mod jobs;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use jobs::Folder;
use report::{Map, Report, SolutionFormat, draw, reminder};

use super::input::Input;
use super::progress::Spinner;
use super::shared::{named, read_file, say};
use crate::control::{Control, Limits, StopSignal, Totals};
use crate::engine::Options;
use crate::eval::Weights;
use crate::formats::Record;
use crate::game::{Cell, Position, Symmetry, Verdict};
use crate::proof::{self, Proof, Solution, Spill};
use crate::searcher::{Searcher, Settings, Wanted};
use crate::storage::Destination;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[arg(long, default_value_t = 1, value_name = "N")]
    threads: u64,
    /// Memory for the tables
    #[arg(long, default_value_t = 256, value_name = "MIB")]
    hash: u64,
    /// The weights that choose the moves on an open board [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Give up after this time (with --map, for each move; with --jobs, split the job)
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Give up after this many nodes (with --map, for each move; with --jobs, split the job)
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Also solve every legal move, and draw the results on the board
    #[arg(long)]
    map: bool,
    #[arg(long, value_parser = named::<SolutionFormat>(), ignore_case = true, default_value = "text")]
    format: SolutionFormat,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Also write a certificate, for `inarow verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Replace that file, or with --only the job's, if it exists
    #[arg(long)]
    force: bool,
    /// Split the proof into jobs, and keep their results in this folder, so that it can be resumed
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["map", "json", "format"])]
    jobs: Option<PathBuf>,
    /// Only print the jobs that can run now
    #[arg(long, requires = "jobs", conflicts_with_all = ["proof", "only"])]
    list: bool,
    /// Only run this job
    #[arg(long, value_name = "JOB", requires = "jobs", conflicts_with = "proof")]
    only: Option<String>,
}

struct Solving {
    searcher: Searcher,
    limits: Limits,
    stop: StopSignal,
}

impl Args {
    fn format(&self) -> SolutionFormat {
        if self.json { SolutionFormat::Json } else { self.format }
    }

    fn certificate(&self) -> Result<Option<Destination>> {
        let Some(path) = &self.proof else { return Ok(None) };
        let is_job = self.jobs.is_some() && path.extension().is_some_and(|extension| extension == "job");
        ensure!(!is_job, "{} is named as a job's file is: expected another ending", path.display());
        Ok(Some(Destination::new(path, self.force, [self.input.path()].iter().chain(&self.weights))?.checked()?))
    }
}

pub fn run(args: &Args) -> Result<()> {
    let record = args.input.one()?;
    let position = record.game.end();
    ensure!(
        !args.map || args.format != SolutionFormat::Sgf,
        "--map cannot be written as SGF: expected --format text or json"
    );
    position.check_playable()?;
    let mut options = Options::default();
    for (name, value) in [("Threads", args.threads), ("Hash", args.hash), ("MoveOverhead", 0)] {
        options.set(name, &value.to_string()).map_err(|cause| anyhow!(cause))?;
    }
    let limits = Limits {
        nodes: args.nodes,
        move_time: args.movetime.map(|time| Duration::from_millis(time.into())),
        ..Limits::default()
    };
    let weights = args.weights.as_deref().map(|path| read_file(path, Weights::read)).transpose()?;
    let settings = Settings { weights: weights.map(Arc::new), ..options.search };
    let (stop, certificate) = (super::shared::stop_on_interrupt()?, args.certificate()?);
    let certificate = certificate.as_ref();
    // A proof can take hours, so the board comes first, unless it is to carry the map.
    if !(args.format() != SolutionFormat::Text || args.list || args.only.is_some())
        && (!args.map || position.outcome().is_some())
    {
        draw(position, &Map::new())?;
    }
    match (position.outcome(), &args.jobs) {
        (Some(outcome), _) => report_finished(args, &record, certificate, Verdict::of(outcome, position.to_move())),
        (None, Some(path)) => {
            let budget = limits.is_open_ended().then(|| limits.budget(limits.allowance(position, Duration::ZERO)));
            let folder = Folder { path, position, means: settings.means(), budget, stop: &stop };
            run_jobs(args, &record, certificate, &folder).map_err(|error| folder.advise(error))
        }
        (None, None) => {
            solve_whole(args, &record, certificate, Solving { searcher: Searcher::new(settings), limits, stop })
        }
    }
}

fn report_finished(args: &Args, record: &Record, certificate: Option<&Destination>, verdict: Verdict) -> Result<()> {
    if let Some(file) = certificate {
        let end = record.game.end();
        ensure!(
            !end.is_lost_by_foul(),
            "no certificate was written: the game ended by a foul, which its stones alone do not show"
        );
        save(file, |output| proof::write_finished(end, verdict, output))?;
    }
    let report = Report { record, verdict: Some(verdict), found: None, variations: None, map: None };
    if args.list { Ok(()) } else { report.print(args.format()) }
}

fn solve_whole(args: &Args, record: &Record, certificate: Option<&Destination>, mut solving: Solving) -> Result<()> {
    let spill = certificate.map(|file| || file.scratch());
    let wanted = Wanted {
        certificate: certificate.is_some(),
        spill: spill.as_ref().map(|open| open as Spill),
        most_moves: Some(args.format().most_moves()),
    };
    let (found, variations) = {
        let proof = solving.solve(record.game.end(), None, wanted);
        if let Some(file) = certificate.filter(|_| proof.solution.verdict().is_some()) {
            save(file, |output| proof.write_certificate(output))?;
        } else if let Some(file) = certificate {
            check_disk(&proof, file)?;
            if proof.is_out_of_memory() {
                eprintln!("the proof has more steps than a certificate can hold: split it with --jobs");
            }
        }
        (proof.solution, proof.variations)
    };
    let map = args.map.then(|| solving.map(record.game.end()));
    Report { record, verdict: found.verdict(), found: Some(found), variations, map }.print(args.format())?;
    ensure!(args.proof.is_none() || found.verdict().is_some(), "no certificate was written: the result is unknown");
    Ok(())
}

fn run_jobs(args: &Args, record: &Record, certificate: Option<&Destination>, folder: &Folder) -> Result<()> {
    if let Some(name) = &args.only {
        return folder.run_once(name, args.force);
    }
    if args.list {
        return folder.list();
    }
    let (verdict, rests_on_no_pass) = folder.complete(certificate)?;
    let (mover, caveat) = (folder.position.to_move(), super::verify::caveat("proof", Some(rests_on_no_pass)));
    say!("{verdict} for {mover}, by the jobs in {}{caveat}{}", folder.path.display(), reminder(record))
}

/// `write` returns the number of the certificate's steps.
fn save(file: &Destination, write: impl FnOnce(&mut dyn Write) -> io::Result<usize>) -> Result<()> {
    let steps = file.write(|output| write(output).with_context(|| format!("cannot write {}", file.path.display())))?;
    announce(file, steps);
    Ok(())
}

fn check_disk(proof: &Proof, file: &Destination) -> Result<()> {
    let refusal = |cause| anyhow!("cannot keep the proof's lemmas beside {}: {cause}", file.path.display());
    proof.disk_fault().map(refusal).map_or(Ok(()), Err)
}

fn announce(file: &Destination, steps: usize) {
    eprintln!("wrote {}: {steps} steps", file.path.display());
}

impl Solving {
    fn solve(&mut self, position: &Position, only: Option<Cell>, wanted: Wanted) -> Proof {
        let spinner = Spinner::new(only.map_or_else(|| "solving".to_owned(), |cell| format!("solving {cell}")));
        let show = &mut |&Solution { deepest_ply, nodes, elapsed, .. }: &Solution| {
            spinner.show(Totals { nodes, elapsed, deepest_ply });
        };
        let limits = Limits { moves: only.into_iter().collect(), ..self.limits.clone() };
        self.searcher.prove_unchecked(position, &limits, wanted, Control::new(&self.stop), show)
    }

    fn map(&mut self, position: &Position) -> Map {
        let symmetries = Symmetry::of(position);
        let mut map = Map::new();
        for cell in Symmetry::distinct_moves(position, &position.legal_moves().collect::<Vec<_>>()) {
            let found = self.solve(position, Some(cell), Wanted::default()).solution;
            map.extend(symmetries.iter().map(|symmetry| (symmetry.apply(position.board(), cell), found)));
        }
        map
    }
}
