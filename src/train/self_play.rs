//! Games of the selective search against itself, with what it thought at each move.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::eval::{Evaluator, POLICY_SCALE, Score, Weights};
use crate::game::{Board, Cell, Outcome, Player, Position, Rule};
use crate::search::{Analysis, Prober, scattered_opening};
use crate::storage::{self, JournalLine};
use crate::tactics::{MAX_PLY, Pressure, ThreatBoard};

const VERSION: u32 = 1;
/// The value recorded for a forced win.
pub const WON: i32 = 30_000;
/// Games that run this long are called drawn: their later moves teach little.
const LONGEST_GAME: usize = MAX_PLY - 28;
/// From this turn on, a game is called drawn once so many values in a row are this near 0.
const EARLIEST_DRAW: usize = 36;
const LEVEL_TURNS: usize = 8;
const LEVEL_VALUE: i32 = 90;
/// The rest of a forced win is mostly in the table, so it gets this fraction of the nodes.
const DECIDED_DIVISOR: u64 = 5;
/// How often a move is drawn from the policy, so that the data shows mistakes and their punishment too.
const EXPLORATION: f64 = 0.06;
/// There are too few openings of one stone: their games would repeat.
const OPENING_STONES: RangeInclusive<usize> = 2..=10;
/// Openings more lopsided than this give games that are over at once.
const OPENING_IMBALANCE: i32 = 240;
/// One turn in so many gives leaves. A network that learns from many more leaves than turns plays worse.
const LEAF_TURNS: usize = 3;
/// A long search strays as far from the game as so many short ones, each from a leaf of the last.
const LEAF_CHAIN: usize = 2;
/// The leaves of a position that is more decided than this teach little.
const LEAF_VALUE: i32 = 500;

/// A position that a search asked the network about: its turn, the moves from there, and the best move and value that
/// a search of its own gave. Most follow a poor move, so they are unlike the positions of a game.
pub type Leaf = (usize, Vec<Cell>, Cell, i32);

#[derive(Serialize, Deserialize)]
pub struct TrainingGame {
    pub version: u32,
    pub seed: u64,
    pub index: u64,
    pub board: Board,
    pub rule: Rule,
    /// The nodes for each move, and the weights' [`fingerprint`]. Early files record neither.
    pub nodes: Option<u64>,
    pub weights: Option<String>,
    pub opening: Vec<Cell>,
    /// The move played, the move that the search preferred, and its value for the mover.
    pub turns: Vec<(Cell, Cell, i32)>,
    pub winner: Option<Player>,
    #[serde(default)]
    pub leaves: Vec<Leaf>,
}

impl JournalLine for TrainingGame {
    const VERSION: u32 = VERSION;
    const SECOND_FIELD: &str = "seed";
}

/// Tells sets of weights apart.
pub fn fingerprint(weights: &Weights) -> String {
    storage::checksum(weights.identifying_bytes())
}

fn is_drawn(turns: &[(Cell, Cell, i32)]) -> bool {
    let is_level = || turns.iter().rev().take(LEVEL_TURNS).all(|turn| turn.2.abs() <= LEVEL_VALUE);
    turns.len() >= LONGEST_GAME || turns.len() >= EARLIEST_DRAW && is_level()
}

fn recorded_value(found: &Analysis) -> i32 {
    found.score.value().0.clamp(-WON, WON)
}

/// A search, and the moves to one of its leaves if that is worth learning.
fn search(prober: &mut Prober, position: &Position, nodes: u64) -> (Analysis, Vec<Cell>) {
    let (found, leaf) = prober.probe_for_leaf(position, nodes);
    let is_open = recorded_value(&found).abs() < LEAF_VALUE;
    (found, if is_open { leaf } else { Vec::new() })
}

pub struct SelfPlay<'w> {
    pub board: Board,
    pub rule: Rule,
    pub weights: &'w Weights,
    pub fingerprint: String,
    pub nodes: u64,
    pub seed: u64,
}

