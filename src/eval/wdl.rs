//! A score as chances of a win, a draw and a loss.

use super::Score;
use crate::game::Position;

// From `scripts/fit_wdl.py`. A win is as likely as not at a value that grows as the board fills.
const EVEN_WIN_WHEN_EMPTY: f64 = 82.0;
const EVEN_WIN_GROWTH: f64 = 3901.0;
const SPREAD: f64 = 155.0;

/// For the side to move, in thousandths that add up to 1000.
pub fn wdl(score: Score, position: &Position) -> [u32; 3] {
    let value = match score {
        Score::Win(_) => return [1000, 0, 0],
        Score::Loss(_) => return [0, 0, 1000],
        Score::Value(value) => f64::from(value),
    };
    let filled = position.stone_count() as f64 / position.board().area() as f64;
    let even_win = EVEN_WIN_WHEN_EMPTY + EVEN_WIN_GROWTH * filled * filled;
    let [win, loss] =
        [value, -value].map(|value| (1000.0 / (1.0 + ((even_win - value) / SPREAD).exp())).round() as u32);
    [win, 1000_u32.saturating_sub(win + loss), loss.min(1000 - win)]
}
