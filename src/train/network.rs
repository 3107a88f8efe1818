//! A [`Model`] in floating point: how it starts, how it moves, and how it is rounded.

use bytemuck::cast_slice_mut;
use rand::Rng;

use super::parameters::{Dense, Parameters, SharedRows};
use super::row::Row;
use crate::eval::{INPUT_SCALE, LANES, Lanes, Layer, Model, POLICY_SCALE, POLICY_WEIGHTS, POOLS, WEIGHT_SCALE};

/// Each entry of the move tables is met seldom, and must go far.
const TABLE_RATE: f32 = 5.0;

#[derive(Clone)]
pub struct Network {
    pub cell_rows: SharedRows,
    pub floor: Row,
    /// By role, then far and near.
    pub window_bias: Parameters,
    pub pool_bias: Parameters,
    pub hidden: Dense<POOLS>,
    pub second: Dense<1>,
    /// For the pools, then the two layers.
    pub value_weights: Parameters,
    pub move_rows: SharedRows,
    pub move_weights: [Dense<1>; 2],
    pub move_tables: Parameters,
}

impl Network {
    fn zeros() -> Self {
        Self {
            cell_rows: SharedRows::zeros(),
            floor: Row::ZERO,
            window_bias: Parameters::zeros(4, 0.0),
            pool_bias: Parameters::zeros(POOLS, 0.0),
            hidden: Dense::zeros(),
            second: Dense::zeros(),
            value_weights: Parameters::zeros(POOLS + 2, 0.01),
            move_rows: SharedRows::zeros(),
            move_weights: [Dense::zeros(), Dense::zeros()],
            move_tables: Parameters::zeros(POLICY_WEIGHTS / LANES, 0.01),
        }
    }

    /// One lane of plain pattern tables. All else starts switched off, where no gradient can reach it.
    pub fn tables_only() -> Self {
        let mut this = Self::zeros();
        this.floor.0[0] = f32::from(i16::MIN) / POLICY_SCALE as f32;
        this.value_weights.values[0].0[0] = 1.0;
        this.window_bias.values.fill(Row::all(-100.0));
        this
    }

    pub fn random(rng: &mut impl Rng) -> Self {
        let mut this = Self::tables_only();
        let mut scatter = |numbers: &mut [f32], width: f32| numbers.fill_with(|| rng.random_range(-width..width));
        scatter(this.cell_rows.shared.numbers(), 0.15);
        scatter(this.move_rows.shared.numbers(), 0.15);
        scatter(this.hidden.weights.numbers(), 0.1);
        scatter(this.second.weights.numbers(), 0.3);
        scatter(&mut this.value_weights.numbers()[POOLS * LANES..], 0.2);
        this.move_weights.iter_mut().for_each(|layer| scatter(layer.weights.numbers(), 0.03));
        this.cell_rows.shared.values.iter_mut().for_each(|part| part.0[0] = 0.0);
        this.window_bias.values.fill(Row::ZERO);
        this.hidden.bias.values.fill(Row::all(0.1));
        this.second.bias.values.fill(Row::all(0.1));
        this.refresh();
        this
    }

    pub fn from_model(model: &Model) -> Self {
        let mut this = Self::zeros();
        this.pair_with(&mut vec![*model][0], |number, rounded, scale| *number = f32::from(*rounded) / scale as f32);
        this.cell_rows.prior.clone_from(&this.cell_rows.rows);
        this.move_rows.prior.clone_from(&this.move_rows.rows);
        this.refresh();
        this
    }

    pub fn export(&mut self, model: &mut Model) {
        self.pair_with(model, |number, rounded, scale| *rounded = (*number * scale as f32).round() as i16);
    }

    /// Visits each number with its place in `model`, and what 1.0 is there.
    fn pair_with(&mut self, model: &mut Model, visit: impl Fn(&mut f32, &mut i16, i32) + Copy) {
        fn layer<const N: usize>(dense: &mut Dense<N>, layer: &mut Layer<N>, visit: impl Fn(&mut f32, &mut i16, i32)) {
            for (index, number) in dense.weights.numbers().iter_mut().enumerate() {
                visit(number, layer.weight_mut(index / LANES, index % LANES), WEIGHT_SCALE);
            }
            dense.bias.numbers().iter_mut().zip(&mut layer.bias.0).for_each(|(a, b)| visit(a, b, INPUT_SCALE));
        }
        let numbers = |numbers: &mut [f32], rounded: &mut [i16], scale| {
            numbers.iter_mut().zip(rounded).for_each(|(number, rounded)| visit(number, rounded, scale));
        };
        let rows =
            |rows: &mut [Row], lanes: &mut [Lanes], scale| numbers(cast_slice_mut(rows), cast_slice_mut(lanes), scale);
        rows(&mut self.cell_rows.rows, model.cell_rows.as_flattened_mut(), POLICY_SCALE);
        numbers(&mut self.floor.0, &mut model.floor.0, POLICY_SCALE);
        rows(&mut self.window_bias.values, model.window_bias.as_flattened_mut(), POLICY_SCALE);
        rows(&mut self.pool_bias.values, &mut model.pool_bias, INPUT_SCALE);
        layer(&mut self.hidden, &mut model.hidden, visit);
        layer(&mut self.second, &mut model.second, visit);
        rows(&mut self.value_weights.values[..POOLS], &mut model.pool_weights, WEIGHT_SCALE);
        rows(&mut self.value_weights.values[POOLS..], &mut model.layer_weights, WEIGHT_SCALE);
        rows(&mut self.move_rows.rows, model.move_rows.as_flattened_mut(), POLICY_SCALE);
        self.move_weights.iter_mut().zip(&mut model.move_weights).for_each(|(a, b)| layer(a, b, visit));
        numbers(self.move_tables.numbers(), &mut model.move_tables, POLICY_SCALE);
    }

    /// Works out again all that is derived from the parameters.
    pub fn refresh(&mut self) {
        self.cell_rows.add_up_rows();
        self.move_rows.add_up_rows();
        self.hidden.transpose();
        self.second.transpose();
        self.move_weights.iter_mut().for_each(Dense::transpose);
    }

    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        self.cell_rows.step(rate);
        self.move_rows.step(rate);
        self.move_tables.step(rate * TABLE_RATE);
        self.window_bias.step(rate);
        self.pool_bias.step(rate);
        self.hidden.step(rate);
        self.second.step(rate);
        self.value_weights.step(rate);
        for layer in &mut self.move_weights {
            layer.step(rate);
        }
    }
}
