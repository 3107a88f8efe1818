//! The native protocol's commands.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, recognize, rest, verify};
use nom::multi::{many0, many0_count};
use nom::sequence::preceded;

use crate::control::Limits;
use crate::engine::Task;
use crate::formats;
use crate::game::{Action, GameError, MAX_CELLS};
use crate::line_reader::LineError;
use crate::protocol::tokens::{Parsed, complain, finish, is, milliseconds, number, one_of_words, required, word};
use crate::words::Quoted;

#[rustfmt::skip]
pub const COMMANDS: [&str; 17] = [
    "ugi", "uci", "isready", "setoption", "uginewgame", "ucinewgame", "position", "move", "undo", "go", "stop",
    "ponderhit", "query", "d", "debug", "help", "quit",
];
#[rustfmt::skip]
pub const GO_WORDS: [&str; 19] = [
    "depth", "nodes", "movetime", "p1time", "p2time", "p1inc", "p2inc", "wtime", "btime", "winc", "binc", "movestogo",
    "infinite", "searchmoves", "mate", "ponder", "solve", "vcf", "perft",
];
pub const QUERIES: [&str; 7] = ["p1turn", "p1colour", "gameover", "result", "fen", "legal", "eval"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// `ugi` or `uci`.
    Handshake(&'static str),
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// Without a text, the empty board.
    Position {
        text: Option<String>,
        moves: Vec<Action>,
    },
    Move(Vec<Action>),
    Undo(usize),
    Go(Task, Limits),
    Stop,
    PonderHit,
    Debug(bool),
    Query(Query),
    Display,
    Help(Option<String>),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    P1Turn,
    P1Colour,
    GameOver,
    Result,
    Fen,
    Legal,
    Eval,
}

/// A client waits for these, even after a malformed command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owed {
    Nothing,
    BestMove,
    Response,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadLine {
    pub message: String,
    pub owed: Owed,
}

impl BadLine {
    /// `start` is as much of the line as could be read.
    pub fn new(start: &str, cause: impl ToString) -> Self {
        let owed = alt((is("go").map(|_| Owed::BestMove), is("query").map(|_| Owed::Response))).parse(start);
        Self { message: cause.to_string(), owed: owed.map_or(Owed::Nothing, |(_, owed)| owed) }
    }
}

impl From<LineError> for BadLine {
    fn from(error: LineError) -> Self {
        Self::new(&error.start, &error)
    }
}

pub fn parse(line: &str) -> Result<Command, BadLine> {
    finish(command(line)).map_err(|cause| BadLine::new(line, cause))
}

fn command(input: &str) -> Parsed<'_, Command> {
    let (input, name) = one_of_words(input, "", "command", &COMMANDS)?;
    let bare = |command| Ok((input, command));
    match name {
        "ugi" | "uci" => bare(Command::Handshake(name)),
        "isready" => bare(Command::IsReady),
        "setoption" => set_option(input),
        "uginewgame" | "ucinewgame" => bare(Command::NewGame),
        "position" => position(input),
        "go" => go(input),
        "move" => match moves(input)? {
            (_, moves) if moves.is_empty() => Err(complain("nothing follows 'move': expected a cell, such as b2")),
            (input, moves) => Ok((input, Command::Move(moves))),
        },
        "undo" if word(input).is_err() => bare(Command::Undo(1)),
        "undo" => {
            number(input, name, 0).map(|(input, count)| (input, Command::Undo(count.try_into().unwrap_or(usize::MAX))))
        }
        "debug" => {
            one_of_words(input, name, "word", &["on", "off"]).map(|(input, word)| (input, Command::Debug(word == "on")))
        }
        "ponderhit" => bare(Command::PonderHit),
        "stop" => bare(Command::Stop),
        "query" => query(input),
        "d" => bare(Command::Display),
        "help" => Ok(("", Command::Help(word(input).ok().map(|(_, topic)| topic.to_owned())))),
        _ => bare(Command::Quit),
    }
}

/// The words up to `keyword` or the end, as they were written.
fn text_before<'a>(keyword: &'static str, input: &'a str) -> Parsed<'a, &'a str> {
    recognize(many0_count(preceded(not(is(keyword)), word))).map(str::trim).parse(input)
}

fn set_option(input: &str) -> Parsed<'_, Command> {
    let (input, _) = one_of_words(input, "setoption", "word", &["name"])?;
    let (input, name) = required(input, "name", "the name of an option")?;
    let (input, _) = one_of_words(
        input,
        &name.chars().filter(char::is_ascii_graphic).take(40).collect::<String>(),
        "word",
        &["value"],
    )?;
    rest.map(|value: &str| Command::SetOption { name: name.to_owned(), value: value.trim().to_owned() }).parse(input)
}

