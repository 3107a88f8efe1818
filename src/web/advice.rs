//! The engine says what is wrong. This adds which of the page's fields would help.

use anyhow::Error;
use inarow::explain::ExplainError;
use inarow::{Advice, ReadError, Warning, WriteError};

fn advised(text: impl ToString, advice: Option<Advice>) -> String {
    let fields = match advice {
        Some(Advice::Board(sizes)) if sizes.is_empty() => "see “Board”".to_owned(),
        Some(Advice::Board(sizes)) => {
            let sizes: Vec<String> = sizes.iter().map(|[rows, columns]| format!("{rows}x{columns}")).collect();
            format!("to say which size it is, set “Board” to {}", sizes.join(" or "))
        }
        Some(Advice::Rule) => "see “Rule”".to_owned(),
        Some(Advice::ToMove(None)) => "choose a side under “To move”".to_owned(),
        Some(Advice::ToMove(Some(side))) => format!("if not, set “To move” to {side}"),
        Some(Advice::Encoding) => "name the file’s own under “Character set”, such as gbk or shift_jis".to_owned(),
        _ => return text.to_string(),
    };
    format!("{}; {fields}", text.to_string())
}

pub fn warning(warning: &Warning) -> String {
    advised(warning, warning.advice())
}

pub fn error(error: Error) -> String {
    if let Some(WriteError::Unencodable(..)) = error.downcast_ref() {
        return format!("{error}: choose another “Character set of .lib”, such as utf-8");
    }
    match error.downcast_ref() {
        Some(ExplainError::TooManyNodes(_) | ExplainError::TooHardToOrder(_) | ExplainError::TooLarge(_)) => {
            format!("{error}: set a smaller “Depth”")
        }
        Some(ExplainError::EmptyWindow(..)) => format!("{error}: expected α below β"),
        _ => advised(&error, error.downcast_ref().and_then(ReadError::advice)),
    }
}
