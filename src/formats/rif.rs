//! Databases in XML: renju.net's RIF, with tables of rules, players and tournaments before the games, and
//! renjuoffline's, whose games hold all their own fields.

use std::collections::HashMap;
use std::io::{BufRead, Take};

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::draft::{Draft, OFFERS, SWAP};
use super::moves::moves_and_passes;
use super::reader::Drafts;
use super::text::Text;
use super::{Encoding, ReadError};
use crate::game::{Board, OpeningRule, Player, Rule};

/// The most bytes in a game, or in any one tag or text outside the games.
const LARGEST: u64 = 1 << 20;
const DEEPEST: usize = 32;
/// Players past this many go without their names, and no table keeps a longer text.
const MOST_ENTRIES: usize = 100_000;
const LONGEST_ENTRY: usize = 100;

pub fn claims(text: &Text) -> bool {
    ["<?xml", "<database", "<game", "<!"].iter().any(|start| text.first().starts_with(start))
}

pub fn games(text: Text<'_>) -> Drafts<'_> {
    let prolog = text.first().strip_prefix("<?xml").and_then(|rest| rest.split("?>").next()?.split_once("encoding"));
    let own = prolog.and_then(|(_, rest)| Encoding::named_in_file(rest.split(['"', '\'']).nth(1)?.as_bytes()));
    let mut reader = Reader::from_reader(std::io::Read::take(text.stream(own), LARGEST));
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let (rules, players, events, dates) = Default::default();
    Box::new(RifGames { reader, depth: 0, rules, players, events, dates, has_failed: false })
}

struct RifGames<R> {
    reader: Reader<Take<R>>,
    depth: usize,
    rules: HashMap<String, String>,
    players: HashMap<String, String>,
    events: HashMap<String, String>,
    dates: HashMap<String, String>,
    has_failed: bool,
}

/// A `game` element that is being read.
struct Element {
    draft: Draft,
    moves: Option<String>,
}

impl Element {
    fn fill(&mut self, field: &str, text: &str) {
        let draft = &mut self.draft;
        match field {
            "move" | "moves" | "board" => {
                *self.moves.get_or_insert_default() += &format!(" {}", text.replace("--", "pass"))
            }
            "info" => draft.info.comment = text.to_owned(),
            "id" => (draft.id, draft.info.title) = (text.parse().ok(), text.to_owned()),
            "black" | "white" => draft.info.names[usize::from(field == "white")] = text.to_owned(),
            "winner" => draft.info.result = result(text),
            "rule" => (draft.rule, draft.opening) = (Some(rule(&text.to_lowercase())), OpeningRule::named_in(text)),
            "alt" | "alt5" => draft.keep(OFFERS, text),
            "swap" => draft.keep(SWAP, text),
            _ => {}
        }
    }
}

/// The rules are opening rules of renju, but for those that are named for gomoku.
fn rule(name: &str) -> Rule {
    match (name.contains("gomoku") && !name.starts_with("renju"), name.contains("free")) {
        (true, true) => Rule::Freestyle,
        (true, false) => Rule::Standard,
        (false, _) => Rule::Renju,
    }
}

/// From Black's points, or the winner's colour.
fn result(text: &str) -> String {
    let results = [("1", "B+"), ("black", "B+"), ("0", "W+"), ("white", "W+"), ("0.5", "0"), ("draw", "0")];
    results.iter().find(|own| own.0.eq_ignore_ascii_case(text)).map_or("", |own| own.1).to_owned()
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
                        (name, Some(game)) => game.fill(name, text.trim()),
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
            "rule" => {
                let category = [("1", "renju "), ("2", "gomoku ")].into_iter().find(|own| own.0 == get("category"));
                remember(
                    &mut self.rules,
                    get("id"),
                    &(category.unwrap_or_default().1.to_owned() + &get("name").to_lowercase()),
                );
            }
            "tournament" => {
                remember(&mut self.events, get("id"), &get("name"));
                remember(&mut self.dates, get("id"), &get("start"));
            }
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
        let get = |name| attribute(tag, name);
        let look_up = |table: &HashMap<String, String>, name| table.get(&get(name)).cloned().unwrap_or_default();
        draft.rule = Some(rule(&look_up(&self.rules, "rule")));
        draft.opening = OpeningRule::named_in(&look_up(&self.rules, "rule"));
        (draft.id, draft.info.title) = (get("id").parse().ok(), get("id"));
        draft.info.names = ["black", "white"].map(|side| look_up(&self.players, side));
        draft.info.result = result(&get("bresult"));
        draft.keep("EV", &look_up(&self.events, "tournament"));
        draft.keep("DT", &look_up(&self.dates, "tournament"));
        [("RO", "round"), (OFFERS, "alt"), (SWAP, "swap")]
            .into_iter()
            .for_each(|(name, own)| draft.keep(name, &get(own)));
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
            let moves = moves.ok_or_else(|| ReadError::malformed("the game has no moves: expected a move element"));
            let moves = moves.and_then(|moves| Ok(moves_and_passes(&moves)?));
            draft.play(moves.map_err(|cause| Draft::blame(draft.id, cause))?);
            Ok(draft)
        }))
    }
}
