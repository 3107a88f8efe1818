//! The core says what is wrong with a text. This adds which flag would help.

use crate::formats::{Advice, ReadError, Record, Warning};

fn advised(text: impl ToString, advice: Option<Advice>) -> String {
    let flags = match advice {
        None => return text.to_string(),
        Some(Advice::Board(sizes)) if sizes.is_empty() => "see --board".to_owned(),
        Some(Advice::Board(sizes)) => {
            let flags: Vec<String> = sizes.iter().map(|[rows, columns]| format!("--board {rows}x{columns}")).collect();
            format!("to say which size it is, add {}", flags.join(" or "))
        }
        Some(Advice::Rule) => "see --rule".to_owned(),
        Some(Advice::ToMove(None)) => "add --to-move x or --to-move o".to_owned(),
        Some(Advice::ToMove(Some(side))) => format!("if not, add --to-move {side}"),
        Some(Advice::Moves) => "--moves plays moves".to_owned(),
    };
    format!("{}; {flags}", text.to_string())
}

pub fn error(error: ReadError) -> anyhow::Error {
    anyhow::Error::msg(advised(&error, error.advice()))
}

pub fn warning(warning: &Warning) -> String {
    advised(warning, warning.advice())
}

pub fn side_reminder(record: &Record) -> Option<String> {
    record.side_reminder().map(|reminder| warning(&reminder) + ".")
}
