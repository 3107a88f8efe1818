//! The numbers that steer the win prover. None can make a proof wrong. Values are 200 to a unit of log-odds.

// An attempt gives the guide up to so many nodes for a move, in searches that grow from the first size.

pub const FIRST_EFFORT: u64 = 5000;
pub const FIRST_PROPOSAL_NODES: u64 = 320;
pub const EFFORT_GROWTH: u64 = 4;
/// How many of the guide's moves are tried in one position.
pub const PROPOSALS: usize = 2;
/// With more stones than this, the position may be a puzzle, and the guide is tuned for that, not for an opening.
pub const OPENING_STONES: usize = 5;
/// With this value for the side to move, little work goes into a win for the other.
pub const FAVOURITE_VALUE: i32 = 300;

// Guesses: moves that are tried although the guide has seen no win behind them.

pub struct Guessing {
    /// From this effort on, a line may have guesses.
    pub effort: u64,
    /// The value that one needs after the full effort.
    pub value: i32,
}

/// In an opening, a second-best guess makes the proof many times as large, so it pays to look longer.
pub const OPENING_GUESSING: Guessing = Guessing { effort: 320_000, value: 600 };
pub const LATER_GUESSING: Guessing = Guessing { effort: 80_000, value: 900 };
pub const GUESSES: usize = 20;
/// A shorter search will do from this size on, if it gives this value; or this one, and the same move as the last.
pub const SURE_NODES: u64 = 5000;
pub const SURE_VALUE: i32 = 1400;
pub const STEADY_VALUE: i32 = 1000;
/// A move that has won in a like position is preferred if the best has this value, and it has this share of that.
pub const HINT_VALUE: i32 = 600;
pub const HINT_SHARE: f32 = 0.65;

/// How many remote replies may come before the likely ones, if the first covers too little.
pub const PASSES: usize = 4;
/// A win is filed as a lemma if it has this many defences, or took this many nodes.
pub const LEMMA_SIZE: usize = 24;
pub const LEMMA_NODES: u64 = 500;
/// A smaller proof is over before other threads have paid for their setting up.
pub const NODES_BEFORE_THREADS: u64 = 5000;

// The search over threats.

/// Its nodes for each of the guide's: before guessing begins, and after.
pub const VCT_SHARES: [f32; 2] = [2.0, 0.5];
/// It stays with a move until that is so many times as hard as its rival.
pub const VCT_PATIENCE: f32 = 1.5;
/// The first guess at the work behind a four, a three, a move that only prepares one, and the move that last won.
pub const VCT_FOUR: f32 = 1.5;
pub const VCT_THREE: f32 = 2.5;
pub const VCT_QUIET: f32 = 6.0;
pub const VCT_KILLER: f32 = 0.7;
/// It grows with the policy gap, and by a factor of e for each fall of the value by this much, up to so many.
pub const VCT_GAP: f32 = 0.6;
pub const VCT_VALUE_SCALE: f32 = 900.0;
pub const VCT_CLAMP: f32 = 2.5;
