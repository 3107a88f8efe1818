//! Wins on open boards: their proofs, main lines and solutions.

use crate::harness::{Engine, failure, field, json, output, pv, scratch, table};

const GOMOKU: &str = "setoption name Board value 15x15";

fn short_wins() -> impl Iterator<Item = String> {
    table("forced-wins.tsv").into_iter().filter(|row| row[1].parse::<u32>().unwrap() <= 13).map(|row| row[0].clone())
}

#[test]
fn go_solve_proves_the_win_and_then_the_loss_with_a_line_to_the_five() {
    let mut engine = Engine::start(GOMOKU);
    for mut moves in short_wins().step_by(3) {
        let winner = ["p1win", "p2win"][moves.split(' ').count() % 2];
        for result in ["win", "loss"] {
            engine.send(&format!("position startpos moves {moves}"));
            let (info, best) = engine.go("solve nodes 3000000");
            assert_eq!(field(&info, "result"), Some(result), "{moves}");
            engine.send(&format!("move {}", pv(&info)));
            assert_eq!(engine.query("result"), winner, "{moves}: {info}");
            moves += &format!(" {best}");
        }
    }
}

#[test]
fn a_verdict_on_named_moves_is_theirs_alone() {
    let mut engine = Engine::start(&format!("{GOMOKU};position startpos moves h8 a1 i8 a15 j8 o1"));
    assert_eq!(field(&engine.go("solve searchmoves g8").0, "result"), Some("win"));
    engine.send("position startpos moves h8 a1 i8 g8 j8 a2 k8");
    assert_eq!(field(&engine.go("solve searchmoves a3 o15").0, "result"), Some("loss"));
    assert_eq!(field(&engine.go("solve nodes 3000 searchmoves l8").0, "result"), None);
}

#[test]
fn best_proves_the_mates_that_it_sees() {
    let (mut engine, mut mates, mut results) = (Engine::start(GOMOKU), 0, 0);
    for moves in short_wins().step_by(2) {
        engine.send(&format!("position startpos moves {moves}"));
        let (info, _) = engine.go("nodes 300000");
        mates += usize::from(field(&info, "mate").is_some());
        results += usize::from(field(&info, "result") == Some("win"));
    }
    assert!(mates > 5 && 10 * results >= 8 * mates, "{results} of {mates}");
}

#[test]
fn open_boards_are_certified_under_every_rule() {
    let (_folder, path) = scratch("proof");
    let threes = ["freestyle", "standard", "renju", "caro", "caro-exact"]
        .map(|rule| format!("15x15 --rule {rule} --moves h8 a1 i8 a15 h9 o1 i9 o15"));
    for arguments in threes.iter().map(String::as_str).chain(["15x15x4", "26x26x4", "12x20x4 --rule standard"]) {
        assert_eq!(json(&format!("solve {arguments} --json --force --proof {path}"))["result"], "win");
        assert!(output(&format!("verify {path}"), "").contains("verified win"), "{arguments}");
    }
}

#[test]
fn a_stored_certificate_with_strategies_is_verified() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/certificate-v1-strategy.proof");
    assert!(output(&format!("verify '{path}'"), "").contains("verified win"));
}

#[test]
fn the_solution_in_sgf_has_the_main_line_and_the_other_defences() {
    let (_folder, path) = scratch("solution.sgf");
    for arguments in [&format!("15x15 --moves {}", short_wins().next().unwrap()), "x../.../..o", "4x4x3 --moves b2"] {
        let (found, sgf) =
            (json(&format!("solve {arguments} --json")), output(&format!("solve {arguments} --format sgf"), ""));
        let line: Vec<&str> = found["line"].as_array().unwrap().iter().map(|cell| cell.as_str().unwrap()).collect();
        assert!(output(&format!("solve {arguments}"), "").contains(&format!("\nMain line: {}\n", line.join(" "))));
        assert_eq!(sgf.matches("\n(;").count() > 1, arguments != "x../.../..o", "{sgf}");
        std::fs::write(&path, sgf).unwrap();
        let (read, played) = (
            json(&format!("solve {path} --json")),
            json(&format!("solve {arguments} --moves {} --json", line.join(" "))),
        );
        assert_eq!((&read["result"], &read["position"]), (&"loss".into(), &played["position"]));
    }
    assert!(output("solve 3x3 --format sgf", "").contains("C[draw for x"));
    assert!(failure("solve 3x3 --format sgf --map").contains("--map"));
}

