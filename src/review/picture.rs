//! A review as one SVG: the numbered final board, the win-rate graph and the turning points.

use svg::node::element::{Circle, Group, Line, Polygon, Polyline, Rectangle, Text, Title};
use svg::{Document, Node};

use super::judgement::{Judgement, MoveMark, Review};
use super::wording::{self, percent};
use crate::game::{Board, Cell, Outcome, Player};

const WIDTH: f64 = 1080.0;
const HEIGHT: f64 = 690.0;
const MARGIN: f64 = 24.0;
/// The board's square, and the graph's rectangle: left, top, width and height.
const BOARD: [f64; 4] = [48.0, 84.0, 510.0, 510.0];
const GRAPH: [f64; 4] = [640.0, 108.0, 410.0, 230.0];
const MOST_LISTED: usize = 9;

const INK: &str = "#1d2127";
const FAINT: &str = "#667080";
const RULE: &str = "#d5d9e0";

fn colour(mark: MoveMark) -> &'static str {
    match mark {
        MoveMark::Blunder => "#d7263d",
        MoveMark::MissedWin => "#9b3fd1",
        MoveMark::Mistake => "#ee7b00",
        MoveMark::Inaccuracy => "#2f8fd6",
    }
}

/// Tenths of a pixel are fine enough.
fn px(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

fn text(words: impl Into<String>, (x, y): (f64, f64), size: f64, fill: &str) -> Text {
    Text::new(words).set("x", px(x)).set("y", px(y)).set("font-size", px(size)).set("fill", fill)
}

fn centred(words: impl Into<String>, (x, y): (f64, f64), size: f64, fill: &str) -> Text {
    text(words, (x, y + 0.36 * size), size, fill).set("text-anchor", "middle")
}

fn line((x1, y1): (f64, f64), (x2, y2): (f64, f64), stroke: &str) -> Line {
    Line::new().set("x1", px(x1)).set("y1", px(y1)).set("x2", px(x2)).set("y2", px(y2)).set("stroke", stroke)
}

fn circle((x, y): (f64, f64), radius: f64, fill: &str) -> Circle {
    Circle::new().set("cx", px(x)).set("cy", px(y)).set("r", px(radius)).set("fill", fill)
}

fn rectangle([x, y, width, height]: [f64; 4], fill: &str) -> Rectangle {
    Rectangle::new().set("x", px(x)).set("y", px(y)).set("width", px(width)).set("height", px(height)).set("fill", fill)
}

fn clipped(words: &str, most: usize) -> String {
    if words.chars().count() <= most { words.to_owned() } else { words.chars().take(most - 1).chain(['…']).collect() }
}

impl Review {
    /// The numbered board and the graph of the win rate, as SVG. `reminder` is as for [`Self::text`].
    pub fn picture(&self, reminder: Option<String>) -> String {
        let names = Player::BOTH.map(|player| clipped(&wording::player(self, player), 36));
        let mut conclusion = self.conclusion().into_iter().chain(reminder);
        let standing = conclusion.next().unwrap_or_default();
        let (caveats, rest): (Vec<_>, Vec<_>) = conclusion.partition(|line| wording::caveats(self).contains(line));
        let rest = [&rest[..], &[self.basis().to_owned()]].concat().join(" ");
        let height = HEIGHT + 18.0 * caveats.len() as f64;
        let document = Document::new()
            .set("viewBox", (0.0, 0.0, WIDTH, height))
            .set("width", WIDTH)
            .set("height", height)
            .set("font-family", "DejaVu Sans, Verdana, sans-serif")
            .add(Title::new(self.players()))
            .add(rectangle([0.0, 0.0, WIDTH, height], "white"))
            .add(text(names.join(" against "), (MARGIN, 38.0), 20.0, INK).set("font-weight", "bold"))
            .add(text(clipped(&format!("X is black. {}", self.conditions()), 130), (MARGIN, 62.0), 14.0, FAINT))
            .add(board(self))
            .add(graph(self))
            .add(turning_points(self))
            .add(text(clipped(&standing, 115), (MARGIN, HEIGHT - 44.0), 15.0, INK))
            .add(text(clipped(&rest, 150), (MARGIN, HEIGHT - 22.0), 13.0, INK));
        let line = |(caveat, row)| text(caveat, (MARGIN, HEIGHT - 22.0 + 18.0 * f64::from(row)), 13.0, INK);
        let document = caveats.into_iter().zip(1..).map(line).fold(document, Document::add);
        format!("{document}\n")
    }
}

/// Where the cells of a board lie.
struct Lattice {
    board: Board,
    pitch: f64,
}

impl Lattice {
    fn centre(&self, cell: Cell) -> (f64, f64) {
        let down = self.board.rows() - 1 - cell.row();
        (BOARD[0] + (cell.column() as f64 + 0.5) * self.pitch, BOARD[1] + (down as f64 + 0.5) * self.pitch)
    }

    /// The wood, its lines and its coordinates. Stones stand on the crossings, but on small boards in the squares.
    fn draw(&self) -> Group {
        let (rows, columns, pitch) = (self.board.rows(), self.board.columns(), self.pitch);
        let (right, bottom) = (BOARD[0] + columns as f64 * pitch, BOARD[1] + rows as f64 * pitch);
        let mut group =
            Group::new().add(rectangle([BOARD[0], BOARD[1], right - BOARD[0], bottom - BOARD[1]], "#ecd29b"));
        let (inset, shift) = if rows.max(columns) < 9 { (0.0, pitch / 2.0) } else { (pitch / 2.0, 0.0) };
        for column in 0..columns {
            let (x, _) = self.centre(Cell::new(column, 0));
            group.append(line((x + shift, BOARD[1] + inset), (x + shift, bottom - inset), "#a98d55"));
            group.append(centred(char::from(b'a' + column as u8), (x, bottom + 13.0), 12.0, FAINT));
        }
        for row in 0..rows {
            let (_, y) = self.centre(Cell::new(0, row));
            group.append(line((BOARD[0] + inset, y + shift), (right - inset, y + shift), "#a98d55"));
            group.append(centred((row + 1).to_string(), (BOARD[0] - 14.0, y), 12.0, FAINT));
        }
        group
    }
}

fn board(review: &Review) -> Group {
    let end = review.record.game.end();
    let board = end.board();
    let lattice = Lattice { board, pitch: BOARD[2] / board.rows().max(board.columns()) as f64 };
    let (mut group, pitch) = (lattice.draw(), lattice.pitch);
    let radius = pitch * if pitch > 60.0 { 0.38 } else { 0.46 };
    if let Some(Outcome::Won(winner)) = end.outcome()
        && let Some([first, .., last]) = end.winning_line(winner).as_deref()
    {
        let band = line(lattice.centre(*first), lattice.centre(*last), "#3aa655");
        group.append(band.set("stroke-width", px(0.8 * radius)).set("stroke-linecap", "round"));
    }
    for (cell, player) in end.stones() {
        let (fill, ink) = if player == Player::X { (INK, "white") } else { ("white", INK) };
        let judged = review.moves.iter().find(|judged| judged.played.action.cell() == Some(cell));
        let mark = judged.and_then(|judged| judged.mark);
        let (stroke, width) = mark.map_or((INK, 1.0), |mark| (colour(mark), (pitch / 10.0).min(8.0)));
        let centre = lattice.centre(cell);
        group.append(circle(centre, radius - width / 2.0, fill).set("stroke", stroke).set("stroke-width", px(width)));
        if let Some(judged) = judged {
            let size = radius * if judged.number > 99 { 0.72 } else { 0.9 };
            group.append(centred(judged.number.to_string(), centre, size, ink));
        }
    }
    group
}

fn graph(review: &Review) -> Group {
    let [left, top, width, height] = GRAPH;
    let count = review.moves.len().max(1);
    let at = |number: usize, rate: f64| (left + width * number as f64 / count as f64, top + height * (1.0 - rate));
    let mut group =
        Group::new().add(text("X's win rate", (left - 40.0, top - 14.0), 14.0, INK).set("font-weight", "bold"));
    for rate in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let (x, y) = at(0, rate);
        group.append(line((x, y), at(count, rate), if rate == 0.5 { FAINT } else { RULE }));
        group.append(text(percent(rate), (x - 8.0, y + 4.0), 11.0, FAINT).set("text-anchor", "end"));
    }
    let step = [1, 2, 5, 10, 20, 50, 100].into_iter().find(|step| count / step <= 10).unwrap_or(200);
    for number in (0..=count).step_by(step) {
        group.append(centred(number.to_string(), (at(number, 0.0).0, top + height + 16.0), 11.0, FAINT));
    }
    let point = |judged: &Judgement| at(judged.number, judged.for_x(&judged.own));
    let first = review.moves.first().map(|judged| at(0, judged.for_x(&judged.best)));
    let curve: Vec<(f64, f64)> = first.into_iter().chain(review.moves.iter().map(point)).collect();
    let listed = |points: &[(f64, f64)]| {
        points.iter().map(|&(x, y)| format!("{},{}", px(x), px(y))).collect::<Vec<_>>().join(" ")
    };
    let area = [&[at(0, 0.5)], &curve[..], &[at(count, 0.5)]].concat();
    group.append(Polygon::new().set("points", listed(&area)).set("fill", INK).set("fill-opacity", 0.12));
    group.append(
        Polyline::new()
            .set("points", listed(&curve))
            .set("fill", "none")
            .set("stroke", INK)
            .set("stroke-width", 2)
            .set("stroke-linejoin", "round"),
    );
    for (judged, mark) in review.moves.iter().filter_map(|judged| Some((judged, judged.mark?))) {
        let tip = Title::new(format!("{}: {}", judged.label(), judged.advice().join(" ")));
        group.append(circle(point(judged), 5.0, colour(mark)).set("stroke", "white").add(tip));
    }
    group
}

