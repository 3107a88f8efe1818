//! Matches against engines that misbehave.

use std::process::Command;

use crate::harness::{INAROW, eventually, json, scratch, spawn, words};

fn mock(fault: &str, pid_file: &str) -> String {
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

#[test]
fn a_faulty_engine_loses_each_game_for_the_right_reason_and_is_restarted() {
    for (fault, limits, reason) in [
        ("crash", "depth=1", "crash"),
        ("hang", "depth=1 --timeout 1500", "hang"),
        ("mute", "depth=1 --timeout 1500", "hang"),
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
fn a_gomocup_engine_that_bends_the_protocol_plays_its_games_out() {
    let (_folder, pid_file) = scratch("pids");
    let result = json(&format!(
        "match {} protocol=gomocup depth=1 --engine depth=3 --board 15x15 --games 4 --json",
        mock("bent", &pid_file)
    ));
    assert!(result["losses"] == 4 && result["engines"][0]["forfeits"] == serde_json::json!({}), "{result}");
    assert_eq!(started(&pid_file).len(), 1);
}

#[test]
fn no_engine_outlives_an_arena_that_is_interrupted_or_killed() {
    let signals = if cfg!(target_os = "linux") { &["-INT", "-TERM", "-KILL"][..] } else { &["-INT", "-TERM"] };
    for &signal in signals {
        let (_folder, pid_file) = scratch("pids");
        let arguments = words(&format!("match {} depth=1 --engine depth=1", mock("orphan", &pid_file)));
        let arena = spawn(INAROW, &arguments.iter().map(String::as_str).collect::<Vec<_>>());
        eventually("the mock runs", || !started(&pid_file).is_empty());
        std::thread::sleep(std::time::Duration::from_millis(200));
        assert!(Command::new("kill").args([signal, &arena.id().to_string()]).status().unwrap().success());
        let ended = arena.wait_with_output().unwrap();
        assert!(signal == "-KILL" || String::from_utf8_lossy(&ended.stderr).contains("interrupted after 0 games"));
        assert_all_gone(&pid_file);
    }
}
