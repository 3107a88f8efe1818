//! What the threads of one proof tell each other, and what one keeps from turn to turn. All walk the same tree from its
//! root. One that comes to a position in which another is trying a move takes that move too, and while another is
//! refuting the next reply, it works on later ones. Each then finds the other's lemmas.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};

use super::lemmas::{Attack, Lemmas, Win};
use super::packing::{pack, unpack};
use super::windows::Stones;
use crate::control::Halted;
use crate::game::{Cell, Symmetry};
use crate::proof::log::Log;

/// With notes on this many positions, the cheaper half is forgotten.
const MOST_NOTES: usize = 7000;

/// How far the choice of a move has come in one position.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// The guide's nodes so far, and its last value.
    pub searched: u64,
    pub value: Option<i32>,
    /// The move that is being tried, and the nodes after which it was chosen.
    pub trial: Option<(Cell, u64)>,
    pub given_up: Option<Cell>,
}

/// What a thread is doing in a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Proving,
    Choosing,
    /// For another thread's choice.
    Waiting,
}

/// It lasts until it is dropped.
pub struct Claim(Arc<Team>, (u64, Role));

impl Drop for Claim {
    fn drop(&mut self) {
        let mut claims = lock(&self.0.claims);
        if let Some(index) = claims.iter().rposition(|&claim| claim == self.1) {
            claims.remove(index);
        }
    }
}

/// It serves one attacker on one board, and may go on from one position to the next.
pub struct Team {
    pub(in crate::proof) log: Log,
    lemmas: RwLock<Lemmas>,
    /// Those of every thread's line. Both go by a position's key.
    claims: Mutex<Vec<(u64, Role)>>,
    notes: Mutex<HashMap<u64, Progress>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Team {
    pub(in crate::proof) fn new(lemma_bytes: usize, log: Log) -> Arc<Self> {
        let (lemmas, (claims, notes)) = (RwLock::new(Lemmas::new(lemma_bytes)), Default::default());
        Arc::new(Self { log, lemmas, claims, notes })
    }

    /// With its log within those bytes too.
    pub fn within(bytes: usize) -> Arc<Self> {
        Self::new(bytes / 2, Log::in_memory(bytes / 2))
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

    pub(super) fn claim(self: &Arc<Self>, key: u64, role: Role) -> Claim {
        lock(&self.claims).push((key, role));
        Claim(self.clone(), (key, role))
    }

    /// Unless another thread has the same claim.
    pub(super) fn claim_alone(self: &Arc<Self>, key: u64, role: Role) -> Option<Claim> {
        let mut claims = lock(&self.claims);
        (!claims.contains(&(key, role))).then(|| {
            claims.push((key, role));
            Claim(self.clone(), (key, role))
        })
    }

    pub(super) fn count(&self, key: u64, role: Role) -> usize {
        lock(&self.claims).iter().filter(|&&claim| claim == (key, role)).count()
    }

    pub(super) fn progress(&self, key: u64) -> Option<Progress> {
        lock(&self.notes).get(&key).copied()
    }

    pub(super) fn trial(&self, key: u64) -> Option<(Cell, u64)> {
        self.progress(key)?.trial
    }

    pub(super) fn note(&self, key: u64, progress: Progress) {
        let mut notes = lock(&self.notes);
        if notes.len() >= MOST_NOTES {
            let mut costs: Vec<u64> = notes.values().map(|note| note.searched).collect();
            let median = *costs.select_nth_unstable(MOST_NOTES / 2).1;
            notes.retain(|_, note| note.searched > median);
        }
        notes.insert(key, progress);
    }

    /// Ends `trial`, unless another thread has begun a new one.
    pub(super) fn give_up(&self, key: u64, trial: (Cell, u64)) {
        if let Some(progress) = lock(&self.notes).get_mut(&key).filter(|progress| progress.trial == Some(trial)) {
            (progress.trial, progress.given_up) = (None, Some(trial.0));
        }
    }
}
