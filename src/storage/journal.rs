//! Append-only files of JSON Lines that survive a kill, and the one way to go on with them.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::error::io_error;
use super::{Destination, StorageError};
use crate::formats::json_line;
use crate::words::printable;

/// Parsing a line can take thirty times its size in memory.
const LONGEST_LINE: u64 = 1 << 20;
const TOO_LONG: &str = "the line is too long: a record has at most 1 MiB";

/// A line of one kind of journal. Its first field is `version`.
pub trait JournalLine: Serialize + DeserializeOwned {
    /// The newest version, which is the one written.
    const VERSION: u32;
    /// The name of the second field, by which half a line is known to be ours.
    const SECOND_FIELD: &str;
}

/// Where the whole lines of a file end.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    bytes: u64,
    lacks_newline: bool,
    /// Whether half a record follows them.
    pub is_torn: bool,
}

/// Passes each record to `visit`.
pub fn read<T: JournalLine>(path: &Path, visit: impl FnMut(T) -> Result<()>) -> Result<Extent, StorageError> {
    read_from(&File::open(path).map_err(io_error(path))?, path, visit)
}

fn read_from<T: JournalLine>(
    file: &File,
    path: &Path,
    mut visit: impl FnMut(T) -> Result<()>,
) -> Result<Extent, StorageError> {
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
        let refuse = |cause: String| StorageError::Line { path: path.to_owned(), line, cause: printable(&cause) };
        if length == LONGEST_LINE && !bytes.ends_with(b"\n") {
            return Err(refuse(TOO_LONG.to_owned()));
        }
        if !text.is_empty() {
            if !bytes.ends_with(b"\n") && is_torn::<T>(text) {
                return Ok(Extent { is_torn: true, ..extent });
            }
            let record = json_line(text, T::VERSION).map_err(anyhow::Error::from);
            record.and_then(&mut visit).map_err(|cause| refuse(format!("{cause:#}")))?;
        }
        extent = Extent { bytes: extent.bytes + length, lacks_newline: !bytes.ends_with(b"\n"), is_torn: false };
    }
    Ok(extent)
}

/// Only the unfinished beginning of one of our records is torn; another file is not ours to cut.
fn is_torn<T: JournalLine>(text: &[u8]) -> bool {
    let begins = |version| {
        let opening = format!(r#"{{"version":{version},"{}":"#, T::SECOND_FIELD);
        text.iter().zip(opening.as_bytes()).all(|(found, expected)| found == expected)
    };
    (1..=T::VERSION).any(begins) && serde_json::from_slice::<IgnoredAny>(text).is_err()
}

/// Nothing in the file changes until the first record is appended, so a wrong call loses nothing.
pub struct Journal<T> {
    path: PathBuf,
    file: File,
    /// What is kept of the file, until that has been seen to.
    kept: Option<Extent>,
    /// Whether this run made the file, and has not written to it.
    is_unused: bool,
    lines: PhantomData<T>,
}

impl<T: JournalLine> Journal<T> {
    /// Starts a file. With `resume`, one that exists is first read through `visit`, which must refuse the records of
    /// a run with [other settings](super::check_same).
    pub fn open(
        Destination { path, may_replace }: Destination,
        resume: bool,
        visit: impl FnMut(T) -> Result<()>,
    ) -> Result<Self, StorageError> {
        let open = |is_new| OpenOptions::new().read(true).write(true).create_new(is_new).open(&path);
        let (file, is_unused) = match open(true) {
            Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => return Err(io_error(&path)(cause)),
            Err(_) if !resume && !may_replace => return Err(StorageError::Begun(path)),
            Err(_) if !path.is_file() => return Err(io_error(&path)(io::Error::other("it is not a plain file"))),
            Err(_) => (open(false).map_err(io_error(&path))?, false),
            Ok(file) => (file, true),
        };
        // Some file systems have no locks; only a lock that someone holds is a reason to stop.
        if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(StorageError::Busy(path));
        }
        // Only under the lock is the length that we read still true when we cut the file to it.
        let kept = Some(if resume { read_from(&file, &path, visit)? } else { Extent::default() });
        Ok(Self { path, file, kept, is_unused, lines: PhantomData })
    }

    /// Writes one record, with a single call so that it is in the system's hands at once.
    pub fn append(&mut self, record: &T) -> Result<(), StorageError> {
        let mut line = serde_json::to_vec(record).map_err(io::Error::from).map_err(io_error(&self.path))?;
        line.push(b'\n');
        if line.len() as u64 > LONGEST_LINE {
            return Err(io_error(&self.path)(io::Error::other(TOO_LONG)));
        }
        self.settle()?;
        self.file.write_all(&line).map_err(io_error(&self.path))
    }

    /// Cuts off what is not kept. A run that has found nothing to append ends with this, and so leaves a whole file.
    pub fn settle(&mut self) -> Result<(), StorageError> {
        let Some(Extent { bytes, lacks_newline, .. }) = self.kept.take() else { return Ok(()) };
        self.is_unused = false;
        let cut = self.file.set_len(bytes).and_then(|()| self.file.seek(io::SeekFrom::End(0)));
        cut.and_then(|_| self.file.write_all(if lacks_newline { b"\n" } else { b"" })).map_err(io_error(&self.path))
    }

    /// For a journal whose result has been saved elsewhere.
    pub fn remove(mut self) -> Result<(), StorageError> {
        self.is_unused = false;
        std::fs::remove_file(&self.path).map_err(io_error(&self.path))
    }
}

impl<T> Drop for Journal<T> {
    fn drop(&mut self) {
        if self.is_unused {
            std::fs::remove_file(&self.path).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Note {
        version: u32,
        text: (String, f64),
    }

    impl JournalLine for Note {
        const VERSION: u32 = 1;
        const SECOND_FIELD: &str = "text";
    }

    fn note() -> Note {
        Note { version: 1, text: ("é\"".to_owned(), -0.5) }
    }

    /// The journal, and how many records it had.
    fn resume(path: &Path) -> Result<(Journal<Note>, usize), StorageError> {
        let mut records = 0;
        let count = |_| {
            records += 1;
            Ok(())
        };
        Ok((Journal::open(Destination::new(path, false, None::<&Path>)?, true, count)?, records))
    }

    #[test]
    fn a_second_writer_is_refused_before_it_reads_or_cuts_anything() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let (mut first, _) = resume(&path).unwrap();
        first.append(&note()).unwrap();
        first.file.write_all(br#"{"version":"#).unwrap();
        let second = Journal::open(Destination::new(&path, false, None::<&Path>).unwrap(), true, |_: Note| {
            panic!("read without the lock")
        });
        assert!(matches!(second, Err(StorageError::Busy(_))));
        first.file.write_all(b"1,\"text\":[\"\",0]}\n").unwrap();
        first.file.unlock().unwrap();
        assert_eq!(resume(&path).unwrap().1, 2);
    }

    #[test]
    fn a_file_cut_at_any_byte_goes_on_from_its_whole_records() {
        let folder = tempfile::tempdir().unwrap();
        let line = serde_json::to_string(&note()).unwrap() + "\n";
        for length in 0..=2 * line.len() {
            let path = folder.path().join(length.to_string());
            std::fs::write(&path, &line.repeat(2).as_bytes()[..length]).unwrap();
            let (mut journal, records) = resume(&path).unwrap();
            journal.append(&note()).unwrap();
            assert_eq!(records, (length + 1) / line.len());
            assert_eq!(std::fs::read_to_string(&path).unwrap(), line.repeat(records + 1));
        }
    }
}
