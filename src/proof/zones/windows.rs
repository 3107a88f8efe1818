//! The windows of a board, the stretches of K cells, and the stones that a proof has put into them.

use arrayvec::ArrayVec;

use crate::game::{Board, Cell, GRID, Player, Symmetry, Window};
use crate::tactics::{CellSet, MAX_K, zobrist};

/// What an attacker's stone takes from the load of a window: more than the defender can ever put in.
const BLOCKED: i8 = 16;

pub struct Windows {
    pub board: Board,
    pub all: Vec<Window>,
    cells: CellSet,
    /// For each cell, the windows through it, and those that begin there.
    through: Vec<ArrayVec<u16, { 4 * MAX_K }>>,
    beginning: Vec<ArrayVec<u16, 4>>,
    /// Each symmetry, and the window that it takes each window to.
    pub images: Vec<(Symmetry, Vec<u16>)>,
}

impl Windows {
    pub fn new(board: Board) -> Self {
        let all: Vec<Window> = board.windows().collect();
        let (mut through, mut beginning) = (vec![ArrayVec::new(); GRID], vec![ArrayVec::new(); GRID]);
        for (index, window) in all.iter().enumerate() {
            window.cells().for_each(|cell| through[cell.index()].push(index as u16));
            beginning[window.first.index()].push(index as u16);
        }
        let image = |symmetry: Symmetry, window: &Window| {
            let ends = [0, board.k() as i32 - 1].map(|steps| window.first.step(window.direction, steps));
            let [first, last] = ends.map(|end| &through[symmetry.apply(board, end).index()]);
            *first.iter().find(|window| last.contains(window)).expect("the image of a window is a window")
        };
        let images = |symmetry| (symmetry, all.iter().map(|window| image(symmetry, window)).collect());
        Self {
            board,
            images: Symmetry::all(board).map(images).collect(),
            all,
            cells: CellSet::of(board.cells()),
            through,
            beginning,
        }
    }

    pub fn through(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.through[cell.index()].iter().map(|&window| window.into())
    }

    /// For each window that the `attacker` has not blocked, 1 if it has one of `cells`, and otherwise 0.
    pub fn meeting(&self, cells: &CellSet, attacker: &CellSet) -> Vec<i8> {
        let are_few = 3 * cells.len() <= self.board.area();
        let mut met = vec![i8::from(!are_few); self.all.len()];
        if are_few {
            cells.iter().for_each(|cell| self.through(cell).for_each(|window| met[window] = 1));
        } else {
            let others = self.cells - cells - attacker;
            for window in
                others.iter().flat_map(|cell| &self.beginning[cell.index()]).map(|&window| usize::from(window))
            {
                met[window] = self.all[window].cells().any(|cell| !others.contains(cell)).into();
            }
        }
        met
    }

    pub fn image(&self, symmetry: Symmetry, cells: &CellSet) -> CellSet {
        CellSet::of(cells.iter().map(|cell| symmetry.apply(self.board, cell)))
    }
}

/// A position as a zone sees it.
pub struct Stones {
    pub attacker: CellSet,
    pub defender: CellSet,
    /// For each window, the defender's stones in it; negative if the attacker has one there.
    pub loads: Vec<i8>,
    /// For each symmetry, a hash of the image of the attacker's stones.
    pub keys: Vec<u64>,
}

impl Stones {
    pub fn new(windows: &Windows) -> Self {
        let (attacker, defender) = Default::default();
        Self { attacker, defender, loads: vec![0; windows.all.len()], keys: vec![0; windows.images.len()] }
    }

    /// Puts a stone on an empty cell, or takes it off again.
    pub fn toggle(&mut self, cell: Cell, is_attackers: bool, windows: &Windows) {
        let (own, load) = if is_attackers { (&mut self.attacker, -BLOCKED) } else { (&mut self.defender, 1) };
        own.toggle_if(cell, true);
        let change = if own.contains(cell) { load } else { -load };
        windows.through(cell).for_each(|window| self.loads[window] += change);
        if is_attackers {
            for (key, (symmetry, _)) in self.keys.iter_mut().zip(&windows.images) {
                *key ^= zobrist(symmetry.apply(windows.board, cell), Player::X);
            }
        }
    }

    /// Those that leave the position as it is.
    pub fn symmetries(&self, windows: &Windows) -> impl Iterator<Item = Symmetry> {
        let alike = windows.images.iter().zip(&self.keys).filter(|(_, key)| **key == self.keys[0]);
        let keeps = |&symmetry: &Symmetry| {
            symmetry == Symmetry::IDENTITY || windows.image(symmetry, &self.defender) == self.defender
        };
        alike.map(|(image, _)| image.0).filter(keeps)
    }

    /// The windows whose load has reached their cap.
    pub fn full_windows(&self, caps: &[i8]) -> impl Iterator<Item = usize> {
        const CHUNK: usize = 32;
        // Few are full, and the test of a whole chunk is vectorised.
        let chunks = self.loads.chunks(CHUNK).zip(caps.chunks(CHUNK)).enumerate();
        chunks
            .filter(|(_, (loads, caps))| loads.iter().zip(*caps).fold(false, |any, (load, cap)| any | (load >= cap)))
            .flat_map(|(chunk, (loads, caps))| {
                (0..loads.len()).filter(|&index| loads[index] >= caps[index]).map(move |index| CHUNK * chunk + index)
            })
    }
}
