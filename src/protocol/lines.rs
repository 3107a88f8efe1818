//! Whole lines from and to the client.

use std::fmt::{Display, Write};

use web_time::Instant;

use crate::line_reader::LineError;

pub struct InputLine {
    pub line: Result<String, LineError>,
    pub received: Instant,
}

/// Whether the client wants more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Quit,
}

/// Lines that have not been sent yet.
#[derive(Default)]
pub struct Outbox {
    pub text: String,
    /// Whether a move is among them: a clock is running until that is out.
    pub is_urgent: bool,
}

impl Outbox {
    pub fn line(&mut self, line: impl Display) {
        log::debug!("> {line}");
        writeln!(self.text, "{line}").unwrap_or_default();
    }
}
