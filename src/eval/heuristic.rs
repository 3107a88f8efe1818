//! The evaluations of the textbook searches, simple enough to check by hand.

use super::Value;
use crate::game::{Board, Cell, Outcome, Player, Position, Window};
use crate::words::Named;

/// What a fork is worth: more than any sum of lines, less than a won game.
pub const FORK: i32 = 1_000_000;

/// How a textbook search values its leaves. A window is K cells in a line, and is open if it holds no enemy stone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Eval {
    /// K for each open window that lacks one stone and 1 for each that lacks two, own less the opponent's. Two that
    /// lack one are a fork, worth 1,000,000. A won game is infinite.
    #[default]
    Lines,
    /// The same sum, with a fork rule that respects whose move it is.
    Threats,
    /// 1, 0 or -1 for a finished game, and 0 otherwise.
    Outcome,
    /// The number of open windows, empty ones too, own less the opponent's. A won game is infinite.
    OpenLines,
}

impl Named for Eval {
    const VALUES: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Lines, "lines", "a sum over open lines; two nearly complete lines count as a fork"),
        (Self::Threats, "threats", "the same sum, with a fork rule that respects whose move it is"),
        (Self::Outcome, "outcome", "1, 0 or -1 for a finished game, and 0 otherwise"),
        (Self::OpenLines, "open-lines", "the lines with no enemy stone, own less the opponent's"),
    ];
}

impl Eval {
    /// The least and the greatest value that a leaf can have.
    pub(crate) fn root_window(self) -> (Value, Value) {
        (-self.won(), self.won())
    }

    fn won(self) -> Value {
        if self == Self::Outcome { Value(1) } else { Value::INFINITY }
    }

    #[inline(always)]
    pub(crate) fn of_outcome(self, outcome: Outcome, player: Player) -> Value {
        match outcome {
            Outcome::Drawn => Value(0),
            Outcome::Won(winner) if winner == player => self.won(),
            Outcome::Won(_) => -self.won(),
        }
    }
}

/// A window that scores for its owner.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub window: Window,
    pub owner: Player,
    pub stones: usize,
    pub points: i32,
    /// The one empty cell of a window that can be part of a fork.
    pub gap: Option<Cell>,
}

pub struct Heuristic {
    eval: Eval,
    windows: Vec<Window>,
}

impl Heuristic {
    pub fn new(eval: Eval, board: Board) -> Self {
        Self { eval, windows: if eval == Eval::Outcome { Vec::new() } else { board.windows().collect() } }
    }

    pub fn eval(&self) -> Eval {
        self.eval
    }

    pub fn value(&self, position: &Position, player: Player) -> Value {
        if let Some(outcome) = position.outcome() {
            return self.eval.of_outcome(outcome, player);
        }
        let tally = self.tally(position);
        Value(match tally.fork {
            Some(owner) if owner == player => FORK,
            Some(_) => -FORK,
            None => tally.sums[player.index()] - tally.sums[player.other().index()],
        })
    }

    /// Visits the windows that score.
    #[inline(always)]
    pub fn for_each_term(&self, position: &Position, mut visit: impl FnMut(Term)) {
        let k = position.board().k();
        for &window in &self.windows {
            let masks = Player::BOTH.map(|player| position.stones_in(window, player));
            for owner in Player::BOTH {
                if masks[owner.other().index()] != 0 {
                    continue;
                }
                let mask = masks[owner.index()];
                let stones = mask.count_ones() as usize;
                if self.eval == Eval::OpenLines {
                    visit(Term { window, owner, stones, points: 1, gap: None });
                } else if stones + 1 == k {
                    let gap = window.first.step(window.direction, mask.trailing_ones() as i32);
                    visit(Term { window, owner, stones, points: k as i32, gap: Some(gap) });
                } else if stones + 2 == k {
                    visit(Term { window, owner, stones, points: 1, gap: None });
                }
            }
        }
    }

    pub fn tally(&self, position: &Position) -> LineCounts {
        let mut sums = [0; 2];
        let mut nearly_complete = [0; 2];
        let mut completing: [Option<Cell>; 2] = [None; 2];
        let mut completes_twice = [false; 2];
        self.for_each_term(position, |term| {
            let owner = term.owner.index();
            sums[owner] += term.points;
            let Some(gap) = term.gap else { return };
            nearly_complete[owner] += 1;
            if self.eval == Eval::Threats && position.wins_at(gap, term.owner) {
                completes_twice[owner] |= *completing[owner].get_or_insert(gap) != gap;
            }
        });
        let (mover, waiting) = (position.to_move(), position.to_move().other());
        let fork = match self.eval {
            Eval::Threats if completing[mover.index()].is_some() => Some(mover),
            Eval::Threats => completes_twice[waiting.index()].then_some(waiting),
            _ => [mover, waiting].into_iter().find(|player| nearly_complete[player.index()] >= 2),
        };
        LineCounts { sums, fork }
    }
}

pub struct LineCounts {
    /// The points of X and of O.
    pub sums: [i32; 2],
    /// The side whose fork overrides the sums.
    pub fork: Option<Player>,
}
