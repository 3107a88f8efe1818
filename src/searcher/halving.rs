//! Successive halving: the best of many candidates, for little more search than the last few of them get.

use super::appraiser::Appraisal;
use crate::control::Counter;

/// One candidate in this many goes on to the next round.
const THINNING: usize = 3;
/// How much worse a candidate may turn out to be, for each round that it has missed.
const DOUBT: i32 = 20;
/// This many get a glance even when no time is left.
const ALWAYS_JUDGED: usize = 12;
const MOST_CANDIDATES: u64 = 2000;

/// How many candidates the budget has room for, if each needs this many `nodes` at first.
pub fn room(counter: &Counter, nodes: u64) -> usize {
    (counter.nodes_left() / (4 * nodes)).clamp(THINNING as u64, MOST_CANDIDATES) as usize
}

/// The appraisal of the candidate with the least cost. Each round has an equal share of the budget. One that was
/// dropped comes back if those that went on disappoint.
pub fn cheapest<C>(
    candidates: &[C],
    counter: &mut Counter,
    mut judge: impl FnMut(&C, &mut Counter) -> (i32, Appraisal),
) -> Option<Appraisal> {
    let thinned = |&size: &usize| (size > THINNING).then(|| size.div_ceil(THINNING));
    let sizes: Vec<usize> = std::iter::successors(Some(candidates.len()), thinned).collect();
    let mut field: Vec<(&C, Option<(i32, Appraisal)>)> = candidates.iter().map(|candidate| (candidate, None)).collect();
    for (round, &size) in sizes.iter().enumerate() {
        if round > 0 && counter.check().is_err() {
            break;
        }
        field.iter_mut().flat_map(|(_, verdict)| verdict).for_each(|(cost, _)| *cost += DOUBT);
        for (index, (candidate, verdict)) in field.iter_mut().take(size).enumerate() {
            if counter.check().is_err() && (round > 0 || index >= ALWAYS_JUDGED) {
                break;
            }
            let parts = (sizes.len() - round) * size - index;
            let (share, before) = (counter.nodes_left() / parts as u64, counter.nodes());
            let judged = counter.with_part(parts, |counter| judge(candidate, counter));
            let was_cut_short = counter.check().is_err() && counter.nodes() - before < share / 2;
            if verdict.is_none() || !was_cut_short {
                *verdict = Some(judged);
            }
        }
        field.sort_by_key(|(_, verdict)| verdict.as_ref().map_or(i32::MAX, |(cost, _)| *cost));
    }
    field.into_iter().next()?.1.map(|(_, appraisal)| appraisal)
}
