//! Which runs of stones win.

use std::fmt;

use super::Player;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Rule {
    /// K or more in a row wins
    #[default]
    Freestyle,
    /// exactly K wins
    Standard,
    /// X needs exactly five and loses by a foul; O needs five or more
    Renju,
    /// more than K wins, and exactly K unless enemy stones block both ends
    Caro,
    /// exactly K wins, unless enemy stones block both ends
    CaroExact,
}

impl Rule {
    pub fn name(self) -> &'static str {
        ["freestyle", "standard", "renju", "caro", "caro-exact"][self as usize]
    }

    /// Whether a maximal run of `length` stones wins for `player`.
    pub fn run_wins(self, player: Player, length: usize, k: usize, both_ends_blocked: bool) -> bool {
        let overline_wins = match self {
            Self::Freestyle | Self::Caro => true,
            Self::Standard | Self::CaroExact => false,
            Self::Renju => player == Player::O,
        };
        if length == k { !(both_ends_blocked && self.ends_can_block()) } else { length > k && overline_wins }
    }

    /// Whether a stone next to a line, not only one inside it, can stop it from winning.
    pub fn ends_can_block(self) -> bool {
        matches!(self, Self::Caro | Self::CaroExact)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
