//! A score as a chance of winning.

use super::{Score, VALUE_SCALE};
use crate::game::Position;

// From `scripts/fit_wdl.py`: the log-odds of a draw in a level position, which grow as the board fills.
const DRAW_WHEN_EMPTY: f64 = -0.7;
const DRAW_GROWTH: f64 = 10.8;

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The expected score, from 0 to 1: a draw counts half.
pub fn win_rate(score: Score) -> f64 {
    match score {
        Score::Win(_) => 1.0,
        Score::Loss(_) => 0.0,
        Score::Value(value) => logistic(f64::from(value) / f64::from(VALUE_SCALE)),
    }
}

/// The [`win_rate`] divided into wins, draws and losses, in thousandths that add up to 1000.
pub fn wdl(score: Score, position: &Position) -> [u32; 3] {
    let (rate, filled) = (win_rate(score), position.stone_count() as f64 / position.board().area() as f64);
    let half_draw = rate.min(1.0 - rate) * logistic(DRAW_WHEN_EMPTY + DRAW_GROWTH * filled);
    let [win, loss] = [rate, 1.0 - rate].map(|rate| (1000.0 * (rate - half_draw)).round() as u32);
    [win, 1000_u32.saturating_sub(win + loss), loss.min(1000 - win)]
}
