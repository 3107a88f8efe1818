//! One conversation with a client, in whichever dialect it speaks.

use std::io::{self, Read};

use web_time::Instant;

use super::gomocup::{self, Gomocup};
use super::lines::{Flow, InputLine, Outbox};
use super::native::{self, Native};
use crate::control::StopSignal;
use crate::engine::{Engine, JobReport, Options, Reply, SearchJob};
use crate::game::Game;
use crate::line_reader::read_line;

enum Dialect {
    /// No well-formed command has come yet.
    Undecided,
    Native(Native),
    Gomocup(Box<Gomocup>),
}

/// The engine's line protocol, in-process: it takes the lines that the `inarow` program reads, in either dialect,
/// and gives the lines that it writes.
///
/// ```
/// use inarow::{Session, StopSignal};
///
/// let (mut session, mut lines) = (Session::new(), Vec::new());
/// for command in ["position startpos moves b2 a1 a2", "go depth 9"] {
///     session.send(command, &StopSignal::default(), |line| lines.push(line.to_owned()));
/// }
/// assert_eq!(lines.last().unwrap(), "bestmove c2");
/// ```
pub struct Session {
    engine: Engine,
    dialect: Dialect,
    output: Outbox,
    is_listening: bool,
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl Session {
    /// A session that touches no file: an option that names one is refused.
    pub fn new() -> Self {
        Self::with_options(Options::default(), false)
    }

    /// A session that gets the files which options name from `open`.
    pub fn with_files(open: fn(&str) -> io::Result<Box<dyn Read>>) -> Self {
        Self::with_options(Options::new(open), false)
    }

    /// Carries out each line of `text`, and hands every line of the reply to `on_line` as it comes.
    ///
    /// A search runs on the calling thread before the next line is read, so it cannot hear a `stop` line. Raising
    /// `stop`, from another thread or from `on_line`, does that job.
    pub fn send(&mut self, text: &str, stop: &StopSignal, mut on_line: impl FnMut(&str)) {
        let mut pass_on = |session: &mut Self| session.take_reply().lines().for_each(&mut on_line);
        let mut unread = text.as_bytes();
        while let (true, Ok(Some(line))) = (self.is_listening, read_line(&mut unread)) {
            self.read(Some(InputLine { line, received: Instant::now() }));
            pass_on(self);
            while let Some(job) = self.take_job() {
                // Pondering that only the next line ends would keep that line from coming.
                if matches!(&self.dialect, Dialect::Gomocup(gomocup) if gomocup.is_pondering()) {
                    job.stop.raise();
                }
                job.also_stopped_by(stop).run(&mut |report| {
                    self.digest(report);
                    pass_on(self);
                });
                if stop.is_raised() {
                    self.engine.queue.stop();
                    self.write_replies();
                    pass_on(self);
                }
            }
        }
    }

    /// Whether the client has said `quit` or `END`, and had every answer. Further lines are ignored.
    pub fn has_ended(&self) -> bool {
        !self.is_listening && self.engine.queue.is_idle()
    }

    /// The position and the moves that the commands have set, with [its opening](Game::opening) if there is a rule.
    pub fn game(&self) -> Game {
        self.engine.game().into()
    }

    pub(crate) fn with_options(options: Options, speaks_gomocup: bool) -> Self {
        let engine = Engine::new(options);
        let dialect =
            if speaks_gomocup { Dialect::Gomocup(Box::new(Gomocup::new(&engine))) } else { Dialect::Undecided };
        Self { engine, dialect, output: Outbox::default(), is_listening: true }
    }

    /// Acts on a line, or on the end of input.
    pub(crate) fn read(&mut self, input: Option<InputLine>) {
        self.is_listening = self.obey(input) == Flow::Continue;
        self.write_replies();
    }

    fn obey(&mut self, input: Option<InputLine>) -> Flow {
        let Self { engine, dialect, output, .. } = self;
        let Some(mut input) = input else {
            match dialect {
                Dialect::Gomocup(gomocup) => gomocup.end_of_input(engine, output),
                _ => engine.queue.stop_endless(),
            }
            return Flow::Quit;
        };
        if input.line.as_deref() == Ok("") {
            return Flow::Continue;
        }
        if !matches!(dialect, Dialect::Native(_)) {
            input.line = input.line.or_else(gomocup::unreadable_info);
        }
        log::debug!("< {}", input.line.as_deref().unwrap_or("(unreadable)"));
        if matches!(dialect, Dialect::Undecided) && input.line.as_deref().is_ok_and(gomocup::opens_dialect) {
            *dialect = Dialect::Gomocup(Box::new(Gomocup::new(engine)));
        }
        if let Dialect::Gomocup(gomocup) = dialect {
            return gomocup.read(input, engine, output);
        }
        let command = input.line.map_err(native::BadLine::from).and_then(|line| native::parse(&line));
        if matches!(dialect, Dialect::Undecided) && command.is_ok() {
            *dialect = Dialect::Native(Native::default());
        }
        match dialect {
            Dialect::Native(native) => native.execute(command, input.received, engine, output),
            _ => Native::default().execute(command, input.received, engine, output),
        }
    }

    pub(crate) fn take_output(&mut self) -> Outbox {
        std::mem::take(&mut self.output)
    }

    fn write_replies(&mut self) {
        while let Some(reply) = self.engine.queue.next_reply() {
            self.write(reply);
        }
    }

    fn write(&mut self, reply: Reply) {
        self.output.is_urgent |= matches!(reply, Reply::Answer(..));
        match &mut self.dialect {
            Dialect::Gomocup(gomocup) => gomocup.write(reply, &mut self.engine, &mut self.output),
            Dialect::Native(native) => native.write(&reply, &self.engine, &mut self.output),
            Dialect::Undecided => Native::default().write(&reply, &self.engine, &mut self.output),
        }
    }
}

/// For a front end that reads lines while a search runs, so that `stop` and `isready` are heard. In place of
/// [`Self::send`], it gives the session lines and reports as they come, and after each takes the reply and any new job.
///
/// ```
/// let mut session = inarow::Session::new();
/// session.receive("go infinite");
/// let (job, (sender, reports)) = (session.take_job().unwrap(), std::sync::mpsc::channel());
/// std::thread::spawn(move || job.run(&mut |report| sender.send(report).unwrap()));
/// session.receive("stop");
/// reports.iter().for_each(|report| session.digest(report));
/// assert!(session.take_reply().contains("bestmove "));
/// ```
impl Session {
    /// Carries out each line of `text`, but only queues the searches.
    pub fn receive(&mut self, text: &str) {
        let mut unread = text.as_bytes();
        while let (true, Ok(Some(line))) = (self.is_listening, read_line(&mut unread)) {
            self.read(Some(InputLine { line, received: Instant::now() }));
        }
    }

