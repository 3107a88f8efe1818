//! Tries each way to tell a grid's cells from its labels and rules, and keeps the one that gives a board.

use super::line::{Line, LineKind};
use super::marks::{self, Mark};
use super::reading::Reading;
use super::{columns, fields, lists};
use crate::formats::{Advice, ReadError, Warning};
use crate::game::{Board, MAX_CELLS, MAX_SIDE, Player};
use crate::words::Quoted;

/// The one reading that has the size of `board`, or is square; failing that, the only one there is.
pub fn read(lines: &[Line], board: Option<Board>) -> Result<Reading, ReadError> {
    if lines.len() > 8 * MAX_SIDE || lines.iter().any(|line| line.text.len() > 16 * MAX_CELLS) {
        return Err(ReadError::TooLarge("the grid is too large", "26 rows of 26 cells"));
    }
    let lines = unfolded(lines);
    let may_be_unlabelled = board.is_none() && labels_may_be_cells(&lines);
    let are_flat = rows(&lines).iter().all(|row| matches!(row.text.trim().chars().count(), 9 | 16));
    let layouts = column_numbers(lines).into_iter().flat_map(strokes).flat_map(row_labels);
    let (mut readings, mut error) = (Vec::<Reading>::new(), None);
    for reading in layouts.flat_map(|lines| cells(lines, board)) {
        match reading.map(|reading| reading.folded(board)) {
            Ok(reading) if readings.iter().any(|known| known.is_same(&reading)) => {}
            Ok(reading) => readings.push(reading),
            // The last layout has the most stripped away, so its complaint is about a real cell.
            Err(cause) => error = Some(cause),
        }
    }
    if !may_be_unlabelled && readings.iter().any(|reading| reading.fits(board)) {
        readings.retain(|reading| reading.fits(board));
    }
    error.filter(|_| readings.is_empty()).map_or_else(|| choose(readings, board, are_flat), Err)
}

/// Digits that make sense as cells cannot be taken for labels just because that gives a square.
fn labels_may_be_cells(lines: &[Line]) -> bool {
    rows(lines).len() > 1
        && !lines.iter().any(|line| line.text.contains(['x', 'X', 'o', 'O']) || line.kind == LineKind::Strokes)
        && row_labels(lines.to_vec()).len() + column_numbers(lines.to_vec()).len() > 2
        && cells(lines.to_vec(), None).iter().flatten().any(|reading| !reading.fits(None))
}

fn choose(mut readings: Vec<Reading>, board: Option<Board>, are_flat: bool) -> Result<Reading, ReadError> {
    match (&readings[..], board) {
        ([], _) => Err(ReadError::malformed("there is no grid: expected rows such as 'x | o | x'")),
        ([only], _) if only.fits(board) => Ok(readings.remove(0)),
        ([first, ..], Some(board)) if !first.fits(Some(board)) => {
            Err(ReadError::OtherBoard(first.rows, first.columns, board))
        }
        ([only], _) => unsquare(only.clone(), are_flat),
        ([one, other, ..], _) if (one.rows, one.columns) == (other.rows, other.columns) => {
            let [one, other] = [one, other].map(|reading| Quoted::new(&reading.notation()));
            Err(ReadError::ambiguous(
                format!(
                    "the grid may be {one} or {other}: write . in its empty cells, or give one of those as the position"
                ),
                None,
            ))
        }
        ([one, other, ..], _) => Err(ReadError::ambiguous(
            "the grid may be read in two sizes",
            Advice::Board(vec![[one.rows, one.columns], [other.rows, other.columns]]),
        )),
    }
}

/// Most boards are square, so another shape may be a row lost or gained, and must show no other sign of that.
fn unsquare(reading: Reading, are_flat: bool) -> Result<Reading, ReadError> {
    let Reading { rows, columns, .. } = reading;
    let (short, long) = (rows.min(columns), rows.max(columns));
    let along = |index: usize| if rows > columns { index / columns } else { index % columns };
    let places: Vec<usize> = (0..rows * columns).filter(|&index| reading.stones[index].is_some()).map(along).collect();
    let is_padded = places.len() > 3 && places.iter().all(|at| at % 2 == 0);
    let doubt = if are_flat && matches!(columns, 9 | 16) && (2..columns / 2).contains(&rows) {
        Some("each row could be a board: put blank lines between them")
    } else if short == 3 && (long == 6 || long == 7 && !places.contains(&3)) && are_two_games(&reading) {
        Some("it could be two boards: keep one")
    } else if short > 2 && long == 2 * short - 1 && is_padded {
        Some("every second row or column could be padding: take that out")
    } else {
        (rows != columns && !reading.warnings.is_empty()).then_some("it is irregular: write out every cell")
    };
    if let Some(doubt) = doubt {
        return Err(ReadError::ambiguous(
            format!("the grid is not square, and {doubt}"),
            Advice::Board(vec![[rows, columns]]),
        ));
    }
    Ok(reading.warn(Some(Warning::new(
        format!("the grid was read as {rows}x{columns}, which may not be its size"),
        Advice::ANY_BOARD,
    ))))
}

