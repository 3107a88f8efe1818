//! Iterative deepening: aspiration windows, several best lines, and when to stop.

use std::time::Duration;

use super::root::{Descent, Pass, Root};
use super::score::{self, Score, UNBOUNDED};
use crate::game::Cell;
use crate::search::{Allowance, Halted, Monitor, Progress};

/// A shallower pass is over before a thread has started.
const FIRST_SHARED_DEPTH: usize = 5;

#[derive(Clone, Copy)]
pub struct Plan {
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
    /// One for each thread.
    descents: Vec<D>,
    plan: Plan,
    root: Root,
}

impl<D: Descent> Deepening<D> {
    /// `moves` are in the order to try first. Neither they nor `descents` may be empty.
    pub fn new(descents: Vec<D>, moves: &[Cell], plan: Plan) -> Self {
        let plan = Plan { lines: plan.lines.min(moves.len()), ..plan };
        Self { descents, plan, root: Root::new(moves, plan.lines > 1) }
    }

    pub fn run(mut self, monitor: &mut Monitor) -> Conclusion {
        let mut decisive_depths = 0;
        let mut scores = vec![0; self.plan.lines];
        for depth in 1..=self.plan.last_depth {
            let previous = scores[0];
            self.root.instability *= 0.6;
            for (line, score) in scores.iter_mut().enumerate() {
                match self.search_line(line, depth, *score, monitor) {
                    Ok(found) => *score = found,
                    Err(Halted) => return Conclusion { best: self.root.best, is_final: false },
                }
            }
            decisive_depths = if score::is_decisive(scores[0]) { decisive_depths + 1 } else { 0 };
            if scores.iter().all(|&score| self.descents[0].is_final(score, depth, decisive_depths)) {
                return Conclusion { best: self.root.best, is_final: true };
            }
            if self.has_thought_enough(depth, previous - scores[0], monitor.elapsed()) {
                break;
            }
        }
        Conclusion { best: self.root.best, is_final: false }
    }

    /// Finds the best of the moves from `line` on, widening the window until the score falls inside it.
    fn search_line(&mut self, line: usize, depth: usize, guess: Score, monitor: &mut Monitor) -> Result<Score, Halted> {
        let mut margin = 30 + guess.abs() / 8;
        let narrow = D::ASPIRES && depth >= 5 && !score::is_decisive(guess);
        let (mut alpha, mut beta) = if narrow { (guess - margin, guess + margin) } else { (-UNBOUNDED, UNBOUNDED) };
        loop {
            let pass = Pass { line, depth, window: (alpha, beta) };
            let score = self.search_pass(pass, monitor)?;
            monitor.report(self.root.progress(pass, line, score));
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

    /// All threads make the pass, each on a copy of the root, and the first to finish speaks for all. If time runs
    /// out first, the one with the best move so far does.
    fn search_pass(&mut self, pass: Pass, monitor: &mut Monitor) -> Result<Score, Halted> {
        if self.descents.len() == 1 || pass.depth < FIRST_SHARED_DEPTH {
            return self.root.search(pass, &mut self.descents[0], monitor);
        }
        let attempts = monitor.race(&mut self.descents, |descent, monitor| {
            let mut root = self.root.clone();
            (root.search(pass, descent, monitor), root)
        });
        let furthest = attempts.into_iter().max_by_key(|(result, root)| (result.is_ok(), root.top_score()));
        let (result, root) = furthest.ok_or(Halted)?;
        self.root = root;
        result
    }

    /// Spends nothing on a forced move, and more while the best move changes or its score falls.
    fn has_thought_enough(&self, depth: usize, fall: Score, elapsed: Duration) -> bool {
        if self.plan.plays && self.root.playable() == 1 && self.plan.lines == 1 && depth >= 4 {
            return true;
        }
        let worry = 1.0 + 0.5 * self.root.instability.min(3.0) + (fall as f32 / 150.0).clamp(0.0, 1.0);
        // The next depth takes about as long as all before it.
        let target = self.plan.allowance.and_then(|allowance| allowance.target);
        target.is_some_and(|target| elapsed >= target.mul_f32(0.55 * worry))
    }
}
