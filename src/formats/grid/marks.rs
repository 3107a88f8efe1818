//! What can stand in a cell, and what the cells of one grid mean together.

use crate::formats::{ReadError, Warning};
use crate::game::Player;
use crate::words::Quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Stone(Player),
    /// A black or a white stone; among crosses and noughts, a filler.
    Disc(Player),
    /// A blank, if the grid has no other kind.
    Filler,
    Blank,
    /// Nothing at all: a blank, but no evidence of how this grid writes them.
    Space,
    Number(i32),
}

/// A row's cells as they are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

pub fn of_char(c: char) -> Option<Mark> {
    let among = |set: &str| set.contains(c);
    Some(match c {
        '0'..='9' => Mark::Number(c as i32 - '0' as i32),
        _ if among("xX🇽×✕✖✗✘❌❎╳ＸｘХх") => Mark::Stone(Player::X),
        _ if among("oO🇴○◯〇⭕🅾ＯｏОо") => Mark::Stone(Player::O),
        _ if among("bB●⚫") => Mark::Disc(Player::X),
        _ if among("wW⚪") => Mark::Disc(Player::O),
        _ if among("*•eE⬛◼◾▪■🟦") => Mark::Filler,
        _ if among(".-_·∙⋅・．+#?–—□☐▢⬜◻◽▫🔲🔳➖＿") => Mark::Blank,
        _ => return None,
    })
}

/// A field without the quotes, brackets or emphasis around it.
pub fn bare(field: &str) -> &str {
    let field = field.trim_matches(|c: char| c.is_whitespace() || "\"'`[](){}".contains(c));
    let inner = field.trim_matches(['*', '_']).trim();
    if inner.is_empty() { field } else { inner }
}

pub fn of_field(field: &str) -> Option<Mark> {
    let field = bare(field);
    let number = field.strip_suffix(".0").or_else(|| field.strip_suffix('.')).unwrap_or(field);
    let is_word = |word: &&str| word.eq_ignore_ascii_case(field);
    let mut chars = field.chars();
    match (chars.next(), chars.next()) {
        (None, _) => Some(Mark::Space),
        (Some(c), None) => of_char(c),
        _ if field.chars().all(|c| c == '_') => Some(Mark::Blank),
        _ if ["none", "null", "nil", "undefined", "nan", "empty", "blank"].iter().any(is_word) => Some(Mark::Blank),
        _ => number.parse().ok().map(Mark::Number),
    }
}

/// The stones in reading order, and a warning if they rest on a guess. All rows have the same length.
pub fn stones(rows: &[Row]) -> Result<(Vec<Option<Player>>, Option<Warning>), ReadError> {
    let cells = || rows.iter().flat_map(|row| row.cells.iter().map(move |text| (row.line, text)));
    let strange = |index: usize| {
        let (line, text) = cells().nth(index).map_or((0, ""), |(line, text)| (line, bare(text)));
        ReadError::Malformed(format!("line {line} holds {}: expected x, o or a blank in each cell", Quoted::new(text)))
    };
    let marks = cells().enumerate().map(|(index, (_, text))| of_field(text).ok_or_else(|| strange(index)));
    let marks: Vec<Mark> = marks.collect::<Result<_, _>>()?;
    let has = |mark| marks.contains(&mark);
    let has_blanks = has(Mark::Blank) || has(Mark::Space);
    let has_letters = has(Mark::Stone(Player::X))
        || cells().any(|(_, text)| bare(text) != "○" && of_field(text) == Some(Mark::Stone(Player::O)));
    let is_numeric = marks.iter().all(|mark| matches!(mark, Mark::Number(_) | Mark::Blank | Mark::Space));
    let is_numbered = !has_blanks && holds_own_numbers(&marks, rows.len());
    let second = if has(Mark::Number(-1)) { -1 } else { 2 };
    // Beside crosses alone, a zero may well be a nought.
    let is_zero_blank = !has_blanks && (is_numeric || Player::BOTH.into_iter().all(|side| has(Mark::Stone(side))));
    let filler = marks.iter().find(|mark| **mark == Mark::Filler || has_letters && matches!(mark, Mark::Disc(_)));
    let stone = |(index, mark): (usize, &Mark)| match *mark {
        Mark::Stone(player) => Ok(Some(player)),
        Mark::Blank | Mark::Space => Ok(None),
        Mark::Disc(player) if !has_letters => Ok(Some(player)),
        Mark::Disc(_) | Mark::Filler if !has_blanks && filler == Some(mark) => Ok(None),
        Mark::Number(_) if is_numbered => Ok(None),
        Mark::Number(0) if is_zero_blank => Ok(None),
        Mark::Number(1) if is_numeric => Ok(Some(Player::X)),
        Mark::Number(number) if is_numeric && number == second => Ok(Some(Player::O)),
        _ => Err(strange(index)),
    };
    let stones = marks.iter().enumerate().map(stone).collect::<Result<_, _>>()?;
    let is_guess = !is_numeric && !is_numbered && has(Mark::Number(0));
    Ok((stones, is_guess.then(|| Warning::new("each 0 was read as an empty cell: write o for a nought", None))))
}

/// Whether each number is that of its cell: in reading order from 0 or 1, or as on a keypad.
fn holds_own_numbers(marks: &[Mark], rows: usize) -> bool {
    let columns = marks.len() / rows.max(1);
    let keypad = |index: usize| (rows - 1 - index / columns) * columns + index % columns + 1;
    let schemes: [&dyn Fn(usize) -> usize; 3] = [&|index| index, &|index| index + 1, &keypad];
    schemes.iter().any(|number| {
        let is_own = |(index, mark): (usize, &Mark)| !matches!(*mark, Mark::Number(n) if n != number(index) as i32);
        marks.iter().enumerate().all(is_own)
    })
}
