//! Whatever any command writes, every command that takes that format reads.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use crate::harness::{json, output, scratch};

/// The last position of the first game, as each command reads it.
fn positions(path: &str, board_and_rule: &str) -> Vec<Value> {
    let opened = format!("{path}.opened");
    let engines = "--engine --engine --each depth=1 option.Search=random";
    output(&format!("match {engines} {board_and_rule} --games 1 --draw-after 1 --openings {path} --out {opened}"), "");
    let game: Value = std::fs::read_to_string(opened).unwrap().lines().nth(1).unwrap().parse().unwrap();
    let opening: Vec<String> = serde_json::from_value(game["opening"].clone()).unwrap();
    let explain = |input: &str| json(&format!("explain {input} --depth 0 --format json"))["position"].clone();
    let review = json(&format!("review {path} --game 1 --nodes 1 --format json"));
    let after =
        |start: &Value, moves: Vec<&str>| explain(&format!("'{} moves {}'", start.as_str().unwrap(), moves.join(" ")));
    output(&format!("play {path} --game 1 --side {}", side(path)), format!("save {path}.saved"));
    vec![
        explain(&format!("{path} --game 1")),
        json(&format!("solve {path} --game 1 --nodes 1 --json"))["position"].clone(),
        review["games"][0]["position"].clone(),
        after(&game["start"], opening.iter().map(String::as_str).collect()),
        explain(&format!("{path}.saved")),
    ]
}

/// The side to move, so that `play` waits for the person.
fn side(path: &str) -> String {
    let solved = json(&format!("solve {path} --game 1 --nodes 1 --json"));
    solved["position"].as_str().unwrap().split(' ').nth(4).unwrap().to_owned()
}

proptest! {
    #![proptest_config(Config { cases: 6, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn every_record_that_is_written_is_read_by_every_command(
        (rows, columns, seed) in (8..=12, 8..=12, 0..1000),
        rule in "freestyle|standard|renju|caro|caro-exact",
        flags in "( --symmetry)?( --resign 9999,9)?",
        names in ["(Bob|8,8,0| h8 i9|\\(;|B\\[aa\\]|\\)|\\\\|é|Piskvorky 9x9|#|<game>){1,4}"; 2],
    ) {
        let (_folder, path) = scratch("games");
        let game = format!("--board {rows}x{columns} --rule {rule}");
        let engines = format!("--engine 'name={}' --engine 'name={}' --each depth=1 option.Search=random", names[0], names[1]);
        output(&format!("match {engines} {game} --moves d4 --games 2 --draw-after 4 --seed {seed} --out {path}{flags}"), "");
        let expected = positions(&path, &game);
        prop_assert!(expected.iter().all(|position| *position == expected[0]), "{expected:?}");
        let play = format!("play {path} --game 1 --side {}", side(&path));
        output(&play, format!("save {path}-play.sgf\nsave {path}-play.psq"));
        for (name, command) in [
            ("report.sgf", format!("report {path} --sgf")),
            ("review.sgf", format!("review {path} --nodes 1 --format sgf")),
            ("review.psq", format!("review {path} --format psq")),
            ("solve.sgf", format!("solve {path} --game 1 --nodes 1 --format sgf")),
        ] {
            std::fs::write(format!("{path}-{name}"), output(&command, "")).unwrap();
        }
        let without_count = |position: &Value| position.as_str().unwrap().rsplit_once(' ').unwrap().0.to_owned();
        for name in ["play.sgf", "play.psq", "report.sgf", "review.sgf", "review.psq", "solve.sgf"] {
            for position in positions(&format!("{path}-{name}"), &game) {
                prop_assert_eq!(without_count(&position), without_count(&expected[0]), "{}", name);
            }
        }
    }
}
