use std::collections::HashMap;
use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Grade, GradeError, Grading};
use crate::control::{Limits, StopSignal};
use crate::game::{Cell, Game, Player, Position, Rule, Verdict};
use crate::searcher::Searcher;

/// Plain negamax with a memory.
#[derive(Default)]
struct Truth(HashMap<Position, Verdict>);

impl Truth {
    fn of(&mut self, position: &Position) -> Verdict {
        if let Some(outcome) = position.outcome() {
            return Verdict::of(outcome, position.to_move());
        }
        if let Some(&known) = self.0.get(position) {
            return known;
        }
        let best = position.legal_moves().map(|cell| self.after(position, cell)).max().unwrap();
        *self.0.entry(position.clone()).or_insert(best)
    }

    fn after(&mut self, position: &Position, cell: Cell) -> Verdict {
        -self.of(&position.after(cell))
    }

    /// A perfect move, but in about one position in `rarity` any move.
    fn flawed(&mut self, position: &Position, seed: u64, rarity: u64) -> Cell {
        let mut hasher = DefaultHasher::new();
        (position, seed).hash(&mut hasher);
        let (hash, legal) = (hasher.finish(), position.legal_moves().collect::<Vec<_>>());
        if hash.is_multiple_of(rarity) {
            return legal[(hash >> 32) as usize % legal.len()];
        }
        legal.into_iter().max_by_key(|&cell| self.after(position, cell)).unwrap()
    }

    /// The length of the shortest game that the flawed `side` loses after it could have held.
    fn shortest_loss(&mut self, position: &Position, side: Player, could_hold: bool, seed: u64) -> Option<usize> {
        if let Some(outcome) = position.outcome() {
            return (could_hold && Verdict::of(outcome, side) == Verdict::Loss).then_some(0);
        }
        let is_own = position.to_move() == side;
        let could_hold = could_hold || is_own && self.of(position) != Verdict::Loss;
        let cells = if is_own { vec![self.flawed(position, seed, 40)] } else { position.legal_moves().collect() };
        let lengths = cells.into_iter().map(|cell| self.shortest_loss(&position.after(cell), side, could_hold, seed));
        lengths.flatten().min().map(|length| length + 1)
    }
}

fn grade(grading: Grading, mut choose: impl FnMut(&Position) -> Cell) -> Grade {
    let choose = |game: &Game| Ok::<_, Infallible>(choose(game.end()));
    Searcher::default().grade(grading, &StopSignal::default(), choose).unwrap()
}

fn grading(board: &str) -> Grading {
    Grading::new(board.parse().unwrap(), Rule::Freestyle)
}

#[test]
fn every_line_finds_the_shortest_defeat_and_every_mistake() {
    let (mut truth, mut defeats) = (Truth::default(), 0);
    for (board, seed) in (0..24).map(|seed| (["3x3", "2x4x3", "3x3x2", "3x3"][seed as usize % 4], seed)) {
        let mut asked: HashMap<Position, (Cell, usize)> = HashMap::new();
        let found = grade(grading(board), |position| {
            let cell = truth.flawed(position, seed, 40);
            asked.entry(position.clone()).or_insert((cell, 0)).1 += 1;
            cell
        });
        let empty = Position::parse_start(board, Rule::Freestyle).unwrap();
        let shortest = Player::BOTH.into_iter().filter_map(|side| truth.shortest_loss(&empty, side, false, seed)).min();
        assert_eq!(found.beaten_by.as_ref().map(|(game, _)| game.len()), shortest, "{board} {seed}");
        let mistakes = asked.iter().filter(|(position, (cell, _))| truth.after(position, *cell) < truth.of(position));
        assert_eq!((found.positions, found.mistakes), (asked.len(), mistakes.count()));
        assert_eq!(asked.values().map(|(_, times)| times).sum::<usize>(), found.positions + found.asked_again);
        assert!(found.inconsistency.is_none());
        if let Some((game, mistake)) = found.beaten_by {
            assert!(game.starts_with(&[mistake.moves, vec![mistake.played]].concat()));
            assert_eq!(truth.after(&mistake.position, mistake.played), Verdict::Loss);
            assert!(mistake.keeping.iter().all(|&cell| truth.after(&mistake.position, cell) > Verdict::Loss));
            defeats += 1;
        }
    }
    assert!((4..22).contains(&defeats), "{defeats}");
}

