//! Searches one position for its best moves, or each of its moves for a loss.

use std::collections::BTreeMap;
use std::time::Duration;

use web_time::Instant;

use super::{CandidateMove, Candidates, Inquiry};
use crate::control::{Limits, StopSignal};
use crate::eval::Score;
use crate::game::{Cell, Position, Symmetry, distinct_offers, most_twins};
use crate::proof::is_within_reach;
use crate::review::ScoredLine;
use crate::search::{Analysis, SearchError, check_search};
use crate::searcher::{Algorithm, Level, Searcher, Settings};

/// The part of the limits for the search of all lines together. The rest is for proving them one by one.
const SHARED_PART: f64 = 0.75;
/// No search gets less, so that every line has been looked at.
const LEAST_NODES: u64 = 300;
/// Each round gives every defence that is still open this many times more.
const ROUND_GROWTH: u64 = 4;

impl Searcher {
    /// Finds the best moves of a position, or those that do not lose, each with its line. It always searches, and at
    /// full strength. If it is stopped, it returns what it has. `on_progress` hears what it has so far.
    ///
    /// ```
    /// use inarow::{Inquiry, Limits, Position, Rule, Searcher, StopSignal};
    ///
    /// let position = Position::parse(".../.x./... o", Rule::Freestyle)?;
    /// let (limits, stop) = (Limits::default().with_nodes(100_000), StopSignal::default());
    /// let found = Searcher::default().analyse(&position, Inquiry::Defences, &limits, &stop, |_| {})?;
    /// let corners: Vec<String> = found.lines.iter().map(|defence| defence.cell().to_string()).collect();
    /// assert_eq!(corners, ["a3", "c3", "a1", "c1"]);
    /// assert!(found.losing.iter().all(|edge| edge.line.is_proven));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse(
        &mut self,
        position: &Position,
        inquiry: Inquiry,
        limits: &Limits,
        stop: &StopSignal,
        mut on_progress: impl FnMut(&Candidates),
    ) -> Result<Candidates, SearchError> {
        check_search(position, limits)?;
        let is_unlimited = !limits.is_open_ended() && limits.depth.is_none();
        let limits = if is_unlimited { &limits.clone().with_nodes(Candidates::DEFAULT_NODES) } else { limits };
        let full = Settings {
            algorithm: Algorithm::Best,
            level: Level::FULL,
            book: None,
            multi_pv: 1,
            ..self.settings.clone()
        };
        let own = std::mem::replace(&mut self.settings, full);
        let time = limits.allowance(position, Duration::ZERO).map(|allowance| allowance.without_extension().most);
        let (found, on_progress) = (Candidates::none(position, inquiry), &mut on_progress);
        let mut inquirer = Inquirer { searcher: self, limits, time, start: Instant::now(), stop, found, on_progress };
        // Fifth moves that are symmetric about another centre than the board's need not be worth the same, so all are
        // searched, and the best of each set stays.
        let twins = most_twins(position).map_or(1, |twins| twins / Symmetry::of(position).len());
        match inquiry {
            Inquiry::Best(count) => inquirer.find_best(position, count.max(1).saturating_mul(twins)),
            Inquiry::Defences => inquirer.find_defences(position),
        }
        let mut found = inquirer.found;
        self.settings = own;
        found.sort();
        if let Inquiry::Best(count) = inquiry {
            let offers = distinct_offers(position, found.lines.iter().map(CandidateMove::cell).collect());
            found.lines.retain(|line| offers.contains(&line.cell()));
            found.lines.truncate(count.max(1));
        }
        Ok(found)
    }
}

struct Inquirer<'a> {
    searcher: &'a mut Searcher,
    limits: &'a Limits,
    time: Option<Duration>,
    start: Instant,
    stop: &'a StopSignal,
    found: Candidates,
    on_progress: &'a mut dyn FnMut(&Candidates),
}

fn unproven(position: &Position, line: &Analysis) -> CandidateMove {
    CandidateMove { line: ScoredLine::of(position, line, Some(false)), depth: line.depth }
}

