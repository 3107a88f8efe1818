//! Matches between well-behaved engines, and their files.

use serde_json::Value;

use crate::harness::{INAROW, data, eventually, failure, json, output, run, scratch, spawn, words};

pub const RANDOM: &str = "match --engine option.Search=random name=a --engine option.Search=random name=b";

fn score(result: &Value) -> [u64; 3] {
    ["wins", "draws", "losses"].map(|key| result[key].as_u64().unwrap())
}

pub fn games(path: &str) -> Vec<Value> {
    let mut games: Vec<Value> = std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .skip(1)
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    games.sort_by_key(|game| game["index"].as_u64());
    games
}

fn moves(games: &[Value]) -> Vec<Vec<String>> {
    games
        .iter()
        .map(|game| game["moves"].as_array().unwrap().iter().map(|record| record["cell"].to_string()).collect())
        .collect()
}

#[test]
fn depth_9_loses_none_of_1000_games_to_random_moves() {
    let [wins, draws, losses] = score(&json(
        "match --engine depth=9 --engine option.Search=random depth=1 --games 1000 --concurrency 2 --seed 1 --json",
    ));
    assert!(wins > 700 && wins + draws == 1000 && losses == 0);
}

#[test]
fn the_engine_draws_against_itself_on_small_boards() {
    for board in ["3x3", "4x4", "5x5x4"] {
        assert_eq!(
            score(&json(&format!(
                "match --engine depth=25 --engine depth=25 --board {board} --games 4 --seed 1 --json"
            ))),
            [0, 4, 0]
        );
    }
}

#[test]
fn a_higher_level_beats_a_lower_one() {
    let [wins, ..] = score(&json(
        "match --each nodes=5000 --engine option.Level=5 --engine option.Level=2 --board 15x15 --games 10 --seed 1 --json",
    ));
    assert!(wins >= 9);
}

#[test]
fn a_seed_repeats_a_run_at_any_concurrency_and_shards_add_up_to_it() {
    let (_folder, path) = scratch("games");
    let play = |name: &str, extra: &str| {
        json(&format!("{RANDOM} --each depth=1 --board 4x4x3 --games 21 --seed 5 --json --out {path}{name} {extra}"))
    };
    let whole = play("whole", "");
    play("again", "--concurrency 3");
    assert_eq!(moves(&games(&format!("{path}whole"))), moves(&games(&format!("{path}again"))));
    assert_eq!([play("1", "--shard 1/2"), play("2", "--shard 2/2")].map(|part| part["games"].clone()), [11, 10]);
    assert_eq!(json(&format!("report {path}2 {path}1 {path}1 --json")), whole);
    json(&format!("{RANDOM} --games 2 --json --out {path}other"));
    assert!(failure(&format!("report {path}1 {path}other")).contains("another match"));
}

#[test]
fn a_round_robin_and_a_gauntlet_pair_the_right_engines() {
    let played = |format| {
        let result = json(&format!("{RANDOM} --engine name=c --each depth=1 --games 4 --json --format {format}"));
        [0, 1, 2].map(|engine| result["engines"][engine]["games"].as_u64().unwrap())
    };
    assert_eq!([played("round-robin"), played("gauntlet")], [[8, 8, 8], [8, 4, 4]]);
}

#[test]
fn each_opening_is_played_with_both_colours_in_both_protocols() {
    let ((_folder, path), (_other, book)) = (scratch("games"), scratch("book"));
    std::fs::write(&book, "\u{feff}# two\r\nE5 F6 e6\r\n\r\n9/9/9/9/4x4/9/9/9/9\r\n").unwrap();
    let engines = "--engine name=a protocol=gomocup --engine name=b tc=60+1 --each nodes=500";
    output(
        &format!(
            "match {engines} --board 9x9 --rule renju --games 4 --seed 1 --margin 60000 --openings {book} --out {path}"
        ),
        "",
    );
    let games = games(&path);
    let summary = |game: &Value| (game["x"].as_str().unwrap().to_owned(), game["opening"].as_array().unwrap().len());
    assert_eq!(
        games.iter().map(summary).collect::<Vec<_>>(),
        [("a", 3), ("b", 3), ("a", 0), ("b", 0)].map(|(x, plies)| (x.to_owned(), plies))
    );
    assert!(games.iter().all(|game| game["detail"].is_null()
        && ["ms", "value", "depth", "nodes"].iter().all(|&key| game["moves"][0][key].is_number())));
}

