//! Deals out the moves of one node of the selective search: which comes next, and when there have been enough.

use arrayvec::ArrayVec;

use super::abdada::Abdada;
use super::node::{Node, NodeInfo};
use super::ordering::{MoveOrdering, Pending};
use crate::eval::{Evaluator, POLICY_SCALE};
use crate::game::Cell;
use crate::search::Tuning;
use crate::tactics::{Pressure, ThreatBoard};

/// The parts of a search that its moves come from.
pub struct Source<'a, 'w> {
    pub board: &'a ThreatBoard,
    pub evaluator: &'a mut Evaluator<'w>,
    pub tuning: &'a Tuning,
    pub ordering: &'a mut MoveOrdering,
    pub abdada: &'a Abdada<'a>,
}

/// A move whose turn has come.
#[derive(Clone, Copy)]
pub struct Pick {
    pub cell: Cell,
    /// Its place in the order, from 1. It keeps this if it is postponed.
    pub number: u32,
    pub policy_gap: f32,
}

pub struct MovePicker {
    table_move: Option<Cell>,
    pending: Option<Pending>,
    top_score: Option<i32>,
    count: u32,
    has_remote_moves: bool,
    /// Whether only postponed moves are left.
    is_closed: bool,
    postponed: ArrayVec<Pick, 8>,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(info: &NodeInfo) -> Self {
        Self {
            table_move: info.table_move.filter(|_| info.excluded.is_none()),
            pending: None,
            top_score: None,
            count: 0,
            has_remote_moves: info.pressure == Pressure::Free && info.excluded.is_none(),
            is_closed: false,
            postponed: ArrayVec::new(),
        }
    }

    /// Moves that other threads have claimed come last.
    #[inline(always)]
    pub fn next(&mut self, source: &mut Source, node: Node, info: &NodeInfo, may_prune: bool) -> Option<Pick> {
        while !self.is_closed
            && let Some((cell, policy_gap)) = self.next_in_order(source, info, may_prune)
        {
            if source.board.is_foul(cell, source.board.to_move()) {
                continue;
            }
            if may_prune && source.tuning.prunes_late_move(self.count, policy_gap, node, info) {
                break;
            }
            self.count += 1;
            let pick = Pick { cell, number: self.count, policy_gap };
            // The first move often decides the node, so the other threads do better to help with it.
            let waits = pick.number > 1 && source.abdada.is_taken(|| source.board.key_after(cell));
            if !waits || self.postponed.try_push(pick).is_err() {
                return Some(pick);
            }
        }
        self.is_closed = true;
        self.postponed.pop_at(0)
    }

    /// The next move and its policy_gap.
    #[inline(always)]
    fn next_in_order(&mut self, source: &mut Source, info: &NodeInfo, may_prune: bool) -> Option<(Cell, f32)> {
        // The table's move often cuts before any other has been generated.
        if let Some(cell) = self.table_move.take() {
            return Some((cell, 0.0));
        }
        let Source { board, evaluator, ordering, .. } = source;
        let pending = self.pending.get_or_insert_with(|| {
            ordering.generate(board, evaluator, info.pressure, &board.candidates(info.pressure))
        });
        loop {
            let Some((cell, score)) = ordering.next(pending) else {
                // A side under no threat is lost only if the cells far from the stones fail too.
                if may_prune || !std::mem::take(&mut self.has_remote_moves) {
                    return None;
                }
                *pending = ordering.generate(board, evaluator, info.pressure, &board.remote_cells());
                continue;
            };
            let policy_gap = (*self.top_score.get_or_insert(score) - score) as f32 / POLICY_SCALE as f32;
            if Some(cell) != info.table_move {
                return Some((cell, policy_gap));
            }
        }
    }
}
