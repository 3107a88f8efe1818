//! Weights of version 1, which sum the cells over the whole board. They are today's network with plain tables in
//! every lane, no windows and half a hidden layer, and so give the values that they always gave.

use bytemuck::{Pod, Zeroable};

use super::model::{Model, Rows};
use super::policy::POLICY_WEIGHTS;
use super::simd::{LANES, Lanes};
use super::weights::Assignment;

const HIDDEN: usize = 16;
/// Freestyle, standard, and renju for X and for O. The caro rules borrow from the first two.
pub const MODELS: usize = 4;
pub const ASSIGNMENT: Assignment = [[0, 0], [1, 1], [2, 3], [0, 0], [1, 1]];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct OldModel {
    rows: Rows,
    input_bias: Lanes,
    /// By pair of lanes, then by hidden unit.
    hidden_weights: [[[i16; 2]; HIDDEN]; LANES / 2],
    hidden_bias: [i16; HIDDEN],
    output_weights: [i16; HIDDEN],
    move_tables: [i16; POLICY_WEIGHTS],
}

impl OldModel {
    /// `model` starts as all zeros.
    pub fn migrate(&self, model: &mut Model) {
        model.use_plain_tables();
        model.cell_rows.copy_from_slice(&self.rows);
        model.pool_bias[0] = self.input_bias;
        for unit in 0..HIDDEN {
            (0..LANES)
                .for_each(|lane| *model.hidden.weight_mut(lane, unit) = self.hidden_weights[lane / 2][unit][lane % 2]);
        }
        model.hidden.bias.0[..HIDDEN].copy_from_slice(&self.hidden_bias);
        model.layer_weights[0].0[..HIDDEN].copy_from_slice(&self.output_weights);
        model.move_tables.copy_from_slice(&self.move_tables);
    }
}
