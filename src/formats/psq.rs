//! Piskvork's `.psq`: `Piskvorky WxH, …`, a line `x,y,ms` for each move from 1,1 at the top left, then names.

use super::draft::Draft;
use super::moves::{apparent_moves, uncommented};
use super::prose::{self, Statements};
use super::reader::Drafts;
use super::text::Text;
use super::{ReadError, WriteError};
use crate::game::{Board, Cell, Game, GameError, MOST_MOVES, Player, Rule};
use crate::words::one_line;

const HEADING: &str = "piskvorky";
/// Stands before a name that is empty, or would read as something else.
const GUARD: char = '?';

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;\"".contains(c)
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|field| !field.is_empty())
}

pub fn begins(line: &str) -> bool {
    let mut fields = fields(line);
    fields.next().is_some_and(|word| word.eq_ignore_ascii_case(HEADING))
        && fields.next().is_some_and(|size| size.starts_with(|c: char| c.is_ascii_digit()))
}

fn looks_like_moves(line: &str) -> bool {
    let numbers: Option<Vec<u32>> = fields(line).map(|field| field.parse().ok()).collect();
    matches!(numbers.as_deref(), Some([1..=26, 1..=26] | [_, _, _])) || apparent_moves(uncommented(line)) > 1
}

pub fn claims(text: &Text) -> bool {
    text.filled().any(begins)
}

