//! The only code that writes files. No command replaces a file that it did not make unless it is forced to, none
//! writes over its own input even then, and a run goes on only with the settings that it was begun with.

mod destination;
mod error;
pub mod journal;
mod settings;
mod update;

pub use destination::Destination;
pub use error::StorageError;
pub use journal::{Journal, JournalLine};
pub use settings::{check_same, checksum, file_checksum};
pub use update::update;
