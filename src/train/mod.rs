//! Learning from nothing but self-play: the weights by the trainer in `scripts/trainer`, and the search's numbers by SPSA.

mod batch;
mod duel;
mod fit;
mod samples;
mod self_play;
mod spsa;
#[cfg(test)]
mod tests;
mod trainer;

pub use duel::Duel;
pub use fit::{FitSettings, fit};
pub use self_play::{SelfPlay, TrainingGame, fingerprint};
pub use spsa::{Conditions, Spsa, TuningStep};
