//! Seeded rule sets, each with inputs that suit it.

mod constructs;
mod context;
mod data;
mod encodings;
mod inputs;
mod language;
mod mutate;
mod refinements;
mod regexes;
mod special;

use std::collections::HashSet;

use fastrand::Rng;

use crate::rules::{Action, Change, Encoding, Layout, Rule, RuleSet, Spelling};
pub use encodings::encode;
pub use inputs::sample;

pub struct Example {
    pub rules: RuleSet,
    pub inputs: Vec<String>,
}

impl Example {
    /// An even seed gives arbitrary regexes, and an odd one something like a programming language.
    pub fn new(seed: u64) -> Self {
        let mut draft = Draft::new(seed, seed.is_multiple_of(2));
        let rules = draft.finish();
        Self { inputs: inputs::inputs(&mut draft.rng, &rules), rules }
    }

    /// Something like JSON, CSV or prose.
    pub fn data(seed: u64) -> Self {
        let mut draft = Draft::empty(seed);
        data::add_rules(&mut draft);
        let rules = draft.finish();
        Self { inputs: inputs::inputs(&mut draft.rng, &rules), rules }
    }

    /// As `new`, with context: much of it on regexes, and on a language little enough that most
    /// tokens stay on the fast path.
    pub fn with_context(seed: u64) -> Self {
        let is_arbitrary = seed.is_multiple_of(2);
        let mut draft = Draft::new(seed, is_arbitrary);
        draft.finish();
        constructs::add_rules(&mut draft, if is_arbitrary { 6 } else { 3 });
        let count = draft.rng.usize(if is_arbitrary { 2..14 } else { 0..6 });
        context::scatter(&mut draft, count);
        draft.into_example()
    }

    /// As `with_context`, but no token leaves a trace, so that tokens may be taken directly.
    pub fn with_conditions(seed: u64) -> Self {
        let mut draft = Draft::new(seed, seed.is_multiple_of(2));
        draft.finish();
        constructs::add_traceless_rules(&mut draft);
        let count = draft.rng.usize(1..8);
        context::scatter(&mut draft, count);
        context::remove_traces(&mut draft);
        draft.into_example()
    }

    /// A language with joined text and little other context, so that batches do the joining.
    pub fn with_joins(seed: u64) -> Self {
        let mut draft = Draft::new(seed, false);
        constructs::pieces(&mut draft);
        draft.finish();
        let count = draft.rng.usize(0..3);
        context::scatter(&mut draft, count);
        draft.layout.joins_unmatched = draft.rng.bool();
        draft.into_example()
    }

    /// A language with blocks, gaps and sub-kinds, and little else that would need the matcher.
    pub fn with_layout(seed: u64) -> Self {
        let mut draft = Draft::new(seed, false);
        special::add_layout(&mut draft);
        draft.finish();
        refinements::scatter(&mut draft, 3);
        draft.into_example()
    }

    /// As `with_context`, with the constructs of `special` and `refinements` too.
    pub fn with_everything(seed: u64) -> Self {
        Draft::with_everything(seed).into_example()
    }

    /// The same with `%input`: `lossy` for two seeds, then `bytes` for two.
    pub fn with_encoding(seed: u64) -> Self {
        let mut draft = Draft::with_everything(seed);
        encodings::adopt(&mut draft, if seed % 4 < 2 { Encoding::Lossy } else { Encoding::Bytes });
        draft.into_example()
    }

    /// `length` characters of the shorter inputs, in any order.
    pub fn medley(&self, length: usize, rng: &mut Rng) -> String {
        let short = Vec::from_iter(self.inputs.iter().filter(|text| text.len() < 3000));
        std::iter::repeat_with(|| pick(rng, &short).chars()).flatten().take(length).collect()
    }

    /// A text that fills two to four blocks of the lanes.
    pub fn several_blocks(&self, rng: &mut Rng) -> String {
        self.medley(rng.usize(8000..16_000), rng)
    }
}

/// Rules that may not yet make a valid file.
struct Draft {
    rng: Rng,
    rules: Vec<Rule>,
    layout: Layout,
}

