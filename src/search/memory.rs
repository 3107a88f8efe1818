//! Zeroed memory for hash tables. The system hands it over page by page, so a table costs only what is used.

use std::sync::atomic::AtomicU64;

const LINE_WORDS: usize = 8;

/// Whether a table of this size can be had now.
pub fn can_allocate(bytes: usize) -> bool {
    // Without `black_box`, the optimiser may drop the unused allocation and call it a success.
    std::hint::black_box(bytemuck::try_zeroed_slice_box::<u8>(bytes)).is_ok()
}

/// Atomic words, the first aligned to a cache line.
pub struct Words {
    words: Box<[AtomicU64]>,
    first: usize,
    count: usize,
}

impl Words {
    /// About `bytes`, or less if the system refuses.
    pub fn new(bytes: usize) -> Self {
        let mut count = (bytes / 8).max(LINE_WORDS);
        loop {
            // Asking the allocator for the alignment would make it touch every page.
            if let Ok(words) = bytemuck::try_zeroed_slice_box::<AtomicU64>(count + LINE_WORDS) {
                let first = words.as_ptr().addr().wrapping_neg() / 8 % LINE_WORDS;
                return Self { words, first, count };
            }
            log::warn!("cannot allocate {} bytes; trying half", count * 8);
            count = count.div_ceil(2);
        }
    }

    pub fn bytes(&self) -> usize {
        8 * self.count
    }

    pub fn all(&self) -> &[AtomicU64] {
        &self.words[self.first..self.first + self.count]
    }

    /// Of the first `buckets` groups of `width` words, the one that the high bits of `hash` choose.
    #[inline(always)]
    pub fn bucket(&self, hash: u64, buckets: usize, width: usize) -> &[AtomicU64] {
        let start = self.first + ((u128::from(hash) * buckets as u128) >> 64) as usize * width;
        &self.words[start..start + width]
    }

    #[inline(always)]
    pub fn prefetch(_word: &AtomicU64) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_word.as_ptr().cast());
        }
    }
}
