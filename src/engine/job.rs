//! One `go`, packed up so that it can run on any thread, and what it sends back.

use crate::control::{Budget, Control, Counter, Limits, Reporter, StopSignal, Totals, pace_trace};
use crate::eval::{Eval, Score, wdl};
use crate::game::{Action, Cell, History, Opening, Position, Verdict, no_pass_caveat};
use crate::proof::Solution;
use crate::search::{Analysis, Vcf};
use crate::searcher::{Algorithm, Decision, Searcher, Settings, Wanted};
use crate::textbook::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Move,
    Solve,
    /// A win by fours alone.
    Vcf,
    Perft(usize),
    /// This many moves, after which the value is near this one.
    Balance(usize, i32),
}

/// What a search has to say before it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    Analysis(Analysis),
    /// With its main line, once there is one.
    Solution(Solution, Vec<Cell>),
    Decision(Decision),
    Step(Step),
    /// A `perft` count has reached this many sequences and goes on.
    Counting(u64),
}

/// The end of one `go`.
#[derive(Clone, Debug)]
pub enum SearchAnswer {
    Analysis(Analysis),
    Solution(Solution, Vec<Cell>),
    Decision(Decision),
    /// Several, to be played at once.
    Moves(Vec<Cell>),
    /// It was refused, or there was no move to find.
    Nothing,
}

impl SearchAnswer {
    /// The line that must come last before the move.
    pub fn last_line(&self) -> Option<Progress> {
        match self {
            Self::Analysis(analysis) => Some(Progress::Analysis(analysis.clone())),
            Self::Solution(solution, line) => Some(Progress::Solution(*solution, line.clone())),
            Self::Decision(decision) => Some(Progress::Decision(decision.clone())),
            _ => None,
        }
    }

    /// The action to take, and those that are expected after it.
    pub fn line(&self) -> Vec<Action> {
        let stones = |cells: &[Cell]| cells.iter().map(|&cell| cell.into()).collect();
        match self {
            Self::Analysis(analysis) => stones(&analysis.pv),
            Self::Solution(solution, line) if line.first() != Some(&solution.best_move) => {
                stones(&[solution.best_move])
            }
            Self::Solution(_, cells) | Self::Moves(cells) => stones(cells),
            Self::Decision(decision) => decision.line().to_vec(),
            Self::Nothing => Vec::new(),
        }
    }

    /// The reply to ponder on, unless the move ends the game, or the opponent does not then take just one action.
    fn expected_reply(&self, order: &SearchOrder) -> Option<Action> {
        let (line, mut game) = (self.line(), order.game());
        let own = game.actor();
        game.play(*line.first()?).ok().filter(|()| game.actor() != own)?;
        let guess = || {
            let replies: Vec<Cell> = game.position().legal_moves().collect();
            (!replies.is_empty()).then(|| Solution::unknown(game.position(), &replies).best_move.into())
        };
        let reply = line.get(1).copied().or_else(guess)?;
        game.play(reply).ok().filter(|()| game.actor() == own).map(|()| reply)
    }
}

/// What the last line of a search does not say by itself.
#[derive(Clone, Copy, Debug)]
pub enum Remark {
    /// The solver was cut short, and knows only that the result is no better than this.
    Unproven(Verdict),
    /// O's win rests on X being out of moves, or may.
    NoPass(&'static str),
    /// A proof, a win by fours or a mate was asked for, while the colours may still change.
    NoProofInOpening,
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
    pub expected_reply: Option<Action>,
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
    /// Until play is free.
    pub opening: Option<Box<Opening>>,
    pub limits: Limits,
    pub shows_wdl: bool,
    pub names_reply: bool,
}

impl SearchOrder {
    /// As far as the search is concerned.
    fn game(&self) -> History {
        self.opening.clone().map_or_else(|| History::new(self.position.clone()), |opening| History::from(*opening))
    }

    fn carry_out(
        &self,
        searcher: &mut Searcher,
        control: Control,
        say: &dyn Fn(Progress),
    ) -> (SearchAnswer, Option<Remark>) {
        let Self { position, limits, .. } = self;
        if let Some(opening) = self.opening.as_deref().filter(|_| !matches!(self.task, Task::Perft(_))) {
            let on_decision = &mut |decision: &Decision| say(Progress::Decision(decision.clone()));
            let decision = searcher.decide_unchecked(opening, limits, control, on_decision);
            let is_undone = self.task != Task::Move || limits.mate.is_some();
            return (SearchAnswer::Decision(decision), is_undone.then_some(Remark::NoProofInOpening));
        }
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
                let wanted = Wanted { certificate: false, spill: None, most_moves: Some(0) };
                let proof = searcher.prove_unchecked(position, limits, wanted, control, on_solution);
                let solution = proof.solution;
                let remark = solution.verdict().is_none().then_some(Remark::Unproven(solution.at_most));
                let remark = remark.or(no_pass_caveat(solution.rests_on_no_pass).map(Remark::NoPass));
                (SearchAnswer::Solution(solution, proof.line()), remark)
            }
            Task::Balance(plies, bias) => {
                (SearchAnswer::Moves(searcher.balance(position, (plies, bias), limits, control)), None)
            }
            Task::Perft(depth) => {
                (SearchAnswer::Nothing, Some(Remark::Count { depth, count: count(&self.game(), depth, control, say) }))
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
        let expected_reply = order.names_reply.then(|| answer.expected_reply(&order)).flatten();
        tell(News::Finished(searcher, Ending { answer, remark, expected_reply }));
    }

    pub(crate) fn also_stopped_by(self, stop: &StopSignal) -> Self {
        Self { control: self.control.also_stopped_by(stop), ..self }
    }
}

fn count(game: &History, depth: usize, control: Control, say: &dyn Fn(Progress)) -> Option<u64> {
    let callback = |(): &(), totals: Totals| say(Progress::Counting(totals.nodes));
    let reporter = Reporter::new((), &callback);
    let heartbeat = |totals| reporter.heartbeat(totals);
    let mut counter = Counter::new(control, Budget::UNLIMITED).watched_by(&heartbeat);
    game.perft(depth, &mut || counter.visit().is_err())
}
