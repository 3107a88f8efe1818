//! Alpha-beta in negamax form, with the usual speed-ups to switch on one after another. For boards of up to 16 cells.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use crate::book::Database;
use crate::control::{Counter, Halted};
use crate::game::{Cell, GRID, Outcome, Position, Symmetry};

const CELLS: usize = 16;

/// Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speedup {
    None,
    Ordering,
    Table,
    Symmetry,
    Deepening,
    Database,
}

impl Speedup {
    pub const ALL: [(Self, &str); 6] = [
        (Self::None, "plain alpha-beta"),
        (Self::Ordering, "move ordering"),
        (Self::Table, "transposition table"),
        (Self::Symmetry, "symmetry"),
        (Self::Deepening, "iterative deepening"),
        (Self::Database, "endgame database"),
    ];
}

#[derive(Clone, Copy, Zeroable)]
struct Known {
    key: u32,
    /// The plies searched; 0 in an empty slot.
    depth: u8,
    at_least: i8,
    at_most: i8,
    /// As its place in the image that gave the key.
    best: u8,
}

pub struct Stepwise<'s, 'c> {
    speedup: Speedup,
    position: Position,
    database: &'s Database,
    counter: &'s mut Counter<'c>,
    /// The number of lines through each cell.
    lines: [u8; GRID],
    /// For each symmetry in use, where it takes each cell, as a number below 16.
    places: Vec<[u8; GRID]>,
    /// For each of them, the image of the position: two bits for each place.
    keys: [u32; 8],
    table: Vec<Known>,
    met_horizon: bool,
}

impl<'s, 'c> Stepwise<'s, 'c> {
    pub fn new(root: &Position, speedup: Speedup, database: &'s Database, counter: &'s mut Counter<'c>) -> Self {
        let (board, mut lines) = (root.board(), [0; GRID]);
        assert!(board.area() <= CELLS);
        board.windows().flat_map(|window| window.cells()).for_each(|cell| lines[cell.index()] += 1);
        let place = |symmetry: Symmetry| {
            let mut places = [0; GRID];
            (0..).zip(board.cells()).for_each(|(place, cell)| places[symmetry.apply(board, cell).index()] = place);
            places
        };
        let (symmetries, slots) = match speedup {
            // The database answers before a table could.
            Speedup::None | Speedup::Ordering | Speedup::Database => (0, 0),
            _ => (if speedup == Speedup::Table { 1 } else { 8 }, 1 << (board.area() + 4)),
        };
        let places: Vec<_> = Symmetry::all(board).take(symmetries).map(place).collect();
        let (position, table) = (root.clone(), bytemuck::zeroed_vec(slots));
        let mut search =
            Self { speedup, position, database, counter, lines, places, keys: [0; 8], table, met_horizon: false };
        root.stones().for_each(|(cell, player)| search.toggle(cell, player.index()));
        search
    }

    /// 1, 0 or -1, for the side to move.
    pub fn value(&mut self) -> Result<i8, Halted> {
        let mut depth = if self.speedup >= Speedup::Deepening { 1 } else { self.position.empty_count() as u8 };
        loop {
            self.met_horizon = false;
            let value = self.negamax(depth, -1, 1)?;
            if value != 0 || !self.met_horizon {
                return Ok(value);
            }
            depth += 1;
        }
    }

