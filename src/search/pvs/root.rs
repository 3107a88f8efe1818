//! The root's moves, what is known about each, and one pass over them.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::plan::Plan;
use super::score::{self, RawScore, UNBOUNDED};
use crate::control::{Counter, Halted};
use crate::eval::{DECIDED, Score};
use crate::game::Cell;
use crate::search::{Analysis, Bound};

/// A search below the root.
pub trait RootSearch: Send {
    /// Half the width of a first window, if scores are smooth enough for a narrow one to pay.
    fn aspiration_margin(&self) -> Option<RawScore> {
        None
    }

    /// Whether a move is too unlikely to be tried at this depth.
    fn prunes(&self, _: &RootMove, _depth: usize) -> bool {
        false
    }

    /// The root's score for its move number `index`, searched within `(alpha, beta)`. A score at or
    /// outside the window is only a bound.
    fn search_move(
        &mut self,
        root_move: &RootMove,
        index: usize,
        depth: usize,
        window: (RawScore, RawScore),
        counter: &mut Counter,
    ) -> Result<RawScore, Halted>;

    /// The best play after the move just searched.
    fn continuation(&self) -> &[Cell];

    /// Carries `line`, which starts at the root and has the decisive `score`, on to the end of the game. Says
    /// whether it got there.
    fn finish_line(&mut self, _line: &mut Vec<Cell>, _score: RawScore, _: &mut Counter) -> Result<bool, Halted> {
        Ok(true)
    }

    /// Whether more depth cannot improve on `score`, which has been decisive for `decisive_depths` depths.
    fn is_final(&self, score: RawScore, depth: usize, decisive_depths: usize) -> bool;

    /// Whether another thread is searching this move of the current node.
    fn is_taken(&self, _cell: Cell) -> bool {
        false
    }
}

/// A search for the best of the moves from `line` on, to one depth and within one window.
#[derive(Clone, Copy)]
pub struct Pass {
    pub line: usize,
    pub depth: usize,
    pub window: (RawScore, RawScore),
}

/// A forced win that another method has found.
pub struct KnownWin {
    /// To the end of the game.
    pub line: Vec<Cell>,
    /// No defence lasts longer.
    pub plies: usize,
}

#[derive(Clone)]
pub struct RootMove {
    pub cell: Cell,
    /// Whether it is worth a search for the best line only if all other moves lose.
    pub is_remote: bool,
    /// How much less likely than the likeliest move it is, in log-odds; 0 once it has been the best.
    pub policy_gap: f32,
    /// A score that it is known not to beat, once it is known to lose.
    pub lost: Option<RawScore>,
    /// In this pass; `-UNBOUNDED` for a move that is only known to be worse than the best.
    score: RawScore,
    /// What the latest search of it gave.
    latest: Option<(Pass, RawScore)>,
    continuation: Vec<Cell>,
    /// The decisive score for which the continuation reaches the end of the game.
    shown: Option<RawScore>,
    /// Spent on it at all depths.
    nodes: u64,
}

impl RootMove {
    pub fn new(cell: Cell) -> Self {
        Self {
            cell,
            is_remote: false,
            policy_gap: 0.0,
            lost: None,
            score: -UNBOUNDED,
            latest: None,
            continuation: Vec::new(),
            shown: None,
            nodes: 0,
        }
    }

    /// From now on it is searched like the likeliest move.
    pub fn trust(&mut self) {
        (self.is_remote, self.policy_gap) = (false, 0.0);
    }

    fn won(&self) -> Option<RawScore> {
        self.shown.filter(|&score| score::is_win(score))
    }

    /// A mate is claimed only with the whole line to show for it.
    fn finish_line(
        &mut self,
        score: RawScore,
        search: &mut impl RootSearch,
        counter: &mut Counter,
    ) -> Result<(), Halted> {
        if self.shown != Some(score) {
            let mut line = [&[self.cell], &self.continuation[..]].concat();
            if search.finish_line(&mut line, score, counter)? {
                (self.continuation, self.shown) = (line.split_off(1), Some(score));
            }
        }
        Ok(())
    }
}

