//! One game of an SGF file, with its variations and all its properties.

use std::collections::HashMap;

use super::go;
use super::syntax::SgfNode;
use crate::formats::draft::{Draft, DraftNode, SWAP};
use crate::formats::prose::{self, Statements};
use crate::formats::{Advice, Given, ReadError, Warning};
use crate::game::{Action, Board, Cell, Notes, Player, Property, Rule};
use crate::words::{Quoted, printable};

const SET_UP: [(&str, Option<Player>); 3] = [("AB", Some(Player::X)), ("AW", Some(Player::O)), ("AE", None)];
/// Gomocup's numbers, which c-gomoku-cli writes.
const RULE_NUMBERS: [(&str, Rule); 5] =
    [("0", Rule::Freestyle), ("1", Rule::Standard), ("4", Rule::Renju), ("8", Rule::Caro), ("9", Rule::CaroExact)];

/// Only the main line is held whole: a library has millions of other nodes.
pub fn game(all: &mut dyn Iterator<Item = SgfNode>, given: &Given) -> Result<Draft, ReadError> {
    let (mut all, mut nodes) = (all.peekable(), Vec::new());
    while let Some(node) = all.next_if(|node| node.depth == nodes.len()) {
        nodes.push(node);
    }
    let find = |name: &str| nodes.iter().flat_map(|node| &node.properties).find(|property| property.name == name);
    let (size, number) = (find("SZ").map(sides).transpose()?, find("GM").map(single).transpose()?.map(str::to_owned));
    let (rows, columns) = size.or(given.board.map(|board| (board.rows(), board.columns()))).unwrap_or((15, 15));
    let mut draft = Draft::empty(Board::new(rows, columns, None)?);
    let is_assumed = size.is_none() && given.board.is_none();
    draft.warnings.extend(is_assumed.then(|| Warning::new("the game has no SZ: assumed 15x15", Advice::ANY_BOARD)));

    // The start is set up by the nodes before the first move, and by that move's own.
    let first_move = nodes.iter().position(|node| node.properties.iter().any(|one| mover(one).is_some()));
    let (mut unplayed, mut start) = (true, 0);
    for (index, node) in nodes.iter_mut().enumerate() {
        if unplayed && set_up(&mut draft, &node.properties)? {
            node.properties.retain(|property| owner(property).is_none());
            start = index;
        }
        let mut rest = Vec::new();
        for property in std::mem::take(&mut node.properties) {
            rest.extend(describe(&mut draft, property, unplayed && first_move != Some(index))?);
        }
        (node.properties, unplayed) = (rest, unplayed && first_move != Some(index));
    }
    if let Some(first) = first_move {
        draft.setup.to_move = nodes[first].properties.iter().find_map(mover);
    }
    // Those up to the last set-up become the root, so what branches off them would start from other stones.
    let root = (start + 1).min(first_move.unwrap_or(usize::MAX));
    let (mut nodes, mut depths) = (nodes.into_iter().chain(all), vec![0]);
    nodes.by_ref().take(root).flat_map(|node| node.properties).for_each(|property| note(&mut draft.notes, property));
    for SgfNode { depth, properties } in nodes {
        let Some(level) = depth.checked_sub(root) else {
            draft.warnings.push(Warning::loss("variations that branch off before the set-up were left out"));
            break;
        };
        depths.truncate(level + 1);
        let end = add_node(&mut draft, depths[level], properties);
        depths.push(end);
    }
    check_kind(&mut draft, number.as_deref(), is_assumed, given)?;
    Ok(draft)
}

