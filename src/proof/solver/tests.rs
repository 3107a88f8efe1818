use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Solver;
use super::shortcuts::Shortcuts;
use crate::control::Counter;
use crate::game::testing::{BruteForce, RULES, board, position, position_under, random_position, reachable, rng};
use crate::game::{Board, Cell, Player, Position, Rule, Verdict};
use crate::proof::Solution;

pub const SMALL_BOARDS: [&str; 12] =
    ["3x3x2", "2x7x2", "1x14x3", "3x5x3", "4x4x3", "4x4x4", "4x5x4", "5x5x4", "3x8x4", "6x6x4", "6x6x5", "7x7x5"];
/// One for each width of set above a single word.
pub const WIDE_BOARDS: [&str; 3] = ["9x10x4", "15x15x4", "20x26x4"];
pub const RENJU_BOARDS: [&str; 4] = ["2x9x5", "6x6x5", "7x7x5", "8x8x5"];

fn solver_with(board: Board, shortcuts: Shortcuts, bytes: usize) -> Solver {
    let mut solver = Solver::new(board, bytes);
    solver.strategy.shortcuts = shortcuts;
    solver
}

fn solve(solver: &mut Solver, position: &Position) -> Solution {
    solver.solve(position, &position.legal_moves().collect::<Vec<_>>(), &mut Counter::with_nodes(u64::MAX), |_, _| {})
}

/// Checks the verdict, and that the move keeps it.
fn check(solver: &mut Solver, brute: &mut BruteForce, position: &Position) -> Verdict {
    let (solution, truth) = (solve(solver, position), brute.score(position).signum());
    let context = || format!("{} {position} with {:?}", position.rule(), solver.strategy.shortcuts);
    assert_eq!(solution.verdict().map(|verdict| verdict as i32), Some(truth), "{}", context());
    assert_eq!(
        brute.score_of_move(position, solution.best_move).signum(),
        truth,
        "{} in {}",
        solution.best_move,
        context()
    );
    solution.at_least
}

/// Every shortcut off, each alone, each with the two that others build on, and all together.
pub fn shortcut_sets() -> Vec<Shortcuts> {
    let switches: [fn(&mut Shortcuts); 10] = [
        |on| on.forks = true,
        |on| (on.pairing, on.one_sided) = (true, true),
        |on| (on.potential, on.one_sided) = (true, true),
        |on| on.domination = true,
        |on| (on.twins, on.one_sided) = (true, true),
        |on| on.redundant_lines = true,
        |on| on.symmetry = true,
        |on| on.carriers = true,
        |on| on.one_sided = true,
        |on| (on.holds, on.twins, on.one_sided) = (true, true, true),
    ];
    let mut sets = vec![Shortcuts::all(false), Shortcuts::all(true)];
    for base in [Shortcuts::all(false), Shortcuts { carriers: true, one_sided: true, ..Shortcuts::all(false) }] {
        sets.extend(switches.map(|switch| {
            let mut shortcuts = base;
            switch(&mut shortcuts);
            shortcuts
        }));
    }
    sets
}

/// Compares `count` random positions on each board, and returns how many were lost, drawn and won.
fn compare_samples(
    boards: &[&str],
    rule: Rule,
    sets: &[Shortcuts],
    empty: usize,
    count: usize,
    seed: u64,
) -> [usize; 3] {
    let (mut rng, mut verdicts) = (rng(seed), [0; 3]);
    for board in boards.iter().map(|text| board(text)) {
        // The tables live on from one position to the next, as they do in a game.
        let mut solvers: Vec<Solver> = sets.iter().map(|&shortcuts| solver_with(board, shortcuts, 1 << 20)).collect();
        for _ in 0..count {
            let position = random_position(board, rule, rng.random_range(empty - 3..=empty), &mut rng);
            if position.empty_count() <= empty + 2 {
                let mut brute = BruteForce::new(&position);
                solvers
                    .iter_mut()
                    .for_each(|solver| verdicts[(check(solver, &mut brute, &position) as i32 + 1) as usize] += 1);
            }
        }
    }
    verdicts
}

#[test]
fn every_reachable_position_of_3x3_and_3x4_agrees_with_brute_force() {
    for start in [position("3x3"), position("3x4x3")] {
        let (mut solver, mut brute) = (Solver::new(start.board(), 1 << 16), BruteForce::new(&start));
        for position in reachable(&start).iter().filter(|position| position.outcome().is_none()) {
            check(&mut solver, &mut brute, position);
        }
    }
}