#[derive(Clone)]
pub struct Root {
    moves: Vec<RootMove>,
    /// The answer if the search ended now.
    pub best: Analysis,
    /// How often the best move has changed lately.
    pub instability: f32,
    plan: Plan,
}

impl Root {
    /// `moves` are in the order to try first, and not empty.
    pub fn new(moves: Vec<RootMove>, plan: Plan) -> Self {
        Self { best: Analysis::unsearched(moves[0].cell), moves, instability: 0.0, plan }
    }

    /// Makes `win` the best line, and returns its score.
    pub fn adopt(&mut self, win: &KnownWin, depth: usize) -> RawScore {
        let score = score::win_in(win.plies);
        self.moves.retain(|other| other.cell != win.line[0]);
        let (continuation, shown) = (win.line[1..].to_vec(), Some(score));
        self.moves.insert(0, RootMove { continuation, shown, ..RootMove::new(win.line[0]) });
        self.best = self.analysis(Pass { line: 0, depth, window: (-UNBOUNDED, UNBOUNDED) }, 0, score);
        score
    }

    /// The best score of the pass. Its move ends up first in its line.
    pub fn search(
        &mut self,
        pass: Pass,
        search: &mut impl RootSearch,
        counter: &mut Counter,
    ) -> Result<RawScore, Halted> {
        let Pass { line, window: (mut alpha, beta), .. } = pass;
        let mut best = -UNBOUNDED;
        self.moves[line..].iter_mut().for_each(|root_move| root_move.score = -UNBOUNDED);
        // The first move sets the bar for the others, so all threads search it together.
        let mut queue: VecDeque<_> = (line..self.moves.len()).map(|index| (index, index > line)).collect();
        while let Some((index, may_wait)) = queue.pop_front() {
            let RootMove { cell, lost, is_remote, .. } = self.moves[index];
            let is_unlikely = is_remote || search.prunes(&self.moves[index], pass.depth);
            if lost.is_some_and(|lost| lost <= best) || is_unlikely && line == 0 && !score::is_loss(best) {
                continue;
            }
            if may_wait && search.is_taken(cell) {
                queue.push_back((index, false));
                continue;
            }
            let score = self.search_move(pass, index, alpha, search, counter)?;
            (best, alpha) = (best.max(score), alpha.max(score));
            if score >= beta {
                break;
            }
        }
        let rank = |each: &RootMove| (Reverse(each.score), each.lost.map(Reverse), each.is_remote);
        self.moves[line..].sort_by_key(rank);
        // Only now is a loss the position's, and not just one move's.
        if score::is_loss(best) {
            if best <= pass.window.0 {
                (self.moves[line].continuation, self.moves[line].shown) = (Vec::new(), None);
            }
            self.show(pass, line, best, search, counter)?;
        }
        Ok(best)
    }

    /// Searches one move, and takes in what that shows.
    fn search_move(
        &mut self,
        pass: Pass,
        index: usize,
        alpha: RawScore,
        search: &mut impl RootSearch,
        counter: &mut Counter,
    ) -> Result<RawScore, Halted> {
        let (window, root_move) = ((alpha, pass.window.1), &mut self.moves[index]);
        let nodes_before = counter.nodes();
        let found = search.search_move(root_move, index - pass.line, pass.depth, window, counter)?;
        root_move.nodes += counter.nodes() - nodes_before;
        // A win or a loss stays true when a later search, pruning differently, misses it.
        let score = found.min(root_move.lost.unwrap_or(UNBOUNDED)).max(root_move.won().unwrap_or(-UNBOUNDED));
        root_move.latest = Some((Pass { window, ..pass }, score));
        root_move.lost = (score::is_loss(score) && score < window.1).then_some(score).or(root_move.lost);
        if score > alpha {
            root_move.score = score;
            if root_move.shown != Some(score) {
                root_move.shown = None;
                root_move.continuation.clear();
                root_move.continuation.extend_from_slice(if score == found { search.continuation() } else { &[] });
            }
        }
        let (cell, is_lost) = (root_move.cell, root_move.lost.is_some());
        if score > alpha && !is_lost {
            if pass.line == 0 {
                root_move.trust();
                self.instability += f32::from(cell != self.best.best_move());
            }
            self.show(pass, index, score, search, counter)?;
        } else if is_lost && cell == self.best.best_move() {
            // If the search ends now, a move that has just been refuted must not be the answer.
            let hopeful = (0..self.moves.len()).filter(|&index| self.moves[index].lost.is_none());
            if let Some(index) = hopeful.min_by_key(|&index| self.moves[index].is_remote) {
                self.best = self.latest(index);
            }
        }
        Ok(score)
    }

