//! What every format is read into: a position, and any moves that follow it.

use std::collections::BTreeSet;
use std::fmt;

use crate::game::notation::Setup;
use crate::game::{Board, Cell, GameError, Player, Position, Rule};

/// Room for a pass after every stone of the largest board.
pub const MOST_MOVES: usize = 1500;

/// What the user said about a text, apart from it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Given {
    pub board: Option<Board>,
    pub rule: Option<Rule>,
    /// The side to move before any moves.
    pub to_move: Option<Player>,
    /// On the command line, one row of cells is a board of one row.
    pub is_argument: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub player: Player,
    /// `None` is a pass.
    pub cell: Option<Cell>,
    pub comment: String,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.cell.map_or("pass".to_owned(), |cell| cell.to_string()))
    }
}

/// A record's own words. Each may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub title: String,
    /// X's, then O's.
    pub names: [String; 2],
    /// As SGF writes it: `B+`, `W+R`, `0`.
    pub result: String,
    pub comment: String,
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

/// A legal game. A board alone is a game without moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    start: Position,
    moves: Vec<Move>,
    end: Position,
    pub info: Info,
    /// How many of the first moves were an opening that the players were given.
    pub given: usize,
    /// What the text had that this has no place for, such as `variations` or `DT`.
    pub left_out: BTreeSet<String>,
    /// Whether only the stone counts said who moves first.
    pub is_side_assumed: bool,
    /// Where the text could have been read in another way.
    pub warnings: Vec<String>,
}

impl Record {
    pub fn new(start: Position) -> Self {
        let (moves, info, left_out, warnings) = Default::default();
        Self { end: start.clone(), start, moves, info, given: 0, left_out, is_side_assumed: false, warnings }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position after the last move.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// Adds a move, or a pass. An error names the move by its number.
    pub fn play(&mut self, cell: Option<Cell>, comment: String) -> Result<(), String> {
        let number = self.moves.len() + 1;
        if number > MOST_MOVES {
            return Err(too_many_moves());
        }
        if let Some(cell) = cell {
            self.end.check_move(cell).map_err(|error| format!("move {number}: {error}"))?;
        } else if self.end.outcome().is_some() {
            return Err(format!("move {number}: a pass comes after the end of the game: expected no more moves"));
        }
        self.moves.push(Move { player: self.end.to_move(), cell, comment });
        self.end = after(&self.end, cell);
        Ok(())
    }

    /// The position before each move, and then the last.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |position| Some(after(position, moves.next()?.cell)))
    }

    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.end = self.positions().last()?;
        self.given = self.given.min(self.moves.len());
        Some(last)
    }

    /// Why that side moves first.
    pub fn side_reason(&self) -> &'static str {
        match (self.is_side_assumed, self.start.stone_count() % 2) {
            (false, _) if self.end.stone_count() == 0 && self.start.to_move() == Player::X => "X starts",
            (false, _) => "as given",
            (true, _) if !self.moves.is_empty() => "assumed from the stone counts; see --to-move",
            (true, 0) => "assumed, as the stone counts are equal; see --to-move",
            (true, _) => "assumed, as it has fewer stones; see --to-move",
        }
    }

    /// A sentence to go with any conclusion that rests on an assumed side to move.
    pub fn side_reminder(&self) -> Option<String> {
        let (side, when) = (self.start.to_move(), if self.moves.is_empty() { "" } else { " first" });
        self.is_side_assumed.then(|| {
            format!("This assumes that {} is to move{when}; if not, add --to-move {}.", side.capital(), side.other())
        })
    }
}

pub fn too_many_moves() -> String {
    format!("the game is too long: expected at most {MOST_MOVES} moves")
}

/// The position after a legal move, or after a pass in an unfinished game.
pub fn after(position: &Position, cell: Option<Cell>) -> Position {
    let Some(cell) = cell else {
        let other = Some(position.to_move().other());
        return Position::from_stones(position.board(), position.rule(), position.stones(), other)
            .unwrap_or_else(|_| position.clone());
    };
    position.after(cell)
}

