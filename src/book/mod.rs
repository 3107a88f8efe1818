//! Stored answers: endgame databases, opening books and winning strategies, in one file format.

mod database;
mod entry;
mod enumeration;
#[cfg(feature = "cli")]
mod extraction;
mod file;
#[cfg(feature = "cli")]
mod growth;
mod index;
mod opening;
mod strategy;
#[cfg(all(test, feature = "cli"))]
mod tests;

pub use database::Database;
pub use entry::{BookEntry, BookMove};
#[cfg(feature = "cli")]
pub use file::Contents;
pub use file::{Book, BookError};
#[cfg(feature = "cli")]
pub use growth::Growth;
#[cfg(feature = "cli")]
pub use opening::StoredMove;
pub use strategy::Strategy;
