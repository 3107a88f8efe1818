//! What threads tell each other besides the table: which moves they are searching, and what came of them.
//!
//! Reading what another core has just written can cost half a node. So each thread writes at its own desk, and looks
//! at the others only where it has company: at the nodes that another thread is in too. A node's `level` is the
//! number of claimed moves that lead to it, and a move goes by the key of the position after it.

use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use bytemuck::Zeroable;

use super::score::{Bound, Score};
use super::table::{pack_depth, unpack_depth};
use crate::game::Cell;
use crate::tactics::MAX_PLY;

/// Levels this far apart overwrite each other's reports.
const REPORTED_LEVELS: usize = 32;
const SLOT_BITS: u32 = 7;

/// The result of a move, for the side that played it.
#[derive(Clone, Copy)]
pub struct Report {
    pub score: Score,
    pub bound: Bound,
    /// Before any reduction.
    pub depth: f32,
    pub is_reduced: bool,
}

impl Report {
    /// From the low bits up: score 16, depth 9, reduced 1, bound 2, key 36.
    fn pack(self, key: u64) -> u64 {
        let flags = (self.bound as u64) << 1 | u64::from(self.is_reduced);
        key << 28 | flags << 25 | pack_depth(self.depth) << 16 | u64::from(self.score as u16)
    }

    fn unpack(word: u64, key: u64) -> Option<Self> {
        let bound = [None, Some(Bound::AtMost), Some(Bound::AtLeast), Some(Bound::Exact)][(word >> 26 & 3) as usize];
        Some(Self {
            score: Score::from(word as i16),
            bound: bound.filter(|_| (word ^ key << 28) >> 28 == 0)?,
            depth: unpack_depth(word >> 16 & 0x1ff),
            is_reduced: word >> 25 & 1 == 1,
        })
    }
}

#[derive(Zeroable)]
#[repr(C, align(128))]
struct Desk {
    /// The deepest level on this thread's line at which it has met another.
    company: AtomicUsize,
    /// Whether there is a new report on a move that this thread has claimed.
    has_news: AtomicBool,
    /// The move being searched at each level, or 0.
    claims: [AtomicU64; MAX_PLY],
    reports: [[AtomicU64; 1 << SLOT_BITS]; REPORTED_LEVELS],
}

impl Desk {
    fn report_slot(&self, level: usize, key: u64) -> &AtomicU64 {
        &self.reports[level % REPORTED_LEVELS][(key >> (u64::BITS - SLOT_BITS)) as usize]
    }
}

/// It serves one search. Nobody waits on it: a claim or report that is missed costs time and nothing else.
pub struct Ledger {
    desks: Box<[Desk]>,
    /// For each level, the latest packed report on a principal move, and the best play after that move.
    continuations: [Mutex<(u64, Vec<Cell>)>; MAX_PLY],
}

impl Ledger {
    pub fn new(threads: usize) -> Self {
        Self { desks: bytemuck::zeroed_slice_box(threads), continuations: std::array::from_fn(|_| Mutex::default()) }
    }

    pub fn seat(&self, thread: usize) -> Seat<'_> {
        Seat { ledger: self, own: &self.desks[thread] }
    }
}

/// One thread's access to the ledger.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    ledger: &'a Ledger,
    own: &'a Desk,
}

impl<'a> Seat<'a> {
    fn others(self) -> impl Iterator<Item = &'a Desk> {
        self.ledger.desks.iter().filter(move |&desk| !std::ptr::eq(desk, self.own))
    }

    fn others_in(self, level: usize, key: u64) -> impl Iterator<Item = &'a Desk> {
        self.others().filter(move |desk| desk.claims[level].load(SeqCst) == key)
    }

    #[inline(always)]
    pub fn has_company(self, level: usize) -> bool {
        level <= self.own.company.load(Relaxed)
    }

    #[inline(always)]
    pub fn is_taken(self, level: usize, key: u64) -> bool {
        self.has_company(level) && self.others_in(level, key).next().is_some()
    }

    /// Threads that claim the same move have company in the node after it.
    #[inline(always)]
    pub fn claim(self, level: usize, key: u64) {
        if !self.has_company(level) {
            return self.own.claims[level].store(key, Relaxed);
        }
        self.own.company.store(level, Relaxed);
        // Of two threads that arrive at once, at least one must see the other.
        self.own.claims[level].store(key, SeqCst);
        for desk in self.others_in(level, key).flat_map(|other| [other, self.own]) {
            desk.company.fetch_max(level + 1, Relaxed);
        }
    }

    /// Gives up the claim at `level`, and has those who share it look for a report.
    #[inline(always)]
    pub fn release(self, level: usize) {
        let key = self.own.claims[level].load(Relaxed);
        self.own.claims[level].store(0, Relaxed);
        if self.has_company(level + 1) {
            self.others_in(level, key).for_each(|desk| desk.has_news.store(true, Release));
        }
    }

    #[inline(always)]
    pub fn take_news(self) -> bool {
        self.own.has_news.load(Relaxed) && self.own.has_news.swap(false, Acquire)
    }

    #[inline(always)]
    pub fn report(self, level: usize, key: u64, report: Report, continuation: Option<&[Cell]>) {
        let word = report.pack(key);
        if let Some(continuation) = continuation
            && let Ok(mut latest) = self.ledger.continuations[level].lock()
        {
            *latest = (word, continuation.to_vec());
        }
        self.own.report_slot(level, key).store(word, Relaxed);
    }

    /// What the other threads last reported on a move.
    pub fn reports(self, level: usize, key: u64) -> impl Iterator<Item = Report> {
        self.others().filter_map(move |desk| Report::unpack(desk.report_slot(level, key).load(Relaxed), key))
    }

    /// The continuation that came with `report`, unless a later one has replaced it.
    pub fn continuation(self, level: usize, key: u64, report: Report) -> Option<Vec<Cell>> {
        let latest = self.ledger.continuations[level].lock().ok()?;
        (latest.0 == report.pack(key)).then(|| latest.1.clone())
    }
}
