//! The Gomocup dialect, and the habits of the programs that speak it.

use crate::harness::{Engine, despite_stalls, field, output, replies};

/// X, to move, has an overline at 5,7; O threatens five at 6,0.
const OVERLINE: &str = "BOARD;2,7,1;2,0,2;3,7,1;3,0,2;4,7,1;4,0,2;6,7,1;5,0,2;7,7,1;14,14,2;1,0,1;12,14,2;DONE";
/// The engine wins at 4,2 and nowhere else.
const FOUR: &str = "0,2,1;0,9,2;1,2,1;2,9,2;2,2,1;4,9,2;3,2,1;6,9,2;DONE";

/// Checks each reply, apart from messages. `move` stands for any point, `…` for the rest of a line, and `|` for "or".
fn dialogue(commands: &str, expected: &str) {
    let is_move =
        |text: &str| text.split_once(',').is_some_and(|(x, y)| x.parse::<u8>().is_ok() && y.parse::<u8>().is_ok());
    let lines = replies(format!("INFO max_node 3000;{commands};").replace(';', "\r\n"));
    let fits = |(line, pattern): (&String, &str)| match pattern.strip_suffix('…') {
        Some(start) => line.starts_with(start),
        None => {
            pattern.split('|').any(|option| line == option)
                || pattern == "move" && is_move(line)
                || pattern == "3 moves" && line.split(' ').map(is_move).eq([true; 3])
        }
    };
    assert!(
        lines.len() == expected.split(';').count() && lines.iter().zip(expected.split(';')).all(fits),
        "{commands}: {lines:?}"
    );
}

#[test]
fn piskvork_sends_infos_on_both_sides_of_start_and_takes_moves_back() {
    let infos = "INFO max_memory 83886080;INFO timeout_match 180000;INFO game_type 0;INFO folder C:\\a b";
    let commands = format!("{infos};start 20;INFO time_left 179000;TURN 9,9;TAKEBACK 9,9;TAKEBACK 9,9;RESTART;BEGIN");
    let expected = "OK;move;OK;ERROR 9,9 is empty…;OK;move";
    dialogue(&commands, expected);
    // What waits when END comes is answered only for a moment.
    despite_stalls(|| dialogue(&format!("{commands};END"), expected));
}

#[test]
fn c_gomoku_cli_asks_about_first_and_starts_before_every_game() {
    let commands = format!(
        "ABOUT;START 15;INFO rule 0;INFO timeout_match 0;INFO time_left 2147483647;BOARD;{FOUR};START 15;TURN 4,2"
    );
    dialogue(&commands, "name=\"inarow\", version=…;OK;4,2;OK;move");
}

#[test]
fn gomocup_judge_waits_for_nothing_and_may_leave_no_time() {
    dialogue(&format!("START 15;INFO timeout_turn 0;INFO time_left -5;BOARD;{FOUR};BOARD;DONE"), "OK;4,2;7,7");
}

#[test]
fn qpiskvork_plays_on_rectangles_and_combines_rule_flags() {
    dialogue(
        &format!("RECTSTART 20,10;INFO rule 5;TURN 19,9;TURN 9,19;START 7 12;BOARD;{FOUR}"),
        "OK;move;ERROR 9,19 is off…;OK;4,2",
    );
}

#[test]
fn the_rule_decides_whether_an_overline_wins() {
    // Under caro-exact, shutting the far end stops the five too.
    for (rule, reply) in [(0, "5,7"), (1, "6,0"), (4, "6,0"), (8, "5,7"), (9, "6,0|7,0")] {
        dialogue(&format!("INFO rule {rule};START 15;{OVERLINE}"), &format!("OK;{reply}"));
    }
}

#[test]
fn swap2_proposes_three_stones_and_takes_the_better_side() {
    let commands = "INFO timeout_turn 100000000;INFO hash_size 1024;START 15;SWAP2BOARD;DONE;SWAP2BOARD;7,7;0,0;7,8;DONE;SWAP2BOARD;0,0;7,7;14,14;7,8;0,14;DONE;SWAP2BOARD;1,1;DONE";
    dialogue(commands, "OK;3 moves;SWAP;move;ERROR SWAP2BOARD has 1…");
}

