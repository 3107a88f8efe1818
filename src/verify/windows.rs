//! The windows of a board, and how many of the opponent's stones are in each.

use super::lemma::Lemma;
use super::set::Set;
use crate::game::MAX_SIDE;

/// What a stone of the prover takes from a load: more than the opponent can put in.
const BLOCK: i16 = 2 * MAX_SIDE as i16;

pub struct Windows<const N: usize> {
    pub all: Vec<Set<N>>,
    /// For each cell, the indices of those through it.
    through: Vec<Vec<usize>>,
}

impl<const N: usize> Windows<N> {
    pub fn new(all: Vec<Set<N>>, area: usize) -> Self {
        let mut through = vec![Vec::new(); area];
        for (index, window) in all.iter().enumerate() {
            window.cells().for_each(|cell| through[cell].push(index));
        }
        Self { all, through }
    }

    pub fn through(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.through[cell].iter().copied()
    }

    /// For each window, 1 if it has one of `cells`, and otherwise 0.
    pub fn meeting(&self, cells: Set<N>) -> Vec<i8> {
        if 4 * cells.len() as usize > self.through.len() {
            return self.all.iter().map(|window| window.meets(cells).into()).collect();
        }
        let mut met = vec![0; self.all.len()];
        cells.cells().for_each(|cell| self.through(cell).for_each(|index| met[index] = 1));
        met
    }
}

/// For each window, the opponent's stones in it; but far below zero if the prover has one there.
pub struct Loads(pub Vec<i16>);

impl Loads {
    pub fn of<const N: usize>(position: &Lemma<N>, windows: &Windows<N>) -> Self {
        let mut loads = Self(vec![0; windows.all.len()]);
        position.prover.cells().for_each(|cell| loads.add(cell, true, 1, windows));
        position.opponent.cells().for_each(|cell| loads.add(cell, false, 1, windows));
        loads
    }

    /// Counts a stone in, or with -1 out again.
    pub fn add<const N: usize>(&mut self, cell: usize, is_provers: bool, count: i16, windows: &Windows<N>) {
        let change = if is_provers { -BLOCK * count } else { count };
        windows.through(cell).for_each(|index| self.0[index] += change);
    }

    /// The windows without a stone of the prover whose load is at least `margin` above their cap.
    pub fn reaching(&self, caps: &[i8], margin: i16) -> impl Iterator<Item = usize> {
        const CHUNK: usize = 32;
        let reaches = move |(&load, &cap): (&i16, &i8)| load >= (i16::from(cap) + margin).max(0);
        // Few do, and the test of a whole chunk is vectorised.
        let chunks =
            self.0.chunks(CHUNK).zip(caps.chunks(CHUNK)).map(|(loads, caps)| loads.iter().zip(caps)).enumerate();
        chunks.filter(move |(_, pairs)| pairs.clone().fold(false, |any, pair| any | reaches(pair))).flat_map(
            move |(chunk, pairs)| {
                (CHUNK * chunk..).zip(pairs).filter(move |&(_, pair)| reaches(pair)).map(|(index, _)| index)
            },
        )
    }
}
