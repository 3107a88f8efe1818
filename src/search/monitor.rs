//! Counts nodes, watches the limits and the stop signal, and keeps the caller informed.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Event, Progress};

/// Progress is repeated this often, so that a long iteration does not look like a hang.
const HEARTBEAT: Duration = Duration::from_millis(500);
/// Nodes between looks at the clock: a few dozen microseconds of search.
const USUAL_STRIDE: u64 = 64;

/// Ends one search. It is never reset, so a `stop` that comes before the search starts is not lost.
#[derive(Clone, Debug, Default)]
pub struct StopSignal(Arc<AtomicBool>);

impl StopSignal {
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// A limit or `stop` has ended the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halted;

/// Totals, counted from the start of the search, at which it must pause or end.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub nodes: u64,
    pub time: Duration,
}

impl Budget {
    pub const UNLIMITED: Self = Self { nodes: u64::MAX, time: Duration::MAX };
}

pub struct Monitor<'a> {
    start: Instant,
    budget: Budget,
    /// Any of these ends the search: the caller's `stop`, and signals between its threads.
    signals: Vec<StopSignal>,
    /// The nodes of all threads, up to the last look at the clock of each.
    banked: Arc<AtomicU64>,
    batch: u64,
    left_in_batch: u64,
    stride: u64,
    listener: Option<Listener<'a>>,
}

struct Listener<'a> {
    sink: &'a mut dyn FnMut(Event),
    latest: Option<Progress>,
    last_heard: Duration,
    /// The node count when `latest` was sent, if it has been.
    said_at_nodes: Option<u64>,
}

impl<'a> Monitor<'a> {
    pub fn new(start: Instant, stop: StopSignal, sink: &'a mut dyn FnMut(Event)) -> Self {
        let listener = Listener { sink, latest: None, last_heard: Duration::ZERO, said_at_nodes: None };
        Self { start, signals: vec![stop], listener: Some(listener), ..Self::silent() }
    }

    pub fn silent() -> Self {
        Self {
            start: Instant::now(),
            budget: Budget::UNLIMITED,
            signals: Vec::new(),
            banked: Arc::default(),
            batch: 0,
            left_in_batch: 0,
            stride: USUAL_STRIDE,
            listener: None,
        }
    }

    /// Counts one node, unless the search must end first.
    #[inline(always)]
    pub fn visit(&mut self) -> Result<(), Halted> {
        if self.left_in_batch == 0 {
            self.check()?;
        }
        self.left_in_batch -= 1;
        Ok(())
    }

    /// Looks at the limits now.
    #[cold]
    pub fn check(&mut self) -> Result<(), Halted> {
        let (nodes, elapsed) = (self.bank(), self.elapsed());
        let spent = nodes >= self.budget.nodes || elapsed >= self.budget.time;
        if spent || self.signals.iter().any(StopSignal::is_raised) {
            return Err(Halted);
        }
        if self.listener.as_ref().is_some_and(|listener| elapsed > listener.last_heard + HEARTBEAT) {
            self.repeat();
        }
        self.batch = self.stride.min(self.budget.nodes - nodes);
        self.left_in_batch = self.batch;
        Ok(())
    }

    fn bank(&mut self) -> u64 {
        let unbanked = self.batch - self.left_in_batch;
        (self.batch, self.left_in_batch) = (0, 0);
        self.banked.fetch_add(unbanked, Relaxed) + unbanked
    }

    pub fn nodes(&self) -> u64 {
        self.banked.load(Relaxed) + self.batch - self.left_in_batch
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn set_budget(&mut self, budget: Budget) {
        self.bank();
        self.budget = budget;
    }

    /// Runs `work` with at most `extra` more nodes and time than have been used so far.
    pub fn within<T>(&mut self, extra: Budget, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.budget;
        self.set_budget(Budget {
            nodes: outer.nodes.min(self.nodes().saturating_add(extra.nodes)),
            time: outer.time.min(self.elapsed().saturating_add(extra.time)),
        });
        let result = work(self);
        self.set_budget(outer);
        result
    }

    /// Runs `work` with a look at the clock every `stride` nodes, for nodes far from the usual cost.
    pub fn with_stride<T>(&mut self, stride: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.stride, stride);
        self.bank();
        let result = work(self);
        self.stride = outer;
        result
    }

    /// Runs `work` for each of `runners` at once, the first on this thread. When one returns, the others are halted.
    /// Runners that could not be started by then have no result.
    pub fn race<R: Send, T: Send>(
        &mut self,
        runners: impl IntoIterator<Item = R>,
        work: impl Fn(R, &mut Monitor) -> T + Sync,
    ) -> Vec<T> {
        let mut runners = runners.into_iter();
        let Some(first) = runners.next() else { return Vec::new() };
        let finished = StopSignal::default();
        let run = |runner, monitor: &mut Monitor| {
            monitor.signals.push(finished.clone());
            let result = work(runner, monitor);
            finished.raise();
            monitor.signals.pop();
            monitor.bank();
            result
        };
        std::thread::scope(|scope| {
            let Self { start, budget, stride, .. } = *self;
            let mut helpers = Vec::new();
            for runner in runners.take_while(|_| !finished.is_raised()) {
                let (signals, banked) = (self.signals.clone(), self.banked.clone());
                let help =
                    move || run(runner, &mut Monitor { start, budget, signals, banked, stride, ..Monitor::silent() });
                match super::thread("helper").spawn_scoped(scope, help) {
                    Ok(helper) => helpers.push(helper),
                    Err(error) => {
                        log::warn!("searching with {} threads: {error}", helpers.len() + 1);
                        break;
                    }
                }
            }
            let own = run(first, self);
            let theirs = helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
            std::iter::once(own).chain(theirs).collect()
        })
    }

    /// The progress that the heartbeat repeats.
    pub fn latest(&mut self) -> Option<&mut Progress> {
        self.listener.as_mut()?.latest.as_mut()
    }

    /// Sets what the heartbeat repeats, and says nothing now.
    pub fn remember(&mut self, progress: Progress) {
        if let Some(listener) = &mut self.listener {
            (listener.latest, listener.said_at_nodes) = (Some(progress), None);
        }
    }

    pub fn report(&mut self, progress: Progress) {
        self.remember(progress);
        self.repeat();
    }

    /// Reports the final progress, unless it is just what was said last, and returns it with the totals.
    pub fn conclude(&mut self, progress: Progress) -> Progress {
        let nodes = self.nodes();
        let was_said =
            |listener: &Listener| listener.said_at_nodes == Some(nodes) && listener.latest.as_ref() == Some(&progress);
        if !self.listener.as_ref().is_some_and(was_said) {
            self.report(progress.clone());
        }
        Progress { nodes, elapsed: self.elapsed(), ..progress }
    }

    fn repeat(&mut self) {
        let (nodes, elapsed) = (self.nodes(), self.elapsed());
        let Some(listener) = &mut self.listener else { return };
        (listener.last_heard, listener.said_at_nodes) = (elapsed, Some(nodes));
        (listener.sink)(match listener.latest.clone() {
            Some(progress) => Event::Progress(Progress { nodes, elapsed, ..progress }),
            None => Event::Counting(nodes),
        });
    }

    pub fn send(&mut self, event: Event) {
        if let Some(listener) = &mut self.listener {
            (listener.sink)(event);
        }
    }
}
