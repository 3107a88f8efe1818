//! Requests and their answers, both in JSON. `page/types.d.ts` has the same shapes.

use anyhow::Result;
use inarow::explain::{Cut, Order};
use inarow::{Board, Eval, Named, Rule, Settings, bench};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::game::{self, GameText, Import};
use crate::steps::Exercise;
use crate::{advice, fields, review, session};

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Ask {
    Choices,
    View { game: GameText, level: String },
    Board { text: String },
    Session,
    Read(Import),
    Steps(Exercise),
    Picture(Exercise),
    Review { game: GameText },
    Bench,
}

/// Answers one request. `file` holds the bytes for `read`.
#[wasm_bindgen]
pub fn answer(request: &str, file: &[u8]) -> Result<String, String> {
    let request = serde_json::from_str(request).map_err(|error| format!("bad request: {error}"))?;
    carry_out(request, file).map_err(advice::error)
}

fn carry_out(request: Ask, file: &[u8]) -> Result<String> {
    Ok(match request {
        Ask::Choices => {
            let (rule, eval, order, cut) = (choices::<Rule>(), choices::<Eval>(), choices::<Order>(), choices::<Cut>());
            let level: Vec<_> =
                (1..).zip(Settings::LEVELS).map(|(number, name)| json!([number.to_string(), name])).collect();
            json!({"rule": rule, "eval": eval, "order": order, "cut": cut, "level": level}).to_string()
        }
        Ask::View { game, level } => {
            fields::required_count("Level", &level, 1..=Settings::LEVELS.len())?;
            game.view()?.to_string()
        }
        Ask::Board { text } => {
            let board = text.replace(char::is_whitespace, "").parse::<Board>()?;
            json!(game::board_text(board)).to_string()
        }
        Ask::Session => json!(GameText::of(&session::game())).to_string(),
        Ask::Read(import) => json!(game::read(&import, file)?).to_string(),
        Ask::Steps(exercise) => exercise.steps()?,
        Ask::Picture(exercise) => json!(exercise.picture()?).to_string(),
        Ask::Review { game } => review::review(game.game()?)?.to_string(),
        Ask::Bench => json!(bench().collect::<Result<Vec<_>, _>>()?).to_string(),
    })
}

/// Each word with its line of help.
fn choices<T: Named>() -> Value {
    T::VALUES.iter().map(|(_, name, help)| json!([name, help])).collect()
}
