//! The gomoku search: principal variation search that looks deep along promising moves and threats.
//!
//! A score inside the window is exact for the tree searched; one at or beyond it is a bound. Wins and
//! losses rest on no pruning, except that a side under no threat only tries cells near stones.

use arrayvec::ArrayVec;

use super::ledger::Seat;
use super::lines::BestLines;
use super::node::{Node, Outlook};
use super::ordering::Ordering;
use super::root::Descent;
use super::score::{self, Bound, Score, UNBOUNDED};
use super::selectivity;
use super::table::{Entry, Table};
use super::teamwork::{Answer, Trial};
use super::turns::{Turn, Turns};
use crate::eval::{Evaluator, MoveContext, Weights};
use crate::game::{Cell, Position};
use crate::search::{Halted, Monitor};
use crate::tactics::{MAX_PLY, Pressure, Threat, ThreatBoard};

pub const MAX_DEPTH: usize = 100;

#[derive(Clone)]
pub struct Selective<'a> {
    pub(super) board: ThreatBoard,
    pub(super) evaluator: Evaluator<'a>,
    pub(super) lines: BestLines,
    pub(super) ordering: Ordering,
    table: &'a Table,
    /// `None` on one thread.
    pub(super) seat: Option<Seat<'a>>,
    /// The shared trials on the current line, each with the key that it is reported under.
    pub(super) open_trials: ArrayVec<(u64, Trial), MAX_PLY>,
    /// Set while the search returns to the open trial that it answers.
    pub(super) answer: Option<Answer>,
    /// The static value at each ply of the current line.
    estimates: [Score; MAX_PLY + 1],
    pub(super) root_depth: usize,
}

impl<'a> Selective<'a> {
    pub fn new(position: &Position, weights: &'a Weights, table: &'a Table, seat: Option<Seat<'a>>) -> Self {
        let board = ThreatBoard::new(position);
        Self {
            evaluator: Evaluator::new(weights.models(position.rule()), &board),
            lines: BestLines::new(MAX_PLY.min(position.empty_count())),
            ordering: Ordering::new(&board),
            board,
            table,
            seat,
            open_trials: ArrayVec::new(),
            answer: None,
            estimates: [0; MAX_PLY + 1],
            root_depth: 0,
        }
    }

    /// The most promising of `moves` first. Unless `wanted` asks for more, hopeless ones are dropped.
    pub fn root_moves(&self, moves: &[Cell], wanted: usize) -> Vec<Cell> {
        let (board, mover) = (&self.board, self.board.to_move());
        let pressure = board.pressure();
        let context = MoveContext::new(board, pressure);
        let (candidates, near) = (board.candidates(pressure), board.near_stones());
        let (winner, centre) = (board.quick_win().map(|(cell, _)| cell), board.board().centre());
        let is_blank = board.empty_count() == board.board().area();
        let remembered = self.table.get(board.key()).and_then(|entry| entry.best);
        let is_candidate = |cell: Cell| match is_blank {
            true => cell.distance(centre) <= 1,
            false => candidates.contains(cell) || Some(cell) == winner,
        };
        let mut moves = moves.to_vec();
        moves.sort_by_cached_key(|&cell| {
            let blocks_five = board.pattern(cell, mover.other()).is(Threat::Five);
            let class =
                (Some(cell) == winner, is_candidate(cell), Some(cell) == remembered, blocks_five, near.contains(cell));
            (std::cmp::Reverse((class, context.score(self.evaluator.model(mover), cell))), cell.distance(centre))
        });
        moves.truncate(moves.iter().filter(|&&cell| is_candidate(cell)).count().max(wanted));
        moves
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
    pub(super) fn settled(&mut self) -> Option<Score> {
        let ply = self.board.ply();
        self.lines.clear(ply);
        if let Some((cell, plies)) = self.board.quick_win() {
            self.lines.end_with(ply, cell);
            return Some(score::win_in(ply + plies));
        }
        (self.board.empty_count() == 0 || ply + 1 >= MAX_PLY).then_some(0)
    }

    fn search(&mut self, node: Node, monitor: &mut Monitor) -> Result<Score, Halted> {
        monitor.visit()?;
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
            self.estimates[ply] = -self.estimates[ply - 1];
            return self.block_four(node.beta, |this, best| {
                let alpha = node.alpha.max(best);
                this.search(Node { alpha: -node.beta, beta: -alpha, expects_cut: !node.expects_cut, ..node }, monitor)
            });
        }
        // 3. An earlier search of this position may answer, or at least name a good move.
        let known =
            self.table.get(self.board.key()).map(|entry| Entry { score: score::from_table(entry.score, ply), ..entry });
        if let Some(entry) = known.filter(|&entry| node.is_answered_by(entry)) {
            return Ok(self.rely_on(entry));
        }
        let mut estimate = self.evaluator.value(&self.board);
        self.estimates[ply] = estimate;
        let improving = ply >= 2 && estimate > self.estimates[ply - 2];
        if let Some(entry) = known
            && !score::is_decisive(entry.score)
            && entry.bound.settles(entry.score, estimate, estimate)
        {
            estimate = entry.score;
        }
        // 4. At the horizon, or far below alpha, only a run of fours can change the verdict.
        let may_prune = |bound: Score| !node.is_principal() && !score::is_decisive(bound);
        if node.depth <= 0.0 || may_prune(node.alpha) && selectivity::is_hopeless(estimate, node.alpha, node.depth) {
            if estimate >= node.beta {
                return Ok(estimate);
            }
            return Ok(self.win_by_fours(None, monitor)?.unwrap_or(estimate));
        }
        // 5. Reverse futility: so far above beta that the remaining depth is unlikely to bring it back.
        if may_prune(node.beta) && estimate - selectivity::safe_lead(node.depth, improving, pressure) >= node.beta {
            return Ok((estimate + node.beta) / 2);
        }
        let table_move = known.and_then(|entry| entry.best).filter(|&cell| self.board.is_empty(cell));
        let outlook = Outlook { pressure, estimate, improving, table_move, table_move_extension: 0.0, excluded: None };
        self.heed_news()?;
        self.expand(node, outlook, known, monitor)
    }

