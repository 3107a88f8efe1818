//! The clock and the signals that a search shares with whoever started it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

/// Ends a search from another thread, or from its progress callback. Clones share one flag.
///
/// It is never reset, so a stop that comes before the search starts is not lost: make a new one for each search.
#[derive(Clone, Debug, Default)]
pub struct StopSignal(Arc<AtomicBool>);

impl StopSignal {
    /// Asks the search to end now, with the best answer that it has.
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether this signal, or a clone of it, has been raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// What the threads of one search have in common. Time limits count from the start of its clock, which can be
/// put off until the search is under way: that is pondering.
#[derive(Clone)]
pub struct Control {
    pub(super) start: Instant,
    clock_start: Arc<OnceLock<Instant>>,
    pub(super) stop: StopSignal,
    /// Any of these ends the search too.
    other_stops: Vec<StopSignal>,
}

impl Control {
    /// For a search that starts now.
    pub fn new(stop: &StopSignal) -> Self {
        let control = Self::paused(Instant::now(), stop);
        control.start_clock(control.start);
        control
    }

    /// For a search that was asked for at `start`, and has no deadline until [`Self::start_clock`].
    pub fn paused(start: Instant, stop: &StopSignal) -> Self {
        Self { start, clock_start: Arc::default(), stop: stop.clone(), other_stops: Vec::new() }
    }

    /// Only the first call counts.
    pub fn start_clock(&self, now: Instant) {
        self.clock_start.set(now).ok();
    }

    pub fn is_clock_running(&self) -> bool {
        self.clock_start.get().is_some()
    }

    /// For a search that has had to wait for its turn.
    pub fn not_before(self, turn: Instant) -> Self {
        Self { start: self.start.max(turn), ..self }
    }

    pub fn also_stopped_by(mut self, stop: &StopSignal) -> Self {
        self.other_stops.push(stop.clone());
        self
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_raised() || self.other_stops.iter().any(StopSignal::is_raised)
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The part of `elapsed` that counts against time limits.
    pub fn on_clock(&self, elapsed: Duration) -> Duration {
        let free = self.clock_start.get().map_or(elapsed, |moment| moment.saturating_duration_since(self.start));
        elapsed.saturating_sub(free)
    }
}
