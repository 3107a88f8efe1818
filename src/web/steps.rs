//! The search that the page steps through.

use serde::{Deserialize, Serialize};

use super::game::{GameText, count, optional, side};
use crate::eval::Eval;
use crate::explain::{Conventions, Cut, ExplainError, Film, Format, NumberTree, Order, Request};
use crate::formats::{self, Given, Record};
use crate::game::{MAX_CELLS, Player, Position, Rule};
use crate::textbook::{Method, Role};
use crate::words::Named;

/// With more empty cells than this and no depth, a search stops at [`USUAL_DEPTH`].
const MOST_SEARCHED_TO_THE_END: usize = 9;
const USUAL_DEPTH: usize = 2;

/// The page's fields, as typed. Those that mean nothing for the subject or the method are ignored.
#[derive(Deserialize)]
pub struct Exercise {
    game: GameText,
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
struct Root {
    columns: usize,
    cells: Vec<(String, Option<Player>)>,
    to_move: Player,
}

#[derive(Serialize)]
struct Steps {
    board: Option<Root>,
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
    /// The subject as `explain` would read it, but under the game's rule unless it names another.
    fn typed_record(&self) -> Result<Record, String> {
        let given =
            Given { to_move: side(&self.side)?, is_argument: !self.subject.trim().contains('\n'), ..Given::default() };
        let read = |rule| {
            let mut records = formats::records(self.subject.as_bytes(), Given { rule, ..given })?;
            let mut record =
                records.next().ok_or("there is no board here: expected a position or a tree of numbers")??;
            record.warnings.extend(records.next().map(|_| "Only the first of these boards is searched.".to_owned()));
            Ok::<_, String>(record)
        };
        let rule = self.game.rule()?;
        let mut own = match read(None) {
            Ok(record) if record.start().rule() == Rule::default() => record,
            Ok(record) => return Ok(record),
            // Its stones may be legal only under the game's rule.
            Err(error) => return read(Some(rule)).map_err(|_| error),
        };
        if let Err(error) = Position::empty(own.start().board(), rule).check_playable() {
            own.warnings.push(format!("This is searched as freestyle: {error}."));
            return Ok(own);
        }
        let record = read(Some(rule))?;
        // The same moves get a further warning only if the text names freestyle, and has been overruled.
        let is_overruled = record.moves() == own.moves() && record.warnings.len() > own.warnings.len();
        Ok(if is_overruled { own } else { record })
    }

    fn on_board(&self, position: Position) -> Result<Request, String> {
        let usual = (position.empty_count() > MOST_SEARCHED_TO_THE_END).then_some(USUAL_DEPTH);
        Ok(Request {
            depth: count("the depth", &self.depth, 0, MAX_CELLS)?.or(usual),
            eval: (!self.eval.is_empty()).then(|| Eval::from_name("evaluation", &self.eval)).transpose()?,
            conventions: Conventions { symmetry: self.symmetry, ..Conventions::default() },
            ..Request::new(position)
        })
    }

    /// With warnings about how the subject was read.
    fn request(&self) -> Result<(Request, Vec<String>), String> {
        let (mut request, warnings) = if self.subject.trim().is_empty() {
            (self.on_board(self.game.shown()?.2)?, Vec::new())
        } else if is_tree(&self.subject) {
            (Request::new(self.subject.parse::<NumberTree>()?), Vec::new())
        } else {
            let record = self.typed_record()?;
            let (side_reason, side_reminder) = (Some(record.side_reason().to_owned()), record.side_reminder());
            (Request { side_reason, side_reminder, ..self.on_board(record.end().clone())? }, record.warnings)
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
    pub fn steps(&self) -> Result<String, String> {
        let (request, warnings) = self.request()?;
        let film = Film::new(&request).map_err(|error| error.to_string())?;
        let board = request.position().map(|position| Root {
            columns: position.board().columns(),
            cells: position.board().cells().map(|cell| (cell.to_string(), position.stone(cell))).collect(),
            to_move: position.to_move(),
        });
        serde_json::to_string(&Steps { board, warnings, film }).map_err(|error| error.to_string())
    }

    /// As SVG.
    pub fn picture(&self) -> Result<String, String> {
        let (request, mut svg) = (self.request()?.0, Vec::new());
        let written = match request.write(Format::Svg, &mut svg) {
            Err(ExplainError::TooWide(_)) => Request { plies: Some(1), ..request }.write(Format::Svg, &mut svg),
            written => written,
        };
        written.map_err(|error| error.to_string())?;
        String::from_utf8(svg).map_err(|error| error.to_string())
    }
}
