//! Why a file was not read or written.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error("{path}: {cause}")]
    Io { path: PathBuf, cause: io::Error },
    #[error("cannot write {path}: {cause}")]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("{0} already exists: choose another name, or add --force to replace it")]
    Exists(PathBuf),
    #[error("{0} already exists: add --resume to go on with it, choose another name, or add --force to replace it")]
    Begun(PathBuf),
    #[error("{0} is an input of this command, and is never replaced: choose another name")]
    IsInput(PathBuf),
    #[error("{path} appeared meanwhile, and was left alone: the result is in {kept}")]
    Appeared { path: PathBuf, kept: PathBuf },
    #[error("{0} is being written by another run")]
    Busy(PathBuf),
    #[error("{path}, line {line}: {cause}")]
    Line { path: PathBuf, line: usize, cause: String },
}

pub(super) fn io_error(path: &Path) -> impl Fn(io::Error) -> StorageError {
    move |cause| StorageError::Io { path: path.to_owned(), cause }
}
