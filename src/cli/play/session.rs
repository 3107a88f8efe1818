//! The game in progress, and what each command does to it.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::advice::Adviser;
use super::args::Args;
use super::files;
use crate::cli::shared::say;
use crate::control::StopSignal;
use crate::formats::{self, Move, Record};
use crate::game::{Cell, Diagram, Outcome, Player};
use crate::search::Searcher;

/// The names in a saved game, by which it gives each side back when it is loaded.
const PERSON: &str = "Player";
const ENGINE: &str = "inarow";

pub struct Session<'a> {
    args: &'a Args,
    record: Record,
    /// Where a rematch starts.
    opening: Record,
    /// Moves that were taken back, the earliest last.
    undone: Vec<Move>,
    person: Player,
    /// Where this game was last saved.
    file: Option<String>,
    /// The files that were read, and must not be written.
    originals: Vec<PathBuf>,
    opponent: Searcher,
    adviser: Adviser,
    stop: StopSignal,
}

/// The side that a game saved here left to the person, or else the side to move.
fn side_in(record: &Record) -> Player {
    let engine = Player::BOTH.map(|player| record.info.names[player.index()] == ENGINE);
    match engine {
        [true, false] => Player::O,
        [false, true] => Player::X,
        _ => record.end().to_move(),
    }
}

impl<'a> Session<'a> {
    pub fn begin(args: &'a Args, record: Record, stop: StopSignal) -> Result<Self> {
        let mut opponent = Searcher::new(args.settings(record.start())?);
        opponent.reseed(args.seed);
        let (person, adviser) =
            (args.side.unwrap_or_else(|| side_in(&record)), Adviser::new(args.timed(), stop.clone()));
        let (opening, originals) =
            (record.clone(), files::original(&args.input, &record).into_iter().chain(args.book.clone()).collect());
        let mut session =
            Self { args, record, opening, undone: Vec::new(), person, file: None, originals, opponent, adviser, stop };
        session.introduce()?;
        Ok(session)
    }

    fn introduce(&mut self) -> Result<()> {
        // A game that was saved or finished is not an opening to play from again.
        if self.is_over() || self.record.info.names.iter().any(|name| !name.is_empty()) {
            self.opening = Record::new(self.record.start().clone());
        }
        let (position, opponent) = (self.record.end(), self.args.describe(&self.opponent.settings));
        say!("{} in a row, {}, {opponent}. Type a cell such as b2, or help.", position.board().k(), position.rule())?;
        self.record.side_reminder().map_or(Ok(()), |reminder| say!("{reminder}"))?;
        if position.stone_count() > 0 && position.to_move() != self.person && !self.is_over() {
            self.draw(&[])?;
        }
        self.start()
    }

    fn start(&mut self) -> Result<()> {
        (self.undone, self.file) = (Vec::new(), None);
        self.opponent.clear();
        say!("You are {}.", self.person)?;
        self.reply()
    }

    pub fn rematch(&mut self, swaps: bool) -> Result<()> {
        self.record = self.opening.clone();
        self.person = if swaps { self.person.other() } else { self.person };
        self.start()
    }

