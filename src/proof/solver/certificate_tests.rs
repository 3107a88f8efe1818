//! The solver's certificates against the checker, and the checker against forgeries.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::Prover;
use super::shortcuts::Shortcuts;
use super::tests::{RENJU_BOARDS, SMALL_BOARDS, WIDE_BOARDS, fight_on_a_large_board, shortcut_sets};
use crate::control::Counter;
use crate::game::testing::{
    BruteForce, RULES, board, crowded_renju, o_wins_if_x_is_spared, position, position_under, random_position, rng,
};
use crate::game::{Outcome, Player, Position, Rule, Verdict};
use crate::proof::log::Log;
use crate::verify::{Claim, Claimed, verify};

const RESULTS: [Claimed; 5] = [Claimed::Win, Claimed::Draw, Claimed::Loss, Claimed::AtLeastDraw, Claimed::AtMostDraw];

fn certify_with(mut prover: Prover) -> (Verdict, Vec<u8>) {
    let (verdict, mut file) = (prover.solve(&mut Counter::with_nodes(u64::MAX)).verdict().unwrap(), Vec::new());
    prover.write(&mut file).unwrap();
    (verdict, file)
}

fn certify(position: &Position, shortcuts: Shortcuts) -> (Verdict, Vec<u8>) {
    let mut prover = Prover::new(position, 1 << 20, 1, Log::in_memory(usize::MAX));
    prover.solver.strategy.shortcuts = shortcuts;
    certify_with(prover)
}

fn assert_verified(position: &Position, (verdict, file): (Verdict, Vec<u8>)) -> Verdict {
    let verified = verify(&file[..], 64).unwrap_or_else(|fault| panic!("{} {position}: {fault}", position.rule()));
    assert_eq!((&verified.claim.position, verified.claim.result.to_string()), (position, verdict.to_string()));
    verdict
}

fn boards_for(rule: Rule) -> &'static [&'static str] {
    if rule == Rule::Renju { &RENJU_BOARDS } else { &SMALL_BOARDS }
}

#[test]
fn every_result_under_every_rule_is_verified() {
    let mut rng = rng(1);
    for rule in RULES {
        let mut verdicts = [0; 3];
        for _ in 0..300 {
            let (board, empty) = (board(boards_for(rule).choose(&mut rng).unwrap()), rng.random_range(1..=13));
            let position = random_position(board, rule, empty, &mut rng);
            if position.empty_count() <= 15 {
                verdicts[(assert_verified(&position, certify(&position, Shortcuts::all(true))) as i32 + 1) as usize] +=
                    1;
            }
        }
        assert!(verdicts.iter().all(|&count| count > 3), "{rule}: {verdicts:?}");
    }
}

