//! Files of openings: one to a line, as a position, moves or offsets; or else grids, or game records.

use std::io::Read;

use super::moves::{is_move_line, move_list, uncommented};
use super::sheet::split_notation;
use super::text::Text;
use super::{Advice, Given, ReadError, Record};
use crate::game::{Board, Cell, History, Position, join_cells};

const LARGEST: usize = 32 << 20;

/// Each opening, checked against the match's `empty` board, as a line for [`opening`]. That is far smaller than a game.
pub fn openings(source: impl Read, empty: &Position) -> Result<Vec<String>, ReadError> {
    let given = Given { board: Some(empty.board()), rule: Some(empty.rule()), ..Given::default() };
    let text = Text::open(source, given)?;
    let lines = if text.reader().is_some() {
        gather("game", as_lines(text.records()?), empty)?
    } else if holds_grids(text.checked()?, empty) {
        gather("board", as_lines(text.boards()?.into_iter().map(|draft| draft?.judge(&given))), empty)?
    } else {
        gather("line", text.lines().map(|line| line.map(|(_, line)| bare(&line))), empty)?
    };
    if lines.is_empty() { Err(ReadError::malformed("it holds no opening")) } else { Ok(lines) }
}

/// Among grids a line of words is a caption, so any sign of one opening to a line rules them out.
fn holds_grids(text: &Text, empty: &Position) -> bool {
    let lines = || text.head.iter().map(|(_, line)| bare(line)).filter(|line| !line.is_empty());
    let is_listed = lines().next().is_some_and(|line| opening(&line, empty).is_ok())
        || lines().any(|line| is_move_line(&line) || line.contains('/') && !line.starts_with("fen"));
    !is_listed && text.boards().into_iter().flatten().flatten().any(|draft| draft.judge(&text.given).is_ok())
}

fn bare(line: &str) -> String {
    uncommented(line).trim_matches(|c: char| c.is_whitespace() || "\",;".contains(c)).to_owned()
}

fn gather(
    unit: &'static str,
    lines: impl Iterator<Item = Result<String, ReadError>>,
    empty: &Position,
) -> Result<Vec<String>, ReadError> {
    let (mut kept, mut size) = (Vec::new(), 0);
    for (number, line) in (1..).zip(lines) {
        let named = |cause: ReadError| cause.at(unit, number);
        let line = line.map_err(named)?;
        size += line.len() + 1;
        if size > LARGEST {
            return Err(ReadError::TooLarge("too large", "32 MiB of openings"));
        }
        if !line.is_empty() {
            opening(&line, empty).map_err(named)?;
            kept.push(line);
        }
    }
    Ok(kept)
}

fn as_lines(
    records: impl Iterator<Item = Result<Record, ReadError>>,
) -> impl Iterator<Item = Result<String, ReadError>> {
    records.map(|record| {
        let game = record?.game;
        let cells = game.cells().ok_or_else(|| ReadError::malformed("an opening cannot hold a pass"))?;
        Ok(format!("{} moves {}", game.start(), join_cells(&cells, " ")))
    })
}

/// One line: a position, moves, offsets, or a position and then `moves`. The game must not be over.
pub fn opening(line: &str, empty: &Position) -> Result<History, ReadError> {
    let (board, (first, rest)) = (empty.board(), split_notation(line));
    let (setup, moves) = match first.strip_prefix("startpos") {
        Some(moves) => ("", format!("{moves} {rest}")),
        None if first.contains('/') || line.to_lowercase().contains("moves") => (first.as_str(), rest),
        None => ("", first.clone()),
    };
    let start = if setup.is_empty() { Ok(empty.clone()) } else { Position::parse_on(setup, Some(board), empty.rule()) };
    let start = start?;
    if start.board() != board {
        return Err(ReadError::ambiguous(
            format!("the position is on {}: expected {board}", start.board()),
            Advice::ANY_BOARD,
        ));
    }
    let has_letters = moves.contains(char::is_alphabetic);
    let cells = if has_letters { move_list(&moves)? } else { offsets(&moves, board)? };
    let game = History::with_moves(start, &cells)?;
    match game.position().outcome() {
        Some(_) => Err(ReadError::malformed("the game is already over: expected an unfinished position")),
        None => Ok(game),
    }
}

/// `0,0, 1,-1`: to the right of the centre and below it, as Gomocup counts.
fn offsets(text: &str, board: Board) -> Result<Vec<Cell>, ReadError> {
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|word| !word.is_empty()).collect();
    let (column, row) = ((board.columns() / 2) as i32, (board.rows() - 1 - board.rows() / 2) as i32);
    let place = |pair: &[&str]| {
        let numbers: Option<Vec<i32>> = pair.iter().map(|word| word.parse().ok()).collect();
        let Some(&[right, down]) = numbers.as_deref() else {
            return Err(ReadError::unexpected(&pair.join(","), "an offset: expected a pair such as 1,-1"));
        };
        let cell = board.signed_cell(column.saturating_add(right), row.saturating_sub(down));
        cell.ok_or_else(|| ReadError::Malformed(format!("the offset {right},{down} is off the {board} board")))
    };
    words.chunks(2).map(place).collect()
}
