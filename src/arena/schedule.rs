//! Which engines meet in which game. Nothing is stored for each game, so a schedule of any length is free.

use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Pairing {
    /// every engine meets every other
    #[default]
    RoundRobin,
    /// the first engine meets each of the others
    Gauntlet,
}

impl Pairing {
    pub fn pairings(self, engines: usize) -> Vec<[usize; 2]> {
        let firsts = if self == Self::Gauntlet { 1 } else { engines };
        (0..firsts).flat_map(|first| (first + 1..engines).map(move |second| [first, second])).collect()
    }
}

/// Part `index` of `count`, from 1. The two games of an opening stay together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Its part of the numbers below `end`.
    pub fn numbers(self, end: u64) -> impl Iterator<Item = u64> {
        (self.index - 1..end).step_by(self.count as usize)
    }

    pub fn size(self, end: u64) -> u64 {
        end.saturating_sub(self.index - 1).div_ceil(self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text
            .split_once('/')
            .and_then(|(index, count)| Some((index.parse::<u32>().ok()?, count.parse::<u32>().ok()?)));
        let parts = parts.filter(|&(index, count)| (1..=count).contains(&index));
        parts
            .map(|(index, count)| Self { index: index.into(), count: count.into() })
            .ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}

/// One opening between two engines: the first is player 1 in the even game.
pub struct Encounter {
    pub engines: [usize; 2],
    pub round: u64,
    pub games: Range<u64>,
}

pub struct Schedule {
    pub pairings: Vec<[usize; 2]>,
    pub games_each: u64,
    pub shard: Shard,
}

impl Schedule {
    /// The shard's encounter number `number`, from 0.
    pub fn encounter(&self, number: u64) -> Option<Encounter> {
        let (pair, pairings) = (number * self.shard.count + self.shard.index - 1, self.pairings.len() as u64);
        let round = pair / pairings;
        let games = self.games_each.saturating_sub(2 * round).min(2);
        (games > 0).then(|| Encounter {
            engines: self.pairings[(pair % pairings) as usize],
            round,
            games: 2 * pair..2 * pair + games,
        })
    }

    /// The number of games in the shard.
    pub fn games(&self) -> u64 {
        let encounters_in = |rounds: u64| self.shard.size(rounds * self.pairings.len() as u64);
        encounters_in(self.games_each / 2) + encounters_in(self.games_each.div_ceil(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_divide_the_games_and_know_their_size() {
        for (games_each, count) in [(1, 1), (7, 3), (10, 4), (2, 9)] {
            let mut all = Vec::new();
            for index in 1..=count {
                let schedule =
                    Schedule { pairings: Pairing::RoundRobin.pairings(3), games_each, shard: Shard { index, count } };
                let games: Vec<u64> = (0..)
                    .map_while(|number| schedule.encounter(number))
                    .flat_map(|encounter| encounter.games)
                    .collect();
                assert_eq!(games.len() as u64, schedule.games());
                all.extend(games);
            }
            let total = all.len();
            all.sort_unstable();
            all.dedup();
            assert_eq!((total, all.len()), (3 * games_each as usize, total));
        }
    }
}
