//! Where a command puts a result: checked before the work, and written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::StorageError;

/// A path that is none of the command's inputs.
#[derive(Clone)]
pub struct Destination {
    pub path: PathBuf,
    pub(super) may_replace: bool,
}

impl Destination {
    /// Among the `inputs`, `-` is standard input, and what names no file is ignored.
    pub fn new(
        path: &Path,
        may_replace: bool,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self, StorageError> {
        // Opening a pipe could block.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let input = |path: &Path| if path == Path::new("-") { Handle::stdin().ok() } else { open(path) };
        match open(path) {
            Some(own) if inputs.into_iter().any(|other| input(other.as_ref()).is_some_and(|other| other == own)) => {
                Err(StorageError::IsInput(path.to_owned()))
            }
            _ => Ok(Self { path: path.to_owned(), may_replace }),
        }
    }

    /// Finds out now what would keep [`Self::write`] from working.
    pub fn checked(self) -> Result<Self, StorageError> {
        if self.path.exists() && !self.path.is_file() {
            return Err(self.unwritable(io::Error::other("it is not a plain file")));
        }
        if !self.may_replace && self.path.symlink_metadata().is_ok() {
            return Err(StorageError::Exists(self.path));
        }
        self.temporary().map(|_| self)
    }

    pub fn write_bytes(&self, bytes: &[u8]) -> Result<(), StorageError> {
        self.write(|output| output.write_all(bytes).map_err(|cause| self.unwritable(cause)))
    }

    pub fn write<T, E: From<StorageError>>(&self, write: impl FnOnce(&mut dyn Write) -> Result<T, E>) -> Result<T, E> {
        let file = self.temporary()?;
        let mut output = BufWriter::new(file.as_file());
        let written = write(&mut output)?;
        let flushed = output.into_inner().map_err(|error| error.into_error()).and_then(File::sync_all);
        flushed.map_err(|cause| self.unwritable(cause))?;
        let Err(failure) =
            (if self.may_replace { file.persist(&self.path) } else { file.persist_noclobber(&self.path) })
        else {
            return Ok(written);
        };
        if failure.error.kind() != io::ErrorKind::AlreadyExists {
            return Err(self.unwritable(failure.error).into());
        }
        // The work may have taken hours, so it stays under its temporary name.
        let (_, kept) = failure.file.keep().map_err(|failure| self.unwritable(failure.error))?;
        Err(StorageError::Appeared { path: self.path.clone(), kept }.into())
    }

    /// With the permissions of an ordinary new file, since it becomes one.
    pub(super) fn temporary(&self) -> Result<NamedTempFile, StorageError> {
        let made = tempfile::Builder::new().prefix("inarow-").make_in(self.folder(), |path| File::create_new(path));
        made.map_err(|cause| self.unwritable(cause))
    }

    /// A file on the same disk that has no name, so that it is gone however the program ends.
    pub fn scratch(&self) -> io::Result<File> {
        tempfile::tempfile_in(self.folder())
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    pub(super) fn unwritable(&self, cause: io::Error) -> StorageError {
        StorageError::Unwritable { path: self.path.clone(), cause }
    }
}
