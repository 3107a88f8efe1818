//! The proof itself: one move for the attacker, and an answer to every reply.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Workspace;
use super::lemmas::{Attack, Defence, Win};
use super::parameters::*;
use super::team::{Claim, Team};
use super::vct::Vct;
use super::windows::{Stones, Windows};
use super::zone::Zone;
use crate::control::{Counter, Halted};
use crate::eval::Score;
use crate::game::{Cell, Outcome, Player, Position};
use crate::search::pvs::Guide;
use crate::tactics::{CellSet, Pressure, Threat, next_key};

/// `None` says only that no win was found.
pub type Attempt<S> = Result<Option<(S, Win)>, Halted>;

/// How hard to look for the attacker's moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Effort {
    /// The most for one search of the guide.
    pub nodes: u64,
    /// How many moves of one line may be tried although no win has been seen behind them.
    pub guesses: usize,
}

pub struct Walk<'a> {
    pub position: Position,
    pub attacker: Player,
    pub guide: Guide<'a>,
    pub style: &'static Style,
    pub team: Arc<Team>,
    /// Whether other threads are walking too.
    pub has_company: bool,
    /// Whether the attacker has been shown to win after some reply in the first position.
    pub has_threat: bool,
    /// What the guide last made of the first position, if the attacker is to move there.
    pub outlook: Option<i32>,
    /// The moves that were being tried when it was halted, by the key of their position. It goes on with them.
    interrupted: Vec<(u64, Cell, Effort)>,
    /// Moves that are known to win, by the key of their position.
    known: Vec<(u64, Cell)>,
    stones: Stones,
    vct: Vct,
    windows: Windows,
    /// Every empty cell, the farthest from the attacker's stones first.
    outermost: Vec<Cell>,
}

impl<'a> Walk<'a> {
    pub fn new(position: &Position, attacker: Player, means: Workspace<'a>, team: Arc<Team>) -> Self {
        let style = if position.stone_count() > OPENING_STONES { &MIDDLE_GAME } else { &OPENING };
        let guide = Guide::new(position, means.weights, &style.tuning, means.table);
        let (board, windows) = (position.board(), Windows::new(position.board()));
        let mut stones = Stones::new(&windows);
        position.stones().for_each(|(cell, owner)| stones.toggle(cell, owner == attacker, &windows));
        let mut outermost: Vec<Cell> = position.empty_cells().collect();
        let distance = |cell: Cell| stones.attacker.iter().map(|stone| stone.distance(cell)).min();
        outermost.sort_by_cached_key(|&cell| Reverse((distance(cell), board.off_centre(cell))));
        let (position, vct) = (position.clone(), Vct::new(attacker, style, means.vct_bytes / means.threads));
        Self {
            position,
            attacker,
            guide,
            style,
            team,
            has_company: false,
            has_threat: false,
            outlook: None,
            interrupted: Vec::new(),
            known: Vec::new(),
            stones,
            vct,
            windows,
            outermost,
        }
    }

    /// Takes the attacker's moves in `line`, a win from the first position, before any others.
    pub fn follow(&mut self, line: &[Cell]) {
        let mut key = self.guide.board().key();
        for (&cell, player) in line.iter().zip([self.attacker, self.attacker.other()].into_iter().cycle()) {
            self.known.push((key, cell));
            key = next_key(key, cell, player);
        }
    }

    /// Runs `work` after `cell`, or says how that move ends the game.
    fn after<T>(&mut self, cell: Cell, work: impl FnOnce(&mut Self) -> T) -> Result<T, Outcome> {
        let is_attackers = self.position.to_move() == self.attacker;
        self.position.play_unchecked(cell);
        let result = self.position.outcome().map_or(Ok(()), Err).map(|()| {
            self.guide.play(cell);
            self.stones.toggle(cell, is_attackers, &self.windows);
            let result = work(self);
            self.stones.toggle(cell, is_attackers, &self.windows);
            self.guide.undo();
            result
        });
        self.position.undo(cell);
        result
    }

