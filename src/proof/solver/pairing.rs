//! Pairings: disjoint pairs of empty cells, one inside each attacker line. Whenever the attacker takes a cell
//! of a pair the defender takes the other, so no line is ever filled.
//!
//! Only lines along one row, column or diagonal can share a pair. A run of such lines is a *chain*, and a *cut*
//! divides it into groups that get one pair each. Given the cuts, a pairing is a bipartite matching. Where that finds
//! some cells too crowded, a chain must change to a cut that needs fewer of them: a branch-and-bound search.

use std::ops::Range;

use super::matching::{Matching, Shortage};
use crate::game::MAX_SIDE;
use crate::proof::bits::Bits;

/// The search gives up once its tries that came no nearer to a pairing have cost this much. One costs the square of the
/// cells that the best try lacked, since a search that stalls far from a pairing hardly ever finds one.
const PATIENCE: usize = 12;
/// The same, when it only has to do without one cell of a pairing that it has.
const SPARING_PATIENCE: usize = 8;
/// So many further cells may fail to be spared along with that one.
const SPARING_FAILURES: usize = 3;
/// How many words of cell sets it may read in all, since nobody looks at the clock meanwhile.
const MOST_WORK: usize = 1 << 19;
/// A chain's cuts are the bits of a word, and any more are left out.
const MOST_CUTS: usize = u32::BITS as usize;

/// A chain with several cuts.
struct Chain {
    lines: Range<usize>,
    first_cut: usize,
    /// A bit for each of its cuts.
    cuts: u32,
    /// The cut that is in the matching, counted from the first.
    current: usize,
}

struct ChainCut<const N: usize> {
    /// Where `commons` has its groups.
    groups: Range<usize>,
    cells: Bits<N>,
    /// How many of the crowded cells it cannot do without.
    demand: u32,
}

pub struct Pairer<const N: usize> {
    matching: Matching<N>,
    /// The matching and the chains' cuts, to go back to.
    saved: (Matching<N>, Vec<usize>),
    lines: Vec<Bits<N>>,
    chains: Vec<Chain>,
    cuts: Vec<ChainCut<N>>,
    /// The common cells of each group of each cut, and the sum of the demands of the groups before each.
    commons: Vec<Bits<N>>,
    demands: Vec<u32>,
    /// The common cells of the groups that no cut changes.
    fixed: Vec<Bits<N>>,
    /// For each chain, the cuts that are still allowed: a stack of such lists, one for each open branch.
    allowed: Vec<u32>,
    /// For each chain, the least demand of an allowed cut.
    least: Vec<u32>,
}

impl<const N: usize> Pairer<N> {
    pub fn new() -> Self {
        Self {
            matching: Matching::new(),
            saved: (Matching::new(), Vec::new()),
            lines: Vec::new(),
            chains: Vec::new(),
            cuts: Vec::new(),
            commons: Vec::new(),
            demands: Vec::new(),
            fixed: Vec::new(),
            allowed: Vec::new(),
            least: Vec::new(),
        }
    }

    /// Looks for a pairing of `lines`, which are sets of two or more of the `cells`, in the order of their windows.
    /// It may give up, so `false` proves nothing.
    #[inline(always)]
    pub fn find(&mut self, lines: impl Iterator<Item = Bits<N>>, cells: Bits<N>) -> bool {
        self.lines.clear();
        self.lines.extend(lines);
        self.commons.clear();
        self.matching.reset(self.lines.len(), cells);
        if 2 * self.cut_into_fewest_groups() > cells.count() {
            return false;
        }
        let Err(shortage) = self.matching.complete() else { return true };
        self.list_chains();
        self.allow_all_cuts();
        self.narrow(Bits::ALL) && self.search(shortage, PATIENCE)
    }

    /// After a success: changes to a pairing without `cell`, and without as many of the `others` as is easy. If it finds
    /// none, it keeps the one that it has.
    #[inline(always)]
    pub fn spare(&mut self, cell: usize, others: Bits<N>) -> bool {
        let cells = self.matching.cells();
        if self.matching.used().contains(cell) && !self.matching.do_without(cell) && !self.cut_again_without(cell) {
            return false;
        }
        self.matching.allow(cells & !Bits::one(cell) & !(others & self.matching.free()));
        let failures = (others & self.matching.used()).into_iter().filter(|&other| !self.matching.do_without(other));
        failures.take(SPARING_FAILURES).for_each(drop);
        self.matching.allow(cells);
        true
    }

