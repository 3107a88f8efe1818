//! Notices when the referee itself has stood still, by Ctrl-Z or in a suspended machine: its clocks are then wrong.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

const BEAT: Duration = Duration::from_millis(100);
/// A busy machine does not hold up a waking thread for this long.
const LONGEST_GAP: Duration = Duration::from_secs(1);

pub struct Pauses {
    /// Raised by the signal that ends a stop, however short that was.
    was_continued: Arc<AtomicBool>,
    /// When the clocks were last read, and the pauses up to then. Only the wall clock runs through every suspension.
    seen: Mutex<(Instant, SystemTime, u64)>,
}

impl Pauses {
    /// Watches for as long as the result is kept.
    pub fn watch() -> io::Result<Arc<Self>> {
        let seen = Mutex::new((Instant::now(), SystemTime::now(), 0));
        let pauses = Arc::new(Self { was_continued: Arc::default(), seen });
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGCONT, pauses.was_continued.clone())?;
        let watched = Arc::downgrade(&pauses);
        std::thread::Builder::new().name("pauses".to_owned()).spawn(move || {
            while watched.upgrade().map(|pauses| pauses.count()).is_some() {
                std::thread::sleep(BEAT);
            }
        })?;
        Ok(pauses)
    }

    /// The signal that ends a stop may reach another thread a moment after this one has gone on.
    pub fn wait_for_news() {
        std::thread::sleep(BEAT);
    }

    /// How many there have been.
    pub fn count(&self) -> u64 {
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let (now, wall) = (Instant::now(), SystemTime::now());
        let gap = (now - seen.0).max(wall.duration_since(seen.1).unwrap_or_default());
        let has_paused = self.was_continued.swap(false, SeqCst) || gap > LONGEST_GAP;
        *seen = (now, wall, seen.2 + u64::from(has_paused));
        seen.2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suspension_that_only_the_wall_clock_shows_is_a_pause() {
        let seen = Mutex::new((Instant::now(), SystemTime::now() - Duration::from_secs(3600), 7));
        assert_eq!(Pauses { was_continued: Arc::default(), seen }.count(), 8);
    }
}
