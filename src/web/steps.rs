//! The search that the page steps through.

use anyhow::{Context, Result};
use inarow::explain::{Cut, ExplainError, Film, Format, NumberTree, Order, Request};
use inarow::{Advice, Given, Method, Named, Player, Position, Record, Role, Rule, records};
use serde::{Deserialize, Serialize};

use crate::advice;
use crate::fields::{count, optional, word};

/// With more empty cells than this and no depth, a search stops at [`USUAL_DEPTH`].
const MOST_SEARCHED_TO_THE_END: usize = 9;
const USUAL_DEPTH: usize = 2;
/// The cells of the largest board.
const MOST_DEPTH: usize = 26 * 26;

/// The page's fields, as typed. Those that mean nothing for the subject or the method are ignored.
#[derive(Deserialize)]
pub struct Exercise {
    /// The game's.
    position: String,
    rule: Rule,
    /// A tree of numbers, a board in any format, or nothing for the game's position.
    subject: String,
    /// Who is to move in that board.
    side: String,
    search: String,
    root: String,
    depth: String,
    eval: String,
    alpha: String,
    beta: String,
    order: String,
    cut: String,
    symmetry: bool,
}

#[derive(Serialize)]
struct RootBoard {
    columns: usize,
    cells: Vec<(String, Option<Player>)>,
    to_move: Player,
}

#[derive(Serialize)]
struct Screening {
    board: Option<RootBoard>,
    warnings: Vec<String>,
    #[serde(flatten)]
    film: Film,
}

/// Whether a text is meant as a tree of numbers, sound or not. SGF has brackets too, and so may a board of x and o.
fn is_tree(text: &str) -> bool {
    let code: Vec<&str> = text.lines().filter_map(|line| line.split('#').next()).collect();
    let code = code.join(" ").to_lowercase();
    let has_stones = code.split(|c: char| !c.is_alphanumeric()).any(|word| word == "x" || word == "o");
    code.trim_start().starts_with(['[', '(', '{']) && !code.contains(';') && !has_stones
}

impl Exercise {
    /// The subject as `explain` would read it, but under the game's rule unless it names another. With any remarks.
    fn typed_record(&self) -> Result<(Record, Vec<String>)> {
        let mut given = Given::default();
        (given.to_move, given.is_argument) = (word("side", &self.side)?, !self.subject.trim().contains('\n'));
        let mut read = |rule| -> Result<_> {
            given.rule = rule;
            let mut records = records(self.subject.as_bytes(), given)?;
            let record =
                records.next().context("there is no board here: expected a position or a tree of numbers")??;
            Ok((
                record,
                Vec::from_iter(records.next().map(|_| "Only the first of these boards is searched.".to_owned())),
            ))
        };
        let rule = self.rule;
        let (own, mut remarks) = match read(None) {
            Ok((record, remarks)) if record.game.start().rule() == Rule::default() => (record, remarks),
            Ok(named) => return Ok(named),
            // Its stones may be legal only under the game's rule.
            Err(error) => return read(Some(rule)).map_err(|_| error),
        };
        if let Err(error) = Position::parse_start(&own.game.start().board().to_string(), rule) {
            remarks.push(format!("This is searched as freestyle: {error}."));
            return Ok((own, remarks));
        }
        let (record, _) = read(Some(rule))?;
        // Only a text that names freestyle, and has been overruled, gets a further warning about the rule.
        let doubts =
            |record: &Record| record.warnings.iter().filter(|warning| warning.advice() == Some(Advice::Rule)).count();
        Ok((if doubts(&record) > doubts(&own) { own } else { record }, remarks))
    }

    fn on_board(&self, position: Position) -> Result<Request> {
        let empty_cells = position.board().cells().count() - position.stones().count();
        let usual = (empty_cells > MOST_SEARCHED_TO_THE_END).then_some(USUAL_DEPTH);
        let mut request = Request::new(position);
        request.depth = count("the depth", &self.depth, 0..=MOST_DEPTH)?.or(usual);
        request.eval = word("evaluation", &self.eval)?;
        request.conventions.symmetry = self.symmetry;
        Ok(request)
    }

    /// With warnings about how the subject was read.
    fn request(&self) -> Result<(Request, Vec<String>)> {
        let (mut request, warnings) = if self.subject.trim().is_empty() {
            (self.on_board(Position::parse(&self.position, self.rule)?)?, Vec::new())
        } else if is_tree(&self.subject) {
            (Request::new(self.subject.parse::<NumberTree>()?), Vec::new())
        } else {
            let (record, remarks) = self.typed_record()?;
            let mut request = self.on_board(record.game.end().clone())?;
            let hint = if record.is_side_assumed { "; see “To move”" } else { "" };
            request.side_reason = Some(format!("{}{hint}", record.side_reason()));
            request.side_reminder = record.side_reminder().map(|reminder| advice::warning(&reminder) + ".");
            (request, record.warnings.iter().map(advice::warning).chain(remarks).collect())
        };
        request.method = Method::from_name("search", &self.search)?;
        request.root = Role::from_name("root", &self.root)?;
        request.conventions.order = Order::from_name("order", &self.order)?;
        if request.method == Method::Alphabeta {
            (request.alpha, request.beta) = (optional(&self.alpha)?, optional(&self.beta)?);
            request.conventions.cut = Cut::from_name("cut", &self.cut)?;
        }
        Ok((request, warnings))
    }

    /// As JSON.
    pub fn steps(&self) -> Result<String> {
        let (request, warnings) = self.request()?;
        let film = Film::new(&request)?;
        let board = request.position().map(|position| RootBoard {
            columns: position.board().columns(),
            cells: position.board().cells().map(|cell| (cell.to_string(), position.stone(cell))).collect(),
            to_move: position.to_move(),
        });
        Ok(serde_json::to_string(&Screening { board, warnings, film })?)
    }

    /// As SVG.
    pub fn picture(&self) -> Result<String> {
        let (mut request, mut svg) = (self.request()?.0, Vec::new());
        match request.write(Format::Svg, &mut svg) {
            Err(ExplainError::TooWide(_)) => {
                request.plies = Some(1);
                request.write(Format::Svg, &mut svg)?;
            }
            written => written?,
        }
        Ok(String::from_utf8(svg)?)
    }
}
