//! One position laid out for people: its best moves or its defences, and how they are kept in a study.

mod analyse;
mod candidates;
#[cfg(feature = "cli")]
mod file;
mod keep;
mod report;
#[cfg(test)]
mod tests;

pub use candidates::{CandidateMove, Candidates, Inquiry};
#[cfg(feature = "cli")]
pub use file::{StudyError, grown};
pub use keep::OtherPosition;
