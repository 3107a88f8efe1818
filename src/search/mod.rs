//! Every way of choosing a move. Nothing here reads or writes text.

mod best;
mod level;
mod limits;
mod memory;
mod monitor;
mod probe;
mod progress;
mod searcher;
mod solver;
#[cfg(test)]
mod tests;
pub mod textbook;
mod tournament;

pub use level::Level;
pub use limits::{Allowance, Limits};
pub use memory::can_allocate;
pub use monitor::{Budget, Halted, Monitor, StopSignal};
pub use probe::{Prober, scattered_opening};
pub use progress::{Event, Progress, Verdict};
pub use searcher::{Algorithm, MEBIBYTE, Searcher, Settings};

pub use crate::eval::Value;

/// A thread with room for a recursion as deep as the largest board.
pub fn thread(name: &str) -> std::thread::Builder {
    std::thread::Builder::new().name(name.to_owned()).stack_size(16 << 20)
}
