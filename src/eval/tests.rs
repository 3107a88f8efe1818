use rand::Rng;
use rand::seq::IteratorRandom;

use super::network::Opinion;
use super::simd::InstructionSet;
use super::*;
use crate::game::testing::{RULES, board, position, random_position, rng};
use crate::game::{Position, Rule, Symmetry};
use crate::tactics::ThreatBoard;

const OPENING: &str = "15/15/15/15/15/8o6/6xo7/6xx7/8o6/15/15/15/15/15/15 x";
const WIDE: &[u8] = include_bytes!("../../tests/data/weights-v3.safetensors");

/// Wide weights in which every tensor counts, for every K.
fn noisy() -> Weights {
    let (mut model, mut rng) = (Weights::read(WIDE).unwrap().models.remove(0), rng(2));
    let Model { line_parts, kind_bias, move_gains, doubt_weights, .. } = &mut model;
    for (tensor, most) in [(line_parts, 8), (kind_bias, 30), (move_gains, 9000), (doubt_weights, 100)] {
        bytemuck::cast_slice_mut(tensor.to_mut()).fill_with(|| rng.random_range::<i16, _>(-most..=most));
    }
    model.move_gains.to_mut()[0].0[0] = i16::MIN;
    Weights::uniform(model)
}

fn fresh_value(weights: &Weights, position: &Position) -> i32 {
    fresh_opinion(weights, position).value()
}

/// From scratch, and by portable code.
fn fresh_opinion(weights: &Weights, position: &Position) -> Opinion {
    let threats = ThreatBoard::new(position);
    let evaluator = Evaluator::new(weights.models(position.rule(), position.board().k()), position, &threats);
    evaluator.with_instructions(InstructionSet::Portable).opinion(&threats)
}

#[test]
fn incremental_vector_code_gives_the_fresh_portable_value_and_scores() {
    let (wide, mut rng) = (noisy(), rng(1));
    let others = ["26x26", "20x6x5", "11x11x6", "12x12x4"].map(|text| (board(text), Rule::Standard));
    let short = ["12x12x4", "26x26x3"].map(|text| (board(text), Rule::Freestyle));
    let games: Vec<_> = RULES.map(|rule| (board("15x15"), rule)).into_iter().chain(others).chain(short).collect();
    for (instructions, &(board, rule)) in InstructionSet::available().flat_map(|set| std::iter::repeat(set).zip(&games))
    {
        let weights = if rule == Rule::CaroExact || board.k() != 5 { &wide } else { Weights::embedded() };
        let mut position = random_position(board, rule, board.area() - 12, &mut rng);
        let mut threats = ThreatBoard::new(&position);
        let mut evaluator =
            Evaluator::new(weights.models(rule, board.k()), &position, &threats).with_instructions(instructions);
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
                assert_eq!(
                    evaluator.opinion(&threats),
                    fresh_opinion(weights, &position),
                    "{instructions:?} {position}"
                );
            }
            // Scores depend on the last two moves, so they are compared on a board that has had them too.
            if let (Some(last), Some(earlier), 0) = (threats.recent_move(0), threats.recent_move(1), step % 3) {
                let mut before = position.clone();
                [last, earlier].into_iter().for_each(|cell| before.undo(cell));
                let mut fresh = ThreatBoard::new(&before);
                let portable = Evaluator::new(weights.models(rule, board.k()), &before, &fresh);
                [earlier, last].into_iter().for_each(|cell| fresh.play(cell));
                let expected = portable.with_instructions(InstructionSet::Portable).all_scores(&fresh);
                assert!(evaluator.all_scores(&threats) == expected, "{instructions:?} {position}");
            }
        }
    }
}

#[test]
fn a_position_and_its_mirror_images_get_one_opinion() {
    let (weights, mut rng) = (noisy(), rng(3));
    for text in ["15x15", "9x7x5", "11x11x6", "8x8x4"] {
        let position = random_position(board(text), Rule::Freestyle, board(text).area() - 10, &mut rng);
        let opinion = fresh_opinion(&weights, &position);
        assert_ne!(opinion, fresh_opinion(&Weights::read(WIDE).unwrap(), &position));
        for image in Symmetry::images(&position) {
            assert_eq!(fresh_opinion(&weights, &image), opinion, "{image}");
        }
    }
}

#[test]
fn a_plain_line_ends_at_the_first_stone_of_the_other_player() {
    let all: Vec<_> = line_parts().collect();
    assert!(all.len() == LINES && all.iter().flatten().flatten().max() == Some(&(LINE_PARTS - 1)));
    let parts = |row: &str| {
        let threats = ThreatBoard::new(&position(&format!("9/9/{row}/9/9 x 5")));
        all[lines_at(&threats, "e3".parse().unwrap())[0][0]].unwrap()
    };
    let [first, hidden, wider] = ["2ox5", "o1ox5", "1o1x5"].map(parts);
    assert!(first[..2] == hidden[..2] && first[2..] != hidden[2..]);
    assert!(first[0] != wider[0] && first[1] == wider[1]);
}

