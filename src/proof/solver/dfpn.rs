//! Depth-first proof-number search (df-pn): always expand the node that would settle the root most cheaply, and
//! stay below it until its numbers pass a threshold. The proof that refutes one move also refutes every move outside
//! its carrier.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::any_rule;
use super::expansion::{BUSY_SLOTS, Busy, Child, ENDLESS, Expansion};
use super::freestyle::{Examined, FULL, MoveList, Simplifier};
use super::geometry::Geometry;
use super::holds::Holds;
use super::initial_numbers::{self, Parameters, Scorer};
use super::key::Key;
use super::node::{ATTACKER, DEFENDER, Justification, LineStack, ProofNumbers, SolverNode, Status, Variant};
use super::paired_defences::PairedDefences;
use super::recorder::{KeyedNode, Recorder};
use super::shortcuts::Shortcuts;
use super::table::ProofTable;
use crate::control::{Counter, Halted};
use crate::game::{Cell, Player, Position};
use crate::proof::bits::Bits;
use crate::proof::certificate::{Answer, Argument};
use crate::proof::log::Log;

/// In the one-sided game, a child this close to the root is finished before the next is started: the holds that it
/// leaves make its siblings cheap.
const FINISHED_PLIES: usize = 3;
/// How much dearer a child looks for each other thread inside it; and the same where children are finished.
const CROWD_PENALTY: u32 = 8;
const FINISHING_CROWD_PENALTY: u32 = 1_000_000;
/// A limit that allows the shortcuts, and no search.
const GLANCE: ProofNumbers = ProofNumbers { proof: 0, disproof: 0 };
/// Where the attacker's potential is below this, the real game first looks for a one-sided hold, up to this cost.
const WEAK_ATTACK: u32 = FULL * 17 / 10;
const QUICK_HOLD: u32 = 100;
const NO_LIMIT: ProofNumbers = ProofNumbers { proof: ENDLESS, disproof: ENDLESS };

/// What all threads of one search have in common.
pub struct Shared<'a, const N: usize> {
    pub geometry: &'a Geometry<N>,
    pub table: &'a ProofTable,
    pub shortcuts: Shortcuts,
    pub busy: Option<&'a Busy>,
    pub log: Option<&'a Log>,
    pub has_met_no_pass: &'a AtomicBool,
}

/// A key, and the symmetry through which it sees the board.
type OrientedKey<const N: usize> = (Key<N>, usize);

pub struct Dfpn<'a, const N: usize> {
    shared: &'a Shared<'a, N>,
    stack: LineStack<'a, N>,
    simplifier: Simplifier<N>,
    scorer: Scorer,
    recorder: Recorder<'a>,
    spent: Vec<Expansion<N>>,
    keys: Vec<OrientedKey<N>>,
    /// Follows the search in [`Variant::AnyRule`], and judges its moves.
    position: Position,
    attacker: Player,
    nodes: u64,
    /// By the number of stones, the move that succeeded most recently.
    killers: Vec<Option<usize>>,
    root_stones: usize,
    root_empty: Bits<N>,
    uses_holds: bool,
    #[cfg(target_arch = "x86_64")]
    is_accelerated: bool,
}

impl<'a, const N: usize> Dfpn<'a, N> {
    pub fn new(shared: &'a Shared<'a, N>, position: &Position, attacker: Player) -> Self {
        Self {
            shared,
            stack: LineStack { geometry: shared.geometry, lines: Vec::new() },
            simplifier: Simplifier::new(shared.shortcuts),
            scorer: Scorer::new(64 * N),
            recorder: Recorder::new(shared.log, position.board()),
            spent: Vec::new(),
            keys: Vec::new(),
            position: position.clone(),
            attacker,
            nodes: 0,
            killers: vec![None; position.board().area() + 1],
            root_stones: position.stone_count(),
            root_empty: shared.geometry.set(position.empty_cells()),
            uses_holds: false,
            #[cfg(target_arch = "x86_64")]
            is_accelerated: crate::cpu::has_avx2(),
        }
    }

