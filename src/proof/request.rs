//! The one way to ask for a proof, and what comes back.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;

use super::log::Log;
use super::solver::Prover;
use super::turns::Turns;
use super::zones::{Team, WinProof};
use super::{Solution, Solver, Terrain, Variations};
use crate::control::Counter;
use crate::eval::Weights;
use crate::game::{Cell, Player, Position};

/// With no disk, a certificate's log may take as much memory again as the tables, and at least this.
const LEAST_LOG_BYTES: usize = 2 << 30;

/// Opens a new, empty file that nothing else will use.
pub type Spill<'a> = &'a dyn Fn() -> io::Result<File>;

/// What a proof may use.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    pub bytes: usize,
    pub threads: usize,
    /// They choose the win prover's moves. `None` is the embedded ones.
    pub weights: Option<&'a Weights>,
    /// For a certificate's log.
    pub spill: Option<Spill<'a>>,
}

pub enum Goal<'a> {
    /// The result among these moves, by a solver that outlives the proof. Its table comes on top of the means.
    Result(&'a [Cell], &'a mut Solver),
    /// The result, with all that a certificate needs.
    Certificate,
    /// The same, but only of whether this player can win. It builds on an earlier answer for the same board and means.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Answer(Player, Option<Box<Proof>>),
}

/// What a search for a proof has found, and the evidence for it.
pub struct Proof {
    /// The result, or what is known of it if a limit came first.
    pub solution: Solution,
    pub(crate) variations: Option<Variations>,
    /// If a limit came before an answer: the moves that are not refuted, the most promising first.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) open_moves: Vec<Cell>,
    evidence: Option<Box<Evidence>>,
}

struct Evidence {
    terrain: Terrain,
    prover: Prover,
    attackers: Vec<(Player, Arc<Team>)>,
    win: Option<WinProof>,
}

impl Evidence {
    fn new(position: &Position, attackers: &[Player], Means { bytes, threads, spill, .. }: Means) -> Self {
        let log = || spill.map_or_else(|| Log::in_memory(bytes.max(LEAST_LOG_BYTES)), |open| Log::on_disk(open()));
        let terrain = Terrain::of(position);
        let for_solver = terrain.solver_bytes(bytes);
        let team = |&player: &Player| (player, Team::new((bytes - for_solver) / 2 / attackers.len(), log()));
        let prover = Prover::new(position, for_solver, threads, log());
        Self { terrain, prover, attackers: attackers.iter().map(team).collect(), win: None }
    }

    /// Itself, if it can go on to that question.
    fn turned_to(mut self: Box<Self>, position: &Position, attacker: Player) -> Option<Box<Self>> {
        self.prover.turn_to(position);
        let suits = self.terrain == Terrain::of(position) && self.attackers[0].0 == attacker;
        (suits && !self.logs().any(Log::is_full)).then_some(self)
    }

    fn logs(&self) -> impl Iterator<Item = &Log> {
        self.attackers.iter().map(|(_, team)| &team.log).chain([self.prover.log()])
    }
}

impl Proof {
    /// The main line of a win or a loss, to the end of the game. It is empty for any other result.
    pub fn line(&self) -> Vec<Cell> {
        self.variations.as_ref().map(Variations::main_line).unwrap_or_default()
    }

    /// Writes a certificate for [`verify`](crate::verify), and returns the number of its steps. It fails if nothing is proven.
    pub fn write_certificate(&self, output: impl Write) -> io::Result<usize> {
        let evidence = self.evidence.as_ref().ok_or_else(|| io::Error::other("the proof was not kept"))?;
        match &evidence.win {
            Some(win) => win.write(output),
            None => evidence.prover.write(output),
        }
    }

    /// Whether it ended without a result because its lemmas had filled their memory.
    pub fn is_out_of_memory(&self) -> bool {
        self.evidence.as_ref().is_some_and(|evidence| evidence.win.is_none() && evidence.prover.log().is_full())
    }

