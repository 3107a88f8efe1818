//! The game on the page with all its variations, the place in it that is shown, and what can be done there.

use anyhow::{Context, Result, ensure};
use inarow::{Action, Game, NodeId, Opening};

use crate::game::GameText;
use crate::line::{Line, node_by_ranks, onwards, path, played, rank, ranks};

pub struct Study {
    pub game: Game,
    /// Of the line that the arrows walk along.
    pub end: NodeId,
    pub node: NodeId,
    pub at: usize,
    /// Whether it has changed since this was last cleared.
    pub is_edited: bool,
    /// Each deletion and promotion, with the ranks that its nodes had. Putting them back costs no later work.
    pub ways_back: Vec<(&'static str, Vec<(NodeId, usize)>)>,
}

fn shared(one: &[Action], other: &[Action]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}

impl Study {
    /// At the end of its main line.
    pub fn new(game: Game) -> Self {
        let mut study =
            Self { end: game.last(), node: Game::ROOT, at: 0, is_edited: false, ways_back: Vec::new(), game };
        study.go(usize::MAX);
        study
    }

    pub fn line(&self) -> Line {
        Line::new(&self.game, self.end)
    }

    /// The opening, if it decides what may be played here. A free look at its earlier stones is not bound by it.
    pub fn binding_opening(&self, is_free: bool) -> Option<Opening> {
        let line = self.line();
        let binds = !is_free || line.ply(self.at) == line.moves.len();
        line.opening_at(self.at).filter(|opening| binds && !opening.is_over())
    }

    pub fn go(&mut self, at: usize) {
        let line = self.line();
        self.at = at.min(line.actions.len());
        self.node = line.node(line.ply(self.at));
    }

    pub fn go_to_ply(&mut self, ply: usize) {
        self.go(self.line().at(ply));
    }

    /// The line stays, if it leads through that node.
    pub fn select(&mut self, node: NodeId) {
        if !path(&self.game, self.end).contains(&node) {
            self.end = node;
        }
        self.end = onwards(&self.game, self.end).last().unwrap_or(node);
        (self.node, self.at) = (node, self.line().at(self.game.line(node).len()));
    }

    /// To another variation of the last move that has any.
    pub fn switch(&mut self, by: isize) {
        let forks = path(&self.game, self.node).into_iter().rev().filter_map(|node| {
            let parent = self.game.parent(node)?;
            self.game.children(parent).nth(1).map(|_| (parent, rank(&self.game, node)))
        });
        let other = forks.take(1).find_map(|(fork, rank)| self.game.children(fork).nth(rank.checked_add_signed(by)?));
        other.into_iter().for_each(|node| self.select(node));
    }

    /// Follows moves from the start, adds those that are missing, and shows the first `ply` of them.
    pub fn visit(&mut self, moves: &[Action], ply: usize) -> Result<()> {
        // Two siblings may hold the same move, so a line that is known to fit comes first.
        let [main, own] = [self.game.last(), self.end].map(|end| (end, shared(&played(&self.game.line(end)), moves)));
        let (mut end, known) = if main.1 > own.1 { main } else { own };
        if known < moves.len() {
            let (from, rest) = (Line::new(&self.game, end).node(known), &moves[known..]);
            let found = rest.iter().try_fold(from, |node, &action| self.game.child(node, action));
            end = found.map_or_else(|| self.game.follow(from, rest), Ok)?;
            self.is_edited |= found.is_none();
        }
        self.end = onwards(&self.game, end).last().unwrap_or(end);
        self.go_to_ply(ply);
        Ok(())
    }

    /// Goes to where a link was, given the ranks of its line's end.
    pub fn resume(&mut self, text: &GameText, end: &[usize]) -> Result<()> {
        let (linked, at) = text.game()?;
        let wanted = Line::new(&linked, linked.last());
        let end = node_by_ranks(&self.game, end).unwrap_or(Game::ROOT);
        self.end = onwards(&self.game, end).last().unwrap_or(end);
        self.visit(&played(&wanted.moves), wanted.ply(at))?;
        if self.line().actions == wanted.actions {
            self.go(at);
        }
        Ok(())
    }

