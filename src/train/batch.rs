//! Samples as the trainer takes them: for each step of the network, which rows of the step before it adds up.

use super::samples::Sample;
use super::trainer::Arrays;
use crate::eval::{
    LINE_PARTS, LINES, MoveContext, POLICY_WEIGHTS, POOLS, VALUE_SCALE, WINDOW_KINDS, is_quiet, line_parts, lines_at,
    slot,
};
use crate::game::GRID;
use crate::tactics::COMBINATIONS;

/// Far and near, for the mover and the opponent.
const WINDOW_CLASSES: usize = 4;

/// A list of numbers for each row: a sparse matrix of ones.
#[derive(Default)]
struct Incidence {
    indices: Vec<i32>,
    offsets: Vec<i32>,
}

impl Incidence {
    fn rows(&self) -> usize {
        self.offsets.len()
    }

    fn push(&mut self, row: impl IntoIterator<Item = usize>) {
        self.offsets.push(self.indices.len() as i32);
        self.indices.extend(row.into_iter().map(|index| index as i32));
    }

    /// By counting sort.
    fn transposed(&self, columns: usize) -> Self {
        let mut offsets = vec![0; columns];
        self.indices.iter().for_each(|&column| offsets[column as usize] += 1);
        (1..columns).for_each(|column| offsets[column] += offsets[column - 1]);
        let (mut indices, mut end) = (vec![0; self.indices.len()], self.indices.len());
        for (row, &start) in self.offsets.iter().enumerate().rev() {
            for &column in &self.indices[start as usize..end] {
                offsets[column as usize] -= 1;
                indices[offsets[column as usize] as usize] = row as i32;
            }
            end = start as usize;
        }
        Self { indices, offsets }
    }

    /// The gradient of such sums is the transposed sums, so the trainer gets both.
    fn write(&self, name: &str, columns: usize, arrays: &mut Arrays) {
        for (way, matrix) in [("forward", self), ("backward", &self.transposed(columns))] {
            arrays.integers(&format!("{name}.{way}.indices"), &matrix.indices);
            arrays.integers(&format!("{name}.{way}.offsets"), &matrix.offsets);
        }
    }
}

/// Tells the trainer which parts make up each line of each model.
pub fn write_lines(model_count: usize, arrays: &mut Arrays) {
    let mut lines = Incidence::default();
    for model in 0..model_count {
        line_parts().for_each(|parts| lines.push(parts.into_iter().flatten().map(|part| model * LINE_PARTS + part)));
    }
    lines.write("lines", model_count * LINE_PARTS, arrays);
}

/// A *pair* is a cell's two combinations from one side. A batch has few different ones, so each is looked up once.
/// Each sample has six pools and two *sides*, and each of its moves a row for each side.
#[derive(Default)]
struct BatchRows {
    pairs: Incidence,
    /// The places in `pair_numbers` that are in use.
    keys: Vec<usize>,
    /// A *cell* is one that is not quiet, from one side.
    cell_pairs: Incidence,
    cell_lines: Incidence,
    pool_cells: Incidence,
    /// Those by class are numbered first, then those by kind.
    window_biases: Incidence,
    window_cells: Incidence,
    pool_windows: Incidence,
    window_moves: Incidence,
    move_pairs: Incidence,
    move_cells: Incidence,
    move_sides: Incidence,
    /// Its side of the mover's model.
    move_models: Incidence,
    move_tables: Incidence,
    /// For each move, its sample and its place among that sample's moves.
    move_samples: Vec<i32>,
    move_ranks: Vec<i32>,
    /// For each sample: the mover's model, the rank of the best move or -1, and the chance of winning.
    models: Vec<i32>,
    best: Vec<i32>,
    targets: Vec<f32>,
    /// The search's value, in log-odds.
    searched: Vec<f32>,
}

pub struct Batch {
    /// One for both players, or X's and O's.
    model_count: usize,
    /// One more than a pair's number, or 0.
    pair_numbers: Vec<u32>,
    contents: BatchRows,
}

impl Batch {
    pub fn new(model_count: usize) -> Self {
        Self { model_count, pair_numbers: vec![0; model_count * COMBINATIONS.pow(2)], contents: BatchRows::default() }
    }

    pub fn samples(&self) -> usize {
        self.contents.targets.len()
    }

    fn pair(&mut self, model: usize, [own, other]: [usize; 2]) -> usize {
        let key = (model * COMBINATIONS + own) * COMBINATIONS + other;
        if self.pair_numbers[key] == 0 {
            let row = |combination, table| (combination * self.model_count + model) * 2 + table;
            self.contents.pairs.push([row(own, 0), row(other, 1)]);
            self.contents.keys.push(key);
            self.pair_numbers[key] = self.contents.keys.len() as u32;
        }
        self.pair_numbers[key] as usize - 1
    }

