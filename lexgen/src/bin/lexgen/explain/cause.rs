//! The reasons for which a token leaves the fast path, and what can be done about each.

use lexgen::internals::grammar::{Channel, Rule, Spelling};

/// Why a token leaves the fast path. A rule with several is reported under the first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    NoFastPath,
    /// These rules, which depend on the context, may start at the same character.
    Contested(String),
    /// It shares its text with a rule that must be tested first.
    Tied,
    Unsettling,
    AsksLine,
    Situational,
    Tested,
    ZeroWidth,
    Delimited,
    Acts,
    EndsLine,
    Miscut,
    NotAscii,
    Unlisted,
}

impl Cause {
    /// What in the rule itself keeps it from being a plain match, if anything does.
    pub fn in_rule(rule: &Rule) -> Option<Self> {
        let conditions = &rule.conditions;
        let has_tests = !conditions.before.is_empty()
            || !conditions.hooks.is_empty()
            || conditions.at_end.is_some();
        let causes = [
            (
                rule.is_zero_width() || matches!(rule.spelling, Spelling::Template(_)),
                Self::ZeroWidth,
            ),
            (rule.closer.is_some(), Self::Delimited),
            (has_tests, Self::Tested),
            (rule.actions != Default::default(), Self::Acts),
        ];
        causes.into_iter().find_map(|(applies, cause)| applies.then_some(cause))
    }

    /// The reason, and a remedy if there is one.
    pub fn words(&self) -> (String, Option<&'static str>) {
        let (why, remedy) = match self {
            Self::Contested(names) => {
                let why =
                    format!("a rule that depends on the context may start there too: {names}");
                let remedy = "narrow the characters at which that rule can start; \
                              for '', add a positive `before` or `at end`";
                return (why, Some(remedy));
            }
            Self::NoFastPath => (
                "the mode has no fast path",
                Some(
                    "a mode gets one if it has short, plain tokens and earlier modes have left one; declare busy modes first",
                ),
            ),
            Self::Tied => (
                "a rule with `before`, `at end` or `if` matches the same text, and is tried first",
                Some("narrow that rule's spelling"),
            ),
            Self::Unsettling => (
                "so many rules depend on coming `after` this kind that the fast path stops there",
                Some("let those rules start at fewer characters, and not at a space"),
            ),
            Self::AsksLine => (
                "the text holds a line end, and a rule of this mode asks `at line-start`",
                Some(
                    "put the line end in that rule's pattern, or use `after` with a kind for line ends",
                ),
            ),
            Self::Situational => (
                "the rule has `first`, `after`, `inside` or `at`",
                Some("if the token is common, let the parser tell the cases apart"),
            ),
            Self::Tested => (
                "the rule has `before`, `at end` or `if`",
                Some("if the token is common, try a character class in place of a look-ahead"),
            ),
            Self::ZeroWidth => ("the rule is '' or repeats a capture", None),
            Self::Delimited => (
                "the rule searches for a closer",
                Some(
                    "write a short, common string as a pattern; for long tokens the search is fast",
                ),
            ),
            Self::Acts => ("the rule has an action other than `skip` or `hidden`", None),
            Self::EndsLine => ("`%indent` measures the line after this kind", None),
            Self::Miscut => (
                "the text is not one blank, word, number, operator or simple string",
                Some("this is usual for comments and fractions, and costs least on long tokens"),
            ),
            Self::NotAscii => ("the text is not ASCII", None),
            Self::Unlisted => (
                "the look-up has no entry that settles the text",
                Some(
                    "it tells texts apart by their first 8 bytes and holds about 1,000, or 200 with one first byte; \
                     match long or rare keywords as names, and look them up in your own code",
                ),
            ),
        };
        (why.to_owned(), remedy)
    }
}

/// Whether the context, and not the text alone, decides where `rule` competes.
pub fn is_situational(rule: &Rule) -> bool {
    let conditions = &rule.conditions;
    conditions.first
        || !conditions.after.is_empty()
        || !conditions.inside.is_empty()
        || conditions.at_line_start.is_some()
}

/// The kind that `rule` yields, unless its match is dropped.
pub fn yielded_kind(rule: &Rule) -> Option<usize> {
    rule.kind.filter(|_| rule.channel != Channel::Skipped)
}