    /// A win for the attacker, who is to move.
    pub fn attack(&mut self, effort: Effort, counter: &mut Counter) -> Attempt<Attack> {
        counter.visit_promptly()?;
        counter.reach(self.guide.board().ply() + 1);
        let five = self.guide.board().cells_with(self.attacker, Threat::Five).next();
        if let Some(cell) = five {
            return self.try_move(cell, effort, counter);
        }
        if let Some(found) = self.team.lemmas().find(&self.stones, &self.windows) {
            return Ok(Some(found));
        }
        let (board, start) = (self.guide.board(), counter.nodes());
        let (key, candidates) = (board.key(), board.candidates(board.pressure()));
        if self.has_company && self.team.has_failed(key, effort) {
            return Ok(None);
        }
        self.claiming((key, None), |this| {
            let found = this.attack_with(candidates, effort, counter)?;
            let nodes = counter.nodes() - start;
            let was_dear = nodes >= LEMMA_NODES;
            match found {
                Some((attack, win)) if was_dear || win.size >= LEMMA_SIZE => {
                    this.team.learn(&attack, win, &this.stones, nodes).map(Some)
                }
                None if was_dear && this.has_company => {
                    this.team.note_failure(key, effort);
                    Ok(None)
                }
                found => Ok(found),
            }
        })
    }

    fn claiming<T>(&mut self, claim: Claim, work: impl FnOnce(&mut Self) -> T) -> T {
        if !self.has_company {
            return work(self);
        }
        self.team.claim(claim);
        let result = work(self);
        self.team.release(claim);
        result
    }

    /// The move that another thread is trying here, if any.
    fn others_move(&self) -> Option<(Cell, Effort)> {
        self.has_company.then(|| self.team.move_tried(self.guide.board().key()))?
    }

    /// Whether another thread is refuting this reply.
    fn is_taken(&self, reply: Cell) -> bool {
        self.has_company && self.team.is_claimed(self.key_after(reply))
    }

    fn key_after(&self, cell: Cell) -> u64 {
        self.guide.board().key_after(cell)
    }

    /// Tries the likeliest of `candidates` in turn. Threats alone are the cheapest way to find one, then a short search,
    /// and so on with more and more nodes.
    pub fn attack_with(&mut self, candidates: CellSet, effort: Effort, counter: &mut Counter) -> Attempt<Attack> {
        let (board, mut untried) = (self.guide.board(), candidates);
        let five = board.cells_with(self.attacker, Threat::Five).find(|&cell| candidates.contains(cell));
        let (known, pressure) = (self.known.iter().copied().find(|known| known.0 == board.key()), board.pressure());
        // A five that the caller has ruled out is still a threat, and the quicker one.
        if board.count(self.attacker, Threat::Five) == 0 && pressure != Pressure::Free {
            untried &= &board.candidates(pressure);
        }
        let key = board.key();
        let resumed = self.interrupted.extract_if(.., |tried| tried.0 == key).last();
        if let Some((cell, effort)) = self.others_move().or(resumed.map(|(_, cell, effort)| (cell, effort))) {
            if let Some(found) = self.try_move(cell, effort, counter)? {
                return Ok(Some(found));
            }
            untried.toggle_if(cell, untried.contains(cell));
        }
        let evident = match five.or(known.map(|known| known.1)) {
            None if pressure != Pressure::Forced => self.guide.evident_win(counter)?,
            evident => evident,
        };
        if let Some(cell) = evident.filter(|&cell| untried.contains(cell)) {
            if let Some(found) = self.try_move(cell, effort, counter)? {
                return Ok(Some(found));
            }
            untried.toggle_if(cell, true);
        }
        let mut moves: Vec<Cell> =
            untried.iter().filter(|&cell| !self.guide.board().is_foul(cell, self.attacker)).collect();
        if let [only] = moves[..] {
            return self.try_move(only, effort, counter);
        }
        let (mut nodes, mut failures, mut last) = (FIRST_PROPOSAL_NODES.min(effort.nodes), 0, None);
        while !moves.is_empty() && failures < PROPOSALS {
            let threat = self.vct.find(
                &mut self.guide,
                self.stones.keys[0],
                (nodes as f32 * self.style.vct_shares[usize::from(effort.nodes >= self.style.guessing_effort)]) as u64,
                counter,
            )?;
            let (cell, score) = match threat.filter(|cell| moves.contains(cell)) {
                Some(cell) => (cell, Score::Win(0)),
                None => self.propose(&moves, nodes, counter)?,
            };
            if self.guide.board().ply() == 0 && failures == 0 {
                self.outlook = Some(score.value().0);
            }
            let is_steady = last.replace(cell) == Some(cell) && nodes >= STEADY_NODES;
            let sure_value = if is_steady { self.style.steady_value } else { self.style.sure_value };
            let (is_last, may_be_sure) = (nodes >= effort.nodes, nodes >= SURE_NODES && effort.guesses > 0);
            nodes = nodes.saturating_mul(EFFORT_GROWTH).min(effort.nodes);
            // Another thread may have made up its mind first.
            let others = self.others_move().filter(|(cell, _)| moves.contains(cell));
            let (cell, guesses) = match score {
                _ if let Some((cell, effort)) = others => (cell, effort.guesses),
                Score::Win(_) => (cell, effort.guesses),
                Score::Value(value) if !(is_last || may_be_sure && value >= sure_value) => continue,
                Score::Value(value) if value >= self.style.promising_value && effort.guesses > 0 => {
                    (cell, effort.guesses - 1)
                }
                _ => break,
            };
            if let Some(found) = self.try_move(cell, Effort { guesses, ..effort }, counter)? {
                return Ok(Some(found));
            }
            moves.retain(|&other| other != cell);
            failures += 1;
        }
        Ok(None)
    }

