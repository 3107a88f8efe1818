//! Runs a prover.

use std::io::Write;

use super::progress::Progress;
use crate::control::{Budget, Control, Counter, StopSignal, Totals};
use crate::eval::Weights;
use crate::game::{Player, Position};
use crate::search::{Proof, Terrain, Turns};
use crate::solver::{LEAST_LOG_BYTES, Prover};

/// What one proof may use.
#[derive(Clone)]
pub struct Resources {
    pub table_bytes: usize,
    pub threads: usize,
    /// If the user has set one.
    pub budget: Option<Budget>,
    pub stop: StopSignal,
}

/// Whichever of the two ways of proving has had the last word.
pub enum Evidence {
    Solver(Box<Prover>),
    Zones(Box<Proof>),
}

impl Evidence {
    /// Writes the certificate, and returns the number of its steps.
    pub fn write(&self, output: impl Write) -> std::io::Result<usize> {
        match self {
            Self::Solver(prover) => prover.write(output),
            Self::Zones(proof) => proof.write(output),
        }
    }
}

impl Resources {
    /// Looks for a win of one of the `attackers`, in turns with `work` on a fresh prover until that says it is done.
    /// The progress is shown under the name `subject`.
    pub fn prove(
        &self,
        position: &Position,
        attackers: &[Player],
        subject: &str,
        mut work: impl FnMut(&mut Prover, &mut Counter) -> bool,
    ) -> (Evidence, Totals) {
        let for_solver = Terrain::of(position).solver_bytes(self.table_bytes);
        let (mut prover, progress) =
            (Box::new(Prover::new(position, for_solver, self.threads)), Progress::new(subject));
        let show = |totals| progress.show(totals);
        let counter =
            &mut Counter::new(Control::new(&self.stop), self.budget.unwrap_or(Budget::UNLIMITED)).watched_by(&show);
        let (moves, bytes) = (&position.legal_moves().collect::<Vec<_>>(), self.table_bytes - for_solver);
        let lemma_bytes = self.table_bytes.max(LEAST_LOG_BYTES);
        let turns = Turns { position, moves, attackers, weights: &|| Weights::embedded(), bytes, lemma_bytes };
        let proof = turns.run(counter, |counter| work(&mut prover, counter));
        (proof.map_or(Evidence::Solver(prover), |proof| Evidence::Zones(Box::new(proof))), counter.totals())
    }
}
