//! The class `Position`.

use inarow::{Board, Cell, Given, Named, Outcome, Player, Quoted, Rule, records};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::arguments::{Optional, count, optional, parsed, refusal, text, unreadable, word};
use crate::game::warn;

const LONGEST_SIDE: usize = 26;

/// Stones on a board, a rule, and the side to move. It never changes, and can be hashed and pickled.
///
/// `text` is a board's size such as "15x15" or "5x6x4", rows such as "xo./.x./... o", or any grid, move list or game
/// that the commands read. The rule is freestyle unless the text or `rule` names another. `board` and `to_move` settle
/// what the text leaves open. `str()` gives the long form.
#[pyclass(module = "inarow", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Position(pub inarow::Position);

/// A `Position` as it is, and anything else as its text.
pub fn of<'py>(value: &Bound<'py, PyAny>, given: Given) -> PyResult<Bound<'py, Position>> {
    match value.cast::<Position>() {
        Ok(position) => Ok(position.clone()),
        Err(_) => Bound::new(value.py(), read(value.py(), &text(value)?, given)?),
    }
}

fn read(py: Python<'_>, text: &str, mut given: Given) -> PyResult<Position> {
    // The long form is by far the most common, and needs no search for its format.
    let long = inarow::Position::parse(text, given.rule.unwrap_or_default()).ok().filter(|position| {
        given.to_move.is_none()
            && given.board.is_none_or(|board| board == position.board())
            && position.to_string() == text
    });
    if let Some(position) = long {
        return playable(position);
    }
    if text.trim().is_empty() {
        return Err(refusal(inarow::GameError::NoRows));
    }
    given.is_argument = !text.trim().contains('\n');
    let mut games = records(text.as_bytes(), given).map_err(unreadable)?;
    let record = games.next().ok_or_else(|| refusal("the text holds no board or game"))?.map_err(unreadable)?;
    if games.next().is_some() {
        return Err(refusal("the text holds more than one board or game: parse_games() reads them all"));
    }
    warn(py, &record)?;
    playable(record.game.end().clone())
}

fn playable(position: inarow::Position) -> PyResult<Position> {
    position.check_playable().map_err(refusal)?;
    Ok(Position(position))
}

/// The items of a row, or the rows of a board. One too many is enough to have it refused.
fn items<'py>(sequence: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let Ok(items) = sequence.try_iter() else {
        let found = Quoted::new(&text(sequence)?);
        return Err(refusal(format!("{found} is no list: expected a list of rows, each a list of 1, -1 and 0")));
    };
    let items: Vec<_> = items.take(LONGEST_SIDE + 1).collect::<PyResult<_>>()?;
    let is_short = items.len() <= LONGEST_SIDE;
    is_short.then_some(items).ok_or_else(|| refusal(format!("a side is too long: expected 1 to {LONGEST_SIDE} cells")))
}

