//! Cuts a stream into game trees, and those into nodes and properties, with every value as it came.

use std::io::Read;
use std::ops::Range;

use crate::formats::draft::{LARGEST, MOST_PARTS, TOO_LARGE, TOO_MANY_PARTS};
use crate::formats::moves::{apparent_moves, content};
use crate::formats::{Advice, Encoding, ReadError};
use crate::game::Property;
use crate::words::Quoted;

/// Of a line between games, this much is looked at.
const LONGEST_REMARK: usize = 200;
/// The most bytes in a value, and between two values or two games.
const LONGEST: usize = 4 << 20;
/// The most nodes in one line of play, and the most values in one node.
const MOST_IN_ONE: usize = 200_000;
/// How much is read at a time, and how far into a game its `CA` may stand.
const CHUNK: usize = 64 << 10;

/// Whether a game tree begins anywhere in `text`: `(;` and then a property, another node or the end.
pub fn is_in(text: &str) -> bool {
    // Amid other text, an empty tree is more likely a wink.
    text.chars().filter(|c| !c.is_whitespace()).take(3).eq("(;)".chars())
        || text.split('(').skip(1).filter_map(|rest| rest.trim_start().strip_prefix(';')).any(|node| {
            let rest = node.trim_start().trim_start_matches(|c: char| c.is_ascii_alphanumeric());
            rest.trim_start().starts_with(['[', ';']) || node.is_empty()
        })
}

pub struct SgfNode {
    /// How many nodes lie between it and the tree's beginning.
    pub depth: usize,
    pub properties: Vec<Property>,
}

/// The bytes of the tree in hand are kept, since it can be cut up only once its character set is known.
pub struct Trees<R> {
    source: R,
    bytes: Vec<u8>,
    /// How many came before them.
    dropped: usize,
    /// Where the tree's `(` is, where its first node's properties are, and where the next byte is.
    open: usize,
    root: usize,
    at: usize,
}

impl<R: Read> Trees<R> {
    pub fn new(source: R) -> Self {
        Self { source, bytes: Vec::new(), dropped: 0, open: 0, root: 0, at: 0 }
    }

    #[cold]
    fn fill(&mut self) -> Result<(), ReadError> {
        if self.at - self.open > LARGEST {
            return Err(TOO_LARGE);
        }
        Ok(self.source.by_ref().take(CHUNK as u64).read_to_end(&mut self.bytes).map(drop)?)
    }

    #[inline]
    fn byte(&mut self) -> Result<Option<u8>, ReadError> {
        if self.at == self.bytes.len() {
            self.fill()?;
        }
        Ok(self.bytes.get(self.at).copied().inspect(|_| self.at += 1))
    }

    /// Goes on to the next tree, if there is one. Text between trees is allowed, but a move there has lost its tree.
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        if self.at > CHUNK {
            self.bytes.drain(..self.at);
            (self.dropped, self.at, self.open) = (self.dropped + self.at, 0, 0);
        }
        let (mut last, mut line) = ([0; 3], Vec::new());
        for _ in 0..LONGEST {
            let next = self.byte()?;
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
                _ if byte == b'(' => self.open = self.at - 1,
                [_, b'(', b';'] => {
                    self.root = self.at;
                    return if self.bytes.len() < self.at + CHUNK { self.fill().map(|()| true) } else { Ok(true) };
                }
                [b';', b'B' | b'W', b'['] => {
                    return Err(ReadError::malformed("a move stands outside any game: a ( or ) is amiss"));
                }
                _ => {}
            }
        }
        Err(ReadError::TooLarge("too much text between games", "4 MiB"))
    }

    /// What the tree's `CA` names. Where the values before it end is not yet known, so it is found by its looks.
    pub fn declared(&self) -> Option<Encoding> {
        let (ahead, mut last) = (&self.bytes[self.root..], [b';'; 4]);
        for (index, byte) in ahead.iter().enumerate().take(CHUNK).filter(|(_, byte)| !byte.is_ascii_whitespace()) {
            last = [last[1], last[2], last[3], byte.to_ascii_uppercase()];
            match last {
                [b']' | b';', b'C', b'A', b'['] => {
                    return Encoding::named_in_file(ahead[index + 1..].split(|&byte| byte == b']').next()?);
                }
                [_, b';', b'B' | b'W', b'['] | [_, b')', b'(', b';'] => break,
                _ => {}
            }
        }
        None
    }

    /// The tree, as far as it has been read.
    pub fn taken(&self) -> &[u8] {
        &self.bytes[self.open..self.at]
    }

    /// Its place in the stream.
    pub fn span(&self) -> Range<usize> {
        self.dropped + self.open..self.dropped + self.at
    }

    /// What `build` makes of the tree's nodes, which come depth first. After an outer error its end is not known.
    pub fn read<T>(
        &mut self,
        encoding: Encoding,
        build: impl FnOnce(&mut dyn Iterator<Item = SgfNode>) -> Result<T, ReadError>,
    ) -> Result<Result<T, ReadError>, ReadError> {
        self.at = self.root;
        let (depth, room, parts, fault, is_undecoded, has_doubtful_escape) = Default::default();
        let mut tree = Tokeniser {
            trees: self,
            encoding,
            depth,
            forks: vec![0],
            room,
            parts,
            fault,
            is_undecoded,
            has_doubtful_escape,
        };
        let mut fatal = None;
        let nodes = std::iter::from_fn(|| (!tree.forks.is_empty()).then(|| tree.node()));
        let mut nodes = nodes.map_while(|node| node.map_err(|error| fatal = Some(error)).ok()).fuse();
        let built = build(&mut nodes);
        nodes.for_each(drop);
        // The second byte of a character can be `\` or `]`, and so hide a move.
        if tree.is_undecoded && (tree.has_doubtful_escape || tree.fault.is_some() || fatal.is_some()) {
            let doubt = format!("the game's text is not {encoding}, so it is unclear where each value ends");
            return Err(ReadError::ambiguous(doubt, Advice::Encoding));
        }
        fatal.map_or(Ok(tree.fault.map_or(built, Err)), Err)
    }
}

