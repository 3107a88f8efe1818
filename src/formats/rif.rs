//! renju.net's RIF database: XML, with tables of rules and players before the games.

use std::collections::HashMap;
use std::io::{BufRead, Take};

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::ReadError;
use super::draft::Draft;
use super::moves::moves_and_passes;
use crate::game::{Board, Player, Rule};

/// The most bytes in a game, or in any one tag or text outside the games.
const LARGEST: u64 = 1 << 20;
const DEEPEST: usize = 32;
/// Players past this many go without their names, and no table keeps a longer text.
const MOST_ENTRIES: usize = 100_000;
const LONGEST_ENTRY: usize = 100;

pub fn begins(line: &str) -> bool {
    ["<?xml", "<database", "<game", "<!"].iter().any(|start| line.starts_with(start))
}

pub fn games<R: BufRead>(source: R) -> RifGames<R> {
    let mut reader = Reader::from_reader(source.take(LARGEST));
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    RifGames { reader, depth: 0, rules: HashMap::new(), players: HashMap::new(), has_failed: false }
}

pub struct RifGames<R> {
    reader: Reader<Take<R>>,
    depth: usize,
    rules: HashMap<String, String>,
    players: HashMap<String, String>,
    has_failed: bool,
}

/// A `game` element that is being read.
struct Element {
    draft: Draft,
    moves: Option<String>,
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let raw = tag.try_get_attribute(name).ok().flatten().map(|found| found.value.into_owned()).unwrap_or_default();
    unescape(&raw).map_or_else(|_| raw.clone(), |text| text.into_owned())
}

fn remember(table: &mut HashMap<String, String>, id: String, name: &str) {
    if table.len() < MOST_ENTRIES && id.len() <= LONGEST_ENTRY {
        table.insert(id, name.trim().chars().take(LONGEST_ENTRY).collect());
    }
}

impl<R: BufRead> RifGames<R> {
    /// The next game, or an error in the XML itself, after which nothing more can be read.
    fn element(&mut self) -> Result<Option<Element>, ReadError> {
        let (mut buffer, mut text, mut game) = (Vec::new(), String::new(), None::<Element>);
        loop {
            if game.is_none() {
                self.reader.get_mut().set_limit(LARGEST);
                text.clear();
            }
            buffer.clear();
            let event = self.reader.read_event_into(&mut buffer);
            if self.reader.get_ref().limit() == 0 {
                return Err(ReadError::TooLarge("an element is too large", "1 MiB"));
            }
            match event.map_err(|error| {
                ReadError::Malformed(format!("broken XML at byte {}: {error}", self.reader.error_position()))
            })? {
                Event::Start(tag) => {
                    text.clear();
                    self.open(&tag, &mut game)?;
                }
                Event::Text(part) => text += &part,
                Event::CData(part) => text += &part,
                Event::GeneralRef(name) => text += &unescape(&format!("&{};", &*name)).unwrap_or("?".into()),
                Event::End(tag) => {
                    self.depth = self.depth.saturating_sub(1);
                    match (tag.name().as_ref(), &mut game) {
                        ("game", Some(_)) => return Ok(game),
                        ("move" | "moves", Some(game)) => *game.moves.get_or_insert_default() += &format!(" {text}"),
                        ("info", Some(game)) => game.draft.info.comment = text.trim().to_owned(),
                        _ => {}
                    }
                }
                Event::Eof if self.depth > 0 => {
                    return Err(ReadError::malformed("the file ends inside an element: it is cut short"));
                }
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    fn open(&mut self, tag: &BytesStart, game: &mut Option<Element>) -> Result<(), ReadError> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(ReadError::TooLarge("the elements nest too deeply", "32 levels"));
        }
        let get = |name| attribute(tag, name);
        match tag.name().as_ref() {
            "rule" => remember(&mut self.rules, get("id"), &get("name").to_lowercase()),
            "player" => remember(&mut self.players, get("id"), &format!("{} {}", get("name"), get("surname"))),
            "game" if game.is_some() => {
                return Err(ReadError::malformed("a game is inside another: expected </game> first"));
            }
            "game" => *game = Some(Element { draft: self.begin(tag)?, moves: None }),
            _ => {}
        }
        Ok(())
    }

    fn begin(&self, tag: &BytesStart) -> Result<Draft, ReadError> {
        let mut draft = Draft::empty(Board::new(15, 15, None)?);
        draft.setup.to_move = Some(Player::X);
        // The rules are opening rules of renju, but for those that are named for gomoku.
        draft.rule = Some(match self.rules.get(&attribute(tag, "rule")) {
            Some(name) if name.contains("gomoku") && name.contains("free") => Rule::Freestyle,
            Some(name) if name.contains("gomoku") => Rule::Standard,
            _ => Rule::Renju,
        });
        draft.info.title = attribute(tag, "id");
        draft.info.names =
            ["black", "white"].map(|side| self.players.get(&attribute(tag, side)).cloned().unwrap_or_default());
        draft.info.result = match attribute(tag, "bresult").as_str() {
            "1" => "B+",
            "0" => "W+",
            "0.5" => "0",
            _ => "",
        }
        .to_owned();
        Ok(draft)
    }
}

impl<R: BufRead> Iterator for RifGames<R> {
    type Item = Result<Draft, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let element = self.element().transpose()?;
        self.has_failed = element.is_err();
        Some(element.and_then(|Element { mut draft, moves }| {
            let moves = moves.ok_or_else(|| ReadError::malformed("the game has no moves: expected a move element"))?;
            draft.play(moves_and_passes(&moves)?);
            Ok(draft)
        }))
    }
}
