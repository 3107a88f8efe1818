//! The promises of the native protocol, in the order of protocol.md, and its options.

use std::io::{Read, Write};

use crate::harness::{Engine, INAROW, eventually, field, output, replies, run, spawn};

const LARGE: &str = "setoption name Board value 15x15;position startpos moves h8 h9";

fn script(commands: &str) -> String {
    commands.replace(';', "\n")
}

#[test]
fn every_go_gets_a_legal_move_however_tight_the_limit() {
    for search in ["best", "minimax", "alphabeta", "random"] {
        for setup in ["", "setoption name Board value 5x5x4", LARGE] {
            let mut engine = Engine::start(&format!("setoption name Search value {search};{setup}"));
            let legal = engine.query("legal");
            for limits in [
                "nodes 1",
                "nodes 0",
                "depth 0",
                "movetime 0",
                "p1time -78 p2time 9",
                "wtime 50 winc 1 movestogo 3",
                "solve nodes 1",
            ] {
                let (info, best) = engine.go(limits);
                assert!(legal.split(' ').any(|cell| cell == best), "{search} {limits}: {best}");
                assert_eq!(field(&info, "pv"), Some(best.as_str()));
                assert!(
                    ["depth", "value", "alpha", "beta", "score", "nodes", "time"]
                        .iter()
                        .all(|key| field(&info, key).is_some()),
                    "{info}"
                );
            }
        }
    }
}

#[test]
fn a_finished_game_or_a_malformed_go_gets_no_move() {
    for input in [
        "position fen xxx/oo./... o;go",
        "go depth three",
        "go searchmoves z99",
        "go searchmoves d4",
        "go solve depth 3",
        "setoption name Rule value renju;go",
    ] {
        assert_eq!(replies(script(input)).last().unwrap(), "bestmove none", "{input}");
    }
    assert_eq!(replies(b"go depth \xff").last().unwrap(), "bestmove none");
}

#[test]
fn go_and_stop_in_one_write_hundreds_of_times() {
    let mut engine = Engine::start(LARGE);
    for round in 0..300 {
        engine.send(["go infinite;stop", "go solve;stop", "go depth 60;stop"][round % 3]);
        assert_ne!(engine.until("bestmove").pop().unwrap(), "bestmove none");
    }
    engine.send("isready");
    assert_eq!(engine.line(), "readyok");
}

#[test]
fn an_infinite_search_keeps_talking_and_holds_its_move_until_stop() {
    let mut engine = Engine::start("go infinite");
    while field(&engine.line(), "result").is_none() {}
    assert_eq!(field(&engine.line(), "result"), Some("draw"));
    engine.send("isready;stop");
    assert!(engine.until("readyok").iter().all(|line| !line.starts_with("bestmove")));
    assert_eq!(engine.until("bestmove").pop().unwrap(), "bestmove a3");
}

#[test]
fn a_waiting_go_keeps_its_position_its_options_and_its_turn() {
    let input = "position fen xx./oo./... x;go infinite;position fen xx./oo./... o;go depth 4;go nonsense;\
                 setoption name Search value minimax;position startpos;go depth 1;setoption name Search value random";
    let moves: Vec<String> = replies(script(input)).into_iter().filter(|line| line.starts_with("bestmove")).collect();
    assert_eq!(moves, ["bestmove c3", "bestmove c2", "bestmove none", "bestmove b2"]);
}

#[test]
fn past_ten_thousand_waiting_searches_a_go_is_refused() {
    let lines = replies(format!("setoption name Search value random\n{}stop\n", "go infinite\n".repeat(10_003)));
    let count = |prefix: &str| lines.iter().filter(|line| line.starts_with(prefix)).count();
    assert_eq!((count("bestmove"), count("bestmove none"), count("info string error: too many")), (10_003, 2, 2));
    assert_eq!(lines.last().unwrap(), "bestmove none");
}

#[test]
fn at_the_end_of_input_searches_finish_and_at_quit_they_stop() {
    let finished = output("", script(&format!("{LARGE};go infinite;go nodes 30000")));
    assert!(finished.contains(" nodes 30000 ") && finished.matches("bestmove").count() == 2);
    assert_eq!(replies(script(&format!("{LARGE};go depth 99;go depth 99;quit;isready"))).len(), 2);
}

