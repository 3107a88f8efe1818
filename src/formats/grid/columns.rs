//! Grids without separators, whose cells are found by their order or, where blanks are spaces, by their columns.

use super::line::{Line, LineKind};
use super::marks::{self, Mark, Row};
use super::reading::{Reading, side_by_side};
use crate::formats::{Advice, ReadError};
use crate::game::Board;

const OPENING: &str = "[({<";

/// A cell's text, and the column at which it stands.
type Token = (usize, String);

/// In a spaced grid a number may have several digits.
pub fn tokens(text: &str, is_spaced: bool) -> Vec<Token> {
    let chars: Vec<char> = text.chars().collect();
    let is_bracketed = text.matches(|c| OPENING.contains(c)).count() > 1;
    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < chars.len() {
        // Where the brackets opened here close, if they hold nothing.
        let closing = chars[at + 1..].iter().position(|&c| c != ' ').filter(|gap| "])}>".contains(chars[at + 1 + gap]));
        let (cell, length) = match chars[at..] {
            [open, ..] if is_bracketed && OPENING.contains(open) && closing.is_some() => {
                (Some(".".to_owned()), closing.unwrap_or(0) + 2)
            }
            [c, ..] if c.is_whitespace() || "[]()\"'`".contains(c) || is_bracketed && "{}<>".contains(c) => (None, 1),
            ['-' | '+', '0'..='9', ..] | ['0'..='9', ..] => {
                let is_digit = |c: &&char| is_spaced && (c.is_ascii_digit() || **c == '.');
                let sign = usize::from(!chars[at].is_ascii_digit());
                let length = sign + 1 + chars[at + sign + 1..].iter().take_while(is_digit).count();
                (Some(chars[at..at + length].iter().collect()), length)
            }
            _ => (Some(chars[at].to_string()), 1),
        };
        tokens.extend(cell.map(|cell| (at, cell)));
        at += length;
    }
    tokens
}

/// `lines` are the rows and the gaps among and around them.
pub fn readings(lines: &[Line], board: Option<Board>) -> Vec<Result<Reading, ReadError>> {
    let is_spaced = lines.iter().any(|line| line.text.trim().contains(' '));
    let lines: Vec<(&Line, Vec<Token>)> = lines.iter().map(|line| (line, tokens(&line.text, is_spaced))).collect();
    let rows: Vec<_> = lines.iter().filter(|(line, _)| line.kind != LineKind::Gap).cloned().collect();
    let cells = || rows.iter().flat_map(|(_, tokens)| tokens);
    let in_order = || {
        let row = |(line, tokens): &(&Line, Vec<Token>)| Row {
            line: line.number,
            cells: tokens.iter().map(|token| token.1.clone()).collect(),
        };
        Reading::new(rows.iter().map(row).collect(), board)
    };
    let is_regular = rows.iter().all(|(_, tokens)| tokens.len() == rows[0].1.len());
    let has_only_stones = cells().all(|(_, cell)| matches!(marks::of_field(cell), Some(Mark::Stone(_))));
    let (origin, stride) = (cells().map(|token| token.0).min().unwrap_or(0), common_stride(&rows));
    if has_only_stones {
        let found = spaces_as_blanks(&lines, board);
        return match found[..] {
            [] if is_regular && rows.iter().all(|(_, tokens)| is_even(tokens) && tokens[0].0 == origin) => {
                vec![in_order()]
            }
            [] => vec![Err(ReadError::ambiguous(
                "blanks typed as spaces leave the size open: write . for them",
                Advice::ANY_BOARD,
            ))],
            _ => found,
        };
    }
    if is_regular {
        let is_wide = rows.len() > 1 && rows[0].1.len() > rows.len() + 1;
        let has_gulf = board.is_none() && is_wide && rows.iter().all(|(_, tokens)| has_gulf(tokens));
        return vec![if has_gulf { Err(side_by_side()) } else { in_order() }];
    }
    let is_aligned = stride > 1
        || !rows.iter().any(|(_, tokens)| tokens.len() > 2 && is_even(tokens) && tokens[1].0 > tokens[0].0 + 1);
    vec![if is_aligned { Reading::new(placed(&rows, origin, stride.max(1)), board) } else { in_order() }]
}

fn steps(tokens: &[Token]) -> impl Iterator<Item = usize> {
    tokens.windows(2).map(|pair| pair[1].0 - pair[0].0)
}

fn is_even(tokens: &[Token]) -> bool {
    !tokens.is_empty() && steps(tokens).min() == steps(tokens).max()
}

/// Whether one step from a cell to the next is longer than most.
fn has_gulf(tokens: &[Token]) -> bool {
    let ends = |(at, cell): &Token| at + cell.chars().count();
    let mut steps: Vec<usize> = tokens.windows(2).map(|pair| ends(&pair[1]) - ends(&pair[0])).collect();
    steps.sort_unstable();
    steps.last().is_some_and(|longest| *longest > steps[steps.len() / 2])
}

