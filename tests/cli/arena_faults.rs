//! Matches against engines that misbehave.

use std::process::{Child, Command};

use serde_json::{Value, json};

use crate::harness::{INAROW, eventually, failure, json, run, scratch, spawn, words};

pub fn mock(fault: &str, pid_file: &str) -> String {
    format!("--engine cmd=sh 'args=\"{}/tests/mock-engine.sh\" {fault} {pid_file}'", env!("CARGO_MANIFEST_DIR"))
}

fn started(pid_file: &str) -> Vec<String> {
    std::fs::read_to_string(pid_file).unwrap_or_default().lines().map(str::to_owned).collect()
}

fn assert_all_gone(pid_file: &str) {
    let is_running = |pid: &String| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        state.trim_ascii().first().is_some_and(|&state| state != b'Z')
    };
    eventually("the engines are gone", || !started(pid_file).iter().any(is_running));
}

fn start(program: &str, arguments: &str) -> Child {
    spawn(program, &words(arguments).iter().map(String::as_str).collect::<Vec<_>>())
}

fn signal(signal: &str, pid: impl ToString) {
    assert!(Command::new("kill").args([signal, &pid.to_string()]).status().unwrap().success());
}

#[test]
fn a_faulty_engine_loses_each_game_for_the_right_reason_and_is_restarted() {
    for (fault, limits, reason) in [
        ("crash", "depth=1", "crash"),
        ("flood", "depth=1", "flood"),
        ("endless-line", "depth=1", "flood"),
        ("illegal", "depth=1", "illegal"),
        ("nonsense", "depth=1", "illegal"),
        ("slow", "movetime=20", "time"),
        ("slow", "tc=0.05+0.01", "time"),
    ] {
        let (_folder, pid_file) = scratch("pids");
        let result = json(&format!("match {} {limits} --engine depth=1 --games 2 --json", mock(fault, &pid_file)));
        assert!(result["losses"] == 2 && result["engines"][0]["forfeits"][reason] == 2, "{fault}: {result}");
        assert!(started(&pid_file).len() >= 2);
        assert_all_gone(&pid_file);
    }
}

#[test]
fn a_crash_shows_what_the_engine_wrote_to_stderr_once() {
    let (_folder, pid_file) = scratch("pids");
    let done = run(&format!("match {} --engine --each depth=1 --games 4", mock("crash", &pid_file)), "");
    assert_eq!(String::from_utf8_lossy(&done.stderr).matches("my own bug").count(), 1);
}

#[test]
fn a_game_in_which_the_referee_was_stopped_is_played_again() {
    let pause = |milliseconds| {
        let (_folder, pid_file) = scratch("pids");
        let engines = format!("{} movetime=1 --engine depth=9 --margin 600000", mock("pausing", &pid_file));
        let arena = start(INAROW, &format!("match {engines} --games 1 --json"));
        let state = || Command::new("ps").args(["-o", "stat=", "-p", &arena.id().to_string()]).output().unwrap().stdout;
        eventually("the mock has stopped the referee", || state().trim_ascii().starts_with(b"T"));
        std::fs::write(format!("{pid_file}.stopped"), "").unwrap();
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        signal("-CONT", arena.id());
        let result: Value = serde_json::from_slice(&arena.wait_with_output().unwrap().stdout).unwrap();
        assert!(result["games"] == 1 && result["engines"][0]["forfeits"] == json!({}), "{result}");
    };
    // The clocks show a long pause, and only the signal a short one.
    pause(1100);
    crate::harness::despite_stalls(|| pause(0));
}

#[test]
fn silence_after_the_first_handshake_loses_one_game() {
    for (fault, forfeits) in [("hang", json!({ "hang": 2 })), ("mute-after-crash", json!({ "crash": 1, "hang": 1 }))] {
        // The timeout binds healthy answers too, so it grows until a busy machine can meet it.
        let is_judged_rightly = |timeout: u32| {
            let (_folder, pid_file) = scratch("pids");
            let engines = format!("{} --engine --each depth=1", mock(fault, &pid_file));
            let done = run(&format!("match {engines} --games 2 --json --timeout {timeout}"), "");
            assert_all_gone(&pid_file);
            serde_json::from_slice(&done.stdout).is_ok_and(|result: Value| result["engines"][0]["forfeits"] == forfeits)
        };
        assert!([400, 4000, 40_000].into_iter().any(is_judged_rightly), "{fault}");
    }
}

#[test]
fn a_mistake_in_the_set_up_stops_the_match_with_the_last_words_and_the_likely_cause() {
    let ((_folder, pid_file), (_other, path)) = (scratch("pids"), scratch("games"));
    for (engine, phrases) in [
        (mock("homebound", &pid_file), ["no ?[31msettings.cfg here", "dir=FOLDER"]),
        (mock("mute", &pid_file) + " --timeout 200", ["first handshake", "--timeout"]),
        (format!("--engine cmd={}", env!("CARGO_BIN_EXE_pbrain-inarow")), ["UNKNOWN", "protocol=gomocup"]),
        ("--engine protocol=gomocup option.thread_num=abc".to_owned(), ["thread_num", "first move request"]),
        (mock("clueless", &pid_file) + " protocol=gomocup", ["UNKNOWN what", "first move request"]),
        (mock("plain", &pid_file) + " --rule renju", ["no option Rule", "renju"]),
        (mock("optionless", &pid_file) + " option.Hash=1", ["'Hash'", "there are none"]),
        ("--engine dir=/no/such/folder".to_owned(), ["/no/such/folder", "a folder that exists"]),
    ] {
        let message =
            failure(&format!("match {engine} --engine --each depth=1 --board 9x9 --concurrency 2 --out {path}"));
        assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{engine}: {message}");
        assert!(!std::path::Path::new(&path).exists());
    }
    assert_all_gone(&pid_file);
}

