//! `inarow` without a subcommand: the engine.

use std::io::{self, IsTerminal};

use anyhow::{Result, anyhow};

use super::console::serve_terminal;
use super::serve::serve_pipes;
use super::shared::open_regular_file;
use crate::engine::Options;
use crate::game::Board;
use crate::protocol::{Session, identity};
use crate::words::Quoted;

#[derive(clap::Args)]
pub struct Args {
    /// The board to start with: ROWSxCOLUMNS[xK] [default: 3x3]
    #[arg(long)]
    board: Option<Board>,
    /// Set an engine option; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    /// Yixin-Board passes this; the text is UTF-8 anyway
    #[arg(long, hide = true)]
    force_utf8: bool,
}

pub fn run(args: &Args, speaks_gomocup: bool) -> Result<()> {
    return_large_blocks();
    let mut options = Options::new(|path| open_regular_file(path));
    options.board = args.board.unwrap_or(options.board);
    for setting in &args.settings {
        let (name, value) =
            setting.split_once('=').ok_or_else(|| anyhow!("--set {}: expected NAME=VALUE", Quoted::new(setting)))?;
        options.set(name.trim(), value.trim())?;
    }
    let session = Session::with_options(options, speaks_gomocup);
    if speaks_gomocup || !io::stdin().is_terminal() {
        return Ok(serve_pipes(session)?);
    }
    eprintln!(
        "inarow {}: type 'go' for a move, 'd' for the board, 'help' for more; or run 'inarow play'",
        identity::VERSION
    );
    if io::stdout().is_terminal() { serve_terminal(session) } else { Ok(serve_pipes(session)?) }
}

/// Once glibc has freed one large block it keeps all of that size in its heap. The holes that they leave would take 2 MiB
/// of what the engine may use.
fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (setting, bytes) in [(libc::M_MMAP_THRESHOLD, 256 << 10), (libc::M_TRIM_THRESHOLD, 2 << 20)] {
        // SAFETY: it takes two numbers, and no search has begun.
        unsafe { libc::mallopt(setting, bytes) };
    }
}
