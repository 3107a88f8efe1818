//! The searches behind an opening book, on several threads, with a journal to resume from.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::ProgressBar;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::book::{BookEntry, BookMove, Contents, Growth, StoredMove};
use crate::control::{Limits, StopSignal};
use crate::eval::Weights;
use crate::formats;
use crate::game::{History, MAX_CELLS, Position, Rule, Symmetry, join_cells};
use crate::search::{Analysis, Bound, SearchError};
use crate::searcher::{Searcher, Settings};
use crate::storage::{self, Destination, Journal, JournalLine};
use crate::workers;

#[derive(clap::Args)]
#[group(id = "openings")]
pub struct Args {
    /// An opening book for the first N moves of a game, or the N after --moves, by search
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_CELLS as i64))]
    plies: Option<u16>,
    /// The opening from which the book starts
    #[arg(long, value_name = "CELL", num_args = 1.., requires = "plies", conflicts_with_all = ["all", "proof"])]
    moves: Vec<String>,
    /// The most positions to search, mirror images once
    #[arg(long, default_value_t = 200, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    positions: u32,
    /// Nodes for each position
    #[arg(long, default_value_t = 500_000, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Moves to keep in each position
    #[arg(long, default_value_t = 4, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    width: u8,
    /// Positions searched at the same time
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u8).range(1..=64))]
    threads: u8,
    /// Go on from the searches that an interrupted run has left in FILE.partial
    #[arg(long)]
    resume: bool,
}

/// One line of the journal.
#[derive(Serialize, Deserialize)]
pub struct Searched {
    version: u32,
    position: String,
    rule: Rule,
    nodes: u64,
    /// Version 1 has none.
    #[serde(flatten)]
    plan: Option<GrowthSettings>,
    moves: Vec<StoredMove>,
}

#[derive(Clone, Serialize, Deserialize)]
struct GrowthSettings {
    plies: usize,
    width: usize,
    weights: String,
    /// Empty for the empty board.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    moves: String,
}

impl JournalLine for Searched {
    const VERSION: u32 = 2;
    const SECOND_FIELD: &str = "position";
}

impl GrowthSettings {
    /// For a journal of version 1: this plan, but for what one of its searches shows to have been otherwise.
    fn as_shown_by(&self, position: &Position, moves: &[BookMove]) -> Self {
        let is_telling = position.stone_count() == 1 && moves.iter().all(|found| found.score.mate().is_none());
        let width = if is_telling && position.board().area() > 64 { moves.len() } else { self.width };
        Self { plies: self.plies.max(position.stone_count() + 1), width, moves: String::new(), ..self.clone() }
    }
}

/// The journal is to be removed once the book is safe.
pub fn grow(
    args: &Args,
    empty: Position,
    partial: Destination,
    stop: &StopSignal,
) -> Result<(Contents, Journal<Searched>)> {
    let (board, rule, nodes) = (empty.board(), empty.rule(), args.nodes);
    let weights = crate::train::fingerprint(Weights::embedded());
    let opening = formats::move_list(&args.moves.join(" ")).and_then(|moves| History::with_moves(empty, &moves));
    let opening = opening.context("--moves")?;
    ensure!(opening.position().outcome().is_none(), "--moves: the game is over: expected an unfinished opening");
    let moves = join_cells(opening.moves(), " ");
    let plan = GrowthSettings { plies: args.plies.unwrap_or(1).into(), width: args.width.into(), weights, moves };
    let settings = |board, rule, nodes, plan: &GrowthSettings| json!({ "board": board, "rule": rule, "nodes": nodes, "plan": plan });
    let mut growth = Growth::new(opening.position(), plan.plies);
    let mut journal = Journal::open(partial, args.resume, |search: Searched| {
        let position = Position::parse(&search.position, search.rule)?;
        let moves: Option<Vec<_>> = search.moves.iter().map(|stored| stored.read(&position)).collect();
        let moves = moves.filter(|_| Symmetry::canonical(&position).image(&position) == position);
        let moves = moves.context("the moves do not fit the position")?;
        let stored = search.plan.unwrap_or_else(|| plan.as_shown_by(&position, &moves));
        // Only an upgrade changes the weights, and earlier searches are as good as they were.
        let stored = GrowthSettings { weights: plan.weights.clone(), ..stored };
        let stored = settings(position.board(), search.rule, search.nodes, &stored);
        storage::check_same(&settings(board, rule, nodes, &plan), &stored)?;
        growth.add(&position, BookEntry(moves));
        Ok(())
    })?;
    let bar = ProgressBar::new(args.positions.into());
    while let Some(left) = (args.positions as usize).checked_sub(growth.searched) {
        bar.set_position(growth.searched as u64);
        // Choosing takes longer as the book grows, so it is done less often.
        let positions = growth.next_positions((growth.searched / 50).max(args.threads.into()).min(left));
        if positions.is_empty() {
            break;
        }
        for batch in positions.chunks(args.threads.into()) {
            let entries = search_all(batch, args, stop)?;
            ensure!(!stop.is_raised(), "interrupted after {} positions; add --resume to go on", growth.searched);
            for (position, entry) in batch.iter().zip(entries) {
                let moves = entry.0.iter().map(StoredMove::new).collect();
                journal.append(&Searched {
                    version: Searched::VERSION,
                    position: position.to_string(),
                    rule,
                    nodes,
                    plan: Some(plan.clone()),
                    moves,
                })?;
                growth.add(position, entry);
            }
        }
    }
    bar.finish_and_clear();
    Ok((Contents::Openings(growth.finish()), journal))
}

fn search_all(positions: &[Position], args: &Args, stop: &StopSignal) -> Result<Vec<BookEntry>> {
    let mut entries = BTreeMap::new();
    workers::run(
        positions.len(),
        positions.iter().enumerate(),
        || (),
        |(), (index, position), report| report((index, search(position, args, stop))),
        |(index, entry)| Ok(entry.map(|entry| entries.extend([(index, entry)]))?),
    )?;
    Ok(entries.into_values().collect())
}

/// The best lines of the deepest pass that was finished, or the final answer where that is a proof or a mate.
fn search(position: &Position, args: &Args, stop: &StopSignal) -> Result<BookEntry, SearchError> {
    // On a large empty board the first move is the centre.
    let width = if position.stone_count() == 0 && position.board().area() > 64 { 1 } else { args.width.into() };
    let mut passes = BTreeMap::<usize, BTreeMap<usize, Analysis>>::new();
    let hear = |line: &Analysis| {
        // A heartbeat repeats an older line under a newer depth, so the later report counts.
        if line.bound == Bound::Exact {
            passes.entry(line.depth).or_default().insert(line.rank.unwrap_or(1), line.clone());
        }
    };
    let limits = Limits::default().with_nodes(args.nodes);
    let found = Searcher::new(Settings::default().with_multi_pv(width)).search(position, &limits, stop, hear)?;
    let mut lines =
        passes.into_values().max_by_key(BTreeMap::len).map_or_else(Vec::new, |pass| pass.into_values().collect());
    if found.verdict.is_some() || found.score.mate().is_some() || lines.is_empty() {
        lines.retain(|line| line.best_move() != found.best_move());
        lines.insert(0, found);
    }
    let mut moves: Vec<BookMove> = Vec::new();
    for Analysis { score, verdict, pv, .. } in lines {
        if moves.iter().all(|earlier| earlier.line[0] != pv[0]) {
            moves.push(BookMove { score, line: pv, verdict });
        }
    }
    Ok(BookEntry(moves))
}
