//! Quiescence: can the side to move win by playing nothing but fours?

use arrayvec::ArrayVec;

use super::score::{self, Score};
use super::selective::Selective;
use crate::game::Cell;
use crate::search::{Halted, Monitor};
use crate::tactics::{Shape, Threat};

impl Selective<'_> {
    /// The best score among the blocks of the opponent's four. `reply` scores the position after a block for the
    /// opponent, and is told the best so far. There is one block at most, except under caro.
    #[inline(always)]
    pub(super) fn block_four(
        &mut self,
        enough: Score,
        mut reply: impl FnMut(&mut Self, Score) -> Result<Score, Halted>,
    ) -> Result<Score, Halted> {
        let (ply, mover) = (self.board.ply(), self.board.to_move());
        let mut best = score::loss_in(ply + 2);
        for cell in self.board.blocks_of_five() {
            if best >= enough || self.board.is_foul(cell, mover) {
                continue;
            }
            self.board.play(cell);
            let score = -reply(self, best)?;
            self.undo();
            if score >= best {
                best = score;
                self.lines.extend(ply, cell);
            }
        }
        Ok(best)
    }

    /// The score of a win by fours, if one is found. After the first, each four must build on the `previous`
    /// one, which keeps unrelated fours from being tried in every order.
    pub(super) fn win_by_fours(
        &mut self,
        previous: Option<Cell>,
        monitor: &mut Monitor,
    ) -> Result<Option<Score>, Halted> {
        let (ply, mover) = (self.board.ply(), self.board.to_move());
        if self.board.count(mover, Threat::Four) == 0 {
            return Ok(None);
        }
        for cell in self.promising_fours(previous) {
            if self.board.is_foul(cell, mover) {
                continue;
            }
            monitor.visit()?;
            self.board.play(cell);
            let score = match self.settled() {
                Some(score) => -score,
                None => -self.block_four(0, |this, _| {
                    let won =
                        this.settled().map_or_else(|| this.win_by_fours(Some(cell), monitor), |score| Ok(Some(score)));
                    Ok(won?.unwrap_or(0))
                })?,
            };
            self.undo();
            if score::is_win(score) {
                self.lines.extend(ply, cell);
                return Ok(Some(score));
            }
        }
        Ok(None)
    }

    fn promising_fours(&self, previous: Option<Cell>) -> ArrayVec<Cell, 16> {
        let (board, mover) = (&self.board, self.board.to_move());
        let is_four = |cell: &Cell| board.pattern(*cell, mover).makes_four();
        if board.count(mover.other(), Threat::Five) > 0 {
            // The block made a four of its own: the attack goes on only if blocking that is a four too.
            return board.blocks_of_five().into_iter().filter(is_four).collect();
        }
        // A four that makes nothing else leads nowhere, unless X may be forbidden to block it.
        let weakest_companion = if board.can_foul(mover.other()) { Shape::Dead } else { Shape::Three };
        let follows = |cell: Cell| previous.is_none_or(|previous| shares_window(previous, cell, board.board().k()));
        let promising = |&cell: &Cell| board.pattern(cell, mover).shapes()[2] >= weakest_companion && follows(cell);
        let mut fours: ArrayVec<Cell, 16> = board.fours(mover).iter().filter(promising).take(16).collect();
        fours.sort_unstable_by_key(|&cell| std::cmp::Reverse(board.pattern(cell, mover).combination()));
        fours
    }
}

fn shares_window(first: Cell, second: Cell, k: usize) -> bool {
    let (across, up) = (first.column().abs_diff(second.column()), first.row().abs_diff(second.row()));
    across.max(up) < k && (across == 0 || up == 0 || across == up)
}
