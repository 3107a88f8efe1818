//! A child process that is talked to in lines, and is never trusted to answer, to read or to exit.

use std::io::{self, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};

use crossbeam_channel::RecvTimeoutError;

use super::output::Output;
use crate::control::StopSignal;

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
    output: Output,
    pub has_ended_itself: bool,
    is_reaped: bool,
    name: String,
}

impl Process {
    /// Up to `backlog` lines of its output wait to be received.
    pub fn spawn(mut command: Command, name: &str, backlog: usize) -> io::Result<Self> {
        let ((stdout, its_stdout), (stderr, its_stderr)) = (io::pipe()?, io::pipe()?);
        command.stdin(Stdio::piped()).stdout(its_stdout).stderr(its_stderr);
        platform::tie_to_parent(&mut command);
        let output = Output::listen(stdout, stderr, name, backlog)?;
        let mut child = command.spawn()?;
        let process = Self {
            stdin: child.stdin.take(),
            child,
            output,
            has_ended_itself: false,
            is_reaped: false,
            name: name.to_owned(),
        };
        process.stdin.iter().try_for_each(platform::never_block)?;
        Ok(process)
    }

    /// Sends whole lines.
    pub fn send(&mut self, text: &str) -> Result<(), Silence> {
        text.lines().for_each(|line| log::debug!("{} < {line}", self.name));
        self.output.begin_request();
        match self.stdin.as_mut().map(|stdin| stdin.write_all(text.as_bytes())) {
            Some(Ok(())) => Ok(()),
            Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => Err(Silence::NotReading),
            _ => Err(self.exit_report()),
        }
    }

    /// The next line and when it arrived.
    pub fn receive(&mut self, deadline: Instant, stop: &StopSignal) -> Result<(String, Instant), Silence> {
        while !stop.is_raised() {
            match self.output.lines.recv_deadline(deadline.min(Instant::now() + POLL)) {
                Ok((_, arrived)) if arrived > deadline => return Err(Silence::Late),
                Ok(line) => return Ok(line).inspect(|(line, _)| log::debug!("{} > {line}", self.name)),
                Err(RecvTimeoutError::Timeout) if Instant::now() >= deadline => return Err(Silence::Late),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) if self.output.is_flooded() => {
                    return Err(Silence::Flooded);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.exit_report()),
            }
        }
        Err(Silence::Interrupted)
    }

    fn exit_report(&mut self) -> Silence {
        self.has_ended_itself = true;
        Silence::Exited(self.end().map_or_else(|error| error.to_string(), |status| status.to_string()))
    }

    /// Ends the process, and returns the last lines that it wrote to stdout and to stderr.
    pub fn last_words(&mut self) -> [Vec<String>; 2] {
        self.end().ok();
        self.output.last_words(Instant::now() + GRACE)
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
    use std::os::unix::process::CommandExt;
    use std::process::{Child, ChildStdin, Command};

    use rustix::process::{self, Pid, Signal};

    /// A group of its own keeps Ctrl-C from the engine, and lets us end whatever it has started.
    pub fn tie_to_parent(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        // SAFETY: `prctl` is a plain system call, which is allowed between fork and exec.
        unsafe {
            command.pre_exec(|| Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?));
        }
    }

    pub fn never_block(stdin: &ChildStdin) -> io::Result<()> {
        Ok(rustix::io::ioctl_fionbio(stdin, true)?)
    }

    pub fn kill_family(child: &mut Child) {
        process::kill_process_group(Pid::from_child(child), Signal::KILL).ok();
        child.kill().ok();
    }
}

#[cfg(windows)]
mod platform {
    use std::os::windows::process::CommandExt;
    use std::process::{Child, ChildStdin, Command};

    /// A group of its own keeps Ctrl-C, which goes to every process on a console, from the engine.
    pub fn tie_to_parent(command: &mut Command) {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    }

    pub fn never_block(_: &ChildStdin) -> std::io::Result<()> {
        Ok(())
    }

    pub fn kill_family(child: &mut Child) {
        child.kill().ok();
    }
}
