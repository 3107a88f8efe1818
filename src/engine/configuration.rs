//! The protocol's options, for a front end that calls a [`Searcher`] itself.

use std::io::{self, Read};

use super::{OptionError, Options};
use crate::book::BookError;
use crate::game::{Board, OpeningRule, Position, Rule};
use crate::searcher::Searcher;

/// The options of the protocol, set by their names.
///
/// ```
/// let mut options = inarow::Configuration::new(|path| Ok(Box::new(std::fs::File::open(path)?)));
/// options.set("Level", "3")?;
/// assert!(options.set("Level", "9").unwrap_err().to_string().contains("from 1 to 6"));
/// let searcher = options.searcher();
/// # Ok::<(), inarow::ConfigurationError>(())
/// ```
#[derive(Clone)]
pub struct Configuration {
    options: Options,
    board: Option<Board>,
    rule: Option<Rule>,
}

/// Why an option is refused, or does not suit a position.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ConfigurationError(Cause);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Option(OptionError),
    #[error(transparent)]
    Book(BookError),
    #[error("the position has {0} {1}, and the engine's option is {2}: expected the same")]
    OtherGame(&'static str, String, String),
}

impl Configuration {
    /// Every option at its default. The files that options name come from `open`.
    pub fn new(open: fn(&str) -> io::Result<Box<dyn Read>>) -> Self {
        Self { options: Options::new(open), board: None, rule: None }
    }

    /// Sets one option, or changes nothing and says why.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), ConfigurationError> {
        self.options.set(name, value).map_err(|error| ConfigurationError(Cause::Option(error)))?;
        self.board = name.eq_ignore_ascii_case("Board").then_some(self.options.board).or(self.board);
        self.rule = name.eq_ignore_ascii_case("Rule").then_some(self.options.rule).or(self.rule);
        Ok(())
    }

    /// The option `Board`, if it has been set.
    pub fn board(&self) -> Option<Board> {
        self.board
    }

    /// The option `Rule`, if it has been set.
    pub fn rule(&self) -> Option<Rule> {
        self.rule
    }

    /// The option `Opening`.
    pub fn opening(&self) -> OpeningRule {
        self.options.opening
    }

    /// A new searcher with these options and their seed.
    pub fn searcher(&self) -> Searcher {
        let mut searcher = Searcher::new(self.options.search.clone());
        searcher.reseed(self.options.seed);
        searcher
    }

    /// A searcher takes the board and the rule from its position. This refuses one that the options or the book
    /// contradict.
    pub fn check(&self, position: &Position) -> Result<(), ConfigurationError> {
        fn same<T: PartialEq + ToString>(name: &'static str, own: T, set: Option<T>) -> Result<(), Cause> {
            let other = set.filter(|set| *set != own);
            other.map_or(Ok(()), |set| Err(Cause::OtherGame(name, own.to_string(), set.to_string())))
        }
        let book = self.options.search.book.as_ref().map_or(Ok(()), |book| book.check_game(position));
        same("Board", position.board(), self.board)
            .and(same("Rule", position.rule(), self.rule))
            .and(book.map_err(Cause::Book))
            .map_err(ConfigurationError)
    }
}
