use rand::seq::IteratorRandom;

use super::*;
use crate::game::testing::{RULES, board, position, random_position, rng};
use crate::game::{Position, Rule};
use crate::tactics::ThreatBoard;

/// From scratch, and by portable code.
fn fresh_value(weights: &Weights, position: &Position) -> i32 {
    let threats = ThreatBoard::new(position);
    let evaluator = Evaluator::new(weights.models(position.rule()), position, &threats);
    evaluator.with_instructions(InstructionSet::Portable).value(&threats)
}

#[test]
fn incremental_vector_code_gives_the_fresh_portable_value_and_scores() {
    let (weights, mut rng) = (Weights::embedded(), rng(1));
    let others = ["26x26", "20x6x5", "11x11x6", "12x12x4"].map(|text| (board(text), Rule::Standard));
    let games: Vec<_> = RULES.map(|rule| (board("15x15"), rule)).into_iter().chain(others).collect();
    for (instructions, &(board, rule)) in InstructionSet::available().flat_map(|set| std::iter::repeat(set).zip(&games))
    {
        let mut position = random_position(board, rule, board.area() - 12, &mut rng);
        let mut threats = ThreatBoard::new(&position);
        let mut evaluator = Evaluator::new(weights.models(rule), &position, &threats).with_instructions(instructions);
        for step in 0..70 {
            let cell = position
                .legal_moves()
                .filter(|&cell| position.after(cell).outcome().is_none())
                .choose(&mut rng)
                .unwrap();
            if let Some(last) = threats.recent_move(0).filter(|_| step % 4 == 3) {
                threats.undo();
                position.undo(last);
                evaluator.forget_beyond(threats.ply());
            } else {
                threats.play(cell);
                position.play_unchecked(cell);
            }
            // Skipping some leaves several moves to catch up on.
            if step % 5 < 3 {
                assert_eq!(evaluator.value(&threats), fresh_value(weights, &position), "{instructions:?} {position}");
            }
            // Scores depend on the last two moves, so they are compared on a board that has had them too.
            if let (Some(last), Some(earlier), 0) = (threats.recent_move(0), threats.recent_move(1), step % 3) {
                let mut before = position.clone();
                [last, earlier].into_iter().for_each(|cell| before.undo(cell));
                let mut fresh = ThreatBoard::new(&before);
                let portable = Evaluator::new(weights.models(rule), &before, &fresh);
                [earlier, last].into_iter().for_each(|cell| fresh.play(cell));
                let expected = portable.with_instructions(InstructionSet::Portable).all_scores(&fresh);
                assert!(evaluator.all_scores(&threats) == expected, "{instructions:?} {position}");
            }
        }
    }
}

#[test]
fn the_embedded_weights_prefer_two_open_twos_to_scattered_stones() {
    let value = |side| {
        fresh_value(
            Weights::embedded(),
            &position(&format!("o13o/15/15/15/15/15/7x7/6xx7/15/15/15/15/15/15/o14 {side}")),
        )
    };
    assert!(value("x") > 300 && value("o") < 0, "{} {}", value("x"), value("o"));
}

#[test]
fn version_1_weights_open_whole_and_mean_the_same() {
    let bytes = include_bytes!("../../tests/data/weights-v1.bin");
    let weights = Weights::read(&bytes[..]).unwrap();
    assert!(Weights::read(&weights.to_bytes()[..]).unwrap() == weights);
    let text = "15/15/15/15/15/8o6/6xo7/6xx7/8o6/15/15/15/15/15/15 x";
    let value = |rule| fresh_value(&weights, &Position::parse(text, rule).unwrap());
    assert_eq!([Rule::Freestyle, Rule::Standard, Rule::Renju].map(value), [470, 625, 331]);
}

#[test]
fn version_2_weights_open_whole_and_mean_the_same() {
    let bytes = include_bytes!("../../tests/data/weights-v2.bin");
    let weights = Weights::read(&bytes[..]).unwrap();
    assert!(weights.to_bytes() == bytes);
    let position = position("15/15/15/15/15/8o6/6xo7/6xx7/8o6/15/15/15/15/15/15 x");
    let threats = ThreatBoard::new(&position);
    let scores = Evaluator::new(weights.models(Rule::Freestyle), &position, &threats).all_scores(&threats);
    assert_eq!((fresh_value(&weights, &position), scores.iter().sum::<i32>()), (142, -61633));
}

#[test]
fn damaged_weights_are_refused_with_the_cause() {
    let bytes = Weights::seed().to_bytes();
    let error = |bytes: &[u8]| Weights::read(bytes).err().unwrap().to_string();
    assert!(error(b"hello").contains("not a weights file"));
    assert!(error(&bytes[..1000]).contains("cut short"));
    assert!(error(&[&bytes[..12], &[9, 0, 0, 0], &bytes[16..]].concat()).contains("version 9"));
    assert!(error(&[&bytes[..16], b"lattice", &bytes[23..]].concat()).contains("lattice-32-32-32"));
    assert!(error(&[&bytes[..48], &[200], &bytes[49..]].concat()).contains("header is damaged"));
    assert!(error(&[&bytes[..], &[0]].concat()).contains("too long"));
}

#[test]
fn the_embedded_weights_are_those_of_their_file() {
    assert!(*Weights::embedded() == Weights::read(&include_bytes!("weights.bin")[..]).unwrap());
}
