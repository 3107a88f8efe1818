//! Reading a game from a file in any format, and writing one.

use anyhow::{Context, Result};
use inarow::{Advice, Converter, Encoding, Game, Given, Named, Record, RecordFormat, Rule, records, write_sgf};
use serde::{Deserialize, Serialize};

use crate::advice;
use crate::fields::{count, optional, word};
use crate::view::title;

const MOST_LISTED: usize = 500;

/// What the user says about a file. Each field may be empty.
#[derive(Deserialize)]
pub struct Import {
    board: String,
    rule: String,
    opening: String,
    to_move: String,
    number: String,
    encoding: String,
}

/// What a reading has to tell.
#[derive(Default, Serialize)]
pub struct Remarks {
    pub warnings: Vec<String>,
    /// Whether the game lacks something that the file holds.
    has_loss: bool,
    /// The titles of the file's first games.
    games: Vec<String>,
}

impl Remarks {
    fn of(record: &Record) -> Self {
        let warnings = record.warnings.iter().chain(&record.side_reminder()).map(advice::warning).collect();
        Self { warnings, has_loss: record.warnings.iter().any(|warning| warning.is_loss()), games: Vec::new() }
    }
}

/// One board or game of a file.
pub fn read(import: &Import, file: &[u8]) -> Result<(Game, Remarks)> {
    let mut given = Given::default();
    (given.to_move, given.encoding) = (word("side", &import.to_move)?, optional(&import.encoding)?);
    (given.board, given.rule) = (optional(&import.board)?, optional(&import.rule)?);
    given.opening = optional(&import.opening)?;
    let number = count("the game's number", &import.number, 1..=1_000_000)?.unwrap_or(1);
    let (mut games, mut chosen, mut seen) = (Vec::new(), None, 0);
    for record in records(file, given)?.take(number.max(MOST_LISTED) + 1) {
        seen += 1;
        let listed = |Record { game, .. }: &Record| format!("{} ({} moves)", title(game), game.moves().len());
        games.extend((seen <= MOST_LISTED).then(|| record.as_ref().map_or_else(|_| "(faulty)".to_owned(), listed)));
        if seen == number {
            chosen = Some(record);
        }
    }
    let record = chosen.with_context(|| format!("there is no game {number}: the input has {seen}"))??;
    let mut remarks = Remarks { games, ..Remarks::of(&record) };
    let several = format!("This is game {number} of several, and is saved without the others. “Game” picks another.");
    remarks.warnings.extend((seen > 1).then_some(several));
    Ok((record.game, remarks))
}

/// SGF that the page has written, under its own rule or another.
pub fn read_back(sgf: &[u8], rule: Option<Rule>) -> Result<(Game, Remarks)> {
    let mut given = Given::default();
    (given.rule, given.encoding) = (rule, Some(Encoding::default()));
    let mut record = records(sgf, given)?.next().context("the kept study is empty")??;
    record.warnings.retain(|warning| warning.advice() != Some(Advice::Rule));
    let remarks = Remarks::of(&record);
    Ok((record.game, remarks))
}

pub fn judged_by(game: &Game, rule: &str) -> Result<(Game, Remarks)> {
    read_back(write_sgf(game).as_bytes(), Some(rule.parse()?))
}

/// The file, and what it leaves out.
pub fn write(game: &Game, format: &str, encoding: &str) -> Result<(Vec<u8>, Option<String>)> {
    let mut converter =
        Converter::new(RecordFormat::from_name("format", format)?, optional(encoding)?.unwrap_or_default());
    converter.add(game)?;
    let (bytes, left_out) = converter.finish()?;
    Ok((bytes, left_out.map(|warning| warning.to_string())))
}
