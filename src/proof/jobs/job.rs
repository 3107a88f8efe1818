//! One job of a long proof: whether an attacker can win after some moves. Its file holds a certificate or, if a limit
//! came first, the order in which to try its moves as jobs of their own.

use std::fmt;
use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};

use crate::control::{Budget, Counter};
use crate::eval::Weights;
use crate::game::{Cell, GameError, Player, Position, Rule};
use crate::proof::certificate::RENJU_VERSION;
use crate::proof::{Goal, Means, Proof, Terrain, prove};
use crate::search::Prober;
use crate::verify::{Claimed, VerifyError};
use crate::words::Named;

const VERSION: u64 = 1;
/// Room for every cell of the largest board.
const LONGEST_LINE: u64 = 1 << 14;
/// With no other limit, a job is split after this many nodes, which the default table holds.
const JOB_NODES: u64 = 4_000_000;
/// For the move to try first on an open board.
const PROBE_NODES: u64 = 200_000;

/// Opens a job's file, if it has one.
pub type JobFiles<'a> = &'a dyn Fn(&Job) -> io::Result<Option<Box<dyn BufRead>>>;

#[derive(Debug, thiserror::Error)]
#[error("job {job}: {fault}")]
pub struct JobError {
    pub job: String,
    pub fault: JobFault,
}

#[derive(Debug, thiserror::Error)]
pub enum JobFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("expected x or o, and then the moves of an unfinished game, as in x-d4-e5")]
    Name,
    #[error(transparent)]
    Move(#[from] GameError),
    #[error("its first line cannot be read: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error("its certificate is refused: {0}")]
    Refused(#[from] VerifyError),
    #[error("its file has version {0}, which this program does not know")]
    Version(u64),
    #[error("its file is about another position or rule")]
    Foreign,
    #[error("its file does not say whether {0} can win")]
    Silent(Player),
}

#[derive(Clone)]
pub struct Job {
    pub attacker: Player,
    moves: Vec<Cell>,
    pub position: Position,
}

pub enum JobState {
    Waiting,
    Proven { attacker_wins: bool, version: u64 },
    Split { order: Vec<Cell> },
}

/// The first line of a job's file: a certificate's claim has a result, and a split has moves.
#[derive(Deserialize, Serialize)]
struct JobHeading {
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

    pub fn named(root: &Position, name: &str) -> Result<Self, JobError> {
        let read = || {
            let mut words = name.split('-');
            let attacker = Player::from_name("attacker", words.next().unwrap_or_default()).or(Err(JobFault::Name))?;
            let job = words.try_fold(Self::root(root, attacker), |job, word| {
                let cell = word.parse()?;
                job.position.check_move(cell).map(|()| job.after(cell))
            })?;
            job.position.outcome().map_or(Ok(job), |_| Err(JobFault::Name))
        };
        read().map_err(|fault| JobError { job: crate::words::printable(name), fault })
    }

    pub(super) fn error(&self, fault: impl Into<JobFault>) -> JobError {
        JobError { job: self.to_string(), fault: fault.into() }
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
    pub fn usual_budget(&self) -> Budget {
        let follows_a_reply = self.moves.len() > usize::from(!self.is_attackers_turn());
        if follows_a_reply && self.is_on_open_board() { Budget::UNLIMITED } else { Budget::nodes(JOB_NODES) }
    }

    pub fn state(&self, files: JobFiles) -> Result<JobState, JobError> {
        let file = files(self).map_err(|cause| self.error(cause))?;
        file.map_or(Ok(JobState::Waiting), |file| self.read(file).map_err(|fault| self.error(fault)))
    }

    fn read(&self, file: impl BufRead) -> Result<JobState, JobFault> {
        let mut line = Vec::new();
        file.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        let heading: JobHeading = serde_json::from_slice(&line)?;
        let is_ours = heading.position == self.position.to_string() && heading.rule == self.position.rule();
        let (version, latest) = (heading.version, if heading.result.is_some() { RENJU_VERSION } else { VERSION });
        match (heading.result, self.is_attackers_turn(), heading.split) {
            _ if !(1..=latest).contains(&version) => Err(JobFault::Version(version)),
            _ if !is_ours => Err(JobFault::Foreign),
            (None, _, Some(order)) => Ok(JobState::Split { order }),
            (Some(Claimed::Win), true, _) | (Some(Claimed::Loss), false, _) => {
                Ok(JobState::Proven { attacker_wins: true, version })
            }
            (Some(Claimed::AtMostDraw), true, _) | (Some(Claimed::AtLeastDraw), false, _) => {
                Ok(JobState::Proven { attacker_wins: false, version })
            }
            _ => Err(JobFault::Silent(self.attacker)),
        }
    }

    /// What an `earlier` job has learned saves work.
    pub fn run(&self, means: Means, earlier: Option<Proof>, counter: &mut Counter) -> Proof {
        prove(&self.position, Goal::Answer(self.attacker, earlier.map(Box::new)), means, None, counter, |_, _| {})
    }

    /// Writes its file from what [`Self::run`] found: a certificate, or else the split.
    pub fn write(&self, proof: &Proof, means: Means, mut output: impl Write) -> io::Result<()> {
        if proof.solution.has_bound() {
            return proof.write_certificate(output).map(drop);
        }
        let probe =
            || Prober::new(means.weights.unwrap_or_else(|| Weights::embedded())).probe(&self.position, PROBE_NODES);
        let order: Vec<Cell> =
            self.is_on_open_board().then(|| probe().best_move()).into_iter().chain(proof.open_moves.clone()).collect();
        let (position, rule) = (self.position.to_string(), self.position.rule());
        let heading = JobHeading { version: VERSION, position, rule, result: None, split: Some(order) };
        writeln!(output, "{}", serde_json::to_string(&heading)?)
    }
}
