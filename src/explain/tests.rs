use proptest::prelude::*;
use rand::Rng;

use super::explanation::Explanation;
use super::game_tree::GameTree;
use super::steps::WalkEvent;
use super::{Conventions, Cut, Number, NumberTree, Order, Request};
use crate::eval::{Eval, Value};
use crate::game::testing::{board, position, random_position, rng, seeded};
use crate::game::{Rule, Symmetry};
use crate::search::Bound;
use crate::textbook::{Method, Role, Tree};

fn true_value(mut tree: GameTree, role: Role) -> Value {
    tree.leaf_value().unwrap_or_else(|| {
        let values = tree.all_moves().into_iter().map(|action| true_value(tree.after(&[action]), role.other()));
        if role == Role::Max { values.max() } else { values.min() }.unwrap()
    })
}

fn random_tree(plies: usize, rng: &mut impl Rng) -> String {
    let child = |rng: &mut _| match plies {
        2.. if Rng::random_bool(rng, 0.8) => random_tree(plies - 1, rng),
        _ => ["-inf", "-2", "-0.5", "0", "0.25", "1", "3", "inf"][Rng::random_range(rng, 0..8)].to_owned(),
    };
    format!("({})", (0..rng.random_range(1..4)).map(|_| child(rng)).collect::<Vec<_>>().join(" "))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_claim_agrees_with_brute_force(kind in 0..4_usize, order in 0..3_usize, flags: [bool; 4], seed: u64) {
        let (rng, [is_min, is_strict, symmetry, is_narrow]) = (&mut rng(seed), flags);
        let mut board = || Request::new(random_position(board("3x3"), Rule::Freestyle, 6, rng));
        let given = match kind {
            0 => board(),
            1 => Request { depth: Some(3), eval: Some(Eval::OpenLines), ..board() },
            _ => Request::new(random_tree(4, rng).parse::<NumberTree>().unwrap()),
        };
        let cut = if is_strict { Cut::Strict } else { Cut::Equal };
        let request = Request {
            root: if is_min { Role::Min } else { Role::Max },
            conventions: Conventions { cut, order: [Order::Reading, Order::Best, Order::Worst][order], symmetry: symmetry && kind < 2 },
            alpha: is_narrow.then(|| 0.into()),
            beta: is_narrow.then(|| 1.into()),
            ..given
        };
        let explanation = Explanation::new(&request).unwrap();
        let (mut root, mut open) = (explanation.root.clone(), 0);
        explanation.walk(usize::MAX, |step| {
            open += i32::from(matches!(step.kind, WalkEvent::Enter | WalkEvent::Leaf)) - i32::from(step.bound.is_some());
            let (truth, v) = (true_value(root.after(&step.path), step.state.role), step.state.v);
            assert!(match step.bound {
                Some(Bound::Exact) => truth == v,
                Some(Bound::Lower) => truth >= v,
                Some(Bound::Upper) => truth <= v,
                None => true,
            }, "{step:?} in {request:?}");
            Ok(())
        }).unwrap();
        prop_assert!(open == 0 && (is_narrow || explanation.bound == Bound::Exact));
        let value = true_value(root.clone(), request.root);
        let mut best_moves = root.all_moves();
        best_moves.retain(|&action| true_value(root.after(&[action]), request.root.other()) == value);
        let truth = explanation.truth(&mut explanation.side_counter()).unwrap();
        prop_assert_eq!((truth.value, truth.best_moves), (value, best_moves));
    }

    #[test]
    fn any_text_is_a_tree_that_reads_back_or_an_error(text in "[\\[\\(]{1,3}[\\[\\]\\(\\),, 0-9.e∞#\n-]{0,9}[\\]\\)]{1,3}") {
        if let Ok(tree) = text.parse::<NumberTree>() {
            prop_assert_eq!(tree.nested(0).to_string().parse(), Ok(tree));
        }
    }
}

/// In the last position, two children are a quarter turn apart although their parent has no symmetry.
#[test]
fn symmetry_keeps_one_child_of_each_shape() {
    for text in ["3x3", "x../.../... o", "2x4x2", ".x../...x/..../.... x"] {
        let root = position(text);
        let shape = |cell| {
            let image = |symmetry: Symmetry| {
                let child = root.after(cell);
                let stones = child.stones().map(|(cell, player)| (symmetry.apply(root.board(), cell), player.index()));
                stones.collect::<std::collections::BTreeSet<_>>()
            };
            Symmetry::all(root.board()).map(image).min()
        };
        let shapes = root.legal_moves().map(shape).collect::<std::collections::BTreeSet<_>>().len();
        let conventions = Conventions { symmetry: true, ..Conventions::default() };
        let request = Request { conventions, method: Method::Minimax, depth: Some(1), ..Request::new(root) };
        assert_eq!(Explanation::new(&request).unwrap().census.widths, [1, shapes], "{text}");
    }
}

#[test]
fn a_number_is_held_exactly_or_refused() {
    for (word, shown) in [("+3", "3"), ("−2.50", "-2.5"), ("-0", "0"), (".5", "0.5"), ("1e3", "1000"), ("-∞", "-inf")]
    {
        assert_eq!(word.parse::<Number>().unwrap().to_string(), shown);
    }
    for word in ["nan", "9007199254740993", "1e999", "1e-999", "1e300", "3;4", ""] {
        assert!(word.parse::<Number>().is_err(), "{word}");
    }
}
