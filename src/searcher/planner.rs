//! Minimax over what is left of an opening. Whoever may swap gets the better colour, so whoever acts before a swap
//! aims at a level game; and O picks among the offers, so N of them are worth the Nth best.

use std::collections::HashSet;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::appraiser::{Appraisal, Appraiser};
use super::halving::{cheapest, room};
use crate::control::Counter;
use crate::game::{Action, Cell, Opening, Player, Position, Stage, Symmetry};

/// What it costs to place a stone before the other player chooses: none is quite level.
const BURDEN: i32 = 25;
/// Within this value of level, a search cannot tell which side is the better.
const TOO_CLOSE: i32 = 20;
/// The most error for two stones that are added. It includes the swing of their value from depth to depth.
const LEVEL_ENOUGH: i32 = 30;
/// Up to this much is added to each opening's error at random, so that the most level one is not played every time.
const VARIETY: i32 = 15;
/// What X's best fifth move should be worth at a glance, if a lesser one is to be level.
const LEAD_BEFORE_OFFERS: i32 = 100;
/// Most fifth moves are bad for X, so a lesser one that looks level tends to prove worse; and O picks whichever offer
/// does. This is the mean fall at `SLIP_DEPTH`, for one such stone, and for each factor of e in the number of offers.
const SLIP: f32 = 38.0;
const SLIP_DEPTH: usize = 10;
/// The least search for a position in free play, and what each offer adds to it.
const FIRST_NODES: u64 = 150;
const NODES_PER_OFFER: u64 = 100;
/// This many times as many stones get a glance as get a search.
const GLANCES: usize = 4;

pub struct Planner<'a> {
    pub appraiser: Appraiser<'a>,
    pub rng: &'a mut ChaCha8Rng,
}

