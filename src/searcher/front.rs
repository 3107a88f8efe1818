//! The front door of the searches: a position and limits in, an answer out, with the tables that outlive one search.

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::appraiser::Appraiser;
use super::best::Best;
use super::shares::ENDGAME_CELLS;
use super::tables::Tables;
use super::{Algorithm, Decision, Level, Settings};
use crate::book::BookMove;
use crate::control::{Allowance, Budget, Control, Counter, Limits, Reporter, StopSignal, Totals};
use crate::eval::{Score, Weights};
use crate::game::{Cell, Game, Opening, Position, Verdict};
use crate::proof::{self, Goal, Means, Proof, Solution, Solver, Spill, Variations, is_within_reach};
use crate::search::pvs::Resources;
use crate::search::{Analysis, Prober, Ranking, SearchError, Tuning, Vcf, check_search, root_moves, vcf};
use crate::tactics::ThreatBoard;
use crate::textbook::{Listener, Step, Textbook};

/// How long `best` thinks when nothing limits it.
const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// For the move that goes with the news that there is no VCF.
const FALLBACK_NODES: u64 = 1000;
const MOST_TREE_MOVES: usize = 1_000_000;

/// Finds moves and proves results, and keeps what it has learned for the next search of the same board and rule.
///
/// A search recurses once for each ply. On boards above 256 cells, call it on a thread with 4 MiB of stack or more.
pub struct Searcher {
    pub(crate) settings: Settings,
    tables: Option<Tables>,
    pub(super) rng: ChaCha8Rng,
    /// What the last decision in an opening has settled for the next ones.
    pub(super) sequels: Vec<(Opening, Decision)>,
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl Searcher {
    /// It takes no memory for tables until it searches.
    pub fn new(settings: Settings) -> Self {
        Self { settings, tables: None, rng: seeded(0), sequels: Vec::new() }
    }

    /// Forgets earlier searches.
    pub fn clear(&mut self) {
        (self.tables, self.sequels) = (None, Vec::new());
    }

    /// Makes the random choices of the lower levels, and openings, repeatable; 0 draws a fresh seed.
    pub fn reseed(&mut self, seed: u64) {
        self.rng = seeded(seed);
    }

    /// Chooses a move, on the calling thread. With no limit it thinks until the result is settled, or for five seconds.
    ///
    /// `on_progress` hears each finished depth, and the latest line again twice a second.
    ///
    /// ```
    /// use inarow::{Limits, Position, Rule, Score, Searcher, StopSignal};
    ///
    /// let position = Position::parse("x../.../..o x", Rule::Freestyle)?;
    /// let stop = StopSignal::default(); // a clone can end the search from another thread
    /// let found = Searcher::default().search(&position, &Limits::default().with_nodes(100_000), &stop, |line| {
    ///     println!("depth {}: {:?} {:?}", line.depth, line.score, line.pv());
    /// })?;
    /// assert_eq!(found.score, Score::Win(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &StopSignal,
        mut on_progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        check_search(position, limits)?;
        Ok(self.search_unchecked(position, limits, Control::new(stop), &mut on_progress, &mut drop))
    }

