//! Games as they are read from a file.

use std::ffi::CString;
use std::io::{Cursor, Read};
use std::path::PathBuf;

use inarow::{Given, write_sgf};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{Optional, advised, open_regular_file, optional, refusal, unreadable, word};
use crate::position::Position;
use crate::worker;

/// A game takes some 10 kB, so a larger file could exhaust the memory.
const MOST_GAMES: usize = 200_000;

/// One game of a record, from `read_games` or `parse_games`.
#[pyclass(name = "Game", module = "inarow", frozen)]
pub struct Record(pub inarow::Record);

/// Passes on where the text could have been meant in another way.
pub fn warn(py: Python<'_>, record: &inarow::Record) -> PyResult<()> {
    record.warnings.iter().try_for_each(|warning| {
        let text = CString::new(advised(warning, warning.advice()).replace('\0', "?"))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, 1)
    })
}

/// Every game in a text, or else in the file at a path.
#[pyfunction]
pub fn records(
    source: &Bound<'_, PyAny>,
    board: Optional,
    rule: Optional,
    to_move: Optional,
    encoding: Optional,
) -> PyResult<Vec<Record>> {
    let (py, mut given) = (source.py(), Given::default());
    (given.board, given.rule) = (optional(board)?, optional(rule)?);
    (given.to_move, given.encoding) = (word("side", to_move)?, optional(encoding)?);
    let source: Result<String, PathBuf> = match source.cast::<PyString>() {
        Ok(text) => Ok(text.to_string_lossy().into_owned()),
        Err(_) => Err(source.extract()?),
    };
    let games = worker::run(py, move |stop| {
        let source: Box<dyn Read> = match source {
            Ok(text) => Box::new(Cursor::new(text)),
            Err(path) => open_regular_file(&path).map_err(|error| refusal(format!("{}: {error}", path.display())))?,
        };
        let games = inarow::records(source, given).map_err(unreadable)?.take_while(|_| !stop.is_raised());
        let checked = |(game, number): (Result<_, inarow::ReadError>, usize)| match game {
            _ if number > MOST_GAMES => {
                Err(refusal(format!("there are too many games: expected at most {MOST_GAMES}")))
            }
            Ok(game) => Ok(Record(game)),
            Err(error) => Err(refusal(format!("game {number}: {}", advised(&error, error.advice())))),
        };
        games.zip(1..).map(checked).collect::<PyResult<Vec<_>>>()
    })??;
    games.iter().try_for_each(|game| warn(py, &game.0))?;
    Ok(games)
}

#[pymethods]
impl Record {
    /// The moves of the main line: cells, or "pass".
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.0.game.moves().iter().map(|played| played.action.to_string()).collect()
    }

    /// The position before each of those moves, and then the last.
    fn positions(&self) -> Vec<Position> {
        self.0.game.positions().map(Position).collect()
    }

    /// The position before the first move.
    #[getter]
    fn start(&self) -> Position {
        Position(self.0.game.start().clone())
    }

    /// The position after the last move.
    #[getter]
    fn end(&self) -> Position {
        Position(self.0.game.end().clone())
    }

    /// The name of X's player, or "".
    #[getter]
    fn x(&self) -> &str {
        &self.0.game.info.names[0]
    }

    /// The name of O's player, or "".
    #[getter]
    fn o(&self) -> &str {
        &self.0.game.info.names[1]
    }

    /// The game's name or number, or "".
    #[getter]
    fn title(&self) -> &str {
        &self.0.game.info.title
    }

    /// What the record says of the result, as in SGF: "B+R" if O resigned, "0" for a draw, or "".
    #[getter]
    fn result(&self) -> &str {
        &self.0.game.info.result
    }

    /// The game as SGF, with its variations and comments.
    fn sgf(&self) -> String {
        write_sgf(&self.0.game)
    }

    fn __repr__(&self) -> String {
        format!("<Game of {} moves on {}>", self.0.game.moves().len(), self.0.game.start().board())
    }

    fn _repr_svg_(&self) -> String {
        self.0.game.end().picture()
    }
}
