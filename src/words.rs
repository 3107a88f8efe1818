//! Matching a typed word against the words allowed, with a helpful message if it is none of them.

use std::fmt;

/// An enum whose values are written as words.
pub trait Named: Copy + PartialEq + 'static {
    /// Each value with its word and a line of help, the default first.
    const VALUES: &'static [(Self, &'static str, &'static str)];

    fn name(self) -> &'static str {
        Self::VALUES.iter().find(|(value, ..)| *value == self).map_or("", |(_, name, _)| name)
    }

    fn names() -> Vec<&'static str> {
        Self::VALUES.iter().map(|(_, name, _)| *name).collect()
    }

    /// `what` names the kind of word, for the error.
    fn from_name(what: &str, word: &str) -> Result<Self, String> {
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

    pub(crate) fn new(word: &str) -> Self {
        Self(clipped(word, Self::LONGEST))
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "'{}'", self.0)
    }
}

/// The index of `word` among `allowed`, in any letter case. `what` names the kind of word, for the error.
pub fn choose(what: &str, word: &str, allowed: &[impl AsRef<str>]) -> Result<usize, String> {
    if let Some(index) = allowed.iter().position(|name| name.as_ref().eq_ignore_ascii_case(word)) {
        return Ok(index);
    }
    if allowed.is_empty() {
        return Err(format!("unknown {what} {}: there are none", Quoted::new(word)));
    }
    let allowed: Vec<&str> = allowed.iter().map(AsRef::as_ref).collect();
    let hint = nearest(word, &allowed).map(|name| format!(" (did you mean '{name}'?)")).unwrap_or_default();
    Err(format!("unknown {what} {}{hint}: expected one of {}", Quoted::new(word), allowed.join(", ")))
}

fn nearest<'a>(word: &str, allowed: &[&'a str]) -> Option<&'a str> {
    let word: String = word.chars().take(32).flat_map(char::to_lowercase).collect();
    let distances = allowed.iter().map(|&name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    distances
        .filter(|&(distance, name)| distance <= (name.len() / 2).min(3))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
