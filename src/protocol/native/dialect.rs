//! Carries out the native commands, and puts the engine's replies into words.

use web_time::Instant;

use super::format;
use super::help::help;
use super::info::InfoStyle;
use super::parse::{BadLine, Command, Owed, Query};
use crate::control::{Allowance, Limits};
use crate::engine::options::OPTIONS;
use crate::engine::{Engine, Options, Progress, Refusal, Reply, Task};
use crate::eval::Heuristic;
use crate::game::{Action, GameError, History, Outcome, Position, Seat, join_actions};
use crate::protocol::identity::{AUTHOR, NAME, VERSION};
use crate::protocol::lines::{Flow, Outbox};
use crate::search::SearchError;

#[derive(Default)]
pub struct Native {
    /// Whether the handshake was `uci`.
    is_uci: bool,
    is_debugging: bool,
}

impl Native {
    pub fn execute(
        &mut self,
        command: Result<Command, BadLine>,
        received: Instant,
        engine: &mut Engine,
        output: &mut Outbox,
    ) -> Flow {
        let flow = if command == Ok(Command::Quit) { Flow::Quit } else { Flow::Continue };
        if let Err(BadLine { message, owed }) =
            command.and_then(|command| self.carry_out(command, received, engine, output))
        {
            output.line(format_args!("info string error: {message}"));
            match owed {
                Owed::Nothing => {}
                Owed::BestMove => engine.queue.answer_nothing(),
                Owed::Response => output.line("response none"),
            }
        }
        flow
    }

