//! Alpha-beta: minimax that skips the moves which cannot change the choice at the root.
//!
//! `alpha` is the most that MAX is already sure of on the path to this node, and `beta` the least that
//! MIN is sure of. Once `alpha >= beta`, one of the players will steer the game elsewhere: that is a cut-off.

use super::observer::{Observer, Role, State};
use super::tree::Tree;
use crate::control::Halted;
use crate::eval::Value;

pub fn max_value<T: Tree>(
    tree: &mut T,
    mut alpha: Value,
    beta: Value,
    observer: &mut impl Observer<T>,
) -> Result<Value, Halted> {
    let role = Role::Max;
    if let Some(v) = tree.leaf_value() {
        observer.leaf(tree, State { role, v, alpha, beta })?;
        return Ok(v);
    }
    let mut v = Value::NEG_INFINITY;
    observer.enter(tree, State { role, v, alpha, beta })?;
    let mut moves = tree.moves();
    while let Some(action) = tree.next_move(&mut moves) {
        tree.play(action);
        let child = min_value(tree, alpha, beta, observer)?;
        tree.undo(action, child > v);
        v = v.max(child);
        alpha = alpha.max(v);
        observer.update(tree, State { role, v, alpha, beta }, action);
        if tree.cuts_off(alpha, beta) {
            observer.cut(tree, State { role, v, alpha, beta }, moves);
            return Ok(v);
        }
    }
    Ok(v)
}

pub fn min_value<T: Tree>(
    tree: &mut T,
    alpha: Value,
    mut beta: Value,
    observer: &mut impl Observer<T>,
) -> Result<Value, Halted> {
    let role = Role::Min;
    if let Some(v) = tree.leaf_value() {
        observer.leaf(tree, State { role, v, alpha, beta })?;
        return Ok(v);
    }
    let mut v = Value::INFINITY;
    observer.enter(tree, State { role, v, alpha, beta })?;
    let mut moves = tree.moves();
    while let Some(action) = tree.next_move(&mut moves) {
        tree.play(action);
        let child = max_value(tree, alpha, beta, observer)?;
        tree.undo(action, child < v);
        v = v.min(child);
        beta = beta.min(v);
        observer.update(tree, State { role, v, alpha, beta }, action);
        if tree.cuts_off(alpha, beta) {
            observer.cut(tree, State { role, v, alpha, beta }, moves);
            return Ok(v);
        }
    }
    Ok(v)
}
