//! Every way of writing a board, a move list or a game. Nothing else guesses a format.

mod draft;
mod error;
mod grid;
mod lines;
pub mod match_record;
mod moves;
#[cfg(feature = "cli")]
mod openings;
mod prose;
mod psq;
mod reader;
mod record;
mod rif;
mod sgf;
mod sheet;
#[cfg(all(test, feature = "cli"))]
mod tests;

pub use error::{Advice, ReadError, Warning, WriteError};
pub use lines::json_line;
pub use moves::{move_list, moves_and_passes};
#[cfg(feature = "cli")]
pub use openings::{opening, openings};
#[cfg(feature = "cli")]
pub use psq::fits as fits_psq;
pub use psq::write as write_psq;
#[cfg(feature = "cli")]
pub use reader::decoded;
pub use reader::records;
pub use record::{Given, Record, result};
pub use sgf::write as write_sgf;
