//! The arena's side of a conversation with one engine. The process is started on demand, and again after a fault.

mod dialect;
mod gomocup;
mod thoughts;
mod ugi;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use dialect::{ClientDialect, ClientMove, Exchange};
pub use dialect::{Clocks, Trouble};

use super::entrant::{Entrant, Protocol};
use super::process::Process;
use super::record::{DecisionRecord, Reason};
use crate::control::StopSignal;
use crate::game::{Action, History};
use crate::words::Quoted;

/// How many lines may wait to be read. Nobody reads while an engine ponders.
const BACKLOG: usize = 64;
const PONDERING_BACKLOG: usize = 1 << 14;

/// How far any process of one engine has come. Until then a failure is a mistake in the set-up, not a lost game.
#[derive(Default)]
struct Milestones {
    has_shaken_hands: AtomicBool,
    has_moved: AtomicBool,
}

pub struct Client<'a> {
    pub entrant: &'a Entrant,
    stop: &'a StopSignal,
    milestones: Arc<Milestones>,
    running: Option<(Process, Box<dyn ClientDialect>)>,
}

impl<'a> Client<'a> {
    pub fn new(entrant: &'a Entrant, stop: &'a StopSignal) -> Self {
        Self { entrant, stop, milestones: Arc::default(), running: None }
    }

    /// A client for one more process of the same engine.
    pub fn sibling(&self) -> Self {
        Self { milestones: self.milestones.clone(), running: None, ..*self }
    }

    fn launch(&self) -> Result<(Process, Box<dyn ClientDialect>), Trouble> {
        let Entrant { name, cmd, protocol, ponder, .. } = self.entrant;
        let backlog = if *ponder { PONDERING_BACKLOG } else { BACKLOG };
        let process = self.entrant.command().and_then(|command| Process::spawn(command, name, backlog));
        let cannot = |error| {
            let program = cmd.as_deref().unwrap_or("this program");
            let words = cmd.as_deref().filter(|cmd| !Path::new(cmd).exists()).and_then(|cmd| cmd.split_once(' '));
            let hint = words.map(|(cmd, args)| format!("; cmd is the program alone, so try cmd={cmd} 'args={args}'"));
            Trouble::Fatal(format!("cannot start {program}: {error}{}", hint.unwrap_or_default()))
        };
        let dialect: Box<dyn ClientDialect> = match protocol {
            Protocol::Ugi => Box::<ugi::Ugi>::default(),
            Protocol::Gomocup => Box::<gomocup::GomocupClient>::default(),
        };
        Ok((process.map_err(cannot)?, dialect))
    }

    /// Runs one exchange. After any trouble the process is ended, so that nothing of it leaks into the next game.
    fn converse<T>(
        &mut self,
        patience: Duration,
        talk: impl FnOnce(&mut dyn ClientDialect, &mut Exchange) -> Result<T, Trouble>,
    ) -> Result<T, Trouble> {
        let (mut process, mut dialect) = self.running.take().map_or_else(|| self.launch(), Ok)?;
        let mut exchange = Exchange {
            process: &mut process,
            entrant: self.entrant,
            deadline: Instant::now() + patience,
            stop: self.stop,
            has_moved: self.milestones.has_moved.load(Relaxed),
        };
        let outcome = talk(&mut *dialect, &mut exchange).map_err(|trouble| exchange.look_into(trouble))?;
        self.running = Some((process, dialect));
        Ok(outcome)
    }

    pub fn start_game(&mut self, game: &History, seed: u64, patience: Duration) -> Result<(), Trouble> {
        let milestones = self.milestones.clone();
        self.converse(patience, |dialect, exchange| match dialect.start_game(exchange, game, seed) {
            Err(Trouble::Forfeit(reason, detail)) if !milestones.has_shaken_hands.load(Relaxed) => {
                let cause = likely_cause(exchange.entrant, reason);
                Err(exchange.set_up_mistake(&format!("failed its first handshake: {detail}"), cause))
            }
            outcome => outcome,
        })?;
        self.milestones.has_shaken_hands.store(true, Relaxed);
        Ok(())
    }

    /// An action that can be taken in `game`, given within `patience`.
    pub fn request_move(
        &mut self,
        game: &History,
        clocks: Clocks,
        patience: Duration,
    ) -> Result<DecisionRecord, Trouble> {
        let milestones = self.milestones.clone();
        self.converse(patience, |dialect, exchange| {
            let asked = Instant::now();
            let ClientMove { text, action, arrived, thoughts } = dialect.request_move(exchange, game, clocks)?;
            milestones.has_moved.store(true, Relaxed);
            let illegal = |cause: String| {
                Trouble::Forfeit(Reason::Illegal, format!("it answered {}: {cause}", Quoted::new(&text)))
            };
            let asked_for = game.opening().and_then(|opening| opening.prompt());
            let expected = asked_for.map_or("a move on the board".to_owned(), |prompt| format!("it to {prompt}"));
            let action = action.ok_or_else(|| illegal(format!("expected {expected}")))?;
            game.check(action).map_err(|error| illegal(error.to_string()))?;
            Ok(DecisionRecord {
                action,
                ms: arrived.saturating_duration_since(asked).as_micros() as f64 / 1000.0,
                thoughts,
            })
        })
    }

    /// Lets an engine that may ponder, and has just moved in `game`, do so.
    pub fn ponder(&mut self, game: &History, clocks: Clocks) -> Result<(), Trouble> {
        if !self.entrant.ponder {
            return Ok(());
        }
        self.converse(Duration::ZERO, |dialect, exchange| dialect.ponder(exchange, game, clocks))
    }

    /// Ends any pondering, unless it is about `reply`.
    pub fn stop_pondering(&mut self, reply: Option<Action>, patience: Duration) -> Result<(), Trouble> {
        if self.running.is_none() {
            return Ok(());
        }
        self.converse(patience, |dialect, exchange| dialect.stop_pondering(exchange, reply))
    }
}

/// Of a failed first handshake.
fn likely_cause(entrant: &Entrant, reason: Reason) -> &'static str {
    match (reason, entrant.protocol) {
        (Reason::Crash, Protocol::Ugi) => {
            "it needs its own folder (dir=FOLDER) or other args=, or is a Gomocup brain (protocol=gomocup)"
        }
        (Reason::Crash, Protocol::Gomocup) => "it needs its own folder (dir=FOLDER) or other args=",
        (Reason::Illegal, _) => "it is a Gomocup brain, and needs protocol=gomocup",
        (_, Protocol::Ugi) => "it is a Gomocup brain (protocol=gomocup), or needs a longer --timeout to start",
        (_, Protocol::Gomocup) => "it is a UGI engine (protocol=ugi), or needs a longer --timeout to start",
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        if let Some((process, dialect)) = self.running.take() {
            process.dismiss(dialect.farewell());
        }
    }
}
