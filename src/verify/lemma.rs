//! What one step of a certificate states, and how it argues.

use super::set::Set;
use crate::game::Player;

/// Why a step is refused.
pub type Fault = &'static str;

pub fn require(condition: bool, fault: Fault) -> Result<(), Fault> {
    if condition { Ok(()) } else { Err(fault) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A game of lines in which only the opponent has any.
    OneSided,
    /// A game of lines in which the first to fill one wins.
    TwoSided,
    /// A position under the certificate's rule, with this player as the prover.
    Exact(Player),
}

/// That the prover wins a game, or does not lose it. A cell in none of the three sets is of use to nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lemma<const N: usize> {
    pub kind: Kind,
    pub prover_moves: bool,
    pub wins: bool,
    pub empty: Set<N>,
    pub opponent: Set<N>,
    pub prover: Set<N>,
}

impl<const N: usize> Lemma<N> {
    /// The same aim, once the side to move has taken `cell`.
    pub fn after(self, cell: usize) -> Self {
        let (stone, mut next) = (Set::of([cell]), self);
        let stones = if self.prover_moves { &mut next.prover } else { &mut next.opponent };
        *stones = *stones | stone;
        Self { prover_moves: !self.prover_moves, empty: self.empty - stone, ..next }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    Potential,
    Move,
    Replies,
    Same,
}

pub struct Inference<const N: usize> {
    pub lemma: Lemma<N>,
    pub argument: Argument,
    pub cells: Vec<usize>,
    /// Earlier lemmas: how many steps back each is, and the symmetry to see it through.
    pub premises: Vec<(usize, usize)>,
}
