//! Gives the win prover turns between the depths of a search that is far ahead. To see a long win, the search must refute
//! every reply to each quiet move, and the prover's zones do that far more cheaply.

use std::time::Duration;

use super::shares::*;
use crate::control::{Allowance, Budget, Counter};
use crate::eval::{Score, Weights};
use crate::game::{Cell, Player, Position};
use crate::proof::{Team, Terrain, WinProver, Workspace};
use crate::search::Analysis;
use crate::search::pvs::{KnownWin, TranspositionTable};

/// What a win prover needs beside the search's table.
#[derive(Clone, Copy)]
pub struct ProverMeans<'a> {
    pub weights: Option<&'a Weights>,
    pub bytes: usize,
}

impl<'a> ProverMeans<'a> {
    pub fn prover(
        self,
        position: &Position,
        moves: &[Cell],
        attacker: Player,
        table: &'a TranspositionTable,
    ) -> WinProver<'a> {
        let (weights, vct_bytes) = (self.weights.unwrap_or_else(|| Weights::embedded()), self.bytes / 4);
        let means = Workspace { weights, table, vct_bytes, threads: 1 };
        WinProver::new(position, moves, attacker, means, Team::within(self.bytes - vct_bytes))
    }
}

pub struct Finisher<'a> {
    position: &'a Position,
    moves: &'a [Cell],
    means: ProverMeans<'a>,
    threads: usize,
    allowance: Option<Allowance>,
    prover: Option<WinProver<'a>>,
    /// The count of nodes when its last turn ended.
    rested_from: u64,
    pub has_won: bool,
}

impl<'a> Finisher<'a> {
    pub fn new(
        position: &'a Position,
        moves: &'a [Cell],
        means: ProverMeans<'a>,
        threads: usize,
        allowance: Option<Allowance>,
    ) -> Self {
        Self { position, moves, means, threads, allowance, prover: None, rested_from: 0, has_won: false }
    }

    pub fn take_turn(
        &mut self,
        best: &Analysis,
        table: &'a TranspositionTable,
        counter: &mut Counter,
    ) -> Option<KnownWin> {
        let factor = match (best.score, self.allowance) {
            (Score::Value(FINISH_VALUE..), Some(_)) => FINISH_FACTOR,
            (Score::Value(value @ ANALYSIS_FINISH_VALUE..), None) => {
                (value as f32 / ANALYSIS_FINISH_VALUE as f32).powi(3).min(MOST_FINISH_FACTOR)
            }
            _ => return None,
        };
        if counter.nodes() < FINISH_AFTER_NODES || Terrain::of(self.position) == Terrain::Closed {
            return None;
        }
        let Self { position, moves, means, .. } = *self;
        let prover = self.prover.get_or_insert_with(|| means.prover(position, moves, position.to_move(), table));
        let target = self.allowance.and_then(|allowance| allowance.target);
        let time = target.map_or(Duration::MAX, |target| target.saturating_sub(counter.on_clock()));
        // There is memory for one thread of it, and the more others wait, the less of the time it gets.
        let nodes = ((counter.nodes() - self.rested_from) as f32 * factor / self.threads.pow(2) as f32) as u64;
        let proof = counter.within(Budget { nodes, time }, |counter| prover.prove(counter));
        (self.rested_from, self.has_won) = (counter.nodes(), proof.is_some());
        proof.map(|proof| KnownWin { line: proof.variations(0).main_line(), plies: proof.plies })
    }
}
