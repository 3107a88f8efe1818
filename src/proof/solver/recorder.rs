//! Turns the proofs of one thread's search into lemmas in the log. Without a log it does nothing.

use super::expansion::Expansion;
use super::node::{ATTACKER, DEFENDER, Justification, SolverNode, Variant};
use crate::control::Halted;
use crate::game::Board;
use crate::proof::bits::Bits;
use crate::proof::certificate::{Argument, EncodedStep, Kind, Lemma, Statement};
use crate::proof::log::Log;

/// A node as its key sees it, before it is simplified: the lemma must serve every node with that key.
pub struct KeyedNode<const N: usize> {
    variant: Variant,
    mover: usize,
    pub empty: Bits<N>,
    usable: [Bits<N>; 2],
    /// Where its own pairs start, among those of the path.
    pub first_pair: usize,
}

impl<const N: usize> KeyedNode<N> {
    #[inline(always)]
    pub fn of(node: &SolverNode<N>, first_pair: usize) -> Self {
        Self { variant: node.variant, mover: node.mover, empty: node.live(), usable: node.usable, first_pair }
    }

    /// What `proof` shows; nothing, if it is a win in the one-sided game.
    fn statement(&self, proof: Justification<N>, argument: Argument) -> Option<Statement<N>> {
        let prover = if proof.succeeds { self.mover } else { 1 - self.mover };
        let (kind, empty) = match self.variant {
            Variant::OneSided if prover == ATTACKER => return None,
            Variant::OneSided => (Kind::OneSided, self.empty & proof.carrier),
            _ if argument == Argument::Potential => (Kind::OneSided, self.empty & proof.carrier),
            Variant::Freestyle => (Kind::TwoSided, self.empty & proof.carrier),
            Variant::AnyRule(attacker, _) => {
                (Kind::Exact(if prover == ATTACKER { attacker } else { attacker.other() }), self.empty)
            }
        };
        Some(Statement {
            kind,
            prover_moves: proof.succeeds,
            wins: prover == ATTACKER,
            empty,
            opponent: (self.usable[1 - prover] | self.empty) & !empty,
            prover: self.usable[prover] & !self.empty,
        })
    }
}

pub struct Recorder<'a> {
    log: Option<&'a Log>,
    area: usize,
    step: EncodedStep,
    no_lines: Lemma,
}

impl<'a> Recorder<'a> {
    pub fn new(log: Option<&'a Log>, board: Board) -> Self {
        Self { log, area: board.area(), step: EncodedStep::default(), no_lines: Lemma::NONE }
    }

    /// Gives `proof` its lemma.
    #[inline(always)]
    pub fn record<const N: usize>(
        &mut self,
        subject: &KeyedNode<N>,
        proof: Justification<N>,
        argument: Argument,
        cells: &[u16],
        premises: impl IntoIterator<Item = Lemma>,
    ) -> Result<Justification<N>, Halted> {
        let Some(log) = self.log else { return Ok(proof) };
        let Some(statement) = subject.statement(proof, argument) else { return Ok(proof) };
        self.step.set(self.area, &statement, argument, cells, premises);
        Ok(Justification { lemma: log.add(&self.step)?, ..proof })
    }

    /// The same for a proof by the search of `moves`, after these `pairs` were set aside.
    pub fn record_search<const N: usize>(
        &mut self,
        subject: &KeyedNode<N>,
        proof: Justification<N>,
        moves: &Expansion<N>,
        pairs: &[u16],
    ) -> Result<Justification<N>, Halted> {
        if let Some((cell, child)) = moves.success {
            return self.record(subject, proof, Argument::Move(cell), pairs, [child.lemma]);
        }
        let refutations = moves.refutations.iter().filter(|(_, child)| child.lemma.number() != 0);
        let premises = refutations.clone().map(|(_, child)| child.lemma);
        if self.log.is_some() && matches!(subject.variant, Variant::AnyRule(..)) {
            let replies: Vec<u16> = refutations.map(|&(cell, _)| cell as u16).collect();
            return self.record(subject, proof, Argument::Replies, &replies, premises);
        }
        self.record(subject, proof, Argument::Replies, pairs, premises)
    }

    /// The hold of an attacker to move who has no lines: what is left after a move and its pairing.
    pub fn no_lines<const N: usize>(&mut self) -> Result<Lemma, Halted> {
        if let Some(log) = self.log.filter(|_| self.no_lines == Lemma::NONE) {
            let (empty, opponent, prover) = (Bits::<N>::NONE, Bits::NONE, Bits::NONE);
            let statement =
                Statement { kind: Kind::OneSided, prover_moves: false, wins: false, empty, opponent, prover };
            self.step.set(self.area, &statement, Argument::Potential, &[], []);
            self.no_lines = log.add(&self.step)?;
        }
        Ok(self.no_lines)
    }

    /// Restates the `hold` at `node` for a board on which the `twins` of the path are still empty.
    pub fn record_with_twins<const N: usize>(
        &mut self,
        node: &SolverNode<N>,
        board: Bits<N>,
        carrier: Bits<N>,
        twins: &[u16],
        hold: Lemma,
    ) -> Result<Lemma, Halted> {
        let Some(log) = self.log.filter(|_| !twins.is_empty()) else { return Ok(hold) };
        let statement = Statement {
            kind: Kind::OneSided,
            prover_moves: node.mover == DEFENDER,
            wins: false,
            empty: carrier,
            opponent: board & !node.defender_stones & !carrier,
            prover: Bits::NONE,
        };
        self.step.set(self.area, &statement, Argument::Same, twins, [hold]);
        log.add(&self.step)
    }
}
