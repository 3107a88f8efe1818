//! Static values by position. Each deeper iteration meets the last one's leaves again.

/// Few enough to stay in the processor's own cache.
const ENTRIES: usize = 1 << 14;
const VALUE_BITS: u64 = 0xffff;

/// Each entry is a key with the value in place of its low bits.
#[derive(Clone)]
pub struct ValueCache(Box<[u64; ENTRIES]>);

impl ValueCache {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn get_or(&mut self, key: u64, value: impl FnOnce() -> i32) -> i32 {
        // With one bit always set, no key matches an entry that was never written.
        let (entry, check) = (&mut self.0[key as usize % ENTRIES], (key | 1 << 63) & !VALUE_BITS);
        if *entry & !VALUE_BITS != check {
            *entry = check | u64::from(value() as u16);
        }
        i32::from(*entry as i16)
    }
}
