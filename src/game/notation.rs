//! Boards, cells and positions as text.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::character::complete::{one_of, satisfy, usize as count};
use nom::combinator::{all_consuming, map_opt, opt, verify};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{Board, Cell, GameError, MAX_SIDE, Player, Position, Rule};
use crate::words::{Named, Quoted};

pub fn cell(input: &str) -> IResult<&str, Cell> {
    map_opt((satisfy(|c| c.is_ascii_alphabetic()), count), |(letter, row)| {
        let column = usize::from(letter.to_ascii_lowercase() as u8 - b'a');
        (1..=MAX_SIDE).contains(&row).then(|| Cell::new(column, row - 1))
    })
    .parse(input)
}

fn player(input: &str) -> IResult<&str, Player> {
    alt((one_of("xX").map(|_| Player::X), one_of("oO").map(|_| Player::O))).parse(input)
}

/// What `parser` makes of the whole of `word`.
pub fn whole<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
    word: &'a str,
) -> Option<T> {
    all_consuming(parser).parse(word).ok().map(|(_, value)| value)
}

impl FromStr for Cell {
    type Err = GameError;

    fn from_str(word: &str) -> Result<Self, GameError> {
        whole(cell, word).ok_or_else(|| GameError::NotACell(Quoted::new(word)))
    }
}

impl Board {
    /// Without `k`, a line is as long as the shorter side, but at least 2 and at most 5.
    pub fn new(rows: usize, columns: usize, k: Option<usize>) -> Result<Self, GameError> {
        if let Some(side) = [rows, columns].into_iter().find(|side| !(1..=MAX_SIDE).contains(side)) {
            return Err(GameError::Side(side));
        }
        let k = k.unwrap_or(rows.min(columns).clamp(2, 5));
        if k < 2 || k > rows.max(columns) {
            return Err(GameError::LineLength { k, rows, columns });
        }
        Ok(Self::new_unchecked(rows as u8, columns as u8, k as u8))
    }
}

impl FromStr for Board {
    type Err = GameError;

    fn from_str(word: &str) -> Result<Self, GameError> {
        let times = || preceded(one_of("xX×"), count);
        let (rows, columns, k) =
            whole((count, times(), opt(times())), word).ok_or_else(|| GameError::NotABoard(Quoted::new(word)))?;
        Self::new(rows, columns, k)
    }
}

impl FromStr for Rule {
    type Err = GameError;

    fn from_str(word: &str) -> Result<Self, GameError> {
        Self::from_name("rule", word).map_err(|_| GameError::NotARule(Quoted::new(word)))
    }
}

/// The cells of row `number`, counted from 1 at the top.
fn row(number: usize, text: &str) -> Result<Vec<Option<Player>>, GameError> {
    let stone = player.map(|player| (Some(player), 1));
    let gap = one_of(".-_").map(|_| (None, 1));
    let gaps = verify(count, |length| (1..=MAX_SIDE).contains(length)).map(|length| (None, length));
    match many0(alt((stone, gap, gaps))).parse(text) {
        Ok(("", runs)) => Ok(runs.into_iter().flat_map(|(cell, length)| std::iter::repeat_n(cell, length)).collect()),
        unread => {
            let found = Quoted::new(unread.map_or(text, |(rest, _)| rest));
            Err(GameError::RowCharacter { row: number, text: Quoted::new(text), found })
        }
    }
}

/// Stones as they were written down, before a rule has judged them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub board: Board,
    pub stones: Vec<(Cell, Player)>,
    pub to_move: Option<Player>,
    /// Whether X's last move was a foul.
    pub has_fouled: bool,
}

impl Setup {
    /// Reads `[ROWS COLUMNS K] rows [x|o] [move number] [foul]`. K defaults to that of `usual` if the size agrees.
    pub fn parse(text: &str, usual: Option<Board>) -> Result<Self, GameError> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let numbers: Vec<usize> = words.iter().take(3).map_while(|word| whole(count, word)).collect();
        let (declared, words) = match numbers[..] {
            [rows, columns, k] => (Some(Board::new(rows, columns, Some(k))?), &words[3..]),
            _ => (None, &words[..]),
        };
        let (&rows_text, mut rest) = words.split_first().ok_or(GameError::NoRows)?;
        let to_move = rest.split_off_first_if(|word| whole(player, word));
        rest.split_off_first_if(|word| whole(count, word));
        let has_fouled = rest.split_off_first_if(|word| word.eq_ignore_ascii_case("foul").then_some(())).is_some();
        if let Some(word) = rest.first() {
            return Err(GameError::AfterRows(Quoted::new(word)));
        }

