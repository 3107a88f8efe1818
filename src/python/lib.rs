//! The module `inarow._native`. What is best said in Python is in `inarow/`, which wraps this.

#[cfg(panic = "abort")]
compile_error!("a panic would end the interpreter: build with the profile `python`");

mod arguments;
mod engine;
mod explain;
mod game;
mod grade;
mod position;
mod session;
mod worker;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;
    use std::process::ExitCode;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        engine::Searcher,
        explain::Request,
        game::{Record, records},
        grade::grade,
        position::Position,
        session::Session,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs one of the two programs, and says whether it succeeded.
    #[pyfunction]
    fn run(py: Python<'_>, arguments: Vec<OsString>, host: PathBuf, host_arguments: Vec<OsString>) -> bool {
        py.detach(|| inarow::run_hosted(arguments, host, host_arguments) == ExitCode::SUCCESS)
    }
}
