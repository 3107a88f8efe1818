//! The tree of any position, under any rule, to any depth.

use super::tree::{BoardTree, Tree};
use crate::eval::{Eval, Heuristic, Value};
use crate::game::{Cell, MoveCursor, Player, Position};

pub struct AnyBoard {
    position: Position,
    heuristic: Heuristic,
    max_player: Player,
    depth: usize,
    root_moves: Vec<Cell>,
    path: Vec<Cell>,
    /// For each ply, the best line below the node being searched there, last move first.
    lines: Vec<Vec<Cell>>,
    met_horizon: bool,
}

#[derive(Clone, Copy)]
pub enum Moves {
    Root { next: usize },
    Inner(MoveCursor),
}

impl AnyBoard {
    pub fn new(position: &Position, root_moves: Vec<Cell>, eval: Eval, depth: usize) -> Self {
        Self {
            position: position.clone(),
            heuristic: Heuristic::new(eval, position.board()),
            max_player: position.to_move(),
            depth,
            root_moves,
            path: Vec::new(),
            lines: vec![Vec::new(); depth.min(position.empty_count()) + 1],
            met_horizon: false,
        }
    }
}

impl Tree for AnyBoard {
    type Move = Cell;
    type Moves = Moves;

    #[inline(always)]
    fn leaf_value(&mut self) -> Option<Value> {
        self.lines[self.path.len()].clear();
        if let Some(outcome) = self.position.outcome() {
            return Some(self.heuristic.eval().of_outcome(outcome, self.max_player));
        }
        if self.path.len() < self.depth {
            return None;
        }
        self.met_horizon = true;
        Some(self.heuristic.value(&self.position, self.max_player))
    }

    #[inline(always)]
    fn moves(&mut self) -> Moves {
        if self.path.is_empty() { Moves::Root { next: 0 } } else { Moves::Inner(MoveCursor::new(&self.position)) }
    }

    #[inline(always)]
    fn next_move(&self, moves: &mut Moves) -> Option<Cell> {
        match moves {
            Moves::Inner(cursor) => cursor.next(&self.position),
            Moves::Root { next } => self.root_moves.get(*next).copied().inspect(|_| *next += 1),
        }
    }

    #[inline(always)]
    fn play(&mut self, cell: Cell) {
        self.position.play_unchecked(cell);
        self.path.push(cell);
    }

    #[inline(always)]
    fn undo(&mut self, cell: Cell, better: bool) {
        self.position.undo(cell);
        self.path.pop();
        if let [line, child_line, ..] = &mut self.lines[self.path.len()..]
            && (better || line.is_empty())
        {
            std::mem::swap(line, child_line);
            line.push(cell);
        }
    }
}

impl BoardTree for AnyBoard {
    fn cell(&self, cell: Cell) -> Cell {
        cell
    }

    #[inline(always)]
    fn ply(&self) -> usize {
        self.path.len()
    }

    fn path(&self) -> Vec<Cell> {
        self.path.clone()
    }

    fn best_line(&self) -> Vec<Cell> {
        self.lines[0].iter().rev().copied().collect()
    }

    fn met_horizon(&self) -> bool {
        self.met_horizon
    }
}
