//! Which method gets a position, and what share of the nodes or time that are left. No number here can make a result
//! wrong, and a change to one needs a match.

use std::time::Duration;

/// With this few empty cells, searching every line to the end is quick.
pub const ENDGAME_CELLS: usize = 16;
pub const SOLVER_SHARE: f64 = 0.6;
/// The search for the quickest win, or the longest defence, once the result is known.
pub const DISTANCE_SHARE: f64 = 0.5;
/// The proof that the move from that search keeps the result.
pub const RECHECK_SHARE: f64 = 0.5;
/// The search for a win by fours: its share of a node limit, of the time, and the most nodes.
pub const VCF_NODE_SHARE: f64 = 0.6;
pub const VCF_TIME_SHARE: f64 = 0.05;
pub const VCF_NODES: u64 = 1_000_000;
/// The proof of a win or loss that the selective search has seen.
pub const CONFIRM_SHARE: f64 = 0.8;
pub const HURRIED_CONFIRM_NODES: u64 = 1500;
/// On an open board, a timed search allows it this many nodes, or as many as it took to see the result.
pub const OPEN_CONFIRM_NODES: u64 = 20_000;
/// The win prover gets turns once the selective search has had so many nodes.
pub const FINISH_AFTER_NODES: u64 = 100_000;
/// In a game, from this value on, it gets so many nodes for each of that search's.
pub const FINISH_VALUE: i32 = 800;
pub const FINISH_FACTOR: f32 = 2.0;
/// In analysis it gets as many at this value. The factor grows with the cube of the value, up to the most.
pub const ANALYSIS_FINISH_VALUE: i32 = 400;
pub const MOST_FINISH_FACTOR: f32 = 16.0;
/// This comes on top of `Hash`, and must fit in the 20 MiB that the process may take beside it.
pub const PROVER_BYTES: usize = 7 << 20;
pub const TRAP_SHARE: f64 = 0.8;
pub const TRAP_TIME: Duration = Duration::from_millis(250);
/// Nodes times the cells of the board, since a node costs more on a larger one.
pub const TRAP_WORK: u64 = 1_600_000;
/// The solver's nodes when nothing but a depth limits the search, and when only `stop` does.
pub const PROOF_NODES: u64 = 400_000;
pub const ANALYSIS_PROOF_NODES: u64 = 10_000_000;
