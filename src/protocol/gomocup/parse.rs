//! The commands of the Gomocup protocol and of Yixin-Board's extensions.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, i64, space0, space1};
use nom::combinator::{opt, rest};
use nom::multi::separated_list1;

use super::opening::OpeningQuestion;
use crate::game::notation::whole;
use crate::line_reader::LineError;
use crate::protocol::tokens::{Complaint, Parsed, complain, finish, integer, number, word};
use crate::words::Quoted;

/// How many lines Yixin-Board's "Defend" button gets.
const DEFENCES: usize = 10;

/// Two coordinates, in the order written.
pub type Point = [i64; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Start {
        width: i64,
        height: i64,
    },
    Restart,
    Begin,
    Turn(Point),
    TakeBack(Point),
    Block(BlockKind),
    /// One without a block of its own.
    Opening(OpeningQuestion),
    Info {
        key: String,
        value: String,
    },
    About,
    End,
    ShowInfo,
    BestLines(usize),
    Stop,
    ClearHash,
    ShowForbidden,
    /// Frees every blocked point, or every blocked path.
    UnblockAll {
        paths: bool,
    },
    /// This many moves, after which the value is near `bias`.
    Balance {
        moves: usize,
        bias: i32,
    },
    /// Work on a database or a file of tables, which this engine does not keep.
    Storage(Sequel),
}

/// The lines that belong to a command, after its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    Nothing,
    FileName,
    Block,
}

impl Command {
    /// Whether it asks for the move of a search under way, now. Piskvork's key for that sets the time to 0.
    pub fn hurries(&self) -> bool {
        match self {
            Self::Info { key, value } => key == "timeout_turn" && integer(value) == Some(0),
            command => matches!(command, Self::Stop | Self::End),
        }
    }
}

/// A command that is followed by lines of coordinates, and `DONE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Board,
    /// Sets the position without asking for a move.
    SilentBoard,
    Opening(OpeningQuestion),
    /// Points that no search may choose, or that it may again.
    Points {
        blocked: bool,
    },
    /// Moves from the empty board, of which the last may not be chosen after the others; or may again.
    Path {
        blocked: bool,
    },
    /// A question to a database that this engine does not have.
    Ignored,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    Unknown(String),
    Malformed(Complaint),
}

pub fn parse(line: &str) -> Result<Command, Rejection> {
    let (input, name) = word(line).unwrap_or_default();
    let bare = |command| Ok((input, command));
    let parsed: Parsed<Command> = match name.to_ascii_uppercase().as_str() {
        "START" | "RECTSTART" => start(input),
        "RESTART" => bare(Command::Restart),
        "BEGIN" => bare(Command::Begin),
        "TURN" => point(input).map(|(input, point)| (input, Command::Turn(point))),
        "TAKEBACK" => point(input).map(|(input, point)| (input, Command::TakeBack(point))),
        "BOARD" => bare(Command::Block(BlockKind::Board)),
        "YXBOARD" => bare(Command::Block(BlockKind::SilentBoard)),
        "SWAP2BOARD" => bare(opening(OpeningQuestion::Swap2)),
        name @ ("YXSWAP2STEP1" | "YXSWAP2STEP2" | "YXSWAP2STEP3") => {
            bare(opening(OpeningQuestion::YixinSwap2(step(name))))
        }
        name @ ("YXSOOSORVSTEP1" | "YXSOOSORVSTEP2" | "YXSOOSORVSTEP3" | "YXSOOSORVSTEP6") => {
            bare(opening(OpeningQuestion::Soosyrv(step(name), 0)))
        }
        name @ ("YXSOOSORVSTEP4" | "YXSOOSORVSTEP5") => number(input, name, 0).map(|(input, count)| {
            (input, opening(OpeningQuestion::Soosyrv(step(name), count.try_into().unwrap_or(u8::MAX))))
        }),
        name if name.starts_with("YXQUERYDATABASE") => Ok(("", Command::Block(BlockKind::Ignored))),
        "YXEDITLABELDATABASE"
        | "YXEDITTEXTDATABASE"
        | "YXEDITTVDDATABASE"
        | "YXDELETEDATABASEONE"
        | "YXDELETEDATABASEALL"
        | "YXSETBESTMOVEDATABASE"
        | "YXCLEARBESTMOVEDATABASE" => Ok(("", Command::Storage(Sequel::Block))),
        "YXSETDATABASE" | "YXDBTOPOS" | "YXDBTOTXT" | "YXDBTOTXTALL" | "YXTXTTODB" | "YXLIBTODB" | "YXDBMERGE"
        | "YXDBSPLIT" | "YXHASHDUMP" | "YXHASHLOAD" => bare(Command::Storage(Sequel::FileName)),
        "YXSAVEDATABASE" | "YXDBCHECK" | "YXDBFIX" => bare(Command::Storage(Sequel::Nothing)),
        "INFO" => info(input),
        "ABOUT" => bare(Command::About),
        "END" => Ok(("", Command::End)),
        "YXSHOWINFO" => bare(Command::ShowInfo),
        "YXNBEST" => {
            number(input, "YXNBEST", 1).map(|(input, lines)| (input, Command::BestLines(lines.min(1000) as usize)))
        }
        "YXSEARCHDEFEND" => bare(Command::BestLines(DEFENCES)),
        "YXBLOCK" => bare(Command::Block(BlockKind::Points { blocked: true })),
        "YXBLOCKUNDO" => bare(Command::Block(BlockKind::Points { blocked: false })),
        "YXBLOCKRESET" => bare(Command::UnblockAll { paths: false }),
        "YXBLOCKPATH" => bare(Command::Block(BlockKind::Path { blocked: true })),
        "YXBLOCKPATHUNDO" => bare(Command::Block(BlockKind::Path { blocked: false })),
        "YXBLOCKPATHRESET" => bare(Command::UnblockAll { paths: true }),
        "YXBALANCEONE" => balance(input, 1),
        "YXBALANCETWO" => balance(input, 2),
        "STOP" | "YXSTOP" => bare(Command::Stop),
        "YXHASHCLEAR" => bare(Command::ClearHash),
        "YXSHOWFORBID" => bare(Command::ShowForbidden),
        _ => return Err(Rejection::Unknown(format!("command {}", Quoted::new(name)))),
    };
    finish(parsed).map_err(Rejection::Malformed)
}

