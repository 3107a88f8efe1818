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
mod zone;

pub use checker::{DEFAULT_MEBIBYTES, Verified, verify, verify_steps};
pub use claim::{Claim, Claimed};
pub use error::VerifyError;
pub use finding::Finding;
