use std::io::Read;

use proptest::prelude::*;
use rand::seq::IteratorRandom;

use super::harness::{all, on, one};
use crate::formats::{Advice, Given, Record, move_list, records, write_psq, write_sgf};
use crate::game::testing::{RULES, position, rng, seeded};
use crate::game::{Action, Board, Game, Position, Rule, join_cells};

fn listed(record: &Record) -> String {
    record.game.moves().iter().map(|played| played.action.to_string()).collect::<Vec<_>>().join(" ")
}

/// Each game's moves, or its error.
fn games(text: &str) -> Vec<String> {
    all(text, Given::default())
        .iter()
        .map(|game| game.as_ref().map_or_else(|error| format!("! {error}"), listed))
        .collect()
}

#[test]
fn a_move_list_may_be_written_in_many_ways() {
    for text in [
        "h8 h9 j10",
        "h8h9j10",
        "H8, H9, J10",
        "1. h8 h9 2. j10",
        "1.h8 2.h9?! 3.j10",
        "['h8', 'h9', 'j10']",
        "h8-h9-j10",
    ] {
        assert_eq!(move_list(text).map(|cells| join_cells(&cells, " ")).as_deref(), Ok("h8 h9 j10"), "{text}");
    }
    for (text, word) in [("h8 hh9", "'hh9'"), ("h8 pass", "'pass'"), ("h8 h27", "'h27'"), ("1. h8 2. zz", "'zz'")] {
        assert!(move_list(text).unwrap_err().to_string().starts_with(word), "{text}");
    }
}

#[test]
fn every_format_gives_the_same_game() {
    for text in [
        "h8 i9 g9 i7",
        "My game\n\n1. h8 i9\n\n2. g9 i7 1-0\n",
        "h8\ni9 # hm\ng9\ni7\nresign",
        "Moves: H8,I9,G9,I7",
        "(;GM[4]SZ[15];B[hh];W[ig];B[gg];W[ii])",
        "Sent from my phone (really)\n( ;SZ[15]C[a \\] (;B[aa\\])]\n;B[hh] (;W[ig];C[x]B[gg](;W[ii])(;W[aa]))(;W[bb]))\nbye",
        "(;gm[4]sz[15];Black[hh];w[ig];b[gg];w[ii])",
        "Piskvorky 15x15, 11:11, 0\r8,8,0\r9,7,0\r7,7,412\r9,9,530\r-1\r",
        "<database><games><game><move>h8 i9\ng9 i7</move><info>a & b</info></game></games></database>",
    ] {
        assert_eq!(games(text), ["h8 i9 g9 i7"], "{text}");
    }
}

#[test]
fn passes_are_kept() {
    for text in [
        "h8 pass i9",
        "(;SZ[15];B[hh];W[];B[ig])",
        "(;SZ[15];B[hh];W[tt];B[ig])",
        "<game><move>h8 pass i9</move></game>",
    ] {
        assert_eq!(games(text), ["h8 pass i9"], "{text}");
    }
    assert_eq!(games("(;SZ[20];B[tt])"), ["t1"]);
}

#[test]
fn board_rule_and_names_come_from_the_file() {
    let read = |text| one(text, Given::default()).unwrap();
    let sgf = read("(;GM[4]SZ[4:3]RU[Standard]GC[4 in a row; fun]PB[a\\]b]AB[aa:ba]AW[dc]PL[W];W[ca]C[why])");
    assert_eq!(sgf.game.end().to_string(), "3 4 4 xxo1/4/3o x 3");
    assert_eq!(
        (sgf.game.end().rule(), &*sgf.game.info.names[0], &*sgf.game.info.comment),
        (Rule::Standard, "a]b", "fun")
    );
    assert_eq!(sgf.game.comment(sgf.game.moves()[0].node), "why");
    let psq = read("Piskvorky 20x15, 11:11, 0\n20,1,0\nann\nbob\n-1\n0,Renju\n");
    assert_eq!((listed(&psq), psq.game.end().rule(), &*psq.game.info.names[1]), ("t15".to_owned(), Rule::Renju, "bob"));
    let rif = read(
        "<database><rules><rule id='7' name='Gomoku Swap2'/></rules><players><player id='1' name='A &amp;' surname='B'/></players>\
         <games><game rule='7' white='1' bresult='0'><move>h8</move></game></games></database>",
    );
    assert_eq!(
        (rif.game.end().rule(), &*rif.game.info.names[1], &*rif.game.info.result),
        (Rule::Standard, "A & B", "W+")
    );
    assert_eq!(read("b2 a1").game.end(), &position("3/1x1/o2"));
    assert!(read("b2 a1").warnings[0].advice() == Some(Advice::ANY_BOARD));
    assert!(one("(;SZ[19];B[aa])", on("15x15")).unwrap_err().contains("Some(Board("));
}

