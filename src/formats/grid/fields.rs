//! Grids whose cells lie between separators.

use super::frame::Fields;
use super::line::{Line, LineKind};
use super::marks::Row;
use super::reading::Reading;
use crate::formats::{Advice, ReadError, Warning};
use crate::game::Board;

pub fn separator(rows: &[&Line]) -> Option<char> {
    // A tab before every row is indentation, unless tabs also stand between stones.
    let is_indented = rows.iter().all(|row| !row.text.trim().contains('\t'))
        && rows.iter().any(|row| row.text.trim().chars().count() > 1);
    let separates = |&separator: &char| rows.iter().any(|row| row.text.contains(separator));
    ['|', ',', ';', '\t'].into_iter().filter(|&separator| separator != '\t' || !is_indented).find(separates)
}

fn is_blank(row: &Row) -> bool {
    row.cells.iter().all(|cell| cell.trim().is_empty())
}

/// `lines` are the rows, and the rules between them.
pub fn readings(lines: &[Line], separator: char, board: Option<Board>) -> Vec<Result<Reading, ReadError>> {
    let split = |line: &Line| Row { line: line.number, cells: line.text.split(separator).map(str::to_owned).collect() };
    let bands = lines.split(|line| line.kind == LineKind::Rule).filter(|band| !band.is_empty());
    let bands: Vec<Vec<Row>> = bands.map(|band| band.iter().map(split).collect()).collect();
    let is_boxed = separator == '|' && is_boxed(lines);
    let read = |rows: Vec<Row>| {
        let (rows, warning) = Fields { rows: single_bars(rows), separator, is_boxed }.without_frame(board)?;
        Ok(Reading::new(rows, board)?.warn(warning))
    };
    if let Some(rows) = tall_rows(&bands) {
        return vec![read(rows), read(bands.concat())];
    }
    match &bands[..] {
        // A Markdown table must have a heading, which people leave empty or use for the first row.
        [heading, body] if heading.len() == 1 && is_blank(&heading[0]) && body.len() > 1 => {
            let warning = (body.len() > 2 && board.is_none())
                .then(|| Warning::new("the table's empty heading was read as a row", Advice::ANY_BOARD));
            vec![read(body.clone()), read(bands.concat()).map(|reading| reading.warn(warning))]
        }
        _ => heights(bands.concat(), board).into_iter().map(read).collect(),
    }
}

/// The rows as they are; or, if `board` has fewer, each way to leave out empty ones at the top and the bottom.
fn heights(rows: Vec<Row>, board: Option<Board>) -> Vec<Vec<Row>> {
    let filled = |rows: &[Row]| rows.iter().filter(|row| !is_blank(row)).count();
    let windows = board.into_iter().flat_map(|board| rows.windows(board.rows()));
    let whole: Vec<Vec<Row>> = windows.filter(|window| filled(window) == filled(&rows)).map(<[Row]>::to_vec).collect();
    if whole.is_empty() { vec![rows] } else { whole }
}

/// One row for each band between rules, if the bands are alike in height and the rest of each is padding.
fn tall_rows(bands: &[Vec<Row>]) -> Option<Vec<Row>> {
    let (lowest, highest) = (bands.iter().map(Vec::len).min()?, bands.iter().map(Vec::len).max()?);
    let filled = |band: &Vec<Row>| band.iter().filter(|row| !is_blank(row)).count();
    let is_tall = bands.len() > 1 && lowest > 1 && highest <= lowest + 1 && bands.iter().all(|band| filled(band) <= 1);
    is_tall
        .then(|| bands.iter().map(|band| band.iter().find(|row| !is_blank(row)).unwrap_or(&band[0]).clone()).collect())
}

/// Whether a rule begins where the rows' first bars are, so that nothing can lie to their left.
fn is_boxed(lines: &[Line]) -> bool {
    let indent = |line: &Line| line.text.chars().take_while(|c| c.is_whitespace()).count();
    let (rules, rows): (Vec<&Line>, Vec<&Line>) = lines.iter().partition(|line| line.kind == LineKind::Rule);
    let is_corner = |rule: &&Line| rule.text.trim_start().starts_with(['+', '|', '┌', '╔', '┏', '╭', '├']);
    rules.into_iter().filter(is_corner).any(|rule| rows.iter().all(|row| indent(row) == indent(rule)))
}

/// `| x || o || x |` has two bars between cells, where `x||o` has an empty cell.
fn single_bars(mut rows: Vec<Row>) -> Vec<Row> {
    let inner = |row: &Row| 1..row.cells.len().saturating_sub(1);
    let is_doubled = |row: &Row| {
        let gaps: Vec<bool> = row.cells.get(inner(row)).unwrap_or_default().iter().map(String::is_empty).collect();
        gaps.iter().filter(|&&gap| gap).count() > 1 && gaps.windows(2).all(|pair| pair[0] != pair[1])
    };
    let writes_blanks = rows.iter().flat_map(|row| &row.cells).any(|cell| cell.contains([' ', '.', '_', '-']));
    if rows.iter().all(is_doubled) && (writes_blanks || rows.len() == 3) {
        for row in &mut rows {
            let (inner, mut index) = (inner(row), 0..);
            row.cells.retain(|cell| !(index.next().is_some_and(|index| inner.contains(&index)) && cell.is_empty()));
        }
    }
    rows
}
