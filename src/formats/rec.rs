//! Piskvork's `.rec`: two names, then a line `x,y,ms` for each move, from 0,0 at the top left of 20x20.

use super::ReadError;
use super::draft::Draft;
use super::reader::Drafts;
use super::text::Text;
use crate::game::Board;

fn entry(line: &str) -> Option<[i32; 3]> {
    let fields = line.split([',', ';']).map(|field| field.trim().parse().ok());
    fields.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// A small grid of numbers under two lines of title has the same shape, but no number of two digits.
pub fn claims(text: &Text) -> bool {
    let entries = || text.filled().map(entry);
    entries().position(|entry| entry.is_some()) == Some(2)
        && entries().skip(2).map_while(|entry| entry).flatten().any(|number| number > 9)
}

pub fn games(text: Text<'_>) -> Drafts<'_> {
    Box::new(std::iter::once(game(&text)))
}

fn game(text: &Text) -> Result<Draft, ReadError> {
    if !text.is_whole {
        return Err(ReadError::TooLarge("the game is too large", "256 KiB"));
    }
    let board = text.given.board.map_or_else(|| Board::new(20, 20, None), Ok)?;
    let (mut draft, mut lines) = (Draft::empty(board), text.filled().collect::<Vec<_>>());
    // A number may close the file, to say how the game ended.
    lines.pop_if(|last| matches!(last.parse(), Ok(-1..=2)));
    draft.info.names = [lines[0], lines[1]].map(str::to_owned);
    for (number, line) in (1..).zip(&lines[2..]) {
        let top = board.rows() as i32 - 1;
        let cell = entry(line).and_then(|[x, y, _]| board.signed_cell(x, top.saturating_sub(y)));
        let expected = || format!("a move on {}x{}: expected x,y,milliseconds", board.rows(), board.columns());
        draft.play([cell.ok_or_else(|| ReadError::unexpected(line, expected()).at("move", number))?.into()]);
    }
    Ok(draft)
}