    fn negamax(&mut self, depth: u8, mut alpha: i8, beta: i8) -> Result<i8, Halted> {
        self.counter.visit()?;
        if self.speedup == Speedup::Database
            && let Some(score) = self.database.probe(&self.position)
        {
            return Ok(score.verdict() as i8);
        }
        match self.position.outcome() {
            Some(Outcome::Won(_)) => return Ok(-1),
            Some(Outcome::Drawn) => return Ok(0),
            None if depth == 0 => {
                self.met_horizon = true;
                return Ok(0);
            }
            None => {}
        }
        let slot = self.slot();
        let known =
            slot.map(|slot| self.table[slot.index]).filter(|entry| Some(entry.key) == slot.map(|slot| slot.key));
        let (mut at_least, mut at_most) =
            known.filter(|entry| entry.depth >= depth).map_or((-1, 1), |entry| (entry.at_least, entry.at_most));
        if at_least >= beta || at_least == at_most {
            return Ok(at_least);
        } else if at_most <= alpha {
            return Ok(at_most);
        }
        let (first_alpha, mut value, mut best) = (alpha, i8::MIN, Cell::default());
        for cell in self.moves(slot.zip(known.filter(|entry| entry.depth > 0))) {
            let mover = self.position.to_move().index();
            self.position.play_unchecked(cell);
            self.toggle(cell, mover);
            let child = -self.negamax(depth - 1, -beta, -alpha)?;
            self.toggle(cell, mover);
            self.position.undo(cell);
            if child > value {
                (value, best, alpha) = (child, cell, alpha.max(child));
            }
            if alpha >= beta {
                break;
            }
        }
        if let Some(Slot { index, key, image }) = slot {
            at_least = if value > first_alpha { value } else { at_least };
            at_most = if value < beta { value } else { at_most };
            self.table[index] = Known { key, depth, at_least, at_most, best: self.places[image][best.index()] };
        }
        Ok(value)
    }

    /// When ordered: a win, a block, the table's move, and then the cells on most lines.
    fn moves(&self, known: Option<(Slot, Known)>) -> ArrayVec<Cell, CELLS> {
        let (position, mover) = (&self.position, self.position.to_move());
        if self.speedup < Speedup::Ordering {
            return position.legal_moves().collect();
        }
        let rank = |cell: Cell| {
            let was_best = known.is_some_and(|(slot, entry)| self.places[slot.image][cell.index()] == entry.best);
            Reverse((
                position.wins_at(cell, mover),
                position.wins_at(cell, mover.other()),
                was_best,
                self.lines[cell.index()],
            ))
        };
        let mut ranked: ArrayVec<_, CELLS> = position.legal_moves().map(|cell| (rank(cell), cell)).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, cell)| cell).collect()
    }

    fn toggle(&mut self, cell: Cell, player: usize) {
        for (key, places) in self.keys.iter_mut().zip(&self.places) {
            *key ^= 1 << (2 * usize::from(places[cell.index()]) + player);
        }
    }

    /// Mirror images share the least of their keys.
    fn slot(&self) -> Option<Slot> {
        let (key, image) = self.keys.into_iter().zip(0..self.places.len()).min()?;
        let index = key.wrapping_mul(0x9e37_79b1) >> (u32::BITS - self.table.len().ilog2());
        Some(Slot { index: index as usize, key, image })
    }
}

#[derive(Clone, Copy)]
struct Slot {
    index: usize,
    key: u32,
    image: usize,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::control::StopSignal;
    use crate::eval::{Eval, Score};
    use crate::game::Rule;
    use crate::game::testing::{board, random_position, rng};
    use crate::textbook::{Method, Textbook};

    #[test]
    fn no_speedup_changes_the_value_and_with_none_it_is_the_textbook_search() {
        let mut rng = rng(1);
        let boards = ["3x3", "3x4x3", "2x5x3"].map(board);
        let databases =
            boards.map(|board| Database::build(board, Rule::Freestyle, &mut Counter::with_nodes(u64::MAX)).unwrap());
        for round in 0..120 {
            let position = random_position(boards[round % 3], Rule::Freestyle, 8, &mut rng);
            let textbook = Textbook::new(Method::Alphabeta).with_eval(Eval::Outcome);
            let expected = textbook.run(&position, &StopSignal::default(), |_| {}).unwrap().unwrap();
            for (speedup, name) in Speedup::ALL {
                let counter = &mut Counter::with_nodes(u64::MAX);
                let value = Stepwise::new(&position, speedup, &databases[round % 3], counter).value().unwrap();
                assert_eq!(Score::Value(value.into()), expected.score, "{name}: {position}");
                assert!(speedup != Speedup::None || counter.nodes() == expected.nodes, "{position}");
            }
        }
    }
}
