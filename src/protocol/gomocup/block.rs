//! The lines between `BOARD`, or a command like it, and `DONE`.

use super::error::GomocupError;
use super::parse::{BlockKind, numbers};
use super::stones::ManagerBoard;
use crate::game::Player;
use crate::words::Quoted;

pub struct OpenBlock {
    pub kind: BlockKind,
    /// `None` if the lines are of no use: the block is broken, and has had its one error, or is ignored.
    pub stones: Option<ManagerBoard>,
}

impl OpenBlock {
    /// Takes a line other than `DONE`. The first bad one breaks the block and is reported.
    pub fn add(&mut self, line: &str) -> Result<(), GomocupError> {
        let Some(stones) = &mut self.stones else { return Ok(()) };
        let has_owners = matches!(self.kind, BlockKind::Board | BlockKind::SilentBoard);
        let placed = match (has_owners, numbers(line).as_deref()) {
            (false, Some(&[x, y])) => stones.place([x, y], None),
            (false, _) => Err(GomocupError::NotAStone(Quoted::new(line), "x,y")),
            (_, Some(&[x, y, owner @ (1 | 2)])) => stones.place([x, y], Some(Player::BOTH[owner as usize - 1])),
            _ => Err(GomocupError::NotAStone(Quoted::new(line), "x,y,1 or x,y,2")),
        };
        placed.inspect_err(|_| self.stones = None)
    }
}