    pub fn push(&mut self, sample: &Sample) {
        let (board, number) = (sample.board, self.samples());
        let players = [board.to_move(), board.to_move().other()];
        let models = players.map(|player| player.index() % self.model_count);
        let combinations =
            |cell, role: usize| [role, 1 - role].map(|role| board.pattern(cell, players[role]).combination());

        let mut cells = [[None; GRID]; 2];
        for (role, model) in models.into_iter().enumerate() {
            let first = self.contents.cell_pairs.rows();
            for cell in board.empty_cells().iter().filter(|&cell| !is_quiet(board.patterns(cell))) {
                let (pair, contents) = (self.pair(model, combinations(cell, role)), &mut self.contents);
                cells[role][slot(cell)] = Some(contents.cell_pairs.rows() as u32);
                contents.cell_pairs.push([pair]);
                let lines = lines_at(board, cell).map(|line| line[players[role].index()]);
                contents.cell_lines.push(lines.map(|line| model * LINES + line));
            }
            self.contents.pool_cells.push(first..self.contents.cell_pairs.rows());
            (0..2).for_each(|_| self.contents.pool_cells.push([]));
        }

        let (mut moves, context) = ([None; GRID], MoveContext::new(board, sample.pressure));
        for (rank, cell) in sample.candidates.iter().enumerate().filter(|_| sample.best.is_some()) {
            moves[slot(cell)] = Some(self.contents.move_ranks.len() as u32);
            for (role, model) in models.into_iter().enumerate() {
                let pair = self.pair(model, combinations(cell, role));
                self.contents.move_pairs.push([pair]);
                self.contents.move_cells.push(cells[role][slot(cell)].map(|number| number as usize));
                self.contents.move_sides.push([2 * number + role]);
                self.contents.move_models.push([2 * models[0] + role]);
            }
            self.contents.move_tables.push(context.features(cell).map(|entry| models[0] * POLICY_WEIGHTS + entry));
            self.contents.move_samples.push(number as i32);
            self.contents.move_ranks.push(rank as i32);
        }

        let contents = &mut self.contents;
        for (role, classes) in sample.windows.into_iter().enumerate() {
            let first_kind = WINDOW_CLASSES * self.model_count + (2 * models[0] + role) * WINDOW_KINDS;
            contents.pool_windows.push([]);
            for (class, windows) in classes.into_iter().enumerate() {
                let (first, bias) = (contents.window_cells.rows(), WINDOW_CLASSES * models[0] + 2 * role + class);
                contents.pool_windows.push(first..first + windows.len());
                for gaps in windows {
                    let at = |places: &[Option<u32>; GRID]| {
                        gaps.slots().map(|slot| places[slot]).into_iter().flatten().map(|place| place as usize)
                    };
                    contents.window_biases.push([bias, first_kind + gaps.kind()]);
                    contents.window_cells.push(at(&cells[role]));
                    contents.window_moves.push(at(&moves).map(|number| 2 * number + role));
                }
            }
        }
        self.contents.models.push(models[0] as i32);
        self.contents.best.push(sample.best.map_or(-1, |rank| rank as i32));
        self.contents.targets.push(sample.target);
        self.contents.searched.push(sample.searched as f32 / VALUE_SCALE as f32);
        debug_assert_eq!(self.contents.pool_cells.rows(), POOLS * self.samples());
    }

    /// Empties it.
    pub fn take(&mut self) -> Arrays {
        let (samples, models, mut arrays) = (self.samples(), self.model_count, Arrays::default());
        let all = std::mem::take(&mut self.contents);
        all.keys.iter().for_each(|&key| self.pair_numbers[key] = 0);
        for (name, matrix, columns) in [
            ("pairs", &all.pairs, COMBINATIONS * models * 2),
            ("cell_pairs", &all.cell_pairs, all.pairs.rows()),
            ("cell_lines", &all.cell_lines, models * LINES),
            ("pool_cells", &all.pool_cells, all.cell_pairs.rows()),
            ("window_biases", &all.window_biases, (WINDOW_CLASSES + 2 * WINDOW_KINDS) * models),
            ("window_cells", &all.window_cells, all.cell_pairs.rows()),
            ("pool_windows", &all.pool_windows, all.window_cells.rows()),
            ("window_moves", &all.window_moves, all.move_pairs.rows()),
            ("move_pairs", &all.move_pairs, all.pairs.rows()),
            ("move_cells", &all.move_cells, all.cell_pairs.rows()),
            ("move_models", &all.move_models, 2 * models),
            ("move_sides", &all.move_sides, 2 * samples),
            ("move_tables", &all.move_tables, models * POLICY_WEIGHTS),
        ] {
            matrix.write(name, columns, &mut arrays);
        }
        arrays.integers("move_samples", &all.move_samples);
        arrays.integers("move_ranks", &all.move_ranks);
        arrays.integers("models", &all.models);
        arrays.integers("best", &all.best);
        arrays.floats("targets", vec![samples], all.targets);
        arrays.floats("searched", vec![samples], all.searched);
        arrays.number("most_moves", all.move_ranks.iter().max().map_or(1, |rank| rank + 1) as f32);
        arrays
    }
}
