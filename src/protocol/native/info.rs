//! The fields of an `info` line, which Gomocup's messages have too.

use std::fmt::{Display, Write};

use crate::eval::{Score, Value, wdl};
use crate::game::{Action, Cell, Position, Verdict};
use crate::proof::Solution;
use crate::search::{Analysis, Bound};
use crate::searcher::Decision;

pub struct InfoStyle<'a> {
    pub name: &'a dyn Fn(Cell) -> String,
    /// UCI has `lowerbound` and `upperbound`; UGI does not.
    pub marks_bounds: bool,
}

impl InfoStyle<'_> {
    pub fn analysis(&self, analysis: &Analysis) -> String {
        self.fields(analysis, analysis.pv.iter().map(|&cell| cell.into()))
    }

    /// The chances are given if there is a position for them.
    pub fn decision(&self, decision: &Decision, chances_in: Option<&Position>) -> String {
        let Decision { value, depth, nodes, elapsed, .. } = *decision;
        let score = Score::Value(value);
        let wdl = chances_in.map(|position| wdl(score, position));
        let figures = Analysis { depth, score, wdl, nodes, elapsed, ..Analysis::unsearched(Cell::default()) };
        self.fields(&figures, decision.line().iter().copied())
    }

    fn fields(&self, analysis: &Analysis, pv: impl Iterator<Item = Action>) -> String {
        let Analysis { depth, score, window: (alpha, beta), nodes, elapsed, .. } = analysis;
        let mut line = format!("depth {depth}");
        let mut add = |key: &str, value: &dyn Display| write!(line, " {key} {value}").unwrap_or_default();
        analysis.rank.inspect(|rank| add("multipv", rank));
        analysis.current_move.inspect(|&cell| add("currmove", &(self.name)(cell)));
        add("value", &score.value());
        add("alpha", alpha);
        add("beta", beta);
        let bound = match analysis.bound {
            Bound::Lower if self.marks_bounds => " lowerbound",
            Bound::Upper if self.marks_bounds => " upperbound",
            _ => "",
        };
        match score.mate() {
            Some(moves) => add("score mate", &format_args!("{moves}{bound}")),
            None => add("score cp", &format_args!("{}{bound}", score.value())),
        }
        analysis.wdl.inspect(|[win, draw, loss]| add("wdl", &format_args!("{win} {draw} {loss}")));
        analysis.verdict.inspect(|verdict| add("result", verdict));
        add("nodes", nodes);
        add("nps", &((*nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64));
        add("time", &elapsed.as_millis());
        let word = |action: Action| action.cell().map_or_else(|| action.to_string(), self.name);
        add("pv", &pv.map(word).collect::<Vec<_>>().join(" "));
        line
    }

    /// Results are written as 1, 0 and -1, and the bounds proven so far as the window.
    pub fn solution(&self, solution: &Solution, line: &[Cell], shows_wdl: bool) -> String {
        let Solution { at_least, at_most, nodes, elapsed, .. } = *solution;
        self.analysis(&Analysis {
            depth: solution.deepest_ply,
            score: Score::Value(Verdict::Draw.clamp(at_least, at_most) as i32),
            window: (Value(at_least as i32), Value(at_most as i32)),
            verdict: solution.verdict(),
            wdl: solution
                .verdict()
                .filter(|_| shows_wdl)
                .map(|verdict| [1, 0, -1].map(|each| 1000 * u32::from(each == verdict as i32))),
            nodes,
            elapsed,
            pv: if line.is_empty() { vec![solution.best_move] } else { line.to_vec() },
            ..Analysis::unsearched(solution.best_move)
        })
    }
}
