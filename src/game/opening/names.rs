//! The names of renju's 26 standard openings.

use crate::game::{Board, Cell, Symmetry};

/// With O's stone above the centre: the third stone's offset to the right and up, in the order of their numbers.
#[rustfmt::skip]
const DIRECT: [(i32, i32, &str); 13] = [
    (0, 2, "Kansei"), (1, 2, "Keigetsu"), (2, 2, "Sosei"), (1, 1, "Kagetsu"), (2, 1, "Zangetsu"), (1, 0, "Ugetsu"),
    (2, 0, "Kinsei"), (0, -1, "Shogetsu"), (1, -1, "Kyugetsu"), (2, -1, "Shingetsu"), (0, -2, "Zuisei"),
    (1, -2, "Sangetsu"), (2, -2, "Yusei"),
];
/// With O's stone above the centre and to its right.
#[rustfmt::skip]
const INDIRECT: [(i32, i32, &str); 13] = [
    (2, 2, "Chosei"), (2, 1, "Kyogetsu"), (2, 0, "Kosei"), (2, -1, "Suigetsu"), (2, -2, "Ryusei"), (1, 0, "Ungetsu"),
    (1, -1, "Hogetsu"), (1, -2, "Rangetsu"), (0, -1, "Gingetsu"), (0, -2, "Myojo"), (-1, -1, "Shagetsu"),
    (-1, -2, "Meigetsu"), (-2, -2, "Suisei"),
];

/// Such as `Kagetsu (direct 4)`, for a game's first three stones.
pub fn standard_name(board: Board, stones: [Cell; 3]) -> Option<String> {
    let centre = board.centre();
    let has_centre = board.k() == 5 && board.rows() == board.columns() && board.rows() % 2 == 1;
    Symmetry::all(board).filter(|_| has_centre).find_map(|symmetry| {
        let [first, second, third] = stones
            .map(|cell| symmetry.apply(board, cell))
            .map(|cell| (cell.column() as i32 - centre.column() as i32, cell.row() as i32 - centre.row() as i32));
        let (kind, names) = match (first, second) {
            ((0, 0), (0, 1)) => ("direct", DIRECT),
            ((0, 0), (1, 1)) => ("indirect", INDIRECT),
            _ => return None,
        };
        let index = names.iter().position(|&(right, up, _)| (right, up) == third)?;
        Some(format!("{} ({kind} {})", names[index].2, index + 1))
    })
}
