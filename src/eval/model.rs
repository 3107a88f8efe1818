//! The learned numbers for one rule and one side to move.
//!
//! Every empty cell adds two rows of `embedding` to an accumulator: one for the mover's pattern there and
//! one for the opponent's. Lane 0 of the sum is a plain table evaluation. All lanes, clipped, feed one
//! hidden layer, whose output corrects it.

use bytemuck::{Pod, Zeroable};

use super::policy::{POLICY_WEIGHTS, seed_policy};
use crate::tactics::{COMBINATIONS, QUIET_COMBINATIONS, Shape, combination_shapes};

pub const LANES: usize = 32;
pub const HIDDEN: usize = 16;
/// What 1.0 is in an accumulator, in a later layer's weights, and in a move's score.
pub const INPUT_SCALE: i32 = 512;
pub const WEIGHT_SCALE: i32 = 1024;
pub const POLICY_SCALE: i32 = 128;
/// Activations are clipped here, which keeps every sum within 32 bits.
pub const MAX_ACTIVATION: i32 = 8 * INPUT_SCALE;
/// The value of a position is this many times the log-odds of winning it.
pub const VALUE_SCALE: i32 = 200;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Model {
    /// For the mover and for the opponent, by combination of shapes. The quiet combinations are zero.
    pub embedding: [[[i16; LANES]; COMBINATIONS]; 2],
    pub input_bias: [i16; LANES],
    /// By pair of lanes, then by hidden unit: the order in which vector code wants them.
    pub hidden_weights: [[[i16; 2]; HIDDEN]; LANES / 2],
    pub hidden_bias: [i16; HIDDEN],
    pub output_weights: [i16; HIDDEN],
    pub policy: [i16; POLICY_WEIGHTS],
}

impl Model {
    /// Makes this a model that only knows that longer shapes are better: enough to start self-play from.
    pub fn seed(&mut self) {
        for combination in QUIET_COMBINATIONS..COMBINATIONS {
            let worth = seed_worth(combination);
            self.embedding[0][combination][0] = worth * 3 / 2;
            self.embedding[1][combination][0] = -worth;
        }
        seed_policy(&mut self.policy, |combination| 3 * seed_worth(combination));
    }
}

fn seed_worth(combination: usize) -> i16 {
    let rank = |shape: &Shape| if *shape == Shape::Foul { 0 } else { (*shape as i16 - 2).clamp(0, 8) };
    let total: i16 = combination_shapes(combination).iter().map(rank).sum();
    total * (total + 4) / 2
}
