//! Every way of choosing a move. Nothing here reads or writes text.

mod analysis;
mod balance;
mod best;
mod error;
mod level;
mod openings;
mod parameters;
mod probe;
#[cfg(test)]
mod promise_tests;
mod pvs;
mod ranking;
mod root_moves;
#[cfg(test)]
mod root_tests;
mod searcher;
mod settings;
mod tables;
#[cfg(test)]
mod tests;
pub mod textbook;
mod trap;
mod tuning;
mod turns;
mod vcf;
mod zones;

pub use analysis::{Analysis, Bound};
pub use error::{SearchError, check_search};
pub use level::Level;
pub use openings::Choice;
pub use probe::{Prober, scattered_opening};
pub use searcher::Searcher;
pub use settings::{Algorithm, MAX_HASH_MEBIBYTES, MAX_THREADS, MEBIBYTE, Settings};
pub use tuning::Tuning;
pub use turns::{Terrain, Turns};
pub use vcf::Vcf;
pub use zones::Proof;