#[test]
fn bad_input_gets_one_error_and_leaves_the_game_as_it_was() {
    dialogue(
        "TURN 7,7;BOARD;1,1,1;DONE;START 4;START 27;START x;FROB",
        "ERROR there is no…;ERROR there is no…;ERROR a board…;ERROR a board…;ERROR 'x'…;UNKNOWN…",
    );
    for bad in [
        "TURN 15,3",
        "TURN 0,2",
        "TURN 1",
        "START 99",
        "BOARD;1,1,1;oops;2,2,2;DONE",
        "BOARD;1,1,1;1,1,2;DONE",
        "BOARD;1,1,3;DONE",
        "INFO rule 3;BEGIN",
    ] {
        dialogue(&format!("START 15;YXBOARD;{FOUR};{bad};BEGIN"), "OK;ERROR …;4,2");
    }
}

#[test]
fn a_block_that_never_ends_gets_an_error() {
    dialogue("START 15;BOARD;1,1,1;RESTART;TURN 1,1", "OK;ERROR 'RESTART'…;OK;move");
    dialogue("START 15;BOARD;1,1,1", "OK;ERROR the input ended…");
    dialogue("START 15;BEGIN;BOARD;1,1,1", "OK;move;ERROR the input ended…");
}

#[test]
fn yixin_board_writes_row_first_and_marks_forbidden_points() {
    let opening = "info show_detail 3;yxshowinfo;START 15;INFO rule 2;start 15";
    let fouls = "yxboard;3,5,1;0,0,2;3,6,1;0,2,2;1,7,1;0,4,2;2,7,1;0,6,2;done;yxshowforbid;yxquerydatabaseallt;3,5;done;yxhashclear;yxstop";
    dialogue(
        &format!("{opening};{fouls};yxboard;done;yxshowforbid;yxsearchdefend"),
        "OK;OK;FORBID 0307.;FORBID .;move",
    );
}

#[test]
fn yixin_board_numbers_its_rules_in_its_own_way() {
    // The stones are in Yixin-Board's order, so the overline is a column.
    for (rule, reply) in [(0, "5,7"), (1, "6,0"), (2, "6,0"), (5, "5,7"), (6, "5,7"), (7, "ERROR INFO rule…")] {
        dialogue(&format!("yxshowinfo;INFO rule {rule};START 15;{OVERLINE}"), &format!("OK;{reply}"));
    }
    dialogue(&format!("INFO rule 5;START 15;{OVERLINE}"), "OK;6,0");
}

#[test]
fn yixin_board_gets_no_error_for_the_lines_of_a_database_command() {
    let queries = ["all", "allt", "one", "text"].map(|kind| format!("yxquerydatabase{kind};7,7;8,8;done")).join(";");
    assert_eq!(output("", format!("START 15;{queries}").replace(';', "\n")), "OK\n");
    let changes = "yxedittextdatabase \"a;b\";7,7;done;yxdeletedatabaseall wl;done;yxsetdatabase;my.db;yxsavedatabase";
    dialogue(&format!("START 15;{changes};yxhashload;BOARD;{FOUR}"), "OK;4,2");
    assert!(output("", "START 15\nyxsavedatabase").contains("MESSAGE inarow keeps no database"));
    assert_eq!(replies(b"START 15\nyxeditlabeldatabase 7,7 \xff\n1,1\ndone"), ["OK"]);
}

#[test]
fn yixin_board_gets_one_move_for_each_search_however_it_ends() {
    let mut engine = Engine::start(
        "info show_detail 3;yxshowinfo;START 15;INFO timeout_turn 100000000;yxboard;7,7,2;done;yxnbest 3",
    );
    engine.until("MESSAGE depth 3 multipv 3");
    engine.until("MESSAGE REALTIME BEST ");
    engine.send("yxstop;yxstop;board;7,7,2;done;start 15;ABOUT");
    let mut lines = engine.until("name=");
    lines.retain(|line| !line.starts_with("MESSAGE"));
    assert!(lines.len() == 4 && lines[0].contains(',') && lines[1].contains(',') && lines[2] == "OK", "{lines:?}");
}

