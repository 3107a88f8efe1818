//! What to search, and how much of it to show.

use super::conventions::{Conventions, Cut};
use super::error::ExplainError;
use super::number::Number;
use super::number_tree::NumberTree;
use crate::eval::Eval;
use crate::game::{Player, Position};
use crate::textbook::{Method, Role};

/// The usual limit on a search.
pub const MAX_NODES: u64 = 2_000_000;

#[derive(Clone, Debug)]
pub enum Subject {
    Board(Box<Position>),
    Numbers(NumberTree),
}

impl From<Position> for Subject {
    fn from(position: Position) -> Self {
        Self::Board(Box::new(position))
    }
}

impl From<NumberTree> for Subject {
    fn from(tree: NumberTree) -> Self {
        Self::Numbers(tree)
    }
}

/// Written as `Request { depth: Some(2), ..Request::new(position) }`. [`Request::write`] checks that the fields agree.
#[derive(Clone, Debug)]
pub struct Request {
    pub subject: Subject,
    pub root: Role,
    /// On a board, who maximises; it overrules `root`.
    pub max: Option<Player>,
    pub method: Method,
    pub conventions: Conventions,
    /// Without one, `outcome`, or `lines` if there is a depth.
    pub eval: Option<Eval>,
    pub depth: Option<usize>,
    pub alpha: Option<Number>,
    pub beta: Option<Number>,
    /// The deepest ply to show.
    pub plies: Option<usize>,
    /// A worksheet: the whole tree, and no answers.
    pub blank: bool,
    pub max_nodes: u64,
    /// Why that side is taken to be the one to move.
    pub side_reason: Option<String>,
    /// A sentence for the conclusion, if the side to move was assumed.
    pub side_reminder: Option<String>,
    /// What [`Request::randomised`] made the subject from.
    pub seed: Option<u64>,
}

impl Request {
    /// Alpha-beta to the end, from a MAX root.
    pub fn new(subject: impl Into<Subject>) -> Self {
        Self {
            subject: subject.into(),
            root: Role::Max,
            max: None,
            method: Method::Alphabeta,
            conventions: Conventions::default(),
            eval: None,
            depth: None,
            alpha: None,
            beta: None,
            plies: None,
            blank: false,
            max_nodes: MAX_NODES,
            side_reason: None,
            side_reminder: None,
            seed: None,
        }
    }

    pub fn position(&self) -> Option<&Position> {
        if let Subject::Board(position) = &self.subject { Some(position) } else { None }
    }

    pub(super) fn root(&self) -> Role {
        match self.max.zip(self.position()) {
            Some((max, position)) if max == position.to_move() => Role::Max,
            Some(_) => Role::Min,
            None => self.root,
        }
    }

    pub(super) fn eval(&self) -> Eval {
        self.eval.unwrap_or(if self.depth.is_some() { Eval::Lines } else { Eval::Outcome })
    }

    /// The side that has this role, on a board.
    pub(super) fn player(&self, role: Role) -> Option<Player> {
        self.position().map(Position::to_move).map(|mover| if role == self.root() { mover } else { mover.other() })
    }

    pub(super) fn has_window(&self) -> bool {
        self.method == Method::Alphabeta
    }

    pub(super) fn check(&self) -> Result<(), ExplainError> {
        if !self.has_window() && (self.alpha.or(self.beta).is_some() || self.conventions.cut == Cut::Strict) {
            return Err(ExplainError::NeedsAlphabeta);
        }
        if let Some(position) = self.position() {
            return Ok(position.check_playable()?);
        }
        let for_boards =
            [("depth", self.depth.is_some()), ("eval", self.eval.is_some()), ("symmetry", self.conventions.symmetry)];
        for_boards.into_iter().find(|flag| flag.1).map_or(Ok(()), |(name, _)| Err(ExplainError::NeedsBoard(name)))
    }
}
