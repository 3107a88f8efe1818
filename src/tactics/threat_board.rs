//! For every empty cell and both players, what a stone there would make; updated move by move.

use std::sync::Arc;

use super::CellSet;
use super::pattern::{Pattern, PatternTable, Threat};
use super::shape::{MAX_K, Shape, ShapeTable, WALL, stone_code};
use crate::game::{Board, Cell, Direction, GRID, MAX_SIDE, Player, Position, Rule};

/// The most moves that a selective search plays on top of the starting position.
pub const MAX_PLY: usize = 128;
/// Candidate moves lie at most this far from a stone.
const NEAR: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
struct Spot {
    /// Four bits for each direction.
    shapes: [u16; 2],
    patterns: [Pattern; 2],
}

impl Spot {
    #[inline(always)]
    fn reshaped(self, direction: Direction, new: [u8; 2], tables: [&PatternTable; 2]) -> Self {
        let shift = 4 * direction as u32;
        let packed = |player: usize| self.shapes[player] & !(0xf << shift) | u16::from(new[player]) << shift;
        let (x, o) = (packed(0), packed(1));
        Self { shapes: [x, o], patterns: [tables[0][usize::from(x)], tables[1][usize::from(o)]] }
    }
}

/// A cell that a move changed, and what it was.
#[derive(Clone, Copy, Default)]
struct Change {
    old: Spot,
    cell: Cell,
}

/// The threats of both players, summed up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Summary {
    /// A ten-bit count of cells for each threat that the search asks about.
    tallies: [u64; 2],
    fours: [CellSet; 2],
}

const fn tally_shift(threat: Threat) -> u32 {
    match threat {
        Threat::DoubleThree => 0,
        Threat::FourThree => 10,
        Threat::OpenFour => 20,
        Threat::Five => 30,
        _ => 40,
    }
}

/// What a cell adds to a tally. Every kind of four also counts as `Threat::Four`.
const TALLY_UNITS: [u64; 16] = {
    let mut units = [0; 16];
    let four = 1 << tally_shift(Threat::Four);
    units[Threat::DoubleThree as usize] = 1 << tally_shift(Threat::DoubleThree);
    units[Threat::SuspectFour as usize] = four;
    units[Threat::Four as usize] = four;
    units[Threat::FourThree as usize] = four | 1 << tally_shift(Threat::FourThree);
    units[Threat::OpenFour as usize] = four | 1 << tally_shift(Threat::OpenFour);
    units[Threat::Five as usize] = four | 1 << tally_shift(Threat::Five);
    units
};

impl Summary {
    #[inline(always)]
    fn replace(&mut self, cell: Cell, old: [Pattern; 2], new: [Pattern; 2]) {
        for player in 0..2 {
            let (old, new) = (old[player], new[player]);
            let difference = TALLY_UNITS[new.threat_index()].wrapping_sub(TALLY_UNITS[old.threat_index()]);
            self.tallies[player] = self.tallies[player].wrapping_add(difference);
            self.fours[player].toggle_if(cell, old.makes_four() != new.makes_four());
        }
    }
}

/// What it takes to undo one move.
#[derive(Clone)]
struct Frame {
    cell: Cell,
    lines: [u64; 4],
    summary: Summary,
    changes: [Change; MAX_CHANGES],
    count: usize,
}

const MAX_CHANGES: usize = (8 * MAX_K + 1).next_power_of_two();

/// Changes spots, and keeps the summary and the undo log in step.
struct Editor<'b> {
    spots: &'b mut [Spot; GRID],
    summary: &'b mut Summary,
    changes: &'b mut [Change; MAX_CHANGES],
    count: usize,
}

