//! The game in progress, and what each command does to it.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::advice::Adviser;
use super::args::Args;
use super::files;
use crate::cli::advice;
use crate::cli::shared::say;
use crate::control::StopSignal;
use crate::formats::{self, Record};
use crate::game::{Cell, Diagram, Game, Move, NodeId, Outcome, Player};
use crate::searcher::Searcher;

/// The names in a saved game, by which it gives each side back when it is loaded.
const PERSON: &str = "Player";
const ENGINE: &str = "inarow";

pub struct Sitting<'a> {
    args: &'a Args,
    game: Game,
    /// Where a rematch starts.
    opening: Game,
    /// The game as it was before moves were taken back, and where it ended before each undo.
    undone: Option<(Game, Vec<NodeId>)>,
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
fn side_in(game: &Game) -> Player {
    let engine = Player::BOTH.map(|player| game.info.names[player.index()] == ENGINE);
    match engine {
        [true, false] => Player::O,
        [false, true] => Player::X,
        _ => game.end().to_move(),
    }
}

impl<'a> Sitting<'a> {
    pub fn begin(args: &'a Args, record: Record, stop: StopSignal) -> Result<Self> {
        let (reminder, game) = (advice::side_reminder(&record), record.game);
        let mut opponent = Searcher::new(args.settings(game.start())?);
        opponent.reseed(args.seed);
        let (person, adviser) = (args.side.unwrap_or_else(|| side_in(&game)), Adviser::new(args.timed(), stop.clone()));
        let (opening, originals) =
            (game.clone(), files::original(&args.input, &game).into_iter().chain(args.book.clone()).collect());
        let mut session =
            Self { args, game, opening, undone: None, person, file: None, originals, opponent, adviser, stop };
        session.introduce(reminder)?;
        Ok(session)
    }

    fn introduce(&mut self, reminder: Option<String>) -> Result<()> {
        // A game that was saved or finished is not an opening to play from again.
        if self.is_over() || self.game.info.names.iter().any(|name| !name.is_empty()) {
            self.opening = Game::new(self.game.start().clone());
        }
        let (position, opponent) = (self.game.end(), self.args.describe(&self.opponent.settings));
        say!("{} in a row, {}, {opponent}. Type a cell such as b2, or help.", position.board().k(), position.rule())?;
        reminder.map_or(Ok(()), |reminder| say!("{reminder}"))?;
        if position.stone_count() > 0 && position.to_move() != self.person && !self.is_over() {
            self.draw(&[])?;
        }
        self.start()
    }

    fn start(&mut self) -> Result<()> {
        (self.undone, self.file) = (None, None);
        self.opponent.clear();
        say!("You are {}.", self.person)?;
        self.reply()
    }

    pub fn rematch(&mut self, swaps: bool) -> Result<()> {
        self.game = self.opening.clone();
        self.person = if swaps { self.person.other() } else { self.person };
        self.start()
    }

