//! What to play: the [`Searcher`] gives a position to the book, the provers, the search or the textbook.

mod appraiser;
mod balance;
mod best;
mod decision;
mod finisher;
mod front;
mod halving;
mod level;
mod planner;
#[cfg(test)]
mod promise_tests;
#[cfg(test)]
mod root_tests;
mod settings;
mod shares;
mod tables;
#[cfg(test)]
mod tests;
mod trap;

pub use decision::Decision;
pub use front::{Searcher, Wanted};
pub use level::Level;
pub use settings::{Algorithm, MAX_HASH_MEBIBYTES, MAX_THREADS, MEBIBYTE, Settings};
