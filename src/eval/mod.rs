//! Static evaluation: the hand-checkable line heuristics, and the learned model with its weights.

mod cache;
mod cells;
mod heuristic;
mod layer;
mod model;
mod network;
mod policy;
mod score;
#[cfg(feature = "cli")]
mod seed;
mod simd;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod value;
mod version1;
mod wdl;
mod weights;

pub use cache::ValueCache;
pub use heuristic::{Eval, FORK, Heuristic, Term};
#[cfg(feature = "cli")]
pub use layer::{INPUT_SCALE, Layer, MAX_ACTIVATION, WEIGHT_SCALE};
#[cfg(feature = "cli")]
pub use model::POOLS;
pub use model::{Model, POLICY_SCALE, VALUE_SCALE};
pub use network::Evaluator;
#[cfg(feature = "cli")]
pub use policy::{MoveContext, POLICY_WEIGHTS};
pub use score::{DECIDED, Score};
#[cfg(feature = "cli")]
pub use simd::{InstructionSet, Kernel, LANES, Lanes, Simd};
pub use value::Value;
pub use wdl::{wdl, win_rate};
pub use weights::{Weights, WeightsError};
