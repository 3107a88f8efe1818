//! A fixed workload whose node count changes only when a search does.

use web_time::Instant;

use crate::control::{Limits, StopSignal};
use crate::game::{Cell, History, Position, Rule};
use crate::search::SearchError;
use crate::searcher::{Algorithm, Searcher, Settings};
use crate::words::Named;

#[derive(Clone, Copy)]
enum Work {
    Search(Algorithm, usize),
    Solve,
}

const WORKLOAD: [(&str, Rule, &str, Work); 10] = [
    ("3x3", Rule::Freestyle, "", Work::Search(Algorithm::Minimax, 9)),
    ("4x4", Rule::Freestyle, "", Work::Search(Algorithm::Alphabeta, 6)),
    ("4x4", Rule::Freestyle, "", Work::Search(Algorithm::Best, 16)),
    ("4x4x3", Rule::Standard, "a1", Work::Search(Algorithm::Best, 16)),
    ("5x5x4", Rule::Freestyle, "", Work::Solve),
    ("5x6x4", Rule::Freestyle, "", Work::Solve),
    ("15x15", Rule::Freestyle, "h8 h9 k11 i7 f6", Work::Search(Algorithm::Best, 14)),
    ("20x20", Rule::Freestyle, "d4 e5 g4 f3 c7 e7", Work::Search(Algorithm::Best, 14)),
    ("15x15", Rule::Standard, "c12 e11 e13 f10", Work::Search(Algorithm::Best, 14)),
    ("15x15", Rule::Renju, "h8 i9 j10 i7 i8 g8", Work::Search(Algorithm::Best, 14)),
];

/// The lines that `inarow bench` prints: nodes and time for each of ten fixed searches, and then their total. Each
/// search runs when its line is asked for.
pub fn bench() -> impl Iterator<Item = Result<String, SearchError>> {
    let (mut nodes, start) = (0, Instant::now());
    WORKLOAD.into_iter().map(Some).chain([None]).map(move |part| match part {
        Some(part) => search(part, &mut nodes),
        None => Ok(format!("{nodes} nodes {:.0} nps", nodes as f64 / start.elapsed().as_secs_f64())),
    })
}

fn search((board, rule, moves, work): (&str, Rule, &str, Work), nodes: &mut u64) -> Result<String, SearchError> {
    let cells = moves.split_whitespace().map(str::parse).collect::<Result<Vec<Cell>, _>>()?;
    let game = History::with_moves(Position::empty(board.parse()?, rule), &cells)?;
    let (position, stop, settings) = (game.position(), &StopSignal::default(), Settings::default().with_hash(8));
    let (name, count, elapsed) = match work {
        Work::Solve => {
            let solution = Searcher::new(settings).solve(position, &Limits::default(), stop, |_| {})?;
            ("solve".to_owned(), solution.nodes, solution.elapsed)
        }
        Work::Search(algorithm, depth) => {
            let limits = Limits::default().with_depth(depth);
            let found = Searcher::new(Settings { algorithm, ..settings }).search(position, &limits, stop, |_| {})?;
            (format!("{} depth {depth}", algorithm.name()), found.nodes, found.elapsed)
        }
    };
    *nodes += count;
    Ok(format!("{board:<6} {:<10} {name:<18} {count:>9} nodes {:>8.1} ms", rule.name(), elapsed.as_secs_f64() * 1e3))
}
