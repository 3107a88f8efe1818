//! The tree of a freestyle board of up to 16 cells, to the end of the game. A side's stones fit in one number and
//! a table says whether they win, so it walks the same nodes as the general tree in a fraction of the time.

use super::tree::{BoardTree, Tree};
use crate::eval::{Eval, Value};
use crate::game::{Cell, Outcome, Position, Rule};

const CELLS: usize = 16;
/// Room for every ply, and a power of two so that indexing needs no check.
const PLIES: usize = 2 * CELLS;
/// In a packed line, a move is its number plus one, in this many bits.
const MOVE_BITS: u32 = 5;

pub struct SmallBoard {
    /// In reading order; a set of them has one bit for each.
    cells: Vec<Cell>,
    has_line: Box<[bool; 1 << CELLS]>,
    empty: u16,
    /// The stones of the side that has just moved.
    latest: u16,
    all: u16,
    root_moves: u16,
    /// MAX's value if the move into an even ply, and into an odd one, has won.
    won: [Value; 2],
    ply: usize,
    path: [u32; PLIES],
    /// For each ply, the best line below the node being searched there, its first move lowest.
    lines: [u128; PLIES],
}

impl SmallBoard {
    /// `None` unless the search is one that this tree can serve.
    pub fn new(position: &Position, root_moves: &[Cell], eval: Eval, depth: usize) -> Option<Self> {
        let (board, mover) = (position.board(), position.to_move());
        if board.area() > CELLS
            || position.rule() != Rule::Freestyle
            || depth < position.empty_count()
            || position.outcome().is_some()
        {
            return None;
        }
        let set = |includes: &dyn Fn(Cell) -> bool| {
            board.cells().enumerate().map(|(bit, cell)| u16::from(includes(cell)) << bit).sum::<u16>()
        };
        let (all, mut has_line) = (set(&|_| true), bytemuck::zeroed_box::<[bool; 1 << CELLS]>());
        for window in board.windows().map(|window| set(&|cell| window.cells().any(|member| member == cell))) {
            // Counting up with the window's bits held at one visits each set that contains it.
            let next = |&stones: &u16| (stones != all).then(|| (stones + 1) | window);
            std::iter::successors(Some(window), next).for_each(|stones| has_line[usize::from(stones)] = true);
        }
        Some(Self {
            cells: board.cells().collect(),
            has_line,
            empty: set(&|cell| position.stone(cell).is_none()),
            latest: set(&|cell| position.stone(cell) == Some(mover.other())),
            all,
            root_moves: set(&|cell| root_moves.contains(&cell)),
            won: [mover.other(), mover].map(|winner| eval.of_outcome(Outcome::Won(winner), mover)),
            ply: 0,
            path: [0; PLIES],
            lines: [0; PLIES],
        })
    }
}

impl Tree for SmallBoard {
    type Move = u32;
    type Moves = u16;

    #[inline(always)]
    fn leaf_value(&mut self) -> Option<Value> {
        self.lines[self.ply % PLIES] = 0;
        if self.has_line[usize::from(self.latest)] {
            Some(self.won[self.ply % 2])
        } else {
            (self.empty == 0).then_some(Value(0))
        }
    }

    #[inline(always)]
    fn moves(&mut self) -> u16 {
        if self.ply == 0 { self.root_moves } else { self.empty }
    }

    #[inline(always)]
    fn next_move(&self, moves: &mut u16) -> Option<u32> {
        let cell = (*moves != 0).then(|| moves.trailing_zeros())?;
        *moves &= *moves - 1;
        Some(cell)
    }

    #[inline(always)]
    fn play(&mut self, cell: u32) {
        self.empty ^= 1 << cell;
        self.latest ^= self.all ^ self.empty;
        self.path[self.ply % PLIES] = cell;
        self.ply += 1;
    }

    #[inline(always)]
    fn undo(&mut self, cell: u32, better: bool) {
        self.latest ^= self.all ^ self.empty;
        self.empty ^= 1 << cell;
        let below = self.lines[self.ply % PLIES];
        self.ply -= 1;
        let line = &mut self.lines[self.ply % PLIES];
        *line =
            std::hint::select_unpredictable(better | (*line == 0), below << MOVE_BITS | u128::from(cell + 1), *line);
    }
}

impl BoardTree for SmallBoard {
    fn cell(&self, cell: u32) -> Cell {
        self.cells[cell as usize]
    }

    #[inline(always)]
    fn ply(&self) -> usize {
        self.ply
    }

    fn path(&self) -> Vec<Cell> {
        self.path[..self.ply].iter().map(|&cell| self.cell(cell)).collect()
    }

    fn best_line(&self) -> Vec<Cell> {
        let moves = (0..CELLS as u32).map(|ply| (self.lines[0] >> (ply * MOVE_BITS)) as u32 % (1 << MOVE_BITS));
        moves.map_while(|number| Some(self.cell(number.checked_sub(1)?))).collect()
    }

    fn met_horizon(&self) -> bool {
        false
    }
}