fn opening(question: OpeningQuestion) -> Command {
    if question.has_block() { Command::Block(BlockKind::Opening(question)) } else { Command::Opening(question) }
}

/// The digit that ends a command's name.
fn step(name: &str) -> u8 {
    name.bytes().last().map_or(0, |digit| digit - b'0')
}

/// Numbers with commas or spaces between them.
pub fn numbers(text: &str) -> Option<Vec<i64>> {
    whole(separated_list1(alt(((space0, char(','), space0).map(drop), space1.map(drop))), i64), text.trim())
}

fn start(input: &str) -> Parsed<'_, Command> {
    match numbers(input).as_deref() {
        Some(&[side]) => Ok(("", Command::Start { width: side, height: side })),
        Some(&[width, height]) => Ok(("", Command::Start { width, height })),
        _ => Err(complain(format!(
            "{} is not a board size: expected one number, or width,height",
            Quoted::new(input.trim())
        ))),
    }
}

fn balance(input: &str, moves: usize) -> Parsed<'_, Command> {
    let (input, bias) = if word(input).is_ok() { number(input, "YXBALANCE", i64::MIN)? } else { (input, 0) };
    Ok((input, Command::Balance { moves, bias: bias.clamp(-10_000, 10_000) as i32 }))
}

fn point(input: &str) -> Parsed<'_, Point> {
    let point = numbers(input).and_then(|numbers| numbers.try_into().ok());
    point
        .map(|point| ("", point))
        .ok_or_else(|| complain(format!("{} is not a move: expected x,y", Quoted::new(input.trim()))))
}

fn info(input: &str) -> Parsed<'_, Command> {
    let info = |(key, value): (Option<&str>, &str)| Command::Info {
        key: key.unwrap_or("").to_ascii_lowercase(),
        value: value.trim().to_owned(),
    };
    (opt(word), rest).map(info).parse(input)
}

/// Whether, as a first line, this one says that the client speaks Gomocup.
pub fn opens_dialect(line: &str) -> bool {
    match parse(line) {
        Ok(Command::Info { value, .. }) => !value.is_empty(),
        Ok(Command::Start { .. } | Command::About | Command::ShowInfo) => true,
        _ => false,
    }
}

/// `INFO` never gets a reply, not even one that is not UTF-8, as Piskvork's `INFO folder` can be. Such a line is
/// read as far as its key, with a value that no key accepts. The text for a database is of no use either.
pub fn unreadable_info(error: LineError) -> Result<String, LineError> {
    match parse(&error.start) {
        Ok(Command::Info { key, .. }) => Ok(format!("INFO {key} {}", char::REPLACEMENT_CHARACTER)),
        Ok(Command::Storage(_)) => Ok(error.start),
        _ => Err(error),
    }
}