#[test]
fn a_faulty_game_is_named_and_the_others_are_still_read() {
    for text in [
        "(;SZ[15];B[hh])(;SZ[15];B[hh];W[hh])(;SZ[15];B[aa])",
        "(;SZ[15];B[hh])(;SZ[15];B[hh];B[ii])(;SZ[15];B[aa])",
        "(;SZ[15];B[hh])(;SZ[15];B[hh];W[zz])(;SZ[15];B[aa])",
        "h8\n\nh8 h8\n\na15",
        "1. h8\n1. h8 zz\n1. a15",
        "Piskvorky 15x15\n8,8,0\nPiskvorky 15x15\n8,8,0\n8,x,0\n9,9,0\nPiskvorky 15x15\n1,1,0",
        "<games><game><move>h8</move></game><game><move>h8 p1</move></game><game><move>a15</move></game></games>",
    ] {
        let games = games(text);
        assert!(games.len() == 3 && games[0] == "h8" && games[1].contains("move 2") && games[2] == "a15", "{games:?}");
    }
}

#[test]
fn lines_that_share_cells_are_a_game_each() {
    assert_eq!(games("h8 i9 j10\nh8 h9 g7\n"), ["h8 i9 j10", "h8 h9 g7"]);
    assert_eq!(games("h8 i9 j10\nh7 h9 g7\n"), ["h8 i9 j10 h7 h9 g7"]);
}

#[test]
fn a_damaged_file_is_never_a_shorter_game() {
    for text in [
        "(;SZ[15];B[hh];W[ig]",
        "(;SZ[15];B[hh]);W[ig])",
        "(;SZ[15];B[hh];W ig;B[gg])",
        "(;SZ[15];B[hh];W[ig][gg])",
        "(;SZ[x];B[hh])",
        "(;GM[1];B[hh])",
        "Piskvorky 15x15\n8,8,0\noops\n9,9,0",
        "<games><game><move>h8 i9</move>",
        "h8 i9\nfoo\ng9",
    ] {
        assert!(games(text).iter().any(|game| game.starts_with('!')), "{text}");
    }
}

#[test]
fn no_reader_skips_a_line_that_looks_like_moves() {
    for size in ["15x15", "9x11", "15x15x5", "Board 15x15"] {
        assert_eq!(games(&format!("{size}\nh8 h9 pass i9\n")), ["h8 h9 pass i9"], "{size}");
        assert_eq!(games(&format!("{size}\n1. h8 h9 2. i7 resign\n")), ["h8 h9 i7"], "{size}");
        for slip in ["h8 h9 gg9 i9", "hh8 h9 i7", "hh8h9i7", "hh8\nh9\ni7", "h8\nh99"] {
            let games = games(&format!("{size}\n{slip}\n"));
            assert!(games.len() == 1 && games[0].contains("not a cell"), "{size} {slip}: {games:?}");
        }
    }
    for text in ["`h8 h9 i7`", "```\nh8 h9 i7\n```", ";h8;h9;i7"] {
        assert_eq!(games(text), ["h8 h9 i7"], "{text}");
    }
    for text in [
        "x . .\n. o .\n. . .\nc1 b1",
        "x../.o./...\nmoves c1 b1",
        "h8 i9 j10\n(;SZ[15];B[aa])",
        "(;SZ[15];B[aa])\nh8 i9 j10",
        "8,8,0\nPiskvorky 15x15\n9,9,0",
        "Piskvorky 15x15\n8,8\noops\n9,9",
        "Piskvorky 15x15\n8,8,0\nh9 i10",
    ] {
        assert!(games(text).iter().any(|game| game.starts_with('!')), "{text}");
    }
    let warnings = |words| one(&format!("x . .\n. o .\n. . .\n{words}"), Given::default()).unwrap().warnings;
    assert!(warnings("Moves: a3 b2").is_empty() && warnings("# c1 b1").is_empty());
    assert!(warnings("Best replies: c1 b1")[0].to_string().contains("not played"));
}

