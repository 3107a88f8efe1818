//! The gomoku search: principal variation search that looks deep along promising moves and threats.
//!
//! A score inside the window is exact for the tree searched; one at or beyond it is a bound. Wins and
//! losses rest on no pruning: a move is left out of them only if it ignores a threat.

use arrayvec::ArrayVec;

use super::abdada::{Abdada, Interruption, Subsearch};
use super::busy_table::BusyView;
use super::leaf::LeafSample;
use super::move_picker::{MovePicker, Pick, Source};
use super::node::{Node, NodeInfo};
use super::ordering::MoveOrdering;
use super::pv_table::PvTable;
use super::quiescence::promising_fours;
use super::score::{self, RawScore, UNBOUNDED};
use super::table::{Entry, TranspositionTable};
use super::tolls::{self, Tolls};
use crate::control::Counter;
use crate::eval::{Evaluator, Weights};
use crate::game::{Cell, Position};
use crate::search::{Bound, Tuning};
use crate::tactics::{MAX_PLY, Pressure, Threat, ThreatBoard};

pub const MAX_DEPTH: usize = 100;

pub struct Selective<'a> {
    pub(super) root: Position,
    pub(super) board: ThreatBoard,
    pub(super) evaluator: Evaluator<'a>,
    pub(super) tuning: Tuning,
    pub(super) tolls: Option<Tolls>,
    pub(super) leaf: Option<&'a mut LeafSample>,
    pub(super) pv: PvTable,
    pub(super) ordering: MoveOrdering,
    pub(super) table: &'a TranspositionTable,
    pub(super) abdada: Abdada<'a>,
    /// The static value at each ply of the current line.
    pub(super) static_values: [RawScore; MAX_PLY + 1],
    pub(super) root_depth: usize,
}

impl<'a> Selective<'a> {
    pub fn new(
        position: &Position,
        weights: &'a Weights,
        tuning: &Tuning,
        table: &'a TranspositionTable,
        busy: Option<BusyView<'a>>,
    ) -> Self {
        let board = ThreatBoard::new(position);
        Self {
            evaluator: Evaluator::new(weights.models(position.rule(), position.board().k()), position, &board),
            tuning: *tuning,
            tolls: None,
            leaf: None,
            pv: PvTable::new(MAX_PLY.min(position.empty_count())),
            ordering: MoveOrdering::new(&board, tuning),
            root: position.clone(),
            board,
            table,
            abdada: Abdada::new(busy),
            static_values: [0; MAX_PLY + 1],
            root_depth: 0,
        }
    }

    /// Values with tolls must not mix with plain ones, or with those that the other side pays for.
    #[inline(always)]
    pub(super) fn table_key(&self, key: u64) -> u64 {
        self.tolls.map_or(key, |tolls| key.rotate_left(21 << tolls.payer.index()))
    }

    #[inline(always)]
    pub(super) fn undo(&mut self) {
        self.board.undo();
        self.evaluator.forget_beyond(self.board.ply());
    }

    /// Takes back the stones that a halted search has left beyond `ply`.
    pub(super) fn undo_to(&mut self, ply: usize) {
        while self.board.ply() > ply {
            self.undo();
        }
    }

    /// The score of a node that needs no search: a quick win, a full board, or the deepest ply.
    #[inline(always)]
    pub(super) fn settled(&mut self) -> Option<RawScore> {
        let ply = self.board.ply();
        self.pv.clear(ply);
        if let Some((cell, plies)) = self.board.quick_win() {
            self.pv.end_with(ply, cell);
            return Some(score::win_in(ply + plies));
        }
        (self.board.empty_count() == 0 || ply + 1 >= MAX_PLY).then_some(0)
    }

