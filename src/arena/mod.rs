//! Matches between engines: real child processes, with this program as the referee.

mod client;
mod entrant;
mod openings;
mod process;
mod record;
mod referee;
mod runner;
mod schedule;
pub mod sgf;
mod standings;
mod statistics;

pub use client::Client;
pub use entrant::Entrant;
pub use openings::Openings;
pub use record::{Body, Entry, GameRecord, Header, MoveRecord, VERSION};
pub use referee::{Referee, Tolerances};
pub use runner::Tournament;
pub use schedule::{Format, Schedule, Shard};
pub use standings::Standings;
pub use statistics::Sprt;
