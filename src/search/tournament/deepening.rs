//! Iterative deepening at the root: aspiration windows, several best lines, and when to stop.

use std::cmp::Reverse;
use std::time::Duration;

use super::score::{self, Score, UNBOUNDED};
use crate::game::Cell;
use crate::search::{Allowance, Halted, Monitor, Progress};

/// A search below the root.
pub trait Descent {
    /// Whether scores are smooth enough for a narrow first window to pay.
    const ASPIRES: bool;

    /// The root's score for `cell`, its move number `index`, searched within `(alpha, beta)`. A score at or
    /// outside the window is only a bound.
    fn search_move(
        &mut self,
        cell: Cell,
        index: usize,
        depth: usize,
        window: (Score, Score),
        monitor: &mut Monitor,
    ) -> Result<Score, Halted>;

    /// The best play after the move just searched.
    fn continuation(&self) -> &[Cell];

    /// Whether more depth cannot improve on `score`, which has been decisive for `decisive_depths` depths.
    fn is_final(&self, score: Score, depth: usize, decisive_depths: usize) -> bool;
}

#[derive(Clone)]
struct RootMove {
    cell: Cell,
    /// In this iteration; `-UNBOUNDED` for a move that is only known to be worse than the best.
    score: Score,
    /// A score that it is known not to beat, once it is known to lose.
    lost: Option<Score>,
    continuation: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub first_depth: usize,
    pub last_depth: usize,
    pub lines: usize,
    pub allowance: Option<Allowance>,
    /// Whether only the move matters, so that a forced one needs no deep search.
    pub plays: bool,
}

pub struct Conclusion {
    pub best: Progress,
    /// Whether the search ended because nothing was left to learn.
    pub is_final: bool,
}

pub struct Deepening<D> {
    descent: D,
    plan: Plan,
    moves: Vec<RootMove>,
    best: Progress,
    /// How often the best move has changed lately.
    instability: f32,
}

impl<D: Descent> Deepening<D> {
    /// `moves` are in the order to try first, and not empty.
    pub fn new(descent: D, moves: &[Cell], plan: Plan) -> Self {
        let root_move = |&cell| RootMove { cell, score: -UNBOUNDED, lost: None, continuation: Vec::new() };
        let plan = Plan { lines: plan.lines.min(moves.len()), ..plan };
        let best = Progress::unsearched(moves[0]);
        Self { descent, plan, moves: moves.iter().map(root_move).collect(), best, instability: 0.0 }
    }

    pub fn run(mut self, monitor: &mut Monitor) -> Conclusion {
        let mut decisive_depths = 0;
        let mut scores = vec![0; self.plan.lines];
        for depth in self.plan.first_depth..=self.plan.last_depth {
            let previous = scores[0];
            self.instability *= 0.6;
            for (line, score) in scores.iter_mut().enumerate() {
                match self.search_line(line, depth, *score, monitor) {
                    Ok(found) => *score = found,
                    Err(Halted) => return Conclusion { best: self.best, is_final: false },
                }
            }
            decisive_depths = if score::is_decisive(scores[0]) { decisive_depths + 1 } else { 0 };
            if scores.iter().all(|&score| self.descent.is_final(score, depth, decisive_depths)) {
                return Conclusion { best: self.best, is_final: true };
            }
            if self.has_thought_enough(depth, previous - scores[0], monitor.elapsed()) {
                break;
            }
        }
        Conclusion { best: self.best, is_final: false }
    }

    /// Finds the best of the moves from `line` on, widening the window until the score falls inside it.
    fn search_line(&mut self, line: usize, depth: usize, guess: Score, monitor: &mut Monitor) -> Result<Score, Halted> {
        let mut margin = 30 + guess.abs() / 8;
        let narrow = D::ASPIRES && depth >= 5 && !score::is_decisive(guess);
        let (mut alpha, mut beta) = if narrow { (guess - margin, guess + margin) } else { (-UNBOUNDED, UNBOUNDED) };
        loop {
            let score = self.search_moves(line, depth, (alpha, beta), monitor)?;
            monitor.report(self.progress(line, line, depth, score, (alpha, beta)));
            margin *= 2;
            let widened = |bound: Score| if bound.abs() > 2000 { UNBOUNDED * bound.signum() } else { bound };
            if score <= alpha {
                alpha = widened(score - margin).min(score - 1);
            } else if score >= beta {
                beta = widened(score + margin).max(score + 1);
            } else {
                return Ok(score);
            }
        }
    }

    fn search_moves(
        &mut self,
        line: usize,
        depth: usize,
        window @ (mut alpha, beta): (Score, Score),
        monitor: &mut Monitor,
    ) -> Result<Score, Halted> {
        let mut best = -UNBOUNDED;
        self.moves[line..].iter_mut().for_each(|root_move| root_move.score = -UNBOUNDED);
        for index in line..self.moves.len() {
            let RootMove { cell, lost, .. } = self.moves[index];
            if lost.is_some_and(|lost| lost <= best) {
                continue;
            }
            let score = self.descent.search_move(cell, index - line, depth, (alpha, beta), monitor)?;
            best = best.max(score);
            let root_move = &mut self.moves[index];
            root_move.lost = (score::is_loss(score) && score < beta).then_some(score);
            if score <= alpha {
                continue;
            }
            root_move.score = score;
            root_move.continuation.clear();
            root_move.continuation.extend_from_slice(self.descent.continuation());
            if line == 0 {
                self.instability += f32::from(cell != self.best.best_move());
                self.best = self.progress(0, index, depth, score, window);
            }
            alpha = score;
            if score >= beta {
                break;
            }
        }
        self.moves[line..].sort_by_key(|root_move| (Reverse(root_move.score), root_move.lost.is_some()));
        // If time runs out while the window is widened, a move known to lose must not be the answer.
        if line == 0 && best <= window.0 && self.moves[0].cell != self.best.best_move() {
            self.best = self.progress(0, 0, depth, best, window);
        }
        Ok(best)
    }

    fn progress(&self, line: usize, index: usize, depth: usize, score: Score, window: (Score, Score)) -> Progress {
        let RootMove { cell, continuation, .. } = &self.moves[index];
        let mut progress = Progress {
            depth,
            value: score::to_value(score),
            alpha: score::to_value(window.0),
            beta: score::to_value(window.1),
            plies_to_end: score::plies_to_end(score),
            rank: (self.plan.lines > 1).then_some(line + 1),
            ..Progress::unsearched(*cell)
        };
        progress.pv.extend(continuation);
        progress
    }

    /// Spends nothing on a forced move, and more while the best move changes or its score falls.
    fn has_thought_enough(&self, depth: usize, fall: Score, elapsed: Duration) -> bool {
        let playable = self.moves.iter().filter(|root_move| root_move.lost.is_none()).count();
        if self.plan.plays && playable == 1 && self.plan.lines == 1 && depth >= 4 {
            return true;
        }
        let worry = 1.0 + 0.5 * self.instability.min(3.0) + (fall as f32 / 150.0).clamp(0.0, 1.0);
        // The next depth takes about as long as all before it.
        let target = self.plan.allowance.and_then(|allowance| allowance.target);
        target.is_some_and(|target| elapsed >= target.mul_f32(0.55 * worry))
    }
}
