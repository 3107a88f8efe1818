//! A cell's *line* is what lies within four cells of it in one direction. Unlike a shape, it knows where each stone is.
//!
//! Each line has a row of the network. The weights hold only the parts that add up to it, so a rare line borrows from
//! common ones, and the file stays small.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use bytemuck::cast_slice;

use super::simd::{Lanes, Portable, Simd};
use crate::game::{Cell, Direction, GRID, Player};
use crate::tactics::ThreatBoard;

const REACH: u32 = 4;
/// An *arm* is one side of a line, outwards to the edge. These many are shorter than each length.
const SHORTER: [usize; REACH as usize + 2] = [0, 1, 4, 13, 40, 121];
const ARMS: usize = SHORTER[REACH as usize + 1];
/// The arms of one player's stones and gaps, which end at any obstacle.
const PLAIN_ARMS: usize = (2 << REACH) - 1;
const PLAIN_LINES: usize = pair(PLAIN_ARMS, 0);

#[cfg(feature = "cli")]
pub const LINES: usize = pair(ARMS, 0);
/// The plain lines of the player and of the other, and then the arms.
pub const LINE_PARTS: usize = 2 * PLAIN_LINES + ARMS;

/// Numbers the unordered pairs.
#[inline(always)]
const fn pair(one: usize, other: usize) -> usize {
    let (low, high) = if one < other { (one, other) } else { (other, one) };
    high * (high + 1) / 2 + low
}

/// The eight cells of a line in order, two bits each as in a [`ThreatBoard::view`].
type Surroundings = u16;
const WALLS: Surroundings = Surroundings::MAX;
const ROW_WORDS: usize = size_of::<Lanes>() / size_of::<u64>();

/// An arm's cells are digits in base 3: 0 for a gap, 1 for the player's stone and 2 for the other's.
fn arm(outwards: impl Iterator<Item = usize>, player: usize) -> usize {
    let digits = outwards.take_while(|&code| code != 3).map(|code| [[0, 1, 2], [0, 2, 1]][player][code]);
    digits.zip(0..).map(|(digit, place)| (1 + digit) * 3_usize.pow(place)).sum()
}

/// By [`Surroundings`] and player: where the line's row starts in [`LineRows`].
pub type LineOffsets = [[u16; 2]; 1 << Surroundings::BITS];

pub fn line_offsets() -> &'static LineOffsets {
    static OFFSETS: LazyLock<Box<LineOffsets>> = LazyLock::new(|| {
        let codes = |byte: usize| (0..REACH).map(move |place| byte >> (2 * place) & 3);
        let befores: [_; 256] = std::array::from_fn(|byte| [0, 1].map(|player| arm(codes(byte).rev(), player)));
        let mut offsets: Box<LineOffsets> = bytemuck::zeroed_box();
        for (byte, offsets) in offsets.chunks_mut(256).enumerate() {
            let after = [0, 1].map(|player| arm(codes(byte), player));
            for (offset, before) in offsets.iter_mut().zip(befores) {
                *offset = [0, 1].map(|player| (pair(before[player], after[player]) * ROW_WORDS) as u16);
            }
        }
        offsets
    });
    &OFFSETS
}

fn surroundings(board: &ThreatBoard, cell: Cell) -> [Surroundings; 4] {
    let views = Direction::ALL.map(|direction| board.view(cell, direction, REACH));
    views.map(|view| (view & 0xff | view >> 2 & 0xff00) as Surroundings)
}

/// With a small K a line ends where a move's effect does.
fn beyond_reach(board: &ThreatBoard) -> Surroundings {
    let unseen = 2 * REACH.saturating_sub(board.reach());
    !(WALLS << unseen & WALLS >> unseen)
}

/// The numbers of a cell's lines, by direction and player.
#[cfg(feature = "cli")]
pub fn lines_at(board: &ThreatBoard, cell: Cell) -> [[usize; 2]; 4] {
    let offsets = surroundings(board, cell).map(|cells| line_offsets()[usize::from(cells | beyond_reach(board))]);
    offsets.map(|offsets| offsets.map(|offset| usize::from(offset) / ROW_WORDS))
}

/// The farthest that a line's cell is from its middle, in the grid.
const MARGIN: usize = REACH as usize * Cell::new(1, 1).index();

/// The [`Surroundings`] of every cell in each direction. What a stone changes beyond the edge lands in unused places.
#[derive(Clone)]
pub struct Lines {
    cells: Box<[[Surroundings; 4]; GRID + 2 * MARGIN]>,
    /// In all four directions.
    beyond_reach: u64,
}

