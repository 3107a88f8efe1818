//! The solution of a position that the solver has shown to be won or lost.

use std::collections::VecDeque;

use super::Solver;
use crate::control::{Budget, Counter};
use crate::game::{Cell, Game, Position, Symmetry, Verdict};
use crate::proof::{Solution, Variations};

/// The nodes that a solution may take beyond as many as its proof: for the main line, and for each other move.
const LINE_NODES: u64 = 10_000;
const VARIATION_NODES: u64 = 1000;

impl Solver {
    /// The [variations](Self::variations) of a solution, if the table still holds most of its proof.
    pub fn variations_of(
        &mut self,
        position: &Position,
        found: &Solution,
        most: usize,
        counter: &mut Counter,
    ) -> Option<Variations> {
        let budget = Budget::nodes(found.nodes + LINE_NODES + VARIATION_NODES * most as u64);
        counter.within(budget, |counter| self.variations(position, (found.verdict()?, found.best_move), most, counter))
    }

    /// How the game goes on from `first`, with every defence that does not lose at once. Once there are `most` moves,
    /// no new variation begins. There is nothing for a draw, or if a limit comes first.
    pub fn variations(
        &mut self,
        position: &Position,
        (verdict, first): (Verdict, Cell),
        most: usize,
        counter: &mut Counter,
    ) -> Option<Variations> {
        let winner = match verdict {
            Verdict::Win => position.to_move(),
            Verdict::Loss => position.to_move().other(),
            Verdict::Draw => return None,
        };
        let (mut tree, mut waiting) = (Variations::new(position), VecDeque::from([(Game::ROOT, position.clone())]));
        while let Some((node, position)) = waiting.pop_front() {
            let mut moves: Vec<Cell> = position.legal_moves().collect();
            let main = match position.to_move() == winner {
                _ if position.outcome().is_some() => continue,
                _ if node == Game::ROOT => first,
                true => self.successful_move(&position, &moves, winner, counter).ok()??,
                false => Solution::unknown(&position, &moves).best_move,
            };
            waiting.push_back((tree.add(node, main), position.after(main)));
            if position.to_move() == winner || tree.is_cut_short {
                continue;
            }
            moves.sort_by_key(|&cell| cell != main);
            for cell in Symmetry::distinct_moves(&position, &moves).into_iter().skip(1) {
                let next = position.after(cell);
                let holds_out = next.outcome().is_none() && !next.empty_cells().any(|cell| next.wins_at(cell, winner));
                if holds_out && tree.has_room(most) {
                    waiting.push_back((tree.add(node, cell), next));
                }
            }
        }
        Some(tree)
    }
}
