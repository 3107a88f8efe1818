//! A position in the question "can the attacker win?", and what can be known about it.

use std::ops::Range;

use super::geometry::Geometry;
use super::key::Key;
use crate::game::{Player, Position};
use crate::proof::bits::Bits;
use crate::proof::certificate::Lemma;

pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;
/// Mirror images are looked for only while the board holds this few stones; later they hardly occur.
const SYMMETRIC_STONES: usize = 10;
/// The same in the one-sided game, whose holds serve in a mirror anyway.
const ONE_SIDED_SYMMETRIC_STONES: usize = 6;

/// The game in which a node is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// Only the attacker's lines count. If the defender holds here, it holds in the real game; a win means nothing.
    OneSided,
    /// The real game under freestyle, where an extra stone never hurts.
    Freestyle,
    /// The real game under any rule, judged by a `Position`, with this attacker. If the flag is set, X is spared: it
    /// draws when it is out of moves.
    AnyRule(Player, bool),
}

/// That the side to move reaches its aim (the attacker to win, the defender to prevent it), or does not.
#[derive(Clone, Copy, Debug)]
pub struct Justification<const N: usize> {
    pub succeeds: bool,
    /// The carrier, or relevance zone: the proof would stand even if the losing side had every empty cell outside this set.
    pub carrier: Bits<N>,
    /// Where the log has it.
    pub lemma: Lemma,
}

impl<const N: usize> Justification<N> {
    #[inline(always)]
    pub fn new(succeeds: bool, carrier: Bits<N>) -> Self {
        Self { succeeds, carrier, lemma: Lemma::NONE }
    }
}

/// The proof number and the disproof number: estimates of the nodes still needed to show that the side to move
/// succeeds, and that it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofNumbers {
    pub proof: u32,
    pub disproof: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Status<const N: usize> {
    Proven(Justification<N>),
    Open(ProofNumbers),
}

/// A window that holds no enemy stone.
#[derive(Clone, Copy, Debug)]
pub struct LiveLine {
    pub window: u16,
    /// Its empty cells.
    pub need: u16,
}

#[derive(Clone, Debug)]
pub struct SolverNode<const N: usize> {
    pub variant: Variant,
    /// `ATTACKER` or `DEFENDER`.
    pub mover: usize,
    pub empty: Bits<N>,
    /// For each side, at least the cells of its lines, and no enemy stone.
    pub usable: [Bits<N>; 2],
    /// For each side, where its lines are in the [`LineStack`].
    pub lines: [Range<usize>; 2],
    pub stones: usize,
    /// All of them, also those that no longer matter.
    pub defender_stones: Bits<N>,
    /// Whether a pairing has been looked for here already.
    pub is_unpaired: bool,
}

/// The lines of every node on the current path.
pub struct LineStack<'g, const N: usize> {
    pub geometry: &'g Geometry<N>,
    pub lines: Vec<LiveLine>,
}

