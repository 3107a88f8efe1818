//! Fitting, and the loop around it. These need PyTorch, so `scripts/trainer-tests.sh` runs them.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use crate::harness::{Engine, INAROW, data, failure, field, output, run, scratch, spawn, words};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// For a value, a move's score and a doubt, in the engine's units: 0.04, 0.125 and 0.05 in log-odds.
const ROUNDING_ERRORS: [f64; 3] = [8.0, 16.0, 1.6];

/// What a fit says on stderr.
fn fit(arguments: &str) -> String {
    let done = run(&format!("train fit {arguments}"), "");
    let log = String::from_utf8(done.stderr).unwrap();
    assert!(done.status.success(), "{log}");
    log
}

fn numbers_after(text: &str, words: &str) -> Vec<f64> {
    text.split(words).skip(1).map(|rest| rest.split([' ', ',', '\n']).next().unwrap().parse().unwrap()).collect()
}

fn assert_same_arithmetic(log: &str) {
    let (errors, sizes) = (numbers_after(log.lines().last().unwrap(), " by "), numbers_after(log, "up to "));
    for (index, allowed) in ROUNDING_ERRORS.into_iter().enumerate() {
        assert!(errors[index] < allowed, "{log}");
        assert!(sizes[index] > 20.0 * allowed, "the numbers are too small to judge: {log}");
    }
}

/// Of one position, under each rule.
fn values(weights: &str) -> [String; 5] {
    let mut engine = Engine::start(&format!("setoption name Board value 15x15;setoption name Weights value {weights}"));
    ["freestyle", "standard", "renju", "caro", "caro-exact"].map(|rule| {
        engine.send(&format!("setoption name Rule value {rule};position startpos moves h8 h9 i9 g7 i7"));
        field(&engine.go("depth 1").0, "value").unwrap().to_owned()
    })
}

#[test]
#[ignore = "needs PyTorch"]
fn a_wide_network_learns_repeatably_and_the_engine_computes_what_the_trainer_does() {
    let (_folder, path) = scratch("run");
    let play = |name: &str, extra: &str| {
        output(&format!("train selfplay --board 9x9 --rule renju --nodes 200 --seed 3 --out {path}{name} {extra}"), "")
    };
    play("a", "--games 60 --threads 2");
    play("b", "--games 10");
    play("b", "--games 60 --resume");
    let [log, _] = ["a", "b"]
        .map(|name| fit(&format!("{path}{name} --epochs 3 --architecture windows-64-96-64 --out {path}{name}.new")));
    assert!(std::fs::read(format!("{path}a.new")).unwrap() == std::fs::read(format!("{path}b.new")).unwrap());
    for losses in ["value loss ", "policy loss "].map(|words| numbers_after(&log, words)) {
        assert!(losses[2] < 0.9 * losses[0], "{log}");
    }
    assert_same_arithmetic(&log);
    assert_ne!(values(&format!("{path}a.new")), values("<empty>"));
}

#[test]
#[ignore = "needs PyTorch"]
fn a_fit_from_other_weights_changes_only_the_rules_that_have_games_unless_it_spreads() {
    let (_folder, path) = scratch("g");
    // These games are of version 1. Their file has the name of a book's journal.
    let games = data("selfplay-v1.jsonl").replace("freestyle", "caro");
    std::fs::write(format!("{path}.partial"), &games).unwrap();
    let command = format!("{path}.partial --epochs 1 --from {ROOT}/src/eval/weights.safetensors --out {path}");
    assert_same_arithmetic(&fit(&command));
    let (old, new) = (values("<empty>"), values(&path));
    assert!(new[..3] == old[..3] && new[3] != old[3] && new[4] != old[4], "{old:?} {new:?}");
    assert!(failure(&format!("train fit {command} --spread")).contains("--force"));
    fit(&format!("{command} --spread --force"));
    let spread = values(&path);
    assert!(spread[..3].iter().zip(&old).all(|(new, old)| new != old) && spread[3] == new[3], "{spread:?}");
    assert_eq!(std::fs::read_to_string(format!("{path}.partial")).unwrap(), games);
}

