use std::time::Duration;

use super::abdada::Subsearch;
use super::move_picker::MovePicker;
use super::node::{Node, NodeInfo};
use super::score::{RawScore, win_in};
use super::table::Entry;
use super::*;
use crate::game::Player;
use crate::game::testing::position;
use crate::search::Bound;
use crate::tactics::Pressure;

const OPENING: &str = "15/15/15/15/15/15/7o7/7x7/15/15/15/15/15/15/15 x";
const NODE: Node = Node { depth: 6.0, alpha: 0, beta: 1, is_cut_node: true };
const CUT: Entry = Entry { score: 77, bound: Bound::Lower, depth: 6.0, best: None };

fn table() -> TranspositionTable {
    let mut table = TranspositionTable::new(1 << 20);
    table.start_search(None, 1, &mut Counter::with_nodes(u64::MAX));
    table
}

fn threads<'a>(table: &'a TranspositionTable, busy_table: &'a BusyTable) -> [Selective<'a>; 2] {
    [0, 1].map(|thread| {
        Selective::new(&position(OPENING), Weights::embedded(), &Tuning::BEST, table, Some(busy_table.view(thread)))
    })
}

fn subsearch(depth: f32, (alpha, beta): (RawScore, RawScore), is_reduced: bool) -> Subsearch {
    Subsearch { node: Node { depth, alpha, beta, ..NODE }, is_reduced, is_on_pv: false }
}

#[test]
fn a_claimed_move_comes_last_and_keeps_its_number() {
    let (table, busy_table) = (table(), BusyTable::new(2));
    let [mut search, _] = threads(&table, &busy_table);
    let info = NodeInfo {
        pressure: Pressure::Free,
        estimate: 0,
        improving: false,
        table_move: None,
        table_move_extension: 0.0,
        excluded: None,
    };
    let order = |search: &mut Selective| {
        let mut picker = MovePicker::new(&info);
        let next = || search.pick(&mut picker, NODE, &info, true);
        std::iter::from_fn(next).map(|pick| (pick.cell, pick.number)).collect::<Vec<_>>()
    };
    let usual = order(&mut search);
    busy_table.view(1).claim(0, search.board.key_after(usual[0].0));
    assert_eq!(order(&mut search), usual, "the first move is helped with");
    busy_table.view(1).claim(0, search.board.key_after(usual[1].0));
    assert_eq!(order(&mut search), [&usual[..1], &usual[2..], &usual[1..2]].concat());
    busy_table.view(1).release(0);
    assert_eq!(order(&mut search), usual);
}

#[test]
fn threads_see_each_other_only_below_a_move_that_both_have_claimed() {
    let busy_table = BusyTable::new(2);
    let (first, second) = (busy_table.view(0), busy_table.view(1));
    first.claim(0, 11);
    first.claim(1, 22);
    second.claim(0, 33);
    assert!(!second.is_taken(1, 22) && !first.has_company(1));
    second.claim(0, 11);
    assert!(second.is_taken(1, 22) && first.has_company(1) && !first.has_company(2));
}

#[test]
fn a_result_is_adopted_only_if_it_answers_the_same_question() {
    let (full, reduced) = (subsearch(6.0, (0, 1), false), subsearch(6.0, (0, 1), true));
    // One thread's subsearch and score; then the other's subsearch, and how many iterations later it comes.
    let cases = [
        (full, -7, full, 0, true),
        (full, 7, reduced, 0, true),
        (reduced, -7, reduced, 0, true),
        (reduced, 7, full, 0, false),
        (full, -7, full, 1, false),
        (full, -7, subsearch(7.0, (0, 1), false), 0, true),
        (full, -7, subsearch(7.5, (0, 1), false), 0, false),
        (full, -7, subsearch(6.0, (-8, -7), false), 0, false),
        (full, 7, subsearch(6.0, (20, 21), false), 0, false),
        (full, 7, subsearch(6.0, (0, 5), false), 0, false),
    ];
    for (index, (earlier, score, later, iterations, is_adopted)) in cases.into_iter().enumerate() {
        let (table, busy_table) = (table(), BusyTable::new(2));
        let [mut first, mut second] = threads(&table, &busy_table);
        assert_eq!(first.share(first.abdada.busy, earlier, |_| Ok(score)), Ok(score));
        second.root_depth += iterations;
        assert_eq!(
            second.share(second.abdada.busy, later, |_| Ok(55)),
            Ok(if is_adopted { score } else { 55 }),
            "{index}"
        );
    }
}

