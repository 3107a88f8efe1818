//! Wins that need no search, and the only moves that answer a threat.

use arrayvec::ArrayVec;

use super::{CellSet, Shape, Threat, ThreatBoard};
use crate::game::{Cell, Direction, Player};

/// What the side to move must attend to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressure {
    Free,
    /// The opponent is about to make an open four, or a four with an open three.
    Threatened,
    /// The opponent is about to win.
    Forced,
}

impl ThreatBoard {
    /// A move with which the side to move wins in 1, 3 or 5 plies, and that number.
    #[inline(always)]
    pub fn quick_win(&self) -> Option<(Cell, usize)> {
        let (us, them) = (self.to_move(), self.to_move().other());
        if self.count(us, Threat::Five) > 0 {
            return self.cells_with(us, Threat::Five).next().map(|cell| (cell, 1));
        }
        if self.count(them, Threat::Five) > 0 {
            return None;
        }
        if self.count(us, Threat::OpenFour) > 0 {
            return self.cells_with(us, Threat::OpenFour).next().map(|cell| (cell, 3));
        }
        if let Some(cell) = self.sure_four_threes(us).next() {
            return Some((cell, 5));
        }
        // Only a four is quick enough to interrupt a double three.
        if self.count(us, Threat::DoubleThree) > 0 && self.count(them, Threat::Four) == 0 {
            let cell = self.empty_cells().iter().find(|&cell| self.pattern(cell, us).is(Threat::DoubleThree));
            return cell.map(|cell| (cell, 5));
        }
        None
    }

    /// The four-threes whose four cannot be blocked with a four, and whose three is true.
    #[inline(always)]
    fn sure_four_threes(&self, player: Player) -> impl Iterator<Item = Cell> {
        let possible = self.count(player, Threat::FourThree) > 0;
        possible.then(|| self.cells_with(player, Threat::FourThree)).into_iter().flatten().filter(move |&cell| {
            self.blocks_of_four(cell, player).all(|block| !self.pattern(block, player.other()).makes_four())
                && (!self.can_foul(player) || self.has_fair_openers(cell))
        })
    }

    /// Under renju: whether X may open the three that it makes at `cell`, wherever O adds stones. They can only take
    /// shapes away, so it is enough that no opener has a four or two threes on its other lines.
    fn has_fair_openers(&self, cell: Cell) -> bool {
        let shape = |cell, direction| self.shape(cell, Player::X, direction);
        let Some(along) = Direction::ALL.into_iter().find(|&way| shape(cell, way).is_open_three()) else {
            return false;
        };
        let near = [-3, -2, -1, 1, 2, 3].into_iter().filter_map(|steps| self.board().step(cell, along, steps));
        near.filter(|&opener| shape(opener, along) >= Shape::OpenThree).all(|opener| {
            let others = Direction::ALL.into_iter().filter(|&way| way != along).map(|way| shape(opener, way));
            others.clone().all(|shape| shape < Shape::Four) && others.filter(|shape| shape.is_open_three()).count() < 2
        })
    }

    /// The cells that would block the four that `player` makes at `cell`.
    fn blocks_of_four(&self, cell: Cell, player: Player) -> impl Iterator<Item = Cell> {
        let directions = Direction::ALL.into_iter().filter(move |&way| self.shape(cell, player, way) == Shape::Four);
        directions.flat_map(move |direction| self.spoilers(cell, player, direction))
    }

    #[inline(always)]
    pub fn pressure(&self) -> Pressure {
        let them = self.to_move().other();
        if self.count(them, Threat::Five) > 0 {
            Pressure::Forced
        } else if self.count(them, Threat::OpenFour) > 0 || self.sure_four_threes(them).next().is_some() {
            Pressure::Threatened
        } else {
            Pressure::Free
        }
    }

    /// The moves worth trying. Under pressure, every move left out loses; fouls are not yet left out.
    pub fn candidates(&self, pressure: Pressure) -> CellSet {
        let (us, them) = (self.to_move(), self.to_move().other());
        match pressure {
            Pressure::Free => {
                let near = self.near_stones();
                if near.is_empty() { self.empty_cells() } else { near }
            }
            Pressure::Forced => self.answers(self.cells_with(them, Threat::Five), Shape::Five),
            Pressure::Threatened => {
                let mut moves = self.answers(self.cells_with(them, Threat::OpenFour), Shape::Four);
                self.sure_four_threes(them).for_each(|cell| moves &= &self.answers_to_four_three(cell));
                moves |= self.fours(us);
                moves
            }
        }
    }

    /// With no pressure: the likely answers to a four-three that may not be a sure one. A proof cannot rest on them.
    pub fn answers_to_likely_four_three(&self) -> Option<CellSet> {
        let (us, them) = (self.to_move(), self.to_move().other());
        let mut threats = self.cells_with(them, Threat::FourThree).filter(|_| self.can_foul(them));
        let mut moves = self.answers_to_four_three(threats.next()?);
        threats.for_each(|cell| moves &= &self.answers_to_four_three(cell));
        moves |= self.fours(us);
        Some(moves)
    }

    /// The empty cells that are no candidates when there is no pressure.
    pub fn remote_cells(&self) -> CellSet {
        let mut remote = self.empty_cells();
        self.candidates(Pressure::Free).iter().for_each(|cell| remote.toggle_if(cell, true));
        remote
    }

    /// The moves that stop the opponent from winning at once: its cell, or under caro an end of one of its lines.
    #[inline(always)]
    pub fn blocks_of_five(&self) -> ArrayVec<Cell, 9> {
        let them = self.to_move().other();
        if self.rule().ends_can_block() {
            return self.candidates(Pressure::Forced).iter().collect();
        }
        self.cells_with(them, Threat::Five).take(usize::from(self.count(them, Threat::Five) == 1)).collect()
    }

    /// The cells that spoil all of the opponent's `threats`, each of which rests on shapes from `weakest` up.
    fn answers(&self, threats: impl Iterator<Item = Cell>, weakest: Shape) -> CellSet {
        let mut each = threats.map(|threat| self.answers_to(threat, weakest));
        let mut common = each.next().unwrap_or_else(|| self.empty_cells());
        each.for_each(|answers| common &= &answers);
        common
    }

    fn answers_to(&self, threat: Cell, weakest: Shape) -> CellSet {
        let them = self.to_move().other();
        let mut answers = CellSet::default();
        answers.insert(threat);
        for direction in Direction::ALL.into_iter().filter(|&way| self.shape(threat, them, way) >= weakest) {
            self.spoilers(threat, them, direction).for_each(|cell| answers.insert(cell));
        }
        answers
    }

    /// Spoil the four or the three, or arrange that the forced block will itself be a four.
    fn answers_to_four_three(&self, threat: Cell) -> CellSet {
        let us = self.to_move();
        let mut answers = self.answers_to(threat, Shape::OpenThree);
        let reach = self.board().k() as i32;
        for block in self.blocks_of_four(threat, us.other()) {
            for direction in Direction::ALL.into_iter().filter(|&way| self.shape(block, us, way) >= Shape::Three) {
                let line = (-reach..=reach).filter_map(|steps| self.board().step(block, direction, steps));
                line.filter(|&cell| self.shape(cell, us, direction) >= Shape::Three)
                    .for_each(|cell| answers.insert(cell));
            }
        }
        answers
    }
}
