//! Judges an opening's actions as decisions: by what each leaves to the person who took it, whichever colour they end with.

use super::judgement::{MoveMark, Review, shown_rate};
use super::wording::{self, percent};
use crate::control::{Limits, StopSignal};
use crate::eval::Score;
use crate::game::{Action, Cell, Opening, OpeningRule, Player, Position, Seat, Stage, standard_name};
use crate::searcher::{Algorithm, Searcher, Settings};

/// What one action of an opening was worth to the player who took it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JudgedDecision {
    /// The opening as it stood.
    pub before: Opening,
    /// What was done.
    pub action: Action,
    /// The colour with which that player ended the opening.
    pub player: Player,
    /// Their expected score after it, from 0 to 1.
    pub rate: f64,
    /// The best action found, which may be the one taken.
    pub best: Action,
    /// Their expected score after that.
    pub best_rate: f64,
    /// What is wrong with it, if anything.
    pub mark: Option<MoveMark>,
}

impl JudgedDecision {
    /// `swap`, `stone h8`, `offer j9` or `choice of j9`.
    pub fn label(&self) -> String {
        match self.before.stage() {
            Some(Stage::Stone(..)) => format!("stone {}", self.action),
            Some(Stage::Offers) => format!("offer {}", self.action),
            Some(Stage::Pick) => format!("choice of {}", self.action),
            _ => self.action.to_string(),
        }
    }

    /// For one with a mark: the mark, and what was better.
    pub fn advice(&self) -> Option<String> {
        let (mark, rates) = (self.mark?, [self.best_rate, self.rate].map(percent));
        let name = wording::mark_name(mark);
        Some(format!("{} {name}. Better was {}, with {} in place of {}.", mark.symbol(), self.best, rates[0], rates[1]))
    }
}

/// There is no answer if it is stopped.
pub fn judge(opening: &Opening, settings: &Settings, nodes: u64, stop: &StopSignal) -> Option<Vec<JudgedDecision>> {
    let mut searcher = Searcher::new(Settings { algorithm: Algorithm::Best, threads: 1, ..settings.clone() });
    // A review repeats exactly.
    searcher.reseed(1);
    let judged = opening.actions().iter().enumerate().map(|(count, &action)| {
        let before = opening.at(count);
        let mut decide = |only: Option<Action>| {
            let limits = Limits::default().with_nodes(nodes).with_actions(only);
            searcher.decide(&before, &limits, stop, |_| {}).ok().filter(|_| !stop.is_raised())
        };
        let found = decide(None)?;
        // Offers that are decided together may be made in any order.
        let equals =
            if before.stage() == Some(Stage::Offers) { before.most_offers() - before.offers().len() } else { 1 };
        let is_found = found.line().iter().take(equals).any(|&each| each == action);
        let own = if is_found { found.value } else { decide(Some(action))?.value };
        let mark = |best| MoveMark::of(Score::Value(best), Score::Value(own));
        // Before an estimate may cost the player a mark, its action gets the same search that the player's got.
        let best = if mark(found.value).is_some() {
            found.value.min(decide(Some(found.action()))?.value)
        } else {
            found.value
        };
        // While a swap is still to come, a value is too rough for the smallest mark.
        let is_rough = before.after([action]).has_choice_to_come();
        let mark = mark(best).filter(|&mark| mark != MoveMark::Inaccuracy || !is_rough);
        // One good offer is worth no more than the rest allow.
        let own = if equals > 1 { own.min(best) } else { own };
        let [rate, best_rate] = [own, own.max(best)].map(|value| shown_rate(Score::Value(value), false));
        let (player, best) = (opening.colour(before.actor()), if best > own { found.action() } else { action });
        Some(JudgedDecision { before, action, player, rate, best, best_rate, mark })
    });
    judged.collect()
}

impl Review {
    /// One for each action of the opening, if there was a rule and the record gives them all.
    pub fn decisions(&self) -> &[JudgedDecision] {
        &self.decisions
    }

    /// Such as `Kagetsu (direct 4)`, if the game begins with one of renju's 26 standard openings.
    pub fn opening_name(&self) -> Option<String> {
        let (game, start) = (&self.record.game, self.record.game.start());
        let stones: Vec<Cell> = self.moves.iter().take(3).filter_map(|judged| judged.played.action.cell()).collect();
        let is_fresh = *start == Position::empty(start.board(), start.rule());
        standard_name(game.start().board(), stones.try_into().ok().filter(|_| is_fresh)?)
    }

    /// Who took a decision: `Ann (O)`, or `Player 1 (O)`, with the colour that they ended with.
    pub fn decider(&self, decision: &JudgedDecision) -> String {
        match self.record.game.info.names[decision.player.index()].trim() {
            "" => format!(
                "Player {} ({})",
                1 + u8::from(decision.before.actor() == Seat::Second),
                decision.player.capital()
            ),
            _ => wording::player(self, decision.player),
        }
    }

    /// A sentence for each decision with a mark, or one to say that they are not known.
    pub(super) fn opening_verdicts(&self) -> Vec<String> {
        let (game, count) = (&self.record.game, self.moves.iter().filter(|judged| judged.is_in_opening).count());
        if game.opening_rule() != OpeningRule::None && game.opening().is_none() && count > 0 {
            return vec![format!(
                "The record does not give the opening's swaps and offers in full, so moves 1 to {count} get no marks."
            )];
        }
        let verdict =
            |each: &JudgedDecision| Some(format!("{}, {}: {}", self.decider(each), each.label(), each.advice()?));
        self.decisions.iter().filter_map(verdict).collect()
    }
}
