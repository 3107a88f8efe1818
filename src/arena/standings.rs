//! The running score of a match.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, anyhow};

use super::record::{GameRecord, Header, Reason};
use super::repeats::{Fingerprint, Novelty, Repeats};
use super::statistics::{Pairs, Sprt};
use crate::words::Quoted;

/// One engine's results against one opponent, or against all.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Losses, draws and wins: indexed by half-points.
    pub games: [u64; 3],
    pub pairs: Pairs,
    /// The pairs that are evidence, from which all statistics come.
    pub samples: Pairs,
    pub distinct_pairs: u64,
}

impl Tally {
    pub fn count(&self) -> u64 {
        self.games.iter().sum()
    }
}

#[derive(Clone, Default)]
pub struct Standing {
    pub total: Tally,
    /// By opponent; only those that it has met.
    pub against: BTreeMap<usize, Tally>,
    pub forfeits: BTreeMap<Reason, u64>,
}

/// A game whose twin is still to come.
struct Unpaired {
    /// Player 1 and player 2.
    engines: [usize; 2],
    /// Player 1's half-points.
    points: usize,
    fingerprint: Fingerprint,
}

pub struct Standings {
    pub header: Header,
    /// In the header's order.
    pub engines: Vec<Standing>,
    /// How many games were ended by each kind of adjudication.
    pub adjudicated: BTreeMap<Reason, u64>,
    numbers: HashMap<String, usize>,
    unpaired: HashMap<u64, Unpaired>,
    repeats: Repeats,
}

impl Standings {
    pub fn new(header: &Header) -> Self {
        Self {
            header: header.clone(),
            engines: vec![Standing::default(); header.engines.len()],
            adjudicated: BTreeMap::new(),
            numbers: header.engines.iter().map(|engine| engine.name.clone()).zip(0..).collect(),
            unpaired: HashMap::new(),
            repeats: Repeats::default(),
        }
    }

    pub fn add(&mut self, game: &GameRecord) -> Result<()> {
        let find = |name: &String| {
            let unknown = || anyhow!("{} is not an engine of this match", Quoted::new(name));
            self.numbers.get(name).copied().ok_or_else(unknown)
        };
        let mut engines = [find(&game.x)?, find(&game.o)?];
        engines.rotate_left(game.first_colour().index());
        let [first, second] = engines;
        let points = game.winner.map_or(1, |winner| if winner == game.first_colour() { 2 } else { 0 });
        let played = Unpaired { engines, points, fingerprint: Fingerprint::of(game, &self.header)? };
        self.update(first, second, |tally| tally.games[points] += 1);
        self.update(second, first, |tally| tally.games[2 - points] += 1);
        match self.unpaired.remove(&(game.index ^ 1)).filter(|twin| twin.engines == [second, first]) {
            Some(twin) if game.index.is_multiple_of(2) => self.add_pair(&played, &twin),
            Some(twin) => self.add_pair(&twin, &played),
            None => drop(self.unpaired.insert(game.index, played)),
        }
        if game.reason.is_forfeit() {
            *self.engines[if points == 0 { first } else { second }].forfeits.entry(game.reason).or_default() += 1;
        } else if game.reason.is_adjudication() {
            *self.adjudicated.entry(game.reason).or_default() += 1;
        }
        Ok(())
    }

    fn add_pair(&mut self, even: &Unpaired, odd: &Unpaired) {
        let ([first, second], points) = (even.engines, even.points + 2 - odd.points);
        let Novelty { is_distinct, mut samples } =
            self.repeats.add(Fingerprint::pair(even.fingerprint, odd.fingerprint), points);
        for (engine, opponent, points) in [(first, second, points), (second, first, 4 - points)] {
            self.update(engine, opponent, |tally| {
                tally.pairs[points] += 1;
                tally.distinct_pairs += u64::from(is_distinct);
                tally.samples.iter_mut().zip(samples).for_each(|(count, more)| *count += more);
            });
            samples.reverse();
        }
    }

    fn update(&mut self, engine: usize, opponent: usize, change: impl Fn(&mut Tally)) {
        let Standing { total, against, .. } = &mut self.engines[engine];
        change(total);
        change(against.entry(opponent).or_default());
    }

    /// A figure of the whole match, in which each game has two engines.
    pub fn sum(&self, figure: impl Fn(&Tally) -> u64) -> u64 {
        self.engines.iter().map(|engine| figure(&engine.total)).sum::<u64>() / 2
    }

    pub fn games(&self) -> u64 {
        self.sum(Tally::count)
    }

    pub fn is_decided(&self, sprt: &Sprt) -> bool {
        sprt.decision(self.engines[0].total.samples).is_some()
    }
}