    /// Why a log could not be kept on disk, if that happened.
    #[cfg(feature = "cli")]
    pub(crate) fn disk_fault(&self) -> Option<String> {
        self.evidence.as_ref()?.logs().find_map(Log::fault)
    }
}

/// Works on an unfinished position until the goal is reached or the counter's limits are. With `most_moves`, a win or
/// a loss comes with its solution: the main line, and variations up to that size. `halfway` may hear a bound.
pub fn prove(
    position: &Position,
    goal: Goal,
    means: Means,
    most_moves: Option<usize>,
    counter: &mut Counter,
    halfway: impl Fn(&Solution, &mut Counter),
) -> Proof {
    let (legal, mover) = (&position.legal_moves().collect::<Vec<_>>(), position.to_move());
    let moves = if let Goal::Result(moves, _) = goal { moves } else { legal };
    let answer_for = if let Goal::Answer(attacker, _) = goal { Some(attacker) } else { None };
    let players = &answer_for.map_or(vec![mover, mover.other()], |attacker| vec![attacker]);
    let Means { bytes, threads, weights, .. } = means;
    let (mut found, mut open_moves) = (Solution::unknown(position, moves), Vec::new());
    let (win, mut variations, mut evidence);
    if let Goal::Result(_, solver) = goal {
        let attackers = &[mover, mover.other()].map(|player| (player, Team::within(bytes / 4)));
        let turns = Turns { position, moves, attackers, weights, bytes, threads };
        win = turns.run(counter, |counter| {
            found = solver.solve(position, moves, counter, &halfway);
            found.verdict().is_some()
        });
        found = found.with_totals(counter.totals());
        if win.is_none() {
            found = solver.qualify(position, moves, found, counter);
        }
        variations =
            most_moves.filter(|_| win.is_none()).and_then(|most| solver.variations_of(position, &found, most, counter));
        evidence = None;
    } else {
        let earlier = match goal {
            Goal::Answer(attacker, Some(earlier)) => {
                earlier.evidence.and_then(|kept| kept.turned_to(position, attacker))
            }
            _ => None,
        };
        let mut kept = earlier.unwrap_or_else(|| Box::new(Evidence::new(position, players, means)));
        let Evidence { terrain, prover, attackers, .. } = &mut *kept;
        let turns = Turns { position, moves, attackers, weights, bytes: bytes - terrain.solver_bytes(bytes), threads };
        let is_stuck =
            |prover: &Prover| prover.log().is_full() || attackers.iter().any(|(_, team)| team.log.fault().is_some());
        win = turns.run(counter, |counter| {
            if is_stuck(prover) {
                return true;
            }
            let Some(attacker) = answer_for else {
                found = prover.solve(counter);
                return found.verdict().is_some() || is_stuck(prover);
            };
            match prover.answer(attacker, counter) {
                Ok(bounds) => (found.at_least, found.at_most) = bounds.into_inner(),
                Err(open) => open_moves = open,
            }
            found.has_bound() || is_stuck(prover)
        });
        found = found.with_totals(counter.totals());
        variations = most_moves.filter(|_| win.is_none()).and_then(|most| prover.variations(&found, most, counter));
        evidence = Some(kept);
    }
    if let Some(win) = &win {
        (found, variations) =
            (win.solution().with_totals(counter.totals()), most_moves.map(|most| win.variations(most)));
    }
    if let Some(evidence) = &mut evidence {
        evidence.win = win;
    }
    Proof { solution: found, variations, open_moves, evidence }
}

/// The certificate of a game that is over, which has no steps.
#[cfg(feature = "cli")]
pub fn write_finished(position: &Position, verdict: crate::game::Verdict, output: impl Write) -> io::Result<usize> {
    super::certificate::Writer::new(output, position, verdict..=verdict, super::certificate::VERSION)?.finish()
}
