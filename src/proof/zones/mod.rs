//! Proves wins on open boards. A search proposes the attacker's moves, and every defence is refuted: one by
//! one if it is near, and otherwise all at once, by a relevance zone. It never proves that there is no win.

mod certificate;
mod choice;
mod lemmas;
mod packing;
mod parameters;
mod proof;
mod team;
#[cfg(test)]
mod tests;
mod vct;
mod walk;
mod windows;
mod zone;

use std::sync::Arc;

use parameters::*;
use proof::RootStrategy;
pub use proof::WinProof;
pub use team::Team;
use walk::{Attempt, Walk};

use crate::control::{Budget, Counter, Halted, race};
use crate::eval::Weights;
use crate::game::{Cell, Player, Position};
use crate::search::pvs::TranspositionTable;
use crate::search::{VCF_SHORTENING_NODES, Vcf, vcf};
use crate::tactics::{CellSet, MAX_PLY};

/// What a [`WinProver`] works with.
#[derive(Clone, Copy)]
pub struct Workspace<'a> {
    pub weights: &'a Weights,
    pub table: &'a TranspositionTable,
    pub vct_bytes: usize,
    pub threads: usize,
}

/// Looks for a win of one player in one unfinished position. It can be halted, and go on.
pub struct WinProver<'a> {
    walk: Walk<'a>,
    /// For the other threads, once the proof has turned out to be worth them.
    helpers: Vec<Walk<'a>>,
    means: Workspace<'a>,
    moves: Vec<Cell>,
    /// Those of its turns so far.
    nodes: u64,
    may_have_vcf: bool,
    has_given_up: bool,
}

impl<'a> WinProver<'a> {
    /// The side to move must choose among `moves`. The board must be one that has shapes.
    pub fn new(position: &Position, moves: &[Cell], attacker: Player, means: Workspace<'a>, team: Arc<Team>) -> Self {
        let mut moves = moves.to_vec();
        // Where fouls are not named, they must be refuted all the same: a certificate covers every cell.
        if attacker != position.to_move() {
            moves.extend(position.empty_cells().filter(|&cell| position.is_foul(cell)));
        } else if position.stone_count() == 0 {
            // The search would take the centre too, after much thought.
            moves = moves.into_iter().min_by_key(|&cell| position.board().off_centre(cell)).into_iter().collect();
        }
        let walk = Walk::new(position, attacker, means, team);
        let may_have_vcf = attacker == position.to_move();
        Self { walk, helpers: Vec::new(), means, moves, nodes: 0, may_have_vcf, has_given_up: false }
    }

    /// Works until it has a proof or gives up, or the limits or the memory run out.
    pub fn prove(&mut self, counter: &mut Counter) -> Option<WinProof> {
        if self.is_spent() {
            return None;
        }
        let start = counter.nodes();
        self.seek_vcf(counter);
        let mut found = Err(Halted);
        if self.helpers.len() + 1 < self.means.threads {
            let alone = Budget::nodes(NODES_BEFORE_THREADS.saturating_sub(self.nodes));
            found = counter.within(alone, |counter| self.walk_together(counter));
        }
        if found.is_err() && counter.check().is_ok() {
            let Self { walk, helpers, means, .. } = self;
            helpers
                .resize_with(means.threads - 1, || Walk::new(&walk.position, walk.attacker, *means, walk.team.clone()));
            found = self.walk_together(counter);
        }
        self.nodes += counter.nodes() - start;
        self.has_given_up = matches!(found, Ok(None));
        let ((root, win), Walk { position, attacker, team, .. }) = (found.ok()??, &self.walk);
        Some(WinProof {
            position: position.clone(),
            attacker: *attacker,
            root,
            plies: win.plies.into(),
            team: team.clone(),
        })
    }

    /// The guide follows only likely fours, and the longest runs of them need a search of their own.
    fn seek_vcf(&mut self, counter: &mut Counter) {
        if !self.may_have_vcf {
            return;
        }
        let (budget, position) = (Budget::nodes(VCF_NODES.max(self.nodes / VCF_DIVISOR)), &self.walk.position);
        let found = counter
            .within(budget, |counter| vcf::find(position, &self.moves, MAX_PLY - 6, VCF_SHORTENING_NODES, counter));
        self.may_have_vcf = found == Vcf::Unknown;
        if let Vcf::Found(line) = found {
            self.walk.follow(&line);
            // No other thread could help with a single line.
            (self.means.threads, self.helpers) = (1, Vec::new());
        }
    }

    fn walk_together(&mut self, counter: &mut Counter) -> Attempt<RootStrategy> {
        let (moves, has_company) = (CellSet::of(self.moves.iter().copied()), !self.helpers.is_empty());
        let results = race(counter, std::iter::once(&mut self.walk).chain(&mut self.helpers), |walk, counter| {
            walk.has_company = has_company;
            counter.apart(|counter| match walk.position.to_move() == walk.attacker {
                true => Ok(walk.attack_with(moves, counter)?.map(|(one, win)| (RootStrategy::Attack(one), win))),
                false => Ok(walk.defend(moves, counter)?.map(|(all, win)| (RootStrategy::Defences(all), win))),
            })
        });
        results.into_iter().filter_map(Result::<_, Halted>::ok).max_by_key(Option::is_some).ok_or(Halted)
    }

    /// The guide's value, if the attacker is to move.
    pub fn outlook(&self) -> Option<i32> {
        self.walks().find_map(|walk| walk.outlook)
    }

    /// Whether the attacker has been shown to win after some reply.
    pub fn has_threat(&self) -> bool {
        self.walks().any(|walk| walk.has_threat)
    }

    fn walks(&self) -> impl Iterator<Item = &Walk<'a>> {
        self.helpers.iter().chain([&self.walk])
    }

    /// Whether more turns would be in vain.
    pub fn is_spent(&self) -> bool {
        self.walk.team.log.is_full() || self.has_given_up
    }
}
