//! One job of a long proof: whether an attacker can win after some moves. Its file holds a certificate or, if a limit
//! came first, the order in which to try its moves as jobs of their own.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::proof::{Evidence, Resources};
use crate::control::Budget;
use crate::eval::Weights;
use crate::game::{Cell, Player, Position, Rule};
use crate::search::{Prober, Terrain};
use crate::storage::Destination;
use crate::verify::Claimed;
use crate::words::Named;

const VERSION: u64 = 1;
/// Room for every cell of the largest board.
const LONGEST_LINE: u64 = 1 << 14;
/// With no other limit, a job is split after this many nodes, which the default table holds.
const JOB_NODES: u64 = 4_000_000;
/// For the move to try first on an open board.
const PROBE_NODES: u64 = 200_000;

#[derive(Clone)]
pub struct Job {
    pub attacker: Player,
    moves: Vec<Cell>,
    pub position: Position,
}

pub enum State {
    Waiting,
    Proven { attacker_wins: bool },
    Split { order: Vec<Cell> },
}

/// The first line of a job's file: a certificate's claim has a result, and a split has moves.
#[derive(Deserialize, Serialize)]
struct Heading {
    version: u64,
    position: String,
    rule: Rule,
    #[serde(skip_serializing)]
    result: Option<Claimed>,
    split: Option<Vec<Cell>>,
}

/// The attacker and the moves, such as `x-d4-e5`.
impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.attacker)?;
        self.moves.iter().try_for_each(|cell| write!(f, "-{cell}"))
    }
}

impl Job {
    pub fn root(position: &Position, attacker: Player) -> Self {
        Self { attacker, moves: Vec::new(), position: position.clone() }
    }

    pub fn named(root: &Position, name: &str) -> Result<Self> {
        let mut words = name.split('-');
        let attacker =
            Player::from_name("attacker", words.next().unwrap_or_default()).map_err(|cause| anyhow!(cause))?;
        let job = words.try_fold(Self::root(root, attacker), |job, word| {
            let cell = word.parse()?;
            job.position.check_move(cell).map(|()| job.after(cell))
        })?;
        ensure!(job.position.outcome().is_none(), "the game is over after {job}");
        Ok(job)
    }

    pub fn after(&self, cell: Cell) -> Self {
        Self {
            attacker: self.attacker,
            moves: [&self.moves[..], &[cell]].concat(),
            position: self.position.after(cell),
        }
    }

    pub fn is_attackers_turn(&self) -> bool {
        self.position.to_move() == self.attacker
    }

    pub fn is_on_open_board(&self) -> bool {
        Terrain::of(&self.position) == Terrain::Open
    }

    /// On an open board, most of a defender's replies fall to the same proofs, which jobs could not share. So only its
    /// first replies get a job each.
    fn usual_budget(&self) -> Budget {
        let follows_a_reply = self.moves.len() > usize::from(!self.is_attackers_turn());
        if follows_a_reply && self.is_on_open_board() { Budget::UNLIMITED } else { Budget::nodes(JOB_NODES) }
    }

    pub fn path(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{self}.job"))
    }

    pub fn state(&self, folder: &Path) -> Result<State> {
        let path = self.path(folder);
        match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(State::Waiting),
            file => self.read(file).with_context(|| format!("cannot use {}", path.display())),
        }
    }

    fn read(&self, file: std::io::Result<File>) -> Result<State> {
        let mut line = Vec::new();
        BufReader::new(file?.take(LONGEST_LINE)).read_until(b'\n', &mut line)?;
        let heading: Heading =
            serde_json::from_slice(&line).context("it is damaged: delete it to run its job again")?;
        ensure!(heading.version == VERSION, "it has version {}, and this program reads {VERSION}", heading.version);
        let is_ours = heading.position == self.position.to_string() && heading.rule == self.position.rule();
        ensure!(is_ours, "it is about another position or rule: give each proof a folder of its own");
        Ok(match (heading.result, self.is_attackers_turn(), heading.split) {
            (None, _, Some(order)) => State::Split { order },
            (Some(Claimed::Win), true, _) | (Some(Claimed::Loss), false, _) => State::Proven { attacker_wins: true },
            (Some(Claimed::AtMostDraw), true, _) | (Some(Claimed::AtLeastDraw), false, _) => {
                State::Proven { attacker_wins: false }
            }
            _ => bail!("it does not say whether {} can win", self.attacker),
        })
    }

    /// Runs it unless that has been done. The folder must not be another proof's, even if this job's file is free.
    pub fn run_once(&self, root: &Position, folder: &Path, resources: &Resources, again: bool) -> Result<()> {
        Player::BOTH.into_iter().try_for_each(|attacker| Self::root(root, attacker).state(folder).map(drop))?;
        match self.state(folder)? {
            State::Proven { .. } if !again => eprintln!("{self}: proven already"),
            State::Split { .. } if !again => eprintln!("{self}: split already; --force runs it again"),
            state => drop(self.run(folder, resources, !matches!(state, State::Waiting))?),
        }
        Ok(())
    }

    /// Works on it within the limits, and writes its file. An interrupted job leaves none.
    pub fn run(&self, folder: &Path, resources: &Resources, may_replace: bool) -> Result<State> {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let file = Destination::new(&self.path(folder), may_replace, None::<&Path>)?.checked()?;
        let resources = &Resources { budget: resources.budget.or(Some(self.usual_budget())), ..resources.clone() };
        let mut found = Err(Vec::new());
        let (evidence, totals) =
            resources.prove(&self.position, &[self.attacker], &self.to_string(), |prover, counter| {
                found =
                    prover.answer(self.attacker, counter).map(|success| success.is_some() == self.is_attackers_turn());
                found.is_ok() || prover.is_out_of_memory()
            });
        let (state, words) = match if matches!(evidence, Evidence::Zones(_)) { Ok(true) } else { found } {
            Ok(attacker_wins) => {
                file.write(|output| anyhow::Ok(evidence.write(output)?))?;
                (State::Proven { attacker_wins }, if attacker_wins { "won" } else { "held" })
            }
            Err(_) if resources.stop.is_raised() => bail!("interrupted in job {self}: run the command again to go on"),
            Err(mut order) => {
                if self.is_on_open_board() {
                    order.insert(0, Prober::new(Weights::embedded()).probe(&self.position, PROBE_NODES).best_move());
                }
                let (position, rule) = (self.position.to_string(), self.position.rule());
                let heading = Heading { version: VERSION, position, rule, result: None, split: Some(order.clone()) };
                file.write_bytes((serde_json::to_string(&heading)? + "\n").as_bytes())?;
                (State::Split { order }, "split")
            }
        };
        eprintln!("{self}: {words}, {} nodes, {:.3} s", totals.nodes, totals.elapsed.as_secs_f64());
        Ok(state)
    }
}
