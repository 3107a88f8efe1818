//! `inarow grade`.

use crate::harness::{INAROW, failure, json, output};

#[test]
fn perfect_play_is_unbeatable_and_a_shallow_search_is_not() {
    let perfect = json("grade --json --engine option.Search=alphabeta depth=9");
    assert!(perfect["mistakes"] == 0 && perfect["beaten_by"].is_null() && perfect["positions"].as_u64() > Some(100));
    let shallow = json("grade --json --engine option.Search=alphabeta option.Eval=outcome depth=2");
    let game: Vec<&str> = shallow["beaten_by"].as_array().unwrap().iter().map(|cell| cell.as_str().unwrap()).collect();
    assert_eq!(output("", format!("position startpos moves {}\nquery result", game.join(" "))), "response p1win\n");
    assert!(shallow["consistent"] == true && shallow["losing_move"]["after"] == "loss");
}

#[test]
fn an_engine_that_uses_chance_is_found_out() {
    assert!(output("grade --engine option.Search=random", "").contains("Its answers vary"));
}

#[test]
fn a_brain_gets_a_sample_of_a_large_board() {
    let graded =
        |engine: &str| json(&format!("grade --board 9x9 --rule renju --positions 12 --json --engine {engine}"));
    let brain = graded(&format!("cmd={INAROW} protocol=gomocup nodes=3000"));
    assert!(brain["exhaustive"] == false && brain["positions"] == 12);
    assert!(graded("option.Search=random")["interval"][1].as_f64() < brain["kept"].as_f64());
}

#[test]
fn a_fault_is_an_error_that_names_its_cause() {
    assert!(failure("grade --board 5x5 --exhaustive --engine").contains("at most 16 cells"));
    assert!(failure("grade --positions 0 --engine").contains("expected 1 to 100000"));
    assert!(failure("grade --engine cmd=no-such-program").contains("cannot start no-such-program"));
    #[cfg(unix)]
    for (habit, cause) in [("illegal", "z26 is off the"), ("crash", "my own bug")] {
        let (_folder, pids) = crate::harness::scratch("pids");
        let mock = format!("{}/tests/mock-engine.sh", env!("CARGO_MANIFEST_DIR"));
        let error = failure(&format!("grade --engine cmd=sh 'args={mock} {habit} {pids}'"));
        assert!(error.contains("3 3 3 3/3/3 x 1") && error.contains(cause), "{error}");
    }
}
