//! What the arena asks of a protocol, and what can come back.

use std::time::{Duration, Instant};

use crate::arena::entrant::Entrant;
use crate::arena::process::{Process, Silence};
use crate::arena::record::{Reason, Thoughts};
use crate::control::StopSignal;
use crate::game::{Action, History};

/// A signal sent to every process may end an engine this much before the arena hears it.
const SIGNAL_LAG: Duration = Duration::from_millis(500);

/// Why an engine gave no move.
#[derive(Debug)]
pub enum Trouble {
    /// It loses the game.
    Forfeit(Reason, String),
    /// The match is set up wrongly, and must not go on.
    Fatal(String),
    Interrupted,
}

impl From<Silence> for Trouble {
    fn from(silence: Silence) -> Self {
        match silence {
            Silence::Exited(status) => Self::Forfeit(Reason::Crash, format!("it ended ({status})")),
            Silence::Flooded => Self::Forfeit(Reason::Flood, "it wrote more than 16 MiB for one request".to_owned()),
            Silence::Late => Self::Forfeit(Reason::Hang, "it did not answer".to_owned()),
            Silence::NotReading => Self::Forfeit(Reason::Hang, "it does not read its input".to_owned()),
            Silence::Interrupted => Self::Interrupted,
        }
    }
}

/// One exchange with a running engine.
pub struct Exchange<'a> {
    pub process: &'a mut Process,
    pub entrant: &'a Entrant,
    pub deadline: Instant,
    pub stop: &'a StopSignal,
    /// Whether any process of this engine has answered a move request without an error.
    pub has_moved: bool,
}

impl Exchange<'_> {
    pub fn receive(&mut self) -> Result<(String, Instant), Silence> {
        self.process.receive(self.deadline, self.stop)
    }

    /// Adds the last words of an engine that has crashed. It is not to blame for a signal to the whole match.
    pub fn look_into(&mut self, trouble: Trouble) -> Trouble {
        let deadline = Instant::now() + if self.process.has_ended_itself { SIGNAL_LAG } else { Duration::ZERO };
        while !self.stop.is_raised() && Instant::now() < deadline {
            std::thread::sleep(SIGNAL_LAG / 50);
        }
        match trouble {
            _ if self.stop.is_raised() => Trouble::Interrupted,
            Trouble::Forfeit(Reason::Crash, detail) => {
                let [_, errors] = self.process.last_words();
                Trouble::Forfeit(Reason::Crash, errors.iter().fold(detail, |detail, line| detail + "\n  " + line))
            }
            _ => trouble,
        }
    }

    /// An error in place of an engine's very first move is a mistake in the set-up.
    pub fn first_request_refused(&mut self) -> Trouble {
        let cause = "it refuses one of its option.NAME settings, or the board or rule";
        self.set_up_mistake("answered its first move request with an error", cause)
    }

    pub fn set_up_mistake(&mut self, what: &str, likely_cause: &str) -> Trouble {
        let words: String = self.process.last_words().iter().flatten().map(|line| format!("\n  {line}")).collect();
        let words = if words.is_empty() { "It said nothing.".to_owned() } else { format!("Its last words:{words}") };
        Trouble::Fatal(format!("{} {what}.\n{words}\nLikely cause: {likely_cause}.", self.entrant.name))
    }
}

/// The clocks at the start of a move, of player 1 and player 2: the time left and the increment, in milliseconds.
pub type Clocks = [Option<(u64, u64)>; 2];

/// What an engine answered: the move as it wrote it, what that means if anything, and when it came.
pub struct ClientMove {
    pub text: String,
    pub action: Option<Action>,
    pub arrived: Instant,
    pub thoughts: Thoughts,
}

pub trait ClientDialect: Send + Sync {
    fn start_game(&mut self, exchange: &mut Exchange, game: &History, seed: u64) -> Result<(), Trouble>;
    fn request_move(&mut self, exchange: &mut Exchange, game: &History, clocks: Clocks) -> Result<ClientMove, Trouble>;
    fn farewell(&self) -> &'static str;

    /// Lets the engine, which has just moved, think about the reply that it expects.
    fn ponder(&mut self, _: &mut Exchange, _: &History, _: Clocks) -> Result<(), Trouble> {
        Ok(())
    }

    /// Ends any pondering, unless it is about `reply`.
    fn stop_pondering(&mut self, _: &mut Exchange, _reply: Option<Action>) -> Result<(), Trouble> {
        Ok(())
    }
}
