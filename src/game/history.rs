//! A position together with the actions that led to it: one line of play, with nothing said about it.

use super::{Action, Cell, Game, GameError, Opening, OpeningRule, Player, Position, Rule, Seat};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct History {
    position: Position,
    /// Every stone, those of the opening too.
    moves: Vec<Cell>,
    opening: Option<Opening>,
}

impl History {
    pub fn new(start: Position) -> Self {
        Self { position: start, moves: Vec::new(), opening: None }
    }

    pub fn with_moves(start: Position, moves: &[Cell]) -> Result<Self, GameError> {
        let mut game = Self::new(start);
        moves.iter().try_for_each(|&cell| game.play(cell))?;
        Ok(game)
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub fn start(&self) -> Position {
        let mut start = self.position.clone();
        self.moves.iter().rev().for_each(|&cell| start.undo(cell));
        start
    }

    /// If there is an opening rule.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref()
    }

    /// The opening, until play is free.
    pub fn unfinished_opening(&self) -> Option<&Opening> {
        self.opening().filter(|opening| !opening.is_over())
    }

    fn free_moves(&self) -> &[Cell] {
        &self.moves[self.opening().map_or(0, |opening| opening.stones().len())..]
    }

    pub fn actions(&self) -> Vec<Action> {
        let decided = self.opening().map_or(&[][..], Opening::actions).iter().copied();
        decided.chain(self.free_moves().iter().map(|&cell| cell.into())).collect()
    }

    pub fn seat(&self, colour: Player) -> Seat {
        self.opening().map_or(Seat::beginning_as(colour), |opening| opening.seat(colour))
    }

    pub fn colour(&self, seat: Seat) -> Player {
        if self.seat(Player::X) == seat { Player::X } else { Player::O }
    }

    pub fn actor(&self) -> Seat {
        self.unfinished_opening().map_or_else(|| self.seat(self.position.to_move()), Opening::actor)
    }

    pub fn legal_actions(&self) -> Vec<Action> {
        let moves = || self.position.legal_moves().map(Action::Stone).collect();
        self.unfinished_opening().map_or_else(moves, Opening::legal_actions)
    }

    pub fn check(&self, action: Action) -> Result<(), GameError> {
        match (self.unfinished_opening(), action) {
            (Some(opening), _) => opening.check(action),
            (None, Action::Stone(cell)) => self.position.check_move(cell),
            (None, _) => Err(GameError::NoChoiceDue(action)),
        }
    }

    pub fn play(&mut self, action: impl Into<Action>) -> Result<(), GameError> {
        let action = action.into();
        self.check(action)?;
        let stone = match self.opening.as_mut().filter(|opening| !opening.is_over()) {
            Some(opening) => opening.play(action).map(|()| opening.stones().get(self.moves.len()).copied())?,
            None => action.cell(),
        };
        stone.inspect(|&cell| self.position.play_unchecked(cell));
        self.moves.extend(stone);
        Ok(())
    }

    pub fn undo(&mut self) -> Option<Action> {
        let Some(opening) = self.opening().filter(|_| self.free_moves().is_empty()) else {
            return self.moves.pop().inspect(|&cell| self.position.undo(cell)).map(Action::Stone);
        };
        let (&last, before) = opening.actions().split_last()?;
        *self = opening.at(before.len()).into();
        Some(last)
    }

    /// The same game judged by another rule. If it would have ended sooner, only its stones are kept; but not under an
    /// opening rule, as they do not say who holds which colour.
    pub fn under(&self, rule: Rule) -> Result<Self, GameError> {
        if rule == self.position.rule() {
            return Ok(self.clone());
        }
        if let Some(opening) = self.opening() {
            let mut game = Self::from(opening.under(rule));
            return self.free_moves().iter().try_for_each(|&cell| game.play(cell)).map(|()| game);
        }
        let judged = |old: &Position| Position::from_stones(old.board(), rule, old.stones(), Some(old.to_move()));
        judged(&self.start())
            .and_then(|start| Self::with_moves(start, &self.moves))
            .or_else(|_| judged(&self.position).map(Self::new))
    }

    /// Counts the sequences of `depth` actions, or gives up with `None` once `interrupted` says so.
    pub fn perft(&self, depth: usize, interrupted: &mut impl FnMut() -> bool) -> Option<u64> {
        let Some(opening) = self.unfinished_opening().filter(|_| depth > 0) else {
            return super::perft(&mut self.position.clone(), depth, interrupted);
        };
        let below = |action| {
            // A count that is too deep for the board reaches no leaf at which to ask.
            if depth > 1 && interrupted() {
                return None;
            }
            Self::from(opening.after([action])).perft(depth - 1, interrupted)
        };
        opening.legal_actions().into_iter().map(below).sum()
    }
}

impl From<Opening> for History {
    fn from(opening: Opening) -> Self {
        let (position, moves) = (opening.position(), opening.stones().to_vec());
        Self { position, moves, opening: Some(opening).filter(|opening| opening.rule() != OpeningRule::None) }
    }
}

impl From<&History> for Game {
    fn from(history: &History) -> Self {
        let mut game = history.opening().map_or_else(|| Self::new(history.start()), Self::from);
        history.free_moves().iter().fold(game.last(), |node, &cell| game.attach(node, Some(cell.into())));
        game
    }
}
