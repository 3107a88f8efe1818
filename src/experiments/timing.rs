//! What a move costs: by algorithm, and by depth. The searches run in this process, as a pipe takes longer than many of them.

use std::time::Duration;

use anyhow::Result;

use super::charts::{self, DataPoint, Panel, Series};
use super::setup::{Apparatus, Files, Timed, empty};
use crate::control::Limits;
use crate::eval::Eval;
use crate::game::{Cell, Outcome, Position};
use crate::searcher::{Algorithm, Searcher, Settings};
use crate::words::Named;

const COMPARED: [Algorithm; 3] = [Algorithm::Minimax, Algorithm::Alphabeta, Algorithm::Best];
/// The turns that each gets at a search of less than a millisecond.
const TURNS: usize = 4;
/// More curves than this in one panel cannot be told apart.
const DEPTHS_IN_A_PANEL: usize = 4;

#[derive(Clone, Copy)]
struct Cost {
    cell: Cell,
    ms: f64,
    nodes: u64,
    is_capped: bool,
}

/// Each search starts with empty tables, so that none gains from the last.
fn cost(setup: &Apparatus, position: &Position, algorithm: Algorithm, eval: Eval, depth: usize) -> Result<Cost> {
    // With no time kept back, a move that takes the whole cap is one that was stopped.
    let settings = Settings { algorithm, eval, overhead: Duration::ZERO, ..Settings::default() };
    let limits = Limits::default().with_depth(depth).with_move_time(setup.cap);
    let mut searcher = Searcher::new(settings);
    let Timed { found, ms } = setup.time(|| {
        searcher.clear();
        Ok(searcher.search(position, &limits, &setup.stop, |_| {})?)
    })?;
    Ok(Cost { cell: found.best_move(), ms, nodes: found.nodes, is_capped: found.elapsed >= setup.cap })
}

/// The algorithms take turns, so that a slow spell of the machine does not fall on one of them.
fn compare(setup: &Apparatus, position: &Position, depth: usize) -> Result<Vec<Cost>> {
    let measure = |algorithm| cost(setup, position, algorithm, Eval::Outcome, depth);
    let mut costs = COMPARED.into_iter().map(measure).collect::<Result<Vec<Cost>>>()?;
    for _ in 1..TURNS {
        for (least, algorithm) in costs.iter_mut().zip(COMPARED).filter(|(cost, _)| cost.ms < 1.0) {
            least.ms = least.ms.min(measure(algorithm)?.ms);
        }
    }
    Ok(costs)
}

/// A game's moves, and its last position.
fn self_play(
    setup: &Apparatus,
    board: &str,
    algorithm: Algorithm,
    eval: Eval,
    depth: usize,
) -> Result<(Vec<Cost>, Position)> {
    let (mut position, mut moves) = (empty(board)?, Vec::new());
    while position.outcome().is_none() {
        let next = cost(setup, &position, algorithm, eval, depth)?;
        position.play(next.cell)?;
        moves.push(next);
    }
    Ok((moves, position))
}

fn rows(prefix: &str, moves: &[Cost], suffix: impl Fn(&Cost) -> String) -> String {
    let row = |(number, cost): (u32, &Cost)| {
        format!("{prefix},{number},{:.3},{},{}{}\n", cost.ms, cost.nodes, cost.is_capped, suffix(cost))
    };
    (1..).zip(moves).map(row).collect()
}

fn curve(label: String, moves: &[Cost], measure: fn(&Cost) -> f64) -> Series {
    Series {
        label,
        points: moves.iter().map(|cost| DataPoint { value: measure(cost), is_capped: cost.is_capped }).collect(),
    }
}

/// Every algorithm searches the same positions to the end: those of a game of `best` against itself.
pub fn moves_of_a_game(setup: &Apparatus) -> Result<Files> {
    let mut csv = "board,search,move,ms,nodes,capped\n".to_owned();
    let mut panels = Vec::new();
    for (board, depth) in [("3x3", 9), ("4x4", 16)] {
        let (line, _) = self_play(setup, board, Algorithm::Best, Eval::Outcome, depth)?;
        let mut times = Panel::new(format!("{board}: time for each move"), "milliseconds");
        let mut nodes = Panel::new(format!("{board}: nodes for each move"), "nodes");
        let (mut position, mut costs) = (empty(board)?, Vec::new());
        for played in &line {
            costs.push(compare(setup, &position, depth)?);
            position.play(played.cell)?;
        }
        for (index, search) in COMPARED.map(Algorithm::name).into_iter().enumerate() {
            let moves: Vec<Cost> = costs.iter().map(|all| all[index]).collect();
            csv += &rows(&format!("{board},{search}"), &moves, |_| String::new());
            times.series.push(curve(search.to_owned(), &moves, |cost| cost.ms));
            nodes.series.push(curve(search.to_owned(), &moves, |cost| cost.nodes as f64));
        }
        panels.extend([times, nodes]);
    }
    Ok(vec![csv, charts::curves(&panels)?])
}

pub fn self_play_by_depth(setup: &Apparatus) -> Result<Files> {
    let mut csv = "search,depth,move,ms,nodes,capped,cell,winner\n".to_owned();
    let mut panels = Vec::new();
    for (column, algorithm) in [Algorithm::Alphabeta, Algorithm::Best].into_iter().enumerate() {
        for (row, first) in (1..=16).step_by(DEPTHS_IN_A_PANEL).enumerate() {
            let (search, last) = (algorithm.name(), first + DEPTHS_IN_A_PANEL - 1);
            let mut panel = Panel::new(format!("4x4 self-play: {search}, depths {first} to {last}"), "milliseconds");
            for depth in first..=last {
                let (moves, end) = self_play(setup, "4x4", algorithm, Eval::Lines, depth)?;
                let (winner, result) = match end.outcome() {
                    Some(Outcome::Won(winner)) => (winner.to_string(), format!("{} wins", winner.capital())),
                    _ => ("draw".to_owned(), "draw".to_owned()),
                };
                csv += &rows(&format!("{search},{depth}"), &moves, |cost| format!(",{},{winner}", cost.cell));
                panel.series.push(curve(format!("depth {depth}: {result}"), &moves, |cost| cost.ms));
            }
            panels.insert(row * (column + 1) + column, panel);
        }
    }
    Ok(vec![csv, charts::curves(&panels)?])
}
