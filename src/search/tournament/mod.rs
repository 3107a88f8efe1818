//! The tuned searches behind `Search=best`.

mod deepening;
mod fours;
mod full_width;
mod lines;
mod ordering;
mod score;
mod selective;
mod selectivity;
mod table;

use deepening::Deepening;
pub use deepening::{Conclusion, Plan};
use full_width::FullWidth;
use selective::Selective;
pub use table::Table;

use super::Monitor;
use crate::eval::Weights;
use crate::game::{Cell, Position};

/// Searches every move to each depth. With `argues`, a draw may be recognised beyond that depth.
/// The conclusion is final only if it is a proof.
pub fn search_full_width(
    position: &Position,
    moves: &[Cell],
    plan: Plan,
    argues: bool,
    monitor: &mut Monitor,
) -> Conclusion {
    let descent = FullWidth::new(position, argues);
    let mut moves = moves.to_vec();
    descent.order(&mut moves);
    let plan = Plan {
        last_depth: plan.last_depth.min(full_width::MAX_DEPTH),
        plays: plan.plays && !FullWidth::is_exact(position),
        ..plan
    };
    let stride = (1024 / position.board().area() as u64).max(2);
    let conclusion = monitor.with_stride(stride, |monitor| Deepening::new(descent, &moves, plan).run(monitor));
    Conclusion { is_final: conclusion.is_final && FullWidth::is_exact(position), ..conclusion }
}

/// What the selective search works with.
pub struct Equipment<'a> {
    /// In place of the embedded weights.
    pub weights: Option<&'a Weights>,
    pub table: &'a mut Table,
    pub threads: usize,
}

/// Searches the promising moves deep. Further threads search the same tree and help by filling the table.
/// At least `keep` of `moves` are considered, however poor they look.
pub fn search_selectively(
    position: &Position,
    moves: &[Cell],
    keep: usize,
    plan: Plan,
    equipment: &mut Equipment,
    monitor: &mut Monitor,
) -> Conclusion {
    equipment.table.start_search();
    let (weights, table) = (equipment.weights.unwrap_or_else(|| Weights::embedded()), &*equipment.table);
    let descent = Selective::new(position, weights, table);
    let moves = descent.root_moves(moves, keep);
    let plan = Plan { last_depth: plan.last_depth.min(selective::MAX_DEPTH), ..plan };
    let help = |number: usize, monitor: &mut Monitor| {
        // Starting deeper keeps the helpers out of step with the main thread.
        let plan = Plan { first_depth: 1 + number % 3, lines: 1, allowance: None, plays: false, ..plan };
        Deepening::new(Selective::new(position, weights, table), &moves, plan).run(monitor);
    };
    monitor.with_helpers(equipment.threads, help, |monitor| Deepening::new(descent, &moves, plan).run(monitor))
}