    /// The side that has won by the other's resignation.
    fn winner_by_resignation(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.game.info.result == formats::result(Some(player), "resign"))
    }

    pub fn is_over(&self) -> bool {
        self.game.end().outcome().is_some() || self.winner_by_resignation().is_some()
    }

    pub fn prompt(&self) -> String {
        if self.is_over() { "rematch, swap, undo, save or quit> ".to_owned() } else { format!("{}> ", self.person) }
    }

    pub fn play(&mut self, cell: Cell) -> Result<()> {
        let position = self.game.end();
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
        self.undone = None;
        self.game.info.result.clear();
        Ok(self.game.play(cell.into()).map(drop)?)
    }

    /// Lets the engine move if it is its turn, and shows how the game stands.
    fn reply(&mut self) -> Result<()> {
        if !self.is_over() && self.game.end().to_move() != self.person {
            let found = self.opponent.search(self.game.end(), &self.args.limits(), &self.stop, |_| {})?;
            if self.stop.is_raised() {
                return Ok(());
            }
            self.push(found.best_move())?;
            let (value, depth, nodes) = (found.score.value(), found.depth, found.nodes);
            let work = self.args.is_textbook().then(|| format!(" (value {value} at depth {depth}, {nodes} nodes)"));
            say!("inarow plays {}{}.", found.best_move(), work.unwrap_or_default())?;
        }
        self.draw(&[])?;
        match self.game.end().outcome().or(self.winner_by_resignation().map(Outcome::Won)) {
            Some(Outcome::Won(winner)) if winner == self.person => say!("You win!"),
            Some(Outcome::Won(_)) => say!("inarow wins."),
            Some(Outcome::Drawn) => say!("A draw."),
            None => Ok(()),
        }
    }

    pub fn resign(&mut self) -> Result<()> {
        self.game.info.result = formats::result(Some(self.person.other()), "resign");
        say!("You resign, and inarow wins.")
    }

    pub fn undo(&mut self) -> Result<()> {
        if self.winner_by_resignation().is_none() {
            let own = self.game.moves().into_iter().rfind(|played| played.player == self.person);
            let Some(before) = own.and_then(|played| self.game.parent(played.node)) else {
                return say!("There is nothing to take back.");
            };
            self.undone.get_or_insert_with(|| (self.game.clone(), Vec::new())).1.push(self.game.last());
            self.game.cut(before);
        }
        self.game.info.result.clear();
        self.reply()
    }

    pub fn redo(&mut self) -> Result<()> {
        let is_over = self.is_over();
        let Some((whole, end)) =
            self.undone.as_mut().filter(|_| !is_over).and_then(|(whole, ends)| Some((whole, ends.pop()?)))
        else {
            return say!("There is nothing to play again.");
        };
        self.game = whole.clone();
        self.game.cut(end);
        // The result is that of the whole game.
        if end != whole.last() {
            self.game.info.result.clear();
        }
        self.reply()
    }

    pub fn list_moves(&self) -> Result<()> {
        let pair = |(number, pair): (usize, &[Move])| {
            format!("{number}. {}", pair.iter().map(|played| played.action.to_string()).collect::<Vec<_>>().join(" "))
        };
        let pairs: Vec<String> = (1..).zip(self.game.moves().chunks(2)).map(pair).collect();
        if pairs.is_empty() { say!("No move has been made.") } else { say!("{}", pairs.join(" ")) }
    }

    pub fn hint(&mut self) -> Result<()> {
        say!("{}", self.adviser.hint(self.game.end())?)
    }

    pub fn values(&mut self) -> Result<()> {
        let values = self.adviser.values(self.game.end())?;
        self.draw(&values.labels)?;
        say!("{}", values.legend.join("\n"))
    }

    pub fn save(&mut self, name: &str, may_replace: bool) -> Result<()> {
        let name = match files::unquoted(name) {
            "" => self.file.as_deref().unwrap_or("game.sgf").to_owned(),
            name => name.to_owned(),
        };
        let mut game = self.game.clone();
        for player in Player::BOTH {
            let own = &mut game.info.names[player.index()];
            if own.is_empty() || own == PERSON || own == ENGINE {
                *own = if player == self.person { PERSON } else { ENGINE }.to_owned();
            }
        }
        match game.end().outcome() {
            Some(Outcome::Won(winner)) => game.info.result = formats::result(Some(winner), "line"),
            Some(Outcome::Drawn) => game.info.result = formats::result(None, "full"),
            None => {}
        }
        match files::save(&game, &name, may_replace || self.file.as_ref() == Some(&name), &self.originals) {
            Ok(()) if files::is_psq(name.as_ref()) && !formats::fits_psq(&game) => {
                say!(
                    "Saved in {}, without the comments and variations, for which .psq has no place.",
                    self.file.insert(name)
                )
            }
            Ok(()) => say!("Saved in {}.", self.file.insert(name)),
            Err(error) => say!("{error:#}."),
        }
    }

    pub fn load(&mut self, source: &str) -> Result<()> {
        match files::input(source).and_then(|input| Ok((input.one()?, input))) {
            Ok((record, input)) => {
                self.originals.extend(files::original(&input, &record.game));
                let (reminder, game) = (advice::side_reminder(&record), record.game);
                (self.person, self.opening, self.game) = (side_in(&game), game.clone(), game);
                self.introduce(reminder)
            }
            Err(error) => say!("{error:#}."),
        }
    }

    pub fn draw(&self, labels: &[(Cell, String)]) -> Result<()> {
        let last = self.game.moves().last().and_then(|played| played.action.cell());
        let diagram = Diagram::new(self.game.end()).last_move(last).labels(labels).coloured();
        // This stream drops the colours unless it leads to a terminal.
        Ok(writeln!(anstream::stdout(), "\n{}\n", diagram.lines().join("\n"))?)
    }
}
