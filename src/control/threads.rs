//! Several threads on one search. Where there are none to be had, as in a browser, the caller's does it all.

use std::panic::resume_unwind;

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
