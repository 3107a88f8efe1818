//! The flags that self-play and tuning share.

use anyhow::{Result, ensure};

use crate::cli::shared::named;
use crate::game::{Board, Position, Rule};
use crate::tactics::ThreatBoard;

#[derive(clap::Args, Clone, Copy)]
pub struct Flags {
    #[arg(long, default_value = "15x15")]
    pub board: Board,
    #[arg(long, value_parser = named::<Rule>(), ignore_case = true, default_value_t)]
    pub rule: Rule,
    /// Go on with the file if it exists
    #[arg(long)]
    pub resume: bool,
    /// Replace the file if it exists
    #[arg(long, conflicts_with = "resume")]
    pub force: bool,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: u16,
}

impl Flags {
    pub fn check(self) -> Result<()> {
        Position::empty(self.board, self.rule).check_playable()?;
        let k = self.board.k();
        ensure!(
            ThreatBoard::supports(self.board),
            "K = {k} is too long for the learned evaluation: expected at most 6"
        );
        Ok(())
    }
}
