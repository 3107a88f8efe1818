//! The exact solver. It asks two questions, "can the mover win?" and "can the opponent?", and answers each by
//! depth-first proof-number search (df-pn). docs/proof-method.md explains the shortcuts that keep the search small,
//! and docs/certificates.md how it shows its work.

mod any_rule;
#[cfg(test)]
pub mod certificate_tests;
mod dfpn;
mod expansion;
mod freestyle;
mod geometry;
mod holds;
mod initial_numbers;
mod key;
mod matching;
mod node;
mod paired_defences;
mod pairing;
mod prover;
mod questions;
mod recorder;
mod shortcuts;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod variations;

pub use prover::Prover;
pub use questions::Solver;
