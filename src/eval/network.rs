//! Runs the [`Model`]s on a [`ThreatBoard`]: the value of a position, and the scores of its moves.

use super::cells::{Cells, Planes, look_up};
use super::layer::{INPUT_SCALE, MAX_ACTIVATION, WEIGHT_SCALE, dot, units};
use super::model::{Model, POOLS, VALUE_SCALE, rows};
use super::policy::MoveContext;
use super::simd::{InstructionSet, Kernel, LANES, Lanes, Simd};
use crate::game::{Cell, GRID, Player, Position};
use crate::tactics::{CellSet, Gaps, LiveWindows, Pressure, ThreatBoard, slot};

/// No static value is greater, so none is taken for a forced win.
pub const MAX_VALUE: i32 = 6000;

#[derive(Clone)]
pub struct Evaluator<'w> {
    /// X's and O's.
    models: [&'w Model; 2],
    instructions: InstructionSet,
    cells: Cells,
    windows: LiveWindows,
    /// The pools, clipped.
    inputs: Vec<[Lanes; POOLS]>,
    /// The two layers and the value of the position last valued, and its ply if it is still on the board's line.
    layers: Vec<Lanes>,
    value: i32,
    valued_ply: Option<usize>,
    /// By role and slot; only those of the moves being scored mean anything.
    moves: Box<Planes>,
    /// By slot: the part of a move's score that the vectors so far give.
    sums: Box<[i32; GRID]>,
}

impl<'w> Evaluator<'w> {
    /// `board` must be at `start`.
    pub fn new(models: [&'w Model; 2], start: &Position, board: &ThreatBoard) -> Self {
        let [cells, hidden, second] = models[0].architecture.vectors();
        Self {
            models,
            instructions: InstructionSet::fastest(),
            cells: Cells::new(board, cells),
            windows: LiveWindows::new(start),
            inputs: bytemuck::zeroed_vec(cells),
            layers: bytemuck::zeroed_vec(hidden + second),
            value: 0,
            valued_ply: None,
            moves: bytemuck::zeroed_box(),
            sums: bytemuck::zeroed_box(),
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
        if self.valued_ply != Some(board.ply()) {
            self.value = self.instructions.run(Valuation { evaluator: self, board });
        }
        self.value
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

/// Far and near.
#[inline(always)]
fn window_biases(model: &Model, vector: usize, role: usize) -> &[Lanes; 2] {
    &model.window_bias.as_chunks().0[2 * vector + role]
}

#[inline(always)]
fn window(simd: impl Simd, plane: &[Lanes; GRID], bias: Lanes, gaps: Gaps) -> Lanes {
    let [a, b, c, d] = gaps.slots();
    let sum = simd.add(simd.add(plane[a], plane[b]), simd.add(plane[c], plane[d]));
    simd.max(simd.add(sum, bias), Lanes::ZERO)
}

struct Valuation<'a, 'w> {
    evaluator: &'a mut Evaluator<'w>,
    board: &'a ThreatBoard,
}

impl Kernel for Valuation<'_, '_> {
    type Output = i32;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> i32 {
        let Self { evaluator, board } = self;
        evaluator.cells.catch_up(simd, board, evaluator.models);
        evaluator.windows.catch_up(board);
        let model = evaluator.models[board.to_move().index()];
        let mut direct = 0_i32;
        for (vector, (sheet, inputs)) in evaluator.cells.sheets.iter().zip(&mut evaluator.inputs).enumerate() {
            let mut pools = model.pool_bias.as_chunks::<POOLS>().0[vector];
            for (role, player) in roles(board).into_iter().enumerate() {
                let (plane, biases) = (&sheet.planes[player.index()], window_biases(model, vector, role));
                pools[3 * role] = simd.add(pools[3 * role], sheet.pools[player.index()]);
                for (class, windows) in evaluator.windows.of(player).into_iter().enumerate() {
                    let (mut pool, bias) = (pools[3 * role + 1 + class], biases[class]);
                    for &gaps in windows {
                        pool = simd.saturating_add(pool, window(simd, plane, bias, gaps));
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
        (logit * VALUE_SCALE / INPUT_SCALE).clamp(-MAX_VALUE, MAX_VALUE)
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
        let (players, moves, sums) = (roles(board).map(Player::index), &mut **moves, &mut **sums);
        let (model, sheets) = (models[players[0]], &evaluator.cells.sheets);
        let (hidden, context) = (&layers[..model.hidden_bias.len()], MoveContext::new(board, pressure));
        for (vector, sheet) in sheets.iter().enumerate() {
            let rows = [rows(&models[players[0]].move_rows, vector), rows(&models[players[1]].move_rows, vector)];
            for cell in cells.iter() {
                for (role, player) in players.into_iter().enumerate() {
                    moves[role][slot(cell)] = look_up(simd, rows[role], board.patterns(cell), player);
                }
            }
            for (role, player) in roles(board).into_iter().enumerate() {
                let (plane, moves) = (&sheet.planes[player.index()], &mut moves[role]);
                for (windows, &bias) in windows.of(player).into_iter().zip(window_biases(model, vector, role)) {
                    for &gaps in windows {
                        let window = window(simd, plane, bias, gaps);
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
            let (tables, is_last) = (model.move_tables(), vector + 1 == sheets.len());
            for cell in cells.iter() {
                let slot = slot(cell);
                let lanes = [simd.max(moves[0][slot], Lanes::ZERO), simd.max(moves[1][slot], Lanes::ZERO)];
                let sum = dot(simd, &lanes, &weights).wrapping_add(if vector == 0 { 0 } else { sums[slot] });
                if is_last {
                    let score = (sum >> INPUT_SCALE.ilog2()) + context.score(tables, cell);
                    take(cell, score.clamp(i16::MIN.into(), i16::MAX.into()));
                } else {
                    sums[slot] = sum;
                }
            }
        }
    }
}
