//! `inarow review`.

use serde_json::Value;

use crate::harness::{data, failure, json, output, run, table};

const MISSED_WIN: &str = "review --board 3x3 --moves b2 b3 a3 c1 c3 a1 b1";
const HOSTILE: &str = "(;GM[4]SZ[3]PB[<script>&\"\\]\\\\]PW[a\u{1b}[2J\u{1}b];B[bb]C[</svg> (;W[aa\\])];W[ba];B[aa])";

fn reviewed(arguments: &str, input: &str) -> Value {
    serde_json::from_str(&output(&format!("review {arguments} --format json"), input)).unwrap()
}

/// One field of every move of a game.
fn column<'a>(game: &'a Value, field: &str) -> Vec<&'a Value> {
    game["moves"].as_array().unwrap().iter().map(|judged| &judged[field]).collect()
}

#[test]
fn known_games_get_their_marks() {
    for row in table("inputs/reviews.tsv") {
        let game = &reviewed(&format!("--board {} --moves {} --nodes 20000", row[0], row[1]), "")["games"][0];
        assert_eq!(column(game, "cell"), row[1].split(' ').collect::<Vec<_>>());
        for (cell, mark) in row[2..].iter().map(|pair| pair.split_once('=').unwrap()) {
            let index = column(game, "cell").iter().position(|played| *played == cell).unwrap();
            assert_eq!(game["moves"][index]["mark"].as_str().unwrap_or("-"), mark, "{cell}");
        }
    }
}

#[test]
fn the_text_says_where_the_game_was_lost() {
    let text = output("review --board 3x3 --moves b2 b3 a3 c1 a1 a2 c3", "");
    assert!(
        text.contains("?? blunder\n     X can now force a win: ") && text.contains("the numbers are X's win"),
        "{text}"
    );
    assert!(text.ends_with("Every verdict is exact.\nX won.\nThe game was lost at move 2. O b3.\n"), "{text}");
    assert!(output(MISSED_WIN, "").contains("X had a forced win: "));
}

#[test]
fn a_foul_and_a_pass_are_judged_too() {
    let game =
        &reviewed("--board 15x15 --rule renju --nodes 2000 --moves h8 a1 i8 pass j9 a5 j10 o1 j8", "")["games"][0];
    assert!(game["moves"][3]["cell"] == "pass" && game["moves"][4]["player"] == "x");
    assert!(game["outcome"] == "o" && game["lost_at"] == 9 && game["moves"][8]["mark"] == "blunder", "{game}");
}

#[test]
fn what_is_written_is_read_back() {
    let games = |text: &str| {
        let games = reviewed("", text)["games"].as_array().unwrap().clone();
        let whole = |game: &Value| {
            format!(
                "{:?}",
                (["board", "rule", "start", "x", "o", "result"].map(|key| &game[key]), column(game, "cell"))
            )
        };
        games.iter().map(whole).collect::<Vec<_>>()
    };
    let (record, sgf) = (data("match-v1.jsonl"), data("match-v1.sgf"));
    let annotated = output("review --format sgf", &record);
    assert!(games(&record).len() == 4 && games(&record) == games(&sgf) && games(&record) == games(&annotated));
    assert_eq!(output("review --format sgf", &annotated), annotated, "a second review adds nothing");
    assert_eq!(games(&output("review --format psq --game 1-2", &record)), games(&record)[..2]);
}

#[test]
fn names_and_comments_stay_text() {
    let (name, comment) = ("<script>&\"]\\", "</svg> (;W[aa])");
    let game = &reviewed("", &output("review --format sgf", HOSTILE))["games"][0];
    assert!(game["x"] == name && column(game, "cell") == ["b2", "b3", "a3"], "{game}");
    assert!(game["moves"][0]["comment"].as_str().unwrap().starts_with(comment));
    let picture = output("review --format svg", HOSTILE);
    let document = roxmltree::Document::parse(&picture).unwrap();
    assert!(document.descendants().any(|node| node.is_text() && node.text().unwrap().contains(name)));
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
    assert!(!output("review", HOSTILE).contains(['\u{1b}', '\u{1}']));
}

