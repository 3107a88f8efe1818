//! What the threads of one proof tell each other. All walk the same tree from its root. One that comes to a position
//! in which another is trying a move takes that move too, and while another is refuting the next reply, it works on
//! later ones. Each then finds the other's lemmas, or learns that a reply has held.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::lemmas::Lemmas;
use super::walk::Effort;
use crate::game::Cell;

/// A failure matters only while another thread is near it, so all are forgotten when there are this many.
const MOST_FAILURES: usize = 1 << 16;

/// That a thread is at the position with this key, and perhaps trying a move there.
pub type Claim = (u64, Option<(Cell, Effort)>);

#[derive(Default)]
pub struct Team {
    lemmas: RwLock<Lemmas>,
    /// Those of every thread's line.
    claims: Mutex<Vec<Claim>>,
    failures: Mutex<HashMap<u64, Effort>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Team {
    pub fn lemmas(&self) -> RwLockReadGuard<'_, Lemmas> {
        self.lemmas.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn lemmas_mut(&self) -> RwLockWriteGuard<'_, Lemmas> {
        self.lemmas.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn claim(&self, claim: Claim) {
        lock(&self.claims).push(claim);
    }

    pub fn release(&self, claim: Claim) {
        let mut claims = lock(&self.claims);
        if let Some(index) = claims.iter().rposition(|&other| other == claim) {
            claims.remove(index);
        }
    }

    pub fn is_claimed(&self, key: u64) -> bool {
        lock(&self.claims).iter().any(|claim| claim.0 == key)
    }

    pub fn move_tried(&self, key: u64) -> Option<(Cell, Effort)> {
        lock(&self.claims).iter().filter(|claim| claim.0 == key).find_map(|claim| claim.1)
    }

    pub fn note_failure(&self, key: u64, effort: Effort) {
        let mut failures = lock(&self.failures);
        if failures.len() >= MOST_FAILURES {
            failures.clear();
        }
        failures.insert(key, effort);
    }

    pub fn has_failed(&self, key: u64, effort: Effort) -> bool {
        lock(&self.failures).get(&key) == Some(&effort)
    }
}
