//! The tree as a self-contained SVG picture.

use super::tree::{Kind, Node, Picture};
use super::{Lesson, pretty};
use crate::eval::Value;
use crate::game::{Cell, Outcome, Player};
use crate::search::textbook::Role;

const INK: &str = "#1f2933";
const FAINT: &str = "#7b8794";
const BEST: &str = "#0b8a4b";
const CUT: &str = "#c2410c";
const STONES: [&str; 2] = ["#c81e3a", "#1d5fd1"];
const BANDS: [&str; 2] = ["#fdf6ec", "#edf4fc"];

const MARGIN: f32 = 24.0;
/// The strip on the left that names each level.
const GUTTER: f32 = 112.0;
const PADDING: f32 = 9.0;
const GAP: f32 = 14.0;
const EDGE_HEIGHT: f32 = 56.0;
const LINE_HEIGHT: f32 = 19.0;
/// The values are set in a fixed-width font of size 15, so their width can be known without the font.
const CHARACTER_WIDTH: f32 = 9.1;
/// A longer history keeps its first value and its last ones.
const LONGEST_HISTORY: usize = 5;

struct Canvas<'l> {
    lesson: &'l Lesson<'l>,
    /// The side of one cell of a board.
    cell: f32,
    card_height: f32,
    top: f32,
    edges: String,
    cards: String,
}

pub fn draw(lesson: &Lesson, picture: &Picture) -> String {
    let board = lesson.request.position.board();
    let cell = (96.0 / board.rows().max(board.columns()) as f32).clamp(9.0, 24.0).round();
    let text_rows = if lesson.has_bounds() { 4.0 } else { 2.0 };
    let mut heading = vec![lesson.roles(), lesson.conclusion()];
    heading.extend(picture.notes.iter().cloned());
    let top = MARGIN + 30.0 + 23.0 * heading.len() as f32;
    let card_height = 2.0 * PADDING + cell * board.rows() as f32 + text_rows * LINE_HEIGHT;
    let mut canvas = Canvas { lesson, cell, card_height, top, edges: String::new(), cards: String::new() };

    let legend = legend(lesson);
    let longest_line =
        heading.iter().map(|line| 8.6 * line.chars().count() as f32).fold(12.0 * lesson.title().len() as f32, f32::max);
    let tree_width = canvas.span(&picture.root);
    let width = (GUTTER + tree_width + MARGIN).max(longest_line + 2.0 * MARGIN).max(760.0).ceil();
    let bottom = canvas.card_top(picture.plies) + card_height + EDGE_HEIGHT / 2.0;
    let height = (bottom + 20.0 * legend.len() as f32 + MARGIN).ceil();
    canvas.place(&picture.root, GUTTER + (width - GUTTER - MARGIN - tree_width) / 2.0);

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" fill=\"{INK}\">\n<title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
        escape(&lesson.title())
    );
    svg += &text(MARGIN, MARGIN + 16.0, "font-size=\"22\" font-weight=\"bold\"", &lesson.title());
    svg.extend(
        (0..)
            .zip(&heading)
            .map(|(row, line)| text(MARGIN, MARGIN + 42.0 + 23.0 * row as f32, "font-size=\"16\"", line)),
    );
    let roles = [picture.root.role, picture.root.role.other()];
    svg.extend((0..=picture.plies).map(|ply| canvas.band(ply, roles[ply % 2], width)));
    let small_print = format!("font-size=\"14\" fill=\"{FAINT}\"");
    svg.extend(
        (1..).zip(&legend).map(|(row, line)| text(MARGIN, bottom + 4.0 + 20.0 * row as f32, &small_print, line)),
    );
    svg + &canvas.edges + &canvas.cards + "</svg>\n"
}

fn legend(lesson: &Lesson) -> Vec<String> {
    let pruning = if lesson.has_bounds() { " Grey: pruned, never visited." } else { "" };
    let mut lines =
        vec![format!("Values change from left to right; the last one stands. Green: the best line.{pruning}")];
    if lesson.request.depth.is_some() && lesson.breakdown(&lesson.request.position).is_some() {
        lines.push("At the depth limit, a − b is the points of MAX's open lines less those of MIN's.".to_owned());
    }
    lines
}

