//! The arguments that give a command its board or game, from the command line, a file or standard input.

use std::io::{IsTerminal, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::advice;
use super::shared::named;
use crate::formats::{self, Given, ReadError, Record};
use crate::game::{Board, Player, Position, Rule};

#[derive(clap::Args, Default)]
pub struct Input {
    /// A position such as 'oxo/x.x/.o. o', an empty board such as 3x3, moves, or a file with a grid or games; - is stdin
    #[arg(value_name = "POSITION|FILE")]
    pub source: Vec<String>,
    /// Moves to play on from there, or from the empty board
    #[arg(long, value_name = "CELL", num_args = 1..)]
    pub moves: Vec<String>,
    /// ROWSxCOLUMNS[xK], such as 15x15 for gomoku, where the input leaves it open
    #[arg(long)]
    pub board: Option<Board>,
    /// [default: as the input says, or freestyle]
    #[arg(long, value_parser = named::<Rule>(), ignore_case = true)]
    pub rule: Option<Rule>,
    /// Whose move it is, before any moves [default: as the input says, or the side with fewer stones]
    #[arg(long, value_parser = named::<Player>(), ignore_case = true, value_name = "SIDE")]
    pub to_move: Option<Player>,
    /// Which game or board of a file, counted from 1
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = numbers)]
    pub game: Vec<RangeInclusive<usize>>,
}

fn numbers(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Some(usize::MAX) } else { last.trim().parse().ok() };
    let range = first.trim().parse().ok().zip(last).map(|(first, last)| first..=last);
    range
        .filter(|range| *range.start() > 0 && !range.is_empty())
        .ok_or("expected a number from 1, or a range such as 5-7")
}

/// Each chosen game with its number in the file.
pub type Chosen<'a> = Box<dyn Iterator<Item = (usize, Result<Record>)> + 'a>;

impl Input {
    /// The one board or game that is meant. Its warnings are shown.
    pub fn one(&self) -> Result<Record> {
        let mut games = self.games()?;
        let (number, record) = games.next().ok_or_else(|| self.nothing_found())?;
        if let Some((_, next)) = games.next() {
            ensure!(self.game.is_empty(), "--game picks several, which only review takes: expected one number");
            let fault = record.and(next).err().map(|error| format!(" ({error:#})")).unwrap_or_default();
            bail!("there is more than one board or game{fault}: pick one, as in --game 1 or --game 2");
        }
        let record = if self.game.is_empty() { record } else { record.with_context(|| format!("game {number}")) }?;
        record.warnings.iter().for_each(|warning| eprintln!("warning: {}", advice::warning(warning)));
        Ok(record)
    }

    /// The file that is read, if the argument names one; `-` for standard input.
    pub fn path(&self) -> PathBuf {
        if self.source.is_empty() { "-".into() } else { self.source.join(" ").into() }
    }

    pub fn nothing_found(&self) -> anyhow::Error {
        match self.game.iter().map(RangeInclusive::start).min() {
            Some(number) => anyhow!("there is no game {number}: the input has fewer"),
            None => anyhow!("the input holds no game"),
        }
    }

    /// The chosen games, read one at a time, each with `--moves` played on.
    pub fn games(&self) -> Result<Chosen<'_>> {
        let mut moves = self.moves.join(" ");
        let argument = self.source.join(" ");
        let (name, source): (_, Box<dyn Read>) = if argument.is_empty() && !moves.is_empty() {
            formats::moves_and_passes(&moves).context("--moves")?;
            (None, Box::new(std::io::Cursor::new(format!("moves {}", std::mem::take(&mut moves).replace('\n', " ")))))
        } else {
            open(Path::new(&argument))?
        };
        let moves = formats::moves_and_passes(&moves).context("--moves")?;
        let given = Given { board: self.board, rule: self.rule, to_move: self.to_move, is_argument: name.is_none() };
        let name = name.filter(|name| name != "-");
        let named = move |cause: ReadError| name.iter().cloned().fold(advice::error(cause), anyhow::Error::context);
        let last = self.game.iter().map(|range| *range.end()).max().unwrap_or(usize::MAX);
        let is_chosen = |number: &usize| self.game.is_empty() || self.game.iter().any(|range| range.contains(number));
        let records = (1..=last).zip(formats::records(source, given).map_err(&named)?);
        Ok(Box::new(records.filter(move |(number, _)| is_chosen(number)).map(move |(number, record)| {
            let played = record.map_err(&named).and_then(|mut record| {
                for &action in &moves {
                    record.game.play(action).with_context(|| format!("move {}", record.game.moves().len() + 1))?;
                }
                Ok(record)
            });
            (number, played)
        })))
    }
}

/// The lines of a match's openings, from a file, standard input or the argument itself.
pub fn openings(path: &Path, empty: &Position) -> Result<Vec<String>> {
    let (name, source) = open(path)?;
    let name = name.unwrap_or_else(|| format!("{}: there is no such file, and it is no opening", path.display()));
    formats::openings(source, empty).map_err(|cause| advice::error(cause).context(name))
}

/// The file that an argument names, with that name; or else the argument itself.
fn open(path: &Path) -> Result<(Option<String>, Box<dyn Read>)> {
    let argument = path.display().to_string();
    if argument.is_empty() || argument == "-" {
        if std::io::stdin().is_terminal() {
            eprintln!("Paste a board or a game, then press Ctrl-D.");
        }
        return Ok((Some("-".to_owned()), Box::new(std::io::stdin())));
    }
    if path.exists() && !path.is_dir() {
        let file = std::fs::File::open(path).with_context(|| argument.clone())?;
        return Ok((Some(argument), Box::new(file)));
    }
    // Rows such as `../..` can name a folder by chance.
    let is_rows = !argument.contains(|c: char| c.is_alphabetic() && !"xoXO".contains(c));
    ensure!(is_rows || !path.is_dir(), "{argument} is a folder: expected a file");
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    let is_file_name = extension.len() > 1 && extension.chars().all(|c| c.is_ascii_alphabetic());
    ensure!(is_rows || !is_file_name, "{argument}: there is no such file");
    Ok((None, Box::new(std::io::Cursor::new(argument))))
}
