//! What `searchmoves`, `MultiPV` and `mate` may and may not change.

use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::promise_tests::check_line;
use super::tests::{best, nodes, plies, search_with};
use super::*;
use crate::control::{Counter, Limits, StopSignal};
use crate::eval::{DECIDED, Eval};
use crate::game::testing::{BruteForce, RULES, board, crowded_renju, random_position, rng};
use crate::game::{Cell, Position, Rule, Verdict};
use crate::search::vcf::{self, Vcf};
use crate::search::*;

/// The result that a line claims, whether or not it is proven.
fn claim(line: &Analysis) -> Option<i32> {
    let value = line.score.value().0;
    line.verdict.map(|verdict| verdict as i32).or((value.abs() >= DECIDED).then_some(value.signum()))
}

/// What `cell` is worth, by a proof of the position after it, which no restriction can touch.
fn worth(position: &Position, cell: Cell) -> Option<i32> {
    let next = position.after(cell);
    let solve = || Searcher::default().solve(&next, &nodes(5000), &StopSignal::default(), |_| {}).ok()?.verdict();
    next.outcome().map(|outcome| Verdict::of(outcome, next.to_move())).or_else(solve).map(|reply| -(reply as i32))
}

#[test]
fn beside_a_win_in_one_every_move_keeps_its_worth() {
    let (mut rng, mut claims) = (rng(1), [0; 3]);
    for (round, rule) in RULES.repeat(16).into_iter().enumerate() {
        let text = if rule == Rule::Renju { "7x7x5" } else { ["6x6x4", "7x7x5", "5x6x4"][round % 3] };
        let position = std::iter::repeat_with(|| random_position(board(text), rule, 20, &mut rng))
            .find(|position| position.legal_moves().any(|cell| position.wins_at(cell, position.to_move())))
            .unwrap();
        let truth: BTreeMap<Cell, _> = position.legal_moves().map(|cell| (cell, worth(&position, cell))).collect();
        let mut check = |cell: Cell, claim: Option<i32>| {
            if let Some((claim, truth)) = claim.zip(truth[&cell]) {
                assert_eq!(claim, truth, "{rule} {position}: {cell}");
                claims[(claim + 1) as usize] += 1;
            }
        };
        for cell in position.legal_moves() {
            for limits in [plies(3), nodes(300)] {
                check(cell, claim(&best(&position, &limits.with_moves([cell]))));
            }
            let solution =
                Searcher::default().solve(&position, &nodes(2000).with_moves([cell]), &StopSignal::default(), |_| {});
            check(cell, solution.unwrap().verdict().map(|verdict| verdict as i32));
            let fours = vcf::find(&position, &[cell], usize::MAX, 0, &mut Counter::with_nodes(2000));
            check(cell, matches!(fours, Vcf::Found(_)).then_some(1));
        }
        let mut searcher = Searcher::new(Settings::default().with_hash(1).with_multi_pv(20));
        searcher
            .search(&position, &plies(3), &StopSignal::default(), |line| check(line.best_move(), claim(line)))
            .unwrap();
    }
    assert!(claims[0] > 200 && claims[2] > 200, "{claims:?}");
}

#[test]
fn the_latest_lines_are_of_different_moves_and_in_order_however_the_search_ends() {
    let mut rng = rng(2);
    for (round, rule) in RULES.repeat(80).into_iter().enumerate() {
        let boards = [("15x15", 215), ("7x7x5", 24), ("9x9x5", 60), ("6x6x5", 12), ("5x5x4", 20), ("4x9x7", 24)];
        let (text, empty) = boards[round % if rule == Rule::Renju { 4 } else { 6 }];
        let position = random_position(board(text), rule, empty + rng.random_range(0..5), &mut rng);
        let limits = [nodes(rng.random_range(0..200)), nodes(rng.random_range(200..15_000)), plies(5)];
        let (limits, count) = (limits.choose(&mut rng).unwrap(), rng.random_range(2..9));
        let settings = Settings::default().with_hash(1).with_multi_pv(count).with_threads(rng.random_range(1..3));
        let mut latest = BTreeMap::new();
        let hear = |line: &Analysis| drop(line.rank.map(|rank| latest.insert(rank, line.clone())));
        let found = Searcher::new(settings).search(&position, limits, &StopSignal::default(), hear).unwrap();
        let (lines, case) = (Vec::from_iter(latest.values()), format!("{rule} {position} {limits:?}: {latest:#?}"));
        assert!(latest.keys().copied().eq(1..=lines.len()) && lines.len() <= count, "{case}");
        assert!(lines.is_sorted_by(|one, next| one.score.merit() >= next.score.merit()), "{case}");
        for (index, line) in lines.iter().enumerate() {
            assert!(lines[..index].iter().all(|higher| higher.best_move() != line.best_move()), "{case}");
            check_line(&position, line);
        }
        let shown = |line: &Analysis| (line.rank, line.score, line.pv.clone());
        assert!(lines.first().is_none_or(|first| shown(first) == shown(&found)), "{case}: {found:?}");
    }
}

#[test]
fn a_search_for_a_mate_finds_one_that_ends_in_a_foul() {
    let (mut rng, mut by_foul) = (rng(3), 0);
    for _ in 0..400 {
        let position = crowded_renju(&mut rng);
        let score = BruteForce::new(&position).score(&position);
        let (length, is_won) = ((BruteForce::WIN - score) as usize, score > 0);
        for algorithm in [Algorithm::Best, Algorithm::Minimax, Algorithm::Alphabeta].into_iter().filter(|_| is_won) {
            let settings = Settings { algorithm, eval: Eval::Lines, ..Settings::default().with_hash(1) };
            let moves = length.div_ceil(2);
            let found = search_with(settings, &position, &Limits { mate: Some(moves), ..nodes(u64::MAX) });
            assert_eq!(found.score.mate(), Some(moves as i32), "{algorithm:?} {position}");
        }
        by_foul += usize::from(is_won && length % 2 == 0);
    }
    assert!(by_foul > 20, "{by_foul}");
}
