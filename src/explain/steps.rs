//! The steps of a search, with what each returned value says about the true one.

use std::io;

use super::conventions::Arranged;
use super::game_tree::Edge;
use crate::control::Halted;
use crate::eval::Value;
use crate::search::Bound;
use crate::textbook::{Observer, Role, State};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WalkEvent {
    Enter,
    Leaf,
    /// `child` has returned `value`.
    Update {
        before: State,
        child: Edge,
        value: Value,
        bound: Bound,
    },
    Cut {
        skipped: Vec<Edge>,
    },
}

impl WalkEvent {
    /// The test for a cut-off can also hold after the last child, which a picture must not show as pruning.
    pub fn skips(&self) -> bool {
        matches!(self, Self::Cut { skipped } if !skipped.is_empty())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WalkStep {
    pub kind: WalkEvent,
    pub path: Vec<Edge>,
    pub state: State,
    pub nodes: u64,
    /// On a node's last step, what the v that it returns says about its true value.
    pub bound: Option<Bound>,
}

/// A node whose call has not returned yet.
pub struct OpenCall {
    pub state: State,
    /// Where the true value lies, for all that the visited leaves say. It is tighter than the window: a node that
    /// fails low is still exact if nothing that mattered was pruned below it.
    least: Value,
    most: Value,
    /// The best line below it, last move first.
    pub line: Vec<Edge>,
}

impl OpenCall {
    pub fn bound(&self) -> Bound {
        match self.state.v {
            _ if self.least == self.most => Bound::Exact,
            v if v == self.most => Bound::Upper,
            _ => Bound::Lower,
        }
    }
}

/// Counts of a whole search.
#[derive(Clone, Debug, Default)]
pub struct Census {
    pub nodes: u64,
    /// The nodes at each ply that were visited, or skipped by a parent that was.
    pub widths: Vec<usize>,
    /// Those that were visited.
    pub visited: Vec<usize>,
    pub skipped: usize,
}

fn add(counts: &mut Vec<usize>, ply: usize, nodes: usize) {
    counts.resize(counts.len().max(ply + 1), 0);
    counts[ply] += nodes;
}

pub type Visitor<'v> = &'v mut dyn FnMut(WalkStep) -> io::Result<()>;

/// Hands each step down to a ply to a visitor, and stores none.
pub struct Walker<'v> {
    visitor: Option<(usize, Visitor<'v>)>,
    max_nodes: u64,
    frames: Vec<OpenCall>,
    /// The latest step, held back until it is known whether it is its node's last.
    held: Option<WalkStep>,
    census: Census,
    written: io::Result<()>,
}

impl<'v> Walker<'v> {
    pub fn new(max_nodes: u64, visitor: Option<(usize, Visitor<'v>)>) -> Self {
        Self { visitor, max_nodes, frames: Vec::new(), held: None, census: Census::default(), written: Ok(()) }
    }

    /// The root, once the search has ended.
    pub fn finish(mut self) -> io::Result<(Option<OpenCall>, Census)> {
        let root = self.close();
        self.written.map(|()| (root, self.census))
    }

    fn record(&mut self, tree: &Arranged, state: State, kind: impl FnOnce() -> WalkEvent) {
        self.release(None);
        if self.visitor.as_ref().is_some_and(|(plies, _)| tree.path.len() <= *plies) {
            self.held =
                Some(WalkStep { kind: kind(), path: tree.path.clone(), state, nodes: self.census.nodes, bound: None });
        }
    }

    fn release(&mut self, bound: Option<Bound>) {
        if let (Some(step), Some((_, visit)), Ok(())) = (self.held.take(), &mut self.visitor, &self.written) {
            self.written = visit(WalkStep { bound, ..step });
        }
    }

    fn open(&mut self, tree: &Arranged, state: State, kind: WalkEvent) -> Result<(), Halted> {
        if self.census.nodes == self.max_nodes || tree.is_exhausted || self.written.is_err() {
            return Err(Halted);
        }
        self.census.nodes += 1;
        add(&mut self.census.widths, tree.path.len(), 1);
        add(&mut self.census.visited, tree.path.len(), 1);
        self.frames.push(OpenCall { state, least: state.v, most: state.v, line: Vec::new() });
        self.record(tree, state, || kind);
        Ok(())
    }

    fn close(&mut self) -> Option<OpenCall> {
        self.frames.pop().inspect(|frame| self.release(Some(frame.bound())))
    }
}

impl<'a> Observer<Arranged<'a>> for Walker<'_> {
    fn enter(&mut self, tree: &Arranged, state: State) -> Result<(), Halted> {
        self.open(tree, state, WalkEvent::Enter)
    }

    fn leaf(&mut self, tree: &Arranged, state: State) -> Result<(), Halted> {
        self.open(tree, state, WalkEvent::Leaf)
    }

    fn update(&mut self, tree: &Arranged, state: State, child: Edge) {
        let (Some(below), Some(frame)) = (self.close(), self.frames.last_mut()) else { return };
        let before = std::mem::replace(&mut frame.state, state);
        let kind = WalkEvent::Update { before, child, value: below.state.v, bound: below.bound() };
        let pick = if state.role == Role::Max { Value::max } else { Value::min };
        (frame.least, frame.most) = (pick(frame.least, below.least), pick(frame.most, below.most));
        if state.v != before.v || frame.line.is_empty() {
            frame.line = below.line;
            frame.line.push(child);
        }
        self.record(tree, state, || kind);
    }

    fn cut(&mut self, tree: &Arranged, state: State, skipped: std::vec::IntoIter<Edge>) {
        if let (Some(frame), 1..) = (self.frames.last_mut(), skipped.len()) {
            match state.role {
                Role::Max => frame.most = tree.range().1,
                Role::Min => frame.least = tree.range().0,
            }
            self.census.skipped += skipped.len();
            add(&mut self.census.widths, tree.path.len() + 1, skipped.len());
        }
        self.record(tree, state, || WalkEvent::Cut { skipped: skipped.collect() });
    }
}