    /// Proves the result, on the calling thread, as far as the limits allow. A depth does not limit it.
    ///
    /// ```
    /// use inarow::{Limits, Position, Rule, Searcher, StopSignal, Verdict};
    ///
    /// let position = Position::empty("5x5x4".parse()?, Rule::Freestyle);
    /// let solution = Searcher::default().solve(&position, &Limits::default(), &StopSignal::default(), |_| {})?;
    /// assert_eq!(solution.verdict(), Some(Verdict::Draw));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &StopSignal,
        mut on_progress: impl FnMut(&Solution),
    ) -> Result<Solution, SearchError> {
        check_search(position, limits)?;
        Ok(self.prove_unchecked(position, limits, Wanted::default(), Control::new(stop), &mut on_progress).solution)
    }

    /// The same as [`Self::solve`], but it keeps the proof, which takes more memory. That covers every move, whichever
    /// the limits name.
    ///
    /// ```
    /// use inarow::{Claimed, Limits, Position, Rule, Searcher, StopSignal, verify};
    ///
    /// let position = Position::empty("4x4x3".parse()?, Rule::Freestyle);
    /// let proof = Searcher::default().prove(&position, &Limits::default(), &StopSignal::default(), |_| {})?;
    /// let mut certificate = Vec::new();
    /// proof.write_certificate(&mut certificate)?;
    /// assert_eq!(verify(&certificate[..], 64)?.claim.result, Claimed::Win);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &StopSignal,
        mut on_progress: impl FnMut(&Solution),
    ) -> Result<Proof, SearchError> {
        check_search(position, limits)?;
        let wanted = Wanted { certificate: true, spill: None, most_moves: Some(0) };
        Ok(self.prove_unchecked(position, limits, wanted, Control::new(stop), &mut on_progress))
    }

    /// The same as [`Self::solve`], with the solution of a win or a loss as a game from that position: the main line,
    /// and the defences that matter, in about `most_moves` moves. If some are left out, the root's comment says so.
    ///
    /// ```
    /// use inarow::{Limits, Outcome, Player, Position, Rule, Searcher, StopSignal};
    ///
    /// let puzzle = Position::parse("x../.../..o x", Rule::Freestyle)?;
    /// let (_, tree) = Searcher::default().solve_tree(&puzzle, 1000, &Limits::default(), &StopSignal::default(), |_| {})?;
    /// assert_eq!(tree.unwrap().end().outcome(), Some(Outcome::Won(Player::X)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_tree(
        &mut self,
        position: &Position,
        most_moves: usize,
        limits: &Limits,
        stop: &StopSignal,
        mut on_progress: impl FnMut(&Solution),
    ) -> Result<(Solution, Option<Game>), SearchError> {
        check_search(position, limits)?;
        let wanted = Wanted { certificate: false, spill: None, most_moves: Some(most_moves.min(MOST_TREE_MOVES)) };
        let proof = self.prove_unchecked(position, limits, wanted, Control::new(stop), &mut on_progress);
        Ok((proof.solution, proof.variations.map(Variations::into_game)))
    }

    /// Does the slow part of setting up now, so that it does not count against a clock.
    pub(crate) fn prepare(position: &Position, settings: &Settings) {
        if settings.algorithm == Algorithm::Best
            && position.board().area() > 16
            && ThreatBoard::supports(position.board())
        {
            ThreatBoard::new(position);
            Weights::embedded();
        }
    }

    /// For a position and limits that have passed [`check_search`].
    pub(crate) fn search_unchecked(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: Control,
        on_progress: &mut dyn FnMut(&Analysis),
        on_step: &mut dyn FnMut(Step),
    ) -> Analysis {
        let Settings { algorithm, eval, trace, overhead, .. } = self.settings;
        let moves = limits.allowed_moves(position);
        let allowance = match algorithm {
            Algorithm::Best => self.allowance_or_default(position, limits),
            _ => limits.allowance(position, overhead).map(Allowance::without_extension),
        };
        let run =
            Watched { control, budget: limits.budget(allowance), with_totals: Analysis::with_totals, on_progress };
        run.search(Analysis::unsearched(moves[0]), |counter, reporter| match algorithm.textbook_method() {
            Some(method) => {
                let textbook = Textbook::new(method).with_eval(eval).with_trace((trace > 0).then_some(trace));
                let limits = &Limits {
                    depth: limits.depth.into_iter().chain(limits.mate_plies(position)).min(),
                    ..limits.clone()
                };
                textbook.search(position, limits, &moves, counter, &mut Listener { reporter: Some(reporter), on_step })
            }
            None if algorithm == Algorithm::Random => {
                Analysis::unsearched(*moves.choose(&mut self.rng).unwrap_or(&moves[0]))
            }
            None => self.search_best(position, limits, allowance, &moves, counter, reporter),
        })
    }

    pub(crate) fn allowance_or_default(&self, position: &Position, limits: &Limits) -> Option<Allowance> {
        let overhead = self.settings.overhead;
        let default = Allowance { target: None, most: DEFAULT_TIME - overhead.min(DEFAULT_TIME / 2) };
        limits.allowance(position, overhead).or((!limits.is_open_ended() && limits.depth.is_none()).then_some(default))
    }

    /// For a search that cannot tell a hard move from an easy one.
    pub(super) fn fixed_allowance(&self, position: &Position, limits: &Limits) -> Option<Allowance> {
        self.allowance_or_default(position, limits).map(Allowance::without_extension)
    }

    /// It uses the table of the search that plays, which so gains from it.
    pub(super) fn appraiser(
        &mut self,
        position: &Position,
        limits: &Limits,
        allowance: Option<Allowance>,
    ) -> (Appraiser<'_>, &mut ChaCha8Rng) {
        let Settings { weights, threads, .. } = &self.settings;
        let (table, _) = Tables::for_search(&mut self.tables, position, &self.settings);
        let resources = Resources { weights: weights.as_deref(), tuning: &Tuning::BEST, table, threads: 1 };
        let last_depth = limits.depth.unwrap_or(usize::MAX);
        (Appraiser { resources, threads: *threads, allowance, last_depth, discount: 0 }, &mut self.rng)
    }

    fn search_best(
        &mut self,
        position: &Position,
        limits: &Limits,
        allowance: Option<Allowance>,
        moves: &[Cell],
        counter: &mut Counter,
        reporter: &Reporter<Analysis>,
    ) -> Analysis {
        let settings = &self.settings;
        let plays = !limits.infinite && settings.multi_pv == 1 && settings.level == Level::FULL;
        let entry = settings.book.as_ref().filter(|_| plays).and_then(|book| book.entry(position));
        if let Some(BookMove { score, line, verdict }) = entry.and_then(|entry| entry.choose(moves, &mut self.rng)) {
            let unsearched = Analysis::unsearched(line[0]);
            return Analysis { score, verdict, pv: line, ..unsearched };
        }
        if let Some(cell) = settings.level.careless_move(position, moves, &mut self.rng) {
            return Analysis::unsearched(cell);
        }
        let limits =
            &Limits { depth: limits.depth.into_iter().chain(settings.level.deepest()).min(), ..limits.clone() };
        let (table, solver) = Tables::for_search(&mut self.tables, position, settings);
        let resources =
            Resources { weights: settings.weights.as_deref(), tuning: &Tuning::BEST, table, threads: settings.threads };
        let (multi_pv, ranking) = (settings.multi_pv, Ranking::default());
        let spare_bytes = Tables::solver_bytes(position, settings).saturating_sub(solver.bytes_in_use());
        Best { position, limits, allowance, multi_pv, solver, spare_bytes, resources, reporter, ranking }
            .search(moves, counter)
    }

    /// For a position and limits that have passed [`check_search`].
    pub(crate) fn prove_unchecked(
        &mut self,
        position: &Position,
        limits: &Limits,
        wanted: Wanted,
        control: Control,
        on_progress: &mut dyn FnMut(&Solution),
    ) -> Proof {
        let moves = &limits.allowed_moves(position);
        let allowance = limits.allowance(position, self.settings.overhead).map(Allowance::without_extension);
        let run =
            Watched { control, budget: limits.budget(allowance), with_totals: Solution::with_totals, on_progress };
        let (mut proof, totals) = run.watch(Solution::unknown(position, moves), |counter, reporter| {
            let mut means = Means { spill: wanted.spill, ..self.settings.means() };
            let goal = if wanted.certificate {
                // The proof's own table takes their place.
                self.tables = None;
                Goal::Certificate
            } else {
                let solver;
                (solver, means.bytes) = Tables::for_proof(&mut self.tables, position, &self.settings);
                Goal::Result(moves, solver)
            };
            let halfway = |&so_far: &Solution, counter: &mut Counter| reporter.report(so_far, counter.totals());
            proof::prove(position, goal, means, wanted.most_moves, counter, halfway)
        });
        // The nodes are those of the proof alone.
        proof.solution.elapsed = totals.elapsed;
        proof
    }

    /// Whether the verdict that a search has just `found` rests on X being out of moves, if the same limits tell.
    pub(crate) fn rests_on_no_pass(
        &mut self,
        position: &Position,
        limits: &Limits,
        found: &Analysis,
        stop: &StopSignal,
    ) -> Option<bool> {
        // Beyond the solver's reach a verdict comes from fours or from the win prover, and never rests on it.
        let Some(verdict) = found.verdict.filter(|_| position.has_fouls() && is_within_reach(position)) else {
            return Some(false);
        };
        let (moves, solver) =
            (&limits.allowed_moves(position), Tables::for_search(&mut self.tables, position, &self.settings).1);
        let found = Solution { at_least: verdict, at_most: verdict, ..Solution::unknown(position, moves) };
        // An endgame was searched without the solver, which so has met nothing.
        let ask = if position.empty_count() <= ENDGAME_CELLS { Solver::solve_sparing_x } else { Solver::qualify };
        ask(solver, position, moves, found, &mut Counter::new(Control::new(stop), limits.budget(None))).rests_on_no_pass
    }

    /// Looks for a win by fours alone, on a board that has shapes. Without one, the move is a quick search's.
    pub(crate) fn search_fours(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: Control,
        on_progress: &mut dyn FnMut(&Analysis),
    ) -> (Vcf, Analysis) {
        let moves = root_moves(position, &limits.allowed_moves(position), 1);
        let allowance = self.fixed_allowance(position, limits);
        let nodes = limits.nodes.map_or(FALLBACK_NODES, |nodes| FALLBACK_NODES.min(nodes / 10));
        let plies = limits.depth.into_iter().chain(limits.mate_plies(position)).min().unwrap_or(usize::MAX);
        let run =
            Watched { control, budget: limits.budget(allowance), with_totals: Analysis::with_totals, on_progress };
        let mut vcf = Vcf::Unknown;
        let analysis = run.search(Analysis::unsearched(moves[0]), |counter, reporter| {
            // This comes first, since the search for fours may use up the limits.
            let mut prober = Prober::new(self.settings.weights());
            let quick = counter.within(Budget::nodes(nodes), |counter| prober.probe_among(position, &moves, counter));
            let fallback = Analysis::unsearched(quick.best_move());
            reporter.remember(fallback.clone());
            vcf = vcf::find(position, &moves, plies, u64::MAX, counter);
            let Vcf::Found(pv) = vcf.clone() else {
                return if quick.score.mate().is_none() { quick } else { fallback };
            };
            Analysis { depth: pv.len(), score: Score::Win(pv.len() | 1), verdict: Some(Verdict::Win), pv, ..fallback }
        });
        (vcf, analysis)
    }
}

