//! A finished proof, and what people want to see of it.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::Arc;

use super::lemmas::{Attack, Defence};
use super::team::Team;
use crate::game::{Cell, Game, Player, Position, Symmetry, Verdict};
use crate::proof::{Solution, Variations};

/// The strategy in the proof's own position.
pub enum RootStrategy {
    Attack(Attack),
    Defences(Arc<[Defence]>),
}

/// That one player wins a position, whatever the other does.
pub struct WinProof {
    pub(super) position: Position,
    pub(super) attacker: Player,
    pub(super) root: RootStrategy,
    /// No defence lasts longer.
    pub plies: usize,
    pub(super) team: Arc<Team>,
}

/// A part of the strategy, and the symmetry that takes its cells to the real ones.
type View<T> = (T, Symmetry);

impl WinProof {
    /// For the side to move.
    pub fn verdict(&self) -> Verdict {
        if self.position.to_move() == self.attacker { Verdict::Win } else { Verdict::Loss }
    }

    pub fn solution(&self) -> Solution {
        let best = Solution::unknown(&self.position, &self.variations(0).main_line()[..1]);
        Solution { at_least: self.verdict(), at_most: self.verdict(), ..best }
    }

    /// The attacker's move, and the defences that follow it. If the log cannot be read, the line ends here, and
    /// [`Self::write`] gives the error.
    fn resolve(&self, (mut attack, mut symmetry): View<Attack>) -> Option<(Cell, View<Arc<[Defence]>>)> {
        loop {
            match attack {
                Attack::Move(cell, defences) => {
                    return Some((symmetry.apply(self.position.board(), cell), (defences, symmetry)));
                }
                Attack::Lemma(number, inner) => {
                    (attack, symmetry) = (self.team.strategy(number).ok()?, inner.then(symmetry));
                }
            }
        }
    }

    /// The defences that matter, the longest first: those that last longer than the quickest loss, or need another
    /// answer. A lemma may name replies that are taken, or fouls, in this position.
    fn serious(&self, position: &Position, (all, symmetry): View<Arc<[Defence]>>) -> Vec<(Cell, Option<View<Attack>>)> {
        let attack = |defence: &Defence| defence.attack.clone().map(|attack| (attack, symmetry));
        let answer = |defence: &Defence| Some(self.resolve(attack(defence)?)?.0);
        let is_foul = |defence: &Defence| position.is_foul(symmetry.apply(position.board(), defence.cell));
        let place = |defence: &Defence| symmetry.apply(position.board(), defence.cell);
        let mut possible: Vec<&Defence> =
            all.iter().filter(|defence| position.stone(place(defence)).is_none()).collect();
        // The first is as a rule far away, and stands for all that ignore the threat.
        possible.sort_by_key(|defence| (is_foul(defence), Reverse(defence.plies), defence.cell == all[0].cell));
        let matters = |defence: &Defence| {
            let is_different = defence.plies > all[0].plies || defence.plies > 4 && answer(defence) != answer(&all[0]);
            is_different && !is_foul(defence)
        };
        let chosen = possible.iter().enumerate().filter(|(rank, defence)| *rank == 0 || matters(defence));
        chosen.map(|(_, defence)| (place(defence), attack(defence))).collect()
    }

    /// The solution, with the main line first. Once it has `most` moves, no new variation begins.
    pub fn variations(&self, most: usize) -> Variations {
        let mut tree = Variations::new(&self.position);
        let mut waiting = VecDeque::new();
        match &self.root {
            RootStrategy::Attack(attack) => {
                if let Some((cell, defences)) = self.resolve((attack.clone(), Symmetry::IDENTITY)) {
                    waiting.push_back((tree.add(Game::ROOT, cell), self.position.after(cell), defences));
                }
            }
            RootStrategy::Defences(defences) => {
                waiting.push_back((Game::ROOT, self.position.clone(), (defences.clone(), Symmetry::IDENTITY)));
            }
        }
        while let Some((node, position, defences)) = waiting.pop_front() {
            if position.outcome().is_some() {
                continue;
            }
            for (rank, (reply, attack)) in self.serious(&position, defences).into_iter().enumerate() {
                if rank > 0 && !tree.has_room(most) {
                    break;
                }
                let (node, next) = (tree.add(node, reply), position.after(reply));
                if let Some((cell, defences)) =
                    attack.filter(|_| next.outcome().is_none()).and_then(|attack| self.resolve(attack))
                {
                    waiting.push_back((tree.add(node, cell), next.after(cell), defences));
                }
            }
        }
        tree
    }
}
