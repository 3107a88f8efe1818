//! Turns training games into the positions that the fit learns from.

use anyhow::{Result, bail, ensure};

use super::self_play::{TrainingGame, WON};
use crate::eval::{Gaps, LiveWindows, Portable, Score, win_rate};
use crate::game::{Cell, History, Player, Position};
use crate::tactics::{CellSet, MAX_PLY, Pressure, ThreatBoard};

/// How much of a position's target comes from later in the game, and not from its own search.
const HINDSIGHT: f32 = 0.9;

/// A position that a model would be asked about: one with no forced move and no quick win.
pub struct Sample<'a> {
    pub board: &'a ThreatBoard,
    /// The mover's and the opponent's, far and near.
    pub windows: [[&'a [Gaps]; 2]; 2],
    /// The mover's chance of winning.
    pub target: f32,
    /// The value that the search gave.
    pub searched: i32,
    pub pressure: Pressure,
    pub candidates: CellSet,
    /// Which of the candidates the search chose.
    pub best: Option<usize>,
}

impl TrainingGame {
    /// Refuses a game that could not have been played.
    pub fn check(&self) -> Result<()> {
        if !ThreatBoard::supports(self.board) || self.turns.len() > MAX_PLY {
            bail!("the lines or the game are too long to train on");
        }
        for &(turn, ..) in &self.leaves {
            ensure!(turn < self.turns.len(), "a leaf belongs to turn {turn}, which the game does not have");
        }
        let mut game = History::with_moves(Position::empty(self.board, self.rule), &self.opening)?;
        for (turn, &(played, ..)) in self.turns.iter().enumerate() {
            for (_, path, ..) in self.leaves.iter().filter(|leaf| leaf.0 == turn) {
                let leaf = History::with_moves(game.position().clone(), path)?;
                ensure!(leaf.position().outcome().is_none(), "the game is over at a leaf of turn {turn}");
            }
            game.play(played)?;
        }
        Ok(())
    }

    /// Each turn's search value, blended with what followed for as long as the best moves were played.
    fn targets(&self) -> Vec<f32> {
        let next_mover = Player::BOTH[(self.opening.len() + self.turns.len()) % 2];
        let mut later = self.winner.map_or(0.5, |winner| f32::from(winner == next_mover));
        let blend = |&(played, best, value): &(Cell, Cell, i32)| {
            let own = win_rate(Score::Value(value)) as f32;
            let hindsight = if played == best && value.unsigned_abs() < WON as u32 { HINDSIGHT } else { 0.0 };
            later = own + hindsight * (1.0 - later - own);
            later
        };
        let mut targets: Vec<f32> = self.turns.iter().rev().map(blend).collect();
        targets.reverse();
        targets
    }
}

/// Replays games, on empty boards that it keeps from one to the next.
#[derive(Default)]
pub struct Replayer(Vec<(ThreatBoard, LiveWindows)>);

impl Replayer {
    /// Visits the samples among the turns that are `wanted`, and among their leaves.
    pub fn replay(&mut self, game: &TrainingGame, wanted: impl Fn(usize) -> bool, mut visit: impl FnMut(&Sample)) {
        let Some(last) = (0..game.turns.len()).rfind(|&turn| wanted(turn)) else { return };
        let known = self.0.iter().position(|(board, _)| (board.board(), board.rule()) == (game.board, game.rule));
        let index = known.unwrap_or_else(|| {
            let empty = Position::empty(game.board, game.rule);
            self.0.push((ThreatBoard::new(&empty), LiveWindows::new(&empty)));
            self.0.len() - 1
        });
        let ((board, windows), targets) = (&mut self.0[index], game.targets());
        game.opening.iter().for_each(|&cell| board.play(cell));
        for (turn, &(played, best, value)) in game.turns[..=last].iter().enumerate() {
            if wanted(turn) {
                sample(board, windows, best, value, targets[turn], &mut visit);
                for (_, path, best, value) in game.leaves.iter().filter(|leaf| leaf.0 == turn) {
                    path.iter().for_each(|&cell| board.play(cell));
                    sample(board, windows, *best, *value, win_rate(Score::Value(*value)) as f32, &mut visit);
                    path.iter().for_each(|_| board.undo());
                    windows.forget_beyond(board.ply());
                }
            }
            if turn < last {
                board.play(played);
            }
        }
        (0..board.ply()).for_each(|_| board.undo());
        windows.forget_beyond(0);
    }
}

fn sample(
    board: &ThreatBoard,
    windows: &mut LiveWindows,
    best: Cell,
    searched: i32,
    target: f32,
    mut visit: impl FnMut(&Sample),
) {
    let (pressure, mover) = (board.pressure(), board.to_move());
    if board.quick_win().is_none() && pressure != Pressure::Forced {
        windows.catch_up(Portable, board);
        let candidates = board.candidates(pressure);
        // In a lost position one move is as good as another.
        let best = candidates.iter().position(|cell| cell == best).filter(|_| searched > -WON);
        let windows = [windows.of(mover), windows.of(mover.other())];
        visit(&Sample { board, windows, target, searched, pressure, candidates, best });
    }
}
