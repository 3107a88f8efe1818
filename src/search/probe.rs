//! Quick, repeatable looks at positions, for making openings and training games.

#[cfg(feature = "cli")]
use std::ops::RangeInclusive;

#[cfg(feature = "cli")]
use rand::Rng;
#[cfg(feature = "cli")]
use rand::seq::IteratorRandom;

use super::pvs::{self, Help, LeafSample, Plan, Resources, TranspositionTable};
#[cfg(feature = "cli")]
use super::root_moves::root_moves;
use super::{Analysis, Tuning};
use crate::control::{Counter, Reporter};
use crate::eval::Weights;
#[cfg(feature = "cli")]
use crate::game::{Board, History, Rule};
use crate::game::{Cell, Position};
use crate::tactics::ThreatBoard;

pub struct Prober<'w> {
    weights: &'w Weights,
    tuning: Tuning,
    table: TranspositionTable,
}

impl<'w> Prober<'w> {
    pub fn new(weights: &'w Weights) -> Self {
        Self::tuned(weights, Tuning::BEST, 1 << 19)
    }

    pub fn tuned(weights: &'w Weights, tuning: Tuning, table_bytes: usize) -> Self {
        Self { weights, tuning, table: TranspositionTable::new(table_bytes) }
    }

    /// What a search of at most `nodes` makes of an unfinished position.
    #[cfg(feature = "cli")]
    pub fn probe(&mut self, position: &Position, nodes: u64) -> Analysis {
        self.probe_until(position, &mut Counter::with_nodes(nodes))
    }

    #[cfg(feature = "cli")]
    pub fn probe_until(&mut self, position: &Position, counter: &mut Counter) -> Analysis {
        self.probe_among(position, &all_moves(position), counter)
    }

    /// As [`Self::probe`], with the moves to a random leaf of the search. There are none if it had no leaf.
    #[cfg(feature = "cli")]
    pub fn probe_for_leaf(&mut self, position: &Position, nodes: u64) -> (Analysis, Vec<Cell>) {
        let mut leaf = LeafSample::default();
        (self.search(position, &all_moves(position), Some(&mut leaf), &mut Counter::with_nodes(nodes)), leaf.moves)
    }

    pub fn probe_among(&mut self, position: &Position, moves: &[Cell], counter: &mut Counter) -> Analysis {
        self.search(position, moves, None, counter)
    }

    fn search(
        &mut self,
        position: &Position,
        moves: &[Cell],
        leaf: Option<&mut LeafSample>,
        counter: &mut Counter,
    ) -> Analysis {
        let reporter = &Reporter::new(Analysis::unsearched(moves[0]), &|_, _| {});
        if !ThreatBoard::supports(position.board()) {
            return pvs::search_full_width(position, moves, Plan::PROBE, true, counter, reporter).best;
        }
        let resources =
            &mut Resources { weights: Some(self.weights), tuning: &self.tuning, table: &mut self.table, threads: 1 };
        let help = Help { leaf, ..Help::default() };
        pvs::search_selectively(position, moves, help, Plan::PROBE, resources, counter, reporter).best
    }

    /// The first game from `draw` that a probe of `nodes` finds about level; or, when many tries fail, the most level.
    #[cfg(feature = "cli")]
    pub fn level_opening(&mut self, nodes: u64, mut draw: impl FnMut() -> History) -> History {
        const LEVEL: u32 = 70;
        const TRIES: usize = 200;
        let mut imbalance = |game: &History, nodes| self.probe(game.position(), nodes).score.value().0.unsigned_abs();
        let mut judged = || {
            let game = draw();
            // Most are so lopsided that a glance is enough.
            let glance = imbalance(&game, nodes / 16);
            (if glance > 3 * LEVEL { glance } else { imbalance(&game, nodes) }, game)
        };
        let mut best = judged();
        for _ in 1..TRIES {
            if best.0 <= LEVEL {
                break;
            }
            best = std::cmp::min_by_key(best, judged(), |(imbalance, _)| *imbalance);
        }
        best.1
    }
}

#[cfg(feature = "cli")]
fn all_moves(position: &Position) -> Vec<Cell> {
    root_moves(position, &position.legal_moves().collect::<Vec<_>>(), 1)
}

/// A game begun with a number of random moves, close together somewhere on the board, and not over.
#[cfg(feature = "cli")]
pub fn scattered_opening(board: Board, rule: Rule, plies: RangeInclusive<usize>, rng: &mut impl Rng) -> History {
    let mut game = History::new(Position::empty(board, rule));
    // The mean of two draws favours the middle without ruling out the edge.
    let mut middling = |side: usize| (rng.random_range(0..side) + rng.random_range(0..=side)) / 2;
    let centre = Cell::new(middling(board.columns()), middling(board.rows()));
    let radius = rng.random_range(2..=4);
    for _ in 0..rng.random_range(plies) {
        let near = game.position().legal_moves().filter(|cell| cell.distance(centre) <= radius);
        let Some(cell) = near.choose(rng) else { break };
        if game.position().after(cell).outcome().is_some() || game.play(cell).is_err() {
            break;
        }
    }
    game
}
