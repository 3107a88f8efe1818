//! The observer of a search for a move: it counts nodes, reports root moves and traces steps.

use super::observer::{Observer, Role, State};
use super::tree::BoardTree;
use crate::control::{Counter, Halted, Reporter};
use crate::eval::{Score, Value};
use crate::game::Cell;
use crate::search::Analysis;

/// What has just happened at a node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepKind {
    /// The search has reached it, and will now try its moves.
    Enter,
    /// The search has reached it and valued it: the game is over, or the depth is used up.
    Leaf,
    /// It has taken in the value of one more child.
    Update,
    /// α has reached β, so it returns.
    #[non_exhaustive]
    Cut {
        /// The moves that are never tried; there may be none.
        skipped: Vec<Cell>,
    },
}

impl StepKind {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Enter => "enter",
            Self::Leaf => "leaf",
            Self::Update => "update",
            Self::Cut { .. } => "cut",
        }
    }
}

/// One step of a textbook search, with the node's variables after it. The side to move at the root is MAX.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What has happened.
    pub kind: StepKind,
    /// The moves from the root to the node.
    pub path: Vec<Cell>,
    /// Who chooses at the node.
    pub role: Role,
    /// The node's v so far. Under alpha-beta, what it returns may be only a bound on its true value.
    pub value: Value,
    /// The most that MAX is already sure of; minus infinity under minimax.
    pub alpha: Value,
    /// The least that MIN is already sure of; infinity under minimax.
    pub beta: Value,
    /// The nodes visited so far, the root included.
    pub nodes: u64,
}

/// Who hears about a search: after each root move, and at each traced step.
pub struct Listener<'a> {
    pub reporter: Option<&'a Reporter<'a, Analysis>>,
    pub on_step: &'a mut dyn FnMut(Step),
}

/// With `TRACE` off, the tracing code is compiled away.
pub struct Relay<'r, 'c, 'l, const TRACE: bool> {
    pub counter: &'r mut Counter<'c>,
    pub listener: &'r mut Listener<'l>,
    pub depth: usize,
    pub deepest_traced_ply: usize,
    /// The state of the root after its last finished move.
    pub root: Option<Analysis>,
}

impl<const TRACE: bool> Relay<'_, '_, '_, TRACE> {
    #[inline(always)]
    fn trace(&mut self, tree: &impl BoardTree, state: State, kind: impl FnOnce() -> StepKind) {
        if TRACE && tree.ply() <= self.deepest_traced_ply {
            let (State { role, v: value, alpha, beta }, nodes) = (state, self.counter.nodes());
            (self.listener.on_step)(Step { kind: kind(), path: tree.path(), role, value, alpha, beta, nodes });
        }
    }

    #[cold]
    fn report_root(&mut self, tree: &impl BoardTree, state: State, child: Cell) {
        let pv = tree.best_line();
        let analysis = Analysis {
            depth: self.depth,
            score: Score::from_value(state.v, pv.len()),
            window: (state.alpha, state.beta),
            current_move: Some(child),
            pv,
            ..Analysis::unsearched(child)
        };
        self.listener.reporter.inspect(|reporter| reporter.report(analysis.clone(), self.counter.totals()));
        self.root = Some(analysis);
    }
}

impl<T: BoardTree, const TRACE: bool> Observer<T> for Relay<'_, '_, '_, TRACE> {
    #[inline(always)]
    fn enter(&mut self, tree: &T, state: State) -> Result<(), Halted> {
        self.counter.visit().map(|()| self.trace(tree, state, || StepKind::Enter))
    }

    #[inline(always)]
    fn leaf(&mut self, tree: &T, state: State) -> Result<(), Halted> {
        self.counter.visit().map(|()| self.trace(tree, state, || StepKind::Leaf))
    }

    #[inline(always)]
    fn update(&mut self, tree: &T, state: State, child: T::Move) {
        self.trace(tree, state, || StepKind::Update);
        if tree.ply() == 0 {
            self.report_root(tree, state, tree.cell(child));
        }
    }

    #[inline(always)]
    fn cut(&mut self, tree: &T, state: State, mut skipped: T::Moves) {
        self.trace(tree, state, || StepKind::Cut {
            skipped: std::iter::from_fn(|| tree.next_move(&mut skipped)).map(|cell| tree.cell(cell)).collect(),
        });
    }
}
