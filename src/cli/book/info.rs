//! `inarow book info`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use crate::book::{Book, BookMove, Contents, Database};
use crate::cli::shared::{read_file, say};
use crate::game::{Position, Symmetry, join_cells};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also time a database's probes, on positions from random games
    #[arg(long)]
    time_probes: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let book = read_file(&args.file, Book::read)?;
    let Book { board, rule, positions, .. } = book;
    let empty = Position::empty(board, rule);
    let best = |position: &Position| book.entry(position).and_then(|entry| entry.0.into_iter().next());
    let (proven, plies, nanoseconds) = match &book.contents {
        Contents::Database(database) => {
            (positions, board.area(), args.time_probes.then(|| time_probes(database, &empty)))
        }
        Contents::Openings(openings) => {
            let proven =
                openings.positions(rule).filter(|position| best(position).is_some_and(|best| best.verdict.is_some()));
            let plies = openings.positions(rule).map(|position| position.stone_count() + 1).max();
            (proven.map(|position| Symmetry::images(&position).len() as u64).sum(), plies.unwrap_or(0), None)
        }
        Contents::Strategy(..) => (positions, board.area(), None),
    };
    let (kind, first) = (book.kind(), best(&empty));
    let result = first.as_ref().and_then(|first| first.verdict).map(|verdict| verdict.to_string());
    if args.json {
        let json = serde_json::json!({
            "version": 1, "board": board, "rule": rule, "kind": kind, "positions": positions, "proven": proven,
            "plies": plies, "result": result, "probe_ns": nanoseconds,
        });
        return say!("{json}");
    }
    if let Contents::Strategy(strategy, _) = &book.contents {
        return say!(
            "A strategy of {board} {rule}: {positions} moves, with which {} wins from {}.",
            strategy.winner,
            strategy.start
        );
    }
    let title = if matches!(book.contents, Contents::Database(_)) { "An endgame database" } else { "An opening book" };
    say!("{title} of {board} {rule}: {positions} positions, {proven} of them proven, for up to {plies} plies.")?;
    if let Some(BookMove { score, line, .. }) = first {
        let outlook = result.map_or_else(|| format!("value {}", score.value()), |result| format!("a {result} for x"));
        say!("The empty board: {outlook}, with {}.", join_cells(&line, " "))?;
    }
    nanoseconds.map_or(Ok(()), |nanoseconds| say!("A probe takes {nanoseconds:.0} ns."))
}

/// Nanoseconds for each.
fn time_probes(database: &Database, empty: &Position) -> f64 {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut next = |position: &Position| {
        Some(position.legal_moves().choose(&mut rng).map_or(empty.clone(), |cell| position.after(cell)))
    };
    let positions: Vec<Position> = std::iter::successors(Some(empty.clone()), &mut next).take(50_000).collect();
    let start = Instant::now();
    positions.iter().for_each(|position| _ = std::hint::black_box(database.probe(position)));
    start.elapsed().as_nanos() as f64 / positions.len() as f64
}
