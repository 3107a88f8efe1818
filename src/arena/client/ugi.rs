//! Driving an engine over the native protocol.

use super::dialect::{ClientDialect, ClientMove, Clocks, Exchange, Trouble};
use crate::arena::record::{Reason, Thoughts};
use crate::game::{Action, History, Position, Rule, join_actions};
use crate::words::printable;

const MOST_OPTIONS: usize = 1000;
const ERROR: &str = "info string error: ";

#[derive(Default)]
pub struct Ugi {
    /// The options that it declared, once it has.
    options: Option<Vec<String>>,
    /// The motors engine must be told the board and the stones apart, and the stones in capitals.
    is_motors: bool,
    /// The reply that it named with its last move.
    expected: Option<Action>,
    is_pondering: bool,
}

impl Ugi {
    fn has(&self, name: &str) -> bool {
        self.options.iter().flatten().any(|declared| declared.eq_ignore_ascii_case(name))
    }

    fn position_command(&self, start: &Position) -> String {
        let text = start.to_string();
        match text.splitn(5, ' ').collect::<Vec<_>>()[..] {
            [rows, columns, k, stones, rest] if self.is_motors => {
                format!("position {rows} {columns} {k}\nposition fen {} {rest}", stones.to_uppercase())
            }
            _ => format!("position fen {text}"),
        }
    }

    /// Sends the position, and `go` with the limits.
    fn search(&self, exchange: &mut Exchange, game: &History, clocks: Clocks, go: &str) -> Result<(), Trouble> {
        let entrant = exchange.entrant;
        // An opening rule governs only `startpos`.
        let mut request =
            game.opening().map_or_else(|| self.position_command(&game.start()), |_| "position startpos".to_owned());
        if !game.actions().is_empty() {
            request += &format!(" moves {}", join_actions(&game.actions()));
        }
        request += &format!("\n{go}");
        for (key, limit) in [("depth", entrant.depth), ("nodes", entrant.nodes), ("movetime", entrant.movetime)] {
            request.extend(limit.map(|limit| format!(" {key} {limit}")));
        }
        if let Some(own) = clocks[game.actor().index()] {
            let [(p1time, p1inc), (p2time, p2inc)] = clocks.map(|clock| clock.unwrap_or(own));
            request += &format!(" p1time {p1time} p2time {p2time} p1inc {p1inc} p2inc {p2inc}");
        }
        Ok(exchange.process.send(&(request + "\n"))?)
    }

    /// Shakes hands and returns the lines that set the engine up.
    fn greet(&mut self, exchange: &mut Exchange, game: &History) -> Result<String, Trouble> {
        let position = game.position();
        exchange.process.send("ugi\n")?;
        let options = self.options.insert(Vec::new());
        loop {
            let (line, _) = exchange.receive()?;
            if line == "ugiok" {
                break;
            }
            // This is how Gomocup brains answer, and nothing more will come.
            if line.starts_with("UNKNOWN") || line.starts_with("ERROR") && line.to_lowercase().contains("unknown") {
                return Err(Trouble::Forfeit(Reason::Illegal, "it does not know the command ugi".to_owned()));
            }
            self.is_motors |= line.starts_with("id name Motors");
            let name = line.strip_prefix("option name ").map(|rest| rest.split(" type ").next().unwrap_or(rest));
            options.extend(name.filter(|_| options.len() < MOST_OPTIONS).map(str::to_owned));
        }
        let mut settings = Vec::new();
        // An engine without this option learns the board from the position.
        settings.extend(self.has("Board").then(|| ("Board".to_owned(), position.board().to_string())));
        settings.extend((position.rule() != Rule::Freestyle).then(|| ("Rule".to_owned(), position.rule().to_string())));
        settings.extend(game.opening().map(|opening| ("Opening".to_owned(), opening.rule().to_string())));
        settings.extend(exchange.entrant.ponder.then(|| ("Ponder".to_owned(), "true".to_owned())));
        settings.extend(exchange.entrant.options.iter().cloned());
        if let Some((name, _)) = settings.iter().find(|(name, _)| !self.has(name)) {
            let declared = self.options.as_deref().unwrap_or_default();
            let cause = match name.as_str() {
                "Rule" => format!("it has no option Rule, so it cannot be told to play {}", position.rule()),
                "Opening" => "it has no option Opening, so it cannot follow an opening rule".to_owned(),
                "Ponder" => "it has no option Ponder, so it cannot take ponder=true".to_owned(),
                _ => crate::words::choose("option", name, declared)
                    .err()
                    .map_or(String::new(), |error| error.to_string()),
            };
            return Err(Trouble::Fatal(format!("{}: {cause}", exchange.entrant.name)));
        }
        Ok(settings.iter().map(|(name, value)| format!("setoption name {name} value {value}\n")).collect())
    }
}

