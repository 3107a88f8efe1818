//! Adds up the lines of match files: one that is being resumed, or the shards of one match.

use std::collections::{HashMap, HashSet};

use super::record::{Body, Entry, GameRecord, Header, MOST_ENGINES};
use super::standings::Standings;
use crate::game::Game;

#[derive(Default)]
pub struct Merge {
    pub opened: Option<(Header, Standings)>,
    pub indices: HashSet<u64>,
    /// How many games came again, and were not counted.
    pub duplicates: u64,
}

impl Merge {
    /// Takes in one line, and returns its game if that has not been seen before.
    pub fn enter<'e>(&mut self, entry: &'e Entry) -> Result<Option<&'e GameRecord>, String> {
        match (&entry.body, &mut self.opened) {
            (Body::Match(header), None) if (2..=MOST_ENGINES).contains(&header.engines.len()) => {
                self.opened = Some((header.clone(), Standings::new(header)))
            }
            (Body::Match(_), None) => return Err(format!("a match has from 2 to {MOST_ENGINES} engines")),
            (Body::Match(header), Some((first, _))) => first.check_same(header)?,
            (Body::Game(_), None) => return Err("a game comes before the line that describes the match".to_owned()),
            (Body::Game(game), Some((_, standings))) if self.indices.insert(game.index) => {
                return standings.add(game).map(|()| Some(game));
            }
            (Body::Game(_), Some(_)) => self.duplicates += 1,
        }
        Ok(None)
    }
}

/// What an earlier run of a match has played.
#[derive(Default)]
pub struct Resumption {
    pub merge: Merge,
    /// The opening of each missing game whose twin was played. Generating it again could give another, as that
    /// depends on the weights and the search.
    pub owed: HashMap<u64, Game>,
}

impl Resumption {
    pub fn enter(&mut self, entry: &Entry) -> Result<(), String> {
        if let (Some(game), Some((header, _))) = (self.merge.enter(entry)?, &self.merge.opened)
            && self.owed.remove(&game.index).is_none()
        {
            self.owed.insert(game.index ^ 1, game.replay_opening(header.board, header.rule)?);
        }
        Ok(())
    }
}
