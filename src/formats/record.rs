//! What a reader gives: a game, and how sure the reading is.

use super::{Advice, Encoding, Warning};
use crate::game::{Board, Game, OpeningRule, Player, Rule};

/// What the user said about a text, apart from it. It fills in what the text leaves open.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Given {
    /// A text of another size is an error; another K is overruled, with a warning.
    pub board: Option<Board>,
    /// It overrules the text, with a warning.
    pub rule: Option<Rule>,
    /// It overrules the text. Unless something else names the rule for lines, that is the usual one with this.
    pub opening: Option<OpeningRule>,
    /// The side to move before any moves.
    pub to_move: Option<Player>,
    /// For text that names no character set of its own, or the wrong one. The default is UTF-8.
    pub encoding: Option<Encoding>,
    /// Whether the text was typed on one line. One row of cells is then a board of one row, and no flattened square.
    pub is_argument: bool,
}

/// A game as it was read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The game itself.
    pub game: Game,
    /// Whether only the stone counts said who moves first.
    pub is_side_assumed: bool,
    /// Where the text could have been read in another way.
    pub warnings: Vec<Warning>,
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { game, is_side_assumed: false, warnings: Vec::new() }
    }
}

impl Record {
    /// Why that side moves first.
    pub fn side_reason(&self) -> &'static str {
        let start = self.game.start();
        match (self.is_side_assumed, start.stone_count() % 2) {
            (false, _) if self.game.end().stone_count() == 0 && start.to_move() == Player::X => "X starts",
            (false, _) => "as given",
            (true, _) if self.game.end() != start => "assumed from the stone counts",
            (true, 0) => "assumed, as the stone counts are equal",
            (true, _) => "assumed, as it has fewer stones",
        }
    }

    /// To go with any conclusion that rests on an assumed side to move.
    pub fn side_reminder(&self) -> Option<Warning> {
        let (side, when) = (self.game.start().to_move(), if self.game.moves().is_empty() { "" } else { " first" });
        let text = format!("This assumes that {} is to move{when}", side.capital());
        self.is_side_assumed.then(|| Warning::new(text, Advice::ToMove(Some(side.other()))))
    }
}

/// A result as SGF writes it. `reason` is the word that a match file has for it.
pub fn result(winner: Option<Player>, reason: &str) -> String {
    let how = match reason {
        "line" | "full" | "foul" => "",
        "resign" => "R",
        "time" => "T",
        _ => "F",
    };
    winner.map_or("0".to_owned(), |winner| format!("{}+{how}", ['B', 'W'][winner.index()]))
}
