//! A winning strategy, taken from a certificate: a move for the winner after every reply, all the way to the end.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{BookEntry, BookMove};
use crate::eval::{DECIDED, Score};
use crate::game::{Board, Cell, Player, Position, Rule, Symmetry, Verdict};
use crate::tactics::CellSet;

/// The most nodes that one look-up visits, so that a file made to mislead it cannot hang it.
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
            let starts = start.to_move() == self.winner;
            (replies.len() == moves.len() + usize::from(!starts)).then_some(())?;
            let mut retracing = Retracing { strategy: self, position, seen: HashSet::new() };
            let trace = Trace { unlisted: CellSet::of(replies.iter().map(|reply| reply.0)), gaps: Vec::new() };
            if starts {
                retracing.attack(self.root, symmetry, trace)
            } else {
                retracing.defence(self.root, symmetry, &trace)
            }
        })?;
        position.check_move(cell).ok()?;
        Some(BookEntry(vec![BookMove { score: Score::Value(DECIDED), line: vec![cell], verdict: Some(Verdict::Win) }]))
    }
}

/// The loser's side of a game so far. Where its reply was one of "all others", it is left open which stone that was:
/// trying each would multiply the games by the orders of those stones.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Trace {
    /// The stones that have not been played as a listed reply.
    unlisted: CellSet,
    /// For each of those open replies, the stones that it can be.
    gaps: Vec<CellSet>,
}

impl Trace {
    /// Whether each gap can have a stone of its own, by augmenting paths.
    fn is_possible(&self) -> bool {
        fn fill(gap: usize, trace: &Trace, owners: &mut HashMap<Cell, usize>, tried: &mut CellSet) -> bool {
            trace.gaps[gap].iter().any(|stone| {
                let is_new = !tried.contains(stone);
                tried.insert(stone);
                let is_free =
                    is_new && owners.get(&stone).copied().is_none_or(|other| fill(other, trace, owners, tried));
                is_free.then(|| owners.insert(stone, gap)).is_some()
            })
        }
        let mut owners = HashMap::new();
        self.gaps.iter().all(|gap| gap.len() >= self.gaps.len())
            || (0..self.gaps.len()).all(|gap| fill(gap, self, &mut owners, &mut CellSet::default()))
    }

    fn after_listed(&self, stone: Cell) -> Self {
        let stone = CellSet::of([stone]);
        Self { unlisted: self.unlisted - &stone, gaps: self.gaps.iter().map(|&gap| gap - &stone).collect() }
    }
}

/// A search for a game of the strategy that ends in `position`.
struct Retracing<'a> {
    strategy: &'a Strategy,
    position: &'a Position,
    seen: HashSet<(Link, usize, Trace)>,
}

impl<'a> Retracing<'a> {
    /// The words from a node on, and the symmetry that takes its cells to the real ones.
    fn follow(&self, link: Link, outer: Symmetry) -> Option<(&'a [u32], Symmetry)> {
        let inner = Symmetry::all(self.position.board()).nth(link as usize & 7).filter(|_| link != NOTHING)?;
        Some((self.strategy.words.get(link as usize >> 3..)?, inner.then(outer)))
    }

    /// The winner's move in the position, if the rest of the loser's stones can be played from this node.
    fn attack(&mut self, link: Link, symmetry: Symmetry, mut trace: Trace) -> Option<Cell> {
        let (board, (words, symmetry)) = (self.position.board(), self.follow(link, symmetry)?);
        let &[number, next] = words.first_chunk()?;
        let cell = symmetry.apply(board, board.numbered(number as usize)?);
        if trace.gaps.len() == trace.unlisted.len() {
            return trace.is_possible().then_some(cell);
        }
        let is_played = self.position.stone(cell) == Some(self.strategy.winner) && self.seen.len() < MOST_VISITS;
        trace.gaps.sort_unstable();
        (is_played && trace.is_possible() && self.seen.insert((link >> 3, symmetry.number(), trace.clone())))
            .then_some(())?;
        self.defence(next, symmetry, &trace)
    }

    fn defence(&mut self, link: Link, symmetry: Symmetry, trace: &Trace) -> Option<Cell> {
        let (board, (words, symmetry)) = (self.position.board(), self.follow(link, symmetry)?);
        let (&[count, others], listed) = words.split_first_chunk()?;
        let mut gap = trace.unlisted;
        for &[number, answer] in listed.as_chunks().0.get(..(count as usize).min(board.area()))? {
            let stone = symmetry.apply(board, board.numbered(number as usize)?);
            if gap.contains(stone) {
                gap.toggle_if(stone, true);
                if let Some(cell) = self.attack(answer, symmetry, trace.after_listed(stone)) {
                    return Some(cell);
                }
            }
        }
        self.attack(others, symmetry, Trace { gaps: [&trace.gaps[..], &[gap]].concat(), ..*trace })
    }
}
