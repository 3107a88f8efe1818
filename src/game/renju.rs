//! X's fouls under renju: the overline, the double four and the double three.

use super::lines::{CENTRE, LineMasks, Run};
use super::{Board, Cell, Direction};

pub const LINE: usize = 5;
/// The places from which a stone can share a five with the centre.
const REACH: u64 = 0b1_1110_1111 << (CENTRE - 4);

/// Whether an X stone on the empty `cell` is a foul.
pub fn is_foul(board: Board, x: &LineMasks, o: &LineMasks, cell: Cell) -> bool {
    has_enough_neighbours(x, cell) && FoulCheck { board, x: *x, o }.is_foul(cell)
}

/// Whether an X stone on the empty `cell` makes two threes, true or false.
pub fn looks_like_double_three(board: Board, x: &LineMasks, o: &LineMasks, cell: Cell) -> bool {
    FoulCheck { board, x: *x, o }.apparent_threes(cell).is_some()
}

/// Every foul needs four other stones on one line, or two on each of two.
pub fn has_enough_neighbours(x: &LineMasks, cell: Cell) -> bool {
    Direction::ALL.iter().map(|&direction| (x.around(cell, direction) & REACH).count_ones() / 2).sum::<u32>() >= 2
}

pub struct FoulCheck<'a> {
    pub board: Board,
    pub x: LineMasks,
    pub o: &'a LineMasks,
}

impl FoulCheck<'_> {
    pub fn is_foul(&mut self, cell: Cell) -> bool {
        !self.makes_five(cell) && (self.is_overline(cell) || self.is_double_four(cell) || self.is_double_three(cell))
    }

    pub fn is_overline(&self, cell: Cell) -> bool {
        Direction::ALL.iter().any(|&direction| self.run(cell, direction).length() > LINE)
    }

    pub fn is_double_four(&self, cell: Cell) -> bool {
        Direction::ALL.iter().map(|&direction| self.fours(cell, direction)).sum::<u32>() >= 2
    }

    /// Whether X may really go on to an open four there, so that its three is a true one.
    pub fn is_playable(&mut self, opener: Cell) -> bool {
        !self.makes_five(opener) && !self.is_foul(opener)
    }

    fn run(&self, cell: Cell, direction: Direction) -> Run {
        Run::through_centre(self.x.around(cell, direction))
    }

    pub fn makes_five(&self, cell: Cell) -> bool {
        Direction::ALL.iter().any(|&direction| self.run(cell, direction).length() == LINE)
    }

    fn is_empty(&self, cell: Cell, direction: Direction, place: u32) -> bool {
        let target = self.board.step(cell, direction, place as i32 - CENTRE as i32);
        target.is_some_and(|target| !self.x.contains(target) && !self.o.contains(target))
    }

    /// Whether one more stone, at `place`, turns `stones` into exactly five through the centre.
    pub fn completes(&self, cell: Cell, direction: Direction, stones: u64, place: u32) -> bool {
        Run::through_centre(stones | 1 << place).length() == LINE && self.is_empty(cell, direction, place)
    }

    fn fours(&self, cell: Cell, direction: Direction) -> u32 {
        let stones = self.x.around(cell, direction);
        let run = Run::through_centre(stones);
        let ends = [run.before, run.after].map(|place| u32::from(self.completes(cell, direction, stones, place)));
        // The two ends of an open four complete the same four stones.
        if run.length() == LINE - 1 { ends[0] | ends[1] } else { ends[0] + ends[1] }
    }

    /// The cells that turn this line into an open four through `cell`.
    pub fn openers(&self, cell: Cell, direction: Direction) -> [Option<Cell>; 2] {
        let stones = self.x.around(cell, direction);
        let run = Run::through_centre(stones);
        [run.before, run.after].map(|place| {
            let grown = stones | 1 << place;
            let four = Run::through_centre(grown);
            let opens = four.length() == LINE - 1
                && self.is_empty(cell, direction, place)
                && [four.before, four.after].iter().all(|&end| self.completes(cell, direction, grown, end));
            opens.then(|| cell.step(direction, place as i32 - CENTRE as i32))
        })
    }

    /// The openers in each direction, if there are some in two.
    pub fn apparent_threes(&self, cell: Cell) -> Option<[[Option<Cell>; 2]; 4]> {
        let threes = Direction::ALL.map(|direction| self.openers(cell, direction));
        (threes.iter().filter(|openers| openers.iter().any(Option::is_some)).count() >= 2).then_some(threes)
    }

    fn is_double_three(&mut self, cell: Cell) -> bool {
        let Some(threes) = self.apparent_threes(cell) else { return false };
        self.x.toggle(cell);
        let mut playable = |&opener: &Cell| self.is_playable(opener);
        let true_threes = threes.iter().filter(|openers| openers.iter().flatten().any(&mut playable)).take(2).count();
        self.x.toggle(cell);
        true_threes == 2
    }
}
