//! Move lists: `h8 h9`, `h8h9`, `H8, H9` or `1. h8 h9 2. j10`.

use std::collections::HashSet;
use std::io::BufRead;
use std::iter::Peekable;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while, take_while1};
use nom::character::complete::{digit1, satisfy, space1};
use nom::combinator::{not, opt};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::draft::Draft;
use super::lines::Lines;
use super::prose::Statements;
use super::reader::Drafts;
use super::text::Text;
use super::{Advice, ReadError, Warning, sheet};
use crate::game::notation::cell;
use crate::game::{Action, Board, Cell, GameError, MOST_MOVES};
use crate::words::Quoted;

fn separators(input: &str) -> IResult<&str, &str> {
    take_while(|c: char| c.is_whitespace() || ",;\"'[]|_，、；。・".contains(c)).parse(input)
}

fn move_number(input: &str) -> IResult<&str, &str> {
    terminated(digit1, (alt((take_while1(|c| ".):…".contains(c)), space1)), separators)).parse(input)
}

/// The moves at the start of `text`, and what follows them.
pub fn leading_moves(text: &str) -> (Vec<Action>, &str) {
    let pass = terminated(tag_no_case("pass"), not(satisfy(|c| c.is_ascii_digit()))).map(|_| Action::Pass);
    let annotation = take_while(|c| c == '!' || c == '?');
    // A hyphen joins two moves only where a move follows it.
    let link = opt(terminated(alt((tag("->"), tag("-"), tag("→"))), (separators, nom::combinator::peek(cell))));
    let one =
        preceded(opt(move_number), terminated(alt((pass, cell.map(Action::Stone))), (annotation, separators, link)));
    preceded(separators, many0(one)).parse(text).map_or((Vec::new(), text), |(rest, moves)| (moves, rest))
}

pub fn cells(moves: &[Action]) -> impl Iterator<Item = Cell> {
    moves.iter().filter_map(|action| action.cell())
}

fn not_a_cell(rest: &str) -> GameError {
    let rest = move_number(rest).ok().map(|(rest, _)| rest).filter(|rest| !rest.is_empty()).unwrap_or(rest);
    GameError::NotACell(Quoted::new(rest.split_whitespace().next().unwrap_or(rest)))
}

/// Reads a list of moves alone, such as `1. h8 h9 2. pass`, without judging whether they can be played.
pub fn moves_and_passes(text: &str) -> Result<Vec<Action>, GameError> {
    match leading_moves(text) {
        (moves, "") => Ok(moves),
        (_, rest) => Err(not_a_cell(rest)),
    }
}

/// A move list without passes.
#[cfg(any(test, feature = "cli"))]
pub fn move_list(text: &str) -> Result<Vec<Cell>, GameError> {
    moves_and_passes(text)?.into_iter().map(|action| action.cell().ok_or_else(|| not_a_cell("pass"))).collect()
}

pub fn uncommented(line: &str) -> &str {
    let line = line.split('#').next().and_then(|line| line.split("//").next()).unwrap_or(line).trim();
    // A fence or a Lisp comment is skipped, but not `h8 h9` in backticks, or ;h8;h9 from a spreadsheet.
    let is_skipped = line.starts_with("```") || line.starts_with("; ");
    let inner = line.trim_matches(['`', ';']).trim();
    match line.starts_with(['`', ';']) {
        true if !is_skipped && apparent_moves(inner) > 0 => inner,
        true => "",
        false => line,
    }
}

/// The line without its comment, and without a label such as `Moves:`.
pub fn content(line: &str) -> &str {
    let line = uncommented(line);
    let after_label = line.split_once([':', '：', '=']).filter(|(label, _)| leading_moves(label).0.is_empty());
    let listed = after_label.map(|(_, rest)| rest).filter(|rest| !leading_moves(rest).0.is_empty());
    listed.filter(|_| !is_numbered(line)).or_else(|| line.strip_prefix("moves ")).unwrap_or(line)
}

