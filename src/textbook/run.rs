//! The public way to step through a textbook search.

use super::passes::Textbook;
use super::relay::{Listener, Step};
use crate::control::{Budget, Control, Counter, Limits, StopSignal};
use crate::game::{Cell, Position};
use crate::search::{Analysis, SearchError, check_search};

impl Textbook {
    /// Searches on the calling thread, and tells `on_step` of every step. Nothing but `stop` limits the time, and
    /// there is no answer if it comes first. A few more steps may follow it.
    ///
    /// ```
    /// use inarow::{Eval, Method, Position, Rule, Score, StepKind, StopSignal, Textbook};
    ///
    /// let position = Position::parse("oxo/x.x/.o. o", Rule::Freestyle)?;
    /// let textbook = Textbook::new(Method::Alphabeta).with_depth(3).with_eval(Eval::Outcome);
    /// let mut pruned = Vec::new();
    /// let found = textbook.run(&position, &StopSignal::default(), |step| {
    ///     println!("{:?}: v = {}, α = {}, β = {}", step.path, step.value, step.alpha, step.beta);
    ///     if let StepKind::Cut { skipped, .. } = &step.kind {
    ///         pruned.extend(skipped.iter().map(|cell| cell.to_string()));
    ///     }
    /// })?;
    /// let found = found.expect("nothing stopped it");
    /// assert_eq!((found.best_move(), found.score, found.nodes), ("b2".parse()?, Score::Value(1), 6));
    /// assert_eq!(pruned, ["a1", "c1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(
        &self,
        position: &Position,
        stop: &StopSignal,
        mut on_step: impl FnMut(&Step),
    ) -> Result<Option<Analysis>, SearchError> {
        check_search(position, &Limits::default())?;
        let moves: Vec<Cell> = position.legal_moves().collect();
        let counter = &mut Counter::new(Control::new(stop), Budget::UNLIMITED);
        let listener = &mut Listener { reporter: None, on_step: &mut |step| on_step(&step) };
        let depth = self.depth.unwrap_or(position.empty_count());
        let pass = self.with_trace(Some(usize::MAX)).pass(position, &moves, depth, counter, listener);
        Ok(pass.answer(&moves).map(|answer| answer.with_totals(counter.totals())))
    }
}
