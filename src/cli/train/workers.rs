//! What self-play and tuning share: their flags, and threads to play on.

use std::sync::Mutex;

use anyhow::{Result, ensure};

use crate::cli::shared::named;
use crate::game::{Board, Position, Rule};
use crate::tactics::ThreatBoard;

#[derive(clap::Args, Clone, Copy)]
pub struct Run {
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

impl Run {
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

/// Plays each of `indices` on one of the threads, and hands the results to `take` as they come, until that fails.
pub fn run<T: Send>(
    threads: u16,
    indices: impl Iterator<Item = u64> + Send,
    play: impl Fn(u64) -> T + Sync,
    take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let indices = Mutex::new(indices);
    let (sender, finished) = crossbeam_channel::bounded(16);
    std::thread::scope(|scope| {
        for sender in vec![sender; threads.into()] {
            let mut played = std::iter::from_fn(|| indices.lock().ok()?.next()).map(&play);
            crate::control::thread("training")
                .spawn_scoped(scope, move || played.all(|result| sender.send(result).is_ok()))?;
        }
        finished.into_iter().try_for_each(take)
    })
}
