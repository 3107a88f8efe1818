//! One engine in a match: how to start it, and how long it may think.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail};
use serde::{Deserialize, Serialize};

use crate::words::{self, Named, Quoted};

const KEYS: [&str; 11] =
    ["cmd", "args", "dir", "name", "protocol", "depth", "nodes", "movetime", "tc", "ponder", "option.NAME"];
const DEFAULT_MOVE_TIME: u64 = 100;
/// A year, in milliseconds.
const LONGEST_TIME: u64 = 365 * 24 * 3_600_000;

/// The program and first arguments that start this program again, if it runs inside another, such as Python.
pub static OWN_COMMAND: OnceLock<(PathBuf, Vec<OsString>)> = OnceLock::new();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Ugi,
    Gomocup,
}

impl Named for Protocol {
    const VALUES: &'static [(Self, &'static str, &'static str)] =
        &[(Self::Ugi, "ugi", ""), (Self::Gomocup, "gomocup", "")];
}

/// A clock, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    pub base: u64,
    pub increment: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// `None` is this program.
    pub cmd: Option<String>,
    pub args: Vec<String>,
    /// Its working folder; `None` is the arena's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dir: Option<String>,
    pub protocol: Protocol,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub movetime: Option<u64>,
    pub tc: Option<TimeControl>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ponder: bool,
    pub options: Vec<(String, String)>,
}

impl Entrant {
    /// Reads `KEY=VALUE` words; a later one overrides an earlier one. `usual_limits` apply if they set none.
    pub fn parse(settings: impl IntoIterator<Item = impl AsRef<str>>, usual_limits: &[String]) -> Result<Self> {
        let mut entrant = Self::default();
        settings.into_iter().try_for_each(|setting| entrant.apply(setting.as_ref()))?;
        let mut usual = Self { movetime: usual_limits.is_empty().then_some(DEFAULT_MOVE_TIME), ..Self::default() };
        usual_limits.iter().try_for_each(|setting| usual.apply(setting))?;
        if entrant.depth.or(entrant.nodes).or(entrant.movetime).is_none() && entrant.tc.is_none() {
            (entrant.movetime, entrant.tc) = (usual.movetime, usual.tc);
        }
        if entrant.ponder && entrant.protocol != Protocol::Ugi {
            bail!("ponder=true is for UGI engines: a Gomocup brain may take option.pondering=1");
        }
        Ok(entrant)
    }

    /// What starts the engine. A relative `cmd` is found from the arena's folder, whatever the engine's is.
    pub fn command(&self) -> io::Result<Command> {
        let host = OWN_COMMAND.get().filter(|_| self.cmd.is_none());
        let mut command = Command::new(match self.cmd.as_deref() {
            None => host.map_or_else(std::env::current_exe, |(program, _)| Ok(program.clone()))?,
            Some(cmd) if self.dir.is_some() && cmd.contains(std::path::is_separator) => std::path::absolute(cmd)?,
            Some(cmd) => PathBuf::from(cmd),
        });
        command.args(host.into_iter().flat_map(|(_, first)| first)).args(&self.args);
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        Ok(command)
    }

    /// The files that its program, arguments and options name.
    pub fn files(&self) -> Vec<PathBuf> {
        let program = self.cmd.iter().filter(|cmd| cmd.contains(std::path::is_separator)).map(PathBuf::from);
        let arguments = self.args.iter().filter_map(|word| self.file(word.rsplit('=').next()?));
        program.filter(|path| path.is_file()).chain(arguments).chain(self.option_files()).collect()
    }

    pub fn option_files(&self) -> impl Iterator<Item = PathBuf> {
        self.options.iter().filter_map(|(_, value)| self.file(value))
    }

    fn file(&self, name: &str) -> Option<PathBuf> {
        Some(Path::new(self.dir.as_deref().unwrap_or("")).join(name)).filter(|path| path.is_file())
    }

