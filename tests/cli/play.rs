//! `inarow play`: saving, loading and the other commands at its prompt.

use crate::harness::{failure, json, output, scratch};

fn assert_in_order(text: &str, parts: &[&str]) {
    parts
        .iter()
        .fold(text, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in order in {text}")).1);
}

const MINIMAX: &str = "play --search minimax --depth 2";

#[test]
fn redo_plays_again_what_undo_took_back() {
    let text = output(MINIMAX, "redo\na1\nb1\nmoves\nundo\nundo\nmoves\nredo\nredo\nmoves\nundo\nc3\nredo\n");
    let listed: Vec<&str> = text.lines().filter(|line| line.starts_with("1. a1")).collect();
    assert!(listed.len() == 2 && listed[0] == listed[1] && listed[0].contains("2. b1 c1"), "{text}");
    assert_in_order(&text, &["nothing to play again", "No move has been made", "nothing to play again"]);
}

#[test]
fn a_saved_game_comes_back_with_its_board_rule_side_and_result() {
    for name in ["My Game.sgf", "game.psq"] {
        let (_folder, path) = scratch(name);
        let first = output(
            &format!("{MINIMAX} --board 4x5x3 --rule standard --side o"),
            format!("a1\nmoves\nresign\nb1\nsave {path}\n"),
        );
        assert_in_order(&first, &["inarow wins", "was resigned", "Saved in"]);
        let moves = first.lines().find(|line| line.starts_with("1. ")).unwrap();
        let second = output("play", format!("load {path}\nmoves\nhint\n"));
        assert_in_order(&second, &["3 in a row, standard", "You are o.", "inarow wins.", moves, "The game is over."]);
        assert!(json(&format!("solve '{path}' --json"))["position"].as_str().unwrap().starts_with("4 5 3 "));
    }
}

#[test]
fn saving_and_loading_lose_nothing_when_they_fail() {
    let (_folder, path) = scratch("notes.sgf");
    std::fs::write(&path, "my notes").unwrap();
    let text = output(MINIMAX, format!("a1\nsave {path}\nsave {path}/x.sgf\nload {path}\nload\nmoves\n"));
    assert_in_order(&text, &["exists", "was not saved", "no board", "expected a file", "1. a1"]);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "my notes");
    assert_eq!(output(MINIMAX, format!("a1\nsave! {path}\nb1\nsave\n")).matches("Saved in").count(), 2);
    assert!(std::fs::read_to_string(&path).unwrap().contains(";B[bc]"));
}

#[test]
fn a_game_may_start_from_a_position() {
    let text =
        output("play 'oxo/x../xo. o' --movetime 60000", "undo\nhint\nc1\nrematch\nload xx./oo./... --to-move o\nc2\n");
    let hint = "Your win rate is 100%, with the line c1";
    assert_in_order(&text, &["You are o.", "nothing to take back", hint, "inarow plays", "  2  x  .  .", "You win!"]);
}

#[test]
fn a_large_board_gets_its_best_moves_ranked() {
    crate::harness::despite_stalls(|| {
        let text = output("play --board 15x15 --moves h8 a1 i8 a3 j8 a5 --movetime 3000", "values\n");
        let ranked: Vec<Vec<&str>> = text
            .lines()
            .skip_while(|line| !line.contains("win rate"))
            .map(|line| line.split_whitespace().collect())
            .collect();
        assert!(ranked[1][0] == "1." && ["g8", "k8"].contains(&ranked[1][1]) && ranked[1][2] == "100%", "{text}");
    });
}

#[test]
fn the_textbook_opponent_sees_only_as_far_as_its_depth() {
    let reply =
        |depth| output(&format!("play '.../.o./xx. o' --side x --search alphabeta --eval outcome --depth {depth}"), "");
    assert!(reply(1).contains("inarow plays a3 (value 0 at depth 1") && reply(2).contains("inarow plays c1"));
    assert!(failure("play --search minimax --level 2").contains("--depth"));
}

#[test]
#[cfg(unix)]
fn a_request_to_terminate_ends_play_at_its_prompt() {
    use std::io::BufRead;
    let mut child = crate::harness::spawn(crate::harness::INAROW, &["play"]);
    let mut lines = std::io::BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("You are")));
    assert!(std::process::Command::new("kill").arg(child.id().to_string()).status().unwrap().success());
    crate::harness::eventually("play has ended", || child.try_wait().unwrap().is_some());
    assert_eq!(lines.last().unwrap(), "Goodbye.");
}
