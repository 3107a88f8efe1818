//! Requests and their answers, both in JSON. `page/types.d.ts` has the same shapes.

use std::cell::RefCell;
use std::ops::Range;

use anyhow::Result;
use inarow::explain::{Cut, Order};
use inarow::{Action, Board, Eval, Named, OpeningRule, Position, Rule, Settings, bench};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::desk::{Command, Desk};
use crate::game::{self, GameText};
use crate::line::Line;
use crate::steps::Exercise;
use crate::{advice, fields, files, proof, review, session};

thread_local! {
    static DESK: RefCell<Desk> = RefCell::default();
    static WRITTEN: RefCell<Vec<u8>> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    /// Posts how much of the work is done, which a reader can tell from a line by its type.
    #[wasm_bindgen(js_name = postMessage)]
    pub fn post_progress(done: f64);
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Ask {
    Choices,
    Study { command: Command, is_free: bool, level: String },
    Tree { rows: Range<usize>, columns: Range<usize> },
    Write { format: String, encoding: String },
    Board { text: String },
    Start { text: String, rule: Rule },
    Session,
    Steps(Exercise),
    Picture(Exercise),
    Review { moves: Vec<Action> },
    Prove { position: String, rule: Rule },
    Bench,
}

/// Answers one request. `file` holds the bytes of a game that is to be opened or reviewed.
#[wasm_bindgen]
pub fn answer(request: &str, file: &[u8]) -> Result<String, String> {
    let request = serde_json::from_str(request).map_err(|error| format!("bad request: {error}"))?;
    carry_out(request, file).map_err(advice::error)
}

/// The file that goes with the last answer, if that was to `write`.
#[wasm_bindgen(js_name = takeWritten)]
pub fn take_written() -> Vec<u8> {
    WRITTEN.take()
}

fn carry_out(request: Ask, file: &[u8]) -> Result<String> {
    Ok(match request {
        Ask::Choices => {
            let (rule, eval, order, cut) = (choices::<Rule>(), choices::<Eval>(), choices::<Order>(), choices::<Cut>());
            let level: Vec<_> =
                (1..).zip(Settings::LEVELS).map(|(number, name)| json!([number.to_string(), name])).collect();
            let opening: Value =
                OpeningRule::VALUES.iter().map(|(rule, name, help)| json!([name, help, rule.usual_rule()])).collect();
            json!({"rule": rule, "opening": opening, "eval": eval, "order": order, "cut": cut, "level": level})
                .to_string()
        }
        Ask::Study { command, is_free, level } => {
            fields::required_count("Level", &level, 1..=Settings::LEVELS.len())?;
            DESK.with_borrow_mut(|desk| desk.obey(command, file, is_free))?.to_string()
        }
        Ask::Tree { rows, columns } => DESK.with_borrow(|desk| desk.tree(rows, columns))?.to_string(),
        Ask::Write { format, encoding } => {
            let (bytes, left_out) = DESK.with_borrow(|desk| files::write(desk.game()?, &format, &encoding))?;
            WRITTEN.set(bytes);
            json!({"left_out": left_out}).to_string()
        }
        Ask::Board { text } => {
            let board = text.replace(char::is_whitespace, "").parse::<Board>()?;
            json!(game::board_text(board)).to_string()
        }
        Ask::Start { text, rule } => json!(Position::parse_start(text.trim(), rule)?.to_string()).to_string(),
        Ask::Session => {
            let game = session::game();
            json!(GameText::of(&game, &Line::new(&game, game.last()))).to_string()
        }
        Ask::Steps(exercise) => exercise.steps()?,
        Ask::Picture(exercise) => json!(exercise.picture()?).to_string(),
        Ask::Review { moves } => review::review(files::read_back(file, None)?.0, &moves)?.to_string(),
        Ask::Prove { position, rule } => proof::prove(&Position::parse(&position, rule)?)?.to_string(),
        Ask::Bench => json!(bench().collect::<Result<Vec<_>, _>>()?).to_string(),
    })
}

/// Each word with its line of help.
fn choices<T: Named>() -> Value {
    T::VALUES.iter().map(|(_, name, help)| json!([name, help])).collect()
}
