//! The engine loop: lines from the reader thread and reports from the search thread in, lines out.

use std::io;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, never, select};

use super::gomocup::{self, Gomocup};
use super::native;
use super::output::Output;
use crate::engine::{Engine, Options, Reply};
use crate::line_reader::{LineError, read_line};
use crate::search::Event;

/// Lines read ahead of the loop.
const LINES_IN_FLIGHT: usize = 32;
/// An infinite search that has run out of work repeats its last line this often.
const IDLE_HEARTBEAT: Duration = Duration::from_millis(800);

pub struct Input {
    pub line: Result<String, LineError>,
    pub received: Instant,
}

/// Whether the client wants more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Quit,
}

enum Dialect {
    /// No well-formed command has come yet.
    Undecided,
    Native,
    Gomocup(Box<Gomocup>),
}

struct Session {
    engine: Engine,
    dialect: Dialect,
    output: Output,
}

/// Runs the engine on stdin and stdout until the client is done with it.
pub fn serve(options: Options, speaks_gomocup: bool) -> io::Result<()> {
    let engine = Engine::new(options)?;
    let dialect = if speaks_gomocup { Dialect::Gomocup(Box::new(Gomocup::new(&engine))) } else { Dialect::Undecided };
    Session { engine, dialect, output: Output::new(io::stdout()) }.run(spawn_reader()?)
}

fn spawn_reader() -> io::Result<Receiver<Input>> {
    let (sender, receiver) = crossbeam_channel::bounded(LINES_IN_FLIGHT);
    std::thread::Builder::new().name("reader".to_owned()).spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(line)) = read_line(&mut stdin).inspect_err(|error| log::warn!("cannot read: {error}")) {
            if line.as_deref() != Ok("") && sender.send(Input { line, received: Instant::now() }).is_err() {
                break;
            }
        }
    })?;
    Ok(receiver)
}

impl Session {
    fn run(mut self, inputs: Receiver<Input>) -> io::Result<()> {
        let (reports, no_input) = (self.engine.reports().clone(), never());
        let mut is_listening = true;
        let mut last_report = Instant::now();
        loop {
            self.write_replies();
            let has_room = !matches!(&self.dialect, Dialect::Gomocup(gomocup) if gomocup.is_backed_up());
            let inputs = if is_listening && has_room { &inputs } else { &no_input };
            let is_finished = !is_listening && self.engine.is_idle();
            if is_finished || inputs.is_empty() && reports.is_empty() {
                self.output.flush();
            }
            self.output.check()?;
            if is_finished {
                return Ok(());
            }
            let held = self.engine.held_progress();
            let heartbeat = if held.is_some() { crossbeam_channel::at(last_report + IDLE_HEARTBEAT) } else { never() };
            select! {
                recv(inputs) -> input => is_listening = self.read(input.ok()) == Flow::Continue,
                recv(reports) -> report => {
                    last_report = Instant::now();
                    self.engine.digest(report.map_err(|_| io::Error::other("the search thread has failed"))?);
                }
                recv(heartbeat) -> _ => {
                    last_report = Instant::now();
                    held.cloned().into_iter().for_each(|progress| self.write(Reply::Event(Event::Progress(progress))));
                }
            }
        }
    }

    /// Acts on a line, or on the end of input.
    fn read(&mut self, input: Option<Input>) -> Flow {
        let Self { engine, dialect, output } = self;
        let Some(input) = input else {
            match dialect {
                Dialect::Gomocup(gomocup) => gomocup.end_of_input(engine, output),
                _ => engine.stop_infinite(),
            }
            return Flow::Quit;
        };
        log::debug!("< {}", input.line.as_deref().unwrap_or("(unreadable)"));
        if matches!(dialect, Dialect::Undecided) && input.line.as_deref().is_ok_and(gomocup::opens_dialect) {
            *dialect = Dialect::Gomocup(Box::new(Gomocup::new(engine)));
        }
        if let Dialect::Gomocup(gomocup) = dialect {
            return gomocup.read(input, engine, output);
        }
        let command = input.line.map_err(native::BadLine::from).and_then(|line| native::parse(&line));
        if command.is_ok() {
            *dialect = Dialect::Native;
        }
        native::execute(command, input.received, engine, output)
    }

    fn write_replies(&mut self) {
        while let Some(reply) = self.engine.next_reply() {
            self.write(reply);
        }
    }

    fn write(&mut self, reply: Reply) {
        let is_answer = matches!(reply, Reply::Answer(_));
        match &mut self.dialect {
            Dialect::Gomocup(gomocup) => gomocup.write(reply, &mut self.engine, &mut self.output),
            _ => native::write(&reply, &mut self.output),
        }
        // A clock is running until the move is out.
        if is_answer {
            self.output.flush();
        }
    }
}
