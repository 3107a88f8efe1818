//! What to search, and how much of it to show.

use super::conventions::{Conventions, Cut};
use super::error::ExplainError;
use super::number::Number;
use super::number_tree::NumberTree;
use crate::eval::Eval;
use crate::game::{Player, Position};
use crate::textbook::{Method, Role};

/// What is searched.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Subject {
    /// The game from this position on.
    Board(Box<Position>),
    /// A tree that is given whole.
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

/// A search to explain. Make one with [`Request::new`] and set its fields; they are checked when it is used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// What is searched.
    pub subject: Subject,
    /// Who chooses at the root.
    pub root: Role,
    /// On a board, who maximises; it overrules `root`.
    pub max: Option<Player>,
    /// Minimax or alpha-beta.
    pub method: Method,
    /// What differs from course to course.
    pub conventions: Conventions,
    /// Without one, `outcome`, or `lines` if there is a depth.
    pub eval: Option<Eval>,
    /// On a board, the ply at which the evaluation takes over.
    pub depth: Option<usize>,
    /// The lower end of the root's window, in place of the least value.
    pub alpha: Option<Number>,
    /// The upper end, in place of the greatest.
    pub beta: Option<Number>,
    /// The deepest ply to show.
    pub plies: Option<usize>,
    /// A worksheet: the whole tree, and no answers.
    pub blank: bool,
    /// A search of more nodes than this is refused.
    pub max_nodes: u64,
    /// Why that side is taken to be the one to move.
    pub side_reason: Option<String>,
    /// A sentence for the conclusion, if the side to move was assumed.
    pub side_reminder: Option<String>,
    /// How the reader can raise `max_nodes`, if they can. It follows "Other moves may be equally good:".
    pub nodes_hint: Option<String>,
    /// A sentence on how the reader can set `plies`, for a picture that is cut short.
    pub plies_hint: Option<String>,
    /// What [`Request::randomised`] made the subject from.
    pub(crate) seed: Option<u64>,
}

impl Request {
    /// The usual limit on a search.
    pub const MAX_NODES: u64 = 2_000_000;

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
            max_nodes: Self::MAX_NODES,
            side_reason: None,
            side_reminder: None,
            nodes_hint: None,
            plies_hint: None,
            seed: None,
        }
    }

    /// The subject, if it is a board.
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