impl Planner<'_> {
    /// The best line that begins with one of `allowed`, which are legal. It covers all that is decided together.
    pub fn plan(&mut self, opening: &Opening, allowed: &[Action], counter: &mut Counter) -> Appraisal {
        let mut cells: Vec<Cell> = allowed.iter().filter_map(|action| action.cell()).collect();
        let found = match opening.stage() {
            None => Some(self.appraiser.free(&opening.position(), counter)),
            Some(Stage::Stone(..)) => {
                // Chance decides which of its mirror images a cell is played as.
                cells.shuffle(self.rng);
                let cells = Symmetry::distinct_moves(&opening.position(), &cells);
                if opening.has_choice_to_come() {
                    self.level(opening, cells, counter)
                } else {
                    self.strongest(opening, cells, counter)
                }
            }
            Some(Stage::Choice(_, third)) => self.choose(opening, third.map(|(action, _)| action), allowed, counter),
            Some(Stage::Count(..)) => self.declare(opening, allowed, counter),
            Some(Stage::Offers) => self.offer(opening, cells, counter),
            Some(Stage::Pick) => self.best_of(opening, &cells, counter),
        };
        found.unwrap_or_else(|| Appraisal::unsearched(Player::X, 0).behind([allowed[0]]))
    }

    /// What a later stage is worth. Stones that will only be levelled need not be found yet.
    fn foresee(&mut self, opening: &Opening, counter: &mut Counter) -> Appraisal {
        match opening.stage() {
            Some(Stage::Stone(placer, _)) if opening.has_choice_to_come() => {
                // A stone can always be made weaker, but not stronger than the best.
                let has_limit = opening.stones().len() == 3 && opening.most_offers() > 0;
                let strongest =
                    has_limit.then(|| self.by_count(&opening.position(), opening.most_offers(), counter).pop());
                strongest
                    .flatten()
                    .unwrap_or(Appraisal::unsearched(placer, 0))
                    .revalued(placer, |value| value.min(-BURDEN))
            }
            _ => {
                let mut legal = opening.legal_actions();
                // Adding stones gains nothing but on a guess.
                legal.retain(|&action| action != Action::Add);
                self.plan(opening, &legal, counter)
            }
        }
    }

    fn best_of(&mut self, opening: &Opening, cells: &[Cell], counter: &mut Counter) -> Option<Appraisal> {
        cheapest(cells, counter, |&cell, counter| {
            let found = self.foresee(&opening.after([cell]), counter).behind([cell]);
            (-found.value(opening.acting_colour()), found)
        })
    }

    /// A stone after which nobody swaps.
    fn strongest(&mut self, opening: &Opening, cells: Vec<Cell>, counter: &mut Counter) -> Option<Appraisal> {
        if opening.after([cells[0]]).is_over() {
            return self.appraiser.best(&opening.position(), cells, 1, counter).pop();
        }
        let cells = self.best_few(&opening.position(), cells, counter);
        self.best_of(opening, &cells, counter)
    }

    /// The best move in free play need not be the best when the reply is restricted, so a longer search tries more.
    fn best_few(&mut self, position: &Position, cells: Vec<Cell>, counter: &mut Counter) -> Vec<Cell> {
        let count = (((counter.nodes_left() as f64).sqrt() / 50.0) as usize).clamp(1, 9);
        if cells.len() <= count {
            return cells;
        }
        let lines = counter.with_part(4, |counter| self.appraiser.best(position, cells, count, counter));
        lines.iter().filter_map(|line| line.actions[0].cell()).collect()
    }

    /// What one offer is worth, and two, up to `most`. With three stones down, O first plays its best against each.
    fn by_count(&mut self, position: &Position, most: usize, counter: &mut Counter) -> Vec<Appraisal> {
        let cells: Vec<Cell> = position.legal_moves().collect();
        if position.to_move() == Player::X {
            let fifths = self.appraiser.best(position, cells, most, counter);
            return (1..=fifths.len()).map(|count| offered(&fifths[..count])).collect();
        }
        let fourths = self.best_few(position, Symmetry::distinct_moves(position, &cells), counter);
        let each = fourths.iter().enumerate().map(|(index, &cell)| {
            let counts =
                counter.with_part(fourths.len() - index, |counter| self.by_count(&position.after(cell), most, counter));
            counts.into_iter().map(|line| line.behind([cell])).collect::<Vec<_>>()
        });
        let for_o = |(one, other)| std::cmp::min_by_key(one, other, |line: &Appraisal| line.value(Player::X));
        each.reduce(|best, next| best.into_iter().zip(next).map(for_o).collect()).unwrap_or_default()
    }

    fn offer(&mut self, opening: &Opening, cells: Vec<Cell>, counter: &mut Counter) -> Option<Appraisal> {
        let (position, made) = (opening.position(), opening.offers());
        let worst_made = (!made.is_empty()).then(|| {
            counter.with_part(3, |counter| {
                cheapest(made, counter, |&cell, counter| {
                    let found = self.appraiser.free(&position.after(cell), counter).behind([cell]);
                    (found.value(Player::X), found)
                })
            })
        });
        let due = opening.most_offers() - made.len();
        let fifths = self.appraiser.best(&position, cells, due, counter);
        let offers = fifths.iter().map(|line| line.actions[0]);
        let worst =
            fifths.last().cloned().into_iter().chain(worst_made.flatten()).min_by_key(|line| line.value(Player::X))?;
        let worst = picked(worst, opening.most_offers());
        // With too few cells to choose from, the line must end before O picks.
        Some(if fifths.len() < due { worst.revalued(Player::X, |value| value) } else { worst }.behind(offers))
    }

    /// The number of offers that leaves the other player the least to gain by choosing.
    fn declare(&mut self, opening: &Opening, allowed: &[Action], counter: &mut Counter) -> Option<Appraisal> {
        let lines = self.by_count(&opening.position(), opening.most_offers(), counter);
        let declared = (1..).map(Action::Offer).zip(lines).filter(|(count, _)| allowed.contains(count));
        let (count, line) = declared.min_by_key(|(_, line)| line.error(0))?;
        let sides = [Action::Keep, Action::Swap].map(|side| line.clone().behind([count, side]));
        sides.into_iter().min_by_key(|line| line.value(opening.acting_colour()))
    }

    fn choose(
        &mut self,
        opening: &Opening,
        third: Option<Action>,
        allowed: &[Action],
        counter: &mut Counter,
    ) -> Option<Appraisal> {
        let (chooser, kept) = (opening.acting_colour(), opening.after([Action::Keep]));
        let best = |kept: Appraisal, other: Option<Appraisal>| {
            let sides = [Action::Swap, Action::Keep].map(|side| kept.clone().behind([side]));
            let lines = other.into_iter().chain(sides).filter(|line| allowed.contains(&line.actions[0]));
            lines.max_by_key(|line| line.value(chooser))
        };
        match third {
            Some(offer @ Action::Offer(count)) => {
                let lines = self.by_count(&opening.position(), count.into(), counter);
                // Below the last offer, moves of every value lie close together. Above it there are only these.
                let last = lines.last()?.clone();
                let nearest = lines.into_iter().min_by_key(|line| line.error(0)).filter(|_| last.value(chooser) < 0);
                let placed = nearest.unwrap_or(Appraisal::unsearched(chooser, 0));
                best(placed.revalued(chooser, |value| -value.abs().max(BURDEN)), Some(last.behind([offer])))
            }
            // Two level stones gain nothing on a side that is known to be the better. But whoever placed the first three
            // has studied them, so when half of the time shows no better side, it is best to hand the guess back.
            Some(add) if allowed.contains(&add) => {
                let side = best(counter.with_part(2, |counter| self.foresee(&kept, counter)), None);
                if side.as_ref().is_some_and(|side| side.value(chooser) >= TOO_CLOSE) {
                    let again = best(self.foresee(&kept, counter), None);
                    return side.into_iter().chain(again).max_by_key(|line| line.depth);
                }
                let next = opening.after([add]);
                let added = self.plan(&next, &next.legal_actions(), counter).behind([add]);
                side.filter(|_| added.error(0) >= LEVEL_ENOUGH).or(Some(added))
            }
            _ => best(self.foresee(&kept, counter), None),
        }
    }

    /// The stones, beginning with one of `cells`, that leave the other player the least to gain by choosing.
    fn level(&mut self, opening: &Opening, cells: Vec<Cell>, counter: &mut Counter) -> Option<Appraisal> {
        let (offers, stones) = (opening.most_offers(), opening.stones().len() + opening.stones_due());
        // Until the fourth stone is down, the network knows nothing of what the offers will be worth.
        let is_early = offers > 0 && stones < 4;
        let is_lone_fifth = opening.stones().len() == 4 && opening.acting_colour() == Player::X;
        let room = room(counter, (FIRST_NODES + NODES_PER_OFFER * offers as u64) * if is_early { 2 } else { 1 });
        let mut lines = match opening.stones_due() {
            1 => cells.iter().map(|&cell| vec![cell]).collect(),
            _ => self.scatter(opening, &cells, if is_early { room } else { GLANCES * room.max(8) }, counter),
        };
        if !is_early {
            let aim = if offers > 0 { LEAD_BEFORE_OFFERS } else { SLIP as i32 * i32::from(is_lone_fifth) };
            let mut glanced: Vec<_> =
                self.appraiser.glance(&opening.position(), &lines, counter).into_iter().zip(lines).collect();
            glanced.sort_by_key(|(value, _)| value.abs_diff(aim));
            lines = glanced.into_iter().map(|(_, line)| line).collect();
        }
        let variety = if opening.stones().len() < 3 { VARIETY } else { 0 };
        let lines: Vec<_> =
            lines.into_iter().take(room).map(|line| (line, self.rng.random_range(0..=variety))).collect();
        cheapest(&lines, counter, |(line, whim), counter| {
            let found = self.foresee(&opening.after(line.iter().copied()), counter);
            // The value is for whoever holds X before the choice.
            let aim = if is_lone_fifth { slip(&found, 1.0) } else { 0 };
            (
                found.error(if found.actions.first() == Some(&Action::Swap) { -aim } else { aim }) + whim,
                found.behind(line.iter().copied()),
            )
        })
    }

    /// Up to `count` random ways to place the stones that are due, close together, and no two of them mirror images.
    fn scatter(&mut self, opening: &Opening, firsts: &[Cell], count: usize, counter: &mut Counter) -> Vec<Vec<Cell>> {
        const ALWAYS_DRAWN: usize = 32;
        const MOST_REPEATS: usize = 64;
        let (board, mut seen, mut lines, mut repeats) = (opening.board(), HashSet::new(), Vec::new(), 0);
        let form = |stones: &[Cell], symmetry: Symmetry| {
            let mut form: Vec<_> =
                (0..).zip(stones).map(|(ply, &cell)| (ply % 2, symmetry.apply(board, cell))).collect();
            form.sort_unstable();
            form
        };
        while lines.len() < count && repeats < MOST_REPEATS && (lines.len() < ALWAYS_DRAWN || counter.check().is_ok()) {
            let (mut next, radius) = (opening.clone(), self.rng.random_range(2..=4));
            for due in 0..opening.stones_due() {
                let cells = if due == 0 {
                    firsts.to_vec()
                } else {
                    next.legal_actions().into_iter().filter_map(Action::cell).collect()
                };
                let is_near = |cell: &Cell| next.stones().first().is_some_and(|first| first.distance(*cell) <= radius);
                let near: Vec<Cell> = cells.iter().copied().filter(is_near).collect();
                // The better of two draws favours the middle without ruling out the edge.
                let anywhere = cells.choose_multiple(self.rng, 2).min_by_key(|&&cell| board.off_centre(cell));
                next = next.after(near.choose(self.rng).or(anywhere).copied());
            }
            let is_new = seen.insert(Symmetry::all(board).map(|symmetry| form(next.stones(), symmetry)).min());
            repeats = if is_new { 0 } else { repeats + 1 };
            lines.extend(is_new.then(|| next.stones()[opening.stones().len()..].to_vec()));
        }
        lines
    }
}

/// X offers all of `fifths`, and O picks the last.
fn offered(fifths: &[Appraisal]) -> Appraisal {
    picked(fifths[fifths.len() - 1].clone(), fifths.len()).behind(fifths.iter().map(|line| line.actions[0]))
}

/// What the worst of `count` offers is likely to prove worth.
fn picked(worst: Appraisal, count: usize) -> Appraisal {
    let slip = slip(&worst, (count as f32).ln());
    worst.lowered(slip)
}

/// A deeper search has less left to overlook.
fn slip(line: &Appraisal, times: f32) -> i32 {
    (times * SLIP) as i32 * SLIP_DEPTH as i32 / line.depth.max(SLIP_DEPTH) as i32
}