    pub(super) fn search(&mut self, node: Node, counter: &mut Counter) -> Result<RawScore, Interruption> {
        counter.visit_promptly()?;
        let ply = self.board.ply();
        // 1. Threat counts decide many nodes, and no score can beat a win that is already nearer.
        if let Some(score) = self.settled() {
            return Ok(score);
        }
        if score::win_in(ply + 3) <= node.alpha {
            return Ok(score::win_in(ply + 3));
        }
        // 2. Blocking a four is no choice, so it costs no depth.
        let pressure = self.board.pressure();
        if pressure == Pressure::Forced {
            self.static_values[ply] = -self.static_values[ply - 1];
            return self.block_four(node.beta, |this, best| {
                let alpha = node.alpha.max(best);
                this.search(Node { alpha: -node.beta, beta: -alpha, is_cut_node: !node.is_cut_node, ..node }, counter)
            });
        }
        // 3. An earlier search of this position may answer, or at least name a good move.
        let key = self.table_key(self.board.key());
        let known = self.table.get(key).map(|entry| Entry { score: score::from_table(entry.score, ply), ..entry });
        if let Some(entry) = known.filter(|&entry| node.is_answered_by(entry)) {
            return Ok(self.rely_on(entry));
        }
        let opinion = self.table.opinion_or(key, || self.evaluator.opinion(&self.board));
        let (mut estimate, doubts) = (opinion.value(), opinion.doubts());
        if let Some(leaf) = &mut self.leaf {
            leaf.consider(&self.board, estimate);
        }
        self.static_values[ply] = estimate;
        let improving = ply >= 2 && estimate > self.static_values[ply - 2];
        if let Some(entry) = known
            && !score::is_decisive(entry.score)
            && entry.bound.settles(entry.score, estimate, estimate)
        {
            estimate = entry.score;
        }
        // 4. At the horizon, or far below alpha (razoring), only a run of fours can change the verdict.
        let may_prune = |bound: RawScore| !node.is_pv() && !score::is_decisive(bound);
        if node.depth <= self.tuning.horizon(pressure)
            || may_prune(node.alpha) && self.tuning.razors(estimate, doubts, node)
        {
            if estimate >= node.beta {
                return Ok(estimate);
            }
            return Ok(self.quiescence(None, counter)?.unwrap_or(estimate));
        }
        // 5. Reverse futility: so far above beta that the remaining depth is unlikely to bring it back.
        if may_prune(node.beta)
            && estimate - self.tuning.futility_margin(node.depth, doubts, improving, pressure) >= node.beta
        {
            return Ok((estimate + node.beta) / 2);
        }
        let table_move = known.and_then(|entry| entry.best).filter(|&cell| self.board.is_empty(cell));
        let info = NodeInfo { pressure, estimate, improving, table_move, table_move_extension: 0.0, excluded: None };
        self.abdada.heed_news()?;
        self.expand(node, info, known, counter)
    }

    /// Searches a node that nothing cheaper could settle, and stores the result.
    #[inline(always)]
    fn expand(
        &mut self,
        mut node: Node,
        mut info: NodeInfo,
        known: Option<Entry>,
        counter: &mut Counter,
    ) -> Result<RawScore, Interruption> {
        let (ply, table_move) = (self.board.ply(), info.table_move);
        // 6. Internal iterative reduction: a position never seen before is searched less deep.
        if table_move.is_none() && node.depth >= self.tuning.iir_depth && (node.is_pv() || node.is_cut_node) {
            node.depth -= self.tuning.iir_plies;
        }
        // 7. Singular extension: if every other move is clearly worse, the table's move deserves more depth.
        // If another is good enough too, the node will fail high one way or the other.
        if let Some(singular_beta) = known
            .filter(|_| table_move.is_some() && ply < 2 * self.root_depth)
            .and_then(|entry| self.tuning.singular_beta(entry, node.depth))
        {
            let probe = Node { depth: node.depth / 2.0, alpha: singular_beta - 1, beta: singular_beta, ..node };
            let (others, _) = self.search_moves(probe, NodeInfo { excluded: table_move, ..info }, counter)?;
            if others < singular_beta {
                info.table_move_extension = self.tuning.singular_extension;
            } else if singular_beta >= node.beta && !node.is_pv() {
                return Ok(singular_beta);
            }
        }
        let (score, best) = self.search_moves(node, info, counter)?;
        // 8. A search that pruned differently must not lose sight of a win, or make it longer.
        if let Some(entry) = known.filter(|entry| entry.is_proof() && score * entry.score.signum() < entry.score.abs())
        {
            return Ok(self.rely_on(entry));
        }
        let bound = Bound::of(score, node.alpha, node.beta);
        let entry = Entry { score: score::to_table(score, ply), bound, depth: node.depth, best };
        self.table.put(self.table_key(self.board.key()), entry);
        Ok(score)
    }