fn is_numbered(line: &str) -> bool {
    move_number(line.trim_start()).is_ok()
}

/// The result, as SGF writes it, if `text` is nothing else.
pub fn result(text: &str) -> Option<&'static str> {
    match text.trim_matches(|c: char| c.is_whitespace() || "().!".contains(c)).to_lowercase().as_str() {
        "1-0" | "1:0" | "x wins" | "black wins" => Some("B+"),
        "0-1" | "0:1" | "o wins" | "white wins" => Some("W+"),
        "1/2-1/2" | "½-½" | "0.5-0.5" | "draw" => Some("0"),
        "" | "*" | "resign" | "resigns" => Some(""),
        _ => None,
    }
}

/// Whether the line is moves, or begins so clearly as moves that the rest must be a slip.
pub fn is_move_line(line: &str) -> bool {
    let (moves, rest) = leading_moves(content(line));
    moves.len() > 1
        || moves.len() == 1 && (result(rest).is_some() || moves[0].cell().is_some_and(|cell| cell.column() < 14))
}

/// How many moves a line seems to list, slips such as `gg9` included: none unless they outnumber its other words.
pub fn apparent_moves(line: &str) -> usize {
    let (mut moves, mut others) = (0, 0);
    for word in line.split(|c: char| !c.is_alphanumeric()).filter(|word| word.parse::<Board>().is_err()) {
        let mut rest = word.trim_start_matches(char::is_numeric);
        while !rest.is_empty() {
            let after_letters = rest.trim_start_matches(char::is_alphabetic);
            let letters = rest[..rest.len() - after_letters.len()].to_lowercase();
            rest = after_letters.trim_start_matches(char::is_numeric);
            match (letters.as_bytes(), rest.len() < after_letters.len()) {
                ([_], true) => moves += 1,
                ([one, other], true) if one == other => moves += 1,
                (b"pass" | b"resign" | b"resigns" | b"moves", _) => {}
                _ => others += 1,
            }
        }
    }
    if moves > others { moves } else { 0 }
}

pub fn claims(text: &Text) -> bool {
    sheet::is_move_list(&text.head, &text.given)
}

