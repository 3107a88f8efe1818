//! The principal variation searches (PVS) behind `Search=best`: alpha-beta that expects a node's first move to be
//! the best, and only tests the others against it, with a null window.

mod abdada;
mod busy_table;
mod deepening;
mod full_width;
mod guide;
mod leaf;
mod move_picker;
mod node;
mod ordering;
mod plan;
mod pv_table;
mod quiescence;
mod root;
mod score;
mod selective;
mod selective_root;
mod selectivity;
mod table;
#[cfg(test)]
mod tests;
mod tolls;

use busy_table::BusyTable;
pub use deepening::Conclusion;
use deepening::Deepening;
use full_width::FullWidth;
pub use guide::Guide;
pub use leaf::LeafSample;
pub use plan::Plan;
pub use root::KnownWin;
use root::RootMove;
use selective::Selective;
pub use table::TranspositionTable;
pub use tolls::Tolls;

use super::parameters::MATE_SEARCH_EXTRA_DEPTH;
use super::{Analysis, Tuning};
use crate::control::{Counter, Reporter};
use crate::eval::Weights;
use crate::game::{Cell, Position};

/// Searches every move to each depth. With `uses_erdos_selfridge`, a draw may be recognised beyond that depth.
/// The conclusion is final only if it is a proof.
pub fn search_full_width(
    position: &Position,
    moves: &[Cell],
    plan: Plan,
    uses_erdos_selfridge: bool,
    counter: &mut Counter,
    reporter: &Reporter<Analysis>,
) -> Conclusion {
    let search = FullWidth::new(position, uses_erdos_selfridge);
    let mut moves = moves.to_vec();
    search.order(&mut moves);
    let moves = moves.into_iter().map(RootMove::new).collect();
    let plan = Plan {
        last_depth: plan.last_depth.min(plan.mate_plies.unwrap_or(usize::MAX)).min(full_width::MAX_DEPTH),
        plays: plan.plays && !FullWidth::is_exact(position),
        ..plan
    };
    let stride = (1024 / position.board().area() as u64).max(2);
    let conclusion =
        counter.with_stride(stride, |counter| Deepening::new(&mut [search], moves, plan, reporter).run(counter));
    Conclusion { is_final: conclusion.is_final && FullWidth::is_exact(position), ..conclusion }
}

/// What the selective search works with.
pub struct Resources<'a> {
    /// In place of the embedded weights.
    pub weights: Option<&'a Weights>,
    pub tuning: &'a Tuning,
    pub table: &'a mut TranspositionTable,
    pub threads: usize,
}

/// Other work between two depths. It gets the best line so far and the search's table, and may find a win.
pub type Interlude<'a, 't> = &'a mut dyn FnMut(&Analysis, &'t TranspositionTable, &mut Counter) -> Option<KnownWin>;

/// What other methods give to the selective search.
#[derive(Default)]
pub struct Help<'a, 't> {
    pub known_win: Option<&'a KnownWin>,
    pub interlude: Option<Interlude<'a, 't>>,
    /// Is shown the leaves of the first thread.
    pub leaf: Option<&'a mut LeafSample>,
}

/// Searches the promising moves deep.
pub fn search_selectively<'t>(
    position: &Position,
    moves: &[Cell],
    Help { known_win, mut interlude, leaf }: Help<'_, 't>,
    plan: Plan,
    resources: &'t mut Resources,
    counter: &mut Counter,
    reporter: &Reporter<Analysis>,
) -> Conclusion {
    let time = plan.allowance.map(|allowance| allowance.without_extension().most);
    resources.table.start_search(time, resources.threads, counter);
    let (weights, table) = (resources.weights.unwrap_or_else(|| Weights::embedded()), &*resources.table);
    let busy_table = (resources.threads > 1).then(|| BusyTable::new(resources.threads));
    let busy = |thread| busy_table.as_ref().map(|busy_table| busy_table.view(thread));
    // Setting up dozens of threads can take longer than a quick move may.
    let threads = (0..resources.threads).take_while(|&thread| thread == 0 || counter.check().is_ok());
    let mut searches: Vec<_> =
        threads.map(|thread| Selective::new(position, weights, resources.tuning, table, busy(thread))).collect();
    searches[0].leaf = leaf;
    let mut moves = searches[0].order_root(moves);
    if plan.searches_all {
        moves.iter_mut().for_each(RootMove::trust);
    }
    let for_mate = plan.mate_plies.map_or(usize::MAX, |plies| plies + MATE_SEARCH_EXTRA_DEPTH);
    let plan = Plan { last_depth: plan.last_depth.min(for_mate).min(selective::MAX_DEPTH), ..plan };
    let deepening = Deepening::new(&mut searches, moves, plan, reporter).knowing(known_win);
    deepening.run_with(counter, |best, counter| interlude.as_mut()?(best, table, counter))
}
