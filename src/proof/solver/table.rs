//! The solver's transposition table. It stores whole keys, so a hit is never a guess, and threads share it.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::key::Key;
use super::node::{Justification, ProofNumbers, Status};
use crate::memory::Words;
use crate::proof::bits::Bits;
use crate::proof::certificate::Lemma;

const WAYS: usize = 4;
/// A search starts in this much of the table, because the first touch of a page costs more than a node.
const FIRST_BYTES: usize = 1 << 18;
const GROWTH: usize = 4;
/// Many holds have the same defender's stones, so they get this many buckets.
const HOLD_BUCKETS: usize = 4;
/// Past this size, huge pages repay the time that it takes to clear them.
const HUGE_PAGE_BYTES: usize = 1 << 21;

/// The first word of an entry. From the low bits up: kind 4, state 2, work 6, the proof's lemma 32, and a version
/// that is odd while a thread writes. The key and the proof's carrier, or the two numbers, follow.
#[derive(Clone, Copy, PartialEq, Eq)]
struct SlotHeader(u64);

impl SlotHeader {
    const VERSION: u64 = 1 << 44;
    const OPEN: u64 = 0;
    const FAILS: u64 = 1;
    const SUCCEEDS: u64 = 2;

    fn kind(self) -> u8 {
        self.0 as u8 & 15
    }

    fn state(self) -> u64 {
        self.0 >> 4 & 3
    }

    /// The logarithm of the nodes that the entry saves.
    fn work(self) -> u64 {
        self.0 >> 6 & 63
    }

    fn lemma(self) -> Lemma {
        Lemma((self.0 >> 12) as u32)
    }

    fn is_being_written(self) -> bool {
        self.0 & Self::VERSION != 0
    }
}

/// Holds entries of one width `N` only: a table is made for one board.
pub struct ProofTable {
    words: Words,
    pub bytes_in_use: usize,
    /// What `bytes_in_use` may grow to, and the most that has been asked of the system.
    limit: usize,
    reserved: usize,
    buckets: usize,
    /// Nodes searched since the table was made.
    pub traffic: u64,
}

impl ProofTable {
    pub fn new(bytes: usize) -> Self {
        // Room for one bucket of the widest entries.
        let words = Words::new(bytes.max(2048));
        Self {
            bytes_in_use: words.bytes().min(FIRST_BYTES),
            limit: words.bytes(),
            reserved: bytes,
            words,
            buckets: 0,
            traffic: 0,
        }
    }

    /// Starts afresh if `bytes` is more than it was made for.
    pub fn set_limit(&mut self, bytes: usize) {
        if bytes > self.reserved {
            *self = Self::new(bytes);
        }
        self.limit = bytes.clamp(self.bytes_in_use, self.words.bytes());
    }

    const fn entry_words<const N: usize>() -> usize {
        1 + 3 * N
    }

    /// Takes more of the memory into use if the part in use is filling up. Returns how many more nodes fit
    /// before it should be asked again.
    pub fn make_room<const N: usize>(&mut self) -> u64 {
        let bucket_bytes = 8 * WAYS * Self::entry_words::<N>();
        loop {
            let old_buckets = std::mem::replace(&mut self.buckets, self.bytes_in_use / bucket_bytes);
            if old_buckets != self.buckets {
                self.rehash::<N>(old_buckets);
            }
            let comfortable = (self.buckets * WAYS * 2 / 3) as u64;
            if self.bytes_in_use == self.limit {
                return u64::MAX;
            }
            if self.traffic < comfortable {
                return comfortable - self.traffic;
            }
            self.bytes_in_use = (self.bytes_in_use * GROWTH).min(self.limit);
            if self.bytes_in_use > HUGE_PAGE_BYTES {
                self.words.prefer_huge_pages();
            }
        }
    }

    /// Entries only move to later buckets, so going backwards moves each once.
    fn rehash<const N: usize>(&self, old_buckets: usize) {
        let entry_words = Self::entry_words::<N>();
        for entry in self.words.all()[..old_buckets * WAYS * entry_words].chunks_exact(entry_words).rev() {
            let header = SlotHeader(entry[0].swap(0, Relaxed));
            if header.kind() != 0 {
                let key = Key::<N> { cells: [load(&entry[1..]), load(&entry[1 + N..])], kind: header.kind() };
                self.put(&key, decode(header, load(&entry[1 + 2 * N..])), 1 << header.work());
            }
        }
    }

    #[inline(always)]
    fn bucket<const N: usize>(&self, key: &Key<N>) -> &[AtomicU64] {
        let span = if !key.is_of_hold() { 1 } else { HOLD_BUCKETS.min(self.buckets) };
        self.words.bucket(key.hash(), self.buckets / span, span * WAYS * Self::entry_words::<N>())
    }

    #[inline(always)]
    pub fn prefetch<const N: usize>(&self, key: &Key<N>) {
        self.bucket(key).iter().step_by(8).take(if key.is_of_hold() { 8 } else { 2 * N }).for_each(Words::prefetch);
    }

