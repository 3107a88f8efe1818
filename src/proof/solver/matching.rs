//! A bipartite matching in which each *group* of lines gets two of the cells that all its lines have in common.

use crate::proof::bits::Bits;

#[derive(Clone, Copy)]
struct Group<const N: usize> {
    /// The slot of the next group.
    next: usize,
    common: Bits<N>,
    matched: Bits<N>,
}

/// The groups lie in slots, and skip those that are not in use.
pub struct Matching<const N: usize> {
    groups: Vec<Group<N>>,
    /// For each matched cell, the slot of its group.
    owners: Vec<u16>,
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

    /// Matches every group, or else returns a set of cells that are too few for the groups that have no others: a
    /// breach of Hall's condition.
    #[inline(always)]
    pub fn complete(&mut self) -> Result<(), Bits<N>> {
        let (mut slot, mut crowded) = (0, Bits::NONE);
        while let Some(&Group { next, matched, .. }) = self.groups.get(slot) {
            for _ in matched.count()..2 {
                let mut seen = crowded;
                if !(self.take_free_cell(slot) || self.augment(slot, &mut seen)) {
                    crowded = seen;
                }
            }
            slot = next;
        }
        if crowded.is_empty() { Ok(()) } else { Err(crowded) }
    }

    /// Adds the matched cells to `list`, group by group, and returns them.
    #[inline(always)]
    pub fn list(&self, list: &mut Vec<u16>) -> Bits<N> {
        let mut slot = 0;
        while let Some(group) = self.groups.get(slot) {
            list.extend(group.matched.into_iter().map(|cell| cell as u16));
            slot = group.next;
        }
        self.cells & !self.free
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
