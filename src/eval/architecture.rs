//! The sizes of the network's layers.

use std::fmt;
use std::str::FromStr;

use super::simd::LANES;
use crate::words::Quoted;

const WIDEST: usize = 128;

/// As text it is `windows-32-32-32`: the kind of network, and the widths of a cell and of the two layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Architecture([usize; 3]);

#[derive(Debug, thiserror::Error)]
#[error("the network {0} is unknown: expected windows-CELLS-HIDDEN-SECOND, with widths of 32, 64, 96 or {WIDEST}")]
pub struct UnknownArchitecture(Quoted);

impl Architecture {
    /// The only one that weights of versions 1 and 2 have.
    pub const NARROW: Self = Self([1; 3]);

    /// The three widths, in vectors.
    pub fn vectors(self) -> [usize; 3] {
        self.0
    }
}

impl FromStr for Architecture {
    type Err = UnknownArchitecture;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let vectors = |word: &str| (1..=WIDEST / LANES).find(|vectors| word.parse() == Ok(vectors * LANES));
        let widths = text.strip_prefix("windows-").and_then(|rest| rest.split('-').map(vectors).collect());
        let widths = widths.and_then(|widths: Vec<usize>| widths.try_into().ok());
        widths.map(Self).ok_or_else(|| UnknownArchitecture(Quoted::new(text)))
    }
}

impl fmt::Display for Architecture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [cells, hidden, second] = self.0.map(|vectors| vectors * LANES);
        write!(f, "windows-{cells}-{hidden}-{second}")
    }
}
