//! A [`Searcher`]'s next action under an opening rule: its limits, its reports, and what it keeps for the one after.

use std::time::Duration;

use rand::seq::IndexedRandom;

use super::appraiser::Appraiser;
use super::front::Watched;
use super::planner::Planner;
use super::{Algorithm, Searcher};
use crate::control::{Budget, Control, Limits, StopSignal, Totals};
use crate::game::{Action, History, Opening, Rule, Stage};
use crate::search::SearchError;

/// The nodes for a first plan. Each later one has `GROWTH` times as many, and the last all that are left.
const FIRST_NODES: u64 = 1500;
const GROWTH: u64 = 6;
/// A depth bounds each search, but not how many openings are tried.
const NODES_AT_A_DEPTH: u64 = 200_000;
/// Under renju, X scores this much worse from a made opening than a short search says.
const RENJU_DISCOUNT: i32 = 30;

/// What to do next in an opening.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// For the player who acts, whichever colour they end with: 200 times the log-odds of winning.
    pub value: i32,
    /// The plies searched beyond the opening.
    pub depth: usize,
    /// The positions visited so far.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// Never empty.
    line: Vec<Action>,
}

impl Decision {
    fn unsearched(action: Action) -> Self {
        Self { value: 0, depth: 0, nodes: 0, elapsed: Duration::ZERO, line: vec![action] }
    }

    fn with_totals(self, Totals { nodes, elapsed, .. }: Totals) -> Self {
        Self { nodes, elapsed, ..self }
    }

    /// The action to take.
    pub fn action(&self) -> Action {
        self.line[0]
    }

    /// That action, and those that are expected of both players after it.
    pub fn line(&self) -> &[Action] {
        &self.line
    }

    /// The rest of the stones or offers that were decided together, each with the opening in which it is due.
    fn sequels(&self, opening: &Opening) -> Vec<(Opening, Self)> {
        let sequel = |done: usize| {
            let next = opening.after(self.line[..done].iter().copied());
            let follows =
                matches!(self.line[done - 1], Action::Stone(_) | Action::Add) && next.actor() == opening.actor();
            (follows && matches!(next.stage(), Some(Stage::Stone(..) | Stage::Offers)))
                .then(|| (next, Self { line: self.line[done..].to_vec(), ..self.clone() }))
        };
        (1..self.line.len()).map_while(sequel).collect()
    }
}

impl Searcher {
    /// Chooses the next action of an opening, on the calling thread; or once that is over, the first free move.
    /// Stones or offers that are decided together are kept, so the calls for the rest of them answer at once.
    ///
    /// ```
    /// use inarow::{Action, Limits, Opening, OpeningRule, Rule, Searcher, StopSignal};
    ///
    /// let mut opening = Opening::new(OpeningRule::Swap1, "15x15".parse()?, Rule::Freestyle)?;
    /// opening.play("h8".parse()?)?;
    /// let limits = Limits::default().with_nodes(5000);
    /// let decision = Searcher::default().decide(&opening, &limits, &StopSignal::default(), |_| {})?;
    /// assert!(decision.action() == Action::Swap && decision.value > 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn decide(
        &mut self,
        opening: &Opening,
        limits: &Limits,
        stop: &StopSignal,
        mut on_progress: impl FnMut(&Decision),
    ) -> Result<Decision, SearchError> {
        opening.position().check_playable()?;
        limits.actions().into_iter().try_for_each(|action| opening.check(action))?;
        Ok(self.decide_unchecked(opening, limits, Control::new(stop), &mut on_progress))
    }

    /// For limits that name only legal actions.
    pub(crate) fn decide_unchecked(
        &mut self,
        opening: &Opening,
        limits: &Limits,
        control: Control,
        on_progress: &mut dyn FnMut(&Decision),
    ) -> Decision {
        let (position, named) = (opening.position(), limits.actions());
        let mut allowed = History::from(opening.clone()).legal_actions();
        let is_evident = is_evident(opening, &allowed) && limits.is_timed() && !limits.infinite;
        allowed.retain(|action| named.is_empty() || named.contains(action));
        let totals = Totals { elapsed: control.elapsed(), ..Totals::default() };
        if self.settings.algorithm == Algorithm::Random {
            return self.decide_at_random(opening, allowed).with_totals(totals);
        }
        let may_keep = named.is_empty() && !limits.infinite;
        if let Some((_, kept)) = self.sequels.iter().find(|(due, _)| may_keep && due == opening) {
            return kept.clone().with_totals(totals);
        }
        let allowance = self.fixed_allowance(&position, limits);
        let mut budget = limits.budget(allowance);
        if is_evident || allowance.is_none() && !limits.is_open_ended() {
            budget.nodes = budget.nodes.min(if is_evident { FIRST_NODES } else { NODES_AT_A_DEPTH });
        }
        let (appraiser, rng) = self.appraiser(&position, limits, allowance);
        let discount = if position.rule() == Rule::Renju { RENJU_DISCOUNT } else { 0 };
        let mut planner = Planner { appraiser: Appraiser { discount, ..appraiser }, rng };
        let run = Watched { control: control.clone(), budget, with_totals: Decision::with_totals, on_progress };
        let decision = run.search(Decision::unsearched(allowed[0]), |counter, reporter| {
            let (mut nodes, mut known) = (FIRST_NODES, None);
            loop {
                let (is_last, before) = (counter.nodes_left() / 4 < nodes, counter.nodes());
                let share = if is_last { Budget::UNLIMITED } else { Budget::nodes(nodes) };
                let plan = counter.within(share, |counter| planner.plan(opening, &allowed, counter));
                let is_halted = control.is_stopped() || !is_last && counter.check().is_err();
                // A plan that was cut short has searched only some of its parts.
                if let Some(known) = known.filter(|_| is_halted) {
                    return known;
                }
                let (value, depth) = (plan.value(opening.acting_colour()), plan.depth);
                let decision = Decision { value, depth, line: plan.actions, ..Decision::unsearched(allowed[0]) };
                let is_settled = counter.nodes() - before < nodes / 16;
                if is_last || is_halted || is_settled {
                    return decision;
                }
                reporter.report(decision.clone(), counter.totals());
                (nodes, known) = (nodes.saturating_mul(GROWTH), Some(decision));
            }
        });
        self.sequels = if may_keep { decision.sequels(opening) } else { Vec::new() };
        decision
    }

    /// The line covers the player's whole turn, which some managers ask for at once.
    fn decide_at_random(&mut self, opening: &Opening, mut allowed: Vec<Action>) -> Decision {
        let (mut game, mut line) = (History::from(opening.clone()), Vec::new());
        while let Some(&action) = allowed.choose(&mut self.rng).filter(|_| game.actor() == opening.actor()) {
            line.push(action);
            allowed = game.play(action).map(|()| game.legal_actions()).unwrap_or_default();
        }
        let first = Decision::unsearched(line[0]);
        Decision { line, ..first }
    }
}

/// Whether no search could change the action, so that a clock is better spared. To keep a colour only to place a stone
/// before the other player chooses gains nothing: whoever swaps instead gets that choice.
fn is_evident(opening: &Opening, legal: &[Action]) -> bool {
    match opening.stage() {
        Some(Stage::Choice(_, None)) => opening.after([Action::Keep]).has_choice_to_come(),
        _ => legal.len() == 1 && !opening.has_choice_to_come(),
    }
}
