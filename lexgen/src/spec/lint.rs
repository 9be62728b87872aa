//! The names by which `%allow` knows the warnings.

/// One sort of warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lint {
    NeverWins,
    ShadowedRule,
    BeatenOpener,
    QuotedPattern,
    RangeCloser,
    ClassRange,
    PosixClass,
    UnusedCapture,
    AfterHidden,
    UnreachableMode,
    NoWayOut,
    UnusedFragment,
    UnusedSet,
}

impl Lint {
    /// Every sort, with its name, in the order of the variants.
    pub const ALL: [(Self, &str); 13] = [
        (Self::NeverWins, "never-wins"),
        (Self::ShadowedRule, "shadowed-rule"),
        (Self::BeatenOpener, "beaten-opener"),
        (Self::QuotedPattern, "quoted-pattern"),
        (Self::RangeCloser, "range-closer"),
        (Self::ClassRange, "class-range"),
        (Self::PosixClass, "posix-class"),
        (Self::UnusedCapture, "unused-capture"),
        (Self::AfterHidden, "after-hidden"),
        (Self::UnreachableMode, "unreachable-mode"),
        (Self::NoWayOut, "no-way-out"),
        (Self::UnusedFragment, "unused-fragment"),
        (Self::UnusedSet, "unused-set"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}
