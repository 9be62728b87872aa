//! Sorts kinds and brackets into the classes that conditions tell apart, and finds the rules that
//! may start in each situation of each mode.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use lexgen_runtime::tables::{Bracket, Gap, Place, Role};

use super::patterns::{Patterns, StartId};
use super::too_many;
use crate::automata::PatternId;
use crate::diagnostics::Diagnostic;
use crate::grammar::{Conditions, Grammar, KindId, KindTest, LexerOptions, Mode, ModeId, Rule};
use crate::groups::groups;
use crate::limits;

/// The start for the rules that go `first`, and that for the rest.
pub type StartPair = [StartId; 2];

/// All that conditions which look back can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Situation {
    pub mode: ModeId,
    /// The class of the previous token.
    pub previous: u16,
    /// The class of the innermost bracket.
    pub bracket: u8,
    pub place: Place,
}

/// How many classes of each sort there are.
#[derive(Clone, Copy, Debug)]
pub struct Counts {
    pub previous: u16,
    pub brackets: u16,
    /// 1 if no rule asks, and [`Place::PER_GAP`] if none asks about the gap.
    pub places: u16,
    /// The class of having no previous token.
    pub no_previous: u16,
}

impl Counts {
    /// Whether any rule asks about the gap.
    pub fn asks_gap(self) -> bool {
        self.places > Place::PER_GAP
    }

    /// Every situation of `mode`, in order of index.
    pub fn all(self, mode: ModeId) -> impl Iterator<Item = Situation> {
        let [previous, brackets, places] =
            [self.previous, self.brackets, self.places].map(usize::from);
        (0..previous * brackets * places).map(move |index| Situation {
            mode,
            previous: (index % previous) as u16,
            bracket: (index / previous % brackets) as u8,
            place: Place::at(index / previous / brackets),
        })
    }

    /// The index of `situation` among those of its mode.
    pub fn index(self, Situation { previous, bracket, place, .. }: Situation) -> usize {
        let place = place.index() % self.places;
        usize::from((place * self.brackets + u16::from(bracket)) * self.previous + previous)
    }
}

/// The classes of a grammar.
pub struct Contexts {
    pub counts: Counts,
    previous: Classes,
    brackets: Classes,
}

/// Kinds, and the lack of one, grouped by the tests that they pass.
struct Classes {
    of: HashMap<Option<KindId>, u16>,
    /// One member of each class.
    examples: Vec<Option<KindId>>,
}

impl Classes {
    fn new<'g>(
        tests: impl Iterator<Item = &'g KindTest>,
        kinds: impl Iterator<Item = KindId>,
        largest_first: bool,
    ) -> Self {
        let members: Vec<_> = [None].into_iter().chain(kinds.map(Some)).collect();
        let places: HashMap<_, _> = members.iter().zip(0..).collect();
        let listed =
            |test: &'g KindTest| test.listed().filter_map(|kind| places.get(&kind).copied());
        let tests: HashSet<_> = tests.collect();
        let (group_of, count) = groups(members.len(), tests.into_iter().map(listed));
        let mut groups = vec![Vec::new(); count];
        members.iter().for_each(|kind| groups[group_of[places[kind]]].push(*kind));
        groups
            .sort_by_key(|group| (Reverse(if largest_first { group.len() } else { 0 }), group[0]));
        let members = groups
            .iter()
            .zip(0..)
            .flat_map(|(group, class)| group.iter().map(move |&kind| (kind, class)));
        Self { of: members.collect(), examples: groups.iter().map(|group| group[0]).collect() }
    }
}

impl Contexts {
    /// Sorts the kinds of `grammar`.
    pub fn new(grammar: &Grammar, options: &LexerOptions) -> Result<Self, Diagnostic> {
        let conditions = || grammar.rules.iter().map(|rule| &rule.conditions);
        let counted = all_kinds(grammar).filter(|kind| !options.trivia.contains(kind));
        let previous = Classes::new(conditions().flat_map(|all| &all.after), counted, true);
        let openers = options.brackets.iter().map(|&(opener, _)| opener);
        let brackets = Classes::new(conditions().flat_map(|all| &all.inside), openers, false);
        let per_gap = usize::from(Place::PER_GAP);
        let asks_place = |rule: &Rule| !(0..per_gap).all(|place| allows(rule, Place::at(place)));
        let places = match conditions().any(Conditions::asks_gap) {
            true => per_gap * Gap::ALL.len(),
            false if grammar.rules.iter().any(asks_place) => per_gap,
            false => 1,
        };

        let count =
            previous.examples.len() * brackets.examples.len() * places * options.modes.len();
        let last_rule = |test: fn(&Conditions) -> bool| {
            grammar.rules.iter().rfind(|rule| test(&rule.conditions)).map(|rule| rule.span)
        };
        if count > limits::SITUATIONS {
            let span = last_rule(|all| !all.after.is_empty() || !all.inside.is_empty());
            let what = "combinations of mode, `after`, `inside` and `at`";
            return Err(too_many(limits::SITUATIONS, what, span.expect("modes alone are too few")));
        } else if brackets.examples.len() > usize::from(u8::MAX) {
            let span = last_rule(|all| !all.inside.is_empty()).expect("only `inside` makes them");
            return Err(too_many(
                u8::MAX.into(),
                "sorts of bracket that `inside` tells apart",
                span,
            ));
        }
        let counts = Counts {
            previous: previous.examples.len() as u16,
            brackets: brackets.examples.len() as u16,
            places: places as u16,
            no_previous: previous.of[&None],
        };
        Ok(Self { counts, previous, brackets })
    }