impl Editor<'_> {
    #[inline(always)]
    fn set(&mut self, cell: Cell, new: Spot) {
        let old = std::mem::replace(&mut self.spots[cell.index()], new);
        self.changes[self.count % MAX_CHANGES] = Change { old, cell };
        self.count += 1;
        let is_tallied = |spot: Spot| {
            spot.patterns[0].is_at_least(Threat::DoubleThree) | spot.patterns[1].is_at_least(Threat::DoubleThree)
        };
        if is_tallied(old) | is_tallied(new) {
            self.summary.replace(cell, old.patterns, new.patterns);
        }
    }

    #[inline(always)]
    fn update_line(
        &mut self,
        cell: Cell,
        direction: Direction,
        lines: &[[u64; 32]; 4],
        table: &ShapeTable,
        patterns: [&PatternTable; 2],
        reach: u32,
    ) {
        let (word, place) = direction.locate(cell);
        let view = ShapeTable::view(lines[direction as usize][word], place, 2 * reach);
        let within_reach = 0x5555_5555_5555_5555 & ((1 << (4 * reach + 2)) - 1);
        let mut gaps = !(view | view >> 1) >> (2 * reach) & within_reach;
        while gaps != 0 {
            let shift = gaps.trailing_zeros();
            gaps &= gaps - 1;
            let neighbour = cell.step(direction, (shift / 2) as i32 - reach as i32);
            self.set(
                neighbour,
                self.spots[neighbour.index()].reshaped(direction, table.shapes(view >> shift, reach), patterns),
            );
        }
    }
}

