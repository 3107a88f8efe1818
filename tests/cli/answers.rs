//! Answers that must be right, over the native protocol.

use crate::harness::{Engine, field, output, pv, replies, scratch, table};

const GOMOKU: &str = "setoption name Board value 15x15";

#[test]
fn mating_lines_reach_the_five_from_both_sides() {
    let (mut engine, mut mates) = (Engine::start(GOMOKU), 0);
    for row in table("forced-wins.tsv").iter().step_by(2) {
        let (mut moves, winner) = (row[0].clone(), ["p1win", "p2win"][row[0].split(' ').count() % 2]);
        for _ in 0..2 {
            engine.send(&format!("position startpos moves {moves}"));
            let (info, best) = engine.go("nodes 60000");
            if field(&info, "mate").is_some() {
                engine.send(&format!("move {}", pv(&info)));
                assert_eq!(engine.query("result"), winner, "{moves}: {info}");
                mates += 1;
            }
            moves += &format!(" {best}");
        }
    }
    assert!(mates > 20, "{mates}");
}

#[test]
fn go_vcf_gives_the_whole_line_or_says_why_not() {
    let mut engine = Engine::start("position fen 9/9/9/oxxx5/4x4/4x4/4x4/4o4/o1o1o3o x");
    let (info, best) = engine.go("vcf nodes 100000");
    assert_eq!((field(&info, "mate"), field(&info, "result"), best.as_str()), (Some("2"), Some("win"), "e6"));
    assert_eq!(pv(&info).split(' ').count(), 3);
    engine.send("go vcf nodes 0;position fen 9/9/9/oxxx5/9/9/9/9/o1o6 x;go vcf nodes 100000");
    assert!(engine.until("bestmove")[0].contains("the limit came"));
    assert!(engine.until("bestmove").iter().any(|line| line.contains("no win by fours exists")));
    assert!(replies("position fen 9 9 7 9/9/9/9/9/9/9/9/9\ngo vcf")[0].contains("K = 7"));
}

#[test]
fn a_five_that_is_left_for_later_still_wins_against_an_open_three() {
    for rule in ["freestyle", "standard", "renju", "caro", "caro-exact"] {
        let mut engine =
            Engine::start(&format!("{GOMOKU};setoption name Rule value {rule};move e4 e8 f4 f8 g4 g8 h4 a15"));
        for limits in ["depth 4", "nodes 20000", "vcf nodes 20000", "solve nodes 100000"] {
            let (info, _) = engine.go(&format!("{limits} searchmoves o15"));
            assert!(field(&info, "mate") == Some("2") || field(&info, "cp") == Some("1"), "{rule} {limits}: {info}");
        }
    }
}

#[test]
fn go_mate_ends_with_the_mate_or_says_that_it_found_none() {
    let row = &table("forced-wins.tsv").into_iter().find(|row| row[1] == "9").unwrap()[0];
    let mut engine = Engine::start(&format!("{GOMOKU};position startpos moves {row}"));
    assert!(field(&engine.go("mate 5 nodes 5000000").0, "mate").is_some_and(|moves| ("1"..="5").contains(&moves)));
    assert_eq!(replies("position fen x../.../..o x\ngo mate 2 nodes 100000")[0], "info string no mate in 2 was found");
}

#[test]
fn an_unfinished_proof_says_so_and_a_finished_one_outlives_a_search() {
    assert!(replies(format!("{GOMOKU}\ngo solve nodes 500"))[0].starts_with("info string unproven: "));
    let mut engine = Engine::start("setoption name Board value 4x7x4");
    let mut nodes = |limits| field(&engine.go(limits).0, "nodes").unwrap().parse::<u64>().unwrap();
    let [first, _, again] = ["solve", "depth 1", "solve"].map(&mut nodes);
    assert!(10 * again < first, "{first}, then {again}");
}

#[test]
fn failed_windows_are_marked_after_uci_only() {
    let search = |handshake| output("", format!("{handshake}\n{GOMOKU}\nmove h8 h9\ngo nodes 200000"));
    assert!(!search("ugi").contains("bound"));
    let (marked, mut failed) = (search("uci"), 0);
    for line in marked.lines().filter(|line| line.contains("bound")) {
        let [value, alpha, beta] =
            ["value", "alpha", "beta"].map(|key| field(line, key).unwrap().parse::<f64>().unwrap());
        assert!(if line.contains(" lowerbound ") { value >= beta } else { value <= alpha }, "{line}");
        failed += 1;
    }
    assert!(failed > 0);
}

#[test]
fn a_repeated_line_shows_the_depth_under_way() {
    // No window fails here, so a depth that comes twice was first shown before it was finished.
    let mut engine = Engine::start("setoption name Board value 26x26x9;go infinite");
    let mut lines = [String::new(), engine.line()];
    while field(&lines[0], "depth") != field(&lines[1], "depth") || matches!(field(&lines[0], "depth"), Some("0" | "1"))
    {
        lines = [lines[1].clone(), engine.line()];
    }
    let depth: usize = field(&lines[0], "depth").unwrap().parse().unwrap();
    assert!(pv(&lines[0]).split(' ').count() < depth, "{lines:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_search_leaves_no_page_of_its_table_for_a_short_one_to_fetch() {
    let mut engine = Engine::start(&format!("{GOMOKU};move h8 h9"));
    engine.go("movetime 60000 depth 1");
    assert!(engine.peak_memory() >= 56, "{} MiB", engine.peak_memory());
}

#[cfg(target_os = "linux")]
#[test]
fn a_proof_on_many_threads_stays_within_the_stated_memory() {
    let options = "setoption name Hash value 16;setoption name Threads value 32";
    let mut engine = Engine::start(&format!("{GOMOKU};{options};move h8 h10"));
    engine.go("solve nodes 1000000");
    assert!(engine.peak_memory() <= 16 + 20 + 31, "{} MiB", engine.peak_memory());
}

#[cfg(target_os = "linux")]
#[test]
fn waiting_searches_share_their_weights_and_hold_few_different_ones() {
    let (_folder, path) = scratch("weights");
    let mut bytes = std::fs::read(format!("{}/tests/data/weights-v1.bin", env!("CARGO_MANIFEST_DIR"))).unwrap();
    for number in 0..9 {
        *bytes.last_mut().unwrap() = number;
        std::fs::write(format!("{path}{number}"), &bytes).unwrap();
    }
    let ask = |number| format!("setoption name Weights value {path}{number};go depth 1;");
    let mut engine = Engine::start(&format!("setoption name Hash value 1;go infinite;{}isready", ask(0).repeat(100)));
    engine.until("readyok");
    // A copy for each would take 320 MiB. What the allocator keeps of the discarded ones varies from run to run.
    assert!(engine.peak_memory() < 200, "{} MiB", engine.peak_memory());
    engine.send(&(1..9).map(ask).collect::<String>());
    assert!(engine.until("info string error").pop().unwrap().contains("at most 8"));
}