#[test]
fn an_empty_tree_is_an_empty_game_and_no_row_of_cells() {
    assert_eq!(one("(;)", Given::default()).unwrap().game.end().board().area(), 225);
    assert_eq!(one("Nice (;)\nx . .\n. o .\n. . .", Given::default()).unwrap().game.end(), &position("x2/1o1/3"));
}

#[test]
fn a_games_name_outweighs_an_adjective() {
    for (name, rule) in [
        ("Free Renju", Rule::Renju),
        ("Standard renju", Rule::Renju),
        ("standard caro", Rule::Caro),
        ("Free-style gomoku", Rule::Freestyle),
    ] {
        assert_eq!(one(&format!("(;SZ[15]RU[{name}])"), Given::default()).unwrap().game.end().rule(), rule, "{name}");
    }
}

#[test]
fn a_later_set_up_replaces_a_stone() {
    let end = |text| one(text, Given::default()).map(|record| record.game.end().clone());
    assert_eq!(end("(;SZ[3]AB[aa][bb];AW[bb];AB[cc]AE[aa];W[ab])"), end("(;SZ[3]AW[bb]AB[cc];W[ab])"));
    assert!(end("(;SZ[3]AB[bb]AW[aa:bb])").unwrap_err().contains("both colours on b2"));
}

#[test]
fn the_heading_of_a_psq_says_whose_name_is_xs() {
    let names = |starter| {
        one(&format!("Piskvorky 15x15, 11:11, {starter}\n8,8,0\nann\nbob\n0\n"), Given::default())
            .map(|game| game.game.info.names)
    };
    assert_eq!([names(0).unwrap(), names(1).unwrap()], [["ann", "bob"], ["bob", "ann"]]);
    assert!(names(2).unwrap_err().contains("who began"));
}

#[test]
fn a_game_is_read_as_far_as_a_foul_that_nobody_claimed() {
    let read = |rest| one(&format!("15x15, rule: renju\nf8 a1 g8 a3 h7 a5 h6 a7 h8 {rest}"), Given::default()).unwrap();
    let (whole, longer) = (read(""), read("a9 i8"));
    assert!(whole.warnings.is_empty() && whole.game.moves() == longer.game.moves() && whole.game.moves().len() == 9);
    assert!(
        longer.warnings[0].to_string().contains("move 9, h8, is a foul")
            && longer.warnings[0].to_string().contains("move 11")
    );
    assert!(games("a1 a2 b1 b2 c1 c2")[0].contains("after the end"));
}

#[test]
fn an_unknown_word_in_a_match_file_is_repeated_short_and_printable() {
    let error = games(&format!(r#"{{"version":2,"type":"\u001b\n{}"}}"#, "a".repeat(2000))).remove(0);
    assert!(error.contains("not a record") && error.len() < 1000 && !error.contains(char::is_control), "{error}");
}

#[test]
fn endless_or_deep_input_is_refused_at_a_stated_limit() {
    for (start, filler) in
        [("(;C[", b'a'), ("(;B[aa]", b'('), ("(;B[aa]", b';'), ("<game>", b'a'), ("h8 i9 ", b'h'), ("", b'x')]
    {
        let source = start.as_bytes().chain(std::io::repeat(filler));
        let error = records(source, Given::default())
            .and_then(|games| games.collect::<Result<Vec<_>, _>>())
            .unwrap_err()
            .to_string();
        assert!(error.contains("at most") || error.contains("not a cell"), "{start}: {error}");
    }
    assert!(games(&format!("(;{})", "C[]".repeat(200_001)))[0].contains("at most 200000"));
    assert!(games(&format!("<database>{}", "<a>".repeat(100)))[0].contains("at most 32"));
}

#[test]
fn games_are_read_as_they_arrive() {
    /// One game over and over, for ever.
    struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            buffer.iter_mut().zip(&mut self.0).for_each(|(slot, byte)| *slot = byte);
            Ok(buffer.len())
        }
    }
    for game in ["(;SZ[15];B[hh])\n", "1. h8 i9\n", "Piskvorky 15x15\n8,8,0\n", "<game><move>h8</move></game>\n"] {
        let games = records(Endless(game.bytes().cycle()), Given::default()).unwrap();
        assert_eq!(games.take(30_000).filter(Result::is_ok).count(), 30_000, "{game}");
    }
}