#[test]
fn a_win_that_rests_on_x_having_no_pass_is_told_from_others() {
    let (mut rng, mut counts) = (rng(9), [0; 2]);
    for _ in 0..600 {
        let position = crowded_renju(&mut rng);
        let o_wins = Verdict::of(Outcome::Won(Player::O), position.to_move());
        let (mut prover, mut file) = (Prover::new(&position, 1 << 16, 1, Log::in_memory(usize::MAX)), Vec::new());
        let found = prover.solve(&mut Counter::with_nodes(u64::MAX));
        prover.write(&mut file).unwrap();
        let is_won = found.verdict() == Some(o_wins);
        let rests = is_won && !o_wins_if_x_is_spared(&position);
        assert_eq!(found.rests_on_no_pass, Some(rests), "{position}");
        assert!(rests || o_wins != Verdict::Win || !is_won || o_wins_if_x_is_spared(&position.after(found.best_move)));
        // A proof may take that way where there is another.
        let proof_rests = verify(&file[..], 64).unwrap().rests_on_no_pass;
        assert!(rests <= proof_rests && proof_rests <= is_won, "{position}");
        counts[usize::from(rests)] += usize::from(is_won && rests == proof_rests);
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn each_shortcut_alone_is_verified() {
    let mut rng = rng(2);
    for shortcuts in shortcut_sets() {
        for text in SMALL_BOARDS {
            let position = random_position(board(text), Rule::Freestyle, 11, &mut rng);
            assert_verified(&position, certify(&position, shortcuts));
        }
    }
}

#[test]
fn open_positions_on_boards_of_every_width_are_verified() {
    let mut rng = rng(3);
    for (text, empty) in [("5x5x4", 21), ("6x7x5", 36), ("7x7x5", 40), ("9x9x6", 55), ("13x13x8", 70), ("20x26x10", 90)]
    {
        for _ in 0..6 {
            let position = random_position(board(text), Rule::Freestyle, empty, &mut rng);
            assert_verified(&position, certify(&position, Shortcuts::all(true)));
        }
    }
}

#[test]
fn fights_on_large_boards_are_verified() {
    let mut rng = rng(5);
    for (text, rule) in WIDE_BOARDS.iter().flat_map(|text| [Rule::Freestyle, Rule::Caro].map(|rule| (text, rule))) {
        for _ in 0..5 {
            let position = fight_on_a_large_board(board(text), rule, &mut rng);
            assert_verified(&position, certify(&position, Shortcuts::all(true)));
        }
    }
}

#[test]
fn mirror_images_a_tiny_table_and_threads_are_verified() {
    let boards =
        [("3x3", Rule::Caro), ("4x4x3", Rule::Standard), ("6x6x5", Rule::Standard), ("5x5x4", Rule::Freestyle)];
    for (text, rule) in boards.into_iter().chain(["5x6x4", "4x6x4", "6x7x5"].map(|text| (text, Rule::Freestyle))) {
        let position = position_under(rule, text);
        for (bytes, threads) in [(1 << 14, 4), (1 << 24, 2)] {
            assert_verified(
                &position,
                certify_with(Prover::new(&position, bytes, threads, Log::on_disk(tempfile::tempfile()))),
            );
        }
    }
}

#[test]
fn a_full_log_halts_the_search() {
    let mut prover = Prover::new(&position("4x8x4"), 1 << 24, 1, Log::in_memory(1 << 16));
    assert_eq!(prover.solve(&mut Counter::with_nodes(u64::MAX)).verdict(), None);
    assert!(prover.log().is_full() && prover.write(Vec::new()).is_err());
}

/// The steps of a certificate that has one block.
fn unpack(file: &[u8]) -> Vec<u8> {
    let body = file.splitn(2, |&byte| byte == b'\n').nth(1).unwrap();
    decompress_to_vec_zlib(&body[4..body.len() - 4]).unwrap()
}

fn pack(Claim { position, result }: &Claim, steps: &[u8]) -> Vec<u8> {
    let claim =
        serde_json::json!({"version": 1, "position": position.to_string(), "rule": position.rule(), "result": result});
    let packed = compress_to_vec_zlib(steps, 0);
    [format!("{claim}\n").as_bytes(), &(packed.len() as u32).to_le_bytes(), &packed, &[0; 4]].concat()
}

fn is_true(Claim { position, result }: &Claim) -> bool {
    let score = BruteForce::new(position).score(position);
    match result {
        Claimed::Win => score > 0,
        Claimed::Draw => score == 0,
        Claimed::Loss => score < 0,
        Claimed::AtLeastDraw => score >= 0,
        Claimed::AtMostDraw => score <= 0,
    }
}

/// Mutates a certificate in many ways, and counts those that pass, which must be true, and those that are refused.
pub fn try_forgeries(position: &Position, file: &[u8], rng: &mut impl Rng) -> (usize, usize) {
    let (mut passed, mut refused) = (0, 0);
    let steps = unpack(file);
    for _ in 0..60 {
        let (mut steps, mut claim) =
            (steps.clone(), Claim { position: position.clone(), result: *RESULTS.choose(rng).unwrap() });
        let at = rng.random_range(0..steps.len());
        match rng.random_range(0..6) {
            0 | 1 => steps[at] ^= 1 << rng.random_range(0..8),
            2 => drop(steps.remove(at)),
            3 => steps.insert(at, rng.random()),
            4 => steps.truncate(at),
            _ => {
                let (rule, to_move) = (RULES.choose(rng).unwrap(), Player::BOTH.choose(rng).copied());
                let other = Position::from_stones(position.board(), *rule, position.stones(), to_move);
                claim.position = other.unwrap_or(claim.position);
            }
        }
        match verify(&pack(&claim, &steps)[..], 64) {
            Ok(verified) => {
                assert!(is_true(&verified.claim), "{verified:?}");
                passed += 1;
            }
            Err(_) => refused += 1,
        }
    }
    (passed, refused)
}

#[test]
fn whatever_passes_after_a_mutation_is_true() {
    let (mut rng, mut passed, mut refused) = (rng(4), 0, 0);
    for round in 0..150 {
        let rule = RULES[round % RULES.len()];
        let position = random_position(board(boards_for(rule).choose(&mut rng).unwrap()), rule, 8, &mut rng);
        if position.empty_count() > 9 {
            continue;
        }
        let (good, bad) = try_forgeries(&position, &certify(&position, Shortcuts::all(true)).1, &mut rng);
        (passed, refused) = (passed + good, refused + bad);
    }
    assert!(passed > 50 && refused > 5000, "{passed} passed, {refused} refused");
}
