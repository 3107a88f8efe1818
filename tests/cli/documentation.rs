//! The examples in the documents are real.

use crate::harness::{Engine, output};

fn document(name: &str) -> String {
    std::fs::read_to_string(format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn blocks(text: &str, kind: &str) -> Vec<String> {
    text.split(&format!("```{kind}\n")).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

/// Equal but for the figures that depend on the clock.
fn same(found: &str, shown: &str) -> bool {
    let steady = |line: &str| {
        let words: Vec<&str> = line.split(' ').collect();
        let is_timing = |index: usize| index > 0 && ["nps", "time"].contains(&words[index - 1]);
        (0..words.len()).filter(|&index| !is_timing(index)).map(|index| words[index].to_owned()).collect::<Vec<_>>()
    };
    steady(found) == steady(shown)
}

/// `>` marks what is typed, and `...` stands for any lines.
#[test]
fn every_dialogue_runs_as_shown() {
    let dialogues =
        blocks(&(document("protocol.md") + &document("README.md") + &document("docs/openings.md")), "dialogue");
    assert!(dialogues.len() >= 8);
    for dialogue in dialogues {
        let (mut engine, mut skips) = (Engine::start(""), false);
        for line in dialogue.lines() {
            match line.strip_prefix("> ") {
                Some(command) => engine.send(command),
                None if line == "..." => skips = true,
                None => {
                    let mut found = engine.line();
                    while skips && !same(&found, line) && !found.starts_with("bestmove") {
                        found = engine.line();
                    }
                    assert!(same(&found, line), "found {found:?} for {line:?} in\n{dialogue}");
                    skips = false;
                }
            }
        }
    }
}

#[test]
fn every_transcript_of_a_command_is_current() {
    let transcripts = blocks(
        &["explain", "experiments", "study", "grading"].map(|page| document(&format!("docs/{page}.md"))).concat(),
        "console",
    );
    assert!(transcripts.len() >= 3);
    for transcript in transcripts {
        let (command, shown) = transcript.split_once('\n').unwrap();
        let found = output(command.strip_prefix("$ inarow ").unwrap(), "");
        assert!(shown.split("...\n").all(|part| found.contains(part)), "{command} prints\n{found}");
    }
}

#[test]
fn the_tree_pictures_are_current() {
    assert!(
        output("explain 'oxo/x../xo. o' --search minimax --format svg", "") == document("docs/images/exercise-1.svg")
    );
    assert!(output("explain 'oxo/x.x/.o. o' --format svg", "") == document("docs/images/exercise-2.svg"));
    let numbers = output("explain --tree [[3,12,8],[2,4,6],[14,5,2]] --format svg", "");
    assert!(numbers == document("docs/images/exercise-numbers.svg"));
    let slide = output("explain 3x3 --search minimax --depth 2 --symmetry --eval open-lines --format svg", "");
    assert!(slide == document("docs/images/exercise-symmetry.svg"));
}

#[test]
fn the_reference_lists_every_option() {
    let (reference, handshake) = (document("protocol.md"), output("", "ugi"));
    let names: Vec<&str> =
        handshake.lines().filter_map(|line| crate::harness::field(line.strip_prefix("option ")?, "name")).collect();
    assert!(names.len() >= 12 && names.iter().all(|name| reference.contains(&format!("| `{name}` |"))), "{names:?}");
}
