//! VCF, victory by continuous fours: a win in which every move of the attacker threatens to win at once, so that
//! the defender never has a choice. The search tries every four, so a win is a proof, and so is its absence.
//!
//! Unrelated fours can be played in any order and any number, which is what makes the tree large. So the search
//! first allows few *detours*, fours that do not build on the one before, and then more and more.

use std::cmp::Reverse;

use crate::control::{Budget, Counter, Halted};
use crate::game::{Cell, Position};
use crate::tactics::{Threat, ThreatBoard};

const TABLE_BITS: u32 = 18;
/// The most fours in a line.
const MOST_FOURS: u8 = ANY_NUMBER - 1;
const ANY_NUMBER: u8 = u8::MAX;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Vcf {
    /// The whole line, to the end of the game.
    Found(Vec<Cell>),
    Absent,
    /// A limit came first.
    Unknown,
}

/// What a line may still use.
#[derive(Clone, Copy)]
struct Reach {
    fours: u8,
    detours: u8,
}

/// Why a node has no win. If neither limit was met, there is none at all.
#[derive(Clone, Copy, Default)]
struct Failure {
    for_length: bool,
    for_detours: bool,
}

enum Outlook {
    /// The fours and their blocks, the last first.
    Win(Vec<Cell>),
    Failure(Failure),
}

struct FourSearch<'a> {
    board: ThreatBoard,
    root_moves: &'a [Cell],
    /// Failures only, so a collision cannot invent a win: the key's high 48 bits, then the [`Reach`] that failed.
    table: Box<[u64]>,
    /// The fours of every node on the path, each with whether it is a detour.
    fours: Vec<(bool, Cell)>,
}

/// Looks for a VCF of at most `plies` that starts with one of `moves`. Once it has one, it spends up to `shortening`
/// nodes on shorter ones. The board must be one that [`ThreatBoard`] supports.
pub fn find(position: &Position, moves: &[Cell], plies: usize, shortening: u64, counter: &mut Counter) -> Vcf {
    let mover = position.to_move();
    if let Some(&cell) = moves.iter().find(|&&cell| position.wins_at(cell, mover)) {
        return Vcf::Found(vec![cell]);
    }
    let board = ThreatBoard::new(position);
    if board.count(mover, Threat::Four) == 0 && board.count(mover, Threat::Five) == 0 {
        return Vcf::Absent;
    }
    let table = bytemuck::zeroed_slice_box(1 << TABLE_BITS);
    let mut search = FourSearch { board, root_moves: moves, table, fours: Vec::new() };
    let mut line = match search.widen((plies.saturating_sub(1) / 2).min(MOST_FOURS.into()) as u8, counter) {
        Ok(Outlook::Win(line)) => line,
        Ok(Outlook::Failure(Failure { for_length: false, .. })) => return Vcf::Absent,
        _ => return Vcf::Unknown,
    };
    counter.within(Budget::nodes(shortening), |counter| {
        while let Ok(Outlook::Win(shorter)) = search.widen((line.len() / 2) as u8, counter) {
            line = shorter;
        }
    });
    line.reverse();
    Vcf::Found(played_out(position, line))
}

/// Adds what follows the last four, which cannot be stopped: the defender's best try, and the five.
fn played_out(start: &Position, mut line: Vec<Cell>) -> Vec<Cell> {
    let (attacker, mut position) = (start.to_move(), start.clone());
    line.iter().for_each(|&cell| position.play_unchecked(cell));
    let preference =
        |position: &Position, cell| (position.wins_at(cell, attacker), !position.makes_overline(cell, attacker));
    while let Some(cell) = position.legal_moves().max_by_key(|&cell| preference(&position, cell)) {
        position.play_unchecked(cell);
        line.push(cell);
    }
    line
}

