//! Yixin-Board's `.sav`: the height, the width and the number of moves, then `row column` for each, from 0 at the top left.

use super::ReadError;
use super::draft::Draft;
use super::reader::Drafts;
use super::text::Text;
use crate::game::{Action, Board, Rule};

fn numbers<const N: usize>(line: &str) -> Option<[i32; N]> {
    line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub fn claims(text: &Text) -> bool {
    let mut lines = text.filled();
    let mut next = || lines.next().and_then(numbers::<1>);
    matches!([next(), next(), next()], [Some([5..=26]), Some([5..=26]), Some([0..=i32::MAX])])
        && lines.next().is_none_or(|line| numbers::<2>(line).is_some())
}

pub fn games(text: Text<'_>) -> Drafts<'_> {
    Box::new(std::iter::once(game(&text)))
}

fn game(text: &Text) -> Result<Draft, ReadError> {
    let mut lines = text.filled();
    let [rows, columns, count] = [(); 3].map(|()| lines.next().and_then(numbers::<1>).map_or(0, |[n]| n as usize));
    let board = Board::new(rows, columns, None)?;
    let mut draft = Draft { assumed_rule: Some(Rule::Freestyle), ..Draft::empty(board) };
    for (number, line) in (1..).zip(lines) {
        let action = match numbers(line) {
            Some([-1, -1]) => Some(Action::Pass),
            Some([row @ 0..=i32::MAX, column]) => board.signed_cell(column, rows as i32 - 1 - row).map(Action::Stone),
            _ => None,
        };
        let expected = || format!("a point: expected a row below {rows} and a column below {columns}");
        draft.play([action.ok_or_else(|| ReadError::unexpected(line, expected()).at("move", number))?]);
    }
    match draft.nodes.len() {
        found if found == count => Ok(draft),
        found => Err(ReadError::Malformed(format!("the file has {found} moves: expected the {count} that it counts"))),
    }
}
