//! Grows an opening book by drop-out expansion: the next position to search is always the one that the likeliest
//! line reaches. A line is the less likely the longer it is, and the more its moves give away.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::opening::{Openings, canonical};
use super::{BookEntry, BookMove};
use crate::eval::{DECIDED, Score};
use crate::game::Position;

/// One more ply makes a line as unlikely as a move that is this much worse than the best.
const COST_OF_A_PLY: i64 = 40;

struct Branch {
    /// Canonical.
    position: Position,
    /// `None` until it has been searched. Each move has the node that it leads to, if that may be in the book.
    moves: Option<Vec<(BookMove, Option<usize>)>>,
}

pub struct Growth {
    /// No position in the book has this many stones.
    plies: usize,
    /// The start comes first.
    nodes: Vec<Branch>,
    numbers: HashMap<String, usize>,
    pub searched: usize,
}

/// Wins and losses lie beyond every value.
fn merit(score: Score) -> i64 {
    match score {
        Score::Value(value) => value.into(),
        Score::Win(plies) => 2 * i64::from(DECIDED) - plies as i64,
        Score::Loss(plies) => plies as i64 - 2 * i64::from(DECIDED),
    }
}

impl Growth {
    /// The book will have the first `plies` moves from `start`.
    pub fn new(start: &Position, plies: usize) -> Self {
        let mut growth =
            Self { plies: start.stone_count() + plies, nodes: Vec::new(), numbers: HashMap::new(), searched: 0 };
        growth.node_for(start);
        growth
    }

    fn node_for(&mut self, position: &Position) -> usize {
        let position = canonical(position);
        *self.numbers.entry(position.to_string()).or_insert_with(|| {
            self.nodes.push(Branch { position, moves: None });
            self.nodes.len() - 1
        })
    }

    /// Takes in the search of a position that [`Self::next_positions`] has named.
    pub fn add(&mut self, position: &Position, entry: BookEntry) {
        let number = self.node_for(position);
        let mut with_child = |book_move: BookMove| {
            let next = position.after(book_move.line[0]);
            // After a mate, the search at the board needs no help.
            let is_open =
                next.outcome().is_none() && next.stone_count() < self.plies && book_move.score.mate().is_none();
            let child = is_open.then(|| self.node_for(&next));
            (book_move, child)
        };
        let moves = entry.0.into_iter().map(&mut with_child).collect();
        self.searched += usize::from(self.nodes[number].moves.replace(moves).is_none());
    }

    /// For each node, the scores of its moves: from the book where it goes on, and otherwise from their search.
    fn scores(&self) -> Vec<Vec<Score>> {
        let mut order: Vec<usize> = (0..self.nodes.len()).collect();
        order.sort_by_key(|&number| self.nodes[number].position.empty_count());
        let mut scores = vec![Vec::new(); self.nodes.len()];
        for number in order {
            let score = |(book_move, child): &(BookMove, Option<usize>)| {
                let reply = child.and_then(|child| scores[child].iter().map(|&score| merit(score)).max());
                let reply = reply.filter(|_| book_move.verdict.is_none());
                reply.map_or(book_move.score, |reply| {
                    Score::Value(-reply.clamp(-i64::from(DECIDED), DECIDED.into()) as i32)
                })
            };
            scores[number] = self.nodes[number].moves.iter().flatten().map(score).collect();
        }
        scores
    }

    /// Up to `count` positions to search next; none once the book is complete.
    pub fn next_positions(&self, count: usize) -> Vec<Position> {
        let (scores, mut is_seen) = (self.scores(), vec![false; self.nodes.len()]);
        let (mut queue, mut positions) = (BinaryHeap::from([Reverse((0, 0))]), Vec::new());
        while let Some(Reverse((cost, number))) = queue.pop().filter(|_| positions.len() < count) {
            if std::mem::replace(&mut is_seen[number], true) {
                continue;
            }
            let Some(moves) = &self.nodes[number].moves else {
                positions.push(self.nodes[number].position.clone());
                continue;
            };
            let best = scores[number].iter().map(|&score| merit(score)).max().unwrap_or(0);
            for ((_, child), &score) in moves.iter().zip(&scores[number]) {
                queue.extend(child.map(|child| Reverse((cost + COST_OF_A_PLY + best - merit(score), child))));
            }
        }
        positions
    }

    pub fn finish(self) -> Openings {
        let mut openings = Openings::default();
        for (scores, Branch { position, moves }) in self.scores().into_iter().zip(self.nodes) {
            let Some(moves) = moves else { continue };
            let rescored = |((book_move, _), score): ((BookMove, _), Score)| {
                // The line was its own search's, and the score may now be another's.
                let plies = if score == book_move.score { book_move.line.len() } else { 1 };
                BookMove { score, line: book_move.line[..plies].to_vec(), ..book_move }
            };
            let mut moves: Vec<BookMove> = moves.into_iter().zip(scores).map(rescored).collect();
            moves.sort_by_key(|book_move| Reverse((book_move.verdict.is_some(), merit(book_move.score))));
            openings.insert(&position, &BookEntry(moves));
        }
        openings
    }
}
