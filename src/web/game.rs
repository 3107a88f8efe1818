//! A game as the page's address holds it, and all that the page needs to draw it.

use anyhow::{Context, Result};
use inarow::{Board, Game, Given, Move, Named, Outcome, Position, Rule, moves_and_passes, records, write_sgf};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::advice;
use crate::fields::{count, optional, word};

/// All is text, so that a bad link gets the errors that a bad command would.
#[derive(Deserialize, Serialize)]
pub struct GameText {
    /// An empty board such as `3x3`, or a position.
    start: String,
    rule: String,
    moves: String,
    /// How many of the moves are on the board; all, if it is empty.
    at: String,
    /// The record that the game came from, as SGF. Other moves may have been played since.
    record: Option<String>,
}

/// A board as the page's address spells it.
pub fn board_text(board: Board) -> String {
    let size = format!("{}x{}", board.rows(), board.columns());
    if size.parse() == Ok(board) { size } else { board.to_string() }
}

fn start_text(start: &Position) -> String {
    if *start == Position::empty(start.board(), start.rule()) { board_text(start.board()) } else { start.to_string() }
}

fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(|played| played.action.to_string()).collect()
}

impl GameText {
    pub fn of(game: &Game) -> Self {
        let (start, rule) = (start_text(game.start()), game.start().rule().to_string());
        Self { start, rule, moves: names(&game.moves()).join(" "), at: String::new(), record: None }
    }

    pub fn rule(&self) -> Result<Rule> {
        Ok(self.rule.parse()?)
    }

    /// The record's game, if it can be played from this start.
    fn recorded(&self, start: &Position) -> Option<Game> {
        let mut given = Given::default();
        given.rule = Some(start.rule());
        let record = records(self.record.as_ref()?.as_bytes(), given).ok()?.next()?.ok()?;
        Some(record.game).filter(|game| game.start() == start)
    }

    /// The moves, with all that the record says up to where they part from it.
    pub fn game(&self) -> Result<Game> {
        let (start, actions) =
            (Position::parse_start(self.start.trim(), self.rule()?)?, moves_and_passes(&self.moves)?);
        let mut game = self.recorded(&start).unwrap_or_else(|| Game::new(start));
        let recorded = game.moves();
        let shared = recorded.iter().zip(&actions).take_while(|&(played, &action)| played.action == action).count();
        if let Some(parting) = recorded.get(shared).and_then(|played| game.parent(played.node)) {
            game.cut(parting);
        }
        for (index, &action) in actions.iter().enumerate().skip(shared) {
            game.play(action).map_err(|cause| anyhow::anyhow!("move {}: {cause}", index + 1))?;
        }
        if shared < recorded.len() || shared < actions.len() && game.end().outcome().is_some() {
            game.info.result.clear();
        }
        Ok(game)
    }

    /// The game, how many of its moves are on the board, and the position there.
    pub fn shown(&self) -> Result<(Game, usize, Position)> {
        let game = self.game()?;
        let length = game.moves().len();
        let at = count("the move number", &self.at, 0..=length)?.unwrap_or(length);
        let position = game.positions().nth(at).unwrap_or_else(|| game.end().clone());
        Ok((game, at, position))
    }

    pub fn view(&self) -> Result<Value> {
        let (game, at, position) = self.shown()?;
        let (board, moves) = (position.board(), game.moves());
        let played = &moves[..at];
        let winning_line = match position.outcome() {
            Some(Outcome::Won(winner)) => position.winning_line(winner).unwrap_or_default(),
            _ => Vec::new(),
        };
        let cells = board.cells().map(|cell| {
            json!({
                "name": cell,
                "stone": position.stone(cell),
                "number": played.iter().position(|played| played.action.cell() == Some(cell)).map(|index| index + 1),
                "is_foul": position.outcome().is_none() && position.is_foul(cell),
            })
        });
        // The protocol has no passes.
        let command = match at > 0 && played.iter().all(|played| played.action.cell().is_some()) {
            true => format!("position fen {} moves {}", game.start(), names(played).join(" ")),
            false => format!("position fen {position}"),
        };
        Ok(json!({
            "start": start_text(game.start()),
            "board": board_text(board),
            "rows": board.rows(),
            "columns": board.columns(),
            "k": board.k(),
            "rule": position.rule(),
            "moves": names(&moves),
            "at": at,
            "position": position.to_string(),
            "command": command,
            "to_move": position.to_move(),
            "outcome": position.outcome().map(|outcome| match outcome {
                Outcome::Won(winner) => winner.name(),
                Outcome::Drawn => "draw",
            }),
            "cells": cells.collect::<Vec<_>>(),
            "winning_line": winning_line,
            "distinct_moves": position.distinct_moves(),
        }))
    }
}

/// What the user says about a file. Each field may be empty.
#[derive(Deserialize)]
pub struct Import {
    board: String,
    rule: String,
    to_move: String,
    number: String,
}

#[derive(Serialize)]
pub struct Found {
    game: GameText,
    warnings: Vec<String>,
}

/// One board or game of a file in any format.
pub fn read(import: &Import, file: &[u8]) -> Result<Found> {
    let mut given = Given::default();
    given.to_move = word("side", &import.to_move)?;
    (given.board, given.rule) = (optional(&import.board)?, optional(&import.rule)?);
    let number = count("the game's number", &import.number, 1..=1_000_000)?.unwrap_or(1);
    let mut records = records(file, given)?.skip(number - 1);
    let record = records.next().with_context(|| format!("there is no game {number}: the input has fewer"))??;
    let more = records.next().map(|_| format!("This is game {number}, and more follow: “Game” picks another."));
    let warnings = record.warnings.iter().chain(&record.side_reminder()).map(advice::warning).chain(more).collect();
    Ok(Found { game: GameText { record: Some(write_sgf(&record.game)), ..GameText::of(&record.game) }, warnings })
}
