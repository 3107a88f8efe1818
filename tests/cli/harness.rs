//! Starting the program and talking to it.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use crossbeam_channel::Receiver;

pub const INAROW: &str = env!("CARGO_BIN_EXE_inarow");
/// Only there to turn a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn spawn(program: &str, arguments: &[&str]) -> Child {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .env_remove("RUST_LOG")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

pub fn words(arguments: &str) -> Vec<String> {
    shlex::split(arguments).unwrap()
}

/// Runs the program to its end. `arguments` are split as a shell would.
pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Output {
    let mut child = spawn(INAROW, &words(arguments).iter().map(String::as_str).collect::<Vec<_>>());
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    child.wait_with_output().unwrap()
}

/// The standard output of a run that must succeed.
pub fn output(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let done = run(arguments, input);
    assert!(done.status.success(), "{arguments}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

/// The standard error of a run that must fail, and not by a panic.
pub fn failure(arguments: &str) -> String {
    let done = run(arguments, "");
    assert!(matches!(done.status.code(), Some(1 | 2)), "{arguments}: {:?}", done.status);
    String::from_utf8(done.stderr).unwrap()
}

pub fn json(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&output(arguments, "")).unwrap()
}

/// What the engine says to `input`, without its progress lines.
pub fn replies(input: impl AsRef<[u8]>) -> Vec<String> {
    output("--set Seed=1", input)
        .lines()
        .filter(|line| !line.starts_with("info depth") && !line.starts_with("MESSAGE"))
        .map(str::to_owned)
        .collect()
}

pub fn data(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The rows of a table in tests/data, below its heading.
pub fn table(name: &str) -> Vec<Vec<String>> {
    let rows: Vec<Vec<String>> =
        data(name).lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

/// The word after `key`.
pub fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split(' ').skip_while(|word| *word != key).nth(1)
}

/// A file name in a folder that lasts as long as the first value.
pub fn scratch(name: &str) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name).to_str().unwrap().replace('\\', "/");
    (folder, path)
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// For a test of something that the program promises only within a time. A machine that stalls can spoil one attempt,
/// but a fault spoils them all.
pub fn despite_stalls(test: impl Fn() + std::panic::RefUnwindSafe) {
    if !(0..4).any(|_| std::panic::catch_unwind(&test).is_ok()) {
        test();
    }
}

pub struct Engine {
    pub child: Child,
    lines: Receiver<String>,
}

impl Engine {
    pub fn start(commands: &str) -> Self {
        Self::start_program(INAROW, commands)
    }

    pub fn start_program(program: &str, commands: &str) -> Self {
        let mut child = spawn(program, &["--set", "Seed=1"]);
        let stdout = BufReader::new(child.stdout.take().unwrap());
        // Bounded, so that a test that does not read is a slow reader.
        let (sender, lines) = crossbeam_channel::bounded(1000);
        std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut engine = Self { child, lines };
        engine.send(commands);
        engine
    }

    /// Sends lines, given with `;` between them, in one write.
    pub fn send(&mut self, commands: &str) {
        self.child.stdin.as_mut().unwrap().write_all((commands.replace(';', "\n") + "\n").as_bytes()).unwrap();
    }

    pub fn line(&mut self) -> String {
        let line = self.lines.recv_timeout(PATIENCE).expect("the engine answers");
        assert_eq!(line, line.trim_end());
        line
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines[lines.len() - 1].starts_with(prefix) {
            lines.push(self.line());
        }
        lines
    }

    pub fn query(&mut self, what: &str) -> String {
        self.send(&format!("query {what}"));
        self.until("response ").pop().unwrap().split_off("response ".len())
    }

    /// The last info line of a search, and its move.
    pub fn go(&mut self, limits: &str) -> (String, String) {
        self.send(&format!("go {limits}"));
        let mut lines = self.until("bestmove ");
        let best = lines.pop().unwrap().split_off("bestmove ".len());
        (lines.pop().expect("a line comes before the move"), best)
    }

    /// The peak of resident memory, in MiB.
    #[cfg(target_os = "linux")]
    pub fn peak_memory(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).unwrap().parse::<u64>().unwrap() / 1024
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub fn pv(info: &str) -> &str {
    info.split_once(" pv ").expect(info).1
}

/// What `scripts/sharded.sh` prints when it runs in `folder`, with a stand-in for GNU parallel and its hosts.
pub fn sharded(folder: &Path, arguments: &str) -> String {
    let (root, bin) = (env!("CARGO_MANIFEST_DIR"), folder.join("bin"));
    std::fs::create_dir(&bin).unwrap();
    std::os::unix::fs::symlink(format!("{root}/tests/mock-parallel.sh"), bin.join("parallel")).unwrap();
    let done = Command::new(format!("{root}/scripts/sharded.sh"))
        .args(words(arguments))
        .env("PATH", format!("{}:{}", bin.display(), std::env::var("PATH").unwrap()))
        .env("INAROW", INAROW)
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}
