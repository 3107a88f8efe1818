//! Opening rules: who acts, and which actions are legal, until play is free.

mod fifths;
mod names;
mod prompt;
mod recorded;
mod rule;

use fifths::twins;
pub use fifths::{distinct_offers, most_twins};
pub use names::standard_name;
use rule::USUAL_OFFERS;
pub use rule::{OpeningRule, Stage};

use super::{Action, Board, Cell, GameError, Player, Position, Rule, Seat};

/// The start of a game under an [`OpeningRule`]: what has been done, who acts next, and what they may do.
///
/// ```
/// use inarow::{Action, Opening, OpeningRule, Player, Rule, Seat, actions};
///
/// let mut opening = Opening::new(OpeningRule::Rif, "15x15".parse()?, Rule::Renju)?;
/// actions("h8 h9 i9")?.into_iter().try_for_each(|action| opening.play(action))?;
/// assert_eq!((opening.actor(), opening.legal_actions()), (Seat::Second, vec![Action::Swap, Action::Keep]));
/// assert_eq!(opening.prompt().unwrap(), "choose a colour: swap to take x, or keep to stay o");
///
/// actions("swap g7 i8 j10")?.into_iter().try_for_each(|action| opening.play(action))?;
/// assert_eq!((opening.stones().len(), opening.offers().len()), (4, 2));
/// assert_eq!((opening.actor(), opening.colour(Seat::First)), (Seat::First, Player::O));
/// opening.play("j10".parse()?)?;
/// assert!(opening.is_over());
/// # Ok::<(), inarow::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    board: Board,
    line_rule: Rule,
    actions: Vec<Action>,
    /// Those still to come.
    stages: &'static [Stage],
    stones: Vec<Cell>,
    /// How many fifth moves are to be offered, and those that have been.
    count: u8,
    offers: Vec<Cell>,
    /// Who holds X.
    x: Seat,
}

impl Opening {
    /// The empty board, unless the opening rule does not fit it.
    pub fn new(rule: OpeningRule, board: Board, line_rule: Rule) -> Result<Self, GameError> {
        rule.check_board(board).map(|()| Self::unchecked(rule, board, line_rule))
    }

    fn unchecked(rule: OpeningRule, board: Board, line_rule: Rule) -> Self {
        let (actions, stones, offers) = Default::default();
        let (stages, count, x) = (rule.stages(), USUAL_OFFERS, Seat::First);
        Self { rule, board, line_rule, actions, stages, stones, count, offers, x }
    }

    /// The rule that it follows.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// All that has been done.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The stones in their order, X's first.
    pub fn stones(&self) -> &[Cell] {
        &self.stones
    }

    /// The fifth moves on offer, which are not stones. There are none once one is chosen.
    pub fn offers(&self) -> &[Cell] {
        if self.is_over() { &[] } else { &self.offers }
    }

    /// The fifth moves that were offered and not chosen.
    pub fn declined(&self) -> Vec<Cell> {
        self.offers.iter().copied().filter(|cell| self.is_over() && !self.stones.contains(cell)).collect()
    }

    /// The stones on the board.
    pub fn position(&self) -> Position {
        let mut position = Position::empty(self.board, self.line_rule);
        self.stones.iter().for_each(|&cell| position.play_unchecked(cell));
        position
    }

    /// Whether play is free from here on.
    pub fn is_over(&self) -> bool {
        self.stages.is_empty()
    }

    /// The colour that a player holds now.
    pub fn colour(&self, seat: Seat) -> Player {
        if seat == self.x { Player::X } else { Player::O }
    }

    /// The player who holds a colour now.
    pub fn seat(&self, colour: Player) -> Seat {
        if colour == Player::X { self.x } else { self.x.other() }
    }

    /// The player who acts next, which once it is over means the first free move.
    pub fn actor(&self) -> Seat {
        self.seat(self.acting_colour())
    }

    pub(crate) fn acting_colour(&self) -> Player {
        match self.stage() {
            Some(Stage::Stone(colour, _) | Stage::Choice(colour, _) | Stage::Count(colour, _)) => colour,
            Some(Stage::Offers) => Player::X,
            Some(Stage::Pick) => Player::O,
            None => self.next_stone(),
        }
    }

    fn next_stone(&self) -> Player {
        Player::BOTH[self.stones.len() % 2]
    }

    pub(crate) fn stage(&self) -> Option<Stage> {
        self.stages.first().copied()
    }

    pub(crate) fn board(&self) -> Board {
        self.board
    }

    /// Whether the colours may still be swapped.
    pub(crate) fn has_choice_to_come(&self) -> bool {
        self.stages.iter().any(|stage| matches!(stage, Stage::Choice(..)))
    }