    /// Whether the side to move reaches its aim with one of `moves`. None of them ends the game.
    pub fn prove(mut self, variant: Variant, moves: &[Cell], counter: &mut Counter) -> Result<Answer, Halted> {
        let geometry = self.shared.geometry;
        self.uses_holds = self.shared.shortcuts.holds && !matches!(variant, Variant::AnyRule(..));
        let (root, mut expansion) = self.expand_root(variant, moves);
        while self.descend(&root, None, &mut expansion, NO_LIMIT, counter)?.is_some() {}
        if let Some((cell, proof)) = expansion.success {
            return Ok(Answer::Succeeds(geometry.cells[cell], proof.lemma));
        }
        let refutation = |&cell: &Cell| {
            let covering =
                expansion.refutations.iter().find(|(_, proof)| !proof.carrier.contains(geometry.number(cell)));
            covering.map(|(_, proof)| (cell, proof.lemma))
        };
        Ok(Answer::Fails(moves.iter().filter_map(refutation).collect()))
    }

    /// Those of `moves` that the table does not refute, the most promising first. It searches nothing.
    pub fn unrefuted(mut self, variant: Variant, moves: &[Cell]) -> Vec<Cell> {
        let (cells, (_, expansion)) = (&self.shared.geometry.cells, self.expand_root(variant, moves));
        if let Some((cell, _)) = expansion.success {
            return vec![cells[cell]];
        }
        let mut open: Vec<&Child> = expansion.children.iter().filter(|child| expansion.is_open(child)).collect();
        open.sort_by_key(|child| child.numbers.disproof);
        open.iter().map(|child| cells[usize::from(child.cell)]).collect()
    }

    fn expand_root(&mut self, variant: Variant, moves: &[Cell]) -> (SolverNode<N>, Expansion<N>) {
        let root = self.stack.root(&self.position, self.attacker, variant);
        self.simplifier.survey(&self.stack, &mut root.clone());
        let mut expansion = self.expand(&root, &MoveList::of(self.shared.geometry.set(moves.iter().copied())), false);
        self.look_up_children(&root, &mut expansion);
        (root, expansion)
    }