fn position(input: &str) -> Parsed<'_, Command> {
    let (mut input, source) = one_of_words(input, "position", "word", &["startpos", "fen"])?;
    let mut text = None;
    if source == "fen" {
        // cutegames pastes its opening after `fen`, whatever that is.
        let (after, fen) =
            alt((is("startpos").map(|_| None), (|input| text_before("moves", input)).map(Some))).parse(input)?;
        (input, text) = (after, fen.map(str::to_owned));
    }
    if let Ok((_, next)) = word(input) {
        if moves(next).is_ok() {
            return Err(complain(format!(
                "{} needs 'moves' before it: expected 'position startpos moves CELLS'",
                Quoted::new(next)
            )));
        }
        one_of_words(input, source, "word", &["moves"])?;
    }
    let (input, lists) = many0(preceded(is("moves"), |input| text_before("moves", input))).parse(input)?;
    let moves = lists.into_iter().map(|list| moves(list).map(|(_, moves)| moves)).collect::<Result<Vec<_>, _>>()?;
    Ok((input, Command::Position { text, moves: moves.concat() }))
}

/// All the rest, as a move list.
fn moves(input: &str) -> Parsed<'_, Vec<Action>> {
    match formats::actions(input) {
        Ok(moves) if moves.contains(&Action::Pass) => Err(complain(GameError::NotACell(Quoted::new("pass")))),
        Ok(moves) => Ok(("", moves)),
        Err(error) => Err(complain(format!("{error}; an opening rule also takes swap, keep, add and offerN"))),
    }
}

fn go(input: &str) -> Parsed<'_, Command> {
    if let (input, Some(_)) = opt(is("perft")).parse(input)? {
        let (input, depth) = number(input, "perft", 0)?;
        return Ok((input, Command::Go(Task::Perft(depth.try_into().unwrap_or(usize::MAX)), Limits::default())));
    }
    let (mut input, mut task, mut limits) = (input, Task::Move, Limits::default());
    while word(input).is_ok() {
        let (after, key) = one_of_words(input, "go", "word", &GO_WORDS)?;
        task = match (key, task) {
            ("solve", Task::Vcf) | ("vcf", Task::Solve) => {
                return Err(complain("'solve' and 'vcf' are two searches: expected one"));
            }
            ("solve", _) => Task::Solve,
            ("vcf", _) => Task::Vcf,
            _ => task,
        };
        (input, ()) = limit(key, after, &mut limits)?;
    }
    if task == Task::Solve && limits.depth.or(limits.mate).is_some() {
        return Err(complain("a proof has no 'depth' or 'mate': expected nodes or movetime after solve"));
    }
    Ok((input, Command::Go(task, limits)))
}

/// Reads the value of the `go` word `key`.
fn limit<'a>(key: &str, input: &'a str, limits: &mut Limits) -> Parsed<'a, ()> {
    let (input, value) = match key {
        "solve" | "vcf" | "infinite" | "ponder" => (input, 0),
        "searchmoves" => {
            let (input, moves) = search_moves(input)?;
            limits.moves.extend(moves.iter().filter_map(|action| action.cell()));
            limits.choices.extend(moves.iter().filter(|action| action.cell().is_none()));
            return Ok((input, ()));
        }
        "perft" => return Err(complain("'perft' takes no other limit: expected 'go perft N'")),
        "mate" => number(input, key, 1)?,
        "depth" | "nodes" | "movestogo" => number(input, key, 0)?,
        _ => number(input, key, i64::MIN)?,
    };
    match key {
        "infinite" => limits.infinite = true,
        "ponder" => limits.ponder = true,
        "mate" => limits.mate = Some(value.min(MAX_CELLS as i64) as usize),
        "depth" => limits.depth = Some(value.min(MAX_CELLS as i64) as usize),
        "nodes" => limits.nodes = Some(value as u64),
        "movestogo" => limits.moves_to_go = u32::try_from(value).ok().filter(|&moves| moves > 0),
        "movetime" => limits.move_time = Some(milliseconds(value)),
        "p1time" | "wtime" => limits.clocks[0] = Some(milliseconds(value)),
        "p2time" | "btime" => limits.clocks[1] = Some(milliseconds(value)),
        "p1inc" | "winc" => limits.increments[0] = milliseconds(value),
        "p2inc" | "binc" => limits.increments[1] = milliseconds(value),
        _ => {}
    }
    Ok((input, ()))
}

fn search_moves(input: &str) -> Parsed<'_, Vec<Action>> {
    let go_word = verify(word, |found: &str| GO_WORDS.iter().any(|key| key.eq_ignore_ascii_case(found)));
    let (input, text) = recognize(many0_count(preceded(not(go_word), word))).parse(input)?;
    let (_, moves) = moves(text)?;
    if moves.is_empty() {
        Err(complain("no move follows 'searchmoves': expected at least one cell"))
    } else {
        Ok((input, moves))
    }
}

fn query(input: &str) -> Parsed<'_, Command> {
    let (input, name) = one_of_words(input, "query", "query", &QUERIES)?;
    let query = match name {
        "p1turn" => Query::P1Turn,
        "p1colour" => Query::P1Colour,
        "gameover" => Query::GameOver,
        "result" => Query::Result,
        "fen" => Query::Fen,
        "legal" => Query::Legal,
        _ => Query::Eval,
    };
    Ok((input, Command::Query(query)))
}