    #[inline(always)]
    fn has_key<const N: usize>(entry: &[AtomicU64], header: SlotHeader, key: &Key<N>) -> bool {
        load(&entry[1..]) == key.cells[0] && header.kind() == key.kind && load(&entry[1 + N..]) == key.cells[1]
    }

    #[inline(always)]
    pub fn get<const N: usize>(&self, key: &Key<N>) -> Option<Status<N>> {
        for entry in self.bucket(key).chunks_exact(Self::entry_words::<N>()) {
            let header = SlotHeader(entry[0].load(Acquire));
            if Self::has_key(entry, header, key) {
                let payload = load(&entry[1 + 2 * N..]);
                return is_intact(entry, header).then(|| decode(header, payload));
            }
        }
        None
    }

    /// Visits the holds that are filed like `key`, and whose carriers avoid `taken`.
    #[inline(always)]
    pub fn for_each_hold<const N: usize>(&self, key: &Key<N>, taken: Bits<N>, mut visit: impl FnMut(Bits<N>, Lemma)) {
        for entry in self.bucket(key).chunks_exact(Self::entry_words::<N>()) {
            let header = SlotHeader(entry[0].load(Acquire));
            let (stones, carrier) = (load(&entry[1..]), load(&entry[1 + N..]));
            let serves = (stones == key.cells[0]) & (header.kind() == key.kind) & (carrier & taken).is_empty();
            if serves && is_intact(entry, header) {
                visit(carrier, header.lemma());
            }
        }
    }

    pub fn put_hold<const N: usize>(&self, key: &Key<N>, lemma: Lemma, nodes: u64) {
        self.put(key, Status::Proven(Justification { succeeds: true, carrier: Bits::NONE, lemma }), nodes);
    }

    /// Replaces the key's own entry, or else the one that saves the least work. A proof is never reopened.
    pub fn put<const N: usize>(&self, key: &Key<N>, status: Status<N>, nodes: u64) {
        let mut work = u64::from(nodes.max(1).ilog2());
        let mut choice: Option<(&[AtomicU64], SlotHeader)> = None;
        for entry in self.bucket(key).chunks_exact(Self::entry_words::<N>()) {
            let header = SlotHeader(entry[0].load(Relaxed));
            if Self::has_key(entry, header, key) {
                if header.state() != SlotHeader::OPEN {
                    return;
                }
                work = work.max(header.work()) + u64::from(work == header.work() && work < 40);
                choice = Some((entry, header));
                break;
            }
            let worth = |header: SlotHeader| (header.kind() != 0, header.work());
            if choice.is_none_or(|(_, least)| worth(header) < worth(least)) {
                choice = Some((entry, header));
            }
        }
        let Some((entry, old)) = choice else { return };
        // If another thread is at this entry, losing ours costs only time.
        if old.is_being_written()
            || entry[0].compare_exchange(old.0, old.0 + SlotHeader::VERSION, Acquire, Relaxed).is_err()
        {
            return;
        }
        fence(Release);
        let (state, Lemma(lemma), payload) = encode(status);
        let words = key.cells[0].0.into_iter().chain(key.cells[1].0).chain(payload.0);
        entry[1..].iter().zip(words).for_each(|(slot, word)| slot.store(word, Relaxed));
        let version = (old.0 & !(SlotHeader::VERSION - 1)).wrapping_add(2 * SlotHeader::VERSION);
        entry[0].store(version | u64::from(lemma) << 12 | work << 6 | state << 4 | u64::from(key.kind), Release);
    }
}

/// Whether no thread has written to the entry since `header` was read.
#[inline(always)]
fn is_intact(entry: &[AtomicU64], header: SlotHeader) -> bool {
    fence(Acquire);
    !header.is_being_written() && entry[0].load(Relaxed) == header.0
}

#[inline(always)]
fn load<const N: usize>(words: &[AtomicU64]) -> Bits<N> {
    Bits(std::array::from_fn(|word| words[word].load(Relaxed)))
}

fn encode<const N: usize>(status: Status<N>) -> (u64, Lemma, Bits<N>) {
    match status {
        Status::Proven(Justification { succeeds, carrier, lemma }) => {
            (if succeeds { SlotHeader::SUCCEEDS } else { SlotHeader::FAILS }, lemma, carrier)
        }
        Status::Open(numbers) => {
            (SlotHeader::OPEN, Lemma::NONE, Bits([u64::from(numbers.proof) << 32 | u64::from(numbers.disproof); N]))
        }
    }
}

#[inline(always)]
fn decode<const N: usize>(header: SlotHeader, payload: Bits<N>) -> Status<N> {
    match header.state() {
        SlotHeader::OPEN => {
            Status::Open(ProofNumbers { proof: (payload.0[0] >> 32) as u32, disproof: payload.0[0] as u32 })
        }
        state => Status::Proven(Justification {
            succeeds: state == SlotHeader::SUCCEEDS,
            carrier: payload,
            lemma: header.lemma(),
        }),
    }
}