impl FourSearch<'_> {
    fn widen(&mut self, fours: u8, counter: &mut Counter) -> Result<Outlook, Halted> {
        let mut detours = 0;
        loop {
            match self.attack(Reach { fours, detours }, counter)? {
                Outlook::Failure(Failure { for_detours: true, .. }) => detours += 1,
                finding => return Ok(finding),
            }
        }
    }

    fn attack(&mut self, reach: Reach, counter: &mut Counter) -> Result<Outlook, Halted> {
        if let Some(failure) = self.recall(reach) {
            return Ok(Outlook::Failure(failure));
        }
        let (first, mut failure) = (self.fours.len(), Failure::default());
        self.push_fours();
        for index in first..self.fours.len() {
            let (is_detour, cell) = self.fours[index];
            let (fours, detours) = (reach.fours.checked_sub(1), reach.detours.checked_sub(is_detour.into()));
            let finding = match fours.zip(detours) {
                Some((fours, detours)) => self.try_four(cell, Reach { fours, detours }, counter)?,
                None => Outlook::Failure(Failure { for_length: fours.is_none(), for_detours: fours.is_some() }),
            };
            match finding {
                Outlook::Failure(cause) => {
                    failure.for_length |= cause.for_length;
                    failure.for_detours |= cause.for_detours;
                }
                win => {
                    self.fours.truncate(first);
                    return Ok(win);
                }
            }
        }
        self.fours.truncate(first);
        self.store(reach, failure);
        Ok(Outlook::Failure(failure))
    }

    /// The four wins if every block that the defender may play loses. There is one at most, except under caro.
    fn try_four(&mut self, cell: Cell, reach: Reach, counter: &mut Counter) -> Result<Outlook, Halted> {
        counter.visit()?;
        self.board.play(cell);
        let defender = self.board.to_move();
        let mut finding = Outlook::Win(Vec::new());
        if self.board.count(defender, Threat::Five) > 0 || self.board.count(defender.other(), Threat::Five) == 0 {
            self.board.undo();
            return Ok(Outlook::Failure(Failure::default()));
        }
        for block in self.board.blocks_of_five() {
            let Outlook::Win(longest) = &finding else { break };
            if self.board.is_foul(block, defender) {
                continue;
            }
            self.board.play(block);
            match self.attack(reach, counter)? {
                Outlook::Win(line) if line.len() < longest.len() => {}
                Outlook::Win(line) => finding = Outlook::Win([line, vec![block]].concat()),
                failure => finding = failure,
            }
            self.board.undo();
        }
        self.board.undo();
        if let Outlook::Win(line) = &mut finding {
            line.push(cell);
        }
        Ok(finding)
    }

    /// The strongest first, and detours last.
    fn push_fours(&mut self) {
        let (board, attacker, first) = (&self.board, self.board.to_move(), self.fours.len());
        let blocks = (board.count(attacker.other(), Threat::Five) > 0).then(|| board.blocks_of_five());
        let is_playable = |cell: &Cell| {
            !board.is_foul(*cell, attacker)
                && blocks.as_ref().is_none_or(|blocks| blocks.contains(cell))
                && (board.ply() > 0 || self.root_moves.contains(cell))
        };
        let is_detour = |cell: Cell| {
            let is_forced = blocks.is_some() || board.pattern(cell, attacker).is_at_least(Threat::FourThree);
            !is_forced && board.recent_move(1).is_some_and(|previous| !previous.shares_window(cell, board.board().k()))
        };
        // Beside a five that the caller has ruled out, every move threatens to win.
        let fours = if board.count(attacker, Threat::Five) > 0 { &board.empty_cells() } else { board.fours(attacker) };
        self.fours.extend(fours.iter().filter(is_playable).map(|cell| (is_detour(cell), cell)));
        let order =
            |&(is_detour, cell): &(bool, Cell)| (is_detour, Reverse(board.pattern(cell, attacker).combination()));
        self.fours[first..].sort_unstable_by_key(order);
    }

    fn slot(&self) -> usize {
        self.board.key() as usize & (self.table.len() - 1)
    }

    fn recall(&self, reach: Reach) -> Option<Failure> {
        let entry = self.table[self.slot()];
        let [detours, fours, ..] = entry.to_le_bytes();
        let is_known =
            entry != 0 && entry >> 16 == self.board.key() >> 16 && fours >= reach.fours && detours >= reach.detours;
        is_known.then_some(Failure { for_length: fours != ANY_NUMBER, for_detours: detours != ANY_NUMBER })
    }

    fn store(&mut self, reach: Reach, failure: Failure) {
        let fours = if failure.for_length { reach.fours } else { ANY_NUMBER };
        let detours = if failure.for_detours { reach.detours } else { ANY_NUMBER };
        self.table[self.slot()] = self.board.key() >> 16 << 16 | u64::from(u16::from_le_bytes([detours, fours]));
    }
}
