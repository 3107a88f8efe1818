//! An opening's decisions in records, in reviews, and in `analyse`.

use std::collections::HashSet;

use inarow::{Game, Given, Opening, OpeningRule, Rule, Searcher, actions, records, write_sgf};

use crate::harness::{data, failure, json, output};

fn read(text: &str) -> Game {
    records(text.as_bytes(), Given::default()).unwrap().next().unwrap().unwrap().game
}

fn rif(rule: &str, swap: &str, alt: &str) -> String {
    format!(
        "<database><rule id='1' name='{rule}' category='1'/><game rule='1' swap='{swap}' alt='{alt}'><move>h8 h9 i9 g7 i8 j8</move></game></database>"
    )
}

fn playok(turns: &str) -> String {
    format!("[Black \"a\"]\n[White \"b\"]\n[GameType \"61,15\"]\n\n1. h8 i8 2. g5 {turns}\n")
}

#[test]
fn decisions_are_worked_out_only_where_the_record_leaves_no_doubt_and_survive_our_sgf() {
    let ten = "a1,a2,a3,a4,a5,a6,a7,a8,a9";
    for (text, rule, expected) in [
        (data("opening-v1.sgf"), "rif", "h8 h9 i9 swap g7 i8 j10 j10"),
        (data("records/fifth-moves.sgf"), "rif", "h8 h9 f6 keep i8 g7 e11 g7"),
        (data("match-v3.jsonl"), "swap2", "b5 c3 b3 keep"),
        (rif("RIF", "R", "j10"), "rif", "h8 h9 i9 swap g7 i8 j10 i8"),
        (rif("Yamaguchi", "-", "i8 j10,a1"), "yamaguchi", "h8 h9 i9 offer3 keep g7 i8 j10 a1 i8"),
        (rif("Soosyrv-8", "R-", "j10"), "soosyrv-8", "h8 h9 i9 swap g7 offer2 keep i8 j10 i8"),
        (rif("Taraguchi-10", "-R--R", ""), "taraguchi-10", "h8 keep h9 swap i9 keep g7 keep i8 swap"),
        (
            rif("Taraguchi-10", "R---", ten),
            "taraguchi-10",
            "h8 swap h9 keep i9 keep g7 offer10 i8 a1 a2 a3 a4 a5 a6 a7 a8 a9 i8",
        ),
        (playok("black 3. j7"), "swap2", "h8 i8 g5 swap"),
        (playok("j7 3. h6 -- 4. white -- 5. a1"), "swap2", "h8 i8 g5 add j7 h6 swap"),
        (rif("RIF", "", "j10"), "rif", ""),
        (rif("RIF", "R", "j10,a1"), "rif", ""),
        (rif("RIF", "RR", "j10"), "rif", ""),
        (rif("Soosyrv-8", "R", "j10"), "soosyrv-8", ""),
        (rif("Soosyrv-8", "RR", ""), "soosyrv-8", ""),
        (rif("Swap2", "R", ""), "swap2", ""),
        (rif("Taraguchi-5", "-R--R", ""), "none", ""),
    ] {
        let game = read(&text);
        let known = game.opening().map(|opening| opening.actions().to_vec()).unwrap_or_default();
        assert_eq!((game.opening_rule().to_string().as_str(), known), (rule, actions(expected).unwrap()), "{text}");
        let again = read(&write_sgf(&game));
        assert_eq!(
            (again.opening_rule(), again.opening(), write_sgf(&again)),
            (game.opening_rule(), game.opening(), write_sgf(&game))
        );
    }
    assert!(write_sgf(&read(&rif("RIF", "R", "j10"))).contains("SW[YES]5A[jf]"));
}

#[test]
fn taking_a_swap_back_gives_the_names_back_and_tells_other_programs() {
    let mut game = read(&data("opening-v1.sgf"));
    game.truncate(3);
    game.act("keep".parse().unwrap()).unwrap();
    let sgf = write_sgf(&game);
    assert!(sgf.contains("PB[Ann]PW[Bo]") && sgf.contains("SW[NO]OR[") && !sgf.contains("5A"), "{sgf}");
    let cut = output("convert - --at 3 --format sgf", data("opening-v1.sgf"));
    assert!(cut.contains("PB[Ann]PW[Bo]") && cut.contains("OR[rif][h8][h9][i9]\n"), "{cut}");
    assert!(failure("review 'x../.../... o' --opening swap1").contains("past the opening"));
}

