//! Long work runs on a thread of its own. That has room for a deep search, and leaves the caller free to hear Ctrl-C.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use inarow::StopSignal;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const STACK_BYTES: usize = 16 << 20;
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(20);

enum Message<Q, T> {
    Question(Q),
    Done(T),
}

/// Stops the work when its caller leaves, however that happens.
struct Stopper(StopSignal);

impl Drop for Stopper {
    fn drop(&mut self) {
        self.0.raise();
    }
}

pub fn run<T: Send + 'static>(py: Python<'_>, work: impl FnOnce(&StopSignal) -> T + Send + 'static) -> PyResult<T> {
    converse(py, |stop, _| work(stop), |()| Ok(()))
}

/// `work` may put questions, which `answer` takes on the calling thread. It gets no answer once the caller has left.
pub fn converse<Q: Send + 'static, A: Send + 'static, T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&StopSignal, &dyn Fn(Q) -> Option<A>) -> T + Send + 'static,
    mut answer: impl FnMut(Q) -> PyResult<A>,
) -> PyResult<T> {
    let ((sender, mut messages), (answers, answered)): ((Sender<_>, Receiver<_>), _) = (channel(), channel());
    let stopper = Stopper(StopSignal::default());
    let stop = stopper.0.clone();
    std::thread::Builder::new().name("inarow".to_owned()).stack_size(STACK_BYTES).spawn(move || {
        let ask = |question| sender.send(Message::Question(question)).ok().and_then(|()| answered.recv().ok());
        sender.send(Message::Done(work(&stop, &ask))).ok();
    })?;
    loop {
        let messages = &mut messages;
        match py.detach(move || messages.recv_timeout(BETWEEN_SIGNAL_CHECKS)) {
            Ok(Message::Done(result)) => return Ok(result),
            Ok(Message::Question(question)) => drop(answers.send(answer(question)?)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the engine has failed")),
        }
        py.check_signals()?;
    }
}
