//! Learning from nothing but self-play: the weights by gradient descent, and the search's numbers by SPSA.

mod duel;
mod fit;
mod gradient;
mod network;
mod parameters;
mod row;
mod samples;
mod self_play;
mod spsa;
#[cfg(test)]
mod tests;

pub use duel::Duel;
pub use fit::{FitSettings, fit};
pub use self_play::{SelfPlay, TrainingGame, fingerprint};
pub use spsa::{Conditions, Spsa, TuningStep};
