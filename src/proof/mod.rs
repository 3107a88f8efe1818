//! Proving. [`prove`] is the way in: it gives turns to the `solver`, which can show any result, and to the win prover
//! in `zones`. Both keep their lemmas in a `log`, `certificate` writes them, and `jobs` divides a long proof.

mod bits;
mod certificate;
#[cfg(feature = "cli")]
pub mod jobs;
mod log;
mod request;
mod solution;
mod solver;
mod terrain;
mod turns;
mod variations;
mod zones;

#[cfg(feature = "cli")]
pub use request::write_finished;
pub use request::{Goal, Means, Proof, Spill, prove};
pub use solution::Solution;
pub use solver::Solver;
pub use terrain::{Terrain, is_within_reach};
pub use variations::Variations;
pub use zones::{Team, WinProver, Workspace};
