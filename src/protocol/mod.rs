//! The text side of the engine, lines in and lines out: a parser and a formatter for each dialect.

pub mod gomocup;
pub mod identity;
mod lines;
pub mod native;
mod session;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod tokens;

#[cfg(feature = "cli")]
pub use lines::InputLine;
pub use session::Session;
