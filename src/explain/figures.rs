//! The drawing of one node: a board or a triangle, with its values under it.

use svg::Node as _;
use svg::node::element::path::Data;
use svg::node::element::{Circle, Group, Line, Path, Polygon, Rectangle};

use super::explanation::Explanation;
use super::game_tree::Edge;
use super::lettering::Font;
use super::picture::{DrawnNode, Trail};
use crate::game::{Board, Cell, Outcome, Player, Position};
use crate::textbook::Role;

pub const INK: &str = "#1f2933";
pub const FAINT: &str = "#6b7785";
pub const BEST: &str = "#0b8a4b";
const CUT: &str = "#c22b3e";
/// X's and O's, as on the page.
pub const STONES: [&str; 2] = ["#2f5fd0", "#c9541b"];

const PADDING: f32 = 8.0;
const TRIANGLE: (f32, f32) = (46.0, 38.0);
const VALUE: Font = Font::plain(15.0);
const LAST_VALUE: Font = Font::bold(15.0);
const NUMBER: Font = Font::bold(18.0);
const REMARK: Font = Font::plain(13.0);
const LINE_HEIGHT: f32 = 19.0;
/// For a variable's name, and between its values.
const NAME_WIDTH: f32 = 20.0;
const SPACE: f32 = 4.0;
/// A worksheet's box, with room to write by hand.
const BOX: (f32, f32) = (76.0, 24.0);
/// A longer history keeps its first value and its last ones.
const LONGEST_HISTORY: usize = 5;

pub fn rectangle(x: f32, y: f32, width: f32, height: f32, fill: &str) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height).set("fill", fill)
}

/// The textbook's signs: MAX points up and MIN down.
pub fn triangle(role: Role, middle: f32, top: f32, (width, height): (f32, f32)) -> Polygon {
    let (tip, base) = if role == Role::Max { (top, top + height) } else { (top + height, top) };
    Polygon::new().set("points", vec![(middle, tip), (middle + width / 2.0, base), (middle - width / 2.0, base)])
}

fn line((x1, y1): (f32, f32), (x2, y2): (f32, f32)) -> Line {
    Line::new().set("x1", x1).set("y1", y1).set("x2", x2).set("y2", y2)
}

fn typeset(value: &str) -> String {
    value.replace('-', "−")
}

/// A history's values as they are drawn, each in its font.
fn words(history: &Trail) -> Vec<(String, Font)> {
    let short = |value: &String| match value.strip_suffix("1000000") {
        Some(sign) if !sign.contains(|c: char| c.is_ascii_digit()) => typeset(sign) + "10⁶",
        _ => typeset(value),
    };
    let mut words: Vec<_> = history.values.iter().map(|value| (short(value), VALUE)).collect();
    if words.len() > LONGEST_HISTORY {
        words.splice(1..words.len() + 2 - LONGEST_HISTORY, [("…".to_owned(), VALUE)]);
    }
    words.last_mut().into_iter().for_each(|last| last.1 = LAST_VALUE);
    words
}

fn row_size(history: &Trail) -> (f32, f32) {
    match history.values[..] {
        [] => (NAME_WIDTH + BOX.0, BOX.1 + SPACE),
        _ => {
            (NAME_WIDTH + words(history).iter().map(|(word, font)| font.width(word) + SPACE).sum::<f32>(), LINE_HEIGHT)
        }
    }
}

/// The measures of a board with its coordinates.
struct MiniBoard {
    cell: f32,
    font: Font,
    /// For the row numbers.
    indent: f32,
    size: (f32, f32),
}

impl MiniBoard {
    fn new(board: Board) -> Self {
        let cell = (96.0 / board.rows().max(board.columns()) as f32).clamp(12.0, 24.0).round();
        let font = Font::plain(if cell < 16.0 { 9.0 } else { 11.0 });
        let indent = font.width(&board.rows().to_string()) + 3.0;
        let size = (indent + cell * board.columns() as f32, cell * board.rows() as f32 + font.size + 3.0);
        Self { cell, font, indent, size }
    }
}

/// A node, measured.
pub struct Figure<'n> {
    pub node: &'n DrawnNode,
    grid: Option<MiniBoard>,
    pub width: f32,
    pub height: f32,
}

impl<'n> Figure<'n> {
    pub fn new(explanation: &Explanation, node: &'n DrawnNode) -> Self {
        let grid = explanation.request.position().map(|position| MiniBoard::new(position.board()));
        let remark = node.remark.as_ref().map(|remark| (REMARK.width(remark), LINE_HEIGHT));
        let parts = node.histories.iter().map(row_size).chain(remark).chain(grid.as_ref().map(|grid| grid.size));
        let card = parts.reduce(|(width, height), part| (width.max(part.0), height + part.1));
        let (width, height) =
            card.map_or((0.0, 0.0), |(width, height)| (width + 2.0 * PADDING, height + 2.0 * PADDING));
        let (width, height) = match (&grid, &node.number) {
            (Some(_), _) => (width, height),
            (None, Some(number)) => {
                (NUMBER.width(&typeset(number)).max(TRIANGLE.0), TRIANGLE.1 + NUMBER.size + PADDING)
            }
            (None, None) => (width.max(TRIANGLE.0), TRIANGLE.1 + height),
        };
        Self { node, grid, width, height }
    }

