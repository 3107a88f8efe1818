//! The search thread.

use std::time::Instant;

use crossbeam_channel::{Receiver, Sender};

use crate::game::{Position, perft};
use crate::search::{self, Event, Limits, Monitor, Progress, Searcher, Settings, StopSignal};

/// A slow reader of the output holds the search back once this many reports wait.
const REPORTS_IN_FLIGHT: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Move,
    Solve,
    Perft(usize),
    /// A balanced opening of this many moves.
    Opening(usize),
}

/// One `go`, with everything as it was when the command came.
pub struct Job {
    pub task: Task,
    pub position: Position,
    pub limits: Limits,
    pub settings: Settings,
    pub stop: StopSignal,
    pub start: Instant,
}

pub enum Report {
    Event(Event),
    /// A `perft` count, or `None` if it was stopped.
    Counted {
        depth: usize,
        count: Option<u64>,
    },
    /// The searcher goes back to the engine between jobs, so that setting up never waits in a queue.
    Finished(Box<Searcher>, Option<Progress>),
}

pub type Order = (Box<Searcher>, Box<Job>);

pub fn spawn() -> std::io::Result<(Sender<Order>, Receiver<Report>)> {
    let (order_sender, orders) = crossbeam_channel::bounded::<Order>(1);
    let (reports, report_receiver) = crossbeam_channel::bounded(REPORTS_IN_FLIGHT);
    search::thread("search").spawn(move || {
        for (mut searcher, job) in orders {
            // With nobody left to listen, the search has no purpose.
            let send = |report| reports.send(report).unwrap_or_else(|_| job.stop.raise());
            let found = run(&mut searcher, &job, &send);
            send(Report::Finished(searcher, found));
        }
    })?;
    Ok((order_sender, report_receiver))
}

fn run(searcher: &mut Searcher, job: &Job, send: &impl Fn(Report)) -> Option<Progress> {
    let Job { position, limits, settings, .. } = job;
    let mut sink = |event| send(Report::Event(event));
    let monitor = &mut Monitor::new(job.start, job.stop.clone(), &mut sink);
    match job.task {
        Task::Move => Some(searcher.search(position, limits, settings, monitor)),
        Task::Solve => Some(searcher.solve(position, limits, settings, monitor)),
        Task::Opening(plies) => searcher.propose_opening(position, plies, limits, settings, monitor),
        Task::Perft(depth) => {
            let count = perft(&mut position.clone(), depth, &mut || monitor.visit().is_err());
            send(Report::Counted { depth, count });
            None
        }
    }
}