impl Canvas<'_> {
    fn card_top(&self, ply: usize) -> f32 {
        self.top + EDGE_HEIGHT / 2.0 + ply as f32 * (self.card_height + EDGE_HEIGHT)
    }

    fn band(&self, ply: usize, role: Role, width: f32) -> String {
        let (y, height) = (self.card_top(ply) - EDGE_HEIGHT / 2.0, self.card_height + EDGE_HEIGHT);
        let (middle, colour) = (y + height / 2.0, BANDS[role as usize]);
        // The textbook's signs: MAX points up and MIN down.
        let tip = if role == Role::Max { -8.0 } else { 8.0 };
        let player = self.lesson.player(role);
        format!(
            "<rect y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{colour}\"/>\n<path d=\"M{MARGIN} {}h18l-9 {}z\"/>\n",
            middle - 12.0 - tip,
            2.0 * tip
        ) + &text(MARGIN + 24.0, middle - 5.0, "font-size=\"19\" font-weight=\"bold\"", &role.name().to_uppercase())
            + &text(
                MARGIN,
                middle + 17.0,
                &format!("font-size=\"15\" fill=\"{}\"", STONES[player.index()]),
                &format!("{} to move", player.capital()),
            )
    }

    fn rows(&self, node: &Node) -> Vec<(&'static str, Vec<String>)> {
        let shorten = |values: Vec<Value>| {
            let mut words: Vec<String> =
                values.into_iter().map(|value| pretty(value).replace("1000000", "10⁶").replace('-', "−")).collect();
            if words.len() > LONGEST_HISTORY {
                words.splice(1..words.len() + 2 - LONGEST_HISTORY, ["…".to_owned()]);
            }
            words
        };
        node.variables(self.lesson).into_iter().map(|(name, values)| (name, shorten(values))).collect()
    }

    fn card_width(&self, node: &Node) -> f32 {
        let characters =
            |(_, values): &(&str, Vec<String>)| 2 + values.iter().map(|value| value.chars().count() + 1).sum::<usize>();
        let values = self.rows(node).iter().map(characters).max().unwrap_or(0) as f32 * CHARACTER_WIDTH;
        let remark = node.remark(self.lesson).map_or(0.0, |remark| 7.2 * remark.chars().count() as f32);
        ((self.cell * node.position.board().columns() as f32).max(values).max(remark) + 2.0 * PADDING).ceil()
    }

    /// The width of a node with everything below it.
    fn span(&self, node: &Node) -> f32 {
        node.children.iter().map(|child| self.span(child)).sum::<f32>().max(self.card_width(node) + GAP)
    }

    /// Draws a subtree from `left` on, and returns the middle of its root.
    fn place(&mut self, node: &Node, left: f32) -> f32 {
        let (span, half) = (self.span(node), (self.card_width(node) + GAP) / 2.0);
        let mut next = left + (span - node.children.iter().map(|child| self.span(child)).sum::<f32>()) / 2.0;
        let mut middles = Vec::new();
        for child in &node.children {
            middles.push(self.place(child, next));
            next += self.span(child);
        }
        let between =
            middles.first().zip(middles.last()).map_or(left + span / 2.0, |(first, last)| (first + last) / 2.0);
        let middle = between.min(left + span - half).max(left + half).round();
        let bottom = self.card(node, middle);
        for (child, child_middle) in node.children.iter().zip(middles) {
            self.edge(child, (middle, bottom), (child_middle, self.card_top(child.path.len())));
        }
        if node.is_folded() {
            self.edges += &format!(
                "<path d=\"M{middle} {bottom}l-16 22h32z\" fill=\"none\" stroke=\"{FAINT}\" stroke-dasharray=\"3 3\"/>\n"
            );
        }
        middle
    }

    fn edge(&mut self, child: &Node, (x1, y1): (f32, f32), (x2, y2): (f32, f32)) {
        let (colour, style) = match child.kind {
            Kind::Pruned => (FAINT, "stroke-width=\"1.2\" stroke-dasharray=\"5 5\""),
            _ if child.is_best => (BEST, "stroke-width=\"4\""),
            _ => (INK, "stroke-width=\"1.4\""),
        };
        let bend = y2 - 22.0;
        self.edges += &format!(
            "<path d=\"M{x1} {y1}L{x2} {bend}V{y2}\" fill=\"none\" stroke-linejoin=\"round\" stroke=\"{colour}\" {style}/>\n"
        );
        let name = child.path.last().map(Cell::to_string).unwrap_or_default();
        self.cards +=
            &text(x2 + 6.0, y2 - 5.0, &format!("font-size=\"14\" font-weight=\"bold\" fill=\"{colour}\""), &name);
    }

    /// Draws a node, and returns where its card ends.
    fn card(&mut self, node: &Node, middle: f32) -> f32 {
        let (width, top, board) = (self.card_width(node), self.card_top(node.path.len()), node.position.board());
        let (rows, remark) = (self.rows(node), node.remark(self.lesson));
        let board_bottom = top + PADDING + self.cell * board.rows() as f32;
        let height = board_bottom - top + LINE_HEIGHT * (rows.len() + usize::from(remark.is_some())) as f32 + PADDING;
        let (opacity, stroke) = match node.kind {
            Kind::Pruned => (0.55, format!("stroke=\"{FAINT}\" stroke-dasharray=\"4 4\"")),
            _ if node.is_best => (1.0, format!("stroke=\"{BEST}\" stroke-width=\"3\"")),
            _ => (1.0, format!("stroke=\"{FAINT}\"")),
        };
        let left = middle - width / 2.0;
        let mut card = format!(
            "<g opacity=\"{opacity}\">\n<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"7\" fill=\"#fff\" {stroke}/>\n"
        );
        card += &self.board(node, middle - self.cell * board.columns() as f32 / 2.0, top + PADDING);
        let mut baseline = board_bottom + LINE_HEIGHT;
        for (name, values) in &rows {
            card += &history(left + PADDING, baseline, name, values);
            baseline += LINE_HEIGHT;
        }
        let style =
            format!("font-size=\"13\" text-anchor=\"middle\" fill=\"{}\"", if node.is_cut_off { CUT } else { INK });
        card.extend(remark.map(|remark| text(middle, baseline, &style, &remark)));
        self.cards += &(card + "</g>\n");
        top + height
    }

    fn board(&self, node: &Node, left: f32, top: f32) -> String {
        let (size, position, board) = (self.cell, &node.position, node.position.board());
        let corner =
            |cell: Cell| (left + size * cell.column() as f32, top + size * (board.rows() - 1 - cell.row()) as f32);
        let tint = |cell: Cell, colour: &str| {
            format!(
                "<rect x=\"{}\" y=\"{}\" width=\"{size}\" height=\"{size}\" fill=\"{colour}\"/>",
                corner(cell).0,
                corner(cell).1
            )
        };
        let is_grey = node.kind == Kind::Pruned;
        let mut svg = String::new();
        if let (Some(Outcome::Won(winner)), false) = (position.outcome(), is_grey) {
            svg.extend(position.winning_line(winner).into_iter().flatten().map(|cell| tint(cell, "#d9f2e3")));
        }
        svg.extend(node.path.last().map(|&cell| tint(cell, if is_grey { "#dde1e6" } else { "#ffe9a3" })));
        let (width, height) = (size * board.columns() as f32, size * board.rows() as f32);
        let across = (1..board.rows()).map(|row| format!("M{left} {}h{width}", top + size * row as f32));
        let down = (1..board.columns()).map(|column| format!("M{} {top}v{height}", left + size * column as f32));
        svg += &format!("<path d=\"{}\" stroke=\"{FAINT}\"/>", across.chain(down).collect::<String>());
        for (cell, player) in position.stones() {
            let (x, y, arm) = (corner(cell).0 + size / 2.0, corner(cell).1 + size / 2.0, size / 4.0);
            let pen = format!(
                "fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"",
                if is_grey { FAINT } else { STONES[player.index()] },
                size / 10.0
            );
            svg += &match player {
                Player::X => format!(
                    "<path d=\"M{} {}l{2} {2}m0 -{2}l-{2} {2}\" stroke-linecap=\"round\" {pen}/>",
                    x - arm,
                    y - arm,
                    2.0 * arm
                ),
                Player::O => format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{}\" {pen}/>", arm + size / 32.0),
            };
        }
        svg + "\n"
    }
}

/// A variable's values in a row, the superseded ones struck out as they would be on paper.
fn history(left: f32, baseline: f32, name: &str, values: &[String]) -> String {
    let font = "font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"15\"";
    let mut svg = text(left, baseline, font, &format!("{name}:"));
    let mut x = left + 3.0 * CHARACTER_WIDTH;
    for (index, value) in values.iter().enumerate() {
        let width = CHARACTER_WIDTH * value.chars().count() as f32;
        if index + 1 == values.len() {
            svg += &text(x, baseline, &format!("{font} font-weight=\"bold\""), value);
        } else {
            svg += &text(x, baseline, &format!("{font} fill=\"{FAINT}\""), value);
            svg += &format!(
                "<path d=\"M{:.1} {}l{:.1} -13\" stroke=\"{CUT}\" stroke-opacity=\"0.6\"/>",
                x - 1.0,
                baseline + 1.0,
                width + 2.0
            );
        }
        x += width + CHARACTER_WIDTH;
    }
    svg
}

fn text(x: f32, y: f32, attributes: &str, content: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{}</text>\n", escape(content))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
