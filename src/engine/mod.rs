//! The state machine behind every dialect: options, the current game, and the searches running or waiting.

mod bench;
mod configuration;
mod error;
mod files;
mod job;
pub mod options;
mod queue;

pub use bench::bench;
pub use configuration::{Configuration, ConfigurationError};
pub use error::{OptionError, Refusal};
use job::SearchOrder;
pub use job::{JobReport, Progress, Remark, SearchAnswer, SearchJob, Task};
use options::Effect;
pub use options::Options;
use queue::Queue;
pub use queue::Reply;
use web_time::Instant;

use crate::control::Limits;
use crate::game::{Action, GameError, History, Opening, Position};
use crate::search::{SearchError, check_search};
use crate::searcher::Searcher;
use crate::tactics::ThreatBoard;

pub struct Engine {
    options: Options,
    game: History,
    /// Whether the game is the empty board, which the opening rule does not fit. Options come in any order, so that is
    /// no error until the game is used.
    is_misfit: bool,
    pub queue: Queue,
}

impl Engine {
    pub fn new(options: Options) -> Self {
        let mut queue = Queue::new();
        queue.reseed(options.seed);
        let (game, is_misfit) = empty_game(&options);
        Self { game, is_misfit, options, queue }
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
            Effect::NewBoard => (self.game, self.is_misfit) = empty_game(&options),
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
        (self.game, self.is_misfit) = (game, false);
    }

    /// The game, unless it cannot be played on.
    pub fn playable_game(&self) -> Result<&History, GameError> {
        if self.is_misfit {
            self.options.opening.check_board(self.options.board)?;
        }
        Ok(&self.game)
    }

    /// What `startpos` means.
    pub fn start(&self) -> Result<History, GameError> {
        start(&self.options)
    }

    pub fn new_game(&mut self) {
        (self.game, self.is_misfit) = empty_game(&self.options);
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
    pub fn go(&mut self, task: Task, limits: Limits, asked: Instant) -> Result<(), Refusal> {
        let game = self.playable_game().map_err(SearchError::Game)?;
        let (position, mut limits) = (game.position(), self.by_colour(limits));
        match check_search(position, &limits) {
            Err(SearchError::GameOver) if matches!(task, Task::Perft(_)) => {}
            checked => checked?,
        }
        limits.actions().into_iter().try_for_each(|action| game.check(action)).map_err(SearchError::Game)?;
        let opening = game.unfinished_opening().cloned().map(Box::new);
        if task == Task::Vcf && !ThreatBoard::supports(position.board()) {
            return Err(Refusal::NoFours(position.board().k()));
        }
        if self.queue.is_full() {
            return Err(Refusal::Backlog);
        }
        limits.moves.sort_unstable();
        limits.moves.dedup();
        limits.moves.shrink_to_fit();
        limits.choices.sort_unstable_by_key(Action::to_string);
        limits.choices.dedup();
        limits.choices.shrink_to_fit();
        let Options { shows_wdl, ponders: names_reply, .. } = self.options;
        self.queue.push(
            SearchOrder { task, position: position.clone(), opening, limits, shows_wdl, names_reply },
            self.options.search.clone(),
            asked,
        );
        Ok(())
    }

    /// A client gives the clocks of player 1 and player 2, and a search takes that of the side to move.
    pub fn by_colour(&self, mut limits: Limits) -> Limits {
        if self.game.actor().index() != self.game.position().to_move().index() {
            limits.clocks.reverse();
            limits.increments.reverse();
        }
        limits
    }
}

fn start(options: &Options) -> Result<History, GameError> {
    Opening::new(options.opening, options.board, options.rule).map(History::from)
}

/// With whether it is a misfit.
fn empty_game(options: &Options) -> (History, bool) {
    start(options)
        .map_or_else(|_| (History::new(Position::empty(options.board, options.rule)), true), |game| (game, false))
}
