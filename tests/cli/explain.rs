//! `inarow explain`.

use crate::harness::{data, failure, json, output, scratch};

const TREE: &str = "explain --tree [[3,12,8],[2,4,6],[14,5,2]]";
const FORMATS: [&str; 4] = ["text", "json", "dot", "svg"];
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
fn a_picture_marks_only_the_cuts_that_skip_a_move() {
    for format in ["svg", "dot"] {
        assert_eq!(output(&format!("{EXERCISE} --format {format}"), "").matches("cut: ").count(), 1);
    }
}

#[test]
fn the_heading_names_an_unusual_rule() {
    assert!(output("explain 5x5 --rule renju --depth 0", "").contains("The rule is renju."));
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
fn a_bound_is_marked_in_every_format_and_minimax_has_none() {
    for format in FORMATS {
        let explain = |search| output(&format!("explain '..o/.xx/xo. o' --search {search} --format {format}"), "");
        assert!(explain("alphabeta").contains("≤ 0") && !explain("minimax").contains(['≤', '≥']), "{format}");
    }
    assert!(output("explain '..o/.xx/xo. o' --search minimax --plies 1", "").contains("c1 has the true value -1"));
    let steps = json(&format!("{TREE} --format json"))["steps"].as_array().unwrap().clone();
    let returns = steps.iter().filter(|step| step["ply"] == 0).filter_map(|step| step["child_bound"].as_str());
    assert_eq!(returns.collect::<Vec<_>>(), ["exact", "upper", "exact"]);
}

#[test]
fn the_conclusion_names_every_best_move_and_owns_up_to_a_narrow_window() {
    assert!(
        output("explain '.../.o./.x. o' --plies 0 --symmetry", "").contains("Equally good: a3, c3, a2, c2, a1, c1.")
    );
    let text = output("explain --tree [1,2,7,7] --alpha -0.5 --beta 1.5", "");
    assert!(text.contains("Chosen move C, value ≥ 2") && text.contains("the true value is 7, by D or E."), "{text}");
}

#[test]
fn an_assumed_side_to_move_is_repeated_in_every_conclusion() {
    for format in FORMATS {
        assert!(output(&format!("explain oxo/x.x/.o. --format {format}"), "").contains("add --to-move o"), "{format}");
    }
    assert_eq!(json("explain oxo/x.x/.o. --format json")["to_move_assumed"], true);
}

#[test]
fn a_tree_of_numbers_is_the_same_however_it_is_given() {
    let (expected, (_folder, path)) = (output(TREE, ""), scratch("tree.txt"));
    assert!(expected.contains("Best move B, value 3, 11 nodes visited (minimax visits 13)."), "{expected}");
    let saved = "\u{feff}# week 3\r\n((3 12 8)\r\n (2, 4.0, 6,)\r\n (14 5 +2))\r\n";
    std::fs::write(&path, saved).unwrap();
    for arguments in
        [&format!("--tree {path}"), &format!("{path} --tree"), "--tree -", "--tree [[3, 12, 8], [2,4,6], [14,5,2]]"]
    {
        assert_eq!(output(&format!("explain {arguments}"), saved), expected, "{arguments}");
    }
    let uneven = json("explain --tree '((-1.5,(-2,9)),0.25)' --root min --format json");
    assert!(uneven["value"] == -1.5 && uneven["nodes"] == 6 && uneven["best_line"] == serde_json::json!(["B", "D"]));
}

#[test]
fn a_tree_without_its_flag_or_with_a_fault_gets_the_cause() {
    let (_folder, path) = scratch("tree.txt");
    std::fs::write(&path, "[[1,2,3],[4,5,6],[7,8,9]]").unwrap();
    let piped = crate::harness::run("explain", "[[3,5],[2,9]]");
    assert!(!piped.status.success() && String::from_utf8_lossy(&piped.stderr).contains("--tree"));
    for (arguments, cause) in [
        (&*path, "--tree"),
        ("[[1,2,1],[2,2,1],[1,1,2]]", "--tree"),
        ("[[1,0],[-1,[1]]]", "--tree"),
        ("--tree [[1,2],[3,4]", "expected ']'"),
        ("--tree [[1,2),[3,4]]", "expected ']'"),
        ("--tree [1,2],[3,4]", "one pair of brackets"),
        ("--tree [[1,2],[]]", "empty list"),
        ("--tree [1,,2]", "expected a number"),
        ("--tree [1,two]", "'two' is no number"),
        ("--tree '(1,5 2,5)'", "decimals such as 2.5"),
        ("--tree missing.txt", "missing.txt"),
        ("--tree [1,2] --depth 1", "--depth is for boards"),
        ("--tree 3x3", "--random"),
        ("--tree 99999x99999x99999x99999x99999 --random 1", "at most 10000 nodes"),
        ("--tree 5 --random 1", "no exercise"),
        (&format!("--tree {}", "[".repeat(9000)), "at most 32 plies"),
        (&format!("--tree [{}]", "1,".repeat(10_000)), "at most 10000 nodes"),
        ("3x3 --alpha 0.5", "whole numbers"),
        ("3x3 --search minimax --cut strict", "--search alphabeta"),
        ("3x3 --order best --max-nodes 100", "in order"),
        ("--random 1 --empty 10", "--empty 10"),
    ] {
        let message = failure(&format!("explain {arguments}"));
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn the_conventions_change_what_is_visited() {
    let nodes = |arguments: &str| json(&format!("explain {arguments} --format json"))["nodes"].as_u64().unwrap();
    assert_eq!(["equal", "strict"].map(|cut| nodes(&format!("--tree [[3,5],[3,1,9]] --cut {cut}"))), [6, 7]);
    let tree = "--tree [[4,9,8],[2,5,6],[14,7,3]]";
    assert_eq!(["best", "reading", "worst"].map(|order| nodes(&format!("{tree} --order {order}"))), [9, 11, 13]);
    let slide = json("explain 3x3 --depth 2 --search minimax --symmetry --eval open-lines --format json");
    assert!(slide["nodes"] == 16 && slide["value"] == 1 && slide["best_move"] == "b2");
    assert!(output("", "setoption name Eval value open-lines\nposition startpos moves b2\nquery eval").contains("-4"));
}

/// The two trees differ in their answers and their pruning, and in nothing else but two leaves that change places.
#[test]
fn a_worksheet_gives_nothing_away() {
    for format in FORMATS {
        let sheet =
            |tree| output(&format!("explain --tree {tree} --blank --format {format}"), "").replace(['1', '9'], "?");
        assert_eq!(sheet("[[5,6],[1,7],[9,8]]"), sheet("[[5,6],[9,7],[1,8]]"), "{format}");
        let board = output(&format!("{EXERCISE} --blank --format {format}"), "");
        assert!(
            !["pruned", "cut-off", "cut:", "wins", "Best", "best_", "≥", "∞"].iter().any(|word| board.contains(word)),
            "{board}"
        );
    }
    assert_eq!(output(&format!("{EXERCISE} --blank --format dot"), "").matches("v: ___").count(), 14);
}

#[test]
fn a_random_exercise_has_one_best_move_and_a_cut_off_and_its_sheet_matches_its_key() {
    for size in ["", "--empty 3 --max x", "4x4x3 --empty 6 --depth 2", "--tree", "--tree 2x2x2 --root min --cut strict"]
    {
        let subject = |explained: &serde_json::Value| format!("{} {}", explained["position"], explained["tree"]);
        let mut subjects = std::collections::HashSet::new();
        for seed in 0..6 {
            let [key, sheet] =
                ["", "--blank"].map(|flag| json(&format!("explain {size} --random {seed} {flag} --format json")));
            assert!(
                key["best_moves"].as_array().unwrap().len() == 1
                    && key["nodes"].as_u64() < key["minimax_nodes"].as_u64()
            );
            assert_eq!(subject(&key), subject(&sheet));
            subjects.insert(subject(&key));
        }
        assert!(subjects.len() >= 5, "{size}");
    }
}

#[test]
fn long_headings_are_wrapped_and_boards_have_coordinates() {
    let svg = output("explain 9x9 --depth 1 --eval outcome --plies 0 --format svg", "");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let width: f32 = document.root_element().attribute("width").unwrap().parse().unwrap();
    let texts: Vec<&str> = document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().trim())
        .collect();
    assert!(
        texts.iter().any(|text| text.ends_with("i1."))
            && texts.iter().all(|text| 8.0 * (text.chars().count() as f32) < width)
    );
    assert!(texts.contains(&"i") && texts.contains(&"9"));
}
