//! Many small searches that share one table: what a position is worth to X, and its best few moves. With no nodes to
//! spend, the network alone answers.

use std::cell::RefCell;

use crate::control::{Allowance, Counter, Reporter};
use crate::eval::{DECIDED, Weights};
use crate::game::{Action, Cell, Player, Position, distinct_offers};
use crate::search::pvs::{self, Guide, Plan, Resources};
use crate::search::{Analysis, root_moves};
use crate::tactics::{CellSet, ThreatBoard};

/// How much the value of a depth counts, beside that of the next.
const MEMORY: f32 = 0.6;
/// A smaller search is over before more threads have paid for themselves.
const NODES_FOR_THREADS: u64 = 30_000;

/// A line of play, and its value for whoever holds X where it begins.
#[derive(Clone, Debug)]
pub struct Appraisal {
    pub actions: Vec<Action>,
    /// By depth, and never empty.
    values: Vec<i32>,
    pub depth: usize,
}

impl Appraisal {
    pub fn unsearched(colour: Player, value: i32) -> Self {
        Self { actions: Vec::new(), values: vec![for_colour(colour, value)], depth: 0 }
    }

    pub fn value(&self, colour: Player) -> i32 {
        for_colour(colour, self.values[self.values.len() - 1])
    }

    /// The root mean square of the distances from X's `aim`, with more weight on the later values. A value that has
    /// swung with the depth will swing again, so one that only happens to end near the aim is not good enough.
    pub fn error(&self, aim: i32) -> i32 {
        let (squares, weights) = self.values.iter().fold((0.0, 0.0), |(squares, weights), &value| {
            (MEMORY * squares + (value.abs_diff(aim) as f32).powi(2), MEMORY * weights + 1.0)
        });
        (squares / weights).sqrt() as i32
    }

    /// The line that reaches this one by `first`.
    pub fn behind(mut self, first: impl IntoIterator<Item = impl Into<Action>>) -> Self {
        let first: Vec<Action> = first.into_iter().map(Into::into).collect();
        first
            .iter()
            .filter(|&&action| action == Action::Swap)
            .for_each(|_| self.values.iter_mut().for_each(|value| *value = -*value));
        self.actions.splice(..0, first);
        self
    }

    /// The same line, worth so much less to X.
    pub fn lowered(mut self, amount: i32) -> Self {
        self.values.iter_mut().for_each(|value| *value -= amount);
        self
    }

    /// The value alone, changed as `colour` sees it.
    pub fn revalued(self, colour: Player, change: impl Fn(i32) -> i32) -> Self {
        let values = self.values.iter().map(|&value| for_colour(colour, change(for_colour(colour, value)))).collect();
        Self { actions: Vec::new(), values, ..self }
    }
}

/// Turns X's value into that of `colour`, and back.
pub fn for_colour(colour: Player, value: i32) -> i32 {
    if colour == Player::X { value } else { -value }
}

pub struct Appraiser<'a> {
    pub resources: Resources<'a>,
    pub threads: usize,
    /// That of the whole decision, by which the table gets its size.
    pub allowance: Option<Allowance>,
    pub last_depth: usize,
    /// Taken from every value for X.
    pub discount: i32,
}

