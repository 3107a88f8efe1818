//! The words around a board or a game, and what they state about it.

use super::{Advice, ReadError};
use crate::game::{Board, Player, Rule};
use crate::words::Named;

/// Ways to name the side to move, with `_` for the side.
const TURNS: [&str; 27] = [
    "_ your move",
    "_ your turn",
    "should _ play",
    "should _ move",
    "turn is _",
    "_ to move",
    "_ to play",
    "_ to go",
    "_ is to move",
    "_ is to play",
    "_ is next",
    "_ s turn",
    "_ s move",
    "_ s go",
    "_ moves next",
    "_ plays next",
    "_ goes next",
    "next player _",
    "next move _",
    "next turn _",
    "current player _",
    "currentplayer _",
    "turn of _",
    "to move _",
    "to play _",
    "turn _",
    "next _",
];

/// Each run of letters and digits, in lower case, with the byte at which it starts.
pub fn words(line: &str) -> Vec<(usize, String)> {
    let words = line.split(|c: char| !c.is_alphanumeric() && !"❌⭕●○".contains(c)).filter(|word| !word.is_empty());
    words.map(|word| (word.as_ptr() as usize - line.as_ptr() as usize, word.to_lowercase())).collect()
}

pub fn side(word: &str) -> Option<Player> {
    match word {
        "x" | "❌" | "●" | "black" | "crosses" | "黑" | "黑方" | "黑棋" | "黒" => Some(Player::X),
        "o" | "⭕" | "○" | "white" | "noughts" | "白" | "白方" | "白棋" => Some(Player::O),
        _ => None,
    }
}

/// Each phrase such as "O to move" in `line`: the byte at which it starts, and the side.
pub fn turns(line: &str) -> Vec<(usize, Player)> {
    let words = words(line);
    let (mut found, mut rest) = (Vec::new(), &words[..]);
    while let Some((start, _)) = rest.first() {
        let phrase = TURNS.iter().find_map(|phrase| {
            let length = phrase.split(' ').count();
            let pairs = || phrase.split(' ').zip(rest);
            let is_said = length <= rest.len() && pairs().all(|(part, (_, word))| part == "_" || part == word);
            let (_, (_, named)) = pairs().find(|(part, _)| is_said && *part == "_")?;
            Some((length, side(named)?))
        });
        found.extend(phrase.map(|(_, side)| (*start, side)));
        rest = &rest[phrase.map_or(1, |(length, _)| length)..];
    }
    found
}

/// The rule that a record names, in our words or those of other programs.
pub fn rule(name: &str) -> Option<Rule> {
    let name = name.trim().to_lowercase();
    let has = |part| name.contains(part);
    Rule::from_name("rule", &name).ok().or_else(|| match () {
        // The game's name counts for more than an adjective: "free renju" is renju without an opening rule.
        () if name == "rif" || ["renju", "yamaguchi", "soosyrv", "taraguchi"].into_iter().any(has) => Some(Rule::Renju),
        () if has("caro") => Some(if has("exact") { Rule::CaroExact } else { Rule::Caro }),
        () if has("free") => Some(Rule::Freestyle),
        () if has("standard") => Some(Rule::Standard),
        () => None,
    })
}

/// What titles and comments have stated so far.
#[derive(Clone, Debug, Default)]
pub struct Statements {
    pub board: Option<Board>,
    pub k: Option<usize>,
    pub rule: Option<Rule>,
    /// Both, if they contradict each other.
    pub sides: Vec<Player>,
    /// Who made the first of the moves that follow.
    pub starter: Option<Player>,
}

impl Statements {
    /// Takes note of `O to move`, `15x15`, `rule: renju`, and a line that begins as `5 in a row, renju` does.
    pub fn hear(&mut self, line: &str) {
        for (_, side) in turns(line) {
            if !self.sides.contains(&side) {
                self.sides.push(side);
            }
        }
        let words = words(line);
        let texts: Vec<&str> = words.iter().map(|(_, word)| word.as_str()).collect();
        let rule_at = |index: usize| {
            let rest = &line[words.get(index)?.0..];
            Rule::from_name("rule", rest.split(|c: char| !c.is_alphabetic() && c != '-').next()?).ok()
        };
        if let [k, "in", "a", "row", ..] = texts[..] {
            self.k = k.parse().ok().or(self.k);
            self.rule = rule_at(4).or(self.rule);
        }
        let starter = texts.windows(2).enumerate().find_map(|(index, pair)| match (pair[1], texts.get(index + 2)) {
            ("first" | "starts" | "started" | "begins" | "began", _) => side(pair[0]),
            ("goes" | "went" | "moves" | "moved" | "plays" | "played", Some(&"first")) => side(pair[0]),
            _ => None,
        });
        // The heading of two columns of moves.
        let heading = <[&str; 2]>::try_from(&texts[..]).ok().and_then(|[left, right]| side(right).and(side(left)));
        self.starter = starter.or(heading).or(self.starter);
        let named = texts.iter().position(|word| matches!(*word, "rule" | "rules"));
        self.rule = named.and_then(|index| rule_at(index + 1)).or(self.rule);
        if let Some((word, board)) = texts.iter().find_map(|word| Some((word, word.parse::<Board>().ok()?))) {
            self.board = Some(board);
            self.k = (word.matches('x').count() == 2).then_some(board.k()).or(self.k);
        }
    }

    /// The side to move, unless `overruling` makes it needless to ask.
    pub fn side(&self, overruling: Option<Player>) -> Result<Option<Player>, ReadError> {
        match self.sides[..] {
            [] => Ok(None),
            [side] => Ok(Some(side)),
            _ if overruling.is_some() => Ok(None),
            _ => Err(ReadError::ambiguous("the text gives the move to both sides", Advice::ToMove(None))),
        }
    }
}
