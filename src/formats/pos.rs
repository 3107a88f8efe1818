//! `.pos`: a byte that counts the moves, and then 15 × row + column for each, from the top left.

use std::collections::HashSet;

use super::draft::Draft;
use super::moves::moves_and_passes;
use super::reader::Drafts;
use super::text::Text;
use super::{ReadError, WriteError};
use crate::game::{Action, Board, Rule};

/// As RenLib writes it.
const PASS: u8 = 0xf0;

/// The count is its only signature, and the first character of a text can match that by chance. But text repeats
/// its characters, and a game never does.
pub fn claims(text: &Text) -> bool {
    let Some((&count, points)) = text.bytes.split_first().filter(|_| !text.is_unicode) else { return false };
    let mut seen = HashSet::new();
    let is_listed = |text| moves_and_passes(text).is_ok_and(|moves| !moves.is_empty());
    points.len() == usize::from(count)
        && (count.is_ascii_control() && !count.is_ascii_whitespace()
            || points.iter().all(|&point| point == PASS || seen.insert(point))
                && !str::from_utf8(points).is_ok_and(is_listed))
}

pub fn games(text: Text<'_>) -> Drafts<'_> {
    Box::new(std::iter::once(game(&text.bytes[1..])))
}

fn game(points: &[u8]) -> Result<Draft, ReadError> {
    let board = Board::new(15, 15, None)?;
    let mut draft = Draft { assumed_rule: Some(Rule::Freestyle), ..Draft::empty(board) };
    for (number, &point) in (1..).zip(points) {
        let action = board.numbered(point.into()).map(Action::Stone).or((point == PASS).then_some(Action::Pass));
        let off = || ReadError::Malformed(format!("{point} is no point of the board: expected 0 to 224"));
        draft.play([action.ok_or_else(|| off().at("move", number))?]);
    }
    Ok(draft)
}

/// The board must be 15x15.
pub fn write(board: Board, actions: &[Action]) -> Result<Vec<u8>, WriteError> {
    let count = u8::try_from(actions.len()).map_err(|_| WriteError::Beyond(".pos", "more than 255 moves"))?;
    let points = actions.iter().map(|action| action.cell().map_or(PASS, |cell| board.number(cell) as u8));
    Ok(std::iter::once(count).chain(points).collect())
}