impl<const N: usize> LineStack<'_, N> {
    pub fn root(&mut self, position: &Position, attacker: Player, variant: Variant) -> SolverNode<N> {
        let geometry = self.geometry;
        let empty = geometry.set(position.empty_cells());
        let own = |player| geometry.set(position.stones().filter(|stone| stone.1 == player).map(|stone| stone.0));
        let defender_cells = (empty | own(attacker.other())).when(variant != Variant::OneSided);
        let usable = [empty | own(attacker), defender_cells];
        self.lines.clear();
        let lines = usable.map(|usable| {
            let start = self.lines.len();
            let live = (0..).zip(&geometry.windows).filter(|(_, cells)| cells.is_within(usable));
            self.lines.extend(live.map(|(window, &cells)| LiveLine { window, need: (cells & empty).count() as u16 }));
            start..self.lines.len()
        });
        let mover = if position.to_move() == attacker { ATTACKER } else { DEFENDER };
        SolverNode {
            variant,
            mover,
            empty,
            usable,
            lines,
            stones: position.stone_count(),
            defender_stones: own(attacker.other()),
            is_unpaired: false,
        }
    }

    #[inline(always)]
    pub fn of(&self, node: &SolverNode<N>, side: usize) -> &[LiveLine] {
        &self.lines[node.lines[side].clone()]
    }

    #[inline(always)]
    pub fn cells(&self, line: LiveLine) -> Bits<N> {
        self.geometry.windows[usize::from(line.window)]
    }

    /// The node after the mover takes `cell`. Its lines go on top of the stack.
    #[inline(always)]
    pub fn child(&mut self, node: &SolverNode<N>, cell: usize) -> SolverNode<N> {
        let (mover, other) = (node.mover, 1 - node.mover);
        let mut child = self.child_without_lines(node, cell);
        let windows = &self.geometry.windows;
        let start = self.lines.len();
        self.lines.extend_from_within(node.lines[mover].clone());
        for line in &mut self.lines[start..] {
            line.need -= u16::from(windows[usize::from(line.window)].contains(cell));
        }
        child.lines[mover] = start..self.lines.len();
        let start = self.lines.len();
        self.lines.extend_from_within(node.lines[other].clone());
        child.lines[other] = start..self.lines.len();
        self.retain(&mut child, other, |cells| !cells.contains(cell));
        child
    }

    /// Enough of a child to give its key.
    #[inline(always)]
    pub fn child_without_lines(&self, node: &SolverNode<N>, cell: usize) -> SolverNode<N> {
        let other = 1 - node.mover;
        let mut usable = node.usable;
        usable[other] &= !Bits::one(cell);
        // Forgetting stones that no longer matter merges many positions, but costs too much on large boards.
        if N <= 2 && !matches!(node.variant, Variant::AnyRule(..)) {
            usable[other] = Bits::NONE;
            for &line in self.of(node, other) {
                usable[other] |= self.cells(line).when(!self.cells(line).contains(cell));
            }
        }
        let empty = node.empty & !Bits::one(cell);
        let defender_stones = node.defender_stones | Bits::one(cell).when(node.mover == DEFENDER);
        SolverNode {
            variant: node.variant,
            mover: other,
            empty,
            usable,
            lines: [0..0, 0..0],
            stones: node.stones + 1,
            defender_stones,
            is_unpaired: false,
        }
    }

    /// The same position with the defender's lines ignored.
    pub fn one_sided(&mut self, node: &SolverNode<N>) -> SolverNode<N> {
        let start = self.lines.len();
        self.lines.extend_from_within(node.lines[ATTACKER].clone());
        let (usable, lines) = ([node.usable[ATTACKER], Bits::NONE], [start..self.lines.len(), 0..0]);
        SolverNode { variant: Variant::OneSided, usable, lines, ..*node }
    }

    #[inline(always)]
    pub fn retain(&mut self, node: &mut SolverNode<N>, side: usize, keep: impl Fn(Bits<N>) -> bool) {
        let lines = &mut self.lines[node.lines[side].clone()];
        let mut kept = 0;
        for index in 0..lines.len() {
            lines[kept] = lines[index];
            kept += usize::from(keep(self.geometry.windows[usize::from(lines[index].window)]));
        }
        node.lines[side].end = node.lines[side].start + kept;
    }
}

impl<const N: usize> SolverNode<N> {
    /// The empty cells that may still matter.
    #[inline(always)]
    pub fn live(&self) -> Bits<N> {
        self.empty & (self.usable[ATTACKER] | self.usable[DEFENDER])
    }

    /// The key, and the symmetry through which it sees the board.
    #[inline(always)]
    pub fn key(&self, geometry: &Geometry<N>, use_symmetry: bool) -> (Key<N>, usize) {
        let cells = self.usable.map(|usable| usable | self.live());
        let variant = match self.variant {
            Variant::OneSided => 1,
            Variant::Freestyle => 2,
            Variant::AnyRule(attacker, spares_x) => 3 + attacker.index() + 2 * usize::from(spares_x),
        };
        let kind = (2 * variant + self.mover) as u8;
        let most = if self.variant == Variant::OneSided { ONE_SIDED_SYMMETRIC_STONES } else { SYMMETRIC_STONES };
        if !use_symmetry || self.stones > most || N > 2 {
            return (Key { cells, kind }, 0);
        }
        let seen = |view| (cells.map(|cells| geometry.through(view, cells)), view);
        let (cells, view) = (0..geometry.views()).map(seen).min().unwrap_or((cells, 0));
        (Key { cells, kind }, view)
    }
}
