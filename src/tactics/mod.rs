//! Fast views derived from a `Position`: line shapes, threats, forced replies and window counts.

mod cell_set;
mod pattern;
mod replies;
mod shape;
#[cfg(test)]
mod tests;
mod threat_board;
mod window_counts;

pub use cell_set::CellSet;
pub use pattern::{COMBINATIONS, Pattern, QUIET_COMBINATIONS, Threat};
#[cfg(feature = "cli")]
pub use pattern::{UNDECIDED_COMBINATIONS, combination_shapes};
pub use replies::Pressure;
pub use shape::{MAX_K, Shape};
pub use threat_board::{MAX_PLY, ThreatBoard, next_key, zobrist};
pub use window_counts::{WindowCounts, erdos_selfridge_holds};
