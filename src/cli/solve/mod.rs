//! `inarow solve`: the exact result of a board, a position, or the last position of a game.

mod job;
mod plan;
mod progress;
mod proof;
mod report;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use job::Job;
use plan::Plan;
use progress::Progress;
use proof::{Evidence, Resources};
use report::{Format, Map, Report, draw, reminder};

use super::input::Input;
use super::shared::{named, say};
use crate::control::{Control, Limits, StopSignal, Totals};
use crate::engine::Options;
use crate::formats::Record;
use crate::game::{Cell, Position, Symmetry, Verdict};
use crate::search::Searcher;
use crate::solver::Variations;
use crate::solver::{Solution, Writer};
use crate::storage::Destination;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[arg(long, default_value_t = 1, value_name = "N")]
    threads: u64,
    /// Memory for the table
    #[arg(long, default_value_t = 256, value_name = "MIB")]
    hash: u64,
    /// Give up after this time (with --map, for each move; with --jobs, split the job)
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Give up after this many nodes (with --map, for each move; with --jobs, split the job)
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Also solve every legal move, and draw the results on the board
    #[arg(long)]
    map: bool,
    #[arg(long, value_parser = named::<Format>(), ignore_case = true, default_value = "text")]
    format: Format,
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
    fn format(&self) -> Format {
        if self.json { Format::Json } else { self.format }
    }

    fn certificate(&self) -> Result<Option<Destination>> {
        let Some(path) = &self.proof else { return Ok(None) };
        let is_job = self.jobs.is_some() && path.extension().is_some_and(|extension| extension == "job");
        ensure!(!is_job, "{} is named as a job's file is: expected another ending", path.display());
        Ok(Some(Destination::new(path, self.force, [self.input.path()])?.checked()?))
    }
}

pub fn run(args: &Args) -> Result<()> {
    let record = args.input.one()?;
    let position = record.game.end();
    ensure!(!args.map || args.format != Format::Sgf, "--map cannot be written as SGF: expected --format text or json");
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
    let resources = Resources {
        table_bytes: options.search.hash_bytes,
        threads: options.search.threads,
        budget: limits.is_open_ended().then(|| limits.budget(limits.allowance(position, Duration::ZERO))),
        stop: super::shared::stop_on_interrupt()?,
    };
    let certificate = args.certificate()?;
    let certificate = certificate.as_ref();
    // A proof can take hours, so the board comes first, unless it is to carry the map.
    if !(args.format() != Format::Text || args.list || args.only.is_some())
        && (!args.map || position.outcome().is_some())
    {
        draw(position, &Map::new())?;
    }
    match (position.outcome(), &args.jobs) {
        (Some(outcome), _) => report_finished(args, &record, certificate, Verdict::of(outcome, position.to_move())),
        (None, Some(folder)) => run_jobs(args, &record, certificate, folder, resources),
        (None, None) => {
            let session = Solving { searcher: Searcher::new(options.search), limits, stop: resources.stop.clone() };
            solve_whole(args, &record, certificate, session, &resources)
        }
    }
}

fn report_finished(args: &Args, record: &Record, certificate: Option<&Destination>, verdict: Verdict) -> Result<()> {
    if let Some(file) = certificate {
        let end = record.game.end();
        let stones_alone = Position::from_stones(end.board(), end.rule(), end.stones(), Some(end.to_move()))?;
        ensure!(
            stones_alone.outcome() == end.outcome(),
            "no certificate was written: the game ended by a foul, which its stones alone do not show"
        );
        save(file, |output| Ok(Writer::new(output, record.game.end(), verdict..=verdict)?.finish()?))?;
    }
    let report = Report { record, verdict: Some(verdict), found: None, variations: None, map: None };
    if args.list { Ok(()) } else { report.print(args.format()) }
}

fn solve_whole(
    args: &Args,
    record: &Record,
    certificate: Option<&Destination>,
    mut session: Solving,
    resources: &Resources,
) -> Result<()> {
    let (position, most_moves) = (record.game.end(), args.format().most_moves());
    let (found, variations) = match certificate {
        Some(file) => certify(position, file, most_moves, resources)?,
        None => session.solve(position, None, Some(most_moves)),
    };
    let map = args.map.then(|| session.map(position));
    Report { record, verdict: found.verdict(), found: Some(found), variations, map }.print(args.format())?;
    ensure!(args.proof.is_none() || found.verdict().is_some(), "no certificate was written: the result is unknown");
    Ok(())
}

