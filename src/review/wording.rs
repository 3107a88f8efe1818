//! The sentences that every format of a review shares.

use super::judgement::{Judgement, Line, Mark, Review};
use crate::game::{Cell, Outcome, Player, join_cells, no_pass_caveat};
use crate::words::{Named, one_line};

/// Beyond this, a line that is not forced says little.
const PLIES_SHOWN: usize = 6;

/// Rounding never makes a result certain.
pub fn percent(rate: f64) -> String {
    let is_certain = rate == 0.0 || rate == 1.0;
    format!("{:.0}%", if is_certain { 100.0 * rate } else { (100.0 * rate).clamp(1.0, 99.0) })
}

pub fn shown(line: &Line) -> &[Cell] {
    if line.is_forced() { &line.cells } else { &line.cells[..line.cells.len().min(PLIES_SHOWN)] }
}

pub fn mark_name(mark: Mark) -> String {
    mark.name().replace('-', " ")
}

/// `Ann (X)`, or just `X`.
pub fn player(review: &Review, player: Player) -> String {
    match one_line(&review.record.game.info.names[player.index()]) {
        name if name.is_empty() => player.capital().to_string(),
        name => format!("{name} ({})", player.capital()),
    }
}

pub fn players(review: &Review) -> String {
    format!("{} against {}", player(review, Player::X), player(review, Player::O))
}

pub fn conditions(review: &Review) -> String {
    let (start, info) = (review.record.game.start(), &review.record.game.info);
    let board = start.board();
    let mut parts = vec![format!("{}x{}, {} in a row, {}", board.rows(), board.columns(), board.k(), start.rule())];
    let stated = [("game", &info.title), ("result", &info.result)].into_iter().filter(|(_, text)| !text.is_empty());
    parts.extend(stated.map(|(label, text)| format!("{label} {}", one_line(text))));
    parts.join("; ")
}

/// `12. O h9`
pub fn label(judged: &Judgement) -> String {
    format!("{}. {} {}", judged.number, judged.played.player.capital(), judged.played.action)
}

/// What must be known beside a move's win rate.
pub fn notes(judged: &Judgement) -> impl Iterator<Item = &'static str> {
    let no_pass = match judged.own.rests_on_no_pass {
        Some(false) => None,
        Some(true) => Some("as X cannot pass"),
        None => Some("perhaps as X cannot pass"),
    };
    judged.is_given.then_some("given").into_iter().chain(no_pass)
}

/// What to say after a claim of a forced win.
fn doubt(line: &Line) -> &'static str {
    if line.is_proven { "" } else { " (not proven)" }
}

/// What a marked move allowed, and what was better.
pub fn advice(judged: &Judgement) -> Vec<String> {
    let (mover, best) = (judged.played.player, &judged.best);
    let winner = mover.other().capital();
    let allowed = match judged.reply.cells[..] {
        _ if !judged.allows_a_win() => None,
        [] => Some("It is a foul.".to_owned()),
        _ if !judged.reply.is_forced() => Some(format!("{winner} can now force a win{}.", doubt(&judged.own))),
        ref win => Some(format!("{winner} can now force a win{}: {}.", doubt(&judged.own), join_cells(win, " "))),
    };
    let line = join_cells(shown(best), " ");
    let better = match best.cells[0] {
        _ if judged.misses_a_win() => format!("{} had a forced win{}: {line}.", mover.capital(), doubt(best)),
        cell if best.is_proven => format!("{cell} keeps the draw: {line}."),
        cell => format!("Better was {cell}, with {} for {}: {line}.", percent(best.rate()), mover.capital()),
    };
    allowed.into_iter().chain([better]).collect()
}

/// How the game stands at its end, and where it was lost.
pub fn conclusion(review: &Review) -> Vec<String> {
    let (end, outlook) = (review.record.game.end(), &review.outlook);
    let standing = match (end.outcome(), review.winner()) {
        (Some(Outcome::Won(winner)), _) => format!("{} won.", player(review, winner)),
        (Some(Outcome::Drawn), _) => "The game was drawn.".to_owned(),
        (None, Some(winner)) => {
            let line = join_cells(&outlook.cells, " ");
            format!("{} can force a win from here{}: {line}.", player(review, winner), doubt(outlook))
        }
        (None, None) if outlook.is_proven => "With best play from here it is a draw.".to_owned(),
        (None, None) => {
            format!("{} is to move, with a win rate of {}.", end.to_move().capital(), percent(outlook.rate()))
        }
    };
    let lost = review.losing_move().map(|judged| format!("The game was lost at move {}.", label(judged)));
    [standing].into_iter().chain(lost).chain(caveats(review)).collect()
}

/// What the players are not to be blamed for.
pub fn caveats(review: &Review) -> Vec<String> {
    let given = match review.moves.iter().filter(|judged| judged.is_given).count() {
        0 => None,
        1 => Some("The first move was given, and gets no mark.".to_owned()),
        count => Some(format!("The first {count} moves were given, and get no marks.")),
    };
    let first = review.moves.iter().find(|judged| judged.rests_on_no_pass() == review.rests_on_no_pass());
    let place = first.map_or(String::new(), |judged| format!(" at move {}", judged.number));
    let no_pass = no_pass_caveat(review.rests_on_no_pass()).map(|caveat| format!("O's win{place} {caveat}."));
    given.into_iter().chain(no_pass).collect()
}

pub fn basis(review: &Review) -> &'static str {
    if review.is_exact() { "Every verdict is exact." } else { "Win rates and forced lines are the engine's estimates." }
}