#[test]
fn jobs_on_an_open_board_take_one_attack_and_all_replies() {
    let (_folder, path) = scratch("jobs");
    let solve = |flags: &str| output(&format!("solve 9x9x4 --jobs {path} {flags}"), "");
    solve("--only x --nodes 1");
    assert_eq!(solve("--list"), "x-e5\n");
    solve("--only x-e5 --nodes 1");
    assert_eq!(solve("--list").lines().count(), 14);
    assert!(solve(&format!("--proof {path}/whole")).contains("win for x"));
    output(&format!("book build 9x9x4 --proof {path}/whole --out {path}/book"), "");
    plays_by_the_book(&format!("{path}/book"), "9x9x4", "freestyle", "");
}

/// Against random replies, near and far, every move but the five must come from the book, and win.
fn plays_by_the_book(book: &str, board: &str, rule: &str, opening: &str) {
    let mut engine = Engine::start(&format!("setoption name Board value {board};setoption name Rule value {rule}"));
    engine.send(&format!("setoption name BookFile value {book};setoption name Seed value 1"));
    let winner = ["p1win", "p2win"][opening.split_whitespace().count() % 2];
    for game in 0..30 {
        engine.send(&format!("position startpos moves {opening}"));
        for turn in 0.. {
            engine.send("setoption name Search value best");
            let (info, best) = engine.go("nodes 1");
            engine.send(&format!("move {best}"));
            if engine.query("gameover") == "true" {
                break;
            }
            assert_eq!((field(&info, "nodes"), field(&info, "result")), (Some("0"), Some("win")), "{info}");
            let is_random = (game + turn) % 5 == 0 || game < 5;
            engine.send(&format!("setoption name Search value {}", if is_random { "random" } else { "best" }));
            let (_, reply) = engine.go(&format!("nodes {}", 20 * game + 1));
            engine.send(&format!("move {reply}"));
        }
        assert_eq!(engine.query("result"), winner);
    }
}

#[test]
fn a_book_from_a_certificate_wins_against_any_reply() {
    let (_folder, path) = scratch("file");
    let moves = table("forced-wins.tsv")[0][0].clone();
    output(&format!("solve 15x15 --moves {moves} --proof {path}.proof"), "");
    output(&format!("book build 15x15 --proof {path}.proof --out {path}"), "");
    plays_by_the_book(&path, "15x15", "freestyle", &moves);
    assert_eq!(json(&format!("book info {path} --json"))["kind"], "strategy");
    assert!(failure(&format!("book export {path}")).contains("not positions"));
    let build = |board: &str| failure(&format!("book build {board} --proof {path}.proof --out {path}.book"));
    assert!(build("15x15 --rule renju").contains("expected 15x15x5 --rule freestyle"));
    for (board, cause) in [("3x3", "expected a win or a loss"), ("5x6x4", "not by moves")] {
        output(&format!("solve {board} --force --proof {path}.proof"), "");
        assert!(build(board).contains(cause), "{board}");
    }
}

