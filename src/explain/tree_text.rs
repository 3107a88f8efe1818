//! A tree of numbers as people paste it: nested lists or a dictionary, perhaps in a line of code.

use std::collections::HashMap;
use std::str::FromStr;

use super::error::NumberError;
use super::number::Number;
use super::number_tree::{Nested, NodeName, NumberTree, check_size};
use crate::words::Quoted;

const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];
const REMARKS: [&str; 4] = ["#", "//", "```", "~~~"];

impl FromStr for NumberTree {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let mut parser = Parser { rest: text, nodes: 0 };
        parser.skip_variable();
        let root = match parser.peek() {
            Some('{') if parser.is_at_dictionary() => parser.dictionary(),
            Some(first) if closer(first).is_some() => parser.item(0),
            _ => Err(NumberError::Malformed("expected nested lists of numbers, such as [[3,12,8],[2,4,6]]")),
        };
        let root = root.and_then(|root| match parser.end() {
            None => Ok(root),
            Some(_) => {
                Err(NumberError::Malformed("the tree has ended: expected one pair of brackets around all of it"))
            }
        });
        root.map(Self::new).and_then(|tree| check_size(0, tree.nodes().len()).map(|()| tree)).map_err(|cause| {
            match parser.rest.trim_end() {
                "" => cause,
                rest => NumberError::At(Quoted::new(rest.lines().next().unwrap_or(rest)), Box::new(cause)),
            }
        })
    }
}

fn closer(opener: char) -> Option<char> {
    BRACKETS.iter().find(|pair| pair.0 == opener).map(|pair| pair.1)
}

fn is_closer(c: char) -> bool {
    BRACKETS.iter().any(|pair| pair.1 == c)
}

/// Names go into pictures as they are, so they are short and plain.
fn node_name(word: &str) -> Result<NodeName, NumberError> {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    let unfit = || NumberError::Node(Quoted::new(word), "is no name for a node: expected up to 12 letters and digits");
    NodeName::from(word).ok().filter(|_| is_plain).ok_or_else(unfit)
}

/// What a dictionary says of a node.
enum NamedItem {
    Leaf(Number),
    List(Vec<NamedItem>),
    Node(NodeName),
}

impl NamedItem {
    fn names(&self, names: &mut Vec<NodeName>) {
        match self {
            Self::Leaf(_) => {}
            Self::List(list) => list.iter().for_each(|entry| entry.names(names)),
            Self::Node(name) => names.push(*name),
        }
    }

    /// Each entry is used up, so a node cannot be its own descendant.
    fn resolved(self, entries: &mut HashMap<NodeName, Self>, ply: usize) -> Result<Nested, NumberError> {
        check_size(ply, 0)?;
        Ok(match self {
            Self::Leaf(number) => Nested::Leaf(number),
            Self::List(list) => {
                Nested::List(list.into_iter().map(|entry| entry.resolved(entries, ply + 1)).collect::<Result<_, _>>()?)
            }
            Self::Node(name) => match entries.remove(&name) {
                Some(Self::Node(_)) | None => {
                    return Err(NumberError::Node(
                        Quoted::new(&name),
                        "needs one parent, and a list or a number of its own",
                    ));
                }
                Some(entry) => Nested::Named(name, Box::new(entry.resolved(entries, ply)?)),
            },
        })
    }
}

struct Parser<'t> {
    rest: &'t str,
    nodes: usize,
}

impl<'t> Parser<'t> {
    /// The next character that is neither space nor comment.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        while REMARKS.iter().any(|sign| self.rest.starts_with(sign)) {
            self.rest = self.rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start();
        }
        self.rest.chars().next()
    }

    fn take(&mut self, wanted: char) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.rest = &self.rest[if is_next { wanted.len_utf8() } else { 0 }..];
        is_next
    }

    /// `tree =`, `const tree: Node[] =` or `tree = np.array`.
    fn skip_variable(&mut self) {
        self.peek();
        let named =
            self.rest.split_once('=').filter(|(name, _)| name.starts_with(char::is_alphabetic) && !name.contains('\n'));
        if let Some((_, rest)) = named {
            self.rest = rest;
        }
        self.take('`');
    }

    /// What follows the tree and the end of its statement.
    fn end(&mut self) -> Option<char> {
        self.take(';');
        self.take('`');
        self.peek()
    }

    fn is_at_dictionary(&self) -> bool {
        let mut ahead = Parser { rest: self.rest, nodes: 0 };
        ahead.take('{') && ahead.word().is_some() && ahead.take(':')
    }

    /// A name, with or without quotes, or a number.
    fn word(&mut self) -> Option<(&'t str, bool)> {
        let quote = self.peek().filter(|c| "'\"".contains(*c));
        let (word, rest) = match quote {
            Some(quote) => self.rest[1..].split_once(quote)?,
            None => self.rest.split_at(self.rest.find(|c: char| c.is_whitespace() || ",:[](){}".contains(c))?),
        };
        self.rest = rest;
        (!word.is_empty()).then_some((word, quote.is_some()))
    }

    /// Each entry has a node's children, or a leaf's number. The root is the node that is nobody's child.
    fn dictionary(&mut self) -> Result<Nested, NumberError> {
        let (mut entries, mut names) = (HashMap::new(), Vec::new());
        self.take('{');
        while !self.take('}') {
            let key = self.word().filter(|_| self.take(':'));
            let name = node_name(key.ok_or(NumberError::Malformed("expected a node's name and a colon, or '}'"))?.0)?;
            if entries.insert(name, self.entry(0)?).is_some() {
                return Err(NumberError::Node(Quoted::new(&name), "has two entries"));
            }
            names.push(name);
            self.take(',');
        }
        let mut children = Vec::new();
        entries.values().for_each(|entry: &NamedItem| entry.names(&mut children));
        children.sort_unstable();
        names.retain(|name| children.binary_search(name).is_err());
        let [root] = names[..] else {
            return Err(NumberError::Malformed("expected one root: a node that is no other's child"));
        };
        let tree = NamedItem::Node(root).resolved(&mut entries, 0)?;
        entries.keys().min().map_or(Ok(tree), |name| Err(NumberError::Node(Quoted::new(name), "is not below the root")))
    }

    fn entry(&mut self, ply: usize) -> Result<NamedItem, NumberError> {
        self.nodes += 1;
        // A named node counts both in its parent's entry and in its own.
        check_size(ply, self.nodes / 2)?;
        if let Some((_, closer)) = BRACKETS[..2].iter().find(|pair| self.take(pair.0)) {
            let mut list = Vec::new();
            while !self.take(*closer) {
                list.push(self.entry(ply + 1)?);
                self.take(',');
            }
            let empty = NumberError::Malformed("an empty list has no value: expected a number for each leaf");
            return if list.is_empty() { Err(empty) } else { Ok(NamedItem::List(list)) };
        }
        match self.word().ok_or(NumberError::Malformed("expected a number, a name or a list"))? {
            (word, false) if !word.starts_with(char::is_alphabetic) || word == "inf" => {
                Ok(NamedItem::Leaf(word.parse()?))
            }
            (word, _) => node_name(word).map(NamedItem::Node),
        }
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
