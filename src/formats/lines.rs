//! The lines of a stream, however they end, in bounded memory.

use std::io::{BufRead, Bytes};
use std::iter::Peekable;

use serde::de::DeserializeOwned;

use super::ReadError;
use crate::words::printable;

const LONGEST_LINE: usize = 1 << 20;

/// Yields each line with its number. An error ends it.
pub struct Lines<R: BufRead> {
    bytes: Peekable<Bytes<R>>,
    number: usize,
    has_failed: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(source: R) -> Self {
        Self { bytes: source.bytes().peekable(), number: 0, has_failed: false }
    }

    fn read(&mut self) -> Result<String, ReadError> {
        let mut line = Vec::new();
        while let Some(byte) = self.bytes.next().transpose()? {
            if byte == b'\r' {
                self.bytes.next_if(|next| matches!(next, Ok(b'\n')));
            }
            if matches!(byte, b'\r' | b'\n') {
                break;
            }
            if line.len() == LONGEST_LINE {
                return Err(ReadError::TooLarge("it is too long", "1 MiB").at("line", self.number));
            }
            line.push(byte);
        }
        // A byte-order mark may be in the middle, where files were joined; DOS ends a file with Ctrl-Z.
        Ok(String::from_utf8_lossy(&line).replace(['\u{feff}', '\u{1a}'], ""))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<(usize, String), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed || self.bytes.peek().is_none() {
            return None;
        }
        self.number += 1;
        let line = self.read();
        self.has_failed = line.is_err();
        Some(line.map(|line| (self.number, line)))
    }
}

/// A line of one of our JSON Lines files. Each has a `version`, which must be at most `newest`.
pub fn json_line<T: DeserializeOwned>(line: &[u8], newest: u32) -> Result<T, ReadError> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u32,
    }
    // The parser repeats a word that it does not know, whatever that holds.
    let unreadable = |error| ReadError::Malformed(printable(&format!("not a record: {error}")));
    let Versioned { version } = serde_json::from_slice(line).map_err(unreadable)?;
    if version > newest {
        return Err(ReadError::Version(version, newest));
    }
    serde_json::from_slice(line).map_err(unreadable)
}
