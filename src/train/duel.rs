//! Quick pairs of games between two variants of the selective search, within this process.

use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::control::{Budget, Control, Counter, StopSignal};
use crate::eval::Weights;
use crate::game::{Board, Outcome, Player, Position, Rule};
use crate::search::{Prober, Tuning, scattered_opening};

const OPENING_NODES: u64 = 4000;
/// A game is given up once both sides see a lead of this much.
const HOPELESS: i32 = 800;
/// It is drawn after so many turns; or from a turn on, once so many values in a row are this near 0.
const LONGEST_GAME: usize = 110;
const EARLIEST_DRAW: usize = 50;
const LEVEL_TURNS: usize = 10;
const LEVEL_VALUE: i32 = 60;
/// For each microsecond that a move takes.
const TABLE_BYTES: u128 = 64;

pub struct Duel {
    pub board: Board,
    pub rule: Rule,
    /// Nodes would not do: they differ in cost, and the numbers under test decide which kinds there are.
    pub move_time: Duration,
    pub seed: u64,
}

impl Duel {
    /// Plays opening number `index` with both colours. The result is the first side's wins less its losses.
    pub fn play_pair(&self, index: u64, sides: [(&Weights, Tuning); 2]) -> i32 {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(index);
        let draw = || scattered_opening(self.board, self.rule, 3..=7, &mut rng);
        let opening = Prober::new(sides[1].0).level_opening(OPENING_NODES, draw);
        let result = |[x, o]: [usize; 2]| match self.winner(opening.position().clone(), [sides[x], sides[o]]) {
            Some(Player::X) => 1,
            Some(Player::O) => -1,
            None => 0,
        };
        result([0, 1]) - result([1, 0])
    }

    fn winner(&self, mut position: Position, sides: [(&Weights, Tuning); 2]) -> Option<Player> {
        let bytes = (self.move_time.as_micros() * TABLE_BYTES).min(64 << 20) as usize;
        let mut probers = sides.map(|(weights, tuning)| Prober::tuned(weights, tuning, bytes));
        let (mut previous, mut level_turns) = (0, 0);
        for turn in 0..LONGEST_GAME {
            let mover = position.to_move();
            match position.outcome() {
                Some(Outcome::Won(player)) => return Some(player),
                Some(_) => return None,
                None => {}
            }
            let budget = Budget { time: self.move_time, ..Budget::UNLIMITED };
            let mut counter = Counter::new(Control::new(&StopSignal::default()), budget);
            let found = probers[mover.index()].probe_until(&position, &mut counter);
            let value = found.score.value().0;
            if found.score.mate().is_some() || value.abs() >= HOPELESS && -previous * value.signum() >= HOPELESS {
                return Some(if value > 0 { mover } else { mover.other() });
            }
            level_turns = if value.abs() <= LEVEL_VALUE { level_turns + 1 } else { 0 };
            if turn >= EARLIEST_DRAW && level_turns >= LEVEL_TURNS {
                break;
            }
            previous = value;
            position.play_unchecked(found.best_move());
        }
        None
    }
}
