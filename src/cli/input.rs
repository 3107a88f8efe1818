//! The arguments that give a command its board or game, from the command line, a file or standard input.

use std::io::{IsTerminal, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::advice;
use super::shared::named;
use crate::formats::{self, Advice, Encoding, Given, ReadError, Record};
use crate::game::{Action, Board, Game, Opening, OpeningRule, Player, Position, Rule};

#[derive(clap::Args, Clone, Default)]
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
    /// An opening rule; --moves may then hold swap, keep, add and offerN [default: as the input says, or none]
    #[arg(long, value_parser = named::<OpeningRule>(), ignore_case = true, value_name = "RULE")]
    pub opening: Option<OpeningRule>,
    /// Whose move it is, before any moves [default: as the input says, or the side with fewer stones]
    #[arg(long, value_parser = named::<Player>(), ignore_case = true, value_name = "SIDE")]
    pub to_move: Option<Player>,
    /// Which game or board of a file, counted from 1; or id:N for a database's own number
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = pick)]
    pub game: Vec<GameChoice>,
    /// Take the position after the game's first N moves
    #[arg(long, value_name = "N")]
    pub at: Option<usize>,
    /// The character set of text that names none, such as gbk, shift_jis or big5 [default: utf-8]
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
}

#[derive(Clone, PartialEq)]
pub enum GameChoice {
    Numbers(RangeInclusive<usize>),
    Id(usize),
}

impl GameChoice {
    fn takes(&self, number: usize, record: &Result<Record, ReadError>) -> bool {
        match (self, record) {
            (Self::Numbers(range), _) => range.contains(&number),
            (Self::Id(id), Ok(record)) => record.game.info.title.parse() == Ok(*id),
            (Self::Id(id), Err(cause)) => matches!(cause, ReadError::At("id", own, _) if own == id),
        }
    }
}

/// Games of one file tend to share their warnings, so each is shown once for a run of them.
#[derive(Default)]
pub struct Warner(Vec<String>);

impl Warner {
    pub fn warn(&mut self, game: &str, warnings: Vec<String>) {
        let fresh = warnings.iter().filter(|warning| !self.0.contains(warning));
        fresh.for_each(|warning| eprintln!("warning: {game}: {warning}"));
        self.0 = warnings;
    }
}

fn pick(text: &str) -> Result<GameChoice, &'static str> {
    if let Some(id) = text.strip_prefix("id:") {
        return id.trim().parse().map(GameChoice::Id).map_err(|_| "expected a number after id:");
    }
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Some(usize::MAX) } else { last.trim().parse().ok() };
    let range = first.trim().parse().ok().zip(last).map(|(first, last)| first..=last);
    range
        .filter(|range| *range.start() > 0 && !range.is_empty())
        .map(GameChoice::Numbers)
        .ok_or("expected a number from 1, a range such as 5-7, or an id such as id:12345")
}

/// Each chosen game with its number in the file.
pub type Chosen<'a> = Box<dyn Iterator<Item = (usize, Result<Record>)> + 'a>;

impl Input {
    /// The help for `--game`, in a command that takes several.
    pub const SEVERAL_GAMES: &str =
        "Which games of a file, counted from 1, such as 3, 2,5-7 or 100-; or id:N for a database's own number";

    /// The one board or game that is meant. Its warnings are shown.
    pub fn one(&self) -> Result<Record> {
        self.numbered().map(|(_, record)| record)
    }

    /// The same, with its number in the file.
    pub fn numbered(&self) -> Result<(usize, Record)> {
        let mut games = self.games()?;
        let (number, record) = games.next().ok_or_else(|| self.nothing_found())?;
        if let Some((_, next)) = games.next() {
            ensure!(
                self.game.is_empty(),
                "--game picks several, which only review and convert take: expected one number"
            );
            let fault = record.and(next).err().map(|error| format!(" ({error:#})")).unwrap_or_default();
            bail!("there is more than one board or game{fault}: pick one, as in --game 1 or --game 2");
        }
        let record = if self.game.is_empty() { record } else { record.with_context(|| format!("game {number}")) }?;
        record.warnings.iter().for_each(|warning| eprintln!("warning: {}", advice::warning(warning)));
        Ok((number, record))
    }

    /// One input for each file. Words that name none are one position, as in other commands.
    pub fn each_file(&self) -> Vec<Self> {
        match self.source.iter().any(|name| Path::new(name).is_file()) && !self.path().exists() {
            true => self.source.iter().map(|name| Self { source: vec![name.clone()], ..self.clone() }).collect(),
            false => vec![self.clone()],
        }
    }

    pub fn given(&self) -> Given {
        Given { board: self.board, rule: self.rule, opening: self.opening, encoding: self.encoding, ..Given::default() }
    }

    /// For a command that writes a record's text out again. Once its character set is named, what is left is damage.
    pub fn check_decoded(&self, record: &Record) -> Result<()> {
        let is_undecoded = record.warnings.iter().any(|warning| warning.advice() == Some(Advice::Encoding));
        ensure!(!is_undecoded || self.encoding.is_some(), advice::undecoded());
        Ok(())
    }