/// Several games may follow one another, each with its heading.
pub fn games(text: Text<'_>) -> Drafts<'_> {
    let is_no_heading = |line: &Result<(usize, String), ReadError>| line.as_ref().is_ok_and(|(_, line)| !begins(line));
    let is_title = move |line: &Result<(usize, String), ReadError>| {
        is_no_heading(line) && !line.as_ref().is_ok_and(|(_, line)| looks_like_moves(line))
    };
    let mut lines = text.lines().skip_while(is_title).peekable();
    Box::new(std::iter::from_fn(move || {
        let mut game = lines.next()?.and_then(|(number, line)| match begins(&line) {
            true => PsqGame::new(&line),
            false => {
                Err(ReadError::malformed("this looks like moves: expected a heading such as Piskvorky 15x15 first")
                    .at("line", number))
            }
        });
        while let Some(Ok((number, line))) = lines.next_if(is_no_heading) {
            if let Ok(Err(cause)) = game.as_mut().map(|game| game.add(line.trim())) {
                game = Err(cause.at("line", number));
            }
        }
        Some(game.map(|game| game.draft))
    }))
}

struct PsqGame {
    draft: Draft,
    /// How many lines have followed the moves.
    trailers: usize,
    /// Which of the two names is that of X, who began.
    starter: usize,
}

impl PsqGame {
    fn new(heading: &str) -> Result<Self, ReadError> {
        let size = fields(heading).nth(1).unwrap_or_default();
        let sides = size.split_once(['x', 'X']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
        let (width, height) = sides.ok_or_else(|| ReadError::unexpected(size, "a size: expected one such as 15x15"))?;
        let mut draft = Draft::empty(Board::new(height, width, None)?);
        draft.setup.to_move = Some(Player::X);
        let starter = match fields(heading).nth(3) {
            None | Some("0") => 0,
            Some("1") => 1,
            Some(other) => return Err(ReadError::unexpected(other, "the player who began: expected 0 or 1")),
        };
        Ok(Self { draft, trailers: 0, starter })
    }

    fn add(&mut self, line: &str) -> Result<(), ReadError> {
        if fields(line).next().is_none() || line.starts_with('#') {
            return Ok(());
        }
        let numbers: Option<Vec<i32>> = fields(line).map(|field| field.parse().ok()).collect();
        let number = self.draft.nodes.len() + 1;
        match numbers.as_deref() {
            Some([x, y, _] | [x, y]) if self.trailers == 0 => {
                if number > MOST_MOVES {
                    return Err(GameError::TooLong.into());
                }
                let cell = self.cell(*x, *y)?;
                self.draft.play([cell.into()]);
                Ok(())
            }
            Some(_) if looks_like_moves(line) => {
                Err(ReadError::Malformed(format!("a move follows a line that is none, where move {number} should be")))
            }
            _ if self.trailers == 0 && !line.starts_with(GUARD) && is_damaged_move(line) => {
                Err(ReadError::unexpected(line, format!("move {number}: expected x,y,milliseconds")))
            }
            _ => self.add_trailer(line, numbers.is_some()),
        }
    }

    fn cell(&self, x: i32, y: i32) -> Result<Cell, ReadError> {
        let (board, number) = (self.draft.setup.board, self.draft.nodes.len() + 1);
        board.signed_cell(x.saturating_sub(1), (board.rows() as i32).saturating_sub(y)).ok_or_else(|| {
            ReadError::Malformed(format!(
                "{x},{y} is off the board: expected 1,1 to {},{}",
                board.columns(),
                board.rows()
            ))
            .at("move", number)
        })
    }

    /// Two names come first. After them Gomocup names its league, and we write K, the rule and the result.
    fn add_trailer(&mut self, line: &str, is_number: bool) -> Result<(), ReadError> {
        if self.trailers < 2 && !is_number {
            self.draft.info.names[self.trailers ^ self.starter] =
                line.strip_prefix(GUARD).unwrap_or(line).trim_start().to_owned();
            self.trailers += 1;
            return Ok(());
        }
        self.trailers = 2;
        let mut statements = Statements::default();
        statements.hear(line);
        // In Gomocup's Caro league, a run of six does not win.
        let is_league = line.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let named = prose::rule(line).map(|rule| if is_league && rule == Rule::Caro { Rule::CaroExact } else { rule });
        self.draft.rule = statements.rule.or(named).or(self.draft.rule);
        if let Some((_, result)) = line.split_once(", result ") {
            self.draft.info.result = result.to_owned();
        }
        statements.k.map_or(Ok(()), |k| self.draft.set_k(k))
    }
}

/// Not a name, nor the code that may stand in place of names, which is at most 2.
fn is_damaged_move(line: &str) -> bool {
    let numbers = fields(line).filter(|field| field.parse::<f64>().is_ok()).count();
    line.contains(',') && line.starts_with(|c: char| c.is_ascii_digit() || c == ',')
        || numbers > 1
        || line.contains(' ') && apparent_moves(line) > 1
        || line.parse::<u64>().is_ok_and(|number| number > 2)
}

/// Whether [`write`] would leave nothing out.
#[cfg(feature = "cli")]
pub fn fits(game: &Game) -> bool {
    let is_bare = |id| *game.notes(id) == Default::default() && game.children(id).count() < 2;
    game.info.comment.is_empty() && game.nodes().all(is_bare)
}

/// The main line as Piskvork's `.psq`, which has no place for notes or variations.
pub fn write(game: &Game) -> Result<String, WriteError> {
    let (start, board) = (game.start(), game.start().board());
    let cells = game.cells().filter(|_| start.stone_count() == 0 && start.to_move() == Player::X);
    let cells = cells.ok_or(WriteError::Beyond(".psq", "a pass, set-up stones or a first move by O"))?;
    let mut lines = vec![format!("Piskvorky {}x{}, 11:11, 0", board.columns(), board.rows())];
    lines.extend(cells.iter().map(|cell| format!("{},{},0", cell.column() + 1, board.rows() - cell.row())));
    lines.extend(game.info.names.iter().map(|name| {
        let name = one_line(name);
        let is_plain = name.starts_with(char::is_alphabetic) && !begins(&name) && !is_damaged_move(&name);
        if is_plain { name } else { format!("{GUARD}{name}") }
    }));
    let result = one_line(&game.info.result);
    let result = if result.is_empty() { result } else { format!(", result {result}") };
    lines.extend(["-1".to_owned(), format!("{} in a row, {}{result}", board.k(), start.rule())]);
    Ok(lines.join("\r\n") + "\r\n")
}
