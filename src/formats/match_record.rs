//! The file of a match: JSON Lines, a header and then one line for each finished game.

use serde::{Deserialize, Serialize};

use super::Encoding;
#[cfg(feature = "cli")]
use super::Given;
use super::draft::Draft;
use super::lines::Lines;
use super::reader::Drafts;
use super::text::Text;
use super::{Advice, ReadError, Warning, result};
use crate::game::notation::Setup;
use crate::game::{Action, Cell, Game, Info, OpeningRule, Player, Rule};
#[cfg(feature = "cli")]
use crate::game::{Board, History, Position};
use crate::words::one_line;

/// Version 2 is the same without opening rules, and version 1 has fewer settings in the header too.
pub const VERSION: u32 = 3;

/// `H` is the header, or as much of it as the reader needs.
#[derive(Serialize, Deserialize)]
pub struct MatchLine<H> {
    pub version: u32,
    #[serde(flatten)]
    pub body: Body<H>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Body<H> {
    Match(H),
    Game(GameRecord),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    /// Its place in the schedule. Games `2n` and `2n + 1` share an opening.
    pub index: u64,
    /// Those who held each colour at the end.
    pub x: String,
    pub o: String,
    pub start: String,
    /// The stones that were given, or that came of the `decisions`.
    pub opening: Vec<Cell>,
    /// Every action under an opening rule.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<DecisionRecord>,
    pub moves: Vec<MoveRecord>,
    /// `None` for a draw.
    pub winner: Option<Player>,
    pub reason: Reason,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
}

impl GameRecord {
    /// The colour with which player 1 ended.
    #[cfg(feature = "cli")]
    pub fn first_colour(&self) -> Player {
        Player::BOTH[self.decisions.iter().filter(|decision| decision.action == Action::Swap).count() % 2]
    }

    /// The game as it stood when the engines took over.
    #[cfg(feature = "cli")]
    pub fn replay_opening(&self, board: Board, rule: Rule) -> Result<History, ReadError> {
        let start = Position::parse(&self.start, rule);
        let game = start.and_then(|start| History::with_moves(start, &self.opening))?;
        let is_open = game.position().board() == board && game.position().outcome().is_none();
        is_open
            .then_some(game)
            .ok_or_else(|| ReadError::Malformed(format!("the opening is no unfinished game on {board}")))
    }

    #[cfg(feature = "cli")]
    pub fn game(&self, rule: Rule, opening: OpeningRule) -> Result<Game, ReadError> {
        Ok(self.draft(Some(MatchRules { rule, opening }))?.judge(&Given::default())?.game)
    }

    fn draft(&self, rules: Option<MatchRules>) -> Result<Draft, ReadError> {
        let (rule, reason) = (rules.map(|rules| rules.rule), self.reason.name());
        let unruled = || Warning::new("the match's first line is missing, and with it the rule", Advice::Rule);
        let mut draft = Draft {
            states_k: true,
            rule,
            opening: rules.map(|rules| rules.opening).filter(|&opening| opening != OpeningRule::None),
            decisions: self.decisions.iter().map(|decision| decision.action).collect(),
            info: Info {
                title: self.index.saturating_add(1).to_string(),
                names: [&self.x, &self.o].map(|name| one_line(name)),
                result: result(self.winner, &reason),
                comment: one_line(&format!("ended by: {reason} {}", self.detail)),
            },
            warnings: rule.is_none().then(unruled).into_iter().collect(),
            ..Draft::new(Setup::parse(&self.start, None)?)
        };
        draft.play(self.opening.iter().map(|&cell| cell.into()));
        let given = draft.nodes.iter_mut().filter(|_| self.decisions.is_empty());
        given.for_each(|node| node.notes.get_or_insert_default().add_comment(Game::GIVEN));
        draft.play(self.moves.iter().map(|played| played.cell.into()));
        Ok(draft)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveRecord {
    pub cell: Cell,
    pub ms: f64,
    #[serde(flatten)]
    pub thoughts: Thoughts,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DecisionRecord {
    pub action: Action,
    pub ms: f64,
    #[serde(flatten)]
    pub thoughts: Thoughts,
}

/// What the engine last said about its move, from its own side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thoughts {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mate: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Line,
    Full,
    Foul,
    Length,
    Agreed,
    Resign,
    Crash,
    Hang,
    Flood,
    Illegal,
    Time,
}

impl Reason {
    #[cfg(feature = "cli")]
    pub fn is_forfeit(self) -> bool {
        self >= Self::Crash
    }

    #[cfg(feature = "cli")]
    pub fn is_adjudication(self) -> bool {
        (Self::Length..=Self::Resign).contains(&self)
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

pub(super) fn claims(text: &Text) -> bool {
    let line = text.first();
    line.starts_with('{') && line.contains("\"version\"") && line.contains("\"type\"")
}

pub(super) fn games(text: Text<'_>) -> Drafts<'_> {
    let mut rule = None;
    Box::new(Lines::new(text.stream(Some(Encoding::default()))).filter_map(move |line| {
        let read = |(number, line): (usize, String)| game(&line, &mut rule).map_err(|cause| cause.at("line", number));
        line.and_then(read).transpose()
    }))
}

/// As much of the header as a game needs.
#[derive(Clone, Copy, Deserialize)]
struct MatchRules {
    rule: Rule,
    #[serde(default)]
    opening: OpeningRule,
}

fn game(line: &str, rule: &mut Option<MatchRules>) -> Result<Option<Draft>, ReadError> {
    if line.trim().is_empty() {
        return Ok(None);
    }
    match super::json_line::<MatchLine<MatchRules>>(line.as_bytes(), VERSION)?.body {
        Body::Game(game) => game.draft(*rule).map(Some),
        Body::Match(header) => {
            *rule = Some(header);
            Ok(None)
        }
    }
}
