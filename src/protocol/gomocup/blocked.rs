//! The moves that Yixin-Board's user has ruled out.

use std::collections::BTreeSet;

use super::error::GomocupError;
use crate::game::{Cell, Player, Position};

pub const MOST_PATHS: usize = 10_000;

#[derive(Default)]
pub struct Blocked {
    points: BTreeSet<Cell>,
    /// Moves from the empty board. The last is ruled out in the position that the others make.
    paths: BTreeSet<Vec<Cell>>,
}

impl Blocked {
    pub fn set_points(&mut self, points: Vec<Cell>, is_blocked: bool) {
        if is_blocked { self.points.extend(points) } else { self.points.retain(|cell| !points.contains(cell)) }
    }

    pub fn set_path(&mut self, path: Vec<Cell>, is_blocked: bool) -> Result<(), GomocupError> {
        if !is_blocked {
            self.paths.remove(&path);
        } else if self.paths.len() < MOST_PATHS {
            self.paths.insert(path);
        } else {
            return Err(GomocupError::TooManyPaths);
        }
        Ok(())
    }

    pub fn clear(&mut self, paths: bool) {
        if paths { self.paths.clear() } else { self.points.clear() }
    }

    /// The moves to choose from, or none, which means all, if nothing or everything is blocked.
    pub fn moves_left(&self, position: &Position) -> Vec<Cell> {
        let leads_here = |moves: &[Cell]| {
            let mut players = Player::BOTH.into_iter().cycle();
            moves.len() == position.stone_count() && moves.iter().all(|&cell| position.stone(cell) == players.next())
        };
        let ends = self.paths.iter().filter_map(|path| path.split_last()).filter(|(_, before)| leads_here(before));
        let blocked: BTreeSet<Cell> = ends.map(|(last, _)| last).chain(&self.points).copied().collect();
        if blocked.is_empty() {
            return Vec::new();
        }
        position.legal_moves().filter(|cell| !blocked.contains(cell)).collect()
    }
}
