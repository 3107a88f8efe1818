//! What can be said about a node without search when an extra stone never hurts: under freestyle, and in the
//! one-sided game of any rule. None of this holds in the real game under another rule.

use super::node::{ATTACKER, DEFENDER, Justification, LineStack, LiveLine, SolverNode, Variant};
use super::pairing::Pairer;
use super::shortcuts::Shortcuts;
use crate::proof::bits::Bits;
use crate::proof::certificate::Argument;
use crate::tactics::erdos_selfridge_holds;

/// The weight of a line that needs nothing; each empty cell halves it.
pub const FULL: u32 = 1 << 20;

/// Rounds up for the longest lines, which keeps the Erdős–Selfridge test sound.
#[inline(always)]
pub fn weight(line: LiveLine) -> u32 {
    FULL >> line.need.min(20)
}

/// What a look at a node shows, before any search.
pub enum Examined<const N: usize> {
    /// The game has ended, so there is nothing to argue.
    Over(Justification<N>),
    Settled(Justification<N>, Argument),
    Open(MoveList<N>),
}

/// The moves of a node that is not settled.
pub struct MoveList<const N: usize> {
    pub moves: Bits<N>,
    /// The cells that justify leaving the other moves out, should the mover fail.
    pub basis: Bits<N>,
    /// Cells set aside as pairs, on which a proof that the defender holds relies.
    pub paired: Bits<N>,
    /// Whether the mover has to block a line.
    pub is_forced: bool,
    /// The moves that threaten to win.
    pub forcing: Bits<N>,
}

impl<const N: usize> MoveList<N> {
    pub fn of(moves: Bits<N>) -> Self {
        Self { moves, basis: Bits::NONE, paired: Bits::NONE, is_forced: false, forcing: Bits::NONE }
    }
}

pub struct Simplifier<const N: usize> {
    shortcuts: Shortcuts,
    /// For each cell, the weights of each side's lines through it.
    pub shares: Vec<[u32; 2]>,
    /// For each cell, the cells that lie on every line through it.
    companions: Vec<Bits<N>>,
    partners: Vec<Bits<N>>,
    /// The sum of the weights of each side's lines.
    pub potential: [u32; 2],
    /// The cells that the nodes on the path have paired off, two by two.
    pub pairs: Vec<u16>,
    pub pairer: Pairer<N>,
}

/// One side's lines that are close to complete.
struct Threats<const N: usize> {
    /// Cells that complete a line.
    winning: Bits<N>,
    /// Cells that leave a line one short, and those that do so for two lines.
    forcing: Bits<N>,
    forking: Bits<N>,
}

impl<const N: usize> Simplifier<N> {
    pub fn new(shortcuts: Shortcuts) -> Self {
        Self {
            shortcuts,
            shares: vec![[0; 2]; 64 * N],
            companions: vec![Bits::NONE; 64 * N],
            partners: vec![Bits::NONE; 64 * N],
            potential: [0; 2],
            pairs: Vec::new(),
            pairer: Pairer::new(),
        }
    }

    /// Settles the node, or simplifies it and lists its moves.
    #[inline(always)]
    pub fn examine(&mut self, stack: &mut LineStack<N>, node: &mut SolverNode<N>) -> Examined<N> {
        // Under some rules a full window is no win, but in the one-sided game it is.
        if node.variant == Variant::OneSided && stack.of(node, ATTACKER).iter().any(|line| line.need == 0) {
            return Examined::Over(Justification::new(node.mover == ATTACKER, Bits::NONE));
        }
        if self.shortcuts.redundant_lines {
            drop_redundant_lines(stack, node, 1 - node.mover);
        }
        let mut list = match self.forced_play(stack, node) {
            Examined::Open(list) if !list.is_forced => list,
            decided => return decided,
        };
        self.survey(stack, node);
        if node.variant == Variant::OneSided {
            while self.shortcuts.twins && self.pair_twins(stack, node, &mut list.paired) {
                self.survey(stack, node);
            }
        }
        if self.shortcuts.one_sided
            && let Some(carrier) = self.defence(stack, node)
        {
            return Examined::Settled(
                Justification::new(node.mover == DEFENDER, carrier | list.paired),
                Argument::Potential,
            );
        }
        if node.lines[ATTACKER].is_empty() {
            return Examined::Settled(Justification::new(node.mover == DEFENDER, list.paired), Argument::Potential);
        }
        list.moves &= node.empty;
        Examined::Open(list)
    }

