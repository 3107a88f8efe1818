//! One position through the floating-point networks, and the slope of its loss back through them.

use std::hint::black_box;

use super::network::Network;
use super::parameters::SharedRows;
use super::row::{Row, one_at_a_time};
use super::samples::{Sample, sigmoid};
use crate::eval::{INPUT_SCALE, MAX_ACTIVATION, MoveContext, POLICY_SCALE, POOLS};
use crate::game::GRID;
use crate::tactics::{COMBINATIONS, QUIET_COMBINATIONS, slot};

const CLIP: f32 = (MAX_ACTIVATION / INPUT_SCALE) as f32;
/// A pool reads the sum of its cells or windows on a finer scale.
const POOL_SHARE: f32 = POLICY_SCALE as f32 / INPUT_SCALE as f32;
/// What the policy's loss counts for, beside the value's.
pub const POLICY_SHARE: f32 = 0.12;

/// An empty cell with a pattern that is not quiet, or a candidate move.
#[derive(Clone, Copy)]
struct Spot {
    slot: usize,
    /// The mover's and the opponent's.
    combinations: [usize; 2],
}

impl Spot {
    #[inline(always)]
    fn look_up(self, table: &SharedRows, role: usize) -> Row {
        table.rows[self.combinations[role]] + table.rows[COMBINATIONS + self.combinations[1 - role]]
    }

    #[inline(always)]
    fn teach(self, table: &mut SharedRows, role: usize, slope: Row) {
        table.own.gradients[self.combinations[role]] += slope;
        table.own.gradients[COMBINATIONS + self.combinations[1 - role]] += slope;
    }
}

/// What one player's side of the board holds, by slot. Between samples `cells` and `move_slopes` are all zero.
struct Side {
    cells: Box<[Row; GRID]>,
    cell_slopes: Box<[Row; GRID]>,
    moves: Box<[Row; GRID]>,
    move_slopes: Box<[Row; GRID]>,
    /// The far windows, then the near ones.
    windows: Vec<Row>,
}

/// What the networks make of a sample.
pub struct Opinion {
    /// The log-odds that the mover wins.
    pub logit: f32,
    /// The cross-entropy of the search's move, if the sample has one.
    pub policy_loss: Option<f32>,
}

/// Room for the work on one sample.
pub struct Pass {
    sides: [Side; 2],
    spots: Vec<Spot>,
    moves: Vec<(Spot, [usize; 5])>,
    /// Of the last sample's candidates, if it had a best move.
    pub scores: Vec<f32>,
    odds: Vec<f32>,
}

impl Pass {
    pub fn new() -> Self {
        let plane = bytemuck::zeroed_box;
        let side = |_| Side {
            cells: plane(),
            cell_slopes: plane(),
            moves: plane(),
            move_slopes: plane(),
            windows: Vec::new(),
        };
        Self {
            sides: std::array::from_fn(side),
            spots: Vec::new(),
            moves: Vec::new(),
            scores: Vec::new(),
            odds: Vec::new(),
        }
    }

