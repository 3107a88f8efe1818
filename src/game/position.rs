//! Stones on a board, the side to move, and the result.

use std::hash::{Hash, Hasher};

use super::lines::{CENTRE, LineMasks, Run};
use super::{Board, Cell, Direction, GameError, Player, Rule, Window, renju};

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// By a line, or by a foul of the other side.
    Won(Player),
    /// The board is full.
    Drawn,
}

/// Stones on a board, a rule, and the side to move. It prints as text that [`Position::parse`] reads back.
///
/// ```
/// use inarow::{GameError, Outcome, Player, Position, Rule};
///
/// let mut position = Position::parse("xx./oo./... x", Rule::Freestyle)?;
/// assert_eq!(position.legal_moves().count(), 5);
/// assert!(matches!(position.play("a3".parse()?), Err(GameError::Taken(_))));
/// position.play("c3".parse()?)?;
/// assert_eq!(position.outcome(), Some(Outcome::Won(Player::X)));
/// assert_eq!(position.to_string(), "3 3 3 xxx/oo1/3 o 3");
/// println!("{}", position.diagram());
/// # Ok::<(), GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    rule: Rule,
    stones: [LineMasks; 2],
    empty_count: usize,
    to_move: Player,
    outcome: Option<Outcome>,
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.board, self.to_move).hash(state);
        (0..self.board.rows()).for_each(|row| [self.stones[0].row(row), self.stones[1].row(row)].hash(state));
    }
}

impl Position {
    /// The empty board, with X to move.
    pub fn empty(board: Board, rule: Rule) -> Self {
        Self {
            board,
            rule,
            stones: [LineMasks::EMPTY; 2],
            empty_count: board.area(),
            to_move: Player::X,
            outcome: None,
        }
    }

    /// A position with any stones. Without `to_move`, the side with fewer stones moves, and X on a tie.
    pub fn from_stones(
        board: Board,
        rule: Rule,
        stones: impl IntoIterator<Item = (Cell, Player)>,
        to_move: Option<Player>,
    ) -> Result<Self, GameError> {
        let mut position = Self::empty(board, rule);
        let mut counts = [0_usize; 2];
        for (cell, player) in stones {
            position.check_vacant(cell)?;
            position.stones[player.index()].toggle(cell);
            position.empty_count -= 1;
            counts[player.index()] += 1;
        }
        position.outcome = match Player::BOTH.map(|player| position.winning_line(player).is_some()) {
            [true, true] => return Err(GameError::BothWon),
            [true, false] => Some(Outcome::Won(Player::X)),
            [false, true] => Some(Outcome::Won(Player::O)),
            [false, false] => (position.empty_count == 0).then_some(Outcome::Drawn),
        };
        let [x, o] = counts;
        position.to_move = match to_move {
            Some(player) => player,
            None if x.abs_diff(o) > 1 => return Err(GameError::SideNeeded { x, o }),
            None if x > o => Player::O,
            None => Player::X,
        };
        Ok(position)
    }

    /// The same stones, as a game that X has lost by its last move.
    pub(super) fn ended_by_foul(self) -> Result<Self, GameError> {
        let was_foul = |(cell, player): (Cell, Player)| {
            let mut before = self.clone();
            player == Player::X && {
                before.undo(cell);
                before.is_foul(cell)
            }
        };
        let may_be =
            self.to_move == Player::O && !matches!(self.outcome, Some(Outcome::Won(_))) && self.stones().any(was_foul);
        may_be.then_some(Self { outcome: Some(Outcome::Won(Player::O)), ..self }).ok_or(GameError::NoFoul)
    }

    /// Whether X has lost by a foul, which the stones alone do not show.
    pub(crate) fn is_lost_by_foul(&self) -> bool {
        self.outcome == Some(Outcome::Won(Player::O)) && self.has_fouls() && self.winning_line(Player::O).is_none()
    }

    /// The size of the board and the length of a line.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The rule by which it is judged.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        self.to_move
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub(crate) fn empty_count(&self) -> usize {
        self.empty_count
    }

