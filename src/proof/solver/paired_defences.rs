//! Moves of the defender after which there is a pairing. Most leaves of a large proof are such moves, so they are
//! settled from the nodes above them, and never visited.

use super::expansion::{ENDLESS, Expansion};
use super::freestyle::Simplifier;
use super::node::{ATTACKER, DEFENDER, Justification, LineStack, SolverNode};
use super::recorder::{KeyedNode, Recorder};
use crate::control::Halted;
use crate::proof::bits::Bits;
use crate::proof::certificate::Argument;

/// How many of its best moves the defender tries for a pairing, before it searches any.
const LOOKAHEAD: usize = 4;

/// The parts of a search that this works with. The `node` must not be one of `Variant::AnyRule`.
pub struct PairedDefences<'s, 'a, const N: usize> {
    pub node: &'s SolverNode<N>,
    pub stack: &'s LineStack<'a, N>,
    pub simplifier: &'s mut Simplifier<N>,
    pub recorder: &'s mut Recorder<'a>,
}

impl<const N: usize> PairedDefences<'_, '_, N> {
    /// With the defender to move: tries its most promising moves. The pairs of one that succeeds join the node's own.
    #[inline(always)]
    pub fn look_ahead(mut self, expansion: &mut Expansion<N>) -> Result<(), Halted> {
        for _ in 0..LOOKAHEAD {
            let untried =
                expansion.children.iter().filter(|child| !expansion.tried_defences.contains(child.cell.into()));
            let best = untried.min_by_key(|child| child.numbers.disproof);
            let Some(&child) = best.filter(|child| child.numbers.disproof < ENDLESS) else { break };
            if self.find_pairing(expansion, child.cell.into()) {
                let carrier = self.simplifier.pairer.list(&mut self.simplifier.pairs);
                let lemma = self.recorder.no_lines::<N>()?;
                expansion.success = Some((child.cell.into(), Justification { succeeds: false, carrier, lemma }));
                break;
            }
        }
        Ok(())
    }

    /// With the attacker to move: refutes the moves that some pairing after `defence` can do without. Changing one
    /// pairing into the next costs far less than finding one.
    #[inline(always)]
    pub fn sweep(mut self, expansion: &mut Expansion<N>, defence: usize) -> Result<(), Halted> {
        let mut open = expansion.open_cells() & !Bits::one(defence);
        let is_new = (self.node.empty & !expansion.tried_defences).contains(defence);
        if !(is_new && open.count() > 1 && self.find_pairing(expansion, defence)) {
            return Ok(());
        }
        let Simplifier { pairer, pairs, .. } = self.simplifier;
        let subject = KeyedNode::of(&SolverNode { mover: DEFENDER, ..self.node.clone() }, pairs.len());
        let premise = self.recorder.no_lines::<N>()?;
        while let Some(cell) = open.into_iter().next() {
            open &= !Bits::one(cell);
            if pairer.spare(cell, open) {
                let proof = Justification::new(true, pairer.list(pairs) | Bits::one(defence));
                let own = &pairs[subject.first_pair..];
                let proof = self.recorder.record(&subject, proof, Argument::Move(defence), own, [premise])?;
                pairs.truncate(subject.first_pair);
                expansion.refutations.push((cell, proof));
                expansion.unrefuted &= proof.carrier;
                open &= proof.carrier;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn find_pairing(&mut self, expansion: &mut Expansion<N>, defence: usize) -> bool {
        let Self { node, stack, .. } = *self;
        expansion.tried_defences |= Bits::one(defence);
        let lines = stack.of(node, ATTACKER).iter().map(|&line| stack.cells(line) & node.empty);
        self.simplifier.pairer.find(lines.filter(|line| !line.contains(defence)), node.empty & !Bits::one(defence))
    }
}