impl Draft {
    fn empty(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), rules: Vec::new(), layout: Layout::default() }
    }

    fn new(seed: u64, is_arbitrary: bool) -> Self {
        let mut draft = Self::empty(seed);
        if is_arbitrary {
            regexes::add_rules(&mut draft);
        } else {
            language::add_rules(&mut draft);
            for _ in 0..draft.rng.usize(0..6) {
                mutate::mutate(&mut draft);
            }
        }
        draft
    }

    fn with_everything(seed: u64) -> Self {
        let mut draft = Self::new(seed, seed.is_multiple_of(2));
        draft.finish();
        constructs::add_rules(&mut draft, 8);
        special::add_rules(&mut draft);
        let count = draft.rng.usize(..6);
        context::scatter(&mut draft, count);
        draft.finish();
        refinements::scatter(&mut draft, 10);
        draft
    }

    fn into_example(mut self) -> Example {
        let rules = self.finish();
        Example { inputs: inputs::with_context(&mut self.rng, &rules), rules }
    }

    /// Adds a rule, most often with a kind of its own.
    fn add(&mut self, spelling: Spelling, action: Action) {
        let count = self.rules.len();
        let number = if one_in(&mut self.rng, 8) { self.rng.usize(..=count) } else { count };
        let has_kind = action != Action::Skip || self.rng.bool();
        self.rules.push(Rule::new(has_kind.then(|| format!("K{number}")), spelling, action));
    }

    fn add_pattern(&mut self, pattern: impl Into<String>, action: Action) {
        self.add(Spelling::Pattern(pattern.into()), action);
    }

    /// Adds each of `patterns` with a chance of one in `odds`.
    fn add_some(&mut self, odds: usize, patterns: &[&str], actions: &[Action]) {
        for &pattern in patterns {
            if one_in(&mut self.rng, odds) {
                let action = pick(&mut self.rng, actions);
                self.add_pattern(pattern, action);
            }
        }
    }

    /// Drops what lexgen refuses: actions that clash, patterns that match no text, and literals that
    /// have an owner.
    fn finish(&mut self) -> RuleSet {
        self.layout.by_column &= self.layout.line_enders.is_empty();
        for rule in &mut self.rules {
            rule.context.opens_block &= !(rule.joins() || rule.action == Action::More);
            let changes = &mut rule.context.changes;
            if changes.iter().any(|it| matches!(it, Change::PushAfter(..))) {
                changes.retain(|it| !matches!(it, Change::PushAtNextLine(_)));
            }
        }
        let mut literals = HashSet::new();
        self.rules.retain(|rule| match &rule.spelling {
            Spelling::Literal { text, .. } => {
                !rule.context.conditions.is_empty()
                    || literals.insert((rule.context.mode, text.to_uppercase()))
            }
            pattern => pattern.tree().properties().minimum_len().is_some_and(|length| length > 0),
        });
        let (rules, layout) = (self.rules.clone(), self.layout.clone());
        let rules = RuleSet { rules, layout, keep_bom: one_in(&mut self.rng, 8) };
        if rules.has_pattern() {
            return rules;
        }
        self.add_pattern("a+", Action::Yield);
        self.finish()
    }
}

const ANY_ACTION: &[Action] = &[Action::Yield, Action::Hide, Action::Skip];
const MOSTLY_YIELD: &[Action] =
    &[Action::Yield, Action::Yield, Action::Yield, Action::Yield, Action::Hide, Action::Skip];

/// Characters at the edges of classes, of case folding and of UTF-8's lengths.
pub const AWKWARD: &str = "\0\x01\x10\x1f\x7f\t\n\r  \"'`\\_@[{/*#.-+=<!$019aAbeEkKsxzZ\
    \u{80}\u{a0}éÉſλ\u{301}\u{7ff}\u{800}\u{2028}\u{212a}語\u{feff}\u{ffff}🦀\u{10ffff}";

pub fn one_in(rng: &mut Rng, odds: usize) -> bool {
    rng.usize(..odds) == 0
}

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// `length` characters of `alphabet`.
pub fn word(rng: &mut Rng, alphabet: &str, length: std::ops::RangeInclusive<usize>) -> String {
    let alphabet: Vec<char> = alphabet.chars().collect();
    (0..rng.usize(length)).map(|_| pick(rng, &alphabet)).collect()
}

/// `text` as a pattern, or as the members of a class.
fn quote(text: &str) -> String {
    text.chars().map(|c| crate::rules::escape(c, regex_syntax::is_meta_character(c))).collect()
}
