//! Two ways of writing a game in numbers that cannot be read, since every program has its own convention for them.

use super::grid::{Line, LineKind};
use super::{Given, ReadError};

pub fn refuse_ambiguous(text: &[(usize, String)], lines: &[Line], given: &Given) -> Result<(), ReadError> {
    let mut rows = lines.iter().filter(|line| line.kind == LineKind::Row).peekable();
    let doubt = if has_planes(text) {
        "these look like stacked planes of 0 and 1, which do not say whose stones each holds, or in what order: \
         write one grid, with 1 for X, -1 for O and 0 for an empty cell"
    } else if given.board.is_none_or(|board| board.columns() != 2 && board.area() != 2)
        && rows.peek().is_some()
        && rows.all(|row| is_pairs(&row.text))
    {
        "these look like moves as pairs of numbers, which do not say whether the row or the column comes first, nor \
         where counting starts: write cells such as h8, with a1 at the bottom left"
    } else {
        return Ok(());
    };
    Err(ReadError::ambiguous(doubt, None))
}

/// `7 7`, or any number of `7,7`, with or without move numbers and labels.
fn is_pairs(row: &str) -> bool {
    let row = row.replace(", ", ",").replace('|', ",");
    let words = row.split([' ', '\t', ';']).map(|word| word.trim_matches(['(', ')', '[', ']', ',']));
    let words: Vec<&str> = words.filter(|word| !word.is_empty() && !word.ends_with(['.', ':'])).collect();
    let is_number = |word: &str| word.len() < 3 && word.parse::<u8>().is_ok();
    let is_pair = |word: &&str| word.split_once(',').is_some_and(|(one, other)| is_number(one) && is_number(other));
    matches!(words[..], [one, other] if is_number(one) && is_number(other))
        || !words.is_empty() && words.iter().all(is_pair)
}

/// Lists three deep that hold only 0 and 1. Boards in a list would have O's stones too.
fn has_planes(text: &[(usize, String)]) -> bool {
    let all = text.iter().flat_map(|(_, line)| line.chars());
    let all: String = all.filter(|c| !c.is_whitespace() && !",.".contains(*c)).flat_map(char::to_lowercase).collect();
    let inside = all.split_once("[[[").and_then(|(_, rest)| rest.rsplit_once("]]]")).map_or("", |(inside, _)| inside);
    inside.contains("]][[") && inside.replace("true", "").replace("false", "").chars().all(|c| "01[]".contains(c))
}
