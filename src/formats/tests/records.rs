//! The records of other programs, as their real files vary.

use proptest::prelude::*;
use rand::seq::IteratorRandom;

use super::harness::{on, one};
use crate::formats::{Advice, Converter, Encoding, Given, Record, RecordFormat, records, write_sgf};
use crate::game::testing::{position, rng, seeded};
use crate::game::{Action, Game, Player, Rule};

fn read(bytes: &[u8], label: &str) -> Vec<Result<Record, String>> {
    let all = records(bytes, Given { encoding: label.parse().ok(), ..Given::default() });
    let all = all.map_or_else(|error| vec![Err(error)], Iterator::collect);
    all.into_iter().map(|record| record.map_err(|error| format!("{error} {:?}", error.advice()))).collect()
}

fn only(bytes: &[u8], label: &str) -> Record {
    let [record] = &read(bytes, label)[..] else { panic!("{:?}", read(bytes, label)) };
    record.clone().unwrap()
}

fn saved(text: &str, label: &str) -> Vec<u8> {
    label.parse::<Encoding>().unwrap().0.encode(text).0.into_owned()
}

fn listed(record: &Record) -> String {
    record.game.moves().iter().map(|played| played.action.to_string()).collect::<Vec<_>>().join(" ")
}

fn converted(games: &[&Game], format: RecordFormat, label: &str) -> (Vec<u8>, String) {
    let mut converter = Converter::new(format, label.parse().unwrap_or_default());
    games.iter().for_each(|game| converter.add(game).unwrap());
    let (bytes, left_out) = converter.finish().unwrap();
    (bytes, left_out.map(|warning| warning.to_string()).unwrap_or_default())
}

/// The tree, without the root's fixed properties.
fn tree(game: &Game) -> String {
    write_sgf(game).replace('\n', "").split_once("PL[B]").unwrap().1.to_owned()
}

fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x04", &[0xff; 10][..], nodes].concat()
}

#[test]
fn a_second_byte_that_looks_like_syntax_hides_no_move() {
    for (label, word) in
        [("shift_jis", "可能"), ("big5", "成功"), ("gbk", "乗"), ("shift_jis", "望"), ("iso-2022-jp", "望")]
    {
        let game = |own: &str| saved(&format!("(;PB[{word}]{own}SZ[15];B[hh]C[{word}];W[ii];B[aa])"), label);
        let declared = game(&format!("CA[{label}]"));
        for record in
            [only(&declared, ""), only(&declared, "koi8-r"), only(&game(""), label), only(&game("CA[UTF-8]"), label)]
        {
            assert_eq!((&*listed(&record), &*record.game.info.names[0]), ("h8 i7 a15", word), "{label}");
        }
        let unnamed = read(&game(""), "").remove(0);
        assert!(label == "iso-2022-jp" || unnamed.is_err_and(|error| error.contains("Some(Encoding)")), "{label}");
    }
}

#[test]
fn each_game_of_a_file_has_its_own_character_set() {
    let file = [saved("(;CA[gb2312]SZ[15]PB[林小舟])\n", "gbk"), "(;SZ[15]PB[林小舟])".into()].concat();
    let games: Vec<Record> = read(&file, "").into_iter().map(Result::unwrap).collect();
    assert!(games.len() == 2 && games.iter().all(|record| record.game.info.names[0] == "林小舟"));
    let misnamed = "(;CA[euc-kr]SZ[15]PB[林小舟];B[hh])".as_bytes();
    assert_eq!(only(misnamed, "").warnings[0].advice(), Some(Advice::Encoding));
    let corrected = only(misnamed, "utf-8");
    assert!(corrected.game.info.names[0] == "林小舟" && corrected.warnings[0].to_string().contains("not EUC-KR"));
    let xml = "<?xml version='1.0' encoding='windows-1251'?><game><black>Юля</black><board>h8</board></game>";
    assert_eq!(only(&saved(xml, "cp1251"), "").game.info.names[0], "Юля");
    let c5 = "{[C5][青松队][白桦队][后手胜][][];\r\nB(H,8);\r\nW(I,10);}";
    assert!(
        only(c5.as_bytes(), "utf-8") == only(&saved(c5, "gbk"), "")
            && only(c5.as_bytes(), "utf-8").game.info.result == "W+"
    );
}

