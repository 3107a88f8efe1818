//! A strategy as it lies in the log: numbers of two bytes, with its premises apart.

use super::lemmas::{Attack, Defence};
use super::windows::Stones;
use crate::game::{Cell, Symmetry};
use crate::proof::certificate::{EncodedStep, Lemma};
use crate::tactics::CellSet;

/// In place of the attacker's move.
const PREMISE: usize = 0xffff;
const AFTER_A_FOUL: usize = 0xfffe;

/// A win with the attacker to move, and the position in which it was proven.
pub struct Unpacked {
    pub attacker: CellSet,
    pub defender: CellSet,
    pub attack: Attack,
}

pub fn pack(stones: &Stones, attack: &Attack) -> EncodedStep {
    let mut step = EncodedStep::default();
    for set in [&stones.attacker, &stones.defender] {
        push(&mut step, [set.len()].into_iter().chain(set.iter().map(Cell::index)));
    }
    pack_attack(&mut step, Some(attack));
    step
}

pub fn premises_of<'a>(attacks: impl IntoIterator<Item = &'a Attack>) -> Vec<Lemma> {
    let mut step = EncodedStep::default();
    attacks.into_iter().for_each(|attack| pack_attack(&mut step, Some(attack)));
    step.premises
}

fn push(step: &mut EncodedStep, numbers: impl IntoIterator<Item = usize>) {
    step.body.extend(numbers.into_iter().flat_map(|number| (number as u16).to_le_bytes()));
}

fn pack_attack(step: &mut EncodedStep, attack: Option<&Attack>) {
    match attack {
        None => push(step, [AFTER_A_FOUL]),
        Some(Attack::Lemma(number, symmetry)) => {
            push(step, [PREMISE]);
            step.premises.push(Lemma::new(*number as usize, symmetry.number()));
        }
        Some(Attack::Move(cell, defences)) => {
            push(step, [cell.index(), defences.len()]);
            for Defence { cell, plies, attack } in defences.iter() {
                push(step, [cell.index(), usize::from(*plies)]);
                pack_attack(step, attack.as_ref());
            }
        }
    }
}

/// `None` if the disk has given back something else.
pub fn unpack(body: &[u8], premises: &[Lemma]) -> Option<Unpacked> {
    let mut rest = Rest { numbers: body.as_chunks().0, premises };
    Some(Unpacked { attacker: rest.set()?, defender: rest.set()?, attack: rest.attack()?? })
}

struct Rest<'a> {
    numbers: &'a [[u8; 2]],
    premises: &'a [Lemma],
}

impl Rest<'_> {
    fn number(&mut self) -> Option<usize> {
        self.numbers.split_off_first().map(|&bytes| u16::from_le_bytes(bytes).into())
    }

    fn cell(&mut self) -> Option<Cell> {
        self.number().map(Cell::from_index)
    }

    fn set(&mut self) -> Option<CellSet> {
        Some(CellSet::of((0..self.number()?).map_while(|_| self.cell())))
    }

    fn attack(&mut self) -> Option<Option<Attack>> {
        Some(match self.number()? {
            AFTER_A_FOUL => None,
            PREMISE => {
                let premise = self.premises.split_off_first()?;
                Some(Attack::Lemma(premise.number() as u32, Symmetry::numbered(premise.view())))
            }
            index => {
                let count = self.number()?;
                let defence =
                    |_| Some(Defence { cell: self.cell()?, plies: self.number()? as u16, attack: self.attack()? });
                Some(Attack::Move(Cell::from_index(index), (0..count).map(defence).collect::<Option<_>>()?))
            }
        })
    }
}
