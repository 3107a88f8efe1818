//! VCT, victory by continuous threats: a win in which every move of the attacker is a four, a three, or prepares
//! a four-three. It is found by df-pn, and only proposes moves: the walk proves them.

use super::parameters::*;
use crate::control::{Budget, Counter, Halted};
use crate::eval::POLICY_SCALE;
use crate::game::{Cell, Player};
use crate::search::pvs::Guide;
use crate::tactics::{CellSet, Pressure, Shape, Threat, ThreatBoard, zobrist};

const INFINITE: u32 = u32::MAX;
/// The proof and disproof numbers of an ordinary leaf.
const LEAF: f32 = 16.0;
const FIRST_ENTRIES: usize = 1 << 16;

/// The work that it would take to show that the side to move gets its way, and that it does not.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Numbers {
    proof: u32,
    disproof: u32,
}

impl Numbers {
    const WON: Self = Self { proof: 0, disproof: INFINITE };
    const LOST: Self = Self { proof: INFINITE, disproof: 0 };
}

pub struct Vct {
    attacker: Player,
    /// It grows with the searches, since most are so short that a large table would only miss the cache.
    table: Box<[(u64, Numbers)]>,
    most_entries: usize,
    /// By the attacker's stones alone, the move that last won: it often wins against other defences too.
    killers: Box<[(u32, u16)]>,
    /// The children of every node on the path.
    children: Vec<(Cell, Numbers)>,
}

impl Vct {
    pub fn new(attacker: Player, bytes: usize) -> Self {
        let most_entries = 1 << (bytes / 24).clamp(1 << 10, 1 << 24).ilog2();
        let entries = most_entries.min(FIRST_ENTRIES);
        let (table, killers) = (bytemuck::zeroed_slice_box(entries), bytemuck::zeroed_slice_box(entries));
        Self { attacker, table, most_entries, killers, children: Vec::new() }
    }

    fn make_room(&mut self, nodes: u64) {
        let entries = (nodes.min(self.most_entries as u64 / 2) as usize * 2).next_power_of_two();
        if entries > self.table.len() {
            let old = std::mem::replace(&mut self.table, bytemuck::zeroed_slice_box(entries));
            old.into_iter().for_each(|entry| self.table[entry.0 as usize & (entries - 1)] = entry);
        }
    }

    /// The first move of a VCT, if `nodes` are enough to find one. `stones` is the key of the attacker's stones.
    pub fn find(
        &mut self,
        guide: &mut Guide,
        stones: u64,
        nodes: u64,
        counter: &mut Counter,
    ) -> Result<Option<Cell>, Halted> {
        self.make_room(nodes);
        let limits = Numbers { proof: INFINITE, disproof: INFINITE };
        let found = counter.within(Budget::nodes(nodes), |counter| self.search(guide, stones, limits, counter));
        self.children.clear();
        counter.check().map(|()| found.ok().and_then(|(_, win)| win))
    }

    /// Works on a node until one of its numbers reaches its limit. If the side to move gets its way, it says how.
    fn search(
        &mut self,
        guide: &mut Guide,
        stones: u64,
        limits: Numbers,
        counter: &mut Counter,
    ) -> Result<(Numbers, Option<Cell>), Halted> {
        counter.visit()?;
        let (board, first) = (guide.board(), self.children.len());
        let (key, is_attack) = (board.key(), board.to_move() == self.attacker);
        let (mut numbers, mut best) = (Numbers::WON, board.quick_win().map(|(cell, _)| cell));
        let defences = (!is_attack && best.is_none()).then(|| defences(board)).flatten();
        if best.is_none() && (is_attack || defences.is_some()) {
            match defences {
                Some(cells) => self.push_defences(guide.board(), &cells),
                None => self.push_attacks(guide, stones),
            }
            (numbers, best) = self.descend(guide, stones, first, limits, counter)?;
            self.children.truncate(first);
        }
        self.table[key as usize & (self.table.len() - 1)] = (key, numbers);
        if let Some(cell) = best.filter(|_| is_attack) {
            self.killers[stones as usize & (self.killers.len() - 1)] = ((stones >> 32) as u32, cell.index() as u16);
        }
        Ok((numbers, best))
    }