        let texts: Vec<&str> = rows_text.split('/').collect();
        let rows = (1..).zip(&texts).map(|(number, text)| row(number, text)).collect::<Result<Vec<_>, _>>()?;
        let columns = declared.map_or(rows[0].len(), Board::columns);
        if let Some(index) = rows.iter().position(|row| row.len() != columns) {
            let (text, found) = (Quoted::new(texts[index]), rows[index].len());
            return Err(GameError::RowLength { row: index + 1, text, found, expected: columns });
        }
        let board = match declared {
            Some(board) if board.rows() == rows.len() => board,
            Some(board) => {
                let text = Quoted::new(rows_text);
                return Err(GameError::RowCount { text, found: rows.len(), expected: board.rows() });
            }
            None => match usual.filter(|usual| (usual.rows(), usual.columns()) == (rows.len(), columns)) {
                Some(usual) => usual,
                None => Board::new(rows.len(), columns, None)?,
            },
        };
        Ok(Self { has_fouled, ..Self::from_rows(board, &rows, to_move) })
    }

    /// A position, or an empty board such as `5x5x4`. Digits around an `x` could be a lone row too, but nobody means that.
    pub fn parse_board_or_position(text: &str, usual: Option<Board>) -> Result<Self, GameError> {
        let is_board = text.starts_with(|c: char| c.is_ascii_digit())
            && text.contains(['x', 'X', '×'])
            && !text.contains(['/', ' ', '.']);
        if is_board { Ok(Self::from_rows(text.parse()?, &[], None)) } else { Self::parse(text, usual) }
    }

    /// `rows` run from top to bottom and match the size of `board`.
    pub fn from_rows(board: Board, rows: &[Vec<Option<Player>>], to_move: Option<Player>) -> Self {
        let stones = board.cells().zip(rows.iter().flatten()).filter_map(|(cell, stone)| Some((cell, (*stone)?)));
        Self { board, stones: stones.collect(), to_move, has_fouled: false }
    }

    pub fn judge(self, rule: Rule) -> Result<Position, GameError> {
        let position = Position::from_stones(self.board, rule, self.stones, self.to_move)?;
        if self.has_fouled { position.ended_by_foul() } else { Ok(position) }
    }
}

trait SplitOffIf {
    /// Takes the first word off if `read` understands it.
    fn split_off_first_if<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> Option<T>;
}

impl SplitOffIf for &[&str] {
    fn split_off_first_if<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        read(self.first()?).inspect(|_| *self = &self[1..])
    }
}

impl Position {
    /// Reads `[ROWS COLUMNS K] rows [x|o]`, such as `xo./.x./... o`: rows from the top, then the side to move.
    pub fn parse(text: &str, rule: Rule) -> Result<Self, GameError> {
        Self::parse_on(text, None, rule)
    }

    /// Reads the start of a game: a position, or an empty board such as `15x15`. The rule must suit the board.
    pub fn parse_start(text: &str, rule: Rule) -> Result<Self, GameError> {
        let start = Setup::parse_board_or_position(text, None)?.judge(rule)?;
        start.check_playable().map(|()| start)
    }

    /// K defaults to that of `usual` if the size agrees.
    pub(crate) fn parse_on(text: &str, usual: Option<Board>, rule: Rule) -> Result<Self, GameError> {
        Setup::parse(text, usual)?.judge(rule)
    }
}

/// The long form, which needs no option to be read back.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let board = self.board();
        write!(f, "{} {} {} ", board.rows(), board.columns(), board.k())?;
        for row in (0..board.rows()).rev() {
            let stones: Vec<_> = (0..board.columns()).map(|column| self.stone(Cell::new(column, row))).collect();
            for run in stones.chunk_by(|left, right| left.is_none() && right.is_none()) {
                match run[0] {
                    Some(player) => write!(f, "{player}")?,
                    None => write!(f, "{}", run.len())?,
                }
            }
            f.write_str(if row > 0 { "/" } else { " " })?;
        }
        let ending = if self.is_lost_by_foul() { " foul" } else { "" };
        write!(f, "{} {}{ending}", self.to_move(), self.stone_count() / 2 + 1)
    }
}