    #[inline(always)]
    fn holds(&self) -> Holds<'a, N> {
        Holds { table: self.shared.table, geometry: self.shared.geometry }
    }

    #[inline(always)]
    fn key(&self, node: &SolverNode<N>) -> OrientedKey<N> {
        node.key(self.shared.geometry, self.shared.shortcuts.symmetry)
    }

    #[inline(always)]
    fn recall(&self, &(ref key, view): &OrientedKey<N>) -> Option<Status<N>> {
        Some(match self.shared.table.get(key)? {
            Status::Proven(Justification { succeeds, carrier, lemma }) if view != 0 => {
                let carrier = self.shared.geometry.back_through(view, carrier);
                Status::Proven(Justification { succeeds, carrier, lemma: lemma.back_through(view) })
            }
            as_stored => as_stored,
        })
    }

    #[inline(always)]
    fn store(&self, &(ref key, view): &OrientedKey<N>, status: Status<N>, nodes: u64) {
        let stored = match status {
            Status::Proven(Justification { succeeds, carrier, lemma }) if view != 0 => {
                let carrier = self.shared.geometry.through(view, carrier);
                Status::Proven(Justification { succeeds, carrier, lemma: lemma.through(view) })
            }
            as_it_is => as_it_is,
        };
        self.shared.table.put(key, stored, nodes);
    }

    /// Searches until the node is proven or one of its numbers reaches its `limit`.
    #[inline(always)]
    fn search(&mut self, node: SolverNode<N>, limit: ProofNumbers, counter: &mut Counter) -> Result<Status<N>, Halted> {
        #[cfg(target_arch = "x86_64")]
        if self.is_accelerated {
            // SAFETY: `new` has found the features.
            return unsafe { self.search_accelerated(node, limit, counter) };
        }
        self.search_portably(node, limit, counter)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
    fn search_accelerated(
        &mut self,
        node: SolverNode<N>,
        limit: ProofNumbers,
        counter: &mut Counter,
    ) -> Result<Status<N>, Halted> {
        self.visit(node, limit, counter)
    }

    #[inline(never)]
    fn search_portably(
        &mut self,
        node: SolverNode<N>,
        limit: ProofNumbers,
        counter: &mut Counter,
    ) -> Result<Status<N>, Halted> {
        self.visit(node, limit, counter)
    }

    /// All that this calls is inlined, so that it is compiled once for each set of instructions.
    #[inline(always)]
    fn visit(
        &mut self,
        mut node: SolverNode<N>,
        limit: ProofNumbers,
        counter: &mut Counter,
    ) -> Result<Status<N>, Halted> {
        let key = self.key(&node);
        let known = self.recall(&key);
        match known {
            Some(Status::Open(numbers)) if numbers.proof < limit.proof && numbers.disproof < limit.disproof => {}
            Some(enough) => return Ok(enough),
            None => {}
        }
        node.is_unpaired |= known.is_some();
        counter.visit()?;
        counter.reach(node.stones - self.root_stones);
        let (nodes_before, subject) = (self.nodes, KeyedNode::of(&node, self.simplifier.pairs.len()));
        self.nodes += 1;
        if let Some(proof) = self.known_hold(&node, &subject)? {
            self.store(&key, Status::Proven(proof), 1);
            return Ok(Status::Proven(proof));
        }
        let busy = self
            .shared
            .busy
            .map(|busy| &busy[key.0.hash() as usize % BUSY_SLOTS])
            .filter(|_| known.is_some() || limit == NO_LIMIT);
        busy.map(|count| count.fetch_add(1, Relaxed));
        let result = self.search_unknown(&mut node, &subject, &key, known.is_some(), limit, counter);
        busy.map(|count| count.fetch_sub(1, Relaxed));
        self.simplifier.pairs.truncate(subject.first_pair);
        let (status, nodes) = (result?, self.nodes - nodes_before);
        if !matches!(status, Status::Open(GLANCE)) {
            self.store(&key, status, nodes);
        }
        if let Status::Proven(proof) = status {
            self.file_hold(&node, &subject, proof, nodes)?;
        }
        Ok(status)
    }

    #[inline(always)]
    fn known_hold(&mut self, node: &SolverNode<N>, subject: &KeyedNode<N>) -> Result<Option<Justification<N>>, Halted> {
        if !self.uses_holds || node.variant != Variant::OneSided {
            return Ok(None);
        }
        let spare = node.defender_stones & self.root_empty;
        let Some((carrier, premise)) = self.holds().find(node, spare) else { return Ok(None) };
        let proof = Justification::new(node.mover == DEFENDER, carrier);
        self.recorder.record(subject, proof, Argument::Same, &[], [premise]).map(Some)
    }

    #[inline(always)]
    fn file_hold(
        &mut self,
        node: &SolverNode<N>,
        subject: &KeyedNode<N>,
        proof: Justification<N>,
        nodes: u64,
    ) -> Result<(), Halted> {
        if self.uses_holds && node.variant == Variant::OneSided && proof.succeeds == (node.mover == DEFENDER) {
            let twins = &self.simplifier.pairs[..];
            let carrier = proof.carrier & subject.empty | twins.iter().map(|&cell| usize::from(cell)).collect();
            let lemma = self.recorder.record_with_twins(node, self.shared.geometry.all, carrier, twins, proof.lemma)?;
            self.holds().file(node, carrier, lemma, nodes);
        }
        Ok(())
    }

    #[inline(always)]
    fn search_unknown(
        &mut self,
        node: &mut SolverNode<N>,
        subject: &KeyedNode<N>,
        key: &OrientedKey<N>,
        is_revisit: bool,
        limit: ProofNumbers,
        counter: &mut Counter,
    ) -> Result<Status<N>, Halted> {
        let examined = match node.variant {
            Variant::AnyRule(attacker, spares_x) => {
                let is_out_of_moves = attacker == Player::O && self.position.is_out_of_moves();
                if is_out_of_moves {
                    self.shared.has_met_no_pass.store(true, Relaxed);
                }
                if spares_x && is_out_of_moves {
                    return Ok(Status::Proven(Justification::new(node.mover == DEFENDER, Bits::ALL)));
                }
                any_rule::examine(&self.stack, node, &self.position, attacker)
            }
            _ => self.simplifier.examine(&mut self.stack, node),
        };
        let list = match examined {
            Examined::Open(list) => list,
            Examined::Over(proof) => return Ok(Status::Proven(proof)),
            Examined::Settled(proof, argument) => {
                let pairs = &self.simplifier.pairs[subject.first_pair..];
                return self.recorder.record(subject, proof, argument, pairs, []).map(Status::Proven);
            }
        };
        let is_any_rule = matches!(node.variant, Variant::AnyRule(..));
        if is_any_rule {
            self.simplifier.survey(&self.stack, node);
        }
        if limit == GLANCE {
            return Ok(Status::Open(GLANCE));
        }
        let mut expansion = self.expand(node, &list, !is_any_rule && !list.is_forced);
        let mut status = None;
        if is_revisit {
            self.look_up_children(node, &mut expansion);
        } else if !list.is_forced {
            status = self.one_sided_hold(node, counter)?;
            if status.is_none() && !is_any_rule && node.mover == DEFENDER && self.shared.shortcuts.pairing {
                self.paired_defences(node).look_ahead(&mut expansion)?;
            }
        }
        if status.is_none() && expansion.success.is_none() {
            status = self.descend(node, Some(key), &mut expansion, limit, counter)?;
        }
        let status = status.map_or_else(|| self.conclude(node, subject, &mut expansion).map(Status::Proven), Ok);
        self.spent.push(expansion);
        status
    }

    #[inline(always)]
    fn paired_defences<'s>(&'s mut self, node: &'s SolverNode<N>) -> PairedDefences<'s, 'a, N> {
        PairedDefences { node, stack: &self.stack, simplifier: &mut self.simplifier, recorder: &mut self.recorder }
    }

    /// The proof of a node in which a move succeeds or all are refuted.
    #[inline(always)]
    fn conclude(
        &mut self,
        node: &SolverNode<N>,
        subject: &KeyedNode<N>,
        moves: &mut Expansion<N>,
    ) -> Result<Justification<N>, Halted> {
        if let Some((cell, _)) = moves.success.filter(|_| moves.children.len() > 1) {
            self.killers[node.stones] = Some(cell);
        }
        let proof = Justification::new(moves.success.is_some(), moves.carrier(node.mover));
        self.recorder.record_search(subject, proof, moves, &self.simplifier.pairs[subject.first_pair..])
    }

    /// Tries the one-sided game from a node of the real one, since a hold there carries over to any rule.
    #[inline(always)]
    fn one_sided_hold(&mut self, node: &SolverNode<N>, counter: &mut Counter) -> Result<Option<Status<N>>, Halted> {
        let is_promising = match node.variant {
            Variant::OneSided => false,
            Variant::Freestyle => self.simplifier.potential[ATTACKER] < WEAK_ATTACK,
            Variant::AnyRule(attacker, _) => {
                any_rule::needs_a_line(&self.position, attacker) && (N <= 2 || node.lines[ATTACKER].len() <= 256)
            }
        };
        if !(is_promising && self.shared.shortcuts.one_sided) {
            return Ok(None);
        }
        // Under the other rules a stone outside the carrier may matter too.
        let (limit, also) = match (node.variant, node.mover) {
            (Variant::AnyRule(..), _) => (GLANCE, Bits::ALL),
            (_, DEFENDER) => (ProofNumbers { proof: QUICK_HOLD, disproof: ENDLESS - 1 }, Bits::NONE),
            _ => (ProofNumbers { proof: ENDLESS - 1, disproof: QUICK_HOLD }, Bits::NONE),
        };
        let top = self.stack.lines.len();
        let relaxed = self.stack.one_sided(node);
        let status = self.search(relaxed, limit, counter)?;
        self.stack.lines.truncate(top);
        Ok(match status {
            Status::Proven(proof) if proof.succeeds == (node.mover == DEFENDER) => {
                Some(Status::Proven(Justification { carrier: proof.carrier | also, ..proof }))
            }
            _ => None,
        })
    }

    /// Lists the children, with a guess at their numbers.
    #[inline(always)]
    fn expand(&mut self, node: &SolverNode<N>, list: &MoveList<N>, skips_dominated: bool) -> Expansion<N> {
        let (mut expansion, simplifier) = (Expansion::new(list, self.spent.pop()), &self.simplifier);
        let initialiser = self.scorer.initialiser(&self.stack, node, list, simplifier, self.killers[node.stones]);
        for cell in list.moves {
            let proxy = if skips_dominated { simplifier.dominator(cell) } else { cell };
            let numbers = if proxy == cell { initialiser.numbers(cell) } else { NO_LIMIT };
            expansion.children.push(Child { cell: cell as u16, proxy: proxy as u16, numbers, slot: 0 });
        }
        if initial_numbers::needs_focus(node, list) {
            let (geometry, children) = (self.shared.geometry, &mut expansion.children);
            children.sort_unstable_by_key(|child| (child.numbers.disproof, geometry.remoteness(child.cell.into())));
            for (child, rank) in children.iter_mut().zip(1..) {
                child.numbers = initial_numbers::focused(child.numbers, rank);
            }
        }
        expansion
    }

    /// Replaces guesses by what the table knows.
    #[inline(always)]
    fn look_up_children(&mut self, node: &SolverNode<N>, expansion: &mut Expansion<N>) {
        self.keys.clear();
        for child in expansion.children.iter().filter(|child| expansion.is_open(child)) {
            let key = self.key(&self.stack.child_without_lines(node, child.cell.into()));
            self.shared.table.prefetch(&key.0);
            self.keys.push(key);
        }
        let (was_open, mut next_key) = (expansion.unrefuted, 0);
        for index in 0..expansion.children.len() {
            let child = &mut expansion.children[index];
            if child.proxy == child.cell && was_open.contains(child.cell.into()) {
                let key = &self.keys[next_key];
                next_key += 1;
                child.slot = (key.0.hash() as usize % BUSY_SLOTS) as u16;
                if let Some(status) = self.recall(key) {
                    expansion.learn(index, status, self.shared.shortcuts.carriers);
                }
                if expansion.success.is_some() {
                    return;
                }
            }
        }
    }

    /// Searches the most promising child, again and again, until a move succeeds or all are refuted. If the node
    /// reaches its `limit` first, or another thread proves it, it returns the node's status.
    #[inline(always)]
    fn descend(
        &mut self,
        node: &SolverNode<N>,
        key: Option<&OrientedKey<N>>,
        expansion: &mut Expansion<N>,
        limit: ProofNumbers,
        counter: &mut Counter,
    ) -> Result<Option<Status<N>>, Halted> {
        let finishes_children =
            node.variant == Variant::OneSided && node.stones - self.root_stones < FINISHED_PLIES && limit == NO_LIMIT;
        // Threads that finished a defence each would do the work twice.
        let busy = self.shared.busy.filter(|_| !finishes_children || node.mover == ATTACKER);
        if finishes_children && busy.is_some() {
            self.look_up_children(node, expansion);
        }
        let sweeps = self.shared.shortcuts.pairing && self.shared.shortcuts.carriers;
        while let Some(choice) =
            expansion.choose(busy, if finishes_children { FINISHING_CROWD_PENALTY } else { CROWD_PENALTY })
        {
            if choice.numbers.proof >= limit.proof || choice.numbers.disproof >= limit.disproof {
                return Ok(Some(Status::Open(choice.numbers)));
            }
            let child = expansion.children[choice.index];
            let child_limit = if finishes_children {
                NO_LIMIT
            } else {
                choice.limit(child.numbers, limit, Parameters::of(node).threshold)
            };
            let nodes_before = self.nodes;
            let is_unpaired = node.mover == DEFENDER && expansion.tried_defences.contains(child.cell.into());
            let status = self.search_child(node, child.cell.into(), is_unpaired, child_limit, counter)?;
            expansion.learn(choice.index, status, self.shared.shortcuts.carriers);
            // A defence that has just held without a search will hold against most other moves too.
            let was_easy = self.nodes - nodes_before == 1 && !expansion.is_open(&child);
            if was_easy
                && sweeps
                && (node.variant, node.mover) == (Variant::OneSided, ATTACKER)
                && let Some(defence) = self.killers[node.stones + 1]
            {
                self.paired_defences(node).sweep(expansion, defence)?;
            }
            // Other threads may have finished this node, or some of its moves, in the meantime.
            if self.shared.busy.is_some() && self.nodes - nodes_before > 16 && expansion.success.is_none() {
                if let Some(finished @ Status::Proven(_)) = key.and_then(|key| self.recall(key)) {
                    return Ok(Some(finished));
                }
                self.look_up_children(node, expansion);
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn search_child(
        &mut self,
        node: &SolverNode<N>,
        cell: usize,
        is_unpaired: bool,
        limit: ProofNumbers,
        counter: &mut Counter,
    ) -> Result<Status<N>, Halted> {
        let top = self.stack.lines.len();
        let child = SolverNode { is_unpaired, ..self.stack.child(node, cell) };
        let judged_move = matches!(node.variant, Variant::AnyRule(..)).then(|| self.shared.geometry.cells[cell]);
        judged_move.inspect(|&cell| self.position.play_unchecked(cell));
        let status = self.search(child, limit, counter);
        judged_move.inspect(|&cell| self.position.undo(cell));
        self.stack.lines.truncate(top);
        status
    }
}