impl SelfPlay<'_> {
    /// Game number `index`. It depends on nothing but the settings and that number.
    pub fn play(&self, index: u64) -> TrainingGame {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(index);
        let mut prober = Prober::new(self.weights);
        let mut candidates = (0..12).map(|_| scattered_opening(self.board, self.rule, OPENING_STONES, &mut rng));
        let opening = candidates
            .find(|game| prober.probe(game.position(), self.nodes / 8).score.value().0.abs() <= OPENING_IMBALANCE)
            .unwrap_or_else(|| scattered_opening(self.board, self.rule, 1..=4, &mut rng));
        let mut position = opening.position().clone();
        let (mut turns, mut winner, mut leaves) = (Vec::new(), None, Vec::new());
        while position.outcome().is_none() && !is_drawn(&turns) {
            let nodes = self.nodes / if winner.is_some() { DECIDED_DIVISOR } else { 1 };
            let (found, leaf) = search(&mut prober, &position, nodes);
            let explores = found.score.mate().is_none() && rng.random_bool(EXPLORATION);
            let played =
                explores.then(|| self.plausible_move(&position, &mut rng)).flatten().unwrap_or(found.best_move());
            if turns.len() % LEAF_TURNS == 0 {
                leaves.extend(self.leaves(&mut prober, turns.len(), position.clone(), leaf));
            }
            turns.push((played, found.best_move(), recorded_value(&found)));
            let mover = position.to_move();
            winner = found.score.mate().map(|moves| if moves > 0 { mover } else { mover.other() });
            // The threat counts see the rest, so no model is ever asked about it.
            if matches!(found.score, Score::Win(..=5) | Score::Loss(..=4)) {
                break;
            }
            position.play_unchecked(played);
        }
        if let Some(Outcome::Won(player)) = position.outcome() {
            winner = Some(player);
        }
        let Self { board, rule, seed, nodes, .. } = *self;
        TrainingGame {
            version: VERSION,
            seed,
            index,
            board,
            rule,
            nodes: Some(nodes),
            weights: Some(self.fingerprint.clone()),
            opening: opening.moves().to_vec(),
            turns,
            winner,
            leaves,
        }
    }

    /// Refuses a game from a run with other settings, or with unknown ones.
    pub fn check_same_run(&self, game: &TrainingGame) -> Result<()> {
        let unknown = "its --nodes and --weights are not recorded, so it cannot be continued: play into a new file";
        let (nodes, weights) = game.nodes.zip(game.weights.as_ref()).context(unknown)?;
        let settings = |seed, board, rule, nodes, weights| json!({ "seed": seed, "board": board, "rule": rule, "nodes": nodes, "weights": weights });
        storage::check_same(
            &settings(self.seed, self.board, self.rule, self.nodes, &self.fingerprint),
            &settings(game.seed, game.board, game.rule, nodes, weights),
        )
    }

    /// The chain of leaves that starts with the moves `next` from a turn's `position`.
    fn leaves(&self, prober: &mut Prober, turn: usize, mut position: Position, mut next: Vec<Cell>) -> Vec<Leaf> {
        let (mut leaves, mut path) = (Vec::new(), Vec::new());
        while leaves.len() < LEAF_CHAIN && !next.is_empty() {
            next.iter().for_each(|&cell| position.play_unchecked(cell));
            path.extend(next);
            let found;
            (found, next) = search(prober, &position, self.nodes);
            leaves.push((turn, path.clone(), found.best_move(), recorded_value(&found)));
        }
        leaves
    }

    fn plausible_move(&self, position: &Position, rng: &mut impl Rng) -> Option<Cell> {
        let (board, mover) = (ThreatBoard::new(position), position.to_move());
        let pressure = Some(board.pressure()).filter(|&pressure| pressure != Pressure::Forced)?;
        let scores =
            Evaluator::new(self.weights.models(self.rule, self.board.k()), position, &board).all_scores(&board);
        let moves: Vec<Cell> = board.candidates(pressure).iter().filter(|&cell| !board.is_foul(cell, mover)).collect();
        // Measured from the best score, so that no weights can make the exponential overflow.
        let top = moves.iter().map(|&cell| scores[cell.index()]).max()?;
        let likelihood = |&cell: &Cell| (f64::from(scores[cell.index()] - top) / f64::from(POLICY_SCALE) / 1.3).exp();
        moves.choose_weighted(rng, likelihood).ok().copied()
    }
}
