//! The win prover against brute force and the solver, and its zones against plain replay.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::lemmas::{Attack, Win};
use super::team::Progress;
use super::windows::{Stones, Windows};
use super::*;
use crate::game::testing::{BruteForce, RULES, board, position_under, random_position, rng};
use crate::game::{Cell, History, Outcome, Rule, Symmetry};
use crate::proof::Solver;
use crate::proof::log::Log;
use crate::proof::solver::certificate_tests::try_forgeries;
use crate::verify::verify;

fn with_prover<T>(
    position: &Position,
    attacker: Player,
    nodes: u64,
    work: impl FnOnce(WinProver, &mut Counter) -> T,
) -> T {
    let (mut table, counter) = (TranspositionTable::new(1 << 16), &mut Counter::with_nodes(nodes));
    table.start_search(None, 1, counter);
    let means = Workspace { weights: Weights::embedded(), table: &table, vct_bytes: 1 << 16, threads: 1 };
    work(
        WinProver::new(position, &position.legal_moves().collect::<Vec<_>>(), attacker, means, Team::within(1 << 24)),
        counter,
    )
}

fn prove(position: &Position, attacker: Player, nodes: u64) -> Option<WinProof> {
    with_prover(position, attacker, nodes, |mut prover, counter| prover.prove(counter))
}

fn certificate(proof: &WinProof) -> Vec<u8> {
    let mut file = Vec::new();
    proof.write(&mut file).unwrap();
    file
}

/// The checker accepts it, and every variation is a game that the attacker wins.
fn assert_whole(proof: &WinProof) {
    let WinProof { position, attacker, .. } = proof;
    let context = format!("{} {position}", position.rule());
    verify(&certificate(proof)[..], 64).unwrap_or_else(|fault| panic!("{context}: {fault}"));
    let tree = proof.variations(200).game;
    for leaf in tree.nodes().filter(|&node| tree.children(node).next().is_none()) {
        let line: Vec<Cell> = tree.line(leaf).iter().filter_map(|played| played.action.cell()).collect();
        let outcome = History::with_moves(position.clone(), &line).map(|game| game.position().outcome());
        assert_eq!(outcome, Ok(Some(Outcome::Won(*attacker))), "{context}: {line:?}");
    }
}

fn sample(rule: Rule, empty: usize, rng: &mut impl Rng) -> Position {
    let boards: &[&str] = match rule {
        Rule::Renju => &["6x6x5", "7x7x5", "8x8x5", "9x9x5"],
        _ => &["3x7x2", "4x6x3", "5x6x4", "6x6x4", "7x7x5", "8x8x5", "8x9x6"],
    };
    random_position(board(boards.choose(rng).unwrap()), rule, empty, rng)
}

/// Returns how many of the positions were proven, and how many are won.
fn compare(
    rule: Rule,
    count: usize,
    empty: usize,
    mut wins: impl FnMut(&Position, Player) -> Option<bool>,
) -> (usize, usize) {
    let (mut rng, mut proven, mut won) = (rng(empty as u64), 0, 0);
    for _ in 0..count {
        let position = sample(rule, rng.random_range(empty / 2..=empty), &mut rng);
        for attacker in Player::BOTH.into_iter().filter(|_| position.empty_count() <= empty) {
            let Some(truth) = wins(&position, attacker) else { continue };
            let proof = prove(&position, attacker, 2000);
            assert!(truth || proof.is_none(), "{rule} {position} for {attacker}");
            proof.iter().for_each(assert_whole);
            // It leaves to the solver the wins that rest on X being out of moves.
            let rests = truth && rests_on_no_pass(&position);
            assert!(!rests || proof.is_none(), "{position}");
            (proven, won) = (proven + usize::from(proof.is_some()), won + usize::from(truth && !rests));
        }
    }
    (proven, won)
}

fn rests_on_no_pass(position: &Position) -> bool {
    let (moves, counter) = (&position.legal_moves().collect::<Vec<_>>(), &mut Counter::with_nodes(20_000));
    position.has_fouls() && {
        let mut solver = Solver::new(position.board(), 1 << 18);
        let found = solver.solve(position, moves, counter, |_, _| {});
        solver.qualify(position, moves, found, counter).rests_on_no_pass == Some(true)
    }
}

