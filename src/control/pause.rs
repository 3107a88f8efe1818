//! A browser's worker has one thread, so a search there must pause now and then, or `stop` would never be read.

use std::cell::Cell;
use std::time::Duration;

use web_time::Instant;

const BETWEEN_PAUSES: Duration = Duration::from_millis(10);
/// Nothing tells a worker that its reader is behind, so a trace rests after this many steps, and for this long.
const TRACE_PACE: (u32, Duration) = (50, Duration::from_millis(10));

#[derive(Clone, Copy)]
struct Pacing {
    pause: fn(Duration),
    due: Instant,
    /// Those traced since the last rest.
    steps: u32,
}

thread_local! {
    /// It is empty during a pause, since what runs then cannot pause too.
    static NEXT: Cell<Option<Pacing>> = const { Cell::new(None) };
}

/// Runs `work`, whose searches call `pause` every 10 ms, so that a host with one thread can read its input meanwhile.
///
/// `pause` is to last at least the time that it is given. That is zero, except for 10 ms after every 50 lines of a
/// [`Session`](crate::Session)'s trace.
pub fn with_pauses(pause: fn(Duration), work: impl FnOnce()) {
    let outer = NEXT.replace(Some(Pacing { pause, due: Instant::now() + BETWEEN_PAUSES, steps: 0 }));
    work();
    NEXT.set(outer);
}

fn take(length: Duration) {
    if let Some(next) = NEXT.take() {
        (next.pause)(length);
        NEXT.set(Some(Pacing { due: Instant::now() + BETWEEN_PAUSES, ..next }));
    }
}

pub(super) fn take_if_due(now: Instant) {
    if NEXT.get().is_some_and(|next| now >= next.due) {
        take(Duration::ZERO);
    }
}

pub fn pace_trace() {
    NEXT.set(NEXT.get().map(|next| Pacing { steps: (next.steps + 1) % TRACE_PACE.0, ..next }));
    if NEXT.get().is_some_and(|next| next.steps == 0) {
        take(TRACE_PACE.1);
    }
}
