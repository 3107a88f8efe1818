//! The network's first layer: a vector for each cell from each player's side, and their sums, updated move by move.

use std::sync::Arc;

use super::Model;
use super::lines::{Codebook, Lines, line_offsets};
use super::live_windows::slot;
use super::model::Rows;
use super::simd::{Lanes, Portable, Simd};
use crate::game::{Cell, GRID, Player};
use crate::tactics::{Pattern, QUIET_COMBINATIONS, ThreatBoard};

/// By player and [`slot`].
pub type Planes = [[Lanes; GRID]; 2];

/// What a cell with these patterns, X's and O's, is to `player`.
#[inline(always)]
pub fn look_up(simd: impl Simd, rows: Rows, patterns: [Pattern; 2], player: usize) -> Lanes {
    let combination = |player: usize| patterns[player].combination().min(rows[0].len() - 1);
    simd.add(rows[0][combination(player)], rows[1][combination(1 - player)])
}

/// Whether a cell is taken, or far from all stones. Its vectors are then zero.
#[inline(always)]
pub fn is_quiet(patterns: [Pattern; 2]) -> bool {
    patterns[0].combination().max(patterns[1].combination()) < QUIET_COMBINATIONS
}

/// One vector's worth of every cell's width.
#[derive(Clone)]
pub struct Sheet {
    pub planes: Box<Planes>,
    pub pools: [Lanes; 2],
    /// What each cell of the trail held before, and the pools before each leap.
    old_vectors: Vec<[Lanes; 2]>,
    old_pools: Vec<[Lanes; 2]>,
}

/// From one position that was valued to the next: the ply that it began at, and the length of the trail then.
#[derive(Clone, Copy)]
struct Leap {
    ply: usize,
    trail: usize,
}

#[derive(Clone)]
pub struct Cells {
    pub sheets: Vec<Sheet>,
    lines: Lines,
    /// X's and O's.
    codebooks: [Arc<Codebook>; 2],
    /// The moves last seen, and how many of them are still on the board.
    moves: Vec<(Cell, Player)>,
    fresh: usize,
    leaps: Vec<Leap>,
    /// The cells that those moves have changed.
    trail: Vec<Cell>,
}

impl Cells {
    /// `board` must be at its starting position.
    pub fn new(board: &ThreatBoard, models: [&Model; 2]) -> Self {
        let sheet = |_| Sheet {
            planes: bytemuck::zeroed_box(),
            pools: [Lanes::ZERO; 2],
            old_vectors: Vec::new(),
            old_pools: Vec::new(),
        };
        let mut this = Self {
            sheets: models[0].floor.iter().map(sheet).collect(),
            lines: Lines::new(board),
            codebooks: Codebook::shared(models.map(|model| &*model.line_parts)),
            moves: Vec::new(),
            fresh: 0,
            leaps: Vec::new(),
            trail: board.empty_cells().iter().collect(),
        };
        this.renew(Portable, board, models, 0);
        this.trail.clear();
        this
    }

    #[inline(always)]
    pub fn forget_beyond(&mut self, ply: usize) {
        self.fresh = self.fresh.min(ply);
    }

    /// Goes from the position last seen to this one. The positions between them cost little.
    #[inline(always)]
    pub fn catch_up(&mut self, simd: impl Simd, board: &ThreatBoard, models: [&Model; 2]) {
        while self.moves.len() > self.fresh
            && let Some(leap) = self.leaps.pop()
        {
            self.take_back(leap);
        }
        self.fresh = board.ply();
        let leap = Leap { ply: self.moves.len(), trail: self.trail.len() };
        if leap.ply == board.ply() {
            return;
        }
        for ply in leap.ply..board.ply() {
            let (cell, player) = (board.move_at(ply).0, board.mover_at(ply));
            self.lines.toggle(cell, player);
            self.moves.push((cell, player));
            self.trail.extend(board.changed_cells(ply));
        }
        self.leaps.push(leap);
        self.sheets.iter_mut().for_each(|sheet| sheet.old_pools.push(sheet.pools));
        self.renew(simd, board, models, leap.trail);
    }

    #[inline(always)]
    fn take_back(&mut self, leap: Leap) {
        for sheet in &mut self.sheets {
            let planes = &mut *sheet.planes;
            for (&cell, old) in self.trail[leap.trail..].iter().zip(&sheet.old_vectors[leap.trail..]).rev() {
                (planes[0][slot(cell)], planes[1][slot(cell)]) = (old[0], old[1]);
            }
            sheet.pools = sheet.old_pools.pop().unwrap_or(sheet.pools);
        }
        for &(cell, player) in &self.moves[leap.ply..] {
            self.lines.toggle(cell, player);
        }
        self.trail.truncate(leap.trail);
        self.moves.truncate(leap.ply);
    }

    /// Works out the cells of the trail from `first` on.
    #[inline(always)]
    fn renew(&mut self, simd: impl Simd, board: &ThreatBoard, models: [&Model; 2], first: usize) {
        let offsets = line_offsets();
        for (vector, sheet) in self.sheets.iter_mut().enumerate() {
            if sheet.old_vectors.len() < self.trail.len() {
                sheet.old_vectors.resize(self.trail.len(), [Lanes::ZERO; 2]);
            }
            let (mut pools, floors) = (sheet.pools, [models[0].floor[vector], models[1].floor[vector]]);
            let rows = [models[0].rows(&models[0].cell_rows, vector), models[1].rows(&models[1].cell_rows, vector)];
            let (line_rows, planes) =
                ([&self.codebooks[0].rows[vector], &self.codebooks[1].rows[vector]], &mut *sheet.planes);
            for (&cell, olds) in self.trail[first..].iter().zip(&mut sheet.old_vectors[first..]) {
                let patterns = board.patterns(cell);
                let lines = self.lines.at(cell, is_quiet(patterns));
                let mut news = [look_up(simd, rows[0], patterns, 0), look_up(simd, rows[1], patterns, 1)];
                for line in lines {
                    for player in 0..2 {
                        news[player] = simd.add(news[player], line_rows[player].at(offsets[usize::from(line)][player]));
                    }
                }
                for (player, new) in news.into_iter().enumerate() {
                    let old = std::mem::replace(&mut planes[player][slot(cell)], new);
                    let change = simd.sub(simd.max(new, floors[player]), simd.max(old, floors[player]));
                    (olds[player], pools[player]) = (old, simd.add(pools[player], change));
                }
            }
            sheet.pools = pools;
        }
    }
}
