//! PlayOK's record: tags as in PGN, then numbered turns. The two seats take turns to write a word: a cell, a choice of
//! colour under Swap2, or `--` for nothing. The tags `Black` and `White`, and the result, name the seats.

use super::ReadError;
use super::draft::{Draft, SWAP};
use super::moves::{moves_and_passes, result};
use super::reader::Drafts;
use super::text::Text;
use crate::game::{Action, Board, OpeningRule, Rule};

const LONGEST: usize = 1 << 20;
const PROPERTIES: [(&str, &str); 4] = [("Event", "EV"), ("Site", "PC"), ("Round", "RO"), ("TimeControl", "TM")];

fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    name.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some((name, value))
}

pub fn claims(text: &Text) -> bool {
    text.filled().take(40).filter_map(tag).any(|tag| tag.0 == "GameType" || tag == ("Site", "PlayOK"))
}

pub fn games(text: Text<'_>) -> Drafts<'_> {
    let is_tag = |line: &Result<(usize, String), ReadError>| line.as_ref().is_ok_and(|(_, line)| tag(line).is_some());
    let is_moves = move |line: &Result<(usize, String), ReadError>| line.is_ok() && !is_tag(line);
    let is_filled =
        |line: &Result<(usize, String), ReadError>| !line.as_ref().is_ok_and(|line| line.1.trim().is_empty());
    let mut lines = text.lines().skip_while(is_moves).filter(is_filled).peekable();
    Box::new(std::iter::from_fn(move || {
        Some(lines.next()?.and_then(|(number, first)| {
            // A game without moves ends where a tag comes for the second time.
            let is_own = |line: &Result<(usize, String), ReadError>| {
                line.as_ref().is_ok_and(|(_, line)| tag(line).is_some_and(|next| tag(&first).unzip().0 != Some(next.0)))
            };
            let mut tags: Vec<String> = std::iter::from_fn(|| Some(lines.next_if(is_own)?.ok()?.1)).take(100).collect();
            let mut turns = String::new();
            while let Some(Ok((_, line))) = lines.next_if(is_moves) {
                turns.extend([line.as_str(), " "]);
                if turns.len() > LONGEST {
                    return Err(ReadError::TooLarge("the game is too large", "1 MiB"));
                }
            }
            tags.push(first);
            game(&tags, &turns).map_err(|cause| cause.at("line", number))
        }))
    }))
}

fn game(tags: &[String], turns: &str) -> Result<Draft, ReadError> {
    let tags = || tags.iter().filter_map(|line| tag(line));
    let value = |name| tags().find(|tag| tag.0 == name && !["?", "-"].contains(&tag.1)).map_or("", |tag| tag.1);
    let side = match value("GameType").split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [""] | ["61"] => Some(15),
        ["61", side, ..] => side.parse().ok(),
        _ => None,
    };
    let other = || ReadError::unexpected(value("GameType"), "gomoku: expected a GameType such as 61,15");
    let side = side.ok_or_else(other)?;
    let mut draft = Draft { rule: Some(Rule::Standard), ..Draft::empty(Board::new(side, side, None)?) };
    let (x_seat, ending) = play(&mut draft, turns)?;
    let seats = |names: [&'static str; 2]| [value(names[x_seat]), value(names[1 - x_seat])];
    draft.info.names = seats(["Black", "White"]).map(str::to_owned);
    draft.info.result = match (ending.or(result(value("Result"))), x_seat) {
        (Some("B+"), 1) => "W+",
        (Some("W+"), 1) => "B+",
        (result, _) => result.unwrap_or_default(),
    }
    .to_owned();
    draft.keep("DT", &value("Date").replace('.', "-"));
    PROPERTIES.iter().for_each(|&(tag, name)| draft.keep(name, value(tag)));
    ["BR", "WR"].into_iter().zip(seats(["BlackElo", "WhiteElo"])).for_each(|(name, rank)| draft.keep(name, rank));
    Ok(draft)
}

/// Returns the seat that holds X in the end, and the result if the turns close with one.
fn play(draft: &mut Draft, turns: &str) -> Result<(usize, Option<&'static str>), ReadError> {
    let words = turns.split_whitespace().map(|word| word.rsplit('.').next().unwrap_or(word));
    let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let (ending, mut x_seat) = (words.pop_if(|last| result(last).is_some()).and_then(result), 0);
    let mut choices = Vec::new();
    for (turn, word) in words.into_iter().enumerate() {
        let (stones, word) = (draft.nodes.len(), word.to_lowercase());
        if let Some(colour) = ["black", "white"].iter().position(|colour| *colour == word) {
            x_seat = (turn + colour) % 2;
            choices.push(stones);
            let last = draft.nodes.last_mut().map(|last| &mut **last.notes.get_or_insert_default());
            last.unwrap_or(&mut draft.notes).add(SWAP, word);
        } else if word != "--" {
            x_seat = (turn + stones) % 2;
            draft.play(moves_and_passes(&word).map_err(|cause| ReadError::from(cause).at("move", stones + 1))?);
        }
    }
    draft.opening = (!choices.is_empty()).then_some(OpeningRule::Swap2);
    if let [stones @ (3 | 5)] = choices[..] {
        draft.decisions = draft.nodes[..stones].iter().filter_map(|node| node.action.clone().ok()?).collect();
        if draft.decisions.len() == 5 {
            draft.decisions.insert(3, Action::Add);
        }
        draft.decisions.push(if x_seat == 0 { Action::Keep } else { Action::Swap });
    }
    Ok((x_seat, ending))
}