/// What a proof is to give beyond its result.
#[derive(Clone, Copy, Default)]
pub struct Wanted<'a> {
    /// Where a certificate's lemmas are kept, if not in memory.
    pub spill: Option<Spill<'a>>,
    pub certificate: bool,
    /// The solution of a win or a loss: the main line, and variations up to this size.
    pub most_moves: Option<usize>,
}

/// One search whose progress and result are a `T`.
pub(super) struct Watched<'a, T> {
    pub control: Control,
    pub budget: Budget,
    pub with_totals: fn(T, Totals) -> T,
    pub on_progress: &'a mut dyn FnMut(&T),
}

impl<T: Clone> Watched<'_, T> {
    pub fn search(self, at_first: T, work: impl FnOnce(&mut Counter, &Reporter<T>) -> T) -> T {
        let with_totals = self.with_totals;
        let (found, totals) = self.watch(at_first, work);
        with_totals(found, totals)
    }

    /// The heartbeat repeats `at_first` until `work` reports something.
    fn watch<R>(self, at_first: T, work: impl FnOnce(&mut Counter, &Reporter<T>) -> R) -> (R, Totals) {
        let Self { control, budget, with_totals, on_progress } = self;
        let on_progress = RefCell::new(on_progress);
        let callback = |progress: &T, totals| on_progress.borrow_mut()(&with_totals(progress.clone(), totals));
        let reporter = Reporter::new(at_first, &callback);
        let heartbeat = |totals| reporter.heartbeat(totals);
        let mut counter = Counter::new(control, budget).watched_by(&heartbeat);
        (work(&mut counter, &reporter), counter.totals())
    }
}

fn seeded(seed: u64) -> ChaCha8Rng {
    // In a browser the hasher's keys are fixed, and the time is what differs.
    let fresh = || RandomState::new().hash_one(web_time::SystemTime::now());
    ChaCha8Rng::seed_from_u64(if seed == 0 { fresh() } else { seed })
}
