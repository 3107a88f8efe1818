//! `inarow book`: endgame databases and opening books.

mod build;
mod export;
mod info;
mod openings;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Args {
    /// Work out every position of a small board, grow an opening book by search, or take the moves of a proof
    Build(build::Args),
    /// Describe a book
    Info(info::Args),
    /// Write a book's positions as CSV
    Export(export::Args),
}

pub fn run(args: &Args) -> Result<()> {
    match args {
        Args::Build(args) => build::run(args),
        Args::Info(args) => info::run(args),
        Args::Export(args) => export::run(args),
    }
}
