//! A relevance zone: what a winning strategy needs of a position, so that it also wins where the defender's stones
//! lie elsewhere. The checker must arrive at the same zones; docs/certificates.md has the rules, and their reasons.

use super::windows::{Stones, Windows};
use crate::game::{Cell, Grounds, Symmetry};
use crate::tactics::CellSet;

const NO_CAP: i8 = i8::MAX;

#[derive(Clone)]
pub struct Zone {
    /// The cells that must be empty, and those that must be the defender's.
    pub empty: CellSet,
    pub kept: CellSet,
    /// The most stones that the defender may have in each window that the attacker has not blocked.
    caps: Box<[i8]>,
}

impl Zone {
    /// That of a game which the attacker has won.
    pub fn unrestricted(windows: &Windows) -> Self {
        Self::capped(NO_CAP, windows)
    }

    /// One in which the defender cannot win with one move, given that it cannot with these stones.
    pub fn without_fives(stones: &Stones, windows: &Windows) -> Self {
        let (board, most) = (windows.board, windows.board.k() as i8 - 2);
        let mut zone = Self::capped(most, windows);
        if stones.loads.iter().fold(0, |top, &load| top.max(load)) > most {
            for index in (0..windows.all.len()).filter(|&index| stones.loads[index] > most) {
                zone.caps[index] = NO_CAP;
                zone.keep(board.line(windows.all[index]), stones);
            }
        }
        zone
    }

    fn capped(cap: i8, windows: &Windows) -> Self {
        Self { empty: CellSet::default(), kept: CellSet::default(), caps: vec![cap; windows.all.len()].into() }
    }

    /// One that only this position fits.
    pub fn exact(empty: CellSet, stones: &Stones, windows: &Windows) -> Self {
        Self { empty, kept: stones.defender, ..Self::unrestricted(windows) }
    }

    pub fn heap_bytes(&self) -> usize {
        self.caps.len()
    }

    /// The defender's stones among `cells` must stay.
    fn keep(&mut self, cells: impl Iterator<Item = Cell>, stones: &Stones) {
        cells.filter(|&cell| stones.defender.contains(cell)).for_each(|cell| self.kept.insert(cell));
    }

    /// Narrows it to where a move of X is as fair, or as foul, as it is with these stones.
    pub fn rest_on(&mut self, Grounds { fixed, quiet }: Grounds, stones: &Stones, windows: &Windows) {
        self.empty |= &(CellSet::of(fixed.iter().copied()) - &stones.attacker - &stones.defender);
        self.keep(fixed.into_iter(), stones);
        for window in quiet.into_iter().flat_map(|cell| windows.through(cell)).filter(|&at| stones.loads[at] < 2) {
            self.caps[window] = self.caps[window].min(1);
        }
    }

    /// Makes it the zone of the position before the attacker's move.
    pub fn take_back(&mut self, cell: Cell, windows: &Windows) {
        self.empty.insert(cell);
        windows.through(cell).for_each(|window| self.caps[window] = NO_CAP);
    }

    /// Those of `replies` after which the position fits, given that it does after `reply`.
    pub fn covered(&self, reply: Cell, replies: &CellSet, stones: &Stones, windows: &Windows) -> CellSet {
        if self.kept.contains(reply) {
            return CellSet::of([reply]);
        }
        let mut excluded = self.empty;
        for index in stones.full_windows(&self.caps) {
            windows.all[index].cells().for_each(|cell| excluded.insert(cell));
        }
        *replies - &excluded
    }

    /// Narrows it so that the position fits `next` after each of the `covered` replies.
    pub fn cover(&mut self, covered: &CellSet, next: &Self, stones: &Stones, windows: &Windows) {
        let count = covered.len();
        self.empty |= &next.empty;
        self.kept |= &if count == 1 { next.kept - covered } else { next.kept };
        let gains = windows.meeting(covered, &stones.attacker);
        // Only the cap of a blocked window can fall below 0, and it must stay above that window's load.
        for ((cap, next), gain) in self.caps.iter_mut().zip(&next.caps).zip(&gains) {
            *cap = (*cap).min(next - gain).max(0);
        }
    }

    /// Whether the image of these stones fits, if the attacker's do. `shown` is that of the defender's.
    #[inline(always)]
    pub fn admits(&self, stones: &Stones, symmetry: Symmetry, shown: &CellSet, windows: &Windows) -> bool {
        let targets = &windows.images[symmetry.number()].1;
        let is_within_cap = |window: usize| stones.loads[window] <= self.caps[usize::from(targets[window])];
        !self.empty.meets(shown)
            && (self.kept - shown).is_empty()
            && stones.defender.iter().all(|cell| windows.through(cell).all(is_within_cap))
    }

    pub fn image(&self, symmetry: Symmetry, windows: &Windows) -> Self {
        let sources = &windows.images[symmetry.inverse().number()].1;
        Self {
            empty: windows.image(symmetry, &self.empty),
            kept: windows.image(symmetry, &self.kept),
            caps: sources.iter().map(|&window| self.caps[usize::from(window)]).collect(),
        }
    }
}
