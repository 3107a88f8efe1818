//! The network's first layer: a vector for each cell from each player's side, and their sums, updated move by move.

use super::Model;
use super::model::{Rows, rows};
use super::simd::{Lanes, Simd};
use crate::game::{Cell, GRID, Player};
use crate::tactics::{COMBINATIONS, Pattern, ThreatBoard, slot};

/// By player and [`slot`].
pub type Planes = [[Lanes; GRID]; 2];

/// What a cell with these patterns, X's and O's, is to `player`.
#[inline(always)]
pub fn look_up(simd: impl Simd, rows: &Rows, patterns: [Pattern; 2], player: usize) -> Lanes {
    let combination = |player: usize| patterns[player].combination().min(COMBINATIONS - 1);
    simd.add(rows[0][combination(player)], rows[1][combination(1 - player)])
}

/// One vector's worth of every cell's width.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Sheet {
    /// A cell that is taken, or far from all stones, is zero.
    pub planes: Planes,
    pub pools: [Lanes; 2],
}

#[derive(Clone)]
pub struct Cells {
    pub sheets: Vec<Sheet>,
    /// What each cell's vectors stand for, or will once the stale ones are done.
    patterns: Box<[[Pattern; 2]; GRID]>,
    stale: Box<[Cell; GRID]>,
    stale_count: usize,
    /// The cells that each move of the line last seen has changed, and where each move's begin.
    trail: Vec<Cell>,
    starts: Vec<usize>,
    /// How many moves of that line are still on the board.
    fresh: usize,
}

impl Cells {
    /// `board` must be at its starting position.
    pub fn new(board: &ThreatBoard, vectors: usize) -> Self {
        Self {
            sheets: bytemuck::zeroed_vec(vectors),
            patterns: Box::new([Default::default(); GRID]),
            stale: Box::new([Cell::default(); GRID]),
            stale_count: 0,
            // As if they had all been changed by moves since taken back.
            trail: board.empty_cells().iter().collect(),
            starts: vec![0],
            fresh: 0,
        }
    }

    #[inline(always)]
    pub fn forget_beyond(&mut self, ply: usize) {
        self.fresh = self.fresh.min(ply);
    }

    /// Goes straight from the position last seen to this one: a cell that has changed and changed back costs little.
    #[inline(always)]
    pub fn catch_up(&mut self, simd: impl Simd, board: &ThreatBoard, models: [&Model; 2]) {
        self.starts.truncate(self.fresh + 1);
        let kept = self.starts[self.fresh];
        self.mark_stale(board, kept);
        self.trail.truncate(kept);
        for ply in self.fresh..board.ply() {
            self.trail.extend(board.changed_cells(ply));
            self.starts.push(self.trail.len());
        }
        self.mark_stale(board, kept);
        self.fresh = board.ply();

        let stale = &self.stale[..std::mem::take(&mut self.stale_count)];
        for (vector, sheet) in self.sheets.iter_mut().enumerate() {
            let (mut pools, floors) = (sheet.pools, [models[0].floor[vector], models[1].floor[vector]]);
            let rows = [rows(&models[0].cell_rows, vector), rows(&models[1].cell_rows, vector)];
            for &cell in stale {
                let patterns = self.patterns[cell.index()];
                for player in Player::BOTH.map(Player::index) {
                    let new = look_up(simd, rows[player], patterns, player);
                    let old = std::mem::replace(&mut sheet.planes[player][slot(cell)], new);
                    let change = simd.sub(simd.max(new, floors[player]), simd.max(old, floors[player]));
                    pools[player] = simd.add(pools[player], change);
                }
            }
            sheet.pools = pools;
        }
    }

    /// Lists the cells of the trail, from `first` on, that no longer have the patterns last seen.
    #[inline(always)]
    fn mark_stale(&mut self, board: &ThreatBoard, first: usize) {
        let mut count = self.stale_count;
        for &cell in &self.trail[first..] {
            let now = board.patterns(cell);
            self.stale[count % GRID] = cell;
            count += usize::from(std::mem::replace(&mut self.patterns[cell.index()], now) != now);
        }
        self.stale_count = count;
    }
}
