//! The searches behind the class `Engine`.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard};

use inarow::{Configuration, Given, Inquiry, OpeningRule, Review, StopSignal, Verdict, write_sgf};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments::{Optional, count, limits, open_regular_file, refusal, text};
use crate::game::Record;
use crate::position::{self, Position};
use crate::worker;

const MOST_LINES: usize = 26 * 26;

#[pyclass(module = "inarow._native", frozen)]
pub struct Searcher {
    options: Configuration,
    searcher: Arc<Mutex<inarow::Searcher>>,
}

/// A search that has panicked may have left its tables in any state.
fn lock(searcher: &Mutex<inarow::Searcher>) -> MutexGuard<'_, inarow::Searcher> {
    searcher.lock().unwrap_or_else(|poisoned| {
        searcher.clear_poison();
        let mut searcher = poisoned.into_inner();
        searcher.clear();
        searcher
    })
}

impl Searcher {
    /// Calls from several threads take turns.
    fn run<T: Send + 'static, E: Display>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut inarow::Searcher, &StopSignal) -> Result<T, E> + Send + 'static,
    ) -> PyResult<T> {
        let searcher = self.searcher.clone();
        worker::run(py, move |stop| work(&mut lock(&searcher), stop).map_err(refusal))?
    }

    fn position<'py>(&self, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Position>> {
        let mut given = Given::default();
        (given.board, given.rule) = (self.options.board(), self.options.rule());
        let position = position::of(value, given)?;
        self.options.check(&position.get().0).map_err(refusal)?;
        Ok(position)
    }
}

#[pymethods]
impl Searcher {
    #[new]
    fn new(options: &Bound<'_, PyDict>) -> PyResult<Self> {
        let pairs = options.iter().map(|(name, value)| Ok((text(&name)?, text(&value)?)));
        let pairs = pairs.collect::<PyResult<Vec<_>>>()?;
        let options = worker::run(options.py(), move |_| {
            let mut options = Configuration::new(|path| open_regular_file(path));
            pairs.iter().try_for_each(|(name, value)| options.set(name, value)).map(|()| options).map_err(refusal)
        })??;
        if options.opening() != OpeningRule::None {
            return Err(refusal("a Position is past the opening: expected Opening to be none"));
        }
        Ok(Self { searcher: Arc::new(Mutex::new(options.searcher())), options })
    }

    fn play(
        &self,
        position: &Bound<'_, PyAny>,
        nodes: Optional,
        depth: Optional,
        movetime: Optional,
    ) -> PyResult<String> {
        let (root, limits) = (self.position(position)?.get().0.clone(), limits(nodes, depth, movetime)?);
        let found = self.run(position.py(), move |searcher, stop| searcher.search(&root, &limits, stop, |_| {}))?;
        Ok(found.best_move().to_string())
    }

    /// The JSON of `inarow analyse`.
    fn analyse(
        &self,
        position: &Bound<'_, PyAny>,
        lines: Optional,
        nodes: Optional,
        depth: Optional,
        movetime: Optional,
    ) -> PyResult<String> {
        let (root, limits) = (self.position(position)?.get().0.clone(), limits(nodes, depth, movetime)?);
        let best = Inquiry::Best(count("lines", lines, 1..=MOST_LINES)?.unwrap_or(1));
        Ok(self.run(position.py(), move |searcher, stop| searcher.analyse(&root, best, &limits, stop, |_| {}))?.json())
    }

    /// The result, the move, the nodes, and whether the result rests on X being unable to pass.
    fn solve(
        &self,
        position: &Bound<'_, PyAny>,
        nodes: Optional,
        movetime: Optional,
    ) -> PyResult<(Option<String>, String, u64, Option<bool>)> {
        let (root, limits) = (self.position(position)?.get().0.clone(), limits(nodes, None, movetime)?);
        let found = self.run(position.py(), move |searcher, stop| searcher.solve(&root, &limits, stop, |_| {}))?;
        let result = found.verdict().map(|verdict| verdict.to_string());
        Ok((result, found.best_move.to_string(), found.nodes, found.rests_on_no_pass))
    }

    fn label<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        nodes: Optional,
        movetime: Optional,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let (py, limits) = (positions.py(), limits(nodes, None, movetime)?);
        let items = positions.try_iter().ok().filter(|_| !positions.is_instance_of::<PyString>());
        let items = items.ok_or_else(|| refusal("label takes many positions: expected a list, such as [position]"))?;
        let read = |item: PyResult<Bound<'py, PyAny>>| py.check_signals().and_then(|()| self.position(&item?));
        let positions = items.map(|item| read(item).map(Bound::unbind)).collect::<PyResult<Vec<_>>>()?;
        let labels = self.run(py, move |searcher, stop| {
            searcher.label(&positions.iter().map(|position| &position.get().0).collect::<Vec<_>>(), &limits, stop)
        })?;
        // Millions of labels share a few strings.
        let results = [Verdict::Loss, Verdict::Draw, Verdict::Win].map(|result| PyString::new(py, &result.to_string()));
        let mut cells = HashMap::new();
        let mut dictionary = |labels: inarow::Labels| {
            let dictionary = PyDict::new(py);
            for (cell, result) in labels {
                let cell = &*cells.entry(cell).or_insert_with(|| PyString::new(py, &cell.to_string()));
                dictionary.set_item(cell, result.map(|result| &results[(result as isize + 1) as usize]))?;
            }
            py.check_signals().map(|()| dictionary)
        };
        labels.into_iter().map(&mut dictionary).collect()
    }

    /// The review as JSON, text, SVG and SGF.
    fn review(&self, game: &Bound<'_, Record>, nodes: Optional) -> PyResult<(String, String, String, String)> {
        let nodes = count("nodes", nodes, 1..=u64::MAX)?.unwrap_or(Review::DEFAULT_NODES);
        let record = game.get().0.clone();
        self.options.check(record.game.start()).map_err(refusal)?;
        let reminder = record.side_reminder().map(|reminder| format!("{reminder}."));
        let review = self.run(game.py(), move |searcher, stop| searcher.review(record, nodes, stop, |_, _| {}))?;
        Ok((review.json(1), review.text(1, reminder.clone()), review.picture(reminder), write_sgf(&review.annotated())))
    }
}
