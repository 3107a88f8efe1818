//! The proven result of every move.

use std::collections::HashMap;

use web_time::Instant;

use crate::book::Database;
use crate::control::{Budget, Control, Counter, Limits, StopSignal};
use crate::game::{Board, Cell, GameError, Position, Rule, Verdict};
use crate::searcher::Searcher;

/// A database of a larger board takes minutes.
pub const MOST_DATABASE_CELLS: usize = 16;
/// Solving the moves of one position costs about as much as this many bytes of a database.
const BYTES_FOR_A_POSITION: usize = 4000;
/// Each move gets this many nodes at first, and in each later round `GROWTH` times more.
const FIRST_NODES: u64 = 1000;
const GROWTH: u64 = 4;
/// What a search costs to set up, in nodes.
const SET_UP_NODES: u64 = 20;

/// Every legal move in reading order, each with the mover's result after it, if that is proven.
pub type Labels = Vec<(Cell, Option<Verdict>)>;

/// `None` if it is stopped, or the board is too large.
pub fn database(board: Board, rule: Rule, stop: &StopSignal) -> Option<Database> {
    let counter = &mut Counter::new(Control::new(stop), Budget::UNLIMITED);
    (board.area() <= MOST_DATABASE_CELLS).then(|| Database::build(board, rule, counter).ok())?
}

impl Searcher {
    /// The nodes for each position that [`Self::label`] takes when nothing limits it.
    pub const LABEL_NODES: u64 = 2_000_000;

    /// Proves the result of every move of each position, as far as the limits allow for that position. A game that is
    /// over has no moves. Many positions of one small board are far quicker together than one by one.
    ///
    /// ```
    /// use inarow::{Limits, Position, Rule, Searcher, StopSignal, Verdict};
    ///
    /// let position = Position::parse(".../.x./... o", Rule::Freestyle)?;
    /// let labels = Searcher::default().label(&[&position], &Limits::default(), &StopSignal::default())?;
    /// assert_eq!(labels[0][..2], [("a3".parse()?, Some(Verdict::Draw)), ("b3".parse()?, Some(Verdict::Loss))]);
    /// # Ok::<(), inarow::GameError>(())
    /// ```
    pub fn label(
        &mut self,
        positions: &[&Position],
        limits: &Limits,
        stop: &StopSignal,
    ) -> Result<Vec<Labels>, GameError> {
        let mut games: HashMap<(Board, Rule), Vec<usize>> = HashMap::new();
        for (index, position) in positions.iter().enumerate() {
            position.check_playable()?;
            games.entry((position.board(), position.rule())).or_default().push(index);
        }
        let mut labels = vec![Labels::new(); positions.len()];
        for ((board, rule), indices) in games {
            let pays = Database::len_for(board).is_some_and(|len| len / BYTES_FOR_A_POSITION < indices.len());
            let database = pays.then(|| database(board, rule, stop)).flatten();
            for index in indices {
                labels[index] = match database.as_ref().and_then(|database| database.results(positions[index])) {
                    Some(results) => results.into_iter().map(|(cell, result)| (cell, Some(result))).collect(),
                    None => self.solve_moves(positions[index], limits, stop),
                };
            }
        }
        Ok(labels)
    }

    /// The limits are shared out in rounds, so that one hard move cannot starve the others.
    pub(super) fn solve_moves(&mut self, position: &Position, limits: &Limits, stop: &StopSignal) -> Labels {
        let mut labels: Labels = position.legal_moves().map(|cell| (cell, None)).collect();
        let (start, time) = (Instant::now(), limits.move_time);
        let mut left = limits.nodes.unwrap_or(if limits.is_open_ended() { u64::MAX } else { Self::LABEL_NODES });
        let mut open = if stop.is_raised() { Vec::new() } else { position.distinct_moves() };
        let mut share = FIRST_NODES;
        while !open.is_empty() {
            let nodes = share.min(left / open.len() as u64);
            let mut has_searched = false;
            open.retain(|images| {
                let next = position.after(images[0]);
                let move_time = time.map(|time| time.saturating_sub(start.elapsed()));
                let verdict = match next.outcome() {
                    Some(outcome) => Some(Verdict::of(outcome, position.to_move())),
                    None if nodes == 0 || stop.is_raised() || move_time.is_some_and(|time| time.is_zero()) => None,
                    None => {
                        let limits = Limits { nodes: Some(nodes), move_time, ..Limits::default() };
                        let solution = self.solve(&next, &limits, stop, |_| {}).ok();
                        left = left.saturating_sub(solution.map_or(0, |solution| solution.nodes) + SET_UP_NODES);
                        has_searched = true;
                        solution.and_then(|solution| solution.verdict()).map(|verdict| -verdict)
                    }
                };
                labels.iter_mut().filter(|(cell, _)| images.contains(cell)).for_each(|(_, label)| *label = verdict);
                verdict.is_none()
            });
            if !has_searched {
                break;
            }
            share = share.saturating_mul(GROWTH);
        }
        labels
    }
}
