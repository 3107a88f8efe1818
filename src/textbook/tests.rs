use std::cell::RefCell;
use std::time::Duration;

use super::any_board::AnyBoard;
use super::small_board::SmallBoard;
use super::{Listener, Method, Textbook};
use crate::control::{Counter, Limits, Reporter, StopSignal, Totals};
use crate::eval::{Eval, Score, Value};
use crate::game::testing::{board, position, position_under, random_position, rng};
use crate::game::{Cell, Position, Rule};
use crate::search::{Analysis, SearchError};

fn search(textbook: Textbook, root: &Position, limits: Limits, reporter: Option<&Reporter<Analysis>>) -> Analysis {
    let (moves, counter) = (limits.allowed_moves(root), &mut Counter::with_nodes(limits.nodes.unwrap_or(u64::MAX)));
    let reporter = reporter.map(|reporter| reporter as _);
    textbook.search(root, &limits, &moves, counter, &mut Listener { reporter, on_step: &mut drop })
}

#[test]
fn the_small_tree_gives_what_the_general_one_does() {
    let mut rng = rng(1);
    for round in 0..240 {
        let board = board(["3x3", "4x4", "4x4x3", "2x8x3", "3x5x2"][round % 5]);
        let position = random_position(board, Rule::Freestyle, 7, &mut rng);
        let textbook = Textbook::new([Method::Minimax, Method::Alphabeta][round % 2]);
        let moves: Vec<Cell> = position.legal_moves().skip(round % 3).collect();
        let [small_counter, general_counter] = &mut [(); 2].map(|()| Counter::with_nodes(u64::MAX));
        let listener = &mut Listener { reporter: None, on_step: &mut drop };
        let small = SmallBoard::new(&position, &moves, Eval::Lines, 16).unwrap();
        let small = textbook.walk(small, 16, small_counter, listener);
        let general = textbook.walk(AnyBoard::new(&position, moves, Eval::Lines, 16), 16, general_counter, listener);
        assert_eq!(
            (small.root, small.value, small_counter.nodes()),
            (general.root, general.value, general_counter.nodes()),
            "{position}"
        );
    }
}

/// Only the last move, c1, holds the draw.
#[test]
fn a_search_that_is_cut_short_offers_an_untried_move_and_not_a_refuted_one() {
    let root = position(".../.o./xx. o");
    for (method, eval) in [(Method::Minimax, Eval::Lines), (Method::Alphabeta, Eval::Outcome)] {
        let textbook = Textbook::new(method).with_eval(eval);
        let mut offered = Vec::new();
        for nodes in 0..1000 {
            let found = search(textbook, &root, Limits::default().with_depth(9).with_nodes(nodes), None);
            assert_eq!(found.score, Score::Value(0), "{method:?} at {nodes} nodes");
            offered.push(found.best_move());
        }
        offered.dedup();
        assert_eq!(offered, root.legal_moves().collect::<Vec<_>>());
    }
}

#[test]
fn a_deeper_pass_that_is_cut_short_drops_a_move_that_it_has_refuted_but_keeps_a_true_loss() {
    let textbook = Textbook::new(Method::Minimax).with_eval(Eval::Outcome);
    // The first pass takes 7 nodes and keeps a3; the second has refuted a3 after 7 more.
    let found = |nodes| search(textbook, &position(".../.o./xx. o"), Limits::default().with_nodes(nodes), None);
    assert_eq!([13, 14].map(|nodes| found(nodes).best_move().to_string()), ["a3", "b3"]);
    // Passes 1 and 2 take 5 and 17 nodes, and show that every move loses.
    for nodes in 22..60 {
        let found = search(textbook, &position("x.o/.o./x.x o"), Limits::default().with_nodes(nodes), None);
        assert_eq!(found.score, Score::Value(-1));
    }
}

#[test]
fn the_heartbeat_shows_the_depth_and_window_of_the_pass_under_way() {
    let (root, heard) = (position("3x3"), RefCell::new(Vec::new()));
    let callback = |line: &Analysis, _| heard.borrow_mut().push((line.depth, line.window, line.current_move));
    let reporter = Reporter::new(Analysis::unsearched(Cell::default()), &callback);
    // The first pass takes 10 nodes, so the second is still in its first move.
    search(Textbook::new(Method::Alphabeta), &root, Limits::default().with_nodes(13), Some(&reporter));
    reporter.heartbeat(Totals { elapsed: Duration::from_secs(3600), ..Totals::default() });
    assert_eq!(heard.borrow().last(), Some(&(2, (Value::NEG_INFINITY, Value::INFINITY), None)));
}

#[test]
fn stepping_takes_any_position_and_depth_and_gives_no_answer_once_stopped() {
    let (textbook, go) = (Textbook::new(Method::Minimax), &StopSignal::default());
    assert_eq!(textbook.run(&position("xxx/oo./... o"), go, |_| {}), Err(SearchError::GameOver));
    assert!(matches!(textbook.run(&position_under(Rule::Renju, "3x3"), go, |_| {}), Err(SearchError::Game(_))));
    for (depth, nodes) in [(0, 1), (1, 4), (usize::MAX, 16)] {
        let mut last = 0;
        let found = textbook.with_depth(depth).run(&position("oxo/x../xo. o"), go, |step| last = step.nodes);
        assert_eq!((found.unwrap().unwrap().nodes, last), (nodes, nodes));
    }
    let stop = StopSignal::default();
    assert_eq!(textbook.run(&position("26x26"), &stop, |_| stop.raise()), Ok(None));
}
