//! Thinking on the opponent's time, in both dialects.

use std::time::Duration;

use crate::harness::{Engine, field, replies};

const GOMOKU: &str = "setoption name Board value 15x15;position startpos moves h8 h9";

#[test]
fn the_move_is_held_until_ponderhit_or_stop() {
    for (limits, ending) in
        [("movetime 10", "ponderhit"), ("movetime 10", "stop"), ("depth 1", "ponderhit"), ("p1time 100", "ponderhit")]
    {
        let mut engine = Engine::start(&format!("{GOMOKU};setoption name Ponder value true;go ponder {limits}"));
        std::thread::sleep(Duration::from_millis(200));
        engine.send("isready");
        assert!(engine.until("readyok").iter().all(|line| !line.starts_with("bestmove")), "{limits}");
        engine.send(ending);
        let answer = engine.until("bestmove").pop().unwrap();
        engine.send(&format!("move {} {}", field(&answer, "bestmove").unwrap(), field(&answer, "ponder").unwrap()));
        assert!(engine.query("fen").ends_with(" x 3"), "{answer}");
    }
}

#[test]
fn no_ponderhit_is_lost_and_a_stray_one_is_silent() {
    let mut engine =
        Engine::start(&format!("ponderhit;{GOMOKU};{}", "go ponder movetime 1;ponderhit;go ponder;stop;".repeat(100)));
    for _ in 0..200 {
        assert_eq!(engine.until("bestmove").pop().unwrap().split(' ').count(), 2);
    }
    engine.send("ponderhit;isready");
    assert_eq!(engine.line(), "readyok");
}

#[test]
fn a_reply_is_named_wherever_there_is_one_and_the_end_of_input_ends_pondering() {
    let lines = replies("setoption name Ponder value true\ngo nodes 0\nposition fen xx./oo./... x\ngo\ngo ponder");
    assert!(
        lines.iter().filter(|line| line.starts_with("bestmove")).map(|line| line.split(' ').count()).eq([4, 2, 2]),
        "{lines:?}"
    );
}

#[test]
fn the_table_survives_a_miss() {
    let nodes = |before: &str| {
        let mut engine = Engine::start(&format!("{GOMOKU};{before};go ponder depth 12;ponderhit"));
        engine.until("bestmove");
        engine.send("position startpos moves h8 h9 i8;go ponder depth 4");
        engine.until("info depth 4");
        engine.send("stop;position startpos moves h8 h9");
        engine.until("bestmove");
        field(&engine.go("depth 10").0, "nodes").unwrap().parse::<u64>().unwrap()
    };
    assert!(2 * nodes("position startpos moves h8 h9") < nodes("position startpos moves a1"));
}

/// Clock ticks of processor time, which are hundredths of a second.
#[cfg(target_os = "linux")]
fn ticks(engine: &Engine) -> u64 {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", engine.child.id())).unwrap();
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

#[cfg(target_os = "linux")]
#[test]
fn gomocup_ponders_only_if_asked_and_until_the_next_command() {
    let stays_idle = |engine: &Engine| {
        let before = ticks(engine);
        std::thread::sleep(Duration::from_millis(300));
        ticks(engine) <= before + 1
    };
    let mut engine = Engine::start("START 15;INFO timeout_turn 20;TURN 7,7;ABOUT");
    engine.until("name=");
    assert!(stays_idle(&engine));
    engine.send("INFO pondering 1;TURN 0,0");
    while engine.line().starts_with("MESSAGE") {}
    let before = ticks(&engine);
    crate::harness::eventually("it has pondered", || ticks(&engine) > before + 10);
    engine.send("ABOUT");
    assert!(engine.line().starts_with("name=") && stays_idle(&engine));
    engine.send("TURN 14,14;END");
    crate::harness::eventually("it exits", || engine.child.try_wait().unwrap().is_some());
}
