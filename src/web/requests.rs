//! Requests and their answers, both in JSON. `page/types.d.ts` has the same shapes.

use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use super::game::{self, GameText, Reading};
use super::steps::Exercise;
use super::{review, session};
use crate::engine::bench;
use crate::eval::Eval;
use crate::explain::{Cut, Order};
use crate::game::{Board, Rule};
use crate::searcher::Level;
use crate::words::Named;

/// The core's messages name flags of the command line. The page has fields for the same things.
const FIELDS: [(&str, &str); 13] = [
    ("limit it with --depth N, or raise --max-nodes", "set a smaller “Depth”"),
    (": raise --max-nodes to find out", ""),
    (" --plies sets the cut.", ""),
    ("lower --plies or --depth", "set a smaller “Depth”"),
    ("add --to-move x or --to-move o", "choose a side under “To move”"),
    ("add --to-move", "set “To move” to"),
    ("--to-move", "“To move”"),
    ("--board", "“Board”"),
    ("--rule", "“Rule”"),
    ("--game", "“Game”"),
    ("--depth", "“Depth”"),
    ("--alpha", "α"),
    ("--beta", "β"),
];

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Request {
    Choices,
    View { game: GameText, level: String },
    Board { text: String },
    Session,
    Read(Reading),
    Steps(Exercise),
    Picture(Exercise),
    Review { game: GameText },
    Bench,
}

/// Answers one request. `file` holds the bytes for `read`.
#[wasm_bindgen]
pub fn answer(request: &str, file: &[u8]) -> Result<String, String> {
    let request = serde_json::from_str(request).map_err(|error| format!("bad request: {error}"))?;
    carry_out(request, file).map_err(|message| without_flags(&message))
}

fn carry_out(request: Request, file: &[u8]) -> Result<String, String> {
    Ok(match request {
        Request::Choices => {
            let (rule, eval, order, cut) = (choices::<Rule>(), choices::<Eval>(), choices::<Order>(), choices::<Cut>());
            let level: Vec<_> =
                (1..).zip(Level::NAMES).map(|(number, name)| json!([number.to_string(), name])).collect();
            json!({"rule": rule, "eval": eval, "order": order, "cut": cut, "level": level}).to_string()
        }
        Request::View { game, level } => {
            crate::engine::Options::default().set("Level", &level)?;
            game.view()?.to_string()
        }
        Request::Board { text } => {
            let board = text.replace(char::is_whitespace, "").parse::<Board>().map_err(|error| error.to_string())?;
            json!(game::board_text(board)).to_string()
        }
        Request::Session => json!(session::with_engine(|engine| GameText::of(engine.game()))).to_string(),
        Request::Read(reading) => json!(game::read(&reading, file, without_flags)?).to_string(),
        Request::Steps(exercise) => without_flags(&exercise.steps()?),
        Request::Picture(exercise) => json!(without_flags(&exercise.picture()?)).to_string(),
        Request::Review { game } => review::review(game.record()?)?.to_string(),
        Request::Bench => {
            json!(bench::lines().collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?).to_string()
        }
    })
}

/// Each word with its line of help.
fn choices<T: Named>() -> Value {
    T::VALUES.iter().map(|(_, name, help)| json!([name, help])).collect()
}

fn without_flags(message: &str) -> String {
    FIELDS.iter().fold(message.to_owned(), |message, (flag, field)| message.replace(flag, field))
}
