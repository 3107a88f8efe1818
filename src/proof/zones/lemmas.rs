//! The wins that are worth finding again. They are filed by the attacker's stones alone, so that one is found wherever
//! the defender's stones lie, and in any mirror image. Their strategies are in the log.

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
    /// That of the attacker's stones.
    key: u64,
    /// The nodes that it took, on top of the floor of its time.
    worth: u64,
}

pub struct Lemmas {
    /// By the least of the keys of the attacker's stones; the smallest zones first.
    by_key: HashMap<u64, Vec<Lemma>>,
    count: usize,
    most_bytes: usize,
    /// The greatest worth that has been forgotten. It rises, so that old lemmas give way in the end (GreedyDual).
    floor: u64,
}

impl Lemmas {
    pub fn new(most_bytes: usize) -> Self {
        Self { by_key: HashMap::new(), count: 0, most_bytes, floor: 0 }
    }

    pub fn add(&mut self, number: u32, win: Win, stones: &Stones, nodes: u64) {
        // The map may be only half full, and each small allocation has its overhead.
        const FILING_BYTES: usize = 128;
        if self.count * (win.zone.heap_bytes() + size_of::<Lemma>() + FILING_BYTES) > self.most_bytes {
            self.forget_half();
        }
        let alike = self.by_key.entry(least_key(stones)).or_default();
        let place = alike.partition_point(|lemma| lemma.win.zone.empty.len() <= win.zone.empty.len());
        alike.reserve_exact(1);
        alike.insert(
            place,
            Lemma { number, win, attacker: stones.attacker, key: stones.keys[0], worth: self.floor + nodes },
        );
        self.count += 1;
    }

    fn forget_half(&mut self) {
        let mut worths: Vec<u64> = self.by_key.values().flatten().map(|lemma| lemma.worth).collect();
        self.floor = *worths.select_nth_unstable(self.count / 2).1;
        self.count = worths.iter().filter(|&&worth| worth > self.floor).count();
        self.by_key.retain(|_, alike| {
            alike.retain(|lemma| lemma.worth > self.floor);
            alike.shrink_to_fit();
            !alike.is_empty()
        });
    }

    /// Of those that fit a position with the attacker to move, the one with the smallest zone.
    pub fn find(&self, stones: &Stones, windows: &Windows) -> Option<(Attack, Win)> {
        let (alike, mut shown) = (self.by_key.get(&least_key(stones))?, [None; 8]);
        let (Lemma { number, win, .. }, symmetry) = alike.iter().find_map(|lemma| {
            let same = windows.images.iter().zip(&stones.keys).filter(|(_, key)| **key == lemma.key);
            let symmetry = same.map(|(image, _)| image.0).find(|&symmetry| {
                let shown = shown[symmetry.number()].get_or_insert_with(|| windows.image(symmetry, &stones.defender));
                lemma.win.zone.admits(stones, symmetry, shown, windows)
                    && lemma.attacker == windows.image(symmetry, &stones.attacker)
            });
            Some((lemma, symmetry?))
        })?;
        let back = symmetry.inverse();
        let (zone, first) = (win.zone.image(back, windows), back.apply(windows.board, win.first));
        Some((Attack::Lemma(*number, back), Win { zone, first, plies: win.plies, size: 0 }))
    }
}

fn least_key(stones: &Stones) -> u64 {
    stones.keys.iter().copied().min().unwrap_or_default()
}
