//! Plays a schedule on several threads, each with engine processes of its own.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crossbeam_channel::Sender;
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::client::Client;
use super::dealer::Dealer;
use super::openings::Openings;
use super::pauses::Pauses;
use super::record::{GameRecord, Header, Tolerances};
use super::referee::Referee;
use super::schedule::Schedule;
use crate::control::StopSignal;
use crate::game::Game;

/// A referee that is stopped in this many tries at one game will never see it through.
const MOST_TRIES: usize = 20;

pub struct Tournament<'a> {
    pub header: &'a Header,
    pub schedule: Schedule,
    pub openings: &'a Openings,
    pub tolerances: Tolerances,
    /// The indices of games that an earlier run has played.
    pub done: &'a HashSet<u64>,
    /// By index, the openings of games whose twins it has played.
    pub owed: &'a HashMap<u64, Game>,
    pub stop: &'a StopSignal,
}

impl<'a> Tournament<'a> {
    /// Hands each game to `finished` as it ends, until the schedule is done, `stop` is raised or something fails.
    pub fn run(
        &self,
        concurrency: usize,
        mut finished: impl FnMut(GameRecord) -> Result<(), String>,
    ) -> Result<(), String> {
        let (next, dealer) = (&AtomicU64::new(0), &Dealer::new(self.header, self.openings));
        let pauses = &*Pauses::watch().map_err(|error| format!("cannot watch the clock: {error}"))?;
        let clients: Vec<Client> = self.header.engines.iter().map(|entrant| Client::new(entrant, self.stop)).collect();
        let (sender, games) = crossbeam_channel::bounded(concurrency);
        std::thread::scope(|scope| {
            let start = |sender| {
                let clients = clients.iter().map(Client::sibling).collect();
                let play = move || self.play_games(clients, dealer, next, pauses, &sender);
                crate::control::thread("game").spawn_scoped(scope, play).map(drop)
            };
            let started = vec![sender; concurrency]
                .into_iter()
                .try_for_each(start)
                .map_err(|error| format!("cannot start a thread: {error}"));
            let outcome = started.and_then(|()| games.into_iter().try_for_each(|game| finished(game?)));
            outcome.inspect_err(|_| self.stop.raise())
        })
    }

    fn play_games(
        &self,
        mut clients: Vec<Client<'a>>,
        dealer: &Dealer,
        next: &AtomicU64,
        pauses: &Pauses,
        results: &Sender<Result<GameRecord, String>>,
    ) {
        while let Some(encounter) = self.schedule.encounter(next.fetch_add(1, Relaxed)) {
            let mut opening = None;
            for index in encounter.games.filter(|index| !self.done.contains(index)) {
                let opening = opening.get_or_insert_with(|| {
                    self.owed.get(&index).cloned().unwrap_or_else(|| dealer.opening(encounter.round))
                });
                let mut clients = clients.get_disjoint_mut(encounter.engines).expect("an engine never meets itself");
                clients.rotate_left((index % 2) as usize);
                let game = self.play_game(clients, opening, index, pauses);
                if game.transpose().is_none_or(|game| results.send(game).is_err()) || self.stop.is_raised() {
                    return;
                }
            }
        }
    }

    /// A game in which the referee stood still is played again, since its times, and any forfeit, are not the engines'.
    fn play_game(
        &self,
        [x, o]: [&mut Client<'a>; 2],
        opening: &Game,
        index: u64,
        pauses: &Pauses,
    ) -> Result<Option<GameRecord>, String> {
        let mut rng = ChaCha8Rng::seed_from_u64(!self.header.seed);
        rng.set_stream(index);
        let seed = rng.next_u64();
        for _ in 0..MOST_TRIES {
            let before = pauses.count();
            let referee = Referee { clients: [&mut *x, &mut *o], tolerances: self.tolerances };
            let game = referee.adjudicate(opening, index, seed, &self.header.adjudication);
            if pauses.count() == before {
                return game;
            }
            log::warn!("game {index} is played again: the referee was stopped during it");
        }
        Err(format!("the referee was stopped in each of {MOST_TRIES} tries at one game, and cannot keep time"))
    }
}
