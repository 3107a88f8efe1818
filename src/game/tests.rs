use proptest::prelude::*;
use rand::seq::IteratorRandom;

use super::testing::{RULES, position, position_under, random_position, reachable, rng, seeded};
use super::*;

fn any_board() -> impl Strategy<Value = Board> {
    (1..=26_usize, 1..=26_usize, 2..=7_usize)
        .prop_filter_map("K fits", |(rows, columns, k)| Board::new(rows, columns, Some(k)).ok())
}

/// The rules as they are written, one cell at a time.
fn wins_by_walking(position: &Position, cell: Cell, player: Player) -> bool {
    let (board, k) = (position.board(), position.board().k() as i32);
    Direction::ALL.into_iter().any(|direction| {
        let stone = |steps| board.step(cell, direction, steps).and_then(|other| position.stone(other));
        let [before, after] = [-1, 1].map(|sign| (1..).find(|&steps| stone(sign * steps) != Some(player)).unwrap());
        let (length, is_shut) = (before + after - 1, stone(-before).is_some() && stone(after).is_some());
        match position.rule() {
            Rule::Freestyle => length >= k,
            Rule::Standard => length == k,
            Rule::Renju => length == k || length > k && player == Player::O,
            Rule::Caro => length > k || length == k && !is_shut,
            Rule::CaroExact => length == k && !is_shut,
        }
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_random_game_ends_when_the_written_rules_say(board in any_board(), rule in 0..5_usize, seed: u64) {
        let (mut position, mut rng) = (Position::empty(board, RULES[rule]), rng(seed));
        while let Some(cell) = position.legal_moves().choose(&mut rng) {
            let (before, mover) = (position.clone(), position.to_move());
            position.play_unchecked(cell);
            prop_assert_eq!(position.outcome() == Some(Outcome::Won(mover)), wins_by_walking(&before, cell, mover));
            let mut undone = position.clone();
            undone.undo(cell);
            prop_assert_eq!(undone, before);
        }
        prop_assert!(position.outcome().is_some());
    }

    #[test]
    fn a_position_survives_printing_and_parsing(board in any_board(), rule in 0..5_usize, stones in 0..60_usize, seed: u64) {
        let position = random_position(board, RULES[rule], board.area().saturating_sub(stones), &mut rng(seed));
        prop_assert_eq!(Position::parse(&position.to_string(), RULES[rule]), Ok(position.clone()));
        prop_assert_eq!(Position::parse(&position.to_string().to_uppercase(), RULES[rule]), Ok(position));
    }
}

#[test]
fn tic_tac_toe_has_5478_positions() {
    assert_eq!(reachable(&position("3x3")).len(), 5478);
}

#[test]
fn k_defaults_to_the_shorter_side_within_two_and_five() {
    let k = |text: &str| text.parse::<Board>().map(Board::k).ok();
    assert_eq!(["3x3", "4x9", "1x7", "15x15", "3x26x26"].map(k), [3, 4, 2, 5, 26].map(Some));
    assert_eq!(["1x1", "0x3", "27x3", "3x3x4", "3x3x1", "3", "99999999999999999999x3"].map(k), [None; 7]);
}

#[test]
fn a_board_may_be_written_with_the_times_sign() {
    let setup = super::notation::Setup::parse_board_or_position("5×6×4", None);
    assert_eq!(setup.map(|setup| setup.board), "5x6x4".parse());
}

#[test]
fn a_position_without_numbers_takes_k_from_a_board_of_its_size() {
    let k = |usual: &str| Position::parse_on("4/4/4/4", usual.parse().ok(), Rule::Freestyle).unwrap().board().k();
    assert_eq!([k("4x4x3"), k("5x5x3")], [3, 4]);
}

#[test]
fn the_side_with_fewer_stones_moves_unless_the_counts_are_far_apart() {
    assert_eq!(["x2/3/3", "o2/3/3", "xo1/3/3"].map(|text| position(text).to_move()), [Player::O, Player::X, Player::X]);
    assert_eq!(Position::parse("xx1/3/3", Rule::Freestyle), Err(GameError::SideNeeded { x: 2, o: 0 }));
}

#[test]
fn x_must_foul_when_nothing_else_is_left() {
    let cornered = position_under(Rule::Renju, "1 7 5 xxx.xxo x");
    assert_eq!(join_cells(&cornered.legal_moves().collect::<Vec<_>>(), " "), "d1");
    assert_eq!(cornered.after(Cell::new(3, 0)).outcome(), Some(Outcome::Won(Player::O)));
}

#[test]
fn a_game_that_ended_by_a_foul_is_read_back_as_that() {
    let mut rng = rng(7);
    for _ in 0..200 {
        let start = super::testing::crowded_renju(&mut rng);
        for end in start.empty_cells().map(|cell| start.after(cell)) {
            assert_eq!(Position::parse(&end.to_string(), Rule::Renju), Ok(end));
        }
    }
    for (text, rule) in
        [("1 7 5 xxxxxx1 x", Rule::Renju), ("1 7 5 xxx4 o", Rule::Renju), ("1 7 5 xxxxxx1 o", Rule::Standard)]
    {
        assert_eq!(Position::parse(&format!("{text} foul"), rule), Err(GameError::NoFoul));
    }
}
