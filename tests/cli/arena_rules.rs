//! What a match counts as evidence, how it deals openings and ends games, and pondering.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::arena_faults::mock;
use crate::arena_matches::{RANDOM, games};
use crate::harness::{data, failure, json, output, run, scratch, sharded};

/// The games of a match, in order.
fn play(call: &str) -> Vec<Value> {
    let (_folder, path) = scratch("games");
    output(&format!("{call} --out {path}"), "");
    games(&path)
}

/// The opening of each pair, which its two games must share.
fn openings(games: &[Value]) -> Vec<Vec<String>> {
    assert!(games.chunks(2).all(|pair| ["start", "opening"].iter().all(|key| pair[0][key] == pair[1][key])));
    games.iter().step_by(2).map(|game| serde_json::from_value(game["opening"].clone()).unwrap()).collect()
}

#[test]
fn repeated_pairs_are_one_sample_and_decide_no_test() {
    let (_folder, path) = scratch("games");
    let engines = "--engine depth=9 --engine depth=1 --each option.Search=alphabeta option.Seed=1";
    let done = run(&format!("match {engines} --games 60 --sprt 0,200 --json --out {path}"), "");
    let result: Value = serde_json::from_slice(&done.stdout).unwrap();
    assert!(result["games"] == 60 && result["distinct_pairs"] == 1 && result["sprt"]["verdict"] == "undecided");
    assert!(result["elo_low"].as_f64().unwrap() < -600.0 && result["elo_high"].is_null(), "{result}");
    let warning = String::from_utf8(done.stderr).unwrap();
    assert!(warning.contains("29 of 30 pairs") && warning.contains("--balanced"), "{warning}");
    assert_eq!(json(&format!("report {path} --sprt 0,200 --json")), result);
    let varied = run(&format!("{RANDOM} --each depth=1 --board 2x2 --games 200 --seed 1 --json"), "");
    let result: Value = serde_json::from_slice(&varied.stdout).unwrap();
    assert!(result["distinct_pairs"].as_u64() < Some(100) && result["samples"] == result["pairs"], "{result}");
    assert!(varied.stderr.is_empty());
}

#[test]
fn openings_come_shuffled_and_mirrored_as_the_seed_says() {
    let (_folder, book) = scratch("book");
    let call = |flags: &str| format!("{RANDOM} --each depth=1 --board 4x4 --draw-after 1 --openings {book} {flags}");
    std::fs::write(&book, "a1\na2\na3\na4\nb1\nb2\nb3\nb4\n").unwrap();
    let order = |flags: &str| openings(&play(&call(&format!("--games 16 {flags}"))));
    let mut shuffled = order("--shuffle --seed 1");
    assert!(shuffled == order("--shuffle --seed 1 --concurrency 2") && shuffled != order("--shuffle --seed 2"));
    assert!(!shuffled.is_sorted());
    shuffled.sort();
    assert_eq!(shuffled, order(""));
    std::fs::write(&book, "4/4/4/x3 o moves b1\n").unwrap();
    let games = play(&call("--games 80 --symmetry --seed 1"));
    let images: HashSet<_> =
        games.iter().map(|game| (game["start"].to_string(), game["opening"].to_string())).collect();
    assert_eq!((images.len(), openings(&games).len()), (8, 40));
    assert!(images.contains(&("\"4 4 4 3x/4/4/4 o 1\"".to_owned(), "[\"d3\"]".to_owned())), "{images:?}");
}

#[test]
fn mirror_images_of_one_pair_are_one_sample() {
    let (_folder, book) = scratch("book");
    std::fs::write(&book, "xox/xoo/ox. x\n").unwrap();
    let result = json(&format!("{RANDOM} --each depth=1 --openings {book} --symmetry --games 40 --seed 1 --json"));
    assert!(result["distinct_pairs"] == 1 && result["samples"] == json!([0, 0, 1, 0, 0]), "{result}");
}

#[test]
fn generated_openings_are_central_and_under_renju_standard() {
    let from_centre =
        |cell: &String| (cell.as_bytes()[0].abs_diff(b'h')).max(cell[1..].parse::<u8>().unwrap().abs_diff(8));
    let generated = |rule: &str| {
        openings(&play(&format!(
            "{RANDOM} --each depth=1 --board 15x15 --rule {rule} --balanced --games 4 --seed 1 --draw-after 1"
        )))
    };
    assert!(generated("freestyle").iter().flatten().all(|cell| from_centre(cell) <= 3));
    let renju = generated("renju");
    assert!(renju.iter().all(|cells| cells[0] == "h8" && from_centre(&cells[1]) == 1 && from_centre(&cells[2]) <= 2));
    assert_ne!(renju[0][..3], renju[1][..3]);
}

#[test]
fn a_resumed_pair_keeps_the_opening_that_another_generator_gave_it() {
    let (_folder, path) = scratch("games");
    std::fs::write(&path, data("match-v1-balanced.jsonl")).unwrap();
    let first = games(&path).remove(0);
    output(&format!("{RANDOM} --each depth=1 --board 9x9 --balanced --games 4 --resume --out {path}"), "");
    let games = games(&path);
    assert!(games[0] == first && openings(&games).len() == 2 && games[1..].iter().all(|game| game["version"] == 2));
}

