//! One `go`, packed up so that it can run on any thread, and what it sends back.

use crate::control::{Budget, Control, Counter, Limits, Reporter, StopSignal, Totals, pace_trace};
use crate::eval::{Eval, Score, wdl};
use crate::game::{Cell, Position, Verdict, no_pass_caveat, perft};
use crate::proof::Solution;
use crate::search::{Analysis, Vcf};
use crate::searcher::{Algorithm, Choice, Searcher, Settings, Wanted};
use crate::textbook::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Move,
    Solve,
    /// A win by fours alone.
    Vcf,
    Perft(usize),
    /// A balanced opening of this many moves.
    Opening(usize),
    /// Swap2, after three stones: a search for a move, or two more stones.
    AnswerOffer,
    /// This many moves, after which the value is near this one.
    Balance(usize, i32),
}

/// What a search has to say before it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    Analysis(Analysis),
    /// With its main line, once there is one.
    Solution(Solution, Vec<Cell>),
    Step(Step),
    /// A `perft` count has reached this many sequences and goes on.
    Counting(u64),
}

/// The end of one `go`.
#[derive(Clone, Debug)]
pub enum SearchAnswer {
    Analysis(Analysis),
    Solution(Solution, Vec<Cell>),
    Opening(Vec<Cell>),
    /// It was refused, or there was no move to find.
    Nothing,
}

impl SearchAnswer {
    /// The line that must come last before the move.
    pub fn last_line(&self) -> Option<Progress> {
        match self {
            Self::Analysis(analysis) => Some(Progress::Analysis(analysis.clone())),
            Self::Solution(solution, line) => Some(Progress::Solution(*solution, line.clone())),
            _ => None,
        }
    }

    /// The moves to play.
    pub fn moves(&self) -> &[Cell] {
        match self {
            Self::Analysis(analysis) => &analysis.pv[..1],
            Self::Solution(solution, _) => std::slice::from_ref(&solution.best_move),
            Self::Opening(moves) => moves,
            Self::Nothing => &[],
        }
    }

    /// The reply to ponder on, unless the move ends the game.
    fn expected_reply(&self, position: &Position) -> Option<Cell> {
        if let Self::Analysis(Analysis { pv, .. }) | Self::Solution(_, pv) = self
            && let Some(&reply) = pv.get(1)
        {
            return Some(reply);
        }
        let next = position.after(*self.moves().first()?);
        let replies: Vec<Cell> = next.legal_moves().collect();
        (!replies.is_empty()).then(|| Solution::unknown(&next, &replies).best_move)
    }
}

