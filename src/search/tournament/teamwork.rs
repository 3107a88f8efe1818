//! How threads divide one tree, after ABDADA: each postpones the moves that another has claimed, and leaves a node
//! as soon as another has answered it.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::node::Node;
use super::score::Score;
use super::selective::Selective;
use crate::search::Halted;

/// With less depth left, working twice costs less than telling each other.
const LEAST_SHARED_DEPTH: f32 = 2.0;
const SLOT_BITS: u32 = 10;

/// A node on the line from the root, whose moves are being searched.
#[derive(Clone, Copy)]
pub struct OpenNode {
    key: u64,
    ply: usize,
    node: Node,
}

impl<'a> Selective<'a> {
    /// The claims of all threads, if there are several and `node` is worth sharing.
    #[inline(always)]
    pub(super) fn claims_at(&self, node: Node) -> Option<&'a Claims> {
        self.claims.filter(|_| node.depth >= LEAST_SHARED_DEPTH)
    }

    /// Runs `search` on the current node, unless another thread answers it or a node above it first.
    #[inline(always)]
    pub(super) fn unless_answered(
        &mut self,
        node: Node,
        search: impl FnOnce(&mut Self) -> Result<Score, Halted>,
    ) -> Result<Score, Halted> {
        let (key, ply) = (self.board.key(), self.board.ply());
        // The table would cut a principal line short.
        let is_watched = self.claims_at(node).is_some() && !node.is_principal();
        if is_watched {
            self.answered = self.open_nodes.iter().find_map(|&OpenNode { key, ply, node }| {
                Some((ply, self.recall(key, ply).filter(|&entry| node.is_answered_by(entry))?))
            });
            if self.answered.is_some() {
                return Err(Halted);
            }
            self.open_nodes.push(OpenNode { key, ply, node });
        }
        let result = search(self);
        if is_watched {
            self.open_nodes.pop();
            if let Some((_, entry)) = self.answered.take_if(|(answered_ply, _)| *answered_ply == ply) {
                self.undo_to(ply);
                return Ok(self.rely_on(entry));
            }
        }
        result
    }
}

/// The positions that threads are searching now. A claim only changes the order of moves, so one that is lost or
/// mistaken costs time and nothing else.
pub struct Claims([AtomicU32; 1 << SLOT_BITS]);

impl Claims {
    pub fn new() -> Self {
        Self([const { AtomicU32::new(0) }; _])
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &AtomicU32 {
        &self.0[(key >> (u64::BITS - SLOT_BITS)) as usize]
    }

    #[inline(always)]
    pub fn is_taken(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key as u32
    }

    /// Claims a position until the result is dropped.
    #[inline(always)]
    pub fn take(&self, key: u64) -> Claim<'_> {
        self.slot(key).store(key as u32, Relaxed);
        Claim { claims: self, key }
    }
}

pub struct Claim<'a> {
    claims: &'a Claims,
    key: u64,
}

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.claims.is_taken(self.key) {
            self.claims.slot(self.key).store(0, Relaxed);
        }
    }
}
