//! Shows on stderr how far a proof has got.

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
        if elapsed < self.next.get() {
            return;
        }
        let (subject, speed, seconds) = (&self.subject, nodes as f64 / elapsed.as_secs_f64(), elapsed.as_secs());
        let line = format!("{subject}: {nodes} nodes, {speed:.0} a second, deepest ply {deepest_ply}, {seconds} s");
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
