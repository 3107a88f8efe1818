//! The proof and disproof numbers that a new node starts with, as in df-pn+. They steer the search and cannot make it
//! wrong. docs/proof-method.md says on which boards the constants were tuned.

use std::array::from_fn;

use super::freestyle::{FULL, MoveList, Simplifier};
use super::node::{ATTACKER, LineStack, LiveLine, ProofNumbers, SolverNode, Variant};

/// How one side's moves are judged in one game.
pub struct Parameters {
    /// The worth of the defender's lines, where the attacker's count 1.
    defender_share: f32,
    /// The factor for a move that threatens to win.
    forcing: f32,
    /// The power by which a move's prospects fall with its promise.
    steepness: u32,
    /// How fast the attacker's aim gets easier with its potential.
    lean: f32,
    /// The factor for the work that the best move should take. If it is high, the search stays longer with its first choice.
    doubt: f32,
    /// To refute a move costs this share of what the best one takes, plus the square of its promise.
    least_refutation: f32,
    /// The search stays with a move until it looks this many times as hard as its rival.
    pub threshold: f32,
}

const ONE_SIDED_ATTACK: Parameters = Parameters {
    defender_share: 0.0,
    forcing: 1.0,
    steepness: 14,
    lean: 0.0,
    doubt: 1.0,
    least_refutation: 0.1,
    threshold: 1.15,
};
const ONE_SIDED_DEFENCE: Parameters = Parameters { steepness: 16, doubt: 24.0, threshold: 1.0, ..ONE_SIDED_ATTACK };
const REAL_ATTACK: Parameters = Parameters {
    defender_share: 0.15,
    forcing: 1.3,
    steepness: 6,
    lean: 1.5,
    doubt: 1.0,
    least_refutation: 0.02,
    threshold: 1.4,
};
const REAL_DEFENCE: Parameters =
    Parameters { defender_share: 0.6, forcing: 1.4, steepness: 5, threshold: 1.1, ..REAL_ATTACK };

impl Parameters {
    #[inline(always)]
    pub fn of<const N: usize>(node: &SolverNode<N>) -> &'static Self {
        match (node.variant, node.mover) {
            (Variant::OneSided, ATTACKER) => &ONE_SIDED_ATTACK,
            (Variant::OneSided, _) => &ONE_SIDED_DEFENCE,
            (_, ATTACKER) => &REAL_ATTACK,
            _ => &REAL_DEFENCE,
        }
    }
}

/// In the one-sided game: what a line gains in weight with each stone and from the lines that cross it, what it loses
/// to those that overlap it, and the least share that it keeps.
const GROWTH: f32 = 1.55;
const CROSSING: f32 = 0.35;
const OVERLAP: f32 = 0.9;
const LEAST_SHARE: f32 = 0.2;
/// The attacker's potential at which neither aim looks easier.
const LEVEL: f32 = 2.2;
/// The least promise of the move that succeeded last at this ply, and the factor for its cost.
const KILLER_PROMISE: f32 = 0.9;
const KILLER_COST: f32 = 0.8;
/// A level node with this many empty cells starts with proof and disproof numbers of this size, as does a
/// forced move.
const UNIT: f32 = 16.0;
/// Keeps the sum of all guesses of a node far from overflow.
const GREATEST: f32 = 1e6;
/// Keeps the powers of a promise clear of subnormal numbers, which are slow.
const LEAST_PROMISE: f32 = 0.07;

/// Works out how promising each move is.
pub struct Scorer {
    /// For each cell, the weight of the attacker's lines through it in each direction.
    through: Vec<[f32; 4]>,
    promises: Vec<f32>,
}

impl Scorer {
    pub fn new(cells: usize) -> Self {
        Self { through: vec![[0.0; 4]; cells], promises: vec![0.0; cells] }
    }

