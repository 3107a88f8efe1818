//! The weights file: a header, then the models, as little-endian 16-bit numbers.

use std::borrow::Cow;
use std::io::Read;
use std::sync::LazyLock;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::Model;
use super::version1::{self, OldModel};
use crate::game::Rule;
use crate::words::Quoted;

const MAGIC: &[u8; 12] = b"inarow model";
const VERSION: u32 = 2;
/// The kind of network, and the widths of its cells and its two layers. In a file, spaces fill it to 32 bytes.
const ARCHITECTURE: &str = "windows-32-32-32";
const ARCHITECTURE_BYTES: usize = 32;
const HEADER_BYTES: usize = MAGIC.len() + size_of_val(&VERSION) + ARCHITECTURE_BYTES + size_of::<Assignment>();

/// For each rule, in the order of [`Rule`], the numbers of X's model and of O's.
pub type Assignment = [[u8; 2]; 5];

#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error("not a weights file: expected one written by `inarow train fit`")]
    Foreign,
    #[error("weights version {0} needs a newer inarow: this one reads up to {VERSION}")]
    Version(u32),
    #[error("the weights are for the network {0}: expected {ARCHITECTURE}")]
    Architecture(Quoted),
    #[error("the weights' header is damaged: expected at most two models for each rule")]
    Assignment,
    #[error("the weights are cut short or too long: expected {0} bytes after the header")]
    Length(usize),
}

#[derive(Clone)]
pub struct Weights {
    models: Cow<'static, [Model]>,
    assignment: Assignment,
}

impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        self.assignment == other.assignment && cast_slice::<_, u8>(&self.models) == cast_slice::<_, u8>(&other.models)
    }
}

impl Weights {
    pub fn embedded() -> &'static Self {
        /// The file, placed so that its models are aligned and need no copy. Only the pages in use then take memory.
        #[repr(C, align(64))]
        struct Aligned<T: ?Sized>([u8; 64 - HEADER_BYTES], T);
        static FILE: &Aligned<[u8]> = &Aligned([0; _], *include_bytes!("weights.bin"));
        static EMBEDDED: LazyLock<Weights> = LazyLock::new(|| {
            if cfg!(target_endian = "big") {
                return Weights::read(&FILE.1).expect("a test reads the embedded weights");
            }
            let (header, models) = FILE.1.split_at(HEADER_BYTES);
            let assignment = *bytemuck::from_bytes(&header[HEADER_BYTES - size_of::<Assignment>()..]);
            Weights { models: cast_slice(models).into(), assignment }
        });
        &EMBEDDED
    }

    /// The untrained weights that the first self-play games use.
    #[cfg(feature = "cli")]
    pub fn seed() -> Self {
        let mut models: Vec<Model> = bytemuck::zeroed_vec(1);
        models[0].seed();
        Self { models: models.into(), assignment: Assignment::default() }
    }

    /// X's and O's.
    pub fn models(&self, rule: Rule) -> [&Model; 2] {
        self.assignment[rule as usize].map(|number| &self.models[usize::from(number)])
    }

    /// These weights with other models for `rules`: one for both players, or X's and O's.
    #[cfg(feature = "cli")]
    pub fn with_models(&self, rules: &[Rule], new: &[Model]) -> Self {
        let all: Vec<&Model> = self.models.iter().chain(new).collect();
        let mut assignment = self.assignment;
        for &rule in rules {
            assignment[rule as usize] = [self.models.len() as u8, all.len() as u8 - 1];
        }
        let (mut kept, mut models) = (Vec::new(), Vec::new());
        for number in assignment.as_flattened_mut() {
            if !kept.contains(number) {
                kept.push(*number);
                models.extend_from_slice(std::slice::from_ref(all[usize::from(*number)]));
            }
            *number = kept.iter().take_while(|&other| other != number).count() as u8;
        }
        Self { models: models.into(), assignment }
    }

    pub fn read(mut source: impl Read) -> Result<Self, WeightsError> {
        if header_field(&mut source)? != *MAGIC {
            return Err(WeightsError::Foreign);
        }
        match u32::from_le_bytes(header_field(&mut source)?) {
            0 => Err(WeightsError::Foreign),
            1 => {
                let old: Vec<OldModel> = read_body(source, version1::MODELS)?;
                let mut models = bytemuck::zeroed_vec(old.len());
                old.iter().zip(&mut models).for_each(|(old, model)| old.migrate(model));
                Ok(Self { models: models.into(), assignment: version1::ASSIGNMENT })
            }
            VERSION => {
                let name: [u8; ARCHITECTURE_BYTES] = header_field(&mut source)?;
                let name = String::from_utf8_lossy(name.trim_ascii_end());
                if name != ARCHITECTURE {
                    return Err(WeightsError::Architecture(Quoted::new(&name)));
                }
                let numbers: [u8; size_of::<Assignment>()] = header_field(&mut source)?;
                let count = usize::from(numbers.into_iter().fold(0, u8::max)) + 1;
                if count > numbers.len() {
                    return Err(WeightsError::Assignment);
                }
                Ok(Self { models: read_body(source, count)?.into(), assignment: bytemuck::cast(numbers) })
            }
            version => Err(WeightsError::Version(version)),
        }
    }

    #[cfg(feature = "cli")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let name = format!("{ARCHITECTURE:ARCHITECTURE_BYTES$}");
        let mut bytes = [MAGIC, &VERSION.to_le_bytes()[..], name.as_bytes(), self.assignment.as_flattened()].concat();
        bytes.extend(cast_slice::<_, i16>(&self.models).iter().flat_map(|number| number.to_le_bytes()));
        bytes
    }
}

fn header_field<const N: usize>(source: &mut impl Read) -> Result<[u8; N], WeightsError> {
    let mut field = [0; N];
    source.read_exact(&mut field).map(|()| field).map_err(|_| WeightsError::Foreign)
}

fn read_body<M: Pod>(mut source: impl Read, count: usize) -> Result<Vec<M>, WeightsError> {
    let mut models = bytemuck::zeroed_vec(count);
    if source.read_exact(cast_slice_mut(&mut models)).is_err() || !matches!(source.read(&mut [0]), Ok(0)) {
        return Err(WeightsError::Length(count * size_of::<M>()));
    }
    cast_slice_mut::<_, i16>(&mut models).iter_mut().for_each(|number| *number = i16::from_le(*number));
    Ok(models)
}