#[test]
fn other_lengths_than_five_have_a_model_of_their_own_if_the_file_has_one() {
    let old = Weights::read(&include_bytes!("../../tests/data/weights-v1.bin")[..]).unwrap();
    for (weights, is_own) in [(Weights::embedded(), true), (&old, false)] {
        for (rule, k) in [(Rule::Freestyle, 4), (Rule::Standard, 6)] {
            assert_eq!(weights.models(rule, k) != weights.models(rule, 5), is_own);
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
    assert!(Weights::read(&weights.to_bytes().unwrap()[..]).unwrap() == weights);
    let value = |rule| fresh_value(&weights, &Position::parse(OPENING, rule).unwrap());
    assert_eq!([Rule::Freestyle, Rule::Standard, Rule::Renju].map(value), [470, 625, 331]);
}

/// The value of one position, and the sum of its moves' scores.
fn opinion(weights: &Weights) -> (i32, i32) {
    let position = position(OPENING);
    let threats = ThreatBoard::new(&position);
    let scores = Evaluator::new(weights.models(Rule::Freestyle, 5), &position, &threats).all_scores(&threats);
    (fresh_value(weights, &position), scores.iter().sum())
}

#[test]
fn version_2_weights_open_whole_and_mean_the_same() {
    let bytes = include_bytes!("../../tests/data/weights-v2.bin");
    let weights = Weights::read(&bytes[..]).unwrap();
    assert!(weights.identifying_bytes().eq(bytes.iter().copied()));
    assert!(Weights::read(&weights.to_bytes().unwrap()[..]).unwrap() == weights);
    assert_eq!(opinion(&weights), (142, -61633));
}

#[test]
fn version_3_weights_open_whole_and_mean_the_same() {
    let weights = Weights::read(WIDE).unwrap();
    assert!(Weights::read(&weights.to_bytes().unwrap()[..]).unwrap() == weights);
    assert_eq!(weights.architecture().to_string(), "windows-64-96-64");
    assert_eq!(opinion(&weights), (378, -55870));
}

#[test]
fn version_4_weights_open_whole_and_mean_the_same() {
    let bytes = include_bytes!("../../tests/data/weights-v4.safetensors");
    let weights = Weights::read(&bytes[..]).unwrap();
    assert!(weights.to_bytes().unwrap() == bytes);
    assert_eq!(opinion(&weights), (632, -70804));
    assert_eq!(fresh_opinion(&weights, &position(OPENING)).doubts(), [0.78125, 0.28125]);
}

#[test]
fn damaged_weights_are_refused_with_the_cause() {
    let error = |bytes: &[u8]| Weights::read(bytes).err().unwrap().to_string();
    assert!(error(b"hello").contains("not a weights file"));
    assert!(error(&[255; 100]).contains("not a weights file"));
    let old: &[u8] = include_bytes!("../../tests/data/weights-v2.bin");
    for bytes in [old, WIDE] {
        assert!([1000, bytes.len() - 1].iter().all(|&length| error(&bytes[..length]).contains("cut short")));
        assert!(error(&[bytes, &[0]].concat()).contains("too long"));
    }
    assert!(error(&[&old[..12], &[9, 0, 0, 0], &old[16..]].concat()).contains("version 9"));
    assert!(error(&[&old[..16], b"lattice", &old[23..]].concat()).contains("lattice-32-32-32"));
    assert!(error(&[&old[..48], &[200], &old[49..]].concat()).contains("header is damaged"));
    for (from, to, cause) in [
        (r#"version\":3"#, r#"version\":5"#, "version 5"),
        (r#"version\":3"#, r#"version\":4"#, "0.line_parts"),
        ("-64-96-", "-64-97-", "windows-64-97-64"),
        ("-64-96-", "-32-96-", "does not fit"),
        ("[[0,0]", "[[0,1]", "1.cell_rows"),
        ("0.floor", "0.flour", "0.flour"),
        ("I16", "F16", "does not fit"),
        ("inarow", "others", "not a weights file"),
    ] {
        let at = WIDE.windows(from.len()).position(|found| found == from.as_bytes()).unwrap();
        let refusal = error(&[&WIDE[..at], to.as_bytes(), &WIDE[at + to.len()..]].concat());
        assert!(refusal.contains(cause), "{to}: {refusal}");
    }
}

#[test]
fn the_embedded_weights_are_those_of_their_file_and_are_not_copied() {
    assert!(*Weights::embedded() == Weights::read(&include_bytes!("weights.safetensors")[..]).unwrap());
    let is_borrowed = matches!(Weights::embedded().models(Rule::Renju, 5)[1].move_rows, std::borrow::Cow::Borrowed(_));
    assert_eq!(is_borrowed, cfg!(target_endian = "little"));
}
