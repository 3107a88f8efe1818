//! Divides a proof between the solver, which can show any result, and the [`WinProver`], which can show only a win but
//! is far quicker at that on an open board.

use std::ops::Range;
use std::sync::Arc;

use super::Terrain;
use super::zones::{Team, WinProof, WinProver, Workspace};
use crate::control::{Budget, Counter};
use crate::eval::Weights;
use crate::game::{Cell, Player, Position};
use crate::search::pvs::TranspositionTable;

/// Turns are measured in the win prover's nodes.
const FIRST_TURN_NODES: u64 = 20_000;
const TURN_GROWTH: u64 = 4;
/// The less likely to succeed gets this many times less.
const LESSER_TURN: u64 = 16;
/// The same for the side that is not to move, while the mover's outlook is in this range. It is far below 0 because of
/// the guide's tolls.
const LEVEL_TURN: u64 = 4;
const LEVEL: Range<i32> = -1100..-300;
/// What each of the win prover's threads may take, from the third on. At most a quarter of its memory goes to that.
const THREAD_BYTES: usize = 4 << 20;

pub struct Turns<'a> {
    pub position: &'a Position,
    pub moves: &'a [Cell],
    /// Whose wins to look for. Of two, the side to move is the first.
    pub attackers: &'a [(Player, Arc<Team>)],
    /// `None` is the embedded ones, which a small board is solved without reading.
    pub weights: Option<&'a Weights>,
    /// What the solver's table leaves. Half of it is for the teams.
    pub bytes: usize,
    pub threads: usize,
}

impl Turns<'_> {
    /// Gives ever longer turns to both, until there is a proof, `solver` says that it is done, or the limits end it.
    pub fn run(self, counter: &mut Counter, mut solver: impl FnMut(&mut Counter) -> bool) -> Option<WinProof> {
        let Self { position, moves, attackers, weights, bytes, threads } = self;
        let terrain = Terrain::of(position);
        if terrain == Terrain::Closed {
            solver(counter);
            return None;
        }
        let threads = threads.min(2 + bytes / 4 / THREAD_BYTES);
        let table_bytes = (bytes / 2 - threads.saturating_sub(2) * THREAD_BYTES) / 2;
        let mut table = TranspositionTable::new(table_bytes);
        table.start_search(None, 1, counter);
        if threads > 1 && terrain == Terrain::Open {
            table.prefer_huge_pages();
        }
        let means = Workspace {
            weights: weights.unwrap_or_else(|| Weights::embedded()),
            table: &table,
            vct_bytes: table_bytes / attackers.len(),
            threads,
        };
        let mut provers: Vec<_> = attackers
            .iter()
            .map(|(player, team)| WinProver::new(position, moves, *player, means, team.clone()))
            .collect();
        let mut nodes = FIRST_TURN_NODES;
        while provers.iter().any(|prover| !prover.is_spent()) {
            let mut movers_outlook = None;
            for (index, prover) in provers.iter_mut().enumerate() {
                // Puzzles are set where a win looks unlikely, so the side to move always gets a whole turn.
                let share = match movers_outlook.unwrap_or(i32::MIN) {
                    _ if index == 0 => nodes,
                    value if value >= LEVEL.end || !prover.has_threat() => nodes / LESSER_TURN,
                    value if value >= LEVEL.start => nodes / LEVEL_TURN,
                    _ => nodes,
                };
                if let Some(proof) = counter.within(Budget::nodes(share), |counter| prover.prove(counter)) {
                    return Some(proof);
                }
                movers_outlook = prover.outlook();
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
