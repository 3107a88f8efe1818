//! A review as one SVG: the numbered final board, the win-rate graph and the turning points.

use svg::node::element::{Group, Polygon, Polyline, Title};
use svg::{Document, Node};

use super::board_picture;
use super::judgement::{Judgement, MoveMark, Review};
use super::shapes::{FAINT, FONT, INK, RULE, centred, circle, line, px, rectangle, text};
use super::wording::{self, percent};
use crate::game::Player;

const WIDTH: f64 = 1080.0;
const HEIGHT: f64 = 690.0;
const MARGIN: f64 = 24.0;
/// The board's square: left, top and side.
const BOARD: [f64; 3] = [48.0, 84.0, 510.0];
/// Left, top, width and height.
const GRAPH: [f64; 4] = [640.0, 108.0, 410.0, 230.0];
const MOST_LISTED: usize = 9;

fn colour(mark: MoveMark) -> &'static str {
    match mark {
        MoveMark::Blunder => "#d7263d",
        MoveMark::MissedWin => "#9b3fd1",
        MoveMark::Mistake => "#ee7b00",
        MoveMark::Inaccuracy => "#2f8fd6",
    }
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
            .set("font-family", FONT)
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

fn board(review: &Review) -> Group {
    let note = |cell| {
        let judged = review.moves.iter().find(|judged| judged.played.action.cell() == Some(cell))?;
        Some((judged.number, judged.mark.map(colour)))
    };
    board_picture::draw(review.record.game.end(), BOARD, note)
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
