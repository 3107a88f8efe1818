//! Counts one thread's nodes, and every so often looks at the limits and the stop signal.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{Control, StopSignal};

/// Nodes between looks at the clock: a few dozen microseconds of search.
const USUAL_STRIDE: u64 = 64;

/// A limit or `stop` has ended the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halted;

/// Nodes and time on the clock that a search may use.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub nodes: u64,
    pub time: Duration,
}

impl Budget {
    pub const UNLIMITED: Self = Self { nodes: u64::MAX, time: Duration::MAX };

    pub fn nodes(nodes: u64) -> Self {
        Self { nodes, ..Self::UNLIMITED }
    }
}

/// What a search has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub nodes: u64,
    pub elapsed: Duration,
    /// As told to [`Counter::reach`].
    pub deepest_ply: usize,
}

pub struct Counter<'a> {
    control: Control,
    budget: Budget,
    /// The nodes of all threads, up to the last look at the clock of each.
    banked: Arc<AtomicU64>,
    /// Within [`Self::apart`], those two are this thread's own, and these are the total and its limit.
    shared: Option<(Arc<AtomicU64>, u64)>,
    batch: u64,
    left_in_batch: u64,
    stride: u64,
    deepest_ply: usize,
    on_check: Option<&'a dyn Fn(Totals)>,
}

impl<'a> Counter<'a> {
    pub fn new(control: Control, budget: Budget) -> Self {
        let banked = Arc::default();
        Self {
            control,
            budget,
            banked,
            shared: None,
            batch: 0,
            left_in_batch: 0,
            stride: USUAL_STRIDE,
            deepest_ply: 0,
            on_check: None,
        }
    }

    /// For a search that nothing but this many nodes can end.
    pub fn with_nodes(nodes: u64) -> Self {
        Self::new(Control::new(&StopSignal::default()), Budget::nodes(nodes))
    }

    /// Calls `on_check` at each look at the clock.
    pub fn watched_by(self, on_check: &'a dyn Fn(Totals)) -> Self {
        Self { on_check: Some(on_check), ..self }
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

    /// As [`Self::visit`], and obeys `stop` at once: for nodes that can each wait for a page of memory.
    #[inline(always)]
    pub fn visit_promptly(&mut self) -> Result<(), Halted> {
        if self.control.stop.is_raised() { Err(Halted) } else { self.visit() }
    }

    #[inline(always)]
    pub fn reach(&mut self, ply: usize) {
        self.deepest_ply = self.deepest_ply.max(ply);
    }

    /// Looks at the limits now.
    #[cold]
    pub fn check(&mut self) -> Result<(), Halted> {
        let (nodes, elapsed) = (self.bank(), self.control.elapsed());
        super::pause::take_if_due(self.control.start + elapsed);
        let (total, most) =
            self.shared.as_ref().map_or((nodes, u64::MAX), |(total, most)| (total.load(Relaxed), *most));
        let left = self.budget.nodes.saturating_sub(nodes).min(most.saturating_sub(total));
        if left == 0 || self.control.on_clock(elapsed) >= self.budget.time || self.control.is_stopped() {
            return Err(Halted);
        }
        self.on_check.inspect(|on_check| on_check(Totals { nodes: total, elapsed, deepest_ply: self.deepest_ply }));
        self.batch = self.stride.min(left);
        self.left_in_batch = self.batch;
        Ok(())
    }

    fn bank(&mut self) -> u64 {
        let unbanked = self.batch - self.left_in_batch;
        (self.batch, self.left_in_batch) = (0, 0);
        self.shared.iter().for_each(|(total, _)| _ = total.fetch_add(unbanked, Relaxed));
        self.banked.fetch_add(unbanked, Relaxed) + unbanked
    }

    pub fn nodes(&self) -> u64 {
        self.banked.load(Relaxed) + self.batch - self.left_in_batch
    }

    /// How many more nodes the budget allows, where time is counted at the pace so far.
    pub fn nodes_left(&self) -> u64 {
        let left = self.budget.nodes.saturating_sub(self.nodes());
        if self.budget.time == Duration::MAX {
            return left;
        }
        // A guess at the first millisecond stands in until there is a pace.
        let pace = (self.nodes() + 500) as f64 / (self.control.elapsed().as_secs_f64() + 0.001);
        left.min((self.budget.time.saturating_sub(self.on_clock()).as_secs_f64() * pace) as u64)
    }

    /// Runs `work` with one of so many equal `parts` of what is left.
    pub fn with_part<T>(&mut self, parts: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let nodes = if parts > 1 { self.nodes_left() / parts as u64 } else { u64::MAX };
        self.within(Budget::nodes(nodes), work)
    }

    /// The time that counts against the budget.
    pub fn on_clock(&self) -> Duration {
        self.control.on_clock(self.control.elapsed())
    }

    /// The time since the start, pondering included; `None` until the clock runs.
    pub fn thinking_time(&self) -> Option<Duration> {
        self.control.is_clock_running().then(|| self.control.elapsed())
    }

    pub fn totals(&self) -> Totals {
        Totals { nodes: self.nodes(), elapsed: self.control.elapsed(), deepest_ply: self.deepest_ply }
    }

    /// Runs `work` with at most `extra` more nodes and time than have been used so far.
    pub fn within<T>(&mut self, extra: Budget, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.budget;
        self.budget = Budget {
            nodes: outer.nodes.min(self.bank().saturating_add(extra.nodes)),
            time: outer.time.min(self.on_clock().saturating_add(extra.time)),
        };
        let result = work(self);
        self.bank();
        self.budget = outer;
        result
    }

    /// Runs `work` with a count of its own, so that other threads do not use up the budgets that it sets itself.
    pub fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.bank();
        self.shared = Some((std::mem::take(&mut self.banked), std::mem::replace(&mut self.budget.nodes, u64::MAX)));
        let result = work(self);
        self.bank();
        self.shared.take().into_iter().for_each(|shared| (self.banked, self.budget.nodes) = shared);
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

    /// Runs `work`, which `stop` halts too.
    pub(super) fn until<T>(&mut self, stop: &StopSignal, work: impl FnOnce(&mut Self) -> T) -> T {
        let inner = self.control.clone().also_stopped_by(stop);
        let outer = std::mem::replace(&mut self.control, inner);
        let result = work(self);
        self.bank();
        self.control = outer;
        result
    }

    /// Makes a counter for another thread, which adds to the same total and obeys the same limits.
    pub(super) fn fork(&self) -> impl FnOnce() -> Counter<'static> + Send + use<> {
        let (control, banked, budget, stride) = (self.control.clone(), self.banked.clone(), self.budget, self.stride);
        let shared = self.shared.clone();
        move || Counter { banked, shared, stride, ..Counter::new(control, budget) }
    }
}
