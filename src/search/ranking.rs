//! The lines of a search for several, best first. A client keeps the latest line of each rank, so all are reported
//! together: one alone could repeat the move of another rank, or outscore a higher one.

use std::cmp::Reverse;

use super::{Analysis, Bound};
use crate::control::{Reporter, Totals};
use crate::eval::{DECIDED, Score, Value};

#[derive(Clone, Default)]
pub struct Ranking(Vec<Analysis>);

impl Ranking {
    pub fn best(&self) -> Option<&Analysis> {
        self.0.first()
    }

    /// Puts `leaders` first, and reports every line. Earlier lines of other moves keep the ranks that are left.
    pub fn lead(&mut self, mut leaders: Vec<Analysis>, reporter: &Reporter<Analysis>, totals: Totals) {
        leaders.sort_by_key(|line| Reverse(line.score.merit()));
        let Some(lowest) = leaders.last().map(|line| line.score) else { return };
        let (mut rest, places) = (self.0.clone(), self.0.len().saturating_sub(leaders.len()));
        rest.retain(|line| leaders.iter().all(|leader| leader.best_move() != line.best_move()));
        rest.truncate(places);
        // A mate is claimed only with its line, so losses that outlast the leaders' must all go without a distance.
        let lacks_lines =
            matches!(lowest, Score::Loss(_)) && rest.iter().any(|line| !matches!(line.score, Score::Loss(_)));
        let ceiling = if lacks_lines { Score::Value(-DECIDED) } else { lowest };
        for line in &mut leaders {
            line.score = std::cmp::max_by_key(line.score, ceiling, |score| score.merit());
            // The lines share the depth that all have reached.
            line.depth = rest.first().map_or(line.depth, |earlier| earlier.depth);
        }
        for line in rest.iter_mut().filter(|line| line.score.merit() > ceiling.merit()) {
            line.score = ceiling;
            if let Score::Value(value) = ceiling {
                (line.bound, line.window) = (Bound::Upper, (Value(value), Value::INFINITY));
            }
        }
        let ranked = |(line, rank): (Analysis, usize)| Analysis { rank: Some(rank), verdict: None, ..line };
        self.0 = leaders.into_iter().chain(rest).zip(1..).map(ranked).collect();
        self.0.iter().for_each(|line| reporter.report(line.clone(), totals));
        reporter.remember(self.0[0].clone());
    }

    /// The first line, once `answer` is that. There are no ranks in a search for one line.
    pub fn conclude(&mut self, answer: Analysis, reporter: &Reporter<Analysis>, totals: Totals) -> Analysis {
        let verdict = answer.verdict;
        match self.best() {
            None => return answer,
            Some(best) if (best.score, best.pv()) == (answer.score, answer.pv()) => {}
            Some(_) => self.lead(vec![answer], reporter, totals),
        }
        Analysis { verdict, ..self.0[0].clone() }
    }
}
