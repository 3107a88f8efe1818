//! The exact solver. It asks two questions, "can the mover win?" and "can the opponent?", and answers each by
//! proof-number search. docs/solver.md explains the arguments that keep the search small.

mod bits;
mod freestyle;
mod geometry;
mod guess;
mod node;
mod pairing;
mod proof_search;
mod refereed;
mod table;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicU8;

use geometry::Geometry;
use node::Contest;
use proof_search::{Prover, Shared};
use table::Table;

use super::{Budget, Halted, Monitor, Progress, Verdict};
use crate::game::{Board, Cell, Outcome, Player, Position, Rule, Symmetry, Window};

/// A board is open with more than this many times 2^K lines; the Erdős–Selfridge test needs fewer than one.
const OPEN_LINES: usize = 4;

/// The shortcuts in use. Only tests turn any off, to check each alone.
#[derive(Clone, Copy, Debug)]
struct Arguments {
    forks: bool,
    pairing: bool,
    potential: bool,
    domination: bool,
    twins: bool,
    redundant_lines: bool,
    symmetry: bool,
    carriers: bool,
    one_sided: bool,
}

impl Arguments {
    const fn all(on: bool) -> Self {
        Self {
            forks: on,
            pairing: on,
            potential: on,
            domination: on,
            twins: on,
            redundant_lines: on,
            symmetry: on,
            carriers: on,
            one_sided: on,
        }
    }
}

/// What has been proven about a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    pub at_least: Verdict,
    pub at_most: Verdict,
    /// A move that secures `at_least`.
    pub best: Cell,
}

impl Solution {
    /// Nothing is proven, and the move is a win, a block, or the most central cell.
    pub fn unknown(position: &Position, moves: &[Cell]) -> Self {
        let (mover, centre) = (position.to_move(), position.board().centre());
        let rank = |&&cell: &&Cell| {
            (!position.wins_at(cell, mover), !position.wins_at(cell, mover.other()), cell.distance(centre))
        };
        let best = *moves.iter().min_by_key(rank).expect("an unfinished position has a move");
        Self { at_least: Verdict::Loss, at_most: Verdict::Win, best }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }

    pub fn progress(&self, depth: usize) -> Progress {
        let value = Verdict::Draw.clamp(self.at_least, self.at_most).value();
        let (alpha, beta) = (self.at_least.value(), self.at_most.value());
        Progress { depth, value, alpha, beta, verdict: self.verdict(), ..Progress::unsearched(self.best) }
    }
}

/// The geometry in the narrowest sets that hold the board.
enum Width {
    One(Geometry<1>),
    Two(Geometry<2>),
    Four(Geometry<4>),
    Eleven(Geometry<11>),
}

/// Solves positions of one board under one rule, and remembers what it has proven.
pub struct Solver {
    geometry: Width,
    workshop: Workshop,
}

struct Workshop {
    table: Table,
    arguments: Arguments,
    threads: usize,
}

impl Solver {
    pub fn new(board: Board, table_bytes: usize) -> Self {
        let geometry = match board.area().div_ceil(64) {
            1 => Width::One(Geometry::new(board)),
            2 => Width::Two(Geometry::new(board)),
            3 | 4 => Width::Four(Geometry::new(board)),
            _ => Width::Eleven(Geometry::new(board)),
        };
        Self {
            geometry,
            workshop: Workshop { table: Table::new(table_bytes), arguments: Arguments::all(true), threads: 1 },
        }
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.workshop.threads = threads;
    }

    /// The result of an unfinished position in which the mover must choose among `moves`, as far as the
    /// monitor's limits allow. Between the two questions, `halfway` hears what is known so far.
    pub fn solve(
        &mut self,
        position: &Position,
        moves: &[Cell],
        monitor: &mut Monitor,
        halfway: impl FnOnce(&Solution, &mut Monitor),
    ) -> Solution {
        let mover = position.to_move();
        let mut solution = Solution::unknown(position, moves);
        match self.successful_move(position, moves, mover, monitor) {
            Ok(Some(best)) => return Solution { at_least: Verdict::Win, best, ..solution },
            Ok(None) => solution.at_most = Verdict::Draw,
            Err(Halted) => return solution,
        }
        // If the first player cannot win, neither can a second player who faces an extra stone.
        let distinct = |moves: &[Cell]| Symmetry::distinct_moves(position, moves).len();
        let is_unrestricted = || distinct(moves) == distinct(&position.legal_moves().collect::<Vec<_>>());
        if position.rule() == Rule::Freestyle && position.stone_count() == 0 && is_unrestricted() {
            return Solution { at_least: Verdict::Draw, ..solution };
        }
        halfway(&solution, monitor);
        match self.successful_move(position, moves, mover.other(), monitor) {
            Ok(Some(best)) => Solution { at_least: Verdict::Draw, best, ..solution },
            Ok(None) => Solution { at_most: Verdict::Loss, ..solution },
            Err(Halted) => solution,
        }
    }

