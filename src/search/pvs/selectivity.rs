//! The selective search's judgement: what to skip, and what to search less deep.

use super::node::{Node, NodeInfo};
use super::score::{self, RawScore, UNBOUNDED};
use super::table::Entry;
use crate::eval::VALUE_SCALE;
use crate::search::parameters::*;
use crate::search::{Bound, Tuning};
use crate::tactics::{Pattern, Pressure, Shape, Threat};

impl Tuning {
    /// The depth at which a node is left to the quiescence search.
    #[inline(always)]
    pub(super) fn horizon(&self, pressure: Pressure) -> f32 {
        if pressure == Pressure::Threatened { -self.threat_extension } else { 0.0 }
    }

    /// Razoring: so far below alpha that quiet moves will not make it up in this depth.
    #[inline(always)]
    pub(super) fn razors(&self, estimate: RawScore, [upside, downside]: [f32; 2], node: Node) -> bool {
        let margin = self.razor_base + (self.razor_linear + self.razor_square * node.depth) * node.depth;
        margin * exponential(self.razor_upside * upside + self.razor_downside * downside)
            < (node.alpha - estimate) as f32
    }

    /// Reverse futility: a lead over beta that this depth is unlikely to undo.
    #[inline(always)]
    pub(super) fn futility_margin(
        &self,
        depth: f32,
        [upside, downside]: [f32; 2],
        improving: bool,
        pressure: Pressure,
    ) -> RawScore {
        let plies = (depth - self.futility_improving_plies * f32::from(improving)).max(0.0);
        let threatened = self.futility_threatened * f32::from(pressure == Pressure::Threatened);
        let margin = (self.futility_base + self.futility_per_ply * plies + threatened).max(0.0);
        (margin * exponential(self.futility_upside * upside + self.futility_downside * downside)).min(UNBOUNDED as f32)
            as RawScore
    }

    /// What no other move may reach if the table's move is to count as the only good one; `None` if it is not worth
    /// asking.
    #[inline(always)]
    pub(super) fn singular_beta(&self, entry: Entry, depth: f32) -> Option<RawScore> {
        let is_trusted = entry.bound != Bound::Upper
            && entry.depth >= depth - SINGULAR_ENTRY_SLACK
            && !score::is_decisive(entry.score);
        (depth >= self.singular_depth && is_trusted)
            .then(|| entry.score - (self.singular_margin_per_ply * depth) as RawScore)
    }

    /// Late move pruning, and pruning of moves that the policy thinks very unlikely.
    #[inline(always)]
    pub(super) fn prunes_late_move(&self, count: u32, policy_gap: f32, node: Node, info: &NodeInfo) -> bool {
        let depth = node.depth.max(0.0);
        let patience = (self.lmp_base + (self.lmp_linear + self.lmp_square * depth) * depth)
            * if info.improving { self.lmp_improving } else { 1.0 };
        count as f32 >= patience
            || policy_gap + self.lmp_deficit * deficit(node, info) > self.lmp_gap_base + self.lmp_gap_per_ply * depth
    }

    /// The depth that a move uses up. Answering a threat is hardly a choice, and a four that builds nothing only delays.
    #[inline(always)]
    pub(super) fn cost(&self, pattern: Pattern, pressure: Pressure) -> f32 {
        match pattern.makes_four() {
            true if pattern.shapes()[2] < Shape::OpenTwo => self.idle_four_cost,
            true => self.four_cost,
            false if pressure == Pressure::Threatened => self.defence_cost,
            false if pattern.is_at_least(Threat::Three) => self.three_cost,
            false => 1.0,
        }
    }

    /// Late-move reduction for a node's move number `count`, from 1.
    #[inline(always)]
    pub(super) fn reduction(&self, count: u32, policy_gap: f32, node: Node) -> f32 {
        if count == 1 || node.depth <= 1.0 {
            return 0.0;
        }
        let reach = logarithm(node.depth + 1.0);
        let lateness = self.lmr_factor * reach * logarithm(count as f32)
            + (self.lmr_gap_factor + self.lmr_gap_depth * reach) * policy_gap.min(LMR_GAP_LIMIT);
        let expectation = self.lmr_cut_node * f32::from(node.is_cut_node) - self.lmr_pv_node * f32::from(node.is_pv());
        (self.lmr_base + lateness + expectation).max(0.0)
    }

    /// Without this, a search of a few hundred nodes spends half of them on the root's hopeless moves.
    pub(super) fn prunes_root_move(&self, policy_gap: f32, depth: usize) -> bool {
        policy_gap > self.root_gap_base + self.root_gap_per_ply * depth as f32
    }

    pub(super) fn root_reduction(&self, index: usize, policy_gap: f32, depth: usize) -> f32 {
        let lateness = self.root_lmr_factor * logarithm(depth as f32) * logarithm(index as f32 + 1.0)
            + self.root_lmr_gap_factor * policy_gap.min(LMR_GAP_LIMIT);
        if depth >= ROOT_LMR_DEPTH && index > 0 { (lateness - self.root_lmr_offset).max(0.0) } else { 0.0 }
    }
}

/// How far the node seems to be below alpha, in log-odds.
#[inline(always)]
fn deficit(node: Node, info: &NodeInfo) -> f32 {
    (node.alpha - info.estimate).clamp(-VALUE_SCALE, 2 * VALUE_SCALE) as f32 * (1.0 / VALUE_SCALE as f32)
}

/// The natural logarithm to within 0.06, read off the float's bits: the same on every platform, and quick.
#[inline(always)]
fn logarithm(number: f32) -> f32 {
    (number.to_bits() as i32 - 1_f32.to_bits() as i32) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

/// The inverse of [`logarithm`].
#[inline(always)]
fn exponential(power: f32) -> f32 {
    f32::from_bits((power * ((1 << 23) as f32 / std::f32::consts::LN_2) + 1_f32.to_bits() as f32) as u32)
}
