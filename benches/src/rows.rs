//! What is measured.

use crate::contender::Contender;
use crate::same_rules::same_rules;

/// One corpus and the lexers that race over it.
pub struct Row {
    /// What the table shows and filters match.
    pub name: &'static str,
    /// A language that `oracles/setup.sh` installs.
    pub corpus: &'static str,
    /// lexgen, then its rivals.
    pub contenders: &'static [Contender],
}

pub const ROWS: &[Row] = &[
    Row { name: "python", corpus: "python", contenders: same_rules!("python") },
    Row { name: "go", corpus: "go", contenders: same_rules!("go") },
];
