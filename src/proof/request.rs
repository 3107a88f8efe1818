//! The one way to ask for a proof, and what comes back.

use std::io::{self, Write};

use super::solver::{LEAST_LOG_BYTES, Prover};
use super::turns::Turns;
use super::zones::WinProof;
use super::{Solution, Solver, Terrain, Variations};
use crate::control::Counter;
use crate::eval::Weights;
use crate::game::{Cell, Player, Position};

/// What a proof may use.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    pub bytes: usize,
    pub threads: usize,
    /// They choose the win prover's moves. `None` is the embedded ones.
    pub weights: Option<&'a Weights>,
}

pub enum Goal<'a> {
    /// The result among these moves, by a solver that outlives the proof. Its table comes on top of the means.
    Result(&'a [Cell], &'a mut Solver),
    /// The result, with all that a certificate needs.
    Certificate,
    /// The same, but only of whether this player can win.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Answer(Player),
}

/// What a search for a proof has found, and the evidence for it.
pub struct Proof {
    /// The result, or what is known of it if a limit came first.
    pub solution: Solution,
    pub(crate) variations: Option<Variations>,
    /// If a limit came before an answer: the moves that are not refuted, the most promising first.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) open_moves: Vec<Cell>,
    evidence: Evidence,
}

enum Evidence {
    None,
    Solver(Box<Prover>),
    Zones(Box<WinProof>),
}

impl Proof {
    /// The main line of a win or a loss, to the end of the game. It is empty for any other result.
    pub fn line(&self) -> Vec<Cell> {
        self.variations.as_ref().map(Variations::main_line).unwrap_or_default()
    }

    /// Writes a certificate for [`verify`](crate::verify), and returns the number of its steps. It fails if nothing is proven.
    pub fn write_certificate(&self, output: impl Write) -> io::Result<usize> {
        match &self.evidence {
            Evidence::None => Err(io::Error::other("the proof was not kept")),
            Evidence::Solver(prover) => prover.write(output),
            Evidence::Zones(proof) => proof.write(output),
        }
    }

    /// Whether it ended without a result because its lemmas had filled their memory.
    pub fn is_out_of_memory(&self) -> bool {
        matches!(&self.evidence, Evidence::Solver(prover) if prover.is_out_of_memory())
    }
}

/// Works on an unfinished position until the goal is reached or the counter's limits are. With `most_moves`, a win or
/// a loss comes with its solution: the main line, and variations up to that size. `halfway` may hear a bound.
pub fn prove(
    position: &Position,
    goal: Goal,
    Means { bytes, threads, weights }: Means,
    most_moves: Option<usize>,
    counter: &mut Counter,
    halfway: impl Fn(&Solution, &mut Counter),
) -> Proof {
    let (legal, mover) = (&position.legal_moves().collect::<Vec<_>>(), position.to_move());
    let moves = if let Goal::Result(moves, _) = goal { moves } else { legal };
    let attackers = &if let Goal::Answer(attacker) = goal { vec![attacker] } else { vec![mover, mover.other()] };
    let turns = Turns { position, moves, attackers, weights, bytes, lemma_bytes: 0, threads };
    let (mut found, mut open_moves) = (Solution::unknown(position, moves), Vec::new());
    let (win, variations, evidence);
    if let Goal::Result(_, solver) = goal {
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
        evidence = Evidence::None;
    } else {
        let for_solver = Terrain::of(position).solver_bytes(bytes);
        let mut prover = Box::new(Prover::new(position, for_solver, threads));
        let turns = Turns { bytes: bytes - for_solver, lemma_bytes: bytes.max(LEAST_LOG_BYTES), ..turns };
        win = turns.run(counter, |counter| {
            let &[attacker] = &attackers[..] else {
                found = prover.solve(counter);
                return found.verdict().is_some() || prover.is_out_of_memory();
            };
            match prover.answer(attacker, counter) {
                Ok(bounds) => (found.at_least, found.at_most) = bounds.into_inner(),
                Err(open) => open_moves = open,
            }
            found.has_bound() || prover.is_out_of_memory()
        });
        found = found.with_totals(counter.totals());
        variations = most_moves.filter(|_| win.is_none()).and_then(|most| prover.variations(&found, most, counter));
        evidence = Evidence::Solver(prover);
    }
    let Some(win) = win else { return Proof { solution: found, variations, open_moves, evidence } };
    let (solution, variations) =
        (win.solution().with_totals(counter.totals()), most_moves.map(|most| win.variations(most)));
    Proof { solution, variations, open_moves, evidence: Evidence::Zones(Box::new(win)) }
}

/// The certificate of a game that is over, which has no steps.
#[cfg(feature = "cli")]
pub fn write_finished(position: &Position, verdict: crate::game::Verdict, output: impl Write) -> io::Result<usize> {
    super::certificate::Writer::new(output, position, verdict..=verdict)?.finish()
}
