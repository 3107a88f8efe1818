//! The windows of a board, and how many of the opponent's stones are in each.

use super::lemma::Lemma;
use super::set::Set;

/// Lists with a number for each window are padded to a multiple of this, so that their loops are vectorised whole.
const CHUNK: usize = 32;

pub struct Windows<const N: usize> {
    pub all: Vec<Set<N>>,
    /// For each cell, the indices of those through it, and of those that begin there.
    through: Vec<Vec<usize>>,
    beginning: Vec<Vec<usize>>,
}

impl<const N: usize> Windows<N> {
    pub fn new(all: Vec<Set<N>>, area: usize) -> Self {
        let (mut through, mut beginning) = (vec![Vec::new(); area], vec![Vec::new(); area]);
        for (index, window) in all.iter().enumerate() {
            window.cells().for_each(|cell| through[cell].push(index));
            window.cells().take(1).for_each(|cell| beginning[cell].push(index));
        }
        Self { all, through, beginning }
    }

    pub fn padded_len(&self) -> usize {
        self.all.len().next_multiple_of(CHUNK)
    }

    pub fn through(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.through[cell].iter().copied()
    }

    /// For each window without a stone of the prover, 1 if it has one of `cells`, and 0 if it has only `others`.
    pub fn meeting(&self, cells: Set<N>, others: Set<N>) -> Vec<i8> {
        let are_few = 2 * cells.len() <= others.len();
        let mut met = vec![i8::from(!are_few); self.padded_len()];
        if are_few {
            cells.cells().for_each(|cell| self.through(cell).for_each(|index| met[index] = 1));
        } else {
            for cell in others.cells() {
                self.beginning[cell].iter().for_each(|&index| met[index] = self.all[index].meets(cells).into());
            }
        }
        met
    }
}

/// For each window, the opponent's stones in it, and the prover's. The padding has one of the prover's.
pub struct Loads {
    pub opponent: Vec<i8>,
    pub prover: Vec<i8>,
}

impl Loads {
    pub fn of<const N: usize>(position: &Lemma<N>, windows: &Windows<N>) -> Self {
        let mut loads = Self { opponent: vec![0; windows.padded_len()], prover: vec![0; windows.all.len()] };
        loads.prover.resize(windows.padded_len(), 1);
        position.prover.cells().for_each(|cell| loads.add(cell, true, 1, windows));
        position.opponent.cells().for_each(|cell| loads.add(cell, false, 1, windows));
        loads
    }

    /// Counts a stone in, or with -1 out again.
    pub fn add<const N: usize>(&mut self, cell: usize, is_provers: bool, count: i8, windows: &Windows<N>) {
        let counts = if is_provers { &mut self.prover[..] } else { &mut self.opponent[..] };
        windows.through(cell).for_each(|index| counts[index] += count);
    }

    /// The windows without a stone of the prover whose load is at least `margin` above their cap.
    pub fn reaching(&self, caps: &[i8], margin: i8, mut visit: impl FnMut(usize)) {
        let [own, loads, caps] = [&self.prover, &self.opponent, caps].map(|list| list.as_chunks::<CHUNK>().0);
        for (chunk, ((own, loads), caps)) in own.iter().zip(loads).zip(caps).enumerate() {
            let reaches = |place: usize| (own[place] == 0) & (loads[place] - margin >= caps[place]);
            // Few do, so each chunk is first tested as a whole.
            if (0..CHUNK).fold(false, |any, place| any | reaches(place)) {
                (0..CHUNK).filter(|&place| reaches(place)).for_each(|place| visit(CHUNK * chunk + place));
            }
        }
    }
}
