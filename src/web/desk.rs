//! The study that this worker holds, and the page's commands to it.

use std::ops::Range;

use anyhow::{Context, Result};
use inarow::{Action, Game};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::files::{self, Import, Remarks};
use crate::game::GameText;
use crate::outline::Outline;
use crate::study::Study;
use crate::view::view;

const NO_STUDY: &str = "no study is open: reload the page";
const OTHER_OPENING: &str = "A game has one opening, so this is a new game. The browser’s Back returns to the other.";

/// One that fails leaves the study as it was.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Command {
    Begin { game: GameText },
    Read(Import),
    Restore { game: Option<GameText>, end: Vec<usize> },
    Judge { rule: String },
    Follow { game: GameText },
    Look,
    Go { at: usize },
    GoToPly { ply: usize },
    Pick { stamp: u32, row: usize, column: usize },
    Switch { by: isize },
    Play { actions: Vec<Action>, shown: usize },
    Visit { moves: Vec<Action>, ply: usize },
    Graft { lines: Vec<Vec<Action>>, remark: String },
    Comment { node: Vec<usize>, text: String },
    Promote,
    Delete,
    TakeBack,
}

#[derive(Default)]
pub struct Desk {
    study: Option<Study>,
    outline: Option<Outline>,
    /// Counts the outlines, so that a click on one that is out of date goes nowhere.
    stamp: u32,
}

impl Desk {
    pub fn game(&self) -> Result<&Game> {
        Ok(&self.study.as_ref().context(NO_STUDY)?.game)
    }

    pub fn tree(&self, rows: Range<usize>, columns: Range<usize>) -> Result<Value> {
        let mut part = self.outline.as_ref().context(NO_STUDY)?.part(self.game()?, rows, columns);
        part["stamp"] = self.stamp.into();
        Ok(part)
    }

    /// `is_free` says that the page is studying, and not playing.
    pub fn obey(&mut self, command: Command, file: &[u8], is_free: bool) -> Result<Value> {
        let (keeps_shape, mut remarks) = (matches!(command, Command::Comment { .. }), Remarks::default());
        let other = self.carry_out(command, file, is_free, &mut remarks)?;
        let is_new = other.is_some();
        self.study = other.or(self.study.take());
        let study = self.study.as_mut().context(NO_STUDY)?;
        let is_edited = std::mem::take(&mut study.is_edited);
        self.outline.take_if(|outline| is_new || is_edited && !keeps_shape || outline.end != study.end);
        let outline = self.outline.get_or_insert_with(|| {
            self.stamp += 1;
            Outline::new(&study.game, study.end)
        });
        let mut view = view(study, is_free);
        view["tree"] = outline.frame(&study.game, study.node);
        Ok(json!({"view": view, "is_new": is_new, "is_edited": is_edited, "remarks": remarks}))
    }

    /// Returns the study that takes this one's place, if any.
    fn carry_out(
        &mut self,
        command: Command,
        file: &[u8],
        is_free: bool,
        remarks: &mut Remarks,
    ) -> Result<Option<Study>> {
        let mut opened = |(game, said)| {
            *remarks = said;
            Study::new(game)
        };
        let study = self.study.as_mut().context(NO_STUDY);
        match command {
            Command::Begin { game } => {
                let (game, at) = game.game()?;
                let mut other = Study::new(game);
                other.go(at);
                return Ok(Some(other));
            }
            Command::Read(import) => return Ok(Some(opened(files::read(&import, file)?))),
            Command::Restore { game, end } => {
                let mut other = opened(files::read_back(file, None)?);
                game.map_or(Ok(()), |game| other.resume(&game, &end))?;
                return Ok(Some(other));
            }
            Command::Judge { rule } => {
                let study = study?;
                let mut other = opened(files::judged_by(&study.game, &rule)?);
                other.shadow(study);
                return Ok(Some(other));
            }
            Command::Follow { game } => return study?.follow(&game),
            Command::Play { actions, shown } => {
                let other = study?.play(&actions, shown.min(actions.len()), is_free)?;
                remarks.warnings.extend(other.is_some().then(|| OTHER_OPENING.to_owned()));
                return Ok(other);
            }
            Command::Look => {}
            Command::Go { at } => study?.go(at),
            Command::GoToPly { ply } => study?.go_to_ply(ply),
            Command::Pick { stamp, row, column } => {
                let outline = self.outline.as_ref().filter(|_| stamp == self.stamp);
                if let Some(node) = outline.and_then(|outline| outline.node(row, column)) {
                    study?.select(node);
                }
            }
            Command::Switch { by } => study?.switch(by),
            Command::Visit { moves, ply } => study?.visit(&moves, ply)?,
            Command::Graft { lines, remark } => study?.graft(&lines, &remark)?,
            Command::Comment { node, text } => study?.comment(&node, text)?,
            Command::Promote => study?.promote(),
            Command::Delete => study?.delete(),
            Command::TakeBack => study?.take_back(),
        }
        Ok(None)
    }
}
