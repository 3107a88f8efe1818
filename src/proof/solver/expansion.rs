//! The moves of the nodes on the search's path, and what is known about them so far.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::freestyle::MoveList;
use super::node::{ATTACKER, DEFENDER, Justification, ProofNumbers, Status};
use crate::proof::bits::Bits;

/// Proof and disproof numbers stay below this, so a search with it as its limit ends only with a proof.
pub const ENDLESS: u32 = u32::MAX;
pub const BUSY_SLOTS: usize = 1 << 12;

/// With several threads: how many are inside each node, by hash, so that they spread out.
pub type Busy = [AtomicU8; BUSY_SLOTS];

#[derive(Clone, Copy)]
pub struct Child {
    pub cell: u16,
    /// A move at least as good, which is searched in place of this one; or this one.
    pub proxy: u16,
    /// From the point of view of the side to move in the child.
    pub numbers: ProofNumbers,
    /// Its place in [`Busy`].
    pub slot: u16,
}

/// A node whose moves are being searched. Each ply has one, which keeps its memory from node to node.
pub struct Expansion<const N: usize> {
    pub children: Vec<Child>,
    /// The moves that no refutation so far covers.
    pub unrefuted: Bits<N>,
    /// Moves that fail, with the proof of the node that each leads to.
    pub refutations: Vec<(usize, Justification<N>)>,
    /// The same for a move that succeeds, once there is one.
    pub success: Option<(usize, Justification<N>)>,
    /// The defender's moves, in this node or in answer to it, after which a pairing has been looked for.
    pub tried_defences: Bits<N>,
    moves: Bits<N>,
    basis: Bits<N>,
    paired: Bits<N>,
}

/// The child to search next, the node's numbers, and what the next best child would cost.
pub struct NextChild {
    pub index: usize,
    pub numbers: ProofNumbers,
    pub runner_up: u32,
}

impl NextChild {
    /// How far the child, which has these `numbers`, may go before the search returns to a node with this `limit`.
    #[inline(always)]
    pub fn limit(&self, numbers: ProofNumbers, limit: ProofNumbers, threshold: f32) -> ProofNumbers {
        // Staying until the child is clearly harder than its rival saves much going back and forth.
        let rival = (self.runner_up.max(numbers.disproof) as f32 * threshold) as u32;
        let spare = if limit.disproof == ENDLESS { ENDLESS } else { limit.disproof - self.numbers.disproof };
        ProofNumbers {
            proof: spare.saturating_add(numbers.proof),
            disproof: rival.min(limit.proof).max(numbers.disproof + 1),
        }
    }
}

impl<const N: usize> Expansion<N> {
    /// With no children yet, in the memory of a `spent` one if there is any.
    #[inline(always)]
    pub fn new(list: &MoveList<N>, spent: Option<Self>) -> Self {
        let (mut children, mut refutations) =
            spent.map(|spent| (spent.children, spent.refutations)).unwrap_or_default();
        children.clear();
        refutations.clear();
        let MoveList { moves, basis, paired, .. } = *list;
        Self {
            children,
            unrefuted: moves,
            refutations,
            success: None,
            tried_defences: Bits::NONE,
            moves,
            basis,
            paired,
        }
    }

    #[inline(always)]
    pub fn is_open(&self, child: &Child) -> bool {
        child.proxy == child.cell && self.unrefuted.contains(child.cell.into())
    }

    #[inline(always)]
    pub fn open_cells(&self) -> Bits<N> {
        self.children
            .iter()
            .fold(Bits::NONE, |open, child| open | Bits::one(child.cell.into()).when(self.is_open(child)))
    }

    /// Takes in what is known about a child.
    #[inline(always)]
    pub fn learn(&mut self, index: usize, status: Status<N>, uses_carriers: bool) {
        let cell = usize::from(self.children[index].cell);
        match status {
            Status::Open(numbers) => self.children[index].numbers = numbers,
            Status::Proven(proof) if !proof.succeeds => self.success = Some((cell, proof)),
            Status::Proven(proof) if self.unrefuted.contains(cell) => {
                let carrier = if uses_carriers { proof.carrier } else { Bits::ALL } & !Bits::one(cell);
                self.unrefuted &= carrier;
                self.refutations.push((cell, Justification { carrier, ..proof }));
            }
            Status::Proven(_) => {}
        }
    }

    /// `None` once a move succeeds or all are refuted.
    #[inline(always)]
    pub fn choose(&self, busy: Option<&Busy>, crowd_penalty: u32) -> Option<NextChild> {
        let (mut best, mut runner_up) = (u64::MAX, u64::MAX);
        let (mut proof, mut disproof) = (ENDLESS - 1, 0_u64);
        for (index, child) in self.children.iter().enumerate() {
            if self.is_open(child) {
                let crowd = busy.map_or(0, |busy| busy[usize::from(child.slot)].load(Relaxed));
                let cost = child.numbers.disproof.saturating_mul(1 + crowd_penalty * u32::from(crowd));
                let ranked = u64::from(cost) << 32 | index as u64;
                (best, runner_up) = (best.min(ranked), runner_up.min(best.max(ranked)));
                proof = proof.min(child.numbers.disproof);
                disproof += u64::from(child.numbers.proof);
            }
        }
        let numbers = ProofNumbers { proof, disproof: disproof.min(u64::from(ENDLESS - 1)) as u32 };
        let choice = NextChild { index: best as u32 as usize, numbers, runner_up: (runner_up >> 32) as u32 };
        (best != u64::MAX && self.success.is_none()).then_some(choice)
    }

    /// The carrier of a node in which a move succeeds, or every move is refuted or has a refuted proxy.
    #[inline(always)]
    pub fn carrier(&mut self, mover: usize) -> Bits<N> {
        if let Some((cell, proof)) = self.success {
            return proof.carrier | Bits::one(cell) | self.paired.when(mover == DEFENDER);
        }
        self.drop_needless_refutations();
        let by_proxy = self.children.iter().filter(|child| self.unrefuted.contains(child.cell.into()));
        let proxies: Bits<N> = by_proxy.map(|child| usize::from(child.proxy)).collect();
        let carriers = self.refutations.iter().fold(self.basis, |all, (_, proof)| all | proof.carrier);
        carriers | proxies | self.paired.when(mover == ATTACKER)
    }

    /// Later refutations often cover all that an earlier one did. Without it, the carrier and the proof are smaller.
    fn drop_needless_refutations(&mut self) {
        if self.refutations.len() > 64 {
            return;
        }
        let mut index = 0;
        while index + 1 < self.refutations.len() {
            let others = self.refutations.iter().enumerate().filter(|&(other, _)| other != index);
            if others.fold(self.moves, |open, (_, (_, proof))| open & proof.carrier) == self.unrefuted {
                self.refutations.remove(index);
            } else {
                index += 1;
            }
        }
    }
}
