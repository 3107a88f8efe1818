//! Append-only files of JSON Lines that survive a kill: match records and self-play games.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::words::printable;

/// Parsing a line can take thirty times its size in memory.
const LONGEST_LINE: u64 = 1 << 20;
const TOO_LONG: &str = "the line is too long: a record has at most 1 MiB";

/// How a journal names a file or a list that it depends on: the 64-bit FNV-1a hash, in hexadecimal.
pub fn checksum(bytes: impl IntoIterator<Item = u8>) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error("{path}: {cause}")]
    Io { path: PathBuf, cause: io::Error },
    #[error("{0} already exists: add --resume to go on with it, or choose another name")]
    Exists(PathBuf),
    #[error("{0} is being written by another run")]
    Busy(PathBuf),
    #[error("{path}, line {line}: {cause}")]
    Line { path: PathBuf, line: usize, cause: String },
}

fn io_error(path: &Path) -> impl Fn(io::Error) -> JournalError {
    move |cause| JournalError::Io { path: path.to_owned(), cause }
}

/// Where the whole lines of a file end.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    bytes: u64,
    lacks_newline: bool,
    /// Whether half a record follows them.
    pub is_torn: bool,
}

/// Passes each record to `visit`. Every line has a `version`, which must be at most `newest`.
pub fn read<T: DeserializeOwned>(
    path: &Path,
    newest: u32,
    visit: impl FnMut(T) -> Result<(), String>,
) -> Result<Extent, JournalError> {
    read_from(&File::open(path).map_err(io_error(path))?, path, newest, visit)
}

fn read_from<T: DeserializeOwned>(
    file: &File,
    path: &Path,
    newest: u32,
    mut visit: impl FnMut(T) -> Result<(), String>,
) -> Result<Extent, JournalError> {
    let mut reader = BufReader::new(file);
    let mut extent = Extent::default();
    let mut bytes = Vec::new();
    for line in 1.. {
        bytes.clear();
        let length = (&mut reader).take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(io_error(path))? as u64;
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        if length == 0 {
            break;
        }
        let refuse = |cause: String| JournalError::Line { path: path.to_owned(), line, cause: printable(&cause) };
        if length == LONGEST_LINE && !bytes.ends_with(b"\n") {
            return Err(refuse(TOO_LONG.to_owned()));
        }
        if !text.is_empty() {
            // Only what starts like one of our records can be a torn one; another file is not ours to cut.
            let may_be_torn = !bytes.ends_with(b"\n") && starts_like_record(text);
            let outcome = match serde_json::from_slice::<Versioned>(text) {
                Err(_) if may_be_torn => return Ok(Extent { is_torn: true, ..extent }),
                Ok(Versioned { version }) if version > newest => {
                    Err(format!("format version {version} needs a newer inarow: this one reads up to {newest}"))
                }
                header => header
                    .and_then(|_| serde_json::from_slice(text))
                    .map_err(|error| format!("not a record: {error}"))
                    .and_then(&mut visit),
            };
            outcome.map_err(refuse)?;
        }
        extent = Extent { bytes: extent.bytes + length, lacks_newline: !bytes.ends_with(b"\n"), is_torn: false };
    }
    Ok(extent)
}

#[derive(serde::Deserialize)]
struct Versioned {
    version: u32,
}

fn starts_like_record(text: &[u8]) -> bool {
    text.iter().zip(br#"{"version""#).all(|(found, expected)| found == expected)
}

pub struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Starts a new file. With `resume`, one that exists is first read through `visit`, and continued.
    pub fn open<T: DeserializeOwned>(
        path: &Path,
        resume: bool,
        newest: u32,
        visit: impl FnMut(T) -> Result<(), String>,
    ) -> Result<Self, JournalError> {
        let opened =
            OpenOptions::new().read(true).write(true).truncate(false).create(true).create_new(!resume).open(path);
        let mut file = opened.map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => JournalError::Exists(path.to_owned()),
            _ => io_error(path)(cause),
        })?;
        // Some file systems have no locks; only a lock that someone holds is a reason to stop.
        if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(JournalError::Busy(path.to_owned()));
        }
        // Only under the lock is the length that we read still true when we cut the file to it.
        let extent = read_from(&file, path, newest, visit)?;
        if extent.is_torn {
            file.set_len(extent.bytes).map_err(io_error(path))?;
        }
        file.seek(io::SeekFrom::End(0)).map_err(io_error(path))?;
        if extent.lacks_newline {
            file.write_all(b"\n").map_err(io_error(path))?;
        }
        Ok(Self { path: path.to_owned(), file })
    }

    /// Leaves no file behind if nothing was ever written to it.
    pub fn remove_if_empty(self) {
        if self.file.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0) {
            std::fs::remove_file(&self.path).ok();
        }
    }

    /// Writes one record, with a single call so that it is in the system's hands at once.
    pub fn append(&mut self, record: &impl Serialize) -> Result<(), JournalError> {
        let mut line = serde_json::to_vec(record).map_err(io::Error::from).map_err(io_error(&self.path))?;
        line.push(b'\n');
        if line.len() as u64 > LONGEST_LINE {
            return Err(io_error(&self.path)(io::Error::other(TOO_LONG)));
        }
        self.file.write_all(&line).map_err(io_error(&self.path))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn a_second_writer_is_refused_before_it_reads_or_cuts_anything() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let mut first = Journal::open(&path, false, 1, |_: Value| Ok(())).unwrap();
        first.append(&json!({ "version": 1 })).unwrap();
        first.file.write_all(br#"{"version":"#).unwrap();
        let second = Journal::open(&path, true, 1, |_: Value| panic!("read without the lock"));
        assert!(matches!(second, Err(JournalError::Busy(_))));
        first.file.write_all(b"1}\n").unwrap();
        first.file.unlock().unwrap();
        let mut records = 0;
        let count = |_: Value| {
            records += 1;
            Ok(())
        };
        Journal::open(&path, true, 1, count).unwrap();
        assert_eq!(records, 2);
    }
}
