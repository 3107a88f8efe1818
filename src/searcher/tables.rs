//! Divides `Hash` between the selective search's transposition table and the solver's.

use super::Settings;
use crate::game::{Board, Position, Rule};
use crate::proof::{Solver, Terrain};
use crate::search::pvs::TranspositionTable;

/// What the selective search, and the win prover, get beyond `Hash` if the solver has filled that.
const LEAST_FOR_SEARCH: usize = 2 << 20;
const LEAST_FOR_PROVER: usize = 4 << 20;

pub struct Tables {
    /// Any change to these calls for new tables.
    made_for: (Board, Rule, usize),
    selective: TranspositionTable,
    solver: Solver,
}

impl Tables {
    /// Proofs are dear, so the solver keeps whatever memory it has filled.
    pub fn for_search<'t>(
        slot: &'t mut Option<Self>,
        position: &Position,
        settings: &Settings,
    ) -> (&'t mut TranspositionTable, &'t mut Solver) {
        let hash = settings.hash_bytes;
        let for_solver = Self::solver_bytes(position, settings);
        let Self { selective, solver, .. } = Self::with_solver_limit(slot, position, settings, for_solver);
        let left = hash.saturating_sub(solver.bytes_in_use()).max(LEAST_FOR_SEARCH);
        selective.set_limit(left.min(hash - for_solver));
        (selective, solver)
    }

    /// The solver's part during a search.
    pub fn solver_bytes(position: &Position, settings: &Settings) -> usize {
        if position.board().area() <= 64 { settings.hash_bytes / 4 * 3 } else { settings.hash_bytes / 8 }
    }

    /// The solver, and the bytes that it leaves for the win prover.
    pub fn for_proof<'t>(
        slot: &'t mut Option<Self>,
        position: &Position,
        settings: &Settings,
    ) -> (&'t mut Solver, usize) {
        let for_solver = Terrain::of(position).solver_bytes(settings.hash_bytes);
        let Self { selective, solver, .. } = Self::with_solver_limit(slot, position, settings, for_solver);
        selective.set_limit(0);
        let left = settings.hash_bytes.saturating_sub(for_solver.max(solver.bytes_in_use()));
        (solver, left.max(LEAST_FOR_PROVER))
    }

    fn with_solver_limit<'t>(
        slot: &'t mut Option<Self>,
        position: &Position,
        settings: &Settings,
        bytes: usize,
    ) -> &'t mut Self {
        let made_for = (position.board(), position.rule(), settings.hash_bytes);
        // The old tables go first, or both would count against the memory limit.
        slot.take_if(|tables| tables.made_for != made_for);
        let tables = slot.get_or_insert_with(|| Self {
            made_for,
            selective: TranspositionTable::new(0),
            solver: Solver::new(position.board(), bytes),
        });
        tables.solver.set_limit(bytes);
        tables.solver.set_threads(settings.threads);
        tables
    }
}
