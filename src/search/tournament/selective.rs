//! The gomoku search: principal variation search that looks deep along promising moves and threats.
//!
//! A score inside the window is exact for the tree searched; one at or beyond it is a bound. Wins and
//! losses rest on no pruning, except that a side under no threat only tries cells near stones.

use arrayvec::ArrayVec;

use super::deepening::Descent;
use super::lines::BestLines;
use super::ordering::Ordering;
use super::score::{self, Bound, Score, UNBOUNDED};
use super::table::{Entry, Table};
use crate::eval::{Evaluator, MoveContext, POLICY_SCALE, Weights};
use crate::game::{Cell, Position};
use crate::search::{Halted, Monitor};
use crate::tactics::{MAX_PLY, Pressure, Shape, Threat, ThreatBoard};

pub const MAX_DEPTH: usize = 100;

#[derive(Clone)]
pub struct Selective<'a> {
    pub(super) board: ThreatBoard,
    pub(super) evaluator: Evaluator<'a>,
    pub(super) lines: BestLines,
    table: &'a Table,
    ordering: Ordering,
    /// The static value at each ply of the current line.
    estimates: [Score; MAX_PLY + 1],
    root_depth: usize,
}

/// What is known about a node before its moves are searched.
#[derive(Clone, Copy)]
struct Node {
    depth: f32,
    alpha: Score,
    beta: Score,
    /// Whether the node is expected to fail high.
    expects_cut: bool,
}

