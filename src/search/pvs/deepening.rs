//! Iterative deepening: aspiration windows, several best lines, and when to stop.

use super::plan::Plan;
use super::root::{KnownWin, Pass, Root, RootMove, RootSearch};
use super::score::{self, RawScore, UNBOUNDED};
use crate::control::{Counter, Halted, Reporter, race};
use crate::search::Analysis;
use crate::search::parameters::*;
use crate::search::ranking::Ranking;

pub struct Conclusion {
    pub best: Analysis,
    /// Empty, unless several lines were searched.
    pub ranking: Ranking,
    /// Whether the search ended because nothing was left to learn.
    pub is_final: bool,
}

pub struct Deepening<'a, D> {
    reporter: &'a Reporter<'a, Analysis>,
    /// One for each thread.
    searches: &'a mut [D],
    plan: Plan,
    root: Root,
    ranking: Ranking,
}

impl<'a, D: RootSearch> Deepening<'a, D> {
    /// `moves` are in the order to try first. Neither they nor `searches` may be empty.
    pub fn new(searches: &'a mut [D], moves: Vec<RootMove>, plan: Plan, reporter: &'a Reporter<Analysis>) -> Self {
        let plan = Plan { multi_pv: plan.multi_pv.min(moves.len()), ..plan };
        Self { reporter, searches, plan, root: Root::new(moves, plan), ranking: Ranking::default() }
    }

    pub fn knowing(mut self, win: Option<&KnownWin>) -> Self {
        if let Some(win) = win {
            self.root.adopt(win, 0);
        }
        self
    }

    pub fn run(self, counter: &mut Counter) -> Conclusion {
        self.run_with(counter, |_, _| None)
    }

    /// Before it goes deeper, it shows the best line so far to `interlude`, which may find a win by other means.
    pub fn run_with(
        mut self,
        counter: &mut Counter,
        mut interlude: impl FnMut(&Analysis, &mut Counter) -> Option<KnownWin>,
    ) -> Conclusion {
        let mut decisive_depths = 0;
        let mut scores = vec![0; self.plan.multi_pv];
        for depth in 1..=self.plan.last_depth {
            let previous = scores[0];
            self.root.instability *= INSTABILITY_DECAY;
            if self.search_depth(depth, &mut scores, counter).is_err() {
                break;
            }
            decisive_depths = if score::is_decisive(scores[0]) { decisive_depths + 1 } else { 0 };
            if scores.iter().all(|&score| self.searches[0].is_final(score, depth, decisive_depths)) {
                return self.conclude(true);
            }
            let has_mate = self.plan.mate_plies.is_some_and(|plies| scores[0] >= score::win_in(plies));
            if has_mate || self.has_thought_enough(depth, previous - scores[0], counter) {
                break;
            }
            if let Some(win) = interlude(&self.root.best, counter) {
                scores[0] = self.root.adopt(&win, depth);
                self.reporter.report(self.root.best.clone(), counter.totals());
                // A quicker win is worth more time only in analysis.
                if self.plan.plays {
                    break;
                }
            }
        }
        self.conclude(false)
    }

    fn conclude(self, is_final: bool) -> Conclusion {
        Conclusion { best: self.root.best, ranking: self.ranking, is_final }
    }

    /// Searches every line, with `scores` as the guesses, and leaves the new ones there, best first.
    fn search_depth(&mut self, depth: usize, scores: &mut [RawScore], counter: &mut Counter) -> Result<(), Halted> {
        if let [score] = scores {
            return self.search_line(0, depth, *score, counter).map(|(_, found)| *score = found);
        }
        let mut lines = Vec::new();
        let result = scores.iter_mut().enumerate().try_for_each(|(line, score)| {
            let (pass, found) = self.search_line(line, depth, *score, counter)?;
            lines.push(self.root.analysis(pass, line, found));
            *score = found;
            Ok(())
        });
        // Each line prunes in its own way, so a later one may come out above an earlier.
        scores.sort_unstable_by(|one, other| other.cmp(one));
        self.root.sort_first(lines.len());
        let best = &self.root.best;
        let is_news = |known: &Analysis| known.best_move() != best.best_move() || best.score.mate().is_some();
        if lines.is_empty() && self.ranking.best().is_none_or(is_news) {
            lines.push(best.clone());
        }
        self.ranking.lead(lines, self.reporter, counter.totals());
        self.root.best = self.ranking.best().unwrap_or(best).clone();
        result
    }

    /// Finds the best of the moves from `line` on, widening the window until the score falls inside it.
    fn search_line(
        &mut self,
        line: usize,
        depth: usize,
        guess: RawScore,
        counter: &mut Counter,
    ) -> Result<(Pass, RawScore), Halted> {
        let least_margin = self.searches[0].aspiration_margin();
        let mut margin = least_margin.unwrap_or(0) + guess.abs() / ASPIRATION_DIVISOR;
        let narrow = least_margin.is_some() && depth >= ASPIRATION_DEPTH && !score::is_decisive(guess);
        let (mut alpha, mut beta) = if narrow { (guess - margin, guess + margin) } else { (-UNBOUNDED, UNBOUNDED) };
        loop {
            let pass = Pass { line, depth, window: (alpha, beta) };
            if self.plan.multi_pv == 1 {
                self.reporter.remember(self.root.under_way(pass));
            }
            let score = self.search_pass(pass, counter)?;
            if self.plan.multi_pv == 1 {
                self.reporter.report(self.root.analysis(pass, line, score), counter.totals());
            }
            margin *= 2;
            let widened =
                |bound: RawScore| if bound.abs() > ASPIRATION_LIMIT { UNBOUNDED * bound.signum() } else { bound };
            if score <= alpha {
                alpha = widened(score - margin).min(score - 1);
            } else if score >= beta {
                beta = widened(score + margin).max(score + 1);
            } else {
                return Ok((pass, score));
            }
        }
    }

    /// All threads make the pass, each on a copy of the root, and the first to finish speaks for all. If time runs
    /// out first, the one with the best move so far does.
    fn search_pass(&mut self, pass: Pass, counter: &mut Counter) -> Result<RawScore, Halted> {
        if self.searches.len() == 1 || pass.depth < FIRST_SHARED_DEPTH {
            return self.root.search(pass, &mut self.searches[0], counter);
        }
        let attempts = race(counter, self.searches.iter_mut(), |search, counter| {
            let mut root = self.root.clone();
            (root.search(pass, search, counter), root)
        });
        let furthest = attempts.into_iter().max_by_key(|(result, root)| (result.is_ok(), root.top_score()));
        let (result, root) = furthest.ok_or(Halted)?;
        self.root = root;
        result
    }

    /// Spends nothing on a forced move, and more while the best move changes, its score falls or it has close rivals.
    fn has_thought_enough(&self, depth: usize, fall: RawScore, counter: &Counter) -> bool {
        if self.plan.plays && self.root.playable() == 1 && self.plan.multi_pv == 1 && depth >= FORCED_MOVE_DEPTH {
            return true;
        }
        let worry = 1.0
            + INSTABILITY_TIME * self.root.instability.min(INSTABILITY_LIMIT)
            + (fall as f32 / FALLING_SCORE).clamp(0.0, 1.0);
        let rivalry = 1.0 + EFFORT_TIME * (USUAL_EFFORT - self.root.effort());
        let target = self.plan.allowance.and_then(|allowance| allowance.target);
        target
            .zip(counter.thinking_time())
            .is_some_and(|(target, elapsed)| elapsed >= target.mul_f32(SOFT_TIME_SHARE * worry * rivalry))
    }
}