    #[inline(always)]
    fn cut_again_without(&mut self, cell: usize) -> bool {
        if self.commons.is_empty() {
            self.list_chains();
        }
        self.allow_all_cuts();
        let (matching, cuts) = &mut self.saved;
        matching.copy_from(&self.matching);
        cuts.clear();
        cuts.extend(self.chains.iter().map(|chain| chain.current));
        self.matching.withdraw(cell);
        let Err(shortage) = self.matching.complete() else { return true };
        let is_found = self.search(shortage, SPARING_PATIENCE);
        if !is_found {
            std::mem::swap(&mut self.matching, &mut self.saved.0);
            self.chains.iter_mut().zip(&self.saved.1).for_each(|(chain, &cut)| chain.current = cut);
        }
        is_found
    }

    /// Adds the pairs that were found to `list`, two by two, and returns their cells.
    #[inline(always)]
    pub fn list(&self, list: &mut Vec<u16>) -> Bits<N> {
        self.matching.list(list)
    }

    /// Returns the number of groups.
    #[inline(always)]
    fn cut_into_fewest_groups(&mut self) -> u32 {
        let (mut first, mut common, mut count) = (0, Bits::NONE, 0);
        for (index, &line) in self.lines.iter().enumerate() {
            let starts_group = (common & line).count() < 2;
            common = line & (common | Bits::ALL.when(starts_group));
            first = std::hint::select_unpredictable(starts_group, index, first);
            count += u32::from(starts_group);
            self.matching.put(first, index + 1, common);
        }
        count
    }

    #[inline(always)]
    fn list_chains(&mut self) {
        self.chains.clear();
        self.cuts.clear();
        self.commons.clear();
        self.fixed.clear();
        let mut start = 0;
        while start < self.lines.len() {
            let mut end = start + 1;
            while end < self.lines.len() && (self.lines[end - 1] & self.lines[end]).count() >= 2 {
                end += 1;
            }
            if end - start == 1 {
                self.fixed.push(self.lines[start]);
            } else {
                self.add_chain(start..end);
            }
            start = end;
        }
    }

    /// Lists the cuts with the longest groups first, so the first is the one that the matching has.
    #[inline(always)]
    fn add_chain(&mut self, lines: Range<usize>) {
        let (chain, first_cut) = (&self.lines[lines.clone()], self.cuts.len());
        // Lines that overlap in a row have in common what the outer two have.
        let common = |start: usize, end: usize| chain[start] & chain[end - 1];
        // The first line of each group so far, and then the end of the last group.
        let (mut bounds, mut groups) = ([0; MAX_SIDE + 1], 1);
        bounds[1] = chain.len() + 1;
        while groups > 0 && self.cuts.len() - first_cut < MOST_CUTS {
            bounds[groups] -= 1;
            let (start, end) = (bounds[groups - 1], bounds[groups]);
            if start == end {
                groups -= 1;
                continue;
            }
            let cells = common(start, end);
            if cells.count() < 2 || groups > 1 && is_needless_split(common(bounds[groups - 2], start), cells) {
                continue;
            }
            if end < chain.len() {
                groups += 1;
                bounds[groups] = chain.len() + 1;
                continue;
            }
            let (first, mut cells) = (self.commons.len(), Bits::NONE);
            for group in 0..groups {
                self.commons.push(common(bounds[group], bounds[group + 1]));
                cells |= common(bounds[group], bounds[group + 1]);
            }
            self.cuts.push(ChainCut { groups: first..self.commons.len(), cells, demand: 0 });
        }
        match self.cuts.len() - first_cut {
            1 => self
                .fixed
                .extend(self.cuts.pop().into_iter().flat_map(|cut| cut.groups).map(|group| self.commons[group])),
            count => self.chains.push(Chain { lines, first_cut, cuts: u32::MAX >> (MOST_CUTS - count), current: 0 }),
        }
    }

    #[inline(always)]
    fn affordable_tries(&self) -> usize {
        MOST_WORK / (N * self.commons.len() + 1)
    }

    #[inline(always)]
    fn allow_all_cuts(&mut self) {
        self.allowed.clear();
        self.allowed.extend(self.chains.iter().map(|chain| chain.cuts));
    }

