//! Matches between engines: real child processes, with this program as the referee.

mod adjudication;
mod balanced;
mod client;
mod dealer;
mod entrant;
mod merge;
mod openings;
mod output;
mod pauses;
mod process;
mod record;
mod referee;
mod repeats;
mod runner;
mod schedule;
mod standings;
mod statistics;
mod summary;

pub use client::{Client, Trouble};
pub use entrant::{Entrant, OWN_COMMAND};
pub use merge::{Merge, Resumption};
pub use openings::OpeningSource;
pub use record::{Adjudication, Agreement, ArenaLine, Body, GameRecord, Header, MOST_ENGINES, Tolerances};
pub use referee::Referee;
pub use runner::Tournament;
pub use schedule::{Pairing, Schedule, Shard};
pub use standings::Standings;
pub use statistics::Sprt;
