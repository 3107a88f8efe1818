//! What `Search=best` promises under every rule, option and limit.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::tests::{best, nodes, plies, search_with};
use super::*;
use crate::control::{Counter, Limits, StopSignal};
use crate::eval::Score;
use crate::game::testing::{BruteForce, RULES, board, position, position_under, random_position, rng};
use crate::game::{Board, Cell, History, Outcome, Player, Position, Rule, Symmetry, Verdict};
use crate::search::vcf::{self, Vcf};
use crate::search::*;

/// X is to move in a position that some symmetry keeps, and each of `owners` has four stones of a five.
fn mirrored_fours(rule: Rule, owners: &[Player], rng: &mut impl Rng) -> Position {
    loop {
        let side = *[7, 8, 11, 12, 15, 20].choose(rng).unwrap();
        let board = Board::new(side, side, Some(5)).unwrap();
        let (windows, mirror) =
            (board.windows().collect::<Vec<_>>(), Symmetry::all(board).nth(rng.random_range(1..5)).unwrap());
        let mut stones = Vec::new();
        for &owner in owners {
            let gap = rng.random_range(0..5);
            let four = windows.choose(rng).unwrap().cells().enumerate().filter(|&(place, _)| place != gap);
            stones.extend(four.flat_map(|(_, cell)| [(cell, owner), (mirror.apply(board, cell), owner)]));
        }
        stones.sort_by_key(|&(cell, owner)| (cell, owner.index()));
        stones.dedup();
        match Position::from_stones(board, rule, stones, Some(Player::X)) {
            Ok(position) if position.outcome().is_none() => return position,
            _ => {}
        }
    }
}

fn any_request(rng: &mut impl Rng) -> (Settings, Limits) {
    let settings = Settings::default().with_hash(1).with_threads(rng.random_range(1..3));
    let limits =
        [nodes(0), nodes(7), nodes(300), nodes(3000), plies(0), plies(1), plies(3)].choose(rng).unwrap().clone();
    (settings.with_multi_pv(*[1, 1, 3].choose(rng).unwrap()), limits)
}

fn can_win_at_once(position: &Position) -> bool {
    position.legal_moves().any(|cell| position.wins_at(cell, position.to_move()))
}

/// The line of a mate ends the game, in time and for the right side.
pub fn check_line(position: &Position, found: &Analysis) {
    let (winner, plies) = match found.score {
        Score::Win(plies) => (position.to_move(), plies),
        Score::Loss(plies) => (position.to_move().other(), plies),
        Score::Value(_) => return,
    };
    let outcome = History::with_moves(position.clone(), &found.pv).map(|game| game.position().outcome());
    assert!(
        outcome == Ok(Some(Outcome::Won(winner))) && found.pv.len() <= plies,
        "{} {position}: {found:?}",
        position.rule()
    );
}

#[test]
fn a_win_in_one_is_taken_at_every_level() {
    let (mut rng, mut wins) = (rng(1), 0);
    for rule in RULES.repeat(80) {
        let (position, (settings, limits)) = (mirrored_fours(rule, &Player::BOTH, &mut rng), any_request(&mut rng));
        let found = search_with(settings.with_level(rng.random_range(1..=6)), &position, &limits);
        if can_win_at_once(&position) {
            assert!(position.wins_at(found.best_move(), Player::X), "{rule} {position} {limits:?}");
            wins += 1;
        }
    }
    assert!(wins > 200, "{wins}");
}

#[test]
fn a_lone_four_is_blocked_at_full_strength() {
    let (mut rng, mut blocks) = (rng(2), 0);
    for rule in RULES.repeat(600) {
        let (position, (settings, limits)) = (mirrored_fours(rule, &[Player::O], &mut rng), any_request(&mut rng));
        let is_safe = |cell| !can_win_at_once(&position.after(cell));
        let threats: Vec<Cell> = position.empty_cells().filter(|&cell| position.wins_at(cell, Player::O)).collect();
        if threats.len() == 1 && is_safe(threats[0]) {
            assert!(is_safe(search_with(settings, &position, &limits).best_move()), "{rule} {position} {limits:?}");
            blocks += 1;
        }
    }
    assert!(blocks > 30, "{blocks}");
}

#[test]
fn mirror_images_get_the_same_verdict() {
    let (mut rng, mut mates) = (rng(3), 0);
    for rule in RULES.repeat(12) {
        let owners = [&Player::BOTH[..], &[Player::O]].choose(&mut rng).copied().unwrap();
        let position = mirrored_fours(rule, owners, &mut rng);
        let verdicts =
            Symmetry::all(position.board()).map(|symmetry| best(&symmetry.image(&position), &nodes(2000)).score.mate());
        let verdicts: Vec<_> = verdicts.collect();
        assert!(verdicts.iter().all(|&mate| mate == verdicts[0]), "{rule} {position}: {verdicts:?}");
        mates += usize::from(verdicts[0].is_some());
    }
    assert!(mates > 30, "{mates}");
}

