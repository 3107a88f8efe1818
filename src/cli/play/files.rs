//! `save` and `load`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::cli::input::Input;
use crate::formats;
use crate::game::Game;
use crate::storage::{Destination, StorageError};

pub fn is_psq(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("psq"))
}

fn text(game: &Game, path: &Path) -> Result<String> {
    Ok(if is_psq(path) { formats::write_psq(game)? } else { formats::write_sgf(game) })
}

/// The file that `game` came from, unless it is just what `save` would write. Any other may hold more than that game.
pub fn original(input: &Input, game: &Game) -> Option<PathBuf> {
    let path = input.path();
    let is_saved = |text: String| {
        path.metadata().is_ok_and(|file| file.is_file() && file.len() == text.len() as u64)
            && std::fs::read(&path).is_ok_and(|bytes| bytes == text.as_bytes())
    };
    (!text(game, &path).is_ok_and(is_saved)).then_some(path)
}

/// The file is whole or, after a failure, as it was.
pub fn save(game: &Game, name: &str, may_replace: bool, originals: &[PathBuf]) -> Result<()> {
    let (path, text) = (Path::new(name), text(game, Path::new(name))?);
    match Destination::new(path, may_replace, originals).and_then(Destination::checked) {
        Err(StorageError::Exists(_)) => bail!("{name} exists: type save! {name} to replace it"),
        Err(StorageError::IsInput(_)) => bail!("{name} may hold more than this game, and is kept: choose another name"),
        file => {
            file.and_then(|file| file.write_bytes(text.as_bytes())).with_context(|| format!("{name} was not saved"))
        }
    }
}

/// What follows `load`: a file, a position or moves, with the flags that they take on the command line.
pub fn input(typed: &str) -> Result<Input> {
    #[derive(clap::Parser)]
    #[command(no_binary_name = true, disable_help_flag = true)]
    struct Typed {
        #[command(flatten)]
        input: Input,
    }
    // The name may hold spaces and backslashes, so only the flags are split into words.
    let (source, flags) = typed.split_at(typed.find(" --").unwrap_or(typed.len()));
    let source = unquoted(source);
    ensure!(!source.is_empty() && source != "-", "expected a file or a position, as in load game.sgf");
    let parsed = <Typed as clap::Parser>::try_parse_from(flags.split_whitespace());
    let Typed { input } = parsed.map_err(|error| {
        anyhow!("{}", error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
    })?;
    Ok(Input { source: vec![source.to_owned()], ..input })
}

pub fn unquoted(name: &str) -> &str {
    name.trim().trim_matches(['"', '\''])
}
