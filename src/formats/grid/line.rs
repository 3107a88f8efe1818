//! Tells the rows of a grid from the rules, labels and words around them.

use super::lists;
use super::marks::{self, Mark};
use crate::formats::prose;
use crate::game::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Row,
    /// `---+---` and its kin, or the column letters.
    Rule,
    /// `---`, `_|_|_`: a rule or a row of blanks, as the other rows decide.
    Strokes,
    /// White space at most.
    Gap,
    /// A title or a caption.
    Prose,
    /// Words that may stand between two rows.
    Comment,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub kind: LineKind,
}

/// Chat programs' names for emoji, and other spellings of one character.
const SPELLINGS: [(&str, &str); 8] = [
    ("\\n", "/"),
    (":x:", "❌"),
    (":o:", "⭕"),
    (":white_large_square:", "⬜"),
    (":black_large_square:", "⬛"),
    (":heavy_minus_sign:", "➖"),
    ("&nbsp;", " "),
    ("…", "..."),
];

fn plain(line: &str) -> String {
    let line = line.strip_prefix("info string ").unwrap_or(line);
    let line = SPELLINGS.iter().fold(line.to_owned(), |line, (from, to)| line.replace(from, to));
    let mut parts = line.split('\u{1b}');
    // A terminal's colours end with `m`.
    let uncoloured =
        parts.next().into_iter().chain(parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest)));
    let character = |c| match c {
        '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        '│' | '┃' | '║' | '｜' | '¦' => Some('|'),
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        '−' => Some('-'),
        c if c.is_whitespace() && c != '\t' => Some(' '),
        c => Some(c),
    };
    uncoloured.flat_map(str::chars).filter_map(character).collect()
}

/// Every line of a text with its kind. A remark beside a row becomes a comment of its own.
pub fn lines(text: &[(usize, String)]) -> Vec<Line> {
    let mut lines: Vec<(usize, String)> = text.iter().map(|(number, line)| (*number, plain(line))).collect();
    // A quoted message has `>` before every row.
    for (_, line) in lines.iter_mut().filter(|(_, line)| line.starts_with('>')) {
        let quoted = line.trim_start_matches('>');
        *line = quoted.strip_prefix(' ').unwrap_or(quoted).to_owned();
    }
    mark_crossings(&mut lines);
    let mut remarks = Vec::new();
    for (number, line) in &mut lines {
        let start = remark_start(line);
        remarks.extend(start.map(|start| Line {
            number: *number,
            text: line.split_off(start),
            kind: LineKind::Comment,
        }));
    }
    let is_all_remark = |number: usize| remarks.binary_search_by_key(&number, |remark| remark.number).is_ok();
    lines.retain(|(number, line)| !(line.trim().is_empty() && is_all_remark(*number)));
    let line = |(number, text): (usize, String)| {
        let text = unlabelled(&text);
        Line { number, kind: kind(&text), text }
    };
    let mut rows: Vec<Line> = lists::unfold(lines).into_iter().map(line).collect();
    if rows.iter().filter(|line| line.kind == LineKind::Row).count() > 1 {
        rows.iter_mut().filter(|line| is_size(&line.text)).for_each(|line| line.kind = LineKind::Prose);
    }
    hear_lone_sides(&mut rows);
    let mut lines: Vec<Line> = rows.into_iter().chain(remarks).collect();
    lines.sort_by_key(|line| line.number);
    lines
}

/// Where stones stand on the lines, as in Go, each crossing is an empty cell. No frame has a stone on its own line.
fn mark_crossings(lines: &mut Vec<(usize, String)>) {
    let is_crossing = |c: char| matches!(c, '┌'..='╋' | '╒'..='╬');
    let is_stone = |c: char| matches!(marks::of_char(c), Some(Mark::Stone(_) | Mark::Disc(_)));
    let is_drawn = |line: &str| line.contains(is_crossing) && !has_word(line);
    let has_strokes = lines.iter().any(|(_, line)| line.contains(['─', '━', '═', '|']));
    if lines.iter().any(|(_, line)| is_drawn(line) && (line.contains(is_stone) || !has_strokes)) {
        lines.retain(|(_, line)| !line.contains('|') || line.contains(|c: char| c != '|' && c != ' '));
        for (_, line) in lines {
            *line = line.replace(is_crossing, ".").replace(['─', '━', '═'], " ");
        }
    }
}

