//! The engine's own reading of the protocol, for `serve`.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

use crate::position::Position;

#[pyclass(module = "inarow._native", frozen)]
pub struct Session(Mutex<inarow::Session>);

impl Session {
    fn lock(&self) -> MutexGuard<'_, inarow::Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Session {
    #[new]
    fn new() -> Self {
        let session = Self(Mutex::default());
        // The first command settles the dialect.
        session.reply("isready");
        session
    }

    /// For any line but `go`.
    fn reply(&self, line: &str) -> String {
        let mut session = self.lock();
        session.receive(line);
        session.take_reply()
    }

    fn position(&self) -> Position {
        Position(self.lock().game().end().clone())
    }
}