#[derive(Clone)]
pub struct ThreatBoard {
    shape_table: Arc<ShapeTable>,
    pattern_tables: [&'static PatternTable; 2],
    /// Follows the moves only under renju, where it judges fouls.
    position: Position,
    /// Two bits for each cell of each line; whatever is off the board is wall.
    lines: [[u64; 32]; 4],
    /// The stones of each row, with `NEAR` blank rows below and above.
    occupied: [u32; MAX_SIDE + 2 * NEAR],
    spots: Box<[Spot; GRID]>,
    summary: Summary,
    frames: Vec<Frame>,
    ply: usize,
    empty_count: usize,
    to_move: Player,
    key: u64,
}

/// A fixed random number for each stone (the SplitMix64 finaliser).
#[inline(always)]
pub fn zobrist(cell: Cell, player: Player) -> u64 {
    let mixed = (2 * cell.index() as u64 + player.index() as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// The key of a position after `player` has moved in it.
#[inline(always)]
pub fn next_key(key: u64, cell: Cell, player: Player) -> u64 {
    !(key ^ zobrist(cell, player))
}

impl ThreatBoard {
    pub fn supports(board: Board) -> bool {
        board.k() <= MAX_K
    }

    pub fn new(position: &Position) -> Self {
        let board = position.board();
        let mut this = Self {
            shape_table: ShapeTable::shared(position.rule(), board.k()),
            pattern_tables: [Pattern::table(position.has_fouls()), Pattern::table(false)],
            position: position.clone(),
            lines: [[u64::MAX; 32]; 4],
            occupied: [0; MAX_SIDE + 2 * NEAR],
            spots: Box::new([Spot::default(); GRID]),
            summary: Summary::default(),
            frames: Vec::new(),
            ply: 0,
            empty_count: position.empty_count(),
            to_move: position.to_move(),
            key: if position.to_move() == Player::X { 0 } else { u64::MAX },
        };
        board.cells().for_each(|cell| this.toggle_code(cell, WALL));
        position.stones().for_each(|(cell, player)| this.toggle_stone(cell, player));
        for cell in position.empty_cells() {
            let mut spot = Spot::default();
            for direction in Direction::ALL {
                let (word, place) = direction.locate(cell);
                let reach = this.shape_table.reach;
                let shapes = this
                    .shape_table
                    .shapes(ShapeTable::view(this.lines[direction as usize][word], place, reach), reach);
                spot = spot.reshaped(direction, shapes, this.pattern_tables);
            }
            this.summary.replace(cell, Spot::default().patterns, spot.patterns);
            this.spots[cell.index()] = spot;
        }
        this
    }

    #[inline(always)]
    fn toggle_code(&mut self, cell: Cell, code: u64) {
        for direction in Direction::ALL {
            let (word, place) = direction.locate(cell);
            self.lines[direction as usize][word] ^= code << (2 * place);
        }
    }

    #[inline(always)]
    fn toggle_stone(&mut self, cell: Cell, player: Player) {
        self.toggle_code(cell, stone_code(player));
        self.occupied[cell.row() + NEAR] ^= 1 << cell.column();
        self.key ^= zobrist(cell, player);
    }

    /// Plays a move that neither wins nor fouls.
    pub fn play(&mut self, cell: Cell) {
        if self.ply == self.frames.len() {
            self.add_frame();
        }
        self.toggle_stone(cell, self.to_move);
        self.key = !self.key;
        self.to_move = self.to_move.other();
        self.empty_count -= 1;
        if self.position.has_fouls() {
            self.position.play_unchecked(cell);
        }
        // Gomoku's two reaches get code of their own, in which every shift is a constant.
        match self.shape_table.reach {
            4 => self.update_spots(cell, 4),
            5 => self.update_spots(cell, 5),
            reach => self.update_spots(cell, reach),
        }
    }

    #[cold]
    fn add_frame(&mut self) {
        let (cell, changes) = (Cell::default(), [Change::default(); MAX_CHANGES]);
        self.frames.push(Frame { cell, lines: [0; 4], summary: Summary::default(), changes, count: 0 });
    }

    /// A move changes only the empty cells within reach on its four lines.
    #[inline(always)]
    fn update_spots(&mut self, cell: Cell, reach: u32) {
        let frame = &mut self.frames[self.ply];
        self.ply += 1;
        frame.cell = cell;
        frame.lines = Direction::ALL.map(|direction| self.lines[direction as usize][direction.locate(cell).0]);
        frame.summary = self.summary;
        let (table, patterns, lines) = (&*self.shape_table, self.pattern_tables, &self.lines);
        let mut editor =
            Editor { spots: &mut self.spots, summary: &mut self.summary, changes: &mut frame.changes, count: 0 };
        editor.set(cell, Spot::default());
        editor.update_line(cell, Direction::Row, lines, table, patterns, reach);
        editor.update_line(cell, Direction::Column, lines, table, patterns, reach);
        editor.update_line(cell, Direction::Rising, lines, table, patterns, reach);
        editor.update_line(cell, Direction::Falling, lines, table, patterns, reach);
        frame.count = editor.count;
    }

    pub fn undo(&mut self) {
        self.ply -= 1;
        let frame = &self.frames[self.ply];
        for change in &frame.changes[..frame.count] {
            self.spots[change.cell.index()] = change.old;
        }
        self.summary = frame.summary;
        let cell = frame.cell;
        self.empty_count += 1;
        self.to_move = self.to_move.other();
        self.key = !self.key;
        self.toggle_stone(cell, self.to_move);
        if self.position.has_fouls() {
            self.position.undo(cell);
        }
    }

    pub fn board(&self) -> Board {
        self.position.board()
    }

    pub fn rule(&self) -> Rule {
        self.position.rule()
    }

    pub fn to_move(&self) -> Player {
        self.to_move
    }

    /// The number of moves played since [`Self::new`].
    pub fn ply(&self) -> usize {
        self.ply
    }

    pub fn empty_count(&self) -> usize {
        self.empty_count
    }

    pub fn key(&self) -> u64 {
        self.key
    }

    pub fn key_after(&self, cell: Cell) -> u64 {
        next_key(self.key, cell, self.to_move)
    }

    /// The move made `plies_ago` plies before the latest one.
    pub fn recent_move(&self, plies_ago: usize) -> Option<Cell> {
        self.ply.checked_sub(plies_ago + 1).map(|ply| self.frames[ply].cell)
    }

    /// The move from `ply` to the next, and its four lines just after it, each from K - 1 cells before the move.
    #[inline(always)]
    pub fn move_at(&self, ply: usize) -> (Cell, [u64; 4]) {
        let Frame { cell, lines, .. } = &self.frames[ply];
        let before = self.board().k() as u32 - 1;
        (*cell, Direction::ALL.map(|way| ShapeTable::view(lines[way as usize], way.locate(*cell).1, before)))
    }

    /// Who moved from `ply` to the next.
    #[inline(always)]
    pub fn mover_at(&self, ply: usize) -> Player {
        Player::BOTH[(self.to_move.index() + self.ply - ply) % 2]
    }

    /// The cells whose patterns the move from `ply` to the next may have changed. The first is the move.
    #[inline(always)]
    pub fn changed_cells(&self, ply: usize) -> impl ExactSizeIterator<Item = Cell> {
        self.frames[ply].changes[..self.frames[ply].count].iter().map(|change| change.cell)
    }

    /// How far along its lines a move changes patterns.
    #[inline(always)]
    pub fn reach(&self) -> u32 {
        self.shape_table.reach
    }

    /// The packed line through `cell`, from so many cells `before` it.
    #[inline(always)]
    pub fn view(&self, cell: Cell, direction: Direction, before: u32) -> u64 {
        let (word, place) = direction.locate(cell);
        ShapeTable::view(self.lines[direction as usize][word], place, before)
    }

    /// X's and O's.
    #[inline(always)]
    pub fn patterns(&self, cell: Cell) -> [Pattern; 2] {
        self.spots[cell.index()].patterns
    }

    #[inline(always)]
    pub fn pattern(&self, cell: Cell, player: Player) -> Pattern {
        self.spots[cell.index()].patterns[player.index()]
    }

    #[inline(always)]
    pub fn shape(&self, cell: Cell, player: Player, direction: Direction) -> Shape {
        Shape::ALL[usize::from(self.spots[cell.index()].shapes[player.index()] >> (4 * direction as u32) & 0xf)]
    }

    /// How many cells would give `player` this threat: a double three, any four, or better.
    #[inline(always)]
    pub fn count(&self, player: Player, threat: Threat) -> usize {
        (self.summary.tallies[player.index()] >> tally_shift(threat)) as usize & 0x3ff
    }

    /// The cells where `player` would make a four or better.
    pub fn fours(&self, player: Player) -> &CellSet {
        &self.summary.fours[player.index()]
    }

    /// The cells where `player` would make exactly `threat`, which is some kind of four.
    pub fn cells_with(&self, player: Player, threat: Threat) -> impl Iterator<Item = Cell> {
        let wanted = move |&cell: &Cell| self.pattern(cell, player).is(threat);
        self.fours(player).iter().filter(wanted).take(self.count(player, threat))
    }

    /// The cells on one line through `cell` where an enemy stone would weaken `player`'s threat there.
    #[inline(always)]
    pub fn spoilers(&self, cell: Cell, player: Player, direction: Direction) -> impl Iterator<Item = Cell> + use<> {
        let (word, place) = direction.locate(cell);
        let steps = self.shape_table.spoilers(self.lines[direction as usize][word], place, player);
        steps.map(move |steps| cell.step(direction, steps))
    }

    pub fn can_foul(&self, player: Player) -> bool {
        player == Player::X && self.position.has_fouls()
    }

    #[inline(always)]
    pub fn is_foul(&self, cell: Cell, player: Player) -> bool {
        let pattern = self.pattern(cell, player);
        let suspect = pattern.is(Threat::Suspect) || pattern.is(Threat::SuspectFour);
        pattern.is(Threat::Foul) || suspect && self.position.is_foul(cell)
    }

    pub fn is_empty(&self, cell: Cell) -> bool {
        self.board().contains(cell) && self.occupied[cell.row() + NEAR] >> cell.column() & 1 == 0
    }

    /// The empty cells within two of a stone, or three along a line.
    pub fn near_stones(&self) -> CellSet {
        let columns = (1 << self.board().columns()) - 1;
        CellSet::from_rows(self.board().rows(), |row| {
            let [a, b, c, own, d, e, f] = std::array::from_fn(|offset| self.occupied[row + offset]);
            let (band, far) = (b | c | own | d | e, a | own | f);
            (band | band << 1 | band << 2 | band >> 1 | band >> 2 | far | far << 3 | far >> 3) & !own & columns
        })
    }

    pub fn empty_cells(&self) -> CellSet {
        let columns = (1 << self.board().columns()) - 1;
        CellSet::from_rows(self.board().rows(), |row| !self.occupied[row + NEAR] & columns)
    }

    #[cfg(test)]
    pub fn assert_same_state(&self, other: &Self) {
        assert_eq!((self.lines, self.occupied, self.summary), (other.lines, other.occupied, other.summary));
        assert_eq!((self.key, self.to_move, self.empty_count), (other.key, other.to_move, other.empty_count));
        assert!(self.spots == other.spots);
    }
}
