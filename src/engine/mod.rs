//! The state machine behind every dialect: options, the current game, and the searches running or waiting.

pub mod options;
mod worker;

use std::collections::VecDeque;
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender};
use options::Effect;
pub use options::Options;
use worker::{Job, Order};
pub use worker::{Report, Task};

use crate::game::{Game, GameError, Position};
use crate::search::{Event, Limits, Progress, Searcher, StopSignal};

const MAX_WAITING: usize = 10_000;

/// What a dialect has to put into words.
pub enum Reply {
    Event(Event),
    Counted {
        depth: usize,
        count: Option<u64>,
    },
    /// The end of one `go`: what it found, unless it was refused or there was nothing to find.
    Answer(Option<Progress>),
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Game(#[from] GameError),
    #[error("the game is over")]
    GameOver,
    #[error("too many searches: expected at most {MAX_WAITING} waiting for their turn after 'go'")]
    Backlog,
}

/// What the searcher must do before its next job.
#[derive(Default)]
struct Chores {
    clear: bool,
    seed: Option<u64>,
}

impl Chores {
    fn carry_out(self, searcher: &mut Searcher) {
        if self.clear {
            searcher.clear();
        }
        if let Some(seed) = self.seed {
            searcher.reseed(seed);
        }
    }
}

/// A `go` that has not had its answer yet.
struct Ticket {
    /// `None` once the worker has it.
    job: Option<(Box<Job>, Chores)>,
    stop: StopSignal,
    is_infinite: bool,
    /// The answer of an infinite search that ran out of work, kept until `stop`.
    held: Option<Option<Progress>>,
    /// Refused searches that came after this one, and are answered after it.
    refusals: usize,
}

pub struct Engine {
    options: Options,
    game: Game,
    chores: Chores,
    /// `None` while the worker has it.
    searcher: Option<Box<Searcher>>,
    tickets: VecDeque<Ticket>,
    orders: Sender<Order>,
    reports: Receiver<Report>,
    replies: VecDeque<Reply>,
    refusals_due: usize,
    last_answer: Instant,
}

impl Engine {
    pub fn new(options: Options) -> std::io::Result<Self> {
        let (orders, reports) = worker::spawn()?;
        Ok(Self {
            game: Game::new(Position::empty(options.board, options.rule)),
            chores: Chores { clear: false, seed: Some(options.seed) },
            options,
            searcher: Some(Box::new(Searcher::new())),
            tickets: VecDeque::new(),
            orders,
            reports,
            replies: VecDeque::new(),
            refusals_due: 0,
            last_answer: Instant::now(),
        })
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// For a dialect that has its own names for the search settings.
    pub fn settings_mut(&mut self) -> &mut crate::search::Settings {
        &mut self.options.search
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        let mut options = self.options.clone();
        let effect = options.set(name, value)?;
        match effect {
            Effect::NewBoard => self.game = Game::new(Position::empty(options.board, options.rule)),
            Effect::NewRule => {
                self.game = self
                    .game
                    .under(options.rule)
                    .map_err(|error| format!("under '{}' {error}; set another position first", options.rule))?;
            }
            Effect::NewSeed => self.chores.seed = Some(options.seed),
            Effect::NewTables | Effect::None => {}
        }
        self.options = options;
        if !matches!(effect, Effect::None | Effect::NewSeed) {
            self.forget();
        }
        Ok(())
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn set_game(&mut self, game: Game) {
        self.game = game;
    }

    pub fn new_game(&mut self) {
        self.game = Game::new(Position::empty(self.options.board, self.options.rule));
        self.forget();
    }

    /// Drops what earlier searches have learned: now if the engine is idle, since freeing memory takes time.
    pub fn forget(&mut self) {
        match &mut self.searcher {
            Some(searcher) if self.tickets.is_empty() => searcher.clear(),
            _ => self.chores.clear = true,
        }
    }

    /// Builds what the next search will need, unless one is under way.
    pub fn prepare(&self) {
        if self.is_idle() {
            Searcher::prepare(self.game.position(), &self.options.search);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.tickets.is_empty()
    }

    /// Starts or queues a search of the current position. Its time runs from `asked`, or from its turn.
    pub fn go(&mut self, task: Task, mut limits: Limits, asked: Instant) -> Result<(), Refusal> {
        let position = self.game.position();
        position.check_playable()?;
        if position.outcome().is_some() && !matches!(task, Task::Perft(_)) {
            return Err(Refusal::GameOver);
        }
        limits.moves.iter().try_for_each(|&cell| position.check_move(cell))?;
        if self.tickets.len() > MAX_WAITING {
            return Err(Refusal::Backlog);
        }
        limits.moves.sort_unstable();
        limits.moves.dedup();
        limits.moves.shrink_to_fit();
        let (stop, is_infinite) = (StopSignal::default(), limits.infinite);
        let job = Job {
            task,
            position: position.clone(),
            limits,
            settings: self.options.search.clone(),
            stop: stop.clone(),
            start: asked,
        };
        let job = Some((Box::new(job), std::mem::take(&mut self.chores)));
        self.tickets.push_back(Ticket { job, stop, is_infinite, held: None, refusals: 0 });
        self.advance();
        Ok(())
    }

    /// Owes an empty answer to a `go` that was refused, after the answers to those before it.
    pub fn answer_nothing(&mut self) {
        *self.tickets.back_mut().map_or(&mut self.refusals_due, |ticket| &mut ticket.refusals) += 1;
    }

    pub fn stop(&mut self) {
        // Whatever came before a stopped search is stopped too, so a stream of `go` and `stop` takes linear time.
        self.tickets.iter().rev().take_while(|ticket| !ticket.stop.is_raised()).for_each(|ticket| ticket.stop.raise());
        self.advance();
    }

    /// At the end of input, no `stop` can come for a search that waits for one.
    pub fn stop_infinite(&mut self) {
        self.tickets.iter().filter(|ticket| ticket.is_infinite).for_each(|ticket| ticket.stop.raise());
        self.advance();
    }

    pub fn reports(&self) -> &Receiver<Report> {
        &self.reports
    }

    pub fn digest(&mut self, report: Report) {
        match report {
            Report::Event(event) => self.replies.push_back(Reply::Event(event)),
            Report::Counted { depth, count } => self.replies.push_back(Reply::Counted { depth, count }),
            Report::Finished(searcher, found) => {
                self.searcher = Some(searcher);
                if let Some(ticket) = self.tickets.front_mut() {
                    ticket.held = Some(found);
                }
                self.advance();
            }
        }
    }

    /// The final progress of an infinite search that only waits for `stop`.
    pub fn held_progress(&self) -> Option<&Progress> {
        self.tickets.front()?.held.as_ref()?.as_ref()
    }

    /// Answers the first search if it is done, and starts the next.
    fn advance(&mut self) {
        let is_done = |ticket: &mut Ticket| ticket.held.is_some() && (!ticket.is_infinite || ticket.stop.is_raised());
        if let Some(ticket) = self.tickets.pop_front_if(is_done) {
            self.replies.push_back(Reply::Answer(ticket.held.flatten()));
            self.refusals_due += ticket.refusals;
            self.last_answer = Instant::now();
        }
        if let Some((mut job, chores)) = self.tickets.front_mut().and_then(|ticket| ticket.job.take()) {
            let mut searcher = self.searcher.take().expect("the worker returned the searcher with its last answer");
            job.start = job.start.max(self.last_answer);
            chores.carry_out(&mut searcher);
            self.orders.send((searcher, job)).expect("the search thread lives as long as the engine");
        }
    }

    pub fn next_reply(&mut self) -> Option<Reply> {
        self.replies.pop_front().or_else(|| {
            self.refusals_due = self.refusals_due.checked_sub(1)?;
            Some(Reply::Answer(None))
        })
    }
}
