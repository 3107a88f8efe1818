//! Chooses the attacker's move. The harder the proof after it looks, the longer the search for a better one.

use std::time::Duration;

use super::lemmas::Attack;
use super::parameters::*;
use super::team::{Progress, Role};
use super::walk::{Attempt, Walk};
use crate::control::{Budget, Counter, Halted};
use crate::eval::Score;
use crate::game::Cell;
use crate::search::Tuning;
use crate::tactics::{CellSet, Pressure, Threat};

/// How often a thread looks whether another has chosen.
const POLL: Duration = Duration::from_micros(50);

impl Walk<'_> {
    /// A win by one of `candidates`.
    pub fn attack_with(&mut self, candidates: CellSet, counter: &mut Counter) -> Attempt<Attack> {
        let (board, mut untried) = (self.guide.board(), candidates);
        let (key, pressure) = (board.key(), board.pressure());
        let five = board.cells_with(self.attacker, Threat::Five).find(|&cell| candidates.contains(cell));
        let known = self.known.iter().find(|known| known.0 == key).map(|known| known.1);
        // A five that the caller has ruled out is still a threat, and the quicker one.
        if board.count(self.attacker, Threat::Five) == 0 && pressure != Pressure::Free {
            untried &= &board.candidates(pressure);
        }
        let evident = match five.or(known).or_else(|| Some(board.quick_win()?.0)) {
            None if pressure != Pressure::Forced && self.team.trial(key).is_none() => {
                self.guide.evident_win(counter)?
            }
            evident => evident,
        };
        if let Some(cell) = evident.filter(|&cell| untried.contains(cell)) {
            if let Some(found) = self.try_move(cell, counter)? {
                return Ok(Some(found));
            }
            untried.toggle_if(cell, true);
        }
        let mut moves: Vec<Cell> =
            untried.iter().filter(|&cell| !self.guide.board().is_foul(cell, self.attacker)).collect();
        while moves.len() > 1 {
            let Some((cell, searched)) = self.choose(&moves, counter)? else { return Ok(None) };
            let budget =
                Budget::nodes((searched as f32 * PATIENCE * PATIENCE_PER_DOUBLING.powi(doublings(searched))) as u64);
            match counter.within(budget, |counter| self.try_move(cell, counter)) {
                Ok(Some(found)) => {
                    self.caution = (self.caution - CAUTION_FALL).max(0.0);
                    return Ok(Some(found));
                }
                Ok(None) => moves.retain(|&other| other != cell),
                Err(Halted) if self.team.log.is_full() => return Err(Halted),
                // Its lemmas stay, in case a longer search chooses it again.
                Err(Halted) => {
                    counter.check()?;
                    self.caution = (self.caution + CAUTION_RISE).min(MOST_CAUTION);
                }
            }
            self.team.give_up(key, (cell, searched));
        }
        moves.first().map_or(Ok(None), |&only| self.try_move(only, counter))
    }

    /// The move to try, and the nodes that went into the choice. There is none if the search has nothing more to find.
    fn choose(&mut self, moves: &[Cell], counter: &mut Counter) -> Result<Option<(Cell, u64)>, Halted> {
        let (key, team) = (self.guide.board().key(), self.team.clone());
        let mut waiting = None;
        let _choosing = loop {
            if let Some(trial) = team.trial(key).filter(|trial| moves.contains(&trial.0)) {
                return Ok(Some(trial));
            }
            if let Some(claim) = team.claim_alone(key, Role::Choosing) {
                break claim;
            }
            // The thread that is choosing puts this one's core to use.
            waiting.get_or_insert_with(|| team.claim(key, Role::Waiting));
            std::thread::sleep(POLL);
            counter.check()?;
        };
        drop(waiting);
        let mut progress = team.progress(key).unwrap_or_default();
        let chosen = self.search_until_sure(moves, &mut progress, counter);
        progress.trial = chosen.unwrap_or_default().map(|cell| (cell, progress.searched));
        team.note(key, progress);
        chosen.map(|_| progress.trial)
    }

    fn search_until_sure(
        &mut self,
        moves: &[Cell],
        progress: &mut Progress,
        counter: &mut Counter,
    ) -> Result<Option<Cell>, Halted> {
        while progress.searched < u64::MAX {
            let nodes = progress.searched.saturating_mul(SEARCH_GROWTH - 1).max(FIRST_SEARCH_NODES);
            let is_doubtful = progress.value.is_some_and(|value| value < DOUBTFUL_VALUE);
            let share = if is_doubtful || progress.value.is_none() { VCT_SHARE } else { PROMISING_VCT_SHARE };
            let threat = self.vct.find(&mut self.guide, self.stones.keys[0], (nodes as f32 * share) as u64, counter)?;
            // A VCT may be false, and would be proposed for ever.
            let threat = threat.filter(|&cell| moves.contains(&cell) && Some(cell) != progress.given_up);
            let start = counter.nodes();
            let proposal = threat
                .map_or_else(|| self.propose(moves, nodes, is_doubtful, counter), |cell| Ok((cell, Score::Win(0))));
            progress.searched =
                progress.searched.saturating_add(if proposal.is_ok() { nodes } else { counter.nodes() - start });
            let (cell, score) = proposal?;
            progress.value = Some(score.value().0);
            if self.guide.board().ply() == 0 {
                self.outlook = progress.value;
            }
            let needed = SURE_VALUE + self.caution as i32 - VALUE_PER_DOUBLING * doublings(progress.searched);
            if score.value().0 >= needed.max(LEAST_VALUE) {
                return Ok(Some(cell));
            }
            if matches!(score, Score::Loss(_)) {
                break;
            }
        }
        Ok(None)
    }

    fn propose(
        &mut self,
        moves: &[Cell],
        nodes: u64,
        is_doubtful: bool,
        counter: &mut Counter,
    ) -> Result<(Cell, Score), Halted> {
        let tuning = if is_doubtful { &Tuning::THOROUGH } else { &Tuning::BEST };
        let (key, mut done) = (self.guide.board().key(), 0);
        // It looks now and then whether other threads have come to wait.
        while self.has_company && nodes - done >= 2 * SHARED_SEARCH_NODES {
            if let waiting @ 1.. = self.team.count(key, Role::Waiting) {
                return self.guide.propose_on_threads(
                    &self.position,
                    moves,
                    nodes - done,
                    tuning,
                    waiting + 1,
                    counter,
                );
            }
            let part = done.clamp(SHARED_SEARCH_NODES, (nodes / 4).max(SHARED_SEARCH_NODES));
            if 2 * part > nodes - done {
                break;
            }
            let found = self.guide.propose(moves, part, tuning, counter)?;
            if found.1.mate().is_some() {
                return Ok(found);
            }
            done += part;
        }
        self.guide.propose(moves, nodes - done, tuning, counter)
    }
}

fn doublings(searched: u64) -> i32 {
    (searched / FIRST_SEARCH_NODES).ilog2() as i32
}