#[test]
fn a_stored_strategy_still_wins() {
    plays_by_the_book(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/strategy-v1.book"), "15x15x4", "standard", "");
}

/// The short form of the next: a later position of that proof.
#[test]
fn a_defence_in_the_closest_gomoku_opening_is_refuted_in_few_nodes() {
    assert_eq!(json("solve 15x15 --moves h8 g9 h7 h9 i9 g7 --nodes 1000000 --json")["result"], "win");
}

#[test]
#[ignore = "takes a minute; run it after changing the weights or the search"]
fn the_closest_replies_in_gomoku_are_refuted_in_few_nodes() {
    for (rule, reply) in [("freestyle", "g9"), ("freestyle", "h9"), ("standard", "g9"), ("standard", "h9")] {
        let found = json(&format!("solve 15x15 --rule {rule} --moves h8 {reply} --hash 1024 --nodes 30000000 --json"));
        assert_eq!(found["result"], "win", "{rule} {reply}");
    }
}

#[test]
fn solve_chooses_its_moves_by_the_weights_that_it_is_given() {
    let weights = |file: &str| format!("--weights '{}/{file}'", env!("CARGO_MANIFEST_DIR"));
    let (_folder, path) = scratch("proof");
    for mode in [String::new(), format!("--force --proof {path}")] {
        let nodes =
            |flags: &str| json(&format!("solve 15x15 --moves h8 a1 i9 a3 --json {mode} {flags}"))["nodes"].clone();
        assert_eq!(nodes(""), nodes(&weights("src/eval/weights.safetensors")));
        assert_ne!(nodes(""), nodes(&weights("tests/data/weights-v1.bin")));
    }
}

#[test]
fn several_threads_prove_a_win_that_is_verified() {
    let (_folder, path) = scratch("proof");
    for (threads, moves, result) in [(2, "h8 g9 h7 h9 i9 g7", "win"), (5, "h8 g9 h7 h9 i9 g7 i8", "loss")] {
        let flags = format!("--threads {threads} --nodes 20000000 --json --force --proof {path}");
        let found = json(&format!("solve 15x15 --moves {moves} {flags}"));
        assert!(found["result"] == result && found["nodes"].as_u64() > Some(20_000), "{found}");
        assert_eq!(json(&format!("verify {path} --json"))["result"], result);
    }
}

#[test]
fn a_verification_can_be_cited() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/certificate-v1-strategy.proof");
    let found = json(&format!("verify '{path}' --json"));
    assert!(
        found["verified"] == true
            && found["result"] == "win"
            && found["sha256"] == "549e2e1e63bed00eba95b0d0ddc09f4415ae148cc4d83df1dc139c62520e7c97"
    );
    let (_folder, cut) = scratch("cut.proof");
    let bytes = std::fs::read(path).unwrap();
    std::fs::write(&cut, &bytes[..bytes.len() - 9]).unwrap();
    let done = crate::harness::run(&format!("verify {cut} --json"), "");
    let refused: serde_json::Value = serde_json::from_slice(&done.stdout).unwrap();
    assert!(done.status.code() == Some(1) && refused["verified"] == false && refused["result"].is_null());
}

#[test]
fn jobs_ask_first_about_the_likely_winner_and_keep_renjus_version() {
    let (_folder, path) = scratch("jobs");
    std::fs::create_dir(&path).unwrap();
    let solve =
        |flags: &str| output(&format!("solve 15x15 --rule renju --moves h8 a1 i9 a15 h9 --jobs {path} {flags}"), "");
    assert_eq!(solve("--list"), "x\n");
    assert!(solve(&format!("--proof {path}/whole")).contains("loss for o"));
    assert!(std::fs::read(format!("{path}/whole")).unwrap().starts_with(br#"{"version":2,"#));
    assert_eq!(json(&format!("verify {path}/whole --json"))["result"], "loss");
}

#[test]
fn jobs_in_one_process_hand_on_what_they_learn() {
    for board in ["11x11 --moves f6 a1 g7 k11 f8", "6x7x5"] {
        let (_folder, path) = scratch("jobs");
        let nodes = |flags: &str| -> Vec<(String, u64)> {
            let told = crate::harness::run(&format!("solve {board} --jobs {path} {flags}"), "").stderr;
            let job = |line: &str| {
                Some((
                    line.split(':').next()?.to_owned(),
                    line.split(", ").nth(1)?.strip_suffix(" nodes")?.parse().ok()?,
                ))
            };
            String::from_utf8(told).unwrap().lines().filter_map(job).collect()
        };
        nodes("--only x --nodes 1");
        let later: Vec<_> = nodes("").into_iter().rev().take(10).collect();
        let alone: u64 = later.iter().map(|(name, _)| nodes(&format!("--only {name} --force"))[0].1).sum();
        assert!(later.iter().map(|job| job.1).sum::<u64>() < alone, "{board}: {later:?} and {alone}");
    }
}

#[test]
fn a_search_that_ends_while_it_refutes_its_last_moves_still_calls_the_position_bad() {
    let mut engine = Engine::start("setoption name Board value 11x11");
    for nodes in (8000..40_000).step_by(4000) {
        engine.send("uginewgame;position startpos moves f6 a1 g7 k11 f8");
        let (info, _) = engine.go(&format!("nodes {nodes}"));
        let score: i32 = field(&info, "cp").map_or(i32::MIN, |value| value.parse().unwrap());
        assert!(score < -500 && field(&info, "depth") != Some("0"), "{info}");
    }
}

#[test]
fn stored_renju_certificates_are_verified() {
    for (version, winner) in [(1, "x"), (1, "o"), (2, "x"), (2, "o")] {
        let path = format!("{}/tests/data/certificate-v{version}-renju-{winner}.proof", env!("CARGO_MANIFEST_DIR"));
        assert!(output(&format!("verify '{path}'"), "").contains(&format!("verified win for {winner}")));
    }
}
