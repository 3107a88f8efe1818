//! The learned numbers for one rule and one player. The engine, the weights file and the trainer all take the
//! network's shape from here.
//!
//! ```text
//! a cell's four lines and two patterns          its patterns
//!   │ line_parts, cell_rows                       │ move_rows
//!   ▼                                             ▼
//! cell ──sum of four, ReLU──► window ──sum, ReLU──► move ──► its score
//!   │ ReLU, sum                 │ sum                    ▲ attack, defence
//!   ▼                           ▼                        │
//!  six pools ──────────────────────────────────────► hidden ──► second ──► value, doubts
//! ```
//!
//! Cells, windows and moves exist once from each player's side, and use that player's rows. All else is the mover's.

use std::borrow::Cow;

use bytemuck::cast_slice;

use super::Architecture;
use super::layer::{GAIN_SCALE, INPUT_SCALE, WEIGHT_SCALE};
use super::lines::LINE_PARTS;
use super::live_windows::WINDOW_KINDS;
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
pub type Rows<'m> = [&'m [Lanes]; 2];

/// The embedded weights are borrowed, so that only the pages in use take memory.
pub type Tensor = Cow<'static, [Lanes]>;

pub struct TensorSpec {
    pub name: &'static str,
    pub shape: Vec<usize>,
    /// What 1.0 is.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub scale: i32,
}

impl TensorSpec {
    /// Files before version 4 lack these tensors. As zeros they change no value.
    pub fn is_recent(&self) -> bool {
        ["line_parts", "kind_bias", "move_gains", "doubt_weights", "doubt_bias"].contains(&self.name)
    }

    pub fn zeros(&self) -> Tensor {
        bytemuck::zeroed_vec(self.vectors()).into()
    }

    pub fn vectors(&self) -> usize {
        self.shape.iter().product::<usize>() / LANES
    }
}

macro_rules! model {
    (|$cells:ident, $hidden:ident, $second:ident, $combinations:ident| $($(#[$doc:meta])* $name:ident: $shape:expr, $scale:expr;)*) => {
        #[derive(Clone, PartialEq)]
        pub struct Model {
            pub architecture: Architecture,
            /// How many have rows. The last row serves for the rest.
            pub combinations: usize,
            $($(#[$doc])* pub $name: Tensor,)*
        }

        impl Model {
            pub fn specs(architecture: Architecture, $combinations: usize) -> Vec<TensorSpec> {
                let [$cells, $hidden, $second] = architecture.vectors();
                vec![$(TensorSpec { name: stringify!($name), shape: $shape.to_vec(), scale: $scale }),*]
            }

            /// Asks for each tensor in the order of [`Self::specs`].
            pub fn try_from_fn<E>(
                architecture: Architecture,
                $combinations: usize,
                mut tensor: impl FnMut(&TensorSpec) -> Result<Tensor, E>,
            ) -> Result<Self, E> {
                let [$cells, $hidden, $second] = architecture.vectors();
                Ok(Self {
                    architecture,
                    combinations: $combinations,
                    $($name: tensor(&TensorSpec { name: stringify!($name), shape: $shape.to_vec(), scale: $scale })?,)*
                })
            }

            #[cfg(feature = "cli")]
            pub fn tensors(&self) -> impl Iterator<Item = (TensorSpec, &[i16])> {
                Self::specs(self.architecture, self.combinations).into_iter().zip([$(cast_slice(&self.$name)),*])
            }
        }
    };
}

/// By vector of units, by pair of inputs, by unit, and within the pair: the order in which vector code wants them.
fn dense(inputs: usize, outputs: usize) -> [usize; 4] {
    [outputs, inputs * LANES / 2, LANES, 2]
}

// Sizes are in vectors. Version 2 of the weights file has the tensors in this order.
model! { |cells, hidden, second, combinations|
    cell_rows: [cells, 2, combinations, LANES], POLICY_SCALE;
    /// The least that a cell adds to its pool: 0 for a ReLU, and `i16::MIN` for a lane that is a plain table.
    floor: [cells, LANES], POLICY_SCALE;
    /// For the mover's windows and the opponent's, far and near.
    window_bias: [cells, 4, LANES], POLICY_SCALE;
    pool_bias: [cells, POOLS, LANES], INPUT_SCALE;
    hidden_weights: dense(cells * POOLS, hidden), WEIGHT_SCALE;
    hidden_bias: [hidden, LANES], INPUT_SCALE;
    second_weights: dense(hidden, second), WEIGHT_SCALE;
    second_bias: [second, LANES], INPUT_SCALE;
    /// What the pools, unclipped, add to the value.
    pool_weights: [cells, POOLS, LANES], WEIGHT_SCALE;
    /// What the two layers add to it.
    layer_weights: [hidden + second, LANES], WEIGHT_SCALE;
    move_rows: [cells, 2, combinations, LANES], POLICY_SCALE;
    /// From the hidden layer to what a move's lanes are worth on the mover's side.
    attack_weights: dense(hidden, cells), WEIGHT_SCALE;
    attack_bias: [cells, LANES], INPUT_SCALE;
    /// The same on the opponent's side.
    defence_weights: dense(hidden, cells), WEIGHT_SCALE;
    defence_bias: [cells, LANES], INPUT_SCALE;
    move_tables: [POLICY_WEIGHTS], POLICY_SCALE;
    line_parts: [cells, LINE_PARTS, LANES], POLICY_SCALE;
    /// For the mover's windows and the opponent's.
    kind_bias: [cells, 2, WINDOW_KINDS, LANES], POLICY_SCALE;
    /// For each side of a move: what the other side's windows count for, and then what its own cell does.
    move_gains: [cells, 2, 2, LANES], GAIN_SCALE;
    /// What the two layers add to the upside and to the downside. Their biases are the first two lanes.
    doubt_weights: [2, hidden + second, LANES], WEIGHT_SCALE;
    doubt_bias: [LANES], INPUT_SCALE;
}

impl Model {
    /// All zeros, except that the value is the sum of lane 0 over the cells, plus what the layers add.
    pub fn plain_tables(architecture: Architecture) -> Self {
        let Ok(mut model) =
            Self::try_from_fn(architecture, COMBINATIONS, |spec| Ok::<_, std::convert::Infallible>(spec.zeros()));
        model.floor.to_mut().fill(Lanes([i16::MIN; LANES]));
        model.pool_weights.to_mut()[0].0[0] = WEIGHT_SCALE as i16;
        model
    }

    /// With rows for more combinations, or fewer.
    #[cfg(feature = "cli")]
    pub fn with_combinations(&self, combinations: usize) -> Self {
        let resized = |tensor: &[Lanes]| {
            let row = |rows: &[Lanes], combination: usize| rows[combination.min(rows.len() - 1)];
            tensor
                .chunks(self.combinations)
                .flat_map(|rows| (0..combinations).map(move |index| row(rows, index)))
                .collect()
        };
        Self { combinations, cell_rows: resized(&self.cell_rows), move_rows: resized(&self.move_rows), ..self.clone() }
    }

    #[inline(always)]
    pub fn move_tables(&self) -> &[i16; POLICY_WEIGHTS] {
        &cast_slice::<_, i16>(&self.move_tables).as_chunks().0[0]
    }

    /// Those of `cell_rows` or `move_rows` for one vector of a cell.
    #[inline(always)]
    pub fn rows<'m>(&self, tensor: &'m [Lanes], vector: usize) -> Rows<'m> {
        assert!(self.combinations > 0);
        let both = &tensor[2 * vector * self.combinations..];
        [&both[..self.combinations], &both[self.combinations..][..self.combinations]]
    }
}
