//! The text side of the engine: a parser and a formatter for each dialect, and the loop that alone writes stdout.

pub mod gomocup;
pub mod native;
mod output;
mod session;
#[cfg(test)]
mod tests;
mod tokens;

pub use session::serve;

pub const NAME: &str = env!("CARGO_PKG_NAME");
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const AUTHOR: &str = "the inarow developers";
