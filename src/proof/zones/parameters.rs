//! The numbers that steer the win prover. None can make a proof wrong. Values are 200 to a unit of log-odds.

// Choosing a move. The nodes that have gone into one position grow by a factor with each search.

pub const FIRST_SEARCH_NODES: u64 = 240;
pub const SEARCH_GROWTH: u64 = 2;
/// A move is tried if the first search gives it this value. Each doubling of the nodes lowers that, down to the least.
pub const SURE_VALUE: i32 = 1000;
pub const VALUE_PER_DOUBLING: i32 = 100;
pub const LEAST_VALUE: i32 = -400;
/// Its proof may take so many times the nodes of the choice, and less after each doubling. Then it is given up.
pub const PATIENCE: f32 = 80.0;
pub const PATIENCE_PER_DOUBLING: f32 = 0.83;
/// The value needed rises with each move given up, and falls with each that wins: it means less in a crowded position.
pub const CAUTION_RISE: f32 = 40.0;
pub const CAUTION_FALL: f32 = 0.05;
pub const MOST_CAUTION: f32 = 700.0;
/// Below this value a win must be a surprise, so the guide prunes less.
pub const DOUBTFUL_VALUE: i32 = 500;
/// The nodes of the search over threats for each of the guide's; and the same once the value is past doubt.
pub const VCT_SHARE: f32 = 2.0;
pub const PROMISING_VCT_SHARE: f32 = 0.8;

// What the guide takes off the value for each move of the attacker: the more replies it leaves, the larger the proof.

pub const FOUR_TOLL: i32 = 25;
pub const THREAT_TOLL: i32 = 30;
pub const QUIET_TOLL: i32 = 240;

/// How many remote replies may come before the likely ones, if the first covers too little.
pub const PASSES: usize = 4;
/// A win is filed as a lemma if it has this many defences, or took this many nodes.
pub const LEMMA_SIZE: usize = 16;
pub const LEMMA_NODES: u64 = 200;
/// The least that a search for a win by fours gets in a turn. Later it gets this part of all the nodes so far.
pub const VCF_NODES: u64 = 10_000;
pub const VCF_DIVISOR: u64 = 8;
/// A smaller proof, or search, is over before other threads have paid for their setting up.
pub const NODES_BEFORE_THREADS: u64 = 5000;
pub const SHARED_SEARCH_NODES: u64 = 2500;

// The search over threats.

/// It stays with a move until that is so many times as hard as its rival.
pub const VCT_PATIENCE: f32 = 1.5;
/// The first guess at the work behind the move that last won, a four, a three, and a move that only prepares one.
pub const VCT_KILLER: f32 = 0.7;
pub const VCT_FOUR: f32 = 1.5;
pub const VCT_THREE: f32 = 3.0;
pub const VCT_QUIET: f32 = 6.0;
/// The work grows with the policy gap, and by a factor of e for each fall of the value by this much.
pub const VCT_GAP: f32 = 0.8;
pub const VCT_VALUE_SCALE: f32 = 1800.0;
/// The value changes it by at most so many factors of e.
pub const VCT_CLAMP: f32 = 2.5;
