//! The certificate checker. It shares nothing with the solver, searches nothing, and trusts only `game/`.
//! docs/certificates.md gives the format, and says why each step is sound.

#![forbid(unsafe_code)]

mod checker;
mod claim;
mod error;
mod finding;
mod lemma;
mod lines;
mod reader;
mod set;
mod strategy;
#[cfg(test)]
mod tests;
mod windows;
mod zone;

#[cfg(feature = "cli")]
pub use checker::{DEFAULT_MEBIBYTES, verify_steps};
pub use checker::{Verified, verify};
pub use claim::{Claim, Claimed};
pub use error::VerifyError;
#[cfg(feature = "cli")]
pub use finding::Finding;
