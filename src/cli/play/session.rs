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
use crate::game::{Action, Cell, Diagram, Game, Move, Opening, Outcome, Player, Seat, Stage, join_actions};
use crate::searcher::Searcher;

/// The names in a saved game, by which it gives each side back when it is loaded.
const PERSON: &str = "Player";
const ENGINE: &str = "inarow";

pub struct Sitting<'a> {
    args: &'a Args,
    game: Game,
    /// Where a rematch starts.
    origin: Game,
    /// The game as it was before moves were taken back, and how many actions it had before each undo.
    undone: Option<(Game, Vec<usize>)>,
    seat: Seat,
    /// Where this game was last saved.
    file: Option<String>,
    /// The files that were read, and must not be written.
    originals: Vec<PathBuf>,
    opponent: Searcher,
    adviser: Adviser,
    stop: StopSignal,
}

/// The side that a game saved here left to the person, or else the one to act.
fn seat_in(game: &Game) -> Seat {
    let engine = Player::BOTH.map(|player| game.info.names[player.index()] == ENGINE);
    match engine {
        [true, false] => game.seat(Player::O),
        [false, true] => game.seat(Player::X),
        _ => game.actor(),
    }
}

impl<'a> Sitting<'a> {
    pub fn begin(args: &'a Args, record: Record, stop: StopSignal) -> Result<Self> {
        let (reminder, game) = (advice::side_reminder(&record), record.game);
        let mut opponent = Searcher::new(args.settings(game.start())?);
        opponent.reseed(args.seed);
        let (seat, adviser) = (
            args.side.map_or_else(|| seat_in(&game), |side| game.seat(side)),
            Adviser::new(args.timed(), stop.clone()),
        );
        let (origin, originals) =
            (game.clone(), files::original(&args.input, &game).into_iter().chain(args.book.clone()).collect());
        let mut session =
            Self { args, game, origin, undone: None, seat, file: None, originals, opponent, adviser, stop };
        session.introduce(reminder)?;
        Ok(session)
    }

    fn introduce(&mut self, reminder: Option<String>) -> Result<()> {
        // A game that was saved or finished is not an opening to play from again.
        if self.is_over() || self.game.info.names.iter().any(|name| !name.is_empty()) {
            let opening = self.game.opening().map(|opening| Game::from(&opening.at(0)));
            self.origin = opening.unwrap_or_else(|| Game::new(self.game.start().clone()));
        }
        let (position, opponent) = (self.game.end(), self.args.describe(&self.opponent.settings));
        let opening = self.game.opening().map(|opening| format!(", {}", opening.rule())).unwrap_or_default();
        say!(
            "{} in a row, {}{opening}, {opponent}. Type a cell such as b2, or help.",
            position.board().k(),
            position.rule()
        )?;
        let rule = self.game.opening_rule();
        if self.game.opening().is_none() && position.stone_count() < rule.most_stones() {
            say!("The decisions under {rule} are not all known, so play is free from here.")?;
        }
        reminder.map_or(Ok(()), |reminder| say!("{reminder}"))?;
        if position.stone_count() > 0 && self.game.actor() != self.seat && !self.is_over() {
            self.draw(&[])?;
        }
        self.start()
    }

    fn start(&mut self) -> Result<()> {
        (self.undone, self.file) = (None, None);
        self.opponent.clear();
        say!("You are {}{}.", self.person(), if self.is_in_opening() { " for now" } else { "" })?;
        self.reply()
    }

    pub fn rematch(&mut self, swaps: bool) -> Result<()> {
        self.game = self.origin.clone();
        self.seat = if swaps { self.seat.other() } else { self.seat };
        self.start()
    }

    /// The colour that the person holds now.
    fn person(&self) -> Player {
        if self.game.seat(Player::X) == self.seat { Player::X } else { Player::O }
    }

    /// The opening, until play is free.
    fn opening(&self) -> Option<Opening> {
        self.game.opening().filter(|opening| !opening.is_over() && !self.is_over())
    }

    pub fn is_in_opening(&self) -> bool {
        self.opening().is_some()
    }

    /// Says what the opening rule wants of the person, if anything.
    pub fn ask(&self) -> Result<()> {
        self.opening().and_then(|opening| opening.prompt()).map_or(Ok(()), |prompt| say!("Now {prompt}."))
    }