    pub fn draw(&self, explanation: &Explanation, middle: f32, top: f32) -> Group {
        let (node, left) = (self.node, middle - self.width / 2.0);
        let outline = |colour| Group::new().set("stroke", if node.is_best { BEST } else { colour });
        let outline = |colour| match node {
            DrawnNode { is_pruned: true, .. } => outline(FAINT).set("stroke-dasharray", "4 4"),
            _ => outline(colour).set("stroke-width", if node.is_best { 3 } else { 1 }),
        };
        let mut group = Group::new().set("opacity", if node.is_pruned { 0.55 } else { 1.0 });
        let card_top = top + if self.grid.is_some() { 0.0 } else { TRIANGLE.1 };
        if self.grid.is_some() || !node.histories.is_empty() {
            let card = rectangle(left, card_top, self.width, top + self.height - card_top, "#fff").set("rx", 7);
            group.append(outline(FAINT).add(card));
        }
        let mut y = card_top + PADDING;
        if let (Some(grid), Some(position)) = (&self.grid, explanation.root.after(&node.path).position()) {
            let shows_wins = !node.is_pruned && !explanation.request.blank;
            group.append(board(node, position, grid, shows_wins, (middle - grid.size.0 / 2.0 + grid.indent, y)));
            y += grid.size.1;
        } else {
            let name = explanation.name(&node.path);
            let font = Font::bold([15.0, 11.0, 8.0][name.len().min(3) - 1]);
            let baseline = top + if node.role == Role::Max { TRIANGLE.1 - 6.0 } else { 3.0 + font.size };
            group.append(outline(INK).add(triangle(node.role, middle, top, TRIANGLE).set("fill", "#fff")));
            group.append(font.centred(middle, baseline, name));
        }
        if let Some(number) = &node.number {
            group.append(NUMBER.centred(middle, card_top + NUMBER.size + 2.0, typeset(number)));
        }
        for history in &node.histories {
            y += row_size(history).1;
            group.append(row(history, left + PADDING, y - 3.0));
        }
        if let Some(remark) = &node.remark {
            let colour = if node.is_cut_off { CUT } else { INK };
            group.append(REMARK.centred(middle, y + LINE_HEIGHT - 3.0, remark).set("fill", colour));
        }
        group
    }
}

/// A variable's values in a row, the superseded ones struck out as they would be on paper.
fn row(history: &Trail, left: f32, baseline: f32) -> Group {
    let (words, mut x) = (words(history), left + NAME_WIDTH);
    if words.is_empty() {
        let blank = rectangle(x, baseline + 3.0 - BOX.1, BOX.0, BOX.1, "none").set("stroke", FAINT);
        return Group::new().add(VALUE.at(left, baseline - 4.0, format!("{}:", history.name))).add(blank);
    }
    let mut row = Group::new().add(VALUE.at(left, baseline, format!("{}:", history.name)));
    for (index, (word, font)) in words.iter().enumerate() {
        let width = font.width(word);
        if index + 1 == words.len() {
            row.append(font.at(x, baseline, word));
        } else {
            row.append(font.centred(x + width / 2.0, baseline, word).set("fill", FAINT));
            row.append(
                line((x, baseline + 1.0), (x + width, baseline - 12.0)).set("stroke", CUT).set("stroke-opacity", 0.6),
            );
        }
        x += width + SPACE;
    }
    row
}

fn board(node: &DrawnNode, position: &Position, grid: &MiniBoard, shows_wins: bool, (left, top): (f32, f32)) -> Group {
    let (size, board, mut group) = (grid.cell, position.board(), Group::new());
    let corner = |cell: Cell| (left + size * cell.column() as f32, top + size * (board.rows() - 1 - cell.row()) as f32);
    let tint = |cell: Cell, colour| rectangle(corner(cell).0, corner(cell).1, size, size, colour);
    if let (Some(Outcome::Won(winner)), true) = (position.outcome(), shows_wins) {
        position.winning_line(winner).into_iter().flatten().for_each(|cell| group.append(tint(cell, "#d9f2e3")));
    }
    if let Some(&Edge::Cell(cell)) = node.path.last() {
        group.append(tint(cell, if node.is_pruned { "#dde1e6" } else { "#ffe9a3" }));
    }
    let (width, height) = (size * board.columns() as f32, size * board.rows() as f32);
    let across = |data: Data, row| data.move_to((left, top + size * row as f32)).horizontal_line_by(width);
    let down = |data: Data, column| data.move_to((left + size * column as f32, top)).vertical_line_by(height);
    let lines = (1..board.columns()).fold((1..board.rows()).fold(Data::new(), across), down);
    group.append(Path::new().set("d", lines).set("stroke", FAINT));
    let mut coordinates = Group::new().set("fill", FAINT);
    for row in 0..board.rows() {
        let y = corner(Cell::new(0, row)).1 + size / 2.0 + 4.0;
        coordinates.append(grid.font.at(left - 3.0, y, (row + 1).to_string()).set("text-anchor", "end"));
    }
    for (column, letter) in (0..board.columns()).zip('a'..='z') {
        coordinates.append(grid.font.centred(
            left + size * (column as f32 + 0.5),
            top + height + grid.font.size,
            letter,
        ));
    }
    for (cell, player) in position.stones() {
        let colour = if node.is_pruned { FAINT } else { STONES[player.index()] };
        group.append(
            stone(player, (corner(cell).0 + size / 2.0, corner(cell).1 + size / 2.0), size).set("stroke", colour),
        );
    }
    group.add(coordinates)
}

fn stone(player: Player, (x, y): (f32, f32), size: f32) -> Group {
    let (arm, pen) = (size / 4.0, Group::new().set("fill", "none").set("stroke-width", size / 10.0));
    match player {
        Player::X => pen
            .set("stroke-linecap", "round")
            .add(line((x - arm, y - arm), (x + arm, y + arm)))
            .add(line((x - arm, y + arm), (x + arm, y - arm))),
        Player::O => pen.add(Circle::new().set("cx", x).set("cy", y).set("r", arm + size / 32.0)),
    }
}