#[test]
fn text_that_does_not_decode_is_left_out_with_all_that_may_be_garbled() {
    // In GBK, the label is also a character of UTF-8.
    let file = saved("(;SZ[15]PB[Ann]C[花月]LB[hh:直][ii:A];B[hh])", "gbk");
    let record = only(&file, "");
    assert!(tree(&record.game) == "LB[ii:A];B[hh])" && record.game.info.names[0] == "Ann");
    assert!(record.warnings[0].is_loss() && record.warnings[0].advice() == Some(Advice::Encoding));
    assert_eq!(tree(&only(&file, "cp936").game), "LB[hh:直][ii:A]C[花月];B[hh])");
    let psq = only(&saved("Piskvorky 15x15\n8,8,0\nJiří\nBob\n", "cp1250"), "");
    assert!(psq.game.info.names == ["", "Bob"] && psq.warnings[0].advice() == Some(Advice::Encoding));
    assert!(read(&saved("H8，J9，H6，K8", "gbk"), "")[0].as_ref().unwrap_err().contains("Some(Encoding)"));
}

#[test]
fn go_is_told_from_gomoku_in_gos_clothes() {
    for own in ["GM[1]SZ[15]KM[6.5]", "GM[1]SZ[19]KM[0]", "GM[5]", "GM[1]SZ[19]KM[7.5]RU[Renju]"] {
        assert_eq!(one(&format!("(;{own};B[aa];W[bb])"), Given::default()).unwrap().game.moves().len(), 2, "{own}");
    }
    for (go, sign) in [
        ("GM[1]SZ[19]KM[6.5];B[aa]", "komi"),
        ("SZ[15]RU[Japanese];B[aa]", "rules"),
        ("GM[1]SZ[9];B[ab];W[aa];B[ba]", "capture"),
        ("GM[1]SZ[19]HA[2]AB[dd][pp];W[aa]", "handicap"),
    ] {
        assert!(one(&format!("(;{go})"), Given::default()).unwrap_err().contains(sign), "{go}");
        assert!(one(&format!("(;{go})"), Given { rule: Some(Rule::Freestyle), ..Given::default() }).is_ok(), "{go}");
    }
    assert!(one("(;GM[11]SZ[15])", Given::default()).unwrap_err().contains("another game"));
    assert_eq!(one("(;SZ[15];B[hh];W[Resign])", Given::default()).unwrap().game.info.result, "B+R");
}

