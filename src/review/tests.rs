use rand::seq::IteratorRandom;

use super::judgement::{MoveMark, with_distance};
use super::{Review, ReviewError};
use crate::control::StopSignal;
use crate::eval::win_rate;
use crate::eval::{DECIDED, Score};
use crate::formats::{Given, Record, records, write_sgf};
use crate::game::testing::{BruteForce, crowded_renju, o_wins_if_x_is_spared, position_under, rng};
use crate::game::{Action, Cell, Game, Outcome, Player, Position, Rule};
use crate::searcher::Searcher;

fn random_game(start: Position, seed: u64) -> Record {
    let (mut record, rng) = (Record::from(Game::new(start)), &mut rng(seed));
    while record.game.end().outcome().is_none() {
        let cell = record.game.end().legal_moves().choose(rng).filter(|_| !rand::Rng::random_bool(rng, 0.05));
        record.game.play(cell.map_or(Action::Pass, Action::Stone)).unwrap();
    }
    record
}

fn review(record: Record, nodes: u64) -> Review {
    Searcher::default().review(record, nodes, &StopSignal::default(), |_, _| {}).unwrap()
}

fn outcome_of(position: &Position, line: &[Cell]) -> Option<Outcome> {
    let mut position = position.clone();
    line.iter().for_each(|&cell| position.play(cell).unwrap());
    position.outcome()
}

#[test]
fn small_boards_get_the_verdicts_of_brute_force_whatever_the_effort() {
    for (seed, (board, rule)) in
        (0..24).zip([("3x3", Rule::Freestyle), ("3x4x3", Rule::Standard), ("3x3", Rule::Caro)].iter().cycle())
    {
        let review = review(random_game(position_under(*rule, board), seed), 1);
        assert!(review.is_exact(), "seed {seed}");
        for judged in &review.moves {
            let (next, mover) = (judged.played.action.after(&judged.before), judged.played.player);
            let value = |position: &Position| match position.outcome() {
                Some(outcome) => crate::game::Verdict::of(outcome, position.to_move()) as i32,
                None => BruteForce::new(position).score(position).signum(),
            };
            let (best, played) = (value(&judged.before), -value(&next));
            let mark = (played < best).then_some(if played < 0 { MoveMark::Blunder } else { MoveMark::MissedWin });
            assert_eq!((judged.mark, win_rate(judged.own.score)), (mark, f64::from(played + 1) / 2.0), "{judged:?}");
            assert!(
                judged.played.action.cell().is_none() || -value(&judged.before.after(judged.best.cells[0])) >= best,
                "{judged:?}"
            );
            assert!(
                !judged.misses_a_win() || outcome_of(&judged.before, &judged.best.cells) == Some(Outcome::Won(mover))
            );
            assert!(
                !judged.allows_a_win() || outcome_of(&next, &judged.reply.cells) == Some(Outcome::Won(mover.other()))
            );
        }
    }
}

#[test]
fn lines_are_legal_and_an_annotated_game_is_read_back_as_it_was() {
    for (seed, rule) in (0..3).zip([Rule::Freestyle, Rule::Renju, Rule::Caro]) {
        let review = review(random_game(position_under(rule, "9x10"), seed), 300);
        for judged in &review.moves {
            let ending = outcome_of(&judged.before, &judged.best.cells);
            assert!(!judged.misses_a_win() || ending == Some(Outcome::Won(judged.played.player)), "{judged:?}");
        }
        let text = write_sgf(&review.annotated());
        let read = records(text.as_bytes(), Given::default()).unwrap().next().unwrap().unwrap();
        assert!(read.game == review.annotated() && read.game.positions().eq(review.record.game.positions()), "{text}");
    }
}

#[test]
fn scores_that_rest_on_x_having_no_pass_are_told_from_others() {
    let mut resting = 0;
    for seed in 0..150 {
        let review = review(random_game(crowded_renju(&mut rng(seed)), seed), 10_000);
        for judged in review.moves.iter().filter(|judged| judged.played.action.cell().is_some()) {
            let rests = |position: &Position| {
                let for_o = if position.to_move() == Player::O { 1 } else { -1 };
                for_o * BruteForce::new(position).score(position) > 0 && !o_wins_if_x_is_spared(position)
            };
            let truth = rests(&judged.before) || rests(&judged.played.action.after(&judged.before));
            assert_eq!(judged.rests_on_no_pass(), Some(truth), "{judged:?}");
            resting += usize::from(truth);
        }
    }
    assert!(resting > 20, "{resting}");
}

#[test]
fn a_result_without_a_distance_counts_as_forced() {
    let [won, lost] =
        [DECIDED, -DECIDED].map(|value| with_distance(Score::Value(value), &position_under(Rule::Freestyle, "9x9")));
    assert_eq!(MoveMark::of(won, Score::Value(2000)), Some(MoveMark::MissedWin));
    assert_eq!(MoveMark::of(Score::Value(-2000), lost), Some(MoveMark::Blunder));
}

#[test]
fn progress_reaches_its_total_and_a_stop_gives_no_review() {
    let (record, stop, mut heard) =
        (random_game(position_under(Rule::Freestyle, "3x3"), 1), StopSignal::default(), Vec::new());
    Searcher::default().review(record.clone(), 1, &stop, |done, total| heard.push((done, total))).unwrap();
    assert_eq!(heard, (1..=heard.len()).map(|done| (done, heard.len())).collect::<Vec<_>>());
    assert_eq!(Searcher::default().review(record, 1, &stop, |_, _| stop.raise()).err(), Some(ReviewError::Stopped));
}
