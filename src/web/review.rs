//! A review, with the sentences that the page shows and the files that it can save.

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::control::StopSignal;
use crate::formats::Record;
use crate::review::{self, DEFAULT_NODES, wording};
use crate::searcher::Searcher;
use crate::words::Named;

#[wasm_bindgen]
extern "C" {
    /// Posts the share of the work that is done, which a reader can tell from a line by its type.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_progress(share: f64);
}

pub fn review(record: Record) -> Result<Value, String> {
    let on_progress = |done, total| post_progress(done as f64 / total as f64);
    let review = review::analyse(record, &mut Searcher::default(), DEFAULT_NODES, &StopSignal::default(), on_progress)
        .ok_or("the review was stopped")?;
    let moves = review.moves.iter().map(|judged| {
        json!({
            "label": wording::label(judged),
            "cell": judged.played.to_string(),
            "x_rate": judged.for_x(&judged.own),
            "mark": judged.mark.map(Named::name),
            "symbol": judged.mark.map(|mark| mark.symbol()),
            "best": judged.best.cells[0],
            "advice": judged.mark.map(|_| wording::advice(judged).join(" ")),
            "notes": wording::notes(judged).collect::<Vec<_>>(),
            "comment": judged.played.comment,
        })
    });
    Ok(json!({
        "players": wording::players(&review),
        "conditions": wording::conditions(&review),
        "conclusion": wording::conclusion(&review),
        "basis": wording::basis(&review),
        "first_x_rate": review.moves.first().map(|judged| judged.for_x(&judged.best)),
        "moves": moves.collect::<Vec<_>>(),
        "sgf": review::sgf(&review),
        "svg": review::picture(&review),
    }))
}
