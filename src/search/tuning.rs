//! The numbers that shape the selective search's tree, in a table that `inarow train tune` can vary. The units are
//! those of [`super::parameters`].

use bytemuck::{Pod, Zeroable};

/// How one number may be varied.
#[cfg(feature = "cli")]
pub struct Parameter {
    pub name: &'static str,
    /// A change that is large enough to show in a match, and too small to ruin it.
    pub step: f32,
    pub range: std::ops::RangeInclusive<f32>,
}

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $value:literal, step $step:literal in $range:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
        #[repr(C)]
        pub struct Tuning {
            $($(#[$doc])* pub(super) $name: f32,)*
        }

        impl Tuning {
            pub const BEST: Self = Self { $($name: $value,)* };
#[cfg(feature = "cli")]
            pub const PARAMETERS: &[Parameter] = &[$(Parameter { name: stringify!($name), step: $step, range: $range },)*];
        }
    };
}

impl Tuning {
    /// For puzzles, which are set around moves that look bad: it prunes less, and trusts the network less.
    pub const THOROUGH: Self = Self {
        razor_base: 250.0,
        razor_linear: 200.0,
        razor_upside: 0.55,
        razor_downside: 0.325,
        futility_per_ply: 100.0,
        futility_upside: 0.425,
        futility_downside: 0.7,
        lmp_base: 8.0,
        lmp_gap_base: 5.0,
        root_gap_base: 6.0,
        lmr_gap_factor: 0.3,
        root_lmr_gap_factor: 0.0,
        ..Self::BEST
    };

    /// In the order of [`Self::PARAMETERS`].
    #[cfg(feature = "cli")]
    pub fn values(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

tuning! {
    // The first window at the root reaches this far to each side of the last depth's score.
    aspiration_margin: 21.0, step 8.0 in 5.0..=100.0;

    // A threat is answered even this far beyond the horizon.
    threat_extension: 1.0, step 0.35 in 0.0..=3.0;

    // Razoring: a node this far below alpha gets only a search over fours.
    razor_base: 78.0, step 30.0 in 0.0..=400.0;
    razor_linear: 70.0, step 20.0 in 0.0..=300.0;
    razor_square: 9.0, step 4.0 in 0.0..=50.0;
    // The margin is multiplied by e to the power of these times the network's doubts.
    razor_upside: 1.2, step 0.4 in -1.0..=3.0;
    razor_downside: 0.65, step 0.4 in -1.0..=3.0;

    // Reverse futility pruning: a node this far above beta is not searched.
    futility_base: 20.0, step 20.0 in -100.0..=300.0;
    futility_per_ply: 46.0, step 15.0 in 5.0..=300.0;
    futility_improving_plies: 0.81, step 0.4 in 0.0..=3.0;
    futility_threatened: 95.0, step 40.0 in -100.0..=400.0;
    futility_upside: 0.58, step 0.4 in -1.0..=3.0;
    futility_downside: 1.4, step 0.4 in -1.0..=3.0;

    // Internal iterative reduction: from this depth on, a node with no move in the table is searched less deep.
    iir_depth: 4.01, step 1.5 in 0.0..=12.0;
    iir_plies: 1.1, step 0.4 in 0.0..=3.0;

    // Singular extension: more depth for the table's move if all others fall short of it by a margin.
    singular_depth: 12.0, step 1.5 in 2.0..=16.0;
    singular_margin_per_ply: 7.0, step 3.0 in 0.0..=40.0;
    singular_extension: 1.05, step 0.35 in 0.0..=2.0;

    // Late move pruning: a node is left after this many moves, or at this policy gap, and sooner if far below alpha.
    lmp_base: 2.01, step 1.0 in 0.0..=20.0;
    lmp_linear: 1.25, step 0.5 in 0.0..=6.0;
    lmp_square: 0.24, step 0.12 in 0.0..=2.0;
    lmp_improving: 1.4, step 0.25 in 0.7..=3.0;
    lmp_gap_base: 2.6, step 0.6 in 0.0..=10.0;
    lmp_gap_per_ply: 0.72, step 0.2 in 0.05..=3.0;
    lmp_deficit: 0.87, step 0.4 in 0.0..=4.0;
    root_gap_base: 2.74, step 0.6 in 0.0..=10.0;
    root_gap_per_ply: 0.61, step 0.2 in 0.3..=3.0;

    // The depth that a move uses up, where it is not one ply.
    idle_four_cost: 0.89, step 0.4 in 0.3..=4.0;
    four_cost: 0.52, step 0.25 in 0.1..=3.0;
    three_cost: 0.6, step 0.2 in 0.2..=3.0;
    defence_cost: 0.38, step 0.2 in 0.0..=2.0;

    // Late move reductions: less depth for moves that come late in the ordering.
    lmr_base: 0.01, step 0.3 in -2.0..=3.0;
    lmr_factor: 0.36, step 0.12 in 0.0..=2.0;
    lmr_gap_factor: 0.64, step 0.15 in 0.0..=2.0;
    lmr_gap_depth: 0.01, step 0.08 in 0.0..=2.0;
    lmr_cut_node: 1.65, step 0.4 in 0.0..=4.0;
    lmr_pv_node: 0.76, step 0.4 in 0.0..=4.0;
    root_lmr_factor: 0.48, step 0.15 in 0.0..=2.0;
    root_lmr_gap_factor: 0.29, step 0.15 in 0.0..=2.0;
    root_lmr_offset: 0.83, step 0.4 in -2.0..=3.0;

    // Move ordering: what history at its limit, and being the killer or the countermove, add to a move's log-odds.
    history_weight: 2.1, step 0.7 in 0.0..=8.0;
    history_bonus_per_ply: 101.0, step 40.0 in 10.0..=600.0;
    killer_bonus: 0.91, step 0.35 in 0.0..=4.0;
    countermove_bonus: 0.85, step 0.35 in 0.0..=4.0;
}
