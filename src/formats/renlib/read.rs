//! A library as one game.

use std::io::Read;

use super::*;
use crate::formats::draft::{Draft, DraftNode, LARGEST, MOST_PARTS, TOO_LARGE, TOO_MANY_PARTS};
use crate::formats::reader::Drafts;
use crate::formats::text::Text;
use crate::formats::{Encoding, ReadError, Warning};
use crate::game::{Action, Board, Cell, GameError, MOST_MOVES, Notes, Rule};

pub fn claims(text: &Text) -> bool {
    text.bytes.starts_with(SIGNATURE)
}

pub fn games(text: Text<'_>) -> Drafts<'_> {
    let (encoding, mut bytes) = (text.encoding(), Vec::new());
    let read = text.raw().take(LARGEST as u64 + 1).read_to_end(&mut bytes).map_err(ReadError::from);
    Box::new(std::iter::once(read.and_then(|_| library(&bytes, encoding))))
}

fn cut_short() -> ReadError {
    ReadError::malformed("the library is cut short")
}

fn library(bytes: &[u8], encoding: Encoding) -> Result<Draft, ReadError> {
    if bytes.len() > LARGEST {
        return Err(TOO_LARGE);
    }
    let (header, rest) = bytes.split_at_checked(HEADER).ok_or_else(cut_short)?;
    if let [major, minor, ..] = header[SIGNATURE.len()..]
        && major > VERSION[0]
    {
        return Err(ReadError::Malformed(format!("RenLib {major}.{minor} is unknown: expected version 3 or older")));
    }
    let (mut source, mut tree) = (NodeReader { rest, encoding }, Branches::new()?);
    let (mut parts, mut has_leaf, mut is_closed) = (0, false, false);
    while source.rest.len() > 1 && !is_closed {
        let place = |cause: ReadError, left: usize| cause.at("byte", bytes.len() - left);
        let left = source.rest.len();
        let node = source.node().map_err(|cause| place(cause, left))?;
        let (flags, is_root) = (node.flags, parts == 0 && node.cell.is_none());
        parts += 1 + usize::from(!node.label.is_empty()) + usize::from(!node.comment.is_empty());
        if parts > MOST_PARTS {
            return Err(TOO_MANY_PARTS);
        }
        if is_root {
            node.annotate(&mut tree.draft.notes);
            continue;
        }
        is_closed = tree.add(node).map_err(|cause| place(cause, left))?;
        has_leaf |= flags & IS_LEAF != 0;
    }
    let mut draft = tree.draft;
    if has_leaf && !is_closed {
        return Err(cut_short());
    }
    if !has_leaf && !draft.nodes.is_empty() {
        draft.warnings.push(Warning::new("the library is one open line: a saved position, or a file cut short", None));
    }
    if source.rest.len() > 1 && source.rest.iter().any(|&byte| byte != 0) {
        draft.warnings.push(Warning::loss(format!("{} bytes after its last line were left out", source.rest.len())));
    }
    Ok(draft)
}

struct StoredNode {
    cell: Option<Cell>,
    flags: u8,
    comment: String,
    label: String,
}

impl StoredNode {
    /// A label that has no point to stand on joins the comment.
    fn annotate(&self, notes: &mut Notes) {
        notes.add_comment(&self.comment);
        notes.add_comment(if self.cell.is_none() { &self.label } else { "" });
        if self.flags & IS_START != 0 {
            notes.add(START, "1");
        }
    }
}

struct NodeReader<'a> {
    rest: &'a [u8],
    encoding: Encoding,
}

impl<'a> NodeReader<'a> {
    fn pair(&mut self) -> Result<[u8; 2], ReadError> {
        let (pair, rest) = self.rest.split_first_chunk().ok_or_else(cut_short)?;
        self.rest = rest;
        Ok(*pair)
    }

