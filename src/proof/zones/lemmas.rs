//! The wins that are worth finding again. They are filed by the attacker's stones alone, so that one is found wherever
//! the defender's stones lie, and in any mirror image. Their strategies are in the log.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::windows::{Stones, Windows};
use super::zone::Zone;
use crate::game::{Cell, Symmetry};
use crate::tactics::CellSet;

/// How the attacker goes on.
#[derive(Clone)]
pub enum Attack {
    /// A move that wins at once has no defences.
    Move(Cell, Arc<[Defence]>),
    /// As in the image of the log's lemma with this number.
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

struct Lemma {
    number: u32,
    win: Win,
    attacker: CellSet,
    /// The least of the keys of the attacker's stones, and their own.
    keys: (u64, u64),
    /// The nodes that it took, on top of the floor of its time.
    worth: u64,
}

pub struct Lemmas {
    all: Vec<Lemma>,
    /// By the least key: the own key, and the place in `all`.
    by_key: HashMap<u64, Vec<(u64, u32)>>,
    most_bytes: usize,
    /// The greatest worth that has been forgotten. It rises, so that old lemmas give way in the end (GreedyDual).
    floor: u64,
}

impl Lemmas {
    pub fn new(most_bytes: usize) -> Self {
        Self { all: Vec::new(), by_key: HashMap::new(), most_bytes, floor: 0 }
    }

    pub fn add(&mut self, number: u32, win: Win, stones: &Stones, nodes: u64) {
        // The map may be only half full, and each small allocation has its overhead.
        const FILING_BYTES: usize = 192;
        if self.all.len() * (win.zone.heap_bytes() + size_of::<Lemma>() + FILING_BYTES) > self.most_bytes {
            self.forget_half();
        }
        let (keys, worth) = ((least_key(stones), stones.keys[0]), self.floor + nodes);
        self.all.push(Lemma { number, win, attacker: stones.attacker, keys, worth });
        self.file(self.all.len() - 1);
    }

    fn file(&mut self, index: usize) {
        let (least, own) = self.all[index].keys;
        self.by_key.entry(least).or_default().push((own, index as u32));
    }

    fn forget_half(&mut self) {
        let mut worths: Vec<u64> = self.all.iter().map(|lemma| lemma.worth).collect();
        self.floor = *worths.select_nth_unstable(self.all.len() / 2).1;
        self.all.retain(|lemma| lemma.worth > self.floor);
        self.by_key.clear();
        (0..self.all.len()).for_each(|index| self.file(index));
    }

    /// Of those that fit a position with the attacker to move, the one with the smallest zone.
    pub fn find(&self, stones: &Stones, windows: &Windows) -> Option<(Attack, Win)> {
        let candidates = self.by_key.get(&least_key(stones))?;
        let fitting = windows.images.iter().zip(&stones.keys).flat_map(|(&(symmetry, _), key)| {
            let shown = LazyCell::new(move || windows.image(symmetry, &stones.defender));
            let fits = move |lemma: &&Lemma| {
                lemma.win.zone.admits(stones, symmetry, &shown, windows)
                    && lemma.attacker == windows.image(symmetry, &stones.attacker)
            };
            let same = candidates.iter().filter(move |candidate| candidate.0 == *key);
            same.map(|&(_, index)| &self.all[index as usize]).filter(fits).map(move |lemma| (lemma, symmetry))
        });
        let (Lemma { number, win, .. }, symmetry) = fitting.min_by_key(|(lemma, _)| lemma.win.zone.empty.len())?;
        let back = symmetry.inverse();
        let (zone, first) = (win.zone.image(back, windows), back.apply(windows.board, win.first));
        Some((Attack::Lemma(*number, back), Win { zone, first, plies: win.plies, size: 0 }))
    }
}

fn least_key(stones: &Stones) -> u64 {
    stones.keys.iter().copied().min().unwrap_or_default()
}
