//! The searches that are running or waiting, and the replies that they owe, in order.

use std::collections::VecDeque;

use web_time::Instant;

use super::job::{Ending, JobReport, News, Progress, Remark, SearchAnswer, SearchJob, SearchOrder};
use crate::control::{Control, StopSignal};
use crate::game::Action;
use crate::proof::Solution;
use crate::search::Analysis;
use crate::searcher::{Searcher, Settings};

pub const MAX_WAITING: usize = 10_000;

/// What a dialect has to put into words.
pub enum Reply {
    Progress(Progress),
    Remark(Remark),
    /// With the reply to ponder on.
    Answer(SearchAnswer, Option<Action>),
}

/// What the searcher must do before its next job.
#[derive(Default)]
struct Chores {
    clear: bool,
    seed: Option<u64>,
}

/// A `go` that has not had its answer yet.
struct Ticket {
    /// `None` once the job has been handed out.
    waiting: Option<(Box<SearchOrder>, Settings, Chores)>,
    control: Control,
    stop: StopSignal,
    is_infinite: bool,
    /// The answer of a search that ran out of work, kept until it is due.
    held: Option<Ending>,
    /// Refused searches that came after this one, and are answered after it.
    refusals: usize,
}

impl Ticket {
    fn is_due(&self) -> bool {
        self.held.is_some() && (!self.waits_for_client() || self.stop.is_raised())
    }

    fn waits_for_client(&self) -> bool {
        self.is_infinite || !self.control.is_clock_running()
    }
}

pub struct Queue {
    /// `None` while a job has it.
    searcher: Option<Box<Searcher>>,
    chores: Chores,
    tickets: VecDeque<Ticket>,
    replies: VecDeque<Reply>,
    refusals_due: usize,
    /// The searches asked for since the last `ponderhit`.
    since_last_hit: usize,
    last_answer: Instant,
    /// The running search's latest line, which need not be said again at its end.
    last_line: Option<Progress>,
}

impl Queue {
    pub fn new() -> Self {
        Self {
            searcher: Some(Box::default()),
            chores: Chores::default(),
            tickets: VecDeque::new(),
            replies: VecDeque::new(),
            refusals_due: 0,
            since_last_hit: 0,
            last_answer: Instant::now(),
            last_line: None,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.tickets.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.tickets.len() > MAX_WAITING
    }

    /// Drops what earlier searches have learned: now if none is under way, since freeing memory takes time.
    pub fn forget(&mut self) {
        match &mut self.searcher {
            Some(searcher) if self.tickets.is_empty() => searcher.clear(),
            _ => self.chores.clear = true,
        }
    }

    pub fn reseed(&mut self, seed: u64) {
        self.chores.seed = Some(seed);
    }

    /// Its time runs from `asked`, or from its turn.
    pub fn push(&mut self, order: SearchOrder, settings: Settings, asked: Instant) {
        let (stop, is_infinite) = (StopSignal::default(), order.limits.infinite);
        let control = Control::paused(asked, &stop);
        if !order.limits.ponder {
            control.start_clock(asked);
        }
        let waiting = Some((Box::new(order), settings, std::mem::take(&mut self.chores)));
        self.since_last_hit += 1;
        self.tickets.push_back(Ticket { waiting, control, stop, is_infinite, held: None, refusals: 0 });
    }

    /// Owes an empty answer to a `go` that was refused, after the answers to those before it.
    pub fn answer_nothing(&mut self) {
        *self.tickets.back_mut().map_or(&mut self.refusals_due, |ticket| &mut ticket.refusals) += 1;
    }

    pub fn stop(&mut self) {
        // Whatever came before a stopped search is stopped too, so a stream of `go` and `stop` takes linear time.
        self.tickets.iter().rev().take_while(|ticket| !ticket.stop.is_raised()).for_each(|ticket| ticket.stop.raise());
        self.answer_if_due();
    }

    /// Starts the clock of every search that ponders, or will when its turn comes.
    pub fn ponder_hit(&mut self, now: Instant) {
        let since_last_hit = self.tickets.iter().rev().take(std::mem::take(&mut self.since_last_hit));
        since_last_hit.for_each(|ticket| ticket.control.start_clock(now));
        self.answer_if_due();
    }

    /// At the end of input, no `stop` or `ponderhit` can come for a search that waits for one.
    pub fn stop_endless(&mut self) {
        self.tickets.iter().filter(|ticket| ticket.waits_for_client()).for_each(|ticket| ticket.stop.raise());
        self.answer_if_due();
    }

    /// The search whose turn it is, once. Whoever takes it must run it, and pass its reports to [`Self::digest`].
    pub fn take_job(&mut self) -> Option<SearchJob> {
        let ticket = self.tickets.front_mut()?;
        let (order, settings, chores) = ticket.waiting.take()?;
        let mut searcher = self.searcher.take().unwrap_or_default();
        searcher.settings = settings;
        if chores.clear {
            searcher.clear();
        }
        chores.seed.into_iter().for_each(|seed| searcher.reseed(seed));
        let control = ticket.control.clone().not_before(self.last_answer);
        Some(SearchJob { order, searcher, control, stop: ticket.stop.clone() })
    }

    pub fn digest(&mut self, report: JobReport) {
        if !self.tickets.front().is_some_and(|ticket| ticket.stop.is_clone_of(&report.from)) {
            return;
        }
        match report.news {
            News::Progress(progress) => {
                if !matches!(progress, Progress::Step(_)) {
                    self.last_line = Some(progress.clone());
                }
                self.replies.push_back(Reply::Progress(progress));
            }
            News::Finished(searcher, ending) => {
                self.searcher = Some(searcher);
                let said = self.last_line.take().filter(|_| ending.remark.is_none()).map(timeless);
                let unsaid = ending.answer.last_line().filter(|line| Some(timeless(line.clone())) != said);
                self.replies.extend(ending.remark.map(Reply::Remark).into_iter().chain(unsaid.map(Reply::Progress)));
                if let Some(ticket) = self.tickets.front_mut() {
                    ticket.held = Some(ending);
                }
                self.answer_if_due();
            }
        }
    }

    /// The answer of a search that only waits for the client.
    pub fn held(&self) -> Option<&SearchAnswer> {
        Some(&self.tickets.front()?.held.as_ref()?.answer)
    }

    fn answer_if_due(&mut self) {
        if let Some(ticket) = self.tickets.pop_front_if(|ticket| ticket.is_due()) {
            self.replies.extend(ticket.held.map(|ending| Reply::Answer(ending.answer, ending.expected_reply)));
            self.refusals_due += ticket.refusals;
            self.last_answer = Instant::now();
        }
    }

    pub fn next_reply(&mut self) -> Option<Reply> {
        self.replies.pop_front().or_else(|| {
            self.refusals_due = self.refusals_due.checked_sub(1)?;
            Some(Reply::Answer(SearchAnswer::Nothing, None))
        })
    }
}

fn timeless(line: Progress) -> Progress {
    let elapsed = std::time::Duration::ZERO;
    match line {
        Progress::Analysis(analysis) => Progress::Analysis(Analysis { elapsed, ..analysis }),
        Progress::Solution(solution, line) => Progress::Solution(Solution { elapsed, ..solution }, line),
        Progress::Decision(mut decision) => {
            decision.elapsed = elapsed;
            Progress::Decision(decision)
        }
        other => other,
    }
}
