//! Minimax and alpha-beta exactly as the textbook has them: no table, no reordering.

mod alphabeta;
mod any_board;
mod method;
mod minimax;
mod observer;
mod passes;
mod relay;
mod run;
mod small_board;
#[cfg(test)]
mod tests;
mod tree;

pub use method::Method;
pub use observer::{Observer, Role, State};
pub use passes::Textbook;
pub use relay::{Listener, Step, StepKind};
pub use tree::Tree;
