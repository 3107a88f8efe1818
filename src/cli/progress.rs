//! Shows on stderr how far a search has got.

use std::cell::Cell;
use std::time::Duration;

use indicatif::ProgressBar;

use crate::control::Totals;

const REDRAW: Duration = Duration::from_millis(250);

pub struct Spinner {
    subject: String,
    spinner: ProgressBar,
    next: Cell<Duration>,
}

impl Spinner {
    pub fn new(subject: impl Into<String>) -> Self {
        Self { subject: subject.into(), spinner: ProgressBar::new_spinner(), next: Cell::new(Duration::from_secs(1)) }
    }

    pub fn show(&self, Totals { nodes, elapsed, deepest_ply }: Totals) {
        let speed = nodes as f64 / elapsed.as_secs_f64();
        self.tell(elapsed, || format!("{nodes} nodes, {speed:.0} a second, deepest ply {deepest_ply}"));
    }

    pub fn tell(&self, elapsed: Duration, news: impl FnOnce() -> String) {
        if elapsed < self.next.get() {
            return;
        }
        let line = format!("{}: {}, {} s", self.subject, news(), elapsed.as_secs());
        // A log file gets a line now and then, where a terminal gets one that changes.
        if self.spinner.is_hidden() {
            self.next.set(2 * elapsed + Duration::from_secs(1));
            eprintln!("{line}");
        } else {
            self.next.set(elapsed + REDRAW);
            self.spinner.set_message(line);
        }
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        self.spinner.finish_and_clear();
    }
}