#[test]
fn a_library_keeps_its_labels_marks_passes_and_old_comments() {
    let nodes = b"\x00\x08root\0\0\x78\x0cone\x08two\r\nthree\0\0\x11\xc3\x00\x01far\0\x79\x91\x00\x01A\0\x00\x60ol\xe4\0\x69\x40";
    let record = only(&library(nodes), "");
    let expected = "C[root];B[hh]XS[1]LB[ab:far][ih:A]MA[ih]C[onetwothree](;W[ih];B[]C[old])(;W[ig]))";
    assert_eq!(tree(&record.game), expected);
    assert_eq!(record.game.comment(record.game.moves()[0].node), "one\ntwo\nthree");
    let again = only(&converted(&[&record.game], RecordFormat::Lib, "").0, "");
    assert_eq!(tree(&again.game), expected.replace("[ab:far][ih:A]", "[ih:A][ab:far]"));
    // The oldest have no root, and a saved position marks no leaf.
    assert_eq!(listed(&only(&library(b"\x78\x00\x79\x00"), "")), "h8 i8");
    let faulty_first = only(&library(b"\x78\x00\x78\xc0\x79\x40"), "");
    assert!(listed(&faulty_first) == "h8 i8" && faulty_first.warnings.iter().any(|warning| warning.is_loss()));
    for (nodes, cause) in
        [(&b"\x78\xc0"[..], "cut short"), (b"\x78\x48abc", "cut short"), (b"\x78\x00\x70\x40", "byte 22")]
    {
        assert!(read(&library(nodes), "")[0].as_ref().unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn games_share_their_moves_in_a_library_and_stones_become_moves() {
    let game = |text: &str| one(&format!("(;SZ[15]{text})"), Given::default()).unwrap().game;
    let (first, second) = (game("DT[2024];B[hh]C[花];W[ii]"), game("PB[Ann];B[hh]C[花](;C[b];W[jj])(;W[ii]C[c])"));
    let (bytes, left_out) = converted(&[&first, &second, &second], RecordFormat::Lib, "gbk");
    assert_eq!(tree(&only(&bytes, "gbk").game), ";B[hh]C[花b](;W[ii]C[c])(;W[jj]))");
    assert!(left_out.contains("names (2)") && left_out.contains("(DT)"), "{left_out}");
    let puzzle = game("AB[aa][bb][cc]AW[dd]PL[B];B[hh]");
    assert_eq!(only(&converted(&[&puzzle], RecordFormat::Lib, "").0, "").game.end(), puzzle.end());
    let mut converter = Converter::new(RecordFormat::Lib, "cp1251".parse().unwrap());
    assert!(converter.add(&Game::new(position("3x3"))).is_err());
    assert!(converter.add(&first).is_ok() && converter.finish().unwrap_err().to_string().contains("windows-1251"));
}

#[test]
fn playoks_seats_are_followed_through_a_swap() {
    let game = |turns| {
        format!("[Black \"a\"]\n[White \"b\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n1. h8 i8 2. g5 {turns}\n\n")
    };
    let file = [game("white 3. -- j7 1-0"), game("black\n3. j7 1-0"), game("j7")].concat();
    let games = read(file.as_bytes(), "").into_iter().map(Result::unwrap);
    let games: Vec<String> =
        games.map(|own| format!("{} {} {}", listed(&own), own.game.info.names[0], own.game.info.result)).collect();
    assert_eq!(games, ["h8 i8 g5 j7 a B+", "h8 i8 g5 j7 b W+", "h8 i8 g5 j7 a B+"]);
    assert!(write_sgf(&one(&game("black"), Given::default()).unwrap().game).contains("B[gk]SWAP[black]"));
}

#[test]
fn a_database_gives_its_rule_and_keeps_its_opening_words() {
    let rif = "<database><rule id='1' name='Swap2' category='2'/><rule id='2' name='Not gomoku' category='1'/>\
               <game id='7' rule='1' alt='j10,f6' swap='R'><move>h8</move></game><game id='9' rule='2'><move>h8 h8</move></game>\
               <game rule='2'><move/></game></database>";
    let games = read(rif.as_bytes(), "");
    let first = &games[0].as_ref().unwrap().game;
    assert!(first.start().rule() == Rule::Standard && tree(first).starts_with("ALT[j10,f6]SWAP[R]"));
    assert!(games[1].as_ref().unwrap_err().starts_with("id 9: move 2"));
    assert_eq!(games[2].as_ref().unwrap().game.start().rule(), Rule::Renju);
}

#[test]
fn small_formats_give_the_same_game_or_name_their_fault() {
    for text in [
        ",=[,,,889977,,,]",
        "15\n15\n3\n7 7\n6 8\n8 6",
        "My game: <https://gomocalc.com/#/h8i9g7>",
        "playok.com/p/?g=gm%2Bh8i9g7#2",
        "https://renju-note.com/#g:H8I9G7,c:1,p:A1A2",
        "h8、i9、g7。",
        "1. Black h8\n2. White i9\n\n3. Black g7\n1-0",
        "X: h8, O: i9, X: g7",
        "# see https://gomocalc.com/#/a1a2\nh8 i9 g7",
    ] {
        assert_eq!(one(text, Given::default()).map(|record| listed(&record)).as_deref(), Ok("h8 i9 g7"), "{text}");
    }
    for (text, cause) in [
        ("2019,Cup=[a,b,+,88990,?,-,]", "move 3"),
        ("15\n15\n3\n7 7\n6 8", "the 3 that it counts"),
        ("a\nb\n10,10,5\n20,3,5", "move 2"),
        ("{[C5][a][b];B(H,8);B(I,9)}", "twice running"),
        ("{[C5][a][b];B(H,8);W(I,9", "closing }"),
        ("https://www.playok.com/p/?g=gm148862421#38", "not fetched"),
        ("[GameType \"20,0\"]\n1. e4 e5", "gomoku"),
        ("X: a1\nO: b2\nX: c3 b1", "take turns"),
        ("X: a1\nO: b2\nc3 b1", "line 3"),
        ("7,7 8,8 7,8", "pairs of numbers"),
        ("[(1, 1), (0, 0), (2, 2)]", "pairs of numbers"),
        ("1. 7 7\n2. 8 8", "pairs of numbers"),
        ("[[[1,0,0],[0,0,0],[0,0,0]], [[0,0,0],[0,1,0],[0,0,0]]]", "planes"),
        ("array([[[1., 0.], [0., 0.]],\n [[0., 1.], [0., 0.]]], dtype=float32)", "planes"),
    ] {
        let read = one(text, Given::default()).map(|record| record.game.end().to_string());
        assert!(read.as_ref().is_err_and(|error| error.contains(cause)), "{text}\n=> {read:?}");
    }
}

#[test]
fn stones_keep_the_colour_that_they_are_labelled_with() {
    for text in [
        "O: b2\nX: a1\nO: c3",
        "1. O b2 2. X a1 3. O c3",
        "White: b2\nBlack: a1\nWhite: c3",
        "Ann (O): b2\nBob (X): a1\nAnn (O): c3",
        "W b2, B a1, W c3",
        "O goes first\nb2 a1 c3",
        "O = [b2, c3]\nX = [a1]",
        "Black stones: a1; white stones: b2, c3",
        "白：b2 c3\n\n黑：a1",
        "┌─┬─○\n│ │ │\n├─○─┤\n│ │ │\n●─┴─┘",
        "B\n..w\n.w.\nb..",
        "b,b,o,b,o,b,x,b,b,negative",
    ] {
        let end = one(text, on("3x3")).map(|record| record.game.end().stones().collect::<Vec<_>>());
        assert_eq!(end, Ok(position("2o/1o1/x2").stones().collect()), "{text}");
        assert_eq!(one(text, on("3x3")).unwrap().game.end().to_move(), Player::X, "{text}");
    }
    let inverted = one("https://renju-note.com/#g:B2A1,o:i,w:C3", Given::default()).unwrap();
    assert!(inverted.game.end().stones().eq(position("2o/1o1/x2").stones()));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_library_and_a_pos_are_read_back_whole(seed: u64, words in "[a-c é花:\\]\\\\]{1,4}(\n[a-c花\n]{0,3}b)?") {
        let (mut game, rng) = (Game::new(position("15x15")), &mut rng(seed));
        for step in 0..40 {
            let node = if step % 2 == 0 { game.last() } else { game.nodes().choose(rng).unwrap() };
            let action = game.position(node).legal_moves().choose(rng).filter(|_| step % 9 > 0).map_or(Action::Pass, Action::Stone);
            let new = game.follow(node, &[action]).unwrap();
            match step % 7 {
                1 => game.notes_mut(new).comment.clone_from(&words),
                2 if game.notes(new).properties.is_empty() => game.notes_mut(new).add("LB", format!("aa:{}", words.replace('\n', ""))),
                3 => game.promote(new),
                4 => game.remove(node),
                _ => {}
            }
            prop_assert_eq!(Some(game.last()), game.nodes().find(|&node| game.children(node).next().is_none()));
            prop_assert_eq!(game.end(), &game.position(game.last()));
        }
        let (bytes, left_out) = converted(&[&game], RecordFormat::Lib, "");
        prop_assert_eq!((tree(&only(&bytes, "").game), &*left_out), (tree(&game), ""));
        prop_assert_eq!(only(&converted(&[&game], RecordFormat::Pos, "").0, "").game.end().clone(), game.end().clone());
    }
}
