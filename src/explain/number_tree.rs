//! A game tree given by its leaves, as nested lists: `[[3,12,8],[2,4,6],[14,5,2]]`.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::Serialize;

use super::error::NumberError;
use super::number::Number;
use crate::words::Quoted;

pub const MOST_PLIES: usize = 32;
pub const MOST_NODES: usize = 10_000;
const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];

/// A game tree given by its leaves. As text it is nested lists, such as `[[3,12,8],[2,4,6]]`.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberTree {
    /// Numbered level by level from the root, which is 0.
    nodes: Vec<NumberNode>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NumberNode {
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
}

/// A to Z, then AA, AB and so on.
pub fn name(node: u16) -> String {
    let letter = char::from(b'A' + (node % 26) as u8);
    if node < 26 { letter.to_string() } else { format!("{}{letter}", name(node / 26 - 1)) }
}

impl NumberTree {
    fn new(root: Nested) -> Self {
        let (mut nodes, mut waiting) = (Vec::new(), VecDeque::from([(root, 0, 0)]));
        while let Some((nested, parent, ply)) = waiting.pop_front() {
            let (own, first) = (nodes.len() as u16, (nodes.len() + 1 + waiting.len()) as u16);
            let (number, list) = match nested {
                Nested::Leaf(number) => (Some(number), Vec::new()),
                Nested::List(list) => (None, list),
            };
            nodes.push(NumberNode { parent, ply, children: first..first + list.len() as u16, number });
            waiting.extend(list.into_iter().map(|child| (child, own, ply + 1)));
        }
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
            Self::List(list) => write!(f, "[{}]", list.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
        }
    }
}

impl FromStr for NumberTree {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let mut parser = Parser { rest: text, nodes: 0 };
        let root = match parser.peek() {
            Some(first) if closer(first).is_some() => parser.item(0),
            _ => Err(NumberError::Malformed("expected nested lists of numbers, such as [[3,12,8],[2,4,6]]")),
        };
        let root = root.and_then(|root| match parser.peek() {
            None => Ok(root),
            Some(_) => {
                Err(NumberError::Malformed("the tree has ended: expected one pair of brackets around all of it"))
            }
        });
        root.map(Self::new).map_err(|cause| match parser.rest.trim_end() {
            "" => cause,
            rest => NumberError::At(Quoted::new(rest.lines().next().unwrap_or(rest)), Box::new(cause)),
        })
    }
}

fn check_size(plies: usize, nodes: usize) -> Result<(), NumberError> {
    if plies > MOST_PLIES {
        Err(NumberError::TooDeep)
    } else if nodes > MOST_NODES {
        Err(NumberError::TooLarge)
    } else {
        Ok(())
    }
}

fn closer(opener: char) -> Option<char> {
    BRACKETS.iter().find(|pair| pair.0 == opener).map(|pair| pair.1)
}

fn is_closer(c: char) -> bool {
    BRACKETS.iter().any(|pair| pair.1 == c)
}

struct Parser<'t> {
    rest: &'t str,
    nodes: usize,
}

impl Parser<'_> {
    /// The next character that is neither space nor comment.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest = self.rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start();
        }
        self.rest.chars().next()
    }

    fn take(&mut self, wanted: char) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.rest = &self.rest[if is_next { wanted.len_utf8() } else { 0 }..];
        is_next
    }

    fn item(&mut self, ply: usize) -> Result<Nested, NumberError> {
        self.nodes += 1;
        check_size(ply, self.nodes)?;
        if let Some((_, closer)) = BRACKETS.into_iter().find(|pair| self.take(pair.0)) {
            return self.list(ply, closer);
        }
        let ends = |c: char| c.is_whitespace() || c == ',' || c == '#' || is_closer(c) || closer(c).is_some();
        let (word, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        if word.is_empty() {
            return Err(NumberError::Malformed("expected a number or a list"));
        }
        let number = word.parse()?;
        self.rest = rest;
        Ok(Nested::Leaf(number))
    }

    fn list(&mut self, ply: usize, closer: char) -> Result<Nested, NumberError> {
        let (mut list, mut has_comma, mut uses_commas) = (Vec::new(), false, None);
        while !self.take(closer) {
            if self.peek().is_none_or(is_closer) {
                return Err(NumberError::Unclosed(closer));
            }
            let item = self.item(ply + 1)?;
            // `(1,5 2,5)` could be four numbers or two.
            if let (Some(Nested::Leaf(_)), Nested::Leaf(_)) = (list.last(), &item)
                && *uses_commas.get_or_insert(has_comma) != has_comma
            {
                return Err(NumberError::Malformed(
                    "commas and spaces both part these numbers: expected one kind, and decimals such as 2.5",
                ));
            }
            list.push(item);
            has_comma = self.take(',');
        }
        if list.is_empty() {
            return Err(NumberError::Malformed("an empty list has no value: expected a number or a list in it"));
        }
        Ok(Nested::List(list))
    }
}