    #[inline(always)]
    fn search(&mut self, mut shortage: Shortage<N>, patience: usize) -> bool {
        let (mut least_missing, mut cost) = (usize::MAX, 0);
        for _ in 0..self.affordable_tries() {
            if shortage.missing < least_missing {
                least_missing = shortage.missing;
            } else {
                cost += least_missing.pow(2);
            }
            if cost > patience {
                break;
            }
            if self.narrow(shortage.crowded) {
                self.branch();
            } else {
                self.allowed.truncate(self.allowed.len() - self.chains.len());
                if self.allowed.is_empty() {
                    break;
                }
            }
            self.take_allowed_cuts();
            match self.matching.complete() {
                Ok(()) => return true,
                Err(next) => shortage = next,
            }
        }
        false
    }

    /// Forbids the cuts that need too many of the `crowded` cells, whatever the other chains do. Returns whether any
    /// choice of cuts is left.
    #[inline(always)]
    fn narrow(&mut self, crowded: Bits<N>) -> bool {
        let demand = |common: &Bits<N>| 2_u32.saturating_sub((*common & !crowded).count());
        let mut total = 0;
        for common in &self.fixed {
            total += demand(common);
        }
        self.demands.resize(self.commons.len() + 1, 0);
        let mut sum = 0;
        for (after, common) in self.demands[1..].iter_mut().zip(&self.commons) {
            sum += demand(common);
            *after = sum;
        }
        for ChainCut { groups, cells, demand } in &mut self.cuts {
            let together = (2 * (groups.end - groups.start) as u32).saturating_sub((*cells & !crowded).count());
            *demand = together.max(self.demands[groups.end] - self.demands[groups.start]);
        }
        let top = self.allowed.len() - self.chains.len();
        self.least.clear();
        for (chain, &allowed) in self.chains.iter().zip(&self.allowed[top..]) {
            let least =
                members(allowed).fold(u32::MAX, |least, cut| least.min(self.cuts[chain.first_cut + cut].demand));
            self.least.push(least);
            total += least;
        }
        let Some(slack) = (crowded & self.matching.cells()).count().checked_sub(total) else { return false };
        for ((chain, allowed), least) in self.chains.iter().zip(&mut self.allowed[top..]).zip(&self.least) {
            *allowed = with_demand_up_to(&self.cuts[chain.first_cut..], *allowed, least + slack);
        }
        true
    }

    /// Unless a chain has to change its cut anyway, picks one to need fewer crowded cells. The other branch, in which
    /// it does not, stays on the stack.
    #[inline(always)]
    fn branch(&mut self) {
        let (top, mut best) = (self.allowed.len() - self.chains.len(), (i32::MAX, 0, 0));
        for (index, (chain, &allowed)) in self.chains.iter().zip(&self.allowed[top..]).enumerate() {
            if allowed >> chain.current & 1 == 0 {
                return;
            }
            let (cuts, current) = (&self.cuts[chain.first_cut..], &self.cuts[chain.first_cut + chain.current]);
            if current.demand > self.least[index] {
                let better = with_demand_up_to(cuts, allowed, current.demand - 1);
                let cut = &cuts[cheapest(cuts, better)];
                let (added, gain) =
                    (cut.groups.len() as i32 - current.groups.len() as i32, (current.demand - cut.demand) as i32);
                let room = (cut.cells & self.matching.free()).count() as i32;
                let rank = 4 * added - gain - 2 * room;
                best = best.min((rank, index, better));
            }
        }
        let (_, index, better) = best;
        self.allowed.extend_from_within(top..);
        self.allowed[top + index] &= !better;
        self.allowed[top + self.chains.len() + index] = better;
    }

    #[inline(always)]
    fn take_allowed_cuts(&mut self) {
        let top = self.allowed.len() - self.chains.len();
        for (chain, &allowed) in self.chains.iter_mut().zip(&self.allowed[top..]) {
            if allowed >> chain.current & 1 == 0 {
                chain.current = cheapest(&self.cuts[chain.first_cut..], allowed);
                let groups = self.cuts[chain.first_cut + chain.current].groups.clone();
                self.matching.replace(chain.lines.start, chain.lines.end, &self.commons[groups]);
            }
        }
    }
}

/// Whether any pairs for two neighbouring groups have two cells that would serve both.
#[inline(always)]
fn is_needless_split<const N: usize>(left: Bits<N>, right: Bits<N>) -> bool {
    (left & right).count() >= 2 && (left & !right).count().min(2) + (right & !left).count().min(2) < 3
}