    /// Up to and including the first byte that `ends` it. A text is padded to an even length.
    fn until(&mut self, ends: fn(&u8) -> bool) -> Result<&'a [u8], ReadError> {
        let (all, last) = (self.rest, self.rest.iter().position(ends).ok_or_else(cut_short)?);
        self.rest = all.get((last | 1) + 1..).unwrap_or_default();
        Ok(&all[..=last])
    }

    fn text(&mut self) -> Result<String, ReadError> {
        let bytes = self.until(|&byte| byte == 0)?;
        Ok(self.encoding.0.decode_without_bom_handling(&bytes[..bytes.len() - 1]).0.into_owned())
    }

    /// The first versions wrote ASCII, with the top bit set in the last character.
    fn old_text(&mut self) -> Result<String, ReadError> {
        Ok(self
            .until(|byte| !byte.is_ascii())?
            .iter()
            .map(|byte| char::from(byte & 0x7f))
            .filter(|&c| c != '\0')
            .collect())
    }

    fn node(&mut self) -> Result<StoredNode, ReadError> {
        let [point, flags] = self.pair()?;
        let (row, column) = (usize::from(point >> 4), usize::from(point & 15));
        let cell = (row < SIDE && column > 0).then(|| Cell::new(column - 1, SIDE - 1 - row));
        if cell.is_none() && point != PASS {
            return Err(ReadError::Malformed(format!("{point:#04x} is no point of the board: the library is damaged")));
        }
        let has_label = flags & IS_EXTENDED != 0 && self.pair()?[1] & HAS_LABEL[1] != 0;
        let comment = match flags & (HAS_OLD_COMMENT | HAS_COMMENT) {
            0 => String::new(),
            HAS_COMMENT => plain(&self.text()?),
            _ => plain(&self.old_text()?),
        };
        Ok(StoredNode { cell, flags, comment, label: if has_label { self.text()? } else { String::new() } })
    }
}

fn plain(comment: &str) -> String {
    comment.trim_start_matches(HEADLINE_END).replace("\r\n", "\n").replace(['\r', HEADLINE_END], "\n")
}

/// The game so far, and where the next node belongs.
struct Branches {
    draft: Draft,
    /// Its ancestors, as indices of the draft's nodes.
    path: Vec<usize>,
    /// The depths at which a sibling is still to come.
    forks: Vec<usize>,
}

impl Branches {
    fn new() -> Result<Self, ReadError> {
        let draft = Draft {
            is_library: true,
            assumed_rule: Some(Rule::Freestyle),
            ..Draft::empty(Board::new(SIDE, SIDE, None)?)
        };
        Ok(Self { draft, path: Vec::new(), forks: Vec::new() })
    }

    /// Returns whether the tree is complete.
    fn add(&mut self, node: StoredNode) -> Result<bool, ReadError> {
        let (depth, has) = (self.path.len(), |flag: u8| node.flags & flag != 0);
        if depth > MOST_MOVES {
            return Err(GameError::TooLong.into());
        }
        let is_bare_point = has(IS_NO_MOVE) && has(IS_LEAF);
        if !node.label.is_empty() || has(IS_MARKED) || is_bare_point {
            self.annotate_parent(&node, is_bare_point);
        }
        if !is_bare_point {
            let action = node.cell.map(Action::Stone).or((!has(IS_NO_MOVE)).then_some(Action::Pass));
            let mut notes = Notes::default();
            node.annotate(&mut notes);
            self.path.push(self.draft.nodes.len());
            self.draft.nodes.push(DraftNode { notes: notes.boxed(), ..DraftNode::new(depth, Ok(action)) });
        }
        self.forks.extend(has(HAS_SIBLING).then_some(depth));
        Ok(has(IS_LEAF) && self.forks.pop().map(|depth| self.path.truncate(depth)).is_none())
    }

    fn annotate_parent(&mut self, node: &StoredNode, is_bare_point: bool) {
        let board = self.draft.setup.board;
        let notes = match self.path.last() {
            Some(&parent) => self.draft.nodes[parent].notes.get_or_insert_default(),
            None => &mut self.draft.notes,
        };
        let Some(cell) = node.cell else {
            if is_bare_point {
                node.annotate(notes);
            }
            return;
        };
        if !node.label.is_empty() {
            notes.add("LB", format!("{}:{}", board.sgf_point(cell), node.label));
        }
        if node.flags & IS_MARKED != 0 {
            notes.add("MA", board.sgf_point(cell));
        }
        if is_bare_point && !node.comment.is_empty() {
            notes.add_comment(&format!("{cell}: {}", node.comment));
        }
    }
}
