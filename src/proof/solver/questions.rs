//! The solver's front: the result of a position, from the answers to "can this side win?".

use super::geometry::Geometry;
use super::strategy::{ProvenMoves, Question};
use crate::control::{Counter, Halted};
use crate::game::{Board, Cell, Outcome, Player, Position, Symmetry, Verdict};
use crate::proof::Solution;
use crate::proof::certificate::{Answer, EncodedStep, Lemma, allows_stealing};

/// The geometry in the narrowest sets that hold the board.
enum Width {
    One(Geometry<1>),
    Two(Geometry<2>),
    Four(Geometry<4>),
    Eleven(Geometry<11>),
}

/// Evaluates `$work` with the geometry inside a [`Width`].
macro_rules! with_geometry {
    ($width:expr, |$geometry:ident| $work:expr) => {
        match $width {
            Width::One($geometry) => $work,
            Width::Two($geometry) => $work,
            Width::Four($geometry) => $work,
            Width::Eleven($geometry) => $work,
        }
    };
}

/// Solves positions of one board under one rule, and remembers what it has proven.
pub struct Solver {
    geometry: Width,
    pub(super) strategy: ProvenMoves,
    /// If the strategy has a log, the lemma that states each answer so far.
    pub(super) conclusions: Vec<Lemma>,
}

impl Solver {
    pub fn new(board: Board, table_bytes: usize) -> Self {
        let geometry = match board.area().div_ceil(64) {
            1 => Width::One(Geometry::new(board)),
            2 => Width::Two(Geometry::new(board)),
            3 | 4 => Width::Four(Geometry::new(board)),
            _ => Width::Eleven(Geometry::new(board)),
        };
        Self { geometry, strategy: ProvenMoves::new(table_bytes), conclusions: Vec::new() }
    }

    /// The table grows no further than this, but keeps what it has.
    pub fn set_limit(&mut self, bytes: usize) {
        self.strategy.table.set_limit(bytes);
    }

    pub fn bytes_in_use(&self) -> usize {
        self.strategy.table.bytes_in_use
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.strategy.threads = threads;
    }

    /// The result of an unfinished position in which the mover must choose among `moves`, as far as the
    /// counter's limits allow. Between the two questions, `halfway` hears what is known so far.
    pub fn solve(
        &mut self,
        position: &Position,
        moves: &[Cell],
        counter: &mut Counter,
        halfway: impl FnOnce(&Solution, &mut Counter),
    ) -> Solution {
        let mover = position.to_move();
        let mut solution = Solution::unknown(position, moves);
        match self.successful_move(position, moves, mover, counter) {
            Ok(Some(best_move)) => return Solution { at_least: Verdict::Win, best_move, ..solution },
            Ok(None) => solution.at_most = Verdict::Draw,
            Err(Halted) => return self.with_promising_move(solution, position, moves, mover),
        }
        let distinct = |moves: &[Cell]| Symmetry::distinct_moves(position, moves).len();
        let is_unrestricted = || distinct(moves) == distinct(&position.legal_moves().collect::<Vec<_>>());
        if allows_stealing(position) && is_unrestricted() {
            return Solution { at_least: Verdict::Draw, ..solution };
        }
        halfway(&solution, counter);
        match self.successful_move(position, moves, mover.other(), counter) {
            Ok(Some(best_move)) => Solution { at_least: Verdict::Draw, best_move, ..solution },
            Ok(None) => Solution { at_most: Verdict::Loss, ..solution },
            Err(Halted) => self.with_promising_move(solution, position, moves, mover.other()),
        }
    }

    /// Gives an unfinished solution the move that looks best against this `attacker`, unless it has a block.
    fn with_promising_move(&self, found: Solution, position: &Position, moves: &[Cell], attacker: Player) -> Solution {
        if position.wins_at(found.best_move, position.to_move().other()) {
            return found;
        }
        let promising = self.promising_moves(position, moves, attacker);
        Solution { best_move: promising.first().copied().unwrap_or(found.best_move), ..found }
    }

    /// After a halted question: those of `moves` that are not refuted, the best first, without mirror images.
    pub(super) fn promising_moves(&self, position: &Position, moves: &[Cell], attacker: Player) -> Vec<Cell> {
        let mut open = Symmetry::distinct_moves(position, moves);
        open.retain(|&cell| position.after(cell).outcome().is_none());
        let question = Question { position, moves: &open, attacker, spares_x: false };
        with_geometry!(&self.geometry, |geometry| self.strategy.promising_moves(geometry, question))
    }

    /// One of `moves` that wins, if the mover is the `attacker`, or else one that keeps the attacker from winning.
    pub fn successful_move(
        &mut self,
        position: &Position,
        moves: &[Cell],
        attacker: Player,
        counter: &mut Counter,
    ) -> Result<Option<Cell>, Halted> {
        let answer = self.answer(Question { position, moves, attacker, spares_x: false }, counter)?;
        if let Some(log) = &self.strategy.log {
            self.conclusions.push(log.add(&EncodedStep::answering(position, attacker, &answer))?);
        }
        Ok(match answer {
            Answer::Succeeds(cell, _) => Some(cell),
            Answer::Fails(_) => None,
        })
    }

    /// Adds to what this solver has `found` whether it rests on X being out of moves.
    pub fn qualify(&mut self, position: &Position, moves: &[Cell], found: Solution, counter: &mut Counter) -> Solution {
        if *self.strategy.has_met_no_pass.get_mut() || position.is_out_of_moves() {
            self.solve_sparing_x(position, moves, found, counter)
        } else {
            found
        }
    }

    /// If `found` is a win for O under renju, asks whether it is one too when X draws by being out of moves.
    pub fn solve_sparing_x(
        &mut self,
        position: &Position,
        moves: &[Cell],
        found: Solution,
        counter: &mut Counter,
    ) -> Solution {
        let o_wins = Verdict::of(Outcome::Won(Player::O), position.to_move());
        if !position.has_fouls() || found.verdict() != Some(o_wins) {
            return found;
        }
        let question = Question { position, moves, attacker: Player::O, spares_x: true };
        let rests_on_no_pass = match (self.answer(question, counter), o_wins) {
            (Ok(Answer::Succeeds(best_move, _)), Verdict::Win) => return Solution { best_move, ..found },
            (Ok(Answer::Fails(_)), Verdict::Loss) => Some(position.is_out_of_moves()),
            (answer, _) => answer.ok().map(|_| true),
        };
        Solution { rests_on_no_pass, ..found }
    }

    /// Here the question's moves may end the game.
    fn answer(&mut self, question: Question, counter: &mut Counter) -> Result<Answer, Halted> {
        let Question { position, moves, attacker, .. } = question;
        let mut open = Vec::new();
        for cell in Symmetry::distinct_moves(position, moves) {
            match position.after(cell).outcome() {
                None => open.push(cell),
                Some(outcome) if (outcome == Outcome::Won(attacker)) == (position.to_move() == attacker) => {
                    return Ok(Answer::Succeeds(cell, Lemma::NONE));
                }
                Some(_) => {}
            }
        }
        let question = Question { moves: &open, ..question };
        // A node costs about the square of the width.
        let stride = (16 / position.board().area().div_ceil(64).pow(2)).max(1);
        counter.with_stride(stride as u64, |counter| {
            with_geometry!(&self.geometry, |geometry| self.strategy.answer(geometry, question, counter))
        })
    }
}
