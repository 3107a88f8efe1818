//! Games that end by a foul, and results that rest on X having no pass.

use crate::harness::{Engine, field, json, output, replies, scratch};

const CAVEAT: &str = "rests on X having only fouls left";
/// O fills g1, and X has nothing left but the overline at d1.
const NO_PASS: &str = "'1 8 5 xxx.xx.o o' --rule renju";
/// X has nothing but the overline at d2 here too, but that is where O makes five.
const BY_A_FIVE: &str = "'5 6 5 oxooxo/xoxoox/oxooxo/xxx.xx/ooxoox x' --rule renju";

#[test]
fn go_mate_counts_a_forced_foul_in_every_search() {
    for setup in ["best", "minimax", "alphabeta", "alphabeta\nsetoption name Eval value outcome"] {
        let input = "setoption name Rule value renju\nposition fen 1 8 5 xxx.xx.o o\ngo mate 1 nodes 1000";
        assert_eq!(replies(format!("setoption name Search value {setup}\n{input}")), ["bestmove g1"], "{setup}");
    }
}

#[test]
fn the_position_after_a_foul_is_still_lost() {
    let mut engine = Engine::start("setoption name Board value 15x15;setoption name Rule value renju");
    engine.send("move f8 a1 g8 a3 h7 a5 h6 a7 h8");
    let fen = engine.query("fen");
    engine.send(&format!("position startpos;position fen {fen};setoption name Rule value renju"));
    assert_eq!([engine.query("result"), engine.query("fen")], ["p2win", &fen]);
    assert_eq!(json(&format!("solve '{fen}' --rule renju --json"))["result"], "win");
    engine.send("setoption name Rule value freestyle");
    assert_eq!(engine.query("result"), "none");
}

#[test]
fn solve_verify_and_review_say_when_a_result_rests_on_x_having_no_pass() {
    let (stuck, ended) = (format!("{NO_PASS} --moves g1"), format!("{NO_PASS} --moves g1 d1"));
    for (game, rests) in [(NO_PASS, true), (&stuck, true), (&ended, true), (BY_A_FIVE, false)] {
        let (_folder, path) = scratch("file");
        let mut commands = ["solve", "solve --format sgf", "review", "review --format svg"].map(str::to_owned).to_vec();
        if game != ended {
            commands.extend([format!("solve --proof {path}"), format!("solve --jobs {path}.1")]);
            commands.push(format!("solve --jobs {path}.2 --nodes 1"));
        }
        for command in commands {
            assert_eq!(output(&format!("{command} {game}"), "").contains(CAVEAT), rests, "{command} {game}");
        }
        assert!(game == ended || output(&format!("verify {path}"), "").contains(CAVEAT) == rests, "{game}");
        assert_eq!(json(&format!("solve {game} --json"))["rests_on_no_pass"], rests);
        assert_eq!(json(&format!("review {game} --format json"))["games"][0]["rests_on_no_pass"], rests);
    }
    assert!(output(&format!("solve {NO_PASS} --map"), "").contains(&format!("After g1 the result {CAVEAT}")));
    assert_eq!(json(&format!("solve {NO_PASS} --map --json"))["map_rests_on_no_pass"][0], "g1");
}

#[test]
fn go_solve_says_so_too_even_on_an_open_board() {
    let rows = ["xxx.xxx.xxx.xxx.xxx.xxx.xx", "xoxoxoxoxoxoxoxoxoxoxoxoxo", "oxoxoxoxoxoxoxoxoxoxoxoxox"];
    let rows: Vec<&str> = (0..26).map(|row| rows[[0, 1, 0, 2][row % 4]]).collect();
    for (position, result) in [("1 8 5 xxx.xx.o o".to_owned(), "win"), (format!("{} x", rows.join("/")), "loss")] {
        let lines = Engine::start(&format!("setoption name Rule value renju;position fen {position};go solve"))
            .until("bestmove");
        let [.., caveat, last, _] = &lines[..] else { panic!("{lines:?}") };
        assert!(caveat.contains(CAVEAT) && field(last, "result") == Some(result), "{lines:?}");
    }
}
