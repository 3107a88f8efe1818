use crate::formats::{ReadError, opening, openings};
use crate::game::Position;
use crate::game::testing::position;

fn first(text: &str, board: &str) -> Result<Position, ReadError> {
    let empty = position(board);
    Ok(opening(&openings(text.as_bytes(), &empty)?[0], &empty)?.position().clone())
}

#[test]
fn every_spelling_gives_the_same_opening() {
    let expected = position("5 5 5 5/3o1/2x2/5/5 x");
    for text in [
        "c3 d4",
        "C3D4",
        "\u{feff}# title\r\n\r\nc3, d4 // why\r\n",
        "1. c3 d4",
        "0,0, 1,-1",
        "0,0,1,-1\r",
        "\"c3\",\"d4\"",
        "; note\n5/3O1/2X2/5/5",
        "position fen 5/5/2x2/5/5 o moves d4",
        "startpos moves c3 d4",
        "(;GM[4]SZ[5];B[cc];W[db])",
        "Piskvorky 5x5, 11:11, 0\n3,3,0\n4,2,0\n",
        ".....\n...o.\n..x..\n.....\n.....",
    ] {
        assert_eq!(first(text, "5x5"), Ok(expected.clone()), "{text:?}");
    }
}

#[test]
fn a_bad_line_is_named_by_its_number() {
    for (line, cause) in [
        ("a1 a1", "taken"),
        ("a1 zz", "'zz'"),
        ("0,0, 1", "'1'"),
        ("9,9", "off the"),
        ("4/4/4/4", "4x4x4"),
        ("a1a2b1b2c1", "over"),
    ] {
        let error = first(&format!("b2\n\n{line}"), "3x3").unwrap_err().to_string();
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{error}");
    }
    assert!(first("3/1x1/3\na1 zz", "3x3").unwrap_err().to_string().starts_with("line 2: "));
    assert!(first("(;SZ[3];B[aa])(;SZ[3];B[];W[aa])", "3x3").unwrap_err().to_string().starts_with("game 2: "));
}
