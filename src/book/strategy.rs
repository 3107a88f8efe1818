//! A winning strategy, taken from a certificate: a move for the winner after every reply, all the way to the end.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{BookEntry, BookMove};
use crate::eval::{DECIDED, Score};
use crate::game::{Board, Cell, Player, Position, Rule, Symmetry, Verdict};

/// The most nodes that one look-up visits. A few hundred are usual.
const MOST_VISITS: usize = 200_000;

/// A node's place among the words, above three bits for a symmetry. The winner's nodes are a move and a link. The
/// loser's are a count, a link for all other replies, and that many replies, each with its link.
pub type Link = u32;
/// The winner has won, or has a five to make.
pub const NOTHING: Link = 0;

#[derive(Serialize, Deserialize)]
struct Heading {
    position: String,
    winner: Player,
    root: Link,
}

pub struct Strategy {
    pub start: Position,
    pub winner: Player,
    pub(super) root: Link,
    pub(super) words: Vec<u32>,
}

impl Strategy {
    #[cfg(feature = "cli")]
    pub(super) fn to_bytes(&self) -> serde_json::Result<Vec<u8>> {
        let heading = Heading { position: self.start.to_string(), winner: self.winner, root: self.root };
        let mut bytes = serde_json::to_vec(&heading)?;
        bytes.push(b'\n');
        bytes.extend(self.words.iter().flat_map(|word| word.to_le_bytes()));
        Ok(bytes)
    }

    pub(super) fn from_bytes(bytes: &[u8], board: Board, rule: Rule) -> Option<Self> {
        let (heading, words) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let Heading { position, winner, root } = serde_json::from_slice(heading).ok()?;
        let start = Position::parse(&position, rule).ok().filter(|start| start.board() == board)?;
        Some(Self { start, winner, root, words: words.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect() })
    }

    /// A position does not say in which order its stones came, and any order in which the strategy leads to it will do.
    pub(super) fn entry(&self, position: &Position) -> Option<BookEntry> {
        let board = position.board();
        let cell = Symmetry::all(board).filter(|_| position.to_move() == self.winner).find_map(|symmetry| {
            let start = symmetry.image(&self.start);
            start.stones().all(|(cell, owner)| position.stone(cell) == Some(owner)).then_some(())?;
            let later = position.stones().filter(|&(cell, _)| start.stone(cell).is_none());
            let (moves, replies): (Vec<_>, Vec<_>) = later.partition(|&(_, owner)| owner == self.winner);
            let mut replies: Vec<Cell> = replies.iter().map(|reply| reply.0).collect();
            // A stone far from the winner's is the likeliest to have been a reply that is not listed.
            replies
                .sort_by_cached_key(|&cell| Reverse(moves.iter().map(|stone| stone.0.distance(cell)).sum::<usize>()));
            let starts = start.to_move() == self.winner;
            (replies.len() == moves.len() + usize::from(!starts)).then_some(())?;
            let mut retracing = Retracing { strategy: self, position, seen: HashSet::new() };
            if starts {
                retracing.attack(self.root, symmetry, &replies)
            } else {
                retracing.defence(self.root, symmetry, &replies)
            }
        })?;
        position.check_move(cell).ok()?;
        Some(BookEntry(vec![BookMove { score: Score::Value(DECIDED), line: vec![cell], verdict: Some(Verdict::Win) }]))
    }
}

/// A search for a game of the strategy that ends in `position`.
struct Retracing<'a> {
    strategy: &'a Strategy,
    position: &'a Position,
    seen: HashSet<(Link, usize, Vec<Cell>)>,
}

impl<'a> Retracing<'a> {
    /// The words from a node on, and the symmetry that takes its cells to the real ones.
    fn follow(&self, link: Link, outer: Symmetry) -> Option<(&'a [u32], Symmetry)> {
        let inner = Symmetry::all(self.position.board()).nth(link as usize & 7).filter(|_| link != NOTHING)?;
        Some((self.strategy.words.get(link as usize >> 3..)?, inner.then(outer)))
    }

    /// The winner's move in the position, if the stones of `replies` can be played from this node.
    fn attack(&mut self, link: Link, symmetry: Symmetry, replies: &[Cell]) -> Option<Cell> {
        let (board, (words, symmetry)) = (self.position.board(), self.follow(link, symmetry)?);
        let &[number, next] = words.first_chunk()?;
        let cell = symmetry.apply(board, board.numbered(number as usize)?);
        if replies.is_empty() {
            return Some(cell);
        }
        let is_played = self.position.stone(cell) == Some(self.strategy.winner) && self.seen.len() < MOST_VISITS;
        (is_played && self.seen.insert((link >> 3, symmetry.number(), replies.to_vec()))).then_some(())?;
        self.defence(next, symmetry, replies)
    }

    fn defence(&mut self, link: Link, symmetry: Symmetry, replies: &[Cell]) -> Option<Cell> {
        let (board, (words, symmetry)) = (self.position.board(), self.follow(link, symmetry)?);
        let (&[count, others], listed) = words.split_first_chunk()?;
        let listed: &[[u32; 2]] = listed.as_chunks().0.get(..(count as usize).min(board.area()))?;
        let listed_answer = |&cell: &Cell| {
            let number = board.number(symmetry.inverse().apply(board, cell)) as u32;
            listed.iter().find(|reply| reply[0] == number).map(|reply| reply[1])
        };
        // Most replies in a real game are listed ones, so this finds its own order soonest.
        let mut answers: Vec<(Option<Link>, usize)> = replies.iter().map(listed_answer).zip(0..).collect();
        answers.sort_by_key(|(answer, _)| answer.is_none());
        answers.into_iter().find_map(|(answer, index)| {
            self.attack(answer.unwrap_or(others), symmetry, &[&replies[..index], &replies[index + 1..]].concat())
        })
    }
}
