use std::alloc::{GlobalAlloc, Layout, System};

use proptest::prelude::*;
use rand::Rng;

use super::*;
use crate::control::{Counter, Limits, Reporter, StopSignal};
use crate::eval::{Eval, Score};
use crate::game::testing::{
    BruteForce, RULES, board, position, position_under, random_position, reachable, rng, seeded,
};
use crate::game::{Position, Rule, Verdict};
use crate::search::*;

pub fn search_with(settings: Settings, position: &Position, limits: &Limits) -> Analysis {
    let mut searcher = Searcher::new(settings);
    searcher.reseed(1);
    searcher.search(position, limits, &StopSignal::default(), |_| {}).unwrap()
}

fn search(position: &Position, algorithm: Algorithm, eval: Eval, limits: &Limits) -> Analysis {
    search_with(Settings { algorithm, eval, ..Settings::default().with_hash(1) }, position, limits)
}

pub fn best(position: &Position, limits: &Limits) -> Analysis {
    search(position, Algorithm::Best, Eval::Lines, limits)
}

pub fn nodes(nodes: u64) -> Limits {
    Limits::default().with_nodes(nodes)
}

pub fn plies(depth: usize) -> Limits {
    Limits::default().with_depth(depth)
}

/// `best` must know the result and its distance, and play a move that has both.
fn check_perfect(position: &Position, brute: &mut BruteForce) {
    let (found, score) = (best(position, &plies(16)), brute.score(position));
    assert_eq!(found.verdict.map(|verdict| verdict as i32), Some(score.signum()), "{} {position}", position.rule());
    assert_eq!(brute.score_of_move(position, found.best_move()), score, "{} {position}", position.rule());
    assert!(
        score == 0
            || matches!(found.score, Score::Win(plies) | Score::Loss(plies) if plies as i32 == BruteForce::WIN - score.abs()),
        "{position}"
    );
}

#[test]
fn minimax_alphabeta_and_best_agree_on_all_of_tic_tac_toe() {
    let mut brute = BruteForce::new(&position("3x3"));
    for position in reachable(&position("3x3")).iter().filter(|position| position.outcome().is_none()) {
        for algorithm in [Algorithm::Minimax, Algorithm::Alphabeta] {
            assert_eq!(
                search(position, algorithm, Eval::Outcome, &Limits::default()).score.value().0,
                brute.score(position).signum()
            );
        }
        check_perfect(position, &mut brute);
    }
}

