//! A relevance zone: all that a winning strategy needs of a position, so that it serves for others too.

use super::lemma::Lemma;
use super::set::Set;

/// No window can hold so many stones.
const NO_CAP: i8 = i8::MAX;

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
    pub fn unrestricted(prover: Set<N>, windows: &[Set<N>]) -> Self {
        Self { prover, empty: Set::NONE, kept: Set::NONE, caps: vec![NO_CAP; windows.len()].into() }
    }

    /// Only this position fits.
    pub fn exact(position: &Lemma<N>, windows: &[Set<N>]) -> Self {
        Self { empty: position.empty, kept: position.opponent, ..Self::unrestricted(position.prover, windows) }
    }

    pub fn fits(&self, position: &Lemma<N>, windows: &[Set<N>]) -> bool {
        self.prover == position.prover
            && self.empty.is_within(position.empty)
            && self.kept.is_within(position.opponent)
            && loads(position, windows).all(|(index, load)| load <= self.caps[index])
    }

    /// The zone of the positions that fit this one once the prover has taken `cell`.
    pub fn before_move(mut self, cell: usize, windows: &[Set<N>]) -> Self {
        let stone = Set::of([cell]);
        (self.prover, self.empty) = (self.prover - stone, self.empty | stone);
        self.caps.iter_mut().zip(windows).filter(|(_, window)| window.meets(stone)).for_each(|(cap, _)| *cap = NO_CAP);
        self
    }

    /// Narrows it so that a position that fits will fit `next` after any of `replies`, which avoid its empty cells.
    pub fn cover(&mut self, replies: Set<N>, next: &Self, windows: &[Set<N>]) {
        self.empty = self.empty | next.empty;
        // A lone reply is itself the stone that the next zone may want.
        self.kept = self.kept | if replies.len() == 1 { next.kept - replies } else { next.kept };
        for ((cap, next), window) in self.caps.iter_mut().zip(&next.caps).zip(windows) {
            *cap = (*cap).min(next.saturating_sub(window.meets(replies).into()));
        }
    }
}

/// Each window that holds no stone of the prover, by its index, and the opponent's stones in it.
pub fn loads<const N: usize>(position: &Lemma<N>, windows: &[Set<N>]) -> impl Iterator<Item = (usize, i8)> {
    let free = windows.iter().enumerate().filter(|(_, window)| !window.meets(position.prover));
    free.map(|(index, &window)| (index, (window & position.opponent).len() as i8))
}
