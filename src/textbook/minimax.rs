//! Minimax: MAX takes the greatest value among its children, and MIN the least.

use super::observer::{Observer, Role, State};
use super::tree::Tree;
use crate::control::Halted;
use crate::eval::Value;

pub fn max_value<T: Tree>(tree: &mut T, observer: &mut impl Observer<T>) -> Result<Value, Halted> {
    if let Some(v) = tree.leaf_value() {
        observer.leaf(tree, State::unbounded(Role::Max, v))?;
        return Ok(v);
    }
    let mut v = Value::NEG_INFINITY;
    observer.enter(tree, State::unbounded(Role::Max, v))?;
    let mut moves = tree.moves();
    while let Some(action) = tree.next_move(&mut moves) {
        tree.play(action);
        let child = min_value(tree, observer)?;
        tree.undo(action, child > v);
        v = v.max(child);
        observer.update(tree, State::unbounded(Role::Max, v), action);
    }
    Ok(v)
}

pub fn min_value<T: Tree>(tree: &mut T, observer: &mut impl Observer<T>) -> Result<Value, Halted> {
    if let Some(v) = tree.leaf_value() {
        observer.leaf(tree, State::unbounded(Role::Min, v))?;
        return Ok(v);
    }
    let mut v = Value::INFINITY;
    observer.enter(tree, State::unbounded(Role::Min, v))?;
    let mut moves = tree.moves();
    while let Some(action) = tree.next_move(&mut moves) {
        tree.play(action);
        let child = max_value(tree, observer)?;
        tree.undo(action, child < v);
        v = v.min(child);
        observer.update(tree, State::unbounded(Role::Min, v), action);
    }
    Ok(v)
}
