//! The windows that a player could still fill with at most four more stones, kept in step with a [`ThreatBoard`].

use super::ThreatBoard;
use super::shape::MAX_K;
use crate::game::{Cell, Direction, GRID, MAX_SIDE, Player, Position};

/// The most empty cells in a live window. One with this many is *far*, and one with fewer is *near*.
const GAPS: usize = 4;
/// Rows are an odd number apart, so that the cells of a column do not compete for the same lines of the cache.
const STRIDE: usize = MAX_SIDE + 1;
/// The slot of no cell.
const BLANK: usize = MAX_SIDE;
const EACH: u64 = 0x0001_0001_0001_0001;

/// A cell's place in an array of [`GRID`] things that windows point into.
#[inline(always)]
pub fn slot(cell: Cell) -> usize {
    (cell.row() * STRIDE + cell.column()) % GRID
}

/// Four slots of 16 bits. They cover a window's empty cells; the rest are blank, or have been filled since.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gaps(u64);

impl Gaps {
    #[inline(always)]
    pub fn slots(self) -> [usize; GAPS] {
        [self.0, self.0 >> 16, self.0 >> 32, self.0 >> 48].map(|slot| slot as usize % GRID)
    }

    /// `everywhere` has one slot in all four places. Only where the two agree does the subtraction borrow.
    #[inline(always)]
    fn contain(self, everywhere: u64) -> bool {
        (self.0 ^ everywhere).wrapping_sub(EACH) & EACH << 15 != 0
    }
}

/// By a window's empty cells, two bits apart: their places in it, if there are four, and otherwise 0.
static GAP_PLACES: [u64; 1 << (2 * MAX_K)] = {
    let mut table = [0; 1 << (2 * MAX_K)];
    let mut gaps: usize = 0;
    while gaps < table.len() {
        let mut rest = if gaps.count_ones() == GAPS as u32 { gaps } else { 0 };
        while rest != 0 {
            table[gaps] = (table[gaps] << 16) | (rest.trailing_zeros() as u64 / 2);
            rest &= rest - 1;
        }
        gaps += 1;
    }
    table
};

/// A list that is written without a branch for each item: all are stored, and only the wanted ones counted.
#[derive(Clone, Default)]
struct List {
    items: Vec<Gaps>,
    len: usize,
}

impl List {
    #[inline(always)]
    fn as_slice(&self) -> &[Gaps] {
        &self.items[..self.len]
    }

    #[inline(always)]
    fn with_room(&mut self, len: usize) -> &mut [Gaps] {
        if self.items.len() <= len {
            self.items.resize(2 * len + 1, Gaps::default());
        }
        &mut self.items
    }
}

/// By player, far and near.
type Lists = [[List; 2]; 2];

#[derive(Clone)]
pub struct LiveWindows {
    plies: Vec<Lists>,
    /// The last ply that is up to date.
    fresh: usize,
}

impl LiveWindows {
    pub fn new(position: &Position) -> Self {
        let (mut lists, k) = (Lists::default(), position.board().k());
        for window in position.board().windows() {
            let stones = Player::BOTH.map(|player| position.stones_in(window, player).count_ones() as usize);
            for player in (0..2).filter(|&player| stones[1 - player] == 0 && stones[player] + GAPS >= k) {
                let gaps = window.cells().filter(|&cell| position.stone(cell).is_none()).map(slot);
                let list = &mut lists[player][usize::from(stones[player] + GAPS > k)];
                list.items.push(Gaps(gaps.fold(BLANK as u64 * EACH, |slots, slot| slots << 16 | slot as u64)));
                list.len += 1;
            }
        }
        Self { plies: vec![lists], fresh: 0 }
    }

    /// Call after each undo: the lists beyond `ply` belong to a line that is gone.
    #[inline(always)]
    pub fn forget_beyond(&mut self, ply: usize) {
        self.fresh = self.fresh.min(ply);
    }

    /// Applies the moves since the last call. Positions that nobody asks about cost nothing.
    #[inline(always)]
    pub fn catch_up(&mut self, board: &ThreatBoard) {
        if self.plies.len() <= board.ply() {
            self.plies.resize_with(board.ply() + 1, Lists::default);
        }
        for ply in self.fresh..board.ply() {
            let [before, after, ..] = &mut self.plies[ply..] else { break };
            let mover = (board.to_move().index() + board.ply() - ply) % 2;
            let (cell, lines) = board.move_at(ply);
            let everywhere = slot(cell) as u64 * EACH;
            for (before, after) in before[1 - mover].iter().zip(&mut after[1 - mover]) {
                drop_blocked(before.as_slice(), after, everywhere);
            }
            let ([far_before, near_before], [far, near]) = (&before[mover], &mut after[mover]);
            promote(far_before.as_slice(), near_before.as_slice(), far, near, everywhere);
            add_begun(far, everywhere, lines, mover, board.board().k());
        }
        self.fresh = board.ply();
    }

    /// The far windows and the near ones.
    #[inline(always)]
    pub fn of(&self, player: Player) -> [&[Gaps]; 2] {
        let [far, near] = &self.plies[self.fresh][player.index()];
        [far.as_slice(), near.as_slice()]
    }
}

#[inline(always)]
fn drop_blocked(before: &[Gaps], after: &mut List, everywhere: u64) {
    let (items, mut len) = (after.with_room(before.len()), 0);
    for &gaps in before {
        items[len] = gaps;
        len += usize::from(!gaps.contain(everywhere));
    }
    after.len = len;
}

/// The far windows through the new stone become near.
#[inline(always)]
fn promote(far_before: &[Gaps], near_before: &[Gaps], far: &mut List, near: &mut List, everywhere: u64) {
    let (far_items, near_items) = (far.with_room(far_before.len()), near.with_room(near_before.len() + 4 * MAX_K));
    near_items[..near_before.len()].copy_from_slice(near_before);
    let (mut far_len, mut near_len) = (0, near_before.len());
    for &gaps in far_before {
        (far_items[far_len], near_items[near_len]) = (gaps, gaps);
        let is_near = usize::from(gaps.contain(everywhere));
        (far_len, near_len) = (far_len + 1 - is_near, near_len + is_near);
    }
    (far.len, near.len) = (far_len, near_len);
}

/// Adds the windows that the new stone has brought down to four empty cells.
#[inline(always)]
fn add_begun(far: &mut List, everywhere: u64, lines: [u64; 4], mover: usize, k: usize) {
    let mut len = far.len;
    let items = far.with_room(len + 4 * MAX_K);
    let window = 0x555 >> (2 * (MAX_K - k));
    for (direction, line) in Direction::ALL.into_iter().zip(lines) {
        let (columns, rows) = direction.delta();
        let step = i64::from(rows * STRIDE as i32 + columns) as u64;
        let (mut gaps, mut obstacles) = (!(line | line >> 1), line >> (1 - mover));
        let mut first = everywhere.wrapping_sub(step.wrapping_mul((k as u64 - 1) * EACH));
        for _ in 0..k {
            let places = GAP_PLACES[(gaps & window) as usize];
            items[len] = Gaps(first.wrapping_add(step.wrapping_mul(places)));
            len += usize::from((places != 0) & (obstacles & window == 0));
            (gaps, obstacles, first) = (gaps >> 2, obstacles >> 2, first.wrapping_add(step.wrapping_mul(EACH)));
        }
    }
    far.len = len;
}
