//! Which jobs a long proof still needs. Their files are all the state there is, so it can be stopped at any moment.

use std::io::{self, Write};

use super::job::{Job, JobError, JobFiles, JobState};
use crate::eval::Weights;
use crate::game::{Cell, Outcome, Position, Symmetry, Verdict};
use crate::proof::Terrain;
use crate::proof::certificate::{Answer, EncodedStep, Lemma, VERSION, Writer, allows_stealing};
use crate::search::Prober;
use crate::verify::{DEFAULT_MEBIBYTES, Verified, verify};

const FAVOURITE_NODES: u64 = 20_000;

/// A job that is settled, by its own certificate or by those below it.
pub struct Settled {
    job: Job,
    attacker_wins: bool,
    support: Support,
}

enum Support {
    /// With its version.
    Certificate(u64),
    GameOver,
    Succeeds(Cell, Box<Settled>),
    Fails(Vec<(Cell, Settled)>),
}

impl Settled {
    /// The latest among its certificates.
    fn version(&self) -> u64 {
        match &self.support {
            Support::Certificate(version) => *version,
            Support::GameOver => VERSION,
            Support::Succeeds(_, tree) => tree.version(),
            Support::Fails(refuted) => refuted.iter().fold(VERSION, |latest, (_, tree)| latest.max(tree.version())),
        }
    }
}

pub enum JobPlan {
    /// The jobs that can run now, in any order or all at once.
    Waiting(Vec<Job>),
    Proven(Verdict, Vec<Settled>),
}

pub fn survey(position: &Position, files: JobFiles) -> Result<JobPlan, JobError> {
    let (mut lists, mut holds) = (Vec::new(), Vec::new());
    for (attacker, verdict) in [(position.to_move(), Verdict::Win), (position.to_move().other(), Verdict::Loss)] {
        let mut waiting = Vec::new();
        match settle(Job::root(position, attacker), files, &mut waiting)? {
            None => lists.push(waiting),
            Some(tree) if tree.attacker_wins => return Ok(JobPlan::Proven(verdict, vec![tree])),
            Some(tree) => holds.push(tree),
        }
        if allows_stealing(position) {
            break;
        }
    }
    if lists.len() == 2 && seems_lost(position) {
        lists.reverse();
    }
    Ok(lists.into_iter().next().map_or(JobPlan::Proven(Verdict::Draw, holds), JobPlan::Waiting))
}

/// On an open board it can hardly be shown that a side does not win, so the likely winner must be asked about first.
fn seems_lost(position: &Position) -> bool {
    Terrain::of(position) == Terrain::Open
        && Prober::new(Weights::embedded()).probe(position, FAVOURITE_NODES).score.value().0 < 0
}

/// If the files do not settle `job` yet, it adds to the `waiting` jobs.
fn settle(job: Job, files: JobFiles, waiting: &mut Vec<Job>) -> Result<Option<Settled>, JobError> {
    if let Some(outcome) = job.position.outcome() {
        return Ok(Some(Settled {
            attacker_wins: outcome == Outcome::Won(job.attacker),
            job,
            support: Support::GameOver,
        }));
    }
    match job.state(files)? {
        JobState::Waiting => {
            waiting.push(job);
            Ok(None)
        }
        JobState::Proven { attacker_wins, version } => {
            Ok(Some(Settled { job, attacker_wins, support: Support::Certificate(version) }))
        }
        JobState::Split { order } => settle_split(job, &order, files, waiting),
    }
}

