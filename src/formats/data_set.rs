//! A table with a tic-tac-toe board and its class on each row, as in machine learning's endgame data set.

use super::ReadError;
use super::draft::Draft;
use super::reader::Drafts;
use super::text::Text;
use crate::game::notation::Setup;
use crate::game::{Board, Player};

const CELLS: usize = 9;

fn fields(line: &str) -> Vec<&str> {
    line.split([',', ';', '\t']).map(|field| field.trim().trim_matches(['"', '\''])).collect()
}

fn stone(field: &str) -> Option<Option<Player>> {
    match field {
        "x" | "X" | "1" => Some(Some(Player::X)),
        "o" | "O" | "-1" | "2" => Some(Some(Player::O)),
        "b" | "B" | "0" | "" | "." | "-" | "_" => Some(None),
        _ => None,
    }
}

/// The stones, and the class, which is empty if the table has none.
fn row(line: &str) -> Option<(Vec<Option<Player>>, &str)> {
    let fields = fields(line);
    let (cells, rest) = fields.split_at_checked(CELLS).filter(|(_, rest)| rest.len() < 2)?;
    Some((cells.iter().map(|field| stone(field)).collect::<Option<_>>()?, rest.first().copied().unwrap_or_default()))
}

fn is_word(field: &str) -> bool {
    field.len() > 1 && field.contains(char::is_alphabetic)
}

fn is_blank(line: &str) -> bool {
    fields(line).iter().all(|field| field.is_empty())
}

/// Only words tell it from a wide grid: a class, or names for columns that do not make a square.
pub fn claims(text: &Text) -> bool {
    let lines = || text.filled().filter(|line| !is_blank(line));
    let Some((index, (_, class))) = lines().take(20).enumerate().find_map(|(index, line)| Some((index, row(line)?)))
    else {
        return false;
    };
    let heading = index.checked_sub(1).and_then(|above| lines().nth(above)).map(fields).unwrap_or_default();
    let is_headed = heading.len() >= CELLS && heading.iter().all(|field| is_word(field));
    is_word(class) || is_headed && text.filled().filter_map(row).count() != heading.len()
}

pub fn games(text: Text<'_>) -> Drafts<'_> {
    let is_heading =
        |line: &str| !fields(line).iter().take(CELLS).any(|field| stone(field).is_some_and(|own| own.is_some()));
    let lines =
        text.lines().filter(|line| !line.as_ref().is_ok_and(|(_, line)| is_blank(line) || line.starts_with('#')));
    let rows =
        lines.skip_while(move |line| line.as_ref().is_ok_and(|(_, line)| row(line).is_none() && is_heading(line)));
    Box::new(rows.map(|line| {
        let (number, line) = line?;
        let expected = || ReadError::unexpected(&line, "a board: expected nine of x, o and b, and a class");
        let (stones, class) = row(&line).ok_or_else(|| expected().at("line", number))?;
        let mut draft = Draft::new(Setup::from_rows(Board::TIC_TAC_TOE, &[stones], None));
        draft.info.comment = class.to_owned();
        Ok(draft)
    }))
}
