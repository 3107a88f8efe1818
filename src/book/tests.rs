use rand::Rng;

use super::*;
use crate::control::Counter;
use crate::eval::Score;
use crate::game::testing::{BruteForce, RULES, board, position, position_under, reachable, rng};
use crate::game::{Cell, History, Position, Rule, Symmetry};

fn database(text: &str, rule: Rule) -> Database {
    Database::build(board(text), rule, &mut Counter::with_nodes(u64::MAX)).unwrap()
}

#[test]
fn a_database_agrees_with_brute_force_under_every_rule() {
    for rule in RULES {
        for text in if rule == Rule::Renju { ["1x9x5", "2x5x5"] } else { ["3x3", "1x9x3"] } {
            let (start, database) = (position_under(rule, text), database(text, rule));
            let (all, mut brute) = (reachable(&start), BruteForce::new(&start));
            for position in &all {
                let truth = brute.score(position);
                let plies = (BruteForce::WIN - truth.abs()) as usize;
                let expected = [Score::Loss(plies), Score::Value(0), Score::Win(plies)][(truth.signum() + 1) as usize];
                assert_eq!(database.probe(position), Some(expected), "{rule} {position}");
                let best = position.legal_moves().filter(|&cell| brute.score_of_move(position, cell) == truth);
                assert_eq!(database.best_moves(position), best.collect::<Vec<_>>());
            }
            assert_eq!(database.positions, all.len() as u64, "{rule} {text}");
        }
    }
}

#[test]
fn a_position_that_play_cannot_reach_is_not_in_a_database() {
    let database = database("3x3", Rule::Freestyle);
    assert_eq!(
        ["xx./.../... o", "x../.../... x", "xxx/oo./o.. x"].map(|text| database.probe(&position(text))),
        [None; 3]
    );
}

fn search_of(position: &Position, values: [i32; 2]) -> BookEntry {
    let moves = Symmetry::distinct_moves(position, &position.legal_moves().collect::<Vec<_>>());
    BookEntry(
        moves
            .into_iter()
            .zip(values)
            .map(|(cell, value)| BookMove { score: Score::Value(value), line: vec![cell], verdict: None })
            .collect(),
    )
}

#[test]
fn a_book_grows_along_the_likely_line_and_learns_from_below() {
    let empty = position("5x5x4");
    let mut growth = Growth::new(&empty, 9);
    let mut grow = |values| {
        let next = growth.next_positions(1).remove(0);
        growth.add(&next, search_of(&next, values));
        next.stone_count()
    };
    // The first move looks best until the third search finds it bad; then the second gets its turn.
    assert_eq!([[100, -100], [-100, -500], [-300, -900], [50, 0]].map(&mut grow), [0, 1, 2, 1]);
    let entry = growth.finish().entry(&empty).unwrap();
    assert_eq!(
        entry.0.iter().map(|book_move| book_move.score).collect::<Vec<_>>(),
        [Score::Value(-50), Score::Value(-300)]
    );
}

#[test]
fn every_mirror_image_gets_the_mirrored_move() {
    let moves: Vec<Cell> = ["a2", "b4"].map(|cell| cell.parse().unwrap()).to_vec();
    let canonical = opening::canonical(History::with_moves(position("5x5x4"), &moves).unwrap().position());
    let (mut openings, entry) = (opening::Openings::default(), search_of(&canonical, [0, 0]));
    openings.insert(&canonical, &entry);
    for symmetry in Symmetry::all(canonical.board()) {
        let found = openings.entry(&symmetry.image(&canonical)).unwrap();
        assert_eq!(found.0[1].line[0], symmetry.apply(canonical.board(), entry.0[1].line[0]));
    }
}

#[test]
fn every_cut_and_changed_byte_is_noticed() {
    let book = Book::new(board("3x3"), Rule::Freestyle, Contents::Database(database("3x3", Rule::Freestyle)));
    let (bytes, mut rng) = (book.to_bytes().unwrap(), rng(1));
    assert_eq!(Book::read(&bytes[..]).unwrap().entry(&position("3x3")), book.entry(&position("3x3")));
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= rng.random_range(1..=255);
        assert!(Book::read(&changed[..]).is_err() && Book::read(&bytes[..place]).is_err(), "{place}");
    }
}