    fn apply(&mut self, setting: &str) -> Result<()> {
        match setting.split_once('=') {
            Some((key, value)) if !setting.contains(char::is_control) => self.set(key, value),
            _ => Err(anyhow!("{} is not a setting: expected KEY=VALUE on one line", Quoted::new(setting))),
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        if let Some((_, name)) = key.split_once('.').filter(|(prefix, _)| prefix.eq_ignore_ascii_case("option")) {
            self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
            self.options.push((name.to_owned(), value.to_owned()));
            return Ok(());
        }
        let bad = |expected: &str| anyhow!("{key} cannot be {}: expected {expected}", Quoted::new(value));
        let number =
            || value.parse().ok().filter(|&number| number > 0).map(Some).ok_or_else(|| bad("a whole number from 1 up"));
        match KEYS[words::choose("engine key", key, &KEYS)?] {
            "cmd" => self.cmd = Some(value.to_owned()),
            "args" => self.args = split_arguments(value).ok_or_else(|| bad("balanced quotes"))?,
            "dir" if Path::new(value).is_dir() => self.dir = Some(value.to_owned()),
            "dir" => return Err(bad("a folder that exists")),
            "ponder" => self.ponder = words::choose("value of ponder", value, &["false", "true"])? == 1,
            "name" => self.name = value.to_owned(),
            "protocol" => self.protocol = Protocol::from_name(key, value)?,
            "depth" => self.depth = number()?,
            "nodes" => self.nodes = number()?,
            "movetime" => self.movetime = number()?.map(|time| time.min(LONGEST_TIME)),
            _ => {
                self.tc =
                    Some(TimeControl::parse(value).ok_or_else(|| bad("SECONDS or SECONDS+INCREMENT, such as 10+0.1"))?)
            }
        }
        Ok(())
    }

    /// Gives the nameless ones a name from what sets them apart, and numbers any that are still alike.
    pub fn name_all(entrants: &mut [Self]) {
        let traits = |entrant: &Self| -> Vec<String> {
            let limits = [("depth", entrant.depth), ("nodes", entrant.nodes), ("movetime", entrant.movetime)];
            let limits = limits.into_iter().filter_map(|(key, value)| Some(format!("{key}={}", value?)));
            let options = entrant.options.iter().map(|(name, value)| format!("{name}={value}"));
            options.chain(limits).chain(entrant.ponder.then(|| "ponder".to_owned())).collect()
        };
        let all: Vec<Vec<String>> = entrants.iter().map(traits).collect();
        for (entrant, own) in entrants.iter_mut().zip(&all).filter(|(entrant, _)| entrant.name.is_empty()) {
            let program =
                entrant.cmd.as_deref().and_then(|cmd| Path::new(cmd).file_stem()?.to_str()).unwrap_or("inarow");
            let special = own.iter().filter(|word| !all.iter().all(|other| other.contains(word)));
            entrant.name = std::iter::once(program).chain(special.map(String::as_str)).collect::<Vec<_>>().join(" ");
        }
        for index in 1..entrants.len() {
            while entrants[..index].iter().any(|earlier| earlier.name == entrants[index].name) {
                entrants[index].name += &format!(" #{}", index + 1);
            }
        }
    }
}

/// Splits as a shell would, but keeps the backslashes of Windows paths: on Windows all, and elsewhere those
/// that have nothing to escape.
fn split_arguments(text: &str) -> Option<Vec<String>> {
    // A setting holds no control characters, so one can stand in for a backslash.
    const KEPT: char = '\u{1}';
    let (mut hidden, mut chars) = (String::new(), text.chars().peekable());
    while let Some(character) = chars.next() {
        let is_special = |next: &char| !cfg!(windows) && !next.is_alphanumeric() && !"._-".contains(*next);
        match (character == '\\').then(|| chars.next_if(is_special)) {
            None => hidden.push(character),
            Some(None) => hidden.push(KEPT),
            Some(Some(escaped)) => hidden.extend([character, escaped]),
        }
    }
    Some(shlex::split(&hidden)?.iter().map(|word| word.replace(KEPT, "\\")).collect())
}

impl TimeControl {
    fn parse(text: &str) -> Option<Self> {
        let milliseconds = |seconds: &str| {
            seconds
                .parse()
                .ok()
                .map(|seconds: f64| seconds * 1000.0)
                .filter(|time| (0.0..=LONGEST_TIME as f64).contains(time))
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        Some(Self { base: milliseconds(base)?.round() as u64, increment: milliseconds(increment)?.round() as u64 })
            .filter(|clock| clock.base > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::split_arguments;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split_arguments(r#"C:\bots\_new\a.py "D:\my bots\b" '.\c' ..\d\"#).unwrap();
        assert_eq!(words, [r"C:\bots\_new\a.py", r"D:\my bots\b", r".\c", r"..\d\"]);
    }

    #[test]
    #[cfg(unix)]
    fn a_backslash_still_escapes_what_a_shell_would_take_apart() {
        assert_eq!(split_arguments(r#"a\ b \"c C:\\d"#).unwrap(), ["a b", "\"c", r"C:\d"]);
    }
}
