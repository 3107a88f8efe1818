//! A child process that is talked to in lines, and is never trusted to answer, to read or to exit.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};

use crate::line_reader::read_line;
use crate::search::StopSignal;

/// More output than this in answer to one request is a flood.
const FLOOD_BYTES: usize = 16 << 20;
/// How often a wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);
/// How long an engine gets to exit by itself.
const GRACE: Duration = Duration::from_millis(500);

/// Why no line came, or none could be sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Silence {
    Exited(String),
    Flooded,
    Late,
    NotReading,
    Interrupted,
}

pub struct Process {
    child: Child,
    stdin: Option<ChildStdin>,
    /// Each line with the moment it arrived, so that our own delays are not charged to the engine.
    lines: Receiver<(String, Instant)>,
    bytes_since_request: Arc<AtomicUsize>,
    is_reaped: bool,
    name: String,
}

/// Ends a stream once the count of bytes, which someone else resets, passes the limit.
struct Metered<R> {
    inner: R,
    bytes: Arc<AtomicUsize>,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        if self.bytes.fetch_add(count, Relaxed) + count > FLOOD_BYTES {
            Err(io::Error::other("flood"))
        } else {
            Ok(count)
        }
    }
}

impl Process {
    pub fn spawn(mut command: Command, name: &str) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(if log::log_enabled!(log::Level::Debug) { Stdio::inherit() } else { Stdio::null() });
        platform::tie_to_parent(&mut command);
        let mut child = command.spawn()?;
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
        let (sender, lines) = crossbeam_channel::bounded(64);
        let process =
            Self { child, stdin, lines, bytes_since_request: Arc::default(), is_reaped: false, name: name.to_owned() };
        process.stdin.iter().try_for_each(platform::never_block)?;
        let inner = stdout.ok_or_else(|| io::Error::other("the child has no output"))?;
        let mut reader = BufReader::new(Metered { inner, bytes: process.bytes_since_request.clone() });
        std::thread::Builder::new().name("engine output".to_owned()).spawn(move || {
            while let Ok(Some(line)) = read_line(&mut reader) {
                if line.is_ok_and(|line| sender.send((line, Instant::now())).is_err()) {
                    break;
                }
            }
        })?;
        Ok(process)
    }

    /// Sends whole lines.
    pub fn send(&mut self, text: &str) -> Result<(), Silence> {
        text.lines().for_each(|line| log::debug!("{} < {line}", self.name));
        self.bytes_since_request.store(0, Relaxed);
        match self.stdin.as_mut().map(|stdin| stdin.write_all(text.as_bytes())) {
            Some(Ok(())) => Ok(()),
            Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => Err(Silence::NotReading),
            _ => Err(self.exit_report()),
        }
    }

    /// The next line and when it arrived.
    pub fn receive(&mut self, deadline: Instant, stop: &StopSignal) -> Result<(String, Instant), Silence> {
        while !stop.is_raised() {
            match self.lines.recv_deadline(deadline.min(Instant::now() + POLL)) {
                Ok((_, arrived)) if arrived > deadline => return Err(Silence::Late),
                Ok(line) => return Ok(line).inspect(|(line, _)| log::debug!("{} > {line}", self.name)),
                Err(RecvTimeoutError::Timeout) if Instant::now() >= deadline => return Err(Silence::Late),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) if self.bytes_since_request.load(Relaxed) > FLOOD_BYTES => {
                    return Err(Silence::Flooded);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.exit_report()),
            }
        }
        Err(Silence::Interrupted)
    }

    fn exit_report(&mut self) -> Silence {
        Silence::Exited(self.end().map_or_else(|error| error.to_string(), |status| status.to_string()))
    }

    /// Says `farewell` and gives the engine a moment to leave by itself.
    pub fn dismiss(mut self, farewell: &str) {
        if self.send(farewell).is_ok() {
            self.stdin = None;
            let deadline = Instant::now() + GRACE;
            while self.receive(deadline, &StopSignal::default()).is_ok() {}
        }
    }

    fn end(&mut self) -> io::Result<std::process::ExitStatus> {
        // Only until it has been waited for is its number sure to be its own.
        if !std::mem::replace(&mut self.is_reaped, true) {
            platform::kill_family(&mut self.child);
        }
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end().ok();
    }
}

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, ChildStdin, Command};

    /// A group of its own keeps Ctrl-C from the engine, and lets us end whatever it has started.
    pub fn tie_to_parent(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        // SAFETY: `prctl` is a plain system call, which is allowed between fork and exec.
        unsafe {
            command.pre_exec(|| {
                if libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) == 0 {
                    Ok(())
                } else {
                    Err(io::Error::last_os_error())
                }
            });
        }
    }

    pub fn never_block(stdin: &ChildStdin) -> io::Result<()> {
        // SAFETY: the descriptor is open for as long as `stdin` is borrowed.
        let outcome = unsafe { libc::fcntl(stdin.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
        if outcome == -1 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }

    pub fn kill_family(child: &mut Child) {
        // SAFETY: a signal touches no memory, and the group is the one that `tie_to_parent` made for this child.
        unsafe { libc::kill(-(child.id() as libc::pid_t), libc::SIGKILL) };
        child.kill().ok();
    }
}

#[cfg(not(unix))]
mod platform {
    use std::process::{Child, ChildStdin, Command};

    pub fn tie_to_parent(_: &mut Command) {}

    pub fn never_block(_: &ChildStdin) -> std::io::Result<()> {
        Ok(())
    }

    pub fn kill_family(child: &mut Child) {
        child.kill().ok();
    }
}
