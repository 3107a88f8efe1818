//! Every number that steers the search, apart from those in `tuning`. None can make a result wrong, and a change to one needs a match.
//!
//! Values are 200 to a unit of log-odds, depths are in plies with fractions, and a move's *policy gap* is how far
//! its score in the move ordering lies below the first move's, in log-odds.

/// The nodes spent on a shorter win by fours, once one is found.
pub const VCF_SHORTENING_NODES: u64 = 10_000;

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
/// The time grows by this much of what the best move's share of the nodes lacks of the usual, and shrinks likewise.
pub const EFFORT_TIME: f32 = 0.9;
pub const USUAL_EFFORT: f32 = 0.6;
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
