//! Plays through the strategy of a step, and works out its zone on the way back.

use super::checker::Checker;
use super::finding::{Finding, Teller};
use super::lemma::{Fault, Kind, Lemma, require};
use super::reader::number;
use super::set::Set;
use super::windows::Loads;
use super::zone::{NO_CAP, Zone};
use crate::game::{Cell, Grounds, Outcome, Player, Position};

/// Within one step. Longer games go on in premises.
const MOST_PLIES: usize = 128;

impl<const N: usize> Checker<N> {
    /// Takes a strategy off the front of `bytes`. If it wins the position of `lemma`, this is its zone, and whether
    /// X is out of moves anywhere in it.
    pub fn check_strategy(
        &self,
        lemma: &Lemma<N>,
        by_grounds: bool,
        bytes: &mut &[u8],
        teller: &mut Teller,
    ) -> Result<(Zone<N>, bool), Fault> {
        self.check_sets(lemma)?;
        let Kind::Exact(prover) = lemma.kind else { return Err("a strategy needs a position") };
        let mut replay = Replay {
            checker: self,
            prover,
            by_grounds,
            position: self.position(lemma, prover)?,
            loads: Loads::of(lemma, &self.windows),
            plies: 0,
            no_pass: false,
            bytes,
            teller,
        };
        let zone = if lemma.prover_moves { replay.attack(lemma) } else { replay.defences(lemma) }?;
        require(zone.fits(lemma, &replay.loads), "its position does not fit the zone of its strategy")?;
        Ok((zone, replay.no_pass))
    }
}

struct Replay<'a, 'b, 'c, const N: usize> {
    checker: &'a Checker<N>,
    prover: Player,
    by_grounds: bool,
    position: Position,
    loads: Loads,
    plies: usize,
    no_pass: bool,
    bytes: &'a mut &'b [u8],
    teller: &'a mut Teller<'c>,
}

