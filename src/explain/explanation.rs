//! A request that has been searched once, to know its outcome and that it ends.

use std::io;
use std::rc::Rc;

use super::breakdown::Breakdown;
use super::conventions::{Arranged, Conventions, Order};
use super::error::ExplainError;
use super::game_tree::{Edge, GameTree};
use super::number::{Number, Scale};
use super::request::{Request, Subject};
use super::steps::{Census, WalkStep, Walker};
use crate::control::{Counter, Halted};
use crate::eval::{Eval, Heuristic, Value};
use crate::search::Bound;
use crate::textbook::{Method, Role, Tree};

/// The searches for true values may take this many times the nodes allowed to the search that is shown.
const SIDE_SEARCHES: u64 = 4;

pub struct Explanation<'r> {
    pub request: &'r Request,
    pub root: GameTree<'r>,
    scale: Rc<Scale>,
    pub window: (Value, Value),
    pub value: Value,
    pub bound: Bound,
    pub best_line: Vec<Edge>,
    pub census: Census,
}

/// What minimax would say of the root's moves.
pub struct Truth {
    pub value: Value,
    /// All that have that value, in reading order.
    pub best_moves: Vec<Edge>,
}

impl<'r> Explanation<'r> {
    pub fn new(request: &'r Request) -> Result<Self, ExplainError> {
        request.check()?;
        let scale = Rc::new(match &request.subject {
            Subject::Board(_) => Scale::Whole,
            Subject::Numbers(tree) => Scale::ranks(tree.leaves().chain(request.alpha).chain(request.beta)),
        });
        let root = game_tree(request, request.eval(), &scale);
        let end = |given: Option<Number>, usual| {
            given.map_or(Ok(usual), |number| scale.value(number).ok_or(ExplainError::NotAValue(number)))
        };
        let window = (end(request.alpha, root.range().0)?, end(request.beta, root.range().1)?);
        if window.0 >= window.1 {
            return Err(ExplainError::EmptyWindow(scale.number(window.0), scale.number(window.1)));
        }
        let mut recorder = Walker::new(request.max_nodes, None);
        let value = search(request, &root, window, &mut recorder)?;
        let (frame, census) = recorder.finish()?;
        let bound = frame.as_ref().map_or(Bound::Exact, |frame| frame.bound());
        let best_line = frame.into_iter().flat_map(|frame| frame.line).rev().collect();
        Ok(Self { request, root, scale, window, value, bound, best_line, census })
    }

    /// Searches again, and hands over each step down to `plies`.
    pub fn walk(&self, plies: usize, mut visit: impl FnMut(WalkStep) -> io::Result<()>) -> io::Result<()> {
        let mut recorder = Walker::new(self.request.max_nodes, Some((plies, &mut visit)));
        // It has ended once, so only the visitor can halt it, and `finish` says why.
        let _ = search(self.request, &self.root, self.window, &mut recorder);
        recorder.finish().map(drop)
    }

    /// `None` if there are more than the request allows.
    pub fn minimax_nodes(&self) -> Option<u64> {
        let request = self.request;
        // Minimax visits the same nodes whatever their values and order, so the cheapest will do.
        let conventions = Conventions { order: Order::Reading, ..request.conventions };
        let mut tree = Arranged::new(game_tree(request, Eval::Outcome, &self.scale), request.root(), conventions, 0);
        let counter = &mut Counter::with_nodes(request.max_nodes);
        Method::Minimax.value(&mut tree, request.root(), self.window, counter).ok().map(|_| counter.nodes())
    }

    pub fn side_counter(&self) -> Counter<'static> {
        Counter::with_nodes(side_nodes(self.request))
    }

    /// Searches each root move with a window that just lets a tie through.
    pub fn truth(&self, counter: &mut Counter) -> Result<Truth, Halted> {
        let (mut root, role, (least, most)) = (self.root.clone(), self.request.root(), self.root.range());
        if let Some(value) = root.leaf_value() {
            return Ok(Truth { value, best_moves: Vec::new() });
        }
        let worst = if role == Role::Max { least } else { most };
        let mut truth =
            Truth { value: if self.bound == Bound::Exact { self.value } else { worst }, best_moves: Vec::new() };
        for action in root.all_moves() {
            let (below, above) =
                (Value(truth.value.0 - 1).max(least), Value(truth.value.0.saturating_add(1)).min(most));
            let window = match (self.bound, role) {
                (Bound::Exact, _) => (below, above),
                (_, Role::Max) => (below, most),
                (_, Role::Min) => (least, above),
            };
            let value = root.value_of(action, role, window, counter)?;
            if value == truth.value {
                truth.best_moves.push(action);
            } else if (value > truth.value) == (role == Role::Max) {
                truth = Truth { value, best_moves: vec![action] };
            }
        }
        Ok(truth)
    }

    pub fn number(&self, value: Value) -> Number {
        self.scale.number(value)
    }

    /// How the heuristic adds up at a leaf, if it is the heuristic that gave its value.
    pub fn breakdown(&self, path: &[Edge]) -> Option<Breakdown> {
        let GameTree::Board { position, heuristic, max, .. } = self.root.after(path) else { return None };
        let is_estimated = position.outcome().is_none() && heuristic.eval() != Eval::Outcome;
        is_estimated.then(|| Breakdown::new(&heuristic, &position, max))
    }
}

fn game_tree<'r>(request: &'r Request, eval: Eval, scale: &Rc<Scale>) -> GameTree<'r> {
    match &request.subject {
        Subject::Board(position) => GameTree::Board {
            position: position.clone(),
            heuristic: Rc::new(Heuristic::new(eval, position.board())),
            max: request.player(Role::Max).unwrap_or(position.to_move()),
            plies_left: request.depth.unwrap_or(usize::MAX),
        },
        Subject::Numbers(tree) => GameTree::Numbers { tree, scale: scale.clone(), node: 0 },
    }
}

/// A leaf costs more on a large board, which therefore gets fewer.
fn side_nodes(request: &Request) -> u64 {
    let cost = request.position().map_or(1, |position| (position.board().area() as u64 / 32).max(1));
    request.max_nodes.saturating_mul(SIDE_SEARCHES) / cost
}

/// A worksheet shows the tree that minimax walks, which gives no pruning away.
fn search(
    request: &Request,
    root: &GameTree,
    window: (Value, Value),
    recorder: &mut Walker,
) -> Result<Value, ExplainError> {
    let mut tree = Arranged::new(root.clone(), request.root(), request.conventions, side_nodes(request));
    let method = if request.blank { Method::Minimax } else { request.method };
    method.value(&mut tree, request.root(), window, recorder).map_err(|Halted| match tree.is_exhausted {
        true => ExplainError::TooHardToOrder(side_nodes(request)),
        false => ExplainError::TooManyNodes(request.max_nodes),
    })
}