    /// `networks` are one for both players, or X's and O's. With `learn`, their gradients are added to.
    #[inline(always)]
    pub fn observe(&mut self, networks: &mut [Network], sample: &Sample, learn: bool) -> Opinion {
        let mover = sample.board.to_move().index();
        let owners = [mover % networks.len(), (1 - mover) % networks.len()];
        self.list_spots(sample);
        let pools = self.pool(networks, owners, sample);
        let network = &networks[owners[0]];
        let mut inputs = pools;
        for input in &mut inputs {
            one_at_a_time();
            *input = input.clamp(0.0, CLIP);
        }
        let hidden = network.hidden.forward(&inputs).clamp(0.0, CLIP);
        let second = network.second.forward(&[hidden]).clamp(0.0, CLIP);
        let [a, b, c, d, e, f] = pools;
        let (features, mut products) = ([a, b, c, d, e, f, hidden, second], Row::ZERO);
        for (&feature, &weights) in features.iter().zip(&network.value_weights.values) {
            one_at_a_time();
            products += feature * weights;
        }
        let logit = products.sum();
        let (mut policy_loss, mut at_hidden) = (None, Row::ZERO);
        if let Some(best) = sample.best {
            let weights = self.score_moves(networks, owners, sample, hidden);
            policy_loss = Some(self.softmax(best));
            if learn {
                at_hidden = self.teach_moves(networks, owners, best, hidden, weights);
            }
        }
        if learn {
            // This is the slope of the cross-entropy with respect to the logit.
            let (error, network) = (sigmoid(logit) - sample.target, &mut networks[owners[0]]);
            let mut slopes = features;
            for (index, slope) in slopes.iter_mut().enumerate() {
                one_at_a_time();
                network.value_weights.gradients[index] += features[index] * error;
                *slope = network.value_weights.values[index] * error;
            }
            let [through_second] =
                network.second.backward(&[hidden], slopes[POOLS + 1].where_within(second, 0.0, CLIP));
            let at_hidden = black_box((at_hidden + slopes[POOLS] + through_second).where_within(hidden, 0.0, CLIP));
            let mut at_pools = network.hidden.backward(&inputs, at_hidden);
            for (index, slope) in at_pools.iter_mut().enumerate() {
                one_at_a_time();
                *slope = slope.where_within(pools[index], 0.0, CLIP) + slopes[index];
                network.pool_bias.gradients[index] += *slope;
            }
            self.teach_cells(networks, owners, sample, &at_pools);
        }
        for side in &mut self.sides {
            for spot in &self.spots {
                side.cells[spot.slot % GRID] = Row::ZERO;
            }
            for (spot, _) in &self.moves {
                side.move_slopes[spot.slot % GRID] = Row::ZERO;
            }
        }
        Opinion { logit, policy_loss }
    }

    #[inline(always)]
    fn list_spots(&mut self, Sample { board, pressure, candidates, best, .. }: &Sample) {
        let players = [board.to_move(), board.to_move().other()];
        let spot = |cell| Spot {
            slot: slot(cell),
            combinations: players.map(|player| board.pattern(cell, player).combination()),
        };
        self.spots.clear();
        self.spots.extend(
            board
                .empty_cells()
                .iter()
                .map(spot)
                .filter(|spot| spot.combinations[0].max(spot.combinations[1]) >= QUIET_COMBINATIONS),
        );
        self.moves.clear();
        if best.is_some() {
            let context = MoveContext::new(board, *pressure);
            self.moves.extend(candidates.iter().map(|cell| (spot(cell), context.features(cell))));
        }
    }

    #[inline(always)]
    fn pool(&mut self, networks: &[Network], owners: [usize; 2], sample: &Sample) -> [Row; POOLS] {
        let (network, mut pools) = (&networks[owners[0]], [Row::ZERO; POOLS]);
        for (role, side) in self.sides.iter_mut().enumerate() {
            let (owner, mut sum) = (&networks[owners[role]], Row::ZERO);
            for spot in &self.spots {
                let cell = spot.look_up(&owner.cell_rows, role);
                (side.cells[spot.slot % GRID], side.cell_slopes[spot.slot % GRID]) = (cell, Row::ZERO);
                sum += cell.max(owner.floor);
            }
            pools[3 * role] = sum * POOL_SHARE + network.pool_bias.values[3 * role];
            side.windows.clear();
            for (class, windows) in sample.windows[role].into_iter().enumerate() {
                let (bias, mut sum) = (network.window_bias.values[2 * role + class], Row::ZERO);
                for gaps in windows {
                    let ([a, b, c, d], cells) = (gaps.slots(), &side.cells);
                    let window = ((cells[a] + cells[b]) + (cells[c] + cells[d]) + bias).max(Row::ZERO);
                    side.windows.push(window);
                    sum += window;
                }
                pools[3 * role + 1 + class] = sum * POOL_SHARE + network.pool_bias.values[3 * role + 1 + class];
            }
        }
        pools
    }

