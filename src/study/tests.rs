use super::{CandidateMove, Candidates, Inquiry};
use crate::control::{Limits, StopSignal};
use crate::eval::Score;
use crate::formats::{Given, move_list, records, write_sgf};
use crate::game::testing::{BruteForce, board, position, random_position, rng};
use crate::game::{Game, Position, Rule, Verdict};
use crate::review::ScoredLine;
use crate::searcher::Searcher;

fn analysed(position: &Position, inquiry: Inquiry, nodes: u64) -> Candidates {
    let limits = Limits::default().with_nodes(nodes);
    Searcher::default().analyse(position, inquiry, &limits, &StopSignal::default(), |_| {}).unwrap()
}

#[test]
fn lines_and_defences_agree_with_brute_force() {
    for seed in 0..30 {
        let rule = [Rule::Freestyle, Rule::Standard, Rule::Caro][seed as usize % 3];
        let position = random_position(board(["3x3", "3x4x3"][seed as usize % 2]), rule, 7, &mut rng(seed));
        let truth = |one: &CandidateMove| {
            let next = position.after(one.cell());
            let ended = next.outcome().map(|outcome| Verdict::of(outcome, position.to_move()) as i32);
            ended.unwrap_or_else(|| -BruteForce::new(&next).score(&next).signum())
        };
        let (best, all) =
            (analysed(&position, Inquiry::Best(3), 100_000), analysed(&position, Inquiry::Defences, 100_000));
        for one in best.lines.iter().chain(&all.lines).chain(&all.losing) {
            assert_eq!(
                (one.line.is_proven, one.line.score.mate().unwrap_or(0).signum()),
                (true, truth(one)),
                "{one:?} in {position}"
            );
            assert!(
                Game::new(position.clone())
                    .follow(Game::ROOT, &Vec::from_iter(one.line.cells.iter().map(|&cell| cell.into())))
                    .is_ok()
            );
        }
        assert_eq!(all.lines.len() + all.losing.len(), position.empty_count());
        assert!(all.lines.iter().all(|one| truth(one) >= 0) && all.losing.iter().all(|one| truth(one) < 0));
        assert_eq!(best.lines.len(), position.distinct_moves().len().min(3));
        assert_eq!(truth(&best.lines[0]), all.lines.first().map_or(-1, truth));
    }
}

#[test]
fn a_stopped_analysis_claims_nothing_that_it_has_not_searched() {
    let (position, stop) = (position("9x9").after("b3".parse().unwrap()), StopSignal::default());
    stop.raise();
    let found = |inquiry| Searcher::default().analyse(&position, inquiry, &Limits::default(), &stop, |_| {}).unwrap();
    assert!(found(Inquiry::Best(3)).lines.iter().all(|one| one.depth > 0));
    assert_eq!((found(Inquiry::Defences).lines.len(), found(Inquiry::Defences).unsearched.len()), (0, 80));
}

#[test]
fn a_better_result_replaces_a_lesser_and_leaves_the_users_work() {
    let mut study =
        records(&b"(;SZ[9];B[ee](;W[dd]C[mine])(;W[aa]))"[..], Given::default()).unwrap().next().unwrap().unwrap().game;
    let node = study.moves()[0].node;
    let add = |study: &mut Game, line: &str, depth, score, is_proven| {
        let line = ScoredLine { score, is_proven, rests_on_no_pass: Some(false), cells: move_list(line).unwrap() };
        let lines = vec![CandidateMove { line, depth }];
        let is_new =
            Candidates { lines, ..Candidates::none(&study.position(node), Inquiry::Best(1)) }.add_to(study, node);
        (
            is_new.unwrap(),
            write_sgf(study).replace('\n', "").split_once("W[dd]").unwrap().1.replace("inarow analysis", ""),
        )
    };
    let shallow = "C[mine: O's win rate is 50% at depth 5.](;)(;B[ai]XA[];W[bi]XA[];B[ci]XA[]))(;W[aa]))";
    assert_eq!(add(&mut study, "d6 a1 b1 c1", 5, Score::Value(0), false), (true, shallow.to_owned()));
    assert_eq!(add(&mut study, "d6 a2", 5, Score::Value(90), false), (false, shallow.to_owned()));
    let own = study
        .nodes()
        .find(|&node| study.action(node) == Some("b1".parse::<crate::game::Cell>().unwrap().into()))
        .unwrap();
    study.notes_mut(own).add_comment("hm");
    let deeper = "C[mine: O's win rate is 50% at depth 12.](;)(;B[ai]XA[];W[bi]XA[]C[hm])(;B[ah]XA[]))(;W[aa]))";
    assert_eq!(add(&mut study, "d6 a2", 12, Score::Value(0), false).1, deeper);
    let proven = add(&mut study, "d6 a3", 2, Score::Loss(4), true).1;
    assert!(proven.contains("mine: X wins in 2 (proven).]") && !proven.contains("B[ah]"), "{proven}");
    assert_eq!(add(&mut study, "d6 a4", 99, Score::Value(0), false), (false, proven));
    assert_eq!(study.moves().len(), 2);
    assert!(Candidates::none(study.start(), Inquiry::Defences).add_to(&mut study, node).is_err());
}

#[test]
fn words_typed_into_a_remark_stay() {
    let (start, cells) = (position("9x9"), move_list("e5").unwrap());
    let add = |study: &mut Game, depth, score, is_proven, rests_on_no_pass| {
        let line = ScoredLine { score, is_proven, rests_on_no_pass, cells: cells.clone() };
        let found =
            Candidates { lines: vec![CandidateMove { line, depth }], ..Candidates::none(&start, Inquiry::Best(1)) };
        found.add_to(study, Game::ROOT).unwrap()
    };
    for (score, is_proven) in [
        (Score::Value(9), false),
        (Score::Value(5000), false),
        (Score::Loss(4), false),
        (Score::Win(3), true),
        (Score::Value(0), true),
    ] {
        for rests in [Some(false), Some(true).filter(|_| score.mate().is_some()), None] {
            let mut study = Game::new(start.clone());
            assert!(
                add(&mut study, 5, score, is_proven, rests) && !add(&mut study, 5, score, is_proven, rests),
                "{score:?} {rests:?}"
            );
        }
    }
    let mut study = Game::new(start.clone());
    add(&mut study, 5, Score::Value(0), false, None);
    let node = study.child(Game::ROOT, cells[0].into()).unwrap();
    study.notes_mut(node).comment += " I doubt it.";
    add(&mut study, 6, Score::Value(0), false, None);
    assert_eq!(study.comment(node), "inarow analysis: X's win rate is 50% at depth 6. I doubt it.");
    let reworded = study.comment(node).replace("50%", "only 50%");
    study.notes_mut(node).comment.clone_from(&reworded);
    add(&mut study, 7, Score::Value(0), false, None);
    assert_eq!(study.comment(node), reworded + "\ninarow analysis: X's win rate is 50% at depth 7.");
}
