//! The tree as a self-contained SVG picture.

use svg::node::element::{Group, Polyline, Title};
use svg::{Document, Node as _};

use super::explanation::Explanation;
use super::figures::{BEST, FAINT, Figure, INK, STONES, rectangle, triangle};
use super::game_tree::{Edge, join};
use super::lettering::{FAMILY, Font};
use super::picture::{DrawnNode, Picture};
use super::wording::capitals;
use crate::eval::Eval;
use crate::search::Bound;
use crate::textbook::Role;

/// Tints of X's colour and O's, which in a tree of numbers are MAX's and MIN's.
const BANDS: [&str; 2] = ["#edf4fc", "#fdf6ec"];
const MARGIN: f32 = 24.0;
/// The strip on the left that names each level.
const GUTTER: f32 = 116.0;
const NARROWEST: f32 = 760.0;
const GAP: f32 = 12.0;
const EDGE_HEIGHT: f32 = 56.0;
const TITLE: Font = Font::bold(20.0);
const HEADING: Font = Font::plain(16.0);
const LEGEND: Font = Font::plain(14.0);
const MOVE: Font = Font::bold(14.0);

/// A node with everything below it, measured.
struct Subtree<'n> {
    figure: Figure<'n>,
    children: Vec<Subtree<'n>>,
    width: f32,
}

impl<'n> Subtree<'n> {
    /// Raises `levels` to the height of the tallest figure at each ply.
    fn new(explanation: &Explanation, node: &'n DrawnNode, levels: &mut Vec<f32>) -> Self {
        let (figure, ply) = (Figure::new(explanation, node), node.path.len());
        levels.resize(levels.len().max(ply + 1), 0.0);
        levels[ply] = levels[ply].max(figure.height);
        let children: Vec<Self> = node.children.iter().map(|child| Self::new(explanation, child, levels)).collect();
        let width = children.iter().map(|child| child.width).sum::<f32>().max(figure.width + GAP);
        Self { figure, children, width }
    }
}

struct Canvas<'e> {
    explanation: &'e Explanation<'e>,
    width: f32,
    /// How far down the page is filled.
    y: f32,
    /// Where each ply's figures start, and how tall they can be.
    levels: Vec<(f32, f32)>,
    page: Group,
}

pub fn draw(explanation: &Explanation, picture: &Picture) -> Document {
    let (mut heights, title) = (Vec::new(), explanation.title());
    let tree = Subtree::new(explanation, &picture.root, &mut heights);
    // A title of the usual length gets one line.
    let width =
        (GUTTER + tree.width + MARGIN).max(NARROWEST).max((TITLE.width(&title) + 2.0 * MARGIN).min(1000.0)).ceil();
    let mut canvas = Canvas { explanation, width, y: MARGIN / 2.0, levels: Vec::new(), page: Group::new() };
    canvas.paragraph(TITLE, INK, &title);
    picture.heading.iter().for_each(|line| canvas.paragraph(HEADING, INK, line));
    canvas.y += GAP;
    let roles = [picture.root.role, picture.root.role.other()].into_iter().cycle();
    heights.into_iter().zip(roles).for_each(|(height, role)| canvas.band(role, height));
    canvas.place(&tree, GUTTER + ((width - GUTTER - MARGIN - tree.width) / 2.0).floor());
    legend(explanation, &picture.root).iter().for_each(|line| canvas.paragraph(LEGEND, FAINT, line));
    let height = (canvas.y + MARGIN / 2.0).ceil();
    Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (0, 0, width, height))
        .set("font-family", FAMILY)
        .set("fill", INK)
        .add(Title::new(title))
        .add(rectangle(0.0, 0.0, width, height, "#fff"))
        .add(canvas.page)
}

fn legend(explanation: &Explanation, root: &DrawnNode) -> Vec<&'static str> {
    let request = explanation.request;
    let is_estimated = request.depth.is_some() && request.eval() != Eval::Outcome;
    let lines = [
        (true, "Values change from left to right; the last one stands. Green: the best line."),
        (root.any(|node| node.is_pruned), "Grey: pruned, never visited."),
        (
            root.any(|node| node.bound != Bound::Exact),
            "≤ or ≥ marks a bound: the true value depends on what was pruned.",
        ),
        (is_estimated, "At the depth limit, a − b is the points of MAX's open lines less those of MIN's."),
    ];
    lines.into_iter().filter(|line| line.0 && !request.blank).map(|line| line.1).collect()
}

