//! What a person at the keyboard is told: `help`, and the words that may come next on a line.

use super::parse::COMMANDS;
#[cfg(feature = "cli")]
use super::parse::{GO_WORDS, QUERIES};
use crate::engine::Options;
use crate::engine::options::{OPTIONS, Spec};
use crate::words;

/// A command's usage and its summary, then more about it.
const TOPICS: [(&str, &str, &str); 15] = [
    (
        "position startpos|fen P [moves CELLS]",
        "set up a position; a1 is bottom left",
        "position startpos moves b2 a1     the empty board of option Board, then two moves
position fen xo./.x./... o        rows from the top, then the side to move
position fen 4 4 3 4/1x2/4/4 o    rows, columns and K first; a number is a run of empty cells
Moves may be written h8 h9, h8h9, 'H8, H9' or 1. h8 h9 2. j10.",
    ),
    (
        "move CELLS",
        "play on from here",
        "If one of the moves is illegal, none is played.
Under option Opening, a move may also be swap, keep, add, or such as offer3. d says which is due.",
    ),
    ("undo [N]", "take back one move, or N", "Stones set up with 'position fen' are not moves, and stay."),
    (
        "d",
        "draw the board and list the moves",
        "The last move is in round brackets, a winning line in square ones, a foul is #, an offer a number.",
    ),
    (
        "go [LIMITS]",
        "find a move; also go solve, go vcf, go mate N, go perft N",
        "With no limit it thinks until the result is settled, or for five seconds. Limits combine:
depth N, nodes N, movetime MS     plies, positions, milliseconds
p1time MS p2time MS               the two players' clocks; also p1inc, p2inc, movestogo N
infinite                          go on until stop
searchmoves CELLS                 choose among these only
mate N                            end at a win within N moves
ponder                            the clock starts at ponderhit
Other kinds of search:
go solve [LIMITS]                 prove a win, draw or loss
go vcf [LIMITS]                   find a win by fours alone
go perft N                        count the move sequences of length N",
    ),
    ("stop", "end the search now", "It ends every earlier go. On a terminal, Ctrl-C does the same."),
    ("ponderhit", "start the clock of a go ponder", "Say it when the opponent has played the expected move."),
    (
        "query WHAT",
        "p1turn, p1colour, gameover, result, fen, legal or eval",
        "p1turn: whether player 1 acts next. p1colour: x, unless an opening rule has swapped the colours.
legal: the legal moves. eval: the static value under option Eval.",
    ),
    ("setoption name NAME value VALUE", "change an option", "For gomoku: setoption name Board value 15x15"),
    ("uginewgame", "forget earlier searches and clear the board", "ucinewgame is the same."),
    ("debug on|off", "say more about each search", "The extra lines start with 'info string debug'."),
    (
        "ugi",
        "the handshake, for programs",
        "uci is the same, but failed windows are then marked lowerbound or upperbound.",
    ),
    ("isready", "wait until set-up is done", "The answer is readyok, also during a search."),
    (
        "help [COMMAND|OPTION]",
        "this list, or more about one thing",
        "On a terminal, Tab completes a word and Up recalls a line.",
    ),
    ("quit", "leave", "On a terminal, Ctrl-D does the same."),
];

fn describe(spec: &Spec, options: &Options) -> String {
    let choices = Some(spec.choices()).filter(|choices| choices.len() > 2);
    let choices = choices.map(|choices| format!(": {}", choices.join(", "))).unwrap_or_default();
    format!("  {:<13} {:<10} {}{choices}", spec.name, spec.value(options), spec.help)
}

fn topic_names() -> Vec<&'static str> {
    COMMANDS.into_iter().chain(OPTIONS.iter().map(|spec| spec.name)).collect()
}

pub fn help(topic: Option<&str>, options: &Options) -> Result<Vec<String>, words::UnknownWord> {
    let headline = |&(usage, summary, _): &(&str, &str, &str)| format!("  {usage:<39}{summary}");
    let Some(topic) = topic else {
        let commands = std::iter::once("Commands".to_owned()).chain(TOPICS.iter().map(headline));
        let values = OPTIONS.iter().map(|spec| describe(spec, options));
        return Ok(commands.chain(["Options, as they are set now".to_owned()]).chain(values).collect());
    };
    let names = topic_names();
    let name = names[words::choose("topic", topic, &names)?].replace("uci", "ugi");
    let options = OPTIONS.iter().filter(|spec| spec.name == name).map(|spec| describe(spec, options));
    let commands = TOPICS.iter().filter(|(usage, ..)| usage.split(' ').next() == Some(&name));
    let commands = commands
        .flat_map(|topic| std::iter::once(headline(topic)).chain(topic.2.lines().map(|line| format!("    {line}"))));
    Ok(commands.chain(options).collect())
}

/// The words that can follow `before`, which is whole words.
#[cfg(feature = "cli")]
pub fn next_words(before: &str) -> Vec<&'static str> {
    let before = before.to_lowercase();
    let option = |name: &str| OPTIONS.iter().find(|spec| spec.name.eq_ignore_ascii_case(name));
    match before.split_whitespace().collect::<Vec<_>>()[..] {
        [] => COMMANDS.to_vec(),
        ["help"] => topic_names(),
        ["debug"] => vec!["on", "off"],
        ["query"] => QUERIES.to_vec(),
        ["go", ..] => GO_WORDS.to_vec(),
        ["position"] => vec!["startpos", "fen"],
        ["position", "startpos"] | ["position", "fen", _, ..] if !before.contains("moves") => vec!["moves"],
        ["setoption"] => vec!["name"],
        ["setoption", "name"] => OPTIONS.iter().map(|spec| spec.name).collect(),
        ["setoption", "name", _] => vec!["value"],
        ["setoption", "name", "board", "value"] => vec!["3x3", "4x4", "15x15", "20x20"],
        ["setoption", "name", name, "value"] => option(name).map(Spec::choices).unwrap_or_default(),
        _ => Vec::new(),
    }
}
