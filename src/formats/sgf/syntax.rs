//! Cuts a stream into game trees, and those into nodes and properties, with every value as it came.

use std::io::{BufRead, Bytes};

use crate::formats::ReadError;
use crate::formats::moves::{apparent_moves, content};
use crate::game::Property;
use crate::words::Quoted;

/// Of a line between games, this much is looked at.
const LONGEST_REMARK: usize = 200;
const LARGEST: usize = 4 << 20;
/// The most nodes and values in a game.
const MOST_PARTS: usize = 200_000;

/// Whether a game tree begins anywhere in `text`: `(;` and then a property, another node or the end.
pub fn is_in(text: &str) -> bool {
    // Amid other text, an empty tree is more likely a wink.
    text.chars().filter(|c| !c.is_whitespace()).take(3).eq("(;)".chars())
        || text.split('(').skip(1).filter_map(|rest| rest.trim_start().strip_prefix(';')).any(|node| {
            let rest = node.trim_start().trim_start_matches(|c: char| c.is_ascii_alphabetic());
            rest.trim_start().starts_with(['[', ';']) || node.is_empty()
        })
}

pub struct SgfNode {
    /// How many nodes lie between it and the tree's beginning.
    pub depth: usize,
    pub properties: Vec<Property>,
}

/// Yields each tree's nodes, depth first. An error ends it, unless the end of the faulty tree is still plain.
pub struct Trees<R> {
    bytes: Bytes<R>,
    /// How much more the tree in hand may take.
    room: usize,
    has_failed: bool,
}

impl<R: BufRead> Trees<R> {
    pub fn new(source: R) -> Self {
        Self { bytes: source.bytes(), room: 0, has_failed: false }
    }

    /// Skips to just after the next `(;`. Text between trees is allowed, but a move there has lost its tree.
    fn find_start(&mut self) -> Result<bool, ReadError> {
        let (mut last, mut line) = ([0; 3], Vec::new());
        for _ in 0..LARGEST {
            let next = self.bytes.next().transpose()?;
            if matches!(next, None | Some(b'\r' | b'\n')) {
                let text = String::from_utf8_lossy(&line);
                if apparent_moves(content(&text)) > 1 {
                    let doubt =
                        format!("{} looks like moves outside any game: put # before a comment", Quoted::new(&text));
                    return Err(ReadError::ambiguous(doubt, None));
                }
                line.clear();
            }
            let Some(byte) = next else { return Ok(false) };
            line.extend((line.len() < LONGEST_REMARK).then_some(byte));
            if !byte.is_ascii_whitespace() {
                last = [last[1], last[2], byte];
            }
            match last {
                [_, b'(', b';'] => return Ok(true),
                [b';', b'B' | b'W', b'['] => {
                    return Err(ReadError::malformed("a move stands outside any game: a ( or ) is amiss"));
                }
                _ => {}
            }
        }
        Err(ReadError::TooLarge("too much text between games", "4 MiB"))
    }

    fn byte(&mut self) -> Result<u8, ReadError> {
        self.room = self.room.checked_sub(1).ok_or(ReadError::TooLarge("the game is too large", "4 MiB"))?;
        let byte = self.bytes.next().transpose()?;
        byte.ok_or_else(|| ReadError::malformed("the file ends inside a game: a ] or ) is missing"))
    }

    /// What follows a `[`. An escaped line break is none.
    fn value(&mut self) -> Result<String, ReadError> {
        let (mut value, mut after_return) = (Vec::new(), false);
        loop {
            let (byte, is_escaped) = match self.byte()? {
                b']' => return Ok(String::from_utf8_lossy(&value).into_owned()),
                b'\\' => (self.byte()?, true),
                byte => (byte, false),
            };
            match byte {
                b'\n' if after_return => {}
                b'\r' | b'\n' => value.extend((!is_escaped).then_some(b'\n')),
                _ => value.push(byte),
            }
            after_return = byte == b'\r';
        }
    }

    fn tree(&mut self) -> Result<Result<Vec<SgfNode>, ReadError>, ReadError> {
        self.room = LARGEST;
        let (mut nodes, mut name, mut fault) = (vec![SgfNode { depth: 0, properties: Vec::new() }], Vec::new(), None);
        let (mut depth, mut forks, mut is_in_node) = (1, vec![0], true);
        let mut complain = |text: &[u8]| {
            let expected = "in a value, and no property: expected one such as B[hh]";
            fault.get_or_insert_with(|| ReadError::unexpected(&String::from_utf8_lossy(text), expected));
        };
        let mut parts = 0;
        while parts <= MOST_PARTS {
            let byte = loop {
                match self.byte()? {
                    byte if byte.is_ascii_whitespace() => {}
                    byte if byte.is_ascii_alphanumeric() => name.push(byte),
                    byte => break byte,
                }
            };
            let properties = nodes.last_mut().filter(|_| is_in_node).map(|node| &mut node.properties);
            match (byte, properties) {
                (b'[', Some(properties)) if !(name.is_empty() && properties.is_empty()) => {
                    let fresh = (!name.is_empty()).then(|| identifier(&std::mem::take(&mut name)));
                    properties.extend(fresh.map(|name| Property { name, values: Vec::new() }));
                    let value = self.value()?;
                    properties.last_mut().into_iter().for_each(|property| property.values.push(value.clone()));
                }
                (b';', _) => {
                    nodes.push(SgfNode { depth, properties: Vec::new() });
                    depth += 1;
                }
                (b'(', _) => forks.push(depth),
                (b')', _) => depth = forks.pop().unwrap_or_default(),
                (b'[', _) => name.extend(format!("[{}]", self.value()?).bytes()),
                _ => name.push(byte),
            }
            parts += usize::from(matches!(byte, b'[' | b';'));
            is_in_node = byte == b';' || is_in_node && !b"()".contains(&byte);
            if !name.is_empty() {
                complain(&std::mem::take(&mut name));
            }
            if forks.is_empty() {
                return Ok(fault.map_or(Ok(nodes), Err));
            }
        }
        Err(ReadError::TooLarge("the game is too large", "200000 nodes and values"))
    }
}

/// FF[3] lets small letters pad a name, as in `Black`; some programs write no others.
fn identifier(name: &[u8]) -> String {
    let is_padded = name.iter().any(u8::is_ascii_uppercase);
    name.iter()
        .filter(|byte| !(is_padded && byte.is_ascii_lowercase()))
        .map(|byte| char::from(byte.to_ascii_uppercase()))
        .collect()
}

impl<R: BufRead> Iterator for Trees<R> {
    type Item = Result<Vec<SgfNode>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let tree = self.find_start().and_then(|is_found| is_found.then(|| self.tree()).transpose()).transpose()?;
        self.has_failed = tree.is_err();
        Some(tree.flatten())
    }
}
