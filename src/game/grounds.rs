//! What it depends on that a move of X under renju is fair, or a foul. A proof needs no more than that of a position.

use super::lines::{CENTRE, LineMasks, Run};
use super::renju::{FoulCheck, LINE, has_enough_neighbours};
use super::{Board, Cell, Direction};

/// A fair move stays fair, wherever O's other stones are. A foul stays one wherever X's other stones are, unless they
/// give it a five.
#[derive(Default)]
pub struct Grounds {
    /// These cells must stay as they are.
    pub fixed: Vec<Cell>,
    /// A window through one of these that has no stone of O, and fewer than two of X, must not get a second.
    pub quiet: Vec<Cell>,
}

impl Grounds {
    /// `cell` is empty, and makes no five.
    pub(super) fn of(board: Board, x: &LineMasks, o: &LineMasks, cell: Cell) -> Self {
        if !has_enough_neighbours(x, cell) {
            return Self::default();
        }
        let mut check = FoulCheck { board, x: *x, o };
        let grounds = if check.is_foul(cell) { check.grounds_of_foul(cell) } else { check.grounds_of_fair_move(cell) };
        grounds.unwrap_or_else(|| Self { fixed: board.cells().collect(), quiet: Vec::new() })
    }
}

/// Both kinds of grounds are `None` if they are the whole board: false threes can lead anywhere.
impl FoulCheck<'_> {
    fn grounds_of_fair_move(&mut self, cell: Cell) -> Option<Grounds> {
        let mut bare = FoulCheck { o: &LineMasks::EMPTY, ..*self };
        if !bare.is_double_four(cell) && bare.apparent_threes(cell).is_none() {
            return Some(Grounds::default());
        }
        let mut fixed = bare.points(cell);
        match self.apparent_threes(cell) {
            // More stones of O can only take fours and threes away.
            None => fixed.retain(|&point| self.o.contains(point)),
            Some(threes) => {
                self.x.toggle(cell);
                bare.x.toggle(cell);
                for opener in threes.into_iter().flatten().flatten() {
                    self.apparent_threes(opener).is_none().then(|| fixed.extend(bare.points(opener)))?;
                }
            }
        }
        Some(Grounds { fixed, quiet: Vec::new() })
    }

    fn grounds_of_foul(&mut self, cell: Cell) -> Option<Grounds> {
        let mut grounds = Grounds { fixed: self.busy_stretches(cell), quiet: Vec::new() };
        if self.is_overline(cell) || self.is_double_four(cell) {
            return Some(grounds);
        }
        let (board, threes) = (self.board, self.apparent_threes(cell)?);
        self.x.toggle(cell);
        for openers in threes {
            let playable = openers.into_iter().flatten().filter(|&opener| self.is_playable(opener));
            let Some(opener) = playable.min_by_key(|&opener| board.number(opener)) else { continue };
            self.apparent_threes(opener).is_none().then(|| grounds.fixed.extend(self.busy_stretches(opener)))?;
            grounds.quiet.push(opener);
        }
        Some(grounds)
    }

    /// The cells that must be empty for the fours and the threes of a stone on `cell`.
    fn points(&self, cell: Cell) -> Vec<Cell> {
        let mut points = Vec::new();
        for direction in Direction::ALL {
            let stones = self.x.around(cell, direction);
            let (run, at) = (Run::through_centre(stones), |place| cell.step(direction, place as i32 - CENTRE as i32));
            for (place, opener) in [run.before, run.after].into_iter().zip(self.openers(cell, direction)) {
                if opener.is_some() {
                    let four = Run::through_centre(stones | 1 << place);
                    points.extend([place, four.before, four.after].map(at));
                } else if self.completes(cell, direction, stones, place) {
                    points.push(at(place));
                }
            }
        }
        points
    }

    /// Up to five cells to each side, as far as a stone of O, on each line that has a window through `cell` with two
    /// other stones of X.
    fn busy_stretches(&self, cell: Cell) -> Vec<Cell> {
        let mut cells = Vec::new();
        for direction in Direction::ALL {
            let is_free = |steps: i32| self.board.step(cell, direction, steps).is_some_and(|at| !self.o.contains(at));
            let reach = |sign: i32| sign * (1..=LINE as i32).take_while(|steps| is_free(sign * steps)).count() as i32;
            let stretch: Vec<Cell> = (reach(-1)..=reach(1)).map(|steps| cell.step(direction, steps)).collect();
            let load = |window: &[Cell]| window.iter().filter(|&&at| self.x.contains(at)).count();
            if stretch.windows(LINE).any(|window| window.contains(&cell) && load(window) >= 2) {
                cells.extend(stretch);
            }
        }
        cells
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::super::renju::is_foul;
    use super::super::testing::{board, rng};
    use super::*;

    fn scatter(board: Board, mut has_stone: impl FnMut(Cell) -> bool) -> LineMasks {
        let mut stones = LineMasks::EMPTY;
        board.cells().filter(|&cell| has_stone(cell)).for_each(|cell| stones.toggle(cell));
        stones
    }

    fn is_quiet(board: Board, [before, now, o]: [&LineMasks; 3], point: Cell) -> bool {
        board.windows().filter(|window| window.cells().any(|cell| cell == point)).all(|window| {
            let load = |stones: &LineMasks| window.cells().filter(|&cell| stones.contains(cell)).count();
            load(o) > 0 || load(before) >= 2 || load(now) < 2
        })
    }

    #[test]
    fn a_verdict_stands_wherever_its_grounds_do() {
        let (board, mut rng) = (board("11x11x5"), rng(1));
        // By whether it is a foul, and whether it looks like a double three.
        let mut tried = [[0; 2]; 2];
        for _ in 0..4000 {
            let density = rng.random_range(0.15..0.4);
            let x = scatter(board, |_| rng.random_bool(density));
            let o = scatter(board, |cell| !x.contains(cell) && rng.random_bool(0.1));
            let makes_five = |x: &LineMasks, cell| FoulCheck { board, x: *x, o: &o }.makes_five(cell);
            for cell in board.cells().filter(|&cell| !x.contains(cell) && !o.contains(cell) && !makes_five(&x, cell)) {
                let (foul, Grounds { fixed, quiet }) = (is_foul(board, &x, &o, cell), Grounds::of(board, &x, &o, cell));
                let looks = FoulCheck { board, x, o: &o }.apparent_threes(cell).is_some();
                let (varying, steady) = if foul { (&x, &o) } else { (&o, &x) };
                for _ in 0..if fixed.len() == board.area() { 0 } else { 1 + 4 * usize::from(looks) } {
                    let other = scatter(board, |at| match fixed.contains(&at) {
                        true => varying.contains(at),
                        false => at != cell && !steady.contains(at) && rng.random_bool(0.12),
                    });
                    if foul
                        && (makes_five(&other, cell) || !quiet.iter().all(|&at| is_quiet(board, [&x, &other, &o], at)))
                    {
                        continue;
                    }
                    let (x, o) = if foul { (&other, &o) } else { (&x, &other) };
                    assert_eq!(is_foul(board, x, o, cell), foul, "{cell} {x:?} {o:?}");
                    tried[usize::from(foul)][usize::from(looks)] += 1;
                }
            }
        }
        assert!(tried.as_flattened().iter().all(|&count| count > 1000), "{tried:?}");
    }
}
