//! Untrained weights, which only know that longer shapes are better: enough to start self-play from.

use super::policy::{BOTH, PER_SITUATION};
use super::{Architecture, Model};
use crate::tactics::{COMBINATIONS, QUIET_COMBINATIONS, Shape, combination_shapes};

impl Model {
    pub fn seed() -> Self {
        let mut model = Self::plain_tables(Architecture::NARROW);
        let rows = model.cell_rows.to_mut();
        for combination in QUIET_COMBINATIONS..COMBINATIONS {
            let worth = seed_worth(combination);
            rows[combination].0[0] = worth * 3 / 2;
            rows[COMBINATIONS + combination].0[0] = -worth;
        }
        seed_policy(bytemuck::cast_slice_mut(model.move_tables.to_mut()), |combination| 3 * seed_worth(combination));
        model
    }
}

fn seed_worth(combination: usize) -> i16 {
    let rank = |shape: &Shape| if *shape == Shape::Foul { 0 } else { (*shape as i16 - 2).clamp(0, 8) };
    let total: i16 = combination_shapes(combination).iter().map(rank).sum();
    total * (total + 4) / 2
}

fn seed_policy(policy: &mut [i16], worth: impl Fn(usize) -> i16) {
    for tables in policy.chunks_mut(PER_SITUATION) {
        tables[..BOTH].iter_mut().enumerate().for_each(|(index, weight)| *weight = worth(index % COMBINATIONS));
    }
}
