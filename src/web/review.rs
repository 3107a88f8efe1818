//! A review, with the sentences that the page shows and the files that it can save.

use anyhow::Result;
use inarow::{Action, Game, Named, Review, Searcher, StopSignal, write_sgf};
use serde_json::{Value, json};

use crate::line::played;
use crate::requests::post_progress;

/// Judges one line of a study.
pub fn review(mut game: Game, line: &[Action]) -> Result<Value> {
    if played(&game.moves()) != line {
        let end = game.follow(Game::ROOT, line)?;
        game.promote(end);
        // That was the result of another line.
        game.info.result.clear();
    }
    let on_progress = |done, total| post_progress(done as f64 / total as f64);
    let review = Searcher::default().review(game, Review::DEFAULT_NODES, &StopSignal::default(), on_progress)?;
    let moves = review.moves().iter().map(|judged| {
        json!({
            "label": judged.label(),
            "cell": judged.played.action.to_string(),
            "x_rate": judged.for_x(&judged.own),
            "mark": judged.mark.map(Named::name),
            "symbol": judged.mark.map(|mark| mark.symbol()),
            "best": judged.best.cells,
            "reply": judged.reply.cells,
            "advice": judged.mark.map(|_| judged.advice().join(" ")),
            "notes": judged.notes().collect::<Vec<_>>(),
            "comment": judged.comment,
        })
    });
    Ok(json!({
        "players": review.players(),
        "conditions": review.conditions(),
        "conclusion": review.conclusion(),
        "basis": review.basis(),
        "first_x_rate": review.moves().first().map(|judged| judged.for_x(&judged.best)),
        "moves": moves.collect::<Vec<_>>(),
        "sgf": write_sgf(&review.annotated()),
        "svg": review.picture(None),
    }))
}
