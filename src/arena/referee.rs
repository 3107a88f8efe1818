//! One game: asks for moves, keeps the clocks, and judges legality and the result.

use std::time::Duration;

use anyhow::{Result, bail};

use super::client::{Client, Clocks, Trouble};
use super::entrant::{Entrant, TimeControl};
use super::record::{Adjudication, DecisionRecord, GameRecord, MoveRecord, Reason, Tolerances};
use crate::game::{History, Outcome, Player, Seat};

pub struct Referee<'c, 'a> {
    /// Player 1, who begins as X, and player 2.
    pub clients: [&'c mut Client<'a>; 2],
    pub tolerances: Tolerances,
}

/// One player's clock, which runs only if its engine has a time control.
struct Clock {
    control: Option<TimeControl>,
    left: Duration,
}

impl Clock {
    fn new(control: Option<TimeControl>) -> Self {
        Self { control, left: Duration::from_millis(control.map_or(0, |control| control.base)) }
    }

    /// The time for the next move, if it has a limit.
    fn allowance(&self, entrant: &Entrant) -> Option<Duration> {
        entrant.movetime.map(Duration::from_millis).into_iter().chain(self.control.map(|_| self.left)).min()
    }

    fn charge(&mut self, ms: f64) {
        let increment = Duration::from_millis(self.control.map_or(0, |control| control.increment));
        self.left = self.left.saturating_sub(spent(ms)) + increment;
    }
}

fn spent(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1000.0).unwrap_or_default()
}

/// Whether a game whose tolerances are not recorded would have ended alike with these. `engines` are in the order
/// in which they moved.
pub fn is_judged_alike(game: &GameRecord, engines: [&Entrant; 2], tolerances: Tolerances) -> bool {
    let mut clocks = engines.map(|engine| Clock::new(engine.tc));
    let is_in_time = |(turn, record): (usize, &MoveRecord)| {
        let allowed = clocks[turn % 2].allowance(engines[turn % 2]);
        clocks[turn % 2].charge(record.ms);
        spent(record.ms) <= allowed.map_or(tolerances.timeout(), |allowed| allowed + tolerances.margin())
    };
    let is_same_margin = game.detail.ends_with(&format!("a margin of {} ms", tolerances.margin));
    game.moves.iter().enumerate().all(is_in_time) && (game.reason != Reason::Time || is_same_margin)
}

fn readings(clocks: &[Clock; 2]) -> Clocks {
    clocks.each_ref().map(|clock| clock.control.map(|control| (clock.left.as_millis() as u64, control.increment)))
}

impl Referee<'_, '_> {
    /// Plays on from `opening` to the end. `None` if interrupted; an error if the match cannot go on.
    pub fn play(self, opening: &History, index: u64, seed: u64) -> Result<Option<GameRecord>> {
        self.adjudicate(opening, index, seed, &Adjudication::default())
    }

    /// The same, but the game may be ended early.
    pub fn adjudicate(
        mut self,
        opening: &History,
        index: u64,
        seed: u64,
        rules: &Adjudication,
    ) -> Result<Option<GameRecord>> {
        let (mut game, mut decisions, mut moves) = (opening.clone(), Vec::new(), Vec::new());
        let ending = self.play_out(&mut game, &mut decisions, &mut moves, seed, rules);
        for client in &mut self.clients {
            // The result stands; an engine that fails now is only started afresh.
            client.stop_pondering(None, self.tolerances.timeout()).ok();
        }
        let (winner, reason, detail) = match ending {
            Ok((winner, reason)) => (winner, reason, String::new()),
            Err((loser, Trouble::Forfeit(reason, detail))) => (Some(game.colour(loser.other())), reason, detail),
            Err((_, Trouble::Fatal(cause))) => bail!(cause),
            Err((_, Trouble::Interrupted)) => return Ok(None),
        };
        let [x, o] = Player::BOTH.map(|colour| self.clients[game.seat(colour).index()].entrant.name.clone());
        Ok(Some(GameRecord {
            index,
            x,
            o,
            start: opening.start().to_string(),
            opening: game.moves()[..game.moves().len() - moves.len()].to_vec(),
            decisions,
            moves,
            winner,
            reason,
            detail,
        }))
    }

    fn play_out(
        &mut self,
        game: &mut History,
        decisions: &mut Vec<DecisionRecord>,
        moves: &mut Vec<MoveRecord>,
        seed: u64,
        rules: &Adjudication,
    ) -> Result<(Option<Player>, Reason), (Seat, Trouble)> {
        for player in Seat::BOTH {
            let own_seed = seed.rotate_left(32 * player.index() as u32);
            self.clients[player.index()]
                .start_game(game, own_seed, self.tolerances.timeout())
                .map_err(|trouble| (player, trouble))?;
        }
        let mut clocks = self.clients.each_ref().map(|client| Clock::new(client.entrant.tc));
        loop {
            let (actor, mover, is_free) =
                (game.actor(), game.position().to_move(), game.unfinished_opening().is_none());
            let record @ DecisionRecord { action, ms, thoughts } =
                self.next_move(game, &clocks).map_err(|trouble| (actor, trouble))?;
            clocks[actor.index()].charge(ms);
            game.play(action).map_err(|error| (actor, Trouble::Forfeit(Reason::Illegal, error.to_string())))?;
            match action.cell().filter(|_| is_free) {
                Some(cell) => moves.push(MoveRecord { cell, ms, thoughts }),
                None => decisions.push(record),
            }
            let ending = game.position().outcome().map(|outcome| match outcome {
                Outcome::Drawn => (None, Reason::Full),
                Outcome::Won(winner) => (Some(winner), if winner == mover { Reason::Line } else { Reason::Foul }),
            });
            if let Some(ending) = ending.or_else(|| rules.verdict(moves, mover)) {
                return Ok(ending);
            }
            if game.actor() != actor {
                self.clients[actor.index()].ponder(game, readings(&clocks)).map_err(|trouble| (actor, trouble))?;
            }
        }
    }

    fn next_move(&mut self, game: &History, clocks: &[Clock; 2]) -> Result<DecisionRecord, Trouble> {
        let (margin, timeout) = (self.tolerances.margin(), self.tolerances.timeout());
        let mover = game.actor().index();
        let (client, clock) = (&mut self.clients[mover], &clocks[mover]);
        // Off the clock: until it has stopped, the engine does not know which move was played.
        client.stop_pondering(game.actions().last().copied(), timeout)?;
        let Some(allowed) = clock.allowance(client.entrant) else {
            return client.request_move(game, readings(clocks), timeout);
        };
        client.request_move(game, readings(clocks), allowed + margin).map_err(|trouble| match trouble {
            Trouble::Forfeit(Reason::Hang, _) => {
                let (allowed, margin) = (allowed.as_millis(), margin.as_millis());
                Trouble::Forfeit(Reason::Time, format!("no move within {allowed} ms and a margin of {margin} ms"))
            }
            other => other,
        })
    }
}
