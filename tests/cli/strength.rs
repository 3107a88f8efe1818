//! `scripts/strength.sh`, which gives the manual its scores, with a stand-in for the referee.

use std::process::Command;

const FIVE: &str = "win by five connection";

/// The referee's arguments, and the script's last line. A game is its number, Black's name, the result and the reason.
fn played(arguments: &[&str], settings: &[(&str, &str)], games: &[(u32, &str, &str, &str)]) -> (String, String) {
    let record = |&(number, black, result, reason): &(u32, &str, &str, &str)| {
        let white = if black == "inarow" { "opponent" } else { "inarow" };
        format!("(;FF[4]GM[4]GN[{number}]PB[{black}]PW[{white}]RE[{result}]TE[{reason}]\n;B[hh];W[hi])\n\n")
    };
    let root = env!("CARGO_MANIFEST_DIR");
    let done = Command::new(format!("{root}/scripts/strength.sh"))
        .args([&format!("{root}/tests/mock-referee.sh"), "theirs"])
        .args(arguments)
        .envs([("INAROW", "ours"), ("GAMES", &games.iter().map(record).collect::<String>())])
        .envs(settings.iter().copied())
        .output()
        .unwrap();
    assert!(done.status.success(), "{done:?}");
    let printed = String::from_utf8(done.stdout).unwrap();
    let (called, score) = printed.trim_end().split_once('\n').unwrap();
    (called.into(), score.into())
}

#[test]
fn the_score_counts_both_colours_and_takes_an_openings_games_as_one_sample() {
    let games = [
        (1, "inarow", "B+1", FIVE),
        (2, "opponent", "W+1", "White win by opponent crash"),
        (3, "inarow", "0", "Draw by fullfilled board"),
        (4, "opponent", "B+1", "Black win by time forfeit"),
        // After 30 openings the first comes again.
        (61, "inarow", "W+1", FIVE),
        (62, "opponent", "W+1", FIVE),
    ];
    // The openings score 3 of 4 and 0.5 of 2, which is 2/3 of a point from the mean: 1.96 * sqrt(2 * 2 * 4/9) / 6.
    assert_eq!(played(&["renju"], &[], &games).1, "58.3% ± 43.6, openings 2, forfeits 2");
    assert_eq!(played(&["renju"], &[], &games[..2]).1, "100.0%, openings 1, forfeits 1");
}

#[test]
fn the_odds_go_to_the_opponent_alone() {
    let settings = [("ODDS", "4"), ("CLOCK", "10")];
    let (called, _) = played(&["freestyle20", "2", "0.3"], &settings, &[(1, "inarow", "B+1", FIVE)]);
    for part in ["cmd=ours thread=1 tc=10/0.3 ", "cmd=theirs thread=1 tc=40/1.2 ", "-boardsize 20 -rule 0 "] {
        assert!(called.contains(part), "{part}in {called}");
    }
}
