//! Fresh exercises.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::error::ExplainError;
use super::explanation::Explanation;
use super::number_tree::NumberTree;
use super::request::{Request, Subject};
use crate::game::{Cell, Position};
use crate::search::Bound;
use crate::textbook::Method;

const ATTEMPTS: usize = 3000;
/// The whole tree then has at most 65 boards, which fit in a picture.
const USUAL_EMPTY_CELLS: usize = 4;

impl Request {
    /// The same request for a new subject, in which one move is best and alpha-beta skips something. A tree keeps
    /// its shape and gets new leaves; a position is played on until `empty_cells` are left.
    pub fn randomised(self, seed: u64, empty_cells: Option<usize>) -> Result<Self, ExplainError> {
        let (mut rng, mut nodes) = (ChaCha8Rng::seed_from_u64(seed), 0);
        let empty_cells = self.empty_cells(empty_cells)?;
        // The sheet, its key and the minimax version must all get the same exercise.
        let mut trial = Self { method: Method::Alphabeta, blank: false, ..self.clone() };
        for _ in 0..ATTEMPTS {
            trial.subject = match &self.subject {
                Subject::Numbers(tree) => with_new_leaves(tree.clone(), &mut rng).into(),
                Subject::Board(start) => match played_on(start, empty_cells, &mut rng) {
                    Some(position) => position.into(),
                    None => continue,
                },
            };
            let explanation = Explanation::new(&trial)?;
            let counter = &mut explanation.side_counter();
            if is_instructive(&explanation) && explanation.truth(counter).is_ok_and(|truth| truth.best_moves.len() == 1)
            {
                return Ok(Self { subject: trial.subject, seed: Some(seed), side_reason: None, ..self });
            }
            nodes += explanation.census.nodes + counter.nodes();
            if nodes > self.max_nodes {
                break;
            }
        }
        Err(ExplainError::NoExercise)
    }

    fn empty_cells(&self, wanted: Option<usize>) -> Result<usize, ExplainError> {
        let Some(position) = self.position() else {
            return wanted.map_or(Ok(0), |_| Err(ExplainError::NeedsBoard("empty")));
        };
        let (wanted, most) = (wanted.unwrap_or(USUAL_EMPTY_CELLS), position.empty_count());
        let fits = (2..=most).contains(&wanted) && position.outcome().is_none();
        if fits { Ok(wanted) } else { Err(ExplainError::EmptyCells(wanted, most)) }
    }
}

/// Something is pruned, the value is exact, and the answer is not a move that ends the game at once.
fn is_instructive(explanation: &Explanation) -> bool {
    let is_trivial = explanation.request.position().is_some() && explanation.best_line.len() < 2;
    explanation.census.skipped > 0 && explanation.bound == Bound::Exact && !is_trivial
}

fn with_new_leaves(mut tree: NumberTree, rng: &mut impl Rng) -> NumberTree {
    let most = if tree.leaves().count() <= 20 { 20 } else { 99 };
    tree.leaves_mut().for_each(|leaf| *leaf = rng.random_range(1..=most).into());
    tree
}

/// `None` if every move at some point would end the game.
fn played_on(start: &Position, empty_cells: usize, rng: &mut impl Rng) -> Option<Position> {
    let (mut position, mut cells) = (start.clone(), start.empty_cells().collect::<Vec<Cell>>());
    cells.shuffle(rng);
    while cells.len() > empty_cells {
        let quiet = cells.iter().rposition(|&cell| position.after(cell).outcome().is_none())?;
        position.play_unchecked(cells.remove(quiet));
    }
    Some(position)
}
