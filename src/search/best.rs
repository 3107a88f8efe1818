//! `Search=best`: chooses between the full-width search, the solver and the selective search, and combines them.

use std::time::Duration;

use super::solver::Solver;
use super::tournament::{self, Equipment, Plan};
use super::{Allowance, Budget, Halted, Limits, Monitor, Progress, Value, Verdict};
use crate::game::{Cell, Player, Position, Symmetry};
use crate::tactics::{ThreatBoard, WindowCounts};

/// With this few empty cells, searching every line to the end is quick.
const ENDGAME_CELLS: usize = 16;
const SOLVABLE_CELLS: usize = 64;
/// In the units of the Erdős–Selfridge test, which proves a draw below 1.
const SOLVABLE_POTENTIAL: u64 = 2;
/// The solver's nodes when nothing but a depth limits the search.
const NODES_FOR_A_PROOF: u64 = 400_000;
const TIME_FOR_A_TRAP: Duration = Duration::from_millis(250);

pub struct Best<'a> {
    pub position: &'a Position,
    pub limits: &'a Limits,
    pub allowance: Option<Allowance>,
    pub lines: usize,
    pub solver: &'a mut Solver,
    pub equipment: Equipment<'a>,
}

impl Best<'_> {
    pub fn search(mut self, moves: &[Cell], monitor: &mut Monitor) -> Progress {
        let position = self.position;
        let moves = &mut if self.lines == 1 { Symmetry::distinct_moves(position, moves) } else { moves.to_vec() };
        // Some renju referees call a five that comes with an overline a foul, so take a plain five if there is one.
        let is_five = |cell: Cell, with_overline| {
            position.wins_at(cell, Player::X) && position.makes_overline(cell, Player::X) == with_overline
        };
        if position.mover_can_foul() && moves.iter().any(|&cell| is_five(cell, false)) {
            moves.retain(|&cell| !is_five(cell, true));
        }
        if position.empty_count() <= ENDGAME_CELLS {
            return self.play_endgame(moves, monitor);
        }
        if self.may_prove() && is_within_reach(position) {
            let solution = monitor
                .within(self.share(0.6, monitor), |monitor| self.solver.solve(position, moves, monitor, |_, _| {}));
            if let Some(verdict) = solution.verdict() {
                return self.play_solved(verdict, solution.best, moves, monitor);
            }
        }
        let mut best = self.estimate(moves, monitor);
        if !best.value.is_finite() && best.verdict.is_none() {
            best.verdict = self.confirm(&best, moves, monitor);
        }
        best
    }

    /// A small depth is a handicap, which a proof would undo.
    fn may_prove(&self) -> bool {
        self.limits.depth.is_none_or(|depth| depth >= self.position.empty_count().min(ENDGAME_CELLS))
    }

    /// This part of what is left for the move.
    fn share(&self, part: f64, monitor: &Monitor) -> Budget {
        let time = self
            .allowance
            .map(|allowance| allowance.target.unwrap_or(allowance.most).saturating_sub(monitor.elapsed()));
        let nodes = match self.limits.nodes {
            Some(nodes) => nodes.saturating_sub(monitor.nodes()),
            None if time.is_some() => u64::MAX,
            None if self.limits.infinite => 25 * NODES_FOR_A_PROOF,
            None => NODES_FOR_A_PROOF,
        };
        Budget { nodes: (nodes as f64 * part) as u64, time: time.map_or(Duration::MAX, |time| time.mul_f64(part)) }
    }

    fn plan(&self) -> Plan {
        let plays = self.limits.is_timed() && !self.limits.infinite;
        Plan {
            last_depth: self.limits.depth.unwrap_or(usize::MAX),
            lines: self.lines,
            allowance: self.allowance,
            plays,
        }
    }

    /// The search that suits the board, with a verdict if it was exhaustive.
    fn estimate(&mut self, moves: &[Cell], monitor: &mut Monitor) -> Progress {
        if !ThreatBoard::supports(self.position.board()) {
            return self.search_full_width(moves, monitor);
        }
        let keep = if self.limits.moves.is_empty() { self.lines } else { moves.len() };
        let plan = self.plan();
        tournament::search_selectively(self.position, moves, keep, plan, &mut self.equipment, monitor).best
    }

    fn search_full_width(&self, moves: &[Cell], monitor: &mut Monitor) -> Progress {
        let conclusion = tournament::search_full_width(self.position, moves, self.plan(), self.may_prove(), monitor);
        Progress { verdict: conclusion.is_final.then(|| apparent_verdict(&conclusion.best)), ..conclusion.best }
    }

    fn play_endgame(&mut self, moves: &[Cell], monitor: &mut Monitor) -> Progress {
        let best = self.search_full_width(moves, monitor);
        if best.verdict == Some(Verdict::Draw) { self.set_trap(best, moves, monitor) } else { best }
    }

    /// The result is known and `safe` keeps it: look for the quickest win, the longest defence or the trickiest draw.
    fn play_solved(&mut self, verdict: Verdict, safe: Cell, moves: &[Cell], monitor: &mut Monitor) -> Progress {
        // The solver knows no distances, but the board is full after this many plies.
        let empty_count = self.position.empty_count();
        let (value, plies_to_end) = match verdict {
            Verdict::Win => (Value::INFINITY, empty_count),
            Verdict::Draw => (Value(0), 0),
            Verdict::Loss => (Value::NEG_INFINITY, empty_count),
        };
        let proven = Progress { value, plies_to_end, depth: 1, ..Progress::unsearched(safe) };
        monitor.remember(proven.clone());
        let mut best = proven;
        if verdict != Verdict::Draw || self.lines > 1 {
            let budget = self.share(0.5, monitor);
            let budget = Budget { nodes: budget.nodes.min(NODES_FOR_A_PROOF), ..budget };
            let seen = monitor.within(budget, |monitor| self.estimate(moves, monitor));
            let keeps_result =
                verdict == Verdict::Loss || seen.best_move() == safe || self.keeps(verdict, seen.best_move(), monitor);
            best = match (keeps_result, seen.value == value) {
                (true, true) => seen,
                (true, false) => Progress { value, plies_to_end, alpha: best.alpha, beta: best.beta, ..seen },
                (false, _) => best,
            };
        }
        best.verdict = Some(verdict);
        if verdict == Verdict::Draw { self.set_trap(best, moves, monitor) } else { best }
    }

    /// Whether `cell` can be proven, with the means left, to secure a win or a draw.
    fn keeps(&mut self, verdict: Verdict, cell: Cell, monitor: &mut Monitor) -> bool {
        let mover = self.position.to_move();
        let attacker = if verdict == Verdict::Win { mover } else { mover.other() };
        let budget = self.share(0.9, monitor);
        matches!(
            monitor.within(budget, |monitor| self.solver.successful_move(self.position, &[cell], attacker, monitor)),
            Ok(Some(_))
        )
    }

    /// Tries briefly to prove a win or loss that rests on the selective search's choice of moves.
    fn confirm(&mut self, seen: &Progress, moves: &[Cell], monitor: &mut Monitor) -> Option<Verdict> {
        let (position, verdict) = (self.position, apparent_verdict(seen));
        if !self.may_prove() && self.limits.depth < Some(seen.plies_to_end) {
            return None;
        }
        // In a game the proof is a nicety; in analysis it is the point.
        let budget = self.share(0.8, monitor);
        let is_hurried = self.limits.is_timed() || self.limits.nodes.is_some() || self.limits.depth.is_some();
        let budget = Budget { nodes: budget.nodes.min(if is_hurried { 1500 } else { u64::MAX }), ..budget };
        let proven = monitor.within(budget, |monitor| match verdict {
            Verdict::Win => self
                .solver
                .successful_move(position, &seen.pv[..1], position.to_move(), monitor)
                .is_ok_and(|win| win.is_some()),
            _ => self.solver.successful_move(position, moves, position.to_move().other(), monitor) == Ok(None),
        });
        proven.then_some(verdict)
    }

    /// Among the moves that keep a draw, prefers the one after which most replies lose.
    fn set_trap(&mut self, drawn: Progress, moves: &[Cell], monitor: &mut Monitor) -> Progress {
        if self.lines > 1 || moves.len() == 1 {
            return drawn;
        }
        monitor.remember(Progress { verdict: None, ..drawn.clone() });
        // Most of these proofs are over before a thread has started.
        self.solver.set_threads(1);
        let budget = self.share(0.8, monitor);
        // It is only a nicety. A node costs more on a larger board, and only a timed search may look at the clock.
        let nodes = budget.nodes.min(4 * NODES_FOR_A_PROOF / self.position.board().area() as u64);
        let budget = Budget { nodes, time: self.allowance.map_or(budget.time, |_| budget.time.min(TIME_FOR_A_TRAP)) };
        let mut moves = moves.to_vec();
        moves.sort_by_key(|&cell| (cell != drawn.best_move(), cell.distance(self.position.board().centre())));
        let mut best = (0, drawn.best_move());
        monitor.within(budget, |monitor| {
            for cell in moves {
                match self.losing_replies(cell, monitor) {
                    Ok(count) if count > best.0 => best = (count, cell),
                    Ok(_) => {}
                    Err(Halted) => break,
                }
            }
        });
        if best.1 == drawn.best_move() { drawn } else { Progress { pv: vec![best.1], ..drawn } }
    }

    /// How many replies to `cell` lose, or 0 if `cell` itself loses. A threat that anyone would block counts as 0 too.
    fn losing_replies(&mut self, cell: Cell, monitor: &mut Monitor) -> Result<usize, Halted> {
        let (mover, next) = (self.position.to_move(), self.position.after(cell));
        let is_obvious = next.empty_cells().any(|cell| next.wins_at(cell, mover));
        if is_obvious || self.solver.successful_move(self.position, &[cell], mover.other(), monitor)?.is_none() {
            return Ok(0);
        }
        let mut count = 0;
        for reply in next.legal_moves() {
            monitor.check()?;
            count += usize::from(self.solver.successful_move(&next, &[reply], mover, monitor)?.is_none());
        }
        Ok(count)
    }
}

/// Whether a proof is worth trying first. Elsewhere one is tried only of a win or loss that the search has seen.
fn is_within_reach(position: &Position) -> bool {
    let has_few_lines = || {
        let counts = WindowCounts::new(position);
        Player::BOTH.iter().all(|&player| counts.potential(player) <= SOLVABLE_POTENTIAL << position.board().k())
    };
    position.empty_count() <= SOLVABLE_CELLS || has_few_lines()
}

fn apparent_verdict(progress: &Progress) -> Verdict {
    match progress.value {
        Value::INFINITY => Verdict::Win,
        Value::NEG_INFINITY => Verdict::Loss,
        _ => Verdict::Draw,
    }
}
