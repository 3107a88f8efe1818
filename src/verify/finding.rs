//! What the checker tells of the moves that it has checked, for those who want to play them.

use crate::game::{Cell, Symmetry};

/// They come in postfix order: each either is a part of a strategy, or makes one out of the parts before it.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Finding {
    /// The prover has won.
    Over,
    /// The strategy of an earlier step, counted from 0.
    Premise(usize, Symmetry),
    /// The argument names no moves.
    Abstract,
    /// The last part follows this move of the prover.
    Move(Cell),
    /// The last part answers these replies.
    Answers(Vec<Cell>),
    /// The last so many answers make one part. Any other reply loses at once.
    Replies(usize),
    /// The last part is the strategy of a step.
    Step,
    /// This step shows the claim, or half of a draw.
    Conclusion(usize),
}

/// With none, no finding is made.
pub type OnFinding<'a> = Option<&'a mut (dyn FnMut(Finding) + 'a)>;

pub struct Teller<'a>(pub OnFinding<'a>);

impl Teller<'_> {
    pub fn tell(&mut self, finding: impl FnOnce() -> Finding) {
        if let Some(listener) = &mut self.0 {
            listener(finding());
        }
    }
}
