//! Which instructions this processor has beyond the baseline. The fast paths are chosen by these at run time.

/// What `#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]` needs.
pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

/// All that, and `avx512bw`.
pub fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512bw")
}
