//! Every lemma as it is found, because the tables forget. A certificate is the part that its conclusions rest on.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::certificate::{EncodedStep, Lemma};
use crate::control::Halted;

/// Steps are stored and read back in chunks of about this size.
const CHUNK_BYTES: usize = 1 << 16;

trait Store: Read + Write + Seek + Send {}
impl<T: Read + Write + Seek + Send> Store for T {}

pub struct Log(Mutex<Chunks>);

struct Chunks {
    store: Box<dyn Store>,
    most_bytes: u64,
    /// For each chunk, the number of its first step and its place in the store. The last is still in `open`.
    starts: Vec<(usize, u64)>,
    /// A step is the lengths of its body and of its premises, and then those.
    open: Vec<u8>,
    steps: usize,
    is_full: bool,
    fault: Option<String>,
}

/// The steps that some conclusions rest on, at a bit and a half for each step of the log.
pub struct Needed {
    marks: Vec<u64>,
    /// How many are marked in the words before each.
    ranks: Vec<u32>,
}

impl Log {
    pub fn in_memory(most_bytes: usize) -> Self {
        Self::new(Box::new(Cursor::new(Vec::new())), most_bytes as u64, None)
    }

    /// If there is no `file`, that is its [`Self::fault`].
    pub fn on_disk(file: io::Result<File>) -> Self {
        match file {
            Ok(file) => Self::new(Box::new(file), u64::MAX, None),
            Err(cause) => Self::new(Box::new(io::empty()), 0, Some(cause.to_string())),
        }
    }

    fn new(store: Box<dyn Store>, most_bytes: u64, fault: Option<String>) -> Self {
        let (starts, is_full) = (vec![(1, 0)], fault.is_some());
        Self(Mutex::new(Chunks { store, most_bytes, starts, open: Vec::new(), steps: 0, is_full, fault }))
    }

    fn chunks(&self) -> MutexGuard<'_, Chunks> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, step: &EncodedStep) -> Result<Lemma, Halted> {
        let chunks = &mut *self.chunks();
        if !chunks.make_room() {
            return Err(Halted);
        }
        let lengths = [step.body.len(), step.premises.len()];
        chunks.open.extend(lengths.into_iter().flat_map(|length| (length as u32).to_le_bytes()));
        chunks.open.extend_from_slice(&step.body);
        chunks.open.extend(step.premises.iter().flat_map(|premise| premise.0.to_le_bytes()));
        chunks.steps += 1;
        Ok(Lemma::new(chunks.steps, 0))
    }

    /// Whether it has refused a step, and takes no more.
    pub fn is_full(&self) -> bool {
        self.chunks().is_full
    }

    /// What the disk said, if that is why it is full.
    pub fn fault(&self) -> Option<String> {
        self.chunks().fault.clone()
    }

    pub fn get(&self, number: usize) -> io::Result<EncodedStep> {
        let chunks = &mut *self.chunks();
        let index = chunks.starts.partition_point(|start| start.0 <= number) - 1;
        let bytes = chunks.read(index)?;
        let (body, premises) = steps(&bytes).nth(number - chunks.starts[index].0).ok_or(io::ErrorKind::InvalidData)?;
        Ok(EncodedStep { body: body.to_vec(), premises: lemmas(premises).collect() })
    }

    /// Hands over `conclusions` and all that they rest on, in order, numbered afresh from 1.
    pub fn trim(
        &self,
        conclusions: &[Lemma],
        mut take: impl FnMut(&[u8], &[Lemma]) -> io::Result<()>,
    ) -> io::Result<Needed> {
        let chunks = &mut *self.chunks();
        let mut needed = Needed { marks: vec![0; chunks.steps / 64 + 1], ranks: Vec::new() };
        conclusions.iter().for_each(|&lemma| needed.mark(lemma));
        let (mut used, mut end) = (Vec::new(), chunks.steps + 1);
        for index in (0..chunks.starts.len()).rev() {
            let numbers = chunks.starts[index].0..end;
            end = numbers.start;
            if numbers.clone().any(|number| needed.has(number)) {
                let bytes = chunks.read(index)?;
                for (number, (_, premises)) in numbers.rev().zip(steps(&bytes).collect::<Vec<_>>().into_iter().rev()) {
                    if needed.has(number) {
                        lemmas(premises).for_each(|premise| needed.mark(premise));
                    }
                }
                used.push(index);
            }
        }
        let rank = |count: &mut u32, word: &u64| Some(std::mem::replace(count, *count + word.count_ones()));
        needed.ranks = needed.marks.iter().scan(0, rank).collect();
        let mut renumbered = Vec::new();
        for &index in used.iter().rev() {
            let bytes = chunks.read(index)?;
            for (_, (body, premises)) in (chunks.starts[index].0..).zip(steps(&bytes)).filter(|step| needed.has(step.0))
            {
                renumbered.clear();
                renumbered.extend(lemmas(premises).map(|premise| needed.renumber(premise)));
                take(body, &renumbered)?;
            }
        }
        Ok(needed)
    }
}

