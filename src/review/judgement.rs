//! What a move was worth, and the mark that it gets.

use super::JudgedDecision;
use crate::eval::{DECIDED, Score, win_rate};
use crate::formats::Record;
use crate::game::{Cell, Move, Player, Position, Verdict};
use crate::search::Analysis;
use crate::words::Named;

/// The falls in the mover's win rate that earn each mark.
pub const INACCURACY: f64 = 0.1;
pub const MISTAKE: f64 = 0.2;
const BLUNDER: f64 = 0.35;

/// A result that is known without its distance, as a win or a loss before the board is full.
pub fn with_distance(score: Score, position: &Position) -> Score {
    match score {
        Score::Value(value) if value >= DECIDED => Score::Win(position.empty_count()),
        Score::Value(value) if value <= -DECIDED => Score::Loss(position.empty_count()),
        score => score,
    }
}

/// A win rate as it is shown: only a proven result is 0 or 1. A mate that the selective search has seen may rest on two
/// positions that share a key in its table.
pub fn shown_rate(score: Score, is_proven: bool) -> f64 {
    let margin = if is_proven { 0.0 } else { 1e-4 };
    win_rate(score).clamp(margin, 1.0 - margin)
}

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveMark {
    /// It allows a forced win, or lowers the mover's win rate by 35 points or more.
    Blunder,
    /// It gives up a forced win.
    MissedWin,
    /// It loses 20 points or more.
    Mistake,
    /// It loses 10 points or more.
    Inaccuracy,
}

impl Named for MoveMark {
    const VALUES: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Blunder, "blunder", ""),
        (Self::MissedWin, "missed-win", ""),
        (Self::Mistake, "mistake", ""),
        (Self::Inaccuracy, "inaccuracy", ""),
    ];
}

impl MoveMark {
    pub(super) fn of(best: Score, played: Score) -> Option<Self> {
        match (best, played, win_rate(best) - win_rate(played)) {
            (Score::Loss(_), ..) | (_, Score::Win(_), _) => None,
            (_, Score::Loss(_), _) => Some(Self::Blunder),
            (Score::Win(_), ..) => Some(Self::MissedWin),
            (.., BLUNDER..) => Some(Self::Blunder),
            (.., MISTAKE..) => Some(Self::Mistake),
            (.., INACCURACY..) => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    /// `??`, `?#`, `?` or `?!`.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Blunder => "??",
            Self::MissedWin => "?#",
            Self::Mistake => "?",
            Self::Inaccuracy => "?!",
        }
    }
}

/// Best play from a position, and its score for the side that moves there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoredLine {
    /// What it is worth.
    pub score: Score,
    /// Whether the result is proven.
    pub is_proven: bool,
    /// Whether the score is a win for O only because X cannot pass; `None` if that is not known.
    pub rests_on_no_pass: Option<bool>,
    /// The moves.
    pub cells: Vec<Cell>,
}

impl ScoredLine {
    pub(crate) fn of(position: &Position, found: &Analysis, rests_on_no_pass: Option<bool>) -> Self {
        let score =
            if found.verdict == Some(Verdict::Draw) { Score::Value(0) } else { with_distance(found.score, position) };
        Self { score, is_proven: found.verdict.is_some(), rests_on_no_pass, cells: found.pv().to_vec() }
    }

    /// The empty line of a game that is over.
    pub(crate) fn finished(position: &Position) -> Option<Self> {
        let score = match Verdict::of(position.outcome()?, position.to_move()) {
            Verdict::Win => Score::Win(0),
            Verdict::Draw => Score::Value(0),
            Verdict::Loss => Score::Loss(0),
        };
        Some(Self { score, is_proven: true, rests_on_no_pass: Some(false), cells: Vec::new() })
    }

    /// The same line from one move earlier.
    pub(crate) fn preceded_by(&self, cell: Option<Cell>) -> Self {
        let score = match -self.score {
            Score::Win(plies) => Score::Win(plies + 1),
            Score::Loss(plies) => Score::Loss(plies + 1),
            value => value,
        };
        Self { score, cells: cell.into_iter().chain(self.cells.iter().copied()).collect(), ..*self }
    }

