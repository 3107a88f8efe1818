//! `bench`, `solve`, `play`, and the engine's own flags.

use crate::harness::{failure, output};

/// Changes whenever a search or the weights do. Update it in the same commit, on purpose.
const BENCH_NODES: &str = "786735";

#[test]
fn bench_visits_the_pinned_number_of_nodes() {
    assert_eq!(output("bench", "").lines().last().unwrap().split(' ').next(), Some(BENCH_NODES));
}

#[test]
fn flags_set_the_board_and_options() {
    assert_eq!(
        output("--board 2x3x2 --set rule=standard --force-utf8", "position fen x.x/... x\nquery legal\n"),
        "response b2 a1 b1 c1\n"
    );
    assert!(failure("--set Hash=0").contains("Hash") && failure("--board 0x3").contains("side of 0"));
}

#[test]
fn solve_ends_with_the_result() {
    let result = |arguments: &str| {
        output(&format!("solve {arguments}"), "").lines().last().unwrap().split(' ').next().unwrap().to_owned()
    };
    let cases =
        ["4x4x3", "5x5x4 --threads 2", "'xx./x../oo. o'", "3x3 --moves b2 b1 a1", "xxx/oo./... o", "8x8x5 --nodes 100"];
    assert_eq!(cases.map(result), ["win", "draw", "win", "loss", "loss", "unknown"]);
    assert!(failure("solve 30x30").contains("30") && failure("solve 4x4 --rule renju").contains("K = 5"));
}

#[test]
fn solve_maps_the_result_of_every_move() {
    assert!(output("solve x../.../... --map", "").starts_with("  3  x  L  L\n  2  L  D  L\n  1  L  L  L\n"));
}

#[test]
fn a_person_can_mistype_undo_ask_for_help_lose_and_play_again() {
    crate::harness::despite_stalls(|| {
        let text = output(
            "play --level full --movetime 60000",
            "undo\nz9\nhnit\nb1\nb1\nundo\nhint\nvalues\nb1\nb3\na2\nc2\nrematch\nswap\n",
        );
        let mut rest = text.as_str();
        for expected in [
            "nothing to take back",
            "z9 is off",
            "did you mean 'hint'",
            "inarow plays",
            "b1 is taken",
            "keeps the draw",
            " 0  0  0",
            "[o]",
            "inarow wins.",
            "You are x.",
            "You are o.",
            "(x)",
            "Goodbye.",
        ] {
            rest = rest.split_once(expected).unwrap_or_else(|| panic!("no {expected:?} in order in {text}")).1;
        }
        assert!(!text.contains('\u{1b}'), "colour on a pipe");
    });
}
