//! `hint` and `values`: what the engine, at full strength, makes of the person's moves.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::control::{Limits, StopSignal};
use crate::eval::Score;
use crate::game::{Cell, Opening, Position, Symmetry, join_actions, join_cells};
use crate::review::{percent, shown_rate, with_distance};
use crate::search::{Analysis, Bound};
use crate::searcher::{Searcher, Settings};

/// A board with more empty cells than this gets its best few moves, and not a value on every cell.
const MOST_VALUED: usize = 49;
const BEST_FEW: usize = 5;

/// It has its own tables, or a hint would make a weak opponent strong.
pub struct Adviser {
    searcher: Searcher,
    limits: Limits,
    stop: StopSignal,
}

/// Labels for the board, and the lines to go below it.
pub struct Values {
    pub labels: Vec<(Cell, String)>,
    pub legend: Vec<String>,
}

impl Adviser {
    pub fn new(limits: Limits, stop: StopSignal) -> Self {
        Self { searcher: Searcher::default(), limits, stop }
    }

    fn search(&mut self, position: &Position, lines: usize, mut hear: impl FnMut(Analysis)) -> Result<Analysis> {
        let settled = |line: &Analysis| Analysis { score: with_distance(line.score, position), ..line.clone() };
        self.searcher.settings = Settings::default().with_multi_pv(lines);
        Ok(settled(&self.searcher.search(position, &self.limits, &self.stop, |line| hear(settled(line)))?))
    }

    pub fn hint(&mut self, position: &Position) -> Result<String> {
        let found = self.search(position, 1, |_| {})?;
        let outlook = match (found.score.mate(), found.verdict) {
            (Some(1), _) => "it wins at once".to_owned(),
            (Some(moves @ 2..), _) => format!("it wins within {moves} moves"),
            (Some(_), _) => "it holds out longest, but best play beats you".to_owned(),
            (None, Some(_)) => "it keeps the draw".to_owned(),
            (None, None) => format!("its value is {:+}", found.score.value().0),
        };
        let (rate, line) = (percent(shown_rate(found.score, found.verdict.is_some())), join_cells(found.pv(), " "));
        Ok(format!("Try {}: {outlook}.\nYour win rate is {rate}, with the line {line}.", found.best_move()))
    }

    pub fn opening_hint(&mut self, opening: &Opening) -> Result<String> {
        self.searcher.settings = Settings::default();
        let found = self.searcher.decide(opening, &self.limits, &self.stop, |_| {})?;
        let (rate, line) = (percent(shown_rate(Score::Value(found.value), false)), join_actions(found.line()));
        Ok(format!("Try {}.\nYour win rate is {rate}, with the line {line}.", found.action()))
    }

    pub fn values(&mut self, position: &Position) -> Result<Values> {
        if position.empty_count() > MOST_VALUED {
            return Ok(ranking(self.lines(position, BEST_FEW)?));
        }
        let (symmetries, board) = (Symmetry::of(position), position.board());
        let labels = self.lines(position, position.empty_count())?.into_iter().flat_map(|line| {
            symmetries.iter().map(move |symmetry| (symmetry.apply(board, line.best_move()), label(line.score)))
        });
        let legend = "W3: you win in 3 moves. L2: you lose in 2. Otherwise higher is better for you, and 0 is level.";
        Ok(Values { labels: labels.collect(), legend: vec![legend.to_owned()] })
    }

    /// The latest line of each move that got one, the deepest first.
    fn lines(&mut self, position: &Position, count: usize) -> Result<Vec<Analysis>> {
        let mut lines = BTreeMap::new();
        let mut hear = |line: Analysis| {
            // A value on the edge of its window is only a bound.
            if line.depth > 0 && line.bound == Bound::Exact {
                lines.insert(line.best_move(), line);
            }
        };
        let last = self.search(position, count, &mut hear)?;
        hear(last);
        let mut lines: Vec<Analysis> = lines.into_values().collect();
        lines.sort_by_key(|line| (std::cmp::Reverse(line.depth), line.rank));
        lines.truncate(count);
        Ok(lines)
    }
}

fn label(score: Score) -> String {
    match score.mate() {
        Some(moves) => format!("{}{}", if moves > 0 { 'W' } else { 'L' }, moves.abs()),
        None => score.value().0.clamp(-999, 999).to_string(),
    }
}

fn ranking(mut lines: Vec<Analysis>) -> Values {
    lines.sort_by_key(|line| (std::cmp::Reverse(line.score.value()), line.score.mate()));
    let row = |(rank, line): (usize, &Analysis)| {
        let (cell, rate) = (line.best_move().to_string(), percent(shown_rate(line.score, line.verdict.is_some())));
        format!("{rank:>2}. {cell:<4} {rate:>8} {:>6}  {}", label(line.score), join_cells(line.pv(), " "))
    };
    Values {
        labels: (1..).zip(&lines).map(|(rank, line)| (line.best_move(), format!("{rank}"))).collect(),
        legend: ["    move win rate  value  line".to_owned()].into_iter().chain((1..).zip(&lines).map(row)).collect(),
    }
}
