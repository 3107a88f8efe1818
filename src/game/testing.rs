//! Positions for tests, and the plain brute force that the fast code is checked against.

use std::collections::{HashMap, HashSet};

use proptest::test_runner::{Config, RngSeed};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::notation::Setup;
use super::{Board, Cell, Outcome, Player, Position, Rule};

pub const RULES: [Rule; 5] = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroExact];

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// An empty board such as `4x4`, or a position.
pub fn position(text: &str) -> Position {
    position_under(Rule::Freestyle, text)
}

pub fn position_under(rule: Rule, text: &str) -> Position {
    Setup::parse_board_or_position(text, None).and_then(|setup| setup.judge(rule)).unwrap()
}

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// An unfinished position with about `empty` empty cells, either side to move and often unequal counts.
/// Most have no win in one for either side, since those would test little.
pub fn random_position(board: Board, rule: Rule, empty: usize, rng: &mut impl Rng) -> Position {
    let mut cells: Vec<Cell> = board.cells().collect();
    cells.shuffle(rng);
    let (x_share, is_quiet) = (rng.random_range(0.3..0.7), rng.random_bool(0.8));
    let to_move = Player::BOTH[rng.random_range(0..2)];
    let mut stones = Vec::new();
    let mut position = Position::from_stones(board, rule, [], Some(to_move)).unwrap();
    for allows_threats in [!is_quiet, true] {
        for &cell in &cells {
            if position.empty_count() <= empty.max(1) || position.stone(cell).is_some() {
                continue;
            }
            let first = if rng.random_bool(x_share) { Player::X } else { Player::O };
            let placed = [first, first.other()].into_iter().filter(|&player| !position.wins_at(cell, player)).find_map(
                |player| {
                    let next = position.with_stone(cell, player);
                    let threatens = || {
                        next.empty_cells().any(|other| other.distance(cell) < board.k() && next.wins_at(other, player))
                    };
                    (allows_threats || !threatens()).then_some((player, next))
                },
            );
            if let Some((player, next)) = placed {
                stones.push((cell, player));
                position = next;
            }
        }
    }
    Position::from_stones(board, rule, stones, Some(to_move)).unwrap()
}

/// A renju position with a few empty cells, of which some are fouls.
pub fn crowded_renju(rng: &mut impl Rng) -> Position {
    loop {
        let size = board(["2x9x5", "6x7x5", "3x12x5"][rng.random_range(0..3)]);
        let position = random_position(size, Rule::Renju, rng.random_range(1..7), rng);
        if position.empty_count() < 8 && position.empty_cells().any(|cell| position.is_foul(cell)) {
            return position;
        }
    }
}

/// Whether O, under renju, can force a five; or a foul, where X has a fair move too or O threatens a five.
pub fn o_wins_if_x_is_spared(position: &Position) -> bool {
    if let Some(outcome) = position.outcome() {
        return outcome == Outcome::Won(Player::O);
    }
    let mut wins = position.empty_cells().map(|cell| o_wins_if_x_is_spared(&position.after(cell)));
    match position.to_move() {
        Player::O => wins.any(|wins| wins),
        Player::X if position.empty_cells().all(|cell| position.is_foul(cell)) => {
            position.empty_cells().any(|cell| position.wins_at(cell, Player::O))
        }
        Player::X => wins.all(|wins| wins),
    }
}

/// Every position that play from `start` can reach, finished ones too.
pub fn reachable(start: &Position) -> Vec<Position> {
    let (mut all, mut seen) = (vec![start.clone()], HashSet::new());
    for index in 0.. {
        let Some(position) = all.get(index).cloned() else { break };
        all.extend(
            position.legal_moves().map(|cell| position.after(cell)).filter(|next| seen.insert(next.to_string())),
        );
    }
    all
}

/// Negamax over every legal move, remembering positions and knowing nothing else.
pub struct BruteForce {
    numbers: HashMap<Cell, usize>,
    known: HashMap<(u64, Player), i32>,
}

impl BruteForce {
    pub const WIN: i32 = 1000;

    /// For positions that follow from `root`, which has at most 32 empty cells.
    pub fn new(root: &Position) -> Self {
        Self { numbers: root.empty_cells().zip(0..).collect(), known: HashMap::new() }
    }

    /// For the side to move: 0 for a draw, and `WIN` less the plies to the end for a win.
    pub fn score(&mut self, position: &Position) -> i32 {
        let key = self
            .numbers
            .iter()
            .filter_map(|(&cell, number)| Some(1 << (2 * number + position.stone(cell)?.index())))
            .sum();
        self.search(&mut position.clone(), key)
    }

    /// The mover's score for playing `cell`.
    pub fn score_of_move(&mut self, position: &Position, cell: Cell) -> i32 {
        let reply = self.score(&position.after(cell));
        reply.signum() - reply
    }

    fn search(&mut self, position: &mut Position, key: u64) -> i32 {
        let mover = position.to_move();
        match position.outcome() {
            Some(Outcome::Drawn) => return 0,
            Some(Outcome::Won(winner)) => return if winner == mover { Self::WIN } else { -Self::WIN },
            None => {}
        }
        if let Some(&score) = self.known.get(&(key, mover)) {
            return score;
        }
        let mut best = -Self::WIN;
        for cell in position.legal_moves().collect::<Vec<_>>() {
            position.play_unchecked(cell);
            let reply = self.search(position, key | 1 << (2 * self.numbers[&cell] + mover.index()));
            position.undo(cell);
            best = best.max(reply.signum() - reply);
            if best == Self::WIN - 1 {
                break;
            }
        }
        self.known.insert((key, mover), best);
        best
    }
}
