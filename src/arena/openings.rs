//! Where games start: the empty board, the lines of a file, or generated balanced positions.

use anyhow::{Context, Result};

use crate::formats;
use crate::game::{History, Position, join_cells};
use crate::storage::checksum;

pub enum OpeningSource {
    Empty,
    /// Checked lines of a file. They are kept as text, which is far smaller than a position.
    Listed(Vec<String>),
    Balanced,
}

impl OpeningSource {
    /// `lines` have been checked against the match's `empty` board; `moves` are played on from each.
    pub fn listing(lines: Vec<String>, moves: &str, empty: &Position) -> Result<Self> {
        let extend = |line: &String| {
            let game = formats::opening(line, empty)?;
            let line = format!("{} moves {} {moves}", game.start(), join_cells(game.moves(), " "));
            formats::opening(&line, empty).map(|_| line).context("--moves")
        };
        Ok(Self::Listed(if moves.is_empty() { lines } else { lines.iter().map(extend).collect::<Result<_, _>>()? }))
    }

    /// Enough to tell, when a match is continued or merged, whether the openings are the same.
    pub fn describe(&self, empty: &Position) -> String {
        match self {
            Self::Empty => "empty board".to_owned(),
            Self::Balanced => "balanced".to_owned(),
            Self::Listed(lines) => {
                let positions = (0..lines.len()).map(|index| self.listed(index, empty).position().to_string());
                format!("{} listed, checksum {}", lines.len(), checksum(positions.flat_map(String::into_bytes)))
            }
        }
    }

    pub fn listed_count(&self) -> usize {
        if let Self::Listed(lines) = self { lines.len() } else { 0 }
    }

    /// `index` is below [`Self::listed_count`].
    pub fn listed(&self, index: usize, empty: &Position) -> History {
        let Self::Listed(lines) = self else { return History::new(empty.clone()) };
        formats::opening(&lines[index], empty).expect("the line was checked")
    }
}
