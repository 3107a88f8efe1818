//! The selective search's transposition table: results by position, for when other moves lead to it again.
//! An entry is one atomic word, so threads share it without locks.
//!
//! A bucket is one cache line. Half of it holds the network's opinions, since each depth and each move meets many of
//! the last one's leaves again.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::score::{self, RawScore};
use crate::control::Counter;
use crate::eval::Opinion;
use crate::game::Cell;
use crate::memory::Words;
use crate::search::Bound;
use crate::search::parameters::*;

const WAYS: usize = 4;
const BUCKET_WORDS: usize = 2 * WAYS;
/// Depths are stored in quarters of a ply.
const DEPTH_STEPS: f32 = 4.0;
const NO_MOVE: u64 = 0x3ff;
const AGES: u64 = 8;

/// A depth in nine bits, rounded up.
#[inline(always)]
pub fn pack_depth(depth: f32) -> u64 {
    ((depth * DEPTH_STEPS).ceil() as u64).min(0x1ff)
}

#[inline(always)]
pub fn unpack_depth(steps: u64) -> f32 {
    steps as f32 / DEPTH_STEPS
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub score: RawScore,
    pub bound: Bound,
    pub depth: f32,
    pub best: Option<Cell>,
}

impl Entry {
    /// Whether it shows a win or a loss, and not just the absence of a quicker one.
    pub fn is_proof(self) -> bool {
        score::is_win(self.score) && self.bound != Bound::Upper
            || score::is_loss(self.score) && self.bound != Bound::Lower
    }
}

/// From the low bits up: bound 2, age 3, depth 9, move 10, score 16, key 24.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    fn holds(self, key: u64) -> bool {
        self.0 >> 40 == key & 0xff_ffff && self.0 != 0
    }

    fn age(self) -> u64 {
        self.0 >> 2 & (AGES - 1)
    }

    fn depth_steps(self) -> u64 {
        self.0 >> 5 & 0x1ff
    }

    fn best(self) -> u64 {
        self.0 >> 14 & NO_MOVE
    }
}

struct Bucket<'t> {
    entries: &'t [AtomicU64],
    opinions: &'t [AtomicU64],
}

pub struct TranspositionTable {
    words: Words,
    buckets: usize,
    age: u64,
    /// The bytes last asked of the system, and the most that may be.
    size: usize,
    limit: usize,
}

impl TranspositionTable {
    /// It takes its memory, up to `limit` bytes, when a search starts.
    pub fn new(limit: usize) -> Self {
        Self { words: Words::new(0), buckets: 1, age: 0, size: 0, limit }
    }

    /// Gives the memory back if it has more than this.
    pub fn set_limit(&mut self, limit: usize) {
        if self.size > limit {
            *self = Self::new(limit);
        }
        self.limit = limit;
    }

    /// Marks what is stored so far as first to be replaced, or starts afresh if the search needs more room.
    ///
    /// Fetching memory page by page takes a fifth of a short search, and stalls every other thread each time. Huge
    /// pages avoid that, but each takes long: so a timed search gets no more than it can use, and fetches them now,
    /// with an eye on the clock, so that no later and shorter search has to.
    pub fn start_search(&mut self, time: Option<Duration>, threads: usize, counter: &mut Counter) {
        self.age = (self.age + 1) % AGES;
        let useful = |time: Duration| {
            let bytes = time.as_micros() * TABLE_BYTES_PER_MICROSECOND * threads.min(TABLE_THREADS_COUNTED) as u128;
            // Rounding keeps a clock that gains a little from emptying the table at every move.
            bytes.next_power_of_two().min(self.limit as u128) as usize
        };
        let size = time.map_or(self.limit, useful);
        if size > self.size {
            (self.words, self.size) = (Words::new(size), size);
            let mut usable = self.words.bytes();
            if time.is_some() {
                usable = self.words.fetch(|| counter.check().is_ok());
                self.size = if usable < self.words.bytes() { usable } else { size };
            }
            self.buckets = usable / (8 * BUCKET_WORDS);
        }
    }

    /// For a search on several threads that has no time limit, and is likely to be long.
    pub fn prefer_huge_pages(&self) {
        self.words.prefer_huge_pages();
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> Bucket<'_> {
        let (entries, opinions) = self.words.bucket(key, self.buckets, BUCKET_WORDS).split_at(WAYS);
        Bucket { entries, opinions }
    }

    /// Asks the network only if its opinion is not here. A word holds the opinion below 32 bits of the key.
    #[inline(always)]
    pub fn opinion_or(&self, key: u64, ask: impl FnOnce() -> Opinion) -> Opinion {
        let word = &self.bucket(key).opinions[key as usize % WAYS];
        // With one bit always set, no key matches a word that was never written.
        let (stored, check) = (word.load(Relaxed), key as u32 | 1);
        if (stored >> 32) as u32 == check {
            return bytemuck::cast(stored as u32);
        }
        let opinion = ask();
        word.store(u64::from(check) << 32 | u64::from(bytemuck::cast::<_, u32>(opinion)), Relaxed);
        opinion
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        Words::prefetch(&self.bucket(key).entries[0]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let mut entries = self.bucket(key).entries.iter().map(|word| Packed(word.load(Relaxed)));
        let packed = entries.find(|packed| packed.holds(key))?;
        Some(Entry {
            score: RawScore::from((packed.0 >> 24) as i16),
            bound: [Bound::Exact, Bound::Upper, Bound::Lower, Bound::Exact][packed.0 as usize & 3],
            depth: unpack_depth(packed.depth_steps()),
            best: (packed.best() != NO_MOVE).then(|| Cell::from_index(packed.best() as usize)),
        })
    }

    #[inline(always)]
    pub fn put(&self, key: u64, entry: Entry) {
        let worth = |word: &&AtomicU64| match Packed(word.load(Relaxed)) {
            old if old.holds(key) => i64::MIN,
            old => old.depth_steps() as i64 - TABLE_AGE_PENALTY * ((self.age + AGES - old.age()) % AGES) as i64,
        };
        let Some(word) = self.bucket(key).entries.iter().min_by_key(worth) else { return };
        let old = Packed(word.load(Relaxed));
        let depth_steps = pack_depth(entry.depth);
        let mut best = entry.best.map_or(NO_MOVE, |cell| cell.index() as u64);
        if old.holds(key) {
            // The first depths of a search must not wipe out what the last search found.
            if !entry.is_proof() && old.depth_steps() > depth_steps + TABLE_KEEP_DEPTH {
                return;
            }
            best = if entry.best.is_some() { best } else { old.best() };
        }
        let score = u64::from(entry.score as u16);
        word.store(
            key << 40 | score << 24 | best << 14 | depth_steps << 5 | self.age << 2 | entry.bound as u64,
            Relaxed,
        );
    }
}
