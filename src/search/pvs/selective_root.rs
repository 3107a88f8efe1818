//! The selective search at the root: the order of the moves, the search of one, and the line of a mate.

use std::cmp::Reverse;

use super::abdada::Interruption;
use super::node::Node;
use super::root::{RootMove, RootSearch};
use super::score::{self, RawScore, UNBOUNDED};
use super::selective::Selective;
use crate::control::{Counter, Halted};
use crate::eval::POLICY_SCALE;
use crate::game::{Cell, Outcome, Position};
use crate::search::parameters::*;
use crate::tactics::{MAX_PLY, Pressure, Threat};

impl Selective<'_> {
    /// All of `moves`, the most promising first.
    pub fn order_root(&mut self, moves: &[Cell]) -> Vec<RootMove> {
        let (board, mover) = (&self.board, self.board.to_move());
        let pressure = board.pressure();
        // A five that is left for later must be blocked first, so the opponent's slower threat may never come.
        let has_five = board.count(mover, Threat::Five) > 0;
        let scores = self.evaluator.all_scores(board);
        let (candidates, near) = (board.candidates(pressure), board.near_stones());
        let (winner, centre) = (board.quick_win().map(|(cell, _)| cell), board.board().centre());
        let remembered = self.table.get(self.table_key(board.key())).and_then(|entry| entry.best);
        let wins = |cell: Cell| board.pattern(cell, mover).is(Threat::Five);
        // On an empty board the move is the centre, as renju demands.
        let middle = moves.iter().copied().min_by_key(|&cell| board.board().off_centre(cell));
        let is_likely = |cell: Cell| match self.root.stone_count() + board.ply() {
            0 => Some(cell) == middle,
            _ => candidates.contains(cell) || wins(cell),
        };
        let mut moves = moves.to_vec();
        moves.sort_by_cached_key(|&cell| {
            let blocks_five = board.pattern(cell, mover.other()).is(Threat::Five);
            let urgency = (wins(cell), is_likely(cell), Some(cell) == winner, Some(cell) == remembered, blocks_five);
            let promise = (near.contains(cell), scores[cell.index()]);
            (Reverse((urgency, promise)), cell.distance(centre))
        });
        let top = moves.iter().filter(|&&cell| is_likely(cell)).map(|cell| scores[cell.index()]).max();
        let root_move = |cell: Cell| {
            let mut root_move = RootMove::new(cell);
            root_move.policy_gap = top.map_or(0, |top| top - scores[cell.index()]).max(0) as f32 / POLICY_SCALE as f32;
            match pressure {
                _ if is_likely(cell) => {}
                Pressure::Free => root_move.is_remote = true,
                Pressure::Threatened if has_five => root_move.is_remote = true,
                Pressure::Threatened => root_move.lost = Some(self.score_of_ignoring()),
                Pressure::Forced => root_move.lost = Some(score::loss_in(board.ply() + 2)),
            }
            root_move
        };
        moves.into_iter().map(root_move).collect()
    }

    /// Follows `line`, which stops where the table or the threat counts settled a node, and goes on from there.
    fn play_out(&mut self, line: &mut Vec<Cell>, score: RawScore, counter: &mut Counter) -> Result<bool, Interruption> {
        let mut position = self.root.clone();
        let winner = if score::is_win(score) { position.to_move() } else { position.to_move().other() };
        for ply in 0..score::plies_to_end(score).min(MAX_PLY - 1) {
            if ply == line.len() && position.to_move() == winner {
                line.extend(self.winning_moves(score.abs(), counter)?);
            } else if ply == line.len() {
                line.extend(self.longest_defence(&position));
            }
            if line.get(ply).is_none_or(|&cell| position.play(cell).is_err()) {
                break;
            }
            if let Some(outcome) = position.outcome() {
                line.truncate(ply + 1);
                return Ok(outcome == Outcome::Won(winner));
            }
            self.board.play(line[ply]);
        }
        Ok(false)
    }

    /// The start of a win that scores `target`. The table usually has it, and otherwise it is found again.
    fn winning_moves(&mut self, target: RawScore, counter: &mut Counter) -> Result<Vec<Cell>, Interruption> {
        if let Some((cell, _)) = self.board.quick_win() {
            return Ok(vec![cell]);
        }
        for depth in 0..=self.root_depth + MATE_LINE_EXTRA_DEPTH {
            let node = Node { depth: depth as f32, alpha: target - 1, beta: UNBOUNDED, is_cut_node: false };
            if self.search(node, counter)? >= target && !self.pv.at(self.board.ply()).is_empty() {
                return Ok(self.pv.at(self.board.ply()).to_vec());
            }
        }
        Ok(Vec::new())
    }

    fn longest_defence(&mut self, position: &Position) -> Option<Cell> {
        let (board, mover) = (&self.board, self.board.to_move());
        let pressure = board.pressure();
        let (candidates, scores) = (board.candidates(pressure), self.evaluator.all_scores(board));
        position.legal_moves().max_by_key(|&cell| {
            let known = candidates.contains(cell).then(|| self.table.get(board.key_after(cell)));
            let plies =
                known.map(|entry| entry.filter(|entry| entry.is_proof()).map(|entry| score::plies_to_end(entry.score)));
            let blocks_five = board.pattern(cell, mover.other()).is(Threat::Five);
            (plies, blocks_five, scores[cell.index()])
        })
    }
}

