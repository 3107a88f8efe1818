//! Changes a file in place: whole or not at all, and one writer at a time.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

use same_file::Handle;

use super::error::io_error;
use super::{Destination, StorageError};

const LARGEST: u64 = 1 << 30;

/// Puts what `change` makes of a file in its place, unless that is `None`, and returns whether it did. A file that does
/// not exist is `None` too. `change` is asked again if another writer makes the file first.
pub fn update<E: From<StorageError>>(
    path: &Path,
    mut change: impl FnMut(Option<&[u8]>) -> Result<Option<Vec<u8>>, E>,
) -> Result<bool, E> {
    loop {
        let old = locked(path).map_err(io_error(path))?;
        // A link stays one.
        let real = if old.is_some() { path.canonicalize().map_err(io_error(path))? } else { path.to_owned() };
        let destination = Destination { path: real, may_replace: true };
        let (mut temporary, unwritable) = (destination.temporary()?, |cause| destination.unwritable(cause));
        let bytes = old.as_ref().map(contents).transpose().map_err(io_error(path))?;
        let Some(new) = change(bytes.as_deref())? else { return Ok(false) };
        temporary.write_all(&new).and_then(|()| temporary.as_file().sync_all()).map_err(unwritable)?;
        let Some(old) = old else {
            match temporary.persist_noclobber(path) {
                Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists && path.exists() => continue,
                made => return Ok(made.map(|_| true).map_err(|failure| unwritable(failure.error))?),
            }
        };
        old.metadata().and_then(|old| temporary.as_file().set_permissions(old.permissions())).map_err(unwritable)?;
        // Unlike `persist`, this can replace an open file on Windows too.
        std::fs::rename(temporary.path(), &destination.path).map_err(unwritable)?;
        temporary.disable_cleanup(true);
        return Ok(true);
    }
}

/// The file, once no other writer holds it.
fn locked(path: &Path) -> io::Result<Option<File>> {
    loop {
        match path.metadata() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a plain file")),
            _ => {}
        }
        let file = OpenOptions::new().read(true).write(true).open(path)?;
        file.lock()?;
        // The writer that we waited for may have put another file in its place.
        if Handle::from_file(file.try_clone()?)? == Handle::from_path(path)? {
            return Ok(Some(file));
        }
    }
}

fn contents(file: &File) -> io::Result<Vec<u8>> {
    if file.metadata()?.len() > LARGEST {
        return Err(io::Error::other("too large: expected at most 1 GiB"));
    }
    let mut bytes = Vec::new();
    file.take(u64::MAX).read_to_end(&mut bytes).map(|_| bytes)
}
