//! The record of China's computer games championship, in GBK:
//! `{[C5][black][white][result][time and place][event];B(H,8);W(I,9)MARK[1]}`.

use super::draft::{Draft, DraftNode};
use super::lines::Lines;
use super::reader::Drafts;
use super::text::Text;
use super::{Encoding, ReadError};
use crate::game::{Action, Board, Notes, Player, Rule};

const LONGEST: usize = 1 << 20;

fn after_opening(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('{')?.trim_start().strip_prefix("[C5]")
}

pub fn claims(text: &Text) -> bool {
    text.filled().take(20).any(|line| after_opening(line).is_some())
}

pub fn games(text: Text<'_>) -> Drafts<'_> {
    let own = text.given.encoding.is_none().then_some(Encoding(encoding_rs::GBK));
    let is_inside =
        |line: &Result<(usize, String), ReadError>| line.as_ref().is_ok_and(|(_, line)| after_opening(line).is_none());
    let mut lines = Lines::new(text.stream(own)).skip_while(is_inside).peekable();
    Box::new(std::iter::from_fn(move || {
        Some(lines.next()?.and_then(|(number, mut record)| {
            while let Some(Ok((_, line))) = lines.next_if(is_inside) {
                record.extend((record.len() < LONGEST).then_some(line));
            }
            game(after_opening(&record).unwrap_or_default()).map_err(|cause| cause.at("line", number))
        }))
    }))
}

fn game(mut rest: &str) -> Result<Draft, ReadError> {
    let mut tags = Vec::new();
    while let Some((tag, after)) = rest.trim_start().strip_prefix('[').and_then(|inside| inside.split_once(']')) {
        tags.push(tag.trim());
        rest = after;
    }
    let (moves, after) = rest.rsplit_once('}').ok_or_else(|| ReadError::malformed("the game has no closing }"))?;
    if after.contains(['(', '{']) {
        return Err(ReadError::unexpected(after, "inside a game: a { or } is amiss"));
    }
    let mut draft = Draft { rule: Some(Rule::Renju), ..Draft::empty(Board::new(15, 15, None)?) };
    let tag = |index: usize| tags.get(index).copied().unwrap_or_default();
    let name = |index: usize, suffix| tag(index).strip_suffix(suffix).unwrap_or(tag(index)).to_owned();
    let results = [("先手胜", "B+"), ("后手胜", "W+"), ("平局", "0"), ("和棋", "0")];
    draft.info.names = [name(0, " B"), name(1, " W")];
    draft.info.result = results.iter().find(|own| own.0 == tag(2)).map_or(tag(2), |own| own.1).to_owned();
    draft.keep("DT", tag(3));
    draft.keep("EV", tag(4));
    for (depth, text) in moves.split(';').map(str::trim).filter(|text| !text.is_empty()).enumerate() {
        let unknown = || ReadError::unexpected(text, "a move: expected one such as B(H,8)").at("move", depth + 1);
        draft.nodes.push(node(depth, text).ok_or_else(unknown)?);
    }
    draft.setup.to_move = draft.nodes.first().and_then(|node| node.player);
    Ok(draft)
}

fn node(depth: usize, text: &str) -> Option<DraftNode> {
    let ((side, point), remark) = text.split_once(')').and_then(|(own, rest)| Some((own.split_once('(')?, rest)))?;
    let player = Player::BOTH[["B", "W"].iter().position(|letter| letter.eq_ignore_ascii_case(side.trim()))?];
    let cell = point.replace([',', ' '], "").parse().ok()?;
    let mut notes = Notes::default();
    if !remark.trim().is_empty() {
        notes.add("MARK", remark.trim().strip_prefix("MARK[")?.strip_suffix(']').filter(|mark| !mark.contains(']'))?);
    }
    let node = DraftNode::new(depth, Ok(Some(Action::Stone(cell))));
    Some(DraftNode { player: Some(player), notes: notes.boxed(), ..node })
}