    pub(crate) fn stone_count(&self) -> usize {
        self.board.area() - self.empty_count
    }

    /// Whose stone is on `cell`, if anyone's.
    pub fn stone(&self, cell: Cell) -> Option<Player> {
        Player::BOTH.into_iter().find(|player| self.stones[player.index()].contains(cell))
    }

    /// Every stone, in reading order.
    pub fn stones(&self) -> impl Iterator<Item = (Cell, Player)> {
        self.board.cells().filter_map(|cell| Some((cell, self.stone(cell)?)))
    }

    pub(crate) fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.board.cells().filter(|&cell| self.stone(cell).is_none())
    }

    /// The empty cells of a row, one bit for each column.
    #[inline(always)]
    pub(crate) fn empty_in_row(&self, row: usize) -> u32 {
        !(self.stones[0].row(row) | self.stones[1].row(row)) & ((1 << self.board.columns()) - 1)
    }

    /// One bit for each column.
    pub(crate) fn stones_in_row(&self, row: usize, player: Player) -> u32 {
        self.stones[player.index()].row(row)
    }

    /// The stones of `player` in `window`, one bit for each cell from the first.
    pub(crate) fn stones_in(&self, window: Window, player: Player) -> u32 {
        (self.stones[player.index()].around(window.first, window.direction) >> CENTRE) as u32
            & ((1 << self.board.k()) - 1)
    }

    /// Refuses the one pairing of rule and board that cannot be played.
    pub fn check_playable(&self) -> Result<(), GameError> {
        match (self.rule, self.board.k()) {
            (Rule::Renju, k) if k != renju::LINE => Err(GameError::RenjuLength(k)),
            _ => Ok(()),
        }
    }

    fn check_vacant(&self, cell: Cell) -> Result<(), GameError> {
        if !self.board.contains(cell) {
            return Err(GameError::OffBoard(cell, self.board));
        }
        self.stone(cell).map_or(Ok(()), |_| Err(GameError::Taken(cell)))
    }

    /// Whether `cell` can be played now. A foul can: it loses the game.
    pub(crate) fn check_move(&self, cell: Cell) -> Result<(), GameError> {
        self.check_vacant(cell)?;
        self.outcome.map_or(Ok(()), |_| Err(GameError::GameOver(cell)))
    }

    /// Plays a move for the side to move, or changes nothing and says why not. A foul is accepted, and loses.
    pub fn play(&mut self, cell: Cell) -> Result<(), GameError> {
        self.check_move(cell).map(|()| self.play_unchecked(cell))
    }

    /// Plays a move that [`Self::check_move`] would accept.
    #[inline(always)]
    pub(crate) fn play_unchecked(&mut self, cell: Cell) {
        debug_assert_eq!(self.check_move(cell), Ok(()));
        let player = self.to_move;
        let fouled = self.mover_can_foul() && self.is_foul(cell);
        let stones = &mut self.stones[player.index()];
        stones.toggle(cell);
        self.empty_count -= 1;
        self.to_move = player.other();
        if fouled {
            self.outcome = Some(Outcome::Won(Player::O));
        } else if stones.has_run_near(cell, self.board.k())
            && (self.rule == Rule::Freestyle || self.wins_at(cell, player))
        {
            self.outcome = Some(Outcome::Won(player));
        } else if self.empty_count == 0 {
            self.outcome = Some(Outcome::Drawn);
        }
    }

    /// Takes back the last move, which was at `cell`.
    #[inline(always)]
    pub(crate) fn undo(&mut self, cell: Cell) {
        self.to_move = self.to_move.other();
        self.stones[self.to_move.index()].toggle(cell);
        self.empty_count += 1;
        self.outcome = None;
    }

    /// One more stone, with no judging and no change of turn.
    #[cfg(test)]
    pub(crate) fn with_stone(&self, cell: Cell, player: Player) -> Self {
        let mut next = Self { empty_count: self.empty_count - 1, ..self.clone() };
        next.stones[player.index()].toggle(cell);
        next
    }

    /// The same game on other cells, which must lie to each other as these do.
    pub(super) fn with_cells_moved(&self, image: impl Fn(Cell) -> Cell) -> Self {
        let mut stones = [LineMasks::EMPTY; 2];
        self.stones().for_each(|(cell, player)| stones[player.index()].toggle(image(cell)));
        Self { stones, ..*self }
    }

    pub(crate) fn after(&self, cell: Cell) -> Self {
        let mut next = self.clone();
        next.play_unchecked(cell);
        next
    }

    pub(super) fn passed(&self) -> Self {
        Self { to_move: self.to_move.other(), ..self.clone() }
    }

    /// Whether a stone of `player` on `cell` is, or would be, part of a winning run.
    pub(crate) fn wins_at(&self, cell: Cell, player: Player) -> bool {
        Direction::ALL.into_iter().any(|direction| self.winning_run(cell, player, direction).is_some())
    }

    #[inline(always)]
    fn winning_run(&self, cell: Cell, player: Player, direction: Direction) -> Option<Run> {
        let run = Run::through_centre(self.stones[player.index()].around(cell, direction));
        let blocked = run.has_both_ends_in(self.stones[player.other().index()].around(cell, direction));
        self.rule.run_wins(player, run.length(), self.board.k(), blocked).then_some(run)
    }

    /// The cells of a winning run of `player`, if there is one.
    pub fn winning_line(&self, player: Player) -> Option<Vec<Cell>> {
        self.stones().filter(|&(_, owner)| owner == player).find_map(|(cell, _)| {
            Direction::ALL.into_iter().find_map(|direction| {
                let run = self.winning_run(cell, player, direction)?;
                let at = |place: u32| cell.step(direction, place as i32 - CENTRE as i32);
                Some((run.before + 1..run.after).map(at).collect())
            })
        })
    }

    /// The empty cells where the other side could block the winning lines through a stone of `player` on `cell`.
    pub(crate) fn open_ends(&self, cell: Cell, player: Player) -> impl Iterator<Item = Cell> {
        let ends = move |direction| {
            let run = self.winning_run(cell, player, direction).filter(|_| self.rule.ends_can_block())?;
            Some([run.before, run.after].map(|place| self.board.step(cell, direction, place as i32 - CENTRE as i32)))
        };
        Direction::ALL.into_iter().filter_map(ends).flatten().flatten().filter(|&end| self.stone(end).is_none())
    }

    /// Whether an X stone on the empty `cell` would make two threes under renju, even if one of them is false.
    pub(crate) fn looks_like_double_three(&self, cell: Cell) -> bool {
        renju::looks_like_double_three(self.board, &self.stones[0], &self.stones[1], cell)
    }

    /// What it depends on whether an X stone on the empty `cell` is a foul under renju.
    pub(crate) fn grounds(&self, cell: Cell) -> super::Grounds {
        super::Grounds::of(self.board, &self.stones[0], &self.stones[1], cell)
    }

    /// Whether a stone of `player` on `cell` would be part of a run longer than K.
    pub(crate) fn makes_overline(&self, cell: Cell, player: Player) -> bool {
        let length = |direction| Run::through_centre(self.stones[player.index()].around(cell, direction)).length();
        Direction::ALL.into_iter().any(|direction| length(direction) > self.board.k())
    }

    pub(crate) fn has_fouls(&self) -> bool {
        self.rule == Rule::Renju && self.board.k() == renju::LINE
    }

    #[inline(always)]
    pub(crate) fn mover_can_foul(&self) -> bool {
        self.has_fouls() && self.to_move == Player::X
    }

    /// Whether `cell` is empty and, under renju, forbidden to X, whoever is to move.
    pub fn is_foul(&self, cell: Cell) -> bool {
        self.has_fouls()
            && self.check_vacant(cell).is_ok()
            && renju::is_foul(self.board, &self.stones[0], &self.stones[1], cell)
    }
}