/// Gomoku's number is 4, but Go's editors write 1 and renju's servers 5. Naming a rule settles any doubt.
fn check_kind(draft: &mut Draft, number: Option<&str>, lacks_size: bool, given: &Given) -> Result<(), ReadError> {
    let is_go = number == Some("1");
    let sign = match number {
        Some("4") => return Ok(()),
        Some("5") => None,
        None | Some("1") => go::sign(draft, is_go).or((is_go && lacks_size).then_some("GM[1] and no SZ")),
        Some(other) => {
            let text = format!("GM[{}] is another game: expected GM[4], gomoku or renju", printable(other));
            return Err(ReadError::Malformed(text));
        }
    };
    draft.assumed_rule = number.map(|_| if is_go { Rule::Freestyle } else { Rule::Renju });
    match sign.filter(|_| draft.rule.or(given.rule).is_none()) {
        Some(sign) => {
            Err(ReadError::ambiguous(format!("this seems to be a game of Go, as it has {sign}"), Advice::Rule))
        }
        None => Ok(()),
    }
}

/// What `RU` means.
pub fn rule(text: &str) -> Option<Rule> {
    RULE_NUMBERS.iter().find(|(number, _)| *number == text.trim()).map(|(_, rule)| *rule).or_else(|| prose::rule(text))
}

fn sides(size: &Property) -> Result<(usize, usize), ReadError> {
    let text = single(size)?;
    let (columns, rows) = text.split_once(':').unwrap_or((text, text));
    rows.trim().parse().ok().zip(columns.trim().parse().ok()).ok_or_else(|| malformed(size))
}

fn single(property: &Property) -> Result<&str, ReadError> {
    if let [value] = &property.values[..] { Ok(value.trim()) } else { Err(malformed(property)) }
}

fn malformed(Property { name, values }: &Property) -> ReadError {
    ReadError::Malformed(format!("{name} has the malformed value {}", Quoted::new(&values.join("]["))))
}

fn colour(letter: &str) -> Option<Player> {
    Player::BOTH.into_iter().find(|player| letter.eq_ignore_ascii_case(["B", "W"][player.index()]))
}

fn mover(property: &Property) -> Option<Player> {
    colour(&property.name).filter(|_| word(property).is_none())
}

/// What servers write in place of a point.
fn word(Property { values, .. }: &Property) -> Option<&'static str> {
    ["resign", "swap"].into_iter().find(|word| matches!(&values[..], [only] if only.trim().eq_ignore_ascii_case(word)))
}

/// Whose stones a set-up property places, or `Some(None)` if it clears cells.
fn owner(property: &Property) -> Option<Option<Player>> {
    SET_UP.iter().find(|(name, _)| property.name == *name).map(|(_, owner)| *owner)
}

pub fn point(text: &str, board: Board) -> Result<Cell, ReadError> {
    let number = |letter: u8| i32::from(letter.to_ascii_lowercase() - b'a');
    let cell = match *text.trim().as_bytes() {
        [column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
            board.signed_cell(number(column), board.rows() as i32 - 1 - number(row))
        }
        _ => None,
    };
    let corner = [board.columns(), board.rows()].map(|side| char::from(b'a' + side as u8 - 1));
    cell.ok_or_else(|| {
        ReadError::unexpected(text, format!("a point of the board: expected aa to {}", String::from_iter(corner)))
    })
}

