//! The native dialect: UGI, the game-neutral form of UCI.

mod dialect;
mod format;
mod help;
mod info;
mod parse;

pub use dialect::Native;
#[cfg(feature = "cli")]
pub use help::next_words;
pub use info::InfoStyle;
pub use parse::{BadLine, parse};
