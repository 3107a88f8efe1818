//! Deals out the moves of one node of the selective search: which comes next, and when there have been enough.

use arrayvec::ArrayVec;

use super::node::{Node, Outlook};
use super::ordering::Pending;
use super::root::Descent;
use super::selective::Selective;
use super::selectivity;
use crate::eval::POLICY_SCALE;
use crate::game::Cell;

/// A move whose turn has come.
#[derive(Clone, Copy)]
pub struct Turn {
    pub cell: Cell,
    /// Its place in the order, from 1. It keeps this if it is postponed.
    pub number: u32,
    pub doubt: f32,
}

pub struct Turns {
    table_move: Option<Cell>,
    pending: Option<Pending>,
    top_score: Option<i32>,
    pub count: u32,
    /// Whether only postponed moves are left.
    is_closed: bool,
    postponed: ArrayVec<Turn, 8>,
}

impl Turns {
    #[inline(always)]
    pub fn new(outlook: &Outlook) -> Self {
        Self {
            table_move: outlook.table_move.filter(|_| outlook.excluded.is_none()),
            pending: None,
            top_score: None,
            count: 0,
            is_closed: false,
            postponed: ArrayVec::new(),
        }
    }

    /// Moves that other threads have claimed come last.
    #[inline(always)]
    pub fn next(&mut self, search: &mut Selective, node: Node, outlook: &Outlook, may_prune: bool) -> Option<Turn> {
        while !self.is_closed
            && let Some((cell, doubt)) = self.next_in_order(search, outlook)
        {
            if search.board.is_foul(cell, search.board.to_move()) {
                continue;
            }
            if may_prune && selectivity::has_tried_enough(self.count, doubt, node.depth, outlook.improving) {
                break;
            }
            self.count += 1;
            let turn = Turn { cell, number: self.count, doubt };
            // The first move often decides the node, so the other threads do better to help with it.
            let waits = turn.number > 1 && search.is_taken(cell);
            if !waits || self.postponed.try_push(turn).is_err() {
                return Some(turn);
            }
        }
        self.is_closed = true;
        self.postponed.pop_at(0)
    }

    /// The next move and its doubt.
    #[inline(always)]
    fn next_in_order(&mut self, search: &mut Selective, outlook: &Outlook) -> Option<(Cell, f32)> {
        // The table's move often cuts before any other has been generated.
        if let Some(cell) = self.table_move.take() {
            return Some((cell, 0.0));
        }
        let Selective { board, evaluator, ordering, .. } = search;
        let model = evaluator.model(board.to_move());
        let pending = self.pending.get_or_insert_with(|| ordering.generate(board, model, outlook.pressure));
        loop {
            let (cell, score) = ordering.next(pending)?;
            let doubt = (*self.top_score.get_or_insert(score) - score) as f32 / POLICY_SCALE as f32;
            if Some(cell) != outlook.table_move {
                return Some((cell, doubt));
            }
        }
    }
}
