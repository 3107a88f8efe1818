//! Decides which variant of the game is searched when, and on how many threads.

use std::sync::atomic::{AtomicBool, AtomicU8};

use super::any_rule;
use super::dfpn::{Dfpn, Shared};
use super::geometry::Geometry;
use super::node::Variant;
use super::shortcuts::Shortcuts;
use super::table::ProofTable;
use crate::control::{Budget, Counter, Halted, race};
use crate::game::{Cell, Player, Position, Rule, Window};
use crate::proof::certificate::Answer;
use crate::proof::log::Log;

/// A board is open with more than this many times 2^K lines; the Erdős–Selfridge test needs fewer than one.
const OPEN_LINES: usize = 4;

/// Can `attacker` win, if the side to move must choose among `moves`? None of them ends the game.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub position: &'a Position,
    pub moves: &'a [Cell],
    pub attacker: Player,
    /// Whether X draws when it is out of moves.
    pub spares_x: bool,
}

impl Question<'_> {
    fn real_variant(self) -> Variant {
        if self.position.rule() == Rule::Freestyle {
            Variant::Freestyle
        } else {
            Variant::AnyRule(self.attacker, self.spares_x)
        }
    }
}

pub struct ProvenMoves {
    pub table: ProofTable,
    pub shortcuts: Shortcuts,
    pub threads: usize,
    /// Only if a certificate is wanted.
    pub log: Option<Log>,
    /// Whether any search has found X out of moves, so that the table may rest on that.
    pub has_met_no_pass: AtomicBool,
}

impl ProvenMoves {
    pub fn new(table_bytes: usize) -> Self {
        let (table, has_met_no_pass) = (ProofTable::new(table_bytes), AtomicBool::new(false));
        Self { table, shortcuts: Shortcuts::all(true), threads: 1, log: None, has_met_no_pass }
    }

    fn shared<'a, const N: usize>(&'a self, geometry: &'a Geometry<N>) -> Shared<'a, N> {
        let Self { table, shortcuts, log, has_met_no_pass, .. } = self;
        Shared { geometry, table, shortcuts: *shortcuts, busy: None, log: log.as_ref(), has_met_no_pass }
    }

    /// The moves that are not yet refuted, best first by the numbers of the real game.
    pub fn promising_moves<const N: usize>(&self, geometry: &Geometry<N>, question: Question) -> Vec<Cell> {
        let (Question { position, moves, attacker, .. }, shared) = (question, self.shared(geometry));
        let unrefuted = |variant, moves| Dfpn::new(&shared, position, attacker).unrefuted(variant, moves);
        // An attack that fails in the one-sided game fails in the real one, but a defence need not.
        let is_attack = position.to_move() == attacker && any_rule::needs_a_line(position, attacker);
        let moves = if is_attack { unrefuted(Variant::OneSided, moves) } else { moves.to_vec() };
        unrefuted(question.real_variant(), &moves)
    }

    /// Works on the one-sided game and the real one in turns, since either may be the quick way to the answer.
    pub fn answer<const N: usize>(
        &mut self,
        geometry: &Geometry<N>,
        question: Question,
        counter: &mut Counter,
    ) -> Result<Answer, Halted> {
        let Question { position, attacker, .. } = question;
        let real = question.real_variant();
        let mut one_sided_may_hold = self.shortcuts.one_sided && any_rule::needs_a_line(position, attacker);
        // Among very many lines, the defender's hopes of a one-sided hold are slim.
        let unblocked = |window: &Window| position.stones_in(*window, attacker.other()) == 0;
        let is_open = position.board().windows().filter(unblocked).count() > OPEN_LINES << position.board().k();
        let mut nodes = if is_open { 50 } else { 1000 };
        while one_sided_may_hold {
            match self.attempt(geometry, question, Variant::OneSided, nodes, counter)? {
                Some(found) if matches!(found, Answer::Succeeds(..)) != (position.to_move() == attacker) => {
                    return Ok(found);
                }
                Some(_) => one_sided_may_hold = false,
                None => {}
            }
            let share = if is_open { nodes * 16 } else { nodes / 16 };
            if let Some(found) = self.attempt(geometry, question, real, share, counter)? {
                return Ok(found);
            }
            nodes = nodes.saturating_mul(2).min(u64::MAX / 16);
        }
        self.attempt(geometry, question, real, u64::MAX, counter)?.ok_or(Halted)
    }

    /// The answer in one variant, or `None` if `nodes` were not enough.
    fn attempt<const N: usize>(
        &mut self,
        geometry: &Geometry<N>,
        question: Question,
        variant: Variant,
        mut nodes: u64,
        counter: &mut Counter,
    ) -> Result<Option<Answer>, Halted> {
        while nodes > 0 {
            // A node of the one-sided game may leave a hold in the table too.
            let entries = if variant == Variant::OneSided { 2 } else { 1 };
            let round = Budget::nodes(self.table.make_room::<N>().div_ceil(entries).min(nodes));
            let before = counter.nodes();
            let found = counter.within(round, |counter| self.run_threads(geometry, question, variant, counter));
            let spent = counter.nodes() - before;
            self.table.traffic += spent * entries;
            if found.is_some() {
                return Ok(found);
            }
            counter.check()?;
            if self.log.as_ref().is_some_and(Log::is_full) {
                return Err(Halted);
            }
            nodes = nodes.saturating_sub(spent.max(1));
        }
        Ok(None)
    }

    fn run_threads<const N: usize>(
        &self,
        geometry: &Geometry<N>,
        question: Question,
        variant: Variant,
        counter: &mut Counter,
    ) -> Option<Answer> {
        // Starting threads costs more than a small proof.
        let threads = if self.table.traffic < 1000 { 1 } else { self.threads };
        let busy = (threads > 1).then(|| std::array::from_fn(|_| AtomicU8::new(0)));
        let shared = Shared { busy: busy.as_ref(), ..self.shared(geometry) };
        let answers = race(counter, 0..threads, |_, counter| {
            Dfpn::new(&shared, question.position, question.attacker).prove(variant, question.moves, counter)
        });
        answers.into_iter().find_map(Result::ok)
    }
}