#[test]
fn end_interrupts_a_long_search() {
    let mut engine = Engine::start("START 15;INFO timeout_turn 100000000;TURN 7,7");
    assert!(
        ["value", "alpha", "beta", "nodes", "pv"].iter().all(|key| engine
            .until("MESSAGE depth")
            .last()
            .unwrap()
            .contains(key))
    );
    engine.send("END");
    crate::harness::eventually("it exits", || engine.child.try_wait().unwrap().is_some_and(|status| status.success()));
}

#[test]
fn the_first_well_formed_command_picks_the_dialect() {
    let lines = output("", "START\nSTART 15\nisready\n");
    assert!(lines.starts_with("info string error: ") && lines.ends_with("OK\nUNKNOWN command 'isready'\n"), "{lines}");
    assert!(output("", "isready\nSTART 15\n").starts_with("readyok\ninfo string error: "));
    assert!(Engine::start_program(env!("CARGO_BIN_EXE_pbrain-inarow"), "isready").line().starts_with("UNKNOWN"));
}

#[cfg(target_os = "linux")]
#[test]
fn max_memory_outranks_hash_size() {
    let mut engine =
        Engine::start("INFO max_memory 30000000;INFO hash_size 4000000;INFO max_node 300000;START 20;TURN 9,9;ABOUT");
    engine.until("name=");
    assert!(engine.peak_memory() < 28, "{} MiB", engine.peak_memory());
}

#[test]
fn move_now_and_stop_do_not_wait_for_the_move() {
    for line in ["INFO timeout_turn 0", "STOP"] {
        let mut engine = Engine::start("START 15;INFO timeout_turn 100000000;TURN 7,7");
        engine.until("MESSAGE depth 3");
        engine.send(&format!("{line};ABOUT"));
        engine.until("name=");
        if line != "STOP" {
            engine.send("TURN 0,0;ABOUT");
            assert!(engine.until("name=")[0].starts_with("MESSAGE depth 0"), "the 0 holds");
        }
    }
}

#[test]
fn info_gets_no_reply_whatever_its_bytes() {
    let lines = replies(b"INFO folder C:\\Pi\x9akvorky\nSTART 15\nINFO folder \xff\nBEGIN\nINFO rule \xff\nTURN 0,0\n");
    assert!(lines.len() == 3 && lines[..2] == ["OK", "7,7"] && lines[2].starts_with("ERROR INFO rule"), "{lines:?}");
}

#[test]
fn blocked_points_and_paths_are_kept_out_of_the_search() {
    let ask = format!("START 15;BOARD;{FOUR}");
    let moves = |commands: String| -> Vec<bool> {
        let lines = replies(format!("INFO max_node 500;START 15;{commands}").replace(';', "\n"));
        assert!(lines.iter().all(|line| line == "OK" || line.parse::<u8>().is_err() && line.len() <= 5), "{lines:?}");
        lines.iter().filter(|line| *line != "OK").map(|line| line == "4,2").collect()
    };
    let block = "yxblock;4,2;done";
    assert_eq!(
        moves(format!("{block};{ask};yxblockundo;4,2;done;{ask};{block};yxblockreset;{ask}")),
        [false, true, true]
    );
    let path = "0,2;0,9;1,2;2,9;2,2;4,9;3,2;6,9;4,2;done";
    assert_eq!(
        moves(format!("yxblockpath;4,2;done;{ask};yxblockpath;{path};{ask};yxblockpathundo;{path};{ask}")),
        [true, false, true]
    );
}

#[test]
fn a_request_for_balance_gets_moves_that_level_the_game() {
    // With the seeds 11 and 24, the line that climbs highest is found there to be far from level.
    for (request, count, seed) in [("yxbalanceone 0", 1, 11), ("yxbalanceone 0", 1, 24), ("yxbalancetwo 0", 2, 1)] {
        let commands =
            format!("START 15;INFO max_node 300000;YXBOARD;7,7,1;7,6,2;DONE;{request};INFO max_node 20000;BEGIN");
        let text = output(&format!("--set Seed={seed}"), commands.replace(';', "\n"));
        let lines: Vec<&str> = text.lines().collect();
        let value: i32 = field(lines[lines.len() - 2], "value").unwrap().parse().unwrap();
        assert!(lines[1].split(' ').count() == count && value.abs() < 150, "{text}");
    }
}
