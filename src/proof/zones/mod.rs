//! Proves wins on open boards. The playing search proposes the attacker's moves, and every defence is refuted: one by
//! one if it is near, and otherwise all at once, by a relevance zone. It never proves that there is no win.

mod certificate;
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
use walk::{Effort, Walk};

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

/// Looks for a win of one player in one unfinished position, harder with each attempt.
pub struct WinProver<'a> {
    walk: Walk<'a>,
    /// For the other threads, once the proof has turned out to be worth them.
    helpers: Vec<Walk<'a>>,
    means: Workspace<'a>,
    moves: Vec<Cell>,
    effort: Effort,
    may_have_vcf: bool,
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
        let effort = Effort { nodes: FIRST_EFFORT, guesses: 0 };
        Self { walk, helpers: Vec::new(), means, moves, effort, may_have_vcf: attacker == position.to_move() }
    }

    /// What it has proven so far is kept if it is halted, and if it finds nothing.
    fn attempt(&mut self, counter: &mut Counter) -> Result<Option<WinProof>, Halted> {
        let Self { walk, helpers, means, moves, effort, may_have_vcf } = self;
        // The guide follows only likely fours, and the longest runs of them need a search of their own.
        if *may_have_vcf {
            let budget = Budget::nodes(effort.nodes.saturating_mul(2));
            let found = counter
                .within(budget, |counter| vcf::find(&walk.position, moves, MAX_PLY - 6, VCF_SHORTENING_NODES, counter));
            *may_have_vcf = found == Vcf::Unknown;
            if let Vcf::Found(line) = found {
                walk.follow(&line);
                // No other thread could help with a single line.
                (means.threads, *helpers) = (1, Vec::new());
            }
        }
        let moves = CellSet::of(moves.iter().copied());
        if counter.nodes() >= NODES_BEFORE_THREADS {
            helpers
                .resize_with(means.threads - 1, || Walk::new(&walk.position, walk.attacker, *means, walk.team.clone()));
        }
        let has_company = !helpers.is_empty();
        let results = race(counter, std::iter::once(&mut *walk).chain(helpers), |walk, counter| {
            walk.has_company = has_company;
            counter.apart(|counter| match walk.position.to_move() == walk.attacker {
                true => {
                    Ok(walk.attack_with(moves, *effort, counter)?.map(|(one, win)| (RootStrategy::Attack(one), win)))
                }
                false => Ok(walk.defend(moves, *effort, counter)?.map(|(all, win)| (RootStrategy::Defences(all), win))),
            })
        });
        let finished = results.into_iter().filter_map(Result::<_, Halted>::ok);
        let root = finished.max_by_key(Option::is_some).ok_or(Halted)?;
        effort.nodes = effort.nodes.saturating_mul(EFFORT_GROWTH);
        effort.guesses = if effort.nodes >= walk.style.guessing_effort { GUESSES } else { 0 };
        let (position, attacker) = (walk.position.clone(), walk.attacker);
        Ok(root.map(|(root, win)| WinProof {
            position,
            attacker,
            root,
            plies: win.plies.into(),
            team: walk.team.clone(),
        }))
    }

    /// Makes attempts until one succeeds, or the limits or the memory run out.
    pub fn prove(&mut self, counter: &mut Counter) -> Option<WinProof> {
        while !self.is_spent() {
            if let Some(proof) = self.attempt(counter).ok()? {
                return Some(proof);
            }
        }
        None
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

    /// Whether more attempts would be in vain.
    pub fn is_spent(&self) -> bool {
        self.walk.team.log.is_full() || self.effort.nodes == u64::MAX
    }
}
