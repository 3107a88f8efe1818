//! Carries out Gomocup commands one after the other, and puts the engine's replies into words.

use std::collections::VecDeque;
use std::time::Duration;

use web_time::Instant;

use super::block::OpenBlock;
use super::blocked::Blocked;
use super::conditions::PlayConditions;
use super::error::GomocupError;
use super::opening::OpeningQuestion;
use super::parse::{BlockKind, Command, Rejection, Sequel, parse};
use super::stones::ManagerBoard;
use crate::control::Limits;
use crate::engine::{Engine, Progress, Reply, SearchAnswer, Task};
use crate::game::{Cell, History, Player};
use crate::protocol::identity::{AUTHOR, NAME, VERSION};
use crate::protocol::lines::{Flow, InputLine, Outbox};
use crate::protocol::native::InfoStyle;
use crate::search::Analysis;
use crate::searcher::MAX_THREADS;

/// Past this many bytes of commands waiting for a search to end, no more are read.
#[cfg(feature = "cli")]
const MOST_WAITING_BYTES: usize = 1 << 20;
/// Yixin-Board offers tables of up to 2 to this power KiB.
const HASH_SIZE_EXPONENT: u32 = 24;
/// After `END`, searches still waiting are answered only for this long.
const FAREWELL: Duration = Duration::from_millis(200);

/// What the running search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Move,
    Opening(OpeningQuestion),
    /// Moves that bring the value near this one.
    Balance(usize, i32),
    /// None: the engine thinks on the opponent's time, to fill its table.
    Ponder,
}

pub struct Gomocup {
    /// `None` before `START`.
    stones: Option<ManagerBoard>,
    conditions: PlayConditions,
    block: Option<OpenBlock>,
    awaits_file_name: bool,
    blocked: Blocked,
    is_yixin: bool,
    question: Option<(Purpose, Instant)>,
    /// Lines that came during a search. They may depend on its move, so they wait for it.
    waiting: VecDeque<InputLine>,
    waiting_bytes: usize,
    /// How many of the waiting lines came before the last stop, and so may start no long search.
    stopped_lines: usize,
    /// When `END` came.
    ended: Option<Instant>,
    has_all_input: bool,
    usual_multi_pv: usize,
}

impl Gomocup {
    pub fn new(engine: &Engine) -> Self {
        Self {
            stones: None,
            conditions: PlayConditions::new(engine.options()),
            block: None,
            awaits_file_name: false,
            blocked: Blocked::default(),
            is_yixin: false,
            question: None,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            stopped_lines: 0,
            ended: None,
            has_all_input: false,
            usual_multi_pv: engine.options().search.multi_pv,
        }
    }

    #[cfg(feature = "cli")]
    pub fn is_backed_up(&self) -> bool {
        self.waiting_bytes > MOST_WAITING_BYTES
    }

    pub fn read(&mut self, input: InputLine, engine: &mut Engine, output: &mut Outbox) -> Flow {
        let command = input.line.as_deref().ok().and_then(|line| parse(line).ok());
        // Yixin-Board sets up its next position without waiting for the search of the last.
        let abandons = self.is_yixin && matches!(command, Some(Command::Start { .. }));
        if abandons || command.as_ref().is_some_and(Command::hurries) {
            self.stop(engine);
        }
        self.stop_pondering(engine);
        if command == Some(Command::End) {
            self.ended = Some(input.received);
            return Flow::Quit;
        }
        self.waiting_bytes += weight(&input);
        self.waiting.push_back(input);
        self.work_off(engine, output);
        Flow::Continue
    }

    pub fn is_pondering(&self) -> bool {
        matches!(self.question, Some((Purpose::Ponder, _)))
    }

    fn stop(&mut self, engine: &mut Engine) {
        self.stopped_lines = self.waiting.len();
        engine.queue.stop();
    }

    fn stop_pondering(&self, engine: &mut Engine) {
        if self.is_pondering() {
            engine.queue.stop();
        }
    }

