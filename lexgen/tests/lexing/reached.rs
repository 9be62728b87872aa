//! Which of the engine's paths a test has taken, at each CPU level.

use std::collections::BTreeMap;

use lexgen_runtime::{Level, Work};

/// Few rule sets with context allow this path.
pub const DIRECT: &str = "direct take";
/// Only context keeps the scanners from being asked first.
pub const MATCHER_ALONE: &str = "matcher alone";

/// For each level and path, how many lexers took it.
#[derive(Debug, Default)]
pub struct Reached(BTreeMap<&'static str, BTreeMap<&'static str, usize>>);

impl Reached {
    pub fn note(&mut self, level: Level, work: Work) {
        let paths = [
            ("lanes, with a joined seam", work.joined_seams),
            ("lanes, with a broken seam", work.broken_seams),
            (DIRECT, work.direct_runs),
            ("serial scanner", work.serial_scans),
            ("redo", work.redone),
            (MATCHER_ALONE, work.matcher_turns - work.redone),
        ];
        let counts = self.0.entry(level.name()).or_default();
        for (path, times) in paths {
            *counts.entry(path).or_default() += usize::from(times > 0);
        }
    }

    #[track_caller]
    pub fn assert_all_but(&self, excused: &[&str]) {
        let is_whole = self.0.len() == Level::available().count()
            && self.0.values().flatten().all(|(path, &count)| count > 0 || excused.contains(path));
        assert!(is_whole, "a level or a path was never reached: {self:#?}");
    }
}
