//! Grades a Python function, which runs on the thread that asked.

use inarow::{Game, Grading, Quoted, Searcher};
use pyo3::prelude::*;

use crate::arguments::{Optional, count, optional, parsed, refusal, text};
use crate::position::Position;
use crate::worker;

/// The grade as JSON and as text.
#[pyfunction]
pub fn grade(
    choose: &Bound<'_, PyAny>,
    board: &Bound<'_, PyAny>,
    rule: Optional,
    positions: Optional,
    exhaustive: bool,
    seed: Optional,
) -> PyResult<(String, String)> {
    if !choose.is_callable() {
        let found = Quoted::new(&text(choose)?);
        return Err(refusal(format!("{found} is no function: expected one from a position to a cell")));
    }
    if exhaustive && positions.is_some() {
        return Err(refusal("positions is the size of a sample: expected either that or exhaustive"));
    }
    let mut grading = Grading::new(parsed(board)?, optional(rule)?.unwrap_or_default());
    grading.sample =
        count("positions", positions, 1..=Grading::LARGEST_SAMPLE)?.or(grading.sample).filter(|_| !exhaustive);
    grading.seed = count("seed", seed, 0..=u64::MAX)?.unwrap_or(grading.seed);
    let answer = |position: inarow::Position| {
        let answer = choose.call1((Position(position.clone()),))?;
        text(&answer)?.trim().parse().map_err(|error| refusal(format!("its move in {position} is illegal: {error}")))
    };
    let grade = worker::converse(
        choose.py(),
        move |stop, ask| Searcher::default().grade(grading, stop, |game: &Game| ask(game.end().clone()).ok_or("gone")),
        answer,
    )?;
    grade.map(|grade| (grade.json(), grade.text())).map_err(refusal)
}
