//! The state machine behind every dialect: options, the current game, and the searches running or waiting.

mod bench;
mod error;
mod files;
mod job;
pub mod options;
mod queue;

pub use bench::bench;
pub use error::{OptionError, Refusal};
use job::SearchOrder;
pub use job::{JobReport, Progress, Remark, SearchAnswer, SearchJob, Task};
use options::Effect;
pub use options::Options;
use queue::Queue;
pub use queue::Reply;
use web_time::Instant;

use crate::control::Limits;
use crate::game::{History, Position};
use crate::search::{SearchError, check_search};
use crate::searcher::Searcher;
use crate::tactics::ThreatBoard;

pub struct Engine {
    options: Options,
    game: History,
    pub queue: Queue,
}

impl Engine {
    pub fn new(options: Options) -> Self {
        let mut queue = Queue::new();
        queue.reseed(options.seed);
        Self { game: History::new(Position::empty(options.board, options.rule)), options, queue }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// For a dialect that has its own names for the search settings.
    pub fn settings_mut(&mut self) -> &mut crate::searcher::Settings {
        &mut self.options.search
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let mut options = self.options.clone();
        let effect = options.set(name, value)?;
        match effect {
            Effect::NewBoard => self.game = History::new(Position::empty(options.board, options.rule)),
            Effect::NewRule => {
                self.game =
                    self.game.under(options.rule).map_err(|error| OptionError::Position(options.rule, error))?;
            }
            Effect::NewSeed => self.queue.reseed(options.seed),
            Effect::NewTables | Effect::None => {}
        }
        self.options = options;
        if !matches!(effect, Effect::None | Effect::NewSeed) {
            self.queue.forget();
        }
        Ok(())
    }

    pub fn game(&self) -> &History {
        &self.game
    }

    pub fn set_game(&mut self, game: History) {
        self.game = game;
    }

    pub fn new_game(&mut self) {
        self.game = History::new(Position::empty(self.options.board, self.options.rule));
        self.queue.forget();
    }

    /// Builds what the next search will need, unless one is under way.
    pub fn prepare(&self) {
        if self.queue.is_idle() {
            Searcher::prepare(self.game.position(), &self.options.search);
        }
    }

    /// Why the book is of no use in the current game, if that is so.
    pub fn book_complaint(&self) -> Option<String> {
        let error = self.options.search.book.as_ref()?.check_game(self.game.position()).err()?;
        Some(format!("{error}; searching without it"))
    }

    /// Queues a search of the current position. Its time runs from `asked`, or from its turn.
    pub fn go(&mut self, task: Task, mut limits: Limits, asked: Instant) -> Result<(), Refusal> {
        let position = self.game.position();
        match check_search(position, &limits) {
            Err(SearchError::GameOver) if matches!(task, Task::Perft(_)) => {}
            checked => checked?,
        }
        if task == Task::Vcf && !ThreatBoard::supports(position.board()) {
            return Err(Refusal::NoFours(position.board().k()));
        }
        if self.queue.is_full() {
            return Err(Refusal::Backlog);
        }
        limits.moves.sort_unstable();
        limits.moves.dedup();
        limits.moves.shrink_to_fit();
        let Options { shows_wdl, ponders: names_reply, .. } = self.options;
        self.queue.push(
            SearchOrder { task, position: position.clone(), limits, shows_wdl, names_reply },
            self.options.search.clone(),
            asked,
        );
        Ok(())
    }
}
