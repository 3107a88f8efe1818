//! How threads divide one tree, after ABDADA. Each postpones the moves that another has claimed, and joins in when
//! no others are left. Whoever finishes a move first reports the result, and the rest take it as their own.
//!
//! The table cannot do this. Threads order moves differently, so they reduce them differently, and an entry that
//! is a little too shallow, or on a principal line, settles nothing.

use super::ledger::{Report, Seat};
use super::node::Node;
use super::score::{Bound, Score};
use super::selective::Selective;
use crate::game::Cell;
use crate::search::Halted;

/// With less depth left, working twice costs less than telling each other.
const LEAST_SHARED_DEPTH: f32 = 1.0;
/// How much less deep than this thread would have searched another's result may be.
const DEPTH_TOLERANCE: f32 = 1.0;

/// One of the up to three searches of a move that has just been played.
#[derive(Clone, Copy)]
pub struct Trial {
    /// The window of the side that moved, and the depth before any reduction.
    pub node: Node,
    pub is_reduced: bool,
    /// Whether the move was played in a principal node.
    pub is_on_principal_line: bool,
}

/// Another thread's result for a trial.
#[derive(Clone)]
pub struct Answer {
    level: usize,
    score: Score,
    continuation: Vec<Cell>,
}

impl Trial {
    fn needs_continuation(self, score: Score) -> bool {
        self.node.is_principal() && score > self.node.alpha
    }

    fn find_answer(self, seat: Seat, level: usize, key: u64) -> Option<Answer> {
        let Node { depth, alpha, beta, .. } = self.node;
        let report = seat.reports(level, key).find(|report| {
            let is_deep_enough = report.depth + DEPTH_TOLERANCE >= depth && (self.is_reduced || !report.is_reduced);
            is_deep_enough && report.bound.settles(report.score, alpha, beta)
        })?;
        let score = report.score;
        let continuation = if self.needs_continuation(score) { seat.continuation(level, key, report)? } else { vec![] };
        Some(Answer { level, score, continuation })
    }
}

impl<'a> Selective<'a> {
    /// This thread's seat, if there are several and `node` is worth sharing.
    #[inline(always)]
    pub(super) fn seat_at(&self, node: Node) -> Option<Seat<'a>> {
        self.seat.filter(|_| node.depth >= LEAST_SHARED_DEPTH)
    }

    /// Runs `search` for `trial`, unless another thread has the result first.
    #[inline(always)]
    pub(super) fn share(
        &mut self,
        seat: Option<Seat>,
        trial: Trial,
        search: impl FnOnce(&mut Self) -> Result<Score, Halted>,
    ) -> Result<Score, Halted> {
        let Some(seat) = seat else { return search(self) };
        let (level, ply) = (self.open_trials.len(), self.board.ply());
        // With the tolerance, one iteration's reports would otherwise answer the next.
        let key = self.board.key() ^ self.root_depth as u64;
        // Every thread walks the principal line, though not always at the same time.
        if (trial.is_on_principal_line || seat.has_company(level))
            && let Some(answer) = trial.find_answer(seat, level, key)
        {
            return Ok(self.adopt(answer, ply));
        }
        seat.claim(level, self.board.key());
        self.open_trials.push((key, trial));
        let result = search(self);
        self.open_trials.pop();
        if let Ok(score) = result {
            let Trial { node: Node { depth, alpha, beta, .. }, is_reduced, .. } = trial;
            let report = Report { score, bound: Bound::of(score, alpha, beta), depth, is_reduced };
            seat.report(level, key, report, trial.needs_continuation(score).then(|| self.lines.at(ply)));
        }
        seat.release(level);
        self.answer.take_if(|answer| answer.level == level).map_or(result, |answer| Ok(self.adopt(answer, ply)))
    }

    /// Halts the search back to an open trial, if another thread has answered one.
    #[inline(always)]
    pub(super) fn heed_news(&mut self) -> Result<(), Halted> {
        let Some(seat) = self.seat.filter(|seat| seat.take_news()) else { return Ok(()) };
        let mut trials = self.open_trials.iter().enumerate();
        self.answer = trials.find_map(|(level, &(key, trial))| trial.find_answer(seat, level, key));
        if self.answer.is_some() { Err(Halted) } else { Ok(()) }
    }

    fn adopt(&mut self, answer: Answer, ply: usize) -> Score {
        self.undo_to(ply);
        self.lines.set(ply, &answer.continuation);
        answer.score
    }
}
