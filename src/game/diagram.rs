//! A board drawn for people, with coordinates.

use anstyle::{AnsiColor, Style};

use super::{Cell, Outcome, Player, Position};

pub struct Diagram<'a> {
    position: &'a Position,
    last_move: Option<Cell>,
    coloured: bool,
    labels: &'a [(Cell, String)],
}

impl<'a> Diagram<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self { position, last_move: None, coloured: false, labels: &[] }
    }

    /// Puts this move in round brackets.
    pub fn last_move(self, last_move: Option<Cell>) -> Self {
        Self { last_move, ..self }
    }

    #[cfg(feature = "cli")]
    pub fn coloured(self) -> Self {
        Self { coloured: true, ..self }
    }

    /// Writes a short text on each of these empty cells.
    pub fn labels(self, labels: &'a [(Cell, String)]) -> Self {
        Self { labels, ..self }
    }

    /// The rows from the top, then the column letters. A winning line is in square brackets.
    pub fn lines(&self) -> Vec<String> {
        let board = self.position.board();
        let width = self.labels.iter().map(|(_, text)| text.chars().count()).max().unwrap_or(1);
        let winning = match self.position.outcome() {
            Some(Outcome::Won(player)) => self.position.winning_line(player).unwrap_or_default(),
            _ => Vec::new(),
        };
        let row = |row: usize| {
            let cells = (0..board.columns()).map(|column| self.cell(Cell::new(column, row), width, &winning));
            format!("{:>3} {}", row + 1, cells.collect::<String>())
        };
        let letters: String = ('a'..='z').take(board.columns()).map(|letter| format!(" {letter:^width$} ")).collect();
        let lines = (0..board.rows()).rev().map(row).chain([format!("    {letters}")]);
        lines.map(|line| line.trim_end().to_owned()).collect()
    }

    fn cell(&self, cell: Cell, width: usize, winning: &[Cell]) -> String {
        let label = self.labels.iter().find(|(labelled, _)| *labelled == cell);
        let (text, style) = match (self.position.stone(cell), label) {
            (Some(Player::X), _) => ("x", AnsiColor::Red.on_default().bold()),
            (Some(Player::O), _) => ("o", AnsiColor::Cyan.on_default().bold()),
            (None, Some((_, text))) => (text.as_str(), Style::new()),
            (None, None) if self.position.mover_can_foul() && self.position.is_foul(cell) => {
                ("#", AnsiColor::Yellow.on_default())
            }
            (None, None) => (".", Style::new()),
        };
        let (open, close, style) = if winning.contains(&cell) {
            ('[', ']', style.invert())
        } else if self.last_move == Some(cell) {
            ('(', ')', style)
        } else {
            (' ', ' ', style)
        };
        let style = if self.coloured { style } else { Style::new() };
        format!("{open}{style}{text:^width$}{style:#}{close}")
    }
}

impl Position {
    /// The board drawn as lines of text, with coordinates.
    pub fn diagram(&self) -> String {
        Diagram::new(self).lines().join("\n")
    }
}