/// A side's letter alone above a square grid is the side to move, as OpenSpiel prints it.
fn hear_lone_sides(lines: &mut [Line]) {
    for run in lines.split_mut(|line| line.kind != LineKind::Row) {
        let [first, rows @ ..] = run else { continue };
        let is_square =
            rows.len() > 2 && rows.iter().all(|row| row.text.replace(' ', "").chars().count() == rows.len());
        if let Some(Mark::Stone(side) | Mark::Disc(side)) = marks::of_field(&first.text).filter(|_| is_square) {
            (first.text, first.kind) = (format!("{side} to move"), LineKind::Prose);
        }
    }
}

/// `3x3` or `4x4x3`, as a title.
fn is_size(text: &str) -> bool {
    text.trim().trim_end_matches(':').parse::<Board>().is_ok_and(|board| board.rows() == board.columns())
}

/// The cells of `Row 1: x o x`, `board = "xox.o...."` or `"x o",`, still in their columns. Any other line as it is.
fn unlabelled(line: &str) -> String {
    let is_sign = |c: char| marks::of_char(c).is_some_and(|mark| matches!(mark, Mark::Stone(_) | Mark::Blank));
    let are_cells = |text: &str| text.chars().all(|c| is_sign(c) || " |/".contains(c));
    let (label, rest) = line.split_once([':', '=']).filter(|(label, _)| has_word(label)).unwrap_or(("", line));
    let inner = rest.trim().trim_end_matches([',', ';']);
    let quoted = inner.strip_prefix(['"', '\'']).and_then(|inner| inner.strip_suffix(['"', '\'']));
    let has_stone = rest.contains(|c| matches!(marks::of_char(c), Some(Mark::Stone(_))));
    let is_row = label.trim_start().to_lowercase().starts_with("row")
        || has_stone && (rest.matches(is_sign).count() > 2 || rest.matches('|').count() > 1);
    match quoted {
        Some(cells) if are_cells(cells) && cells.chars().count() > 2 => cells.to_owned(),
        _ if !label.is_empty() && is_row && are_cells(rest) => " ".repeat(label.chars().count() + 1) + rest,
        _ => line.to_owned(),
    }
}

/// Where a comment, or a phrase such as "O to move" after some cells, begins.
fn remark_start(line: &str) -> Option<usize> {
    let comment = ["#", "//", "<-", "←"].iter().filter_map(|sign| line.rfind(sign)).filter(|&at| has_word(&line[at..]));
    let is_after_cells = |at: &usize| {
        let before = line[..*at].trim_end_matches(['(', ' ', ',', ';', ':']);
        before.contains(|c| c == '|' || marks::of_char(c).is_some_and(|mark| !matches!(mark, Mark::Number(_))))
            && !has_word(before)
            && !before.trim_start().starts_with(['#', '*'])
            && !matches!(before.trim(), "-" | "--" | "•")
            && !is_list_number(before)
    };
    let turn = prose::turns(line).first().map(|(at, _)| *at).filter(is_after_cells);
    let at = comment.chain(turn).min()?;
    let before = &line[..at];
    if has_word(before) && !before.contains(['[', '(']) {
        return None;
    }
    Some(if turn == Some(at) { before.trim_end_matches(['(', ' ']).len() } else { before.trim_end_matches('#').len() })
}

/// `1.` or `(2)`, as before an exercise.
fn is_list_number(text: &str) -> bool {
    text.trim()
        .trim_start_matches('(')
        .strip_suffix(['.', ')', ':'])
        .is_some_and(|number| number.parse::<u32>().is_ok())
}

fn is_date(text: &str) -> bool {
    let parts: Vec<&str> = text.split(['-', '/', '.']).collect();
    parts.len() == 3
        && parts.iter().all(|part| part.parse::<u16>().is_ok())
        && parts.iter().any(|part| part.len() == 4 && part.starts_with("20"))
        && parts[1].len() < 3
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || "|,;".contains(c)).filter(|token| !token.is_empty())
}