impl ClientDialect for Ugi {
    fn start_game(&mut self, exchange: &mut Exchange, game: &History, seed: u64) -> Result<(), Trouble> {
        let mut request = if self.options.is_none() { self.greet(exchange, game)? } else { String::new() };
        // A seed for each game makes it the same whichever process plays it, and after whichever others.
        if self.has("Seed") && !exchange.entrant.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("Seed")) {
            request += &format!("setoption name Seed value {}\n", seed % i32::MAX as u64 + 1);
        }
        exchange.process.send(&(request + "uginewgame\nisready\n"))?;
        loop {
            let (line, _) = exchange.receive()?;
            if line == "readyok" {
                return Ok(());
            }
            if let Some(cause) = line.strip_prefix(ERROR) {
                return Err(Trouble::Fatal(format!("{}: {}", exchange.entrant.name, printable(cause))));
            }
        }
    }

    fn request_move(&mut self, exchange: &mut Exchange, game: &History, clocks: Clocks) -> Result<ClientMove, Trouble> {
        if std::mem::take(&mut self.is_pondering) {
            exchange.process.send("ponderhit\n")?;
        } else {
            self.search(exchange, game, clocks, "go")?;
        }
        let mut thoughts = Thoughts::default();
        loop {
            let (text, arrived) = exchange.receive()?;
            let mut words = text.split_whitespace();
            match words.next() {
                _ if text.starts_with(ERROR) && !exchange.has_moved => return Err(exchange.first_request_refused()),
                Some("info") => thoughts.read(&text),
                Some("bestmove") => {
                    let action = words.next().and_then(|word| word.parse().ok());
                    self.expected =
                        words.skip_while(|&word| word != "ponder").nth(1).and_then(|word| word.parse().ok());
                    return Ok(ClientMove { action, text, arrived, thoughts });
                }
                _ => {}
            }
        }
    }

    fn ponder(&mut self, exchange: &mut Exchange, game: &History, clocks: Clocks) -> Result<(), Trouble> {
        let mut ahead = game.clone();
        self.is_pondering = self.expected.is_some_and(|reply| ahead.play(reply).is_ok())
            && ahead.position().outcome().is_none()
            && ahead.actor() != game.actor();
        if self.is_pondering { self.search(exchange, &ahead, clocks, "go ponder") } else { Ok(()) }
    }

    fn stop_pondering(&mut self, exchange: &mut Exchange, reply: Option<Action>) -> Result<(), Trouble> {
        if !self.is_pondering || reply == self.expected {
            return Ok(());
        }
        self.is_pondering = false;
        // Waiting for both answers leaves nothing behind that could pass for the next move.
        exchange.process.send("stop\nisready\n")?;
        let (mut has_stopped, mut is_ready) = (false, false);
        while !(has_stopped && is_ready) {
            let (line, _) = exchange.receive()?;
            has_stopped |= line.starts_with("bestmove");
            is_ready |= line == "readyok";
        }
        Ok(())
    }

    fn farewell(&self) -> &'static str {
        "quit\n"
    }
}
