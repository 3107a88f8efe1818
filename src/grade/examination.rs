//! What is asked of a player, and what its answers show.

use std::convert::Infallible;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::labels::MOST_DATABASE_CELLS;
use super::{exhaustive, sampled};
use crate::control::StopSignal;
use crate::game::{Board, Cell, Game, GameError, History, Position, Rule, Verdict};
use crate::searcher::Searcher;

/// Up to this many cells, every line takes a few thousand questions.
const SMALL_BOARD: usize = 12;
/// So many positions are asked a second time, besides those of the mistakes that are shown.
const ASKED_AGAIN: usize = 100;
pub const MOST_EXAMPLES: usize = 10;

/// How a player is to be tested. Make one with [`Grading::new`] and set its fields.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Grading {
    /// The game.
    pub board: Board,
    /// Its rule.
    pub rule: Rule,
    /// How many positions to sample. With `None` every line is tried, which needs a board of at most 16 cells.
    pub sample: Option<usize>,
    /// It decides the sample, and which positions are asked again.
    pub seed: u64,
}

impl Grading {
    /// The usual size of a sample.
    pub const SAMPLE: usize = 200;
    /// The greatest.
    pub const LARGEST_SAMPLE: usize = 100_000;

    /// Every line on a board of up to 12 cells, and the usual sample on a larger one.
    pub fn new(board: Board, rule: Rule) -> Self {
        Self { board, rule, sample: (board.area() > SMALL_BOARD).then_some(Self::SAMPLE), seed: 1 }
    }
}

/// Why there is no grade. `E` is how the player can fail.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GradeError<E = Infallible> {
    /// The rule does not suit the board.
    #[error(transparent)]
    Game(GameError),
    /// Every line was asked for on this board.
    #[error("{0} has too many lines to try them all: expected at most {MOST_DATABASE_CELLS} cells, or a sample")]
    TooManyLines(Board),
    /// The sample was to have this many positions.
    #[error("a sample cannot have {0} positions: expected 1 to {most}", most = Grading::LARGEST_SAMPLE)]
    SampleSize(usize),
    /// No sample could be drawn on this board.
    #[error("found no position of {0} in which a move can be proven to give the result away")]
    NothingToAsk(Board),
    /// In this position the player gave a move that cannot be played.
    #[error("its move in {0} is illegal: {1}")]
    Illegal(Box<Position>, GameError),
    /// In this position the player gave no move.
    #[error("it gave no move in {0}: {1}")]
    Player(Box<Position>, E),
    /// The stop signal was raised.
    #[error("the grading was stopped")]
    Stopped,
}

/// A move after which the mover's result is worse than before it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Where it was played.
    pub position: Position,
    /// The moves that led there.
    pub moves: Vec<Cell>,
    /// The move itself.
    pub played: Cell,
    /// The mover's result before it.
    pub before: Verdict,
    /// The best that is left after it.
    pub after: Verdict,
    /// The moves that keep the result: in a sample, those that were proven to.
    pub keeping: Vec<Cell>,
}

/// Two different answers to one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inconsistency {
    /// The position.
    pub position: Position,
    /// The answer that was graded, and the later one.
    pub answers: [Cell; 2],
}

/// The answer of [`Searcher::grade`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// What was asked.
    pub grading: Grading,
    /// In how many different positions the player moved.
    pub positions: usize,
    /// How many of its moves gave a win or a draw away.
    pub mistakes: usize,
    /// In a sample, how many could be proven neither to keep the result nor to lose it.
    pub undecided: usize,
    /// The first few mistakes.
    pub examples: Vec<Mistake>,
    /// If every line was tried: a shortest game that the player loses though it could have held, with its last mistake.
    pub beaten_by: Option<(Vec<Cell>, Mistake)>,
    /// If every line was tried: the result of the empty board, for X.
    pub result: Option<Verdict>,
    /// How many positions were asked a second time.
    pub asked_again: usize,
    /// The first of those that got another answer. The grade then holds only for the answers that were given.
    pub inconsistency: Option<Inconsistency>,
}

impl Grade {
    pub(super) fn new(grading: Grading) -> Self {
        let (positions, mistakes, undecided, examples, beaten_by, result, asked_again, inconsistency) = <_>::default();
        Self { grading, positions, mistakes, undecided, examples, beaten_by, result, asked_again, inconsistency }
    }
}