/// Whether some token is a word, and not just cells with a slip among them.
fn has_word(line: &str) -> bool {
    tokens(line).any(|token| {
        let foreign = token.chars().filter(|&c| c.is_alphabetic() && marks::of_char(c).is_none()).count();
        let cells = token.chars().filter(|&c| "xXoO._".contains(c)).count();
        let letters = token.chars().filter(|c| c.is_alphabetic()).count();
        // `Bob` and `Box` are made of cells, but no row is written with one capital.
        let is_name =
            token.starts_with(['B', 'W', 'E']) && letters > 2 && token[1..].chars().all(|c| c.is_ascii_lowercase());
        let is_word = is_name || foreign > 0 && letters > 1 && (foreign > 2 || letters >= 2 * cells);
        is_word && (marks::of_field(token).is_none() || tokens(line).count() == 1)
    })
}

/// Whether a line with words in it is a row all the same, whose words must then be refused, not skipped.
fn is_row_with_words(line: &str) -> bool {
    let is_stone = |field: &str| matches!(marks::of_field(field), Some(Mark::Stone(_)));
    let is_cell = |c| c == '.' || matches!(marks::of_char(c), Some(Mark::Stone(_)));
    let leading = tokens(line).take_while(|token| token.chars().all(is_cell)).flat_map(str::chars).count();
    line.contains('|')
        && line
            .split('|')
            .any(|field| is_stone(field) || field.trim().len() > 2 && marks::of_field(field) == Some(Mark::Blank))
        || line
            .split_once([',', ';', '\t'])
            .is_some_and(|(first, rest)| is_stone(first) && rest.contains([',', ';', '\t']))
        || leading > 1 && !line.contains('/')
}

/// `a b c`, which may skip i as Go boards do.
fn is_column_letters(line: &str) -> bool {
    let letters: String = line.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let alphabets = ["abcdefghijklmnopqrstuvwxyz", "abcdefghjklmnopqrstuvwxyz"];
    letters.len() > 1 && alphabets.iter().any(|alphabet| alphabet.starts_with(&letters))
}

fn kind(line: &str) -> LineKind {
    let text = line.trim();
    let is_box = |c: char| ('\u{2500}'..='\u{2572}').contains(&c);
    let is_stroke = |c: char| "-_+*#—–".contains(c);
    let is_only = |allowed: &dyn Fn(char) -> bool| text.chars().all(|c| allowed(c) || c.is_whitespace() || c == '|');
    let has_cell =
        text.contains(|c: char| c == '|' || "xXoO".contains(c) || !c.is_ascii() && marks::of_char(c).is_some());
    if text.is_empty() {
        LineKind::Gap
    } else if is_column_letters(text) {
        LineKind::Rule
    } else if text.starts_with("```")
        || text.starts_with("~~~")
        || is_only(&|c| "`\"'".contains(c)) && !text.contains('|')
    {
        LineKind::Prose
    } else if text.contains(is_stroke) && is_only(&is_stroke) && !(text.contains('+') && text.contains(['-', '—', '–']))
    {
        LineKind::Strokes
    } else if is_only(&|c| is_stroke(c) || is_box(c) || "=:~".contains(c)) && !is_only(&|_| false) {
        LineKind::Rule
    } else if has_word(text) && !is_row_with_words(text) || is_list_number(text) || is_date(text) {
        LineKind::Prose
    } else if text.starts_with('#') {
        LineKind::Strokes
    } else if !has_cell && !text.contains([',', ';', '\t']) && is_short_title(text) {
        LineKind::Prose
    } else {
        LineKind::Row
    }
}

/// `Q1` or `(a)`: no word, but no cells either.
fn is_short_title(text: &str) -> bool {
    let mut chars = text.trim_start_matches('(').chars();
    chars.next().is_some_and(char::is_alphabetic)
        && chars.next().is_some_and(|c| c.is_ascii_digit() || "):".contains(c))
        && tokens(text).count() == 1
}
