//! `inarow convert` and `inarow analyse`, and the records that they read.

use crate::harness::{failure, json, output, run, scratch, table};

const STUDY: &str = "(;GM[4]SZ[15]RU[renju]PB[Ada]DT[2024-05-01];B[hh];W[hg]C[direct]\
                     (;B[ig]LB[gi:A]C[花月];W[gi](;B[ih])(;B[jf]C[also wins]))(;B[hf];W[if]))";

fn sample(name: &str) -> String {
    format!("'{}/tests/data/records/{name}'", env!("CARGO_MANIFEST_DIR"))
}

fn text(path: &str) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn said(arguments: &str, input: impl AsRef<[u8]>) -> (Option<i32>, String) {
    let done = run(arguments, input);
    (done.status.code(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn every_kind_of_record_gives_its_position_and_rule() {
    for row in table("records.tsv") {
        let read = json(&format!("explain {} {} --depth 0 --format json", sample(&row[0]), row[1]));
        assert!(
            read["position"].as_str().unwrap().starts_with(&row[2]) && read["rule"] == row[3],
            "{}: {read}",
            row[0]
        );
    }
    assert!(output(&format!("convert {} --format sgf", sample("charset.sgf")), "").contains("PB[林小舟]PW[周远山]"));
}

#[test]
fn a_pasted_tree_may_be_code_and_keeps_its_names() {
    for name in ["tree-assigned.txt", "tree-fenced.txt", "tree-named.txt"] {
        assert!(output(&format!("explain --tree {}", sample(name)), "").contains("Best move D, value 5,"), "{name}");
    }
    let named = output("explain --tree -", "// week 3\nconst t = {R: ['B', 'A'], A: [1, leaf], B: [2, 3], leaf: 9};");
    assert!(named.contains("The root, R,") && named.contains("Best move B, value 2,"), "{named}");
    for (tree, cause) in
        [("{A: [B, B], B: 1}", "one parent"), ("{A: [1], B: [2]}", "one root"), ("{A: [1], B: [C], C: [B]}", "below")]
    {
        assert!(failure(&format!("explain --tree '{tree}'")).contains(cause), "{tree}");
    }
}

#[test]
fn a_conversion_keeps_what_it_can_and_says_what_it_cannot() {
    let tree = |sgf: String| sgf.split_once(";B[hh]").unwrap().1.replace('\n', "");
    assert_eq!(said("convert --format sgf", STUDY), (Some(0), String::new()));
    let library = run("convert --format lib", STUDY).stdout;
    assert_eq!(tree(output("convert --format sgf", &library)), tree(STUDY.to_owned()));
    assert!(said("convert --format lib", STUDY).1.contains("players' names (1); the rule; properties (DT)"));
    for format in ["psq", "pos", "moves"] {
        let done = run(&format!("convert --format {format}"), STUDY);
        assert_eq!(output("convert --format moves", &done.stdout), "h8 h9 i9 g7 i8\n");
        let said = String::from_utf8(done.stderr).unwrap();
        assert!(["comments (3)", "labels (1)", "variations (2)"].iter().all(|loss| said.contains(loss)), "{said}");
    }
}

#[test]
fn a_conversion_replaces_no_file_and_garbles_no_text() {
    let (_folder, path) = scratch("out");
    let both = format!("convert {} {} --out {path} --format", sample("game.pos"), sample("yixin.sav"));
    assert!(failure(&format!("{both} pos")).contains("one game") && !std::fs::exists(&path).unwrap());
    output(&format!("{both} moves"), "");
    assert!(failure(&format!("{both} lib")).contains("--force") && text(&path).lines().count() == 2);
    assert!(failure(&format!("convert {path} --format sgf --out {path} --force")).contains("an input"));
    let latin = b"(;SZ[15]PB[Ren\xe9];B[hh])";
    for command in ["convert --format sgf", "review --format sgf --nodes 1"] {
        let (status, message) = said(command, latin);
        assert!(status == Some(1) && message.contains("--encoding"), "{message}");
    }
    assert!(output("convert --format sgf --encoding latin1", latin).contains("PB[René]"));
    let done = run("convert --format moves", "(;SZ[15];B[hh])(;SZ[15];B[hh];W[hh])(;SZ[15];B[aa])");
    assert!(done.status.code() == Some(1) && done.stdout == b"h8\na15\n");
}

#[test]
fn a_game_is_picked_by_its_id_and_cut_at_a_move() {
    let rif = "<games><game id='20'><move>h8 h9 h10</move></game><game id='1'><move>a1 a1</move></game>\
               <game id='7'><move>i9</move></game></games>";
    assert_eq!(output("convert --format moves --game id:7,1", rif), "h8 h9 h10\ni9\n");
    assert_eq!(output("convert - --format moves --game id:20 --at 1 --moves a1", rif), "h8 a1\n");
    assert!(
        said("solve --game id:1", rif).1.contains("id 1: move 2")
            && said("solve --game id:2", rif).1.contains("the id 2")
    );
    assert!(said("explain --game 1 --at 4", rif).1.contains("at most 3"));
    assert!(output("play --moves b2 a1 c3 --at 2", "").contains("You are x"));
}

#[test]
fn an_analysis_shows_its_lines_and_which_losses_are_proven() {
    let shown = output("analyse xx./oo./... --lines 2", "");
    assert!(
        shown.starts_with("  3  x  x  1\n  2  o  o  2\n") && shown.contains("1. c3  X wins in 1 (proven)"),
        "{shown}"
    );
    let found = json("analyse --board 15x15 --moves h8 h9 i8 i9 g8 --defences --nodes 1 --json");
    let lines = found["lines"].as_array().unwrap();
    assert!(
        !lines.is_empty() && lines.iter().all(|line| ["f8", "j8"].contains(&line["move"].as_str().unwrap())),
        "{lines:?}"
    );
    assert_eq!(lines.len() + found["losing"].as_array().unwrap().len(), 220);
    assert!(
        found["refutations"].as_array().unwrap().iter().any(|line| line["proven"] == true && line["winrate"] == 0.0)
    );
    assert!(failure("analyse xxx/oo./...").contains("--at"));
}

#[test]
fn a_study_grows_in_place_and_only_once() {
    let (_folder, path) = scratch("study.sgf");
    let others = "Dear Bo,\r\n(;SZ[3] ;B[bb] ;B[oops])\r\n";
    std::fs::write(&path, format!("{others}{STUDY} -- Ada")).unwrap();
    for place in ["--at 2", "", "--at 0 --moves i9 h9 h8"] {
        let call = format!("analyse {path} --game 2 {place} --nodes 3000 --into {path}");
        assert!(said(&call, "").1.contains("added to"));
        let once = text(&path);
        assert!(said(&call, "").1.contains("nothing new") && text(&path) == once);
    }
    let grown = text(&path);
    assert!(grown.starts_with(others) && grown.ends_with(") -- Ada") && grown.contains("LB[gi:A]C[花月"), "{grown}");
    assert_eq!(grown.matches("inarow analysis").count(), 9);
    assert!(!grown.contains("\n(;B[ig];W[hg];B[hh]"), "a transposition is found: {grown}");
    assert_eq!(output(&format!("convert {path} --game 2 --format moves"), ""), "h8 h9 i9 g7 i8\n");
}

#[test]
fn a_study_that_would_lose_by_being_saved_is_left_alone() {
    let (_folder, path) = scratch("study.sgf");
    for (study, cause) in [
        (&b"(;SZ[15];B[hh](;W[ii])(;W[hh]))"[..], "left out"),
        (b"(;SZ[15]C[Ren\xe9];B[hh])", "--encoding"),
        (b"(;SZ[15]RU[renju];B[hh])", "--rule"),
        (b"(;SZ[15]AB[aa];W[bb])", "does not have this position"),
        (b"h8 h9", "not SGF"),
    ] {
        std::fs::write(&path, study).unwrap();
        assert!(failure(&format!("analyse --moves h8 --into {path}")).contains(cause), "{cause}");
        assert_eq!(std::fs::read(&path).unwrap(), study);
    }
}

#[test]
fn writers_at_the_same_time_lose_nothing() {
    let (folder, path) = scratch("new.sgf");
    let cells = ["a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3"];
    let call = |cell| output(&format!("analyse --moves {cell} --lines 1 --nodes 500 --into {path}"), "");
    std::thread::scope(|scope| cells.map(|cell| scope.spawn(move || call(cell))).map(|writer| writer.join().unwrap()));
    assert_eq!(text(&path).matches("inarow analysis").count(), cells.len());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn an_interrupted_analysis_keeps_what_it_has() {
    use std::io::{BufRead, BufReader};

    let (_folder, path) = scratch("new.sgf");
    let arguments = ["analyse", "--moves", "h8", "h9", "--movetime", "600000", "--into", &path];
    let mut child = crate::harness::spawn(crate::harness::INAROW, &arguments);
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(progress.any(|line| line.starts_with("analysing: ") && line.contains("win rate")));
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT).unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && String::from_utf8_lossy(&done.stdout).contains("  3. "));
    assert_eq!(text(&path).matches("inarow analysis").count(), 3);
}

#[test]
fn a_book_starts_from_an_opening() {
    let (_folder, path) = scratch("book");
    output(&format!("book build 15x15 --moves h8 i9 --plies 2 --width 2 --nodes 2000 --out {path}"), "");
    assert_eq!(json(&format!("book info {path} --json"))["positions"], 20, "three, and their mirror images");
    let answer = |moves| {
        output(
            &format!("--set Board=15x15 --set BookFile={path}"),
            format!("position startpos moves {moves}\ngo nodes 50\n"),
        )
    };
    assert!(answer("h8 g9").contains(" nodes 0 ") && !answer("h8").contains(" nodes 0 "));
    assert!(failure(&format!("book build 15x15 --moves h8 h8 --plies 2 --out {path}2")).contains("--moves"));
}