    fn descend(
        &mut self,
        guide: &mut Guide,
        stones: u64,
        first: usize,
        limits: Numbers,
        counter: &mut Counter,
    ) -> Result<(Numbers, Option<Cell>), Halted> {
        let mover = guide.board().to_move();
        loop {
            let (mut numbers, mut best, mut second) = (Numbers::LOST, first, INFINITE);
            for (index, (_, child)) in self.children.iter().enumerate().skip(first) {
                if child.disproof < numbers.proof {
                    (second, numbers.proof, best) = (numbers.proof, child.disproof, index);
                } else {
                    second = second.min(child.disproof);
                }
                numbers.disproof = numbers.disproof.saturating_add(child.proof).min(INFINITE - 1);
            }
            if numbers.proof == 0 {
                return Ok((Numbers::WON, Some(self.children[best].0)));
            }
            if numbers.proof >= limits.proof || numbers.disproof >= limits.disproof {
                return Ok((numbers, None));
            }
            let (cell, child) = self.children[best];
            let limits = Numbers {
                proof: (limits.disproof - numbers.disproof).saturating_add(child.proof),
                disproof: limits.proof.min(((second as f32 * VCT_PATIENCE) as u32).saturating_add(1)),
            };
            guide.play(cell);
            let stones = if mover == self.attacker { stones ^ zobrist(cell, Player::X) } else { stones };
            let found = self.search(guide, stones, limits, counter);
            guide.undo();
            self.children[best].1 = found?.0;
        }
    }

    fn push(&mut self, board: &ThreatBoard, cell: Cell, guess: Numbers) {
        let key = board.key_after(cell);
        let (known, numbers) = self.table[key as usize & (self.table.len() - 1)];
        self.children.push((cell, if known == key { numbers } else { guess }));
    }

    fn push_defences(&mut self, board: &ThreatBoard, cells: &CellSet) {
        for cell in cells.iter().filter(|&cell| !board.is_foul(cell, board.to_move())) {
            self.push(board, cell, Numbers { proof: LEAF as u32, disproof: LEAF as u32 });
        }
    }

    fn push_attacks(&mut self, guide: &mut Guide, stones: u64) {
        if !guide.has_room() || guide.board().empty_count() < 3 {
            return;
        }
        let (board, attacker) = (guide.board(), self.attacker);
        let (pressure, has_fours) = (board.pressure(), board.count(attacker, Threat::Four) > 0);
        let cost = |board: &ThreatBoard, cell: Cell| {
            let pattern = board.pattern(cell, attacker);
            match pattern.shapes()[3] {
                _ if pressure == Pressure::Forced => Some(1.0),
                shape if shape >= Shape::Four => Some(VCT_FOUR),
                shape if shape >= Shape::OpenThree => Some(VCT_THREE),
                shape if (shape >= Shape::Three || shape >= Shape::OpenTwo && has_fours) => Some(VCT_QUIET),
                _ => None,
            }
        };
        let threats = board
            .candidates(pressure)
            .iter()
            .filter(|&cell| cost(board, cell).is_some() && !board.is_foul(cell, attacker))
            .collect::<Vec<_>>();
        let mut moves = Vec::with_capacity(threats.len());
        if threats.len() > 1 {
            guide.score_moves(&CellSet::of(threats), |cell, score| moves.push((cell, score)));
        } else {
            moves.extend(threats.first().map(|&cell| (cell, 0)));
        }
        let outlook = if moves.len() > 1 {
            (-(guide.value() as f32) / VCT_VALUE_SCALE).clamp(-VCT_CLAMP, VCT_CLAMP).exp()
        } else {
            1.0
        };
        let (board, top) = (guide.board(), moves.iter().map(|&(_, score)| score).max().unwrap_or_default());
        let killer = self.killers[stones as usize & (self.killers.len() - 1)];
        for (cell, score) in moves {
            let gap = 1.0 + (top - score) as f32 * VCT_GAP / POLICY_SCALE as f32;
            let is_killer = killer == ((stones >> 32) as u32, cell.index() as u16);
            let work = if is_killer { VCT_KILLER } else { cost(board, cell).unwrap_or_default() * gap * gap };
            self.push(
                board,
                cell,
                Numbers { proof: (LEAF / gap) as u32 + 1, disproof: (LEAF * work * outlook) as u32 + 1 },
            );
        }
    }
}

/// There are none if nothing is threatened.
fn defences(board: &ThreatBoard) -> Option<CellSet> {
    match board.pressure() {
        Pressure::Free => board.answers_to_likely_four_three(),
        pressure => Some(board.candidates(pressure)),
    }
}
