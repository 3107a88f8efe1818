//! Writes the file of a certificate: its claim, and then its steps in compressed blocks.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use miniz_oxide::deflate::compress_to_vec_zlib;

use super::step::{Lemma, push_number};
use crate::game::{Position, Verdict};

/// A certificate has the later only if it has renju strategies, so that others' checkers of the first go on working.
pub const VERSION: u64 = 1;
pub const RENJU_VERSION: u64 = 2;
/// A block ends with the step that takes it past this size.
const BLOCK_BYTES: usize = 1 << 20;
const COMPRESSION_LEVEL: u8 = 2;

pub struct Writer<W> {
    output: W,
    block: Vec<u8>,
    steps: usize,
}

impl<W: Write> Writer<W> {
    /// Claims that the result for the side to move lies within `bounds`.
    pub fn new(mut output: W, position: &Position, bounds: RangeInclusive<Verdict>, version: u64) -> io::Result<Self> {
        let result = match bounds.into_inner() {
            (least, most) if least == most => least.to_string(),
            (Verdict::Draw, _) => "at-least-draw".to_owned(),
            _ => "at-most-draw".to_owned(),
        };
        let rule = position.rule();
        writeln!(output, r#"{{"version":{version},"position":"{position}","rule":"{rule}","result":"{result}"}}"#)?;
        Ok(Self { output, block: Vec::new(), steps: 0 })
    }

    /// Adds a step, whose `premises` are numbered as this writer returned them.
    pub fn add(&mut self, body: &[u8], premises: impl ExactSizeIterator<Item = Lemma>) -> io::Result<Lemma> {
        self.block.extend_from_slice(body);
        push_number(&mut self.block, premises.len());
        for premise in premises {
            push_number(&mut self.block, (self.steps + 1 - premise.number()) << 3 | premise.view());
        }
        self.end_step()
    }

    /// Adds a step that names its premises itself.
    pub fn add_whole(&mut self, step: &[u8]) -> io::Result<Lemma> {
        self.block.extend_from_slice(step);
        self.end_step()
    }

    fn end_step(&mut self) -> io::Result<Lemma> {
        let lemma = self.count(1)?;
        if self.block.len() >= BLOCK_BYTES {
            self.end_block()?;
        }
        Ok(lemma)
    }

    #[cfg(feature = "cli")]
    pub fn add_step(&mut self, step: &super::step::EncodedStep) -> io::Result<Lemma> {
        self.add(&step.body, step.premises.iter().copied())
    }

    /// Adds all the `steps` of another certificate, and returns the last. Premises count backwards, so its blocks
    /// serve as they are.
    #[cfg(feature = "cli")]
    pub fn append(&mut self, mut certificate: impl io::BufRead, steps: usize) -> io::Result<Lemma> {
        self.end_block()?;
        certificate.skip_until(b'\n')?;
        loop {
            let mut length = [0; 4];
            certificate.read_exact(&mut length)?;
            if length == [0; 4] {
                return self.count(steps);
            }
            self.output.write_all(&length)?;
            io::copy(&mut io::Read::take(&mut certificate, u32::from_le_bytes(length).into()), &mut self.output)?;
        }
    }

    /// Returns the number of steps.
    pub fn finish(mut self) -> io::Result<usize> {
        self.end_block()?;
        self.output.write_all(&[0; 4])?;
        self.output.flush().map(|()| self.steps)
    }

    fn count(&mut self, steps: usize) -> io::Result<Lemma> {
        self.steps += steps;
        if self.steps > Lemma::MOST {
            return Err(io::Error::other(format!("a certificate can have at most {} steps", Lemma::MOST)));
        }
        Ok(Lemma::new(self.steps, 0))
    }

    fn end_block(&mut self) -> io::Result<()> {
        if self.block.is_empty() {
            return Ok(());
        }
        let packed = compress_to_vec_zlib(&self.block, COMPRESSION_LEVEL);
        self.block.clear();
        self.output.write_all(&(packed.len() as u32).to_le_bytes())?;
        self.output.write_all(&packed)
    }
}
