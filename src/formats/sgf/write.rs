//! A game as SGF.

use super::read;
use crate::game::{Game, NodeId, Notes, Player, Property};

/// What the writer says itself. A note under such a name would change the game.
const RESERVED: [&str; 9] = ["B", "W", "AB", "AW", "AE", "SZ", "GM", "CA", "RU"];

fn value(text: &str) -> String {
    let text =
        text.replace(|c: char| c.is_control() && !"\n\t".contains(c), " ").replace('\\', "\\\\").replace(']', "\\]");
    format!("[{text}]")
}

fn property(name: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { name.to_owned() + &value(text) }
}

fn colour(player: Player) -> char {
    ['B', 'W'][player.index()]
}

fn notes(Notes { comment, properties }: &Notes) -> String {
    let is_sound = |Property { name, values }: &&Property| {
        let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
        is_name && !values.is_empty() && !RESERVED.contains(&name.as_str())
    };
    let written = |Property { name, values }: &Property| values.iter().fold(name.clone(), |all, one| all + &value(one));
    properties.iter().filter(is_sound).map(written).chain([property("C", comment)]).collect()
}

fn root(game: &Game) -> String {
    let (start, info, board) = (game.start(), &game.info, game.start().board());
    let size = match (board.columns(), board.rows()) {
        (columns, rows) if columns == rows => rows.to_string(),
        (columns, rows) => format!("{columns}:{rows}"),
    };
    // The record's own name for the rule stays, as long as it would be read as this one.
    let own =
        game.notes(Game::ROOT).properties.iter().filter(|own| own.name == "RU").flat_map(|own| &own.values).last();
    let rule = own.filter(|own| read::rule(own).unwrap_or_default() == start.rule()).cloned();
    let rule = rule.unwrap_or_else(|| start.rule().to_string());
    let comment = format!("{} in a row{}{}", board.k(), if info.comment.is_empty() { "" } else { "; " }, info.comment);
    let [x, o] = &info.names;
    let texts = [("RU", &rule), ("GN", &info.title), ("PB", x), ("PW", o), ("RE", &info.result), ("GC", &comment)];
    let mut root = format!(";FF[4]GM[4]CA[UTF-8]SZ[{size}]");
    root.extend(texts.map(|(name, text)| property(name, text)));
    for player in Player::BOTH {
        let stones = start.stones().filter(|stone| stone.1 == player);
        let points: String = stones.map(|(cell, _)| format!("[{}]", board.sgf_point(cell))).collect();
        root.extend((!points.is_empty()).then(|| format!("A{}{points}", colour(player))));
    }
    root + &format!("PL[{}]{}\n", colour(start.to_move()), notes(game.notes(Game::ROOT)))
}

/// The whole game as SGF, in UTF-8: its variations, and all its notes.
pub fn write(game: &Game) -> String {
    let (board, mut sgf) = (game.start().board(), format!("({}", root(game)));
    // The way from the root to the last node: each with the side to move after it, and whether it opened a bracket.
    let mut path: Vec<(NodeId, Player, bool)> = vec![(Game::ROOT, game.start().to_move(), true)];
    for id in game.nodes().skip(1) {
        while let Some((_, _, is_bracketed)) = path.pop_if(|(last, ..)| Some(*last) != game.parent(id)) {
            sgf.extend(is_bracketed.then_some(')'));
        }
        let Some(&(parent, player, _)) = path.last() else { break };
        let (is_bracketed, action, said) =
            (game.children(parent).nth(1).is_some(), game.action(id), notes(game.notes(id)));
        sgf += if is_bracketed { "\n(;" } else { ";" };
        if let Some(action) = action {
            sgf.extend([colour(player), '[']);
            sgf.extend(action.cell().map(|cell| board.sgf_point(cell)));
            sgf.push(']');
        }
        sgf.extend([said.as_str(), if said.is_empty() { "" } else { "\n" }]);
        path.push((id, if action.is_some() { player.other() } else { player }, is_bracketed));
    }
    sgf.extend(path.iter().filter(|(.., is_bracketed)| *is_bracketed).map(|_| ')'));
    sgf + "\n"
}