#[test]
fn best_is_perfect_near_the_end_under_every_rule() {
    let mut rng = rng(1);
    for round in 0..400 {
        let rule = RULES[round % 5];
        let text = if rule == Rule::Renju {
            "6x7x5"
        } else {
            ["4x4x3", "4x4x4", "2x8x3", "5x5x4", "3x3x2", "2x9x7", "6x6x5"][round % 7]
        };
        let position = random_position(board(text), rule, 10, &mut rng);
        check_perfect(&position, &mut BruteForce::new(&position));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn alphabeta_returns_the_value_and_move_of_minimax(rows in 2..6_usize, columns in 3..6_usize, k in 2..4_usize, depth in 1..5_usize, eval in 0..3_usize, seed: u64) {
        let position = random_position(crate::game::Board::new(rows, columns, Some(k)).unwrap(), Rule::Freestyle, 11, &mut rng(seed));
        let eval = [Eval::Lines, Eval::Threats, Eval::Outcome][eval];
        let [plain, pruned] = [Algorithm::Minimax, Algorithm::Alphabeta].map(|algorithm| search(&position, algorithm, eval, &plies(depth)));
        prop_assert_eq!((pruned.score.value(), pruned.best_move()), (plain.score.value(), plain.best_move()));
        prop_assert!(pruned.nodes <= plain.nodes);
    }

    #[test]
    fn best_gives_a_legal_move_within_its_nodes_on_any_board(rows in 1..27_usize, columns in 9..27_usize, k in 2..10_usize, rule in 0..5_usize, stones in 0..90_usize, limit in 0..3000_u64, seed: u64) {
        let board = crate::game::Board::new(rows, columns, Some(if rule == 2 { 5 } else { k })).unwrap();
        let position = random_position(board, RULES[rule], board.area().saturating_sub(stones), &mut rng(seed));
        let found = best(&position, &nodes(limit));
        prop_assert!(position.legal_moves().any(|cell| cell == found.best_move()) && found.nodes <= limit);
        prop_assert!(crate::game::History::with_moves(position, &found.pv).is_ok());
    }
}

/// Whether a win or loss is claimed; if so, the solver must agree.
fn check_claim(position: &Position, claim: &Analysis) -> bool {
    let Some(mate) = claim.score.mate() else { return false };
    let limits = Limits { moves: if mate > 0 { vec![claim.best_move()] } else { Vec::new() }, ..Limits::default() };
    let proof = Searcher::default().solve(position, &limits, &StopSignal::default(), |_| {}).unwrap();
    assert_eq!(proof.verdict().map(|verdict| verdict as i32), Some(mate.signum()), "{} {position}", position.rule());
    true
}

#[test]
#[cfg(feature = "cli")]
fn wins_and_losses_that_the_selective_search_claims_are_real() {
    let (mut rng, mut claims) = (rng(2), 0);
    for round in 0..400 {
        let rule = RULES[round % 5];
        let text = if rule == Rule::Renju { "7x7x5" } else { ["5x6x4", "6x6x4", "7x7x5"][round % 3] };
        let position = random_position(board(text), rule, rng.random_range(14..24), &mut rng);
        let claim = Prober::new(crate::eval::Weights::embedded()).probe(&position, 5000);
        claims += usize::from(check_claim(&position, &claim));
    }
    assert!(claims > 100, "{claims}");
}

#[test]
fn wins_and_losses_that_several_threads_claim_are_real() {
    let (mut rng, mut claims) = (rng(3), 0);
    let plan = pvs::Plan { last_depth: 12, plays: false, ..pvs::Plan::PROBE };
    for round in 0..300 {
        let text = ["5x6x4", "6x6x4", "6x5x4"][round % 3];
        let position = random_position(board(text), RULES[round % 2], rng.random_range(20..27), &mut rng);
        let moves: Vec<_> = position.legal_moves().collect();
        let table = &mut pvs::TranspositionTable::new(MEBIBYTE);
        let resources = &mut pvs::Resources { weights: None, tuning: &Tuning::BEST, table, threads: 3 };
        let claim = pvs::search_selectively(
            &position,
            &moves,
            pvs::Help::default(),
            plan,
            resources,
            &mut Counter::with_nodes(u64::MAX),
            &Reporter::new(Analysis::unsearched(moves[0]), &|_, _| {}),
        )
        .best;
        assert!(crate::game::History::with_moves(position.clone(), &claim.pv).is_ok(), "{position}");
        claims += usize::from(
            check_claim(&position, &claim) && claim.score.mate().is_some_and(|moves| !(-2..=3).contains(&moves)),
        );
    }
    assert!(claims > 30, "{claims}");
}

#[test]
fn a_small_depth_proves_nothing() {
    assert_eq!(["4x4", "5x5x4"].map(|text| best(&position(text), &plies(3)).verdict), [None; 2]);
    assert_eq!(["4x4", "5x5x4"].map(|text| best(&position(text), &plies(25)).verdict), [Some(Verdict::Draw); 2]);
}

#[test]
fn in_a_drawn_position_best_leaves_the_most_ways_to_go_wrong() {
    // Seven of the eight replies to a corner lose, and only four of those to the centre or an edge.
    assert_eq!(best(&position("3x3"), &plies(9)).best_move().to_string(), "a3");
}

#[test]
fn on_a_large_board_best_wins_blocks_fours_and_answers_open_threes() {
    let reply = |row: &str| {
        best(&position(&format!("15/15/15/15/15/15/15/{row}/15/15/15/15/15/15/15 o")), &plies(2))
            .best_move()
            .to_string()
    };
    assert_eq!(reply("xoooo3xxxx3"), "f8");
    assert_eq!(reply("4oxxxx6"), "j8");
    assert!(["f8", "j8"].contains(&reply("6xxx6").as_str()));
}

#[test]
fn under_renju_o_wins_by_a_four_that_x_may_not_block() {
    let text = "15/15/15/15/15/15/15/5xx8/7x7/7x1o5/10o4/11o3/12x2/15/15 o";
    let found = best(&position_under(Rule::Renju, text), &plies(4));
    assert_eq!((found.best_move().to_string().as_str(), found.score.mate()), ("i7", Some(2)));
}

#[test]
fn under_renju_x_prefers_a_five_without_an_overline() {
    let text = "15/15/15/15/15/7x7/7x7/3xxxx8/7x7/7x7/7x7/15/15/15/15 x";
    assert_eq!(best(&position_under(Rule::Renju, text), &plies(2)).best_move().to_string(), "c8");
}

thread_local!(static ALLOCATIONS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });

