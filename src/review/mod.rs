//! A game laid out for people: what each move was worth, and where the game was lost.

mod analyse;
mod annotated;
mod json;
mod judgement;
mod picture;
#[cfg(test)]
mod tests;
mod text;
pub mod wording;

pub use analyse::{DEFAULT_NODES, analyse};
pub use annotated::annotated;
pub use json::{JSON_VERSION, json};
pub use judgement::{Review, shown_rate, with_distance};
pub use picture::picture;
pub use text::text;
pub use wording::percent;