    /// Makes this move the best of its line.
    fn show(
        &mut self,
        pass: Pass,
        index: usize,
        score: RawScore,
        search: &mut impl RootSearch,
        counter: &mut Counter,
    ) -> Result<(), Halted> {
        let is_mate = score::is_decisive(score);
        let needs_line = is_mate && self.plan.finishes_lines;
        let finished = if needs_line { self.moves[index].finish_line(score, search, counter) } else { Ok(()) };
        let analysis = self.analysis(pass, index, score);
        // A mate with its line is worth more than another without.
        if pass.line == 0 && !(is_mate && analysis.score.mate().is_none() && self.best.score.mate().is_some()) {
            self.best = analysis;
        }
        finished
    }

    /// The highest score that a move has reached in the latest pass, finished or not.
    pub fn top_score(&self) -> Option<RawScore> {
        self.moves.iter().map(|root_move| root_move.score).max()
    }

    /// The share of the nodes that went into the best move. It is large if the others were easy to refute.
    pub fn effort(&self) -> f32 {
        self.moves[0].nodes as f32 / self.moves.iter().map(|root_move| root_move.nodes).sum::<u64>().max(1) as f32
    }

    /// How many moves are worth a search and not known to lose.
    pub fn playable(&self) -> usize {
        self.moves.iter().filter(|root_move| root_move.lost.is_none() && !root_move.is_remote).count()
    }

    /// Sorts the moves of the first `lines`, whose passes are finished. They are never pruned again.
    pub fn sort_first(&mut self, lines: usize) {
        self.moves[..lines].sort_by_key(|root_move| Reverse(root_move.score));
        self.moves[..lines].iter_mut().for_each(RootMove::trust);
    }

    /// The best line so far, with the depth and window of the pass that is about to begin.
    pub fn under_way(&self, pass: Pass) -> Analysis {
        let Analysis { depth, window, .. } = self.analysis(pass, pass.line, 0);
        Analysis { depth, window, bound: Bound::Exact, ..self.best.clone() }
    }

    fn latest(&self, index: usize) -> Analysis {
        match self.moves[index].latest.filter(|&(_, score)| !score::is_decisive(score)) {
            Some((pass, score)) => self.analysis(pass, index, score),
            // It was less likely than the refuted move, so it must not make a bad position look level.
            None => Analysis {
                depth: self.best.depth,
                score: Score::Value(self.best.score.value().0.clamp(-DECIDED, 0)),
                ..Analysis::unsearched(self.moves[index].cell)
            },
        }
    }

    pub fn analysis(&self, pass: Pass, index: usize, score: RawScore) -> Analysis {
        let RootMove { cell, continuation, shown, .. } = &self.moves[index];
        let lacks_line = score::is_decisive(score) && self.plan.finishes_lines && *shown != Some(score);
        Analysis {
            depth: pass.depth,
            score: if lacks_line { Score::Value(DECIDED * score.signum()) } else { score::to_score(score) },
            bound: Bound::of(score, pass.window.0, pass.window.1),
            window: (score::to_value(pass.window.0), score::to_value(pass.window.1)),
            pv: [&[*cell], &continuation[..]].concat(),
            ..Analysis::unsearched(*cell)
        }
    }
}
