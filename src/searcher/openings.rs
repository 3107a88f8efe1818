//! What opening rules ask of a [`Searcher`]: level offers, and the answer to one.

use super::Searcher;
use super::balance::{most_level, random_lines};
use crate::control::{Allowance, Control, Counter, Limits};
use crate::game::{Cell, Position};
use crate::search::{Analysis, Prober, Tuning, scattered_opening};

const TABLE_BYTES: usize = 4 << 20;
/// The most lines that are tried: for a person who waits, and on a clock, where the time usually ends it first.
const FEW_LINES: usize = 256;
const MANY_LINES: usize = 100_000;
/// Within this value of level, a search cannot tell which side is the better.
const TOO_CLOSE: u32 = 20;
/// The most error for two stones that are offered. It includes the swing of their value from depth to depth.
const LEVEL_ENOUGH: u32 = 30;

/// What to do about Swap2's first three stones.
pub enum Choice {
    /// Take the side that this search of O's move favours.
    Side(Analysis),
    /// Add these two, and leave the choice to the opponent.
    TwoStones(Vec<Cell>),
}

impl Searcher {
    /// One or two moves that bring the value for the side to move near `bias`.
    pub(crate) fn balance(
        &mut self,
        position: &Position,
        (plies, bias): (usize, i32),
        limits: &Limits,
        control: Control,
    ) -> Vec<Cell> {
        let (counter, moves) = (&mut self.counter(position, limits, control), limits.allowed_moves(position));
        let lines = random_lines(position, &moves, plies, &mut self.rng).take(FEW_LINES);
        let prober = &mut Prober::tuned(self.settings.weights(), Tuning::BEST, TABLE_BYTES);
        most_level(position, lines, bias, prober, counter).map_or_else(|| vec![moves[0]], |line| line.moves)
    }

    /// The moves of a level opening on the empty board of `position`.
    pub(crate) fn propose_opening(
        &mut self,
        position: &Position,
        plies: usize,
        limits: &Limits,
        control: Control,
    ) -> Vec<Cell> {
        let counter = &mut self.counter(position, limits, control);
        let draw =
            || scattered_opening(position.board(), position.rule(), plies..=plies, &mut self.rng).moves().to_vec();
        let lines = std::iter::repeat_with(draw).take(if limits.is_timed() { MANY_LINES } else { FEW_LINES });
        let prober = &mut Prober::tuned(self.settings.weights(), Tuning::BEST, TABLE_BYTES);
        most_level(position, lines, 0, prober, counter).map(|line| line.moves).unwrap_or_default()
    }

    /// Two level stones gain nothing on a side that is known to be the better. But whoever made the offer has studied
    /// it, so when half of the time shows no better side, it is best to hand the guess back.
    pub(crate) fn answer_offer(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: Control,
        on_progress: &mut dyn FnMut(&Analysis),
    ) -> Choice {
        let Some(Allowance { most, .. }) =
            self.allowance_or_default(position, limits).map(Allowance::without_extension)
        else {
            return Choice::Side(self.search_unchecked(position, limits, control, on_progress, &mut drop));
        };
        // Times count from the start of `control`, and nodes from the start of each search.
        let (overhead, nodes) = (self.settings.overhead, limits.nodes.map(|nodes| nodes.div_ceil(2)));
        let until =
            |time| Limits { move_time: Some(time + overhead.min(time)), clocks: [None; 2], nodes, ..limits.clone() };
        let found = self.search_unchecked(position, &until(most / 2), control.clone(), on_progress, &mut drop);
        let lead = found.score.value().0.unsigned_abs();
        if lead >= TOO_CLOSE {
            let again = self.search_unchecked(position, &until(most), control, on_progress, &mut drop);
            return Choice::Side(if again.depth >= found.depth { again } else { found });
        }
        let (counter, moves) = (&mut self.counter(position, &until(most), control), limits.allowed_moves(position));
        let lines = random_lines(position, &moves, 2, &mut self.rng).take(MANY_LINES);
        let prober = &mut Prober::tuned(self.settings.weights(), Tuning::BEST, TABLE_BYTES);
        let is_allowed = |line: &Vec<Cell>| line.iter().all(|cell| moves.contains(cell));
        match most_level(position, lines.filter(is_allowed), 0, prober, counter) {
            Some(line) if line.error < LEVEL_ENOUGH => Choice::TwoStones(line.moves),
            _ => Choice::Side(found),
        }
    }

    fn counter(&self, position: &Position, limits: &Limits, control: Control) -> Counter<'static> {
        let allowance = self.allowance_or_default(position, limits).map(Allowance::without_extension);
        Counter::new(control, limits.budget(allowance))
    }
}
