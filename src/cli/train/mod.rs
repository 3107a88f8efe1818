//! `inarow train`: self-play, fitting and tuning.

mod fit;
mod flags;
mod self_play;
mod tune;

#[derive(clap::Subcommand)]
pub enum Args {
    /// Play games against itself, and append them to a file
    Selfplay(self_play::Args),
    /// Fit new weights to games; it needs Python with PyTorch
    Fit(fit::Args),
    /// Tune the search's numbers by SPSA, and print them
    Tune(tune::Args),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args {
        Args::Selfplay(args) => self_play::run(&args),
        Args::Fit(args) => fit::run(&args),
        Args::Tune(args) => tune::run(&args),
    }
}
