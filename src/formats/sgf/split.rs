//! Cuts a stream into game trees of bounded size and depth, since the parser takes a whole text and recurses.

use std::io::{BufRead, Bytes};

use crate::formats::moves::{apparent_moves, content};
use crate::words::Quoted;

/// Of a line between games, this much is looked at.
const LONGEST_REMARK: usize = 200;
const LARGEST: usize = 4 << 20;
/// The most nodes from the root to the end of any variation.
const DEEPEST: usize = 2000;
/// The most nodes and values in a game: the parser takes a few hundred bytes for each.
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

/// Yields what is between each tree's outer brackets, with no space outside values. An error ends it, unless the
/// end of the faulty tree is still plain.
pub struct Trees<R> {
    bytes: Bytes<R>,
    has_failed: bool,
}

impl<R: BufRead> Trees<R> {
    pub fn new(source: R) -> Self {
        Self { bytes: source.bytes(), has_failed: false }
    }

    fn byte(&mut self) -> Result<Option<u8>, String> {
        self.bytes.next().transpose().map_err(|error| error.to_string())
    }

    /// Skips to just after the next `(;`. Text between trees is allowed, but a move there has lost its tree.
    fn find_start(&mut self) -> Result<bool, String> {
        let (mut last, mut line) = ([0; 3], Vec::new());
        for _ in 0..LARGEST {
            let next = self.byte()?;
            if matches!(next, None | Some(b'\r' | b'\n')) {
                let text = String::from_utf8_lossy(&line);
                if apparent_moves(content(&text)) > 1 {
                    return Err(format!(
                        "{} looks like moves outside any game: put # before a comment",
                        Quoted::new(&text)
                    ));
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
                [b';', b'B' | b'W', b'['] => return Err("a move stands outside any game: a ( or ) is amiss".to_owned()),
                _ => {}
            }
        }
        Err("too much text between games: expected at most 4 MiB".to_owned())
    }

    fn tree(&mut self) -> Result<Result<String, String>, String> {
        let (mut tree, mut name, mut fault) = (vec![b';'], Vec::new(), None);
        let (mut depth, mut forks, mut parts) = (1, vec![0], 0);
        let (mut is_value, mut is_escaped) = (false, false);
        for _ in 0..LARGEST {
            let byte = self.byte()?.ok_or("the file ends inside a game: a ] or ) is missing")?;
            if is_value {
                (is_value, is_escaped) = (is_escaped || byte != b']', !is_escaped && byte == b'\\');
                tree.push(byte);
                continue;
            }
            match byte {
                _ if byte.is_ascii_whitespace() => continue,
                _ if byte.is_ascii_alphabetic() => {
                    name.push(byte);
                    continue;
                }
                b'[' => {
                    // The parser drops small letters, as FF[3] asks, and would lose a name that has no others.
                    if name.iter().all(u8::is_ascii_lowercase) {
                        name.make_ascii_uppercase();
                    }
                    tree.append(&mut name);
                    is_value = true;
                }
                b';' => depth += 1,
                b'(' => forks.push(depth),
                b')' => depth = forks.pop().unwrap_or_default(),
                _ => name.push(byte),
            }
            if !name.is_empty() {
                let text = Quoted::new(&String::from_utf8_lossy(&std::mem::take(&mut name)));
                fault.get_or_insert_with(|| {
                    format!("{text} stands outside any value: expected a property such as B[hh]")
                });
            }
            if forks.is_empty() {
                return Ok(fault.map_or_else(|| Ok(String::from_utf8_lossy(&tree).into_owned()), Err));
            }
            parts += usize::from(matches!(byte, b'[' | b';'));
            if parts > MOST_PARTS {
                return Err(format!("the game is too large: expected at most {MOST_PARTS} nodes and values"));
            }
            if depth.max(forks.len()) > DEEPEST {
                return Err(format!("the game tree is too deep: expected at most {DEEPEST} nodes in a variation"));
            }
            tree.push(byte);
        }
        Err("the game is too large: expected at most 4 MiB".to_owned())
    }
}

impl<R: BufRead> Iterator for Trees<R> {
    type Item = Result<String, String>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let tree = self.find_start().and_then(|is_found| is_found.then(|| self.tree()).transpose()).transpose()?;
        self.has_failed = tree.is_err();
        Some(tree.flatten())
    }
}