    /// Takes the table's word for this node.
    fn rely_on(&mut self, entry: Entry) -> RawScore {
        self.pv.clear(self.board.ply());
        if let Some(cell) = entry.best.filter(|&cell| self.board.is_empty(cell)) {
            self.pv.end_with(self.board.ply(), cell);
        }
        entry.score
    }

    /// The moves that ignore a threat, which are not searched, score no more than this.
    #[inline(always)]
    pub(super) fn score_of_ignoring(&self) -> RawScore {
        let is_four_three = self.board.count(self.board.to_move().other(), Threat::FourThree) > 0;
        score::loss_in(self.board.ply() + if is_four_three { 6 } else { 4 })
    }

    /// The best score among a node's moves, and the move if it beats alpha.
    fn search_moves(
        &mut self,
        mut node: Node,
        info: NodeInfo,
        counter: &mut Counter,
    ) -> Result<(RawScore, Option<Cell>), Interruption> {
        let (ply, mover) = (self.board.ply(), self.board.to_move());
        let is_pv = node.is_pv();
        let (mut best, mut best_move) = (self.score_of_ignoring(), None);
        let mut tried = ArrayVec::<Cell, 16>::new();
        let busy = self.abdada.busy_at(node);
        let mut picker = MovePicker::new(&info);
        self.ordering.enter(ply);
        // Prune nothing until a move that does not lose is found, or false losses would appear.
        while let Some(Pick { cell, number, policy_gap }) = self.pick(&mut picker, node, &info, !score::is_loss(best)) {
            let extension = if Some(cell) == info.table_move { info.table_move_extension } else { 0.0 };
            let depth = node.depth - self.tuning.cost(self.board.pattern(cell, mover), info.pressure) + extension;
            let reduction = self.tuning.reduction(number, policy_gap, node);
            let score = self.try_move(busy, cell, number == 1, reduction, Node { depth, ..node }, counter)?;
            best = best.max(score);
            if score > node.alpha {
                best_move = Some(cell);
                if is_pv {
                    self.pv.extend(ply, cell);
                }
                if score >= node.beta {
                    self.ordering.reward(&self.board, node.depth, cell, &tried);
                    break;
                }
                node.alpha = score;
            }
            // Later moves are too unlikely to be worth a penalty.
            tried.try_push(cell).ok();
        }
        Ok((best, best_move))
    }

    #[inline(always)]
    pub(super) fn pick(
        &mut self,
        picker: &mut MovePicker,
        node: Node,
        info: &NodeInfo,
        may_prune: bool,
    ) -> Option<Pick> {
        let Self { board, evaluator, tuning, ordering, abdada, .. } = self;
        picker.next(&mut Source { board, evaluator, tuning, ordering, abdada }, node, info, may_prune)
    }

