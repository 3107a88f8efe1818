//! `Search=best`: chooses between the full-width search, the solver and the selective search, and combines them.

use std::time::Duration;

use super::finisher::{Finisher, ProverMeans};
use super::shares::*;
use super::trap::Trap;
use crate::control::{Allowance, Budget, Counter, Limits, Reporter};
use crate::eval::{DECIDED, Score};
use crate::game::{Cell, Position, Verdict};
use crate::proof::{Solver, Terrain, is_within_reach};
use crate::search::pvs::{self, Conclusion, Help, KnownWin, Plan, Resources};
use crate::search::{Analysis, Ranking, VCF_SHORTENING_NODES, Vcf, root_moves, vcf};
use crate::tactics::ThreatBoard;

pub struct Best<'a> {
    pub position: &'a Position,
    pub limits: &'a Limits,
    pub allowance: Option<Allowance>,
    pub multi_pv: usize,
    pub solver: &'a mut Solver,
    /// What the solver has left of its part of `Hash`. Where the win prover may use that, the solver gets no turn.
    pub spare_bytes: usize,
    pub resources: Resources<'a>,
    pub reporter: &'a Reporter<'a, Analysis>,
    /// The lines that have been reported, if there are several.
    pub ranking: Ranking,
}

impl<'a> Best<'a> {
    pub fn search(mut self, moves: &[Cell], counter: &mut Counter) -> Analysis {
        let answer = self.choose(&root_moves(self.position, moves, self.multi_pv), counter);
        self.ranking.conclude(answer, self.reporter, counter.totals())
    }

    fn choose(&mut self, moves: &[Cell], counter: &mut Counter) -> Analysis {
        let position = self.position;
        if position.empty_count() <= ENDGAME_CELLS {
            return self.play_endgame(moves, counter);
        }
        if self.may_prove() && is_within_reach(position) {
            let solution = counter.within(self.share(SOLVER_SHARE, counter), |counter| {
                self.solver.solve(position, moves, counter, |_, _| {})
            });
            if let Some(verdict) = solution.verdict() {
                return self.play_solved(verdict, solution.best_move, moves, counter);
            }
        }
        let mut best = self.estimate(moves, counter);
        if let Score::Win(plies) | Score::Loss(plies) = best.score
            && best.verdict.is_none()
        {
            best.verdict = self.confirm(&best, plies, moves, counter);
        }
        best
    }

    /// A small depth is a handicap, which a proof would undo.
    fn may_prove(&self) -> bool {
        self.limits.depth.is_none_or(|depth| depth >= self.position.empty_count().min(ENDGAME_CELLS))
    }

    /// This part of what is left for the move.
    fn share(&self, part: f64, counter: &Counter) -> Budget {
        let time = self
            .allowance
            .map(|allowance| allowance.target.unwrap_or(allowance.most).saturating_sub(counter.on_clock()));
        let nodes = match self.limits.nodes {
            Some(nodes) => nodes.saturating_sub(counter.nodes()),
            None if time.is_some() => u64::MAX,
            None if self.limits.infinite => ANALYSIS_PROOF_NODES,
            None => PROOF_NODES,
        };
        Budget { nodes: (nodes as f64 * part) as u64, time: time.map_or(Duration::MAX, |time| time.mul_f64(part)) }
    }

    fn plan(&self) -> Plan {
        let plays = self.limits.is_timed() && !self.limits.infinite;
        Plan {
            last_depth: self.limits.depth.unwrap_or(usize::MAX),
            multi_pv: self.multi_pv,
            allowance: self.allowance,
            plays,
            searches_all: !self.limits.moves.is_empty(),
            mate_plies: self.limits.mate_plies(self.position),
            finishes_lines: true,
        }
    }

