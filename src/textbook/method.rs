//! The choice between the two algorithms.

use super::observer::{Observer, Role};
use super::tree::Tree;
use super::{alphabeta, minimax};
use crate::control::Halted;
use crate::eval::Value;
use crate::words::Named;

/// A textbook algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Visits every node.
    Minimax,
    /// Finds the same move and value, and skips the rest of a node's moves once α ≥ β.
    Alphabeta,
}

impl Named for Method {
    const VALUES: &'static [(Self, &'static str, &'static str)] =
        &[(Self::Minimax, "minimax", ""), (Self::Alphabeta, "alphabeta", "")];
}

impl Method {
    /// MAX's value of the tree's current node, where `role` is to move. A halted search does not return to that node.
    pub(crate) fn value<T: Tree>(
        self,
        tree: &mut T,
        role: Role,
        (alpha, beta): (Value, Value),
        observer: &mut impl Observer<T>,
    ) -> Result<Value, Halted> {
        match (self, role) {
            (Self::Minimax, Role::Max) => minimax::max_value(tree, observer),
            (Self::Minimax, Role::Min) => minimax::min_value(tree, observer),
            (Self::Alphabeta, Role::Max) => alphabeta::max_value(tree, alpha, beta, observer),
            (Self::Alphabeta, Role::Min) => alphabeta::min_value(tree, alpha, beta, observer),
        }
    }
}
