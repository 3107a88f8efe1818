//! How threads divide one tree, after ABDADA, a parallel alpha-beta.
//! Each postpones the moves that another has claimed, and joins in when
//! no others are left. Whoever finishes a move first reports the result, and the rest take it as their own.
//!
//! The table cannot do this. Threads order moves differently, so they reduce them differently, and an entry that
//! is a little too shallow, or on a principal line, settles nothing.

use arrayvec::ArrayVec;

use super::busy_table::{BusyView, MoveResult};
use super::node::Node;
use super::score::RawScore;
use crate::control::Halted;
use crate::game::Cell;
use crate::search::Bound;
use crate::search::parameters::*;
use crate::tactics::MAX_PLY;

/// Why a node was left without a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    Halted,
    /// Another thread has the result of a subsearch that this node is part of.
    Answered,
}

impl From<Halted> for Interruption {
    fn from(_: Halted) -> Self {
        Self::Halted
    }
}

/// One of the up to three searches of a move that has just been played.
#[derive(Clone, Copy)]
pub struct Subsearch {
    /// The window of the side that moved, and the depth before any reduction.
    pub node: Node,
    pub is_reduced: bool,
    /// Whether the move was played in a principal node.
    pub is_on_pv: bool,
}

/// Another thread's result for a subsearch.
#[derive(Clone)]
pub struct SharedResult {
    level: usize,
    pub score: RawScore,
    pub continuation: Vec<Cell>,
}

impl Subsearch {
    fn needs_continuation(self, score: RawScore) -> bool {
        self.node.is_pv() && score > self.node.alpha
    }

    fn find_answer(self, busy: BusyView, level: usize, key: u64) -> Option<SharedResult> {
        let Node { depth, alpha, beta, .. } = self.node;
        let report = busy.reports(level, key).find(|report| {
            let is_deep_enough =
                report.depth + SHARED_DEPTH_TOLERANCE >= depth && (self.is_reduced || !report.is_reduced);
            is_deep_enough && report.bound.settles(report.score, alpha, beta)
        })?;
        let score = report.score;
        let continuation = if self.needs_continuation(score) { busy.continuation(level, key, report)? } else { vec![] };
        Some(SharedResult { level, score, continuation })
    }
}

/// One thread's part in the division of labour.
#[derive(Clone)]
pub struct Abdada<'a> {
    /// `None` on one thread.
    pub busy: Option<BusyView<'a>>,
    /// The shared subsearches on the current line, each with the key that it is reported under.
    open: ArrayVec<(u64, Subsearch), MAX_PLY>,
    /// Set while the search returns to the open subsearch that it answers.
    answer: Option<SharedResult>,
}

impl<'a> Abdada<'a> {
    pub fn new(busy: Option<BusyView<'a>>) -> Self {
        Self { busy, open: ArrayVec::new(), answer: None }
    }

    /// This thread's view, if there are several and `node` is worth sharing.
    #[inline(always)]
    pub fn busy_at(&self, node: Node) -> Option<BusyView<'a>> {
        self.busy.filter(|_| node.depth >= LEAST_SHARED_DEPTH)
    }

    /// Whether another thread is searching the move that leads from the current node to `key`.
    #[inline(always)]
    pub fn is_taken(&self, key: impl FnOnce() -> u64) -> bool {
        self.busy.is_some_and(|busy| busy.is_taken(self.open.len(), key()))
    }

    /// Claims the position `key` for `subsearch`, unless another thread has its result already.
    #[inline(always)]
    pub fn begin(&mut self, busy: BusyView, subsearch: Subsearch, key: u64, root_depth: usize) -> Option<SharedResult> {
        // With the tolerance, one iteration's reports would otherwise answer the next.
        let (level, report_key) = (self.open.len(), key ^ root_depth as u64);
        // Every thread walks the principal variation, though not always at the same time.
        if (subsearch.is_on_pv || busy.has_company(level))
            && let Some(answer) = subsearch.find_answer(busy, level, report_key)
        {
            return Some(answer);
        }
        busy.claim(level, key);
        self.open.push((report_key, subsearch));
        None
    }

    /// Ends the latest subsearch: reports its score, or returns the answer for which it was interrupted.
    #[inline(always)]
    pub fn end(&mut self, busy: BusyView, score: Option<RawScore>, continuation: &[Cell]) -> Option<SharedResult> {
        let (key, subsearch) = self.open.pop()?;
        let level = self.open.len();
        if let Some(score) = score {
            let Subsearch { node: Node { depth, alpha, beta, .. }, is_reduced, .. } = subsearch;
            let report = MoveResult { score, bound: Bound::of(score, alpha, beta), depth, is_reduced };
            busy.report(level, key, report, subsearch.needs_continuation(score).then_some(continuation));
        }
        busy.release(level);
        self.answer.take_if(|answer| answer.level == level)
    }

    /// Interrupts the search back to an open subsearch, if another thread has answered one.
    #[inline(always)]
    pub fn heed_news(&mut self) -> Result<(), Interruption> {
        let Some(busy) = self.busy.filter(|busy| busy.take_news()) else { return Ok(()) };
        let mut open = self.open.iter().enumerate();
        self.answer = open.find_map(|(level, &(key, subsearch))| subsearch.find_answer(busy, level, key));
        if self.answer.is_some() { Err(Interruption::Answered) } else { Ok(()) }
    }
}
