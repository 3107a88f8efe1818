//! What `inarow solve` prints: text, JSON or SGF.

use std::collections::BTreeSet;

use anyhow::Result;
use serde_json::json;

use crate::cli::advice;
use crate::cli::shared::say;
use crate::cli::verify::caveat;
use crate::formats::{Record, write_sgf};
use crate::game::{Cell, Diagram, Game, Position, Verdict, join_cells, no_pass_caveat};
use crate::proof::{Solution, Variations};
use crate::words::Named;

const JSON_VERSION: u32 = 1;
/// Viewers grow slow on larger trees, and nobody reads them.
const MOST_SGF_MOVES: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SolutionFormat {
    Text,
    Json,
    Sgf,
}

impl Named for SolutionFormat {
    const VALUES: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Text, "text", "the board, the main line and the result"),
        (Self::Json, "json", "the same, for programs"),
        (Self::Sgf, "sgf", "the solution as a tree, with the defences that matter"),
    ];
}

impl SolutionFormat {
    /// The size of the solution that it shows; the main line is always whole.
    pub fn most_moves(self) -> usize {
        if self == Self::Sgf { MOST_SGF_MOVES } else { 0 }
    }
}

/// What is known of each move.
pub type Map = Vec<(Cell, Solution)>;

pub struct Report<'a> {
    pub record: &'a Record,
    pub verdict: Option<Verdict>,
    /// There is none for a finished game.
    pub found: Option<Solution>,
    pub variations: Option<Variations>,
    pub map: Option<Map>,
}

impl Report<'_> {
    pub fn print(&self, format: SolutionFormat) -> Result<()> {
        match format {
            SolutionFormat::Text => self.print_text(),
            SolutionFormat::Json => say!("{}", self.json()),
            SolutionFormat::Sgf => say!("{}", self.sgf().trim_end()),
        }
    }

    fn main_line(&self) -> Option<Vec<Cell>> {
        self.variations.as_ref().map(Variations::main_line)
    }

    fn print_text(&self) -> Result<()> {
        let position = self.record.game.end();
        if let Some(map) = &self.map {
            draw(position, map)?;
            say!("After each move of {}: W it wins, D it draws, L it loses, ? unknown", position.to_move())?;
            for rests in [Some(true), None] {
                let cells = cells_with(map, |other| other == rests);
                if let Some(caveat) = no_pass_caveat(rests).filter(|_| !cells.is_empty()) {
                    say!("After {} the result {caveat}", join_cells(&cells, " "))?;
                }
            }
        }
        if let Some(line) = self.main_line() {
            say!("Main line: {}", join_cells(&line, " "))?;
        }
        say!("{}{}", self.conclusion(), reminder(self.record))
    }

    /// For a finished game, whether it ended in a foul that X could not avoid.
    fn rests_on_no_pass(&self) -> Option<bool> {
        let before_last = || self.record.game.positions().nth(self.record.game.moves().len().checked_sub(1)?);
        self.found.map_or_else(
            || Some(before_last().is_some_and(|position| position.is_out_of_moves())),
            |found| found.rests_on_no_pass,
        )
    }

    fn conclusion(&self) -> String {
        self.result() + &caveat("result", self.rests_on_no_pass())
    }

    fn result(&self) -> String {
        let (mover, result) = (self.record.game.end().to_move(), word(self.verdict));
        let Some(found) = self.found else { return format!("{result} for {mover}: the game is over") };
        let cost = format!("{} nodes, {:.3} s", found.nodes, found.elapsed.as_secs_f64());
        match self.verdict {
            Some(_) => format!("{result} for {mover}, move {}, {cost}", found.best_move),
            None if found.at_most == Verdict::Draw => format!("{result} for {mover}, who cannot win; {cost}"),
            None => format!("{result} for {mover}; {cost}"),
        }
    }

    fn sgf(&self) -> String {
        let is_cut_short = self.variations.as_ref().is_some_and(|tree| tree.is_cut_short);
        let note = is_cut_short.then(|| format!(". Variations after the first {MOST_SGF_MOVES} moves are left out"));
        let comment = self.conclusion() + &note.unwrap_or_default() + &reminder(self.record);
        let mut puzzle = self
            .variations
            .as_ref()
            .map_or_else(|| Game::new(self.record.game.end().clone()), |tree| tree.game.clone());
        puzzle.info.title.clone_from(&self.record.game.info.title);
        puzzle.notes_mut(Game::ROOT).comment = comment;
        write_sgf(&puzzle)
    }

    fn json(&self) -> serde_json::Value {
        let Self { record, verdict, found, .. } = *self;
        let entry = |(cell, found): &(Cell, Solution)| (cell.to_string(), json!(word(found.verdict())));
        json!({
            "version": JSON_VERSION,
            "position": record.game.end().to_string(),
            "rule": record.game.end().rule(),
            "to_move": record.game.end().to_move(),
            "to_move_assumed": record.is_side_assumed,
            "result": word(verdict),
            "at_least": word(found.map(|found| found.at_least).or(verdict)),
            "at_most": word(found.map(|found| found.at_most).or(verdict)),
            "rests_on_no_pass": self.rests_on_no_pass(),
            "move": found.filter(|_| verdict.is_some()).map(|found| found.best_move),
            "line": self.main_line(),
            "nodes": found.map_or(0, |found| found.nodes),
            "seconds": found.map_or(0.0, |found| found.elapsed.as_secs_f64()),
            "map": self.map.as_ref().map(|map| map.iter().map(entry).collect::<serde_json::Map<_, _>>()),
            "map_rests_on_no_pass": self.map.as_ref().map(|map| cells_with(map, |rests| rests != Some(false))),
        })
    }
}

fn word(verdict: Option<Verdict>) -> String {
    verdict.map_or("unknown".to_owned(), |verdict| verdict.to_string())
}

fn cells_with(map: &Map, is_wanted: impl Fn(Option<bool>) -> bool) -> Vec<Cell> {
    let cells = map.iter().filter(|(_, found)| is_wanted(found.rests_on_no_pass)).map(|&(cell, _)| cell);
    // A move may be its own mirror image.
    BTreeSet::from_iter(cells).into_iter().collect()
}

pub fn draw(position: &Position, map: &Map) -> Result<()> {
    let label =
        |verdict: Option<Verdict>| verdict.map_or("?".to_owned(), |verdict| verdict.to_string()[..1].to_uppercase());
    let labels: Vec<(Cell, String)> = map.iter().map(|(cell, found)| (*cell, label(found.verdict()))).collect();
    say!("{}", Diagram::new(position).labels(&labels).lines().join("\n"))?;
    say!("{} in a row, {}: {} to move", position.board().k(), position.rule(), position.to_move())
}

pub fn reminder(record: &Record) -> String {
    advice::side_reminder(record).map(|reminder| format!(". {reminder}")).unwrap_or_default()
}
