//! Gives each mode its start states, its fast path and its shortcut through indentation.

use std::collections::{BTreeSet, HashMap};

use lexgen_runtime::tables::{Hints, Place, Role, Tag, tag};

use super::Machine;
use super::bytes::{ALL, Bytes, byte_set, filter};
use super::fast::{FastPath, StatePair, Terms, View, differences, may_start, surely_fires};
use super::rules::Rules;
use super::situations::Contexts;
use crate::automata::{DEAD, StateId};
use crate::grammar::LexerOptions;

/// Each takes up to some 30 KB and some milliseconds, so later modes go without.
const MAX_FAST_PATHS: usize = 16;

/// Owns what the engine's `Mode` borrows.
#[derive(Debug)]
pub struct Mode {
    /// For each situation, its start states and the index of its hints.
    pub starts: Vec<(StatePair, u16)>,
    /// Its index among the plan's fast paths.
    pub fast_path: Option<usize>,
    pub(super) ignores_lines: bool,
    pub(super) always_holds: bool,
    pub(super) after_spaces: Bytes,
    pub(super) line_openers: Bytes,
    pub(super) unclosed: Tag,
}

pub struct ModePlanner<'p> {
    dfa: &'p Machine,
    rules: &'p Rules,
    contexts: &'p Contexts,
    roles: &'p [Role],
    /// Whether each state may lead to a match whose indentation does not count, if any does.
    may_not_open_line: Option<Vec<bool>>,
    /// The bytes that have a say in indentation.
    margin: Bytes,
    /// The terms met so far, and the fast path that each gave.
    known: Vec<(Terms, Option<usize>)>,
    pub fast_paths: Vec<FastPath>,
    pub hints: Vec<Hints>,
    hint_indexes: HashMap<Hints, u16>,
}

impl<'p> ModePlanner<'p> {
    pub fn new(
        dfa: &'p Machine,
        rules: &'p Rules,
        contexts: &'p Contexts,
        roles: &'p [Role],
        options: &LexerOptions,
    ) -> Self {
        let faults = rules.faults();
        let opens_line = |tag: Tag| {
            let fault = faults.get(usize::from(tag.wrapping_sub(tag::FIRST_LISTED)));
            Role::of(roles, fault.map_or(tag, |&(kind, _)| kind)).opens_line()
        };
        let always_opens_line = |label: Tag| match label {
            tag::NONE => true,
            tag::FIRST_LISTED..tag::FIRST_BUILT_IN => {
                rules.choice(label).all(|rule| rule.fork.is_none() && opens_line(rule.tag))
            }
            _ => opens_line(label),
        };
        let indent = options.indent.as_ref().filter(|_| opens_line(options.error_kind as Tag));
        let may_not_open_line = indent.map(|_| dfa.leading_to(|&label| !always_opens_line(label)));
        let continued = indent.and_then(|indent| indent.continued);
        let margin =
            filter(ALL, |byte| char::from(byte).is_whitespace() || Some(byte) == continued);
        Self {
            dfa,
            rules,
            contexts,
            roles,
            may_not_open_line,
            margin,
            known: Vec::new(),
            fast_paths: Vec::new(),
            hints: Vec::new(),
            hint_indexes: HashMap::new(),
        }
    }

    pub fn plan(&mut self, starts: &[StatePair], unclosed: Tag) -> Mode {
        let situations = &self.contexts.situations;
        let (terms, start) = Terms::new(self.dfa, self.rules, situations, starts);
        let fast_path = self.fast_path(&terms, start);
        let mut known = HashMap::new();
        let mut with_hints = Vec::new();
        for ((previous, bracket, _), &pair) in self.contexts.all().zip(starts) {
            let may_hold = fast_path.is_some() && !terms.loud.contains(&previous);
            let middle =
                may_hold.then(|| starts[situations.index(previous, bracket, Place::MIDDLE)]);
            with_hints.push((
                pair,
                *known.entry((pair, middle)).or_insert_with(|| self.hints(pair, middle)),
            ));
        }
        let (after_spaces, line_openers) = self.line_openers(starts);
        let ignores_lines = terms.barred == 0;
        let always_holds = ignores_lines && fast_path.is_some() && terms.loud.is_empty();
        Mode {
            starts: with_hints,
            fast_path,
            ignores_lines,
            always_holds,
            after_spaces,
            line_openers,
            unclosed,
        }
    }

    /// The index of the hints for `pair`, in a situation whose `middle` the fast path holds for.
    fn hints(&mut self, pair: StatePair, middle: Option<StatePair>) -> u16 {
        let (dfa, rules) = (self.dfa, self.rules);
        let holds = middle.filter(|&middle| middle != pair).map_or(0, |middle| {
            let preempted = may_start(dfa, rules, pair[0]) | may_start(dfa, rules, middle[0]);
            !(if pair[0] == middle[0] { 0 } else { preempted }
                | differences(dfa, pair[1], middle[1]))
        });
        let hints = Hints {
            always_holds: middle == Some(pair),
            holds: byte_set(holds),
            preempted: byte_set(may_start(dfa, rules, pair[0])),
            sure: surely_fires(dfa, rules, pair[0])
                .map(|(bytes, tag, number)| (byte_set(bytes), tag, number)),
        };
        *self.hint_indexes.entry(hints).or_insert_with(|| {
            self.hints.push(hints);
            self.hints.len() as u16 - 1
        })
    }

    fn fast_path(&mut self, terms: &Terms, start: StateId) -> Option<usize> {
        if let Some((_, index)) = self.known.iter().find(|(known, _)| known == terms) {
            return *index;
        } else if self.fast_paths.len() == MAX_FAST_PATHS {
            return None;
        }
        // Without context, even an empty one leads on to the engine's plain matches and batches.
        let is_required = self.roles.is_empty() && self.known.is_empty();
        let path =
            FastPath::new(&View { dfa: self.dfa, roles: self.roles, terms }, start, is_required);
        let index = path.is_some().then_some(self.fast_paths.len());
        self.fast_paths.extend(path);
        self.known.push((terms.clone(), index));
        index
    }

    /// The classes of previous token after which some fast path does not hold.
    pub fn loud_classes(&self) -> BTreeSet<u16> {
        self.known
            .iter()
            .filter(|(_, index)| index.is_some())
            .flat_map(|(terms, _)| &terms.loud)
            .copied()
            .collect()
    }

    /// The bytes before which spaces are surely skipped, and those that surely open a line.
    fn line_openers(&self, starts: &[StatePair]) -> (Bytes, Bytes) {
        let (dfa, Some(may_not_open_line)) = (self.dfa, &self.may_not_open_line) else {
            return (0, 0);
        };
        let before_text = self.contexts.all().zip(starts).filter(|((.., place), _)| !place.is_end);
        let (mut after_spaces, mut openers) = (!(1 << b' '), !self.margin);
        for &[first, rest] in before_text.map(|(_, pair)| pair).collect::<BTreeSet<_>>() {
            let preempted = may_start(dfa, self.rules, first);
            let after_space = dfa.next(rest, b' ');
            let after_two = dfa.next(after_space, b' ');
            let skips_spaces = dfa.states[after_space].label == tag::SKIP
                && [DEAD, after_space].contains(&after_two);
            if preempted & 1 << b' ' != 0 || !skips_spaces || dfa.states[rest].label != tag::NONE {
                return (0, 0);
            }
            after_spaces &= dfa.ascii_where(after_space, |target| target == DEAD);
            openers &= !preempted & dfa.ascii_where(rest, |target| !may_not_open_line[target]);
        }
        (after_spaces, openers & after_spaces)
    }
}
