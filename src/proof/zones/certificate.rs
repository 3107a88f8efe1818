//! A proof as the steps of a certificate: one for each lemma that it rests on, and one for its own position.

use std::io::{self, Write};

use super::lemmas::{Attack, Defence};
use super::packing::{Unpacked, premises_of, unpack};
use super::proof::{RootStrategy, WinProof};
use crate::game::{Board, Cell, Player};
use crate::proof::certificate::{Kind, Lemma, RENJU_VERSION, Statement, VERSION, Writer, push_number};

impl WinProof {
    /// Returns the number of steps.
    pub fn write(&self, output: impl Write) -> io::Result<usize> {
        let Self { position, attacker, root, team, .. } = self;
        let (kind, version) = match position.has_fouls() {
            true => (Kind::RenjuStrategy(*attacker), RENJU_VERSION),
            false => (Kind::Strategy(*attacker), VERSION),
        };
        let mut writer = Writer::new(output, position, self.verdict()..=self.verdict(), version)?;
        let mut encoder = Encoder { board: position.board(), kind, steps: 0, bytes: Vec::new() };
        let conclusions = match root {
            RootStrategy::Attack(attack) => premises_of([attack]),
            RootStrategy::Defences(all) => premises_of(all.iter().filter_map(|defence| defence.attack.as_ref())),
        };
        let needed = team.log.trim(&conclusions, |body, premises| {
            let Unpacked { attacker: own, defender, attack } =
                unpack(body, premises).ok_or(io::ErrorKind::InvalidData)?;
            let sides = [(own, *attacker), (defender, attacker.other())];
            encoder.begin(true, |cell| sides.iter().find(|(stones, _)| stones.contains(cell)).map(|(_, side)| *side));
            encoder.attack(&attack, &|number| number);
            writer.add_whole(&encoder.bytes).map(drop)
        })?;
        let renumber = |number| needed.renumber(Lemma::new(number, 0)).number();
        encoder.begin(matches!(root, RootStrategy::Attack(_)), |cell| position.stone(cell));
        match root {
            RootStrategy::Attack(attack) => encoder.attack(attack, &renumber),
            RootStrategy::Defences(defences) => encoder.defences(defences, &renumber),
        }
        writer.add_whole(&encoder.bytes)?;
        writer.finish()
    }
}

struct Encoder {
    board: Board,
    kind: Kind,
    /// The one in `bytes` included.
    steps: usize,
    bytes: Vec<u8>,
}

/// From a lemma's number in a strategy to that of its step.
type Renumber<'a> = &'a dyn Fn(usize) -> usize;

impl Encoder {
    fn begin(&mut self, attacker_moves: bool, owner: impl Fn(Cell) -> Option<Player>) {
        self.steps += 1;
        let statement = Statement::about(self.board, self.kind, attacker_moves, true, owner);
        statement.encode(self.board.area(), 0, &mut self.bytes);
    }

    fn push_cell(&mut self, cell: Cell, factor: usize) {
        push_number(&mut self.bytes, factor * self.board.number(cell));
    }

    fn attack(&mut self, attack: &Attack, renumber: Renumber) {
        match attack {
            Attack::Move(cell, defences) => {
                self.push_cell(*cell, 2);
                if !defences.is_empty() {
                    self.defences(defences, renumber);
                }
            }
            Attack::Lemma(number, symmetry) => {
                let distance = self.steps - renumber(*number as usize);
                push_number(&mut self.bytes, distance << 4 | symmetry.number() << 1 | 1);
            }
        }
    }

    fn defences(&mut self, defences: &[Defence], renumber: Renumber) {
        push_number(&mut self.bytes, defences.len());
        for Defence { cell, attack, .. } in defences {
            self.push_cell(*cell, 1);
            attack.iter().for_each(|attack| self.attack(attack, renumber));
        }
    }
}
