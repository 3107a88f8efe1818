//! Writes games in any format that we write, and keeps count of what that has no place for.

use std::collections::{BTreeMap, BTreeSet};

use super::renlib::Library;
use super::{Encoding, Warning, WriteError, moves, pos, psq, sgf};
use crate::game::{Action, Game, Player, Rule};
use crate::words::{Named, Quoted};

const MOST_PROPERTIES_NAMED: usize = 12;

/// A format that games can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordFormat {
    /// Holds everything, in UTF-8.
    Sgf,
    /// RenLib's library: the variations, comments and labels of any number of games on 15x15, as one tree.
    Lib,
    /// Piskvork's: the main line, the names and the result.
    Psq,
    /// The main line of one game on 15x15.
    Pos,
    /// Each game's main line as a line of cells.
    Moves,
}

impl Named for RecordFormat {
    const VALUES: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Sgf, "sgf", "everything"),
        (Self::Lib, "lib", "one RenLib library, with variations, comments and labels"),
        (Self::Psq, "psq", "the main line, names and result, for Piskvork"),
        (Self::Pos, "pos", "the main line of one game"),
        (Self::Moves, "moves", "a game to a line"),
    ];
}

impl RecordFormat {
    fn title(self) -> &'static str {
        ["SGF", ".lib", ".psq", ".pos", "a move list"][self as usize]
    }
}

/// Makes one file of any number of games.
///
/// ```
/// use inarow::{Converter, Encoding, Given, RecordFormat, records};
///
/// let game = records(&b"(;SZ[15]PB[Ann];B[hh]C[centre](;W[hg])(;W[ig]))"[..], Given::default())?.next().unwrap()?.game;
/// let mut converter = Converter::new(RecordFormat::Lib, Encoding::default());
/// converter.add(&game)?;
/// let (bytes, left_out) = converter.finish()?;
/// assert!(bytes.starts_with(b"\xffRenLib"));
/// assert_eq!(left_out.unwrap().to_string(), ".lib has no place for these, which were left out: players' names (1)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Converter {
    format: RecordFormat,
    encoding: Encoding,
    games: usize,
    bytes: Vec<u8>,
    library: Library,
    left_out: LeftOut,
}

impl Converter {
    /// `encoding` is for the text of `.lib` and `.psq`, which cannot name theirs.
    pub fn new(format: RecordFormat, encoding: Encoding) -> Self {
        let (games, bytes, library, left_out) = Default::default();
        Self { format, encoding, games, bytes, library, left_out }
    }

    /// Adds a game, or changes nothing and says why the format cannot hold it.
    pub fn add(&mut self, game: &Game) -> Result<(), WriteError> {
        use RecordFormat::*;
        let (start, board, title) = (game.start(), game.start().board(), self.format.title());
        let actions: Vec<Action> = game.moves().iter().map(|played| played.action).collect();
        match self.format {
            Lib | Pos if (board.rows(), board.columns(), board.k()) != (15, 15, 5) => {
                return Err(WriteError::Beyond(title, "a board other than 15x15 with five in a row"));
            }
            Pos | Moves if start.stone_count() > 0 || start.to_move() != Player::X => {
                return Err(WriteError::Beyond(title, "set-up stones or a first move by O"));
            }
            Pos if self.games > 0 => return Err(WriteError::Beyond(title, "more than one game")),
            Sgf if self.bytes.is_empty() => self.bytes = sgf::write(game).into_bytes(),
            Sgf => self.bytes.extend(sgf::write(game).bytes()),
            Lib => self.library.add(game, &mut self.left_out),
            Psq => self.bytes.extend(encoded(&psq::write(game)?, self.encoding)?),
            Pos => self.bytes = pos::write(board, &actions)?,
            Moves => {
                self.bytes.extend((actions.iter().map(Action::to_string).collect::<Vec<_>>().join(" ") + "\n").bytes());
                self.left_out.count("the board's size", usize::from(moves::usual_board(&actions) != Ok(board)));
            }
        }
        if matches!(self.format, Psq | Pos | Moves) {
            self.left_out.all_but_the_main_line(game);
        }
        if matches!(self.format, Lib | Pos | Moves) {
            self.left_out
                .count("players' names", game.info.names.iter().filter(|name| !name.trim().is_empty()).count());
            self.left_out.count("results", usize::from(!game.info.result.is_empty()));
            self.left_out.count("the rule", usize::from(start.rule() != Rule::default()));
        }
        self.left_out.count("titles", usize::from(self.format != Sgf && !game.info.title.trim().is_empty()));
        self.games += 1;
        Ok(())
    }

    /// The part of the file that is ready, so that memory need not grow with it.
    #[cfg(feature = "cli")]
    pub(crate) fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }

    /// The file, and what had to be left out of it.
    pub fn finish(self) -> Result<(Vec<u8>, Option<Warning>), WriteError> {
        let bytes = if self.format == RecordFormat::Lib { self.library.bytes(self.encoding)? } else { self.bytes };
        Ok((bytes, self.left_out.warning(self.format)))
    }
}

/// Refuses a text that the character set cannot hold, which would come out garbled.
pub fn encoded(text: &str, encoding: Encoding) -> Result<Vec<u8>, WriteError> {
    match encoding.0.encode(text) {
        (bytes, used, false) if used == encoding.0 => Ok(bytes.into_owned()),
        _ => Err(WriteError::Unencodable(Quoted::new(text), encoding)),
    }
}

#[derive(Default)]
pub struct LeftOut {
    counts: BTreeMap<&'static str, usize>,
    properties: BTreeSet<String>,
}

impl LeftOut {
    pub fn count(&mut self, what: &'static str, count: usize) {
        if count > 0 {
            *self.counts.entry(what).or_default() += count;
        }
    }

    pub fn property(&mut self, name: &str) {
        if name != Game::SUGGESTED && self.properties.len() <= MOST_PROPERTIES_NAMED {
            self.properties.insert(name.chars().take(20).collect());
        }
    }

    fn all_but_the_main_line(&mut self, game: &Game) {
        self.count("comments", usize::from(!game.info.comment.is_empty()));
        for id in game.nodes() {
            self.count("variations", game.children(id).skip(1).count());
            self.count("comments", usize::from(!game.notes(id).comment.is_empty()));
            for property in &game.notes(id).properties {
                match property.name.as_str() {
                    "LB" => self.count("labels", property.values.len()),
                    name => self.property(name),
                }
            }
        }
    }

    fn warning(self, format: RecordFormat) -> Option<Warning> {
        let counted = |(what, count): (&str, usize)| match what.starts_with("the ") {
            true => what.to_owned(),
            false => format!("{what} ({count})"),
        };
        let mut parts: Vec<String> = self.counts.into_iter().map(counted).collect();
        let mut names = Vec::from_iter(self.properties);
        names.iter_mut().skip(MOST_PROPERTIES_NAMED).for_each(|name| "and more".clone_into(name));
        parts.extend((!names.is_empty()).then(|| format!("properties ({})", names.join(" "))));
        let text = format!("{} has no place for these, which were left out: {}", format.title(), parts.join("; "));
        (!parts.is_empty()).then(|| Warning::loss(text))
    }
}
