//! The selective search's judgement: what to skip, and what to search less deep.
//!
//! Values are 200 to a unit of log-odds, and depths are in plies, with fractions. A move's `doubt` is how far its
//! score in the ordering lies below the first move's, also in log-odds.

use super::score::{self, Bound, Score};
use super::table::Entry;
use crate::tactics::{Pattern, Pressure, Shape};

/// Razoring: so far below alpha that quiet moves will not make it up in this depth.
#[inline(always)]
pub fn is_hopeless(estimate: Score, alpha: Score, depth: f32) -> bool {
    estimate as f32 + 60.0 + 60.0 * depth + 8.0 * depth * depth < alpha as f32
}

/// Reverse futility: a lead over beta that this depth is unlikely to undo.
#[inline(always)]
pub fn safe_lead(depth: f32, improving: bool, pressure: Pressure) -> Score {
    (55.0 * (depth - 0.5 * f32::from(improving)).max(0.0) + 80.0 * f32::from(pressure == Pressure::Threatened)) as Score
}

/// What no other move may reach if the table's move is to count as the only good one; `None` if it is not worth asking.
#[inline(always)]
pub fn singular_bar(entry: Entry, depth: f32) -> Option<Score> {
    let is_trusted = entry.bound != Bound::AtMost && entry.depth >= depth - 3.0 && !score::is_decisive(entry.score);
    (depth >= 6.0 && is_trusted).then(|| entry.score - (8.0 * depth) as Score)
}

/// Move-count pruning, and pruning of moves that the policy thinks very unlikely.
#[inline(always)]
pub fn has_tried_enough(count: u32, doubt: f32, depth: f32, improving: bool) -> bool {
    let patience = (2.5 + depth + 0.25 * depth * depth) * if improving { 1.3 } else { 1.0 };
    count as f32 >= patience || doubt > 2.5 + 0.6 * depth
}

/// The depth that a move uses up. Answering a threat is hardly a choice, and a four that builds nothing only delays.
#[inline(always)]
pub fn cost(pattern: Pattern, pressure: Pressure) -> f32 {
    match pattern.makes_four() {
        true if pattern.shapes()[2] < Shape::OpenTwo => 1.5,
        false if pressure == Pressure::Threatened => 0.5,
        _ => 1.0,
    }
}

/// Late-move reduction for a node's move number `count`, from 1.
#[inline(always)]
pub fn reduction(count: u32, doubt: f32, depth: f32, expects_cut: bool, is_principal: bool) -> f32 {
    if count == 1 || depth <= 1.0 {
        return 0.0;
    }
    let lateness = 0.4 * logarithm(depth + 1.0) * logarithm(count as f32) + 0.35 * doubt.min(6.0);
    let expectation = 0.7 * f32::from(expects_cut) - 0.7 * f32::from(is_principal);
    (lateness + expectation).max(0.0)
}

pub fn root_reduction(index: usize, depth: usize) -> f32 {
    if depth > 2 { (0.45 * logarithm(depth as f32) * logarithm(index as f32 + 1.0) - 0.5).max(0.0) } else { 0.0 }
}

/// The natural logarithm to within 0.06, read off the float's bits: the same on every platform, and quick.
#[inline(always)]
fn logarithm(number: f32) -> f32 {
    (number.to_bits() as i32 - 1_f32.to_bits() as i32) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}
