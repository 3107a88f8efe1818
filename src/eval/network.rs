//! Runs the [`Model`]s on a [`ThreatBoard`]: the value of a position, and the scores of its moves.

use super::cells::{Cells, Planes, look_up};
use super::layer::{INPUT_SCALE, MAX_ACTIVATION, WEIGHT_SCALE, amplify, dot, units};
use super::live_windows::{Gaps, LiveWindows, WINDOW_KINDS, slot};
use super::model::{Model, POOLS, VALUE_SCALE};
use super::policy::MoveContext;
use super::simd::{InstructionSet, Kernel, LANES, Lanes, Simd};
use crate::game::{Cell, GRID, Player, Position};
use crate::tactics::{CellSet, Pressure, ThreatBoard};

/// No static value is greater, so none is taken for a forced win.
pub const MAX_VALUE: i32 = 6000;
/// What 1.0 is in a doubt.
pub const DOUBT_SCALE: i32 = 32;
pub const MAX_DOUBT: i32 = 3 * DOUBT_SCALE;

/// What the network makes of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Opinion {
    value: i16,
    doubts: [i8; 2],
}

impl Opinion {
    /// For the side to move.
    #[inline(always)]
    pub fn value(self) -> i32 {
        self.value.into()
    }

    /// How far a search is likely to raise the value, and to lower it: the logarithms of multiples of the usual.
    #[inline(always)]
    pub fn doubts(self) -> [f32; 2] {
        self.doubts.map(|doubt| f32::from(doubt) / DOUBT_SCALE as f32)
    }
}

#[derive(Clone)]
pub struct Evaluator<'w> {
    /// X's and O's.
    models: [&'w Model; 2],
    instructions: InstructionSet,
    cells: Cells,
    windows: LiveWindows,
    /// The pools, clipped.
    inputs: Vec<[Lanes; POOLS]>,
    /// The two layers and the opinion of the position last valued, and its ply if it is still on the board's line.
    layers: Vec<Lanes>,
    opinion: Opinion,
    valued_ply: Option<usize>,
    /// By role and slot: the sum of the windows through a cell. Only those of the moves being scored mean anything.
    moves: Box<Planes>,
    /// The moves being scored, each with the part of its score that the vectors so far give.
    sums: Vec<(Cell, i32)>,
}

