//! The planner's reasons for leaving work to the matcher, in words.

use lexgen::internals::plan::{Cause, Unread};

/// Why the matches of a rule are left to it, and a remedy if there is one.
pub fn of_rule(cause: Cause) -> (&'static str, Option<&'static str>) {
    match cause {
        Cause::Hook => ("the rule has a hook", None),
        Cause::Capture => ("the rule captures text or repeats a capture", None),
        Cause::LazyTest => ("the rule is lazy and has `before`, `at end` or `if`", None),
        Cause::Closer => ("the closer is long or is not ASCII", None),
        Cause::Piece => (
            "the rule says `more`, or `join` with `hidden`",
            Some("if the token is common, match it with one pattern"),
        ),
        Cause::ModeChanges => {
            ("the rule changes the mode twice, on a later line or with zero width", None)
        }
        Cause::LookAhead => (
            "the next character does not always settle the rule's `before`",
            Some("this costs nothing where it does"),
        ),
    }
}

/// Why all of a mode is, if that is worth saying.
pub fn of_mode(unread: Unread) -> Option<&'static str> {
    match unread {
        Unread::Mixin => None,
        Unread::RepeatsCapture => Some("a spelling in the mode repeats a capture"),
        Unread::TooMany => Some("scanners read only the 18 modes that are nearest to `main`"),
    }
}