/// Whether the 3x3 squares at the two ends look like games: one follows from the other, or both are well under way.
fn are_two_games(reading: &Reading) -> bool {
    let square = |top: usize, left: usize| -> Vec<_> {
        (0..9).map(|index| reading.stones[(top + index / 3) * reading.columns + left + index % 3]).collect()
    };
    let squares = [square(0, 0), square(reading.rows - 3, reading.columns - 3)];
    let follows = squares[0].iter().zip(&squares[1]).all(|(before, after)| before.is_none() || before == after);
    squares.iter().all(|square| {
        let [x, o] = Player::BOTH.map(|player| square.iter().filter(|stone| **stone == Some(player)).count());
        x.abs_diff(o) <= 1 && x + o >= if follows { 1 } else { 3 }
    })
}

fn rows(lines: &[Line]) -> Vec<&Line> {
    lines.iter().filter(|line| line.kind == LineKind::Row).collect()
}

/// Rows that were written on one line, as in `xox|.o.|...` or `x o x / . o . / . . .`, on lines of their own.
fn unfolded(lines: &[Line]) -> Vec<Line> {
    let [only] = rows(lines)[..] else { return lines.to_vec() };
    let text = only.text.as_str();
    let parts = if text.contains('/') {
        Some(text.trim_end_matches('/').split('/').map(str::to_owned).collect())
    } else {
        lists::strings_as_rows(&text.split(['|', ',', ';']).collect::<Vec<_>>()).filter(|_| !text.contains(" | "))
    };
    let line = |text: String| Line {
        kind: if text.trim().is_empty() { LineKind::Gap } else { LineKind::Row },
        text,
        number: only.number,
    };
    match parts {
        Some(parts) => parts.into_iter().take(8 * MAX_SIDE).map(line).collect(),

        None => lines.to_vec(),
    }
}

/// Whether these are consecutive from 0 or 1, rising or falling. Wide boards may show only the last digit.
fn is_numbering(numbers: &[usize]) -> bool {
    let counts = |numbers: &mut dyn Iterator<Item = &usize>, from: usize| {
        (from..).zip(numbers).all(|(own, &number)| number == own || number == own % 10)
    };
    numbers.len() > 1 && (0..2).any(|from| counts(&mut numbers.iter(), from) || counts(&mut numbers.iter().rev(), from))
}

/// The lines as they are, and without a first or last row that may number the columns.
fn column_numbers(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let is_labels = |line: &&Line| {
        let text = line.text.replace(['|', ',', ';', '*'], " ");
        let tokens = columns::tokens(&text, text.trim().contains(char::is_whitespace));
        let numbers: Option<Vec<usize>> = tokens.iter().map(|(_, token)| token.parse().ok()).collect();
        numbers.is_some_and(|numbers| is_numbering(&numbers) && numbers[0] < 2 && numbers[1] > numbers[0])
    };
    let rows = rows(&lines);
    let labels: Vec<&Line> = [rows.first(), rows.last()].into_iter().flatten().copied().filter(is_labels).collect();
    if labels.is_empty() || rows.len() < 2 {
        return vec![lines];
    }
    let without =
        lines.iter().filter(|line| !labels.iter().any(|label| std::ptr::eq(*label, *line))).cloned().collect();
    vec![lines, without]
}

/// Settles each line of strokes. One that has a row's shape is a row if its stroke is a blank in the other rows,
/// and is otherwise tried as both.
fn strokes(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let sure = rows(&lines);
    let all: Vec<&Line> =
        lines.iter().filter(|line| matches!(line.kind, LineKind::Row | LineKind::Strokes | LineKind::Gap)).collect();
    let separator = fields::separator(if sure.is_empty() { &all } else { &sure });
    let count = |line: &Line| match separator {
        Some(separator) => line.text.split(separator).count(),
        None => columns::tokens(&line.text, true).len(),
    };
    let widest = sure.iter().map(|line| count(line)).max();
    let is_shaped = |line: &Line| {
        let has_cells =
            separator.is_none_or(|separator| line.text.split(separator).all(|field| marks::of_field(field).is_some()));
        has_cells && widest.is_none_or(|widest| count(line) == widest)
    };
    let is_certain = |line: &Line| {
        let is_cell = |c| matches!(marks::of_char(c), Some(Mark::Stone(_)));
        let stroke = line.text.chars().find(|&c| c != '|' && !c.is_whitespace()).unwrap_or('-');
        sure.is_empty()
            || line.text.contains(is_cell)
            || sure.iter().any(|row| row.text.replace("-1", "").contains(stroke))
    };
    let settled = |doubtful: LineKind| {
        let kind = |line: &Line| match line.kind {
            LineKind::Strokes if !is_shaped(line) => {
                if line.text.trim_start().starts_with('#') {
                    LineKind::Comment
                } else {
                    LineKind::Rule
                }
            }
            LineKind::Strokes => {
                if is_certain(line) {
                    LineKind::Row
                } else {
                    doubtful
                }
            }
            kind => kind,
        };
        lines
            .iter()
            .map(|line| Line { kind: kind(line), ..line.clone() })
            .filter(|line| line.kind != LineKind::Comment)
            .collect()
    };
    let is_in_doubt = lines.iter().any(|line| line.kind == LineKind::Strokes && is_shaped(line) && !is_certain(line));
    if is_in_doubt { vec![settled(LineKind::Row), settled(LineKind::Rule)] } else { vec![settled(LineKind::Row)] }
}

