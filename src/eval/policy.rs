//! The part of a move's score that is a sum of table entries: by its shapes, and by its place beside the last moves.

use crate::game::{Cell, GRID, Player};
use crate::tactics::{COMBINATIONS, Pressure, Threat, ThreatBoard};

/// Free; free but facing a double three or a four-three; threatened.
const SITUATIONS: usize = 3;
/// Room for every shape.
const SHAPE_SLOTS: usize = 16;
/// Offsets between two cells, up to symmetry, and one for "far or unknown".
const OFFSETS: usize = 16;
const FAR: u8 = OFFSETS as u8 - 1;

// Where each table starts within the weights of one situation.
const ATTACK: usize = 0;
const DENIAL: usize = ATTACK + COMBINATIONS;
pub const BOTH: usize = DENIAL + COMBINATIONS;
const AFTER_THEIRS: usize = BOTH + SHAPE_SLOTS * SHAPE_SLOTS;
const AFTER_OURS: usize = AFTER_THEIRS + OFFSETS * SHAPE_SLOTS;
pub const PER_SITUATION: usize = (AFTER_OURS + OFFSETS * SHAPE_SLOTS).next_multiple_of(32);
pub const POLICY_WEIGHTS: usize = SITUATIONS * PER_SITUATION;

/// The class of the offset between two cells, by the difference of their indices.
static OFFSET_CLASSES: [u8; 4 * GRID] = {
    let mut classes = [FAR; 4 * GRID];
    let mut square = 0;
    while square < 81 {
        let (column, row) = (square % 9, square / 9);
        let (across, up) = (usize::abs_diff(column, 4), usize::abs_diff(row, 4));
        let (long, short) = if across > up { (across, up) } else { (up, across) };
        classes[GRID + Cell::new(column, row).index() - Cell::new(4, 4).index()] =
            (long * (long + 1) / 2 + short) as u8;
        square += 1;
    }
    classes
};

/// What the scores of all moves in one position have in common.
pub struct MoveContext<'b> {
    board: &'b ThreatBoard,
    mover: Player,
    base: usize,
    /// Added to a cell's index, these give its place in `OFFSET_CLASSES`.
    origins: [usize; 2],
}

impl<'b> MoveContext<'b> {
    pub fn new(board: &'b ThreatBoard, pressure: Pressure) -> Self {
        let them = board.to_move().other();
        let looming = board.count(them, Threat::DoubleThree) + board.count(them, Threat::FourThree) > 0;
        let situation = if pressure == Pressure::Free { usize::from(looming) } else { 2 };
        let origins = [0, 1].map(|plies_ago| board.recent_move(plies_ago).map_or(2 * GRID, |cell| GRID - cell.index()));
        Self { board, mover: board.to_move(), base: situation * PER_SITUATION, origins }
    }

    /// The weights whose sum is the score of `cell`.
    #[inline(always)]
    pub fn features(&self, cell: Cell) -> [usize; 5] {
        let (ours, theirs) = (self.board.pattern(cell, self.mover), self.board.pattern(cell, self.mover.other()));
        let (our_best, their_best) = (ours.shapes()[3] as usize, theirs.shapes()[3] as usize);
        let offset = |origin: usize| usize::from(OFFSET_CLASSES[(origin + cell.index()) % (4 * GRID)]) * SHAPE_SLOTS;
        [
            self.base + ATTACK + ours.combination(),
            self.base + DENIAL + theirs.combination(),
            self.base + BOTH + our_best * SHAPE_SLOTS + their_best,
            self.base + AFTER_THEIRS + offset(self.origins[0]) + their_best,
            self.base + AFTER_OURS + offset(self.origins[1]) + our_best,
        ]
    }

    #[inline(always)]
    pub fn score(&self, policy: &[i16; POLICY_WEIGHTS], cell: Cell) -> i32 {
        self.features(cell).iter().map(|&feature| i32::from(policy[feature])).sum()
    }
}
