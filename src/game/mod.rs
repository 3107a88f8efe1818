//! Rules, cells, positions and notation: the only authority on legality and results.

mod action;
mod board;
mod cell;
mod diagram;
mod error;
mod grounds;
mod history;
mod lines;
mod moves;
pub mod notation;
mod opening;
mod player;
mod position;
mod renju;
mod rule;
mod serial;
mod symmetry;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod tree;
mod verdict;

pub use action::{Action, join_actions};
pub use board::{Board, MAX_CELLS, Window};
pub use cell::{Cell, Direction, GRID, MAX_SIDE, join_cells};
pub use diagram::Diagram;
pub use error::GameError;
pub(crate) use grounds::Grounds;
pub(crate) use history::History;
pub use moves::{MoveCursor, perft};
pub use opening::{Opening, OpeningRule, Stage, distinct_offers, most_twins, standard_name};
pub use player::{Player, Seat};
pub use position::{Outcome, Position};
pub use rule::Rule;
pub use symmetry::Symmetry;
pub use tree::{Game, Info, MOST_MOVES, Move, NodeId, Notes, Property};
pub use verdict::{Verdict, no_pass_caveat};
