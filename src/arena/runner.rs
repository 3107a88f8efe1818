//! Plays a schedule on several threads, each with engine processes of its own.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, anyhow};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::client::Client;
use super::dealer::Dealer;
use super::openings::OpeningSource;
use super::pauses::Pauses;
use super::record::{GameRecord, Header, Tolerances};
use super::referee::Referee;
use super::schedule::{Encounter, Schedule};
use crate::control::StopSignal;
use crate::game::History;
use crate::workers;

/// A referee that is stopped in this many tries at one game will never see it through.
const MOST_TRIES: usize = 20;

pub struct Tournament<'a> {
    pub header: &'a Header,
    pub schedule: Schedule,
    pub openings: &'a OpeningSource,
    pub tolerances: Tolerances,
    /// The indices of games that an earlier run has played.
    pub done: &'a HashSet<u64>,
    /// By index, the openings of games whose twins it has played.
    pub owed: &'a HashMap<u64, History>,
    pub stop: &'a StopSignal,
}

impl<'a> Tournament<'a> {
    /// Hands each game to `finished` as it ends, until the schedule is done, `stop` is raised or something fails.
    pub fn run(&self, concurrency: usize, mut finished: impl FnMut(GameRecord) -> Result<()>) -> Result<()> {
        let (dealer, pauses) = (&Dealer::new(self.header, self.openings), &*Pauses::watch()?);
        let clients: Vec<Client> = self.header.engines.iter().map(|entrant| Client::new(entrant, self.stop)).collect();
        let encounters = (0..).map_while(|number| self.schedule.encounter(number).filter(|_| !self.stop.is_raised()));
        workers::run(
            concurrency,
            encounters,
            || clients.iter().map(Client::sibling).collect::<Vec<_>>(),
            |clients, encounter, report| self.play_pair(clients, encounter, dealer, pauses, report),
            |game| game.and_then(&mut finished).inspect_err(|_| self.stop.raise()),
        )
    }

    fn play_pair(
        &self,
        clients: &mut [Client<'a>],
        encounter: Encounter,
        dealer: &Dealer,
        pauses: &Pauses,
        report: &mut dyn FnMut(Result<GameRecord>),
    ) {
        let mut opening = None;
        for index in encounter.games.filter(|index| !self.done.contains(index) && !self.stop.is_raised()) {
            let opening = opening.get_or_insert_with(|| {
                self.owed.get(&index).cloned().unwrap_or_else(|| dealer.opening(encounter.round))
            });
            let mut clients = clients.get_disjoint_mut(encounter.engines).expect("an engine never meets itself");
            clients.rotate_left((index % 2) as usize);
            self.play_game(clients, opening, index, pauses).transpose().into_iter().for_each(&mut *report);
        }
    }

    /// A game in which the referee stood still is played again, since its times, and any forfeit, are not the engines'.
    fn play_game(
        &self,
        [first, second]: [&mut Client<'a>; 2],
        opening: &History,
        index: u64,
        pauses: &Pauses,
    ) -> Result<Option<GameRecord>> {
        let mut rng = ChaCha8Rng::seed_from_u64(!self.header.seed);
        rng.set_stream(index);
        let seed = rng.next_u64();
        for _ in 0..MOST_TRIES {
            let before = pauses.count();
            let referee = Referee { clients: [&mut *first, &mut *second], tolerances: self.tolerances };
            let game = referee.adjudicate(opening, index, seed, &self.header.adjudication);
            if !matches!(&game, Ok(Some(game)) if !game.reason.is_forfeit()) {
                Pauses::wait_for_news();
            }
            if pauses.count() == before {
                return game;
            }
            log::warn!("game {index} is played again: the referee was stopped during it");
        }
        Err(anyhow!("the referee was stopped in each of {MOST_TRIES} tries at one game, and cannot keep time"))
    }
}
