//! A game of lines: each side has some sets of empty cells, and the first to take all of one wins.
//! An extra stone never hurts in it, and every argument here rests on that.

use super::lemma::{Fault, Kind, Lemma, require};
use super::set::Set;
use crate::game::MAX_SIDE;

/// "Ours" are the prover's lines, "theirs" the opponent's.
pub struct LiveLines<const N: usize> {
    pub empty: Set<N>,
    pub ours: Vec<Set<N>>,
    pub theirs: Vec<Set<N>>,
}

impl<const N: usize> LiveLines<N> {
    pub fn of(lemma: &Lemma<N>, windows: &[Set<N>]) -> Self {
        let lines = |stones: Set<N>| {
            let mut lines = Vec::with_capacity(windows.len());
            let usable = windows.iter().filter(|window| window.is_within(stones | lemma.empty));
            lines.extend(usable.map(|&window| window & lemma.empty));
            lines
        };
        let ours = if lemma.kind == Kind::OneSided { Vec::new() } else { lines(lemma.prover) };
        Self { empty: lemma.empty, ours, theirs: lines(lemma.opponent) }
    }

    pub fn is_unfinished(&self) -> bool {
        self.ours.iter().chain(&self.theirs).all(|line| !line.is_empty())
    }

    /// Whether the prover can do at least as well here as in `other`, by playing as it would there.
    pub fn is_as_good_as(&self, other: &Self) -> bool {
        each_contains_one(&self.theirs, &other.theirs) && each_contains_one(&other.ours, &self.ours)
    }

    /// The prover will answer either cell of a pair with the other, so no line with a whole pair can be filled.
    /// In the game that is left, the opponent has the paired cells and the prover has no lines.
    pub fn pair_off(&mut self, cells: &[usize]) -> Result<(), Fault> {
        let paired = Set::of(cells.iter().copied());
        let are_pairs = cells.len().is_multiple_of(2) && paired.len() as usize == cells.len();
        require(are_pairs && paired.is_within(self.empty), "its pairs are not disjoint pairs of empty cells")?;
        for pair in cells.chunks(2).map(|pair| Set::of(pair.iter().copied())) {
            self.theirs.retain(|&line| !pair.is_within(line));
        }
        self.theirs.iter_mut().for_each(|line| *line = *line - paired);
        self.empty = self.empty - paired;
        self.ours.clear();
        Ok(())
    }

    /// The prover takes `cell`.
    pub fn take(&mut self, cell: usize) -> Result<(), Fault> {
        let stone = Set::of([cell]);
        require(stone.is_within(self.empty), "its move is not on an empty cell")?;
        self.theirs.retain(|line| !line.meets(stone));
        self.ours.iter_mut().for_each(|line| *line = *line - stone);
        self.empty = self.empty - stone;
        Ok(())
    }

    /// The Erdős–Selfridge test: the sum of 2^-length over their lines is below 1, also after any move of theirs.
    pub fn check_potential(&self, prover_moves: bool) -> Result<(), Fault> {
        let mut lines = minimal(&self.theirs, self.empty);
        lines.sort_unstable();
        lines.dedup();
        let sum = |through: Set<N>| -> u64 {
            lines.iter().filter(|&&line| through.is_within(line)).map(|line| 1 << MAX_SIDE >> line.len()).sum()
        };
        let first_moves = if prover_moves || lines.is_empty() { Set::NONE } else { self.empty };
        let gain = first_moves.cells().map(|cell| sum(Set::of([cell]))).max().unwrap_or(0);
        require(sum(Set::NONE) + gain < 1 << MAX_SIDE, "the opponent's potential is not below 1")
    }

    /// With the opponent to move, and every move outside `open` answered: the rest must lose to a threat or a fork,
    /// or be no better than a move that is answered.
    pub fn check_replies(&self, mut open: Set<N>) -> Result<(), Fault> {
        require(!self.empty.is_empty(), "the opponent has no move")?;
        require(self.theirs.iter().all(|line| line.len() > 1), "the opponent can fill a line")?;
        let forcing = self.theirs.iter().filter(|line| line.len() == 2).fold(Set::NONE, |all, &line| all | line);
        let short: Vec<Set<N>> = self.ours.iter().copied().filter(|line| line.len() <= 2).collect();
        for &first in &short {
            if first.len() == 1 {
                open = open & first;
            }
            for &second in short.iter().filter(|&&second| second != first && second.meets(first)) {
                open = open & (first | second | forcing);
            }
        }
        let lines = [minimal(&self.ours, open), minimal(&self.theirs, open)].concat();
        let is_dominated = |cell| {
            let through = lines.iter().filter(|line| line.meets(Set::of([cell])));
            !through.fold(self.empty - open, |common, &line| common & line).is_empty()
        };
        require(open.cells().all(is_dominated), "a move of the opponent has no answer")
    }
}

/// Those of `lines` that meet `cells`, and contain no shorter one.
fn minimal<const N: usize>(lines: &[Set<N>], cells: Set<N>) -> Vec<Set<N>> {
    let is_minimal = |line: Set<N>| !lines.iter().any(|&other| other.is_within(line) && other != line);
    lines.iter().copied().filter(|&line| line.meets(cells) && is_minimal(line)).collect()
}

fn each_contains_one<const N: usize>(outer: &[Set<N>], inner: &[Set<N>]) -> bool {
    // Both are in the order of their windows, so the next match is usually just after the last.
    let mut last = 0;
    outer.iter().all(|&line| {
        let found = (last..inner.len()).chain((0..last).rev()).find(|&index| inner[index].is_within(line));
        found.inspect(|&index| last = index).is_some()
    })
}