#[inline(always)]
fn members(word: u32) -> impl Iterator<Item = usize> {
    Bits([word.into()]).into_iter()
}

#[inline(always)]
fn with_demand_up_to<const N: usize>(cuts: &[ChainCut<N>], among: u32, most: u32) -> u32 {
    members(among).fold(0, |kept, cut| kept | u32::from(cuts[cut].demand <= most) << cut)
}

#[inline(always)]
fn cheapest<const N: usize>(cuts: &[ChainCut<N>], among: u32) -> usize {
    members(among).min_by_key(|&cut| (cuts[cut].groups.len(), cuts[cut].demand)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::game::testing::{board, rng};
    use crate::proof::solver::geometry::Geometry;

    /// Tries every pair in the tightest line.
    fn has_pairing(lines: &[Bits<1>]) -> bool {
        let Some(&line) = lines.iter().min_by_key(|line| line.count()) else { return true };
        let pairs = line.into_iter().flat_map(|a| line.into_iter().filter(move |&b| a < b).map(move |b| [a, b]));
        pairs.map(Bits::from_iter).any(|pair| {
            has_pairing(
                &lines.iter().filter(|&&line| !pair.is_within(line)).map(|&line| line & !pair).collect::<Vec<_>>(),
            )
        })
    }

    #[test]
    fn tries_are_few_only_on_large_boards() {
        fn tries<const N: usize>(text: &str) -> usize {
            let (geometry, mut pairer) = (Geometry::<N>::new(board(text)), Pairer::new());
            pairer.lines = geometry.windows;
            pairer.list_chains();
            pairer.affordable_tries()
        }
        assert!(tries::<1>("8x8x5").min(tries::<2>("10x10x6")) >= 100);
        assert!((1..10).contains(&tries::<11>("26x26x10")));
    }

    /// The cells of the pairing that the `pairer` has, which must be one for `lines`.
    fn checked(pairer: &Pairer<1>, lines: &[Bits<1>]) -> Bits<1> {
        let mut cells = Vec::new();
        let paired = pairer.list(&mut cells);
        let pairs: Vec<Bits<1>> = cells.chunks(2).map(|pair| pair.iter().map(|&cell| cell.into()).collect()).collect();
        assert_eq!(paired.count() as usize, 2 * pairs.len());
        assert!(pairs.iter().all(|pair| pair.is_within(paired)));
        assert!(lines.iter().all(|&line| pairs.iter().any(|pair| pair.is_within(line))));
        paired
    }

    #[test]
    fn pairings_are_sound_and_hardly_any_is_missed() {
        let (mut rng, mut pairer, mut found, mut missed) = (rng(1), Pairer::new(), 0, 0);
        let (mut spared, mut unspared) = (0, 0);
        for text in ["4x5x4", "3x9x4", "5x7x5", "2x12x4"].repeat(500) {
            let geometry = Geometry::<1>::new(board(text));
            let mut some = |share| geometry.all.into_iter().filter(|_| rng.random_bool(share)).collect::<Bits<1>>();
            let (defender, attacker) = (some(0.15), some(0.1));
            let empty = geometry.all & !defender & !attacker;
            let live = geometry.windows.iter().filter(|window| window.is_within(!defender));
            let lines: Vec<_> = live.map(|&window| window & empty).collect();
            if lines.iter().any(|line| line.count() < 2) {
                continue;
            }
            if !pairer.find(lines.iter().copied(), empty) {
                missed += usize::from(has_pairing(&lines));
                continue;
            }
            assert!(checked(&pairer, &lines).is_within(empty));
            found += 1;
            for cell in some(0.1) & empty {
                let is_spared = pairer.spare(cell, some(0.3));
                let paired = checked(&pairer, &lines);
                assert!(paired.is_within(empty) && paired.contains(cell) != is_spared);
                let without: Vec<_> = lines.iter().map(|&line| line & !Bits::one(cell)).collect();
                spared += usize::from(is_spared);
                unspared += usize::from(!is_spared && has_pairing(&without));
            }
        }
        assert!(found > 500 && 100 * missed < found, "{found} found, {missed} missed");
        assert!(spared > 500 && 50 * unspared < spared, "{spared} spared, {unspared} not");
    }
}
