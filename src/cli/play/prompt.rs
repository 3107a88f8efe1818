//! Reads what the person types, and hands it to the session.

use std::io::IsTerminal;

use anyhow::{Result, anyhow};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::args::Args;
use super::session::Sitting;
use crate::cli::shared::say;
use crate::cli::signals;
use crate::formats::Record;
use crate::game::{Action, Board, Game, OpeningRule, Position};
use crate::line_reader::read_line;
use crate::words;

const COMMANDS: [&str; 13] =
    ["undo", "redo", "hint", "values", "board", "moves", "save", "load", "resign", "rematch", "swap", "help", "quit"];
const HELP: &str = "\
Type a cell, such as b2, to move there. Or:
  undo        take back your last move
  redo        play again what was taken back
  hint        suggest a move, with its line and win rate
  values      show what the moves are worth
  board       show the board again
  moves       list the moves so far
  save FILE   save the game, as SGF or .psq; save! replaces a file
  load FILE   go on from a saved game, a board or a position
  resign      give up this game
  rematch     start a new game
  swap        start a new game with the other side; in an opening, take the other colour
  quit        leave (or Ctrl-C, or Ctrl-D)";

fn opening(args: &Args) -> Result<Record> {
    let input = &args.input;
    if !input.source.is_empty()
        || !input.moves.is_empty()
        || input.opening.is_some_and(|rule| rule != OpeningRule::None)
    {
        return input.one();
    }
    let board = input.board.unwrap_or(Board::TIC_TAC_TOE);
    let empty = Position::from_stones(board, input.rule.unwrap_or_default(), [], input.to_move)?;
    empty.check_playable()?;
    Ok(Game::new(empty).into())
}

pub fn run(args: &Args) -> Result<()> {
    let record = opening(args)?;
    let stop = signals::stop_on_interrupt()?;
    let mut editor = std::io::stdin().is_terminal().then(DefaultEditor::new).transpose()?;
    let mut session = Sitting::begin(args, record, stop.clone())?;
    loop {
        let prompt = session.prompt();
        let typed = signals::at_prompt(&stop, "Goodbye.", || ask(editor.as_mut(), &prompt));
        match typed.transpose()?.flatten() {
            Some(line) if !["quit", "exit", "q"].contains(&line.trim().to_lowercase().as_str()) => {
                obey(&mut session, line.trim())?
            }
            _ => return say!("Goodbye."),
        }
    }
}

/// The next line typed, or `None` if the person has left.
fn ask(editor: Option<&mut DefaultEditor>, prompt: &str) -> Result<Option<String>> {
    let Some(editor) = editor else {
        return Ok(read_line(&mut std::io::stdin().lock())?.map(|line| line.unwrap_or_else(|error| error.start)));
    };
    match editor.readline(prompt) {
        Ok(line) => Ok(editor.add_history_entry(&line).map(|_| Some(line))?),
        Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(None),
        Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
            Ok(Some("\u{fffd}".to_owned()))
        }
        Err(error) => Err(anyhow!(error)),
    }
}

fn obey(session: &mut Sitting, line: &str) -> Result<()> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match (word.to_lowercase().as_str(), rest) {
        ("", _) => Ok(()),
        ("save", name) => session.save(name, false),
        ("save!", name) => session.save(name, true),
        ("load", source) => session.load(source),
        ("undo", "") => session.undo(),
        ("redo", "") => session.redo(),
        ("hint" | "values" | "resign", "") if session.is_over() => say!("The game is over."),
        ("hint", "") => session.hint(),
        ("values", "") => session.values(),
        ("resign", "") => session.resign(),
        ("board" | "d", "") => session.draw(&[]),
        ("moves", "") => session.list_moves(),
        ("rematch" | "new", "") => session.rematch(false),
        ("swap", "") if session.is_in_opening() => session.play(Action::Swap),
        ("keep", "") => session.play(Action::Keep),
        ("add", "") => session.play(Action::Add),
        ("swap", "") => session.rematch(true),
        ("help" | "?", _) => say!("{HELP}").and_then(|()| session.ask()),
        (word, _) if COMMANDS.contains(&word) => say!("Type {word} by itself."),
        _ if line.contains(|c: char| c.is_ascii_digit()) => match line.replace(' ', "").parse() {
            Ok(action) => session.play(action),
            Err(error) => say!("{error}.").and_then(|()| session.ask()),
        },
        _ => words::choose("command", word, &COMMANDS)
            .err()
            .map_or(Ok(()), |error| say!("{error}, or a cell such as b2.").and_then(|()| session.ask())),
    }
}
