//! The engine against tables of values that were worked out elsewhere.

use crate::harness::{Engine, data, field, table};

fn is_among(cell: &str, cells: &str) -> bool {
    cells.split(' ').any(|allowed| allowed == cell)
}

#[test]
fn perft_counts() {
    for row in table("perft.tsv") {
        let mut engine = Engine::start(&format!("setoption name Board value {}", row[0]));
        for (depth, count) in row.iter().enumerate().skip(1) {
            assert_eq!(
                engine.go(&format!("perft {depth}")),
                (format!("info depth {depth} nodes {count}"), "none".to_owned())
            );
        }
    }
}

#[test]
fn static_values() {
    let mut engine = Engine::start("");
    for row in table("heuristic.tsv") {
        engine.send(&format!("position fen {};setoption name Eval value {}", row[0], row[1]));
        assert_eq!(engine.query("eval"), row[2], "{row:?}");
    }
}

#[test]
fn textbook_values_moves_and_node_counts() {
    let mut engine = Engine::start("");
    for row in table("textbook.tsv") {
        engine.send(&format!(
            "position fen {};setoption name Search value {};setoption name Eval value {}",
            row[0], row[1], row[2]
        ));
        let (info, best) = engine.go(&format!("depth {}", row[3]));
        assert_eq!([field(&info, "value").unwrap(), &best, field(&info, "nodes").unwrap()], row[4..], "{row:?}");
    }
}

#[test]
fn traces_of_the_two_exercises() {
    for (name, position, search) in
        [("trace-exercise-1.txt", "oxo/x../xo. o", "minimax"), ("trace-exercise-2.txt", "oxo/x.x/.o. o", "alphabeta")]
    {
        let setup = format!(
            "setoption name Search value {search};setoption name Eval value outcome;setoption name Trace value 9"
        );
        let mut lines = Engine::start(&format!("{setup};position fen {position};go")).until("bestmove");
        lines.retain(|line| line.starts_with("info trace"));
        assert_eq!(lines, data(name).lines().skip(1).collect::<Vec<_>>());
    }
}

#[test]
fn distances_to_the_end() {
    let mut engine = Engine::start("");
    for row in table("distances.tsv") {
        engine.send(&format!("position fen {}", row[0]));
        let (info, best) = engine.go("depth 16");
        assert!(field(&info, "mate") == Some(&row[1]) && is_among(&best, &row[2]), "{row:?}: {info}");
    }
}

#[test]
fn solved_positions_by_the_solver_and_by_best() {
    let mut engine = Engine::start("");
    for row in table("solved.tsv") {
        engine.send(&format!("position fen {}", row[0]));
        for limits in ["solve", "nodes 3000000"] {
            let (info, best) = engine.go(limits);
            assert!(field(&info, "result") == Some(&row[1]) && is_among(&best, &row[2]), "{row:?}: {info}");
        }
    }
}

#[test]
fn empty_boards_that_take_at_most_two_seconds() {
    let mut engine = Engine::start("");
    for row in table("boards.tsv").iter().filter(|row| row[2].parse::<f64>().unwrap() <= 2.0) {
        engine.send(&format!("setoption name Board value {}", row[0]));
        assert_eq!(field(&engine.go("solve").0, "result"), Some(row[1].as_str()), "{row:?}");
    }
}

#[test]
fn forbidden_points_under_renju() {
    let mut engine = Engine::start("");
    for row in table("renju.tsv") {
        engine.send(&format!("setoption name Rule value standard;position fen {}", row[0]));
        let empty = engine.query("legal");
        engine.send("setoption name Rule value renju");
        let fair = engine.query("legal");
        let fouls: Vec<&str> = empty.split(' ').filter(|cell| !is_among(cell, &fair)).collect();
        assert_eq!(fouls, row[1].split(' ').filter(|cell| *cell != "-").collect::<Vec<_>>(), "{}", row[0]);
        engine.send("position startpos");
    }
}

#[test]
fn short_forced_wins_are_found_and_played_out_in_the_moves_claimed() {
    for row in table("forced-wins.tsv").iter().filter(|row| row[1] == "9") {
        let mut moves = row[0].clone();
        let mut engine = Engine::start(&format!("setoption name Board value 15x15;position startpos moves {moves}"));
        let winner = if engine.query("p1turn") == "true" { "p1win" } else { "p2win" };
        let claimed: usize =
            field(&engine.go("nodes 500000").0, "mate").and_then(|mate| mate.parse().ok()).expect("a win is found");
        for _ in 0..2 * claimed - 1 {
            if engine.query("gameover") == "false" {
                moves += &format!(" {}", engine.go("nodes 100000").1);
                engine.send(&format!("position startpos moves {moves}"));
            }
        }
        assert_eq!(engine.query("result"), winner, "{moves}");
    }
}
