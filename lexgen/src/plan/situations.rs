//! Sorts kinds and brackets into the classes that conditions tell apart, and finds the rules that
//! may start in each situation of each mode.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use lexgen_runtime::tables::{Place, Role, Situations};

use super::patterns::{Patterns, StartId};
use super::too_many;
use crate::automata::PatternId;
use crate::diagnostics::Diagnostic;
use crate::grammar::{Conditions, Grammar, KindId, KindTest, LexerOptions, Mode, ModeId, Rule};
use crate::groups::groups;
use crate::limits;

/// The start for the rules that go `first`, and that for the rest.
pub type StartPair = [StartId; 2];

/// The classes of a grammar.
pub struct Contexts {
    /// How many there are.
    pub situations: Situations,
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
        let counted = (0..grammar.kinds.len()).filter(|kind| !options.trivia.contains(kind));
        let previous = Classes::new(conditions().flat_map(|all| &all.after), counted, true);
        let openers = options.brackets.iter().map(|&(opener, _)| opener);
        let brackets = Classes::new(conditions().flat_map(|all| &all.inside), openers, false);
        let asks_place = |rule: &Rule| !Place::ALL.iter().all(|&place| allows(rule, place));
        let places = if grammar.rules.iter().any(asks_place) { Place::ALL.len() } else { 1 };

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
        let situations = Situations {
            previous: previous.examples.len() as u16,
            brackets: brackets.examples.len() as u16,
            places: places as u16,
            no_previous: previous.of[&None],
        };
        Ok(Self { situations, previous, brackets })
    }

    /// Every situation in order of index: its previous class, bracket class and place.
    pub fn all(&self) -> impl Iterator<Item = (u16, u8, Place)> + use<> {
        let Situations { previous, brackets, places, .. } = self.situations;
        let in_place = move |place| {
            (0..brackets).flat_map(move |bracket| {
                (0..previous).map(move |previous| (previous, bracket as u8, place))
            })
        };
        Place::ALL.into_iter().take(places.into()).flat_map(in_place)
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
        *allowance = allowance.checked_sub(sometimes.len() * self.all().count())?;
        let mut known: HashMap<Vec<PatternId>, StartPair> = HashMap::new();
        let mut starts = Vec::new();
        for (previous, bracket, place) in self.all() {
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

    /// The role of each kind, then [`Role::NONE`]; or nothing, if no token need be remembered.
    pub fn roles(&self, grammar: &Grammar, options: &LexerOptions) -> Vec<Role> {
        if self.situations.previous == 1 && options.brackets.is_empty() && options.indent.is_none()
        {
            return Vec::new();
        }
        let closers: HashSet<_> = options.brackets.iter().map(|&(_, closer)| closer).collect();
        let role = |kind: KindId| {
            let opens = self.brackets.of.get(&Some(kind));
            let nesting = i8::from(opens.is_some()) - i8::from(closers.contains(&kind));
            let ends_line =
                options.indent.as_ref().is_some_and(|indent| indent.after.contains(&kind));
            let class = self.previous.of.get(&Some(kind)).copied();
            Role::new(class, nesting, opens.map_or(0, |&class| class as u8), ends_line, !ends_line)
        };
        (0..grammar.kinds.len()).map(role).chain([Role::NONE]).collect()
    }
}

/// Whether a match of `rule` may begin at `place`.
fn allows(rule: &Rule, place: Place) -> bool {
    let Conditions { at_start, at_line_start, at_end, .. } = rule.conditions;
    // Where a longer match ends is not known yet.
    let at_end = at_end.filter(|_| rule.is_zero_width());
    let facts =
        [(at_start, place.line == 2), (at_line_start, place.line > 0), (at_end, place.is_end)];
    facts.into_iter().all(|(wanted, fact)| wanted.is_none_or(|wanted| wanted == fact))
}