    /// The side that has won by the other's resignation.
    fn winner_by_resignation(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.record.info.result == formats::result(Some(player), "resign"))
    }

    pub fn is_over(&self) -> bool {
        self.record.end().outcome().is_some() || self.winner_by_resignation().is_some()
    }

    pub fn prompt(&self) -> String {
        if self.is_over() { "rematch, swap, undo, save or quit> ".to_owned() } else { format!("{}> ", self.person) }
    }

    pub fn play(&mut self, cell: Cell) -> Result<()> {
        let position = self.record.end();
        if self.winner_by_resignation().is_some() {
            return say!("The game was resigned: undo takes that back.");
        }
        if let Err(error) = position.check_move(cell) {
            return say!("{error}.");
        }
        if !position.legal_moves().any(|legal| legal == cell) {
            return say!(
                "{cell} is a foul under renju (an overline, two fours or two open threes): choose a cell without #."
            );
        }
        self.push(cell)?;
        self.reply()
    }

    fn push(&mut self, cell: Cell) -> Result<()> {
        self.undone.clear();
        self.record.info.result.clear();
        self.record.play(Some(cell), String::new()).map_err(|cause| anyhow!(cause))
    }

    /// Lets the engine move if it is its turn, and shows how the game stands.
    fn reply(&mut self) -> Result<()> {
        if !self.is_over() && self.record.end().to_move() != self.person {
            let found = self.opponent.search(self.record.end(), &self.args.limits(), &self.stop, |_| {})?;
            if self.stop.is_raised() {
                return Ok(());
            }
            self.push(found.best_move())?;
            let (value, depth, nodes) = (found.score.value(), found.depth, found.nodes);
            let work = self.args.is_textbook().then(|| format!(" (value {value} at depth {depth}, {nodes} nodes)"));
            say!("inarow plays {}{}.", found.best_move(), work.unwrap_or_default())?;
        }
        self.draw(&[])?;
        match self.record.end().outcome().or(self.winner_by_resignation().map(Outcome::Won)) {
            Some(Outcome::Won(winner)) if winner == self.person => say!("You win!"),
            Some(Outcome::Won(_)) => say!("inarow wins."),
            Some(Outcome::Drawn) => say!("A draw."),
            None => Ok(()),
        }
    }

    pub fn resign(&mut self) -> Result<()> {
        self.record.info.result = formats::result(Some(self.person.other()), "resign");
        say!("You resign, and inarow wins.")
    }

    pub fn undo(&mut self) -> Result<()> {
        if self.winner_by_resignation().is_none() {
            let Some(last) = self.record.moves().iter().rposition(|played| played.player == self.person) else {
                return say!("There is nothing to take back.");
            };
            while self.record.moves().len() > last {
                self.undone.extend(self.record.undo());
            }
        }
        self.record.info.result.clear();
        self.reply()
    }

    pub fn redo(&mut self) -> Result<()> {
        if self.undone.is_empty() || self.is_over() {
            return say!("There is nothing to play again.");
        }
        let own = self.undone.pop();
        for played in own.into_iter().chain(self.undone.pop()) {
            self.record.play(played.cell, played.comment).map_err(|cause| anyhow!(cause))?;
        }
        self.reply()
    }

    pub fn list_moves(&self) -> Result<()> {
        let pair = |(number, pair): (usize, &[Move])| {
            format!("{number}. {}", pair.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))
        };
        let pairs: Vec<String> = (1..).zip(self.record.moves().chunks(2)).map(pair).collect();
        if pairs.is_empty() { say!("No move has been made.") } else { say!("{}", pairs.join(" ")) }
    }

    pub fn hint(&mut self) -> Result<()> {
        say!("{}", self.adviser.hint(self.record.end())?)
    }

    pub fn values(&mut self) -> Result<()> {
        let values = self.adviser.values(self.record.end())?;
        self.draw(&values.labels)?;
        say!("{}", values.legend.join("\n"))
    }

    pub fn save(&mut self, name: &str, may_replace: bool) -> Result<()> {
        let name = match files::unquoted(name) {
            "" => self.file.as_deref().unwrap_or("game.sgf").to_owned(),
            name => name.to_owned(),
        };
        let mut record = self.record.clone();
        for player in Player::BOTH {
            let own = &mut record.info.names[player.index()];
            if own.is_empty() || own == PERSON || own == ENGINE {
                *own = if player == self.person { PERSON } else { ENGINE }.to_owned();
            }
        }
        match record.end().outcome() {
            Some(Outcome::Won(winner)) => record.info.result = formats::result(Some(winner), "line"),
            Some(Outcome::Drawn) => record.info.result = formats::result(None, "full"),
            None => {}
        }
        match files::save(&record, &name, may_replace || self.file.as_ref() == Some(&name), &self.originals) {
            Ok(()) => say!("Saved in {}.", self.file.insert(name)),
            Err(error) => say!("{error:#}."),
        }
    }

    pub fn load(&mut self, source: &str) -> Result<()> {
        match files::input(source).and_then(|input| Ok((input.one()?, input))) {
            Ok((record, input)) => {
                self.originals.extend(files::original(&input, &record));
                (self.person, self.opening, self.record) = (side_in(&record), record.clone(), record);
                self.introduce()
            }
            Err(error) => say!("{error:#}."),
        }
    }

    pub fn draw(&self, labels: &[(Cell, String)]) -> Result<()> {
        let last = self.record.moves().last().and_then(|played| played.cell);
        let diagram = Diagram::new(self.record.end()).last_move(last).labels(labels).coloured();
        // This stream drops the colours unless it leads to a terminal.
        Ok(writeln!(anstream::stdout(), "\n{}\n", diagram.lines().join("\n"))?)
    }
}