impl Node {
    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// The findings that guide the loop over a node's moves.
#[derive(Clone, Copy)]
struct Outlook {
    pressure: Pressure,
    estimate: Score,
    improving: bool,
    table_move: Option<Cell>,
    table_move_extension: f32,
    /// A move to leave out, to learn whether it is the only good one.
    excluded: Option<Cell>,
}

impl<'a> Selective<'a> {
    pub fn new(position: &Position, weights: &'a Weights, table: &'a Table) -> Self {
        let board = ThreatBoard::new(position);
        Self {
            evaluator: Evaluator::new(weights.models(position.rule()), &board),
            lines: BestLines::new(MAX_PLY.min(position.empty_count())),
            ordering: Ordering::new(&board),
            board,
            table,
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

    fn search(&mut self, mut node: Node, monitor: &mut Monitor) -> Result<Score, Halted> {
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
        if let Some(entry) = known
            && !node.is_principal()
            && (entry.depth >= node.depth || Self::is_proof(entry))
            && entry.bound.settles(entry.score, node.alpha, node.beta)
        {
            return Ok(entry.score);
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
        let horizon = if pressure == Pressure::Threatened { tune!(TH, 0.0) } else { 0.0 };
        let hopeless = !node.is_principal()
            && (estimate as f32)
                + tune!(RZ0, 60.0)
                + tune!(RZ1, 60.0) * node.depth
                + tune!(RZ2, 8.0) * node.depth * node.depth
                < node.alpha as f32
            && !score::is_decisive(node.alpha);
        if node.depth <= horizon || hopeless {
            if estimate >= node.beta {
                return Ok(estimate);
            }
            return Ok(self.win_by_fours(None, monitor)?.unwrap_or(estimate));
        }
        // 5. Reverse futility: so far above beta that the remaining depth is unlikely to bring it back.
        let margin = tune!(RF0, 0.0)
            + tune!(RF1, 55.0) * (node.depth - tune!(RFI, 0.5) * f32::from(improving)).max(0.0)
            + tune!(RFT, 80.0) * f32::from(pressure == Pressure::Threatened);
        if !node.is_principal() && !score::is_decisive(node.beta) && estimate - margin as Score >= node.beta {
            return Ok((estimate + node.beta) / 2);
        }
        // 6. A position never seen before is searched less deep; the next iteration will know more.
        let table_move = known.and_then(|entry| entry.best).filter(|&cell| self.board.is_empty(cell));
        if table_move.is_none() && node.depth >= 4.0 && (node.is_principal() || node.expects_cut) {
            node.depth -= tune!(IIR, 1.0);
        }
        let mut outlook =
            Outlook { pressure, estimate, improving, table_move, table_move_extension: 0.0, excluded: None };
        // 7. Singular extension: if every other move is clearly worse, the table's move deserves more depth.
        if let Some(entry) = known
            && table_move.is_some()
            && node.depth >= tune!(SD, 6.0)
            && ply < 2 * self.root_depth
            && entry.bound != Bound::AtMost
            && entry.depth >= node.depth - 3.0
            && !score::is_decisive(entry.score)
        {
            let bar = entry.score - (tune!(SM, 8.0) * node.depth) as Score;
            let probe = Node { depth: node.depth / 2.0, alpha: bar - 1, beta: bar, ..node };
            let (others, _) = self.search_moves(probe, Outlook { excluded: table_move, ..outlook }, monitor)?;
            if others < bar {
                outlook.table_move_extension = tune!(SE, 1.0);
            } else if bar >= node.beta && !node.is_principal() {
                return Ok(bar);
            }
        }
        let (score, best) = self.search_moves(node, outlook, monitor)?;
        let bound = Bound::of(score, node.alpha, node.beta);
        self.table.put(self.board.key(), Entry { score: score::to_table(score, ply), bound, depth: node.depth, best });
        Ok(score)
    }

    fn is_proof(entry: Entry) -> bool {
        score::is_win(entry.score) && entry.bound != Bound::AtMost
            || score::is_loss(entry.score) && entry.bound != Bound::AtLeast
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
        let is_threatened = outlook.pressure == Pressure::Threatened;
        // With no move that answers the threat, the loss is an open four or a four-three away.
        let has_open_three = self.board.count(mover.other(), Threat::OpenFour) > 0;
        let (mut best, mut best_move) = (score::loss_in(ply + if has_open_three { 4 } else { 6 }), None);
        let mut tried = ArrayVec::<Cell, 16>::new();
        let mut count = 0;
        let mut table_move = outlook.table_move.filter(|_| outlook.excluded.is_none());
        let mut pending = None;
        let mut top_score = None;
        self.ordering.enter(ply);
        let patience = (tune!(MC0, 2.5) + tune!(MC1, 1.0) * node.depth + tune!(MC2, 0.25) * node.depth * node.depth)
            * if outlook.improving { tune!(MCI, 1.3) } else { 1.0 };
        loop {
            // The table's move often cuts before any other has been generated.
            let (cell, doubt) = if let Some(cell) = table_move.take() {
                (cell, 0.0)
            } else {
                let model = self.evaluator.model(mover);
                let pending =
                    pending.get_or_insert_with(|| self.ordering.generate(&self.board, model, outlook.pressure));
                let Some((cell, score)) = self.ordering.next(pending) else { break };
                let doubt = (*top_score.get_or_insert(score) - score) as f32 / POLICY_SCALE as f32;
                if Some(cell) == outlook.table_move {
                    continue;
                }
                (cell, doubt)
            };
            if self.board.is_foul(cell, mover) {
                continue;
            }
            let pattern = self.board.pattern(cell, mover);
            // Prune nothing until a move that does not lose is found, or false losses would appear.
            if !score::is_loss(best) {
                if count as f32 >= patience || doubt > tune!(DP0, 2.5) + tune!(DP1, 0.6) * node.depth {
                    break;
                }
            }
            count += 1;
            let cost = if pattern.makes_four() {
                if pattern.shapes()[2] >= Shape::OpenTwo { tune!(C4, 1.0) } else { tune!(C4B, 1.5) }
            } else if is_threatened {
                tune!(CT, 0.5)
            } else {
                1.0
            };
            let extension = if Some(cell) == outlook.table_move { outlook.table_move_extension } else { 0.0 };
            let depth = node.depth - cost + extension;
            let reduction = if count > 1 && node.depth > 1.0 {
                let lateness = tune!(LR, 0.4) * logarithm(node.depth + 1.0) * logarithm(count as f32)
                    + tune!(LD, 0.35) * doubt.min(6.0);
                let expectation =
                    tune!(LC, 0.7) * f32::from(node.expects_cut) - tune!(LP, 0.7) * f32::from(is_principal);
                (lateness + expectation).max(0.0)
            } else {
                0.0
            };
            let score = self.try_move(cell, count == 1, reduction, Node { depth, ..node }, monitor)?;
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
        if count == 0 && !is_threatened && outlook.excluded.is_none() {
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
        let mut score = UNBOUNDED;
        if reduction > 0.0 {
            score = -self.search(Node { depth: depth - reduction, expects_cut: true, ..test }, monitor)?;
        }
        let is_reduced_win = score != UNBOUNDED && score::is_win(score);
        if score > alpha && !is_reduced_win && !(is_first && node.is_principal()) {
            score = -self.search(test, monitor)?;
        }
        if score > alpha && node.is_principal() {
            score = -self.search(Node { depth, alpha: -beta, beta: -alpha, expects_cut: false }, monitor)?;
        }
        self.undo();
        Ok(score)
    }
}

/// The natural logarithm to within 0.06, read off the float's bits: the same on every platform, and quick.
#[inline(always)]
fn logarithm(number: f32) -> f32 {
    (number.to_bits() as i32 - 1_f32.to_bits() as i32) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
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
        let reduction = if depth > 2 {
            (tune!(RR, 0.45) * logarithm(depth as f32) * logarithm(index as f32 + 1.0) - 0.5).max(0.0)
        } else {
            0.0
        };
        let node = Node { depth: depth as f32 - 1.0, alpha, beta, expects_cut: false };
        self.try_move(cell, index == 0, reduction, node, monitor)
    }

    fn continuation(&self) -> &[Cell] {
        self.lines.at(1)
    }

    fn is_final(&self, score: Score, depth: usize, decisive_depths: usize) -> bool {
        // A few more depths usually find the shortest way.
        score::is_decisive(score) && (score::plies_to_end(score) <= depth.min(5) || decisive_depths > 6)
    }
}
