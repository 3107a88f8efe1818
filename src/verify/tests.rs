//! Each rule of the checker against brute force: from true premises, no false lemma may follow.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::checker::Checker;
use super::lemma::{Argument, Inference, Kind, Lemma};
use super::set::Set;
use crate::game::testing::{BruteForce, RULES, board, random_position, rng};
use crate::game::{Player, Position, Rule};

/// Whether the prover reaches its aim in the game of lines, by plain minimax.
fn plays_out(lemma: Lemma<1>, windows: &[Set<1>]) -> bool {
    let fills = |stones| windows.iter().any(|window| window.is_within(stones));
    if lemma.kind != Kind::OneSided && fills(lemma.prover) {
        return true;
    }
    if fills(lemma.opponent) || lemma.empty.is_empty() {
        return !fills(lemma.opponent) && !lemma.wins;
    }
    let mut results = lemma.empty.cells().map(|cell| plays_out(lemma.after(cell), windows));
    if lemma.prover_moves { results.any(|reached| reached) } else { results.all(|reached| reached) }
}

fn is_true(checker: &Checker<1>, lemma: &Lemma<1>) -> bool {
    let Kind::Exact(prover) = lemma.kind else { return plays_out(*lemma, &checker.windows.all) };
    let Ok(position) = checker.position(lemma, prover) else { return false };
    let score = BruteForce::new(&position).score(&position);
    (if lemma.prover_moves { score } else { -score }) >= i32::from(lemma.wins)
}

fn random_lemma(position: &Position, rng: &mut impl Rng) -> Lemma<1> {
    let prover = *Player::BOTH.choose(rng).unwrap();
    let cells = || position.board().cells().enumerate();
    let set = |owner| Set::of(cells().filter(|&(_, cell)| position.stone(cell) == owner).map(|(number, _)| number));
    let kind = *[Kind::OneSided, Kind::TwoSided, Kind::Exact(prover)].choose(rng).unwrap();
    let [empty, opponent, prover] = [None, Some(prover.other()), Some(prover)].map(set);
    Lemma { kind, prover_moves: rng.random(), wins: rng.random(), empty, opponent, prover }
}

/// Often the lemma as it is, and otherwise one that is near it.
fn vary(mut lemma: Lemma<1>, rng: &mut impl Rng) -> Lemma<1> {
    while rng.random_bool(0.3) {
        let cell = Set::of((lemma.empty | lemma.opponent).cells().choose(rng));
        let empty_cell = Set::of(lemma.empty.cells().choose(rng));
        match rng.random_range(0..6) {
            0 => lemma.wins = !lemma.wins,
            1 => lemma.prover_moves = !lemma.prover_moves,
            2 => lemma.kind = if rng.random() { Kind::OneSided } else { Kind::TwoSided },
            3 => {
                (lemma.empty, lemma.opponent, lemma.prover) =
                    (lemma.empty - cell, lemma.opponent - cell, lemma.prover | cell)
            }
            _ => (lemma.empty, lemma.opponent) = (lemma.empty - empty_cell, lemma.opponent | empty_cell),
        }
    }
    lemma
}

/// A step that may or may not be sound. Its premises, which are true, go straight into the checker.
fn random_step(checker: &mut Checker<1>, lemma: Lemma<1>, rng: &mut impl Rng) -> Inference<1> {
    let argument = *[Argument::Potential, Argument::Move, Argument::Replies, Argument::Same].choose(rng).unwrap();
    let is_exact = matches!(lemma.kind, Kind::Exact(_));
    let mut empty: Vec<usize> = lemma.empty.cells().collect();
    empty.shuffle(rng);
    let pairs = if is_exact || rng.random() { 0 } else { rng.random_range(0..=empty.len() / 2) };
    let (mut cells, moves) = (empty[..2 * pairs].to_vec(), &empty[2 * pairs..]);
    let paired = Set::of(cells.iter().copied());
    let rest = Lemma { empty: lemma.empty - paired, opponent: lemma.opponent | paired, ..lemma };
    let wanted: Vec<(Option<usize>, Lemma<1>)> = match argument {
        Argument::Potential => Vec::new(),
        Argument::Same => vec![(None, rest)],
        Argument::Move => moves.iter().take(1).map(|&cell| (Some(cell), rest.after(cell))).collect(),
        Argument::Replies => moves.iter().map(|&cell| (Some(cell), rest.after(cell))).collect(),
    };
    checker.proven.clear();
    for (cell, premise) in wanted {
        let premise = vary(premise, rng);
        let is_given = rng.random_bool(0.8) && is_true(checker, &premise);
        checker.proven.extend(is_given.then_some(premise));
        cells.extend(cell.filter(|_| argument == Argument::Move || is_exact && is_given));
    }
    let symmetry = if rng.random_bool(0.9) { 0 } else { rng.random_range(0..8) };
    let premises = (1..=checker.proven.len()).rev().map(|distance| (distance, symmetry)).collect();
    Inference { lemma, argument, cells, premises }
}

#[test]
fn no_false_lemma_follows_from_true_ones() {
    let (mut rng, mut accepted) = (rng(1), [[0; 2]; 4]);
    for round in 0..3000 {
        let rule = if round % 2 == 0 { Rule::Freestyle } else { RULES[round / 2 % RULES.len()] };
        let boards: &[&str] =
            if rule == Rule::Renju { &["2x9x5", "6x6x5"] } else { &["3x3", "3x4x3", "2x7x3", "4x5x4"] };
        let position =
            random_position(board(boards.choose(&mut rng).unwrap()), rule, rng.random_range(2..=6), &mut rng);
        if position.empty_count() > 6 {
            continue;
        }
        let mut checker = Checker::new(&position);
        for _ in 0..40 {
            let lemma = random_lemma(&position, &mut rng);
            let step = random_step(&mut checker, lemma, &mut rng);
            if checker.check(&step).is_ok() {
                let Inference { argument, cells, .. } = step;
                assert!(
                    is_true(&checker, &lemma),
                    "{rule} {position}: {lemma:?} {argument:?} {cells:?} {:?}",
                    checker.proven
                );
                accepted[argument as usize][usize::from(lemma.wins)] += 1;
            }
        }
    }
    // All but the first, a win by the potential, which cannot be.
    let counts = accepted.concat();
    assert!(counts[0] > 100 && counts[1] == 0 && counts[2..].iter().all(|&count| count > 100), "{accepted:?}");
}
