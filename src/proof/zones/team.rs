//! What the threads of one proof tell each other. All walk the same tree from its root. One that comes to a position
//! in which another is trying a move takes that move too, and while another is refuting the next reply, it works on
//! later ones. Each then finds the other's lemmas, or learns that a reply has held.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};

use super::lemmas::{Attack, Lemmas, Win};
use super::packing::{pack, unpack};
use super::walk::Effort;
use super::windows::Stones;
use crate::control::Halted;
use crate::game::{Cell, Symmetry};
use crate::proof::log::Log;

/// A failure matters only while another thread is near it, so all are forgotten when there are this many.
const MOST_FAILURES: usize = 1 << 16;

/// That a thread is at the position with this key, and perhaps trying a move there.
pub type Claim = (u64, Option<(Cell, Effort)>);

/// It serves one attacker on one board, and may go on from one position to the next.
pub struct Team {
    pub(in crate::proof) log: Log,
    lemmas: RwLock<Lemmas>,
    /// Those of every thread's line.
    claims: Mutex<Vec<Claim>>,
    failures: Mutex<HashMap<u64, Effort>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Team {
    pub(in crate::proof) fn new(lemma_bytes: usize, log: Log) -> Arc<Self> {
        let (lemmas, (claims, failures)) = (RwLock::new(Lemmas::new(lemma_bytes)), Default::default());
        Arc::new(Self { log, lemmas, claims, failures })
    }

    /// With its log within those bytes too.
    pub fn within(bytes: usize) -> Arc<Self> {
        Self::new(bytes / 3 * 2, Log::in_memory(bytes / 3))
    }

    pub(super) fn lemmas(&self) -> RwLockReadGuard<'_, Lemmas> {
        self.lemmas.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Files a win that took so many `nodes`, and gives what refers to it.
    pub(super) fn learn(
        &self,
        attack: &Attack,
        win: Win,
        stones: &Stones,
        nodes: u64,
    ) -> Result<(Attack, Win), Halted> {
        let number = self.log.add(&pack(stones, attack))?.number() as u32;
        let reference = Win { zone: win.zone.clone(), size: 0, ..win };
        self.lemmas.write().unwrap_or_else(PoisonError::into_inner).add(number, win, stones, nodes);
        Ok((Attack::Lemma(number, Symmetry::IDENTITY), reference))
    }

    pub(super) fn strategy(&self, number: u32) -> io::Result<Attack> {
        let step = self.log.get(number as usize)?;
        Ok(unpack(&step.body, &step.premises).ok_or(io::ErrorKind::InvalidData)?.attack)
    }

    pub(super) fn claim(&self, claim: Claim) {
        lock(&self.claims).push(claim);
    }

    pub(super) fn release(&self, claim: Claim) {
        let mut claims = lock(&self.claims);
        if let Some(index) = claims.iter().rposition(|&other| other == claim) {
            claims.remove(index);
        }
    }

    pub(super) fn is_claimed(&self, key: u64) -> bool {
        lock(&self.claims).iter().any(|claim| claim.0 == key)
    }

    pub(super) fn move_tried(&self, key: u64) -> Option<(Cell, Effort)> {
        lock(&self.claims).iter().filter(|claim| claim.0 == key).find_map(|claim| claim.1)
    }

    pub(super) fn note_failure(&self, key: u64, effort: Effort) {
        let mut failures = lock(&self.failures);
        if failures.len() >= MOST_FAILURES {
            failures.clear();
        }
        failures.insert(key, effort);
    }

    pub(super) fn has_failed(&self, key: u64, effort: Effort) -> bool {
        lock(&self.failures).get(&key) == Some(&effort)
    }
}
