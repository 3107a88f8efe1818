//! Drives the real binary, as its users do. One test program keeps the build quick.

mod answers;
#[cfg(unix)]
mod arena_faults;
mod arena_matches;
#[cfg(unix)]
mod arena_rules;
mod book;
mod commands;
mod console;
mod documentation;
mod embedding;
mod experiments;
mod explain;
mod files;
mod gomocup;
mod grade;
mod harness;
mod inputs;
mod known_values;
mod open_boards;
mod opening_records;
mod openings;
mod play;
mod ponder;
mod promises;
mod proofs;
mod renju;
mod review;
mod round_trips;
#[cfg(unix)]
mod strength;
mod study;
#[cfg(unix)]
mod trainer;
mod training;
