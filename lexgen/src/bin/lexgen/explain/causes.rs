//! The planner's reasons for leaving work to the matcher, in words.

use lexgen::internals::plan::{Cause, Unread};
use lexgen_runtime::tables::Scope;

/// A cause that only a profile shows, and its remedy.
pub const READS_IN_VAIN: (&str, &str) = (
    "a `before`, or a longer rule that starts the same way, reads far past the match",
    "shorten the `before`, or give the longer rule's unfinished text a rule with `-> error`",
);

/// The cause of the turns that nothing else accounts for.
pub const NO_ANSWER: &str =
    "the scanners gave no answer, as on a long token, backing up or a misjudged context";

/// Why the matches of a rule are left to it, and a remedy if there is one.
pub fn of_rule(cause: Cause) -> (&'static str, Option<&'static str>) {
    match cause {
        Cause::Hook => ("the rule has a hook", None),
        Cause::Capture => ("the rule captures text or repeats a capture", None),
        Cause::LazyTest => ("the rule is lazy and has `before`, `at end` or `if`", None),
        Cause::Closer => ("the closer is a pattern, is long or is not ASCII", None),
        Cause::Piece => (
            "the rule says `more`, or `join` with `hidden`",
            Some("if the token is common, match it with one pattern"),
        ),
        Cause::ModeChanges => ("the rule changes the mode more than once", None),
        Cause::LateChange => ("the rule has a push that waits", None),
        Cause::EmptyChange => {
            ("the rule matches no text, and changes the mode or opens a block", None)
        }
        Cause::LookAhead => ("the next character does not always settle the rule's `before`", None),
    }
}

/// Why all of a mode is, if that is worth saying.
pub fn of_mode(unread: Unread) -> Option<String> {
    match unread {
        Unread::Mixin => None,
        Unread::RepeatsCapture => Some("a spelling in the mode repeats a capture".into()),
        Unread::TooMany => Some(format!(
            "scanners read only the {} modes that are nearest to `main`",
            Scope::MODES
        )),
    }
}
