//! Every number that steers `Search=best`. None can make a result wrong, and a change to one needs a match.
//!
//! Values are 200 to a unit of log-odds, depths are in plies with fractions, and a move's *policy gap* is how far
//! its score in the move ordering lies below the first move's, in log-odds.

use std::time::Duration;

// Which method gets a position, and what share of the nodes or time that are left.

/// With this few empty cells, searching every line to the end is quick.
pub const ENDGAME_CELLS: usize = 16;
pub const SOLVABLE_CELLS: usize = 64;
/// In the units of the Erdős–Selfridge test, which proves a draw below 1.
pub const SOLVABLE_POTENTIAL: u64 = 2;
pub const SOLVER_SHARE: f64 = 0.6;
/// The search for the quickest win, or the longest defence, once the result is known.
pub const DISTANCE_SHARE: f64 = 0.5;
/// The proof that the move from that search keeps the result.
pub const RECHECK_SHARE: f64 = 0.5;
/// The search for a win by fours: its share of a node limit, of the time, and the most nodes.
pub const VCF_NODE_SHARE: f64 = 0.6;
pub const VCF_TIME_SHARE: f64 = 0.05;
pub const VCF_NODES: u64 = 1_000_000;
/// The nodes spent on a shorter one, once one is found.
pub const VCF_SHORTENING_NODES: u64 = 10_000;
/// The proof of a win or loss that the selective search has seen.
pub const CONFIRM_SHARE: f64 = 0.8;
pub const HURRIED_CONFIRM_NODES: u64 = 1500;
/// On an open board, a timed search allows it this many nodes, or as many as it took to see the result.
pub const OPEN_CONFIRM_NODES: u64 = 20_000;
/// These come on top of `Hash`, and must fit in the 20 MiB that the process may take beside it.
pub const CONFIRM_VCT_BYTES: usize = 1 << 20;
pub const CONFIRM_LEMMA_BYTES: usize = 4 << 20;
pub const TRAP_SHARE: f64 = 0.8;
pub const TRAP_TIME: Duration = Duration::from_millis(250);
/// Nodes times the cells of the board, since a node costs more on a larger one.
pub const TRAP_WORK: u64 = 1_600_000;
/// The solver's nodes when nothing but a depth limits the search, and when only `stop` does.
pub const PROOF_NODES: u64 = 400_000;
pub const ANALYSIS_PROOF_NODES: u64 = 10_000_000;

// The turns of the solver and the win prover, in the prover's nodes.

pub const FIRST_TURN_NODES: u64 = 20_000;
pub const TURN_GROWTH: u64 = 4;
/// The less likely to succeed gets this many times less.
pub const LESSER_TURN: u64 = 16;

// Aspiration windows: a first window close around the last depth's score.

pub const ASPIRATION_DEPTH: usize = 5;
/// The margin grows by the score divided by this.
pub const ASPIRATION_DIVISOR: i32 = 8;
/// A window that reaches this far is opened altogether.
pub const ASPIRATION_LIMIT: i32 = 2000;

// When to stop deepening.

/// The next depth takes about as long as all before it, so none starts after this share of the target time.
pub const SOFT_TIME_SHARE: f32 = 0.55;
pub const INSTABILITY_DECAY: f32 = 0.6;
/// More time for each recent change of the best move, up to this many.
pub const INSTABILITY_TIME: f32 = 0.5;
pub const INSTABILITY_LIMIT: f32 = 3.0;
/// A fall in the score of this size adds the whole target again.
pub const FALLING_SCORE: f32 = 150.0;
pub const FORCED_MOVE_DEPTH: usize = 4;
/// A mate this short is the shortest; a longer one gets this many more depths to shrink.
pub const SHORT_MATE_PLIES: usize = 5;
pub const MATE_DEPTHS: usize = 6;
/// How much deeper than the root a search may go that finds the rest of a mating line again.
pub const MATE_LINE_EXTRA_DEPTH: usize = 8;
/// `go mate` looks this much deeper than the mate is long, since reductions eat up depth.
pub const MATE_SEARCH_EXTRA_DEPTH: usize = 8;

// The selective search's thresholds, which unlike the numbers in `tuning` are not for SPSA.

/// How much less deep than the node a table entry may be, for a singular extension.
pub const SINGULAR_ENTRY_SLACK: f32 = 3.0;
pub const LMR_GAP_LIMIT: f32 = 6.0;
pub const ROOT_LMR_DEPTH: usize = 3;
pub const HISTORY_LIMIT: i32 = 8192;
pub const HISTORY_BONUS_LIMIT: f32 = 1500.0;

// The transposition table. Depths are in quarters of a ply here.

/// What an entry loses in worth for each search since it was stored.
pub const TABLE_AGE_PENALTY: i64 = 24;
/// Only a win or a loss replaces an entry for the same position that is this much deeper.
pub const TABLE_KEEP_DEPTH: u64 = 12;
/// Room for what a thread stores in about 25 moves, for each microsecond that one move may take.
pub const TABLE_BYTES_PER_MICROSECOND: u128 = 64;
/// More threads get no more room: there may be no cores to run them.
pub const TABLE_THREADS_COUNTED: usize = 4;

// Threads.

/// A shallower pass is over before a thread has started.
pub const FIRST_SHARED_DEPTH: usize = 5;
/// With less depth left, working twice costs less than telling each other.
pub const LEAST_SHARED_DEPTH: f32 = 1.0;
/// How much less deep than this thread would have searched another's result may be.
pub const SHARED_DEPTH_TOLERANCE: f32 = 1.0;