/// A game as a text has it, before the rules and the user's flags have judged it.
#[derive(Clone, Debug)]
pub struct Draft {
    pub setup: Setup,
    /// Whether the text gave K, and not only the size.
    pub states_k: bool,
    pub rule: Option<Rule>,
    /// Each with its comment.
    pub moves: Vec<(Option<Cell>, String)>,
    pub given: usize,
    pub info: Info,
    pub left_out: BTreeSet<String>,
    pub warnings: Vec<String>,
}

impl Draft {
    pub fn new(setup: Setup) -> Self {
        let (moves, info, left_out, warnings) = Default::default();
        Self { setup, states_k: false, rule: None, moves, given: 0, info, left_out, warnings }
    }

    pub fn empty(board: Board) -> Self {
        Self::new(Setup::from_rows(board, &[], None))
    }

    pub fn set_k(&mut self, k: usize) -> Result<(), String> {
        let board = self.setup.board;
        self.setup.board = Board::new(board.rows(), board.columns(), Some(k)).map_err(|error| error.to_string())?;
        self.states_k = true;
        Ok(())
    }

    pub fn judge(mut self, given: &Given) -> Result<Record, String> {
        self.obey(given)?;
        let is_side_assumed = self.setup.to_move.is_none() && !self.setup.stones.is_empty();
        let start = self.setup.judge(self.rule.unwrap_or_default()).map_err(|error| match error {
            GameError::SideNeeded { x, o } => {
                format!("with {x} x and {o} o stones the side to move is unclear: add --to-move x or --to-move o")
            }
            error => error.to_string(),
        })?;
        start.check_playable().map_err(|error| error.to_string())?;
        let Self { moves, given, info, left_out, warnings, .. } = self;
        let (given, total) = (given.min(moves.len()), moves.len());
        let mut record = Record { info, given, left_out, is_side_assumed, warnings, ..Record::new(start) };
        for (cell, comment) in moves {
            let is_foul = record.end.mover_can_foul() && cell.is_some_and(|cell| record.end.is_foul(cell));
            record.play(cell, comment)?;
            // People play on when nobody claims a foul, but no position after one can be judged.
            if let (Some(cell), number) = (cell.filter(|_| is_foul), record.moves.len())
                && number < total
            {
                record.warnings.push(format!(
                    "move {number}, {cell}, is a foul, which ends the game: the record goes on to move {total}, and was read only this far"
                ));
                record.given = given.min(number);
                break;
            }
        }
        Ok(record)
    }

    /// The flags overrule the text, though never in silence, and never about the size or who made a move.
    fn obey(&mut self, given: &Given) -> Result<(), String> {
        let own = self.setup.board;
        if let Some(board) = given.board {
            if (board.rows(), board.columns()) != (own.rows(), own.columns()) {
                return Err(format!(
                    "the board is {}x{}: expected {board}, as --board says",
                    own.rows(),
                    own.columns()
                ));
            }
            if self.states_k && board != own {
                self.warnings.push(format!("the text says {} in a row, but --board {board} overrules it", own.k()));
            }
            self.setup.board = board;
        }
        if let Some((own, rule)) = self.rule.zip(given.rule).filter(|(own, rule)| own != rule) {
            self.warnings.push(format!("the text says {own}, but --rule {rule} overrules it"));
        }
        self.rule = given.rule.or(self.rule);
        if let Some((own, side)) = self.setup.to_move.zip(given.to_move).filter(|(own, side)| own != side) {
            if !self.moves.is_empty() {
                return Err(format!("{own} makes the first move of this game: expected {side}, as --to-move says"));
            }
            self.warnings.push(format!("the text says {own} to move, but --to-move {side} overrules it"));
        }
        self.setup.to_move = given.to_move.or(self.setup.to_move);
        Ok(())
    }
}
