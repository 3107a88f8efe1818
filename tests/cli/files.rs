//! No command destroys a file, or mixes two runs in one.

use std::path::Path;

use crate::harness::{INAROW, data, failure, output, run, scratch};

const MATCH: &str = "match --engine depth=1 --engine depth=2 --games 2 --seed 1";
const SELF_PLAY: &str = "train selfplay --board 7x7 --games 1 --nodes 100";
const TUNE: &str = "train tune --board 7x7 --pairs 1 --movetime 1";

fn text(path: &str) -> String {
    String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()
}

/// The command must fail for that cause, and leave the file as it was.
fn assert_kept(path: &str, command: &str, cause: &str) {
    let before = text(path);
    let refusal = failure(command);
    assert!(refusal.contains(cause), "{command}: {refusal}");
    assert_eq!(text(path), before, "{command}");
}

#[test]
fn only_force_replaces_a_file() {
    let (folder, path) = scratch("file");
    for command in [
        "solve 3x3 --proof".to_owned(),
        "solve xxx/oo./... --proof".to_owned(),
        format!("solve 3x3 --jobs {path}-jobs --proof"),
        "book build 2x2 --all --out".to_owned(),
        "book build 3x3 --plies 1 --nodes 100 --out".to_owned(),
        format!("{MATCH} --out"),
        format!("{SELF_PLAY} --out"),
        format!("{TUNE} --out"),
    ] {
        std::fs::write(&path, "my notes\n".repeat(1000)).unwrap();
        assert_kept(&path, &format!("{command} {path}"), "--force");
        output(&format!("{command} {path} --force"), "");
        assert!(!text(&path).contains("my notes"), "{command}");
    }
    assert_kept(&path, &format!("match --engine --engine cmd=/no/such/engine --out {path} --force"), "cannot start");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
    let last = path.replace("file", "speedups.svg");
    std::fs::write(&last, "mine").unwrap();
    assert_kept(&last, &format!("experiments --out {}", Path::new(&path).parent().unwrap().display()), "--force");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn not_even_force_replaces_an_input_under_any_name() {
    let (_folder, path) = scratch("input");
    let alias = format!("{path}-alias");
    std::fs::write(&path, "").unwrap();
    std::fs::hard_link(&path, &alias).unwrap();
    let weights = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/weights-v2.bin")).unwrap();
    for (contents, command) in [
        (&b"xo./.../... x"[..], format!("solve {path} --proof")),
        (b"b2", format!("{MATCH} --openings {path} --out")),
        (&weights, format!("{MATCH} --each option.Weights={path} --out")),
        (&weights, format!("{SELF_PLAY} --weights {path} --out")),
        (&weights, format!("{TUNE} --weights {path} --out")),
        (data("selfplay-v1.jsonl").as_bytes(), format!("train fit {path} --out")),
        (b"any", format!("book build 15x15 --proof {path} --out")),
    ] {
        std::fs::write(&path, contents).unwrap();
        assert_kept(&path, &format!("{command} {alias} --force"), "is an input");
    }
    std::fs::write(&path, "3x3").unwrap();
    let mut solve = std::process::Command::new(INAROW);
    solve.args(["solve", "--force", "--proof", &path]).stdin(std::fs::File::open(&path).unwrap());
    assert!(!solve.output().unwrap().status.success() && text(&path) == "3x3");
}

#[test]
fn a_job_replaces_neither_its_own_result_nor_another_proofs() {
    let (_folder, jobs) = scratch("jobs");
    let (file, only) = (format!("{jobs}/x.job"), format!("--jobs {jobs} --only"));
    output(&format!("solve 4x4 {only} x"), "");
    let proven = text(&file);
    output(&format!("solve 4x4 {only} x --nodes 1"), "");
    assert_eq!(text(&file), proven);
    for job in ["x", "x --force", "x-a1"] {
        assert_kept(&file, &format!("solve 3x3 {only} {job}"), "another position");
    }
    assert_kept(&file, &format!("solve 4x4 --jobs {jobs} --proof {file} --force"), "job's file");
}

#[test]
fn resuming_leaves_other_programs_json_alone() {
    let (_folder, path) = scratch("package.json");
    for json in [r#"{"version":"1.2.0","name":"app"}"#, r#"{"version":1,"name":"app"}"#, r#"{"version":1,"name":"a"#] {
        for command in [MATCH, SELF_PLAY, TUNE] {
            std::fs::write(&path, json).unwrap();
            assert_kept(&path, &format!("{command} --out {path} --resume"), "line 1");
        }
    }
}

#[test]
fn a_match_resumes_only_with_its_tolerances_and_files() {
    let (_folder, path) = scratch("games");
    let book = format!("{path}.book");
    output(&format!("book build 3x3 --all --out {book}"), "");
    let call = format!("{MATCH} --each option.BookFile={book} --margin 5000 --out {path} --resume");
    output(&call, "");
    output(&format!("{call} --games 4"), "");
    assert_kept(&path, &format!("{call} --games 6 --margin 0"), "--margin 5000, not 0");
    assert_kept(&path, &format!("{call} --games 6 --timeout 9999"), "--timeout");
    output(&format!("book build 3x3 --plies 1 --nodes 100 --out {book} --force"), "");
    assert_kept(&path, &format!("{call} --games 6"), "book has changed");
    let without = |key: &str| {
        let line = |line: &str| {
            let mut line: serde_json::Value = line.parse().unwrap();
            line.as_object_mut().unwrap().remove(key);
            format!("{line}\n")
        };
        std::fs::write(&path, text(&path).lines().map(line).collect::<String>()).unwrap();
    };
    without("checksums");
    assert_kept(&path, &format!("{call} --games 6"), "does not record");
}

#[test]
#[cfg(unix)]
fn a_file_that_an_engine_writes_does_not_keep_a_match_from_resuming() {
    let (_folder, path) = scratch("games");
    std::fs::write(format!("{path}.pids"), "").unwrap();
    let engine = crate::arena_faults::mock("plain", &format!("{path}.pids"));
    for games in [2, 4, 6] {
        output(&format!("match {engine} --engine --each depth=1 --games {games} --out {path} --resume"), "");
    }
}

#[test]
fn a_match_whose_margin_is_not_recorded_resumes_only_with_one_that_fits_its_games() {
    let (_folder, path) = scratch("games");
    let old = data("match-v1-balanced.jsonl").replace(r#""movetime":null"#, r#""movetime":10"#);
    let (before, after) = old.split_once(r#""ms":"#).unwrap();
    std::fs::write(&path, format!(r#"{before}"ms":300{after}"#)).unwrap();
    let random = crate::arena_matches::RANDOM;
    let call = format!("{random} --each depth=1 movetime=10 --board 9x9 --balanced --games 2 --resume --out {path}");
    assert_kept(&path, &call, "another --margin");
    output(&format!("{call} --margin 60000"), "");
}

#[test]
fn play_saves_over_its_own_save_but_not_over_a_file_with_more_in_it() {
    let (_folder, path) = scratch("game.sgf");
    let study = "(;GM[4]SZ[3];B[bb](;W[aa])(;W[ab]C[idea]))";
    std::fs::write(&path, study).unwrap();
    for (flags, typed) in [(path.as_str(), format!("save! {path}")), ("", format!("load {path}\nsave! {path}"))] {
        assert!(output(&format!("play {flags}"), typed).contains("is kept") && text(&path) == study);
    }
    let told = output(&format!("play {path}"), format!("undo\nredo\nsave {path}.psq\nsave {path}.copy"));
    assert!(told.contains("without the comments") && text(&format!("{path}.copy")).contains("C[idea]"), "{told}");
    output("play --seed 1 --depth 1", format!("b2\nsave! {path}"));
    let saved = text(&path);
    assert!(output(&format!("play {path}"), format!("resign\nsave! {path}")).contains("Saved") && text(&path) != saved);
}

#[test]
fn a_review_keeps_all_that_its_input_held_or_says_what_it_leaves_out() {
    let game = "(;GM[4]SZ[3]DT[2024-05-01];B[bb]LB[bb:A](;W[ab]C[mine];B[aa]TE[1])(;W[aa]C[idea])(;W[ba]))";
    let once = output("review --format sgf", game);
    for kept in ["DT[2024-05-01]", "LB[bb:A]", "W[ab]BM[2]C[mine\ninarow", "TE[1]", "W[aa]C[idea", "W[ba]"] {
        assert!(once.contains(kept), "{kept} is not in {once}");
    }
    assert_eq!(output("review --format sgf", &once), once);
    let said = |game| String::from_utf8(run("review --format psq", game).stderr).unwrap();
    assert!(said(game).contains("variations") && said("(;GM[4]SZ[3]PB[Ann];B[bb])").is_empty());
}

#[test]
fn only_reviews_help_offers_several_games() {
    assert!(output("review --help", "").contains("5-7") && !output("solve --help", "").contains("5-7"));
}
