//! `inarow explain` and `inarow experiments`.

use crate::harness::{data, failure, json, output, scratch, table};

const EXERCISE: &str = "explain 'oxo/x.x/.o. o'";

#[test]
fn the_two_exercises_come_out_as_by_hand() {
    assert!(output("explain oxo/x../xo. o --search minimax", "").contains("Best move c1, value 1, 16 nodes visited."));
    let text = output(&format!("{EXERCISE} --alpha -1 --beta 1"), "");
    assert!(
        text.contains("Best move b2, value 1, 6 nodes visited (minimax visits 14).") && text.contains("skipped a1, c1"),
        "{text}"
    );
}

#[test]
fn json_holds_the_steps_of_the_trace() {
    let explained = json(&format!("{EXERCISE} --format json"));
    let kinds: Vec<&str> =
        explained["steps"].as_array().unwrap().iter().map(|step| step["step"].as_str().unwrap()).collect();
    assert_eq!(
        kinds,
        data("trace-exercise-2.txt").lines().skip(1).map(|line| line.split(' ').nth(2).unwrap()).collect::<Vec<_>>()
    );
    assert_eq!(explained["steps"][13]["skipped"], serde_json::json!(["a1", "c1"]));
}

#[test]
fn a_pasted_grid_is_read_from_a_file_or_stdin_and_the_mover_is_stated() {
    let (grid, (_folder, path)) = ("\u{feff}o | x | o\r\nx |   | x\r\n | o |\r\n", scratch("sheet.txt"));
    std::fs::write(&path, grid).unwrap();
    assert_eq!(output(&format!("explain {path} --to-move o"), ""), output(EXERCISE, ""));
    assert!(output("explain -", grid).contains("X to move (assumed, as the stone counts are equal"));
}

#[test]
fn the_root_can_be_a_min_node() {
    let explained = json(&format!("{EXERCISE} --max x --format json"));
    assert!(explained["steps"][0]["player"] == "min" && explained["value"] == -1 && explained["best_move"] == "b2");
}

#[test]
fn the_heuristic_is_added_up_line_by_line() {
    assert!(output("explain 'oo./.x./... o' --depth 0", "").contains("own 4, opponent 2, so 2"));
    assert!(output("explain 'x../.o./..x o' --depth 2", "").contains("although O is to move and can complete"));
}

#[test]
fn a_picture_has_a_board_for_each_node_and_each_pruned_move() {
    let svg = output(&format!("{EXERCISE} --format svg"), "");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let opacities: Vec<_> = document.descendants().filter_map(|node| node.attribute("opacity")).collect();
    assert_eq!((opacities.len(), opacities.iter().filter(|&&opacity| opacity == "1").count()), (8, 6));
    let dot = output(&format!("{EXERCISE} --format dot"), "");
    assert_eq!((dot.matches(" -> ").count(), dot.matches("style=dashed").count()), (7, 4));
}

#[test]
fn a_tree_that_is_too_large_is_cut_with_a_note_or_refused_with_a_remedy() {
    assert!(output("explain 3x3 --format svg", "").contains("cut at ply 2 of 9"));
    assert!(failure("explain 5x5 --max-nodes 10000").contains("--depth"));
    assert!(failure("explain 15x15 --depth 1 --format svg").contains("--plies 1"));
    assert!(failure("explain 3x3 --search minimax --plies 9 --format dot").contains("--plies"));
    assert!(failure("explain 3x3 --alpha 1 --beta 1").contains("empty"));
    assert!(failure("explain missing.txt").contains("no such file"));
}

#[test]
fn the_experiments_reproduce_the_known_depth_table_and_mark_capped_runs() {
    let (_folder, path) = scratch("out");
    output(&format!("experiments --out {path} --cap 20 --games 4"), "");
    let read = |name: &str| std::fs::read_to_string(format!("{path}/{name}")).unwrap();
    let games = |row: Vec<String>| {
        (1..=9).map(move |o| format!("{},{},{o},{}", row[0], row[1], row[o + 1].replace('-', "draw")))
    };
    assert_eq!(
        read("pairing-games.csv").lines().skip(1).collect::<Vec<_>>(),
        table("depth-table.tsv").into_iter().flat_map(games).collect::<Vec<_>>()
    );
    assert!(read("moves.csv").lines().any(|line| line.starts_with("4x4,minimax,1,") && line.ends_with(",true")));
    assert!(
        ["moves.svg", "depths.svg", "pairings.svg", "random.svg"]
            .iter()
            .all(|name| roxmltree::Document::parse(&read(name)).is_ok())
    );
}
