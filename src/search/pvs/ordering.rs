//! Move ordering for the selective search: the learned policy, corrected by what has worked in this search.

use crate::eval::{Evaluator, POLICY_SCALE};
use crate::game::{Cell, GRID, MAX_CELLS};
use crate::search::Tuning;
use crate::search::parameters::*;
use crate::tactics::{CellSet, MAX_PLY, Pressure, ThreatBoard};

/// The moves of one node that have not been tried yet.
pub struct Pending {
    first: usize,
    end: usize,
}

#[derive(Clone)]
pub struct MoveOrdering {
    /// For each ply, a stretch of moves: the score in the high bits, the cell in the low ten.
    keys: Vec<i32>,
    stride: usize,
    /// The history heuristic: by player and cell, how often a move has caused a cut-off lately.
    history: Box<[[i16; GRID]; 2]>,
    /// The killer move of each ply: the one that last caused a cut-off there.
    killers: [Option<Cell>; MAX_PLY + 2],
    /// By player and the opponent's last move: the answer that last caused a cut-off.
    countermoves: Box<[[Option<Cell>; GRID]; 2]>,
    /// In the policy's units.
    history_weight: i32,
    killer_bonus: i32,
    countermove_bonus: i32,
    bonus_per_ply: f32,
}

impl MoveOrdering {
    pub fn new(board: &ThreatBoard, tuning: &Tuning) -> Self {
        let stride = board.empty_count().min(MAX_CELLS);
        let scaled = |log_odds: f32| (log_odds * POLICY_SCALE as f32) as i32;
        let keys = vec![0; stride * (MAX_PLY.min(stride) + 1)];
        Self {
            keys,
            stride,
            history: Box::new([[0; GRID]; 2]),
            killers: [None; MAX_PLY + 2],
            countermoves: Box::new([[None; GRID]; 2]),
            history_weight: scaled(tuning.history_weight),
            killer_bonus: scaled(tuning.killer_bonus),
            countermove_bonus: scaled(tuning.countermove_bonus),
            bonus_per_ply: tuning.history_bonus_per_ply,
        }
    }

    /// Scores these moves of the current node.
    #[inline(always)]
    pub fn generate(
        &mut self,
        board: &ThreatBoard,
        evaluator: &mut Evaluator,
        pressure: Pressure,
        cells: &CellSet,
    ) -> Pending {
        let first = board.ply() * self.stride;
        let mover = board.to_move().index();
        let (history, killer) = (&self.history[mover], self.killers[board.ply()]);
        let countermove = board.recent_move(0).and_then(|last| self.countermoves[mover][last.index()]);
        let mut count = 0;
        let Self { history_weight, killer_bonus, countermove_bonus, .. } = *self;
        let keys = &mut self.keys[first..first + self.stride];
        evaluator.score_moves(board, pressure, cells, |cell, score| {
            let learned = ((i32::from(history[cell.index()]) * history_weight) >> HISTORY_LIMIT.ilog2())
                + killer_bonus * i32::from(Some(cell) == killer)
                + countermove_bonus * i32::from(Some(cell) == countermove);
            keys[count] = (score + learned) << 10 | cell.index() as i32;
            count += 1;
        });
        Pending { first, end: first + count }
    }

    /// Takes out the best move left, with its score. Most nodes need few, so nothing is sorted.
    #[inline(always)]
    pub fn next(&mut self, pending: &mut Pending) -> Option<(Cell, i32)> {
        let keys = &mut self.keys[pending.first..pending.end];
        let last = *keys.last()?;
        let best = keys.iter().fold(last, |best, &key| best.max(key));
        keys.iter_mut().for_each(|key| *key = if *key == best { last } else { *key });
        pending.end -= 1;
        Some((Cell::from_index(best as usize & 0x3ff), best >> 10))
    }

    /// Learns that `cell` caused a cut-off after the moves `tried` did not.
    pub fn reward(&mut self, board: &ThreatBoard, depth: f32, cell: Cell, tried: &[Cell]) {
        let (mover, ply) = (board.to_move(), board.ply());
        let bonus = ((depth + 1.0) * self.bonus_per_ply).min(HISTORY_BONUS_LIMIT) as i32;
        let mut nudge = |cell: Cell, by: i32| {
            let entry = &mut self.history[mover.index()][cell.index()];
            *entry += (by - i32::from(*entry) * by.abs() / HISTORY_LIMIT) as i16;
        };
        nudge(cell, bonus);
        tried.iter().for_each(|&cell| nudge(cell, -bonus / 2));
        self.killers[ply] = Some(cell);
        if let Some(last) = board.recent_move(0) {
            self.countermoves[mover.index()][last.index()] = Some(cell);
        }
    }

    /// Killers two plies down came from another part of the tree.
    #[inline(always)]
    pub fn enter(&mut self, ply: usize) {
        self.killers[ply + 2] = None;
    }
}
