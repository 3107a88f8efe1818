//! A textbook search for a move: one pass, or deeper and deeper ones.

use super::any_board::AnyBoard;
use super::method::Method;
use super::observer::Role;
use super::relay::{Listener, Relay};
use super::small_board::SmallBoard;
use super::tree::BoardTree;
use crate::control::{Counter, Halted, Limits};
use crate::eval::{Eval, Score, Value};
use crate::game::{Cell, MAX_CELLS, Position};
use crate::search::Analysis;

/// Minimax or alpha-beta as the textbook has it: no table, moves in reading order, and the first best move kept.
#[derive(Clone, Copy, Debug)]
pub struct Textbook {
    method: Method,
    eval: Eval,
    pub(super) depth: Option<usize>,
    /// The deepest ply whose steps are reported.
    trace: Option<usize>,
}

/// How one pass ended.
pub(super) struct PassEnd {
    /// The root after its last finished move; `None` if there was none.
    pub root: Option<Analysis>,
    /// The root's value, unless the pass was halted.
    pub value: Result<Value, Halted>,
    met_horizon: bool,
}

impl PassEnd {
    /// The answer, if the pass has compared every move.
    pub fn answer(&self, moves: &[Cell]) -> Option<Analysis> {
        // At depth 0 the root is the only leaf.
        let score = Score::from_value(self.value.ok()?, 0);
        Some(self.root.clone().unwrap_or_else(|| Analysis { score, ..Analysis::unsearched(moves[0]) }))
    }
}

impl Textbook {
    /// A search to the end of the game, with [`Eval::Lines`].
    pub fn new(method: Method) -> Self {
        Self { method, eval: Eval::default(), depth: None, trace: None }
    }

    /// Stops this many plies below the root, and uses the evaluation there. At 0 the root is the only leaf.
    #[must_use]
    pub fn with_depth(self, plies: usize) -> Self {
        Self { depth: Some(plies.min(MAX_CELLS)), ..self }
    }

    /// Values the leaves in this way.
    #[must_use]
    pub fn with_eval(self, eval: Eval) -> Self {
        Self { eval, ..self }
    }

    pub(crate) fn with_trace(self, trace: Option<usize>) -> Self {
        Self { trace, ..self }
    }

    fn root_window(&self) -> (Value, Value) {
        if self.method == Method::Minimax { (Value::NEG_INFINITY, Value::INFINITY) } else { self.eval.root_window() }
    }

    /// One pass, or with an open-ended limit and no depth, deeper and deeper passes.
    pub(crate) fn search(
        &self,
        position: &Position,
        limits: &Limits,
        moves: &[Cell],
        counter: &mut Counter,
        listener: &mut Listener,
    ) -> Analysis {
        let depth = limits.depth.or(self.depth);
        let last = depth.unwrap_or(position.empty_count());
        let first = if depth.is_none() && limits.is_open_ended() { 1 } else { last };
        let mut best: Option<Analysis> = None;
        for depth in first..=last {
            if let Some(reporter) = listener.reporter {
                let so_far = best.clone().unwrap_or_else(|| Analysis::unsearched(moves[0]));
                reporter.remember(Analysis { depth, window: self.root_window(), current_move: None, ..so_far });
            }
            let pass = self.pass(position, moves, depth, counter, listener);
            let Some(answer) = pass.answer(moves) else { return self.cut_short(best, pass.root, moves) };
            best = Some(answer);
            if !pass.met_horizon {
                break;
            }
        }
        best.unwrap_or_else(|| Analysis::unsearched(moves[0]))
    }

    /// The answer when a pass is halted: that of the last `whole` pass, or else the best of its own `partial` root.
    /// But if that move is one of those it has finished, and they all lose, any other is a better hope.
    fn cut_short(&self, whole: Option<Analysis>, partial: Option<Analysis>, moves: &[Cell]) -> Analysis {
        let is_lost = |root: &Analysis| root.score.value() == self.eval.root_window().0;
        let Some(partial) = partial else { return whole.unwrap_or_else(|| Analysis::unsearched(moves[0])) };
        let finished = moves.iter().position(|&cell| Some(cell) == partial.current_move).map_or(0, |last| last + 1);
        let (tried, untried) = moves.split_at(finished);
        let stands = whole.as_ref().is_some_and(|whole| is_lost(whole) || !tried.contains(&whole.best_move()));
        match untried.first() {
            Some(&next) if is_lost(&partial) && !stands => Analysis::unsearched(next),
            _ => whole.unwrap_or(partial),
        }
    }

    pub(super) fn pass(
        &self,
        position: &Position,
        moves: &[Cell],
        depth: usize,
        counter: &mut Counter,
        listener: &mut Listener,
    ) -> PassEnd {
        // Looking at the clock would be a good part of the cost of a tic-tac-toe node.
        let stride = (4096 / position.board().area() as u64).max(8);
        counter.with_stride(stride, |counter| match SmallBoard::new(position, moves, self.eval, depth) {
            Some(tree) => self.walk(tree, depth, counter, listener),
            None => self.walk(AnyBoard::new(position, moves.to_vec(), self.eval, depth), depth, counter, listener),
        })
    }

    pub(super) fn walk(
        &self,
        tree: impl BoardTree,
        depth: usize,
        counter: &mut Counter,
        listener: &mut Listener,
    ) -> PassEnd {
        match self.trace {
            Some(_) => self.observe::<true>(tree, depth, counter, listener),
            None => self.observe::<false>(tree, depth, counter, listener),
        }
    }

    fn observe<const TRACE: bool>(
        &self,
        mut tree: impl BoardTree,
        depth: usize,
        counter: &mut Counter,
        listener: &mut Listener,
    ) -> PassEnd {
        let mut relay =
            Relay::<TRACE> { counter, listener, depth, deepest_traced_ply: self.trace.unwrap_or(0), root: None };
        let value = self.method.value(&mut tree, Role::Max, self.root_window(), &mut relay);
        PassEnd { root: relay.root, value, met_horizon: tree.met_horizon() }
    }
}
