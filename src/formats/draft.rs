//! A game as a text has it, before the rules and the user's settings have judged it.

use super::encoding::UNDECODED;
use super::{Advice, Given, ReadError, Record, Warning, decisions};
use crate::game::notation::Setup;
use crate::game::{
    Action, Board, Game, GameError, Info, MOST_MOVES, NodeId, Notes, Opening, OpeningRule, Outcome, Player, Position,
    Rule,
};

/// The most bytes in one game of SGF or `.lib`, and the most moves, comments, labels and other values.
pub const LARGEST: usize = 256 << 20;
pub const MOST_PARTS: usize = 12_000_000;
pub const TOO_LARGE: ReadError = ReadError::TooLarge("the game is too large", "256 MiB");
pub const TOO_MANY_PARTS: ReadError = ReadError::TooLarge("the game is too large", "12000000 moves and other values");

/// The properties under which a record's own words for the opening are kept: its fifth moves, and its swaps.
pub const OFFERS: &str = "ALT";
pub const SWAP: &str = "SWAP";

#[derive(Clone, Debug)]
pub struct Draft {
    pub setup: Setup,
    /// Whether the text gave K, and not only the size.
    pub states_k: bool,
    pub rule: Option<Rule>,
    /// Where the format has a place of its own for the opening rule, and for the actions under it.
    pub opening: Option<OpeningRule>,
    pub decisions: Vec<Action>,
    /// For a format that is used for several rules and need not say which: the one to assume, with a warning.
    pub assumed_rule: Option<Rule>,
    /// Whether the first line is just one of many, so that a fault in it spoils no more than a variation.
    pub is_library: bool,
    /// The game's number in a database, by which its faults are named.
    pub id: Option<usize>,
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
    pub action: Result<Option<Action>, Box<ReadError>>,
    /// Who acts, if the text says.
    pub player: Option<Player>,
    pub notes: Option<Box<Notes>>,
}

impl DraftNode {
    pub fn new(depth: usize, action: Result<Option<Action>, ReadError>) -> Self {
        Self { depth, action: action.map_err(Box::new), player: None, notes: None }
    }
}

impl Draft {
    pub fn new(setup: Setup) -> Self {
        let (notes, nodes, info, warnings) = Default::default();
        let (states_k, opening, decisions, assumed_rule, is_library) = Default::default();
        Self {
            setup,
            states_k,
            rule: None,
            opening,
            decisions,
            assumed_rule,
            is_library,
            id: None,
            notes,
            nodes,
            info,
            warnings,
        }
    }

    pub fn empty(board: Board) -> Self {
        Self::new(Setup::from_rows(board, &[], None))
    }

    /// For a format without variations.
    pub fn play(&mut self, actions: impl IntoIterator<Item = Action>) {
        for action in actions {
            self.nodes.push(DraftNode::new(self.nodes.len(), Ok(Some(action))));
        }
    }

    /// Keeps a field of the record as a property of the start, unless it is empty.
    pub fn keep(&mut self, name: &str, value: &str) {
        if !["", "?"].contains(&value.trim()) {
            self.notes.add(name, value.trim());
        }
    }

    /// How many of the nodes are the main line.
    pub fn main_length(&self) -> usize {
        self.nodes.iter().enumerate().take_while(|(index, node)| node.depth == *index).count()
    }

    /// The error, with the game's id if it has one.
    pub fn blame(id: Option<usize>, cause: ReadError) -> ReadError {
        id.into_iter().fold(cause, |cause, id| cause.at("id", id))
    }

    pub fn set_k(&mut self, k: usize) -> Result<(), ReadError> {
        let board = self.setup.board;
        self.setup.board = Board::new(board.rows(), board.columns(), Some(k))?;
        self.states_k = true;
        Ok(())
    }

    pub fn judge(self, given: &Given) -> Result<Record, ReadError> {
        let id = self.id;
        self.into_record(given).map_err(|cause| Self::blame(id, cause))
    }

    fn into_record(mut self, given: &Given) -> Result<Record, ReadError> {
        self.obey(given)?;
        self.leave_out_garbled(given);
        let main_length = if self.is_library { 0 } else { self.main_length() };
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
        grow(&mut record, self.nodes, main_length)?;
        open(&mut record, (self.opening, &self.decisions), given.opening)?;
        Ok(record)
    }

    /// If any text did not decode, the character set is likely wrong, and the rest may have decoded by chance. Only
    /// the user's word for it lets that stay.
    fn leave_out_garbled(&mut self, given: &Given) {
        let (Info { title, names, result, comment }, mut count) = (&mut self.info, 0);
        let mut described: Vec<&mut String> = [title, result, comment].into_iter().chain(names).collect();
        let mut noted: Vec<&mut Notes> = self.nodes.iter_mut().filter_map(|node| node.notes.as_deref_mut()).collect();
        noted.push(&mut self.notes);
        let is_undecoded = |text: &String| text.contains(UNDECODED);
        let has_undecoded = |notes: &&mut Notes| {
            is_undecoded(&notes.comment) || notes.properties.iter().flat_map(|one| &one.values).any(is_undecoded)
        };
        if !described.iter().any(|text| is_undecoded(text)) && !noted.iter().any(has_undecoded) {
            return;
        }
        let mut is_sound = |text: &String| {
            let is_sound = if given.encoding.is_some() { !is_undecoded(text) } else { text.is_ascii() };
            count += usize::from(!is_sound);
            is_sound
        };
        for Notes { comment, properties } in noted {
            properties.iter_mut().for_each(|property| property.values.retain(&mut is_sound));
            properties.retain(|property| !property.values.is_empty());
            described.push(comment);
        }
        described.into_iter().filter(|text| !is_sound(text)).for_each(String::clear);
        let encoding = given.encoding.unwrap_or_default();
        let text = format!("names, comments or labels that are not {encoding} were left out, {count} in all");
        self.warnings.push(Warning::new(text, Advice::Encoding).losing());
    }