    /// The guide's choice; or, if it is nearly as good, the move that has won in a like position.
    fn propose(&mut self, moves: &[Cell], nodes: u64, counter: &mut Counter) -> Result<(Cell, Score), Halted> {
        let best = self.guide.propose(moves, nodes, counter)?;
        let hint = self.team.lemmas().hint(&self.stones, &self.windows);
        let (Score::Value(value), Some(hint)) = (best.1, hint) else {
            return Ok(best);
        };
        if value < HINT_VALUE || hint == best.0 || !moves.contains(&hint) {
            return Ok(best);
        }
        let familiar = self.guide.propose(&[hint], nodes / 2, counter)?;
        Ok(if familiar.1.value().0 as f32 >= self.style.hint_share * value as f32 { familiar } else { best })
    }

    fn try_move(&mut self, cell: Cell, effort: Effort, counter: &mut Counter) -> Attempt<Attack> {
        if !self.guide.has_room() {
            return Ok(None);
        }
        let (claim, defend) = ((self.guide.board().key(), Some((cell, effort))), |this: &mut Self| {
            this.defend(this.guide.board().empty_cells(), effort, counter)
        });
        let (defences, mut win) = match self.claiming(claim, |this| this.after(cell, defend)) {
            Ok(Ok(Some(found))) => found,
            Ok(Err(Halted)) => {
                self.interrupted.extend(self.style.resumes.then_some((claim.0, cell, effort)));
                return Err(Halted);
            }
            Err(Outcome::Won(winner)) if winner == self.attacker => {
                let mut zone = Zone::unrestricted(&self.windows);
                zone.empty = CellSet::of(self.position.open_ends(cell, self.attacker).chain([cell]));
                return Ok(Some((Attack::Move(cell, Arc::default()), Win { zone, first: cell, plies: 1, size: 0 })));
            }
            _ => return Ok(None),
        };
        win.zone.take_back(cell, &self.windows);
        if self.position.mover_can_foul() {
            win.zone.rest_on(self.position.grounds(cell), &self.stones, &self.windows);
        }
        Ok(Some((Attack::Move(cell, defences), Win { first: cell, plies: win.plies + 1, ..win })))
    }

