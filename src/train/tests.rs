//! SPSA on a known hill, and the samples of self-play.

use super::samples::Replayer;
use super::*;
use crate::eval::{LiveWindows, Weights};
use crate::game::{History, Position, Rule};
use crate::search::Tuning;

#[test]
fn spsa_climbs_to_the_top_of_a_hill() {
    let (parameters, mut top) = (Tuning::PARAMETERS, Tuning::BEST);
    (0..2).for_each(|index| top.values()[index] += 2.0 * parameters[index].step);
    let distance = |mut tuning: Tuning| {
        (0..2)
            .map(|index| ((tuning.values()[index] - { top }.values()[index]) / parameters[index].step).powi(2))
            .sum::<f32>()
    };
    let mut spsa = Spsa { tuning: Tuning::BEST, seed: 1, pairs: 500 };
    for index in 0..spsa.pairs {
        let [first, second] = spsa.rivals(index).map(distance);
        spsa.learn(index, if first < second { 1 } else { -1 });
    }
    assert!(distance(Tuning::BEST) > 7.9 && distance(spsa.tuning) < 0.1, "{}", distance(spsa.tuning));
}

#[test]
fn the_samples_of_a_game_include_its_leaves() {
    let (board, weights) = ("15x15".parse().unwrap(), Weights::embedded());
    for rule in [Rule::Freestyle, Rule::Renju, Rule::Caro] {
        let game = SelfPlay { board, rule, weights, fingerprint: String::new(), nodes: 200, seed: 1 }.play(0);
        game.check().unwrap();
        let moves: Vec<_> = game.opening.iter().copied().chain(game.turns.iter().map(|turn| turn.0)).collect();
        let mut samples = Vec::new();
        Replayer::default().replay(
            &game,
            |_| true,
            |sample| {
                let line: Vec<_> = (0..sample.board.ply()).map(|ply| sample.board.move_at(ply).0).collect();
                let start = Position::empty(board, rule);
                let fresh = LiveWindows::new(History::with_moves(start, &line).unwrap().position());
                assert_eq!(sample.windows[0].map(<[_]>::len), fresh.of(sample.board.to_move()).map(<[_]>::len));
                samples.push((line, sample.searched));
            },
        );
        assert!(game.leaves.len() > 1, "{rule}");
        for (turn, path, _, value) in &game.leaves {
            assert!(samples.contains(&([&moves[..game.opening.len() + turn], path].concat(), *value)), "{rule}");
        }
    }
}
