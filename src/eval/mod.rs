//! Static evaluation: the hand-checkable line heuristics, and the learned model with its weights.

mod cache;
mod cells;
mod heuristic;
mod layer;
mod model;
mod network;
mod policy;
mod score;
mod simd;
#[cfg(test)]
mod tests;
mod value;
mod version1;
mod wdl;
mod weights;

pub use cache::ValueCache;
pub use heuristic::{Eval, FORK, Heuristic, Term};
pub use layer::{INPUT_SCALE, Layer, MAX_ACTIVATION, WEIGHT_SCALE};
pub use model::{Model, POLICY_SCALE, POOLS, VALUE_SCALE};
pub use network::Evaluator;
pub use policy::{MoveContext, POLICY_WEIGHTS};
pub use score::{DECIDED, Score};
pub use simd::{InstructionSet, Kernel, LANES, Lanes, Simd};
pub use value::Value;
pub use wdl::wdl;
pub use weights::{Weights, WeightsError};
