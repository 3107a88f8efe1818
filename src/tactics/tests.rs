use proptest::prelude::*;
use rand::Rng;
use rand::seq::IteratorRandom;

use super::*;
use crate::game::testing::{BruteForce, RULES, board, random_position, rng, seeded};
use crate::game::{Player, Position};

const BOARDS: [&str; 8] = ["15x15", "26x26", "7x7x5", "6x6x4", "5x9x3", "9x8x6", "1x20x5", "4x4x2"];

fn sample(board_index: usize, rule: usize, empty_share: f64, seed: u64) -> Position {
    let board = board(BOARDS[board_index]);
    random_position(
        board,
        RULES[if board.k() != 5 && rule == 2 { 1 } else { rule }],
        (board.area() as f64 * empty_share) as usize,
        &mut rng(seed),
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn incremental_state_equals_rebuilt_state(board in 0..8_usize, rule in 0..5_usize, seed: u64) {
        let start = sample(board, rule, 0.9, seed);
        let (mut position, mut rng) = (start.clone(), rng(seed));
        let (mut threats, mut counts) = (ThreatBoard::new(&start), WindowCounts::new(&start));
        for _ in 0..40 {
            let Some(cell) = position.legal_moves().choose(&mut rng).filter(|&cell| position.after(cell).outcome().is_none()) else { break };
            counts.add(cell, position.to_move());
            threats.play(cell);
            position.play_unchecked(cell);
            threats.assert_same_state(&ThreatBoard::new(&position));
            prop_assert_eq!(&counts, &WindowCounts::new(&position));
        }
        (0..threats.ply()).for_each(|_| threats.undo());
        threats.assert_same_state(&ThreatBoard::new(&start));
    }

    #[test]
    fn wins_and_fouls_are_those_of_the_rules(board in 0..8_usize, rule in 0..5_usize, empty_share in 0.4..0.8, seed: u64) {
        let position = sample(board, rule, empty_share, seed);
        let threats = ThreatBoard::new(&position);
        for cell in position.empty_cells() {
            prop_assert_eq!(threats.is_foul(cell, Player::X), position.is_foul(cell), "{} at {}", position, cell);
            for player in Player::BOTH {
                prop_assert_eq!(threats.pattern(cell, player).is(Threat::Five), position.wins_at(cell, player));
            }
        }
    }
}

#[test]
fn quick_wins_win_and_moves_left_out_under_pressure_lose() {
    let (mut rng, mut long_wins, mut left_out) = (rng(1), 0, 0);
    for round in 0..1500 {
        let rule = RULES[round % 5];
        let boards =
            if rule == crate::game::Rule::Renju { ["6x7x5", "7x7x5", "3x9x5"] } else { ["4x5x3", "5x6x4", "6x7x5"] };
        let position = random_position(board(boards[round % 3]), rule, 10, &mut rng);
        let (threats, mut brute) = (ThreatBoard::new(&position), BruteForce::new(&position));
        if let Some((cell, plies)) = threats.quick_win() {
            assert!(
                brute.score_of_move(&position, cell) >= BruteForce::WIN - plies as i32,
                "{rule} {position}: {cell}"
            );
            long_wins += usize::from(plies > 1);
        } else if threats.pressure() != Pressure::Free {
            let candidates = threats.candidates(threats.pressure());
            for cell in position.legal_moves().filter(|&cell| !candidates.contains(cell)) {
                assert!(brute.score_of_move(&position, cell) < 0, "{rule} {position}: {cell}");
                left_out += 1;
            }
        }
    }
    assert!(long_wins > 50 && left_out > 500, "the sample must reach both cases: {long_wins}, {left_out}");
}

/// By the rules alone: whether X, to move, can make a five, or within so many more fours leave O no defence.
fn wins_by_fours(position: &Position, fours: usize) -> bool {
    let has_five = |position: &Position, player| position.empty_cells().any(|cell| position.wins_at(cell, player));
    let wins_with = |cell| {
        let next = position.after(cell);
        let fails = |reply| next.after(reply).outcome().is_none() && wins_by_fours(&next.after(reply), fours - 1);
        next.outcome().is_none() && has_five(&next, Player::X) && next.legal_moves().all(fails)
    };
    has_five(position, Player::X) || fours > 0 && position.legal_moves().any(wins_with)
}

#[test]
fn under_renju_a_four_three_of_x_counts_only_if_its_three_is_true() {
    let (mut rng, mut wins, mut false_threes, mut left_out) = (rng(2), 0, 0, 0);
    for _ in 0..4000 {
        let position = random_position(board("8x8x5"), crate::game::Rule::Renju, rng.random_range(30..42), &mut rng);
        let threats = ThreatBoard::new(&position);
        let has = |player, threat| threats.count(player, threat) > 0;
        if !has(Player::X, Threat::FourThree) || Player::BOTH.into_iter().any(|player| has(player, Threat::Five)) {
            continue;
        }
        match (position.to_move(), threats.quick_win()) {
            (Player::X, Some((_, plies))) => {
                assert!(wins_by_fours(&position, plies / 2), "{position}");
                wins += usize::from(plies == 5);
            }
            (Player::X, None) => {
                false_threes += usize::from(!has(Player::O, Threat::Four) && !wins_by_fours(&position, 2))
            }
            (Player::O, None) if threats.pressure() == Pressure::Threatened && !has(Player::X, Threat::OpenFour) => {
                let candidates = threats.candidates(Pressure::Threatened);
                for cell in position.legal_moves().filter(|&cell| !candidates.contains(cell)) {
                    assert!(wins_by_fours(&position.after(cell), 2), "{position}: {cell}");
                    left_out += 1;
                }
            }
            _ => {}
        }
    }
    assert!(wins > 20 && false_threes > 0 && left_out > 200, "too small a sample: {wins}, {false_threes}, {left_out}");
}