impl Chunks {
    fn make_room(&mut self) -> bool {
        let start = self.starts[self.starts.len() - 1].1;
        let end = start + self.open.len() as u64;
        self.is_full |= end >= self.most_bytes || self.steps >= Lemma::MOST;
        if !self.is_full && self.open.len() >= CHUNK_BYTES {
            match self.store.seek(SeekFrom::Start(start)).and_then(|_| self.store.write_all(&self.open)) {
                Ok(()) => {
                    self.starts.push((self.steps + 1, end));
                    self.open.clear();
                }
                Err(cause) => (self.is_full, self.fault) = (true, Some(cause.to_string())),
            }
        }
        !self.is_full
    }

    fn read(&mut self, index: usize) -> io::Result<Vec<u8>> {
        let Some(&[(_, start), (_, end)]) = self.starts[index..].first_chunk() else { return Ok(self.open.clone()) };
        let mut bytes = vec![0; (end - start) as usize];
        self.store.seek(SeekFrom::Start(start))?;
        self.store.read_exact(&mut bytes).map(|()| bytes)
    }
}

/// The body and the premises of each step of a chunk.
fn steps(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::from_fn(move || {
        let mut length = || Some(u32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?) as usize);
        let (body, premises) = (length()?, length()?);
        Some((bytes.split_off(..body)?, bytes.split_off(..4 * premises)?))
    })
}

fn lemmas(premises: &[u8]) -> impl Iterator<Item = Lemma> {
    premises.as_chunks().0.iter().map(|&bytes| Lemma(u32::from_le_bytes(bytes)))
}

impl Needed {
    fn mark(&mut self, lemma: Lemma) {
        self.marks[lemma.number() / 64] |= u64::from(lemma.number() != 0) << (lemma.number() % 64);
    }

    fn has(&self, number: usize) -> bool {
        self.marks[number / 64] >> (number % 64) & 1 != 0
    }

    pub fn renumber(&self, lemma: Lemma) -> Lemma {
        let (word, bit) = (lemma.number() / 64, lemma.number() % 64);
        Lemma::new((self.ranks[word] + (self.marks[word] << (63 - bit)).count_ones()) as usize, lemma.view())
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::game::testing::rng;

    #[test]
    fn it_gives_back_what_is_needed_from_memory_and_from_disk() {
        for log in [Log::in_memory(usize::MAX), Log::on_disk(tempfile::tempfile())] {
            let (mut rng, mut all) = (rng(1), vec![EncodedStep::default()]);
            for number in 1..20_000_usize {
                let earlier = |_| Lemma::new(number - 1 - rng.random_range(0..(number - 1).min(40)), number % 8);
                let premises = (0..(number - 1).min(number % 3)).map(earlier).collect();
                all.push(EncodedStep { body: number.to_string().repeat(number % 9).into_bytes(), premises });
                assert_eq!(log.add(&all[number]).ok(), Some(Lemma::new(number, 0)));
                let asked = rng.random_range(1..=number);
                assert!(number % 50 != 0 || log.get(asked).unwrap().body == all[asked].body);
            }
            let mut wanted: Vec<usize> = (1..20_000).step_by(1000).collect();
            let conclusions: Vec<Lemma> = wanted.iter().map(|&number| Lemma::new(number, 0)).collect();
            for number in (1..20_000).rev() {
                if wanted.contains(&number) {
                    wanted.extend(all[number].premises.iter().map(|premise| premise.number()));
                }
            }
            wanted.sort_unstable();
            wanted.dedup();
            let mut expected = wanted.iter().map(|&number| &all[number]);
            let renumber = |old: &Lemma| Lemma::new(wanted.binary_search(&old.number()).unwrap() + 1, old.view());
            let compare = |body: &[u8], premises: &[Lemma]| {
                let step = expected.next().unwrap();
                assert_eq!((body, premises.to_vec()), (&step.body[..], step.premises.iter().map(renumber).collect()));
                Ok(())
            };
            log.trim(&conclusions, compare).unwrap();
            assert!(expected.next().is_none() && (100..10_000).contains(&wanted.len()), "{}", wanted.len());
        }
    }

    #[test]
    fn a_disk_that_takes_nothing_halts_it_with_the_cause() {
        let (log, step) =
            (Log::on_disk(File::open(file!())), EncodedStep { body: vec![0; 1000], premises: Vec::new() });
        assert!((0..100).any(|_| log.add(&step).is_err()) && log.is_full() && log.fault().is_some());
    }
}
