//! Moves that level a game, for opening rules under which the opponent may then swap sides.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use crate::control::{Budget, Counter};
use crate::game::{Cell, Position, Symmetry};
use crate::search::Prober;

/// The nodes for a line at first. One in `THINNING` goes up a rung, where it gets `GROWTH` times as many.
const FIRST_NODES: u64 = 150;
const THINNING: usize = 3;
const GROWTH: u64 = 4;
/// How much further from level a line may turn out to be, for each rung that it has not climbed.
const DOUBT: u32 = 10;
/// How much the value of a depth counts, beside that of the next.
const MEMORY: f32 = 0.6;

/// Moves, and how far from the aim their value is thought to be.
#[derive(Clone)]
pub struct Candidate {
    pub moves: Vec<Cell>,
    pub error: u32,
}

/// The lines that have had one amount of search.
#[derive(Default)]
struct Rung {
    waiting: Vec<Candidate>,
    promoted: usize,
    /// The errors of all that came here, in order.
    errors: Vec<u32>,
}

impl Rung {
    fn add(&mut self, line: Candidate) {
        self.errors.insert(self.errors.partition_point(|&error| error <= line.error), line.error);
        self.waiting.insert(self.waiting.partition_point(|other| other.error > line.error), line);
    }

    /// The best line that is still here, if it is among the best that came.
    fn promote(&mut self) -> Option<Candidate> {
        let places = self.errors.len() / THINNING;
        let deserves = |line: &mut Candidate| self.promoted < places && line.error <= self.errors[places - 1];
        self.waiting.pop_if(deserves).inspect(|_| self.promoted += 1)
    }
}

/// A line from below the top rung that looks more level than any on it, and the rung that it climbs to.
fn challenger(rungs: &mut [Rung]) -> Option<(usize, Candidate)> {
    let (top, lower) = rungs.split_last_mut()?;
    let bar = top.waiting.last()?.error;
    lower
        .iter_mut()
        .enumerate()
        .rev()
        .find_map(|(below, rung)| rung.waiting.pop_if(|line| line.error < bar).map(|line| (below + 1, line)))
}

/// The root mean square of the distances from `aim`, with more weight on the later values. A value that has swung with
/// the depth will swing again, so one that only happens to end near the aim is not good enough.
fn error(values: &[i32], aim: i32) -> u32 {
    let (squares, weights) = values.iter().fold((0.0, 0.0), |(squares, weights), &value| {
        (MEMORY * squares + (value.abs_diff(aim) as f32).powi(2), MEMORY * weights + 1.0)
    });
    (squares / weights).sqrt() as u32
}

/// Of `lines`, the one after which the value for the side that is now to move is nearest to `bias`. It tries new lines
/// and searches the best ones longer, until the lines or the limits run out: asynchronous successive halving. The line
/// that has come furthest may have disappointed there, so in the end those that now look better follow it.
pub fn most_level(
    position: &Position,
    mut lines: impl Iterator<Item = Vec<Cell>>,
    bias: i32,
    prober: &mut Prober,
    counter: &mut Counter,
) -> Option<Candidate> {
    let (mut rungs, mut is_halving) = (Vec::<Rung>::new(), true);
    loop {
        let mut halve = || {
            let promotion =
                rungs.iter_mut().enumerate().rev().find_map(|(below, rung)| Some((below + 1, rung.promote()?)));
            promotion.or_else(|| Some((0, Candidate { moves: lines.next()?, error: 0 })))
        };
        let next = if is_halving { halve() } else { None };
        is_halving = next.is_some();
        let Some((height, mut line)) = next.or_else(|| challenger(&mut rungs)) else { break };
        let next = line.moves.iter().fold(position.clone(), |position, &cell| position.after(cell));
        if next.outcome().is_some() {
            continue;
        }
        let (nodes, before) = (FIRST_NODES * GROWTH.pow(height as u32), counter.nodes());
        let values = counter.within(Budget::nodes(nodes), |counter| prober.values_by_depth(&next, counter));
        let is_over = counter.check().is_err();
        if is_over && height > 0 && counter.nodes() - before <= nodes / GROWTH {
            rungs[height - 1].add(line);
            break;
        }
        line.error = error(&values, if line.moves.len() % 2 == 1 { bias.saturating_neg() } else { bias });
        rungs.resize_with(rungs.len().max(height + 1), Rung::default);
        rungs[height].add(line);
        if is_over {
            break;
        }
    }
    let bests = rungs.into_iter().rev().zip(0..).filter_map(|(mut rung, lack)| Some((rung.waiting.pop()?, lack)));
    bests.min_by_key(|(line, lack)| line.error.saturating_add(DOUBT * lack)).map(|(line, _)| line)
}

/// Each of `moves` once, in random order; or for two plies, with random replies and without end.
pub fn random_lines(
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

#[cfg(test)]
mod tests {
    use super::error;

    #[test]
    fn a_steady_value_is_nearer_than_one_that_swings_to_the_aim() {
        assert!(error(&[22, 18, 22, 18], 5) < error(&[90, -80, 70, 5], 5));
        assert!(error(&[90, 5, 5, 5], 5) < error(&[5, 5, 5, 90], 5));
        assert_eq!(error(&[-30], 10), 40);
    }
}
