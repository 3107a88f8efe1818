//! The classic experiments with minimax and alpha-beta.

mod charts;
mod games;
mod setup;
mod speedups;
mod stepwise;
mod timing;

pub use setup::{Apparatus, Experiment};

/// Each with the names of its files.
pub const EXPERIMENTS: [(Experiment, &[&str]); 5] = [
    (timing::moves_of_a_game, &["moves.csv", "moves.svg"]),
    (timing::self_play_by_depth, &["depths.csv", "depths.svg"]),
    (games::every_pairing, &["pairing-games.csv", "pairings.csv", "pairings.svg"]),
    (games::against_random, &["random.csv", "random.svg"]),
    (speedups::one_at_a_time, &["speedups.csv", "speedups.svg"]),
];
