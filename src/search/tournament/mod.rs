//! The tuned searches behind `Search=best`.

mod deepening;
mod fours;
mod full_width;
mod ledger;
mod lines;
mod node;
mod ordering;
mod root;
mod score;
mod selective;
mod selectivity;
mod table;
mod teamwork;
#[cfg(test)]
mod tests;
mod turns;

use deepening::Deepening;
pub use deepening::{Conclusion, Plan};
use full_width::FullWidth;
use ledger::Ledger;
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
    let conclusion = monitor.with_stride(stride, |monitor| Deepening::new(vec![descent], &moves, plan).run(monitor));
    Conclusion { is_final: conclusion.is_final && FullWidth::is_exact(position), ..conclusion }
}

/// What the selective search works with.
pub struct Equipment<'a> {
    /// In place of the embedded weights.
    pub weights: Option<&'a Weights>,
    pub table: &'a mut Table,
    pub threads: usize,
}

/// Searches the promising moves deep. At least `keep` of `moves` are considered, however poor they look.
pub fn search_selectively(
    position: &Position,
    moves: &[Cell],
    keep: usize,
    plan: Plan,
    equipment: &mut Equipment,
    monitor: &mut Monitor,
) -> Conclusion {
    let time = plan.allowance.map(|allowance| allowance.without_extension().most);
    equipment.table.start_search(time, equipment.threads);
    let (weights, table) = (equipment.weights.unwrap_or_else(|| Weights::embedded()), &*equipment.table);
    let ledger = (equipment.threads > 1).then(|| Ledger::new(equipment.threads));
    let seat = |thread| ledger.as_ref().map(|ledger| ledger.seat(thread));
    // Setting up dozens of threads can take longer than a quick move may.
    let threads = (0..equipment.threads).take_while(|&thread| thread == 0 || monitor.check().is_ok());
    let descents: Vec<_> = threads.map(|thread| Selective::new(position, weights, table, seat(thread))).collect();
    let moves = descents[0].root_moves(moves, keep);
    let plan = Plan { last_depth: plan.last_depth.min(selective::MAX_DEPTH), ..plan };
    Deepening::new(descents, &moves, plan).run(monitor)
}