    /// The `simplifier` must have surveyed `node`, unless its move is forced.
    #[inline(always)]
    pub fn initialiser<const N: usize>(
        &mut self,
        stack: &LineStack<N>,
        node: &SolverNode<N>,
        list: &MoveList<N>,
        simplifier: &Simplifier<N>,
        killer: Option<usize>,
    ) -> Initialiser<'_> {
        let parameters = Parameters::of(node);
        let (mut to_prove, mut to_refute, mut scale) = (UNIT, UNIT, 1.0);
        if list.is_forced {
            list.moves.into_iter().for_each(|cell| self.promises[cell] = 1.0);
        } else {
            self.score(stack, node, list, &simplifier.shares, parameters);
            scale /= list.moves.into_iter().map(|cell| self.promises[cell]).fold(1e-9, larger);
            // Proofs grow quickly with the room left, and the attacker's gets easier as its potential rises.
            let size = UNIT * power(node.empty.count().min(64) as f32 / UNIT, 3);
            let excess = (simplifier.potential[ATTACKER] as f32 / FULL as f32 - LEVEL).min(2.0);
            let lean = power(larger(1.0 + excess * parameters.lean / 8.0, 0.3), 8);
            (to_prove, to_refute) =
                if node.mover == ATTACKER { (size / lean, size * lean) } else { (size * lean, size / lean) };
            to_prove *= parameters.doubt;
        }
        Initialiser { parameters, promises: &self.promises, scale, killer, to_prove, to_refute }
    }

    #[inline(always)]
    fn score<const N: usize>(
        &mut self,
        stack: &LineStack<N>,
        node: &SolverNode<N>,
        list: &MoveList<N>,
        shares: &[[u32; 2]],
        parameters: &Parameters,
    ) {
        if node.variant == Variant::OneSided {
            self.score_second_order(stack, node);
        } else {
            for cell in list.moves {
                let [attack, defence] = shares[cell].map(|share| share as f32);
                self.promises[cell] = 1.0 + attack + parameters.defender_share * defence;
            }
        }
        list.forcing.into_iter().for_each(|cell| self.promises[cell] *= parameters.forcing);
    }

    /// A line counts for more where others cross it, and for less where they overlap it: one pair serves them all.
    #[inline(always)]
    fn score_second_order<const N: usize>(&mut self, stack: &LineStack<N>, node: &SolverNode<N>) {
        let (through, promises) = (&mut self.through[..64 * N], &mut self.promises[..64 * N]);
        through.fill([0.0; 4]);
        promises.fill(1e-9);
        let (mut weights, shrink) = ([power(GROWTH, 3) / 8.0; 8], 1.0 / GROWTH);
        (1..weights.len()).for_each(|need| weights[need] = weights[need - 1] * shrink);
        let factors: [[f32; 4]; 4] = from_fn(|own| from_fn(|way| if way == own { -OVERLAP } else { CROSSING }));
        let weight = |line: LiveLine| weights[usize::from(line.need).min(7)];
        let direction = |line: LiveLine| stack.geometry.directions[usize::from(line.window)] as usize;
        let cells = |line: LiveLine| stack.geometry.cells_of_window(line.window);
        for &line in stack.of(node, ATTACKER) {
            cells(line).for_each(|cell| through[cell][direction(line)] += weight(line));
        }
        (node.usable[ATTACKER] & !node.empty).into_iter().for_each(|stone| through[stone] = [0.0; 4]);
        for &line in stack.of(node, ATTACKER) {
            let (weight, factors) = (weight(line), factors[direction(line)]);
            let worth = |ways: [f32; 4]| {
                (ways[0] * factors[0] + ways[1] * factors[1]) + (ways[2] * factors[2] + ways[3] * factors[3])
            };
            let all = cells(line).fold([0.0; 4], |sum, cell| from_fn(|way| sum[way] + through[cell][way]));
            let whole = 1.0 + worth(all) + OVERLAP * weight * (f32::from(line.need) - 1.0);
            cells(line).for_each(|cell| promises[cell] += weight * larger(whole - worth(through[cell]), LEAST_SHARE));
        }
    }
}

pub struct Initialiser<'a> {
    parameters: &'static Parameters,
    promises: &'a [f32],
    /// Brings the greatest promise to 1.
    scale: f32,
    /// The move that succeeded most recently at this ply.
    killer: Option<usize>,
    /// The nodes that it should take to prove the most promising move good, and to refute it.
    to_prove: f32,
    to_refute: f32,
}

impl Initialiser<'_> {
    /// The numbers of the node after `cell`, for the side to move there.
    #[inline(always)]
    pub fn numbers(&self, cell: usize) -> ProofNumbers {
        let (least, cost) =
            if Some(cell) == self.killer { (KILLER_PROMISE, KILLER_COST) } else { (LEAST_PROMISE, 1.0) };
        let promise = larger(self.promises[cell] * self.scale, least);
        ProofNumbers {
            proof: 1 + (self.to_refute * (self.parameters.least_refutation + promise * promise)).min(GREATEST) as u32,
            disproof: 1 + (cost * self.to_prove / power(promise, self.parameters.steepness)).min(GREATEST) as u32,
        }
    }
}

/// Quicker than `f32::max`, which looks out for NaN.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// For exponents below 32. Unlike `f32::powi`, it gives the same bits on every platform.
#[inline(always)]
fn power(base: f32, exponent: u32) -> f32 {
    let (mut product, mut square) = (1.0, base);
    for bit in 0..5 {
        product *= if exponent >> bit & 1 == 1 { square } else { 1.0 };
        square *= square;
    }
    product
}

/// On an open board so many attacking moves look alike that the search would try them all before going deeper.
pub fn needs_focus<const N: usize>(node: &SolverNode<N>, list: &MoveList<N>) -> bool {
    node.mover == ATTACKER && node.variant != Variant::OneSided && list.moves.count() > 40
}

/// The guess for the move of this `rank`, from 1, where [`needs_focus`].
pub fn focused(numbers: ProofNumbers, rank: u32) -> ProofNumbers {
    ProofNumbers { disproof: numbers.disproof.saturating_mul(rank * rank * rank).min(100 * GREATEST as u32), ..numbers }
}