    /// The most fifth moves that X may yet have to offer, counting those on the board; 0 if it offers none.
    pub(crate) fn most_offers(&self) -> usize {
        let most = |stage: &Stage| match *stage {
            Stage::Count(_, most) | Stage::Choice(_, Some((Action::Offer(most), _))) => most,
            Stage::Offers => self.count,
            _ => 0,
        };
        self.stages.iter().map(most).max().unwrap_or(0).into()
    }

    /// How many stones the actor places in a row from here.
    pub(crate) fn stones_due(&self) -> usize {
        let is_due = |stage: &&Stage| matches!(stage, Stage::Stone(colour, _) if *colour == self.acting_colour());
        self.stages.iter().take_while(is_due).count()
    }

    /// What the actor may do, cells in reading order. There is nothing once it is over.
    pub fn legal_actions(&self) -> Vec<Action> {
        match self.stage() {
            Some(Stage::Choice(_, third)) => {
                [Action::Swap, Action::Keep].into_iter().chain(third.map(|(action, _)| action)).collect()
            }
            Some(Stage::Count(_, most)) => (1..=most).map(Action::Offer).collect(),
            _ => {
                let barred = self.barred();
                self.board
                    .cells()
                    .filter(|cell| self.suits(*cell) && !barred.contains(cell))
                    .map(Action::Stone)
                    .collect()
            }
        }
    }

    /// Whether a cell of the board is empty, and where this stage wants one.
    fn suits(&self, cell: Cell) -> bool {
        match self.stage() {
            _ if self.stones.contains(&cell) => false,
            Some(Stage::Stone(_, region)) => region.contains(self.board, cell),
            Some(Stage::Offers) => true,
            Some(Stage::Pick) => self.offers.contains(&cell),
            _ => false,
        }
    }

    /// The cells that the offers so far keep from being offered.
    fn barred(&self) -> Vec<Cell> {
        let offers = self.offers.iter().filter(|_| self.stage() == Some(Stage::Offers));
        offers.flat_map(|&offer| twins(self.board, &self.stones, offer)).collect()
    }

    pub(crate) fn check(&self, action: Action) -> Result<(), GameError> {
        let Some(prompt) = self.prompt() else { return Err(GameError::NoChoiceDue(action)) };
        let is_legal = match action {
            Action::Stone(cell) if !self.board.contains(cell) => return Err(GameError::OffBoard(cell, self.board)),
            Action::Stone(cell) => self.suits(cell) && !self.barred().contains(&cell),
            _ => self.legal_actions().contains(&action),
        };
        if is_legal {
            return Ok(());
        }
        let is_twin = |cell: Cell, offer: Cell| twins(self.board, &self.stones, offer).any(|twin| twin == cell);
        let fault = match (action.cell(), self.stage()) {
            (Some(cell), _) if self.stones.contains(&cell) => "is taken".to_owned(),
            (Some(cell), Some(Stage::Offers)) => match self.offers.iter().find(|&&offer| is_twin(cell, offer)) {
                Some(&offer) if offer != cell => format!("is symmetric to the offer {offer}"),
                _ => "has been offered".to_owned(),
            },
            _ => format!("is not allowed here under {}", self.rule),
        };
        Err(GameError::BreaksOpening(action, format!("{fault}: expected {} to {prompt}", self.actor())))
    }

    /// Carries out the actor's next action, or changes nothing and says what was expected.
    pub fn play(&mut self, action: Action) -> Result<(), GameError> {
        self.check(action).map(|()| self.step(action))
    }

    /// For actions that are legal one after the other.
    pub(crate) fn after(&self, actions: impl IntoIterator<Item = impl Into<Action>>) -> Self {
        let mut next = self.clone();
        actions.into_iter().for_each(|action| next.step(action.into()));
        next
    }

    fn step(&mut self, action: Action) {
        let [stage, rest @ ..] = self.stages else { return };
        self.actions.push(action);
        match (stage, action) {
            (Stage::Offers, Action::Stone(cell)) => self.offers.push(cell),
            (_, Action::Stone(cell)) => self.stones.push(cell),
            (_, Action::Swap) => self.x = self.x.other(),
            (_, Action::Offer(count)) => self.count = count,
            _ => {}
        }
        self.stages = match *stage {
            Stage::Offers if self.offers.len() < self.count.into() => self.stages,
            Stage::Choice(_, Some((third, other))) if third == action => other,
            _ => rest,
        };
    }

    /// As it stood after the first `count` actions.
    pub fn at(&self, count: usize) -> Self {
        Self::unchecked(self.rule, self.board, self.line_rule).after(self.actions.iter().copied().take(count))
    }

    /// No line is made in an opening, so any rule for lines allows the same.
    pub(super) fn under(&self, line_rule: Rule) -> Self {
        Self { line_rule, ..self.clone() }
    }
}
