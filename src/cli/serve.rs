//! The engine's three threads: a reader of stdin, the loop that alone writes stdout, and a worker that searches.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded, never, select};

use crate::control::{self, StopSignal};
use crate::engine::{JobReport, SearchJob};
use crate::line_reader::{LineError, read_line};
use crate::protocol::{InputLine, Session};

/// Lines read ahead of the loop.
const LINES_IN_FLIGHT: usize = 32;
/// A slow reader of the output holds the search back once this many reports wait.
const REPORTS_IN_FLIGHT: usize = 256;
/// Output is collected up to this size, so that a trace does not cost a system call for each line.
const CHUNK: usize = 2048;
/// A search that has run out of work repeats its last line this often.
const IDLE_HEARTBEAT: Duration = Duration::from_millis(800);

/// A stopped search answers sooner than a sleeping thread wakes, so the loop stays awake for it this long.
const STOP_VIGIL: Duration = Duration::from_micros(300);

/// The reader's way to the engine loop.
#[derive(Clone)]
pub struct Inbox {
    lines: Sender<InputLine>,
    state: Arc<Mutex<Serving>>,
}

#[derive(Default)]
struct Serving {
    /// The stop signal of the search under way.
    running: Option<StopSignal>,
    is_leaving: bool,
}

fn lock(state: &Mutex<Serving>) -> MutexGuard<'_, Serving> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Inbox {
    /// Returns whether the loop is still there.
    pub fn send(&self, line: Result<String, LineError>) -> bool {
        // Whatever is running came before this line, so it need not wait for the loop to wake.
        if line.as_ref().is_ok_and(|line| line.eq_ignore_ascii_case("stop")) {
            lock(&self.state).running.iter().for_each(StopSignal::raise);
        }
        self.lines.send(InputLine { line, received: Instant::now() }).is_ok()
    }

    pub fn is_searching(&self) -> bool {
        lock(&self.state).running.is_some()
    }

    pub fn is_leaving(&self) -> bool {
        lock(&self.state).is_leaving
    }
}

/// Runs the session on stdin and stdout until the client is done with it.
pub fn serve_pipes(session: Session) -> io::Result<()> {
    let read = |inbox: Inbox| {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(line)) = read_line(&mut stdin).inspect_err(|error| log::warn!("cannot read: {error}"))
            && inbox.send(line)
        {}
    };
    let mut stdout = io::stdout().lock();
    serve(session, bounded(LINES_IN_FLIGHT), read, |text| {
        stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
    })
}

/// `read` gets a thread of its own, and `write` gets whole lines.
pub fn serve(
    mut session: Session,
    (lines, inputs): (Sender<InputLine>, Receiver<InputLine>),
    read: impl FnOnce(Inbox) + Send + 'static,
    mut write: impl FnMut(&str) -> io::Result<()>,
) -> io::Result<()> {
    let state = Arc::<Mutex<Serving>>::default();
    let inbox = Inbox { lines, state: state.clone() };
    std::thread::Builder::new().name("reader".to_owned()).spawn(move || read(inbox))?;
    let ((jobs, reports), no_input) = (spawn_worker()?, never());
    let (mut unsent, mut last_report) = (String::new(), Instant::now());
    let failed = || io::Error::other("the search thread has failed");
    loop {
        if let Some(job) = session.take_job() {
            lock(&state).running = Some(job.stop.clone());
            jobs.send(job).map_err(|_| failed())?;
        }
        if session.is_idle() {
            lock(&state).running = None;
        }
        lock(&state).is_leaving = session.is_leaving();
        let inputs = if session.wants_input() { &inputs } else { &no_input };
        let output = session.take_output();
        unsent += &output.text;
        let is_due = output.is_urgent || unsent.len() >= CHUNK || session.has_ended();
        if !unsent.is_empty() && (is_due || inputs.is_empty() && reports.is_empty()) {
            write(&unsent)?;
            unsent.clear();
        }
        if session.has_ended() {
            return Ok(());
        }
        if lock(&state).running.as_ref().is_some_and(StopSignal::is_raised) {
            let start = Instant::now();
            while reports.is_empty() && inputs.is_empty() && start.elapsed() < STOP_VIGIL {
                std::thread::yield_now();
            }
        }
        let heartbeat =
            if session.is_holding() { crossbeam_channel::at(last_report + IDLE_HEARTBEAT) } else { never() };
        select! {
            recv(inputs) -> input => session.read(input.ok()),
            recv(reports) -> report => {
                last_report = Instant::now();
                session.digest(report.map_err(|_| failed())?);
            }
            recv(heartbeat) -> _ => {
                last_report = Instant::now();
                session.repeat_held_line();
            }
        }
    }
}

fn spawn_worker() -> io::Result<(Sender<SearchJob>, Receiver<JobReport>)> {
    let (job_sender, jobs) = bounded::<SearchJob>(1);
    let (reports, report_receiver) = bounded(REPORTS_IN_FLIGHT);
    control::thread("search").spawn(move || {
        for job in jobs {
            // With nobody left to listen, the search has no purpose.
            let stop = job.stop.clone();
            job.run(&mut |report| reports.send(report).unwrap_or_else(|_| stop.raise()));
        }
    })?;
    Ok((job_sender, report_receiver))
}
