//! What one search is after, and when it may end.

use crate::control::Allowance;

#[derive(Clone, Copy)]
pub struct Plan {
    pub last_depth: usize,
    pub multi_pv: usize,
    pub allowance: Option<Allowance>,
    /// Whether only the move matters, so that a forced one needs no deep search.
    pub plays: bool,
    /// Whether the caller has named the moves, so that even unlikely ones deserve a search.
    pub searches_all: bool,
    /// A win within this many plies ends the search.
    pub mate_plies: Option<usize>,
    /// Whether the line of a mate must reach the end of the game.
    pub finishes_lines: bool,
}

impl Plan {
    /// For a search of which only the move and its score are wanted.
    pub const PROBE: Self = Self {
        last_depth: usize::MAX,
        multi_pv: 1,
        allowance: None,
        plays: true,
        searches_all: false,
        mate_plies: None,
        finishes_lines: false,
    };
}
