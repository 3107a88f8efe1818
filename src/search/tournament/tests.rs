use std::time::Duration;

use super::node::{Node, Outlook};
use super::score::Bound;
use super::table::Entry;
use super::turns::Turns;
use super::*;
use crate::game::testing::position;
use crate::tactics::Pressure;

const OPENING: &str = "15/15/15/15/15/15/7o7/7x7/15/15/15/15/15/15/15 x";
const NODE: Node = Node { depth: 6.0, alpha: 0, beta: 1, expects_cut: true };
const CUT: Entry = Entry { score: 77, bound: Bound::AtLeast, depth: 6.0, best: None };

fn table() -> Table {
    let mut table = Table::new(1 << 20);
    table.start_search(None, 1);
    table
}

#[test]
fn a_claimed_move_comes_last_and_keeps_its_number() {
    let (table, claims) = (table(), Claims::new());
    let mut search = Selective::new(&position(OPENING), Weights::embedded(), &table, Some(&claims));
    let outlook = Outlook {
        pressure: Pressure::Free,
        estimate: 0,
        improving: false,
        table_move: None,
        table_move_extension: 0.0,
        excluded: None,
    };
    let order = |search: &mut Selective| {
        let mut turns = Turns::new(&outlook, Some(&claims));
        let next = || turns.next(search, NODE, &outlook, true);
        std::iter::from_fn(next).map(|turn| (turn.cell, turn.number)).collect::<Vec<_>>()
    };
    let usual = order(&mut search);
    let held = [0, 1].map(|index| claims.take(search.board.key_after(usual[index].0)));
    // The first move is expected to cut, so it is helped with and not postponed.
    assert_eq!(order(&mut search), [&usual[..1], &usual[2..], &usual[1..2]].concat());
    drop(held);
    assert_eq!(order(&mut search), usual);
}

#[test]
fn a_thread_leaves_a_node_only_when_another_has_answered_it() {
    let (shallow, wrong_side) = (Entry { depth: 5.0, ..CUT }, Entry { bound: Bound::AtMost, ..CUT });
    for (entry, expected) in [(CUT, Ok(CUT.score)), (shallow, Ok(-5)), (wrong_side, Ok(-5))] {
        let (table, claims) = (table(), Claims::new());
        let mut search = Selective::new(&position(OPENING), Weights::embedded(), &table, Some(&claims));
        let result = search.unless_answered(NODE, |search| {
            table.put(search.board.key(), entry);
            search.board.play(Cell::new(0, 0));
            let score = -search.unless_answered(NODE, |_| Ok(5))?;
            search.undo();
            Ok(score)
        });
        assert_eq!((result, search.board.ply()), (expected, 0));
    }
}

#[test]
fn the_table_is_emptied_only_for_a_search_that_needs_more_room() {
    let mut table = Table::new(64 << 20);
    for (milliseconds, is_kept) in [(100, false), (110, true), (0, true), (400, false), (9000, false), (90_000, true)] {
        table.put(12345, CUT);
        table.start_search(Some(Duration::from_millis(milliseconds)), 1);
        assert_eq!(table.get(12345).is_some(), is_kept, "{milliseconds} ms");
    }
}