#[test]
fn an_engine_runs_in_its_own_folder_and_is_found_from_ours() {
    let (folder, bot) = scratch("bot");
    std::fs::create_dir(&bot).unwrap();
    std::fs::write(format!("{bot}/settings.cfg"), "").unwrap();
    std::os::unix::fs::symlink("/bin/sh", format!("{bot}/sh")).unwrap();
    let call = format!(
        "match {} cmd=bot/sh dir=bot --engine depth=9 --games 2 --json --movetime 60000",
        mock("homebound", "pids")
    );
    let done = Command::new(INAROW).args(words(&call)).current_dir(&folder).output().unwrap();
    let result: Value = serde_json::from_slice(&done.stdout).unwrap();
    assert!(result["games"] == 2 && result["engines"][0]["forfeits"] == json!({}), "{result}");
    assert_eq!(started(&format!("{bot}/pids")).len(), 1);
}

#[test]
fn a_later_unknown_loses_one_game_at_once() {
    let (_folder, pid_file) = scratch("pids");
    let brain = mock("forgetful", &pid_file);
    let result = json(&format!(
        "match {brain} protocol=gomocup --engine --each depth=1 --board 15x15 --games 2 --seed 1 --json"
    ));
    assert_eq!(result["engines"][0]["forfeits"], json!({ "illegal": 2 }));
}

#[test]
fn a_gomocup_engine_that_bends_the_protocol_plays_its_games_out() {
    for habit in ["bent", "suggesting"] {
        let (_folder, pid_file) = scratch("pids");
        let brain = mock(habit, &pid_file);
        let result = json(&format!(
            "match {brain} protocol=gomocup depth=1 --engine depth=3 --board 15x15 --games 4 --seed 1 --json"
        ));
        assert!(result["losses"] == 4 && result["engines"][0]["forfeits"] == json!({}), "{result}");
        assert_eq!(started(&pid_file).len(), 1);
    }
}

#[test]
fn a_signal_that_reaches_an_engine_first_records_no_crash() {
    let ((_folder, pid_file), (_other, path)) = (scratch("pids"), scratch("games"));
    let arena = start(INAROW, &format!("match {} --engine --each depth=1 --out {path}", mock("orphan", &pid_file)));
    eventually("the mock is asked for a move", || started(&pid_file).len() == 2);
    // One shell sends both, with a moment's work between them in which the arena sees its engine go.
    let (engine, id) = (&started(&pid_file)[0], arena.id());
    let script = format!("kill {engine}; n=0; while [ $n -lt 2000 ]; do n=$((n + 1)); done; kill {id}");
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    let ended = arena.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&ended.stderr).contains("interrupted after 0 games"));
    assert_eq!(json(&format!("report {path} --json"))["games"], 0);
}

#[test]
fn a_hang_up_stops_a_match_but_not_under_nohup() {
    for (program, survives) in [("env", false), ("nohup", true)] {
        let (_folder, path) = scratch("games");
        // The test itself may be running under nohup.
        if !survives && Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success() {
            continue;
        }
        let mut arena =
            start(program, &format!("{INAROW} match --engine --engine --each depth=1 --games 9999999 --out {path}"));
        let lines = || std::fs::read_to_string(&path).unwrap_or_default().lines().count();
        eventually("games are written", || lines() > 1);
        signal("-HUP", arena.id());
        if survives {
            let so_far = lines();
            eventually("many more are written", || lines() > so_far + 100);
            assert!(arena.try_wait().unwrap().is_none());
            signal("-TERM", arena.id());
        }
        assert!(String::from_utf8_lossy(&arena.wait_with_output().unwrap().stderr).contains("interrupted"));
    }
}

#[test]
fn no_engine_outlives_an_arena_that_is_interrupted_or_killed() {
    let signals = if cfg!(target_os = "linux") { &["-INT", "-TERM", "-KILL"][..] } else { &["-INT", "-TERM"] };
    for &signal in signals {
        let (_folder, pid_file) = scratch("pids");
        let arena = start(INAROW, &format!("match {} depth=1 --engine depth=1", mock("orphan", &pid_file)));
        eventually("the mock is asked for a move", || started(&pid_file).len() == 2);
        self::signal(signal, arena.id());
        let ended = arena.wait_with_output().unwrap();
        assert!(signal == "-KILL" || String::from_utf8_lossy(&ended.stderr).contains("interrupted after 0 games"));
        assert_all_gone(&pid_file);
    }
}
