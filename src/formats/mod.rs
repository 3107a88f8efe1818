//! Every way of writing a board, a move list or a game. Nothing else guesses a format.

mod actions;
mod address;
mod bdt;
mod c5;
mod converter;
mod data_set;
mod decisions;
mod draft;
mod encoding;
mod error;
mod grid;
mod lines;
pub mod match_record;
mod moves;
mod numbers;
#[cfg(feature = "cli")]
mod openings;
mod playok;
mod pos;
mod prose;
mod psq;
mod reader;
mod rec;
mod record;
mod renlib;
mod rif;
mod sav;
mod sgf;
mod sheet;
mod sides;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod text;

pub use actions::actions;
pub use converter::{Converter, RecordFormat};
pub use encoding::Encoding;
pub use error::{Advice, ReadError, Warning, WriteError};
pub use lines::json_line;
#[cfg(any(test, feature = "cli"))]
pub use moves::move_list;
pub use moves::moves_and_passes;
#[cfg(feature = "cli")]
pub use openings::{opening, openings};
#[cfg(feature = "cli")]
pub use psq::fits as fits_psq;
#[cfg(feature = "cli")]
pub use psq::write as write_psq;
pub use reader::records;
pub use record::{Given, Record, result};
#[cfg(feature = "cli")]
pub use sgf::SgfFile;
pub use sgf::write as write_sgf;
