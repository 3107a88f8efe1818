//! The core says what is wrong with a text. This adds which flag would help.

use crate::formats::{Advice, ReadError, Record, Warning};
use crate::study::StudyError;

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
        Some(Advice::Encoding) => {
            "name the character set with --encoding, such as gbk, shift_jis or windows-1252".to_owned()
        }
        Some(Advice::Moves) => "--moves plays moves".to_owned(),
    };
    format!("{}; {flags}", text.to_string())
}

pub fn error(error: ReadError) -> anyhow::Error {
    anyhow::Error::msg(advised(&error, error.advice()))
}

pub fn study_error(error: StudyError) -> anyhow::Error {
    let advice = match &error {
        StudyError::Read(cause) => cause.advice(),
        StudyError::Lossy(loss) => loss.advice(),
        StudyError::OtherGame(..) => return anyhow::anyhow!("{error}; see --board and --rule"),
        StudyError::Unreachable => None,
    };
    anyhow::Error::msg(advised(&error, advice))
}

pub fn undecoded() -> String {
    advised("some names, comments or labels are not UTF-8, and would be lost", Some(Advice::Encoding))
}

pub fn warning(warning: &Warning) -> String {
    advised(warning, warning.advice())
}

pub fn side_reminder(record: &Record) -> Option<String> {
    record.side_reminder().map(|reminder| warning(&reminder) + ".")
}