    /// Searches a node that nothing cheaper could settle, and stores the result.
    #[inline(always)]
    fn expand(
        &mut self,
        mut node: Node,
        mut outlook: Outlook,
        known: Option<Entry>,
        monitor: &mut Monitor,
    ) -> Result<Score, Halted> {
        let (ply, table_move) = (self.board.ply(), outlook.table_move);
        // 6. A position never seen before is searched less deep; the next iteration will know more.
        if table_move.is_none() && node.depth >= 4.0 && (node.is_principal() || node.expects_cut) {
            node.depth -= 1.0;
        }
        // 7. Singular extension: if every other move is clearly worse, the table's move deserves more depth.
        // If another is good enough too, the node will fail high one way or the other.
        if let Some(bar) = known
            .filter(|_| table_move.is_some() && ply < 2 * self.root_depth)
            .and_then(|entry| selectivity::singular_bar(entry, node.depth))
        {
            let probe = Node { depth: node.depth / 2.0, alpha: bar - 1, beta: bar, ..node };
            let (others, _) = self.search_moves(probe, Outlook { excluded: table_move, ..outlook }, monitor)?;
            if others < bar {
                outlook.table_move_extension = 1.0;
            } else if bar >= node.beta && !node.is_principal() {
                return Ok(bar);
            }
        }
        let (score, best) = self.search_moves(node, outlook, monitor)?;
        // 8. A search that pruned differently must not lose sight of a win, or make it longer.
        if let Some(entry) = known.filter(|entry| entry.is_proof() && score * entry.score.signum() < entry.score.abs())
        {
            return Ok(self.rely_on(entry));
        }
        let bound = Bound::of(score, node.alpha, node.beta);
        self.table.put(self.board.key(), Entry { score: score::to_table(score, ply), bound, depth: node.depth, best });
        Ok(score)
    }

    /// Takes the table's word for this node.
    fn rely_on(&mut self, entry: Entry) -> Score {
        self.lines.clear(self.board.ply());
        if let Some(cell) = entry.best.filter(|&cell| self.board.is_empty(cell)) {
            self.lines.end_with(self.board.ply(), cell);
        }
        entry.score
    }