    /// Win now; block a line; make a fork; or stop the opponent's.
    #[inline(always)]
    fn forced_play(&mut self, stack: &LineStack<N>, node: &SolverNode<N>) -> Examined<N> {
        // In the real game any cell might help the loser to a line of its own first.
        let relying_on = |cells: Bits<N>| if node.variant == Variant::OneSided { cells } else { Bits::ALL };
        let (ours, theirs) = (self.threats(stack, node, node.mover), self.threats(stack, node, 1 - node.mover));
        let list =
            |moves, basis, is_forced| MoveList { moves, basis, paired: Bits::NONE, is_forced, forcing: ours.forcing };
        if let Some(cell) = ours.winning.into_iter().next() {
            return Examined::Settled(Justification::new(true, relying_on(Bits::one(cell))), Argument::Move(cell));
        }
        if !theirs.winning.is_empty() {
            let carrier = relying_on(theirs.winning);
            return if theirs.winning.count() > 1 {
                Examined::Settled(Justification::new(false, carrier), Argument::Replies)
            } else {
                Examined::Open(list(theirs.winning, carrier, true))
            };
        }
        if !self.shortcuts.forks || (ours.forking | theirs.forking).is_empty() {
            return Examined::Open(list(Bits::ALL, Bits::NONE, false));
        }
        self.find_partners(stack, node, node.mover, ours.forking);
        if let Some(cell) = ours.forking.into_iter().find(|&cell| self.partners[cell].count() > 2) {
            return Examined::Settled(Justification::new(true, relying_on(self.partners[cell])), Argument::Move(cell));
        }
        self.find_partners(stack, node, 1 - node.mover, theirs.forking);
        let (mut answers, mut basis) = (Bits::ALL, Bits::NONE);
        for cell in theirs.forking {
            // Taking the far end of one line spoils a fork of two lines, but not one of three.
            match self.partners[cell].count() {
                0..=2 => continue,
                3 => answers &= self.partners[cell],
                _ => answers &= Bits::one(cell),
            }
            basis |= relying_on(self.partners[cell]);
        }
        Examined::Open(list(answers | ours.forcing, basis, false))
    }

    #[inline(always)]
    fn threats(&self, stack: &LineStack<N>, node: &SolverNode<N>, side: usize) -> Threats<N> {
        let mut threats = Threats { winning: Bits::NONE, forcing: Bits::NONE, forking: Bits::NONE };
        for &line in stack.of(node, side) {
            let cells = stack.cells(line) & node.empty;
            threats.winning |= cells.when(line.need == 1);
            threats.forking |= threats.forcing & cells.when(line.need == 2);
            threats.forcing |= cells.when(line.need == 2);
        }
        threats
    }

    /// For each of `cells`: itself, and the cells that would complete a line once `side` has it.
    #[inline(always)]
    fn find_partners(&mut self, stack: &LineStack<N>, node: &SolverNode<N>, side: usize, cells: Bits<N>) {
        if cells.is_empty() {
            return;
        }
        for cell in cells {
            self.partners[cell] = Bits::NONE;
        }
        for &line in stack.of(node, side).iter().filter(|line| line.need == 2) {
            for cell in stack.cells(line) & cells {
                self.partners[cell] |= stack.cells(line) & node.empty;
            }
        }
    }