#[test]
fn the_reported_misses_are_mended() {
    let cells: Vec<Cell> = "g8 i10 h7 j9 f9 h11 i6 k8".split(' ').map(|cell| cell.parse().unwrap()).collect();
    assert_eq!(
        best(History::with_moves(position("15x15"), &cells).unwrap().position(), &plies(5)).score,
        Score::Win(1)
    );
    let overline = "15/15/15/oxxxx10/15/15/9oooo2/15/5x9/5x9/5x9/oxxxx10/5x9/5x9/o1o1o2o1o1o1o1 x";
    assert_eq!(best(&position_under(Rule::Renju, overline), &nodes(3000)).best_move().to_string(), "f12");
    let narrow = position("1 14 3 10o3 x");
    assert!((0..2000).step_by(10).all(|limit| best(&narrow, &nodes(limit)).score.mate().is_none()));
}

#[test]
fn at_any_limit_a_mate_is_true_and_its_line_ends_the_game() {
    let (mut rng, mut mates) = (rng(4), 0);
    for (round, rule) in RULES.repeat(50).into_iter().enumerate() {
        let text = if rule == Rule::Renju {
            "7x7x5"
        } else {
            ["1x24x3", "5x6x4", "2x13x3", "7x7x5", "4x4x3", "3x12x7"][round % 6]
        };
        let position = random_position(board(text), rule, rng.random_range(12..24), &mut rng);
        let truth = |moves: Option<Cell>| {
            let solution =
                Searcher::default().solve(&position, &nodes(30_000).with_moves(moves), &StopSignal::default(), |_| {});
            solution.unwrap().verdict().map(|verdict| verdict as i32)
        };
        let Some(result) = truth(None) else { continue };
        for limits in [nodes(3), nodes(30), nodes(300), nodes(3000), plies(2), plies(6)] {
            let settings = any_request(&mut rng).0;
            let hear = |line: &Analysis| check_line(&position, line);
            let found = Searcher::new(settings).search(&position, &limits, &StopSignal::default(), hear).unwrap();
            check_line(&position, &found);
            if let Some(mate) = found.score.mate() {
                assert_eq!(
                    [result, truth(Some(found.best_move())).unwrap_or(result)],
                    [mate.signum(); 2],
                    "{rule} {position} {limits:?}"
                );
                mates += 1;
            }
        }
    }
    assert!(mates > 300, "{mates}");
}

/// The fours needed, by trying every move and every reply.
fn plain_vcf(position: &Position) -> Option<usize> {
    let attacker = position.to_move();
    let after_four = |next: Position| match next.outcome() {
        Some(outcome) => (outcome == Outcome::Won(attacker)).then_some(0),
        None if !next.empty_cells().any(|cell| next.wins_at(cell, attacker)) => None,
        None => next.legal_moves().map(|reply| next.after(reply)).try_fold(0, |most, last| match last.outcome() {
            Some(outcome) => (outcome == Outcome::Won(attacker)).then_some(most.max(1)),
            None => plain_vcf(&last).map(|fours| most.max(fours + 1)),
        }),
    };
    if can_win_at_once(position) {
        Some(0)
    } else {
        position.legal_moves().filter_map(|cell| after_four(position.after(cell))).min()
    }
}

#[test]
fn the_search_over_fours_is_complete_and_shortest_under_every_rule() {
    let (mut rng, mut long_wins, mut absent) = (rng(5), 0, 0);
    for (round, rule) in RULES.repeat(300).into_iter().enumerate() {
        let text = if rule == Rule::Renju { "8x8x5" } else { ["6x6x4", "8x8x5", "4x5x3"][round % 3] };
        let position = random_position(board(text), rule, rng.random_range(10..20), &mut rng);
        let moves: Vec<Cell> = position.legal_moves().collect();
        match (
            vcf::find(&position, &moves, usize::MAX, u64::MAX, &mut Counter::with_nodes(u64::MAX)),
            plain_vcf(&position),
        ) {
            (Vcf::Absent, None) => absent += 1,
            (Vcf::Found(pv), Some(fours)) if pv.len() / 2 <= fours => {
                check_line(
                    &position,
                    &Analysis { score: Score::Win(2 * fours + 1), pv, ..Analysis::unsearched(moves[0]) },
                );
                assert!(position.empty_count() > 12 || BruteForce::new(&position).score(&position) > 0);
                long_wins += usize::from(fours > 1);
            }
            other => panic!("{rule} {position}: {other:?}"),
        }
    }
    assert!(long_wins > 30 && absent > 100, "{long_wins}, {absent}");
}

#[test]
fn a_vcf_may_end_in_a_block_that_is_a_foul() {
    let position = position_under(Rule::Renju, "15/15/15/15/15/15/15/5xx8/7x7/7x1o5/10o4/11o3/12x2/15/15 o");
    let found = best(&position, &nodes(100));
    check_line(&position, &found);
    assert_eq!((found.score, found.verdict), (Score::Win(3), Some(Verdict::Win)));
}

#[test]
fn the_first_move_of_gomoku_is_the_centre() {
    for (rule, limits) in RULES.into_iter().zip([nodes(0), nodes(20_000), plies(7), plies(1), nodes(500)]) {
        assert_eq!(best(&position_under(rule, "15x15"), &limits).best_move().to_string(), "h8");
    }
}
