//! A game laid out for people: what each move was worth, and where the game was lost.

mod analyse;
mod annotated;
mod board_picture;
mod crew;
mod decisions;
mod json;
mod judgement;
mod picture;
mod shapes;
#[cfg(test)]
mod tests;
mod text;
mod wording;

pub use analyse::ReviewError;
pub use decisions::JudgedDecision;
pub use judgement::{Judgement, MoveMark, Review, ScoredLine};
#[cfg(feature = "cli")]
pub use judgement::{shown_rate, with_distance};
pub use wording::percent;