/// The greatest step that leads from the leftmost cell to every other; 0 if all are in one column.
fn common_stride(rows: &[(&Line, Vec<Token>)]) -> usize {
    fn gcd(a: usize, b: usize) -> usize {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let places = || rows.iter().flat_map(|(_, tokens)| tokens).map(|token| token.0);
    let origin = places().min().unwrap_or(0);
    places().fold(0, |stride, at| gcd(stride, at - origin))
}

fn placed(rows: &[(&Line, Vec<Token>)], origin: usize, stride: usize) -> Vec<Row> {
    let place = |(line, tokens): &(&Line, Vec<Token>)| {
        let mut cells = Vec::new();
        for (at, cell) in tokens {
            cells.resize((at - origin) / stride, String::new());
            cells.push(cell.clone());
        }
        Row { line: line.number, cells }
    };
    rows.iter().map(place).collect()
}

/// Every board of the size of `board`, or every square, that these stones could be standing on.
fn spaces_as_blanks(lines: &[(&Line, Vec<Token>)], board: Option<Board>) -> Vec<Result<Reading, ReadError>> {
    let is_row = |(line, _): &(&Line, Vec<Token>)| line.kind != LineKind::Gap;
    let (Some(first), Some(last)) = (lines.iter().position(is_row), lines.iter().rposition(is_row)) else {
        return Vec::new();
    };
    let height = board.map_or(3, Board::rows);
    let typed = |(line, _): &&(&Line, Vec<Token>)| !line.text.is_empty();
    let above = lines[..first].iter().rev().take_while(typed).count();
    let below = lines[last + 1..].iter().take_while(typed).count();
    let inner = &lines[first..=last];
    let mut choices = vec![inner.to_vec(), inner.iter().filter(|line| is_row(line)).cloned().collect()];
    if above + below > 0 {
        choices.push(lines[first - above..=last + below].to_vec());
    }
    // Empty lines at either end are rows only if nothing else gives the board its height.
    if inner.len() + above + below < height {
        let starts = (last + 1).saturating_sub(height)..=first;
        choices.extend(starts.filter_map(|start| lines.get(start..start + height)).map(<[_]>::to_vec));
    }
    let mut found: Vec<(u8, Vec<Row>, usize)> = choices.iter().flat_map(|rows| placements(rows, board)).collect();
    let best = found.iter().map(|(evidence, ..)| *evidence).max();
    found.retain(|(evidence, ..)| Some(*evidence) == best);
    let read = |(_, mut rows, columns): (u8, Vec<Row>, usize)| {
        rows.iter_mut().for_each(|row| row.cells.resize(columns, String::new()));
        Reading::new(rows, board)
    };
    found.into_iter().map(read).collect()
}

/// The ways to lay columns over `rows`, each with its width, and 1 if the spaces at the rows' ends bear it out.
fn placements(rows: &[(&Line, Vec<Token>)], board: Option<Board>) -> Vec<(u8, Vec<Row>, usize)> {
    let places = || rows.iter().flat_map(|(_, tokens)| tokens).map(|token| token.0);
    let (left, right) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
    let length = |(line, _): &(&Line, Vec<Token>)| line.text.chars().count();
    let is_flat = rows.len() == 1 && board.is_none_or(|board| board.rows() > 1);
    let columns = match board {
        _ if is_flat => board.map_or(length(&rows[0]).isqrt().max(3).pow(2), Board::area),
        Some(board) if board.rows() == rows.len() => board.columns(),
        None if rows.len() > 2 => rows.len(),
        _ => return Vec::new(),
    };
    let is_padded =
        rows.iter().all(|row| length(row) == length(&rows[0])) && rows.iter().any(|(line, _)| line.text.ends_with(' '));
    let common = common_stride(rows);
    let layouts = (1..=4).filter(|&stride| common.is_multiple_of(stride)).filter_map(|stride| {
        let span = (columns - 1) * stride;
        let origin = if right - left == span { left } else { 0 };
        let is_borne_out = is_padded && (origin + span + 1..=origin + span + stride).contains(&length(&rows[0]));
        // Only a board whose size is known, or the usual one, may have lost whole columns at its right.
        let may_be_short = stride <= 2 && !is_flat && (board.is_some() || columns == 3);
        let fits = (left - origin).is_multiple_of(stride)
            && (right == origin + span && (stride <= 2 || origin == left)
                || right < origin + span && (is_borne_out || may_be_short));
        fits.then(|| (u8::from(is_borne_out), placed(rows, origin, stride), columns))
    });
    layouts.collect()
}
