//! Any number of games as one library, in which they share the moves that they have in common.

use std::collections::HashSet;

use super::*;
use crate::formats::converter::{LeftOut, encoded};
use crate::formats::{Encoding, WriteError, sgf};
use crate::game::{Action, Cell, Game, NodeId, Player, Position, Property};

#[derive(Default)]
struct LibraryNode {
    point: u8,
    flags: u8,
    /// 0, the root, stands for none.
    first_child: u32,
    next_sibling: u32,
    texts: Option<Box<NodeTexts>>,
}

#[derive(Default)]
struct NodeTexts {
    comment: String,
    label: String,
}

pub struct Library {
    nodes: Vec<LibraryNode>,
    /// Comments that were put after another, so that none is put there twice.
    joined: HashSet<(usize, String)>,
}

impl Default for Library {
    fn default() -> Self {
        Self { nodes: vec![LibraryNode::default()], joined: HashSet::new() }
    }
}

fn point(cell: Option<Cell>) -> u8 {
    cell.map_or(PASS, |cell| (16 * (SIDE - 1 - cell.row()) + cell.column() + 1) as u8)
}

/// Moves from the empty board that give a position, with passes where a side has no stone left.
fn way_to(start: &Position) -> Vec<Option<Cell>> {
    let mut stones = Player::BOTH.map(|side| start.stones().filter(move |stone| stone.1 == side).peekable());
    let mut moves = Vec::new();
    while stones.iter_mut().any(|left| left.peek().is_some()) || moves.len() % 2 != start.to_move().index() {
        moves.push(stones[moves.len() % 2].next().map(|stone| stone.0));
    }
    moves
}

impl Library {
    /// The game must be on 15x15.
    pub fn add(&mut self, game: &Game, left_out: &mut LeftOut) {
        let set_up = way_to(game.start());
        left_out.count("the set-up, whose stones were written as moves", usize::from(!set_up.is_empty()));
        let start = set_up.into_iter().fold(0, |node, cell| self.played(node, cell));
        let mut path: Vec<(NodeId, usize)> = Vec::new();
        for id in game.nodes().map(Some).chain([None]) {
            let parent = id.and_then(|id| game.parent(id));
            // Labels come after the moves, whose order they would otherwise decide.
            while let Some((done, node)) = path.pop_if(|(last, _)| Some(*last) != parent) {
                game.notes(done).properties.iter().for_each(|property| self.show(game, node, property, left_out));
            }
            let (Some(id), above) = (id, path.last().map_or(start, |last| last.1)) else { break };
            let node = match game.action(id) {
                Some(action @ (Action::Stone(_) | Action::Pass)) => self.played(above, action.cell()),
                _ => above,
            };
            self.say(node, &game.notes(id).comment);
            if id == game.last() {
                self.say(node, &game.info.comment);
            }
            path.push((id, node));
        }
    }

    /// The child on a point. A new one is no move yet.
    fn child(&mut self, parent: usize, point: u8) -> usize {
        let (mut elder, mut next) = (None, self.nodes[parent].first_child as usize);
        while next != 0 {
            if self.nodes[next].point == point {
                return next;
            }
            (elder, next) = (Some(next), self.nodes[next].next_sibling as usize);
        }
        let new = self.nodes.len();
        match elder {
            Some(elder) => self.nodes[elder].next_sibling = new as u32,
            None => self.nodes[parent].first_child = new as u32,
        }
        self.nodes.push(LibraryNode { point, flags: IS_NO_MOVE, ..LibraryNode::default() });
        new
    }

    fn played(&mut self, parent: usize, cell: Option<Cell>) -> usize {
        let node = self.child(parent, point(cell));
        self.nodes[node].flags &= !IS_NO_MOVE;
        node
    }

    fn say(&mut self, node: usize, text: &str) {
        if text.is_empty() {
            return;
        }
        let comment = &mut self.nodes[node].texts.get_or_insert_default().comment;
        let is_first = comment.strip_prefix(text).is_some_and(|rest| rest.is_empty() || rest.starts_with('\n'));
        if comment.is_empty() {
            text.clone_into(comment);
        } else if !is_first && self.joined.insert((node, text.to_owned())) {
            comment.extend(["\n", text]);
        }
    }

    fn show(&mut self, game: &Game, node: usize, Property { name, values }: &Property, left_out: &mut LeftOut) {
        let board = game.start().board();
        match name.as_str() {
            START => self.nodes[node].flags |= IS_START,
            "MA" => {
                for cell in values.iter().flat_map(|text| sgf::points(text, board)).flatten() {
                    let child = self.child(node, point(Some(cell)));
                    self.nodes[child].flags |= IS_MARKED;
                }
            }
            "LB" => {
                for (place, text) in values.iter().map(|value| value.split_once(':').unwrap_or((value, ""))) {
                    let is_kept = sgf::point(place, board).is_ok_and(|cell| self.label(node, cell, text));
                    left_out.count("labels off the board, or on a point that has another", usize::from(!is_kept));
                }
            }
            _ => left_out.property(name),
        }
    }

    /// Returns whether the point now has this label.
    fn label(&mut self, node: usize, cell: Cell, text: &str) -> bool {
        let (child, text) = (self.child(node, point(Some(cell))), text.replace('\n', " "));
        let label = &mut self.nodes[child].texts.get_or_insert_default().label;
        if label.is_empty() {
            label.clone_from(&text);
        }
        *label == text
    }

    pub fn bytes(&self, encoding: Encoding) -> Result<Vec<u8>, WriteError> {
        let mut bytes = [SIGNATURE, &VERSION].concat();
        bytes.resize(HEADER, 0xff);
        let (mut waiting, none) = (vec![0], NodeTexts::default());
        while let Some(node) = waiting.pop().map(|index: u32| &self.nodes[index as usize]) {
            let NodeTexts { comment, label } = node.texts.as_deref().unwrap_or(&none);
            let flags = [
                (node.next_sibling != 0, HAS_SIBLING),
                (node.first_child == 0, IS_LEAF),
                (!comment.is_empty(), HAS_COMMENT),
                (!label.is_empty(), IS_EXTENDED),
            ];
            bytes.extend([node.point, flags.iter().filter(|flag| flag.0).fold(node.flags, |all, flag| all | flag.1)]);
            bytes.extend(HAS_LABEL.into_iter().filter(|_| !label.is_empty()));
            for text in [comment, label].into_iter().filter(|text| !text.is_empty()) {
                let text = text.replace(|c: char| c.is_control() && !"\n\t".contains(c), " ");
                let text = text.replacen('\n', &HEADLINE_END.to_string(), 1).replace('\n', "\r\n");
                bytes.extend(encoded(&text, encoding)?);
                bytes.resize((bytes.len() | 1) + 1, 0);
            }
            waiting.extend([node.next_sibling, node.first_child].into_iter().filter(|&link| link != 0));
        }
        Ok(bytes)
    }
}
