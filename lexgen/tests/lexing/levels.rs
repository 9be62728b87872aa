//! The other tests run at every level in `Level::available()`. This one checks that none is missing.

use lexgen_runtime::Level;

#[test]
fn every_level_of_this_cpu_is_available() {
    let mut expected = Vec::new();
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        expected.extend((has!("avx512bw") && has!("avx512vbmi2")).then_some("avx512"));
        expected.extend((has!("avx2") && has!("bmi2")).then_some("avx2"));
    }
    expected.extend(cfg!(target_arch = "aarch64").then_some("neon"));
    expected.push("portable");
    assert_eq!(Vec::from_iter(Level::available().map(Level::name)), expected);
}
