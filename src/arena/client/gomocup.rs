//! Driving an engine over the Gomocup protocol. It is asked nothing that it could do without, such as `ABOUT`.

use std::time::Instant;

use super::dialect::{ClientDialect, ClientMove, Clocks, Exchange, Trouble};
use crate::arena::record::Thoughts;
use crate::game::{Action, Board, Cell, History, Opening, OpeningRule, Player};
use crate::protocol::gomocup::{from_point, numbers, rule_code, to_point};
use crate::words::printable;

/// For an engine whose limit is a depth or a node count: longer than the arena will wait.
const AMPLE_TIME: u64 = 3_600_000;

#[derive(Default)]
pub struct GomocupClient {
    has_started: bool,
    /// Whether it has moved in this game, and so knows all but the last move.
    is_up_to_date: bool,
    /// The rest of a turn that it gave in one answer, the next action last.
    unplayed: Vec<Action>,
}

fn point(board: Board, cell: Cell) -> String {
    let [x, y] = to_point(board, cell);
    format!("{x},{y}")
}

fn is_refusal(line: &str) -> bool {
    line.starts_with("ERROR") || line.starts_with("UNKNOWN")
}

fn suggestion(line: &str) -> Option<[i64; 2]> {
    let (word, point) = line.split_once(char::is_whitespace)?;
    word.eq_ignore_ascii_case("SUGGEST").then(|| numbers(point)?.try_into().ok())?
}

/// Sends a command, and returns the refusal if that is the answer instead of `OK`.
fn command(exchange: &mut Exchange, line: &str) -> Result<Option<String>, Trouble> {
    exchange.process.send(&format!("{line}\r\n"))?;
    loop {
        let (answer, _) = exchange.receive()?;
        if answer.eq_ignore_ascii_case("OK") || is_refusal(&answer) {
            return Ok(is_refusal(&answer).then_some(answer));
        }
    }
}

impl ClientDialect for GomocupClient {
    fn start_game(&mut self, exchange: &mut Exchange, game: &History, _: u64) -> Result<(), Trouble> {
        let (entrant, position, board) = (exchange.entrant, game.position(), game.position().board());
        if let Some(rule) = game.opening().map(Opening::rule).filter(|&rule| rule != OpeningRule::Swap2) {
            return Err(Trouble::Fatal(format!(
                "{}: the Gomocup protocol knows no {rule}: expected swap2",
                entrant.name
            )));
        }
        if board.k() != 5 {
            return Err(Trouble::Fatal(format!(
                "{}: the Gomocup protocol needs K = 5, and the board is {board}",
                entrant.name
            )));
        }
        // Some engines clear their board only on RESTART, and some know only START.
        if !self.has_started || command(exchange, "RESTART")?.is_some() {
            let (width, height) = (board.columns(), board.rows());
            let start = if width == height { format!("START {width}") } else { format!("RECTSTART {width},{height}") };
            if let Some(refusal) = command(exchange, &start)? {
                return Err(Trouble::Fatal(format!("{} refuses {start}: {}", entrant.name, printable(&refusal))));
            }
        }
        *self = Self { has_started: true, ..Self::default() };
        let infos = [
            ("rule", Some(rule_code(position.rule()) as u64)),
            ("timeout_turn", entrant.movetime.or(entrant.tc.map(|clock| clock.base)).or(Some(AMPLE_TIME))),
            ("timeout_match", Some(entrant.tc.map_or(0, |clock| clock.base))),
            ("time_increment", entrant.tc.map(|clock| clock.increment)),
            ("max_depth", entrant.depth),
            ("max_node", entrant.nodes),
        ];
        let infos = infos.into_iter().filter_map(|(key, value)| Some(format!("INFO {key} {}\r\n", value?)));
        let options = entrant.options.iter().map(|(key, value)| format!("INFO {key} {value}\r\n"));
        Ok(exchange.process.send(&infos.chain(options).collect::<String>())?)
    }