    /// Works out shares and companions, and forgets the cells that lie on no line.
    #[inline(always)]
    pub fn survey(&mut self, stack: &LineStack<N>, node: &mut SolverNode<N>) {
        let (shares, companions) = (&mut self.shares[..64 * N], &mut self.companions[..64 * N]);
        shares[..stack.geometry.cells.len()].fill([0; 2]);
        companions[..stack.geometry.cells.len()].fill(node.empty);
        let mut usable = [Bits::NONE; 2];
        for side in [ATTACKER, DEFENDER] {
            self.potential[side] = 0;
            for &line in stack.of(node, side) {
                let (cells, weight) = (stack.cells(line), weight(line));
                usable[side] |= cells;
                self.potential[side] += weight;
                for cell in stack.geometry.cells_of_window(line.window) {
                    shares[cell][side] += weight;
                    companions[cell] &= cells;
                }
            }
        }
        if !matches!(node.variant, Variant::AnyRule(..)) {
            node.usable = usable;
            node.empty &= usable[ATTACKER] | usable[DEFENDER];
        }
    }

    /// Two cells on exactly the same lines are a pair that costs the defender nothing. Removes such pairs and their lines.
    #[inline(always)]
    fn pair_twins(&mut self, stack: &mut LineStack<N>, node: &mut SolverNode<N>, paired: &mut Bits<N>) -> bool {
        let mut twins = Bits::NONE;
        for cell in node.empty {
            let mut others =
                (self.companions[cell] & !Bits::one(cell) & !twins).when(!twins.contains(cell)).into_iter();
            if let Some(twin) = others.find(|&other| self.companions[other].contains(cell)) {
                twins |= Bits::one(cell) | Bits::one(twin);
                self.pairs.extend([cell as u16, twin as u16]);
            }
        }
        if twins.is_empty() {
            return false;
        }
        stack.retain(node, ATTACKER, |cells| (cells & twins).is_empty());
        *paired |= twins;
        true
    }

    /// The carrier of a defence that needs no search: a pairing, or the Erdős–Selfridge strategy.
    #[inline(always)]
    fn defence(&mut self, stack: &LineStack<N>, node: &mut SolverNode<N>) -> Option<Bits<N>> {
        let lines = stack.of(node, ATTACKER).iter().map(|&line| stack.cells(line) & node.empty);
        if self.shortcuts.pairing
            && node.mover == ATTACKER
            && !std::mem::replace(&mut node.is_unpaired, true)
            && self.pairer.find(lines, node.empty & node.usable[ATTACKER])
        {
            return Some(self.pairer.list(&mut self.pairs));
        }
        let first_moves = node.empty.when(node.mover == ATTACKER).into_iter();
        let shares = first_moves.map(|cell| self.shares[cell][ATTACKER].into());
        (self.shortcuts.potential && erdos_selfridge_holds(self.potential[ATTACKER].into(), FULL.into(), shares))
            .then_some(node.empty & node.usable[ATTACKER])
    }

    /// A cell that is at least as good as `cell` for either side, because it lies on all of its lines: itself if
    /// there is no better one.
    #[inline(always)]
    pub fn dominator(&self, cell: usize) -> usize {
        let worth = |&other: &usize| (self.shares[other][ATTACKER] + self.shares[other][DEFENDER], other);
        let candidates = self.companions[cell].when(self.shortcuts.domination);
        candidates.into_iter().max_by_key(worth).unwrap_or(cell)
    }
}

/// A line whose empty cells include all those of its neighbour cannot be filled first, and dies with it.
#[inline(always)]
fn drop_redundant_lines<const N: usize>(stack: &mut LineStack<N>, node: &mut SolverNode<N>, side: usize) {
    let windows = &stack.geometry.windows;
    let lines = &mut stack.lines[node.lines[side].clone()];
    let empty = |line: LiveLine| windows[usize::from(line.window)] & node.empty;
    let mut kept = 0;
    for index in 0..lines.len() {
        let line = lines[index];
        while kept > 0 && empty(line).is_within(empty(lines[kept - 1])) {
            kept -= 1;
        }
        lines[kept] = line;
        kept += usize::from(kept == 0 || !empty(lines[kept - 1]).is_within(empty(line)));
    }
    node.lines[side].end = node.lines[side].start + kept;
}
