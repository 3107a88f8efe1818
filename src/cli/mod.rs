//! The command line: one file for each subcommand.

mod advice;
mod analyse;
mod arena;
mod bench;
mod book;
mod console;
mod convert;
mod engine;
mod experiments;
mod explain;
mod grade;
mod input;
mod play;
mod progress;
mod report;
mod review;
mod serve;
mod shared;
mod signals;
mod solve;
mod train;
mod verify;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// An engine for k-in-a-row games, from tic-tac-toe to gomoku.
///
/// Without a command it reads the engine protocol from standard input: type `help` there.
#[derive(Parser)]
#[command(name = "inarow", version, args_conflicts_with_subcommands = true, args_override_self = true)]
struct Cli {
    #[command(flatten)]
    engine: engine::Args,
    #[command(subcommand)]
    command: Option<Subcommand>,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Play a game against the engine in the terminal
    Play(play::Args),
    /// Show minimax or alpha-beta step by step, as text or a picture
    Explain(explain::Args),
    /// Judge every move of a game, and show where it was lost
    Review(review::Args),
    /// Show the best lines of a position, or its defences, and keep them in a study
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Write games in another format
    Convert(convert::Args),
    /// Play engines against each other
    Match(Box<arena::Args>),
    /// Test an engine against perfect play, and show a game that beats it
    Grade(grade::Args),
    /// Sum up or export the files of a match
    Report(report::Args),
    /// Prove a board or position won, drawn or lost
    Solve(solve::Args),
    /// Check a certificate from `solve --proof`
    Verify(verify::Args),
    /// Build, describe or export an opening book or endgame database
    #[command(subcommand)]
    Book(book::Args),
    /// Search a fixed workload, and print its node count and speed
    Bench,
    /// Run the classic experiments with minimax and alpha-beta
    Experiments(experiments::Args),
    /// Learn new weights from self-play
    #[command(subcommand)]
    Train(train::Args),
}

/// The inarow engine, speaking the Gomocup protocol on standard input and output.
#[derive(Parser)]
#[command(name = "pbrain-inarow", version)]
struct GomocupCli {
    #[command(flatten)]
    engine: engine::Args,
}

/// Runs the `inarow` program with this process's arguments and standard streams.
pub fn run() -> ExitCode {
    run_inarow(Cli::parse())
}

/// Runs one of the two programs inside another, such as an interpreter. `arguments` begin with its name, `inarow` or
/// `pbrain-inarow`. A match starts its engines by running `host` with `host_arguments`, which must come back here as
/// `inarow`. Like [`run`], it may end the process.
pub fn run_hosted(arguments: Vec<OsString>, host: PathBuf, host_arguments: Vec<OsString>) -> ExitCode {
    crate::arena::OWN_COMMAND.get_or_init(|| (host, host_arguments));
    let code = match arguments.first().is_some_and(|name| name == "pbrain-inarow") {
        true => run_brain(GomocupCli::parse_from(arguments)),
        false => run_inarow(Cli::parse_from(arguments)),
    };
    // Only a Rust program does this as it ends.
    io::stdout().flush().ok();
    code
}

fn run_inarow(cli: Cli) -> ExitCode {
    conclude(move || match cli.command {
        None => engine::run(&cli.engine, false),
        Some(Subcommand::Play(args)) => play::run(&args),
        Some(Subcommand::Match(args)) => arena::run(&args),
        Some(Subcommand::Grade(args)) => grade::run(&args),
        Some(Subcommand::Report(args)) => report::run(&args),
        Some(Subcommand::Explain(args)) => explain::run(&args),
        Some(Subcommand::Experiments(args)) => experiments::run(&args),
        Some(Subcommand::Solve(args)) => solve::run(&args),
        Some(Subcommand::Review(args)) => review::run(&args),
        Some(Subcommand::Analyse(args)) => analyse::run(&args),
        Some(Subcommand::Convert(args)) => convert::run(&args),
        Some(Subcommand::Verify(args)) => verify::run(&args),
        Some(Subcommand::Book(args)) => book::run(&args),
        Some(Subcommand::Bench) => bench::run(),
        Some(Subcommand::Train(args)) => train::run(args),
    })
}

/// Runs the `pbrain-inarow` program: the engine, speaking Gomocup from the first line.
pub fn run_gomocup() -> ExitCode {
    run_brain(GomocupCli::parse())
}

fn run_brain(cli: GomocupCli) -> ExitCode {
    conclude(move || engine::run(&cli.engine, true))
}

fn conclude(work: impl FnOnce() -> Result<()> + Send + 'static) -> ExitCode {
    // A program that embeds this one may have a logger already.
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off"))
        .format_timestamp_millis()
        .try_init()
        .ok();
    // The main thread's stack is too small for a search on some systems.
    let outcome = crate::control::thread("inarow").spawn(work).map_err(anyhow::Error::from);
    match outcome.and_then(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever read our output has seen enough.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
