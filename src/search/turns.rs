//! Divides a proof between the solver, which can show any result, and the [`WinProver`], which can show only a win but
//! is far quicker at that on an open board.

use super::parameters::*;
use super::pvs::TranspositionTable;
use super::zones::{Means, Proof, WinProver};
use crate::control::{Budget, Counter};
use crate::eval::Weights;
use crate::game::{Cell, Player, Position};
use crate::tactics::{ThreatBoard, WindowCounts};

/// Which of the two a position suits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Terrain {
    /// The solver alone.
    Closed,
    /// A draw is likely, but the stones may hold a win.
    Cramped,
    /// No draw could be proven, and the solver would be lost among the replies.
    Open,
}

impl Terrain {
    pub fn of(position: &Position) -> Self {
        let board = position.board();
        // The least side on which the first player is known, or likely, to win: 6 for K = 4, and 11 for K = 5.
        let is_wide = board.rows().min(board.columns()) >= board.k().saturating_sub(2).pow(2) + 2;
        if !ThreatBoard::supports(board) || is_within_reach(position) || !is_wide && position.stone_count() == 0 {
            Self::Closed
        } else if is_wide && position.empty_count() > position.stone_count() {
            Self::Open
        } else {
            Self::Cramped
        }
    }

    /// The part of `bytes` for the solver's table.
    pub fn solver_bytes(self, bytes: usize) -> usize {
        bytes / 8 * [8, 7, 1][self as usize]
    }
}

/// Whether the solver is likely to settle the position soon.
pub fn is_within_reach(position: &Position) -> bool {
    let has_few_lines = || {
        let counts = WindowCounts::new(position);
        Player::BOTH.iter().all(|&player| counts.potential(player) <= SOLVABLE_POTENTIAL << position.board().k())
    };
    position.empty_count() <= SOLVABLE_CELLS || has_few_lines()
}

pub struct Turns<'a> {
    pub position: &'a Position,
    pub moves: &'a [Cell],
    /// Whose wins to look for.
    pub attackers: &'a [Player],
    /// Small boards are solved sooner than the weights are read.
    pub weights: &'a dyn Fn() -> &'a Weights,
    /// What the solver's table leaves.
    pub bytes: usize,
    /// The least for lemmas, which a proof cannot do without.
    pub lemma_bytes: usize,
}

impl Turns<'_> {
    /// Gives ever longer turns to both, until there is a proof, `solver` says that it is done, or the limits end it.
    pub fn run(self, counter: &mut Counter, mut solver: impl FnMut(&mut Counter) -> bool) -> Option<Proof> {
        let Self { position, moves, attackers, weights, bytes, lemma_bytes } = self;
        let terrain = Terrain::of(position);
        if terrain == Terrain::Closed {
            solver(counter);
            return None;
        }
        let mut table = TranspositionTable::new(bytes / 4);
        table.start_search(None, 1, counter);
        let lemma_bytes = lemma_bytes.max(bytes / 2) / attackers.len();
        let means = Means { weights: weights(), table: &table, vct_bytes: bytes / 4 / attackers.len(), lemma_bytes };
        let mut provers: Vec<_> =
            attackers.iter().map(|&player| WinProver::new(position, moves, player, means)).collect();
        let mut nodes = FIRST_TURN_NODES;
        while provers.iter().any(|prover| !prover.is_spent()) {
            for prover in &mut provers {
                let share = if attackers.len() == 1 || prover.is_hopeful() { nodes } else { nodes / LESSER_TURN };
                if let Some(proof) = counter.within(Budget::nodes(share), |counter| prover.prove(counter)) {
                    return Some(proof);
                }
            }
            let share = if terrain == Terrain::Open { nodes / LESSER_TURN } else { nodes.saturating_mul(LESSER_TURN) };
            // One of the solver's nodes costs about as much as one of the prover's for every four cells.
            let budget = Budget::nodes(share / (position.board().area() as u64 / 4));
            if counter.within(budget, &mut solver) || counter.check().is_err() {
                return None;
            }
            nodes = nodes.saturating_mul(TURN_GROWTH);
        }
        solver(counter);
        None
    }
}
