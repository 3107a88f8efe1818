//! A solver that keeps its proof, and writes it as a certificate.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::questions::Solver;
use crate::control::{Counter, Halted};
use crate::game::{Cell, Player, Position, Verdict};
use crate::proof::Solution;
use crate::proof::Variations;
use crate::proof::certificate::{EncodedStep, Lemma, VERSION, Writer};
use crate::proof::log::Log;

/// Proves one claim about one unfinished position.
pub struct Prover {
    pub(super) solver: Solver,
    position: Position,
    /// The claim and the lemmas that state it, once it is proven.
    proven: Option<(RangeInclusive<Verdict>, Vec<Lemma>)>,
}

impl Prover {
    pub fn new(position: &Position, table_bytes: usize, threads: usize, log: Log) -> Self {
        let mut solver = Solver::new(position.board(), table_bytes);
        solver.set_threads(threads);
        solver.strategy.log = Some(log);
        Self { solver, position: position.clone(), proven: None }
    }

    /// Turns to another position of the same board and rule, with all that it has learned.
    pub fn turn_to(&mut self, position: &Position) {
        (self.position, self.proven) = (position.clone(), None);
        self.solver.conclusions.clear();
    }

    /// Proves the result of the position, as far as the counter's limits allow.
    pub fn solve(&mut self, counter: &mut Counter) -> Solution {
        self.solver.conclusions.clear();
        let solution = self.solver.solve(&self.position, &self.moves(), counter, |_, _| {});
        let Some(verdict) = solution.verdict() else { return solution };
        let mut conclusions = std::mem::take(&mut self.solver.conclusions);
        match (verdict, &conclusions[..]) {
            (Verdict::Draw, &[hold]) => {
                let step = EncodedStep::stealing(&self.position, hold);
                let Ok(stolen) = self.log().add(&step) else { return Solution { at_least: Verdict::Loss, ..solution } };
                conclusions.push(stolen);
            }
            (Verdict::Loss, &[_, win]) => conclusions = vec![win],
            _ => {}
        }
        self.proven = Some((verdict..=verdict, conclusions));
        self.solver.qualify(&self.position, &self.moves(), solution, counter)
    }

    /// Proves only whether `attacker` can win. If it is halted, it gives the moves, the most promising first.
    pub fn answer(&mut self, attacker: Player, counter: &mut Counter) -> Result<RangeInclusive<Verdict>, Vec<Cell>> {
        let moves = self.moves();
        let found = self.solver.successful_move(&self.position, &moves, attacker, counter);
        let found = found.map_err(|Halted| self.solver.promising_moves(&self.position, &moves, attacker))?;
        let result = match (self.position.to_move() == attacker, found.is_some()) {
            (true, true) => Verdict::Win..=Verdict::Win,
            (true, false) => Verdict::Loss..=Verdict::Draw,
            (false, true) => Verdict::Draw..=Verdict::Win,
            (false, false) => Verdict::Loss..=Verdict::Loss,
        };
        self.proven = Some((result.clone(), std::mem::take(&mut self.solver.conclusions)));
        Ok(result)
    }

    /// After [`Self::solve`].
    pub fn variations(&mut self, found: &Solution, most: usize, counter: &mut Counter) -> Option<Variations> {
        self.solver.variations_of(&self.position, found, most, counter)
    }

    /// Writes the certificate of what has been proven, and returns the number of its steps.
    pub fn write(&self, output: impl Write) -> io::Result<usize> {
        let (result, conclusions) = self.proven.as_ref().ok_or_else(|| io::Error::other("nothing is proven"))?;
        let mut writer = Writer::new(output, &self.position, result.clone(), VERSION)?;
        self.log().trim(conclusions, |body, premises| writer.add(body, premises.iter().copied()).map(drop))?;
        writer.finish()
    }

    fn moves(&self) -> Vec<Cell> {
        self.position.legal_moves().collect()
    }

    pub fn log(&self) -> &Log {
        self.solver.strategy.log.as_ref().expect("a prover's solver has a log")
    }
}