#[test]
fn a_closed_output_ends_the_process_quietly() {
    let mut child = spawn(INAROW, &[]);
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(script(&format!("{LARGE};go infinite;")).as_bytes()).unwrap();
    eventually("it exits", || child.try_wait().unwrap().is_some());
    let mut complaints = String::new();
    child.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
    assert!(child.wait().unwrap().success() && complaints.is_empty());
}

#[test]
fn a_bad_line_gets_one_error_that_names_the_cause_and_changes_nothing() {
    let long = format!("position {}", "a".repeat(200_000));
    let cases: [(&[u8], &str); 15] = [
        (b"postion startpos", "did you mean 'position'"),
        (b"position startpos moves a1 a1", "a1 is taken"),
        (b"position startpos moves d4", "d4 is off"),
        (b"position startpos a1", "'a1'"),
        (b"position startpos moves a1 a2 b1 b2 c1 c2", "c2 comes after"),
        (b"position fen xo./x./... o", "row 2"),
        (b"position fen xxx/ooo/... x", "both"),
        (b"position fen 99999999999/3/3", "99999999999"),
        (b"setoption name Board value 27x27", "27"),
        (b"setoption name Hash value lots", "'lots'"),
        (b"setoption name Hsah value 1", "did you mean 'Hash'"),
        (b"setoption name Weights value /no/such/file", "/no/such/file"),
        (b"isready now", "'now'"),
        (b"\xff\xfe", "UTF-8"),
        (long.as_bytes(), "64 KiB"),
    ];
    for (line, cause) in cases {
        let lines = replies([b"position startpos moves b2\n", line, b"\nquery fen"].concat());
        assert!(lines[0].starts_with("info string error: ") && lines[0].contains(cause), "{lines:?}");
        assert_eq!(lines[1..], ["response 3 3 3 3/1x1/3 o 1"]);
    }
    assert_eq!(replies("query lgal")[1], "response none");
}

#[test]
fn any_spacing_line_ending_and_letter_case_is_read() {
    assert_eq!(
        replies("\u{feff}POSITION\tFEN  startpos moves A1 moves B2\r\n\r\n \t Query  Fen \r\nstop\n"),
        ["response 3 3 3 3/1o1/x2 x 2"]
    );
}

#[test]
fn nothing_is_printed_unasked_and_logs_go_to_stderr() {
    let silent = run("", "");
    assert!(silent.status.success() && silent.stdout.is_empty() && silent.stderr.is_empty());
    let mut command = std::process::Command::new(INAROW);
    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(b"isready\n").unwrap();
    drop(writer);
    let logged = command.env("RUST_LOG", "debug").stdin(reader).output().unwrap();
    let log = String::from_utf8(logged.stderr).unwrap();
    assert!(logged.stdout == b"readyok\n" && log.contains("< isready") && log.contains("> readyok"), "{log}");
}

#[test]
fn searchmoves_and_multipv_are_honoured() {
    for (setup, moves) in [("", "a2 b1"), ("setoption name Board value 5x5x4", "a1 a2"), (LARGE, "a1 o15")] {
        let mut engine = Engine::start(setup);
        assert!(moves.contains(&engine.go(&format!("searchmoves {moves} nodes 50000")).1));
        engine.send("setoption name MultiPV value 3;go depth 4");
        let lines = engine.until("bestmove");
        let first_move = |rank| {
            lines.iter().rfind(|line| field(line, "multipv") == Some(rank)).and_then(|line| field(line, "pv")).unwrap()
        };
        let [first, second, third] = ["1", "2", "3"].map(first_move);
        assert!(first != second && second != third && first != third && lines.last().unwrap().ends_with(first));
    }
}

#[test]
fn a_seed_repeats_a_stream_that_runs_on_across_games() {
    let moves = |seed| {
        replies(script(&format!(
            "setoption name Board value 15x15;setoption name Seed value {seed};setoption name Search value random;go;uginewgame;go;go;go;go;go"
        )))
    };
    assert!(moves(7) == moves(7) && moves(7) != moves(8) && moves(7)[0] != moves(7)[1] && moves(0) != moves(0));
}

