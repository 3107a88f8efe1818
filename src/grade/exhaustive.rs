//! Tries every line against a player. Breadth first, so that the first game that beats it is a shortest.

use std::collections::{HashMap, HashSet};

use arrayvec::ArrayVec;

use super::examination::{Examiner, MOST_EXAMPLES};
use super::labels::{MOST_DATABASE_CELLS, database};
use super::{Grade, GradeError, Mistake};
use crate::book::Database;
use crate::game::{Cell, Outcome, Player, Position, Verdict};

/// A game so far.
#[derive(Clone)]
struct Attempt {
    /// The side of the player that is graded.
    side: Player,
    moves: ArrayVec<Cell, MOST_DATABASE_CELLS>,
    /// X's and O's, one bit for each cell.
    stones: [u16; 2],
    /// How many moves had been played when the player last gave a draw or a win away for a loss.
    lost_at: Option<usize>,
}

pub fn try_every_line<E>(examiner: &mut Examiner<E>, grade: &mut Grade) -> Result<(), GradeError<E>> {
    let board = examiner.empty.board();
    let database = database(board, examiner.empty.rule(), examiner.stop);
    examiner.check_stop()?;
    let database = &database.ok_or(GradeError::TooManyLines(board))?;
    grade.result = Some(result(database, &examiner.empty));
    let begin = |side| Attempt { side, moves: ArrayVec::new(), stones: [0; 2], lost_at: None };
    let mut attempts = Vec::from(Player::BOTH.map(begin));
    while !attempts.is_empty() {
        let (mut answers, mut seen, mut longer) = (HashMap::new(), HashSet::new(), Vec::new());
        for mut attempt in attempts {
            let position = examiner.after(&attempt.moves);
            let cells: Vec<Cell> = if position.to_move() == attempt.side {
                let (cell, loses) = match answers.get(&attempt.stones) {
                    Some(&known) => known,
                    None => judge(examiner, database, &attempt.moves, grade)?,
                };
                answers.insert(attempt.stones, (cell, loses));
                attempt.lost_at = loses.then_some(attempt.moves.len()).or(attempt.lost_at);
                vec![cell]
            } else {
                examiner.check_stop()?;
                position.legal_moves().collect()
            };
            for cell in cells {
                let mut next = attempt.clone();
                next.moves.push(cell);
                next.stones[position.to_move().index()] |= 1 << board.number(cell);
                match (position.after(cell).outcome(), next.lost_at) {
                    (None, lost_at) if seen.insert((next.side, next.stones, lost_at.is_some())) => longer.push(next),
                    (Some(Outcome::Won(winner)), Some(at)) if winner != next.side && grade.beaten_by.is_none() => {
                        let last_mistake = mistake(examiner, database, &next.moves[..at], next.moves[at]);
                        grade.beaten_by = Some((next.moves.to_vec(), last_mistake));
                    }
                    _ => {}
                }
            }
        }
        attempts = longer;
    }
    Ok(())
}

fn result(database: &Database, position: &Position) -> Verdict {
    match position.outcome() {
        Some(outcome) => Verdict::of(outcome, position.to_move()),
        None => database.probe(position).expect("legal moves reach only positions of the database").verdict(),
    }
}

/// The player's move, and whether it turns a draw or a win into a loss.
fn judge<E>(
    examiner: &mut Examiner<E>,
    database: &Database,
    moves: &[Cell],
    grade: &mut Grade,
) -> Result<(Cell, bool), GradeError<E>> {
    let (cell, position) = (examiner.ask(moves)?, examiner.after(moves));
    let (before, after) = (result(database, &position), -result(database, &position.after(cell)));
    if after < before {
        grade.mistakes += 1;
        grade.examples.extend((grade.mistakes <= MOST_EXAMPLES).then(|| mistake(examiner, database, moves, cell)));
    }
    Ok((cell, after < before && after == Verdict::Loss))
}

fn mistake<E>(examiner: &Examiner<E>, database: &Database, moves: &[Cell], played: Cell) -> Mistake {
    let position = examiner.after(moves);
    let (before, after) = (result(database, &position), -result(database, &position.after(played)));
    Mistake { keeping: database.keeping_moves(&position), position, moves: moves.to_vec(), played, before, after }
}