/// The marked moves in order; of too many, the losing move and the worst others.
fn turning_points(review: &Review) -> Group {
    let (left, top) = (GRAPH[0] - 40.0, GRAPH[1] + GRAPH[3] + 56.0);
    let mut marked: Vec<(&Judgement, MoveMark)> =
        review.moves.iter().filter_map(|judged| Some((judged, judged.mark?))).collect();
    let (total, losing) = (marked.len(), review.losing_move().map(|judged| judged.number));
    marked.sort_by_key(|(judged, mark)| (Some(judged.number) != losing, *mark as usize));
    marked.truncate(MOST_LISTED);
    marked.sort_by_key(|(judged, _)| judged.number);
    let heading = match total {
        0 => "No move was marked".to_owned(),
        1..=MOST_LISTED => "Marked moves".to_owned(),
        _ => format!("The worst {MOST_LISTED} of {total} marked moves"),
    };
    let mut group = Group::new().add(text(heading, (left, top), 14.0, INK).set("font-weight", "bold"));
    for (row, (judged, mark)) in marked.into_iter().enumerate() {
        let y = top + 22.0 * (row + 1) as f64;
        let [before, after] = [&judged.best, &judged.own].map(|line| percent(judged.for_x(line)));
        let better = format!("{} {}", judged.best.cells[0], if judged.misses_a_win() { "wins" } else { "was better" });
        group.append(circle((left + 6.0, y - 4.5), 5.0, colour(mark)));
        let columns = [
            (20.0, judged.label()),
            (120.0, wording::mark_name(mark)),
            (215.0, format!("{before} → {after}")),
            (330.0, better),
        ];
        columns.into_iter().for_each(|(x, words)| group.append(text(words, (left + x, y), 13.0, INK)));
    }
    group
}
