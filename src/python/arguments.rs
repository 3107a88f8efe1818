//! Arguments are read through their text, as the protocol reads them, so each fault is a `ValueError` in its words.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use inarow::{Advice, Limits, Named, Quoted, ReadError};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// An argument of any type, which may have been left out.
pub type Optional<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

pub fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn text(value: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(value.str()?.to_string_lossy().into_owned())
}

pub fn parsed<T: FromStr<Err: Display>>(value: &Bound<'_, PyAny>) -> PyResult<T> {
    text(value)?.trim().parse().map_err(refusal)
}

pub fn optional<T: FromStr<Err: Display>>(value: Optional) -> PyResult<Option<T>> {
    value.map(parsed).transpose()
}

pub fn word<T: Named>(what: &str, value: Optional) -> PyResult<Option<T>> {
    value.map(|value| T::from_name(what, &text(value)?).map_err(refusal)).transpose()
}

pub fn count<T: FromStr + PartialOrd + Display>(
    what: &str,
    value: Optional,
    range: RangeInclusive<T>,
) -> PyResult<Option<T>> {
    let Some(text) = value.map(text).transpose()? else { return Ok(None) };
    // People write 1e6, which is a float.
    let number = text.trim().trim_end_matches(".0").parse().ok().filter(|number| range.contains(number));
    let (text, (least, most)) = (Quoted::new(&text), range.into_inner());
    let bad = || refusal(format!("{what} cannot be {text}: expected a whole number from {least} to {most}"));
    number.map(Some).ok_or_else(bad)
}

pub fn limits(nodes: Optional, depth: Optional, movetime: Optional) -> PyResult<Limits> {
    let limits = count("nodes", nodes, 1..=u64::MAX)?.into_iter().fold(Limits::default(), Limits::with_nodes);
    let limits = count("depth", depth, 1..=usize::MAX)?.into_iter().fold(limits, Limits::with_depth);
    let time = count("movetime", movetime, 0..=u64::MAX)?.map(Duration::from_millis);
    Ok(time.into_iter().fold(limits, Limits::with_move_time))
}

/// Adds which keyword would help.
pub fn advised(text: impl Display, advice: Option<Advice>) -> String {
    match advice {
        Some(Advice::Board(_)) => format!("{text}; see board="),
        Some(Advice::Rule) => format!("{text}; see rule="),
        Some(Advice::ToMove(_)) => format!("{text}; see to_move="),
        Some(Advice::Encoding) => format!("{text}; see encoding="),
        _ => text.to_string(),
    }
}

pub fn unreadable(error: ReadError) -> PyErr {
    refusal(advised(&error, error.advice()))
}

/// Opening a pipe or a device could block for ever.
pub fn open_regular_file(path: impl AsRef<Path>) -> io::Result<Box<dyn Read>> {
    if !std::fs::metadata(&path)?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    Ok(Box::new(File::open(path)?))
}