/// The label that a row begins with, as a number, and the byte after it.
fn label(text: &str) -> Option<(usize, usize)> {
    let rest = text.trim_start_matches([' ', '\t', '|', '*', '"']);
    let digits = rest.chars().take_while(char::is_ascii_digit).count();
    let (number, after) = match *rest.as_bytes() {
        _ if digits > 0 => (rest[..digits].parse().ok()?, &rest[digits..]),
        [letter, next, ..] if letter.is_ascii_alphabetic() && !next.is_ascii_alphanumeric() => {
            (usize::from(letter.to_ascii_lowercase() - b'a') + 1, &rest[1..])
        }
        _ => return None,
    };
    let after = after.strip_prefix("**").unwrap_or(after);
    let after = after
        .strip_prefix([':', ')', '"'])
        .or_else(|| after.strip_prefix('.').filter(|rest| rest.starts_with(' ')))
        .unwrap_or(after);
    Some((number, text.len() - after.len()))
}

/// The lines as they are, and without the numbers or letters that may label the rows, at the left or at both ends.
fn row_labels(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let labels: Option<Vec<(usize, usize)>> = rows(&lines).iter().map(|row| label(&row.text)).collect();
    let Some(labels) = labels.filter(|labels| is_numbering(&labels.iter().map(|label| label.0).collect::<Vec<_>>()))
    else {
        return vec![lines];
    };
    let margin = labels.iter().map(|label| label.1).max().unwrap_or(0);
    let mut bare = lines.clone();
    let mut cut: Vec<&mut Line> = bare.iter_mut().filter(|line| line.kind == LineKind::Row).collect();
    let is_repeated =
        cut.iter().zip(&labels).all(|(row, (number, end))| row.text[*end..].trim_end().ends_with(&number.to_string()));
    for (row, (number, end)) in cut.iter_mut().zip(&labels) {
        let rest = &row.text[*end..];
        let rest = rest.trim_end().strip_suffix(&number.to_string()).filter(|_| is_repeated).unwrap_or(rest);
        let spaces = rest.bytes().take(margin - end + 1).take_while(|&byte| byte == b' ').count();
        row.text = rest[spaces..].to_owned();
    }
    // The separator after a label may end the label, or an empty first cell.
    let mut closer = bare.clone();
    let mut is_separated = true;
    for row in closer.iter_mut().filter(|line| line.kind == LineKind::Row) {
        match row.text.trim_start_matches(' ').strip_prefix(['|', ',', ';', '\t']) {
            Some(rest) => row.text = rest.to_owned(),
            None => is_separated = false,
        }
    }
    let has_bars = rows(&bare).iter().all(|row| row.text.contains('|'));
    let is_framed = rows(&bare).iter().all(|row| row.text.trim_end().ends_with('|') && row.text.starts_with('|'));
    match (is_separated, has_bars) {
        (false, _) => vec![lines, bare],
        (true, true) if is_framed || !rows(&bare)[0].text.starts_with('|') => vec![lines, bare, closer],
        (true, _) => vec![lines, closer],
    }
}

fn cells(mut lines: Vec<Line>, board: Option<Board>) -> Vec<Result<Reading, ReadError>> {
    // Bars at the ends alone, as in `| x o . |`, are a frame around cells that have no separator.
    let inside = |line: &Line| line.text.trim().trim_matches('|').to_owned();
    let sure = rows(&lines);
    if sure.iter().all(|row| !inside(row).contains('|'))
        && sure.iter().any(|row| row.text.contains('|') && marks::of_field(&inside(row)).is_none())
    {
        lines.iter_mut().filter(|line| line.kind == LineKind::Row).for_each(|row| row.text = inside(row));
    }
    let with_tabs: Vec<&Line> = lines
        .iter()
        .filter(|line| line.kind == LineKind::Row || line.kind == LineKind::Gap && line.text.contains('\t'))
        .collect();
    if with_tabs.is_empty() {
        return Vec::new();
    }
    match fields::separator(&with_tabs) {
        Some(separator) => {
            lines.retain(|line| line.kind != LineKind::Gap || line.text.contains(separator));
            fields::readings(&lines, separator, board)
        }
        None => {
            lines.retain(|line| line.kind != LineKind::Rule);
            lines.iter_mut().for_each(|line| line.text = line.text.trim_start_matches('\t').to_owned());
            columns::readings(&lines, board)
        }
    }
}
