//! The heuristic value of one position, line by line.

use serde_json::json;

use crate::eval::{Eval, FORK, Heuristic, Term};
use crate::game::{Cell, Player, Position};

pub struct Breakdown {
    eval: Eval,
    /// MAX, whose lines are the "own" ones.
    player: Player,
    mover: Player,
    terms: Vec<Term>,
    own: i32,
    opponent: i32,
    fork: Option<Player>,
}

impl Breakdown {
    pub fn new(heuristic: &Heuristic, position: &Position, player: Player) -> Self {
        let mut terms = Vec::new();
        heuristic.for_each_term(position, |term| terms.push(term));
        let tally = heuristic.tally(position);
        let (own, opponent) = (tally.sums[player.index()], tally.sums[player.other().index()]);
        Self { eval: heuristic.eval(), player, mover: position.to_move(), terms, own, opponent, fork: tally.fork }
    }

    fn terms_of(&self, owner: Player) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter(move |term| term.owner == owner)
    }

    /// A few characters, for under a board.
    pub fn caption(&self) -> String {
        self.fork
            .map_or_else(|| format!("{} − {}", self.own, self.opponent), |owner| format!("{} fork", owner.capital()))
    }

    pub fn lines(&self) -> Vec<String> {
        let list = |label: &str, owner: Player| {
            let terms: Vec<String> =
                self.terms_of(owner).map(|term| format!("{} +{}", span(term), term.points)).collect();
            format!(
                "{label} ({}): {}",
                owner.capital(),
                if terms.is_empty() { "no line".to_owned() } else { terms.join(", ") }
            )
        };
        let sum = format!("own {}, opponent {}, so {}", self.own, self.opponent, self.own - self.opponent);
        [list("own", self.player), list("opponent", self.player.other()), sum]
            .into_iter()
            .chain(self.fork.map(|owner| self.explain_fork(owner)))
            .collect()
    }

    fn explain_fork(&self, owner: Player) -> String {
        let nearly_complete = |owner| self.terms_of(owner).filter(|term| term.gap.is_some());
        let lines: Vec<String> = nearly_complete(owner).map(span).collect();
        let (name, value) = (owner.capital(), if owner == self.player { FORK } else { -FORK });
        let cause = match self.eval {
            Eval::Threats if owner == self.mover => {
                format!("{name} is to move and can complete {}", lines.join(" or "))
            }
            _ => format!("{name} lacks one stone in each of {}", lines.join(", ")),
        };
        let oversight = nearly_complete(self.mover).next().filter(|_| self.eval == Eval::Lines && owner != self.mover);
        let oversight = oversight.map(|term| {
            format!(", although {} is to move and can complete {} at once", self.mover.capital(), span(term))
        });
        format!("fork: {cause}, so {value} overrides the sum{}", oversight.unwrap_or_default())
    }

    pub fn json(&self) -> serde_json::Value {
        let line = |term: &Term| json!({ "cells": term.window.cells().collect::<Vec<_>>(), "owner": term.owner, "stones": term.stones, "points": term.points });
        json!({ "lines": self.terms.iter().map(line).collect::<Vec<_>>(), "own": self.own, "opponent": self.opponent, "fork": self.fork })
    }
}

fn span(term: &Term) -> String {
    let last: Cell = term.window.cells().last().unwrap_or(term.window.first);
    format!("{}-{last}", term.window.first)
}
