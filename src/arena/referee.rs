//! One game: asks for moves, keeps the clocks, and judges legality and the result.

use std::time::Duration;

use super::client::{Client, Trouble};
use super::record::{GameRecord, MoveRecord, Reason};
use crate::game::{Game, Outcome, Player};

#[derive(Clone, Copy)]
pub struct Tolerances {
    /// How far past its time an engine may go.
    pub margin: Duration,
    /// How long to wait for a handshake, or for a move with no time limit.
    pub timeout: Duration,
}

pub struct Referee<'c, 'a> {
    /// X's engine and O's.
    pub clients: [&'c mut Client<'a>; 2],
    pub tolerances: Tolerances,
}

impl Referee<'_, '_> {
    /// Plays on from `opening`. `None` if interrupted; an error if the match cannot go on.
    pub fn play(mut self, opening: &Game, index: u64, seed: u64) -> Result<Option<GameRecord>, String> {
        let (mut game, mut moves) = (opening.clone(), Vec::new());
        let (winner, reason, detail) = match self.play_out(&mut game, &mut moves, seed) {
            Ok(Outcome::Drawn) => (None, Reason::Full, String::new()),
            Ok(Outcome::Won(winner)) => {
                let reason = if winner == game.position().to_move() { Reason::Foul } else { Reason::Line };
                (Some(winner), reason, String::new())
            }
            Err((loser, Trouble::Forfeit(reason, detail))) => (Some(loser.other()), reason, detail),
            Err((_, Trouble::Fatal(cause))) => return Err(cause),
            Err((_, Trouble::Interrupted)) => return Ok(None),
        };
        let [x, o] = self.clients.map(|client| client.entrant.name.clone());
        Ok(Some(GameRecord {
            index,
            x,
            o,
            start: opening.start().to_string(),
            opening: opening.moves().to_vec(),
            moves,
            winner,
            reason,
            detail,
        }))
    }

    fn play_out(
        &mut self,
        game: &mut Game,
        moves: &mut Vec<MoveRecord>,
        seed: u64,
    ) -> Result<Outcome, (Player, Trouble)> {
        let Tolerances { margin, timeout } = self.tolerances;
        for player in Player::BOTH {
            let own_seed = seed.rotate_left(32 * player.index() as u32);
            self.clients[player.index()]
                .start_game(game.position(), own_seed, timeout)
                .map_err(|trouble| (player, trouble))?;
        }
        let controls = self.clients.each_ref().map(|client| client.entrant.tc);
        let mut left = controls.map(|control| Duration::from_millis(control.map_or(0, |control| control.base)));
        loop {
            if let Some(outcome) = game.position().outcome() {
                return Ok(outcome);
            }
            let mover = game.position().to_move();
            let (client, control) = (&mut self.clients[mover.index()], controls[mover.index()]);
            let clocks =
                [0, 1].map(|side| controls[side].map(|control| (left[side].as_millis() as u64, control.increment)));
            let allowed = client
                .entrant
                .movetime
                .map(Duration::from_millis)
                .into_iter()
                .chain(control.map(|_| left[mover.index()]))
                .min();
            let record =
                match (client.request_move(game, clocks, allowed.map_or(timeout, |allowed| allowed + margin)), allowed)
                {
                    (Err(Trouble::Forfeit(Reason::Hang, _)), Some(allowed)) => {
                        let detail = format!(
                            "no move within {} ms and a margin of {} ms",
                            allowed.as_millis(),
                            margin.as_millis()
                        );
                        Err(Trouble::Forfeit(Reason::Time, detail))
                    }
                    (answer, _) => answer,
                };
            let record = record.map_err(|trouble| (mover, trouble))?;
            let increment = Duration::from_millis(control.map_or(0, |control| control.increment));
            left[mover.index()] =
                left[mover.index()].saturating_sub(Duration::from_secs_f64(record.ms / 1000.0)) + increment;
            game.play(record.cell).map_err(|error| (mover, Trouble::Forfeit(Reason::Illegal, error.to_string())))?;
            moves.push(record);
        }
    }
}