    pub(super) fn rank(&self) -> (i8, i64) {
        self.score.merit()
    }

    pub(crate) fn is_forced(&self) -> bool {
        self.score.mate().is_some()
    }

    /// The expected score, from 0 to 1, of the side that begins it. Only a proven result is 0 or 1.
    pub fn rate(&self) -> f64 {
        shown_rate(self.score, self.is_proven)
    }
}

/// What one move was worth.
#[derive(Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// Counted from 1, with each side's move as one.
    pub number: usize,
    /// The position in which it was played.
    pub before: Position,
    /// The move itself.
    pub played: Move,
    /// What the record says of it.
    pub comment: String,
    /// Whether it is part of an opening that the players were given, and so gets no mark.
    pub is_given: bool,
    /// Whether it was placed under an opening rule. It then gets no mark as a move, but may as a decision.
    pub is_in_opening: bool,
    /// The move and what follows it, with the mover's score.
    pub own: ScoredLine,
    /// Never empty. It begins with the move played if nothing better was found.
    pub best: ScoredLine,
    /// Best play after the move.
    pub reply: ScoredLine,
    /// What is wrong with it, if anything.
    pub mark: Option<MoveMark>,
}

impl Judgement {
    /// Whether the results of both the move and the best move are proven.
    pub fn is_proven(&self) -> bool {
        self.best.is_proven && self.own.is_proven
    }

    /// Whether either score rests on X being out of moves.
    pub(super) fn rests_on_no_pass(&self) -> Option<bool> {
        any([&self.own, &self.best].map(|line| line.rests_on_no_pass))
    }

    pub(super) fn allows_a_win(&self) -> bool {
        self.mark.is_some() && matches!(self.own.score, Score::Loss(_))
    }

    pub(super) fn misses_a_win(&self) -> bool {
        self.mark.is_some() && matches!(self.best.score, Score::Win(_))
    }

    pub(super) fn is_turning_point(&self) -> bool {
        self.mark.is_some_and(|mark| mark != MoveMark::Inaccuracy)
    }

    /// X's win rate in a line that the mover begins.
    pub fn for_x(&self, line: &ScoredLine) -> f64 {
        shown_rate(if self.played.player == Player::X { line.score } else { -line.score }, line.is_proven)
    }
}

/// A game with every move judged, from [`Searcher::review`](crate::Searcher::review).
#[derive(Debug)]
pub struct Review {
    pub(super) record: Record,
    pub(super) moves: Vec<Judgement>,
    pub(super) decisions: Vec<JudgedDecision>,
    /// Best play from the last position.
    pub(super) outlook: ScoredLine,
}

impl Review {
    /// The effort for each position that `inarow review` takes unless it is told another.
    pub const DEFAULT_NODES: u64 = 80_000;

    /// One for each move of the main line.
    pub fn moves(&self) -> &[Judgement] {
        &self.moves
    }

    /// Whether every verdict is proven.
    pub fn is_exact(&self) -> bool {
        self.outlook.is_proven && self.decisions.is_empty() && self.moves.iter().all(Judgement::is_proven)
    }

    pub(super) fn rests_on_no_pass(&self) -> Option<bool> {
        any(self.moves.iter().map(Judgement::rests_on_no_pass).chain([self.outlook.rests_on_no_pass]))
    }

    /// The side that has won, or can win by force from the last position.
    pub(super) fn winner(&self) -> Option<Player> {
        let mover = self.record.game.end().to_move();
        self.outlook.score.mate().map(|mate| if mate > 0 { mover } else { mover.other() })
    }

    /// The loser's last move before which the game could still be saved.
    pub fn losing_move(&self) -> Option<&Judgement> {
        let loser = self.winner()?.other();
        self.moves.iter().rfind(|judged| judged.played.player == loser && judged.allows_a_win())
    }
}

/// Yes if any is, and otherwise unknown if any is.
fn any(answers: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    answers.into_iter().max_by_key(|answer| answer.map_or(1, |yes| 2 * u8::from(yes))).flatten()
}
