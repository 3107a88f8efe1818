//! `.bdt`: a game to a line, as `year,event=[black,white,result,moves,fifth move,swap,comment]`. A move is two
//! hexadecimal digits: the column and the row, from 1 at the bottom left.

use super::ReadError;
use super::draft::{Draft, OFFERS, SWAP};
use super::reader::Drafts;
use super::text::Text;
use crate::game::{Action, Board, Rule};

fn parts(line: &str) -> Option<(&str, [&str; 7])> {
    let (event, rest) = line.split_once("=[")?;
    let fields: Vec<&str> = rest.rsplit_once(']')?.0.splitn(7, ',').map(str::trim).collect();
    Some((event, fields.try_into().ok()?))
}

/// A board can be assigned so too, as in `b=[1,0,2,…]`, but then has no comma before it, and no word or move in it.
pub fn claims(text: &Text) -> bool {
    text.filled().take(20).filter_map(parts).any(|(event, [_, _, result, moves, ..])| {
        let is_result = ["", "+", "-", "=", "?"].contains(&result);
        (is_result || event.contains(',')) && moves.len() > 1 && moves.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

pub fn games(text: Text<'_>) -> Drafts<'_> {
    let is_remark = |line: &str| line.trim().is_empty() || line.starts_with('#');
    let lines = text.lines().filter(move |line| !line.as_ref().is_ok_and(|(_, line)| is_remark(line)));
    Box::new(lines.map(|line| line.and_then(|(number, line)| game(&line).map_err(|cause| cause.at("line", number)))))
}

fn game(line: &str) -> Result<Draft, ReadError> {
    let expected = || ReadError::unexpected(line, "a game: expected year,event=[black,white,result,moves,,,]");
    let (event, [black, white, result, moves, offers, swap, comment]) = parts(line).ok_or_else(expected)?;
    let board = Board::new(15, 15, None)?;
    let mut draft = Draft { rule: Some(Rule::Renju), ..Draft::empty(board) };
    for (number, pair) in (1..).zip(moves.chars().collect::<Vec<_>>().chunks(2)) {
        let action = match pair.iter().map(|digit| digit.to_digit(16)).collect::<Vec<_>>()[..] {
            [Some(0), Some(0)] => Some(Action::Pass),
            [Some(column), Some(row)] => board.signed_cell(column as i32 - 1, row as i32 - 1).map(Action::Stone),
            _ => None,
        };
        let unknown = || ReadError::unexpected(&String::from_iter(pair), "a point: expected 11 to FF");
        draft.play([action.ok_or_else(|| unknown().at("move", number))?]);
    }
    let results = [("+", "B+"), ("-", "W+"), ("=", "0")];
    draft.info.result = results.iter().find(|own| own.0 == result).map_or("", |own| own.1).to_owned();
    (draft.info.names, draft.info.comment) = ([black, white].map(str::to_owned), comment.to_owned());
    let (year, event) = event.split_once(',').unwrap_or(("", event));
    for (name, value) in [("DT", year), ("EV", event), (OFFERS, offers), (SWAP, swap)] {
        draft.keep(name, value);
    }
    Ok(draft)
}