#[test]
fn a_thread_leaves_a_move_that_another_has_finished_and_takes_over_its_line() {
    let (table, busy_table) = (table(), BusyTable::new(2));
    let [mut slow, mut quick] = threads(&table, &busy_table);
    let (principal, line) = (subsearch(6.0, (-50, 50), false), [Cell::new(1, 1), Cell::new(2, 2)]);
    let result = slow.share(slow.abdada.busy, principal, |slow| {
        slow.board.play(Cell::new(0, 0));
        slow.abdada.heed_news()?;
        quick.share(quick.abdada.busy, principal, |quick| {
            quick.pv.set(0, &line);
            Ok(7)
        })?;
        slow.abdada.heed_news()?;
        Ok(55)
    });
    assert_eq!((result, slow.board.ply(), slow.pv.at(0)), (Ok(7), 0, &line[..]));
}

#[test]
fn the_table_is_emptied_only_for_a_search_that_needs_more_room() {
    let mut table = TranspositionTable::new(64 << 20);
    for (milliseconds, is_kept) in [(100, false), (110, true), (0, true), (400, false), (9000, false), (90_000, true)] {
        table.put(12345, CUT);
        table.start_search(Some(Duration::from_millis(milliseconds)), 1, &mut Counter::with_nodes(u64::MAX));
        assert_eq!(table.get(12345).is_some(), is_kept, "{milliseconds} ms");
    }
}

#[test]
fn a_deep_entry_of_an_earlier_search_gives_way_only_to_a_proof() {
    let mut table = table();
    table.put(12345, CUT);
    table.start_search(None, 1, &mut Counter::with_nodes(u64::MAX));
    for (bound, score, kept) in [(Bound::Upper, 5, 77), (Bound::Exact, 5, 77), (Bound::Lower, win_in(9), win_in(9))] {
        table.put(12345, Entry { score, bound, depth: 1.0, best: None });
        assert_eq!(table.get(12345).unwrap().score, kept);
    }
}

#[test]
fn the_table_gives_an_opinion_back_only_for_its_own_key_and_beside_the_entry() {
    let (table, opinion) = (table(), |number: u32| bytemuck::cast(number));
    table.put(0, CUT);
    for (key, offered, given) in [(0, 7, 7), (0, 8, 7), (4, 9, 9), (1, 10, 10), (4, 11, 9), (0, 12, 12)] {
        assert_eq!(table.opinion_or(key, || opinion(offered)), opinion(given), "{key}");
    }
    assert_eq!(table.get(0).unwrap().score, CUT.score);
}

#[test]
fn tolls_lower_a_value_and_leave_the_plain_search_alone() {
    let (start, tolls) = (position(OPENING), Tolls { payer: Player::X, four: 25, threat: 30, quiet: 500 });
    let value = |table: &TranspositionTable, tolls| {
        let (moves, counter) = (&start.legal_moves().collect::<Vec<_>>(), &mut Counter::with_nodes(u64::MAX));
        let mut guide = Guide::new(&start, Weights::embedded(), table, tolls);
        guide.propose(moves, 3000, &Tuning::BEST, counter).unwrap().1.value().0
    };
    let (plain, shared) = (value(&table(), None), table());
    assert!(value(&shared, Some(tolls)) < plain - 500);
    assert_eq!(value(&shared, None), plain);
}

#[test]
fn no_toll_makes_or_unmakes_a_mate() {
    for score in [win_in(9), -win_in(9)] {
        assert_eq!((tolls::before(score, 240), tolls::after(score, 240)), (score, score));
    }
    assert!(!score::is_decisive((0..1000).fold(0, |score, _| tolls::after(score, 240))));
}
