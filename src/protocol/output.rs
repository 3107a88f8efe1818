//! Whole lines to the client.

use std::fmt::Display;
use std::io::{self, Write};

/// Lines are collected up to this size, so that a trace does not cost a system call for each.
const CHUNK: usize = 2048;

pub struct Output {
    sink: Box<dyn Write>,
    pending: Vec<u8>,
    failure: Option<io::Error>,
}

impl Output {
    pub fn new(sink: impl Write + 'static) -> Self {
        Self { sink: Box::new(sink), pending: Vec::new(), failure: None }
    }

    pub fn line(&mut self, line: impl Display) {
        let line = line.to_string();
        log::debug!("> {line}");
        self.pending.extend(line.as_bytes());
        self.pending.push(b'\n');
        if self.pending.len() >= CHUNK {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        if !self.pending.is_empty() && self.failure.is_none() {
            self.failure = self.sink.write_all(&self.pending).and_then(|()| self.sink.flush()).err();
        }
        self.pending.clear();
    }

    /// The first failure to write, once.
    pub fn check(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}