    fn carry_out(
        &mut self,
        command: Command,
        received: Instant,
        engine: &mut Engine,
        output: &mut Outbox,
    ) -> Result<(), BadLine> {
        match command {
            Command::Handshake(protocol) => {
                self.is_uci = protocol == "uci";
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
            Command::Position { text, moves } => set_position(text.as_deref(), &moves, engine).map_err(bad)?,
            Command::Move(moves) => {
                let mut game = engine.playable_game().map_err(bad)?.clone();
                moves.into_iter().try_for_each(|action| game.play(action)).map_err(bad)?;
                engine.set_game(game);
            }
            Command::Undo(count) => undo(count, engine)?,
            Command::Go(task, limits) => {
                if self.is_debugging {
                    output.line(describe_search(&engine.by_colour(limits.clone()), engine));
                }
                go(task, limits, received, engine, output)?
            }
            Command::PonderHit => engine.queue.ponder_hit(received),
            Command::Debug(on) => self.is_debugging = on,
            Command::Stop | Command::Quit => engine.queue.stop(),
            Command::Query(query) => {
                let owing = |cause: GameError| BadLine { owed: Owed::Response, ..bad(cause) };
                output.line(format_args!("response {}", respond(query, engine).map_err(owing)?))
            }
            Command::Display => format::display(engine.game()).iter().for_each(|line| output.line(line)),
            Command::Help(topic) => {
                help(topic.as_deref(), engine.options()).map_err(bad)?.iter().for_each(|line| output.line(line));
                format::opening(engine.game()).into_iter().for_each(|line| output.line(line))
            }
        }
        Ok(())
    }

    pub fn write(&self, reply: &Reply, engine: &Engine, output: &mut Outbox) {
        let style = InfoStyle { name: &|cell| cell.to_string(), marks_bounds: self.is_uci };
        output.line(match reply {
            Reply::Progress(Progress::Analysis(analysis)) => format!("info {}", style.analysis(analysis)),
            Reply::Progress(Progress::Solution(solution, line)) => {
                format!("info {}", style.solution(solution, line, engine.options().shows_wdl))
            }
            Reply::Progress(Progress::Decision(decision)) => {
                let Options { board, rule, shows_wdl, .. } = *engine.options();
                format!("info {}", style.decision(decision, shows_wdl.then_some(&Position::empty(board, rule))))
            }
            Reply::Progress(Progress::Step(step)) => format::step(step),
            Reply::Progress(Progress::Counting(count)) => format!("info string counted {count} so far"),
            Reply::Remark(remark) => format::remark(*remark),
            Reply::Answer(answer, reply) => match (answer.line().first(), reply) {
                (Some(cell), Some(reply)) => format!("bestmove {cell} ponder {reply}"),
                (Some(cell), None) => format!("bestmove {cell}"),
                (None, _) => "bestmove none".to_owned(),
            },
        });
    }
}

fn bad(cause: impl ToString) -> BadLine {
    BadLine { message: cause.to_string(), owed: Owed::Nothing }
}

/// What a `go` is about to do.
fn describe_search(limits: &Limits, engine: &Engine) -> String {
    let (position, settings) = (engine.game().position(), &engine.options().search);
    let time = match limits.allowance(position, settings.overhead) {
        Some(Allowance { target: Some(target), most }) => {
            format!("about {} ms, at most {}", target.as_millis(), most.as_millis())
        }
        Some(Allowance { target: None, most }) => format!("at most {} ms", most.as_millis()),
        None => "not given".to_owned(),
    };
    let moves = match engine.game().unfinished_opening() {
        Some(opening) if limits.actions().is_empty() => opening.legal_actions().len(),
        Some(_) => limits.actions().len(),
        None => limits.allowed_moves(position).len(),
    };
    format!("info string debug: {} under {}, {moves} moves; time {time}", position, position.rule())
}

fn undo(count: usize, engine: &mut Engine) -> Result<(), BadLine> {
    let mut game = engine.playable_game().map_err(bad)?.clone();
    if !(0..count).all(|_| game.undo().is_some()) {
        let played = engine.game().actions().len();
        return Err(bad(format_args!("cannot undo {count}: expected at most the {played} moves played")));
    }
    engine.set_game(game);
    Ok(())
}

fn set_position(text: Option<&str>, moves: &[Action], engine: &mut Engine) -> Result<(), GameError> {
    let (board, rule) = (engine.options().board, engine.options().rule);
    let mut game =
        text.map_or_else(|| engine.start(), |text| Position::parse_on(text, Some(board), rule).map(History::new))?;
    moves.iter().try_for_each(|&action| game.play(action)).map(|()| engine.set_game(game))
}

fn go(task: Task, limits: Limits, received: Instant, engine: &mut Engine, output: &mut Outbox) -> Result<(), BadLine> {
    match engine.go(task, limits, received) {
        Err(over @ Refusal::Search(SearchError::GameOver)) => {
            output.line(format_args!("info string {over}"));
            engine.queue.answer_nothing();
        }
        Err(refusal) => return Err(BadLine { message: refusal.to_string(), owed: Owed::BestMove }),
        Ok(()) => {
            if let Some(complaint) = engine.book_complaint().filter(|_| task == Task::Move) {
                output.line(format_args!("info string error: {complaint}"));
            }
            let settings = &engine.options().search;
            if settings.trace > 0 && (task != Task::Move || settings.algorithm.textbook_method().is_none()) {
                output
                    .line("info string Trace shows the steps of minimax and alphabeta only; set Search to one of them");
            }
        }
    }
    Ok(())
}

fn respond(query: Query, engine: &Engine) -> Result<String, GameError> {
    let (game, position) = (engine.game(), engine.game().position());
    Ok(match query {
        Query::P1Turn => (game.actor() == Seat::First).to_string(),
        Query::P1Colour => game.colour(Seat::First).to_string(),
        Query::GameOver => position.outcome().is_some().to_string(),
        Query::Result => String::from(match position.outcome() {
            Some(Outcome::Won(winner)) if game.seat(winner) == Seat::First => "p1win",
            Some(Outcome::Won(_)) => "p2win",
            Some(Outcome::Drawn) => "draw",
            None => "none",
        }),
        Query::Fen => position.to_string(),
        Query::Legal if position.outcome().is_some() => "none".to_owned(),
        Query::Legal => join_actions(&engine.playable_game()?.legal_actions()),
        Query::Eval => Heuristic::new(engine.options().search.eval, position.board())
            .value(position, position.to_move())
            .to_string(),
    })
}
