//! Perfect play as a yardstick: the result of every move, and how another player measures up.

mod examination;
mod exhaustive;
mod labels;
mod report;
mod sampled;
#[cfg(test)]
mod tests;

pub use examination::{Grade, GradeError, Grading, Inconsistency, Mistake};
pub use labels::Labels;
