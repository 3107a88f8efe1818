//! The selective search as an adviser that follows a proof from position to position, and keeps what it has seen.

use std::cmp::Reverse;

use super::busy_table::BusyTable;
use super::deepening::Deepening;
use super::node::Node;
use super::plan::Plan;
use super::score::{self, SLOWEST_WIN, UNBOUNDED};
use super::selective::{MAX_DEPTH, Selective};
use super::table::TranspositionTable;
use super::tolls::Tolls;
use crate::control::{Budget, Counter, Halted, Reporter};
use crate::eval::{Score, Weights};
use crate::game::{Cell, Position};
use crate::search::{Analysis, Tuning};
use crate::tactics::{CellSet, MAX_PLY, ThreatBoard};

pub struct Guide<'a>(Selective<'a>, &'a Weights);

impl<'a> Guide<'a> {
    pub fn new(position: &Position, weights: &'a Weights, table: &'a TranspositionTable, tolls: Option<Tolls>) -> Self {
        Self(Selective { tolls, ..Selective::new(position, weights, &Tuning::BEST, table, None) }, weights)
    }

    pub fn board(&self) -> &ThreatBoard {
        &self.0.board
    }

    /// Whether it can follow a move and its reply, and still search.
    pub fn has_room(&self) -> bool {
        self.board().ply() + 4 < MAX_PLY
    }

    /// `cell` must not end the game.
    pub fn play(&mut self, cell: Cell) {
        self.0.board.play(cell);
    }

    pub fn undo(&mut self) {
        self.0.undo();
    }

    /// A move that wins by the threat counts, by the table or by a run of fours. There must be no four to block.
    pub fn evident_win(&mut self, counter: &mut Counter) -> Result<Option<Cell>, Halted> {
        // The playing search may have left a win there.
        let played = self.0.table.get(self.board().key()).filter(|entry| entry.is_proof() && entry.score > 0);
        if let Some(cell) = played.and_then(|entry| entry.best) {
            return Ok(Some(cell));
        }
        let (search, node) =
            (&mut self.0, Node { depth: f32::MIN, alpha: SLOWEST_WIN - 1, beta: UNBOUNDED, is_cut_node: false });
        let ply = search.board.ply();
        let result = search.search(node, counter);
        search.undo_to(ply);
        let is_win = score::is_win(result.map_err(|_| Halted)?);
        Ok(search.pv.at(ply).first().copied().filter(|_| is_win))
    }

    /// The best of `moves` after a search that ends at the first win, or else after `nodes`.
    pub fn propose(
        &mut self,
        moves: &[Cell],
        nodes: u64,
        tuning: &Tuning,
        counter: &mut Counter,
    ) -> Result<(Cell, Score), Halted> {
        self.0.tuning = *tuning;
        propose(std::slice::from_mut(&mut self.0), moves, nodes, counter)
    }

    /// The same on several threads. `position` is the one that it has followed to.
    pub fn propose_on_threads(
        &self,
        position: &Position,
        moves: &[Cell],
        nodes: u64,
        tuning: &Tuning,
        threads: usize,
        counter: &mut Counter,
    ) -> Result<(Cell, Score), Halted> {
        let (busy, &Self(Selective { table, tolls, .. }, weights)) = (BusyTable::new(threads), self);
        let search =
            |thread| Selective { tolls, ..Selective::new(position, weights, tuning, table, Some(busy.view(thread))) };
        propose(&mut (0..threads).map(search).collect::<Vec<_>>(), moves, nodes, counter)
    }

    /// What the position is worth to the side to move, with no search.
    pub fn value(&mut self) -> i32 {
        self.0.evaluator.value(&self.0.board)
    }

    /// Tells `take` the policy's score for each of `moves`.
    pub fn score_moves(&mut self, moves: &CellSet, take: impl FnMut(Cell, i32)) {
        let Selective { board, evaluator, .. } = &mut self.0;
        evaluator.score_moves(board, board.pressure(), moves, take);
    }

    /// Fouls come first, and the most promising move last.
    pub fn in_rising_order(&mut self, moves: &CellSet) -> Vec<Cell> {
        if moves.len() <= 1 {
            return moves.iter().collect();
        }
        let mut scored = Vec::new();
        self.score_moves(moves, |cell, score| scored.push((cell, score)));
        let Selective { board, table, .. } = &self.0;
        let remembered = table.get(self.0.table_key(board.key())).and_then(|entry| entry.best);
        scored.sort_by_cached_key(|&(cell, score)| {
            (Reverse(board.is_foul(cell, board.to_move())), Some(cell) == remembered, score)
        });
        scored.into_iter().map(|(cell, _)| cell).collect()
    }
}

fn propose(
    searches: &mut [Selective],
    moves: &[Cell],
    nodes: u64,
    counter: &mut Counter,
) -> Result<(Cell, Score), Halted> {
    let moves = searches[0].order_root(moves);
    let reporter = Reporter::new(Analysis::unsearched(moves[0].cell), &|_, _| {});
    let plan = Plan { last_depth: MAX_DEPTH, mate_plies: Some(MAX_PLY), plays: false, ..Plan::PROBE };
    let deepening = Deepening::new(searches, moves, plan, &reporter);
    let found = counter.within(Budget::nodes(nodes), |counter| deepening.run(counter).best);
    counter.check().map(|()| (found.best_move(), found.score))
}
