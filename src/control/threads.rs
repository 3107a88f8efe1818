//! Several threads on one search. Where there are none to be had, as in a browser, the caller's does it all.

use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};
use std::thread::ScopedJoinHandle;

use super::{Counter, StopSignal};

/// Room for a recursion as deep as the largest board.
pub const STACK_BYTES: usize = 16 << 20;

pub fn thread(name: &str) -> std::thread::Builder {
    std::thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES)
}

/// Runs `work` for each of `runners` at once, the first on this thread. When one returns, the others are halted.
/// Runners that could not be started by then have no result.
pub fn race<R: Send, T: Send>(
    counter: &mut Counter,
    runners: impl IntoIterator<Item = R>,
    work: impl Fn(R, &mut Counter) -> T + Sync,
) -> Vec<T> {
    let mut runners = runners.into_iter();
    let Some(first) = runners.next() else { return Vec::new() };
    let finished = StopSignal::default();
    let run = |runner, counter: &mut Counter| {
        let result = counter.until(&finished, |counter| work(runner, counter));
        finished.raise();
        result
    };
    std::thread::scope(|scope| {
        let mut helpers = Vec::new();
        for runner in runners.take_while(|_| !finished.is_raised()) {
            let own_counter = counter.fork();
            match thread("helper").spawn_scoped(scope, move || run(runner, &mut own_counter())) {
                Ok(helper) => helpers.push(helper),
                Err(error) => {
                    log::warn!("searching with {} threads: {error}", helpers.len() + 1);
                    break;
                }
            }
        }
        let own = run(first, counter);
        let theirs = helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        std::iter::once(own).chain(theirs).collect()
    })
}

/// Runs `work` for each of `workers` to its end. What gets no thread of its own, as the first never does, runs on this
/// one, and only there does `work` get to call `tick`.
pub fn side_by_side<W: Send, T: Send>(
    workers: Vec<W>,
    work: impl Fn(&mut W, &mut dyn FnMut()) -> T + Sync,
    tick: &mut dyn FnMut(),
) -> Vec<T> {
    let workers: Vec<_> = workers.into_iter().map(Mutex::new).collect();
    let run = |worker: &Mutex<W>, tick: &mut dyn FnMut()| {
        work(&mut worker.lock().unwrap_or_else(PoisonError::into_inner), tick)
    };
    std::thread::scope(|scope| {
        let start = |worker| thread("helper").spawn_scoped(scope, move || run(worker, &mut || ())).ok();
        let helpers: Vec<_> = std::iter::once(None).chain(workers.iter().skip(1).map(start)).collect();
        let finish = |(worker, helper): (_, Option<ScopedJoinHandle<T>>)| match helper {
            Some(helper) => helper.join().unwrap_or_else(|panic| resume_unwind(panic)),
            None => run(worker, tick),
        };
        workers.iter().zip(helpers).map(finish).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_race_ends_with_its_first_finisher_and_counts_all_nodes() {
        let mut counter = Counter::with_nodes(u64::MAX);
        let runs = race(&mut counter, [u64::MAX, 1000, u64::MAX], |length, counter| {
            (0..length).take_while(|_| counter.visit().is_ok()).count() as u64
        });
        assert_eq!((runs[1], counter.nodes()), (1000, runs.iter().sum()));
        assert_eq!(counter.check(), Ok(()));
    }
}