    /// The best score among a node's moves, and the move if it beats alpha.
    fn search_moves(
        &mut self,
        mut node: Node,
        outlook: Outlook,
        monitor: &mut Monitor,
    ) -> Result<(Score, Option<Cell>), Halted> {
        let (ply, mover) = (self.board.ply(), self.board.to_move());
        let is_principal = node.is_principal();
        // The moves that ignore a threat are not searched; they lose within this many plies.
        let ignoring = if self.board.count(mover.other(), Threat::FourThree) > 0 { 6 } else { 4 };
        let (mut best, mut best_move) = (score::loss_in(ply + ignoring), None);
        let mut tried = ArrayVec::<Cell, 16>::new();
        let seat = self.seat_at(node);
        let mut turns = Turns::new(&outlook);
        self.ordering.enter(ply);
        // Prune nothing until a move that does not lose is found, or false losses would appear.
        while let Some(Turn { cell, number, doubt }) = turns.next(self, node, &outlook, !score::is_loss(best)) {
            let extension = if Some(cell) == outlook.table_move { outlook.table_move_extension } else { 0.0 };
            let depth = node.depth - selectivity::cost(self.board.pattern(cell, mover), outlook.pressure) + extension;
            let reduction = selectivity::reduction(number, doubt, node.depth, node.expects_cut, is_principal);
            let score = self.try_move(seat, cell, number == 1, reduction, Node { depth, ..node }, monitor)?;
            best = best.max(score);
            if score > node.alpha {
                best_move = Some(cell);
                if is_principal {
                    self.lines.extend(ply, cell);
                }
                if score >= node.beta {
                    self.ordering.reward(mover, ply, node.depth, cell, &tried);
                    break;
                }
                node.alpha = score;
            }
            // Later moves are too unlikely to be worth a penalty.
            tried.try_push(cell).ok();
        }
        if turns.count == 0 && outlook.pressure == Pressure::Free && outlook.excluded.is_none() {
            // Renju: every cell near the stones is a foul.
            best = outlook.estimate;
        }
        Ok((best, best_move))
    }

    /// The score of playing `cell` and searching `node.depth` beyond. A later move is first tested with a null
    /// window and `reduction` less depth.
    #[inline(always)]
    fn try_move(
        &mut self,
        seat: Option<Seat>,
        cell: Cell,
        is_first: bool,
        reduction: f32,
        node: Node,
        monitor: &mut Monitor,
    ) -> Result<Score, Halted> {
        let Node { depth, alpha, beta, expects_cut } = node;
        let test = Node { depth, alpha: -alpha - 1, beta: -alpha, expects_cut: !expects_cut };
        self.table.prefetch(self.board.key_after(cell));
        self.board.play(cell);
        let mut ask = |child: Node, is_reduced| {
            let trial = Trial {
                node: Node { beta: -child.alpha, ..node },
                is_reduced,
                is_on_principal_line: node.is_principal(),
            };
            self.share(seat, trial, |this| Ok(-this.search(child, monitor)?))
        };
        let mut score = UNBOUNDED;
        if reduction > 0.0 {
            score = ask(Node { depth: depth - reduction, expects_cut: true, ..test }, true)?;
        }
        let is_reduced_win = score != UNBOUNDED && score::is_win(score);
        if score > alpha && !is_reduced_win && !(is_first && node.is_principal()) {
            score = ask(test, false)?;
        }
        if score > alpha && node.is_principal() {
            score = ask(Node { depth, alpha: -beta, beta: -alpha, expects_cut: false }, false)?;
        }
        self.undo();
        Ok(score)
    }
}

impl Descent for Selective<'_> {
    const ASPIRES: bool = true;

    fn search_move(
        &mut self,
        cell: Cell,
        index: usize,
        depth: usize,
        (alpha, beta): (Score, Score),
        monitor: &mut Monitor,
    ) -> Result<Score, Halted> {
        let mover = self.board.to_move();
        self.lines.clear(1);
        if self.board.pattern(cell, mover).is(Threat::Five) {
            return monitor.visit().map(|()| score::win_in(1));
        }
        if self.board.is_foul(cell, mover) {
            return monitor.visit().map(|()| score::loss_in(1));
        }
        self.root_depth = depth;
        self.estimates[0] = self.evaluator.value(&self.board);
        let node = Node { depth: depth as f32 - 1.0, alpha, beta, expects_cut: false };
        let result =
            self.try_move(self.seat, cell, index == 0, selectivity::root_reduction(index, depth), node, monitor);
        self.undo_to(0);
        result
    }

    fn continuation(&self) -> &[Cell] {
        self.lines.at(1)
    }

    fn is_final(&self, score: Score, depth: usize, decisive_depths: usize) -> bool {
        // A few more depths usually find the shortest way.
        score::is_decisive(score) && (score::plies_to_end(score) <= depth.min(5) || decisive_depths > 6)
    }

    #[inline(always)]
    fn is_taken(&self, cell: Cell) -> bool {
        self.seat.is_some_and(|seat| seat.is_taken(self.open_trials.len(), self.board.key_after(cell)))
    }
}