impl Appraiser<'_> {
    /// An unfinished position in free play. The line has at least one move.
    pub fn free(&mut self, position: &Position, counter: &mut Counter) -> Appraisal {
        let moves = root_moves(position, &position.legal_moves().collect::<Vec<_>>(), 1);
        self.search(position, &moves, 1, false, counter).pop().unwrap_or_else(|| {
            let value = self.guide(position).map_or(0, |mut guide| guide.value());
            Appraisal::unsearched(position.to_move(), value)
                .lowered(self.discount)
                .behind([self.by_policy(position, moves)[0]])
        })
    }

    /// The best `count` of `cells` that may be offered together, best first. No move may end the game.
    pub fn best(
        &mut self,
        position: &Position,
        cells: Vec<Cell>,
        count: usize,
        counter: &mut Counter,
    ) -> Vec<Appraisal> {
        // Each line but the first tries every move that it is given, so a small search must be given few.
        let width = count + 4 + (counter.nodes_left() as f64).sqrt().min(1e4) as usize / 8;
        let mut cells = self.by_policy(position, cells);
        cells.truncate((2 * width).max(48));
        let lines: Vec<[Cell; 1]> = cells.iter().map(|&cell| [cell]).collect();
        let (values, mover) = (self.glance(position, &lines, counter), position.to_move());
        let mut by_value: Vec<usize> = (0..cells.len()).collect();
        by_value.sort_by_key(|&index| -for_colour(mover, values[index]));
        let mut seen = CellSet::default();
        let in_turn = by_value.iter().enumerate().flat_map(|(rank, &index)| [cells[index], cells[rank]]);
        let in_turn = in_turn.filter(|&cell| {
            !seen.contains(cell) && {
                seen.insert(cell);
                true
            }
        });
        let mut shortlist = distinct_offers(position, in_turn.collect());
        shortlist.truncate(width);
        let count = count.min(shortlist.len());
        let searched = self.search(position, &shortlist, count, true, counter);
        if searched.len() == count {
            return searched;
        }
        let unsearched = |&index: &usize| Appraisal::unsearched(Player::X, values[index]).behind([cells[index]]);
        by_value.iter().filter(|&&index| shortlist.contains(&cells[index])).take(count).map(unsearched).collect()
    }

    /// The network's value for X after each line, none of which may end the game.
    pub fn glance(&self, position: &Position, lines: &[impl AsRef<[Cell]>], counter: &mut Counter) -> Vec<i32> {
        let Some(mut guide) = self.guide(position) else { return vec![0; lines.len()] };
        let value = |line: &[Cell]| {
            counter.visit().ok();
            line.iter().for_each(|&cell| guide.play(cell));
            let value = for_colour(guide.board().to_move(), guide.value());
            line.iter().for_each(|_| guide.undo());
            value - self.discount
        };
        lines.iter().map(AsRef::as_ref).map(value).collect()
    }

    /// The likeliest first.
    fn by_policy(&self, position: &Position, mut cells: Vec<Cell>) -> Vec<Cell> {
        let Some(mut guide) = self.guide(position) else {
            cells.sort_by_key(|&cell| position.board().off_centre(cell));
            return cells;
        };
        guide.in_rising_order(&CellSet::of(cells)).into_iter().rev().collect()
    }

    fn guide(&self, position: &Position) -> Option<Guide<'_>> {
        let Resources { weights, table, .. } = &self.resources;
        let weights = weights.unwrap_or_else(|| Weights::embedded());
        ThreatBoard::supports(position.board()).then(|| Guide::new(position, weights, table, None))
    }

    /// As many of the best lines as there was time for.
    fn search(
        &mut self,
        position: &Position,
        moves: &[Cell],
        multi_pv: usize,
        searches_all: bool,
        counter: &mut Counter,
    ) -> Vec<Appraisal> {
        if counter.check().is_err() {
            return Vec::new();
        }
        let lines = RefCell::new(Vec::<Appraisal>::new());
        let note = |found: &Analysis| {
            let (mut lines, rank) = (lines.borrow_mut(), found.rank.unwrap_or(1));
            if found.depth > 0 && rank == lines.len() + 1 {
                lines.push(Appraisal::unsearched(Player::X, 0));
            }
            if let Some(line) = lines.get_mut(rank - 1).filter(|_| found.depth > 0) {
                line.values.truncate(found.depth - 1);
                line.values.push(for_colour(position.to_move(), found.score.value().0.clamp(-DECIDED, DECIDED)));
                (line.actions, line.depth) = (found.pv().iter().map(|&cell| cell.into()).collect(), found.depth);
            }
        };
        let hear = |found: &Analysis, _| note(found);
        let reporter = &Reporter::new(Analysis::unsearched(moves[0]), &hear);
        let Self { allowance, last_depth, .. } = *self;
        let plan = Plan { multi_pv, searches_all, allowance, last_depth, plays: false, ..Plan::PROBE };
        self.resources.threads = if counter.nodes_left() < NODES_FOR_THREADS { 1 } else { self.threads };
        let conclusion = match ThreatBoard::supports(position.board()) {
            true => pvs::search_selectively(
                position,
                moves,
                pvs::Help::default(),
                plan,
                &mut self.resources,
                counter,
                reporter,
            ),
            false => pvs::search_full_width(position, moves, plan, true, counter, reporter),
        };
        if multi_pv == 1 {
            note(&conclusion.best);
        }
        lines.take().into_iter().map(|line| line.lowered(self.discount)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Appraisal;

    #[test]
    fn a_steady_value_is_nearer_than_one_that_swings_to_the_aim() {
        let error =
            |values: &[i32], aim| Appraisal { actions: Vec::new(), values: values.to_vec(), depth: 0 }.error(aim);
        assert!(error(&[22, 18, 22, 18], 5) < error(&[90, -80, 70, 5], 5));
        assert!(error(&[90, 5, 5, 5], 5) < error(&[5, 5, 5, 90], 5));
        assert_eq!(error(&[-30], 10), 40);
    }
}
