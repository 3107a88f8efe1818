//! The proof itself: one move for the attacker, and an answer to every reply.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Workspace;
use super::lemmas::{Attack, Defence, Win};
use super::parameters::*;
use super::team::{Role, Team};
use super::vct::Vct;
use super::windows::{Stones, Windows};
use super::zone::Zone;
use crate::control::{Counter, Halted};
use crate::game::{Cell, Outcome, Player, Position};
use crate::search::pvs::{Guide, Tolls};
use crate::tactics::{CellSet, Threat, next_key};

/// `None` says only that no win was found.
pub type Attempt<S> = Result<Option<(S, Win)>, Halted>;

pub struct Walk<'a> {
    pub position: Position,
    pub attacker: Player,
    pub guide: Guide<'a>,
    pub team: Arc<Team>,
    /// Whether other threads are walking too.
    pub has_company: bool,
    /// Whether the attacker has been shown to win after some reply in the first position.
    pub has_threat: bool,
    /// What the guide last made of the first position, if the attacker is to move there.
    pub outlook: Option<i32>,
    /// Moves that are known to win, by the key of their position.
    pub known: Vec<(u64, Cell)>,
    /// What a value needs on top of the usual before its move is tried.
    pub caution: f32,
    pub stones: Stones,
    pub vct: Vct,
    pub windows: Windows,
    /// Every empty cell, the farthest from the attacker's stones first.
    outermost: Vec<Cell>,
}

impl<'a> Walk<'a> {
    pub fn new(position: &Position, attacker: Player, means: Workspace<'a>, team: Arc<Team>) -> Self {
        let tolls = Tolls { payer: attacker, four: FOUR_TOLL, threat: THREAT_TOLL, quiet: QUIET_TOLL };
        let guide = Guide::new(position, means.weights, means.table, Some(tolls));
        let (board, windows) = (position.board(), Windows::new(position.board()));
        let mut stones = Stones::new(&windows);
        position.stones().for_each(|(cell, owner)| stones.toggle(cell, owner == attacker, &windows));
        let mut outermost: Vec<Cell> = position.empty_cells().collect();
        let distance = |cell: Cell| stones.attacker.iter().map(|stone| stone.distance(cell)).min();
        outermost.sort_by_cached_key(|&cell| Reverse((distance(cell), board.off_centre(cell))));
        let (position, vct) = (position.clone(), Vct::new(attacker, means.vct_bytes / means.threads));
        Self {
            position,
            attacker,
            guide,
            team,
            has_company: false,
            has_threat: false,
            outlook: None,
            known: Vec::new(),
            caution: 0.0,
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
    pub fn attack(&mut self, counter: &mut Counter) -> Attempt<Attack> {
        counter.visit_promptly()?;
        counter.reach(self.guide.board().ply() + 1);
        let five = self.guide.board().cells_with(self.attacker, Threat::Five).next();
        if let Some(cell) = five {
            return self.try_move(cell, counter);
        }
        if let Some(found) = self.team.lemmas().find(&self.stones, &self.windows) {
            return Ok(Some(found));
        }
        let (board, start) = (self.guide.board(), counter.nodes());
        // A quick win is over before another thread could make use of the claim.
        let _claim =
            (self.has_company && board.quick_win().is_none()).then(|| self.team.claim(board.key(), Role::Proving));
        let found = self.attack_with(board.candidates(board.pressure()), counter)?;
        let nodes = counter.nodes() - start;
        match found {
            Some((attack, win)) if nodes >= LEMMA_NODES || win.size >= LEMMA_SIZE => {
                self.team.learn(&attack, win, &self.stones, nodes).map(Some)
            }
            found => Ok(found),
        }
    }

    /// Whether another thread is refuting this reply, or a mirror image of it.
    fn is_taken(&self, reply: Cell) -> bool {
        let mut images =
            self.stones.symmetries(&self.windows).map(|symmetry| symmetry.apply(self.windows.board, reply));
        images.any(|image| self.team.count(self.key_after(image), Role::Proving) > 0)
    }

    fn key_after(&self, cell: Cell) -> u64 {
        self.guide.board().key_after(cell)
    }

    pub fn try_move(&mut self, cell: Cell, counter: &mut Counter) -> Attempt<Attack> {
        if !self.guide.has_room() {
            return Ok(None);
        }
        let (defences, mut win) = match self.after(cell, |this| this.defend(this.guide.board().empty_cells(), counter))
        {
            Ok(Ok(Some(found))) => found,
            Ok(Err(Halted)) => return Err(Halted),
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
    pub fn defend(&mut self, replies: CellSet, counter: &mut Counter) -> Attempt<Arc<[Defence]>> {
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
            if self.has_company {
                spare &= &open;
                self.work_ahead(cell, &mut spare, counter)?;
            }
            let (covered, plies, attack) = match self.after(cell, |this| this.attack(counter)) {
                Ok(Ok(Some((attack, win)))) => {
                    let covered = win.zone.covered(cell, &open, &self.stones, &self.windows);
                    zone.cover(&covered, &win.zone, &self.stones, &self.windows);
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
    fn work_ahead(&mut self, next: Cell, spare: &mut CellSet, counter: &mut Counter) -> Result<(), Halted> {
        while self.is_taken(next) {
            let Some(cell) = self.guide.in_rising_order(spare).into_iter().rfind(|&cell| !self.is_taken(cell)) else {
                break;
            };
            let done = match self.after(cell, |this| this.attack(counter)).ok().transpose()? {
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