    fn request_move(&mut self, exchange: &mut Exchange, game: &History, clocks: Clocks) -> Result<ClientMove, Trouble> {
        let (position, board) = (game.position(), game.position().board());
        if let Some(action) = self.unplayed.pop() {
            let (text, arrived) = (action.to_string(), Instant::now());
            return Ok(ClientMove { text, action: Some(action), arrived, thoughts: Thoughts::default() });
        }
        let opening = game.unfinished_opening();
        let time_left = clocks[game.actor().index()].map_or(i32::MAX as u64, |(left, _)| left);
        let question = match game.moves().last() {
            _ if opening.is_some() => {
                let stones: String = game.moves().iter().map(|&cell| point(board, cell) + "\r\n").collect();
                format!("SWAP2BOARD\r\n{stones}DONE")
            }
            Some(&last) if self.is_up_to_date => format!("TURN {}", point(board, last)),
            None if position.stone_count() == 0 => "BEGIN".to_owned(),
            _ => board_block(game),
        };
        // After a swap, a brain is told afresh which stones are its own.
        self.is_up_to_date = opening.is_none();
        exchange.process.send(&format!("INFO time_left {time_left}\r\n{question}\r\n"))?;
        let mut thoughts = Thoughts::default();
        loop {
            let (text, arrived) = exchange.receive()?;
            let action = match (opening, numbers(&text).as_deref()) {
                (None, Some(&[x, y])) => from_point(board, [x, y]).map(Action::Stone),
                (Some(opening), points) if points.is_some() || text.eq_ignore_ascii_case("SWAP") => {
                    self.unplayed = swap2_turn(opening, points.unwrap_or_default()).unwrap_or_default();
                    self.unplayed.reverse();
                    self.unplayed.pop()
                }
                _ if is_refusal(&text) && !exchange.has_moved => return Err(exchange.first_request_refused()),
                _ if is_refusal(&text) => None,
                _ => {
                    match suggestion(&text) {
                        // The brain has not made the move yet. It answers `PLAY` as it would have answered `TURN`.
                        Some([x, y]) => exchange.process.send(&format!("PLAY {x},{y}\r\n"))?,
                        None => thoughts.read(&text),
                    }
                    continue;
                }
            };
            return Ok(ClientMove { text, action, arrived, thoughts });
        }
    }

    fn farewell(&self) -> &'static str {
        "END\r\n"
    }
}

/// The actions for which the points in an answer to `SWAP2BOARD` stand. `SWAP` has none, and takes X; one is O's move.
fn swap2_turn(opening: &Opening, numbers: &[i64]) -> Option<Vec<Action>> {
    let cell = |point: &[i64]| from_point(opening.board(), point.try_into().ok()?).map(Action::Stone);
    let cells: Vec<Action> = numbers.chunks(2).map(cell).collect::<Option<_>>()?;
    let taking = |colour| if opening.acting_colour() == colour { Action::Keep } else { Action::Swap };
    let choice = match (opening.stones().len(), cells.len()) {
        (0, 3) => None,
        (3 | 5, 0) => Some(taking(Player::X)),
        (3 | 5, 1) => Some(taking(Player::O)),
        (3, 2) => Some(Action::Add),
        _ => return None,
    };
    Some(choice.into_iter().chain(cells).collect())
}

/// Many engines replay the stones as moves and ignore whose they are, so they must alternate, the opponent's last.
fn board_block(game: &History) -> String {
    let (position, start) = (game.position(), game.start());
    let in_order = || start.stones().map(|(cell, _)| cell).chain(game.moves().iter().copied());
    let (mut own, mut theirs): (Vec<Cell>, Vec<Cell>) =
        in_order().partition(|&cell| position.stone(cell) == Some(position.to_move()));
    let mut lines = vec!["DONE".to_owned()];
    while !(own.is_empty() && theirs.is_empty()) {
        let pair = [(theirs.pop(), 2), (own.pop(), 1)];
        lines.extend(
            pair.into_iter().filter_map(|(cell, owner)| Some(format!("{},{owner}", point(position.board(), cell?)))),
        );
    }
    lines.push("BOARD".to_owned());
    lines.reverse();
    lines.join("\r\n")
}
