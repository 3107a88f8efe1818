//! A game as a text has it, before the rules and the user's settings have judged it.

use super::{Advice, Given, ReadError, Record, Warning};
use crate::game::notation::Setup;
use crate::game::{Action, Board, Game, GameError, Info, MOST_MOVES, NodeId, Notes, Player, Position, Rule};

#[derive(Clone, Debug)]
pub struct Draft {
    pub setup: Setup,
    /// Whether the text gave K, and not only the size.
    pub states_k: bool,
    pub rule: Option<Rule>,
    /// Those of the starting position.
    pub notes: Notes,
    /// Depth first, so the main line comes before any variation.
    pub nodes: Vec<DraftNode>,
    pub info: Info,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug)]
pub struct DraftNode {
    /// How many nodes lie between it and the start.
    pub depth: usize,
    /// A fault counts only if the reading gets this far.
    pub action: Result<Option<Action>, ReadError>,
    /// Who acts, if the text says.
    pub player: Option<Player>,
    pub notes: Notes,
}

impl Draft {
    pub fn new(setup: Setup) -> Self {
        let (notes, nodes, info, warnings) = Default::default();
        Self { setup, states_k: false, rule: None, notes, nodes, info, warnings }
    }

    pub fn empty(board: Board) -> Self {
        Self::new(Setup::from_rows(board, &[], None))
    }

    /// For a format without variations.
    pub fn play(&mut self, actions: impl IntoIterator<Item = Action>) {
        for action in actions {
            let (depth, notes) = (self.nodes.len(), Notes::default());
            self.nodes.push(DraftNode { depth, action: Ok(Some(action)), player: None, notes });
        }
    }

    pub fn set_k(&mut self, k: usize) -> Result<(), ReadError> {
        let board = self.setup.board;
        self.setup.board = Board::new(board.rows(), board.columns(), Some(k))?;
        self.states_k = true;
        Ok(())
    }

    pub fn judge(mut self, given: &Given) -> Result<Record, ReadError> {
        self.obey(given)?;
        let is_side_assumed = self.setup.to_move.is_none() && !self.setup.stones.is_empty();
        let start = self.setup.judge(self.rule.unwrap_or_default()).map_err(|error| match error {
            GameError::SideNeeded { x, o } => ReadError::ambiguous(
                format!("with {x} x and {o} o stones the side to move is unclear"),
                Advice::ToMove(None),
            ),
            error => error.into(),
        })?;
        start.check_playable()?;
        let mut game = Game::new(start);
        (game.info, *game.notes_mut(Game::ROOT)) = (self.info, self.notes);
        let mut record = Record { game, is_side_assumed, warnings: self.warnings };
        grow(&mut record, self.nodes)?;
        Ok(record)
    }

    /// What is given overrules the text, though never in silence, and never about the size or who made a move.
    fn obey(&mut self, given: &Given) -> Result<(), ReadError> {
        let mut overrule = |own: String, given: String, advice| {
            self.warnings
                .push(Warning::new(format!("the text says {own}, but {given} was given, and overrules it"), advice));
        };
        let own = self.setup.board;
        if let Some(board) = given.board {
            if (board.rows(), board.columns()) != (own.rows(), own.columns()) {
                return Err(ReadError::OtherBoard(own.rows(), own.columns(), board));
            }
            if self.states_k && board != own {
                overrule(format!("{} in a row", own.k()), board.to_string(), Advice::ANY_BOARD);
            }
            self.setup.board = board;
        }
        if let Some((own, rule)) = self.rule.zip(given.rule).filter(|(own, rule)| own != rule) {
            overrule(own.to_string(), rule.to_string(), Advice::Rule);
        }
        self.rule = given.rule.or(self.rule);
        if let Some((own, side)) = self.setup.to_move.zip(given.to_move).filter(|(own, side)| own != side) {
            if self.nodes.iter().any(|node| node.action != Ok(None)) {
                return Err(ReadError::OtherSide(own));
            }
            overrule(format!("{own} to move"), side.to_string(), Advice::ToMove(None));
        }
        self.setup.to_move = given.to_move.or(self.setup.to_move);
        Ok(())
    }
}

/// Plays the nodes into the game. A fault in the main line refuses it; a faulty variation is left out from there on.
fn grow(Record { game, warnings, .. }: &mut Record, nodes: Vec<DraftNode>) -> Result<(), ReadError> {
    let main_length = nodes.iter().enumerate().take_while(|(index, node)| node.depth == *index).count();
    let main_moves = nodes[..main_length].iter().filter(|node| node.action != Ok(None)).count();
    // The way from the root to the last node: each with its position, its number of moves, and whether it is a foul.
    let mut path: Vec<(NodeId, Position, usize, bool)> = vec![(Game::ROOT, game.start().clone(), 0, false)];
    let (mut faults, mut first_fault) = (0, None);
    for (index, node) in nodes.into_iter().enumerate() {
        path.truncate(node.depth + 1);
        let Some((parent, position, moves, is_foul)) = path.get(node.depth) else { continue };
        match checked(&node, position, *moves).map_err(|cause| cause.at("move", moves + 1)) {
            Ok(action) => {
                let cell = action.and_then(Action::cell).filter(|_| position.mover_can_foul());
                let is_foul = *is_foul || cell.is_some_and(|cell| position.is_foul(cell));
                let (id, next) = (game.attach(*parent, action), action.map(|action| action.after(position)));
                *game.notes_mut(id) = node.notes;
                path.push((
                    id,
                    next.unwrap_or_else(|| position.clone()),
                    moves + usize::from(action.is_some()),
                    is_foul,
                ));
            }
            // People play on when nobody claims a foul, but no position after one can be judged.
            Err(_) if index < main_length && *is_foul => {
                let foul = game.moves().last().map(|played| played.action.to_string()).unwrap_or_default();
                let text = format!(
                    "move {moves}, {foul}, is a foul, which ends the game: the record goes on to move {main_moves}, \
                     and was read only this far"
                );
                warnings.push(Warning::new(text, None));
            }
            Err(cause) if index < main_length => return Err(cause),
            Err(cause) => {
                faults += 1;
                first_fault.get_or_insert(cause);
            }
        }
    }
    let left_out = |cause| {
        Warning::new(format!("variations were left out from a fault on, {faults} in all; the first: {cause}"), None)
    };
    warnings.extend(first_fault.map(left_out));
    Ok(())
}

fn checked(node: &DraftNode, position: &Position, moves: usize) -> Result<Option<Action>, ReadError> {
    let Some(action) = node.action.clone()? else { return Ok(None) };
    if let Some(player) = node.player.filter(|&player| player != position.to_move()) {
        let colour = ["Black", "White"][player.index()];
        return Err(ReadError::Malformed(format!("{colour} moves twice running: expected a pass, as in W[], between")));
    }
    if moves >= MOST_MOVES {
        return Err(GameError::TooLong.into());
    }
    action.check(position)?;
    Ok(Some(action))
}
