//! Which fifth moves count as the same offer.

use super::rule::SIDE_FOR_OFFERS;
use crate::game::{Board, Cell, Player, Position};

/// Where each turn or mirror that maps the four `stones`, in their order of play, onto themselves takes `cell`. Its
/// centre can only be that of the stones, and need not be the board's.
pub fn twins(board: Board, stones: &[Cell], cell: Cell) -> impl Iterator<Item = Cell> {
    let place = |cell: Cell| [cell.column() as i32, cell.row() as i32];
    // Four times the centre, which keeps to whole numbers.
    let [cx, cy] = stones.iter().map(|&stone| place(stone)).fold([0, 0], |[x, y], [dx, dy]| [x + dx, y + dy]);
    let image = move |symmetry: u8, cell: Cell| {
        let [x, y] = place(cell);
        let [dx, dy] = if symmetry & 4 == 0 { [4 * x - cx, 4 * y - cy] } else { [4 * y - cy, 4 * x - cx] };
        let [x, y] =
            [if symmetry & 1 == 0 { cx + dx } else { cx - dx }, if symmetry & 2 == 0 { cy + dy } else { cy - dy }];
        board.signed_cell(x / 4, y / 4).filter(|_| x % 4 == 0 && y % 4 == 0)
    };
    let keeps_stones = move |&symmetry: &u8| {
        let is_own = |index: usize, image: Cell| stones.iter().skip(index % 2).step_by(2).any(|&own| own == image);
        stones
            .iter()
            .enumerate()
            .all(|(index, &stone)| image(symmetry, stone).is_some_and(|image| is_own(index, image)))
    };
    (0..8).filter(keeps_stones).filter_map(move |symmetry| image(symmetry, cell))
}

/// X's and O's in turn, if a fifth move is due on a board with room for offers.
fn four_stones(position: &Position) -> Option<[Cell; 4]> {
    let of = |player| position.stones().filter(|stone| stone.1 == player).map(|(cell, _)| cell).collect::<Vec<_>>();
    let has_room = position.board().rows().min(position.board().columns()) >= SIDE_FOR_OFFERS;
    match (&of(Player::X)[..], &of(Player::O)[..], position.to_move()) {
        (&[first, third], &[second, fourth], Player::X) if has_room => Some([first, second, third, fourth]),
        _ => None,
    }
}

/// The most cells that count as one offer, if a fifth move is due.
pub fn most_twins(position: &Position) -> Option<usize> {
    four_stones(position).map(|stones| twins(position.board(), &stones, stones[0]).count())
}

/// Keeps the first of each set of `cells` that may not be offered together. All stay unless a fifth move is due.
pub fn distinct_offers(position: &Position, mut cells: Vec<Cell>) -> Vec<Cell> {
    if let Some(stones) = four_stones(position) {
        let mut seen = Vec::new();
        cells.retain(|&cell| {
            let is_new = !seen.contains(&cell);
            seen.extend(twins(position.board(), &stones, cell).filter(|&twin| twin != cell));
            is_new
        });
    }
    cells
}
