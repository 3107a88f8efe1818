//! The learned numbers for one rule and one player.
//!
//! ```text
//! the two patterns of each empty cell
//!   │ cell_rows                                   │ move_rows
//!   ▼                                             ▼
//! cell ──sum of four, ReLU──► window ──sum, ReLU──► move ──► its score
//!   │ ReLU, sum                 │ sum                    ▲ move_weights
//!   ▼                           ▼                        │
//!  six pools ──────────────────────────────────────► hidden ──► second ──► value
//! ```
//!
//! Cells, windows and moves exist once from each player's side, and use that player's rows. All else is the mover's.

use bytemuck::{Pod, Zeroable};

use super::layer::{Layer, WEIGHT_SCALE};
use super::policy::POLICY_WEIGHTS;
use super::simd::{LANES, Lanes};
use crate::tactics::COMBINATIONS;

/// The sums of the cells, the far windows and the near windows: first the mover's, then the opponent's.
pub const POOLS: usize = 6;
/// What 1.0 is in a cell, a window, a move and a move's score.
pub const POLICY_SCALE: i32 = 128;
/// The value of a position is this many times the log-odds of winning it.
pub const VALUE_SCALE: i32 = 200;

/// For a player's own pattern and for the other's, by combination of shapes. The quiet combinations are zero.
pub type Rows = [[Lanes; COMBINATIONS]; 2];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Model {
    pub cell_rows: Rows,
    /// The least that a cell adds to its pool: 0 for a ReLU, and `i16::MIN` for a lane that is a plain table.
    pub floor: Lanes,
    /// For the mover's windows and the opponent's, far and near.
    pub window_bias: [[Lanes; 2]; 2],
    pub pool_bias: [Lanes; POOLS],
    pub hidden: Layer<POOLS>,
    pub second: Layer<1>,
    /// What the pools, unclipped, and the two layers add to the value.
    pub pool_weights: [Lanes; POOLS],
    pub layer_weights: [Lanes; 2],
    pub move_rows: Rows,
    /// From the hidden layer to what a move's lanes are worth, on the mover's side and on the opponent's.
    pub move_weights: [Layer<1>; 2],
    pub move_tables: [i16; POLICY_WEIGHTS],
}

impl Model {
    /// Makes the value the sum of lane 0 over the cells, plus what the layers add.
    pub fn use_plain_tables(&mut self) {
        self.floor = Lanes([i16::MIN; LANES]);
        self.pool_weights[0].0[0] = WEIGHT_SCALE as i16;
    }
}