    /// A win against each of the defender's `replies`. Its zone holds only if those are all the empty cells.
    pub fn defend(&mut self, replies: CellSet, effort: Effort, counter: &mut Counter) -> Attempt<Arc<[Defence]>> {
        if self.guide.board().cells_with(self.attacker.other(), Threat::Five).any(|cell| replies.contains(cell)) {
            return Ok(None);
        }
        // Such a win needs a caveat, which the solver alone can give.
        if self.position.is_out_of_moves() {
            return Ok(None);
        }
        // The defender's stones count as replies too: in another position, those cells may be empty.
        let mut open = replies;
        open |= &self.stones.defender;
        let (mut zone, mut size, mut beats_a_pass) = (Zone::without_fives(&self.stones, &self.windows), 0, false);
        let (mut defences, mut likeliest, mut key_point, mut spare) = (Vec::new(), Vec::new(), None, replies);
        while let Some(cell) = key_point
            .take()
            .or_else(|| self.next_reply(&(open - &self.stones.defender), defences.len(), &mut likeliest))
        {
            // The first reply shows which others need a proof at all, so every thread helps with it, once it has a move.
            if self.has_company && (!defences.is_empty() || self.team.move_tried(self.key_after(cell)).is_none()) {
                spare &= &open;
                self.work_ahead(cell, &mut spare, effort, counter)?;
            }
            let (covered, plies, attack) = match self.after(cell, |this| this.attack(effort, counter)) {
                Ok(Ok(Some((attack, win)))) => {
                    let covered = win.zone.covered(cell, &open, &self.stones, &self.windows);
                    zone.cover(&covered, &win.zone, &self.windows);
                    size += win.size;
                    beats_a_pass |= !win.zone.kept.contains(cell);
                    // The first threat's own cell is a reply that every position in the zone has, for its main line.
                    key_point = Some(win.first).filter(|&first| defences.is_empty() && open.contains(first));
                    (covered, win.plies + 1, Some(attack))
                }
                Ok(Err(Halted)) => return Err(Halted),
                Err(Outcome::Won(winner)) if winner == self.attacker => {
                    zone.rest_on(self.position.grounds(cell), &self.stones, &self.windows);
                    (CellSet::of([cell]), 1, None)
                }
                _ => return Ok(None),
            };
            self.has_threat |= self.guide.board().ply() == 0;
            open = open - &covered;
            defences.push(Defence { cell, plies, attack });
        }
        zone.kept |= &open;
        // In another position X might be out of moves.
        if !beats_a_pass && defences.iter().any(|defence| defence.attack.is_none()) {
            zone = Zone::exact(self.guide.board().empty_cells(), &self.stones, &self.windows);
        }
        let Some(&Defence { cell: first, plies, .. }) = defences.iter().max_by_key(|defence| defence.plies) else {
            return Ok(None);
        };
        size += defences.len();
        Ok(Some((defences.into(), Win { zone, first, plies, size })))
    }

    /// While another thread refutes the `next` reply, refutes some of the later ones. Their lemmas wait for their turn,
    /// since a zone depends on the order of the replies. `spare` are those that have not been looked at.
    fn work_ahead(
        &mut self,
        next: Cell,
        spare: &mut CellSet,
        effort: Effort,
        counter: &mut Counter,
    ) -> Result<(), Halted> {
        while self.is_taken(next) {
            let Some(cell) = self.guide.in_rising_order(spare).into_iter().rfind(|&cell| !self.is_taken(cell)) else {
                break;
            };
            let done = match self.after(cell, |this| this.attack(effort, counter)).ok().transpose()? {
                Some(Some((_, win))) => win.zone.covered(cell, spare, &self.stones, &self.windows),
                // The move that led here has most likely failed.
                Some(None) => *spare,
                None => CellSet::default(),
            };
            *spare = *spare - &done - &CellSet::of([cell]);
        }
        Ok(())
    }

    /// Which of the `open` replies to refute next, after `done` others. `likeliest` keeps their order, last first.
    fn next_reply(&mut self, open: &CellSet, done: usize, likeliest: &mut Vec<Cell>) -> Option<Cell> {
        // A remote reply is like a pass: the win after it is the quickest, and covers the most.
        let (loads, windows) = (&self.stones.loads, &self.windows);
        let is_remote = |&cell: &Cell| open.contains(cell) && windows.through(cell).all(|window| loads[window] == 0);
        let wants_pass = done == 0 || done < PASSES && 2 * open.len() > self.position.empty_count();
        if wants_pass && let Some(cell) = self.outermost.iter().copied().find(is_remote) {
            return Some(cell);
        }
        if likeliest.is_empty() {
            *likeliest = self.guide.in_rising_order(open);
        }
        std::iter::from_fn(|| likeliest.pop()).find(|&cell| open.contains(cell))
    }
}