/// Each decision that is a mistake or worse, with its player's seat and final colour.
fn faults(rule: &str, moves: &str) -> Vec<String> {
    let review = json(&format!("review --opening {rule} --moves {moves} --nodes 4000 --threads 1 --format json"));
    let game = &review["games"][0];
    assert!(game["moves"].as_array().unwrap().iter().all(|each| each["mark"].is_null() && each["in_opening"] == true));
    let marked = game["decisions"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|each| each["mark"] == "mistake" || each["mark"] == "blunder");
    marked.map(|each| format!("{} {} {}", each["action"], each["seat"], each["player"]).replace('"', "")).collect()
}

#[test]
fn a_review_charges_each_decision_to_the_person_who_took_it() {
    // As a move, a stone at the edge throws X's win away.
    assert_eq!(faults("swap1", "i2 swap"), [""; 0]);
    assert_eq!(faults("swap1", "h8 swap"), ["h8 1 o"]);
    assert_eq!(faults("swap1", "h8 keep"), ["h8 1 x", "keep 2 o"]);
    let late = faults("rif", "h8 h9 i9 swap g7 i8 a1 i8");
    assert!(late.ends_with(&["a1 2 x", "i8 1 o"].map(str::to_owned)), "{late:?}");

    let sgf = "(;GM[4]SZ[15]PB[Ann]PW[Bo]OR[swap1][h8][keep];B[hh])";
    let text = output("review - --nodes 2000", sgf);
    assert!(text.contains("Bo (O), keep: ??") && text.contains("Bo (O): 1 blunder"), "{text}");
    let once = output("review - --nodes 2000 --format sgf", sgf);
    assert!(once.contains("Better was swap") && once == output("review - --nodes 2000 --format sgf", &once), "{once}");
    let unknown = output("review --opening rif --moves h8 h9 i9 a1 a2 --nodes 200", "");
    assert!(
        unknown.contains("moves 1 to 5 get no marks")
            && unknown.contains("Kagetsu (direct 4)")
            && !unknown.contains('?'),
        "{unknown}"
    );
}

#[test]
fn the_26_openings_have_a_name_each_however_they_are_turned() {
    let name = |moves: &str| {
        let review = Searcher::new(inarow::Settings::default().with_hash(1)).review(
            read(moves),
            1,
            &Default::default(),
            |_, _| {},
        );
        review.unwrap().opening_name()
    };
    let mut names = HashSet::new();
    for second in ["g8", "i7"] {
        let mut opening = Opening::new(OpeningRule::Rif, "15x15".parse().unwrap(), Rule::Renju).unwrap();
        actions(&format!("h8 {second}")).unwrap().into_iter().for_each(|action| opening.play(action).unwrap());
        names.extend(opening.legal_actions().iter().map(|third| name(&format!("h8 {second} {third}")).unwrap()));
    }
    assert_eq!(names.len(), 26);
    assert_eq!(
        [name("h8 g7 j10"), name("h8 i9 g9"), name("h8 h9 h11")].map(Option::unwrap_or_default),
        ["Suisei (indirect 13)", "Hogetsu (indirect 7)", ""]
    );
}

#[test]
fn the_best_fifth_moves_may_all_be_offered_together() {
    // These stones are symmetric, but not about the board's centre.
    for four in ["h8 h9 i8 i9", "h8 h9 i9 i8"] {
        let found = json(&format!("analyse --opening rif --moves {four} --lines 6 --nodes 8000 --json"));
        let offers: Vec<&str> =
            found["lines"].as_array().unwrap().iter().map(|line| line["move"].as_str().unwrap()).collect();
        let (three, fourth) = four.split_at(8);
        let line = format!("{three} keep {fourth} offer6 keep {}", offers.join(" "));
        let mut opening = Opening::new(OpeningRule::Soosyrv8, "15x15".parse().unwrap(), Rule::Renju).unwrap();
        actions(&line).unwrap().into_iter().for_each(|action| opening.play(action).unwrap());
        assert_eq!(opening.offers().len(), 6);
    }
}
