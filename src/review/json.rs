//! A review for programs.

use serde_json::{Value, json};

use super::JudgedDecision;
use super::judgement::{Judgement, Review};
use super::wording::shown;
use crate::game::{Game, Outcome};
use crate::words::Named;

impl Review {
    /// The version of what [`Self::json`] writes.
    pub const JSON_VERSION: u32 = 1;

    /// One entry of `games` in `inarow review --format json`. `number` is the game's place in its file.
    pub fn json(&self, number: usize) -> String {
        let record = &self.record;
        let outcome = record.game.end().outcome().map(|outcome| match outcome {
            Outcome::Won(winner) => winner.name(),
            Outcome::Drawn => "draw",
        });
        json!({
            "number": number,
            "board": record.game.start().board(),
            "rule": record.game.start().rule(),
            "start": record.game.start().to_string(),
            "position": record.game.end().to_string(),
            "to_move_assumed": record.is_side_assumed,
            "title": record.game.info.title,
            "x": record.game.info.names[0],
            "o": record.game.info.names[1],
            "result": record.game.info.result,
            "comment": record.game.comment(Game::ROOT),
            "outcome": outcome,
            "lost_at": self.losing_move().map(|judged| judged.number),
            "exact": self.is_exact(),
            "rests_on_no_pass": self.rests_on_no_pass(),
            "warnings": record.warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "opening": record.game.opening_rule(),
            "opening_name": self.opening_name(),
            "decisions": self.decisions.iter().map(decision).collect::<Vec<_>>(),
            "moves": self.moves.iter().map(judgement).collect::<Vec<_>>(),
        })
        .to_string()
    }
}

fn rounded(rate: f64) -> f64 {
    (rate * 1e4).round() / 1e4
}

fn decision(judged: &JudgedDecision) -> Value {
    json!({
        "action": judged.action,
        "seat": judged.before.actor().index() + 1,
        "player": judged.player,
        "winrate": rounded(judged.rate),
        "mark": judged.mark.map(Named::name),
        "best": judged.best,
        "best_winrate": rounded(judged.best_rate),
    })
}

fn judgement(judged: &Judgement) -> Value {
    json!({
        "cell": judged.played.action.to_string(),
        "player": judged.played.player,
        "winrate": rounded(judged.own.rate()),
        "mate": judged.own.score.mate(),
        "mark": judged.mark.map(Named::name),
        "best": judged.best.cells[0],
        "best_winrate": rounded(judged.best.rate()),
        "best_mate": judged.best.score.mate(),
        "line": shown(&judged.best),
        "refutation": (judged.allows_a_win() && judged.reply.is_forced()).then_some(&judged.reply.cells),
        "proven": judged.is_proven(),
        "rests_on_no_pass": judged.rests_on_no_pass(),
        "given": judged.is_given,
        "in_opening": judged.is_in_opening,
        "comment": judged.comment,
    })
}
