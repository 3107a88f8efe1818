//! A game as the page's address holds it, and all that the page needs to draw it.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::formats::{self, Given, Info, Record};
use crate::game::notation::Setup;
use crate::game::{Board, Cell, Game, GameError, Outcome, Player, Position, Rule, Symmetry, join_cells};
use crate::words::{Named, Quoted};

/// All is text, so that a bad link gets the errors that a bad command would.
#[derive(Deserialize, Serialize)]
pub struct GameText {
    /// An empty board such as `3x3`, or a position.
    start: String,
    rule: String,
    moves: String,
    /// How many of the moves are on the board; all, if it is empty.
    at: String,
    notes: Option<Notes>,
}

/// A record's own words.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Notes {
    title: String,
    names: [String; 2],
    result: String,
    comment: String,
    /// One for each move.
    comments: Vec<String>,
    /// How many moves were an opening that the players were given.
    given: usize,
    /// What the text had that a saved file will lack.
    left_out: Vec<String>,
}

/// `None` for a field that was left empty.
pub fn optional<T: FromStr<Err: ToString>>(text: &str) -> Result<Option<T>, String> {
    (!text.trim().is_empty()).then(|| text.trim().parse().map_err(|error: T::Err| error.to_string())).transpose()
}

/// The same, for a whole number in a range.
pub fn count(what: &str, text: &str, least: usize, most: usize) -> Result<Option<usize>, String> {
    match optional::<usize>(text) {
        Ok(number) if number.is_none_or(|number| (least..=most).contains(&number)) => Ok(number),
        _ => Err(format!("{what} cannot be {}: expected a whole number from {least} to {most}", Quoted::new(text))),
    }
}

pub fn side(text: &str) -> Result<Option<Player>, String> {
    (!text.is_empty()).then(|| Player::from_name("side", text)).transpose()
}

/// A board as the page's address spells it.
pub fn board_text(board: Board) -> String {
    let size = format!("{}x{}", board.rows(), board.columns());
    if size.parse() == Ok(board) { size } else { board.to_string() }
}

fn start_text(start: &Position) -> String {
    if *start == Position::empty(start.board(), start.rule()) { board_text(start.board()) } else { start.to_string() }
}

impl GameText {
    fn new(start: &Position, moves: String, notes: Option<Notes>) -> Self {
        Self { start: start_text(start), rule: start.rule().to_string(), moves, at: String::new(), notes }
    }

    pub fn of(game: &Game) -> Self {
        Self::new(&game.start(), join_cells(game.moves(), " "), None)
    }

    pub fn rule(&self) -> Result<Rule, String> {
        self.rule.parse().map_err(|error: GameError| error.to_string())
    }

    pub fn record(&self) -> Result<Record, String> {
        let rule = self.rule()?;
        let start = Setup::parse_board_or_position(self.start.trim(), None)
            .and_then(|setup| setup.judge(rule))
            .and_then(|start| start.check_playable().map(|()| start));
        let mut record = Record::new(start.map_err(|error| error.to_string())?);
        let no_notes = Notes::default();
        let Notes { title, names, result, comment, comments, given, .. } = self.notes.as_ref().unwrap_or(&no_notes);
        record.info =
            Info { title: title.clone(), names: names.clone(), result: result.clone(), comment: comment.clone() };
        let moves = formats::moves_and_passes(&self.moves).map_err(|error| error.to_string())?;
        for (index, cell) in moves.into_iter().enumerate() {
            record.play(cell, comments.get(index).cloned().unwrap_or_default())?;
        }
        record.given = record.moves().len().min(*given);
        Ok(record)
    }

    /// The game, how many of its moves are on the board, and the position there.
    pub fn shown(&self) -> Result<(Record, usize, Position), String> {
        let record = self.record()?;
        let at = count("the move number", &self.at, 0, record.moves().len())?.unwrap_or(record.moves().len());
        let position = record.positions().nth(at).unwrap_or_else(|| record.end().clone());
        Ok((record, at, position))
    }

    pub fn view(&self) -> Result<Value, String> {
        let (record, at, position) = self.shown()?;
        let (board, played) = (position.board(), &record.moves()[..at]);
        let winning_line = match position.outcome() {
            Some(Outcome::Won(winner)) => position.winning_line(winner).unwrap_or_default(),
            _ => Vec::new(),
        };
        let cells = board.cells().map(|cell| {
            json!({
                "name": cell,
                "stone": position.stone(cell),
                "number": played.iter().position(|played| played.cell == Some(cell)).map(|index| index + 1),
                "is_foul": position.outcome().is_none() && position.is_foul(cell),
            })
        });
        // The protocol has no passes.
        let command = match played.iter().map(|played| played.cell).collect::<Option<Vec<Cell>>>() {
            Some(cells) if at > 0 => format!("position fen {} moves {}", record.start(), join_cells(&cells, " ")),
            _ => format!("position fen {position}"),
        };
        Ok(json!({
            "start": start_text(record.start()),
            "board": board_text(board),
            "rows": board.rows(),
            "columns": board.columns(),
            "k": board.k(),
            "rule": position.rule(),
            "moves": record.moves().iter().map(ToString::to_string).collect::<Vec<_>>(),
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
            "distinct_moves": distinct_moves(&position),
        }))
    }
}

/// The legal moves, each with its mirror images.
fn distinct_moves(position: &Position) -> Vec<Vec<Cell>> {
    let (legal, symmetries) = (position.legal_moves().collect::<Vec<_>>(), Symmetry::of(position));
    let images = |cell| {
        let mirrored = symmetries.iter().map(move |symmetry| symmetry.apply(position.board(), cell));
        std::iter::once(cell).chain(mirrored.filter(move |&image| image != cell)).collect()
    };
    Symmetry::distinct_moves(position, &legal).into_iter().map(images).collect()
}

/// What the user says about a file. Each field may be empty.
#[derive(Deserialize)]
pub struct Reading {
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

/// One board or game of a file in any format. `reword` fits each warning to the page.
pub fn read(reading: &Reading, file: &[u8], reword: fn(&str) -> String) -> Result<Found, String> {
    let to_move = side(&reading.to_move)?;
    let given = Given { board: optional(&reading.board)?, rule: optional(&reading.rule)?, to_move, is_argument: false };
    let number = count("the game's number", &reading.number, 1, 1_000_000)?.unwrap_or(1);
    let mut records = formats::records(file, given)?.skip(number - 1);
    let record = records.next().ok_or_else(|| format!("there is no game {number}: the input has fewer"))??;
    let more = records.next().map(|_| format!("This is game {number}, and more follow: --game picks another."));
    let Info { title, names, result, comment } = record.info.clone();
    let comments = record.moves().iter().map(|played| played.comment.clone()).collect();
    let moves = record.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    let warnings = record.warnings.iter().cloned().chain(record.side_reminder()).chain(more);
    let left_out = record.left_out.iter().cloned().collect();
    let notes = Notes { title, names, result, comment, comments, given: record.given, left_out };
    Ok(Found {
        game: GameText::new(record.start(), moves, Some(notes)),
        warnings: warnings.map(|warning| reword(&warning)).collect(),
    })
}
