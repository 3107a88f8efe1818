//! The commands for people, and the engine on a terminal.

use crate::harness::{Engine, field, output, replies};

#[test]
fn moves_are_played_all_or_not_at_all_and_taken_back() {
    let lines = replies("move b2a1\nundo\nmove 1. C3, a3\nmove a1 a1\nundo 4\nmove\nundo\nd\nundo 2\nquery fen");
    assert!(
        lines[0].contains("a1 is taken") && lines[1].contains("the 3 moves") && lines[2].contains("a cell"),
        "{lines:?}"
    );
    assert_eq!(lines[lines.len() - 2..], ["moves b2 c3", "response 3 3 3 3/3/3 x 1"]);
    assert!(replies("position startpos b2")[0].contains("startpos moves"));
    assert_eq!(replies("position startpos moves 1. B2, a1 2. c3\nquery fen"), ["response 3 3 3 2x/1x1/o2 o 2"]);
}

#[test]
fn help_shows_current_values_and_explains_each_command() {
    let help = output("", "setoption name Hash value 123\nhelp");
    assert!(help.lines().any(|line| line.split_whitespace().take(2).eq(["Hash", "123"])), "{help}");
    assert!(output("", "help go").contains("searchmoves") && !output("", "help go").contains("Hash"));
    let error = &replies("help og")[0];
    for topic in error.split_once("one of ").unwrap().1.split(", ") {
        assert!(output("", format!("help {topic}")).starts_with("  "), "{topic}");
    }
}

#[test]
fn debug_adds_lines_only_while_it_is_on() {
    let lines = replies("debug on\ngo movetime 5000\ndebug off\ngo");
    assert!(lines.len() == 3 && lines[0].starts_with("info string debug") && lines[0].contains("4990 ms"), "{lines:?}");
}

#[test]
fn chances_add_up_and_follow_the_score() {
    let mut engine = Engine::start("setoption name UCI_ShowWDL value true");
    let mut wdl = |position: &str| -> Vec<u32> {
        engine.send(&format!("position fen {position}"));
        engine
            .go("nodes 20000")
            .0
            .split_once(" wdl ")
            .unwrap()
            .1
            .split(' ')
            .take(3)
            .map(|n| n.parse().unwrap())
            .collect()
    };
    assert_eq!([wdl("3/3/3"), wdl("xx./oo./... x")].concat(), [0, 1000, 0, 1000, 0, 0]);
    let ahead = wdl("15/15/15/15/15/15/7o7/7x7/15/15/15/15/15/15/15 x");
    assert!(ahead[0] > 500 && ahead.iter().sum::<u32>() == 1000, "{ahead:?}");
}

#[test]
fn mirror_images_do_not_fill_the_list_of_lines() {
    let lines = output("", "setoption name MultiPV value 9\ngo depth 2");
    assert_eq!(lines.lines().filter_map(|line| field(line, "multipv")).max(), Some("3"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_history_completion_and_ctrl_c() {
    use std::io::{Read, Write};

    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    let name = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
    let terminal = || std::fs::File::options().read(true).write(true).open(&name).unwrap();
    let mut command = std::process::Command::new(crate::harness::INAROW);
    command.args(["--board", "15x15"]).env("TERM", "xterm").stdin(terminal()).stdout(terminal()).stderr(terminal());
    let mut child = command.spawn().unwrap();
    let mut keyboard = std::fs::File::from(master);
    let (screen, (sender, bytes)) = (keyboard.try_clone().unwrap(), crossbeam_channel::unbounded());
    std::thread::spawn(move || {
        std::io::BufReader::new(screen).bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte))
    });
    // Each step waits for its prompts too, since keys that come before them are not the editor's. Before each prompt the
    // editor takes over the terminal, and then turns on bracketed paste.
    for (keys, expected) in [
        ("", "play'"),
        ("isr\t\r", "readyok"),
        ("\x1b[A\r", "readyok"),
        ("seto\t\tru\t\tren\t\r", "renju"),
        ("help rule\r", "renju      which"),
        ("go inf\t\r", "depth 3"),
        ("\x03", "bestmove"),
        ("nonsense\x03", "nonsense"),
        ("move h8\rundo\rquery result\r", "response none"),
        ("query p1t\t\r", "response true"),
    ] {
        keyboard.write_all(keys.as_bytes()).unwrap();
        let mut seen = String::new();
        let prompts = keys.matches(['\r', '\x03']).count().max(1);
        while !seen.contains(expected) || seen.matches("\x1b[?2004h").count() < prompts {
            seen.push(
                bytes
                    .recv_timeout(std::time::Duration::from_secs(60))
                    .unwrap_or_else(|_| panic!("{keys:?}: {seen:?}"))
                    .into(),
            );
        }
        assert!(!seen.contains("error"), "{seen:?}");
    }
    keyboard.write_all(b"\x04").unwrap();
    crate::harness::eventually("it exits", || child.try_wait().unwrap().is_some_and(|status| status.success()));
    child.wait().unwrap();
}
