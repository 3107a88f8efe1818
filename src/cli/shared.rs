//! Small things that several subcommands need.

use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};

pub use super::signals::stop_on_interrupt;
use crate::words::Named;

/// `println!` that returns an error, where that would panic, if stdout is closed.
macro_rules! say {
    ($($arguments:tt)*) => {{
        use std::io::Write as _;
        writeln!(std::io::stdout(), $($arguments)*).map_err(anyhow::Error::from)
    }};
}
pub(super) use say;

/// Reads a flag's value as one of an enum's words.
pub fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let value = |&(_, name, help): &(T, &'static str, &'static str)| {
        if help.is_empty() { PossibleValue::new(name) } else { PossibleValue::new(name).help(help) }
    };
    PossibleValuesParser::new(T::VALUES.iter().map(value)).try_map(|word| T::from_name("value", &word))
}

/// A bar on stderr, drawn only if that is a terminal.
pub fn progress_bar(games: u64, done: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} left  {msg}");
    ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())).with_position(done)
}

/// Opening a pipe or a device could block for ever.
pub fn open_regular_file(path: impl AsRef<Path>) -> io::Result<Box<dyn Read>> {
    if !std::fs::metadata(&path)?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    Ok(Box::new(std::fs::File::open(path)?))
}

/// What `read` makes of a file, with its name in any error.
pub fn read_file<T, E: Into<anyhow::Error>>(path: &Path, read: fn(Box<dyn Read>) -> Result<T, E>) -> anyhow::Result<T> {
    let contents = open_regular_file(path).map_err(anyhow::Error::from).and_then(|file| read(file).map_err(E::into));
    contents.with_context(|| path.display().to_string())
}
