//! A game tree given by its leaves, as nested lists: `[[3,12,8],[2,4,6],[14,5,2]]`.

use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::ops::Range;

use arrayvec::ArrayString;
use serde::Serialize;

use super::error::NumberError;
use super::number::Number;
use crate::words::Quoted;

pub const MOST_PLIES: usize = 32;
pub const MOST_NODES: usize = 10_000;

pub type NodeName = ArrayString<12>;

/// A game tree given by its leaves. As text it is nested lists, such as `[[3,12,8],[2,4,6]]`, or a dictionary of named
/// nodes, such as `{'A': ['B', 'C'], 'B': [3, 12], 'C': [2, 4]}`.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberTree {
    /// Numbered level by level from the root, which is 0.
    nodes: Vec<NumberNode>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NumberNode {
    pub name: NodeName,
    pub parent: u16,
    pub ply: usize,
    pub children: Range<u16>,
    /// Only a leaf has one.
    pub number: Option<Number>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Nested {
    Leaf(Number),
    List(Vec<Nested>),
    /// Only while a text is read.
    #[serde(skip)]
    Named(NodeName, Box<Nested>),
}

/// A to Z, then AA, AB and so on.
fn letters(node: usize) -> String {
    let letter = char::from(b'A' + (node % 26) as u8);
    if node < 26 { letter.to_string() } else { format!("{}{letter}", letters(node / 26 - 1)) }
}

impl NumberTree {
    /// Nodes without a name take the letters that the others leave.
    pub(super) fn new(root: Nested) -> Self {
        let (mut nodes, mut waiting) = (Vec::new(), VecDeque::from([(root, 0, 0)]));
        while let Some((mut nested, parent, ply)) = waiting.pop_front() {
            let (own, first) = (nodes.len() as u16, (nodes.len() + 1 + waiting.len()) as u16);
            let mut name = NodeName::new();
            let (number, list) = loop {
                match nested {
                    Nested::Named(given, inner) => (name, nested) = (given, *inner),
                    Nested::Leaf(number) => break (Some(number), Vec::new()),
                    Nested::List(list) => break (None, list),
                }
            };
            nodes.push(NumberNode { name, parent, ply, children: first..first + list.len() as u16, number });
            waiting.extend(list.into_iter().map(|child| (child, own, ply + 1)));
        }
        let taken: HashSet<NodeName> = nodes.iter().map(|node| node.name).collect();
        let free = (0..).flat_map(|number| NodeName::from(&letters(number)).ok()).filter(|name| !taken.contains(name));
        nodes.iter_mut().filter(|node| node.name.is_empty()).zip(free).for_each(|(node, name)| node.name = name);
        Self { nodes }
    }

    /// An even tree of zeros from the number of moves at each ply, such as `3x2x2`.
    pub fn from_shape(shape: &str) -> Result<Self, NumberError> {
        let moves = |word: &str| word.trim().parse::<usize>().ok().filter(|&moves| moves > 0);
        let widths: Vec<usize> = shape
            .split(['x', 'X', '×'])
            .map(moves)
            .collect::<Option<_>>()
            .ok_or_else(|| NumberError::NotAShape(Quoted::new(shape)))?;
        let nodes = widths.iter().rev().fold(1_usize, |below, &moves| below.saturating_mul(moves).saturating_add(1));
        check_size(widths.len(), nodes)?;
        let zero = Nested::Leaf(0.into());
        Ok(Self::new(widths.iter().rev().fold(zero, |child, &moves| Nested::List(vec![child; moves]))))
    }

    pub(super) fn node(&self, node: u16) -> &NumberNode {
        &self.nodes[usize::from(node)]
    }

    pub(super) fn nodes(&self) -> &[NumberNode] {
        &self.nodes
    }

    pub(crate) fn leaves(&self) -> impl Iterator<Item = Number> {
        self.nodes.iter().filter_map(|node| node.number)
    }

    pub(super) fn leaves_mut(&mut self) -> impl Iterator<Item = &mut Number> {
        self.nodes.iter_mut().filter_map(|node| node.number.as_mut())
    }

    pub(super) fn nested(&self, node: u16) -> Nested {
        let NumberNode { children, number, .. } = self.node(node);
        number.map_or_else(|| Nested::List(children.clone().map(|child| self.nested(child)).collect()), Nested::Leaf)
    }
}

impl fmt::Display for Nested {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Leaf(number) => number.fmt(f),
            Self::Named(_, inner) => inner.fmt(f),
            Self::List(list) => write!(f, "[{}]", list.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
        }
    }
}

pub fn check_size(plies: usize, nodes: usize) -> Result<(), NumberError> {
    if plies > MOST_PLIES {
        Err(NumberError::TooDeep)
    } else if nodes > MOST_NODES {
        Err(NumberError::TooLarge)
    } else {
        Ok(())
    }
}
