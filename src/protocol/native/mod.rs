//! The native dialect: UGI, the game-neutral form of UCI.

mod format;
mod parse;

use std::time::Instant;

pub use format::progress_fields;
pub use parse::{BadLine, parse};
use parse::{Command, Owed, Query};

use super::output::Output;
use super::session::Flow;
use super::{AUTHOR, NAME, VERSION};
use crate::engine::options::OPTIONS;
use crate::engine::{Engine, Refusal, Reply, Task};
use crate::eval::Heuristic;
use crate::game::{Cell, Game, GameError, Outcome, Player, Position, join_cells};
use crate::search::{Event, Limits};

pub fn execute(command: Result<Command, BadLine>, received: Instant, engine: &mut Engine, output: &mut Output) -> Flow {
    let flow = if command == Ok(Command::Quit) { Flow::Quit } else { Flow::Continue };
    if let Err(BadLine { message, owed }) = command.and_then(|command| carry_out(command, received, engine, output)) {
        output.line(format_args!("info string error: {message}"));
        match owed {
            Owed::Nothing => {}
            Owed::BestMove => engine.answer_nothing(),
            Owed::Response => output.line("response none"),
        }
    }
    flow
}

fn carry_out(command: Command, received: Instant, engine: &mut Engine, output: &mut Output) -> Result<(), BadLine> {
    let bad = |message: String| BadLine { message, owed: Owed::Nothing };
    match command {
        Command::Handshake(protocol) => {
            output.line(format_args!("id name {NAME} {VERSION}"));
            output.line(format_args!("id author {AUTHOR}"));
            OPTIONS.iter().for_each(|spec| output.line(format::option(spec)));
            output.line(format_args!("{protocol}ok"));
        }
        Command::IsReady => {
            engine.prepare();
            output.line("readyok");
        }
        Command::SetOption { name, value } => engine.set_option(&name, &value).map_err(bad)?,
        Command::NewGame => engine.new_game(),
        Command::Position { text, moves } => {
            set_position(text.as_deref(), &moves, engine).map_err(|error| bad(error.to_string()))?
        }
        Command::Go(task, limits) => go(task, limits, received, engine, output)?,
        Command::Stop | Command::Quit => engine.stop(),
        Command::Query(query) => output.line(format_args!("response {}", respond(query, engine))),
        Command::Display => format::display(engine.game()).iter().for_each(|line| output.line(line)),
        Command::Help => format::help().iter().for_each(|line| output.line(line)),
    }
    Ok(())
}

fn set_position(text: Option<&str>, moves: &[Cell], engine: &mut Engine) -> Result<(), GameError> {
    let (board, rule) = (engine.options().board, engine.options().rule);
    let start =
        text.map_or_else(|| Ok(Position::empty(board, rule)), |text| Position::parse(text, Some(board), rule))?;
    Game::with_moves(start, moves).map(|game| engine.set_game(game))
}

fn go(task: Task, limits: Limits, received: Instant, engine: &mut Engine, output: &mut Output) -> Result<(), BadLine> {
    match engine.go(task, limits, received) {
        Err(over @ Refusal::GameOver) => {
            output.line(format_args!("info string {over}"));
            engine.answer_nothing();
        }
        Err(refusal) => return Err(BadLine { message: refusal.to_string(), owed: Owed::BestMove }),
        Ok(()) => {
            let settings = &engine.options().search;
            if settings.trace > 0 && (task != Task::Move || settings.algorithm.textbook_method().is_none()) {
                output
                    .line("info string Trace shows the steps of minimax and alphabeta only; set Search to one of them");
            }
        }
    }
    Ok(())
}

fn respond(query: Query, engine: &Engine) -> String {
    let position = engine.game().position();
    match query {
        Query::P1Turn => (position.to_move() == Player::X).to_string(),
        Query::GameOver => position.outcome().is_some().to_string(),
        Query::Result => String::from(match position.outcome() {
            Some(Outcome::Won(Player::X)) => "p1win",
            Some(Outcome::Won(Player::O)) => "p2win",
            Some(Outcome::Drawn) => "draw",
            None => "none",
        }),
        Query::Fen => position.to_string(),
        Query::Legal if position.outcome().is_some() => "none".to_owned(),
        Query::Legal => join_cells(&position.legal_moves().collect::<Vec<_>>(), " "),
        Query::Eval => Heuristic::new(engine.options().search.eval, position.board())
            .value(position, position.to_move())
            .to_string(),
    }
}

pub fn write(reply: &Reply, output: &mut Output) {
    match reply {
        Reply::Event(Event::Progress(progress)) => {
            output.line(format_args!("info {}", progress_fields(progress, |cell| cell.to_string())))
        }
        Reply::Event(Event::Step(step)) => output.line(format::step(step)),
        Reply::Event(Event::Counting(count)) => output.line(format_args!("info string counted {count} so far")),
        Reply::Counted { depth, count: Some(count) } => output.line(format_args!("info depth {depth} nodes {count}")),
        Reply::Counted { count: None, .. } => output.line("info string the count was stopped before its end"),
        Reply::Answer(Some(progress)) => output.line(format_args!("bestmove {}", progress.best_move())),
        Reply::Answer(None) => output.line("bestmove none"),
    }
}