    /// Fills `scores`, and returns what a move's lanes are worth on each side.
    #[inline(always)]
    fn score_moves(&mut self, networks: &[Network], owners: [usize; 2], sample: &Sample, hidden: Row) -> [Row; 2] {
        let (network, mut weights) = (&networks[owners[0]], [Row::ZERO; 2]);
        for (role, side) in self.sides.iter_mut().enumerate() {
            for (spot, _) in &self.moves {
                side.moves[spot.slot % GRID] = spot.look_up(&networks[owners[role]].move_rows, role);
            }
            let [far, near] = sample.windows[role];
            for (gaps, &window) in far.iter().chain(near).zip(&side.windows) {
                for slot in gaps.slots() {
                    side.moves[slot] += window;
                }
            }
            weights[role] = network.move_weights[role].forward(&[hidden]).clamp(-CLIP, CLIP);
        }
        let tables: &[f32] = bytemuck::cast_slice(&network.move_tables.values);
        self.scores.clear();
        for (spot, features) in &self.moves {
            let [ours, theirs] = [self.sides[0].moves[spot.slot % GRID], self.sides[1].moves[spot.slot % GRID]];
            let lanes = ours.max(Row::ZERO) * weights[0] + theirs.max(Row::ZERO) * weights[1];
            self.scores.push(lanes.sum() + features.iter().map(|&feature| tables[feature]).sum::<f32>());
        }
        weights
    }

    /// Turns the scores into chances, in `odds`, and returns the loss.
    #[inline(always)]
    fn softmax(&mut self, best: usize) -> f32 {
        let top = self.scores.iter().fold(f32::MIN, |top, &score| top.max(score));
        self.odds.clear();
        self.odds.extend(self.scores.iter().map(|score| (score - top).max(-30.0).exp()));
        let total: f32 = self.odds.iter().sum();
        self.odds.iter_mut().for_each(|odds| *odds /= total);
        -self.odds[best].ln()
    }

    /// Fills `move_slopes`, and returns the slope at the hidden layer.
    #[inline(always)]
    fn teach_moves(
        &mut self,
        networks: &mut [Network],
        owners: [usize; 2],
        best: usize,
        hidden: Row,
        weights: [Row; 2],
    ) -> Row {
        let mut at_weights = [Row::ZERO; 2];
        for (index, (&(spot, features), chance)) in self.moves.iter().zip(&self.odds).enumerate() {
            let slope = (chance - f32::from(index == best)) * POLICY_SHARE;
            let tables: &mut [f32] = bytemuck::cast_slice_mut(&mut networks[owners[0]].move_tables.gradients);
            features.iter().for_each(|&feature| tables[feature] += slope);
            for (role, side) in self.sides.iter_mut().enumerate() {
                let lanes = side.moves[spot.slot % GRID];
                at_weights[role] += lanes.max(Row::ZERO) * slope;
                let at_lanes = (black_box(&weights)[role] * slope).where_above(lanes, Row::ZERO);
                side.move_slopes[spot.slot % GRID] = at_lanes;
                spot.teach(&mut networks[owners[role]].move_rows, role, at_lanes);
            }
        }
        let mut at_hidden = Row::ZERO;
        for (role, layer) in networks[owners[0]].move_weights.iter_mut().enumerate() {
            at_hidden += layer.backward(&[hidden], at_weights[role].where_within(weights[role], -CLIP, CLIP))[0];
        }
        at_hidden
    }

    #[inline(always)]
    fn teach_cells(&mut self, networks: &mut [Network], owners: [usize; 2], sample: &Sample, at_pools: &[Row; POOLS]) {
        for (role, side) in self.sides.iter_mut().enumerate() {
            let mut values = side.windows.iter();
            for (class, windows) in sample.windows[role].into_iter().enumerate() {
                let (from_pool, mut at_bias) = (black_box(at_pools[3 * role + 1 + class] * POOL_SHARE), Row::ZERO);
                for (gaps, &window) in windows.iter().zip(&mut values) {
                    let ([a, b, c, d], moves) = (gaps.slots(), &side.move_slopes);
                    let slope =
                        ((moves[a] + moves[b]) + (moves[c] + moves[d]) + from_pool).where_above(window, Row::ZERO);
                    at_bias += slope;
                    for slot in [a, b, c, d] {
                        side.cell_slopes[slot] += slope;
                    }
                }
                networks[owners[0]].window_bias.gradients[2 * role + class] += at_bias;
            }
            let (owner, from_pool) = (&mut networks[owners[role]], black_box(at_pools[3 * role] * POOL_SHARE));
            for spot in &self.spots {
                let direct = from_pool.where_above(side.cells[spot.slot % GRID], owner.floor);
                spot.teach(&mut owner.cell_rows, role, direct + side.cell_slopes[spot.slot % GRID]);
            }
        }
    }
}
