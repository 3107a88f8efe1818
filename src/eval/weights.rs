//! The models of all rules, and which rule uses which.

use std::sync::LazyLock;

use super::Model;
use super::architecture::UnknownArchitecture;
use super::weights_file::VERSION;
use crate::game::Rule;
use crate::words::Quoted;

/// The numbers of X's model and of O's, for each [`variant`]. The last may be left out: then a rule's serve for every K.
pub type Assignment = Vec<[u8; 2]>;
pub const RULES: usize = 5;
pub const OTHER_K: usize = RULES;

/// Five in a row under each rule, in the order of [`Rule`], and then every other K. Lines mean something else there.
pub fn variant(rule: Rule, k: usize) -> usize {
    if k == 5 { rule as usize } else { OTHER_K }
}

#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error("not a weights file: expected one that inarow's training wrote")]
    Foreign,
    #[error("weights version {0} needs a newer inarow: this one reads up to {VERSION}")]
    Version(u32),
    #[error(transparent)]
    Architecture(#[from] UnknownArchitecture),
    #[error("the weights' header is damaged: expected at most two models for each rule")]
    Assignment,
    #[error("the tensor {0} is missing, or does not fit the network that the header names")]
    Tensor(Quoted),
    #[error("the weights are cut short")]
    CutShort,
    #[error("the weights file is too long: it goes on after the last tensor")]
    TooLong,
}

/// There is at least one model, and all have one architecture.
#[derive(Clone, PartialEq)]
pub struct Weights {
    pub(super) models: Vec<Model>,
    pub(super) assignment: Assignment,
}

pub fn model_count(assignment: &Assignment) -> Result<usize, WeightsError> {
    let numbers = assignment.as_flattened();
    let count = usize::from(numbers.iter().copied().fold(0, u8::max)) + 1;
    let is_whole = (RULES..=RULES + 1).contains(&assignment.len());
    (is_whole && count <= numbers.len()).then_some(count).ok_or(WeightsError::Assignment)
}

impl Weights {
    pub fn embedded() -> &'static Self {
        const BYTES: &[u8] = include_bytes!("weights.safetensors");
        const HEADER: usize = 8 + u64::from_le_bytes(*BYTES.first_chunk().unwrap()) as usize;
        /// The file, placed so that its tensors are aligned and need no copy.
        #[repr(C, align(64))]
        struct Aligned([u8; HEADER.next_multiple_of(64) - HEADER], [u8; BYTES.len()]);
        static FILE: Aligned = Aligned([0; _], *BYTES.first_chunk().unwrap());
        static EMBEDDED: LazyLock<Weights> =
            LazyLock::new(|| Weights::borrowed(&FILE.1).expect("a test reads the embedded weights"));
        &EMBEDDED
    }

    /// One model for every rule.
    #[cfg(feature = "cli")]
    pub fn uniform(model: Model) -> Self {
        Self { models: vec![model], assignment: vec![[0; 2]; RULES] }
    }

    /// The untrained weights that the first self-play games use.
    #[cfg(feature = "cli")]
    pub fn seed() -> Self {
        Self::uniform(Model::seed())
    }

    #[cfg(feature = "cli")]
    pub fn architecture(&self) -> super::Architecture {
        self.models[0].architecture
    }

    /// X's and O's.
    pub fn models(&self, rule: Rule, k: usize) -> [&Model; 2] {
        let numbers = self.assignment.get(variant(rule, k)).unwrap_or(&self.assignment[rule as usize]);
        numbers.map(|number| &self.models[usize::from(number)])
    }

    /// These weights with other models of their architecture for `variants`: one for both players, or X's and O's.
    #[cfg(feature = "cli")]
    pub fn with_models(&self, variants: &[usize], new: &[Model]) -> Self {
        let all: Vec<&Model> = self.models.iter().chain(new).collect();
        let mut assignment = self.assignment.clone();
        for &variant in variants {
            assignment.resize(assignment.len().max(variant + 1), [0; 2]);
            assignment[variant] = [self.models.len() as u8, all.len() as u8 - 1];
        }
        let (mut kept, mut models) = (Vec::new(), Vec::new());
        for number in assignment.as_flattened_mut() {
            if !kept.contains(number) {
                kept.push(*number);
                models.push(all[usize::from(*number)].clone());
            }
            *number = kept.iter().take_while(|&other| other != number).count() as u8;
        }
        Self { models, assignment }
    }
}