#[test]
fn each_shortcut_alone_agrees_with_brute_force() {
    let verdicts = compare_samples(&SMALL_BOARDS, Rule::Freestyle, &shortcut_sets(), 11, 30, 1);
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

#[test]
fn every_rule_agrees_with_brute_force() {
    for rule in RULES {
        let boards = if rule == Rule::Renju { &RENJU_BOARDS[..] } else { &SMALL_BOARDS[..] };
        let verdicts = compare_samples(boards, rule, &[Shortcuts::all(true)], 10, 360 / boards.len(), 2);
        assert!(verdicts.iter().all(|&count| count > 5), "{rule}: {verdicts:?}");
    }
}

/// A position with 10 to 12 empty cells close together, in which nobody wins at once. They lie on both sides of a
/// multiple of 64, where the solver's sets go on in the next word.
pub fn fight_on_a_large_board(board: Board, rule: Rule, rng: &mut impl Rng) -> Position {
    let cells: Vec<Cell> = board.cells().collect();
    loop {
        let middle = cells[64 * rng.random_range(1..board.area().div_ceil(64))];
        let mut near: Vec<Cell> = cells.iter().copied().filter(|cell| cell.distance(middle) <= 2).collect();
        near.shuffle(rng);
        let (empty, random) = near.split_at(rng.random_range(10..=12).min(near.len()));
        // Elsewhere, a pattern that never has three in a row.
        let mut owner = |cell: Cell| {
            if random.contains(&cell) { rng.random_range(0..2) } else { (cell.column() / 2 + cell.row()) % 2 }
        };
        let stones: Vec<_> =
            cells.iter().filter(|cell| !empty.contains(cell)).map(|&cell| (cell, Player::BOTH[owner(cell)])).collect();
        let Ok(position) = Position::from_stones(board, rule, stones, Player::BOTH.choose(rng).copied()) else {
            continue;
        };
        let is_quiet = empty.iter().all(|&cell| !position.wins_at(cell, position.to_move()));
        if empty.len() > 9 && is_quiet && position.outcome().is_none() {
            return position;
        }
    }
}

#[test]
fn boards_of_every_width_agree_with_brute_force() {
    let mut rng = rng(3);
    for board in WIDE_BOARDS.map(board) {
        let mut verdicts = [0; 3];
        for rule in [Rule::Freestyle, Rule::Standard] {
            let mut solver = Solver::new(board, 1 << 20);
            for _ in 0..15 {
                let position = fight_on_a_large_board(board, rule, &mut rng);
                verdicts[(check(&mut solver, &mut BruteForce::new(&position), &position) as i32 + 1) as usize] += 1;
            }
        }
        assert!(verdicts.iter().all(|&count| count > 1), "{board}: {verdicts:?}");
    }
}

/// Brute force is out of reach here, so the reference is the same search with no shortcut.
/// Returns how many positions were lost, drawn and won.
fn compare_with_plain_search(count: usize, seed: u64) -> [usize; 3] {
    let (mut rng, mut verdicts) = (rng(seed), [0; 3]);
    let boards = ["4x5x4", "5x5x4", "4x7x4", "6x6x5", "3x7x3"].map(board);
    for board in boards {
        let [mut plain, mut full] = [false, true].map(|on| solver_with(board, Shortcuts::all(on), 16 << 20));
        for _ in 0..count {
            let position = random_position(board, Rule::Freestyle, rng.random_range(14..=19), &mut rng);
            let verdict = solve(&mut full, &position).verdict().unwrap();
            assert_eq!(Some(verdict), solve(&mut plain, &position).verdict(), "{position}");
            verdicts[(verdict as i32 + 1) as usize] += 1;
        }
    }
    verdicts
}

#[test]
fn the_shortcuts_change_no_result_on_open_positions() {
    let verdicts = compare_with_plain_search(30, 4);
    assert!(verdicts.iter().all(|&count| count > 0), "{verdicts:?}");
}

#[test]
#[ignore = "takes minutes; run it after changing the solver"]
fn a_large_sample_agrees_with_brute_force() {
    let total = |verdicts: [usize; 3]| verdicts.iter().sum::<usize>();
    let sets = shortcut_sets();
    println!(
        "each shortcut: {} positions",
        total(compare_samples(&SMALL_BOARDS, Rule::Freestyle, &sets, 11, 500, 5)) / sets.len()
    );
    for rule in RULES {
        let boards = if rule == Rule::Renju { &RENJU_BOARDS[..] } else { &SMALL_BOARDS[..] };
        println!(
            "{rule}: {} positions",
            total(compare_samples(boards, rule, &[Shortcuts::all(true)], 10, 12_000 / boards.len(), 6))
        );
    }
    let start = position("4x4x3");
    let (mut solver, mut brute, mut rng) = (Solver::new(start.board(), 1 << 20), BruteForce::new(&start), rng(7));
    for _ in 0..200_000 {
        check(
            &mut solver,
            &mut brute,
            &random_position(start.board(), Rule::Freestyle, rng.random_range(6..=15), &mut rng),
        );
    }
    println!(
        "4x4x3: 200000 positions; against the plain search: {} positions",
        total(compare_with_plain_search(200, 8))
    );
}

#[test]
fn wins_that_domination_over_one_side_would_miss_are_found() {
    for text in ["3 4 3 .o.x/..../x.o. x", "4 4 3 xo../...x/.x../...o o"] {
        let position = position(text);
        assert_eq!(solve(&mut Solver::new(position.board(), 1 << 16), &position).verdict(), Some(Verdict::Win));
    }
}

#[test]
fn a_tiny_table_and_several_threads_change_no_result() {
    for (text, verdict) in
        [("4x4x3", Verdict::Win), ("5x5x4", Verdict::Draw), ("5x6x4", Verdict::Win), ("4x6x4", Verdict::Draw)]
    {
        for (bytes, threads) in [(0, 1), (1 << 14, 4), (1 << 24, 2)] {
            let mut solver = Solver::new(board(text), bytes);
            solver.set_threads(threads);
            assert_eq!(solve(&mut solver, &position(text)).verdict(), Some(verdict), "{text}, {bytes} bytes");
        }
    }
}

#[test]
fn o_wins_under_renju_without_a_line_when_x_can_only_foul() {
    let position = position_under(Rule::Renju, "1 8 5 xxx.xxo. o");
    assert_eq!(solve(&mut Solver::new(position.board(), 1 << 16), &position).verdict(), Some(Verdict::Win));
}

fn halted(position: &Position, nodes: u64) -> Solution {
    let moves: Vec<Cell> = position.legal_moves().collect();
    Solver::new(position.board(), 1 << 20).solve(position, &moves, &mut Counter::with_nodes(nodes), |_, _| {})
}

#[test]
fn a_halted_solver_offers_a_move_near_the_fight_and_not_the_centre() {
    let mut position = position("15x15");
    for cell in ["d4", "o15", "d5", "a15"] {
        position.play(cell.parse().unwrap()).unwrap();
    }
    for nodes in [0, 10, 100] {
        let solution = halted(&position, nodes);
        assert_eq!(solution.verdict(), None);
        assert!(solution.best_move.distance("d5".parse().unwrap()) <= 2, "{solution:?}");
    }
}

#[test]
fn a_halted_solver_wins_or_blocks() {
    for (text, cell) in
        [("xxx...../oo....../......../o....... x", "d4"), ("xxx...../oo....../......../........ o", "d4")]
    {
        assert_eq!(halted(&position(&format!("4 8 4 {text}")), 0).best_move.to_string(), cell);
    }
}

#[test]
fn a_solver_halted_one_node_early_has_dropped_the_losing_defences() {
    let (mut rng, mut kept, mut count) = (rng(10), 0, 0);
    while count < 40 {
        let position = random_position(board("4x5x4"), Rule::Freestyle, 11, &mut rng);
        let (moves, mut counter) = (position.legal_moves().collect::<Vec<_>>(), Counter::with_nodes(u64::MAX));
        let whole = Solver::new(position.board(), 1 << 20).solve(&position, &moves, &mut counter, |_, _| {});
        if whole.at_least == Verdict::Draw && counter.nodes() > 20 {
            let early = halted(&position, counter.nodes() - 1);
            kept += usize::from(BruteForce::new(&position).score_of_move(&position, early.best_move) == 0);
            count += 1;
        }
    }
    assert!(kept >= 38, "{kept}");
}