impl Inquirer<'_> {
    /// This part of what is left, for these moves.
    fn share(&self, part: f64, moves: Vec<Cell>) -> Limits {
        let nodes = self.limits.nodes.map(|nodes| (nodes.saturating_sub(self.found.nodes) as f64 * part) as u64);
        let time = self.time.map(|time| time.saturating_sub(self.start.elapsed()).mul_f64(part));
        let is_spent = time.is_some_and(|time| time < Duration::from_millis(2));
        let nodes = if is_spent { Some(LEAST_NODES) } else { nodes.map(|nodes| nodes.max(LEAST_NODES)) };
        let Limits { depth, infinite, .. } = *self.limits;
        Limits { nodes, move_time: time.filter(|_| !is_spent), depth, infinite, moves, ..Limits::default() }
    }

    /// There is no line if the search was stopped before it had one.
    fn search(&mut self, position: &Position, limits: &Limits) -> Option<CandidateMove> {
        if let Some(line) = ScoredLine::finished(position) {
            return Some(CandidateMove { line, depth: 0 });
        }
        let (found, before) = (&mut self.found, &mut self.on_progress);
        let spent = found.nodes;
        let best = self.searcher.search(position, limits, self.stop, |line| {
            found.nodes = spent + line.nodes;
            before(found);
        });
        let best = best.ok()?;
        self.found.nodes = spent + best.nodes;
        self.concluded(position, limits, &best)
    }

    fn concluded(&mut self, position: &Position, limits: &Limits, best: &Analysis) -> Option<CandidateMove> {
        let line = ScoredLine::of(position, best, self.searcher.rests_on_no_pass(position, limits, best, self.stop));
        (line.is_proven || best.depth > 0 || !self.stop.is_raised())
            .then_some(CandidateMove { line, depth: best.depth })
    }

    fn find_best(&mut self, position: &Position, count: usize) {
        let moves = Symmetry::distinct_moves(position, &self.limits.allowed_moves(position));
        let count = count.min(moves.len());
        self.rank(position, count);
        // A short search may not have got to the last ranks.
        while self.found.lines.len() < count && !self.stop.is_raised() {
            let is_new = |cell: &Cell| self.found.lines.iter().all(|known| known.cell() != *cell);
            let part = 1.0 / (count - self.found.lines.len()) as f64;
            let limits = self.share(part, moves.iter().copied().filter(is_new).collect());
            let Some(next) = self.search(position, &limits) else { break };
            self.found.lines.push(next);
        }
        let best = self.found.lines.first().filter(|best| best.line.is_proven).map(|best| best.line.score);
        let may_be_proven = |line: &ScoredLine| !line.is_proven && (line.is_forced() || is_within_reach(position));
        let open: Vec<usize> =
            (0..self.found.lines.len()).filter(|&rank| may_be_proven(&self.found.lines[rank].line)).collect();
        for (done, &rank) in open.iter().enumerate().filter(|_| count > 1) {
            let limits = self.share(1.0 / (open.len() - done) as f64, vec![self.found.lines[rank].cell()]);
            let alone = if self.stop.is_raised() { None } else { self.search(position, &limits) };
            if let Some(alone) = alone.filter(|alone| alone.line.is_proven) {
                self.found.lines[rank] =
                    CandidateMove { depth: alone.depth.max(self.found.lines[rank].depth), ..alone };
            }
        }
        // No move is better than the position is proven to be.
        for CandidateMove { line, .. } in self.found.lines.iter_mut().filter(|other| !other.line.is_proven) {
            match best {
                Some(Score::Loss(plies)) => {
                    (line.score, line.is_proven) = (Score::Loss(plies), true);
                    line.rests_on_no_pass = (!position.has_fouls() || !is_within_reach(position)).then_some(false);
                }
                Some(draw @ Score::Value(_)) if line.score.merit() > draw.merit() => line.score = draw,
                _ => {}
            }
        }
    }

    /// Searches all lines together.
    fn rank(&mut self, position: &Position, count: usize) {
        let limits = &self.share(if count > 1 { SHARED_PART } else { 1.0 }, self.limits.moves.clone());
        let (mut ranks, found, on_progress) = (BTreeMap::new(), &mut self.found, &mut self.on_progress);
        self.searcher.settings.multi_pv = count;
        let best = self.searcher.search(position, limits, self.stop, |line| {
            if let Some(rank) = line.rank.or((count == 1).then_some(1)).filter(|_| line.depth > 0) {
                ranks.insert(rank, unproven(position, line));
            }
            (found.lines, found.nodes) = (ranks.values().cloned().collect(), line.nodes);
            on_progress(found);
        });
        self.searcher.settings.multi_pv = 1;
        let Ok(best) = best else { return };
        let mut lines = Vec::from_iter(self.concluded(position, limits, &best));
        for other in ranks.into_values() {
            let is_new = lines.iter().all(|known| known.cell() != other.cell());
            lines.extend((is_new && lines.len() < count).then_some(other));
        }
        (self.found.lines, self.found.nodes) = (lines, best.nodes);
    }

    /// Searches the reply to every move, in ever longer rounds, so that the moves that lose at once cost little.
    fn find_defences(&mut self, position: &Position) {
        let moves =
            if self.limits.moves.is_empty() { position.empty_cells().collect() } else { self.limits.moves.clone() };
        let mut open = Symmetry::distinct_moves(position, &moves);
        let (mut known, mut nodes) = (BTreeMap::new(), LEAST_NODES);
        'rounds: while !open.is_empty() {
            let is_first = known.is_empty();
            for &cell in &open {
                // The first round is always whole, since every move is to be accounted for.
                let left = self.share(1.0, Vec::new());
                let limits = Limits { move_time: left.move_time.filter(|_| !is_first), infinite: false, ..left };
                let is_late = || self.time.is_some_and(|time| self.start.elapsed() + Duration::from_millis(2) >= time);
                if self.stop.is_raised() || !is_first && is_late() {
                    break 'rounds;
                }
                let Some(reply) = self.search(&position.after(cell), &limits.with_nodes(nodes)) else { break 'rounds };
                let new = CandidateMove { line: reply.line.preceded_by(Some(cell)), depth: reply.depth + 1 };
                // A search that was cut short may know less than the round before.
                let merit = |own: &CandidateMove| (own.line.is_proven, own.line.is_forced(), own.depth);
                if known.get(&cell).is_none_or(|old| merit(old) <= merit(&new)) {
                    known.insert(cell, new);
                }
            }
            self.list(position, &moves, &known);
            open.retain(|cell| !known[cell].line.is_proven);
            let each = self.limits.nodes.map(|all| all.saturating_sub(self.found.nodes) / open.len().max(1) as u64);
            let (each, next) = (each.unwrap_or(u64::MAX), nodes.saturating_mul(ROUND_GROWTH));
            if each <= nodes || !self.limits.is_open_ended() && nodes >= Candidates::DEFAULT_NODES {
                break;
            }
            // What would be too little for one more round goes into this one.
            nodes = if each / 2 <= next { each } else { next };
        }
        self.list(position, &moves, &known);
    }

    /// Gives each move what is known of it, or of its mirror image.
    fn list(&mut self, position: &Position, moves: &[Cell], known: &BTreeMap<Cell, CandidateMove>) {
        let (board, symmetries, found) = (position.board(), Symmetry::of(position), &mut self.found);
        (found.lines, found.losing, found.unsearched) = Default::default();
        for &cell in moves {
            let image =
                symmetries.iter().find_map(|symmetry| Some((known.get(&symmetry.apply(board, cell))?, symmetry)));
            let Some((image, symmetry)) = image else {
                found.unsearched.push(cell);
                continue;
            };
            let mut own = image.clone();
            own.line.cells.iter_mut().for_each(|cell| *cell = symmetry.inverse().apply(board, *cell));
            if matches!(own.line.score, Score::Loss(_)) { &mut found.losing } else { &mut found.lines }.push(own);
        }
        found.sort();
        (self.on_progress)(found);
    }
}