#[test]
#[ignore = "needs PyTorch"]
fn a_fit_of_the_embedded_weights_to_a_few_games_forgets_nothing_unless_its_rate_is_high() {
    let (_folder, path) = scratch("games");
    output(&format!("train selfplay --games 200 --nodes 300 --threads 2 --out {path}"), "");
    let policy_loss_ratio = |flags: &str| {
        let log = fit(&format!("{path} --epochs 1 --from {ROOT}/src/eval/weights.safetensors {flags}"));
        let losses = numbers_after(&log.replace(';', ","), "held out ");
        losses[3] / losses[1]
    };
    let [usual, high] =
        [format!("--out {path}.a"), format!("--out {path}.b --rate 0.0027")].map(|flags| policy_loss_ratio(&flags));
    assert!(usual < 1.0 && high > 1.0, "{usual} {high}");
}

#[test]
#[ignore = "needs PyTorch"]
fn a_fit_of_tables_only_learns_nothing_else() {
    let (_folder, path) = scratch("tables");
    fit(&format!("{ROOT}/tests/data/selfplay-v1.jsonl --epochs 2 --tables-only --out {path}"));
    let bytes = std::fs::read(path).unwrap();
    let tensors = safetensors::SafeTensors::deserialize(&bytes).unwrap();
    let is_zero = |name| tensors.tensor(&format!("0.{name}")).unwrap().data().iter().all(|&byte| byte == 0);
    assert_eq!(["cell_rows", "move_tables"].map(is_zero), [false; 2]);
    assert_eq!(["line_parts", "kind_bias", "doubt_bias", "layer_weights", "move_rows"].map(is_zero), [true; 5]);
}

#[test]
#[ignore = "needs PyTorch"]
fn a_file_that_appears_during_the_work_is_kept_and_so_is_the_work() {
    let (_folder, path) = scratch("weights");
    assert!(Command::new("mkfifo").arg(format!("{path}.pipe")).status().unwrap().success());
    let call = words(&format!("train fit {path}.pipe --out {path} --epochs 1 --tables-only"));
    let mut fit = spawn(INAROW, &call.iter().map(String::as_str).collect::<Vec<_>>());
    // The pipe opens once the fit has checked the name and wants its games.
    let mut pipe = std::fs::File::options().write(true).open(format!("{path}.pipe")).unwrap();
    std::fs::write(&path, "another run's").unwrap();
    pipe.write_all(data("selfplay-v1.jsonl").as_bytes()).unwrap();
    drop(pipe);
    let last = BufReader::new(fit.stderr.take().unwrap()).lines().map(Result::unwrap).last().unwrap();
    assert!(!fit.wait().unwrap().success() && std::fs::read(&path).unwrap() == b"another run's");
    assert_ne!(values(last.split_once("the result is in ").unwrap().1), values("<empty>"));
}

#[test]
#[ignore = "needs PyTorch"]
fn the_loop_adopts_only_what_wins_its_match_and_goes_on_where_it_stopped() {
    let (_folder, path) = scratch("loop");
    let train = |flags: &str| {
        let arguments = words(&format!("{path} 1 1 --rules caro --nodes 100 {flags}"));
        Command::new(format!("{ROOT}/scripts/train.sh")).args(arguments).env("INAROW", INAROW).output().unwrap()
    };
    let read = |name: &str| std::fs::read(format!("{path}/{name}")).unwrap();
    assert!(train("--rounds 1").status.success());
    let first = read("weights.bin");
    assert!(train("--rounds 2").status.success() && read("round-1/caro/new.safetensors") == first);
    let verdicts = String::from_utf8(read("verdicts.txt")).unwrap();
    let [wins, losses] = [" +", " -"].map(|sign| numbers_after(&verdicts, sign)[0]);
    let best = if wins > losses { read("round-2/caro/new.safetensors") } else { first };
    assert!(verdicts.lines().count() == 2 && wins + losses > 0.0 && read("weights.bin") == best, "{verdicts}");

    assert!(!train(&format!("--rounds 2 --from {ROOT}/tests/data/weights-v2.bin")).status.success());
    std::fs::write(format!("{path}/weights.bin"), "mine").unwrap();
    assert!(!train("--rounds 3").status.success() && read("weights.bin") == b"mine");
}
