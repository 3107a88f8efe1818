//! A long proof as a tree of jobs. Their files are all the state there is, so it can be stopped at any moment.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::job::{Job, State};
use super::proof::Resources;
use crate::cli::verify::check;
use crate::game::{Cell, Outcome, Position, Symmetry, Verdict};
use crate::solver::{Answer, Lemma, Step, Writer, allows_stealing};
use crate::verify::{DEFAULT_MEBIBYTES, Verified};

/// A job that is settled, by its own certificate or by those below it.
pub struct Tree {
    job: Job,
    attacker_wins: bool,
    support: Support,
}

enum Support {
    Certificate,
    GameOver,
    Succeeds(Cell, Box<Tree>),
    Fails(Vec<(Cell, Tree)>),
}

pub enum Plan {
    /// The jobs that can run now, in any order or all at once.
    Waiting(Vec<Job>),
    Proven(Verdict, Vec<Tree>),
}

pub fn survey(position: &Position, folder: &Path) -> Result<Plan> {
    let (mut waiting, mut holds) = (Vec::new(), Vec::new());
    for (attacker, verdict) in [(position.to_move(), Verdict::Win), (position.to_move().other(), Verdict::Loss)] {
        match settle(Job::root(position, attacker), folder, &mut waiting)? {
            None => return Ok(Plan::Waiting(waiting)),
            Some(tree) if tree.attacker_wins => return Ok(Plan::Proven(verdict, vec![tree])),
            Some(tree) => holds.push(tree),
        }
        if allows_stealing(position) {
            break;
        }
    }
    Ok(Plan::Proven(Verdict::Draw, holds))
}

/// If the files do not settle `job` yet, it adds to the `waiting` jobs.
fn settle(job: Job, folder: &Path, waiting: &mut Vec<Job>) -> Result<Option<Tree>> {
    if let Some(outcome) = job.position.outcome() {
        return Ok(Some(Tree {
            attacker_wins: outcome == Outcome::Won(job.attacker),
            job,
            support: Support::GameOver,
        }));
    }
    match job.state(folder)? {
        State::Waiting => {
            waiting.push(job);
            Ok(None)
        }
        State::Proven { attacker_wins } => Ok(Some(Tree { job, attacker_wins, support: Support::Certificate })),
        State::Split { order } => settle_split(job, &order, folder, waiting),
    }
}

/// The moves of the side that is expected to fail all wait at once, and each of the other's only when those before it
/// have failed. That side is the defender on an open board, and elsewhere the attacker.
fn settle_split(job: Job, order: &[Cell], folder: &Path, waiting: &mut Vec<Job>) -> Result<Option<Tree>> {
    let mut moves = Symmetry::distinct_moves(&job.position, &job.position.legal_moves().collect::<Vec<_>>());
    moves.sort_by_key(|cell| order.iter().position(|other| other == cell).unwrap_or(order.len()));
    let (is_attack, waiting_before, mut refuted) = (job.is_attackers_turn(), waiting.len(), Vec::new());
    for cell in moves {
        match settle(job.after(cell), folder, waiting)? {
            Some(tree) if tree.attacker_wins == is_attack => {
                waiting.truncate(waiting_before);
                return Ok(Some(Tree {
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
    let tree = Tree { job, attacker_wins: !is_attack, support: Support::Fails(refuted) };
    Ok((waiting.len() == waiting_before).then_some(tree))
}

/// Runs the jobs one after another, until they settle the position.
pub fn complete(position: &Position, folder: &Path, resources: &Resources) -> Result<(Verdict, Vec<Tree>)> {
    loop {
        let jobs = match survey(position, folder)? {
            Plan::Proven(verdict, trees) => return Ok((verdict, trees)),
            Plan::Waiting(jobs) => jobs,
        };
        for job in jobs {
            // A surprise, here or below a split, may make the other jobs needless.
            if !matches!(job.run(folder, resources, false)?, State::Proven { attacker_wins } if attacker_wins == job.is_on_open_board())
            {
                break;
            }
        }
    }
}

/// Checks the jobs' certificates, and joins them into one. Returns the number of its steps, and whether it rests on X
/// being out of moves.
pub fn join(
    position: &Position,
    verdict: Verdict,
    trees: &[Tree],
    folder: &Path,
    output: impl Write,
) -> Result<(usize, bool)> {
    let (mut writer, mut rests) = (Writer::new(output, position, verdict..=verdict)?, false);
    for tree in trees {
        let lemma = write(tree, folder, &mut writer, &mut rests)?;
        if verdict == Verdict::Draw && allows_stealing(position) {
            writer.add_step(&Step::stealing(position, lemma))?;
        }
    }
    Ok((writer.finish()?, rests))
}

fn write(tree: &Tree, folder: &Path, writer: &mut Writer<impl Write>, rests: &mut bool) -> Result<Lemma> {
    let Tree { job, support, attacker_wins } = tree;
    *rests |= *attacker_wins && job.position.is_out_of_moves();
    let answer = match support {
        Support::GameOver => return Ok(Lemma::NONE),
        Support::Certificate => {
            let path = job.path(folder);
            let checked = check(&path, DEFAULT_MEBIBYTES);
            let Verified { steps, rests_on_no_pass, .. } =
                checked.with_context(|| format!("job {job} is damaged: delete its file to run it again"))?;
            *rests |= rests_on_no_pass;
            return Ok(writer.append(BufReader::new(File::open(path)?), steps)?);
        }
        Support::Succeeds(cell, tree) => Answer::Succeeds(*cell, write(tree, folder, writer, rests)?),
        Support::Fails(refuted) => {
            let refutation = |(cell, tree): &(Cell, Tree)| Ok((*cell, write(tree, folder, writer, rests)?));
            Answer::Fails(refuted.iter().map(refutation).collect::<Result<_>>()?)
        }
    };
    Ok(writer.add_step(&Step::answering(&job.position, job.attacker, &answer))?)
}