    /// What is given overrules the text, though never in silence, and never about the size or who made a move.
    fn obey(&mut self, given: &Given) -> Result<(), ReadError> {
        let mut overrule = |own: String, given: String, advice| {
            self.warnings.push(
                Warning::new(format!("the text says {own}, but {given} was given, and overrules it"), advice).losing(),
            );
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
        let opening = given.opening.filter(|&opening| opening != OpeningRule::None);
        self.rule = given.rule.or(self.rule).or(opening.map(OpeningRule::usual_rule));
        if let Some((own, side)) = self.setup.to_move.zip(given.to_move).filter(|(own, side)| own != side) {
            if self.nodes.iter().any(|node| node.action != Ok(None)) {
                return Err(ReadError::OtherSide(own));
            }
            overrule(format!("{own} to move"), side.to_string(), Advice::ToMove(None));
        }
        self.setup.to_move = given.to_move.or(self.setup.to_move);
        if let (None, Some(rule)) = (self.rule, self.assumed_rule) {
            self.warnings.push(Warning::new(format!("the record names no rule: assumed {rule}"), Advice::Rule));
            self.rule = Some(rule);
        }
        Ok(())
    }
}

/// Notes the game's opening rule, and its actions if they are known.
fn open(
    Record { game, warnings, .. }: &mut Record,
    (own, actions): (Option<OpeningRule>, &[Action]),
    given: Option<OpeningRule>,
) -> Result<(), ReadError> {
    let noted = Some(game.opening_rule()).filter(|&rule| rule != OpeningRule::None);
    let own = own.or(noted).or_else(|| decisions::titled(game));
    let Some(rule) = given.or(own) else { return Ok(()) };
    let (board, line_rule) = (game.start().board(), game.start().rule());
    let is_fresh = *game.start() == Position::empty(board, line_rule);
    if given.is_some() && rule != OpeningRule::None {
        rule.check_board(board)?;
        if !is_fresh {
            return Err(ReadError::malformed(
                "this position is past the opening: expected the empty board, with x to move",
            ));
        }
    }
    if let Some(own) = own.filter(|&own| own != rule) {
        warnings.push(Warning::loss(format!(
            "the text says {own}, but the opening rule {rule} was given, and overrules it"
        )));
    } else if game.has_noted_actions() {
        return Ok(());
    }
    let listed = || {
        let mut opening = Opening::new(rule, board, line_rule).ok().filter(|_| !actions.is_empty())?;
        actions.iter().try_for_each(|&action| opening.play(action)).ok().map(|()| opening)
    };
    match listed()
        .or_else(|| decisions::recover(game, rule))
        .filter(|opening| is_fresh && !opening.actions().is_empty())
    {
        Some(opening) => game.note_opening(&opening),
        None => game.note_opening_rule(rule),
    }
    Ok(())
}

/// Plays the nodes into the game. A fault in the main line refuses it; a faulty variation is left out from there on.
fn grow(
    Record { game, warnings, .. }: &mut Record,
    nodes: Vec<DraftNode>,
    main_length: usize,
) -> Result<(), ReadError> {
    let main_moves = nodes[..main_length].iter().filter(|node| node.action != Ok(None)).count();
    // The way from the root to the last node: each with its position, its number of moves, and whether it is a foul.
    let mut path: Vec<(NodeId, Position, usize, bool)> = vec![(Game::ROOT, game.start().clone(), 0, false)];
    let (mut faults, mut first_fault) = (0, None);
    for (index, node) in nodes.into_iter().enumerate() {
        path.truncate(node.depth + 1);
        let Some((parent, position, moves, is_foul)) = path.get(node.depth) else { continue };
        match checked(&node, position, *moves).map_err(|cause| cause.at("move", moves + 1)) {
            Ok(action) => {
                let id = game.attach(*parent, action);
                node.notes.into_iter().for_each(|notes| *game.notes_mut(id) = *notes);
                let next = action.map_or_else(|| position.clone(), |action| action.after(position));
                let is_fouled = position.mover_can_foul() && next.outcome() == Some(Outcome::Won(Player::O));
                let (moves, is_foul) = (moves + usize::from(action.is_some()), *is_foul || is_fouled);
                path.push((id, next, moves, is_foul));
            }
            // People play on when nobody claims a foul, but no position after one can be judged.
            Err(_) if index < main_length && *is_foul => {
                let foul = game.moves().last().map(|played| played.action.to_string()).unwrap_or_default();
                let text = format!(
                    "move {moves}, {foul}, is a foul, which ends the game: the record goes on to move {main_moves}, \
                     and was read only this far"
                );
                warnings.push(Warning::loss(text));
            }
            Err(cause) if index < main_length => return Err(cause),
            Err(cause) => {
                faults += 1;
                first_fault.get_or_insert(cause);
            }
        }
    }
    let left_out =
        |cause| Warning::loss(format!("variations were left out from a fault on, {faults} in all; the first: {cause}"));
    warnings.extend(first_fault.map(left_out));
    Ok(())
}

fn checked(node: &DraftNode, position: &Position, moves: usize) -> Result<Option<Action>, ReadError> {
    let Some(action) = node.action.clone().map_err(|cause| *cause)? else { return Ok(None) };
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