    /// The search that suits the board, with a verdict if it was exhaustive or found a VCF.
    fn estimate(&mut self, moves: &[Cell], counter: &mut Counter) -> Analysis {
        if !ThreatBoard::supports(self.position.board()) {
            return self.search_full_width(moves, counter);
        }
        let (known_win, plan) = (self.may_prove().then(|| self.win_by_fours(moves, counter)).flatten(), self.plan());
        let may_finish = self.multi_pv == 1 && self.limits.depth.is_none() && plan.mate_plies.is_none();
        let means = self.prover_means();
        let Self { position, resources, reporter, allowance, .. } = self;
        let mut finisher = Finisher::new(position, moves, means, resources.threads, *allowance);
        let interlude = &mut |best: &Analysis, table, counter: &mut Counter| finisher.take_turn(best, table, counter);
        let help = Help { known_win: known_win.as_ref(), interlude: may_finish.then_some(interlude), leaf: None };
        let Conclusion { best, ranking, .. } =
            pvs::search_selectively(position, moves, help, plan, resources, counter, reporter);
        self.ranking = ranking;
        Analysis { verdict: (known_win.is_some() || finisher.has_won).then_some(Verdict::Win), ..best }
    }

    fn win_by_fours(&self, moves: &[Cell], counter: &mut Counter) -> Option<KnownWin> {
        let nodes = if self.limits.nodes.is_some() { self.share(VCF_NODE_SHARE, counter).nodes } else { u64::MAX };
        let budget = Budget { nodes: nodes.min(VCF_NODES), time: self.share(VCF_TIME_SHARE, counter).time };
        let plies = self.limits.mate_plies(self.position).unwrap_or(usize::MAX);
        match counter.within(budget, |counter| vcf::find(self.position, moves, plies, VCF_SHORTENING_NODES, counter)) {
            Vcf::Found(line) => Some(KnownWin { plies: line.len() | 1, line }),
            Vcf::Absent | Vcf::Unknown => None,
        }
    }

    fn search_full_width(&mut self, moves: &[Cell], counter: &mut Counter) -> Analysis {
        let Conclusion { best, ranking, is_final } =
            pvs::search_full_width(self.position, moves, self.plan(), self.may_prove(), counter, self.reporter);
        self.ranking = ranking;
        Analysis { verdict: is_final.then(|| best.score.verdict()), ..best }
    }

    fn play_endgame(&mut self, moves: &[Cell], counter: &mut Counter) -> Analysis {
        let best = self.search_full_width(moves, counter);
        if best.verdict == Some(Verdict::Draw) { self.set_trap(best, moves, counter) } else { best }
    }

    /// The result is known and `safe` keeps it: look for the quickest win, the longest defence or the trickiest draw.
    fn play_solved(&mut self, verdict: Verdict, safe: Cell, moves: &[Cell], counter: &mut Counter) -> Analysis {
        let score = Score::Value(DECIDED * verdict as i32);
        let mut best = Analysis { score, depth: 1, ..Analysis::unsearched(safe) };
        self.reporter.remember(best.clone());
        if verdict != Verdict::Draw || self.multi_pv > 1 {
            let budget = self.share(DISTANCE_SHARE, counter);
            let budget = Budget { nodes: budget.nodes.min(PROOF_NODES), ..budget };
            let seen = counter.within(budget, |counter| self.estimate(moves, counter));
            let cell = seen.best_move();
            if seen.score.mate().is_some_and(|moves| moves.signum() == verdict as i32) {
                return Analysis { verdict: Some(verdict), ..seen };
            }
            if verdict == Verdict::Loss || cell == safe || self.keeps(verdict, cell, counter) {
                best = Analysis { score, window: best.window, bound: best.bound, ..seen };
            }
        }
        best.verdict = Some(verdict);
        if verdict == Verdict::Draw {
            return self.set_trap(best, moves, counter);
        }
        // The solver knows no distances, but the board is full after this many plies.
        let win = Score::Win(self.position.empty_count());
        match self
            .solver
            .variations(self.position, (verdict, best.best_move()), 0, counter)
            .map(|tree| tree.main_line())
        {
            Some(pv) => Analysis { score: if verdict == Verdict::Win { win } else { -win }, pv, ..best },
            None => best,
        }
    }

