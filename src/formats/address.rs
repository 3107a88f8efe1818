//! Web addresses that hold a game's moves, one to a line. Only the text is read: nothing is fetched.
//!
//! `gomocalc.com/#/h8i9`, `playok.com/p/?g=gm+h8i9#2`, and `renju-note.com/#g:h8i9,b:a1,w:b2,o:i`, whose `b` and `w`
//! are stones that were set up, and whose `o:i` says that White began.

use super::draft::Draft;
use super::moves::{apparent_moves, cells, moves_and_passes};
use super::reader::Drafts;
use super::text::Text;
use super::{Advice, ReadError, Warning};
use crate::game::{Board, Player, Rule};

/// Each site, and the rule that is played there if it has only one.
const SITES: [(&str, Option<Rule>); 3] =
    [("gomocalc.", None), ("playok.com", Some(Rule::Standard)), ("renju-note.", Some(Rule::Renju))];

/// The site's rule, and the address from its query or fragment on.
fn find(line: &str) -> Option<(Option<Rule>, &str)> {
    line.split(|c: char| c.is_whitespace() || "<>()[]\"'".contains(c)).find_map(|word| {
        let (place, data) = word.split_at(word.find(['?', '#']).filter(|_| !line.starts_with('#'))?);
        let site = SITES.iter().find(|site| place.to_lowercase().contains(site.0))?;
        Some((site.1, data.trim_end_matches(['.', ','])))
    })
}

/// Beside a board or moves, an address only says where they came from.
pub fn claims(text: &Text) -> bool {
    let is_words = |line: &str| {
        let has_word = line.matches(|c: char| c.is_alphabetic() && !"xoXObwBW".contains(c)).count() > 1;
        line.starts_with('#') || has_word && apparent_moves(line) == 0
    };
    text.filled().all(|line| find(line).is_some() || is_words(line)) && text.filled().any(|line| find(line).is_some())
}

pub fn games(text: Text<'_>) -> Drafts<'_> {
    let board = text.given.board;
    let read = move |(number, line): (usize, String)| {
        find(&line).map(|(rule, data)| game(rule, data, board).map_err(|cause| cause.at("line", number))).transpose()
    };
    Box::new(text.lines().filter_map(move |line| line.and_then(read).transpose()))
}

fn game(rule: Option<Rule>, data: &str, board: Option<Board>) -> Result<Draft, ReadError> {
    let mut draft = Draft {
        rule,
        assumed_rule: Some(Rule::Freestyle),
        ..Draft::empty(board.map_or_else(|| Board::new(15, 15, None), Ok)?)
    };
    let escapes = [("%2b", "+"), ("%20", "+"), ("%2c", ","), ("%3a", ":"), ("%23", "#")];
    let data = escapes.iter().fold(data.to_lowercase(), |data, (escape, sign)| data.replace(escape, sign));
    let mut first = Player::X;
    for field in data.split(['?', '#', '&', ',']) {
        let (key, value) = field.split_once([':', '=']).unwrap_or(("", field));
        let value = value.strip_prefix("gm+").unwrap_or(value).replace(['/', '+'], " ");
        match key {
            // These name a move to show, or a game on the server.
            _ if value.starts_with("gm") || value.parse::<u64>().is_ok() => {}
            "" | "g" | "m" | "moves" => draft.play(moves_and_passes(&value)?),
            "b" | "w" => {
                let owner = if key == "b" { Player::X } else { Player::O };
                draft.setup.stones.extend(cells(&moves_and_passes(&value)?).map(|cell| (cell, owner)));
            }
            "o" if value.contains('i') => first = Player::O,
            _ => {}
        }
    }
    if draft.nodes.is_empty() && draft.setup.stones.is_empty() {
        return Err(ReadError::malformed(
            "the address lists no moves, and is not fetched: save the game, and give its file",
        ));
    }
    draft.setup.to_move = (!draft.nodes.is_empty()).then_some(first);
    let assumed = || Warning::new("the address names no board: assumed 15x15", Advice::ANY_BOARD);
    draft.warnings.extend((rule.is_none() && board.is_none()).then(assumed));
    Ok(draft)
}
