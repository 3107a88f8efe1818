//! `inarow book`, and the engine with a book.

use crate::harness::{Engine, INAROW, eventually, failure, field, json, output, replies, scratch, spawn, table};

fn fixture(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_database_has_every_position_and_answers_without_search() {
    let (_folder, path) = scratch("book");
    for (board, positions) in [("3x3x3", 5478), ("3x4x3", 111_973)] {
        output(&format!("book build {board} --all --out {path}{board}"), "");
        assert_eq!(json(&format!("book info {path}{board} --json"))["positions"], positions);
    }
    let (mut engine, mut asked) = (Engine::start(""), 0);
    for row in table("distances.tsv") {
        let words: Vec<&str> = row[0].split(' ').collect();
        let (board, stones) = (words[..3].join("x"), |stone| words[3].matches(stone).count());
        if ["3x3x3", "3x4x3"].contains(&board.as_str()) && stones('x') == stones('o') + usize::from(words[4] == "o") {
            engine.send(&format!("setoption name BookFile value {path}{board};position fen {}", row[0]));
            let (info, best) = engine.go("movetime 1000");
            assert!(
                field(&info, "mate") == Some(&row[1]) && field(&info, "nodes") == Some("0") && row[2].contains(&best),
                "{info}"
            );
            engine.send(&format!("move {}", info.split_once(" pv ").unwrap().1));
            assert!(engine.query("result").ends_with("win"));
            asked += 1;
        }
    }
    assert!(asked > 3, "{asked}");
}

#[test]
fn analysis_and_lower_levels_still_search() {
    let nodes = |setup: &str, limits: &str| {
        let mut engine =
            Engine::start(&format!("setoption name BookFile value {};{setup}", fixture("database-v1.book")));
        engine.send(&format!("go {limits}"));
        field(&engine.line(), "nodes").unwrap().to_owned()
    };
    assert_eq!(nodes("", ""), "0");
    for (setup, limits) in [
        ("", "infinite"),
        ("setoption name MultiPV value 2", ""),
        ("setoption name Level value 5;setoption name Seed value 1", ""),
    ] {
        assert_ne!(nodes(setup, limits), "0");
    }
}

#[test]
fn a_bad_file_is_an_error_and_the_engine_goes_on() {
    let ((_folder, torn), whole) = (scratch("torn"), fixture("database-v1.book"));
    std::fs::write(&torn, &std::fs::read(&whole).unwrap()[..300]).unwrap();
    for (path, board, cause) in
        [(&torn, "3x3", "cut short"), (&fixture("perft.tsv"), "3x3", "not a book"), (&whole, "4x4", "for 3x3x3")]
    {
        let lines =
            replies(format!("setoption name BookFile value {path}\nsetoption name Board value {board}\ngo depth 2"));
        assert!(
            lines.len() == 2 && lines[0].contains("error: ") && lines[0].contains(cause) && lines[1] != "bestmove none",
            "{lines:?}"
        );
    }
    assert!(failure(&format!("book build 3x3 --all --out {torn}")).contains("exists"));
    assert!(failure(&format!("book build 5x5x4 --all --out {torn}2")).contains("20 cells"));
    assert!(failure(&format!("play --board 4x4 --book {whole}")).contains("for 3x3x3"));
    assert_eq!(std::fs::read_dir(_folder.path()).unwrap().count(), 1);
}

#[test]
fn the_export_has_the_known_endings_of_tic_tac_toe() {
    let csv = output(&format!("book export {}", fixture("database-v1.book")), "");
    assert!(csv.starts_with(
        "a3,b3,c3,a2,b2,c2,a1,b1,c1,to_move,result,plies,value,best_moves,keeping_moves\nb,b,b,b,b,b,b,b,b,x,draw,,0,a3 b3"
    ));
    let count = |ending: &str| csv.lines().filter(|line| line.ends_with(ending)).count();
    assert_eq!(
        [csv.lines().count() - 1, count("o,loss,0,,,"), count("x,loss,0,,,"), count("draw,,0,,")],
        [5478, 626, 316, 16]
    );
    // Only c3 wins at once, but every other move wins too.
    assert!(csv.contains("\nx,x,b,b,b,o,b,o,b,x,win,1,,c3,c3 a2 b2 a1 c1\n"));
    assert_eq!(output(&format!("book export {} --distinct", fixture("database-v1.book")), "").lines().count() - 1, 765);
}

#[test]
fn an_interrupted_opening_book_resumes_to_the_same_book() {
    let (_folder, path) = scratch("book");
    let build = |name: &str| format!("book build 15x15 --plies 6 --positions 30 --nodes 20000 --out {path}{name}");
    output(&build("whole"), "");
    let mut child = spawn(INAROW, &build("cut").split(' ').collect::<Vec<_>>());
    eventually("a search is noted", || {
        std::fs::read_to_string(format!("{path}cut.partial")).is_ok_and(|text| text.contains('\n'))
    });
    child.kill().and_then(|()| child.wait()).unwrap();
    if !std::path::Path::new(&format!("{path}cut")).exists() {
        assert!(
            failure(&build("cut")).contains("--resume")
                && failure(&(build("cut") + " --resume --rule caro")).contains("--rule")
        );
        output(&(build("cut") + " --resume"), "");
    }
    assert!(std::fs::read(format!("{path}whole")).unwrap() == std::fs::read(format!("{path}cut")).unwrap());
}

#[test]
fn version_1_openings_serve_both_dialects_and_vary_with_the_seed() {
    let book = fixture("openings-v1.book");
    let reply = |seed: u32| {
        let mut engine = Engine::start(&format!(
            "setoption name Board value 15x15;setoption name BookFile value {book};setoption name Seed value {seed};move h8 g9"
        ));
        let (info, best) = engine.go("movetime 1000");
        assert!(field(&info, "nodes") == Some("0") && field(&info, "result").is_none(), "{info}");
        best
    };
    assert!(reply(1) == reply(1) && (2..20).any(|seed| reply(seed) != reply(1)));
    for (flags, info) in
        [(format!("--set BookFile={book}"), String::new()), (String::new(), format!("INFO BookFile {book}"))]
    {
        assert!(output(&flags, format!("START 15\n{info}\nTURN 7,7")).contains(" nodes 0 "));
        assert!(
            output(&flags, format!("START 20\n{info}\nINFO max_node 9\nTURN 7,7"))
                .contains("MESSAGE the book is for 15x15x5")
        );
    }
}

#[test]
fn journals_that_were_begun_with_earlier_weights_resume() {
    for (name, plies) in [("openings-v1.partial", 3), ("openings-v2.partial", 2)] {
        let (_folder, path) = scratch("book");
        std::fs::copy(fixture(name), format!("{path}.partial")).unwrap();
        output(
            &format!("book build 15x15 --plies 4 --positions 1 --nodes 20000 --threads 2 --resume --out {path}"),
            "",
        );
        assert_eq!(json(&format!("book info {path} --json"))["plies"], plies, "{name}");
    }
}

#[test]
fn a_journal_resumes_only_with_its_width_and_plies() {
    let (_folder, path) = scratch("book");
    let old = std::fs::read_to_string(fixture("openings-v1.partial")).unwrap();
    let new = std::fs::read_to_string(fixture("openings-v2.partial")).unwrap();
    for (journal, flags, cause) in [
        (&old, "--plies 4 --width 8", "--width 4, not 8"),
        (&old, "--plies 1", "--plies 2, not 1"),
        (&new, "--plies 5", "--plies 4, not 5"),
    ] {
        std::fs::write(format!("{path}.partial"), journal).unwrap();
        let refusal = failure(&format!("book build 15x15 --nodes 20000 --resume --out {path} {flags}"));
        assert!(refusal.contains(cause), "{flags}: {refusal}");
    }
}
