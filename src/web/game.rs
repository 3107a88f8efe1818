//! A game as the page's address holds it: one line, with nothing said about it.

use anyhow::{Result, anyhow, ensure};
use inarow::{Action, Board, Game, Opening, OpeningRule, Position, actions};
use serde::{Deserialize, Serialize};

use crate::fields::count;
use crate::line::Line;

/// All is text, so that a bad link gets the errors that a bad command would.
#[derive(Deserialize, Serialize)]
pub struct GameText {
    /// An empty board such as `3x3`, or a position.
    start: String,
    rule: String,
    opening: String,
    /// With an opening's decisions.
    moves: String,
    /// How many of those have been made; all, if it is empty.
    at: String,
}

/// A board as the page's address spells it.
pub fn board_text(board: Board) -> String {
    let size = format!("{}x{}", board.rows(), board.columns());
    if size.parse() == Ok(board) { size } else { board.to_string() }
}

fn is_empty(start: &Position) -> bool {
    *start == Position::empty(start.board(), start.rule())
}

pub fn start_text(start: &Position) -> String {
    if is_empty(start) { board_text(start.board()) } else { start.to_string() }
}

pub fn joined(actions: &[Action]) -> String {
    actions.iter().map(Action::to_string).collect::<Vec<_>>().join(" ")
}

impl GameText {
    pub fn of(game: &Game, line: &Line) -> Self {
        let (start, rule) = (start_text(game.start()), game.start().rule().to_string());
        Self { start, rule, opening: line.rule().to_string(), moves: joined(&line.actions), at: String::new() }
    }

    /// The game, and how many of its actions have been made.
    pub fn game(&self) -> Result<(Game, usize)> {
        let start = Position::parse_start(self.start.trim(), self.rule.parse()?)?;
        let mut game = match self.opening.parse::<OpeningRule>()? {
            OpeningRule::None => Game::new(start),
            rule => {
                ensure!(is_empty(&start), "this start is past the opening: expected an empty board under {rule}");
                Game::from(&Opening::new(rule, start.board(), start.rule())?)
            }
        };
        let actions = actions(&self.moves)?;
        for (index, &action) in actions.iter().enumerate() {
            game.act(action).map_err(|cause| anyhow!("move {}: {cause}", index + 1))?;
        }
        Ok((game, count("the move number", &self.at, 0..=actions.len())?.unwrap_or(actions.len())))
    }
}
