//! Many gomoku files carry Go's number, or none, since Go's editors wrote them. A real game of Go gives itself away.

use std::collections::HashMap;

use crate::formats::draft::Draft;
use crate::game::{Action, Cell, Direction, Player, Property};

const RULES: [&str; 7] = ["japanese", "chinese", "korean", "aga", "nz", "goe", "tromp-taylor"];

/// What shows that the game is Go, if anything does. Editors write a komi unasked, so on gomoku's own board that is
/// not enough.
pub fn sign(draft: &Draft, is_numbered_as_go: bool) -> Option<&'static str> {
    let values = |name: &'static str| {
        let named = draft.notes.properties.iter().filter(move |property| property.name == name);
        named.flat_map(|Property { values, .. }| values).map(|value| value.trim())
    };
    let exceeds = |name, least: f64| values(name).any(|value| value.parse::<f64>().is_ok_and(|n| n.abs() > least));
    let is_gomoku_board = (draft.setup.board.rows(), draft.setup.board.columns()) == (15, 15);
    match () {
        () if values("RU").any(|rule| RULES.iter().any(|own| own.eq_ignore_ascii_case(rule))) => Some("Go's rules"),
        () if exceeds("HA", 1.0) => Some("a handicap"),
        () if is_gomoku_board => None,
        () if exceeds("KM", 0.0) => Some("a komi"),
        () => (is_numbered_as_go && has_capture(draft)).then_some("a capture"),
    }
}

/// Whether a move of the main line takes the last liberty of an enemy group.
fn has_capture(draft: &Draft) -> bool {
    let (board, mut stones) = (draft.setup.board, HashMap::<Cell, Player>::from_iter(draft.setup.stones.clone()));
    let neighbours = |cell| {
        let steps = [(Direction::Row, 1), (Direction::Row, -1), (Direction::Column, 1), (Direction::Column, -1)];
        steps.into_iter().filter_map(move |(direction, step)| board.step(cell, direction, step))
    };
    draft.nodes[..draft.main_length()].iter().take(board.area()).any(|node| {
        let (Ok(Some(Action::Stone(cell))), Some(player)) = (&node.action, node.player) else { return false };
        stones.insert(*cell, player);
        let is_enemy = |cell: &Cell| stones.get(cell) == Some(&player.other());
        neighbours(*cell).filter(is_enemy).any(|first| {
            let (mut group, mut done) = (vec![first], 0);
            while let Some(&member) = group.get(done) {
                if neighbours(member).any(|next| !stones.contains_key(&next)) {
                    return false;
                }
                let new: Vec<Cell> =
                    neighbours(member).filter(|next| is_enemy(next) && !group.contains(next)).collect();
                group.extend(new);
                done += 1;
            }
            true
        })
    })
}
