//! The numbers that steer the win prover. None can make a proof wrong. Values are 200 to a unit of log-odds.

use crate::search::Tuning;

// An attempt gives the guide up to so many nodes for a move, in searches that grow from the first size.

pub const FIRST_EFFORT: u64 = 5000;
pub const FIRST_PROPOSAL_NODES: u64 = 320;
pub const EFFORT_GROWTH: u64 = 4;
/// How many of the guide's moves are tried in one position.
pub const PROPOSALS: usize = 2;
/// With more stones than this, a position is no opening.
pub const OPENING_STONES: usize = 5;

// Guesses: moves that are tried although the guide has seen no win behind them.

/// A line may have so many.
pub const GUESSES: usize = 20;
/// The least searches after which a value may be sure, or steady.
pub const SURE_NODES: u64 = 1280;
pub const STEADY_NODES: u64 = 5000;
/// With this value, the guide's choice is compared with the move that has won in a like position.
pub const HINT_VALUE: i32 = 600;

/// How many remote replies may come before the likely ones, if the first covers too little.
pub const PASSES: usize = 4;
/// A win is filed as a lemma if it has this many defences, or took this many nodes.
pub const LEMMA_SIZE: usize = 24;
pub const LEMMA_NODES: u64 = 500;
/// A smaller proof is over before other threads have paid for their setting up.
pub const NODES_BEFORE_THREADS: u64 = 5000;

// The search over threats.

/// It stays with a move until that is so many times as hard as its rival.
pub const VCT_PATIENCE: f32 = 1.5;
/// The first guess at the work behind a four, a three, and a move that only prepares one.
pub const VCT_FOUR: f32 = 1.5;
pub const VCT_THREE: f32 = 2.5;
pub const VCT_QUIET: f32 = 6.0;
/// The value changes that by at most so many factors of e.
pub const VCT_CLAMP: f32 = 2.5;

/// The numbers that depend on how the proof starts.
pub struct Style {
    pub tuning: Tuning,
    /// From this effort on, a line may have guesses.
    pub guessing_effort: u64,
    /// The value that a guess needs after the full effort; after a shorter search; and after one that agrees with the last.
    pub promising_value: i32,
    pub sure_value: i32,
    pub steady_value: i32,
    /// The move that has won in a like position is preferred if it has this share of the best value.
    pub hint_share: f32,
    /// Whether it goes on with the same moves after a halt, or chooses again with what its table has learned.
    pub resumes: bool,
    /// The nodes of the search over threats for each of the guide's: before guessing begins, and after.
    pub vct_shares: [f32; 2],
    /// Its first guess at the work behind the move that last won.
    pub vct_killer: f32,
    /// The work grows with the policy gap, and by a factor of e for each fall of the value by this much.
    pub vct_gap: f32,
    pub vct_value_scale: f32,
}

/// A second-best guess makes the proof of an opening many times as large, so this one is slow to guess.
pub const OPENING: Style = Style {
    tuning: Tuning::OPENING,
    guessing_effort: 320_000,
    promising_value: 600,
    sure_value: 1500,
    steady_value: 1500,
    hint_share: 0.8,
    resumes: false,
    vct_shares: [2.0, 0.25],
    vct_killer: 0.5,
    vct_gap: 0.3,
    vct_value_scale: 600.0,
};

/// For puzzles, and wins from games.
pub const MIDDLE_GAME: Style = Style {
    tuning: Tuning::THOROUGH,
    guessing_effort: 80_000,
    promising_value: 900,
    sure_value: 1400,
    steady_value: 1000,
    hint_share: 0.65,
    resumes: true,
    vct_shares: [2.0, 0.5],
    vct_killer: 0.7,
    vct_gap: 0.6,
    vct_value_scale: 900.0,
};