    /// The file that is read, if the argument names one; `-` for standard input.
    pub fn path(&self) -> PathBuf {
        if self.source.is_empty() { "-".into() } else { self.source.join(" ").into() }
    }

    pub fn nothing_found(&self) -> anyhow::Error {
        match self.game.first() {
            Some(GameChoice::Numbers(range)) => anyhow!("there is no game {}: the input has fewer", range.start()),
            Some(GameChoice::Id(id)) => anyhow!("there is no game with the id {id}"),
            None => anyhow!("the input holds no game"),
        }
    }

    /// Plays `--moves` on. They are plain stones, unless an opening rule was given or a decision is among them.
    fn play_on(&self, game: &mut Game, moves: &[Action]) -> Result<()> {
        let has_decisions = moves.iter().any(|action| !matches!(action, Action::Stone(_) | Action::Pass));
        for &action in moves {
            // Stones alone cannot answer a choice, and are a record that leaves the swaps out.
            let is_cell_due = |opening: Opening| opening.legal_actions().iter().any(|due| due.cell().is_some());
            let acts = has_decisions || self.opening.is_some() && game.opening().is_some_and(is_cell_due);
            let number = if acts { game.actions().len() } else { game.moves().len() } + 1;
            if acts { game.act(action) } else { game.play(action).map(drop) }
                .with_context(|| format!("move {number}"))?;
        }
        Ok(())
    }

    /// The chosen games, read one at a time, each cut at `--at`, and with `--moves` played on.
    pub fn games(&self) -> Result<Chosen<'_>> {
        let mut moves = self.moves.join(" ");
        let argument = self.source.join(" ");
        let is_opening = argument.is_empty() && self.opening.is_some_and(|rule| rule != OpeningRule::None);
        let (name, source): (_, Box<dyn Read>) = if is_opening {
            (None, Box::new(std::io::Cursor::new(self.board.map_or("15x15".to_owned(), |board| board.to_string()))))
        } else if argument.is_empty() && !moves.is_empty() {
            formats::moves_and_passes(&moves).context("--moves")?;
            (None, Box::new(std::io::Cursor::new(format!("moves {}", std::mem::take(&mut moves).replace('\n', " ")))))
        } else {
            open(Path::new(&argument))?
        };
        let moves = formats::actions(&moves).context("--moves")?;
        let given = Given { to_move: self.to_move, is_argument: name.is_none(), ..self.given() };
        let name = name.filter(|name| name != "-");
        let named = move |cause: ReadError| name.iter().cloned().fold(advice::error(cause), anyhow::Error::context);
        let (mut records, mut left) = ((1..).zip(formats::records(source, given).map_err(&named)?), self.game.clone());
        let chosen = std::iter::from_fn(move || {
            // Nothing is read after the last game that is wanted.
            while self.game.is_empty() || !left.is_empty() {
                let Some((number, record)) = records.next() else {
                    let missing =
                        left.drain(..).filter_map(|pick| if let GameChoice::Id(id) = pick { Some(id) } else { None });
                    missing
                        .filter(|_| self.game.len() > 1)
                        .for_each(|id| eprintln!("warning: there is no game with the id {id}"));
                    break;
                };
                let is_chosen = self.game.is_empty() || left.iter().any(|pick| pick.takes(number, &record));
                left.retain(|pick| match pick {
                    GameChoice::Numbers(range) => number < *range.end(),
                    GameChoice::Id(_) => !pick.takes(number, &record),
                });
                if is_chosen {
                    return Some((number, record));
                }
            }
            None
        });
        Ok(Box::new(chosen.map(move |(number, record)| {
            let played = record.map_err(&named).and_then(|mut record| {
                let (before, after) = if is_opening { (None, self.at) } else { (self.at, None) };
                before.map_or(Ok(()), |at| cut(&mut record.game, at))?;
                self.play_on(&mut record.game, &moves)?;
                after.map_or(Ok(()), |at| cut(&mut record.game, at))?;
                Ok(record)
            });
            (number, played)
        })))
    }
}

fn cut(game: &mut Game, at: usize) -> Result<()> {
    let moves = game.moves();
    ensure!(at <= moves.len(), "--at {at} is past the end of the game: expected at most {}", moves.len());
    // The decisions after that stone are still to be taken.
    let is_there = |opening: &Opening, count| opening.at(count).stones().len() == at;
    let opening = game.opening().filter(|opening| at <= opening.stones().len());
    if let Some(count) =
        opening.and_then(|opening| (0..=opening.actions().len()).find(|&count| is_there(&opening, count)))
    {
        game.truncate(count);
    }
    if let Some(node) = moves.get(at).and_then(|next| game.parent(next.node)) {
        game.cut(node);
        game.info.result.clear();
    }
    Ok(())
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
    let is_file_name =
        !argument.contains("://") && extension.len() > 1 && extension.chars().all(|c| c.is_ascii_alphabetic());
    ensure!(is_rows || !is_file_name, "{argument}: there is no such file");
    Ok((None, Box::new(std::io::Cursor::new(argument))))
}
