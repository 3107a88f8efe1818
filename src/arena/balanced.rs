//! Generated openings: a few stones near the centre that a short search finds level.

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::eval::Weights;
use crate::game::{Board, Cell, History, Position, Rule};
use crate::search::Prober;

/// The search that judges an opening.
const NODES: u64 = 12_000;
/// How far from the centre a stone may be.
const RADIUS: usize = 3;

/// Under renju, round after round starts from the next of the standard openings.
pub fn opening(empty: &Position, round: u64, rng: &mut impl Rng) -> History {
    let board = empty.board();
    let standard = if empty.rule() == Rule::Renju { standard_openings(board) } else { Vec::new() };
    let (stem, extra): (&[Cell], _) = match standard.len() as u64 {
        0 => (&[], if board.area() < 100 { 1..=3 } else { 3..=7 }),
        count => (&standard[(round % count) as usize], 1..=4),
    };
    let stem = History::with_moves(empty.clone(), stem).expect("three stones end no game of renju");
    let draw = || scatter(stem.clone(), rng.random_range(extra.clone()), rng);
    Prober::new(Weights::embedded()).level_opening(NODES, draw)
}

/// Plays up to `plies` random moves near the centre, none of which ends the game.
fn scatter(mut game: History, plies: usize, rng: &mut impl Rng) -> History {
    let centre = game.position().board().centre();
    for _ in 0..plies {
        let position = game.position();
        let near = position.legal_moves().filter(|cell| cell.distance(centre) <= RADIUS);
        let cell = near.filter(|&cell| position.after(cell).outcome().is_none()).choose(rng);
        if cell.is_none_or(|cell| game.play(cell).is_err()) {
            break;
        }
    }
    game
}

/// Renju's 26, or those that fit: the centre, a stone next to it (13 direct, 13 indirect), and a third in the central
/// five-by-five, on one side of the line through the first two.
fn standard_openings(board: Board) -> Vec<[Cell; 3]> {
    let centre = board.centre();
    let at = |(right, up): (isize, isize)| {
        board.cell(centre.column().checked_add_signed(right)?, centre.row().checked_add_signed(up)?)
    };
    let square = (-2..=2).flat_map(|right| (-2..=2).map(move |up| (right, up)));
    let pairs = square.flat_map(|third| [((0, 1), third), ((1, 1), third)]);
    pairs
        .filter(|&(second, third)| third != (0, 0) && third != second && third.0 >= second.0 * third.1)
        .filter_map(|(second, third)| Some([centre, at(second)?, at(third)?]))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::Symmetry;

    #[test]
    fn the_standard_openings_are_26_and_their_mirror_images_are_all_that_renju_allows() {
        let board: Board = "15x15".parse().unwrap();
        let openings = standard_openings(board);
        let images = |cells: &[Cell; 3]| {
            Symmetry::all(board).map(|symmetry| cells.map(|cell| symmetry.apply(board, cell))).collect::<Vec<_>>()
        };
        let all: HashSet<[Cell; 3]> = openings.iter().flat_map(images).collect();
        // Eight neighbours of the centre, and then 23 free cells in the square.
        assert_eq!((openings.len(), all.len()), (26, 8 * 23));
        assert!(all.iter().all(|[first, second, third]| first.distance(*second) == 1 && first.distance(*third) <= 2));
    }
}
