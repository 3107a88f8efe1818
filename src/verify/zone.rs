//! A relevance zone: all that a winning strategy needs of a position, so that it serves for others too.

use super::lemma::Lemma;
use super::set::Set;
use super::windows::{Loads, Windows};

/// No window can hold so many stones.
pub const NO_CAP: i8 = i8::MAX;

/// The prover wins every unfinished position that [fits](Self::fits).
#[derive(Clone)]
pub struct Zone<const N: usize> {
    /// The prover has these stones and no others.
    pub prover: Set<N>,
    pub empty: Set<N>,
    /// The opponent has at least these.
    pub kept: Set<N>,
    /// The most stones that the opponent may have in each window that holds none of the prover's.
    pub caps: Box<[i8]>,
}

impl<const N: usize> Zone<N> {
    pub fn unrestricted(prover: Set<N>, windows: &Windows<N>) -> Self {
        Self { prover, empty: Set::NONE, kept: Set::NONE, caps: vec![NO_CAP; windows.padded_len()].into() }
    }

    /// Only this position fits.
    pub fn exact(position: &Lemma<N>, windows: &Windows<N>) -> Self {
        Self { empty: position.empty, kept: position.opponent, ..Self::unrestricted(position.prover, windows) }
    }

    /// `loads` are those of `position`.
    pub fn fits(&self, position: &Lemma<N>, loads: &Loads) -> bool {
        let mut is_within_caps = true;
        loads.reaching(&self.caps, 1, |_| is_within_caps = false);
        self.prover == position.prover
            && self.empty.is_within(position.empty)
            && self.kept.is_within(position.opponent)
            && is_within_caps
    }

    /// The zone of the positions that fit this one once the prover has taken `cell`.
    pub fn before_move(mut self, cell: usize, windows: &Windows<N>) -> Self {
        let stone = Set::of([cell]);
        (self.prover, self.empty) = (self.prover - stone, self.empty | stone);
        windows.through(cell).for_each(|index| self.caps[index] = NO_CAP);
        self
    }

    /// Narrows it so that a position that fits will fit `next` after any of `replies`, which avoid its empty cells.
    /// The `others` are the rest of the cells that are not the prover's.
    pub fn cover(&mut self, replies: Set<N>, others: Set<N>, next: &Self, windows: &Windows<N>) {
        self.empty = self.empty | next.empty;
        // A lone reply is itself the stone that the next zone may want.
        self.kept = self.kept | if replies.len() == 1 { next.kept - replies } else { next.kept };
        for ((cap, next), gain) in self.caps.iter_mut().zip(&next.caps).zip(windows.meeting(replies, others)) {
            *cap = (*cap).min(next.saturating_sub(gain));
        }
    }
}
