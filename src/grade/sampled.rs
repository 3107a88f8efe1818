//! Asks a player about proven positions from random games. They are chosen before it answers, so a seed gives every
//! player the same ones.

use std::collections::HashSet;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::examination::{Examiner, MOST_EXAMPLES};
use super::{Grade, GradeError, Mistake};
use crate::control::{Limits, StopSignal};
use crate::game::{Cell, Position, Verdict};
use crate::searcher::Searcher;

/// The nodes for proving a position, times the cells of the board, with which the cost of a node grows.
const WORK: u64 = 200_000;
/// An answer gets this many times more.
const ANSWER_EFFORT: u64 = 25;
/// So many moves are tried for one that gives the result away.
const TRIED_MOVES: usize = 4;
/// After this many useless positions in a row, the board has no more to offer.
const MOST_MISSES: usize = 500;
/// A random move is at most this far from a stone, or a large board would have no fights.
const NEAR: usize = 2;

/// A position in which a move can give the result away.
struct Question {
    moves: Vec<Cell>,
    result: Verdict,
    /// One move that keeps it.
    keeping: Cell,
}

struct Judge<'a> {
    searcher: &'a mut Searcher,
    stop: &'a StopSignal,
    nodes: u64,
}

impl Judge<'_> {
    /// The least and the most that `cell` is proven to be worth to its player.
    fn bounds(&mut self, position: &Position, cell: Cell, nodes: u64) -> (Verdict, Verdict) {
        let next = position.after(cell);
        if let Some(result) = next.outcome().map(|outcome| Verdict::of(outcome, position.to_move())) {
            return (result, result);
        }
        let found = self.searcher.solve(&next, &Limits::default().with_nodes(nodes), self.stop, |_| {});
        found.map_or((Verdict::Loss, Verdict::Win), |found| (-found.at_most, -found.at_least))
    }

    fn question(&mut self, position: &Position, moves: Vec<Cell>, rng: &mut ChaCha8Rng) -> Option<Question> {
        let found = self.searcher.solve(position, &Limits::default().with_nodes(self.nodes), self.stop, |_| {}).ok()?;
        let result = found.verdict().filter(|&result| result != Verdict::Loss)?;
        let legal: Vec<Cell> = position.legal_moves().collect();
        let mut tried = legal.choose_multiple(rng, TRIED_MOVES);
        let matters = tried.any(|&cell| self.bounds(position, cell, self.nodes).1 < result);
        matters.then_some(Question { moves, result, keeping: found.best_move })
    }
}

pub fn try_sample<E>(
    searcher: &mut Searcher,
    size: usize,
    rng: &mut ChaCha8Rng,
    examiner: &mut Examiner<E>,
    grade: &mut Grade,
) -> Result<(), GradeError<E>> {
    let board = examiner.empty.board();
    searcher.clear();
    let mut judge = Judge { searcher, stop: examiner.stop, nodes: WORK / board.area() as u64 };
    let (mut questions, mut seen, mut misses) = (Vec::new(), HashSet::new(), 0);
    while questions.len() < size && misses < MOST_MISSES {
        examiner.check_stop()?;
        let mut moves = careless_game(&examiner.empty, rng);
        moves.truncate(rng.random_range(0..moves.len()));
        let position = examiner.after(&moves);
        let question = seen.insert(position.to_string()).then(|| judge.question(&position, moves, rng)).flatten();
        misses = if question.is_some() { 0 } else { misses + 1 };
        questions.extend(question);
    }
    if questions.is_empty() {
        return Err(GradeError::NothingToAsk(board));
    }
    let effort = ANSWER_EFFORT * judge.nodes;
    for Question { moves, result: before, keeping: known } in questions {
        let (played, position) = (examiner.ask(&moves)?, examiner.after(&moves));
        let (least, after) = if played == known { (before, before) } else { judge.bounds(&position, played, effort) };
        grade.undecided += usize::from(least < before && after >= before);
        grade.mistakes += usize::from(after < before);
        if after < before && grade.mistakes <= MOST_EXAMPLES {
            let labels = judge.searcher.solve_moves(&position, &Limits::default().with_nodes(effort), judge.stop);
            let keeping = labels.into_iter().filter(|&(cell, label)| cell == known || label == Some(before));
            let keeping = keeping.map(|(cell, _)| cell).collect();
            grade.examples.push(Mistake { position, moves, played, before, after, keeping });
        }
    }
    examiner.check_stop()
}

/// A whole game between players who complete or block a line when they can, and otherwise move at random.
fn careless_game(empty: &Position, rng: &mut ChaCha8Rng) -> Vec<Cell> {
    let (mut position, mut moves) = (empty.clone(), Vec::<Cell>::new());
    while position.outcome().is_none() {
        let (legal, mover) = (position.legal_moves().collect::<Vec<_>>(), position.to_move());
        let completing = |player| legal.iter().copied().find(|&cell| position.wins_at(cell, player));
        let stone = moves.choose(rng).copied().unwrap_or(empty.board().centre());
        let near: Vec<Cell> = legal.iter().copied().filter(|cell| cell.distance(stone) <= NEAR).collect();
        let among = if near.is_empty() { &legal } else { &near };
        let cell = completing(mover).or(completing(mover.other())).unwrap_or(among[rng.random_range(0..among.len())]);
        position.play_unchecked(cell);
        moves.push(cell);
    }
    moves
}
