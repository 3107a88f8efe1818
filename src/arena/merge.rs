//! Adds up the lines of match files: one that is being resumed, or the shards of one match.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};

use super::entrant::Entrant;
use super::record::{ArenaLine, Body, GameRecord, Header, MOST_ENGINES};
use super::referee::is_judged_alike;
use super::standings::Standings;
use crate::game::{History, OpeningRule};

#[derive(Default)]
pub struct Merge {
    pub opened: Option<(Header, Standings)>,
    pub indices: HashSet<u64>,
    /// How many games came again, and were not counted.
    pub duplicates: u64,
}

impl Merge {
    /// Takes in one line, and returns its game if that has not been seen before.
    pub fn enter<'e>(&mut self, entry: &'e ArenaLine) -> Result<Option<&'e GameRecord>> {
        match (&entry.body, &mut self.opened) {
            (Body::Match(header), None) if (2..=MOST_ENGINES).contains(&header.engines.len()) => {
                self.opened = Some((header.clone(), Standings::new(header)))
            }
            (Body::Match(_), None) => bail!("a match has from 2 to {MOST_ENGINES} engines"),
            (Body::Match(header), Some((first, _))) => first.check_same(header)?,
            (Body::Game(_), None) => bail!("a game comes before the line that describes the match"),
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
    pub owed: HashMap<u64, History>,
}

impl Resumption {
    /// `ours` is the match that is to go on.
    pub fn enter(&mut self, entry: &ArenaLine, ours: &Header) -> Result<()> {
        if let Body::Match(stored) = &entry.body {
            ours.check_same(stored)?;
            let mut named = ours.engines.iter().flat_map(Entrant::option_files);
            if let Some(file) = named.next().filter(|_| stored.checksums.is_none()) {
                bail!("it does not record what {} held, so it cannot be continued", file.display());
            }
        }
        let (Some(game), Some((stored, _))) = (self.merge.enter(entry)?, &self.merge.opened) else { return Ok(()) };
        let opening = game.replay_opening(stored.board, stored.rule)?;
        if let Some(tolerances) = ours.tolerances.filter(|_| stored.tolerances.is_none()) {
            let mut engines = [&game.x, &game.o].map(|name| ours.engines.iter().find(|engine| engine.name == *name));
            engines.rotate_left(opening.position().to_move().index());
            if !matches!(engines, [Some(first), Some(second)] if is_judged_alike(game, [first, second], tolerances)) {
                bail!("this game was played with another --margin or --timeout");
            }
        }
        // Under an opening rule, each game makes its own.
        if stored.opening == OpeningRule::None && self.owed.remove(&game.index).is_none() {
            self.owed.insert(game.index ^ 1, opening);
        }
        Ok(())
    }
}