    /// The side that has won by the other's resignation.
    fn winner_by_resignation(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.game.info.result == formats::result(Some(player), "resign"))
    }

    pub fn is_over(&self) -> bool {
        self.game.end().outcome().is_some() || self.winner_by_resignation().is_some()
    }

    pub fn prompt(&self) -> String {
        if self.is_over() { "rematch, swap, undo, save or quit> ".to_owned() } else { format!("{}> ", self.person()) }
    }

    pub fn play(&mut self, action: Action) -> Result<()> {
        let position = self.game.end();
        if self.winner_by_resignation().is_some() {
            return say!("The game was resigned: undo takes that back.");
        }
        let is_foul = |cell| position.check_move(cell).is_ok() && !position.legal_moves().any(|legal| legal == cell);
        if action.cell().is_some_and(is_foul) {
            return say!(
                "{action} is a foul under renju (an overline, two fours or two open threes): choose a cell without #."
            );
        }
        match self.push(action) {
            Ok(()) if action == Action::Swap => say!("You are now {}.", self.person()).and_then(|()| self.reply()),
            Ok(()) => self.reply(),
            Err(error) => say!("{error}."),
        }
    }

    fn push(&mut self, action: Action) -> Result<()> {
        self.game.act(action)?;
        self.undone = None;
        self.game.info.result.clear();
        Ok(())
    }

    /// The engine's next action, and how to tell it.
    fn think(&mut self) -> Result<(Action, String)> {
        let (limits, person) = (self.args.limits(), self.person());
        let Some(opening) = self.opening() else {
            let found = self.opponent.search(self.game.end(), &limits, &self.stop, |_| {})?;
            let (value, depth, nodes) = (found.score.value(), found.depth, found.nodes);
            let work = self.args.is_textbook().then(|| format!(" (value {value} at depth {depth}, {nodes} nodes)"));
            return Ok((found.best_move().into(), format!("plays {}{}", found.best_move(), work.unwrap_or_default())));
        };
        let action = self.opponent.decide(&opening, &limits, &self.stop, |_| {})?.action();
        let told = match (action, opening.stage()) {
            (Action::Swap, _) => format!("swaps: you are now {}", person.other()),
            (Action::Keep, _) => format!("keeps its colour: you stay {person}"),
            (Action::Add, _) => "will add two stones".to_owned(),
            (Action::Offer(count), _) => format!("sets the number of fifth moves to offer at {count}"),
            (_, Some(Stage::Offers)) => format!("offers {action}"),
            (_, Some(Stage::Pick)) => format!("chooses your offer {action}"),
            _ => format!("plays {action}"),
        };
        Ok((action, told))
    }

    /// Lets the engine act while it is its turn, and shows how the game stands.
    fn reply(&mut self) -> Result<()> {
        while !self.is_over() && self.game.actor() != self.seat {
            let (action, told) = self.think()?;
            if self.stop.is_raised() {
                return Ok(());
            }
            self.push(action)?;
            say!("inarow {told}.")?;
        }
        self.draw(&[])?;
        match self.game.end().outcome().or(self.winner_by_resignation().map(Outcome::Won)) {
            Some(Outcome::Won(winner)) if winner == self.person() => say!("You win!"),
            Some(Outcome::Won(_)) => say!("inarow wins."),
            Some(Outcome::Drawn) => say!("A draw."),
            None => self.ask(),
        }
    }

    pub fn resign(&mut self) -> Result<()> {
        self.game.info.result = formats::result(Some(self.person().other()), "resign");
        say!("You resign, and inarow wins.")
    }

    pub fn undo(&mut self) -> Result<()> {
        if self.winner_by_resignation().is_none() {
            let actions = self.game.actions();
            let Some(before) = actions.iter().rposition(|&(seat, _)| seat == self.seat) else {
                return say!("There is nothing to take back.");
            };
            self.undone.get_or_insert_with(|| (self.game.clone(), Vec::new())).1.push(actions.len());
            self.game.truncate(before);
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
        self.game.truncate(end);
        // The result is that of the whole game.
        if end != whole.actions().len() {
            self.game.info.result.clear();
        }
        self.reply()
    }

    pub fn list_moves(&self) -> Result<()> {
        let pair = |(number, pair): (usize, &[Move])| {
            format!("{number}. {}", pair.iter().map(|played| played.action.to_string()).collect::<Vec<_>>().join(" "))
        };
        let pairs: Vec<String> = (1..).zip(self.game.moves().chunks(2)).map(pair).collect();
        if let Some(opening) = self.game.opening().filter(|opening| !opening.actions().is_empty()) {
            say!("Opening under {}: {}", opening.rule(), join_actions(opening.actions()))?;
        }
        if pairs.is_empty() { say!("No move has been made.") } else { say!("{}", pairs.join(" ")) }
    }

    pub fn hint(&mut self) -> Result<()> {
        match self.opening() {
            Some(opening) => say!("{}", self.adviser.opening_hint(&opening)?),
            None => say!("{}", self.adviser.hint(self.game.end())?),
        }
    }

    pub fn values(&mut self) -> Result<()> {
        if self.is_in_opening() {
            return say!("Moves have values once the opening is over. Until then, try hint.");
        }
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
                *own = if player == self.person() { PERSON } else { ENGINE }.to_owned();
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
                    "Saved in {}, without the comments, variations and opening rule, for which .psq has no place.",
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
                (self.seat, self.origin, self.game) = (seat_in(&game), game.clone(), game);
                self.introduce(reminder)
            }
            Err(error) => say!("{error:#}."),
        }
    }

    pub fn draw(&self, labels: &[(Cell, String)]) -> Result<()> {
        let last = self.game.moves().last().and_then(|played| played.action.cell());
        let labels = [labels, &self.opening().map(|opening| opening.offer_labels()).unwrap_or_default()].concat();
        let diagram = Diagram::new(self.game.end()).last_move(last).labels(&labels).coloured();
        // This stream drops the colours unless it leads to a terminal.
        Ok(writeln!(anstream::stdout(), "\n{}\n", diagram.lines().join("\n"))?)
    }
}