    pub fn end_of_input(&mut self, engine: &mut Engine, output: &mut Outbox) {
        // An analysis may have no limit but the `yxstop` that can no longer come.
        if self.is_yixin {
            self.stop(engine);
        }
        self.stop_pondering(engine);
        self.has_all_input = true;
        self.work_off(engine, output);
    }

    fn work_off(&mut self, engine: &mut Engine, output: &mut Outbox) {
        while self.question.is_none() && self.ended.is_none_or(|ended| ended.elapsed() < FAREWELL) {
            let Some(input) = self.waiting.pop_front() else {
                if self.has_all_input && self.block.take().is_some_and(|block| block.stones.is_some()) {
                    output.line("ERROR the input ended inside a block: expected DONE");
                }
                return;
            };
            self.waiting_bytes -= weight(&input);
            if let Err(cause) = self.execute(input, engine, output) {
                output.line(format_args!("ERROR {cause}"));
            }
            if let (Some((Purpose::Move, _)), Some(complaint)) = (self.question, engine.book_complaint()) {
                output.line(format_args!("MESSAGE {complaint}"));
            }
            if self.stopped_lines > 0 {
                self.stopped_lines -= 1;
                engine.queue.stop();
            }
        }
    }

    fn execute(&mut self, input: InputLine, engine: &mut Engine, output: &mut Outbox) -> Result<(), GomocupError> {
        let InputLine { line, received } = input;
        if std::mem::take(&mut self.awaits_file_name) && !line.as_deref().is_ok_and(|line| parse(line).is_ok()) {
            return Ok(());
        }
        let line = match (line, &mut self.block) {
            (Ok(line), _) => line,
            (Err(_), Some(OpenBlock { stones: None, .. })) => return Ok(()),
            (Err(error), block) => {
                block.iter_mut().for_each(|block| block.stones = None);
                return Err(error.into());
            }
        };
        let command = parse(&line);
        if let Some(mut block) = self.block.take() {
            if line.eq_ignore_ascii_case("DONE") {
                return block.stones.map_or(Ok(()), |stones| self.finish_block(block.kind, stones, received, engine));
            }
            let added = block.add(&line);
            if command.is_err() {
                self.block = Some(block);
                return added;
            }
            // A command ends a block whose DONE never came, and is then carried out.
            added.unwrap_or_else(|cause| output.line(format_args!("ERROR {cause}")));
        }
        match command {
            Ok(command) => self.carry_out(command, received, engine, output),
            Err(Rejection::Malformed(cause)) => Err(cause.into()),
            Err(Rejection::Unknown(what)) => {
                output.line(format_args!("UNKNOWN {what}"));
                Ok(())
            }
        }
    }

    fn stones(&self) -> Result<ManagerBoard, GomocupError> {
        self.stones.clone().ok_or(GomocupError::NoBoard)
    }