    /// One of `moves` that wins, if the mover is the `attacker`, or else one that keeps the attacker from winning.
    pub fn successful_move(
        &mut self,
        position: &Position,
        moves: &[Cell],
        attacker: Player,
        monitor: &mut Monitor,
    ) -> Result<Option<Cell>, Halted> {
        let mut open = Vec::new();
        for cell in Symmetry::distinct_moves(position, moves) {
            match position.after(cell).outcome() {
                None => open.push(cell),
                Some(outcome) if (outcome == Outcome::Won(attacker)) == (position.to_move() == attacker) => {
                    return Ok(Some(cell));
                }
                Some(_) => {}
            }
        }
        let question = Question { position, moves: &open, attacker };
        // A node costs about the square of the width.
        match &self.geometry {
            Width::One(geometry) => {
                monitor.with_stride(16, |monitor| self.workshop.answer(geometry, question, monitor))
            }
            Width::Two(geometry) => monitor.with_stride(4, |monitor| self.workshop.answer(geometry, question, monitor)),
            Width::Four(geometry) => {
                monitor.with_stride(1, |monitor| self.workshop.answer(geometry, question, monitor))
            }
            Width::Eleven(geometry) => {
                monitor.with_stride(1, |monitor| self.workshop.answer(geometry, question, monitor))
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Question<'a> {
    position: &'a Position,
    moves: &'a [Cell],
    attacker: Player,
}

impl Workshop {
    /// Works on the one-sided game and the real one in turns, since either may be the quick way to the answer.
    fn answer<const N: usize>(
        &mut self,
        geometry: &Geometry<N>,
        question: Question,
        monitor: &mut Monitor,
    ) -> Result<Option<Cell>, Halted> {
        let Question { position, attacker, .. } = question;
        let real = if position.rule() == Rule::Freestyle { Contest::Freestyle } else { Contest::Refereed(attacker) };
        let mut one_sided_may_hold = self.arguments.one_sided && refereed::needs_a_line(position, attacker);
        // Among very many lines, the defender's hopes of a one-sided hold are slim.
        let unblocked = |window: &Window| position.stones_in(*window, attacker.other()) == 0;
        let is_open = position.board().windows().filter(unblocked).count() > OPEN_LINES << position.board().k();
        let mut nodes = if is_open { 50 } else { 1000 };
        while one_sided_may_hold {
            match self.attempt(geometry, question, Contest::OneSided, nodes, monitor)? {
                Some(found) if found.is_some() != (position.to_move() == attacker) => return Ok(found),
                Some(_) => one_sided_may_hold = false,
                None => {}
            }
            let share = if is_open { nodes * 16 } else { nodes / 16 };
            if let Some(found) = self.attempt(geometry, question, real, share, monitor)? {
                return Ok(found);
            }
            nodes = nodes.saturating_mul(2).min(u64::MAX / 16);
        }
        self.attempt(geometry, question, real, u64::MAX, monitor)?.ok_or(Halted)
    }

    /// The answer in one contest, or `None` if `nodes` were not enough.
    fn attempt<const N: usize>(
        &mut self,
        geometry: &Geometry<N>,
        question: Question,
        contest: Contest,
        mut nodes: u64,
        monitor: &mut Monitor,
    ) -> Result<Option<Option<Cell>>, Halted> {
        while nodes > 0 {
            let round = Budget { nodes: self.table.make_room::<N>().min(nodes), ..Budget::UNLIMITED };
            let before = monitor.nodes();
            let found = monitor.within(round, |monitor| self.run_threads(geometry, question, contest, monitor));
            let spent = monitor.nodes() - before;
            self.table.traffic += spent;
            if found.is_some() {
                return Ok(found);
            }
            monitor.check()?;
            nodes = nodes.saturating_sub(spent.max(1));
        }
        Ok(None)
    }

    fn run_threads<const N: usize>(
        &self,
        geometry: &Geometry<N>,
        question: Question,
        contest: Contest,
        monitor: &mut Monitor,
    ) -> Option<Option<Cell>> {
        // Starting threads costs more than a small proof.
        let threads = if self.table.traffic < 1000 { 1 } else { self.threads };
        let busy = (threads > 1).then(|| std::array::from_fn(|_| AtomicU8::new(0)));
        let shared = Shared { geometry, table: &self.table, arguments: self.arguments, busy: busy.as_ref() };
        let answers = monitor.race(0..threads, |_, monitor| {
            Prover::new(&shared, question.position, question.attacker).prove(contest, question.moves, monitor)
        });
        answers.into_iter().find_map(Result::ok)
    }
}