/// Puts the questions, and keeps the answers.
pub struct Examiner<'a, E> {
    pub empty: Position,
    pub stop: &'a StopSignal,
    choose: &'a mut dyn FnMut(&Game) -> Result<Cell, E>,
    /// For each question, the moves that led to it and then the answer.
    answers: Vec<Box<[Cell]>>,
}

impl<E> Examiner<'_, E> {
    pub fn check_stop(&self) -> Result<(), GradeError<E>> {
        if self.stop.is_raised() { Err(GradeError::Stopped) } else { Ok(()) }
    }

    /// The position after legal moves.
    pub fn after(&self, moves: &[Cell]) -> Position {
        let mut position = self.empty.clone();
        moves.iter().for_each(|&cell| position.play_unchecked(cell));
        position
    }

    pub fn ask(&mut self, moves: &[Cell]) -> Result<Cell, GradeError<E>> {
        self.check_stop()?;
        let history = History::with_moves(self.empty.clone(), moves).map_err(GradeError::Game)?;
        let (answer, position) = ((self.choose)(&Game::from(&history)), || Box::new(history.position().clone()));
        self.check_stop()?;
        let cell = answer.map_err(|failure| GradeError::Player(position(), failure))?;
        history.position().check_move(cell).map_err(|error| GradeError::Illegal(position(), error))?;
        self.answers.push(moves.iter().copied().chain([cell]).collect());
        Ok(cell)
    }

    /// First the positions that the report will show, and then some at random.
    fn ask_again(&mut self, grade: &mut Grade, rng: &mut ChaCha8Rng) -> Result<(), GradeError<E>> {
        let is_shown = |line: &[Cell]| {
            grade.beaten_by.as_ref().is_some_and(|(game, _)| game.starts_with(line))
                || grade.examples.iter().any(|mistake| mistake.moves == line[..line.len() - 1])
        };
        let (shown, mut others): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.answers).into_iter().partition(|line| is_shown(line));
        for line in shown.iter().chain(&*others.partial_shuffle(rng, ASKED_AGAIN).0) {
            let (moves, first) = (&line[..line.len() - 1], line[line.len() - 1]);
            let second = self.ask(moves)?;
            grade.asked_again += 1;
            if second != first {
                grade.inconsistency = Some(Inconsistency { position: self.after(moves), answers: [first, second] });
                break;
            }
        }
        Ok(())
    }
}

impl Searcher {
    /// Tests a player against perfect play, as X and as O. `choose` gives its move at the end of a game. It is asked
    /// about each position once, and at the end about some of them again, to see whether it answers alike.
    ///
    /// ```
    /// use inarow::{Game, Grading, Rule, Searcher, StopSignal};
    ///
    /// let first_cell = |game: &Game| game.end().legal_moves().next().ok_or("no move");
    /// let grading = Grading::new("3x3".parse()?, Rule::Freestyle);
    /// let grade = Searcher::default().grade(grading, &StopSignal::default(), first_cell)?;
    /// assert_eq!(grade.beaten_by.unwrap().0.len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade<E>(
        &mut self,
        grading: Grading,
        stop: &StopSignal,
        mut choose: impl FnMut(&Game) -> Result<Cell, E>,
    ) -> Result<Grade, GradeError<E>> {
        let empty = Position::empty(grading.board, grading.rule);
        empty.check_playable().map_err(GradeError::Game)?;
        let examiner = &mut Examiner { empty, stop, choose: &mut choose, answers: Vec::new() };
        let (mut grade, rng) = (Grade::new(grading), &mut ChaCha8Rng::seed_from_u64(grading.seed));
        match grading.sample {
            None => exhaustive::try_every_line(examiner, &mut grade)?,
            Some(size @ 1..=Grading::LARGEST_SAMPLE) => sampled::try_sample(self, size, rng, examiner, &mut grade)?,
            Some(size) => return Err(GradeError::SampleSize(size)),
        }
        grade.positions = examiner.answers.len();
        examiner.ask_again(&mut grade, rng)?;
        Ok(grade)
    }
}