    /// Whether `cell` can be proven, with the means left, to secure a win or a draw.
    fn keeps(&mut self, verdict: Verdict, cell: Cell, counter: &mut Counter) -> bool {
        let mover = self.position.to_move();
        let attacker = if verdict == Verdict::Win { mover } else { mover.other() };
        let budget = self.share(RECHECK_SHARE, counter);
        matches!(
            counter.within(budget, |counter| self.solver.successful_move(self.position, &[cell], attacker, counter)),
            Ok(Some(_))
        )
    }

    /// Tries briefly to prove a win or loss that rests on the selective search's choice of moves.
    fn confirm(&mut self, seen: &Analysis, plies: usize, moves: &[Cell], counter: &mut Counter) -> Option<Verdict> {
        let (position, verdict) = (self.position, seen.score.verdict());
        if !self.may_prove() && self.limits.depth < Some(plies) {
            return None;
        }
        // In a game the proof is a nicety; in analysis it is the point.
        let budget = self.share(CONFIRM_SHARE, counter);
        if Terrain::of(position) != Terrain::Closed {
            let nodes = if self.limits.is_timed() { counter.nodes().max(OPEN_CONFIRM_NODES) } else { u64::MAX };
            let budget = Budget { nodes: budget.nodes.min(nodes), ..budget };
            return counter.within(budget, |counter| self.prove_by_zones(verdict, seen.best_move(), moves, counter));
        }
        let is_hurried = self.limits.is_timed() || self.limits.nodes.is_some() || self.limits.depth.is_some();
        let budget =
            Budget { nodes: budget.nodes.min(if is_hurried { HURRIED_CONFIRM_NODES } else { u64::MAX }), ..budget };
        let proven = counter.within(budget, |counter| match verdict {
            Verdict::Win => self
                .solver
                .successful_move(position, &seen.pv[..1], position.to_move(), counter)
                .is_ok_and(|win| win.is_some()),
            _ => self.solver.successful_move(position, moves, position.to_move().other(), counter) == Ok(None),
        });
        proven.then_some(verdict)
    }

    fn prover_means(&self) -> ProverMeans<'a> {
        ProverMeans { weights: self.resources.weights, bytes: PROVER_BYTES + self.spare_bytes }
    }

    /// The search's table already holds most of the winner's moves.
    fn prove_by_zones(&self, verdict: Verdict, best: Cell, moves: &[Cell], counter: &mut Counter) -> Option<Verdict> {
        let mover = self.position.to_move();
        let (winner, moves) = if verdict == Verdict::Win { (mover, &[best][..]) } else { (mover.other(), moves) };
        counter.check().ok()?;
        let mut prover = self.prover_means().prover(self.position, moves, winner, self.resources.table);
        prover.prove(counter).map(|proof| proof.verdict())
    }

    /// Among the moves that keep a draw, prefers the one after which most replies lose.
    fn set_trap(&mut self, drawn: Analysis, moves: &[Cell], counter: &mut Counter) -> Analysis {
        if self.multi_pv > 1 || moves.len() == 1 {
            return drawn;
        }
        self.reporter.remember(Analysis { verdict: None, ..drawn.clone() });
        // It is only a nicety, and only a timed search may look at the clock.
        let Budget { nodes, time } = self.share(TRAP_SHARE, counter);
        let nodes = nodes.min(TRAP_WORK / self.position.board().area() as u64);
        let budget = Budget { nodes, time: self.allowance.map_or(time, |_| time.min(TRAP_TIME)) };
        let mut trap = Trap { position: self.position, solver: self.solver };
        let cell = counter.within(budget, |counter| trap.best(drawn.best_move(), moves, counter));
        if cell == drawn.best_move() { drawn } else { Analysis { pv: vec![cell], ..drawn } }
    }
}
