//! Reads what an engine writes, on threads of its own and in bounded memory.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use crossbeam_channel::Receiver;

use crate::words::printable;

/// More output than this in answer to one request is a flood.
const FLOOD_BYTES: usize = 16 << 20;
/// The rest of a longer line is dropped.
const LONGEST_LINE: usize = 64 << 10;
const LAST_WORDS: usize = 5;

#[derive(Default)]
struct Heard {
    bytes_since_request: AtomicUsize,
    /// The last lines of stdout and of stderr.
    last_words: [Mutex<VecDeque<String>>; 2],
}

impl Heard {
    fn remember(&self, stream: usize, line: &str) {
        let mut words = self.last_words[stream].lock().unwrap_or_else(PoisonError::into_inner);
        if words.len() == LAST_WORDS {
            words.pop_front();
        }
        words.push_back(line.to_owned());
    }
}

pub struct Output {
    /// Each line of stdout with the moment it arrived, so that our own delays are not charged to the engine.
    pub lines: Receiver<(String, Instant)>,
    /// Carries nothing, and disconnects at the end of stderr.
    stderr_open: Receiver<()>,
    shared: Arc<Heard>,
}

impl Output {
    /// Up to `backlog` lines wait to be received; then the engine has to wait.
    pub fn listen(
        stdout: impl Read + Send + 'static,
        stderr: impl Read + Send + 'static,
        name: &str,
        backlog: usize,
    ) -> io::Result<Self> {
        let ((sender, lines), (open, stderr_open)) =
            (crossbeam_channel::bounded(backlog), crossbeam_channel::bounded(0));
        let output = Self { lines, stderr_open, shared: Arc::default() };
        let shared = output.shared.clone();
        std::thread::Builder::new().name("engine stdout".to_owned()).spawn(move || {
            let may_go_on = |bytes| shared.bytes_since_request.fetch_add(bytes, Relaxed) + bytes <= FLOOD_BYTES;
            split_lines(stdout, may_go_on, |line| {
                let arrived = Instant::now();
                shared.remember(0, line);
                sender.send((line.to_owned(), arrived)).ok();
            });
        })?;
        let (shared, name) = (output.shared.clone(), name.to_owned());
        std::thread::Builder::new().name("engine stderr".to_owned()).spawn(move || {
            let hear = |line: &str| {
                log::debug!("{name} ! {line}");
                shared.remember(1, line);
            };
            split_lines(stderr, |_| true, hear);
            drop(open);
        })?;
        Ok(output)
    }

    pub fn begin_request(&self) {
        self.shared.bytes_since_request.store(0, Relaxed);
    }

    pub fn is_flooded(&self) -> bool {
        self.shared.bytes_since_request.load(Relaxed) > FLOOD_BYTES
    }

    /// The last lines of stdout and of stderr, once they have ended or at `deadline`.
    pub fn last_words(&self, deadline: Instant) -> [Vec<String>; 2] {
        while Instant::now() < deadline && self.lines.recv_deadline(deadline).is_ok() {}
        self.stderr_open.recv_deadline(deadline).ok();
        let streams = self.shared.last_words.each_ref();
        streams.map(|words| {
            words.lock().unwrap_or_else(PoisonError::into_inner).iter().map(|line| printable(line)).collect()
        })
    }
}

/// Passes on each line that is not blank, as soon as a CR or an LF ends it. `may_go_on` hears the size of each read.
fn split_lines(mut source: impl Read, may_go_on: impl Fn(usize) -> bool, mut hear: impl FnMut(&str)) {
    let mut flush = |line: &mut Vec<u8>| {
        let text = String::from_utf8_lossy(line);
        Some(text.trim_start_matches('\u{feff}').trim()).filter(|text| !text.is_empty()).map(&mut hear);
        line.clear();
    };
    let (mut buffer, mut line) = ([0; 8 << 10], Vec::new());
    loop {
        let count = match source.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return flush(&mut line),
            Ok(count) if may_go_on(count) => count,
            Ok(_) => return,
        };
        for (index, piece) in buffer[..count].split(|byte| matches!(byte, b'\r' | b'\n')).enumerate() {
            if index > 0 {
                flush(&mut line);
            }
            line.extend_from_slice(&piece[..piece.len().min(LONGEST_LINE - line.len())]);
        }
    }
}