#[test]
fn an_sgf_keeps_its_variations_and_properties_as_they_came() {
    let tree = "RU[Taraguchi-10]DT[2024-05-01]XY[a\\]b][c]C[start];B[hh]LB[ii:B][hh:A]TE[1](;W[ii];C[a pause];B[gg])(;N[idea];W[ab]5A[aa];B[])";
    let written = write_sgf(&one(&format!("(;GM[4]SZ[15]{tree})"), Given::default()).unwrap().game).replace('\n', "");
    let (rule, rest) = tree.split_at(tree.find("DT").unwrap());
    assert!(written.contains(rule) && written.ends_with(&format!("{rest})")), "{written}");
    let overruled = one("(;SZ[15]RU[Taraguchi-10])", Given { rule: Some(Rule::Caro), ..Given::default() }).unwrap();
    assert!(write_sgf(&overruled.game).contains("RU[caro]"));
}

#[test]
fn a_faulty_variation_is_left_out_with_a_warning_and_the_rest_is_read() {
    for fault in ["W[hh]", "B[aa]", "W[zz]", "AB[aa]"] {
        let text = format!("(;SZ[15];B[hh](;W[ii])(;{fault};B[bb](;W[cc])(;W[dd]))(;W[ee]))");
        let read = one(&text, Given::default()).unwrap();
        assert_eq!(read.game, one("(;SZ[15];B[hh](;W[ii])(;W[ee]))", Given::default()).unwrap().game);
        assert!(read.warnings[0].to_string().contains("1 in all; the first: move 2"), "{:?}", read.warnings);
    }
    let puzzles = one("(;SZ[15](;AB[aa];W[bb])(;AB[cc];W[dd]))", Given::default()).unwrap();
    assert!(listed(&puzzles) == "b14" && puzzles.warnings[0].to_string().contains("before the set-up"));
}

fn random_game(rows: usize, columns: usize, k: usize, rule: Rule, seed: u64) -> Game {
    let board = Board::new(rows, columns, Some(if rule == Rule::Renju { 5 } else { k })).unwrap();
    let (mut game, rng) = (Game::new(Position::empty(board, rule)), &mut rng(seed));
    for _ in 0..seed % 40 {
        if let Some(cell) = game.end().legal_moves().choose(rng) {
            game.play(cell.into()).unwrap();
        }
    }
    game
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn sgf_is_read_back_whole(rows in 1..=26_usize, columns in 5..=26_usize, k in 2..=5_usize, rule in 0..5_usize, seed: u64, words in "[a-c0-9 ;:,()é\\[\\]\\\\\n]{0,20}") {
        let (mut game, rng) = (Game::new(random_game(rows, columns, k, RULES[rule], seed / 2).end().clone()), &mut rng(seed));
        prop_assume!(game.end().outcome().is_none());
        game.play(Action::Pass).unwrap();
        for step in 0..30 {
            let node = game.nodes().choose(rng).unwrap();
            let action = game.position(node).legal_moves().choose(rng).map_or(Action::Pass, Action::Stone);
            match game.add(node, action) {
                Ok(_) if step % 7 == 0 && node != Game::ROOT => game.cut(node),
                Ok(new) if step % 2 == 0 => game.notes_mut(new).comment.clone_from(&words),
                _ => (0..2).for_each(|_| game.notes_mut(node).add("LB", &words)),
            }
            prop_assert_eq!(game.end(), &game.positions().last().unwrap());
            prop_assert_eq!(Some(game.last()), game.nodes().find(|&node| game.children(node).next().is_none()));
        }
        (game.info.names[1], game.info.comment, game.info.title) = (words.clone(), words.clone(), words);
        prop_assert_eq!(one(&write_sgf(&game), Given::default()), Ok(game.into()));
    }

    #[test]
    fn psq_is_read_back_whole(rows in 1..=26_usize, columns in 5..=26_usize, k in 2..=5_usize, rule in 0..5_usize, seed: u64, name in "([a1-3,#?(-]([a1-3, ;]|\\(;|B\\[aa\\]| h8){0,6}[a1])?") {
        let mut game = random_game(rows, columns, k, RULES[rule], seed);
        (game.info.names, game.info.result) = ([name.clone(), name], "W+R".to_owned());
        prop_assert_eq!(one(&write_psq(&game).unwrap(), Given::default()), Ok(game.into()));
    }
}