fn stone(value: &Bound<'_, PyAny>, cell: Cell) -> PyResult<Option<(Cell, Player)>> {
    match value.extract::<f64>() {
        Ok(1.0) => Ok(Some((cell, Player::X))),
        Ok(-1.0) => Ok(Some((cell, Player::O))),
        Ok(0.0) => Ok(None),
        _ => Err(refusal(format!("{cell} holds {}: expected 1 for X, -1 for O or 0", Quoted::new(&text(value)?)))),
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text=None, rule=None, *, board=None, to_move=None))]
    fn new(py: Python<'_>, text: Optional, rule: Optional, board: Optional, to_move: Optional) -> PyResult<Self> {
        let mut given = Given::default();
        let own_rule = text.and_then(|text| text.cast::<Self>().ok()).map(|position| position.get().0.rule());
        (given.rule, given.board) = (optional(rule)?.or(own_rule), optional(board)?);
        given.to_move = word("side", to_move)?;
        let empty = || Ok(given.board.map_or("3x3".to_owned(), |board| board.to_string()));
        read(py, &text.map_or_else(empty, self::text)?, given)
    }

    /// The position in nested lists or a NumPy array, top row first: 1 for X, -1 for O and 0 for an empty cell.
    ///
    /// Without `k`, a line is as long as the shorter side, but at most 5. Without `to_move`, the side with fewer stones
    /// moves, and X if they have as many.
    #[staticmethod]
    #[pyo3(signature = (rows, k=None, to_move=None, rule=None))]
    fn from_array(rows: &Bound<'_, PyAny>, k: Optional, to_move: Optional, rule: Optional) -> PyResult<Self> {
        let rows = items(rows)?.iter().map(items).collect::<PyResult<Vec<_>>>()?;
        let columns = rows.first().map_or(0, Vec::len);
        if let Some((row, number)) = rows.iter().zip(1..).find(|(row, _)| row.len() != columns) {
            return Err(refusal(format!("row {number} has {} cells: expected {columns}", row.len())));
        }
        let board = Board::new(rows.len(), columns, count("k", k, 2..=LONGEST_SIDE)?).map_err(refusal)?;
        let stones =
            rows.iter().flatten().zip(board.cells()).filter_map(|(value, cell)| stone(value, cell).transpose());
        let (stones, rule) = (stones.collect::<PyResult<Vec<_>>>()?, optional::<Rule>(rule)?.unwrap_or_default());
        playable(inarow::Position::from_stones(board, rule, stones, word("side", to_move)?).map_err(refusal)?)
    }

    /// The stones as nested lists, top row first: 1 for X, -1 for O and 0 for an empty cell.
    fn to_array(&self) -> Vec<Vec<i8>> {
        let number = |cell| self.0.stone(cell).map_or(0, |player| if player == Player::X { 1 } else { -1 });
        let numbers: Vec<i8> = self.0.board().cells().map(number).collect();
        numbers.chunks(self.columns()).map(<[i8]>::to_vec).collect()
    }

    /// The position after these moves. Under renju a foul is accepted, and loses.
    #[pyo3(signature = (*cells))]
    fn play(&self, cells: &Bound<'_, PyTuple>) -> PyResult<Self> {
        let mut next = self.0.clone();
        cells.iter().try_for_each(|cell| next.play(parsed(&cell)?).map_err(refusal))?;
        Ok(Self(next))
    }

    /// The moves in reading order. There are none once the game is over, and no fouls unless nothing else remains.
    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().map(|cell| cell.to_string()).collect()
    }

    /// Every cell in reading order, so that `cells()[action]` names an agent's action, and `.index(cell)` numbers it.
    fn cells(&self) -> Vec<String> {
        self.0.board().cells().map(|cell| cell.to_string()).collect()
    }

    /// The board drawn in text, with coordinates.
    fn diagram(&self) -> String {
        self.0.diagram()
    }

    /// "x" or "o".
    #[getter]
    fn to_move(&self) -> &'static str {
        self.0.to_move().name()
    }

    /// The winner, "x" or "o"; "draw"; or None while the game goes on.
    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        self.0.outcome().map(|outcome| if let Outcome::Won(winner) = outcome { winner.name() } else { "draw" })
    }

    /// Such as "freestyle" or "renju".
    #[getter]
    fn rule(&self) -> &'static str {
        self.0.rule().name()
    }

    /// The height of the board.
    #[getter]
    fn rows(&self) -> usize {
        self.0.board().rows()
    }

    /// The width of the board.
    #[getter]
    fn columns(&self) -> usize {
        self.0.board().columns()
    }

    /// How many stones in a row win.
    #[getter]
    fn k(&self) -> usize {
        self.0.board().k()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let rule = if self.0.rule() == Rule::Freestyle { String::new() } else { format!(", rule='{}'", self.rule()) };
        format!("Position('{}'{rule})", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, &'static str)) {
        (py.get_type::<Self>(), (self.0.to_string(), self.rule()))
    }

    fn _repr_svg_(&self) -> String {
        self.0.picture()
    }
}