impl Canvas<'_> {
    fn paragraph(&mut self, font: Font, colour: &str, text: &str) {
        for line in font.wrap(text, self.width - 2.0 * MARGIN) {
            self.y += (1.45 * font.size).round();
            self.page.append(font.at(MARGIN, self.y, line).set("fill", colour));
        }
    }

    fn band(&mut self, role: Role, figures: f32) {
        let (height, middle) = (figures + EDGE_HEIGHT, self.y + (figures + EDGE_HEIGHT) / 2.0);
        let player = self.explanation.request.player(role);
        let tint = BANDS[player.map_or(role as usize, |player| player.index())];
        self.page.append(rectangle(0.0, self.y, self.width, height, tint));
        self.page.append(triangle(role, MARGIN + 9.0, middle - 20.0, (18.0, 16.0)));
        self.page.append(Font::bold(19.0).at(MARGIN + 24.0, middle - 5.0, capitals(role)));
        if let Some(player) = player {
            let label = Font::plain(15.0).at(MARGIN, middle + 17.0, format!("{} to move", player.capital()));
            self.page.append(label.set("fill", STONES[player.index()]));
        }
        self.levels.push((self.y + EDGE_HEIGHT / 2.0, figures));
        self.y += height;
    }

    /// Draws a subtree from `left` on but for its root, which it returns with the middle of its place.
    fn below(&mut self, tree: &Subtree, left: f32) -> (Group, f32) {
        let (node, half) = (tree.figure.node, (tree.figure.width + GAP) / 2.0);
        let mut next = left + (tree.width - tree.children.iter().map(|child| child.width).sum::<f32>()) / 2.0;
        let mut children = Vec::new();
        for child in &tree.children {
            children.push(self.below(child, next));
            next += child.width;
        }
        let ends = children.first().zip(children.last());
        let between = ends.map_or(left + tree.width / 2.0, |(first, last)| (first.1 + last.1) / 2.0);
        let middle = between.min(left + tree.width - half).max(left + half).round();
        let (top, tallest) = self.levels[node.path.len()];
        // The best line goes on top.
        let mut children: Vec<_> = node.children.iter().zip(children).collect();
        children.sort_by_key(|(child, _)| child.is_best);
        for (child, (figure, x)) in children {
            let edge = self.edge(child, [(middle, top + tree.figure.height), (middle, top + tallest)], x);
            self.page.append(tagged(child).add(edge).add(figure));
        }
        let mut figure = tree.figure.draw(self.explanation, middle, top);
        if node.is_folded() {
            let rest = triangle(Role::Max, middle, top + tree.figure.height, (32.0, 22.0));
            figure.append(rest.set("fill", "none").set("stroke", FAINT).set("stroke-dasharray", "3 3"));
        }
        (figure, middle)
    }

    fn place(&mut self, tree: &Subtree, left: f32) {
        let (root, _) = self.below(tree, left);
        self.page.append(tagged(tree.figure.node).add(root));
    }

    /// It leaves its parent straight down, until it is clear of the parent's taller neighbours.
    fn edge(&self, child: &DrawnNode, [start, clear]: [(f32, f32); 2], x: f32) -> Group {
        let y = self.levels[child.path.len()].0;
        let cell = if let Some(Edge::Cell(cell)) = child.path.last() { Some(cell) } else { None };
        let bend = y - if cell.is_some() { 22.0 } else { 8.0 };
        let line = Polyline::new().set("points", vec![start, clear, (x, bend), (x, y)]);
        let (colour, line) = match child {
            DrawnNode { is_pruned: true, .. } => (FAINT, line.set("stroke-width", 1.2).set("stroke-dasharray", "5 5")),
            DrawnNode { is_best: true, .. } => (BEST, line.set("stroke-width", 4)),
            _ => (INK, line.set("stroke-width", 1.4)),
        };
        let edge = Group::new().add(line.set("fill", "none").set("stroke", colour).set("stroke-linejoin", "round"));
        cell.into_iter()
            .fold(edge, |edge, cell| edge.add(MOVE.at(x + 6.0, y - 5.0, cell.to_string()).set("fill", colour)))
    }
}

/// A group that a page can find by the `path` of a JSON step.
fn tagged(node: &DrawnNode) -> Group {
    Group::new().set("data-path", join(&node.path, " "))
}
