//! One line of a study, and the ways to its nodes.
//!
//! The tree holds moves, and an opening has decisions between them. So `ply` counts moves, and `at` counts both.

use std::iter::successors;

use inarow::{Action, Game, Move, NodeId, Opening, OpeningRule, Player, Seat};

pub fn played(moves: &[Move]) -> Vec<Action> {
    moves.iter().map(|played| played.action).collect()
}

/// From the root to a node, both included.
pub fn path(game: &Game, node: NodeId) -> Vec<NodeId> {
    let mut path: Vec<NodeId> = successors(Some(node), |&node| game.parent(node)).collect();
    path.reverse();
    path
}

/// A node, and its main line from there on.
pub fn onwards(game: &Game, node: NodeId) -> impl Iterator<Item = NodeId> {
    successors(Some(node), |&node| game.children(node).next())
}

/// A node's place among its siblings, from 0.
pub fn rank(game: &Game, node: NodeId) -> usize {
    game.parent(node).and_then(|parent| game.children(parent).position(|child| child == node)).unwrap_or(0)
}

/// The ranks on the way to a node. Unlike its id, they still name it once the study is written and read again.
pub fn ranks(game: &Game, node: NodeId) -> Vec<usize> {
    path(game, node).into_iter().skip(1).map(|node| rank(game, node)).collect()
}

pub fn node_by_ranks(game: &Game, ranks: &[usize]) -> Option<NodeId> {
    ranks.iter().try_fold(Game::ROOT, |node, &rank| game.children(node).nth(rank))
}

pub struct Line {
    /// The game's, unless this line parts from its stones.
    pub opening: Option<Opening>,
    pub moves: Vec<Move>,
    pub actions: Vec<Action>,
}

impl Line {
    pub fn new(game: &Game, end: NodeId) -> Self {
        let moves = game.line(end);
        let mut actions = played(&moves);
        let opening = game.opening().filter(|opening| {
            let stones: Vec<Action> = opening.stones().iter().map(|&cell| cell.into()).collect();
            if opening.is_over() { actions.starts_with(&stones) } else { actions == stones }
        });
        if let Some(opening) = &opening {
            actions = [opening.actions(), &actions[opening.stones().len()..]].concat();
        }
        Self { opening, moves, actions }
    }

    pub fn rule(&self) -> OpeningRule {
        self.opening.as_ref().map_or(OpeningRule::None, Opening::rule)
    }

    pub fn opening_at(&self, at: usize) -> Option<Opening> {
        self.opening.as_ref().map(|opening| opening.at(at))
    }

    pub fn ply(&self, at: usize) -> usize {
        at - self.opening_at(at).map_or(0, |opening| opening.actions().len() - opening.stones().len())
    }

    /// The first moment at which so many moves are on the board.
    pub fn at(&self, ply: usize) -> usize {
        (ply..self.actions.len()).find(|&at| self.ply(at) == ply).unwrap_or(self.actions.len())
    }

    pub fn node(&self, ply: usize) -> NodeId {
        self.moves[..ply].last().map_or(Game::ROOT, |played| played.node)
    }

    /// Who acts at a moment, named by the colour with which they began.
    pub fn actor(&self, at: usize, first: Player) -> Player {
        let mover = if self.ply(at).is_multiple_of(2) { first } else { first.other() };
        let Some(opening) = self.opening_at(at) else { return mover };
        match if opening.is_over() { opening.seat(mover) } else { opening.actor() } {
            Seat::First => Player::X,
            Seat::Second => Player::O,
        }
    }
}
