//! The windows that a player could still fill with at most four more stones, kept in step with a [`ThreatBoard`].

use bytemuck::{Pod, Zeroable, cast_ref, cast_slice, cast_slice_mut};

use super::simd::{SIEVE_SLACK, Simd};
use crate::game::{Cell, Direction, GRID, MAX_SIDE, Player, Position};
use crate::tactics::{MAX_K, ThreatBoard};

/// The most empty cells in a live window. One with this many is *far*, and one with fewer is *near*.
const GAPS: usize = 4;
/// Rows are an odd number apart, so that the cells of a column do not compete for the same lines of the cache.
const STRIDE: usize = MAX_SIDE + 1;
/// The slot of no cell.
const BLANK: usize = MAX_SIDE;
pub const WINDOW_KINDS: usize = 64;
/// The first kind of diagonal window.
const DIAGONAL: u8 = WINDOW_KINDS as u8 / 2;
/// Slot 1 in all four places of [`Gaps`].
const EACH: u64 = 0x0001_0001_0001_0001 * WINDOW_KINDS as u64;

/// A cell's place in an array of [`GRID`] things that windows point into.
#[inline(always)]
pub fn slot(cell: Cell) -> usize {
    (cell.row() * STRIDE + cell.column()) % GRID
}

/// Four slots, which cover a window's empty cells; the rest are blank, or hold stones. Each is the top of 16 bits, which
/// are then its offset in an array of vectors. The lowest bits of all are the window's kind.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct Gaps(u64);

impl Gaps {
    #[inline(always)]
    pub fn slots(&self) -> [usize; GAPS] {
        cast_ref::<_, [u16; GAPS]>(self).map(|offset| usize::from(offset) / WINDOW_KINDS)
    }

    /// Tells where its stones are, up to a reflection, and whether it is diagonal.
    #[inline(always)]
    pub fn kind(&self) -> usize {
        self.0 as usize % WINDOW_KINDS
    }
}

/// What follows from which cells of a window are empty.
#[derive(Clone, Copy, Default)]
struct Layout {
    /// Their places in the window, laid out like slots. The place of a stone fills up the four.
    places: u64,
    /// On a row or a column, and on a diagonal.
    kinds: [u8; 2],
    is_far: bool,
    is_near: bool,
}

impl Layout {
    fn new(gaps: u32, k: usize) -> Self {
        let stone = u64::from(gaps.trailing_ones());
        let places = (0..k as u64).filter(|place| gaps >> place & 1 == 1);
        let kind = gaps.min(gaps.reverse_bits() >> (32 - k)) as u8 % DIAGONAL;
        Self {
            places: places.fold(stone * EACH, |places, place| places << 16 | (place * WINDOW_KINDS as u64)),
            kinds: [kind, kind + DIAGONAL],
            is_far: gaps.count_ones() == GAPS as u32,
            is_near: gaps.count_ones() < GAPS as u32,
        }
    }

    #[inline(always)]
    fn kind_bits(self, direction: Direction) -> u64 {
        u64::from(self.kinds[usize::from(matches!(direction, Direction::Rising | Direction::Falling))])
    }
}

/// By a window's empty cells, as [`gather`] gives them.
type Layouts = [Layout; 1 << MAX_K];

/// Moves six bits that are two apart into the lowest six.
#[inline(always)]
fn gather(bits: u64) -> usize {
    (bits | bits >> 5) as usize % (1 << MAX_K)
}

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
    layouts: Layouts,
    plies: Vec<Lists>,
    /// The last ply that is up to date.
    fresh: usize,
}