fn by_brute_force(position: &Position, attacker: Player) -> Option<bool> {
    let score = BruteForce::new(position).score(position);
    Some(if position.to_move() == attacker { score > 0 } else { score < 0 })
}

fn by_the_solver(position: &Position, attacker: Player) -> Option<bool> {
    let (moves, counter) = (&position.legal_moves().collect::<Vec<_>>(), &mut Counter::with_nodes(3000));
    let found = Solver::new(position.board(), 1 << 18).successful_move(position, moves, attacker, counter).ok()?;
    Some(found.is_some() == (position.to_move() == attacker))
}

#[test]
fn it_proves_most_wins_and_nothing_else() {
    for rule in RULES {
        for (proven, won) in [compare(rule, 120, 9, by_brute_force), compare(rule, 50, 30, by_the_solver)] {
            assert!(won > 10 && 10 * proven >= 8 * won, "{rule}: {proven} of {won}");
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn a_large_sample_has_no_false_win() {
    for rule in RULES {
        println!("{rule}: {:?}, {:?}", compare(rule, 3000, 10, by_brute_force), compare(rule, 3000, 40, by_the_solver));
    }
}

/// Whether `attack` wins with no help from zones: every reply must lose to the answer to one of the named ones.
fn plays_out(position: &Position, (attack, symmetry): (&Attack, Symmetry), team: &Team) -> bool {
    let (cell, defences) = match attack {
        Attack::Move(cell, defences) => (symmetry.apply(position.board(), *cell), defences),
        Attack::Lemma(index, inner) => {
            return plays_out(position, (&team.strategy(*index).unwrap(), inner.then(symmetry)), team);
        }
    };
    let judge = |next: &Position, otherwise: &dyn Fn() -> bool| {
        next.outcome().map_or_else(otherwise, |outcome| outcome == Outcome::Won(position.to_move()))
    };
    let loses = |next: Position| {
        let answers = || defences.iter().filter_map(|defence| defence.attack.as_ref());
        judge(&next, &|| answers().any(|answer| plays_out(&next, (answer, symmetry), team)))
    };
    position.stone(cell).is_none() && {
        let next = position.after(cell);
        judge(&next, &|| next.empty_cells().all(|reply| loses(next.after(reply))))
    }
}

fn stones(position: &Position, windows: &Windows) -> Stones {
    let mut stones = Stones::new(windows);
    position.stones().for_each(|(cell, owner)| stones.toggle(cell, owner == position.to_move(), windows));
    stones
}

/// A mirror image in which some of the defender's stones are gone, and others have come.
fn varied(position: &Position, rng: &mut impl Rng) -> Option<(Position, Symmetry)> {
    let (board, mover) = (position.board(), position.to_move());
    let (symmetry, gone, new) = (Symmetry::all(board).choose(rng)?, rng.random_range(0.0..0.3), rng.random_range(0..4));
    let mut stones: Vec<_> = position.stones().filter(|stone| stone.1 == mover || !rng.random_bool(gone)).collect();
    stones.extend(position.empty_cells().choose_multiple(rng, new).into_iter().map(|cell| (cell, mover.other())));
    let other = Position::from_stones(board, position.rule(), stones, Some(mover)).ok()?;
    other.outcome().is_none().then(|| (symmetry.image(&other), symmetry))
}

/// Offers the strategy for `position` in others, and counts those that the checker refuses and accepts.
fn replay_elsewhere(position: &Position, tries: usize, rng: &mut impl Rng) -> [usize; 2] {
    let (attacker, windows, mut counts) = (position.to_move(), Windows::new(position.board()), [0; 2]);
    let found = with_prover(position, attacker, 2000, |mut prover, counter| {
        let found = prover.walk.attack_with(CellSet::of(position.legal_moves()), counter);
        found.ok().flatten().map(|found| (found, prover.walk.team.clone()))
    });
    let Some(((attack, win), team)) = found.filter(|((_, win), _)| (3..=7).contains(&win.plies)) else {
        return counts;
    };
    let Ok((Attack::Lemma(index, _), Win { zone, plies, .. })) =
        team.learn(&attack, win, &stones(position, &windows), 0)
    else {
        panic!("the log has room");
    };
    for (other, symmetry) in (0..tries).filter_map(|_| varied(position, rng)) {
        let context = format!("{} {position} for {other}", position.rule());
        let proof = WinProof {
            position: other,
            attacker,
            plies: plies.into(),
            root: RootStrategy::Attack(Attack::Lemma(index, symmetry)),
            team: team.clone(),
        };
        let fits = verify(&certificate(&proof)[..], 64).is_ok();
        let (stones, back) = (stones(&proof.position, &windows), symmetry.inverse());
        assert_eq!(fits, zone.admits(&stones, back, &windows.image(back, &stones.defender), &windows), "{context}");
        if fits {
            assert!(
                plays_out(&proof.position, (&Attack::Lemma(index, symmetry), Symmetry::IDENTITY), &team),
                "{context}"
            );
            assert_whole(&proof);
        }
        counts[usize::from(fits)] += 1;
    }
    counts
}

fn replay_samples(count: usize) {
    let mut rng = rng(2);
    for rule in RULES {
        let replay = |_| replay_elsewhere(&sample(rule, rng.random_range(14..=40), &mut rng), 10, &mut rng);
        let [refused, accepted] = (0..count).map(replay).fold([0; 2], |[a, b], [c, d]| [a + c, b + d]);
        println!("{rule}: {accepted} replayed, {refused} refused");
        assert!(refused > count / 2 && accepted > count / 2, "{rule}");
    }
}

#[test]
fn a_strategy_wins_by_plain_replay_wherever_its_zone_is_accepted() {
    replay_samples(100);
}

#[test]
#[ignore = "takes minutes"]
fn a_large_sample_of_zones_wins_by_plain_replay() {
    replay_samples(5000);
}

#[test]
fn fouls_overlines_and_counter_fours_are_respected() {
    let mut rng = rng(3);
    for (rule, text, wins_at_once) in [
        // X may not block the four: that would make two threes.
        (Rule::Renju, "9/9/4x4/4x4/2xx5/5o3/6o2/7o1/8x o", true),
        // O's four in a window would make six, so the open three need not fear it.
        (Rule::Standard, "9/ooo1oo3/9/9/3xxx3/9/9/9/9 x", true),
        (Rule::Freestyle, "9/ooo1oo3/9/9/3xxx3/9/9/9/9 x", false),
        // O's five would be blocked at both ends.
        (Rule::Caro, "9/xoo1oox2/9/9/3xxx3/9/9/9/9 x", true),
        // The block of X's four is itself a four.
        (Rule::Freestyle, "5o3/5o3/5o3/9/oxxx5/9/9/9/9 x", false),
    ] {
        let position = position_under(rule, text);
        let proof = prove(&position, position.to_move(), 3000);
        assert_eq!(proof.as_ref().is_some_and(|proof| proof.plies <= 5), wins_at_once, "{rule} {text}");
        proof.iter().for_each(assert_whole);
        replay_elsewhere(&position, 60, &mut rng);
    }
}

#[test]
fn whatever_passes_after_a_mutation_is_true() {
    let (mut rng, mut passed, mut refused) = (rng(4), 0, 0);
    for round in 0..400 {
        let position = sample(RULES[round % RULES.len()], 8, &mut rng);
        let proof = prove(&position, *Player::BOTH.choose(&mut rng).unwrap(), 500);
        if let Some(proof) = proof.filter(|_| position.empty_count() <= 9) {
            let (good, bad) = try_forgeries(&position, &certificate(&proof), &mut rng);
            (passed, refused) = (passed + good, refused + bad);
        }
    }
    assert!(passed > 50 && refused > 3000, "{passed} passed, {refused} refused");
}

#[test]
fn it_gives_up_when_its_lemmas_have_no_room() {
    let position = position_under(Rule::Freestyle, "15x15x4");
    let (mut table, counter) = (TranspositionTable::new(1 << 16), &mut Counter::with_nodes(u64::MAX));
    table.start_search(None, 1, counter);
    let means = Workspace { weights: Weights::embedded(), table: &table, vct_bytes: 0, threads: 1 };
    let mut prover = WinProver::new(&position, &[position.board().centre()], Player::X, means, Team::within(0));
    assert!(prover.prove(counter).is_none() && prover.is_spent());
}

#[test]
fn forgotten_lemmas_cost_only_time() {
    let position = opening();
    let nodes = [1 << 26, 1 << 14].map(|bytes| {
        with_prover(&position, Player::X, 5_000_000, |prover, counter| {
            let team = Team::new(bytes, Log::on_disk(tempfile::tempfile()));
            let mut prover = WinProver::new(&position, &prover.moves, Player::X, prover.means, team);
            assert_whole(&prover.prove(counter).unwrap());
            counter.nodes()
        })
    });
    assert!(nodes[0] < nodes[1], "{nodes:?}");
}

/// Positions in which the win of 3 to 7 plies rests on a foul, or on a move that only looks like one.
#[test]
fn a_renju_zone_that_rests_on_a_foul_serves_elsewhere() {
    let (mut rng, mut counts) = (rng(5), [[0; 2]; 2]);
    for _ in 0..2000 {
        let position = random_position(board("9x9x5"), Rule::Renju, rng.random_range(45..=62), &mut rng);
        let (attacker, mut now) = (position.to_move(), position.clone());
        let Some(proof) = prove(&position, attacker, 500) else { continue };
        let mut is_at_stake = false;
        for cell in proof.variations(0).main_line() {
            is_at_stake |= match attacker {
                Player::X => now.mover_can_foul() && !now.grounds(cell).fixed.is_empty(),
                Player::O => now.empty_cells().any(|block| now.is_foul(block) && now.wins_at(block, attacker)),
            };
            now.play_unchecked(cell);
        }
        if is_at_stake {
            let [refused, accepted] = replay_elsewhere(&position, 30, &mut rng);
            counts[attacker.index()] = [counts[attacker.index()][0] + refused, counts[attacker.index()][1] + accepted];
        }
    }
    assert!(counts.as_flattened().iter().all(|&count| count > 30), "{counts:?}");
}

fn opening() -> Position {
    let moves = ["h8", "g9", "h7", "h9", "i9", "g7"].map(|cell| cell.parse().unwrap());
    History::with_moves(position_under(Rule::Freestyle, "15x15"), &moves).unwrap().position().clone()
}

#[test]
fn short_turns_add_up_to_a_proof() {
    with_prover(&opening(), Player::X, 5_000_000, |mut prover, counter| {
        let turn = |_| counter.within(Budget::nodes(5000), |counter| prover.prove(counter));
        let (turns, proof) = (0..300).map(turn).enumerate().find(|(_, proof)| proof.is_some()).unwrap();
        assert!(turns > 1, "it is too easy to show anything");
        assert_whole(&proof.unwrap());
    });
}

#[test]
fn a_bad_guess_is_given_up() {
    with_prover(&opening(), Player::X, 1_000_000, |mut prover, counter| {
        let (key, guess) = (prover.walk.guide.board().key(), "a1".parse().unwrap());
        let trial = Some((guess, FIRST_SEARCH_NODES));
        prover.walk.team.note(key, Progress { searched: FIRST_SEARCH_NODES, trial, ..Progress::default() });
        assert_ne!(prover.prove(counter).unwrap().variations(0).main_line()[0], guess);
        assert!(prover.walk.team.progress(key).unwrap().given_up.is_some());
    });
}

#[test]
fn a_full_log_is_not_taken_for_a_bad_guess() {
    with_prover(&opening(), Player::X, 1_000_000, |prover, counter| {
        let mut prover = WinProver::new(&opening(), &prover.moves, Player::X, prover.means, Team::within(0));
        assert!(prover.prove(counter).is_none() && prover.is_spent());
        assert!(counter.nodes() < 500_000, "{}", counter.nodes());
    });
}
