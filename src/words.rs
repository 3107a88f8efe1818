//! Matching a typed word against the words allowed, with a helpful message if it is none of them.

use std::fmt;

/// An enum whose values are written as words, for a front end's menus and fields.
///
/// ```
/// use inarow::{Method, Named};
///
/// assert_eq!(Method::from_name("search", "Minimax")?.name(), "minimax");
/// assert!(Method::from_name("search", "minmax").unwrap_err().to_string().contains("did you mean 'minimax'?"));
/// # Ok::<(), inarow::UnknownWord>(())
/// ```
pub trait Named: Copy + PartialEq + 'static {
    /// Each value with its word and a line of help, the default first.
    const VALUES: &'static [(Self, &'static str, &'static str)];

    /// Its word.
    fn name(self) -> &'static str {
        Self::VALUES.iter().find(|(value, ..)| *value == self).map_or("", |(_, name, _)| name)
    }

    /// All the words.
    fn names() -> Vec<&'static str> {
        Self::VALUES.iter().map(|(_, name, _)| *name).collect()
    }

    /// The value with this word, in any letter case. `what` names the kind of word, for the error.
    fn from_name(what: &str, word: &str) -> Result<Self, UnknownWord> {
        choose(what, word, &Self::names()).map(|index| Self::VALUES[index].0)
    }
}

/// Whether it could command a terminal, turn the text around, or break a line or an XML file.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{fffe}' | '\u{ffff}')
}

fn clipped(text: &str, longest: usize) -> String {
    let mut chars = text.chars().map(|c| if is_unprintable(c) { '?' } else { c });
    let start: String = chars.by_ref().take(longest).collect();
    if chars.next().is_some() { start + "..." } else { start }
}

/// Text from a file or an engine, made safe to show in a message, and cut at 300 characters.
pub fn printable(text: &str) -> String {
    clipped(text, 300)
}

/// A name or a comment, whole, with spaces for its line breaks and whatever else cannot be printed.
pub fn one_line(text: &str) -> String {
    text.replace(is_unprintable, " ").trim().to_owned()
}

/// A user's word, made safe to repeat in a one-line message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted(String);

impl Quoted {
    const LONGEST: usize = 60;

    /// Cuts it short, and replaces what cannot be printed.
    pub fn new(word: &str) -> Self {
        Self(clipped(word, Self::LONGEST))
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "'{}'", self.0)
    }
}

/// A word that is none of those allowed. Its message lists them, and names the nearest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownWord {
    what: String,
    word: Quoted,
    allowed: Vec<String>,
    nearest: Option<String>,
}

impl fmt::Display for UnknownWord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "unknown {} {}", self.what, self.word)?;
        self.nearest.iter().try_for_each(|name| write!(f, " (did you mean '{name}'?)"))?;
        match self.allowed.is_empty() {
            true => f.write_str(": there are none"),
            false => write!(f, ": expected one of {}", self.allowed.join(", ")),
        }
    }
}

impl std::error::Error for UnknownWord {}

/// The index of `word` among `allowed`, in any letter case. `what` names the kind of word, for the error.
pub fn choose(what: &str, word: &str, allowed: &[impl AsRef<str>]) -> Result<usize, UnknownWord> {
    if let Some(index) = allowed.iter().position(|name| name.as_ref().eq_ignore_ascii_case(word)) {
        return Ok(index);
    }
    let allowed: Vec<String> = allowed.iter().map(|name| name.as_ref().to_owned()).collect();
    Err(UnknownWord { what: what.to_owned(), word: Quoted::new(word), nearest: nearest(word, &allowed), allowed })
}

fn nearest(word: &str, allowed: &[String]) -> Option<String> {
    let word: String = word.chars().take(32).flat_map(char::to_lowercase).collect();
    let distances = allowed.iter().map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    distances
        .filter(|&(distance, name)| distance <= (name.len() / 2).min(3))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name.clone())
}