impl<'w> Evaluator<'w> {
    /// `board` must be at `start`.
    pub fn new(models: [&'w Model; 2], start: &Position, board: &ThreatBoard) -> Self {
        let [cells, hidden, second] = models[0].architecture.vectors();
        Self {
            models,
            instructions: InstructionSet::fastest(),
            cells: Cells::new(board, models),
            windows: LiveWindows::new(start),
            inputs: bytemuck::zeroed_vec(cells),
            layers: bytemuck::zeroed_vec(hidden + second),
            opinion: Opinion::default(),
            valued_ply: None,
            moves: bytemuck::zeroed_box(),
            sums: Vec::new(),
        }
    }

    #[cfg(all(test, feature = "cli"))]
    pub fn with_instructions(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    /// Call after each undo: what is known beyond `ply` belongs to a line that is gone.
    #[inline(always)]
    pub fn forget_beyond(&mut self, ply: usize) {
        self.cells.forget_beyond(ply);
        self.windows.forget_beyond(ply);
        self.valued_ply.take_if(|valued| *valued > ply);
    }

    /// The value for the side to move.
    #[inline(always)]
    pub fn value(&mut self, board: &ThreatBoard) -> i32 {
        self.opinion(board).value()
    }

    #[inline(always)]
    pub fn opinion(&mut self, board: &ThreatBoard) -> Opinion {
        if self.valued_ply != Some(board.ply()) {
            self.opinion = self.instructions.run(Valuation { evaluator: self, board });
        }
        self.opinion
    }

    /// Tells `take` the score of each of `cells`: the log-odds that it is the best move, up to a constant.
    #[inline(always)]
    pub fn score_moves(
        &mut self,
        board: &ThreatBoard,
        pressure: Pressure,
        cells: &CellSet,
        take: impl FnMut(Cell, i32),
    ) {
        self.value(board);
        self.instructions.run(Scoring { evaluator: self, board, pressure, cells, take });
    }

    /// The scores of all empty cells, by their index.
    pub fn all_scores(&mut self, board: &ThreatBoard) -> [i32; GRID] {
        let mut scores = [0; GRID];
        self.score_moves(board, board.pressure(), &board.empty_cells(), |cell, score| scores[cell.index()] = score);
        scores
    }
}

#[inline(always)]
fn roles(board: &ThreatBoard) -> [Player; 2] {
    [board.to_move(), board.to_move().other()]
}

/// The biases of one side's windows: far and near, and by kind.
#[inline(always)]
fn window_biases(model: &Model, vector: usize, role: usize) -> (&[Lanes; 2], &[Lanes; WINDOW_KINDS]) {
    (&model.window_bias.as_chunks().0[2 * vector + role], &model.kind_bias.as_chunks().0[2 * vector + role])
}

#[inline(always)]
fn window(simd: impl Simd, plane: &[Lanes; GRID], bias: Lanes, kinds: &[Lanes; WINDOW_KINDS], gaps: &Gaps) -> Lanes {
    let [a, b, c, d] = gaps.slots();
    let sum = simd.add(simd.add(plane[a], plane[b]), simd.add(plane[c], plane[d]));
    simd.max(simd.add(sum, simd.add(bias, kinds[gaps.kind()])), Lanes::ZERO)
}

struct Valuation<'a, 'w> {
    evaluator: &'a mut Evaluator<'w>,
    board: &'a ThreatBoard,
}

impl Kernel for Valuation<'_, '_> {
    type Output = Opinion;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Opinion {
        let Self { evaluator, board } = self;
        evaluator.cells.catch_up(simd, board, evaluator.models);
        evaluator.windows.catch_up(simd, board);
        let model = evaluator.models[board.to_move().index()];
        let mut direct = 0_i32;
        for (vector, (sheet, inputs)) in evaluator.cells.sheets.iter().zip(&mut evaluator.inputs).enumerate() {
            let mut pools = model.pool_bias.as_chunks::<POOLS>().0[vector];
            for (role, player) in roles(board).into_iter().enumerate() {
                let (plane, (biases, kinds)) = (&sheet.planes[player.index()], window_biases(model, vector, role));
                pools[3 * role] = simd.add(pools[3 * role], sheet.pools[player.index()]);
                for (class, windows) in evaluator.windows.of(player).into_iter().enumerate() {
                    let (mut pool, bias) = (pools[3 * role + 1 + class], biases[class]);
                    for gaps in windows {
                        pool = simd.saturating_add(pool, window(simd, plane, bias, kinds, gaps));
                    }
                    pools[3 * role + 1 + class] = pool;
                }
            }
            for (input, &pool) in inputs.iter_mut().zip(&pools) {
                *input = simd.min(simd.max(pool, Lanes::ZERO), Lanes([MAX_ACTIVATION as i16; LANES]));
            }
            direct = direct.wrapping_add(dot(simd, &pools, &model.pool_weights.as_chunks::<POOLS>().0[vector]));
        }
        let (hidden, second) = evaluator.layers.split_at_mut(model.hidden_bias.len());
        for (vector, output) in hidden.iter_mut().enumerate() {
            *output =
                units(simd, [&model.hidden_weights, &model.hidden_bias], vector, evaluator.inputs.as_flattened(), 0);
        }
        for (vector, output) in second.iter_mut().enumerate() {
            *output = units(simd, [&model.second_weights, &model.second_bias], vector, hidden, 0);
        }
        evaluator.valued_ply = Some(board.ply());
        let logit = direct / WEIGHT_SCALE + dot(simd, &evaluator.layers, &model.layer_weights) / WEIGHT_SCALE;
        let mut doubts = [0; 2];
        for (way, weights) in model.doubt_weights.chunks(evaluator.layers.len()).take(2).enumerate() {
            let doubt = dot(simd, &evaluator.layers, weights) / WEIGHT_SCALE + i32::from(model.doubt_bias[0].0[way]);
            doubts[way] = (doubt / (INPUT_SCALE / DOUBT_SCALE)).clamp(-MAX_DOUBT, MAX_DOUBT) as i8;
        }
        Opinion { value: (logit * VALUE_SCALE / INPUT_SCALE).clamp(-MAX_VALUE, MAX_VALUE) as i16, doubts }
    }
}

struct Scoring<'a, 'w, F> {
    evaluator: &'a mut Evaluator<'w>,
    board: &'a ThreatBoard,
    pressure: Pressure,
    cells: &'a CellSet,
    take: F,
}

impl<F: FnMut(Cell, i32)> Kernel for Scoring<'_, '_, F> {
    type Output = ();

    #[inline(always)]
    fn run(self, simd: impl Simd) {
        let Self { evaluator, board, pressure, cells, mut take } = self;
        let Evaluator { models, moves, sums, windows, layers, .. } = evaluator;
        let (players, moves) = (roles(board).map(Player::index), &mut **moves);
        let (model, other, is_o_first) = (models[players[0]], models[players[1]], board.to_move() == Player::O);
        let hidden = &layers[..model.hidden_bias.len()];
        sums.clear();
        sums.extend(cells.iter().map(|cell| (cell, 0)));
        for (vector, sheet) in evaluator.cells.sheets.iter().enumerate() {
            let rows = [model.rows(&model.move_rows, vector), other.rows(&other.move_rows, vector)];
            let planes = [&sheet.planes[players[0]], &sheet.planes[players[1]]];
            for &(cell, _) in &*sums {
                (moves[0][slot(cell)], moves[1][slot(cell)]) = (Lanes::ZERO, Lanes::ZERO);
            }
            for (role, player) in roles(board).into_iter().enumerate() {
                let (moves, (biases, kinds)) = (&mut moves[role], window_biases(model, vector, role));
                for (windows, &bias) in windows.of(player).into_iter().zip(biases) {
                    for gaps in windows {
                        let window = window(simd, planes[role], bias, kinds, gaps);
                        for slot in gaps.slots() {
                            moves[slot] = simd.add(moves[slot], window);
                        }
                    }
                }
            }
            let weights = [
                units(simd, [&model.attack_weights, &model.attack_bias], vector, hidden, -MAX_ACTIVATION),
                units(simd, [&model.defence_weights, &model.defence_bias], vector, hidden, -MAX_ACTIVATION),
            ];
            let mut gains: [Lanes; 4] = model.move_gains.as_chunks().0[vector];
            for gain in &mut gains {
                // The instruction sets disagree on a product with the least number.
                *gain = simd.max(*gain, Lanes([-i16::MAX; LANES]));
            }
            for (cell, sum) in &mut *sums {
                let ([x, o], slot, mut lanes) = (board.patterns(*cell), slot(*cell), [Lanes::ZERO; 2]);
                let patterns = if is_o_first { [o, x] } else { [x, o] };
                for role in 0..2 {
                    let own = simd.add(look_up(simd, rows[role], patterns, role), moves[role][slot]);
                    let across = amplify(simd, moves[1 - role][slot], gains[role]);
                    let direct = amplify(simd, planes[role][slot], gains[2 + role]);
                    lanes[role] = simd.max(simd.add(own, simd.add(across, direct)), Lanes::ZERO);
                }
                *sum = sum.wrapping_add(dot(simd, &lanes, &weights));
            }
        }
        let (tables, context) = (model.move_tables(), MoveContext::new(board, pressure));
        for &(cell, sum) in &*sums {
            let score = (sum >> INPUT_SCALE.ilog2()) + context.score(tables, cell);
            take(cell, score.clamp(i16::MIN.into(), i16::MAX.into()));
        }
    }
}
