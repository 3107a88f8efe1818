//! Weights files of versions 1 and 2: a header, then the models, as little-endian 16-bit numbers.

use std::io::Read;

use bytemuck::cast_slice_mut;

use super::model::TensorSpec;
use super::policy::POLICY_WEIGHTS;
use super::simd::LANES;
use super::weights::{Assignment, RULES, Weights, WeightsError, model_count};
use super::weights_file::{ends, header_field, read_vectors};
use super::{Architecture, Model};
use crate::tactics::COMBINATIONS;

pub const MAGIC: &[u8; 12] = b"inarow model";
/// In version 2, spaces fill the architecture's name to this length.
const NAME_BYTES: usize = 32;
/// Version 1's hidden units.
const HIDDEN: usize = 16;

/// `source` is just past the [`MAGIC`].
pub fn read(mut source: impl Read) -> Result<Weights, WeightsError> {
    let (models, assignment): (Result<Vec<Model>, WeightsError>, Assignment) =
        match u32::from_le_bytes(header_field(&mut source)?) {
            0 => return Err(WeightsError::Foreign),
            // Freestyle, standard, and renju for X and for O. The caro rules borrow from the first two.
            1 => ((0..4).map(|_| migrated(&mut source)).collect(), vec![[0, 0], [1, 1], [2, 3], [0, 0], [1, 1]]),
            2 => {
                let name: [u8; NAME_BYTES] = header_field(&mut source)?;
                let architecture = String::from_utf8_lossy(name.trim_ascii_end()).parse()?;
                let assignment = header_field::<{ 2 * RULES }>(&mut source)?.as_chunks().0.to_vec();
                let mut tensor = |spec: &TensorSpec| {
                    if spec.is_recent() { Ok(spec.zeros()) } else { read_vectors(&mut source, spec.vectors()) }
                };
                let model = |_| Model::try_from_fn(architecture, COMBINATIONS, &mut tensor);
                ((0..model_count(&assignment)?).map(model).collect(), assignment)
            }
            version => return Err(WeightsError::Version(version)),
        };
    let models = models?;
    ends(source).map(|()| Weights { models, assignment })
}

/// Version 1 sums the cells over the whole board. That is today's network with plain tables in every lane, no windows
/// and half a hidden layer, so it gives the values that it always gave.
fn migrated(source: &mut impl Read) -> Result<Model, WeightsError> {
    let mut model = Model::plain_tables(Architecture::NARROW);
    model.cell_rows = read_vectors(source, 2 * COMBINATIONS)?;
    model.pool_bias.to_mut()[0] = read_vectors(source, 1)?[0];
    // For each pair of lanes, the weights of all 16 units make one vector; today's 32 make two.
    for (pair, &weights) in read_vectors(source, LANES / 2)?.iter().enumerate() {
        model.hidden_weights.to_mut()[2 * pair] = weights;
    }
    let bias_and_output = read_vectors(source, 1)?[0].0;
    cast_slice_mut(model.hidden_bias.to_mut())[..HIDDEN].copy_from_slice(&bias_and_output[..HIDDEN]);
    cast_slice_mut(model.layer_weights.to_mut())[..HIDDEN].copy_from_slice(&bias_and_output[HIDDEN..]);
    model.move_tables = read_vectors(source, POLICY_WEIGHTS / LANES)?;
    Ok(model)
}

impl Weights {
    /// Tells sets of weights apart, whatever file they came from. Stored runs have the checksum of version 2's bytes,
    /// so later tensors count only if they are in use.
    #[cfg(feature = "cli")]
    pub fn identifying_bytes(&self) -> impl Iterator<Item = u8> {
        let name = format!("{:NAME_BYTES$}", self.architecture().to_string());
        let header = [MAGIC, &2_u32.to_le_bytes()[..], name.as_bytes(), self.assignment.as_flattened()].concat();
        let counts =
            |(spec, numbers): &(TensorSpec, &[i16])| !spec.is_recent() || numbers.iter().any(|&number| number != 0);
        let numbers = self.models.iter().flat_map(Model::tensors).filter(counts).flat_map(|(_, numbers)| numbers);
        header.into_iter().chain(numbers.flat_map(|number| number.to_le_bytes()))
    }
}
