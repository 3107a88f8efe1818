//! Static values by position. Each deeper iteration meets the last one's leaves again.

use super::network::Opinion;

/// Few enough to stay in the processor's own cache.
const ENTRIES: usize = 1 << 14;
const OPINION_BITS: u64 = u32::MAX as u64;

/// Each entry is a key with the opinion in place of its low bits.
#[derive(Clone)]
pub struct ValueCache(Box<[u64; ENTRIES]>);

impl ValueCache {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn get_or(&mut self, key: u64, opinion: impl FnOnce() -> Opinion) -> Opinion {
        // With one bit always set, no key matches an entry that was never written.
        let (entry, check) = (&mut self.0[key as usize % ENTRIES], (key | 1 << 63) & !OPINION_BITS);
        if *entry & !OPINION_BITS != check {
            *entry = check | u64::from(bytemuck::cast::<_, u32>(opinion()));
        }
        bytemuck::cast(*entry as u32)
    }
}