/// The games of a file. A blank line or the move number 1 starts another, and so may each line: see [`Layout`].
pub fn games(text: Text<'_>) -> Drafts<'_> {
    let (layout, board) = (Layout::of(&text.head), text.given.board);
    Box::new(MoveLists { lines: text.lines().peekable(), layout, board, statements: Statements::default() })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// No line has more than two moves, so a game takes many lines.
    Column,
    /// Most lines use a cell of the lines before, so each must be a game.
    LineEach,
    Wrapped,
}

impl Layout {
    fn of(head: &[(usize, String)]) -> Self {
        let lines = head.iter().map(|(_, line)| line).skip_while(|line| !is_move_line(line));
        let paragraph = lines.take_while(|line| !line.trim().is_empty()).map(|line| leading_moves(content(line)).0);
        let lists: Vec<_> = paragraph.filter(|moves| !moves.is_empty()).collect();
        let mut seen = HashSet::new();
        let mut repeats = |moves: &Vec<Action>| {
            let repeats = cells(moves).any(|cell| seen.contains(&cell));
            seen.extend(cells(moves));
            repeats
        };
        if lists.iter().all(|moves| moves.len() <= 2) {
            Self::Column
        } else if 2 * lists.iter().filter(|moves| repeats(moves)).count() >= lists.len() {
            Self::LineEach
        } else {
            Self::Wrapped
        }
    }
}

struct MoveLists<R: BufRead> {
    lines: Peekable<Lines<R>>,
    layout: Layout,
    board: Option<Board>,
    statements: Statements,
}

/// A game that is being read.
#[derive(Default)]
struct Listed {
    moves: Vec<Action>,
    result: &'static str,
    /// Lines that were joined to it with no move number to say so.
    joined: usize,
    fault: Option<ReadError>,
}

impl Listed {
    fn has_begun(&self) -> bool {
        !self.moves.is_empty() || self.fault.is_some()
    }

    fn add(&mut self, number: usize, line: &str) {
        let (moves, rest) = leading_moves(line);
        let has_cell = |text: &str| text.split([' ', ',', '\t']).any(|word| word.parse::<Cell>().is_ok());
        let is_title = !self.has_begun() && moves.is_empty() && !has_cell(line) && apparent_moves(line) == 0;
        self.joined += usize::from(self.has_begun() && !moves.is_empty() && !is_numbered(line));
        self.moves.extend(moves);
        let fault = match result(rest) {
            _ if is_title => None,
            _ if self.moves.len() > MOST_MOVES => Some(GameError::TooLong.into()),
            Some(result) => {
                self.result = self.result.max(result);
                None
            }
            None => Some(ReadError::from(not_a_cell(rest)).at("move", self.moves.len() + 1).at("line", number)),
        };
        self.moves.truncate(MOST_MOVES);
        self.fault = self.fault.take().or(fault);
    }
}

impl<R: BufRead> MoveLists<R> {
    /// Whether the next line belongs to another game.
    fn is_at_boundary(&mut self, is_after_blank: bool) -> bool {
        let Some(Ok((_, line))) = self.lines.peek() else { return true };
        let line = content(line);
        match move_number(line) {
            _ if result(line).is_some() => false,
            Ok((_, "1")) => !line.contains("..") && !line.contains('…'),
            Ok(_) => false,
            Err(_) if is_after_blank => true,
            Err(_) => self.layout == Layout::LineEach,
        }
    }

    fn draft(&self, game: Listed) -> Result<Draft, ReadError> {
        game.fault.map_or(Ok(()), Err)?;
        let mut draft = empty_draft(self.board, &self.statements, &game.moves)?;
        match self.layout {
            Layout::LineEach => {
                draft.warnings.push(Warning::new("each line was read as a game, since they share cells", None))
            }
            Layout::Wrapped if game.joined > 0 => {
                draft
                    .warnings
                    .push(Warning::new("several lines were read as one game: leave a blank line between games", None));
            }
            _ => {}
        }
        draft.setup.to_move = self.statements.starter;
        draft.info.result = game.result.to_owned();
        draft.play(game.moves);
        Ok(draft)
    }
}

/// The board and the rule for these moves: as given, as the text states, or as usual.
pub fn empty_draft(given: Option<Board>, statements: &Statements, moves: &[Action]) -> Result<Draft, ReadError> {
    let stated = given.or(statements.board);
    let mut draft = Draft::empty(stated.map_or_else(|| usual_board(moves), Ok)?);
    if let Some(k) = statements.k {
        draft.set_k(k)?;
    }
    let assumed = Warning::new(format!("a move list names no board: assumed {}", draft.setup.board), Advice::ANY_BOARD);
    draft.warnings.extend(stated.is_none().then_some(assumed));
    draft.rule = statements.rule;
    Ok(draft)
}

/// Tic-tac-toe if the moves fit on it, or else gomoku.
pub fn usual_board(moves: &[Action]) -> Result<Board, ReadError> {
    let boards = [3, 15].into_iter().filter_map(|side| Board::new(side, side, None).ok());
    boards
        .into_iter()
        .find(|board| cells(moves).all(|cell| board.contains(cell)))
        .ok_or_else(|| ReadError::ambiguous("the moves do not fit on 15x15", Advice::Board(vec![[20, 20]])))
}

impl<R: BufRead> Iterator for MoveLists<R> {
    type Item = Result<Draft, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut game, mut is_after_blank) = (Listed::default(), false);
        self.statements.starter = None;
        while !(game.has_begun() && self.is_at_boundary(is_after_blank)) {
            let (number, line) = match self.lines.next()? {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            if !game.has_begun() {
                self.statements.hear(&line);
            }
            is_after_blank = line.trim().is_empty() || is_after_blank && content(&line).is_empty();
            game.add(number, content(&line));
        }
        Some(self.draft(game))
    }
}
