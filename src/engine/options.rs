//! The engine's options: one table gives their names, limits, help and effect.

use std::io::Read;
use std::time::Duration;

use super::error::{BadValue, OptionError};
use super::files::{InUse, Opener, no_files};
use crate::book::Book;
use crate::eval::{Eval, Weights};
use crate::game::{Board, MAX_CELLS, OpeningRule, Rule};
use crate::memory::can_allocate;
use crate::searcher::{Algorithm, Level, MAX_HASH_MEBIBYTES, MAX_THREADS, MEBIBYTE, Settings};
use crate::words::{self, Named, Quoted};

/// How UCI writes an empty string.
const EMPTY: &str = "<empty>";

#[derive(Clone)]
pub struct Options {
    pub board: Board,
    pub rule: Rule,
    pub opening: OpeningRule,
    pub seed: u64,
    pub ponders: bool,
    pub shows_wdl: bool,
    pub search: Settings,
    open: Opener,
    weights_path: String,
    weights_in_use: InUse<Weights>,
    book_path: String,
    books_in_use: InUse<Book>,
}

impl Default for Options {
    fn default() -> Self {
        Self::new(no_files)
    }
}

/// What must follow a change of an option.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    None,
    NewBoard,
    NewRule,
    NewSeed,
    NewTables,
}

pub enum OptionKind {
    Text {
        default: &'static str,
        get: fn(&Options) -> String,
        set: fn(&mut Options, &str) -> Result<(), BadValue>,
    },
    /// The first choice is the default.
    Choice {
        choices: fn() -> Vec<&'static str>,
        get: fn(&Options) -> &'static str,
        set: fn(&mut Options, usize),
    },
    /// Off by default.
    Switch {
        get: fn(&Options) -> bool,
        set: fn(&mut Options, bool),
    },
    Number {
        min: u64,
        max: u64,
        get: fn(&Options) -> u64,
        set: fn(&mut Options, u64) -> Result<(), BadValue>,
    },
}

pub struct Spec {
    pub name: &'static str,
    pub help: &'static str,
    pub kind: OptionKind,
    pub effect: Effect,
}

macro_rules! choice {
    ($type:ty, $($field:ident).+) => {
        OptionKind::Choice { choices: <$type>::names, get: |options| options.$($field).+.name(), set: |options, index| options.$($field).+ = <$type>::VALUES[index].0 }
    };
}

macro_rules! switch {
    ($field:ident) => {
        OptionKind::Switch { get: |options| options.$field, set: |options, on| options.$field = on }
    };
}

macro_rules! count {
    ($min:expr, $max:expr, $($field:ident).+) => {
        OptionKind::Number {
            min: $min,
            max: $max as u64,
            get: |options| options.$($field).+ as u64,
            set: |options, number| {
                options.$($field).+ = number as _;
                Ok(())
            },
        }
    };
}

const fn spec(name: &'static str, help: &'static str, effect: Effect, kind: OptionKind) -> Spec {
    Spec { name, help, kind, effect }
}

pub static OPTIONS: [Spec; 16] = [
    spec(
        "Board",
        "ROWSxCOLUMNS[xK], such as 15x15 or 5x6x4",
        Effect::NewBoard,
        OptionKind::Text { default: "3x3", get: |options| options.board.to_string(), set: set_board },
    ),
    spec("Rule", "which lines win", Effect::NewRule, choice!(Rule, rule)),
    spec("Opening", "the opening rule, from startpos", Effect::NewBoard, choice!(OpeningRule, opening)),
    spec("Search", "how a move is chosen", Effect::None, choice!(Algorithm, search.algorithm)),
    spec("Eval", "the evaluation of minimax and alphabeta", Effect::None, choice!(Eval, search.eval)),
    spec(
        "Trace",
        "show minimax and alphabeta step by step, down to this ply",
        Effect::None,
        count!(0, MAX_CELLS, search.trace),
    ),
    spec(
        "Level",
        "the strength of best, from 1 (a beginner) to 6",
        Effect::NewTables,
        OptionKind::Number {
            min: 1,
            max: Level::FULL.number(),
            get: |options| options.search.level.number(),
            set: set_level,
        },
    ),
    spec(
        "Hash",
        "MiB for the tables",
        Effect::NewTables,
        OptionKind::Number {
            min: 1,
            max: MAX_HASH_MEBIBYTES as u64,
            get: |options| (options.search.hash_bytes / MEBIBYTE) as u64,
            set: set_hash,
        },
    ),
    spec("Threads", "threads for best and the solver", Effect::None, count!(1, MAX_THREADS, search.threads)),
    spec("MultiPV", "how many best lines to show", Effect::None, count!(1, MAX_CELLS, search.multi_pv)),
    spec(
        "MoveOverhead",
        "ms kept back from each move's time",
        Effect::None,
        OptionKind::Number {
            min: 0,
            max: 10_000,
            get: |options| options.search.overhead.as_millis() as u64,
            set: set_overhead,
        },
    ),
    spec("Seed", "makes random choices repeatable; 0 draws a fresh seed", Effect::NewSeed, count!(0, u64::MAX, seed)),
    spec(
        "Weights",
        "a file from `inarow train`, in place of the embedded weights",
        Effect::NewTables,
        OptionKind::Text { default: EMPTY, get: |options| options.weights_path.clone(), set: set_weights },
    ),
    spec(
        "BookFile",
        "an opening book or endgame database from `inarow book`",
        Effect::None,
        OptionKind::Text { default: EMPTY, get: |options| options.book_path.clone(), set: set_book },
    ),
    spec("Ponder", "name the expected reply with each move", Effect::None, switch!(ponders)),
    spec("UCI_ShowWDL", "show the chances of a win, a draw and a loss", Effect::None, switch!(shows_wdl)),
];