#[test]
fn a_change_of_rule_judges_the_game_again() {
    let foul = "setoption name Board value 15x15;position startpos moves f8 a1 g8 a3 h7 a5 h6 a7 h8";
    assert_eq!(
        replies(script(&format!("{foul};query result;setoption name Rule value renju;query result"))),
        ["response none", "response p2win"]
    );
}

#[test]
fn several_threads_search_and_solve() {
    let mut engine = Engine::start(&format!("setoption name Threads value 3;{LARGE}"));
    assert_eq!(field(&engine.go("depth 9").0, "depth"), Some("9"));
    engine.send("setoption name Board value 7x7x5");
    assert_eq!(field(&engine.go("solve").0, "result"), Some("draw"));
}

#[test]
fn several_threads_report_each_line_at_each_depth() {
    let mut engine = Engine::start(&format!("setoption name Threads value 4;setoption name MultiPV value 3;{LARGE}"));
    engine.send("go depth 8");
    let lines = engine.until("bestmove");
    for depth in 1..=8 {
        let mut moves = ["1", "2", "3"].map(|rank| {
            let is_wanted = |line: &&String| {
                field(line, "depth") == Some(&depth.to_string()) && field(line, "multipv") == Some(rank)
            };
            field(lines.iter().rfind(is_wanted).expect("a line of each rank"), "pv")
        });
        moves.sort_unstable();
        assert!(moves.is_sorted_by(|first, second| first < second), "{moves:?} at depth {depth}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_quick_move_fetches_little_of_a_large_hash() {
    let mut engine = Engine::start(&format!("setoption name Hash value 1024;setoption name Threads value 2;{LARGE}"));
    engine.go("movetime 100");
    assert!(engine.peak_memory() <= 40, "{} MiB", engine.peak_memory());
}

#[test]
fn a_trace_waits_for_a_slow_reader_and_can_be_stopped() {
    let mut engine = Engine::start("setoption name Search value minimax;setoption name Trace value 9;go");
    std::thread::sleep(std::time::Duration::from_millis(500));
    engine.send("stop");
    assert!(engine.until("bestmove").len() < 20_000, "the search ran ahead of its reader");
    engine.send("setoption name Search value best;go");
    assert!(engine.line().starts_with("info string Trace"));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_within_hash_plus_20_mib() {
    let mut engine = Engine::start(&format!("setoption name Hash value 8;{LARGE};{}", "x".repeat(40 << 20)));
    engine.go("nodes 300000");
    engine.send("setoption name Board value 4x8x4");
    engine.go("solve nodes 300000");
    assert!(engine.peak_memory() <= 28, "{} MiB", engine.peak_memory());
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_within_the_least_hash_plus_20_mib_through_every_rule_and_kind_of_search() {
    let mut engine = Engine::start("setoption name Hash value 1");
    for board in ["9x9x2", "9x9x3", "15x15x4", "26x26x6", "26x26x5"] {
        for rule in ["freestyle", "standard", "caro", "caro-exact", "renju"] {
            engine.send(&format!("setoption name Board value {board};setoption name Rule value {rule};go nodes 3000"));
            engine.until("bestmove");
        }
    }
    engine.send("setoption name Board value 15x15;setoption name Rule value freestyle");
    for row in crate::harness::table("forced-wins.tsv").iter().step_by(20) {
        engine.send(&format!("position startpos moves {}", row[0]));
        for limits in ["nodes 100000", "solve nodes 50000", "vcf nodes 50000"] {
            engine.go(limits);
        }
    }
    // The code of a debug build is that much larger.
    assert!(engine.peak_memory() < 21 + if cfg!(debug_assertions) { 3 } else { 0 }, "{} MiB", engine.peak_memory());
}

#[cfg(target_os = "linux")]
#[test]
fn a_new_game_touches_no_more_of_its_tables_than_the_first() {
    let mut engine = Engine::start("setoption name Hash value 100");
    for _ in 0..5 {
        engine.send("uginewgame");
        engine.go("depth 9");
    }
    assert!(engine.peak_memory() <= 20, "{} MiB", engine.peak_memory());
}