    /// Goes to the place that is shown in another copy of this game, if this one has it.
    pub fn shadow(&mut self, other: &Self) {
        if let Some(end) = node_by_ranks(&self.game, &ranks(&other.game, other.end)) {
            self.select(end);
            self.go(other.at);
        }
    }

    /// Plays on from here, and shows the first `shown` of these actions.
    ///
    /// A record has room for one opening. So if they part from it before its last stone, they are a study of their own.
    pub fn play(&mut self, actions: &[Action], shown: usize, is_free: bool) -> Result<Option<Self>> {
        let (line, at) = (self.line(), self.at);
        let Some(opening) = self.binding_opening(is_free) else {
            let ply = line.ply(at);
            self.visit(&[&played(&line.moves[..ply]), actions].concat(), ply + shown)?;
            return Ok(None);
        };
        let (all, mut fresh) = ([&line.actions[..at], actions].concat(), Game::from(&opening));
        actions.iter().try_for_each(|&action| fresh.act(action))?;
        let known = shared(&line.actions, &all);
        if known == all.len() || line.opening_at(known).is_some_and(|opening| opening.is_over()) {
            self.visit(&played(&fresh.moves()), 0)?;
        } else if line.ply(known) == line.moves.len() && self.end == self.game.last() {
            self.game.truncate(known);
            all[known..].iter().try_for_each(|&action| self.game.act(action))?;
            (self.end, self.is_edited) = (self.game.last(), true);
        } else {
            let mut other = Self::new(fresh);
            other.go(at + shown);
            return Ok(Some(other));
        }
        self.go(at + shown);
        Ok(None)
    }

    /// Takes the game that the console has made: as a variation if it can be one, and otherwise as another study.
    pub fn follow(&mut self, text: &GameText) -> Result<Option<Self>> {
        let typed = Self::new(text.game()?.0);
        let line = typed.line();
        if (typed.game.start(), line.rule()) != (self.game.start(), self.line().rule()) {
            return Ok(Some(typed));
        }
        self.go(0);
        self.play(&line.actions, line.actions.len(), false)
    }

    /// Adds lines after this node, and a remark on it. The arrows then walk along the first.
    pub fn graft(&mut self, lines: &[Vec<Action>], remark: &str) -> Result<()> {
        let (node, mut ends) = (self.node, Vec::new());
        self.is_edited = true;
        for line in lines {
            ends.push(self.game.follow(node, line)?);
        }
        let notes = self.game.notes_mut(node);
        if !notes.comment.contains(remark) {
            notes.add_comment(remark);
        }
        self.end = ends.first().copied().unwrap_or(self.end);
        self.select(node);
        Ok(())
    }

    pub fn comment(&mut self, ranks: &[usize], text: String) -> Result<()> {
        let node = node_by_ranks(&self.game, ranks).context("the move of this comment is gone")?;
        // A reader would take it for damage, and leave the comment out.
        let undecoded = char::REPLACEMENT_CHARACTER;
        ensure!(
            !text.contains(undecoded),
            "a comment cannot hold {undecoded}, which stands for garbled text: delete it"
        );
        (self.game.notes_mut(node).comment, self.is_edited) = (text, true);
        Ok(())
    }

    /// The nodes on the way here that begin a variation, with their ranks.
    pub fn turns(&self) -> Vec<(NodeId, usize)> {
        let ranked = path(&self.game, self.node).into_iter().map(|node| (node, rank(&self.game, node)));
        ranked.filter(|&(_, rank)| rank > 0).collect()
    }

    pub fn promote(&mut self) {
        let turns = self.turns();
        if !turns.is_empty() {
            self.ways_back.push(("promotion", turns));
            self.game.promote(self.node);
            self.is_edited = true;
            self.select(self.node);
        }
    }

    pub fn delete(&mut self) {
        if let Some(parent) = self.game.parent(self.node) {
            self.ways_back.push(("deletion", vec![(self.node, rank(&self.game, self.node))]));
            self.game.remove(self.node);
            (self.end, self.is_edited) = (parent, true);
            self.select(parent);
        }
    }

    pub fn take_back(&mut self) {
        for (node, rank) in self.ways_back.pop().map(|(_, ranks)| ranks).unwrap_or_default() {
            self.game.arrange(node, rank);
            self.is_edited = true;
            self.select(node);
        }
    }
}
