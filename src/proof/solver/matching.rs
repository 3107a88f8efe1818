//! A bipartite matching in which each *group* of lines gets two of the cells that all its lines have in common.

use crate::proof::bits::Bits;

#[derive(Clone, Copy)]
struct Group<const N: usize> {
    /// The slot of the next group.
    next: usize,
    common: Bits<N>,
    matched: Bits<N>,
}

/// A breach of Hall's condition.
pub struct Shortage<const N: usize> {
    /// Cells that are too few for the groups that have no others, and all cells that may not be used.
    pub crowded: Bits<N>,
    /// How many too few they are.
    pub missing: usize,
}

/// The groups lie in slots, and skip those that are not in use.
pub struct Matching<const N: usize> {
    groups: Vec<Group<N>>,
    /// For each matched cell, the slot of its group.
    owners: Vec<u16>,
    /// The cells that it may use, and those of them that it does not.
    cells: Bits<N>,
    free: Bits<N>,
}

impl<const N: usize> Matching<N> {
    pub fn new() -> Self {
        Self { groups: Vec::new(), owners: vec![0; 64 * N], cells: Bits::NONE, free: Bits::NONE }
    }

    /// Starts afresh. The slots must be filled by [`Self::put`].
    #[inline(always)]
    pub fn reset(&mut self, slots: usize, cells: Bits<N>) {
        self.groups.resize(slots, Group { next: 0, common: Bits::NONE, matched: Bits::NONE });
        (self.cells, self.free) = (cells, cells);
    }

    pub fn free(&self) -> Bits<N> {
        self.free
    }

    pub fn cells(&self) -> Bits<N> {
        self.cells
    }

    pub fn used(&self) -> Bits<N> {
        self.cells & !self.free
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.groups.clone_from(&other.groups);
        self.owners.copy_from_slice(&other.owners);
        (self.cells, self.free) = (other.cells, other.free);
    }

    /// From now on it may use these `cells`, which must include all that it uses.
    #[inline(always)]
    pub fn allow(&mut self, cells: Bits<N>) {
        (self.cells, self.free) = (cells, cells & !self.used());
    }

    /// Forbids a cell that is in use, and returns the slot of the group that lacks one now.
    #[inline(always)]
    pub fn withdraw(&mut self, cell: usize) -> usize {
        let owner = usize::from(self.owners[cell]);
        self.groups[owner].matched &= !Bits::one(cell);
        self.cells &= !Bits::one(cell);
        owner
    }

    /// Forbids a cell that is in use, if an augmenting path replaces it.
    #[inline(always)]
    pub fn do_without(&mut self, cell: usize) -> bool {
        let owner = self.withdraw(cell);
        let is_replaced = !self.free.is_empty() && self.augment(owner, &mut !self.cells);
        if !is_replaced {
            self.cells |= Bits::one(cell);
            self.assign(cell, owner);
        }
        is_replaced
    }

    #[inline(always)]
    pub fn put(&mut self, slot: usize, next: usize, common: Bits<N>) {
        self.groups[slot] = Group { next, common, matched: Bits::NONE };
    }

    /// Replaces the groups from the slot `first` up to `end` by others, with these common cells.
    #[inline(always)]
    pub fn replace(&mut self, first: usize, end: usize, commons: &[Bits<N>]) {
        let mut slot = first;
        while slot < end {
            self.free |= self.groups[slot].matched;
            slot = self.groups[slot].next;
        }
        (first..).zip(commons).for_each(|(slot, &common)| self.put(slot, slot + 1, common));
        self.groups[first + commons.len() - 1].next = end;
    }

    /// Matches every group, if it can.
    #[inline(always)]
    pub fn complete(&mut self) -> Result<(), Shortage<N>> {
        let (mut slot, mut crowded, mut missing) = (0, !self.cells, 0);
        while let Some(&Group { next, matched, .. }) = self.groups.get(slot) {
            for _ in matched.count()..2 {
                let mut seen = crowded;
                if !(self.take_free_cell(slot) || self.augment(slot, &mut seen)) {
                    (crowded, missing) = (seen, missing + 1);
                }
            }
            slot = next;
        }
        if missing == 0 { Ok(()) } else { Err(Shortage { crowded, missing }) }
    }

    /// Adds the matched cells to `list`, group by group, and returns them.
    #[inline(always)]
    pub fn list(&self, list: &mut Vec<u16>) -> Bits<N> {
        let mut slot = 0;
        while let Some(group) = self.groups.get(slot) {
            list.extend(group.matched.into_iter().map(|cell| cell as u16));
            slot = group.next;
        }
        self.used()
    }

    #[inline(always)]
    fn take_free_cell(&mut self, slot: usize) -> bool {
        let Some(cell) = (self.groups[slot].common & self.free).into_iter().next() else { return false };
        self.free &= !Bits::one(cell);
        self.assign(cell, slot);
        true
    }

    #[inline(always)]
    fn assign(&mut self, cell: usize, slot: usize) {
        self.groups[slot].matched |= Bits::one(cell);
        self.owners[cell] = slot as u16;
    }

    /// Gets a group one more cell along an augmenting path, which passes through none that were `seen`.
    fn augment(&mut self, slot: usize, seen: &mut Bits<N>) -> bool {
        if self.take_free_cell(slot) {
            return true;
        }
        let Group { common, matched, .. } = self.groups[slot];
        let others = common & !matched & !*seen;
        *seen |= common;
        for cell in others {
            let owner = usize::from(self.owners[cell]);
            if self.augment(owner, seen) {
                self.groups[owner].matched &= !Bits::one(cell);
                self.assign(cell, slot);
                return true;
            }
        }
        false
    }
}
