//! Holds of the one-sided game, filed under the defender's stones alone. Each serves again wherever no attacker stone
//! lies in its carrier: also in a mirror, and also where the defender has one stone more.

use arrayvec::ArrayVec;

use super::geometry::Geometry;
use super::key::Key;
use super::node::{ATTACKER, SolverNode};
use super::table::ProofTable;
use crate::proof::bits::Bits;
use crate::proof::certificate::Lemma;

/// The most keys that one look-up tries.
const MOST_KEYS: usize = 24;

#[derive(Clone, Copy)]
pub struct Holds<'a, const N: usize> {
    pub table: &'a ProofTable,
    pub geometry: &'a Geometry<N>,
}

impl<const N: usize> Holds<'_, N> {
    /// `carrier` must include the twins that were paired off on the way to `node`, since another way may not pair them.
    #[inline(always)]
    pub fn file(self, node: &SolverNode<N>, carrier: Bits<N>, lemma: Lemma, nodes: u64) {
        let images = self.geometry.images(node.defender_stones);
        let views = &images[..self.geometry.views()];
        let least = views.iter().fold(images[0], |least, &image| least.min(image));
        for view in (0..views.len()).filter(|&view| views[view] == least) {
            let key = Key::of_hold(least, node.mover, self.geometry.through(view, carrier));
            self.table.put_hold(&key, lemma.through(view), nodes);
        }
    }

    /// Of the holds that serve at `node`, the one with the fewest cells that matter there, and those cells. Of the
    /// defender's stones, it may lack one of `spare`.
    #[inline(always)]
    pub fn find(self, node: &SolverNode<N>, spare: Bits<N>) -> Option<(Bits<N>, Lemma)> {
        let (geometry, views) = (self.geometry, self.geometry.views());
        let defender = geometry.images(node.defender_stones);
        let mut keys = ArrayVec::<_, MOST_KEYS>::new();
        let mut add_key = |without: &[Bits<N>; 8]| {
            let (mut least, mut view) = (defender[0] & !without[0], 0);
            for other in 1..views {
                let image = defender[other % 8] & !without[other % 8];
                (least, view) = std::hint::select_unpredictable(image < least, (image, other), (least, view));
            }
            let key = Key::of_hold(least, node.mover, Bits::NONE);
            self.table.prefetch(&key);
            keys.push((key, view));
        };
        add_key(&[Bits::NONE; 8]);
        spare.into_iter().take(MOST_KEYS - 1).for_each(|cell| add_key(geometry.images_of_cell(cell)));
        let (attacker, live) =
            (geometry.images(node.usable[ATTACKER] & !node.empty), node.usable[ATTACKER] & node.empty);
        let mut best: Option<(Bits<N>, Lemma)> = None;
        for &(ref key, view) in &keys {
            self.table.for_each_hold(key, attacker[view % 8], |carrier, lemma| {
                let carrier = geometry.back_through(view, carrier) & live;
                if best.is_none_or(|(least, _)| carrier.count() < least.count()) {
                    best = Some((carrier, lemma.back_through(view)));
                }
            });
        }
        best
    }
}