/// One tree that is being cut up.
struct Tokeniser<'a, R> {
    trees: &'a mut Trees<R>,
    encoding: Encoding,
    /// Of the next node, and of the first node of each variation that is open.
    depth: usize,
    forks: Vec<usize>,
    /// How many more bytes may come before a value or a node ends.
    room: usize,
    parts: usize,
    fault: Option<ReadError>,
    is_undecoded: bool,
    /// Whether a `\` has followed a byte that is not ASCII.
    has_doubtful_escape: bool,
}

impl<R: Read> Tokeniser<'_, R> {
    #[inline]
    fn byte(&mut self) -> Result<u8, ReadError> {
        if self.room == 0 {
            return Err(ReadError::TooLarge("a value is too large", "4 MiB"));
        }
        self.room -= 1;
        self.trees.byte()?.ok_or_else(|| ReadError::malformed("the file ends inside a game: a ] or ) is missing"))
    }

    /// What follows a `[`. An escaped line break is none.
    fn value(&mut self) -> Result<String, ReadError> {
        self.room = LONGEST;
        if let [one @ b'a'..=b'z', other @ b'a'..=b'z', b']', ..] = self.trees.bytes[self.trees.at..] {
            self.trees.at += 3;
            return Ok(String::from_iter([one, other].map(char::from)));
        }
        let (mut decoder, mut decoded) = (self.encoding.0.new_decoder_without_bom_handling(), [0; 16]);
        let (mut value, mut last, mut is_escaped) = (Vec::new(), 0_u8, false);
        loop {
            let raw = self.byte()?;
            let (_, _, length, is_faulty) = decoder.decode_to_utf8(&[raw], &mut decoded, false);
            self.is_undecoded |= is_faulty;
            for &byte in &decoded[..length] {
                match byte {
                    b']' if !is_escaped => return Ok(String::from_utf8_lossy(&value).into_owned()),
                    b'\\' if !is_escaped => self.has_doubtful_escape |= !last.is_ascii(),
                    b'\n' if last == b'\r' => {}
                    b'\r' | b'\n' => value.extend((!is_escaped).then_some(b'\n')),
                    _ => value.push(byte),
                }
                (last, is_escaped) = (byte, byte == b'\\' && !is_escaped);
            }
        }
    }

    /// The node whose `;` has been read, and what follows it up to the next `;` or the end of the tree.
    fn node(&mut self) -> Result<SgfNode, ReadError> {
        let (mut node, mut name) = (SgfNode { depth: self.depth, properties: Vec::new() }, Vec::new());
        let (mut values, mut is_in_node) = (0, true);
        (self.depth, self.room) = (self.depth + 1, LONGEST);
        loop {
            if values.max(self.depth) > MOST_IN_ONE {
                return Err(ReadError::TooLarge("a line or a node is too large", "200000 nodes or values"));
            }
            let byte = loop {
                match self.byte()? {
                    byte if byte.is_ascii_whitespace() => {}
                    byte if byte.is_ascii_alphanumeric() => name.push(byte),
                    byte => break byte,
                }
            };
            match byte {
                b'[' if is_in_node && !(name.is_empty() && node.properties.is_empty()) => {
                    match (self.value()?, node.properties.last_mut()) {
                        (value, Some(property)) if name.is_empty() => property.values.push(value),
                        (value, _) => node.properties.push(Property { name: identifier(&name), values: vec![value] }),
                    }
                    name.clear();
                }
                b';' => {}
                b'(' => self.forks.push(self.depth),
                b')' => self.depth = self.forks.pop().unwrap_or_default(),
                b'[' => name.extend(format!("[{}]", self.value()?).bytes()),
                _ => name.push(byte),
            }
            (values, is_in_node) = (values + usize::from(byte == b'['), is_in_node && !b"()".contains(&byte));
            if !name.is_empty() {
                let expected = "in a value, and no property: expected one such as B[hh]";
                self.fault.get_or_insert_with(|| ReadError::unexpected(&String::from_utf8_lossy(&name), expected));
                name.clear();
            }
            if self.forks.len() > MOST_IN_ONE {
                return Err(ReadError::TooLarge("the variations nest too deeply", "200000 levels"));
            }
            if byte == b';' || self.forks.is_empty() {
                self.parts += values.max(1);
                return if self.parts > MOST_PARTS { Err(TOO_MANY_PARTS) } else { Ok(node) };
            }
        }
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