#[test]
fn a_player_that_varies_is_not_called_unbeatable() {
    let (mut truth, mut rng) = (Truth::default(), ChaCha8Rng::seed_from_u64(1));
    let found = grade(grading("3x3"), |position| {
        let perfect = position.legal_moves().filter(|&cell| truth.after(position, cell) == truth.of(position));
        *perfect.collect::<Vec<_>>().choose(&mut rng).unwrap()
    });
    assert!(found.mistakes == 0 && found.inconsistency.is_some());
    assert!(found.text().contains("Its answers vary") && !found.text().contains("cannot be beaten"));
}

#[test]
fn a_sample_is_the_same_for_every_player_and_judged_truly() {
    let (mut truth, mut samples) = (Truth::default(), Vec::new());
    for rarity in [1, 3, u64::MAX] {
        let mut asked = Vec::new();
        let found = grade(Grading { sample: Some(60), ..grading("3x3") }, |position| {
            asked.push(position.clone());
            truth.flawed(position, 0, rarity)
        });
        asked.truncate(found.positions);
        let is_mistake = |position: &&Position| {
            let cell = truth.flawed(position, 0, rarity);
            truth.after(position, cell) < truth.of(position)
        };
        assert_eq!(
            (found.positions, found.mistakes, found.undecided),
            (60, asked.iter().filter(is_mistake).count(), 0)
        );
        let [low, high] = found.interval().unwrap();
        assert!(low < found.kept() && found.kept() <= high && high - low < 0.26);
        samples.push(asked);
    }
    assert!(samples[0] == samples[1] && samples[1] == samples[2]);
}

#[test]
fn an_illegal_answer_is_an_error_that_names_the_position() {
    let corner = |_: &Game| Ok::<_, Infallible>("a1".parse().unwrap());
    let error = Searcher::default().grade(grading("3x3"), &StopSignal::default(), corner).unwrap_err();
    assert!(matches!(error, GradeError::Illegal(..)) && error.to_string().contains("x2 o 1 is illegal: a1 is taken"));
}

#[test]
fn labels_from_the_database_and_from_the_solver_are_true() {
    let (mut truth, mut rng, stop) = (Truth::default(), ChaCha8Rng::seed_from_u64(2), StopSignal::default());
    let starts = [("3x3", "freestyle"), (".../.../... o", "freestyle"), ("2x5x3", "standard"), ("1x9x3", "caro")];
    let mut positions = Vec::new();
    for (start, rule) in starts.into_iter().cycle().take(40) {
        let mut position = Position::parse_start(start, rule.parse().unwrap()).unwrap();
        while let Some(&cell) = position.legal_moves().collect::<Vec<_>>().choose(&mut rng) {
            position.play_unchecked(cell);
            positions.push(position.clone());
        }
    }
    let (positions, mut searcher) = (positions.iter().collect::<Vec<_>>(), Searcher::default());
    for (position, together) in positions.iter().zip(searcher.label(&positions, &Limits::default(), &stop).unwrap()) {
        let expected: Vec<_> = position.legal_moves().map(|cell| (cell, Some(truth.after(position, cell)))).collect();
        assert_eq!(together, expected, "{position}");
        assert_eq!(searcher.solve_moves(position, &Limits::default(), &stop), expected, "{position}");
    }
}

#[test]
fn a_move_that_is_not_proven_has_no_label() {
    let position = Position::parse_start("15x15", Rule::Freestyle).unwrap();
    let labels = Searcher::default().label(&[&position], &Limits::default().with_nodes(500), &StopSignal::default());
    assert_eq!(labels.unwrap()[0].iter().filter(|(_, label)| label.is_none()).count(), 225);
}
