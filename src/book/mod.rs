//! Stored answers: endgame databases, opening books and winning strategies, in one file format.

mod database;
mod entry;
mod extraction;
mod file;
mod growth;
mod index;
mod opening;
mod strategy;
#[cfg(test)]
mod tests;

pub use database::Database;
pub use entry::{BookEntry, BookMove};
pub use file::{Book, BookError, Contents};
pub use growth::Growth;
pub use opening::StoredMove;
pub use strategy::Strategy;