/// What the last line of a search does not say by itself.
#[derive(Clone, Copy, Debug)]
pub enum Remark {
    /// The solver was cut short, and knows only that the result is no better than this.
    Unproven(Verdict),
    /// O's win rests on X being out of moves, or may.
    NoPass(&'static str),
    NoVcf {
        is_certain: bool,
    },
    NoMate {
        moves: usize,
    },
    /// A `perft` count, or `None` if it was stopped.
    Count {
        depth: usize,
        count: Option<u64>,
    },
}

pub struct Ending {
    pub answer: SearchAnswer,
    pub remark: Option<Remark>,
    pub expected_reply: Option<Cell>,
}

/// What a [`SearchJob`] has to tell its session.
pub struct JobReport {
    /// The job's own signal, by which its session knows it.
    pub(super) from: StopSignal,
    pub(super) news: News,
}

pub enum News {
    Progress(Progress),
    /// The searcher goes back to the engine between jobs, so that setting up never waits in a queue.
    Finished(Box<Searcher>, Ending),
}

/// A `go` with everything as it was when the command came.
pub struct SearchOrder {
    pub task: Task,
    pub position: Position,
    pub limits: Limits,
    pub shows_wdl: bool,
    pub names_reply: bool,
}

impl SearchOrder {
    fn carry_out(
        &self,
        searcher: &mut Searcher,
        control: Control,
        say: &dyn Fn(Progress),
    ) -> (SearchAnswer, Option<Remark>) {
        let Self { position, limits, .. } = self;
        // The other searches' values are on scales of their own.
        let shows_wdl = self.shows_wdl && (searcher.settings.algorithm == Algorithm::Best || self.task == Task::Vcf);
        let with_wdl =
            |analysis: Analysis| Analysis { wdl: shows_wdl.then(|| chances(&analysis, position)), ..analysis };
        let on_analysis = &mut |analysis: &Analysis| say(Progress::Analysis(with_wdl(analysis.clone())));
        match self.task {
            Task::Move => {
                let on_step = &mut |step| {
                    say(Progress::Step(step));
                    pace_trace();
                };
                let found = searcher.search_unchecked(position, limits, control, on_analysis, on_step);
                // This evaluation writes a win as 1, and the depth has kept it within the moves asked for.
                let Settings { algorithm, eval, .. } = searcher.settings;
                let is_won =
                    algorithm.textbook_method().is_some() && eval == Eval::Outcome && found.score == Score::Value(1);
                let is_within =
                    |moves: usize| found.score.mate().is_some_and(|mate| (1..=moves as i32).contains(&mate));
                let missed = limits.mate.filter(|&moves| !is_won && !is_within(moves));
                (SearchAnswer::Analysis(with_wdl(found)), missed.map(|moves| Remark::NoMate { moves }))
            }
            Task::Vcf => {
                let (vcf, found) = searcher.search_fours(position, limits, control, on_analysis);
                let remark =
                    (!matches!(vcf, Vcf::Found(_))).then_some(Remark::NoVcf { is_certain: vcf == Vcf::Absent });
                (SearchAnswer::Analysis(with_wdl(found)), remark)
            }
            Task::Solve => {
                let on_solution = &mut |&solution: &Solution| say(Progress::Solution(solution, Vec::new()));
                let wanted = Wanted { certificate: false, most_moves: Some(0) };
                let proof = searcher.prove_unchecked(position, limits, wanted, control, on_solution);
                let solution = proof.solution;
                let remark = solution.verdict().is_none().then_some(Remark::Unproven(solution.at_most));
                let remark = remark.or(no_pass_caveat(solution.rests_on_no_pass).map(Remark::NoPass));
                (SearchAnswer::Solution(solution, proof.line()), remark)
            }
            Task::Opening(plies) => {
                (SearchAnswer::Opening(searcher.propose_opening(position, plies, limits, control)), None)
            }
            Task::AnswerOffer => match searcher.answer_offer(position, limits, control, on_analysis) {
                Choice::Side(found) => (SearchAnswer::Analysis(found), None),
                Choice::TwoStones(moves) => (SearchAnswer::Opening(moves), None),
            },
            Task::Balance(plies, bias) => {
                (SearchAnswer::Opening(searcher.balance(position, (plies, bias), limits, control)), None)
            }
            Task::Perft(depth) => {
                (SearchAnswer::Nothing, Some(Remark::Count { depth, count: count(position, depth, control, say) }))
            }
        }
    }
}

fn chances(analysis: &Analysis, position: &Position) -> [u32; 3] {
    if analysis.verdict == Some(Verdict::Draw) { [0, 1000, 0] } else { wdl(analysis.score, position) }
}

/// One search that a [`Session`](crate::Session) has been asked for. It can run on any thread.
pub struct SearchJob {
    pub(super) order: Box<SearchOrder>,
    pub(super) searcher: Box<Searcher>,
    pub(super) control: Control,
    /// Ends it, as the `stop` command does.
    pub(crate) stop: StopSignal,
}

impl SearchJob {
    /// Searches on the calling thread. Each report must go to [`Session::digest`](crate::Session::digest).
    pub fn run(self, on_report: &mut dyn FnMut(JobReport)) {
        let Self { order, mut searcher, control, stop } = self;
        let sink = std::cell::RefCell::new(on_report);
        let tell = |news| sink.borrow_mut()(JobReport { from: stop.clone(), news });
        let (answer, remark) = order.carry_out(&mut searcher, control, &|progress| tell(News::Progress(progress)));
        let expected_reply = order.names_reply.then(|| answer.expected_reply(&order.position)).flatten();
        tell(News::Finished(searcher, Ending { answer, remark, expected_reply }));
    }

    pub(crate) fn also_stopped_by(self, stop: &StopSignal) -> Self {
        Self { control: self.control.also_stopped_by(stop), ..self }
    }
}

fn count(position: &Position, depth: usize, control: Control, say: &dyn Fn(Progress)) -> Option<u64> {
    let callback = |(): &(), totals: Totals| say(Progress::Counting(totals.nodes));
    let reporter = Reporter::new((), &callback);
    let heartbeat = |totals| reporter.heartbeat(totals);
    let mut counter = Counter::new(control, Budget::UNLIMITED).watched_by(&heartbeat);
    perft(&mut position.clone(), depth, &mut || counter.visit().is_err())
}
