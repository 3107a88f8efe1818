//! Cells that are labelled with their side: moves, as in `O: b2`, or each side's stones, as in `X: a1 b1`.

use super::ReadError;
use super::grid::{self, LineKind};
use super::moves::{self, apparent_moves, cells, content, is_move_line, leading_moves, uncommented};
use super::prose::{self, Statements};
use super::reader::Drafts;
use super::text::Text;
use crate::game::{Action, Board, GameError, Player};
use crate::words::Quoted;

/// Words that may stand in a label that has no colon.
const FILLERS: [&str; 9] = ["at", "move", "moves", "on", "played", "player", "plays", "stones", "turn"];
/// Words that make a caption of it, as in `Black wins:` or `O to move:`.
const CAPTIONS: [&str; 10] = ["to", "win", "wins", "won", "loses", "lost", "first", "starts", "begins", "resigns"];

type Labelled = (Player, Vec<Action>);

/// The one side that is named before the first cell, and the text from that cell on.
fn label(text: &str) -> Option<(Player, &str)> {
    let is_cell = |at: usize| text[at..].starts_with(char::is_alphabetic) && !leading_moves(&text[at..]).0.is_empty();
    // A label is short, and the line may be very long.
    let words = prose::words(&text[..text.floor_char_boundary(80)]);
    let count = words.iter().position(|(at, _)| is_cell(*at))?;
    let (before, rest) = text.split_at(words[count].0);
    let words = || words[..count].iter().map(|(_, word)| word.as_str());
    let side = |word| prose::side(word).or(["b", "w"].iter().position(|own| *own == word).map(|own| Player::BOTH[own]));
    let is_plain = |word| side(word).is_some() || FILLERS.contains(&word) || word.parse::<u16>().is_ok();
    let is_label =
        words().all(is_plain) || before.contains([':', '：', '=']) && !words().any(|word| CAPTIONS.contains(&word));
    match words().filter_map(side).collect::<Vec<_>>()[..] {
        [side] if is_label && !before.contains(['/', '|']) => Some((side, rest)),
        _ => None,
    }
}

/// The labelled cells with which a line begins, and what follows them.
fn labelled(line: &str) -> (Vec<Labelled>, &str) {
    let (mut groups, mut rest) = (Vec::new(), uncommented(line));
    while let Some((side, text)) = label(rest) {
        let moves;
        (moves, rest) = leading_moves(text);
        groups.push((side, moves));
    }
    (groups, rest)
}

/// Beside a board, such lines only describe it.
pub fn claims(text: &Text) -> bool {
    let head = &text.head[..text.head.len().min(200)];
    let (own, others): (Vec<_>, Vec<_>) = head.iter().cloned().partition(|(_, line)| !labelled(line).0.is_empty());
    let is_row = |line: &grid::Line| {
        line.kind == LineKind::Row
            && !is_move_line(&line.text)
            && line.text.trim().parse::<Board>().is_err()
            && moves::result(&line.text).is_none()
    };
    !own.is_empty() && !grid::lines(&others).iter().any(is_row)
}

/// A game that is being read.
#[derive(Default)]
struct Listing {
    groups: Vec<Labelled>,
    result: &'static str,
    fault: Option<ReadError>,
}

/// Once both sides have been named, a blank line or the move number 1 starts another game.
pub fn games(text: Text<'_>) -> Drafts<'_> {
    if !text.is_whole {
        return Box::new(std::iter::once(Err(ReadError::TooLarge("the list of stones is too large", "256 KiB"))));
    }
    let (mut statements, mut games, mut is_after_blank) = (Statements::default(), vec![Listing::default()], false);
    for (number, line) in &text.head {
        let (groups, rest) = labelled(line);
        let turn =
            line.trim_start().split(|c: char| !c.is_ascii_digit()).next().and_then(|turn| turn.parse::<u16>().ok());
        let has = |side| games.last().is_some_and(|game| game.groups.iter().any(|group| group.0 == side));
        if !groups.is_empty() && turn.map_or(is_after_blank, |turn| turn == 1) && Player::BOTH.into_iter().all(has) {
            games.push(Listing::default());
        }
        is_after_blank = line.trim().is_empty() || is_after_blank && groups.is_empty();
        statements.hear(if groups.is_empty() { line } else { rest });
        let Some(game) = games.last_mut() else { break };
        let is_words = groups.is_empty() && apparent_moves(content(rest)) == 0 || !prose::turns(rest).is_empty();
        match moves::result(rest.trim_matches([']', '}'])) {
            Some(result) => game.result = game.result.max(result),
            None if is_words => {}
            None => {
                let cause = ReadError::unexpected(rest, "a side and its cells: expected a line such as X: h8");
                game.fault.get_or_insert(cause.at("line", *number));
            }
        }
        game.groups.extend(groups);
    }
    let given = text.given;
    Box::new(games.into_iter().map(move |Listing { groups, result, fault }| {
        fault.map_or(Ok(()), Err)?;
        let all: Vec<Action> = groups.iter().flat_map(|group| group.1.iter().copied()).collect();
        let mut draft = moves::empty_draft(given.board, &statements, &all)?;
        draft.info.result = result.to_owned();
        if all.len() == groups.len() && groups.windows(2).all(|pair| pair[0].0 != pair[1].0) {
            draft.setup.to_move = groups.first().map(|group| group.0);
            draft.play(all);
        } else {
            draft.setup.stones = stones(&groups)?;
            draft.setup.to_move = statements.side(given.to_move)?;
        }
        Ok(draft)
    }))
}

/// Each side's must stand together: mixed up, they could be moves with a slip among them.
fn stones(groups: &[Labelled]) -> Result<Vec<(crate::game::Cell, Player)>, ReadError> {
    if groups.chunk_by(|one, next| one.0 == next.0).count() > 2 {
        let doubt = "the sides do not take turns: give one move to each label, or all of a side's stones together";
        return Err(ReadError::ambiguous(doubt, None));
    }
    if groups.iter().any(|group| group.1.contains(&Action::Pass)) {
        return Err(GameError::NotACell(Quoted::new("pass")).into());
    }
    Ok(groups.iter().flat_map(|(side, moves)| cells(moves).map(|cell| (cell, *side))).collect())
}
