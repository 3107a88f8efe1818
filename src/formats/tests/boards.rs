use proptest::prelude::*;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::harness::{all, on, one};
use crate::formats::{Advice, Given};
use crate::game::testing::{position, random_position, rng, seeded};
use crate::game::{Board, Cell, Diagram, Player, Position, Rule};

/// Names every text that is not read as `expected`.
fn assert_all_read(expected: &str, given: Given, texts: &[&str]) {
    let read = |text: &&str| one(text, given).map(|record| record.game.end().to_string());
    let wrong = texts.iter().filter(|text| read(text) != Ok(position(expected).to_string()));
    let wrong: Vec<String> = wrong.map(|text| format!("{text}\n=> {:?}\n", read(text))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_frame_and_separator_reads_alike() {
    let texts = [
        "o | x | o\nx |   | x\n | o |",
        "\n  O | X | O\n ---+---+---\n  X |   | X\n ---+---+---\n    | O\n\n",
        "o\tx\to\nx\t\tx\n\to",
        "o,x,o\nx,,x\n,o,",
        "o,x,o,\nx,,x,\n,o,,",
        "sep=;\n\"o\";\"x\";\"o\"\nx;;x\n;o;",
        "oxo\nx.x\n_o-",
        "oxo\rx.x\r.o\r",
        "\to x o\n\tx . x\n\t. o .",
        "o x o\n\nx . x\n\n. o .",
        "    oxo\n    x x\n     o",
        "o   x   o\nx       x\n    o",
        "+---+---+---+\n| o | x | o |\n+---+---+---+\n| x |   | x |\n+---+---+---+\n|   | o |   |\n+---+---+---+",
        "| o | x | o |\n|---|---|---|\n| x | - | x |\n|   | o |",
        "| | | |\n|:-:|:-:|:-:|\n|**o**|x|o|\n|x| |x|\n| |o| |",
        "| | | |\n|-|-|-|\n|o|x|o|\n|x| |x|\n| |o| |",
        "|   | 1 | 2 | 3 |\n|---|---|---|---|\n| A | o | x | o |\n| B | x |   | x |\n| C |   | o |   |",
        "| Col 1 | Col 2 | Col 3 |\n|---|---|---|\n| o | x | o |\n| x |   | x |\n|   | o |   |",
        "o │ x │ o\n──┼───┼──\nx │   │ x\n──┼───┼──\n  │ o │",
        "┌───┬───┬───┐\n│ o │ x │ o │\n├───┼───┼───┤\n│ x │   │ x │\n├───┼───┼───┤\n│   │ o │   │\n└───┴───┴───┘",
        "o | x | o\n---------\nx |   | x\n---------\n  | o |",
        "o|x|o\n-+-+-\nx| |x\n-+-+-\n |o| ",
        "o|x|o\n-|-|-\nx| |x\n-|-|-\n |o| ",
        "o x o\n- - -\nx . x\n- - -\n. o .",
        "|o|x|o\n|x| |x\n| |o| ",
        "o|x|o|\nx| |x|\n |o| |",
        "|o||x||o|\n|x|| ||x|\n| ||o|| |",
        "o || x || o\nx ||   || x\n  || o ||  ",
        "_o_|_x_|_o_\n_x_|___|_x_\n   | o |",
        "   |   |\n o | x | o\n___|___|___\n   |   |\n x |   | x\n___|___|___\n   |   |\n   | o |\n   |   |",
        "---------\n| O X O |\n| X   X |\n|   O   |\n---------",
        "---------\n| O X O |\n| X _ X |\n| _ O _ |\n---------",
        "(o)(x)(o)\n(x)( )(x)\n( )(o)( )",
        "[o] [x] [o]\n[x] [] [x]\n[] [o] []",
        "  3  o  x  o\n  2  x  .  x\n  1  . (o) .\n     a  b  c",
        "  0 1 2\n0 o x o\n1 x . x\n2 . o .",
        "  a b c\n1 o x o\n2 x   x\n3   o",
        "   1   2   3\nA  o | x | o\n  ---+---+---\nB  x |   | x\n  ---+---+---\nC    | o |",
        "1 | o | x | o\n2 | x |   | x\n3 |   | o |",
        "3 o x o 3\n2 x . x 2\n1 . o . 1",
        ",0,1,2\n0,o,x,o\n1,x,,x\n2,,o,",
        "> o x o\n> x . x\n> . o .",
        "\u{1b}[36mo\u{1b}[0m x o\nx . x\n. o .",
        "Exercise 2 (10 points)\n\n```text\no x o  # top row\nx . x\n. o .\n```\nWho wins?",
        "Q1\n=====\noxo\n# the middle\nx#x\n#o#",
        "oxo|x.x|.o.",
        "X: Ann\nO: Bob\n2024-05-01\n3x3\noxo\nx.x\n.o.",
        "Row 1: O X O\nRow 2: X . X\nRow 3: . O .",
        "Board: O X O\n       X . X\n       . O .",
        "board = \"OXOX X O \";",
        "[ o ] [ x ] [ o ]\n[ x ] [   ] [ x ]\n[   ] [ o ] [   ]",
        "{o}{x}{o}\n{x}{ }{x}\n{ }{o}{ }",
        "\"oxo\",\n\"x x\",\n\" o \"",
        "0: [2, 1, 2]\n1: [1, 0, 1]\n2: [0, 2, 0]",
        "o x o / x . x / . o .",
        "\"oxo\\nx x\\n o \"",
    ];
    assert_all_read("oxo/x.x/.o. x", Given::default(), &texts);
    assert_all_read("oxo/x.x/.o. x", on("3x3"), &texts);
}

#[test]
fn every_kind_of_cell_and_list_reads_alike() {
    let texts = [
        "⭕️❌⭕️\n❌⬜️❌\n⬜️⭕️⬜️",
        "⭕ ✖️ ⭕\n✖️ ⬛ ✖️\n⬛ ⭕ ⬛",
        "⭕❌⭕\n❌5️⃣❌\n7️⃣⭕9️⃣",
        ":o::x::o:\n:x::white_large_square::x:\n:white_large_square::o::white_large_square:",
        "○ ● ○\n● + ●\n· ○ ·",
        "W B W\nB . B\n. W .",
        "o,x,o,x,b,x,b,o,b",
        "2 1 2\n1 0 1\n0 2 0",
        "212\n101\n020",
        "212101020",
        "-1  1 -1\n 1  0  1\n 0 -1  0",
        "   0  1  2\n0  2  1  2\n1  1  0  1\n2  0  2  0",
        "o|x|o\nx|4|x\n6|o|8",
        "o|x|o\nx|5|x\n1|o|3",
        "oxox5x7o9",
        "oxox.x.o.",
        "oxo x.x .o.",
        "oxox x o ",
        "board = [\n  ['O', 'X', 'O'],  # top\n  ['X', None, 'X'],\n  [None, 'O', None],\n]",
        "const squares = [\"O\",\"X\",\"O\",\"X\",null,\"X\",null,\"O\",null];",
        "let b = ['o', 'x', 'o',\n         'x', '', 'x',\n         '', 'o', ''];",
        "{\"board\": [[\"o\",\"x\",\"o\"],[\"x\",\"\",\"x\"],[\"\",\"o\",\"\"]]}",
        "[\n [\n  2,\n  1,\n  2\n ],\n [\n  1,\n  0,\n  1\n ],\n [\n  0,\n  2,\n  0\n ]\n]",
        "array([[-1.,  1., -1.],\n       [ 1.,  0.,  1.],\n       [ 0., -1.,  0.]], dtype=float32)",
        "[[-1  1 -1]\n [ 1  0  1]\n [ 0 -1  0]]",
        "[['O' 'X' 'O']\n ['X' ' ' 'X']\n [' ' 'O' ' ']]",
        "(('O','X','O'),('X',' ','X'),(' ','O',' '))",
        "['O', 'X', 'O']\n['X', ' ', 'X']\n[' ', 'O', ' ']",
        "[\"oxo\", \"x x\", \" o \"]",
        "[['O', 'X', 'O'], ['X', 0, 'X'], [0, 'O', 0]]",
        "# a sheet\nposition fen oxo/x1x/3 o moves b1",
    ];
    assert_all_read("oxo/x.x/.o. x", Given::default(), &texts);
}

#[test]
fn blank_rows_and_columns_count() {
    let texts = [
        " | | \n |x| \n | | ",
        "\t\t\n\tx\t\n\t\t",
        ",,\n,x\n,,",
        "---\n-x-\n---",
        "_ _ _\n_ x _\n_ _ _",
        "- | - | -\n- | x | -\n- | - | -",
        "| | | |\n| |x| |\n| | | |",
        "| | | |\n|---|---|---|\n| |x| |\n| | | |",
        "| | | |\n|---|---|---|\n| | | |\n| |x| |\n| | | |",
        "___|___|___\n___|_x_|___\n   |   |",
        "   \n x \n   ",
        "1 | 2 | 3\n4 | x | 6\n7 | 8 | 9",
        "0 0 0\n0 1 0\n0 0 0",
    ];
    assert_all_read("3/1x1/3", Given::default(), &texts);
    assert_all_read(
        "3/3/3",
        Given::default(),
        &["---\n---\n---", "1 2 3\n4 5 6\n7 8 9", "3x3", "Empty\n...\n...\n..."],
    );
    assert_all_read("x1o/3/o1x", Given::default(), &["x o\n   \no x", "x   o\n\no   x"]);
    assert_all_read(".xo/3/3", Given::default(), &["0 1 2\n0 0 0\n0 0 0"]);
}

#[test]
fn the_side_to_move_is_heard_on_any_line() {
    let texts = [
        "O to move\noxo\nx.x\n.o.",
        "oxo\nx.x   O to play\n.o.",
        "o|x|o\nx| |x\n |o|   (O's turn)",
        "oxo\nx.x\n.o.\n\nNext player: O",
        "1. O to move\noxo\nx.x\n.o.",
        "oxo // turn: o\nx.x\n.o.",
        "{\"board\": [2,1,2,1,0,1,0,2,0], \"to_move\": \"O\"}",
        "oxox.x.o. o",
        "oxo/x.x/.o.\nWhite to move",
    ];
    assert_all_read("oxo/x.x/.o. o", Given::default(), &texts);
    assert!(texts.iter().all(|text| !one(text, Given::default()).unwrap().is_side_assumed));
}

#[test]
fn what_is_faulty_or_ambiguous_is_refused_with_its_cause() {
    for (text, cause) in [
        ("\no|x|o\nx|0|x\n||", "line 3 holds '0'"),
        ("xox\n.q.\n...", "line 2 holds 'q'"),
        ("x | o | x\nx | bar | o\n | | ", "line 2 holds 'bar'"),
        ("x o x top\n. o .\n. . .", "line 1"),
        ("x|o|x\n4|o|7\n7|8|9", "line 2 holds '4'"),
        ("1 -1 0\n0 2 0\n0 0 0", "line 2 holds '2'"),
        ("xox\n o", "Some(Board("),
        ("x o\no x\nx o", "may be"),
        ("o x o\n\nx   x\n\n  o", "Board([[5, 5], [3, 3]])"),
        ("x o x    x o x\n. o .    . o .\n. . .    . x .", "side by side"),
        ("x | o |          x | o | x\n  | o | x          | o |\n  |   |            |   |", "side by side"),
        ("xox.o....\nxox.o..x.", "[2, 9]"),
        ("X to move\nxo.\n...\n...\nO to move", "Some(ToMove("),
        ("xo.\n...\n...\n\nxo.\nx..\n...", "2 boards"),
        ("Before\nxo.\n...\n...\nAfter\nxo.\nx..\n...", "2 boards"),
        ("[[1,0,0],[0,0,0],[0,0,0]]\n[[1,2,0],[0,0,0],[0,0,0]]", "2 boards"),
        ("x..\n...\n...\nfen 3 3 3 2x/3/3 o 1", "2 boards"),
        ("xox\n.o.\n...\nxox\n.o.\nx..", "two boards"),
        (" x | o | x\n   |   |\n   | o |\n   |   |\n x |   |", "padding"),
        ("xox\n.o.\n...\n(o)", "[4, 3]"),
        ("#####\n#xox#\n#.o.#\n#...#\n#####", "'#' fills a column"),
        ("- x o x\n- . o .\n- . . .", "'-' fills a column"),
        ("[[True, False, None], [None, None, None], [None, None, None]]", "'True'"),
        ("2,0,0,1\n1,0,0,2\n0,0,0,0", "[3, 4]"),
        ("just words", "no board"),
        ("", "no board"),
    ] {
        let read = one(text, Given::default()).map(|record| record.game.end().to_string());
        assert!(read.as_ref().is_err_and(|error| error.contains(cause)), "{text}\n=> {read:?}");
    }
}

#[test]
fn another_shape_is_read_with_a_warning_and_the_flag_settles_it() {
    let oblong = one("x...\n..o.\n....", Given::default()).unwrap();
    assert!(oblong.game.end() == &position("x.../..o./....") && oblong.warnings[0].advice() == Some(Advice::ANY_BOARD));
    assert_all_read("x.../..o./....", on("3x4"), &["x   \n  o \n    ", "x,,,\n,,o,\n,,,\n,,,\n,,,", "x|\n | |o\n |"]);
    assert_all_read("..x./..../...x o", Given { to_move: Some(Player::O), ..Given::default() }, &["||x|\n|||\n|||x"]);
    assert_all_read("xo..x../.....o./.......", Given::default(), &["xo..x..\n.....o.\n......."]);
    assert!(one(",,\nx,,\n,o,\n,,", on("3x3")).unwrap_err().contains("may be"));
}

#[test]
fn each_of_two_boards_keeps_its_own_words() {
    let boards = all("O to move\nxo.\n...\n...\n\nX to move\nxo.\n...\n...", Given::default());
    assert_eq!(
        boards.iter().map(|board| board.as_ref().unwrap().game.end().to_move()).collect::<Vec<_>>(),
        [Player::O, Player::X]
    );
}

#[test]
fn one_row_is_a_square_except_as_an_argument() {
    let read = |text, given| one(text, Given { is_argument: true, ..given }).unwrap();
    let row = read("xox.o....", Given::default());
    assert!(row.game.end().board().rows() == 1 && row.warnings[0].advice() == Some(Advice::Board(vec![[3, 3]])));
    assert_eq!(read("xox.o....", on("3x3")).game.end(), &position("xox/.o./..."));
    assert_eq!(read("xo.......x......", on("4x4x3")).game.end(), &position("4 4 3 xo../..../.x../...."));
    assert_all_read("1 9 3 xox.o....", Given::default(), &["1 9 3 xox.o.... x"]);
}

/// The position in one of many styles, picked at random.
fn printed(position: &Position, rng: &mut impl Rng) -> String {
    let board = position.board();
    let alphabets = [
        ["x", "o", "."],
        ["X", "O", " "],
        ["X", "O", "-"],
        ["x", "o", "_"],
        ["❌", "⭕", "⬜"],
        ["1", "2", "0"],
        ["1", "-1", "0"],
    ];
    let frames = [
        ("", "", ""),
        ("", " ", ""),
        ("", "|", ""),
        (" ", " | ", " "),
        ("| ", " | ", " |"),
        ("|", "|", "|"),
        ("| ", " || ", " |"),
        ("[", "][", "]"),
        ("", ",", ""),
        ("", "\t", ""),
        ("['", "', '", "']"),
    ];
    let (marks, (left, between, right)) = (alphabets.choose(rng).unwrap(), frames.choose(rng).unwrap());
    let rule = *["\n", "\n", "\n---+---+---\n", "\n=====\n"].choose(rng).unwrap();
    let is_trimmed = rng.random_bool(0.5);
    let row = |row| {
        let mark = |column| marks[position.stone(Cell::new(column, row)).map_or(2, Player::index)];
        let text = format!("{left}{}{right}", (0..board.columns()).map(mark).collect::<Vec<_>>().join(between));
        if is_trimmed { text.trim_end_matches(' ').to_owned() } else { text }
    };
    let title = ["", "My board\n", "# Exercise 1\n"].choose(rng).unwrap();
    format!("{title}{}\n", (0..board.rows()).rev().map(row).collect::<Vec<_>>().join(rule))
}

fn any_position(rows: usize, columns: usize, rule: Rule, rng: &mut impl Rng) -> Position {
    let board = Board::new(rows, columns, None).unwrap();
    random_position(board, rule, board.area() - rng.random_range(0..board.area().min(20) - 2), rng)
}

#[test]
fn a_printed_board_is_read_rightly_or_not_in_silence() {
    let rng = &mut rng(1);
    let faults = (0..3000).filter_map(|_| {
        let rows = rng.random_range(3..7);
        let columns = if rng.random_bool(0.6) { rows } else { rng.random_range(3..7) };
        let position = any_position(rows, columns, Rule::Freestyle, rng);
        let text = printed(&position, rng);
        let shows_blanks = text.contains(['.', '0', '⬜', '|', ',', '[']);
        let is_plain = rows == columns && shows_blanks;
        let read = one(&text, Given { to_move: Some(position.to_move()), ..Given::default() });
        // Nothing can show a row or column of spaces that an editor has trimmed away.
        let is_sound = match &read {
            Ok(record) => record.game.end() == &position || !shows_blanks || !is_plain && !record.warnings.is_empty(),
            Err(_) => !is_plain,
        };
        (!is_sound).then(|| format!("{text}=> {:?}\n", read.map(|record| record.game.end().to_string())))
    });
    let faults: Vec<String> = faults.take(12).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn our_own_diagram_is_read_back(seed: u64, rows in 5..=26_usize, columns in 5..=26_usize) {
        let position = any_position(rows, columns, Rule::Renju, &mut rng(seed));
        let last = position.stones().next().map(|stone| stone.0);
        let diagram = Diagram::new(&position).last_move(last).lines().join("\n");
        let text = format!("{diagram}\n5 in a row, renju: {} to move\nfen {position}\n", position.to_move());
        prop_assert_eq!(one(&text, Given::default()).map(|record| record.game.end().clone()), Ok(position), "{}", text);
    }
}