    /// The search whose turn it is, once. The next has its turn only when this one has been run.
    pub fn take_job(&mut self) -> Option<SearchJob> {
        self.engine.queue.take_job()
    }

    /// Takes in a report of the job under way. Any other is ignored.
    pub fn digest(&mut self, report: JobReport) {
        self.engine.queue.digest(report);
        self.write_replies();
    }

    /// The whole lines that the session has written since the last call.
    pub fn take_reply(&mut self) -> String {
        self.take_output().text
    }

    /// Whether a search has run out of work, and only waits for `stop` or `ponderhit`.
    pub fn is_holding(&self) -> bool {
        self.engine.queue.held().is_some() && !matches!(self.dialect, Dialect::Gomocup(_))
    }

    /// Writes the last line of such a search again, to show that the engine is alive.
    pub fn repeat_held_line(&mut self) {
        if let Some(line) = self.engine.queue.held().and_then(|answer| answer.last_line()) {
            self.write(Reply::Progress(line));
        }
    }
}

/// What the program's own loop needs besides.
#[cfg(feature = "cli")]
impl Session {
    pub(crate) fn wants_input(&self) -> bool {
        self.is_listening && !matches!(&self.dialect, Dialect::Gomocup(gomocup) if gomocup.is_backed_up())
    }

    pub(crate) fn is_leaving(&self) -> bool {
        !self.is_listening
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.engine.queue.is_idle()
    }
}