impl Lines {
    pub fn new(board: &ThreatBoard) -> Self {
        let mut this = Self { cells: bytemuck::zeroed_box(), beyond_reach: bytemuck::cast([beyond_reach(board); 4]) };
        board.empty_cells().iter().for_each(|cell| this.cells[MARGIN + cell.index()] = surroundings(board, cell));
        this
    }

    /// Puts a stone down, or takes it away.
    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell, player: Player) {
        let (middle, code) = (MARGIN + cell.index(), player.index() as Surroundings + 1);
        for (direction, way) in Direction::ALL.into_iter().enumerate() {
            let (columns, rows) = way.delta();
            let stride = (columns + rows * Cell::new(0, 1).index() as i32) as isize;
            for steps in 1..=REACH as isize {
                self.cells[middle.wrapping_add_signed(steps * stride)][direction] ^= code << (8 - 2 * steps);
                self.cells[middle.wrapping_add_signed(-steps * stride)][direction] ^= code << (6 + 2 * steps);
            }
        }
    }

    /// Indices of [`LineOffsets`]: the cell's own, or those of no line.
    #[inline(always)]
    pub fn at(&self, cell: Cell, is_blank: bool) -> [Surroundings; 4] {
        let walls = std::hint::select_unpredictable(is_blank, u64::MAX, self.beyond_reach);
        bytemuck::cast(bytemuck::cast::<_, u64>(self.cells[MARGIN + cell.index()]) | walls)
    }
}

/// The parts of each line in turn. Line 0 is a cell between two edges: it has none, and so can stand for no line.
pub fn line_parts() -> impl Iterator<Item = Option<[usize; 4]>> {
    let plain = |arm: usize, stone: usize| {
        let length = SHORTER.partition_point(|&shorter| shorter <= arm) - 1;
        let cells = (0..length).map(|place| (arm - SHORTER[length]) / 3_usize.pow(place as u32) % 3);
        let open = cells.take_while(|&cell| cell != 3 - stone);
        open.enumerate().map(|(place, cell)| (1 + usize::from(cell == stone)) << place).sum::<usize>()
    };
    let plain: [[usize; 2]; ARMS] = std::array::from_fn(|arm| [plain(arm, 1), plain(arm, 2)]);
    (0..ARMS).flat_map(|high| (0..=high).map(move |low| (low, high))).map(move |(low, high)| {
        let [own, other] = [0, 1].map(|side| side * PLAIN_LINES + pair(plain[low][side], plain[high][side]));
        (high > 0).then_some([own, other, 2 * PLAIN_LINES + low, 2 * PLAIN_LINES + high])
    })
}

/// A row for each line, and so many spare ones that no offset needs a check.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct LineRows([Lanes; (1 << u16::BITS) / ROW_WORDS + 1]);

impl LineRows {
    #[inline(always)]
    pub fn at(&self, offset: u16) -> Lanes {
        let words: &[u64] = cast_slice(&self.0);
        bytemuck::pod_read_unaligned(cast_slice(&words[usize::from(offset)..][..ROW_WORDS]))
    }
}

/// The rows of one model's lines, for each vector of a cell.
pub struct Codebook {
    parts: Vec<Lanes>,
    pub rows: Vec<LineRows>,
}

impl Codebook {
    /// X's and O's, from their parts. Only the latest are kept: each takes half a MiB.
    pub fn shared(parts: [&[Lanes]; 2]) -> [Arc<Self>; 2] {
        static LATEST: Mutex<Vec<Arc<Codebook>>> = Mutex::new(Vec::new());
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        latest.retain(|codebook| parts.contains(&&codebook.parts[..]));
        parts.map(|parts| {
            let known = latest.iter().find(|codebook| codebook.parts == parts).cloned();
            known.unwrap_or_else(|| latest.push_mut(Arc::new(Self::new(parts))).clone())
        })
    }

    fn new(parts: &[Lanes]) -> Self {
        let mut rows: Vec<LineRows> = bytemuck::zeroed_vec(parts.len() / LINE_PARTS);
        for (rows, parts) in rows.iter_mut().zip(parts.chunks(LINE_PARTS)) {
            for (row, line) in rows.0.iter_mut().zip(line_parts()) {
                *row = line.into_iter().flatten().fold(Lanes::ZERO, |sum, part| Portable.add(sum, parts[part]));
            }
        }
        Self { parts: parts.to_vec(), rows }
    }
}
