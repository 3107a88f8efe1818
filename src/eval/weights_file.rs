//! The weights file: safetensors, with a tensor `N.name` for each of model N's.

use std::collections::HashMap;
use std::io::Read;

use bytemuck::cast_slice_mut;
use safetensors::Dtype;
use safetensors::tensor::Metadata;
use serde::{Deserialize, Serialize};

use super::model::Tensor;
use super::simd::Lanes;
use super::weights::{Assignment, Weights, WeightsError, model_count};
use super::{Architecture, Model, old_weights};
use crate::tactics::{COMBINATIONS, QUIET_COMBINATIONS};
use crate::words::Quoted;

pub const VERSION: u32 = 4;
/// The first version that is safetensors.
const OLDEST: u32 = 3;
/// The one key of the file's metadata: several would come in no fixed order.
const KEY: &str = "inarow";
const LONGEST_HEADER: u64 = 1 << 16;

#[derive(Serialize, Deserialize)]
struct Description {
    version: u32,
    /// A later version may describe itself otherwise.
    #[serde(default)]
    architecture: String,
    #[serde(default)]
    models: Assignment,
}

impl Weights {
    /// Reads any version.
    pub fn read(mut source: impl Read) -> Result<Self, WeightsError> {
        let start: [u8; old_weights::MAGIC.len()] = header_field(&mut source)?;
        if start == *old_weights::MAGIC {
            return old_weights::read(source);
        }
        let mut source = start.chain(source);
        let weights = assembled(&header(&mut source)?, |vectors| read_vectors(&mut source, vectors))?;
        ends(source).map(|()| weights)
    }

    /// Copies only what is not aligned, or not in this machine's byte order.
    pub(super) fn borrowed(mut file: &'static [u8]) -> Result<Self, WeightsError> {
        assembled(&header(&mut file)?, |vectors| {
            let mut bytes = file.split_off(..vectors * size_of::<Lanes>()).ok_or(WeightsError::CutShort)?;
            let in_place = bytemuck::try_cast_slice(bytes).ok().filter(|_| cfg!(target_endian = "little"));
            in_place.map_or_else(|| read_vectors(&mut bytes, vectors), |vectors| Ok(Tensor::Borrowed(vectors)))
        })
    }

    #[cfg(feature = "cli")]
    pub fn to_bytes(&self) -> anyhow::Result<Vec<u8>> {
        let mut tensors = Vec::new();
        for (number, model) in self.models.iter().enumerate() {
            for (spec, numbers) in model.tensors() {
                let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
                tensors.push((format!("{number}.{}", spec.name), spec.shape, bytes));
            }
        }
        let views = tensors.iter().map(|(name, shape, bytes)| {
            safetensors::tensor::TensorView::new(Dtype::I16, shape.clone(), bytes).map(|view| (name, view))
        });
        let description = Description {
            version: VERSION,
            architecture: self.architecture().to_string(),
            models: self.assignment.clone(),
        };
        let metadata = [(KEY.to_owned(), serde_json::to_string(&description)?)].into_iter().collect();
        Ok(safetensors::serialize(views.collect::<Result<Vec<_>, _>>()?, Some(metadata))?)
    }
}

fn header(source: &mut impl Read) -> Result<Metadata, WeightsError> {
    let length = u64::from_le_bytes(header_field(source)?);
    if length > LONGEST_HEADER {
        return Err(WeightsError::Foreign);
    }
    let mut bytes = vec![0; length as usize];
    source.read_exact(&mut bytes).map_err(|_| WeightsError::CutShort)?;
    serde_json::from_slice(&bytes).map_err(|_| WeightsError::Foreign)
}

/// `next` gives so many vectors of the file's body. It is asked only for tensors of the right shape, which bounds memory.
fn assembled(
    header: &Metadata,
    mut next: impl FnMut(usize) -> Result<Tensor, WeightsError>,
) -> Result<Weights, WeightsError> {
    let description = header.metadata().as_ref().and_then(|metadata| serde_json::from_str(metadata.get(KEY)?).ok());
    let Description { version, architecture, models: assignment } = description.ok_or(WeightsError::Foreign)?;
    if !(OLDEST..=VERSION).contains(&version) {
        return Err(if version > VERSION { WeightsError::Version(version) } else { WeightsError::Foreign });
    }
    let (architecture, count): (Architecture, _) = (architecture.parse()?, model_count(&assignment)?);
    let misfit = |name: &str| WeightsError::Tensor(Quoted::new(name));
    let combinations = |number: usize| {
        let found = header.info(&format!("{number}.cell_rows")).and_then(|info| info.shape.get(2).copied());
        found.unwrap_or(0).clamp(QUIET_COMBINATIONS, COMBINATIONS)
    };
    let mut tensors = HashMap::new();
    for name in header.offset_keys() {
        let place = name.split_once('.').and_then(|(number, field)| {
            let number = (0..count).find(|known| known.to_string() == number)?;
            Some((
                number,
                Model::specs(architecture, combinations(number)).into_iter().find(|spec| spec.name == field)?,
            ))
        });
        let found = header.info(&name).filter(|info| info.dtype == Dtype::I16).map(|info| &info.shape);
        let (number, spec) = place.filter(|(_, spec)| Some(&spec.shape) == found).ok_or_else(|| misfit(&name))?;
        tensors.insert((number, spec.name), next(spec.vectors())?);
    }
    let model = |number| {
        Model::try_from_fn(architecture, combinations(number), |spec| {
            let found = tensors.remove(&(number, spec.name));
            found
                .or_else(|| (version == OLDEST && spec.is_recent()).then(|| spec.zeros()))
                .ok_or_else(|| misfit(&format!("{number}.{}", spec.name)))
        })
    };
    Ok(Weights { models: (0..count).map(model).collect::<Result<_, _>>()?, assignment })
}

pub(super) fn header_field<const N: usize>(source: &mut impl Read) -> Result<[u8; N], WeightsError> {
    let mut field = [0; N];
    source.read_exact(&mut field).map(|()| field).map_err(|_| WeightsError::Foreign)
}

pub(super) fn read_vectors(source: &mut impl Read, count: usize) -> Result<Tensor, WeightsError> {
    let mut vectors: Vec<Lanes> = bytemuck::zeroed_vec(count);
    source.read_exact(cast_slice_mut(&mut vectors)).map_err(|_| WeightsError::CutShort)?;
    cast_slice_mut::<_, i16>(&mut vectors).iter_mut().for_each(|number| *number = i16::from_le(*number));
    Ok(vectors.into())
}

pub(super) fn ends(mut source: impl Read) -> Result<(), WeightsError> {
    matches!(source.read(&mut [0]), Ok(0)).then_some(()).ok_or(WeightsError::TooLong)
}