impl<const N: usize> Replay<'_, '_, '_, N> {
    /// Plays `cell`, and lets `go_on` find the zone after it. There is none if that move wins for the prover.
    fn after(
        &mut self,
        here: &Lemma<N>,
        cell: usize,
        go_on: fn(&mut Self, &Lemma<N>) -> Result<Zone<N>, Fault>,
    ) -> Result<Option<Zone<N>>, Fault> {
        let cells = &self.checker.cells;
        require(cell < cells.len() && Set::of([cell]).is_within(here.empty), "it plays on a cell that is not empty")?;
        require(self.plies < MOST_PLIES, "a line of its strategy is longer than 128 moves")?;
        self.position.play_unchecked(cells[cell]);
        self.plies += 1;
        let zone = match self.position.outcome() {
            None => {
                self.loads.add(cell, here.prover_moves, 1, &self.checker.windows);
                let zone = go_on(self, &here.after(cell))?;
                self.loads.add(cell, here.prover_moves, -1, &self.checker.windows);
                Some(zone)
            }
            Some(Outcome::Won(winner)) if winner == self.prover => {
                self.teller.tell(|| Finding::Over);
                None
            }
            Some(_) => return Err("a game ends without a win for the prover"),
        };
        self.position.undo(cells[cell]);
        self.plies -= 1;
        Ok(zone)
    }

    fn attack(&mut self, here: &Lemma<N>) -> Result<Zone<N>, Fault> {
        let (checker, entry) = (self.checker, number(self.bytes)?);
        if entry % 2 == 1 {
            let premise = (entry >> 4, entry >> 1 & 7);
            let zone = checker.zone_of_premise(premise, here)?;
            self.no_pass |= checker.rests_on_no_pass(premise);
            self.teller.tell(|| checker.finding(premise));
            return require(zone.fits(here, &self.loads), "a position does not fit the zone of its premise")
                .map(|()| zone);
        }
        let (index, windows) = (entry / 2, &checker.windows);
        let next = self.after(here, index, Self::defences)?;
        let (cell, position) = (checker.cells[index], &self.position);
        self.teller.tell(|| Finding::Move(cell));
        let Some(next) = next else {
            let mut zone = Zone::unrestricted(here.prover, windows);
            let ends = position.open_ends(cell, self.prover).map(|end| position.board().number(end));
            zone.empty = Set::of(ends.chain([index]));
            return Ok(zone);
        };
        let mut zone = next.before_move(index, windows);
        if position.mover_can_foul() && self.by_grounds {
            self.rest_on_grounds(&mut zone, here, cell);
        } else if position.mover_can_foul() {
            // Whether a three is true can depend on any stone. Other fouls need a stone on the move's lines to go.
            if position.looks_like_double_three(cell) {
                return Ok(Zone::exact(here, windows));
            }
            let through = windows.through(index).map(|window| windows.all[window]);
            zone.kept = through.fold(zone.kept, |kept, window| kept | window & here.opponent);
        }
        Ok(zone)
    }

    fn defences(&mut self, here: &Lemma<N>) -> Result<Zone<N>, Fault> {
        let windows = &self.checker.windows;
        let mut zone = self.without_fives(here)?;
        // The opponent's stones count as replies too: in another position, those cells may be empty.
        let (mut open, mut has_foul, mut beats_a_pass) = (here.empty | here.opponent, false, false);
        let count = number(self.bytes)?;
        for _ in 0..count {
            let reply = number(self.bytes)?;
            let next = self.after(here, reply, Self::attack)?;
            let mut covered = Set::of([reply]);
            match next {
                None => {
                    has_foul = true;
                    self.rest_on_grounds(&mut zone, here, self.checker.cells[reply]);
                }
                Some(next) => {
                    if !next.kept.meets(covered) {
                        beats_a_pass = true;
                        covered = open - next.empty;
                        self.loads.reaching(&next.caps, 0, |full| covered = covered - windows.all[full]);
                    }
                    zone.cover(covered, (here.empty | here.opponent) - covered, &next, windows);
                }
            }
            self.teller
                .tell(|| Finding::Answers((covered & open).cells().map(|cell| self.checker.cells[cell]).collect()));
            open = open - covered;
        }
        self.teller.tell(|| Finding::Replies(count));
        require(!open.meets(here.empty), "a reply has no answer")?;
        zone.kept = zone.kept | open;
        self.no_pass |= self.position.is_out_of_moves();
        // In another position the foul may be fair, or X may be out of moves.
        Ok(if has_foul && !(self.by_grounds && beats_a_pass) { Zone::exact(here, windows) } else { zone })
    }

    /// Narrows `zone` to where X's move on `cell` is as fair, or as foul, as it is `here`.
    fn rest_on_grounds(&self, zone: &mut Zone<N>, here: &Lemma<N>, cell: Cell) {
        let (Grounds { fixed, quiet }, board) = (self.position.grounds(cell), self.position.board());
        let fixed = Set::of(fixed.into_iter().map(|cell| board.number(cell)));
        (zone.empty, zone.kept) = (zone.empty | fixed & here.empty, zone.kept | fixed & here.opponent);
        for window in quiet.into_iter().flat_map(|cell| self.checker.windows.through(board.number(cell))) {
            if self.loads.opponent[window] < 2 {
                zone.caps[window] = zone.caps[window].min(1);
            }
        }
    }

    /// The zone in which no move of the opponent wins at once.
    fn without_fives(&self, here: &Lemma<N>) -> Result<Zone<N>, Fault> {
        let (checker, most) = (self.checker, self.position.board().k() as i8 - 2);
        let caps = self.loads.prover.iter().map(|&own| if own > 0 { NO_CAP } else { most }).collect();
        let (mut zone, mut nearly_full) =
            (Zone { prover: here.prover, empty: Set::NONE, kept: Set::NONE, caps }, Vec::new());
        self.loads.reaching(&zone.caps, 1, |index| nearly_full.push(index));
        for index in nearly_full {
            zone.caps[index] = NO_CAP;
            // The run would be too long, or blocked, and more stones on its line cannot mend that.
            let wins = |cell: usize| self.position.wins_at(checker.cells[cell], self.prover.other());
            require(!(checker.windows.all[index] & here.empty).cells().any(wins), "the opponent can win at once")?;
            zone.kept = zone.kept | checker.lines[index] & here.opponent;
        }
        Ok(zone)
    }
}
