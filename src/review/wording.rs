//! The sentences that every format of a review shares.

use super::judgement::{Judgement, MoveMark, Review, ScoredLine};
use crate::game::{Cell, OpeningRule, Outcome, Player, join_cells, no_pass_caveat};
use crate::words::{Named, one_line};

/// Beyond this, a line that is not forced says little.
const PLIES_SHOWN: usize = 6;

/// Rounding never makes a result certain.
pub fn percent(rate: f64) -> String {
    let is_certain = rate == 0.0 || rate == 1.0;
    format!("{:.0}%", if is_certain { 100.0 * rate } else { (100.0 * rate).clamp(1.0, 99.0) })
}

pub fn shown(line: &ScoredLine) -> &[Cell] {
    if line.is_forced() { &line.cells } else { &line.cells[..line.cells.len().min(PLIES_SHOWN)] }
}

pub fn mark_name(mark: MoveMark) -> String {
    mark.name().replace('-', " ")
}

/// `Ann (X)`, or just `X`.
pub fn player(review: &Review, player: Player) -> String {
    match one_line(&review.record.game.info.names[player.index()]) {
        name if name.is_empty() => player.capital().to_string(),
        name => format!("{name} ({})", player.capital()),
    }
}

impl Review {
    /// `Ann (X) against O`
    pub fn players(&self) -> String {
        format!("{} against {}", player(self, Player::X), player(self, Player::O))
    }

    /// The board and the rule, and the record's title and result.
    pub fn conditions(&self) -> String {
        let (start, info) = (self.record.game.start(), &self.record.game.info);
        let board = start.board();
        let mut parts = vec![format!("{}x{}, {} in a row, {}", board.rows(), board.columns(), board.k(), start.rule())];
        let opening = self.record.game.opening_rule();
        parts.extend((opening != OpeningRule::None).then(|| format!("opening rule {opening}")));
        let stated = [("game", &info.title), ("result", &info.result)].into_iter().filter(|(_, text)| !text.is_empty());
        parts.extend(stated.map(|(label, text)| format!("{label} {}", one_line(text))));
        parts.join("; ")
    }

    /// Sentences on how the game stands at its end, and where it was lost.
    pub fn conclusion(&self) -> Vec<String> {
        let (end, outlook) = (self.record.game.end(), &self.outlook);
        let standing = match (end.outcome(), self.winner()) {
            (Some(Outcome::Won(winner)), _) => format!("{} won.", player(self, winner)),
            (Some(Outcome::Drawn), _) => "The game was drawn.".to_owned(),
            (None, Some(winner)) => {
                let line = join_cells(&outlook.cells, " ");
                format!("{} can force a win from here{}: {line}.", player(self, winner), doubt(outlook))
            }
            (None, None) if outlook.is_proven => "With best play from here it is a draw.".to_owned(),
            (None, None) => {
                format!("{} is to move, with a win rate of {}.", end.to_move().capital(), percent(outlook.rate()))
            }
        };
        let lost = self.losing_move().map(|judged| format!("The game was lost at move {}.", judged.label()));
        [standing].into_iter().chain(lost).chain(self.opening_verdicts()).chain(caveats(self)).collect()
    }

    /// A sentence on whether the verdicts are exact.
    pub fn basis(&self) -> &'static str {
        if self.is_exact() {
            "Every verdict is exact."
        } else {
            "Win rates and forced lines are the engine's estimates."
        }
    }
}

impl Judgement {
    /// `12. O h9`
    pub fn label(&self) -> String {
        format!("{}. {} {}", self.number, self.played.player.capital(), self.played.action)
    }

    /// What must be known beside the move's win rate, such as `given`.
    pub fn notes(&self) -> impl Iterator<Item = &'static str> + use<> {
        let no_pass = match self.own.rests_on_no_pass {
            Some(false) => None,
            Some(true) => Some("as X cannot pass"),
            None => Some("perhaps as X cannot pass"),
        };
        self.is_given.then_some("given").or(self.is_in_opening.then_some("opening")).into_iter().chain(no_pass)
    }

    /// For a move with a mark: sentences on what it allowed, and what was better.
    pub fn advice(&self) -> Vec<String> {
        let (mover, best) = (self.played.player, &self.best);
        let winner = mover.other().capital();
        let allowed = match self.reply.cells[..] {
            _ if !self.allows_a_win() => None,
            [] => Some("It is a foul.".to_owned()),
            _ if !self.reply.is_forced() => Some(format!("{winner} can now force a win{}.", doubt(&self.own))),
            ref win => Some(format!("{winner} can now force a win{}: {}.", doubt(&self.own), join_cells(win, " "))),
        };
        let line = join_cells(shown(best), " ");
        let better = match best.cells[0] {
            _ if self.misses_a_win() => format!("{} had a forced win{}: {line}.", mover.capital(), doubt(best)),
            cell if best.is_proven => format!("{cell} keeps the draw: {line}."),
            cell => format!("Better was {cell}, with {} for {}: {line}.", percent(best.rate()), mover.capital()),
        };
        allowed.into_iter().chain([better]).collect()
    }
}

/// What to say after a claim of a forced win.
fn doubt(line: &ScoredLine) -> &'static str {
    if line.is_proven { "" } else { " (not proven)" }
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