#[test]
fn generated_openings_differ_between_pairs_and_not_within_them() {
    let (_folder, path) = scratch("games");
    output(&format!("{RANDOM} --each depth=1 --board 15x15 --balanced --games 4 --seed 1 --out {path}"), "");
    let openings: Vec<Value> = games(&path).iter().map(|game| game["opening"].clone()).collect();
    assert!(openings[0] == openings[1] && openings[1] != openings[2] && openings[0].as_array().unwrap().len() >= 3);
}

#[test]
fn a_killed_match_resumes_past_a_torn_line_and_no_file_is_overwritten() {
    let (_folder, path) = scratch("games");
    let command = format!("{RANDOM} --each depth=1 --json --out {path}");
    let mut child =
        spawn(INAROW, &words(&format!("{command} --games 1000000")).iter().map(String::as_str).collect::<Vec<_>>());
    eventually("games are written", || std::fs::read_to_string(&path).is_ok_and(|text| text.lines().count() > 10));
    child.kill().unwrap();
    child.wait().unwrap();
    let text = std::fs::read_to_string(&path).unwrap();
    let torn = &text[..text.len() - 30];
    std::fs::write(&path, torn).unwrap();
    assert!(
        failure(&command).contains("--resume") && failure(&format!("{command} --resume --board 4x4")).contains("board")
    );
    assert_eq!(std::fs::read_to_string(&path).unwrap(), torn);
    let total = text.lines().count() + 10;
    assert_eq!(json(&format!("{command} --resume --games {total}"))["games"], total);
    assert!(games(&path).iter().map(|game| game["index"].as_u64().unwrap()).eq(0..total as u64));
}

#[test]
fn resuming_leaves_a_foreign_file_alone() {
    let (_folder, path) = scratch("notes");
    std::fs::write(&path, "my notes").unwrap();
    assert!(failure(&format!("{RANDOM} --resume --out {path}")).contains("line 1"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "my notes");
}

#[test]
fn the_sequential_test_stops_early() {
    let result =
        json("match --engine depth=9 --engine option.Search=random depth=1 --games 5000 --sprt -10,50 --seed 1 --json");
    assert!(result["sprt"]["verdict"] == "H1 accepted" && result["games"].as_u64().unwrap() < 200);
}

#[test]
fn an_undecided_test_names_the_flag_that_ended_it() {
    let done = run(&format!("{RANDOM} --each depth=1 --sprt 0,10 --seed 1"), "");
    assert!(done.status.success() && String::from_utf8_lossy(&done.stderr).contains("--games 100"));
}

#[test]
fn a_version_1_file_opens_whole_and_exports_with_names_as_text() {
    let (_folder, path) = scratch("games");
    std::fs::write(&path, data("match-v1.jsonl")).unwrap();
    assert_eq!(score(&json(&format!("report {path} --json"))), [4, 0, 0]);
    let sgf = output(&format!("report {path} --sgf"), "");
    assert_eq!(sgf.matches("C[opening move]").count(), 2);
    assert_eq!(sgf.replace("C[opening move]\n", ""), data("match-v1.sgf"));
    std::fs::write(&path, data("match-v1.jsonl").replace("\"version\":1", "\"version\":99")).unwrap();
    assert!(failure(&format!("report {path}")).contains("version 99"));
}

#[test]
fn a_wrong_call_names_its_cause_and_leaves_no_file() {
    let ((_folder, path), (_other, book)) = (scratch("games"), scratch("book"));
    std::fs::write(&book, "a1\nb2 b2\n").unwrap();
    for (extra, cause) in [
        ("", "two engines"),
        ("--engine dpeth=3", "did you mean 'depth'"),
        ("--engine cmd=/no/such/engine", "/no/such/engine"),
        ("--engine 'cmd=python3 my.py'", "cmd=python3 'args=my.py'"),
        ("--engine option.Hsah=1", "did you mean 'Hash'"),
        ("--engine option.Search=bset", "did you mean 'best'"),
        ("--engine protocol=gomocup", "K = 5"),
        (&format!("--engine depth=1 --openings {book}"), "line 2"),
    ] {
        let message = failure(&format!("match --out {path} --engine depth=1 {extra}"));
        assert!(message.contains(cause) && !std::path::Path::new(&path).exists(), "{extra}: {message}");
    }
}