#[test]
fn a_faulty_game_is_reported_and_the_others_are_reviewed() {
    let file = "(;SZ[3];B[bb])(;SZ[3];B[bb];W[aa];B[aa])(;SZ[3];B[cc])";
    let done = run("review --format json", file);
    let errors = String::from_utf8(done.stderr).unwrap();
    assert!(done.status.code() == Some(1) && errors.contains("game 2: move 3: a3 is taken"), "{errors}");
    let review: Value = serde_json::from_slice(&done.stdout).unwrap();
    assert!(review["games"][1]["number"] == 3 && review["errors"][0]["number"] == 2);
    assert_eq!(column(&reviewed("--game 3", file)["games"][0], "cell"), ["c1"]);
    assert!(failure("review --moves b2 b2").contains("move 2") && failure("review").contains("no board or game"));
}

#[test]
fn threads_give_the_same_exact_verdicts() {
    let marks = |threads| {
        format!("{:?}", column(&json(&format!("{MISSED_WIN} --threads {threads} --format json"))["games"][0], "mark"))
    };
    assert_eq!(marks(1), marks(2));
}

#[test]
fn a_review_on_several_threads_repeats_exactly() {
    let review = || {
        output(
            &format!(
                "review --board 15x15 --nodes 1500 --threads 3 --format json --moves {}",
                table("forced-wins.tsv")[0][0]
            ),
            "",
        )
    };
    assert_eq!(review(), review());
}

#[test]
fn only_a_proven_result_is_shown_as_certain() {
    let mut counts = [0; 2];
    for row in table("forced-wins.tsv").iter().take(12) {
        let arguments = format!("--board 15x15 --nodes 1500 --moves {}", row[0]);
        let (game, text) = (&reviewed(&arguments, "")["games"][0], output(&format!("review {arguments}"), ""));
        let rows = text.lines().filter(|line| line.contains(['█', '·']) && line.contains('%'));
        for (judged, row) in game["moves"].as_array().unwrap().iter().zip(rows) {
            let is_certain = |key: &str| judged[key] == 0.0 || judged[key] == 1.0;
            assert_eq!(row.contains(" 0% ") || row.contains(" 100% "), is_certain("winrate"), "{row}");
            if !judged["mate"].is_null() && !judged["best_mate"].is_null() {
                assert_eq!(is_certain("winrate") && is_certain("best_winrate"), judged["proven"], "{judged}");
                counts[usize::from(judged["proven"] == true)] += 1;
            }
        }
    }
    assert!(counts[0] > 0, "{counts:?}");
}

#[test]
fn an_opening_that_the_arena_gave_is_not_blamed() {
    let (_folder, path) = crate::harness::scratch("games.jsonl");
    output(&format!("match --games 2 --seed 1 --moves b2 b3 --each depth=9 --engine --engine --out {path}"), "");
    let review = |format: &str| output(&format!("review {path} --game 1 --format {format}"), "");
    let game = &reviewed(&format!("{path} --game 1"), "")["games"][0];
    assert!(game["lost_at"].is_null() && column(game, "mark").iter().all(|mark| mark.is_null()), "{game}");
    assert_eq!(column(game, "given")[..3], [true, true, false]);
    assert!(["text", "svg"].iter().all(|format| review(format).contains("The first 2 moves were given")));
    assert!(review("text").contains("(O): no marks.") && review("sgf").matches("(given)").count() == 2);
}

#[test]
fn an_exported_match_still_says_which_moves_were_given() {
    let (_folder, path) = crate::harness::scratch("games");
    output(&format!("match --games 1 --moves b2 b3 --each depth=9 --engine --engine --seed 1 --out {path}"), "");
    let reviewed = output("review --format json", output(&format!("report {path} --sgf"), ""));
    let moves = &reviewed.parse::<serde_json::Value>().unwrap()["games"][0]["moves"];
    assert!(moves[1]["given"] == true && moves[1]["mark"].is_null() && moves[2]["given"] == false, "{moves}");
}
