//! Numbers under training, and the optimiser (Adam with decoupled weight decay) that moves them.

use std::hint::black_box;

use bytemuck::cast_slice_mut;

use super::row::{Row, one_at_a_time};
use crate::eval::LANES;
use crate::tactics::{COMBINATIONS, QUIET_COMBINATIONS, SHAPES, combination_shapes};

#[derive(Clone)]
pub struct Parameters {
    pub values: Vec<Row>,
    pub gradients: Vec<Row>,
    mean: Vec<Row>,
    variance: Vec<Row>,
    decay: f32,
}

impl Parameters {
    pub fn zeros(rows: usize, decay: f32) -> Self {
        let zeros = vec![Row::ZERO; rows];
        Self { values: zeros.clone(), gradients: zeros.clone(), mean: zeros.clone(), variance: zeros, decay }
    }

    pub fn numbers(&mut self) -> &mut [f32] {
        cast_slice_mut(&mut self.values)
    }

    /// Takes one step against the gradients, which are sums over a batch, and clears them.
    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        // Far below one sample's gradient, and large enough to keep the averages of unused weights from going subnormal.
        const FLOOR: f32 = 1e-9;
        // Damps the steps of weights that few samples use.
        const DAMPING: f32 = 0.02;
        let moments = self.mean.iter_mut().zip(&mut self.variance);
        for ((value, gradient), (mean, variance)) in self.values.iter_mut().zip(&mut self.gradients).zip(moments) {
            one_at_a_time();
            let slope = std::mem::take(gradient) + Row::all(FLOOR);
            *mean = *mean * 0.9 + slope * 0.1;
            *variance = *variance * 0.99 + slope * slope * 0.01;
            *value += (mean.zip(*variance, |mean, variance| mean / (variance.sqrt() + DAMPING)) + *value * self.decay)
                * -rate;
        }
    }
}

/// A row for each combination of shapes, for a player's own patterns and then for the other's. Each is the sum of a
/// part of its own and parts that it shares with similar rows, so that a rare combination starts from what its shapes
/// are worth elsewhere.
#[derive(Clone)]
pub struct SharedRows {
    pub rows: Vec<Row>,
    /// What the parts are added to: the rows of the model that training started from.
    pub prior: Vec<Row>,
    /// Its gradients are those of the rows.
    pub own: Parameters,
    pub shared: Parameters,
}

/// A shared part is used by many cells at once, so it must move more slowly.
const PART_WEIGHTS: [f32; 5] = [0.12, 0.12, 0.12, 0.12, 0.5];
/// A strong pull towards the shared parts keeps a rare row from learning its few games by heart.
const OWN_DECAY: f32 = 1.2;
const PARTS_PER_TABLE: usize = SHAPES + SHAPES * SHAPES;

impl SharedRows {
    pub fn zeros() -> Self {
        Self {
            rows: vec![Row::ZERO; 2 * COMBINATIONS],
            prior: vec![Row::ZERO; 2 * COMBINATIONS],
            own: Parameters::zeros(2 * COMBINATIONS, OWN_DECAY),
            shared: Parameters::zeros(2 * PARTS_PER_TABLE, 0.0),
        }
    }

    /// Each row that is not quiet, and its shared parts.
    #[inline(always)]
    fn layout() -> impl Iterator<Item = (usize, [usize; 5])> {
        (0..2 * COMBINATIONS).filter(|row| row % COMBINATIONS >= QUIET_COMBINATIONS).map(|row| {
            let [a, b, c, d] = combination_shapes(row % COMBINATIONS).map(|shape| shape as usize);
            (row, [a, b, c, d, SHAPES + d * SHAPES + c].map(|part| row / COMBINATIONS * PARTS_PER_TABLE + part))
        })
    }

    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        self.backpropagate();
        self.own.step(rate);
        self.shared.step(rate);
        self.add_up_rows();
    }

    /// Passes the rows' gradients on to the shared parts.
    #[inline(always)]
    pub fn backpropagate(&mut self) {
        // The quiet rows are fixed.
        self.own.gradients.chunks_mut(COMBINATIONS).for_each(|table| table[..QUIET_COMBINATIONS].fill(Row::ZERO));
        for (row, parts) in Self::layout() {
            for (part, weight) in parts.into_iter().zip(PART_WEIGHTS) {
                self.shared.gradients[part] += self.own.gradients[row] * weight;
            }
        }
    }

    #[inline(always)]
    pub fn add_up_rows(&mut self) {
        for (row, parts) in Self::layout() {
            let mut sum = self.prior[row] + self.own.values[row];
            for (part, weight) in parts.into_iter().zip(PART_WEIGHTS) {
                sum += self.shared.values[part] * weight;
            }
            self.rows[row] = sum;
        }
    }
}

/// A fully connected layer from `INPUTS` rows to one.
#[derive(Clone)]
pub struct Dense<const INPUTS: usize> {
    /// By input, then by unit.
    pub weights: Parameters,
    pub bias: Parameters,
    /// The weights by unit, so that the way back needs no sum across a row either.
    transposed: Vec<[Row; INPUTS]>,
}

impl<const INPUTS: usize> Dense<INPUTS> {
    pub fn zeros() -> Self {
        let transposed = vec![[Row::ZERO; INPUTS]; LANES];
        Self { weights: Parameters::zeros(INPUTS * LANES, 0.01), bias: Parameters::zeros(1, 0.0), transposed }
    }

    #[inline(always)]
    pub fn forward(&self, inputs: &[Row; INPUTS]) -> Row {
        // Two sums halve the wait for each addition.
        let mut totals = [self.bias.values[0], Row::ZERO];
        let inputs: &[[f32; 2]] = bytemuck::cast_slice(black_box(inputs));
        for (weights, inputs) in self.weights.values.as_chunks::<2>().0.iter().zip(inputs) {
            one_at_a_time();
            totals = [totals[0] + weights[0] * inputs[0], totals[1] + weights[1] * inputs[1]];
        }
        black_box(totals[0] + totals[1])
    }

    /// Adds up the gradients for `slope` at the totals, and returns the slope at the inputs.
    #[inline(always)]
    pub fn backward(&mut self, inputs: &[Row; INPUTS], slope: Row) -> [Row; INPUTS] {
        let (inputs, slope) = black_box((inputs, slope));
        self.bias.gradients[0] += slope;
        for (gradient, &input) in self.weights.gradients.iter_mut().zip(bytemuck::cast_slice::<_, f32>(inputs)) {
            one_at_a_time();
            *gradient += slope * input;
        }
        let mut slopes = [Row::ZERO; INPUTS];
        for (weights, &slope) in self.transposed.iter().zip(&black_box(slope).0) {
            one_at_a_time();
            for input in 0..INPUTS {
                slopes[input] += weights[input] * slope;
            }
        }
        black_box(slopes)
    }

    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        self.weights.step(rate);
        self.bias.step(rate);
        self.transpose();
    }

    pub fn transpose(&mut self) {
        for (input, weights) in self.weights.values.iter().enumerate() {
            for (by_unit, &weight) in self.transposed.iter_mut().zip(&weights.0) {
                by_unit[input / LANES].0[input % LANES] = weight;
            }
        }
    }
}