impl LiveWindows {
    pub fn new(position: &Position) -> Self {
        let (mut lists, k) = (Lists::default(), position.board().k());
        let mut layouts = [Layout::default(); _];
        let place_of = |gaps: u32| gather((0..k).map(|place| u64::from(gaps >> place & 1) << (2 * place)).sum());
        (0..1 << k).for_each(|gaps| layouts[place_of(gaps)] = Layout::new(gaps, k));
        for window in position.board().windows() {
            let stones = Player::BOTH.map(|player| position.stones_in(window, player).count_ones() as usize);
            for player in (0..2).filter(|&player| stones[1 - player] == 0 && stones[player] + GAPS >= k) {
                let (mut slots, mut gaps) = (BLANK as u64 * EACH, 0);
                for (place, cell) in window.cells().enumerate().filter(|&(_, cell)| position.stone(cell).is_none()) {
                    (slots, gaps) = (slots << 16 | (slot(cell) * WINDOW_KINDS) as u64, gaps | 1 << place);
                }
                let layout = layouts[place_of(gaps)];
                let list = &mut lists[player][usize::from(layout.is_near)];
                list.items.push(Gaps(slots | layout.kind_bits(window.direction)));
                list.len += 1;
            }
        }
        Self { layouts, plies: vec![lists], fresh: 0 }
    }

    /// Call after each undo: the lists beyond `ply` belong to a line that is gone.
    #[inline(always)]
    pub fn forget_beyond(&mut self, ply: usize) {
        self.fresh = self.fresh.min(ply);
    }

    /// Applies the moves since the last call. Positions that nobody asks about cost nothing.
    #[inline(always)]
    pub fn catch_up(&mut self, simd: impl Simd, board: &ThreatBoard) {
        if self.plies.len() <= board.ply() {
            self.plies.resize_with(board.ply() + 1, Lists::default);
        }
        for ply in self.fresh..board.ply() {
            let [before, after, ..] = &mut self.plies[ply..] else { break };
            let mover = board.mover_at(ply).index();
            let (cell, lines) = board.move_at(ply);
            let everywhere = slot(cell) as u64 * EACH;
            // The windows through the new stone go, and the mover's come back changed.
            for (before, after) in before.as_flattened().iter().zip(after.as_flattened_mut()) {
                let kept = cast_slice_mut(after.with_room(before.len + SIEVE_SLACK));
                after.len = simd.sieve(cast_slice(before.as_slice()), (GRID as u64 - 1) * EACH, everywhere, kept);
            }
            add_through(&mut after[mover], &self.layouts, everywhere, lines, mover, board.board().k());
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

/// Adds the mover's windows through the new stone, whose slot is `everywhere`.
#[inline(always)]
fn add_through(
    [far, near]: &mut [List; 2],
    layouts: &Layouts,
    everywhere: u64,
    lines: [u64; 4],
    mover: usize,
    k: usize,
) {
    let (mut far_len, mut near_len) = (far.len, near.len);
    let (far_items, near_items) = (far.with_room(far_len + 4 * MAX_K), near.with_room(near_len + 4 * MAX_K));
    let window = 0x555 >> (2 * (MAX_K - k));
    for (direction, line) in Direction::ALL.into_iter().zip(lines) {
        let (columns, rows) = direction.delta();
        let step = i64::from(rows * STRIDE as i32 + columns) as u64;
        let (mut gaps, mut obstacles) = (!(line | line >> 1), line >> (1 - mover));
        let mut first = everywhere.wrapping_sub(step.wrapping_mul((k as u64 - 1) * EACH));
        for _ in 0..k {
            let (layout, is_free) = (layouts[gather(gaps & window)], obstacles & window == 0);
            let found = Gaps(first.wrapping_add(step.wrapping_mul(layout.places)) | layout.kind_bits(direction));
            (far_items[far_len], near_items[near_len]) = (found, found);
            far_len += usize::from(is_free & layout.is_far);
            near_len += usize::from(is_free & layout.is_near);
            (gaps, obstacles, first) = (gaps >> 2, obstacles >> 2, first.wrapping_add(step.wrapping_mul(EACH)));
        }
    }
    (far.len, near.len) = (far_len, near_len);
}