    fn carry_out(
        &mut self,
        command: Command,
        received: Instant,
        engine: &mut Engine,
        output: &mut Outbox,
    ) -> Result<(), GomocupError> {
        match command {
            Command::Start { width, height } => {
                self.start(ManagerBoard::new(width, height, self.is_yixin)?, engine, output)?
            }
            Command::Restart => self.start(self.stones()?.cleared(), engine, output)?,
            Command::Begin => self.ask(Purpose::Move, self.stones()?, None, received, engine)?,
            Command::BestLines(lines) => self.ask(Purpose::Move, self.stones()?, Some(lines), received, engine)?,
            Command::Opening(question) => {
                let stones = if question.starts_game() { self.stones()?.cleared() } else { self.stones()? };
                self.ask(Purpose::Opening(question), stones, None, received, engine)?
            }
            Command::Turn(point) => {
                let mut stones = self.stones()?;
                stones.place(point, None)?;
                self.ask(Purpose::Move, stones, None, received, engine)?;
            }
            Command::TakeBack(point) => {
                let mut stones = self.stones()?;
                stones.take_back(point)?;
                self.stones = Some(stones);
                output.line("OK");
            }
            Command::Block(kind) => {
                self.block = Some(OpenBlock { kind, stones: None });
                if kind != BlockKind::Ignored {
                    self.block = Some(OpenBlock { kind, stones: Some(self.stones()?.cleared()) });
                }
            }
            Command::Info { key, value } if key == "bookfile" => {
                self.conditions.note(&key, engine.set_option(&key, &value).map_err(GomocupError::Option))
            }
            Command::Info { key, value } => self.conditions.set(&key, &value, self.is_yixin),
            Command::About => output.line(format_args!(r#"name="{NAME}", version="{VERSION}", author="{AUTHOR}""#)),
            Command::ShowInfo => {
                self.is_yixin = true;
                self.stones.iter_mut().for_each(|stones| stones.row_first = true);
                output.line(format_args!("MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}"));
                output.line(format_args!("MESSAGE INFO MAX_HASH_SIZE {HASH_SIZE_EXPONENT}"));
            }
            Command::ClearHash => engine.queue.forget(),
            Command::ShowForbidden => output.line(self.forbidden_points()?),
            Command::UnblockAll { paths } => self.blocked.clear(paths),
            Command::Balance { moves, bias } => {
                self.ask(Purpose::Balance(moves, bias), self.stones()?, None, received, engine)?
            }
            Command::Storage(sequel) => {
                output.line("MESSAGE inarow keeps no database and saves no tables, so nothing was done");
                self.awaits_file_name = sequel == Sequel::FileName;
                self.block = (sequel == Sequel::Block).then_some(OpenBlock { kind: BlockKind::Ignored, stones: None });
            }
            // These act as soon as they are read.
            Command::Stop | Command::End => {}
        }
        Ok(())
    }

    /// The tables are kept: Yixin-Board starts again before every search.
    fn start(&mut self, stones: ManagerBoard, engine: &mut Engine, output: &mut Outbox) -> Result<(), GomocupError> {
        engine.set_game(History::new(stones.position(self.conditions.rule)?));
        engine.prepare();
        self.stones = Some(stones);
        self.conditions.start_game();
        output.line("OK");
        Ok(())
    }

    fn finish_block(
        &mut self,
        kind: BlockKind,
        mut stones: ManagerBoard,
        received: Instant,
        engine: &mut Engine,
    ) -> Result<(), GomocupError> {
        let question = match kind {
            BlockKind::Points { blocked } => {
                self.blocked.set_points(stones.cells(), blocked);
                return Ok(());
            }
            BlockKind::Path { blocked } => return self.blocked.set_path(stones.cells(), blocked),
            BlockKind::Opening(question) => Purpose::Opening(question),
            _ => {
                stones.give_move_to_engine();
                Purpose::Move
            }
        };
        if kind == BlockKind::SilentBoard {
            self.stones = Some(stones);
            return Ok(());
        }
        self.ask(question, stones, None, received, engine)
    }

    /// Starts a search of `stones`, which become the game only if it can start.
    fn ask(
        &mut self,
        question: Purpose,
        stones: ManagerBoard,
        lines: Option<usize>,
        received: Instant,
        engine: &mut Engine,
    ) -> Result<(), GomocupError> {
        self.conditions.check()?;
        let (game, moves) = match question {
            Purpose::Opening(question) => (question.game(&stones, self.conditions.rule)?, Vec::new()),
            _ => {
                let position = stones.position(self.conditions.rule)?;
                let moves = self.blocked.moves_left(&position);
                (History::new(position), moves)
            }
        };
        engine.set_game(game);
        self.conditions.apply(engine.settings_mut());
        engine.settings_mut().multi_pv = lines.unwrap_or(self.usual_multi_pv);
        let task = match question {
            Purpose::Balance(moves, bias) => Task::Balance(moves, bias),
            _ => Task::Move,
        };
        let limits = Limits { ponder: question == Purpose::Ponder, moves, ..self.conditions.limits() };
        engine.go(task, limits, received)?;
        (self.stones, self.question) = (Some(stones), Some((question, Instant::now())));
        Ok(())
    }

    fn forbidden_points(&self) -> Result<String, GomocupError> {
        let stones = self.stones()?;
        let position = stones.position(self.conditions.rule)?;
        let fouls = position.empty_cells().filter(|&cell| position.to_move() == Player::X && position.is_foul(cell));
        let digits: String =
            fouls.map(|cell| stones.point(cell)).map(|[first, second]| format!("{first:02}{second:02}")).collect();
        Ok(format!("FORBID {digits}."))
    }

    pub fn write(&mut self, reply: Reply, engine: &mut Engine, output: &mut Outbox) {
        match reply {
            Reply::Progress(Progress::Analysis(progress)) if !self.is_pondering() => {
                self.write_progress(&progress, output)
            }
            Reply::Progress(Progress::Decision(decision)) => {
                let style = InfoStyle { name: &|cell| self.shown(cell), marks_bounds: false };
                output.line(format_args!("MESSAGE {}", style.decision(&decision, None)))
            }
            Reply::Progress(_) | Reply::Remark(_) => {}
            Reply::Answer(found, _) => {
                let has_moved = self.write_answer(&found, engine.game(), output);
                if has_moved
                    && self.conditions.ponders
                    && self.waiting.is_empty()
                    && !self.has_all_input
                    && self.ended.is_none()
                {
                    // It is refused if the move has ended the game, and then there is nothing to think about.
                    self.stones()
                        .and_then(|stones| self.ask(Purpose::Ponder, stones, Some(1), Instant::now(), engine))
                        .ok();
                }
                self.work_off(engine, output);
            }
        }
    }

    /// Yixin-Board labels its board with letters and numbers, and shows messages to people.
    fn shown(&self, cell: Cell) -> String {
        self.stones.as_ref().filter(|_| !self.is_yixin).map_or_else(|| cell.to_string(), |stones| stones.name(cell))
    }

    fn write_progress(&self, progress: &Analysis, output: &mut Outbox) {
        let Some(stones) = &self.stones else { return };
        let name = |cell| self.shown(cell);
        // Yixin-Board's pane is too narrow to show the best line at the end, so the move comes early too.
        let shown = Analysis { current_move: self.is_yixin.then(|| progress.best_move()), ..progress.clone() };
        output.line(format_args!("MESSAGE {}", InfoStyle { name: &name, marks_bounds: false }.analysis(&shown)));
        if self.conditions.shows_detail && progress.rank.is_none_or(|rank| rank == 1) {
            output.line(format_args!("MESSAGE REALTIME BEST {}", stones.name(progress.best_move())));
        }
    }

    /// Returns whether the answer was a move in a game.
    fn write_answer(&mut self, found: &SearchAnswer, game: &History, output: &mut Outbox) -> bool {
        let (Some((question, asked)), Some(stones)) = (self.question.take(), &mut self.stones) else { return false };
        let line = found.line();
        match question {
            Purpose::Ponder => return false,
            _ if line.is_empty() => output.line("ERROR there is no move to make"),
            Purpose::Opening(question) => {
                question.answer(game, &line, stones).iter().for_each(|line| output.line(line))
            }
            Purpose::Move | Purpose::Balance(..) => {
                let count = if question == Purpose::Move { 1 } else { line.len() };
                let cells: Vec<Cell> = line.iter().take(count).filter_map(|action| action.cell()).collect();
                cells.iter().for_each(|&cell| stones.play(cell));
                output.line(cells.iter().map(|&cell| stones.name(cell)).collect::<Vec<_>>().join(" "));
            }
        }
        self.conditions.charge(asked.elapsed());
        question == Purpose::Move
    }
}

fn weight(input: &InputLine) -> usize {
    size_of::<InputLine>() + input.line.as_ref().map_or(0, String::len)
}
