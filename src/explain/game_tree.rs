//! A board or a tree of numbers, behind the one trait that the textbook functions walk.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use serde::{Serialize, Serializer};

use super::number::Scale;
use super::number_tree::{NodeName, NumberTree};
use crate::control::{Counter, Halted};
use crate::eval::{Heuristic, Value};
use crate::game::{Cell, MoveCursor, Player, Position};
use crate::textbook::{Method, Role, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Cell(Cell),
    /// In a tree of numbers, a move is named by the node that it leads to.
    Node(u16, NodeName),
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Node(_, name) => f.write_str(&name),
        }
    }
}

impl Serialize for Edge {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

pub fn join(moves: &[Edge], separator: &str) -> String {
    moves.iter().map(Edge::to_string).collect::<Vec<_>>().join(separator)
}

/// A tree, and the node of it that is being looked at.
#[derive(Clone)]
pub enum GameTree<'a> {
    Board { position: Box<Position>, heuristic: Rc<Heuristic>, max: Player, plies_left: usize },
    Numbers { tree: &'a NumberTree, scale: Rc<Scale>, node: u16 },
}

pub enum Edges {
    Cells(MoveCursor),
    Nodes(Range<u16>),
}

impl GameTree<'_> {
    pub fn position(&self) -> Option<&Position> {
        if let Self::Board { position, .. } = self { Some(position) } else { None }
    }

    /// The least and the greatest value that a leaf can have, for all that a search knows.
    pub fn range(&self) -> (Value, Value) {
        match self {
            Self::Board { heuristic, .. } => heuristic.eval().root_window(),
            Self::Numbers { .. } => (Value::NEG_INFINITY, Value::INFINITY),
        }
    }

    pub fn after(&self, path: &[Edge]) -> Self {
        let mut tree = self.clone();
        path.iter().for_each(|&action| tree.play(action));
        tree
    }

    /// In reading order.
    pub fn all_moves(&mut self) -> Vec<Edge> {
        let mut moves = self.moves();
        std::iter::from_fn(|| self.next_move(&mut moves)).collect()
    }

    /// The value of a move by `role`: its true one, if that lies inside the window or at an end of the range.
    pub fn value_of(
        &self,
        action: Edge,
        role: Role,
        window: (Value, Value),
        counter: &mut Counter,
    ) -> Result<Value, Halted> {
        Method::Alphabeta.value(&mut self.after(&[action]), role.other(), window, counter)
    }
}

impl Tree for GameTree<'_> {
    type Move = Edge;
    type Moves = Edges;

    fn leaf_value(&mut self) -> Option<Value> {
        match self {
            Self::Board { position, heuristic, max, plies_left } => {
                (*plies_left == 0 || position.outcome().is_some()).then(|| heuristic.value(position, *max))
            }
            Self::Numbers { tree, scale, node } => scale.value(tree.node(*node).number?),
        }
    }

    fn moves(&mut self) -> Edges {
        match self {
            Self::Board { position, .. } => Edges::Cells(MoveCursor::new(position)),
            Self::Numbers { tree, node, .. } => Edges::Nodes(tree.node(*node).children.clone()),
        }
    }

    fn next_move(&self, moves: &mut Edges) -> Option<Edge> {
        match moves {
            Edges::Cells(cursor) => cursor.next(self.position()?).map(Edge::Cell),
            Edges::Nodes(nodes) => {
                let Self::Numbers { tree, .. } = self else { return None };
                nodes.next().map(|node| Edge::Node(node, tree.node(node).name))
            }
        }
    }

    fn play(&mut self, action: Edge) {
        match (self, action) {
            (Self::Board { position, plies_left, .. }, Edge::Cell(cell)) => {
                position.play_unchecked(cell);
                *plies_left -= 1;
            }
            (Self::Numbers { node, .. }, Edge::Node(child, _)) => *node = child,
            _ => unreachable!("a move comes from its own tree"),
        }
    }

    fn undo(&mut self, action: Edge, _: bool) {
        match (self, action) {
            (Self::Board { position, plies_left, .. }, Edge::Cell(cell)) => {
                position.undo(cell);
                *plies_left += 1;
            }
            (Self::Numbers { tree, node, .. }, _) => *node = tree.node(*node).parent,
            _ => unreachable!("a move comes from its own tree"),
        }
    }
}
