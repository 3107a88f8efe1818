//! A review for the terminal: a line for each move, and a board at each turning point.

use super::judgement::{Judgement, MoveMark, Review};
use super::wording::{self, percent};
use crate::game::{Cell, Diagram, Game, Player, Position};
use crate::words::{Named, one_line};

const BAR: usize = 20;

impl Review {
    /// A line for each move, and a board at each turning point. `number` is the game's place in its file, and `reminder`
    /// is a last sentence, such as the record's [`side_reminder`](crate::Record::side_reminder).
    pub fn text(&self, number: usize, reminder: Option<String>) -> String {
        let (start, comment) = (self.record.game.start(), one_line(&self.record.game.comment(Game::ROOT)));
        let mut lines = vec![format!("Game {number}: {}", self.players()), self.conditions()];
        lines.extend((!comment.is_empty()).then_some(comment));
        lines.extend(self.opening_name().map(|name| format!("Opening: {name}")));
        lines.extend(decisions(self));
        if !self.moves.is_empty() {
            if start.stone_count() > 0 {
                lines.extend(board(start, None, &[]));
            }
            lines.extend([String::new(), "Move        X's win rate".to_owned()]);
        }
        for judged in &self.moves {
            lines.push(row(judged));
            let comment = one_line(&judged.comment);
            lines.extend((!comment.is_empty()).then(|| format!("     \"{comment}\"")));
            if judged.is_turning_point() {
                lines.extend(turning_point(judged));
            }
        }
        lines.extend(board(
            self.record.game.end(),
            self.record.game.moves().last().and_then(|played| played.action.cell()),
            &[],
        ));
        lines.extend(Player::BOTH.iter().filter(|_| !self.moves.is_empty()).map(|&player| tally(self, player)));
        lines.push(self.basis().to_owned());
        lines.extend(self.conclusion().into_iter().chain(reminder));
        lines.dedup_by(|one, other| one.is_empty() && other.is_empty());
        lines.join("\n") + "\n"
    }
}

/// A line for each action of the opening.
fn decisions(review: &Review) -> Vec<String> {
    let width = review.decisions.iter().map(|each| review.decider(each).chars().count()).max();
    let Some(width) = width else { return Vec::new() };
    let rows = review.decisions.iter().map(|each| {
        let advice = each.advice().map(|advice| format!("  {advice}")).unwrap_or_default();
        format!("     {:<width$}  {:<13} {:>4}{advice}", review.decider(each), each.label(), percent(each.rate))
    });
    [String::new(), "Decisions, with the player's own win rate".to_owned()].into_iter().chain(rows).collect()
}

fn row(judged: &Judgement) -> String {
    let rate = judged.for_x(&judged.own);
    let filled = (rate * BAR as f64).round() as usize;
    let bar = "█".repeat(filled) + &"·".repeat(BAR - filled);
    let (number, player, played) = (judged.number, judged.played.player.capital(), &judged.played.action);
    let remark = match judged.mark {
        Some(MoveMark::Inaccuracy) => format!("  ?! inaccuracy. {}", judged.advice().join(" ")),
        Some(mark) => format!("  {} {}", mark.symbol(), wording::mark_name(mark)),
        None => String::new(),
    };
    let notes: String = judged.notes().map(|note| format!("  ({note})")).collect();
    format!("{number:>3}. {player} {played:<4} {:>4} {bar}{notes}{remark}", percent(rate))
}

/// The board with the line that matters most numbered on it: the win that was allowed, or else the better move.
fn turning_point(judged: &Judgement) -> Vec<String> {
    let mut lines: Vec<String> = judged.advice().iter().map(|sentence| format!("     {sentence}")).collect();
    if judged.allows_a_win() && !judged.misses_a_win() && judged.reply.is_forced() && !judged.reply.cells.is_empty() {
        lines.extend(board(
            &judged.played.action.after(&judged.before),
            judged.played.action.cell(),
            &judged.reply.cells,
        ));
        lines.push(format!(
            "     After {}; the numbers are {}'s win.",
            judged.played.action,
            judged.played.player.other().capital()
        ));
    } else {
        lines.extend(board(&judged.before, None, wording::shown(&judged.best)));
        lines.push(format!(
            "     Before {}; the numbers are {}'s better line.",
            judged.played.action,
            judged.played.player.capital()
        ));
    }
    lines.push(String::new());
    lines
}

fn board(position: &Position, last: Option<Cell>, line: &[Cell]) -> Vec<String> {
    let labels: Vec<(Cell, String)> = line.iter().zip(1..).map(|(&cell, number)| (cell, format!("{number}"))).collect();
    let rows =
        Diagram::new(position).last_move(last).labels(&labels).lines().into_iter().map(|row| format!("   {row}"));
    [String::new()].into_iter().chain(rows).chain([String::new()]).collect()
}

fn tally(review: &Review, player: Player) -> String {
    let moves = review.moves.iter().map(|judged| (judged.played.player, judged.mark));
    let marks: Vec<_> = moves.chain(review.decisions.iter().map(|each| (each.player, each.mark))).collect();
    let count = |mark| marks.iter().filter(|&&own| own == (player, Some(mark))).count();
    let counts = MoveMark::VALUES.iter().filter(|(mark, ..)| count(*mark) > 0).map(|&(mark, ..)| {
        match (count(mark), wording::mark_name(mark)) {
            (1, name) => format!("1 {name}"),
            (count, name) => format!("{count} {}s", name.replace("cy", "cie")),
        }
    });
    let counts = counts.collect::<Vec<_>>().join(", ");
    format!("{}: {}.", wording::player(review, player), if counts.is_empty() { "no marks" } else { &counts })
}
