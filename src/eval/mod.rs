//! Static evaluation: the hand-checkable line heuristics, and the learned model with its weights.

mod architecture;
mod cache;
mod cells;
mod heuristic;
mod layer;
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
pub use cache::ValueCache;
pub use heuristic::{Eval, FORK, Heuristic, Term};
#[cfg(feature = "cli")]
pub use layer::{INPUT_SCALE, MAX_ACTIVATION};
pub use model::{Model, POLICY_SCALE, VALUE_SCALE};
#[cfg(feature = "cli")]
pub use model::{POOLS, TensorSpec};
pub use network::Evaluator;
pub use network::MAX_VALUE;
#[cfg(feature = "cli")]
pub use policy::{MoveContext, POLICY_WEIGHTS};
pub use score::{DECIDED, Score};
#[cfg(feature = "cli")]
pub use simd::Lanes;
pub use value::Value;
pub use wdl::{wdl, win_rate};
pub use weights::{Weights, WeightsError};