fn set_board(options: &mut Options, text: &str) -> Result<(), BadValue> {
    text.parse().map(|board| options.board = board).map_err(BadValue::Board)
}

fn set_level(options: &mut Options, number: u64) -> Result<(), BadValue> {
    Level::new(number).map(|level| options.search.level = level).ok_or(BadValue::Range(1, Level::FULL.number()))
}

fn set_overhead(options: &mut Options, milliseconds: u64) -> Result<(), BadValue> {
    options.search.overhead = Duration::from_millis(milliseconds);
    Ok(())
}

fn set_hash(options: &mut Options, mebibytes: u64) -> Result<(), BadValue> {
    let bytes = usize::try_from(mebibytes * MEBIBYTE as u64).ok().filter(|&bytes| can_allocate(bytes));
    bytes.map(|bytes| options.search.hash_bytes = bytes).ok_or(BadValue::Memory)
}

fn set_weights(options: &mut Options, path: &str) -> Result<(), BadValue> {
    let weights = load(options.open, path, Weights::read)?;
    options.search.weights = weights.map(|weights| options.weights_in_use.share(weights)).transpose()?;
    options.weights_path = shown_path(path);
    Ok(())
}

fn set_book(options: &mut Options, path: &str) -> Result<(), BadValue> {
    let book = load(options.open, path, Book::read)?;
    options.search.book = book.map(|book| options.books_in_use.share(book)).transpose()?;
    options.book_path = shown_path(path);
    Ok(())
}

/// Nothing, if the path is empty.
fn load<T, E: Into<BadValue>>(
    open: Opener,
    path: &str,
    read: fn(Box<dyn Read>) -> Result<T, E>,
) -> Result<Option<T>, BadValue> {
    if path.is_empty() || path == EMPTY {
        return Ok(None);
    }
    read(open(path)?).map(Some).map_err(E::into)
}

fn shown_path(path: &str) -> String {
    if path.is_empty() || path == EMPTY { EMPTY.to_owned() } else { Quoted::new(path).to_string() }
}

impl Spec {
    pub fn value(&self, options: &Options) -> String {
        match self.kind {
            OptionKind::Text { get, .. } => get(options),
            OptionKind::Choice { get, .. } => get(options).to_owned(),
            OptionKind::Switch { get, .. } => get(options).to_string(),
            OptionKind::Number { get, .. } => get(options).to_string(),
        }
    }

    /// The words that it takes, if there are only a few.
    pub fn choices(&self) -> Vec<&'static str> {
        match self.kind {
            OptionKind::Choice { choices, .. } => choices(),
            OptionKind::Switch { .. } => vec!["false", "true"],
            OptionKind::Text { .. } | OptionKind::Number { .. } => Vec::new(),
        }
    }
}

impl Options {
    pub fn new(open: Opener) -> Self {
        Self {
            board: Board::TIC_TAC_TOE,
            rule: Rule::default(),
            opening: OpeningRule::default(),
            seed: 0,
            ponders: false,
            shows_wdl: false,
            search: Settings::default(),
            open,
            weights_path: EMPTY.to_owned(),
            weights_in_use: InUse::default(),
            book_path: EMPTY.to_owned(),
            books_in_use: InUse::default(),
        }
    }

    /// Sets one option by name, or changes nothing and says why.
    pub fn set(&mut self, name: &str, value: &str) -> Result<Effect, OptionError> {
        let names = OPTIONS.each_ref().map(|spec| spec.name);
        let spec = &OPTIONS[words::choose("option", name, &names)?];
        let choice = || words::choose(spec.name, value, &spec.choices());
        let refuse = |cause| OptionError::Value(spec.name, Quoted::new(value), cause);
        match spec.kind {
            OptionKind::Text { set, .. } => set(self, value).map_err(refuse)?,
            OptionKind::Switch { set, .. } => set(self, choice()? == 1),
            OptionKind::Choice { set, .. } => set(self, choice()?),
            OptionKind::Number { min, max, set, .. } => match value.parse() {
                Ok(number) if (min..=max).contains(&number) => set(self, number).map_err(refuse)?,
                _ => return Err(refuse(BadValue::Range(min, max))),
            },
        }
        Ok(spec.effect)
    }
}
