//! Static evaluation: the hand-checkable line heuristics, and the learned model with its weights.

mod architecture;
mod cells;
mod heuristic;
mod layer;
mod lines;
mod live_windows;
mod model;
mod network;
mod old_weights;
mod policy;
mod score;
#[cfg(feature = "cli")]
mod seed;
mod simd;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod value;
mod wdl;
mod weights;
mod weights_file;

pub use architecture::Architecture;
#[cfg(feature = "cli")]
pub use cells::is_quiet;
pub use heuristic::{Eval, FORK, Heuristic, Term};
#[cfg(feature = "cli")]
pub use layer::{GAIN_SCALE, INPUT_SCALE, MAX_ACTIVATION};
#[cfg(feature = "cli")]
pub use lines::{LINE_PARTS, LINES, line_parts, lines_at};
#[cfg(feature = "cli")]
pub use live_windows::{Gaps, LiveWindows, WINDOW_KINDS, slot};
pub use model::{Model, POLICY_SCALE, VALUE_SCALE};
#[cfg(feature = "cli")]
pub use model::{POOLS, TensorSpec};
#[cfg(feature = "cli")]
pub use network::{DOUBT_SCALE, MAX_DOUBT};
pub use network::{Evaluator, MAX_VALUE, Opinion};
#[cfg(feature = "cli")]
pub use policy::{MoveContext, POLICY_WEIGHTS};
pub use score::{DECIDED, Score};
#[cfg(feature = "cli")]
pub use simd::{Lanes, Portable};
pub use value::Value;
pub use wdl::{wdl, win_rate};
#[cfg(feature = "cli")]
pub use weights::{OTHER_K, variant};
pub use weights::{Weights, WeightsError};
