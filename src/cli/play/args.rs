//! The flags of `play`, and the opponent that they describe.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::book::Book;
use crate::cli::input::Input;
use crate::cli::shared::{named, read_file};
use crate::control::Limits;
use crate::eval::Eval;
use crate::game::{MAX_CELLS, Player, Position};
use crate::searcher::{Algorithm, Level, Settings};
use crate::words::{self, Named};

const USUAL_LEVEL: u64 = 3;
const USUAL_MILLISECONDS: u32 = 1000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub input: Input,
    /// Your side [default: the side to move, which on an empty board is x]. Under an opening rule, the one you begin with
    #[arg(long, value_parser = named::<Player>(), ignore_case = true)]
    pub side: Option<Player>,
    /// 1 or beginner, 2 easy, 3 casual, 4 club, 5 expert, 6 full [default: 3, or 6 with --depth or --book]
    #[arg(long, value_parser = level)]
    level: Option<Level>,
    /// The engine's search: its best, or one from the textbook
    #[arg(long, value_parser = named::<Algorithm>(), ignore_case = true, default_value = "best")]
    search: Algorithm,
    /// How many plies the engine looks ahead
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_CELLS as i64))]
    depth: Option<u16>,
    /// How minimax and alphabeta value a position at that depth [default: lines]
    #[arg(long, value_parser = named::<Eval>(), ignore_case = true)]
    eval: Option<Eval>,
    /// The most that the engine thinks about a move [default: 1000, or with --depth as long as that takes]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// An opening book or endgame database, which the engine uses at level 6
    #[arg(long, value_name = "FILE")]
    pub book: Option<PathBuf>,
    /// Makes the engine's careless moves and its openings repeatable; 0 draws a fresh seed
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

fn level(text: &str) -> anyhow::Result<Level> {
    let number = text.parse().or_else(|_| words::choose("level", text, &Level::NAMES).map(|index| index as u64 + 1))?;
    Level::new(number).ok_or_else(|| anyhow::anyhow!("expected 1 to {}", Level::FULL.number()))
}

impl Args {
    pub fn is_textbook(&self) -> bool {
        self.search.textbook_method().is_some()
    }

    pub fn settings(&self, start: &Position) -> Result<Settings> {
        let is_best = self.search == Algorithm::Best;
        ensure!(is_best || self.level.is_none(), "--level is for --search best: limit the others with --depth");
        ensure!(self.is_textbook() || self.eval.is_none(), "--eval needs --search minimax or --search alphabeta");
        let usual = Level::new(USUAL_LEVEL).filter(|_| is_best && self.depth.is_none() && self.book.is_none());
        let (level, eval) = (self.level.or(usual).unwrap_or(Level::FULL), self.eval.unwrap_or(Eval::Lines));
        ensure!(self.book.is_none() || is_best && level == Level::FULL, "--book is for --search best at level 6");
        let book = self.book.as_deref().map(|path| read_file(path, Book::read)).transpose()?;
        book.iter().try_for_each(|book| book.check_game(start))?;
        Ok(Settings { algorithm: self.search, level, eval, book: book.map(Arc::new), ..Settings::default() })
    }

    /// For hints, and for an opponent without a depth.
    pub fn timed(&self) -> Limits {
        Limits::default().with_move_time(Duration::from_millis(self.movetime.unwrap_or(USUAL_MILLISECONDS).into()))
    }

    pub fn limits(&self) -> Limits {
        match (self.depth, self.movetime) {
            (None, _) => self.timed(),
            (Some(depth), None) => Limits::default().with_depth(depth.into()),
            (Some(depth), Some(_)) => self.timed().with_depth(depth.into()),
        }
    }

    /// `level 3 (casual)` or `minimax to depth 2`.
    pub fn describe(&self, settings: &Settings) -> String {
        let kind = match self.search {
            Algorithm::Best => format!("level {} ({})", settings.level.number(), settings.level.name()),
            search => search.name().to_owned(),
        };
        kind + &self.depth.map(|depth| format!(" to depth {depth}")).unwrap_or_default()
    }
}