    /// The starts of each mode in each situation.
    pub fn starts(
        &self,
        options: &LexerOptions,
        patterns: &mut Patterns,
    ) -> Result<Vec<Vec<StartPair>>, Diagnostic> {
        let rules = patterns.rules.clone();
        let mut own = vec![Vec::new(); options.modes.len()];
        (0..rules.len()).for_each(|id| own[rules[id].mode].push(id));
        let mut allowance = limits::RULES_BY_STARTS;
        let of_mode = |(id, mode): (ModeId, &Mode)| {
            let ids = mode.ancestors.iter().chain([&id]).flat_map(|&mode| &own[mode]).copied();
            self.starts_among(ids.clone(), &rules, patterns, &mut allowance).ok_or_else(|| {
                let last = ids.map(|id| (!rules[id].conditions.is_empty(), rules[id].span)).max();
                let span = mode.span.or(last.map(|(_, span)| span)).expect("only rules cost");
                too_many(
                    limits::RULES_BY_STARTS,
                    "pairs of a rule and a context to try it in",
                    span,
                )
            })
        };
        options.modes.iter().enumerate().map(of_mode).collect()
    }

    /// The starts of a mode that has the rules `ids`, unless that would pass the `allowance`.
    fn starts_among(
        &self,
        ids: impl Iterator<Item = PatternId>,
        rules: &[&Rule],
        patterns: &mut Patterns,
        allowance: &mut usize,
    ) -> Option<Vec<StartPair>> {
        let (always, sometimes): (Vec<_>, Vec<_>) =
            ids.partition(|&id| rules[id].conditions.is_empty());
        *allowance = allowance.checked_sub(sometimes.len() * self.counts.all(0).count())?;
        let mut known: HashMap<Vec<PatternId>, StartPair> = HashMap::new();
        let mut starts = Vec::new();
        for Situation { previous, bracket, place, .. } in self.counts.all(0) {
            let passes = |&id: &PatternId| {
                self.holds(&rules[id].conditions, previous, bracket) && allows(rules[id], place)
            };
            let passing: Vec<_> = sometimes.iter().copied().filter(passes).collect();
            if !known.contains_key(&passing) {
                *allowance = allowance.checked_sub(always.len())?;
            }
            starts.push(*known.entry(passing).or_insert_with_key(|passing| {
                let mut all = [&always[..], passing].concat();
                all.sort();
                let (first, rest) = all.into_iter().partition(|&id| rules[id].conditions.first);
                [patterns.start(first), patterns.start(rest)]
            }));
        }
        Some(starts)
    }

    fn holds(&self, conditions: &Conditions, previous: u16, bracket: u8) -> bool {
        let (previous, bracket) = (
            self.previous.examples[usize::from(previous)],
            self.brackets.examples[usize::from(bracket)],
        );
        conditions.after.iter().all(|test| test.passes(previous))
            && conditions.inside.iter().all(|test| test.passes(bracket))
    }

    /// The role of each kind; or nothing, if no token need be remembered.
    pub fn roles(&self, grammar: &Grammar, options: &LexerOptions) -> Vec<Role> {
        let has_layout = !options.brackets.is_empty() || options.indent.is_some();
        let looks_back = self.counts.previous > 1 || self.counts.asks_gap();
        if !has_layout && !looks_back && grammar.sub_kinds.is_empty() {
            return Vec::new();
        }
        let closers: HashSet<_> = options.brackets.iter().map(|&(_, closer)| closer).collect();
        let role = |kind: KindId| {
            let opens = self.brackets.of.get(&Some(kind)).map(|&class| Bracket::Open(class as u8));
            Role {
                previous: self.previous.of.get(&Some(kind)).copied(),
                bracket: opens.or(closers.contains(&kind).then_some(Bracket::Close)),
                ends_line: options.indent.as_ref().is_some_and(|it| it.after.contains(&kind)),
                yields: grammar.kind(kind).parent.map(|kind| kind as u16),
            }
        };
        all_kinds(grammar).map(role).collect()
    }
}

/// The numbers of the kinds and of the sub-kinds.
fn all_kinds(grammar: &Grammar) -> std::ops::Range<KindId> {
    0..grammar.kinds.len() + grammar.sub_kinds.len()
}

/// Whether a match of `rule` may begin at `place`.
fn allows(rule: &Rule, place: Place) -> bool {
    unmet_place(rule, place).is_none()
}

/// The first `at` of `rule` that fails at `place`: its word, and whether it is wanted to hold.
pub fn unmet_place(rule: &Rule, place: Place) -> Option<(&'static str, bool)> {
    let Conditions { at_start, at_line_start, at_end, at_token_end, at_new_line, .. } =
        rule.conditions;
    // Where a longer match ends is not known yet.
    let at_end = at_end.filter(|_| rule.is_zero_width());
    let facts = [
        ("start", at_start, place.line == 2),
        ("line-start", at_line_start, place.line > 0),
        ("end", at_end, place.is_end),
        ("token-end", at_token_end, place.gap == Gap::Empty),
        ("new-line", at_new_line, place.gap == Gap::Line),
    ];
    facts.into_iter().find_map(|(word, wanted, fact)| (wanted? != fact).then_some((word, !fact)))
}
