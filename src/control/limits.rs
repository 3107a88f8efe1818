//! What a caller may ask of a search, and how a clock becomes a deadline.

use std::time::Duration;

use super::Budget;
use crate::game::{Action, Cell, MAX_CELLS, Position};

/// Decades. Longer times are cut to this, so that sums of them cannot overflow.
pub const LONGEST_TIME: Duration = Duration::from_millis(1 << 40);

/// A move gets one part in this many of a clock. Few games are still open after so many more moves.
const PLANNED_MOVES: u32 = 12;
/// A hard move may take this many such shares.
const MOST_SHARES: u32 = 4;

/// When a search ends. Limits combine, and the first one reached counts; the default is none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) depth: Option<usize>,
    pub(crate) nodes: Option<u64>,
    pub(crate) move_time: Option<Duration>,
    /// The time left to X and to O.
    pub(crate) clocks: [Option<Duration>; 2],
    pub(crate) increments: [Duration; 2],
    pub(crate) moves_to_go: Option<u32>,
    pub(crate) infinite: bool,
    /// The clock does not run until the client says so.
    pub(crate) ponder: bool,
    /// A win within this many moves ends the search.
    pub(crate) mate: Option<usize>,
    /// The root moves to consider; empty means all.
    pub(crate) moves: Vec<Cell>,
    /// In an opening, the actions to consider that are not cells.
    pub(crate) choices: Vec<Action>,
}

/// How long one move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// What an ordinary move should take when saved time can be used later.
    pub target: Option<Duration>,
    pub most: Duration,
}

impl Allowance {
    /// For a search that cannot tell a hard move from an easy one.
    pub fn without_extension(self) -> Self {
        Self { target: None, most: self.target.unwrap_or(self.most) }
    }
}

impl Limits {
    /// At most this many plies.
    #[must_use]
    pub fn with_depth(self, plies: usize) -> Self {
        Self { depth: Some(plies.min(MAX_CELLS)), ..self }
    }

    /// At most this many positions. On one thread, the answer is then the same on every run.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// The answer comes within this time.
    #[must_use]
    pub fn with_move_time(self, time: Duration) -> Self {
        Self { move_time: Some(time.min(LONGEST_TIME)), ..self }
    }

    /// The search takes a sensible share of the time `left` to the side to move, which gains `increment` each move.
    #[must_use]
    pub fn with_clock(self, left: Duration, increment: Duration) -> Self {
        Self { clocks: [Some(left.min(LONGEST_TIME)); 2], increments: [increment.min(LONGEST_TIME); 2], ..self }
    }

    /// Chooses among these moves only, so that a verdict is theirs. None at all means every move.
    #[must_use]
    pub fn with_moves(self, moves: impl IntoIterator<Item = Cell>) -> Self {
        Self { moves: moves.into_iter().collect(), ..self }
    }

    /// The same for a decision in an opening.
    #[must_use]
    pub fn with_actions(self, actions: impl IntoIterator<Item = Action>) -> Self {
        let (cells, choices): (Vec<_>, _) = actions.into_iter().partition(|action| action.cell().is_some());
        Self { moves: cells.into_iter().filter_map(Action::cell).collect(), choices, ..self }
    }

    /// The actions to choose among; none means all.
    pub(crate) fn actions(&self) -> Vec<Action> {
        self.moves.iter().map(|&cell| cell.into()).chain(self.choices.iter().copied()).collect()
    }

    /// No time limit, not even the usual one: only a [`StopSignal`](crate::StopSignal) ends an unsettled search.
    #[must_use]
    pub fn infinite(self) -> Self {
        Self { infinite: true, ..self }
    }

    pub(crate) fn budget(&self, allowance: Option<Allowance>) -> Budget {
        let time = allowance.map_or(Duration::MAX, |allowance| allowance.most);
        Budget { nodes: self.nodes.unwrap_or(u64::MAX), time }
    }

    /// The longest game that is a win within `mate` moves. O's last move may be followed by X's foul.
    pub(crate) fn mate_plies(&self, position: &Position) -> Option<usize> {
        let may_end_by_foul = position.has_fouls() && !position.mover_can_foul();
        self.mate.map(|moves| 2 * moves - usize::from(!may_end_by_foul))
    }

    /// Whether something other than the depth says when to stop.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.infinite || self.nodes.is_some() || self.is_timed()
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.clocks.iter().any(Option::is_some)
    }

    /// The legal moves that the search may choose from, in reading order.
    pub(crate) fn allowed_moves(&self, position: &Position) -> Vec<Cell> {
        if self.moves.is_empty() {
            return position.legal_moves().collect();
        }
        let fair: Vec<Cell> = position.legal_moves().filter(|cell| self.moves.contains(cell)).collect();
        // A caller who names nothing but fouls gets one.
        if fair.is_empty() { position.empty_cells().filter(|cell| self.moves.contains(cell)).collect() } else { fair }
    }

    /// `overhead` is kept back for the time that a move spends in pipes and schedulers.
    pub(crate) fn allowance(&self, position: &Position, overhead: Duration) -> Option<Allowance> {
        if self.infinite {
            return None;
        }
        let fixed = self.move_time.map(|time| time - overhead.min(time / 2));
        let mover = position.to_move().index();
        // A lone clock for the other side still says that the game is timed.
        let Some(clock) = self.clocks[mover].or(self.clocks[1 - mover]) else {
            return fixed.map(|most| Allowance { target: None, most });
        };
        let own_moves_left = position.empty_count().div_ceil(2).max(1) as u32;
        let moves = self.moves_to_go.unwrap_or(PLANNED_MOVES).clamp(1, own_moves_left);
        // Even instant moves cost something, and a drawn game can fill the board.
        let reserve = overhead + overhead / 10 * own_moves_left.min(self.moves_to_go.unwrap_or(u32::MAX));
        let usable = clock.saturating_sub(reserve);
        let share = usable / moves + self.increments[mover].mul_f32(0.75);
        let ceiling = usable.mul_f32(if moves == 1 { 0.85 } else { 0.5 });
        let most = (share * MOST_SHARES).min(ceiling).min(fixed.unwrap_or(Duration::MAX));
        // When the turn limit is the tighter one, time saved now is of no use later.
        let target = fixed.is_none_or(|fixed| share < fixed).then_some(share.min(most));
        Some(Allowance { target, most })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::position;

    #[test]
    fn a_clock_lasts_until_the_board_is_full() {
        let mut position = position("15x15");
        let mut clock = Duration::from_secs(1);
        for cell in position.board().cells().take(112) {
            let limits = Limits { clocks: [Some(clock); 2], ..Limits::default() };
            let spent = limits.allowance(&position, Duration::from_millis(10)).unwrap().most;
            clock = clock.checked_sub(spent + Duration::from_micros(500)).expect("time is left");
            position = position.with_stone(cell, crate::game::Player::X).with_stone(cell, crate::game::Player::O);
        }
    }

    #[test]
    fn the_tighter_of_turn_and_match_limit_holds() {
        let most = |move_time, clock| {
            let (move_time, clock) = (Duration::from_millis(move_time), Duration::from_millis(clock));
            let limits = Limits { move_time: Some(move_time), clocks: [Some(clock); 2], ..Limits::default() };
            limits.allowance(&position("15x15"), Duration::from_millis(10)).unwrap().most.as_millis()
        };
        assert_eq!(most(100, 1_000_000), 90);
        assert!((1..500).contains(&most(30_000, 1000)));
        assert_eq!(most(30_000, 0), 0);
    }
}