/// The moves of the side that is expected to fail all wait at once, and each of the other's only when those before it
/// have failed. That side is the defender on an open board, and elsewhere the attacker.
fn settle_split(
    job: Job,
    order: &[Cell],
    files: JobFiles,
    waiting: &mut Vec<Job>,
) -> Result<Option<Settled>, JobError> {
    let mut moves = Symmetry::distinct_moves(&job.position, &job.position.legal_moves().collect::<Vec<_>>());
    moves.sort_by_key(|cell| order.iter().position(|other| other == cell).unwrap_or(order.len()));
    let (is_attack, waiting_before, mut refuted) = (job.is_attackers_turn(), waiting.len(), Vec::new());
    for cell in moves {
        match settle(job.after(cell), files, waiting)? {
            Some(tree) if tree.attacker_wins == is_attack => {
                waiting.truncate(waiting_before);
                return Ok(Some(Settled {
                    job,
                    attacker_wins: is_attack,
                    support: Support::Succeeds(cell, Box::new(tree)),
                }));
            }
            Some(tree) => refuted.push((cell, tree)),
            None if is_attack != job.is_on_open_board() => {}
            None => break,
        }
    }
    let tree = Settled { job, attacker_wins: !is_attack, support: Support::Fails(refuted) };
    Ok((waiting.len() == waiting_before).then_some(tree))
}

/// Runs the jobs one after another, until they settle the position. `run` hears how many more are waiting.
pub fn complete<E: From<JobError>>(
    position: &Position,
    files: JobFiles,
    mut run: impl FnMut(&Job, usize) -> Result<JobState, E>,
) -> Result<(Verdict, Vec<Settled>), E> {
    loop {
        let jobs = match survey(position, files)? {
            JobPlan::Proven(verdict, trees) => return Ok((verdict, trees)),
            JobPlan::Waiting(jobs) => jobs,
        };
        for (index, job) in jobs.iter().enumerate() {
            // A surprise, here or below a split, may make the other jobs needless.
            let state = run(job, jobs.len() - 1 - index)?;
            if !matches!(state, JobState::Proven { attacker_wins, .. } if attacker_wins == job.is_on_open_board()) {
                break;
            }
        }
    }
}

/// Checks the jobs' certificates, and joins them into one. Returns the number of its steps, and whether it rests on X
/// being out of moves.
pub fn join<E: From<JobError> + From<io::Error>>(
    position: &Position,
    verdict: Verdict,
    trees: &[Settled],
    files: JobFiles,
    output: impl Write,
) -> Result<(usize, bool), E> {
    let version = trees.iter().map(Settled::version).fold(VERSION, u64::max);
    let (mut writer, mut rests) = (Writer::new(output, position, verdict..=verdict, version)?, false);
    for tree in trees {
        let lemma = write::<E>(tree, files, &mut writer, &mut rests)?;
        if verdict == Verdict::Draw && allows_stealing(position) {
            writer.add_step(&EncodedStep::stealing(position, lemma))?;
        }
    }
    Ok((writer.finish()?, rests))
}

fn write<E: From<JobError> + From<io::Error>>(
    tree: &Settled,
    files: JobFiles,
    writer: &mut Writer<impl Write>,
    rests: &mut bool,
) -> Result<Lemma, E> {
    let Settled { job, support, attacker_wins } = tree;
    *rests |= *attacker_wins && job.position.is_out_of_moves();
    let answer = match support {
        Support::GameOver => return Ok(Lemma::NONE),
        Support::Certificate(_) => {
            let open = || {
                files(job).and_then(|file| file.ok_or(io::ErrorKind::NotFound.into())).map_err(|cause| job.error(cause))
            };
            let Verified { steps, rests_on_no_pass, .. } =
                verify(open()?, DEFAULT_MEBIBYTES).map_err(|cause| job.error(cause))?;
            *rests |= rests_on_no_pass;
            return Ok(writer.append(open()?, steps)?);
        }
        Support::Succeeds(cell, tree) => Answer::Succeeds(*cell, write::<E>(tree, files, writer, rests)?),
        Support::Fails(refuted) => {
            let refutation = |(cell, tree): &(Cell, Settled)| Ok((*cell, write::<E>(tree, files, writer, rests)?));
            Answer::Fails(refuted.iter().map(refutation).collect::<Result<_, E>>()?)
        }
    };
    Ok(writer.add_step(&EncodedStep::answering(&job.position, job.attacker, &answer))?)
}