#[test]
fn each_kind_of_adjudication_has_its_reason() {
    let (_folder, pid_file) = scratch("pids");
    let sure = format!("match {0} {0} --each depth=1 --games 1", mock("plain", &pid_file));
    let perfect = "match --engine --engine --each depth=9 --games 1";
    for (call, ending) in [
        (format!("{sure} --resign 900,2"), json!(["x", "resign", 4])),
        (format!("{sure} --resign 900,2,5"), json!(["x", "resign", 5])),
        (format!("{sure} --resign 901,2 --draw 899,1 --draw-after 7"), json!(["x", "line", 7])),
        (format!("{sure} --draw-after 6"), json!([null, "length", 6])),
        (format!("{perfect} --draw 0,1"), json!([null, "agreed", 2])),
    ] {
        let game = play(&call).remove(0);
        assert_eq!(json!([game["winner"], game["reason"], game["moves"].as_array().unwrap().len()]), ending, "{call}");
    }
}

#[test]
fn a_version_2_file_opens_whole_and_resumes_only_under_its_own_rules() {
    let (_folder, path) = scratch("games");
    std::fs::write(&path, data("match-v2.jsonl")).unwrap();
    let result = json(&format!("report {path} --json"));
    assert!(result["games"] == 4 && result["adjudicated"] == json!({ "length": 4 }), "{result}");
    let call = format!("{RANDOM} --each depth=1 dir=. --board 4x4 --balanced --games 6 --resume --out {path}");
    assert!(failure(&format!("{call} --symmetry")).contains("adjudication"));
    assert!(failure(&format!("{call} --draw-after 2")).contains("symmetry true"));
    output(&format!("{call} --draw-after 2 --symmetry"), "");
    assert!(games(&path).iter().map(|game| &game["version"]).eq([2; 6].iter()));
}

/// What a mock that ponders as X hears from its first move on, but for positions; and the game.
fn pondering_dialogue(habit: &str) -> (Vec<String>, Value) {
    let (_folder, path) = scratch("pids");
    let opponent = mock("plain", &format!("{path}2"));
    let game = play(&format!("match {} ponder=true {opponent} --tc 1000+500 --games 1", mock(habit, &path))).remove(0);
    assert!(!std::fs::read_to_string(format!("{path}2.heard")).unwrap().to_lowercase().contains("ponder"));
    let heard = std::fs::read_to_string(format!("{path}.heard")).unwrap();
    assert!(heard.contains("setoption name Ponder value true"));
    (heard.lines().skip_while(|line| !line.starts_with("go")).map(|line| line.trim().to_owned()).collect(), game)
}

#[test]
fn a_right_guess_is_a_ponderhit_with_the_clock_as_it_stands() {
    let (heard, game) = pondering_dialogue("plain");
    assert!(heard[1].ends_with("moves a1 b1") && heard[2].starts_with("go ponder ") && heard[3] == "ponderhit");
    let left: f64 = crate::harness::field(&heard[2], "p1time").unwrap().parse().unwrap();
    assert!((1_500_000.0 - game["moves"][0]["ms"].as_f64().unwrap() - left).abs() < 1.1, "{heard:?}");
    assert!(game["reason"] == "line" && heard.iter().filter(|line| *line == "ponderhit").count() == 3);
}

#[test]
fn a_wrong_guess_is_stopped_and_its_move_discarded() {
    let (heard, game) = pondering_dialogue("misguessing");
    assert!(heard[1].ends_with("moves a1 c3") && heard[3] == "stop" && heard[5].ends_with("moves a1 b1"), "{heard:?}");
    assert!(heard[6].starts_with("go p1time") && game["reason"] == "line" && game["winner"] == "x");
}

#[test]
fn a_game_that_ends_while_an_engine_ponders_leaves_nothing_for_the_next() {
    let (_folder, path) = scratch("pids");
    let games =
        play(&format!("match {0} {0} --each ponder=true depth=1 --games 4 --draw-after 5", mock("plain", &path)));
    assert!(games.iter().all(|game| game["reason"] == "length"));
    assert_eq!(std::fs::read_to_string(format!("{path}.heard")).unwrap().matches("stop").count(), 4);
}

#[test]
fn a_report_grows_with_its_file_and_prints_names_as_text() {
    let (_folder, path) = scratch("games");
    let fixture = data("match-v1.jsonl");
    let [mut header, mut game] = [0, 1].map(|line| fixture.lines().nth(line).unwrap().parse::<Value>().unwrap());
    let name = |number: usize| format!("\u{1b}[2J\n\u{9b}{number}");
    let engine = |number| {
        let mut engine = header["engines"][0].clone();
        engine["name"] = name(number).into();
        engine
    };
    header["engines"] = (0..1000).map(engine).collect();
    (header["openings"], game["x"], game["o"]) = (name(0).into(), name(7).into(), name(999).into());
    std::fs::write(&path, format!("{header}\n{game}\n")).unwrap();
    for flag in ["", "--sgf"] {
        let text = output(&format!("report {path} {flag}"), "");
        assert!(text.len() < 200_000 && text.contains("999") && !text.contains(['\u{1b}', '\u{9b}']));
    }
    std::fs::write(&path, format!("{{\"version\":1,\"more\":[{}0]}}\n", "0,".repeat(1 << 19))).unwrap();
    assert!(failure(&format!("report {path}")).contains("1 MiB"));
}

#[test]
fn shards_on_other_hosts_get_the_openings_and_are_tested_together() {
    let (folder, book) = scratch("book");
    std::fs::write(book, "a1\nb1\n").unwrap();
    let engines = "--engine depth=9 --engine option.Search=random depth=1";
    let arguments = format!("2 out -S mock -- {engines} --openings book --seed 1 --json --games=5000 --sprt -10,50");
    let result: Value = serde_json::from_str(&sharded(folder.path(), &arguments)).unwrap();
    assert!(result["sprt"]["verdict"] == "H1 accepted" && result["games"] == 200, "{result}");
}