    /// The score of playing `cell` and searching `node.depth` beyond. A later move is first tested with a null
    /// window and `reduction` less depth.
    #[inline(always)]
    pub(super) fn try_move(
        &mut self,
        busy: Option<BusyView>,
        cell: Cell,
        is_first: bool,
        reduction: f32,
        node: Node,
        counter: &mut Counter,
    ) -> Result<RawScore, Interruption> {
        self.table.prefetch(self.table_key(self.board.key_after(cell)));
        self.board.play(cell);
        let toll = self.tolls.as_ref().map_or(0, |tolls| tolls.due(&self.board));
        let node = Node { alpha: tolls::before(node.alpha, toll), beta: tolls::before(node.beta, toll), ..node };
        let Node { depth, alpha, beta, is_cut_node } = node;
        let test = Node { depth, alpha: -alpha - 1, beta: -alpha, is_cut_node: !is_cut_node };
        let mut ask = |child: Node, is_reduced| {
            let subsearch = Subsearch { node: Node { beta: -child.alpha, ..node }, is_reduced, is_on_pv: node.is_pv() };
            self.share(busy, subsearch, |this| Ok(-this.search(child, counter)?))
        };
        let mut score = UNBOUNDED;
        if reduction > 0.0 {
            score = ask(Node { depth: depth - reduction, is_cut_node: true, ..test }, true)?;
        }
        let is_reduced_win = score != UNBOUNDED && score::is_win(score);
        if score > alpha && !is_reduced_win && !(is_first && node.is_pv()) {
            score = ask(test, false)?;
        }
        if score > alpha && node.is_pv() {
            score = ask(Node { depth, alpha: -beta, beta: -alpha, is_cut_node: false }, false)?;
        }
        self.undo();
        Ok(tolls::after(score, toll))
    }

    /// Runs `search` for `subsearch`, unless another thread has the result first.
    #[inline(always)]
    pub(super) fn share(
        &mut self,
        busy: Option<BusyView>,
        subsearch: Subsearch,
        search: impl FnOnce(&mut Self) -> Result<RawScore, Interruption>,
    ) -> Result<RawScore, Interruption> {
        let Some(busy) = busy else { return search(self) };
        let ply = self.board.ply();
        let answer = match self.abdada.begin(busy, subsearch, self.board.key(), self.root_depth) {
            Some(answer) => answer,
            None => {
                let result = search(self);
                let Some(answer) = self.abdada.end(busy, result.ok(), self.pv.at(ply)) else { return result };
                answer
            }
        };
        self.undo_to(ply);
        self.pv.set(ply, &answer.continuation);
        Ok(answer.score)
    }

    /// The best score among the blocks of the opponent's four. `reply` scores the position after a block for the
    /// opponent, and is told the best so far. There is one block at most, except under caro.
    #[inline(always)]
    fn block_four(
        &mut self,
        enough: RawScore,
        mut reply: impl FnMut(&mut Self, RawScore) -> Result<RawScore, Interruption>,
    ) -> Result<RawScore, Interruption> {
        let (ply, mover) = (self.board.ply(), self.board.to_move());
        let mut best = score::loss_in(ply + 2);
        for cell in self.board.blocks_of_five() {
            if best >= enough || self.board.is_foul(cell, mover) {
                continue;
            }
            self.board.play(cell);
            let score = -reply(self, best)?;
            self.undo();
            if score >= best {
                best = score;
                self.pv.extend(ply, cell);
            }
        }
        Ok(best)
    }

    /// Quiescence search: the score of a win by fours, if one is found. After the first, each four must build on the `previous`
    /// one, which keeps unrelated fours from being tried in every order.
    fn quiescence(&mut self, previous: Option<Cell>, counter: &mut Counter) -> Result<Option<RawScore>, Interruption> {
        let (ply, mover) = (self.board.ply(), self.board.to_move());
        if self.board.count(mover, Threat::Four) == 0 {
            return Ok(None);
        }
        for cell in promising_fours(&self.board, previous) {
            if self.board.is_foul(cell, mover) {
                continue;
            }
            counter.visit_promptly()?;
            self.board.play(cell);
            let score = match self.settled() {
                Some(score) => -score,
                None => -self.block_four(0, |this, _| {
                    let won =
                        this.settled().map_or_else(|| this.quiescence(Some(cell), counter), |score| Ok(Some(score)));
                    Ok(won?.unwrap_or(0))
                })?,
            };
            self.undo();
            if score::is_win(score) {
                self.pv.extend(ply, cell);
                return Ok(Some(score));
            }
        }
        Ok(None)
    }
}