fn certify(
    position: &Position,
    file: &Destination,
    most_moves: usize,
    resources: &Resources,
) -> Result<(Solution, Option<Variations>)> {
    let (mut found, mut variations, mover) = (None, None, position.to_move());
    let (evidence, totals) = resources.prove(position, &[mover, mover.other()], "solving", |prover, counter| {
        let solution = found.insert(prover.solve(counter).with_totals(counter.totals()));
        variations = prover.variations(solution, most_moves, counter);
        solution.verdict().is_some() || prover.is_out_of_memory()
    });
    if let Evidence::Zones(proof) = &evidence {
        (found, variations) = (Some(proof.solution().with_totals(totals)), Some(proof.variations(most_moves)));
    }
    let found = found.context("the search has not started")?;
    if found.verdict().is_some() {
        save(file, |output| Ok(evidence.write(output)?))?;
    } else if matches!(evidence, Evidence::Solver(prover) if prover.is_out_of_memory()) {
        eprintln!("the lemmas have filled their memory: raise --hash, or split the proof with --jobs");
    }
    Ok((found, variations))
}

fn run_jobs(
    args: &Args,
    record: &Record,
    certificate: Option<&Destination>,
    folder: &Path,
    resources: Resources,
) -> Result<()> {
    let position = record.game.end();
    if let Some(name) = &args.only {
        let job = Job::named(position, name).context("--only needs a name from --list")?;
        return job.run_once(position, folder, &resources, args.force);
    }
    if args.list {
        let Plan::Waiting(jobs) = plan::survey(position, folder)? else { return Ok(()) };
        return jobs.iter().try_for_each(|job| say!("{job}"));
    }
    let (verdict, trees) = plan::complete(position, folder, &resources)?;
    // The result rests on files, so it is given only once they are checked, even if no certificate is wanted.
    let mut rests_on_no_pass = false;
    let mut write = |output: &mut dyn Write| {
        plan::join(position, verdict, &trees, folder, output).map(|(steps, rests)| {
            rests_on_no_pass = rests;
            steps
        })
    };
    match certificate {
        Some(file) => save(file, write)?,
        None => drop(write(&mut std::io::sink())?),
    }
    let caveat = super::verify::caveat("proof", Some(rests_on_no_pass));
    say!("{verdict} for {}, by the jobs in {}{caveat}{}", position.to_move(), folder.display(), reminder(record))
}

/// `write` returns the number of the certificate's steps.
fn save(file: &Destination, write: impl FnOnce(&mut dyn Write) -> Result<usize>) -> Result<()> {
    let steps = file.write(write).context("no certificate was written under that name")?;
    eprintln!("wrote {}: {steps} steps", file.path.display());
    Ok(())
}

impl Solving {
    fn solve(
        &mut self,
        position: &Position,
        only: Option<Cell>,
        most_moves: Option<usize>,
    ) -> (Solution, Option<Variations>) {
        let subject = only.map_or_else(|| "solving".to_owned(), |cell| format!("solving {cell}"));
        let progress = Progress::new(subject);
        let show = &mut |&Solution { deepest_ply, nodes, elapsed, .. }: &Solution| {
            progress.show(Totals { nodes, elapsed, deepest_ply });
        };
        let limits = Limits { moves: only.into_iter().collect(), ..self.limits.clone() };
        self.searcher.solve_unchecked(position, (&limits, most_moves), Control::new(&self.stop), show)
    }

    fn map(&mut self, position: &Position) -> Map {
        let symmetries = Symmetry::of(position);
        let mut map = Map::new();
        for cell in Symmetry::distinct_moves(position, &position.legal_moves().collect::<Vec<_>>()) {
            let found = self.solve(position, Some(cell), None).0;
            map.extend(symmetries.iter().map(|symmetry| (symmetry.apply(position.board(), cell), found)));
        }
        map
    }
}
