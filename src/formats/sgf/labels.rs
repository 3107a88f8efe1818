//! The labels and marks that a record puts on the board.

use std::collections::HashMap;

use super::read::{point, points};
use crate::game::{Cell, Game, NodeId};

const MARKS: [(&str, &str); 4] = [("MA", "*"), ("CR", "○"), ("SQ", "□"), ("TR", "△")];

impl Game {
    /// What is written on the board at a node: each label, and otherwise a sign for each mark.
    ///
    /// ```
    /// use inarow::{Cell, Game, Given, records};
    ///
    /// let game = records(&b"(;SZ[15]LB[hh:A]TR[hh][aa])"[..], Given::default())?.next().unwrap()?.game;
    /// let labels = game.labels(Game::ROOT);
    /// let (centre, corner): (Cell, Cell) = ("h8".parse()?, "a15".parse()?);
    /// assert_eq!((labels[&centre], labels[&corner], labels.len()), ("A", "△", 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn labels(&self, id: NodeId) -> HashMap<Cell, &str> {
        let board = self.start().board();
        let values = |name: &'static str| {
            let named = self.notes(id).properties.iter().filter(move |property| property.name == name);
            // No cell may be named twice, and each value may name them all.
            named.flat_map(|property| &property.values).take(board.area())
        };
        let marks = MARKS.into_iter().flat_map(|(name, sign)| {
            values(name).flat_map(move |text| points(text, board)).flatten().map(move |cell| (cell, sign))
        });
        let labels = values("LB").filter_map(|value| value.split_once(':'));
        marks.chain(labels.filter_map(|(place, text)| Some((point(place, board).ok()?, text)))).collect()
    }
}
