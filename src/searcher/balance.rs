//! One or two moves that bring any position near a given value.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::Searcher;
use super::appraiser::for_colour;
use super::halving::{cheapest, room};
use crate::control::{Budget, Control, Counter, Limits};
use crate::game::{Cell, Position, Symmetry};

/// A person is waiting, whatever the limits say.
const MOST_NODES: u64 = 300_000;
const MOST_LINES: usize = 256;
const FIRST_NODES: u64 = 150;

impl Searcher {
    /// `bias` is for the side that is now to move.
    pub(crate) fn balance(
        &mut self,
        position: &Position,
        (plies, bias): (usize, i32),
        limits: &Limits,
        control: Control,
    ) -> Vec<Cell> {
        let (moves, allowance) = (limits.allowed_moves(position), self.fixed_allowance(position, limits));
        let (mut appraiser, rng) = self.appraiser(position, limits, allowance);
        let after = |line: &[Cell]| line.iter().fold(position.clone(), |position, &cell| position.after(cell));
        let best = Counter::new(control, limits.budget(allowance)).within(Budget::nodes(MOST_NODES), |counter| {
            let lines = random_lines(position, &moves, plies, rng).take(room(counter, FIRST_NODES).min(MOST_LINES));
            let lines: Vec<Vec<Cell>> = lines.filter(|line| after(line).outcome().is_none()).collect();
            cheapest(&lines, counter, |line, counter| {
                let found = appraiser.free(&after(line), counter);
                (found.error(for_colour(position.to_move(), bias)), found.behind(line.iter().copied()))
            })
        });
        best.map_or_else(
            || vec![moves[0]],
            |best| best.actions.iter().take(plies).filter_map(|action| action.cell()).collect(),
        )
    }
}

/// Each of `moves` once, in random order; or for two plies, with random replies and without end.
fn random_lines(
    position: &Position,
    moves: &[Cell],
    plies: usize,
    rng: &mut impl Rng,
) -> impl Iterator<Item = Vec<Cell>> {
    let mut firsts = Symmetry::distinct_moves(position, moves);
    firsts.shuffle(rng);
    std::iter::from_fn(move || {
        if plies == 1 {
            return Some(vec![firsts.pop()?]);
        }
        let first = *firsts.choose(rng)?;
        Some([first].into_iter().chain(position.after(first).legal_moves().choose(rng)).collect())
    })
}