/// One point, or a rectangle such as `aa:cc`, in ascending order.
pub fn points(text: &str, board: Board) -> Result<Vec<Cell>, ReadError> {
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (first, last) = (point(first, board)?, point(last, board)?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    let row = |row| span(first.column(), last.column()).map(move |column| Cell::new(column, row));
    Ok(span(first.row(), last.row()).flat_map(row).collect())
}

/// A node's stones replace whatever earlier nodes have put on their cells. Returns whether it had any.
fn set_up(draft: &mut Draft, properties: &[Property]) -> Result<bool, ReadError> {
    let mut changes = HashMap::<Cell, Option<Player>>::new();
    for (property, owner) in properties.iter().filter_map(|property| Some((property, owner(property)?))) {
        let mut named = 0;
        for text in property.values.iter().filter(|text| !text.is_empty()) {
            for cell in points(text, draft.setup.board)? {
                let change = changes.entry(cell).or_default();
                if change.zip(owner).is_some_and(|(one, other)| one != other) {
                    return Err(ReadError::Malformed(format!(
                        "one node sets up both colours on {cell}: expected AB or AW"
                    )));
                }
                (*change, named) = (change.or(owner), named + 1);
            }
            if named > 2 * draft.setup.board.area() {
                return Err(ReadError::malformed("more stones are set up than the board has cells"));
            }
        }
    }
    draft.setup.stones.retain(|(cell, _)| !changes.contains_key(cell));
    draft.setup.stones.extend(changes.into_iter().filter_map(|(cell, owner)| Some((cell, owner?))));
    Ok(properties.iter().any(|property| owner(property).is_some()))
}

/// Adds a node at that depth, or one for each of its moves, and returns the depth after it.
fn add_node(draft: &mut Draft, depth: usize, properties: Vec<Property>) -> usize {
    let (board, first, mut notes) = (draft.setup.board, draft.nodes.len(), Notes::default());
    let mut push = |action, player| {
        let depth = depth + draft.nodes.len() - first;
        draft.nodes.push(DraftNode { player, ..DraftNode::new(depth, action) });
    };
    if properties.iter().any(|property| owner(property).is_some()) {
        push(Err(ReadError::malformed("stones are set up here: expected that before the first move")), None);
    } else if properties.iter().all(|property| mover(property).is_none()) {
        push(Ok(None), None);
    }
    for property in properties {
        match (colour(&property.name), word(&property)) {
            (Some(player), None) => {
                push(single(&property).and_then(|text| action(text, board)).map(Some), Some(player))
            }
            (Some(_), Some("swap")) => notes.add(SWAP, property.name),
            (Some(_), Some(_)) => notes.add("N", "resign"),
            (None, _) => note(&mut notes, property),
        }
    }
    let count = draft.nodes.len() - first;
    draft.nodes[first + count - 1].notes = notes.boxed();
    depth + count
}

fn action(text: &str, board: Board) -> Result<Action, ReadError> {
    let is_pass = text.is_empty() || text == "pass" || text == "tt" && board.rows().max(board.columns()) <= 19;
    if is_pass { Ok(Action::Pass) } else { point(text, board).map(Action::Stone) }
}

fn note(notes: &mut Notes, property: Property) {
    match property.name.as_str() {
        "C" => notes.add_comment(&property.values.join("\n")),
        name => property.values.into_iter().for_each(|value| notes.add(name, value)),
    }
}

/// Takes in a property of the main line if it is about the whole game, and otherwise hands it back.
fn describe(draft: &mut Draft, property: Property, is_before_moves: bool) -> Result<Option<Property>, ReadError> {
    let (info, text) = (&mut draft.info, property.values.join("\n"));
    match property.name.as_str() {
        "SZ" | "FF" | "CA" | "GM" => {}
        "B" | "W" if word(&property) == Some("resign") => {
            if info.result.is_empty() {
                info.result = if property.name == "B" { "W+R" } else { "B+R" }.to_owned();
            }
        }
        "PL" if is_before_moves => {
            draft.setup.to_move = Some(colour(single(&property)?).ok_or_else(|| malformed(&property))?)
        }
        "PB" => info.names[0] = text,
        "PW" => info.names[1] = text,
        "GN" => info.title = text,
        "RE" => info.result = text,
        "RU" if !text.trim().is_empty() => {
            draft.rule = rule(&text);
            let unknown = || Warning::new(format!("RU {} is no rule that we know", Quoted::new(&text)), Advice::Rule);
            draft.warnings.extend(draft.rule.is_none().then(unknown));
            // A name such as Taraguchi-10 says more than ours for that rule.
            return Ok(Some(property).filter(|_| draft.rule.is_none_or(|rule| rule.to_string() != text)));
        }
        // SGF has no property for K, so our games begin their comment with it.
        "GC" => {
            let mut statements = Statements::default();
            let (first, rest) = text.split_once("; ").unwrap_or((&text, ""));
            statements.hear(first);
            let k = statements.k.filter(|k| first == format!("{k} in a row"));
            info.comment += if info.comment.is_empty() { "" } else { "\n" };
            info.comment += if k.is_some() { rest } else { &text };
            k.map_or(Ok(()), |k| draft.set_k(k))?;
        }
        _ => return Ok(Some(property)),
    }
    Ok(None)
}
