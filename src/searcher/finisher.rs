//! Gives the win prover turns between the depths of a search that is far ahead. To see a long win, the search must refute
//! every reply to each quiet move, and the prover's zones do that far more cheaply.

use std::time::Duration;

use super::shares::*;
use crate::control::{Allowance, Budget, Counter};
use crate::eval::{Score, Weights};
use crate::game::{Cell, Position};
use crate::proof::{Team, Terrain, WinProver, Workspace};
use crate::search::Analysis;
use crate::search::pvs::{KnownWin, Resources, TranspositionTable};

pub struct Finisher<'a> {
    position: &'a Position,
    moves: &'a [Cell],
    weights: Option<&'a Weights>,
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
        resources: &Resources<'a>,
        allowance: Option<Allowance>,
    ) -> Self {
        let Resources { weights, threads, .. } = *resources;
        Self { position, moves, weights, threads, allowance, prover: None, rested_from: 0, has_won: false }
    }

    pub fn take_turn(
        &mut self,
        best: &Analysis,
        table: &'a TranspositionTable,
        counter: &mut Counter,
    ) -> Option<KnownWin> {
        let is_due = counter.nodes() >= FINISH_AFTER_NODES && matches!(best.score, Score::Value(FINISH_VALUE..));
        if !is_due || Terrain::of(self.position) == Terrain::Closed {
            return None;
        }
        let prover = self.prover.get_or_insert_with(|| {
            let weights = self.weights.unwrap_or_else(|| Weights::embedded());
            let means = Workspace { weights, table, vct_bytes: PROVER_VCT_BYTES, threads: 1 };
            WinProver::new(self.position, self.moves, self.position.to_move(), means, Team::within(PROVER_LEMMA_BYTES))
        });
        let target = self.allowance.and_then(|allowance| allowance.target);
        let time = target.map_or(Duration::MAX, |target| target.saturating_sub(counter.on_clock()));
        // There is memory for one thread of it, and the more others wait, the less of the time it gets.
        let nodes = (counter.nodes() - self.rested_from) * FINISH_FACTOR / (self.threads as u64).pow(2);
        let proof = counter.within(Budget { nodes, time }, |counter| prover.prove(counter));
        (self.rested_from, self.has_won) = (counter.nodes(), proof.is_some());
        proof.map(|proof| KnownWin { line: proof.variations(0).main_line(), plies: proof.plies })
    }
}
