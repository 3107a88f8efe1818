//! Plays a schedule on several threads, each with engine processes of its own.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crossbeam_channel::Sender;
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::schedule::Schedule;
use super::{Client, GameRecord, Header, Openings, Referee, Tolerances};
use crate::game::Position;
use crate::search::StopSignal;

pub struct Tournament<'a> {
    pub header: &'a Header,
    pub schedule: Schedule,
    pub openings: &'a Openings,
    pub tolerances: Tolerances,
    /// The indices of games that an earlier run has played.
    pub done: &'a HashSet<u64>,
    pub stop: &'a StopSignal,
}

impl Tournament<'_> {
    /// Hands each game to `finished` as it ends, until the schedule is done, `stop` is raised or something fails.
    pub fn run(
        &self,
        concurrency: usize,
        mut finished: impl FnMut(GameRecord) -> Result<(), String>,
    ) -> Result<(), String> {
        let next = &AtomicU64::new(0);
        let (sender, games) = crossbeam_channel::bounded(concurrency);
        std::thread::scope(|scope| {
            let start = |sender| {
                crate::search::thread("game").spawn_scoped(scope, move || self.play_games(next, &sender)).map(drop)
            };
            let started = vec![sender; concurrency]
                .into_iter()
                .try_for_each(start)
                .map_err(|error| format!("cannot start a thread: {error}"));
            let outcome = started.and_then(|()| games.into_iter().try_for_each(|game| finished(game?)));
            outcome.inspect_err(|_| self.stop.raise())
        })
    }

    fn play_games(&self, next: &AtomicU64, results: &Sender<Result<GameRecord, String>>) {
        let Header { board, rule, seed, engines, .. } = self.header;
        let empty = Position::empty(*board, *rule);
        let mut clients: Vec<Client> = engines.iter().map(|entrant| Client::new(entrant, self.stop)).collect();
        while let Some(encounter) = self.schedule.encounter(next.fetch_add(1, Relaxed)) {
            let mut opening = None;
            for index in encounter.games.filter(|index| !self.done.contains(index)) {
                let opening = opening.get_or_insert_with(|| self.openings.for_round(&empty, encounter.round, *seed));
                let mut clients = clients.get_disjoint_mut(encounter.engines).expect("an engine never meets itself");
                clients.rotate_left((index % 2) as usize);
                let mut rng = ChaCha8Rng::seed_from_u64(!*seed);
                rng.set_stream(index);
                let game = Referee { clients, tolerances: self.tolerances }.play(opening, index, rng.next_u64());
                if game.transpose().is_none_or(|game| results.send(game).is_err()) || self.stop.is_raised() {
                    return;
                }
            }
        }
    }
}
