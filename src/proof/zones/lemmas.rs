//! The wins that are proven so far. They are filed by the attacker's stones alone, so that one is found again
//! wherever the defender's stones lie, and in any mirror image.

use std::collections::HashMap;

use super::windows::{Stones, Windows};
use super::zone::Zone;
use crate::game::{Cell, Symmetry};
use crate::tactics::CellSet;

/// How the attacker goes on.
pub enum Attack {
    /// A move that wins at once has no defences.
    Move(Cell, Box<[Defence]>),
    /// As in the image of a lemma.
    Lemma(u32, Symmetry),
}

/// A reply that needed a proof of its own. That proof's zone covers other replies too.
pub struct Defence {
    pub cell: Cell,
    /// The game ends within this many, the reply included.
    pub plies: u16,
    /// There is none after a foul.
    pub attack: Option<Attack>,
}

/// What is known of a strategy besides its moves.
pub struct Win {
    pub zone: Zone,
    /// The attacker's move, or the defender's longest resistance.
    pub first: Cell,
    /// The game ends within this many.
    pub plies: u16,
    /// The defences that it spells out, those in other lemmas not counted.
    pub size: usize,
}

pub struct Lemma {
    win: Win,
    /// The position in which it was proven.
    pub attacker: CellSet,
    pub defender: CellSet,
    pub attack: Attack,
}

#[derive(Default)]
pub struct Lemmas {
    /// Each rests only on earlier ones.
    pub all: Vec<Lemma>,
    /// By the least of the keys of the attacker's stones: its own key, and the lemma.
    by_key: HashMap<u64, Vec<(u64, u32)>>,
    pub bytes: usize,
}

impl Lemmas {
    /// Files `attack`, and gives what refers to it.
    pub fn add(&mut self, attack: Attack, win: Win, stones: &Stones) -> (Attack, Win) {
        let (index, reference) = (self.all.len() as u32, Win { zone: win.zone.clone(), size: 0, ..win });
        // The vectors and the map may be only half full, and each small allocation has its overhead.
        self.bytes += win.zone.bytes() + 2 * size_of::<Lemma>() + 2 * win.size * size_of::<Defence>();
        self.all.push(Lemma { win, attacker: stones.attacker, defender: stones.defender, attack });
        self.by_key.entry(least_key(stones)).or_default().push((stones.keys[0], index));
        (Attack::Lemma(index, Symmetry::IDENTITY), reference)
    }

    /// Those for the same stones of the attacker, each with the symmetry that takes these stones to its own.
    fn alike(&self, stones: &Stones, windows: &Windows) -> impl Iterator<Item = (u32, &Lemma, Symmetry)> {
        let candidates = self.by_key.get(&least_key(stones)).map_or(&[][..], Vec::as_slice);
        windows.images.iter().zip(&stones.keys).flat_map(move |(&(symmetry, _), key)| {
            let same = candidates.iter().filter(move |candidate| candidate.0 == *key);
            same.map(move |&(_, index)| (index, &self.all[index as usize], symmetry))
        })
    }

    /// The move that has won in the most similar position. Much of what followed it is likely to fit.
    pub fn hint(&self, stones: &Stones, windows: &Windows) -> Option<Cell> {
        let conflicts = |&(_, lemma, symmetry): &(u32, &Lemma, Symmetry)| {
            let shown = windows.image(symmetry, &stones.defender);
            (shown.len() - (shown - &lemma.win.zone.empty).len(), lemma.win.zone.empty.len())
        };
        let (_, lemma, symmetry) = self.alike(stones, windows).min_by_key(conflicts)?;
        Some(symmetry.inverse().apply(windows.board, lemma.win.first))
    }

    /// Of those that fit a position with the attacker to move, the one with the smallest zone.
    pub fn find(&self, stones: &Stones, windows: &Windows) -> Option<(Attack, Win)> {
        let fitting = self.alike(stones, windows).filter(|&(_, lemma, symmetry)| {
            lemma.win.zone.admits(stones, symmetry, windows)
                && lemma.attacker == windows.image(symmetry, &stones.attacker)
        });
        let (index, Lemma { win, .. }, symmetry) = fitting.min_by_key(|(_, lemma, _)| lemma.win.zone.empty.len())?;
        let back = symmetry.inverse();
        let (zone, first) = (win.zone.image(back, windows), back.apply(windows.board, win.first));
        Some((Attack::Lemma(index, back), Win { zone, first, plies: win.plies, size: 0 }))
    }
}

fn least_key(stones: &Stones) -> u64 {
    stones.keys.iter().copied().min().unwrap_or_default()
}
