//! Watching a textbook search.

use super::tree::Tree;
use crate::control::{Counter, Halted};
use crate::eval::Value;
use crate::words::Named;

/// Which of the two players chooses at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Takes the greatest value.
    Max,
    /// Takes the least.
    Min,
}

impl Named for Role {
    const VALUES: &'static [(Self, &'static str, &'static str)] = &[(Self::Max, "max", ""), (Self::Min, "min", "")];
}

impl Role {
    pub(crate) fn other(self) -> Self {
        if self == Self::Max { Self::Min } else { Self::Max }
    }
}

/// The variables of one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub role: Role,
    pub v: Value,
    pub alpha: Value,
    pub beta: Value,
}

impl State {
    /// Minimax has no bounds to keep.
    pub fn unbounded(role: Role, v: Value) -> Self {
        Self { role, v, alpha: Value::NEG_INFINITY, beta: Value::INFINITY }
    }
}

/// Told of every step. Each call of a search function starts with `enter` or `leaf`, which may halt it.
pub trait Observer<T: Tree> {
    fn enter(&mut self, tree: &T, state: State) -> Result<(), Halted>;
    fn leaf(&mut self, tree: &T, state: State) -> Result<(), Halted>;
    fn update(&mut self, _tree: &T, _state: State, _child: T::Move) {}
    fn cut(&mut self, _tree: &T, _state: State, _skipped: T::Moves) {}
}

/// Only counts the nodes.
impl<T: Tree> Observer<T> for Counter<'_> {
    fn enter(&mut self, _: &T, _: State) -> Result<(), Halted> {
        self.visit()
    }

    fn leaf(&mut self, _: &T, _: State) -> Result<(), Halted> {
        self.visit()
    }
}
