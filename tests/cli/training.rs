//! Resuming and sharding self-play, self-play with odd weights, and tuning.

use crate::harness::{INAROW, data, failure, output, run, scratch, sharded};

/// A weights file whose numbers repeat `pattern`.
fn write_weights(path: &str, pattern: &[i16]) {
    let mut bytes = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/weights-v2.bin")).unwrap();
    let (numbers, _) = bytes[58..].as_chunks_mut();
    numbers.iter_mut().zip(pattern.iter().cycle()).for_each(|(bytes, number)| *bytes = number.to_le_bytes());
    std::fs::write(path, bytes).unwrap();
}

#[test]
fn self_play_resumes_only_with_the_same_nodes_and_weights() {
    let (_folder, path) = scratch("games");
    for (name, number) in [("a", 1), ("copy", 1), ("b", 2)] {
        write_weights(&format!("{path}.{name}"), &[number]);
    }
    let command = |flags: &str| format!("train selfplay --board 7x7 --out {path} --resume {flags}");
    output(&command(&format!("--games 1 --nodes 100 --weights {path}.a")), "");
    let before = std::fs::read(&path).unwrap();
    assert!(failure(&command(&format!("--games 2 --nodes 101 --weights {path}.a"))).contains("--nodes 100"));
    assert!(failure(&command(&format!("--games 2 --nodes 100 --weights {path}.b"))).contains("--weights"));
    assert!(failure(&command("--games 2 --nodes 100")).contains("--weights"));
    assert_eq!(std::fs::read(&path).unwrap(), before);
    let resumed = run(&command(&format!("--games 2 --nodes 100 --weights {path}.copy")), "");
    assert!(resumed.status.success() && resumed.stderr.is_empty());
}

#[test]
fn games_that_do_not_record_their_settings_are_not_continued() {
    let (_folder, path) = scratch("games");
    std::fs::write(&path, data("selfplay-v1.jsonl")).unwrap();
    let refusal = failure(&format!("train selfplay --seed 103 --nodes 100 --games 4 --out {path} --resume"));
    assert!(refusal.contains("not recorded"), "{refusal}");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), data("selfplay-v1.jsonl"));
}

#[test]
fn a_fit_without_python_says_what_to_install_and_writes_nothing() {
    let (folder, path) = scratch("games");
    std::fs::write(&path, data("selfplay-v1.jsonl")).unwrap();
    let mut fit = std::process::Command::new(INAROW);
    let done = fit
        .args(["train", "fit", &path, "--out", "new"])
        .env("PATH", folder.path())
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(!done.status.success() && String::from_utf8(done.stderr).unwrap().contains("pip install torch=="));
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    for rate in ["0", "nan", "2"] {
        assert!(failure(&format!("train fit {path} --out {path}.new --rate {rate}")).contains("--rate must be"));
    }
    assert!(failure(&format!("train fit {path} --out {path}.new --architecture windows-33-32-32")).contains("32, 64"));
}

#[test]
fn self_play_uses_the_embedded_weights_unless_told_otherwise() {
    let (_folder, path) = scratch("games");
    let play = |name: &str, flags: &str| {
        output(&format!("train selfplay --board 9x9 --games 1 --nodes 100 --out {path}{name} {flags}"), "");
        std::fs::read_to_string(format!("{path}{name}")).unwrap()
    };
    let usual = play("usual", "");
    assert_eq!(
        usual,
        play("named", concat!("--weights '", env!("CARGO_MANIFEST_DIR"), "/src/eval/weights.safetensors'"))
    );
    assert_ne!(usual, play("untrained", "--untrained"));
}

#[test]
fn a_fit_refuses_a_leaf_that_no_search_could_have_met() {
    let (_folder, path) = scratch("games");
    let start = r#"{"version":1,"seed":1,"index":0,"board":"15x15x5","rule":"freestyle","opening":["a1","a2"],"turns":[["b1","b1",0]]"#;
    for (leaf, cause) in [
        (r#"1,["h8"]"#, "which the game does not have"),
        (r#"0,["a1"]"#, "a1"),
        (r#"0,["b1","b2","c1","c2","d1","d2","e1"]"#, "the game is over"),
    ] {
        std::fs::write(&path, format!("{start},\"leaves\":[[{leaf},\"h9\",0]]}}\n")).unwrap();
        let refusal = failure(&format!("train fit {path} --out {path}.new"));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn extreme_weights_do_not_panic_self_play() {
    let (_folder, path) = scratch("weights");
    let patterns: [&[i16]; 3] = [&[i16::MAX], &[i16::MIN], &[i16::MAX, i16::MIN, i16::MAX, 0, i16::MIN, 9, i16::MAX]];
    for (number, pattern) in patterns.into_iter().enumerate() {
        write_weights(&path, pattern);
        let flags = format!("--board 9x9 --nodes 200 --games 8 --weights {path} --out {path}{number}");
        assert!(output(&format!("train selfplay {flags}"), "").contains("8 games"));
    }
}

#[test]
fn swap2_adds_two_stones_if_neither_side_is_the_better() {
    let (_folder, path) = scratch("weights");
    // These weights find every position level.
    write_weights(&path, &[0]);
    let commands = "START 15\nINFO timeout_turn 600000\nINFO max_node 50000\nSWAP2BOARD\n0,0\n7,7\n14,13\nDONE\n";
    let answers = output(&format!("--set Seed=1 --set Weights={path}"), commands);
    assert_eq!(
        answers.lines().last().unwrap().split([' ', ',']).filter_map(|word| word.parse::<u8>().ok()).count(),
        4,
        "{answers}"
    );
}

#[test]
fn shards_of_self_play_on_other_hosts_add_up_to_the_whole() {
    let (folder, weights) = scratch("weights");
    write_weights(&weights, &[1, -2, 3]);
    let flags = "--board 7x7 --nodes 100 --games 5";
    let files = sharded(folder.path(), &format!("2 out -S mock -- train selfplay {flags} --weights weights"));
    output(&format!("train selfplay {flags} --weights {weights} --out {weights}.whole"), "");
    let games = |file: &str| -> Vec<String> {
        std::fs::read_to_string(folder.path().join(file)).unwrap().lines().map(str::to_owned).collect()
    };
    let (shards, whole): (Vec<_>, _) = (files.lines().map(games).collect(), games("weights.whole"));
    assert_eq!(shards.concat(), [0, 2, 4, 1, 3].map(|index| whole[index].clone()));
}

#[test]
fn tuning_goes_on_from_a_stored_run_with_the_same_conditions_only() {
    let (_folder, path) = scratch("steps");
    let stored = data("tuning-v1.jsonl");
    std::fs::write(&path, &stored).unwrap();
    let weights = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/weights-v2.bin");
    let command = |flags: &str| format!("train tune --board 9x9 --movetime 1 --out {path} --resume {flags}");
    assert!(failure(&command("--pairs 3")).contains("--weights b51e2054b4ca3eba"));
    assert!(failure(&command(&format!("--weights {weights} --seed 2"))).contains("--seed 1"));
    assert!(output(&command(&format!("--weights {weights} --pairs 2")), "").contains("razor_base: 96.517,"));
    output(&command(&format!("--weights {weights} --pairs 4 --threads 2")), "");
    let longer = std::fs::read_to_string(&path).unwrap();
    assert!(longer.starts_with(&*stored) && longer.lines().count() == 4);
    std::fs::write(&path, stored.replace(r#""razor_base":"#, r#""razor_base":-"#)).unwrap();
    assert!(failure(&command(&format!("--weights {weights}"))).contains("razor_base is -"));
}
