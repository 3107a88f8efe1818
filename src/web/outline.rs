//! A study's tree laid out in rows: a line to a row, and a column for each step. A large tree is folded.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use inarow::{Game, NodeId};
use serde_json::{Value, json};

use crate::line::{onwards, path};

/// A tree of so many nodes is shown whole, and in a larger one a branch of so many.
const SMALL_TREE: usize = 500;
const SMALL_BRANCH: usize = 30;

struct Row {
    column: usize,
    /// The row from which it branches off.
    parent: usize,
    /// Each with the number of moves up to it.
    nodes: Vec<(NodeId, usize)>,
    /// Whether its variations are shown even off the current line.
    is_open: bool,
}

pub struct Outline {
    pub end: NodeId,
    line: HashSet<NodeId>,
    rows: Vec<Row>,
}

fn has_at_most(game: &Game, top: NodeId, most: usize) -> bool {
    let (mut nodes, mut next) = (vec![top], 0);
    while let Some(&node) = nodes.get(next).filter(|_| nodes.len() <= most) {
        nodes.extend(game.children(node).take(most));
        next += 1;
    }
    nodes.len() <= most
}

impl Outline {
    /// With every alternative to the moves that lead to `end`.
    pub fn new(game: &Game, end: NodeId) -> Self {
        let (line, mut rows) = (HashSet::from_iter(path(game, end)), Vec::new());
        // The latest fork comes first, so that no two branches cross.
        let mut waiting = vec![(Game::ROOT, 0, 0, 0, has_at_most(game, Game::ROOT, SMALL_TREE))];
        while let Some((first, mut ply, column, parent, is_open)) = waiting.pop() {
            let (is_open, mut nodes) = (is_open || has_at_most(game, first, SMALL_BRANCH), Vec::new());
            for node in onwards(game, first) {
                ply += usize::from(game.action(node).is_some());
                nodes.push((node, ply));
                if is_open || line.contains(&node) {
                    let (others, column) = (Vec::from_iter(game.children(node).skip(1)), column + nodes.len());
                    waiting.extend(others.into_iter().rev().map(|other| (other, ply, column, rows.len(), is_open)));
                }
            }
            rows.push(Row { column, parent, nodes, is_open });
        }
        Self { end, line, rows }
    }

    pub fn node(&self, row: usize, column: usize) -> Option<NodeId> {
        let row = self.rows.get(row)?;
        row.nodes.get(column.checked_sub(row.column)?).map(|&(node, _)| node)
    }

    /// Its size, and where a node of the current line is.
    pub fn frame(&self, game: &Game, node: NodeId) -> Value {
        let column = path(game, node).len() - 1;
        json!({
            "rows": self.rows.len(),
            "columns": self.rows.iter().map(|row| row.column + row.nodes.len()).max(),
            "row": (0..self.rows.len()).find(|&row| self.node(row, column) == Some(node)),
            "column": column,
        })
    }

    /// The nodes in these rows and columns, and the stems that run down to them or past them.
    pub fn part(&self, game: &Game, rows: Range<usize>, columns: Range<usize>) -> Value {
        let (mut nodes, mut stems, first) = (Vec::new(), BTreeSet::new(), game.start().to_move());
        for (number, row) in self.rows.iter().enumerate().skip(rows.start) {
            if number > 0 && row.parent < rows.end && (columns.start..=columns.end).contains(&row.column) {
                stems.insert([row.column, row.parent, number.min(rows.end)]);
            }
            let shown = (row.column..).zip(&row.nodes).take_while(|_| number < rows.end);
            for (column, &(node, ply)) in shown.filter(|(column, _)| columns.contains(column)) {
                let is_on_line = self.line.contains(&node);
                nodes.push(json!({
                    "row": number,
                    "column": column,
                    "ply": ply,
                    "action": game.action(node),
                    "side": if ply.is_multiple_of(2) { first.other() } else { first },
                    "is_first": column == row.column,
                    "is_on_line": is_on_line,
                    "is_folded": !row.is_open && !is_on_line && game.children(node).nth(1).is_some(),
                    "has_comment": !game.notes(node).comment.is_empty(),
                }));
            }
        }
        json!({"nodes": nodes, "stems": stems})
    }
}
