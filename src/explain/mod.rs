//! A textbook search of a board or of a tree of numbers, laid out for people: as text, JSON, DOT or SVG.
//!
//! Fill in a [`Request`], and call [`Request::write`]; or make a [`Film`] of it, for a viewer of your own.
//!
//! ```
//! use inarow::explain::{Format, NumberTree, Order, Request};
//!
//! let mut request = Request::new("[[3,12,8],[2,4,6],[14,5,2]]".parse::<NumberTree>()?);
//! request.conventions.order = Order::Best;
//! let mut text = Vec::new();
//! request.write(Format::Text, &mut text)?;
//! assert!(String::from_utf8(text)?.contains("Best move B, value 3, 9 nodes visited"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod breakdown;
mod conventions;
mod dot;
mod drawing;
mod error;
mod explanation;
mod figures;
mod film;
mod game_tree;
mod json;
mod lettering;
mod number;
mod number_tree;
mod output;
mod picture;
mod random;
mod request;
mod steps;
#[cfg(test)]
mod tests;
mod text;
mod tree_text;
mod wording;

pub use conventions::{Conventions, Cut, Order};
pub use error::{ExplainError, NumberError};
pub use film::Film;
pub use number::Number;
pub use number_tree::NumberTree;
pub use output::Format;
pub use request::{Request, Subject};
