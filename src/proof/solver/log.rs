//! Every lemma as it is found, because the table forgets. A certificate is the part that its conclusions rest on.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::control::Halted;
use crate::proof::certificate::Writer;
use crate::proof::certificate::{EncodedStep, Lemma};

pub struct Log {
    entries: Mutex<Entries>,
    /// The search halts when the log grows past this.
    most_bytes: usize,
}

#[derive(Default)]
struct Entries {
    bodies: Vec<u8>,
    premises: Vec<Lemma>,
    /// Where each step ends in the two lists above, after a first entry of zeros.
    ends: Vec<[usize; 2]>,
    is_full: bool,
}

impl Log {
    pub fn new(most_bytes: usize) -> Self {
        Self { entries: Mutex::new(Entries { ends: vec![[0, 0]], ..Entries::default() }), most_bytes }
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, step: &EncodedStep) -> Result<Lemma, Halted> {
        let Entries { bodies, premises, ends, is_full } = &mut *self.entries();
        *is_full = bodies.len() + size_of_val(&premises[..]) + size_of_val(&ends[..]) >= self.most_bytes
            || ends.len() > Lemma::MOST;
        if *is_full {
            return Err(Halted);
        }
        bodies.extend_from_slice(&step.body);
        premises.extend_from_slice(&step.premises);
        ends.push([bodies.len(), premises.len()]);
        Ok(Lemma::new(ends.len() - 1, 0))
    }

    pub fn is_full(&self) -> bool {
        self.entries().is_full
    }

    /// Writes `conclusions` and all that they rest on.
    pub fn write(&self, conclusions: &[Lemma], writer: &mut Writer<impl Write>) -> io::Result<()> {
        let Entries { bodies, premises, ends, .. } = &*self.entries();
        let range = |number: usize, list: usize| ends[number - 1][list]..ends[number][list];
        // For each step: 0 if it is not needed, then 1, and once it is written its new number.
        let mut numbers = vec![0_u32; ends.len()];
        conclusions.iter().for_each(|lemma| numbers[lemma.number()] = 1);
        for number in (1..ends.len()).rev() {
            if numbers[number] != 0 {
                premises[range(number, 1)].iter().for_each(|premise| numbers[premise.number()] = 1);
            }
        }
        for number in 1..ends.len() {
            if numbers[number] != 0 {
                let renumber = |premise: &Lemma| Lemma::new(numbers[premise.number()] as usize, premise.view());
                let written = writer.add(&bodies[range(number, 0)], premises[range(number, 1)].iter().map(renumber))?;
                numbers[number] = written.number() as u32;
            }
        }
        Ok(())
    }
}
