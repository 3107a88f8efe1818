//! A board and its stones in SVG.

use svg::node::element::{Group, Title};
use svg::{Document, Node};

use super::shapes::{FAINT, FONT, INK, centred, circle, line, px, rectangle};
use crate::game::{Board, Cell, Outcome, Player, Position};

/// Where the cells of a board lie.
struct Lattice {
    board: Board,
    left: f64,
    top: f64,
    pitch: f64,
}

impl Lattice {
    fn centre(&self, cell: Cell) -> (f64, f64) {
        let down = self.board.rows() - 1 - cell.row();
        (self.left + (cell.column() as f64 + 0.5) * self.pitch, self.top + (down as f64 + 0.5) * self.pitch)
    }

    /// The wood, its lines and its coordinates. Stones stand on the crossings, but on small boards in the squares.
    fn draw(&self) -> Group {
        let Self { board, left, top, pitch } = *self;
        let (rows, columns) = (board.rows(), board.columns());
        let (right, bottom) = (left + columns as f64 * pitch, top + rows as f64 * pitch);
        let mut group = Group::new().add(rectangle([left, top, right - left, bottom - top], "#ecd29b"));
        let (inset, shift) = if rows.max(columns) < 9 { (0.0, pitch / 2.0) } else { (pitch / 2.0, 0.0) };
        for column in 0..columns {
            let (x, _) = self.centre(Cell::new(column, 0));
            group.append(line((x + shift, top + inset), (x + shift, bottom - inset), "#a98d55"));
            group.append(centred(char::from(b'a' + column as u8), (x, bottom + 13.0), 12.0, FAINT));
        }
        for row in 0..rows {
            let (_, y) = self.centre(Cell::new(0, row));
            group.append(line((left + inset, y + shift), (right - inset, y + shift), "#a98d55"));
            group.append(centred((row + 1).to_string(), (left - 14.0, y), 12.0, FAINT));
        }
        group
    }
}

/// Draws within a square: its left, top and side. `note` may give a stone a number, and a colour for its rim.
pub fn draw(
    position: &Position,
    [left, top, side]: [f64; 3],
    note: impl Fn(Cell) -> Option<(usize, Option<&'static str>)>,
) -> Group {
    let board = position.board();
    let lattice = Lattice { board, left, top, pitch: side / board.rows().max(board.columns()) as f64 };
    let (mut group, pitch) = (lattice.draw(), lattice.pitch);
    let radius = pitch * if pitch > 60.0 { 0.38 } else { 0.46 };
    if let Some(Outcome::Won(winner)) = position.outcome()
        && let Some([first, .., last]) = position.winning_line(winner).as_deref()
    {
        let band = line(lattice.centre(*first), lattice.centre(*last), "#3aa655");
        group.append(band.set("stroke-width", px(0.8 * radius)).set("stroke-linecap", "round"));
    }
    for (cell, player) in position.stones() {
        let (fill, ink) = if player == Player::X { (INK, "white") } else { ("white", INK) };
        let (centre, note) = (lattice.centre(cell), note(cell));
        let (stroke, width) = note.and_then(|(_, rim)| rim).map_or((INK, 1.0), |rim| (rim, (pitch / 10.0).min(8.0)));
        group.append(circle(centre, radius - width / 2.0, fill).set("stroke", stroke).set("stroke-width", px(width)));
        if let Some((number, _)) = note {
            group.append(centred(number.to_string(), centre, radius * if number > 99 { 0.72 } else { 0.9 }, ink));
        }
    }
    group
}

impl Position {
    /// The board as SVG, with X in black, and a line below it that says who is to move or has won.
    pub fn picture(&self) -> String {
        const MARGIN: f64 = 28.0;
        let board = self.board();
        let longest = board.rows().max(board.columns()) as f64;
        let pitch = (420.0 / longest).clamp(24.0, 62.0);
        let width = (pitch * board.columns() as f64 + 2.0 * MARGIN).max(240.0);
        let height = pitch * board.rows() as f64 + 2.0 * MARGIN;
        let side = |player| if player == Player::X { "X (black)" } else { "O (white)" };
        let status = match self.outcome() {
            None => format!("{} to move", side(self.to_move())),
            Some(Outcome::Won(winner)) => format!("{} has won", side(winner)),
            Some(Outcome::Drawn) => "drawn".to_owned(),
        };
        let document = Document::new()
            .set("viewBox", (0.0, 0.0, px(width), px(height)))
            .set("width", px(width))
            .set("height", px(height))
            .set("font-family", FONT)
            .add(Title::new(self.to_string()))
            .add(rectangle([0.0, 0.0, width, height], "white"))
            .add(draw(self, [MARGIN, 8.0, pitch * longest], |_| None))
            .add(centred(format!("{} in a row; {status}", board.k()), (width / 2.0, height - 14.0), 13.0, INK));
        format!("{document}\n")
    }
}