impl RootSearch for Selective<'_> {
    fn aspiration_margin(&self) -> Option<RawScore> {
        Some(self.tuning.aspiration_margin as RawScore)
    }

    fn prunes(&self, root_move: &RootMove, depth: usize) -> bool {
        self.tuning.prunes_root_move(root_move.policy_gap, depth)
    }

    fn search_move(
        &mut self,
        &RootMove { cell, policy_gap, .. }: &RootMove,
        index: usize,
        depth: usize,
        (alpha, beta): (RawScore, RawScore),
        counter: &mut Counter,
    ) -> Result<RawScore, Halted> {
        let (mover, ply) = (self.board.to_move(), self.board.ply());
        self.pv.clear(ply + 1);
        if self.board.pattern(cell, mover).is(Threat::Five) {
            return counter.visit().map(|()| score::win_in(ply + 1));
        }
        if self.board.is_foul(cell, mover) {
            return counter.visit().map(|()| score::loss_in(ply + 1));
        }
        self.root_depth = depth + ply / 2;
        self.static_values[ply] = self.evaluator.value(&self.board);
        let node = Node { depth: depth as f32 - 1.0, alpha, beta, is_cut_node: false };
        let reduction = self.tuning.root_reduction(index, policy_gap, depth);
        let result = self.try_move(self.abdada.busy, cell, index == 0, reduction, node, counter);
        self.undo_to(ply);
        // An answer is taken up by the subsearch that it is for, so only a halt comes this far.
        result.map_err(|_| Halted)
    }

    fn finish_line(&mut self, line: &mut Vec<Cell>, score: RawScore, counter: &mut Counter) -> Result<bool, Halted> {
        let result = self.play_out(line, score, counter);
        self.undo_to(0);
        result.map_err(|_| Halted)
    }

    fn continuation(&self) -> &[Cell] {
        self.pv.at(self.board.ply() + 1)
    }

    fn is_final(&self, score: RawScore, depth: usize, decisive_depths: usize) -> bool {
        // A few more depths usually find the shortest way.
        score::is_decisive(score)
            && (score::plies_to_end(score) <= depth.min(SHORT_MATE_PLIES) || decisive_depths > MATE_DEPTHS)
    }

    #[inline(always)]
    fn is_taken(&self, cell: Cell) -> bool {
        self.abdada.is_taken(|| self.board.key_after(cell))
    }
}
