//! Runs the [`Model`]s on a [`ThreatBoard`]: the value of a position, and the scores of its moves.

use super::cells::{Cells, Planes, look_up};
use super::layer::{INPUT_SCALE, MAX_ACTIVATION, WEIGHT_SCALE, dot};
use super::model::{Model, POOLS, VALUE_SCALE};
use super::policy::MoveContext;
use super::simd::{InstructionSet, Kernel, LANES, Lanes, Simd};
use crate::game::{Cell, GRID, Player, Position};
use crate::tactics::{CellSet, Gaps, LiveWindows, Pressure, ThreatBoard, slot};

/// No static value is greater, so none is taken for a forced win.
const MAX_VALUE: i32 = 6000;

#[derive(Clone)]
pub struct Evaluator<'w> {
    /// X's and O's.
    models: [&'w Model; 2],
    instructions: InstructionSet,
    cells: Cells,
    windows: LiveWindows,
    /// The hidden layer and the value of the position last valued, and its ply if that position is still on the board's line.
    hidden: Lanes,
    value: i32,
    valued_ply: Option<usize>,
    /// By role and slot; only those of the moves being scored mean anything.
    moves: Box<Planes>,
}

impl<'w> Evaluator<'w> {
    /// `board` must be at `start`.
    pub fn new(models: [&'w Model; 2], start: &Position, board: &ThreatBoard) -> Self {
        Self {
            models,
            instructions: InstructionSet::fastest(),
            cells: Cells::new(board),
            windows: LiveWindows::new(start),
            hidden: Lanes::ZERO,
            value: 0,
            valued_ply: None,
            moves: bytemuck::zeroed_box(),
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
        let mut pools = model.pool_bias;
        for (role, player) in roles(board).into_iter().enumerate() {
            let plane = &evaluator.cells.planes[player.index()];
            pools[3 * role] = simd.add(pools[3 * role], evaluator.cells.pools[player.index()]);
            for (class, windows) in evaluator.windows.of(player).into_iter().enumerate() {
                let (mut pool, bias) = (pools[3 * role + 1 + class], model.window_bias[role][class]);
                for &gaps in windows {
                    pool = simd.saturating_add(pool, window(simd, plane, bias, gaps));
                }
                pools[3 * role + 1 + class] = pool;
            }
        }
        let mut inputs = [Lanes::ZERO; POOLS];
        for (input, &pool) in inputs.iter_mut().zip(&pools) {
            *input = simd.min(simd.max(pool, Lanes::ZERO), Lanes([MAX_ACTIVATION as i16; LANES]));
        }
        let hidden = model.hidden.apply(simd, &inputs, 0);
        let second = model.second.apply(simd, &[hidden], 0);
        (evaluator.hidden, evaluator.valued_ply) = (hidden, Some(board.ply()));
        let logit = dot(simd, &pools, &model.pool_weights) / WEIGHT_SCALE
            + dot(simd, &[hidden, second], &model.layer_weights) / WEIGHT_SCALE;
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
        let Evaluator { models, moves, windows, hidden, .. } = evaluator;
        let (players, moves) = (roles(board).map(Player::index), &mut **moves);
        let model = models[players[0]];
        for cell in cells.iter() {
            for (role, player) in players.into_iter().enumerate() {
                moves[role][slot(cell)] = look_up(simd, &models[player].move_rows, board.patterns(cell), player);
            }
        }
        for (role, player) in roles(board).into_iter().enumerate() {
            let (plane, moves) = (&evaluator.cells.planes[player.index()], &mut moves[role]);
            for (windows, &bias) in windows.of(player).into_iter().zip(&model.window_bias[role]) {
                for &gaps in windows {
                    let window = window(simd, plane, bias, gaps);
                    for slot in gaps.slots() {
                        moves[slot] = simd.add(moves[slot], window);
                    }
                }
            }
        }
        let [ours, theirs] = &model.move_weights;
        let weights = [ours.apply(simd, &[*hidden], -MAX_ACTIVATION), theirs.apply(simd, &[*hidden], -MAX_ACTIVATION)];
        let context = MoveContext::new(board, pressure);
        for cell in cells.iter() {
            let lanes = [simd.max(moves[0][slot(cell)], Lanes::ZERO), simd.max(moves[1][slot(cell)], Lanes::ZERO)];
            let score = (dot(simd, &lanes, &weights) >> INPUT_SCALE.ilog2()) + context.score(&model.move_tables, cell);
            take(cell, score.clamp(i16::MIN.into(), i16::MAX.into()));
        }
    }
}
