//! Runs a review's searches on several threads, and yet repeats exactly.
//!
//! Each thread has a searcher of its own, and takes every nth search of a batch, so no result depends on timing. Work
//! that needs searches is written as if it had their results, and is run again until it has asked for nothing new.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::ScoredLine;
use crate::control::{Limits, StopSignal, side_by_side};
use crate::game::{Cell, Position};
use crate::proof::is_within_reach;
use crate::searcher::{Searcher, Settings};

/// In eighths of the nodes: a first look at a position of the game, and the search that may follow it.
const GLANCE: u64 = 3;
const AFTER_GLANCE: u64 = 6;

/// One search.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Errand {
    position: String,
    /// The moves to choose from; none means all.
    moves: Vec<Cell>,
    nodes: u64,
    played: Option<Cell>,
}

impl Errand {
    /// The move that was played takes its value from the next position, so a search that agrees with it can be short.
    fn run(&self, position: &Position, searcher: &mut Searcher, stop: &StopSignal) -> Option<ScoredLine> {
        let mut search = |nodes: u64| {
            let limits = Limits::default().with_nodes(nodes.max(1)).with_moves(self.moves.iter().copied());
            let found = searcher.search(position, &limits, stop, |_| {}).ok().filter(|_| !stop.is_raised())?;
            Some(ScoredLine::of(position, &found, searcher.rests_on_no_pass(position, &limits, &found, stop)))
        };
        let Some(played) = self.played.filter(|_| !is_within_reach(position)) else { return search(self.nodes) };
        match search(self.nodes / 8 * GLANCE)? {
            line if line.is_proven => Some(line),
            line if line.is_forced() => search(self.nodes),
            line if line.cells[0] == played => Some(line),
            _ => search(self.nodes / 8 * AFTER_GLANCE),
        }
    }
}

pub struct Crew<'a> {
    searchers: Vec<Searcher>,
    nodes: u64,
    stop: &'a StopSignal,
    /// Hears how many searches have been finished.
    on_progress: &'a mut dyn FnMut(usize),
    known: HashMap<Errand, ScoredLine>,
    wanted: Vec<(Position, Errand)>,
}

impl<'a> Crew<'a> {
    pub fn new(settings: &Settings, nodes: u64, stop: &'a StopSignal, on_progress: &'a mut dyn FnMut(usize)) -> Self {
        let own = Settings { threads: 1, hash_bytes: settings.hash_bytes / settings.threads, ..settings.clone() };
        let searchers = (0..settings.threads).map(|_| Searcher::new(own.clone())).collect();
        Self { searchers, nodes, stop, on_progress, known: HashMap::new(), wanted: Vec::new() }
    }

    /// The best line among `moves`, or among all if there are none; or `None` until that has been searched.
    pub fn search(&mut self, position: &Position, moves: &[Cell], effort: u64) -> Option<ScoredLine> {
        let (moves, nodes) = (moves.to_vec(), self.nodes.saturating_mul(effort));
        self.ask(position, Errand { position: position.to_string(), moves, nodes, played: None })
    }

    /// The same for a position of the game, in which a move may have been played.
    pub fn search_played(&mut self, position: &Position, played: Option<Cell>) -> Option<ScoredLine> {
        self.ask(position, Errand { position: position.to_string(), moves: Vec::new(), nodes: self.nodes, played })
    }

    fn ask(&mut self, position: &Position, errand: Errand) -> Option<ScoredLine> {
        let known = ScoredLine::finished(position).or_else(|| self.known.get(&errand).cloned());
        if known.is_none() && self.wanted.iter().all(|(_, other)| *other != errand) {
            self.wanted.push((position.clone(), errand));
        }
        known
    }

    /// What `work` gives once all its searches are there, unless the review is stopped.
    pub fn settled<T>(&mut self, work: impl Fn(&mut Self) -> Option<T>) -> Option<T> {
        loop {
            let result = work(self);
            if self.wanted.is_empty() {
                return result;
            }
            self.run()?;
        }
    }

    fn run(&mut self) -> Option<()> {
        let (wanted, done) = (std::mem::take(&mut self.wanted), AtomicUsize::new(self.known.len()));
        let (stop, count, on_progress) = (self.stop, self.searchers.len(), &mut self.on_progress);
        let members = self.searchers.iter_mut().enumerate().take(wanted.len()).collect();
        let work = |(place, searcher): &mut (usize, &mut Searcher), tick: &mut dyn FnMut()| {
            let searched = share(&wanted, *place, count).map(|(position, errand)| {
                let line = errand.run(position, searcher, stop)?;
                done.fetch_add(1, Relaxed);
                tick();
                Some((errand.clone(), line))
            });
            searched.collect::<Option<Vec<_>>>()
        };
        let results = side_by_side(members, work, &mut || on_progress(done.load(Relaxed)));
        results.into_iter().try_for_each(|lines| lines.map(|lines| self.known.extend(lines)))?;
        (!stop.is_raised()).then_some(())
    }
}

/// The batch is dealt to and fro, so that no thread gets all the positions of the weaker player, which take longer.
fn share<T>(batch: &[T], place: usize, count: usize) -> impl Iterator<Item = &T> {
    let hands = batch.chunks(count).enumerate();
    hands.filter_map(move |(round, hand)| hand.get(if round % 2 == 0 { place } else { count - 1 - place }))
}
