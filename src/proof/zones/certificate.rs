//! A proof as the steps of a certificate: one for each lemma that it rests on, and one for its own position.

use std::io::{self, Write};

use super::lemmas::{Attack, Defence};
use super::proof::{RootStrategy, WinProof};
use crate::game::{Board, Cell, Player};
use crate::proof::certificate::{Kind, Statement, Writer, push_number};

impl WinProof {
    /// Returns the number of steps.
    pub fn write(&self, output: impl Write) -> io::Result<usize> {
        let mut writer = Writer::new(output, &self.position, self.verdict()..=self.verdict())?;
        let mut encoder = Encoder { board: self.position.board(), numbers: Vec::new(), steps: 0, bytes: Vec::new() };
        for (lemma, is_needed) in self.lemmas.all.iter().zip(self.needed_lemmas()) {
            encoder.numbers.push(encoder.steps);
            if is_needed {
                let sides = [(&lemma.attacker, self.attacker), (&lemma.defender, self.attacker.other())];
                let owner = |cell| sides.iter().find(|(stones, _)| stones.contains(cell)).map(|(_, side)| *side);
                encoder.begin(self.attacker, true, owner);
                encoder.attack(&lemma.attack);
                encoder.end(&mut writer)?;
            }
        }
        encoder.begin(self.attacker, matches!(self.root, RootStrategy::Attack(_)), |cell| self.position.stone(cell));
        match &self.root {
            RootStrategy::Attack(attack) => encoder.attack(attack),
            RootStrategy::Defences(defences) => encoder.defences(defences),
        }
        encoder.end(&mut writer)?;
        writer.finish()
    }

    /// Many were found behind moves that did not win in the end.
    fn needed_lemmas(&self) -> Vec<bool> {
        fn attacks(defences: &[Defence]) -> impl Iterator<Item = &Attack> {
            defences.iter().filter_map(|defence| defence.attack.as_ref())
        }
        let mut is_needed = vec![false; self.lemmas.all.len()];
        let mut waiting: Vec<&Attack> = match &self.root {
            RootStrategy::Attack(attack) => vec![attack],
            RootStrategy::Defences(defences) => attacks(defences).collect(),
        };
        while let Some(attack) = waiting.pop() {
            match *attack {
                Attack::Move(_, ref defences) => waiting.extend(attacks(defences)),
                Attack::Lemma(index, _) if std::mem::replace(&mut is_needed[index as usize], true) => {}
                Attack::Lemma(index, _) => waiting.push(&self.lemmas.all[index as usize].attack),
            }
        }
        is_needed
    }
}

struct Encoder {
    board: Board,
    /// For each lemma so far, the steps before its own.
    numbers: Vec<usize>,
    steps: usize,
    bytes: Vec<u8>,
}

impl Encoder {
    fn begin(&mut self, attacker: Player, attacker_moves: bool, owner: impl Fn(Cell) -> Option<Player>) {
        let statement = Statement::about(self.board, Kind::Strategy(attacker), attacker_moves, true, owner);
        statement.encode(self.board.area(), 0, &mut self.bytes);
    }

    fn end(&mut self, writer: &mut Writer<impl Write>) -> io::Result<()> {
        self.steps += 1;
        writer.add_whole(&self.bytes).map(drop)
    }

    fn push_cell(&mut self, cell: Cell, factor: usize) {
        push_number(&mut self.bytes, factor * self.board.number(cell));
    }

    fn attack(&mut self, attack: &Attack) {
        match attack {
            Attack::Move(cell, defences) => {
                self.push_cell(*cell, 2);
                if !defences.is_empty() {
                    self.defences(defences);
                }
            }
            Attack::Lemma(index, symmetry) => {
                let distance = self.steps - self.numbers[*index as usize];
                push_number(&mut self.bytes, distance << 4 | symmetry.number() << 1 | 1);
            }
        }
    }

    fn defences(&mut self, defences: &[Defence]) {
        push_number(&mut self.bytes, defences.len());
        for Defence { cell, attack, .. } in defences {
            self.push_cell(*cell, 1);
            attack.iter().for_each(|attack| self.attack(attack));
        }
    }
}