struct Counting;

// SAFETY: every call goes straight to the system allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How often `work` allocates on this thread.
fn allocations(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

fn best_on(threads: usize, position: &Position, limits: &Limits) -> Analysis {
    search_with(Settings::default().with_threads(threads), position, limits)
}

#[test]
fn best_allocates_only_at_the_root() {
    // These are level, so the win prover takes no turns.
    for text in ["15/15/15/15/15/15/15/9x5/8o6/15/11x3/15/15/15/15 o", "20x20x7"] {
        // Setting up costs the same however long the search is, and each further depth reports a line or two.
        let [short, long] = [20_000, 200_000].map(|limit| {
            // The clock decides how many lines are repeated, and each is a copy.
            let (mut searcher, mut lines) = (Searcher::new(Settings::default().with_hash(1)), 0);
            let search = || {
                let found = searcher.search(&position(text), &nodes(limit), &StopSignal::default(), |_| lines += 1);
                assert_eq!(found.unwrap().nodes, limit);
            };
            allocations(search) - lines
        });
        assert!(long < short + 200, "{short} allocations grew to {long}");
    }
}

#[test]
fn no_more_threads_are_set_up_once_the_limit_is_reached() {
    let position = position("15x15");
    Searcher::prepare(&position, &Settings::default());
    let [one, many] = [1, 64].map(|threads| allocations(|| drop(best_on(threads, &position, &nodes(0)))));
    assert!(many < one + 100, "{one} allocations grew to {many}");
}

#[test]
fn no_threads_are_started_for_the_small_proofs_behind_a_trap() {
    let [one, many] = [1, 8].map(|threads| {
        allocations(|| assert_eq!(best_on(threads, &position("6x6x5"), &nodes(5_000_000)).verdict, Some(Verdict::Draw)))
    });
    assert!(many < one + one / 4, "{one} allocations grew to {many}");
}

fn renju_after(moves: &str) -> Position {
    let moves: Vec<_> = moves.split(' ').map(|word| word.parse().unwrap()).collect();
    crate::game::History::with_moves(position_under(Rule::Renju, "15x15"), &moves).unwrap().position().clone()
}

#[test]
fn a_search_that_is_far_ahead_gets_its_win_from_the_prover() {
    let (position, limits) = (
        renju_after("j12 m12 k12 n8 n11 l8 k10 j11 j9 k9 h10 i11 j10 i10 l10 i12 i13 k11 h11 m10 i8 h7 m9 h12 f7"),
        nodes(500_000),
    );
    let search = |limits: &Limits| search_with(Settings::default().with_hash(16), &position, limits);
    // A depth limit leaves the selective search to itself.
    assert_eq!(search(&limits.clone().with_depth(99)).score.mate(), None);
    let found = search(&limits);
    let end = crate::game::History::with_moves(position.clone(), &found.pv).unwrap().position().outcome();
    assert_eq!((found.verdict, end), (Some(Verdict::Win), Some(crate::game::Outcome::Won(position.to_move()))));
    assert!(matches!(found.score, Score::Win(plies) if plies >= found.pv.len()), "{found:?}");
}

#[test]
fn a_proof_spends_little_on_the_side_that_is_far_behind() {
    use crate::proof::{Goal, Means, prove};
    let position = renju_after("i10 n9 k8 j6 m10 l7 m8 l9 l8 j8 j9 m7 k7 k9 i7 n8 i8 i6 k6 l10 m9 m11 n12 k5");
    let means = Means { bytes: 32 * MEBIBYTE, threads: 1, weights: None, spill: None };
    let [alone, with_other] = [Goal::Answer(position.to_move(), None), Goal::Certificate].map(|goal| {
        let found = prove(&position, goal, means, None, &mut Counter::with_nodes(3_000_000), |_, _| {}).solution;
        assert_eq!(found.verdict(), Some(Verdict::Win));
        found.nodes
    });
    assert!(alone > 100_000 && with_other < alone * 5 / 4, "{alone} and {with_other}");
}
