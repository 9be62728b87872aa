//! Works out what each state yields: a tag where that is enough, or else a list of rules to try.

use std::collections::HashMap;

use lexgen_runtime::tables::{self, Action, Reason, Repeat, Tag, Test, tag};

use super::bytes::byte_set;
use super::patterns::{Patterns, StartId};
use super::{Machine, too_many};
use crate::automata::{DEAD, Fork, Matches, Purpose, Source};
use crate::diagnostics::Diagnostic;
use crate::grammar::{
    Channel, CloserText, Grammar, LexerOptions, ModeChange, Piece, Rule, Spelling, Template,
};

/// How many rules, choices or faults tags can tell apart.
const MAX_LISTED: usize = (tag::FIRST_BUILT_IN - tag::FIRST_LISTED) as usize;

/// Owns what the tables' `rules`, `choices` and `faults` borrow.
#[derive(Debug, Default)]
pub struct Rules {
    /// The rules that a tag cannot express, and the plain ones that stand behind them in a choice.
    pub listed: Vec<Listed>,
    /// The lists of rules that states refer to.
    pub choices: Vec<Vec<u16>>,
    /// The lists of kinds that pushes wait for.
    pub awaited: Vec<Vec<u16>>,
    faults: Vec<(u16, Fault)>,
    /// The outcome of each pattern that is a rule's.
    pub(super) outcomes: Vec<Outcome>,
    choice_tags: HashMap<Vec<u16>, Tag>,
    plain_indexes: HashMap<Tag, u16>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Outcome {
    Plain(Tag),
    Listed(u16),
}

/// Owns what a [`tables::Rule`] borrows.
#[derive(Clone, Debug, Default)]
pub struct Listed {
    /// What it yields.
    pub tag: Tag,
    /// The rule as written, unless it is plain.
    pub written: Option<Rule>,
    /// The start for each of its look-aheads that is no template.
    pub look_aheads: Vec<Option<StartId>>,
    capture: Option<[StartId; 3]>,
    /// The start for its closer, if that is a pattern.
    closer: Option<StartId>,
    /// The index in [`Rules::awaited`] of the kinds that its push waits for.
    awaited: Option<u16>,
    unclosed: Tag,
    /// Its number among zero-width rules.
    pub zero_width: Option<u8>,
    /// As [`tables::Rule::fork`].
    pub fork: Option<[StartId; 2]>,
}

/// Owns what a [`Reason`] borrows.
#[derive(Debug, PartialEq)]
pub enum Fault {
    Unclosed(String),
    UnclosedMode(String),
    Rule(String),
}

impl Rules {
    /// Lists the rules of `patterns` that need it, and adds the patterns that those use.
    pub(super) fn new(grammar: &Grammar, options: &LexerOptions, patterns: &mut Patterns) -> Self {
        let mut rules = Self::default();
        for rule in patterns.rules.clone() {
            let tag = match (rule.kind, rule.channel, &rule.actions.error) {
                (None, ..) | (_, Channel::Skipped, _) => tag::SKIP,
                (Some(kind), _, Some(message)) => {
                    rules.fault(rule.sub_kind.unwrap_or(kind), Fault::Rule(message.clone()))
                }
                (Some(kind), Channel::Visible, None) => rule.sub_kind.unwrap_or(kind) as Tag,
                (Some(kind), Channel::Hidden, None) => kind as Tag | tag::HIDDEN,
            };
            if !has_tests(rule) && rule.closer.is_none() && rule.actions == Default::default() {
                rules.outcomes.push(Outcome::Plain(tag));
                continue;
            }
            let look_aheads =
                rule.conditions.before.iter().map(|ahead| match ahead.spellings[..] {
                    [Spelling::Template(_)] => None,
                    _ => Some(patterns.add(
                        ahead.spellings.iter().map(Source::from),
                        Purpose::LookAhead,
                        ahead.span,
                    )),
                });
            let look_aheads = look_aheads.collect();
            let capture = rule.capture.as_ref().map(|capture| {
                let parts = [&capture.before, &capture.group, &capture.after];
                parts.map(|part| patterns.add([Source::Expression(part)], Purpose::Part, rule.span))
            });
            let closer = match rule.closer.as_ref().map(|closer| &closer.text) {
                Some(CloserText::Pattern(it)) => {
                    Some(patterns.add([it.into()], Purpose::Token, rule.span))
                }
                _ => None,
            };
            let awaited = Vec::from_iter(rule.actions.awaited.iter().map(|&kind| kind as u16));
            let awaited =
                (!awaited.is_empty()).then(|| index_in(&mut rules.awaited, awaited) as u16);
            let name = rule.kind.map_or("skipped text", |kind| &grammar.kinds[kind].name);
            let unclosed = rule
                .closer
                .as_ref()
                .map_or(0, |_| rules.fault(options.error_kind, Fault::Unclosed(name.to_owned())));
            let zero_widths = rules.listed.iter().filter(|listed| listed.zero_width.is_some());
            let zero_width = rule.is_zero_width().then(|| zero_widths.count() as u8);
            rules.outcomes.push(Outcome::Listed(rules.listed.len() as u16));
            rules.listed.push(Listed {
                tag,
                written: Some(rule.clone()),
                look_aheads,
                capture,
                closer,
                awaited,
                unclosed,
                zero_width,
                fork: None,
            });
        }
        rules
    }

    /// The tag of an error token.
    pub(super) fn fault(&mut self, kind: usize, fault: Fault) -> Tag {
        listed_tag(index_in(&mut self.faults, (kind as u16, fault)))
    }

    /// The tag of a state where `matches` end.
    pub(super) fn label(&mut self, Matches { patterns: matches, fork }: &Matches) -> Tag {
        if let Some(Fork { pattern, starts }) = *fork
            && let Outcome::Listed(index) = self.outcomes[pattern]
        {
            let rule = self.listed[usize::from(index)].clone();
            self.listed.push(Listed { fork: Some(starts), ..rule });
            return self.choice_tag(vec![self.listed.len() as u16 - 1]);
        }
        let Some(&winner) = matches.first() else { return tag::NONE };
        match self.outcomes.get(winner) {
            // A look-ahead or a part of a capture, which only needs to match.
            None => return tag::SKIP,
            Some(&Outcome::Plain(tag)) => return tag,
            Some(Outcome::Listed(_)) => {}
        }
        let mut choice = Vec::new();
        for &pattern in matches {
            let index = match self.outcomes[pattern] {
                Outcome::Listed(index) => index,
                Outcome::Plain(tag) => *self.plain_indexes.entry(tag).or_insert_with(|| {
                    self.listed.push(Listed { tag, ..Listed::default() });
                    self.listed.len() as u16 - 1
                }),
            };
            choice.push(index);
            if !self.listed[usize::from(index)].written.as_ref().is_some_and(has_tests) {
                break;
            }
        }
        self.choice_tag(choice)
    }

    fn choice_tag(&mut self, choice: Vec<u16>) -> Tag {
        *self.choice_tags.entry(choice).or_insert_with_key(|choice| {
            self.choices.push(choice.clone());
            listed_tag(self.choices.len() - 1)
        })
    }

    /// Fails if tags have run out.
    pub(super) fn check(&self, patterns: &Patterns) -> Result<(), Diagnostic> {
        if self.listed.len().max(self.choices.len()).max(self.faults.len()) <= MAX_LISTED {
            return Ok(());
        }
        let rules = patterns.rules.iter();
        let last = rules.max_by_key(|rule| (rule.has_context(), rule.span));
        let span = last.expect("only rules use tags up").span;
        Err(too_many(MAX_LISTED, "errors, or ties between rules with context", span))
    }

    /// The indexes of the rules that a state with this tag tries, if it has a list.
    pub fn indexes(&self, tag: Tag) -> Option<&[u16]> {
        self.choices.get(usize::from(tag.wrapping_sub(tag::FIRST_LISTED))).map(Vec::as_slice)
    }

    /// Those rules.
    pub fn choice(&self, tag: Tag) -> impl Iterator<Item = &Listed> {
        self.indexes(tag).into_iter().flatten().map(|&index| &self.listed[usize::from(index)])
    }

    /// The number of the kind of a token with this tag, if that is a listed fault's.
    pub fn fault_kind(&self, tag: Tag) -> Option<u16> {
        Some(self.faults.get(usize::from(tag.wrapping_sub(tag::FIRST_LISTED)))?.0)
    }

    /// Whether a state with this tag is a fork.
    pub fn is_fork(&self, tag: Tag) -> bool {
        self.choice(tag).any(|rule| rule.fork.is_some())
    }

    /// The engine's view of the faults.
    pub fn faults(&self) -> Vec<(u16, Reason<'_>)> {
        let faults = self.faults.iter().map(|(kind, fault)| match fault {
            Fault::Unclosed(name) => (*kind, Reason::Unclosed(name)),
            Fault::UnclosedMode(name) => (*kind, Reason::UnclosedMode(name)),
            Fault::Rule(message) => (*kind, Reason::Rule(message)),
        });
        faults.collect()
    }

    /// Calls `run` with the engine's view of the rules. `state` gives the engine's id of a start.
    pub(super) fn with_rules<R>(
        &self,
        machine: &Machine,
        state: impl Fn(StartId) -> tables::StateId,
        run: impl FnOnce(&[tables::Rule]) -> R,
    ) -> R {
        let lists: Vec<_> =
            self.listed.iter().map(|listed| (listed.tests(&state), listed.actions())).collect();
        let rules = self.listed.iter().zip(&lists).map(|(listed, (tests, actions))| {
            let Some(rule) = &listed.written else { return tables::Rule::plain(listed.tag) };
            tables::Rule {
                tag: listed.tag,
                text: as_template(&rule.spelling),
                tests,
                capture: listed.capture.map(|parts| parts.map(&state)),
                fork: listed.fork.map(|starts| starts.map(&state)),
                closer: listed.closer(machine, &state),
                opens_block: rule.actions.opens_block,
                scan: rule.actions.scan.map(|hook| hook as u16),
                actions,
                piece: rule.actions.piece.map(|piece| match piece {
                    Piece::More => tables::Piece::More,
                    Piece::Join => tables::Piece::Join,
                }),
            }
        });
        run(&rules.collect::<Vec<_>>())
    }
}

impl Listed {
    /// An entry for a `rule` that would need none.
    #[cfg(feature = "cli")]
    pub(super) fn plain(tag: Tag, rule: &Rule) -> Self {
        Self { tag, written: Some(rule.clone()), ..Self::default() }
    }

    /// Cheap tests come first, and hooks last, so that they see only matches that stand otherwise.
    fn tests(&self, state: impl Fn(StartId) -> tables::StateId) -> Vec<Test<'_>> {
        let Some(Rule { conditions, .. }) = &self.written else { return Vec::new() };
        let mut tests = Vec::from_iter(self.zero_width.map(Test::Unfired));
        tests.extend(conditions.at_end.filter(|_| self.zero_width.is_none()).map(Test::AtEnd));
        for (ahead, start) in conditions.before.iter().zip(&self.look_aheads) {
            tests.extend(start.map(|start| Test::Before(state(start), !ahead.negated)));
            tests.extend(
                as_template(&ahead.spellings[0]).map(|text| Test::BeforeText(text, !ahead.negated)),
            );
        }
        tests.extend(conditions.hooks.iter().map(|&hook| Test::Hook(hook as u16)));
        tests
    }

    fn actions(&self) -> Vec<Action> {
        let Some(Rule { actions, .. }) = &self.written else { return Vec::new() };
        let changes = actions.modes.iter().map(|&change| match (action(change), self.awaited) {
            (Action::PushAtNextLine(mode), Some(kinds)) => Action::PushAfter(mode, kinds),
            (action, _) => action,
        });
        changes.chain(actions.calls.iter().map(|&hook| Action::Call(hook as u16))).collect()
    }

    fn closer(
        &self,
        machine: &Machine,
        state: impl Fn(StartId) -> tables::StateId,
    ) -> Option<tables::Closer<'_>> {
        let closer = self.written.as_ref()?.closer.as_ref()?;
        let text = match &closer.text {
            CloserText::Fixed(text) => {
                tables::CloserText::Quoted(tables::Template(text, "", Repeat::Never))
            }
            CloserText::Template(text) => tables::CloserText::Quoted(template(text)),
            CloserText::Pattern(_) => {
                let start = machine.starts[self.closer?];
                let firsts = byte_set(machine.ascii_where(start, |next| next != DEAD));
                let has_others = machine.unicode_targets(start).any(|next| next != DEAD);
                tables::CloserText::Pattern(state(self.closer?), firsts, has_others)
            }
        };
        Some(tables::Closer {
            text,
            nested: closer.nested.as_deref().unwrap_or_default(),
            escape: closer.escape.as_deref().unwrap_or_default(),
            unclosed: self.unclosed,
        })
    }
}

/// The engine's form of `change`.
pub fn action(change: ModeChange) -> Action {
    match change {
        ModeChange::Push(mode) => Action::Push(mode as u16),
        ModeChange::PushAtNextLine(mode) => Action::PushAtNextLine(mode as u16),
        ModeChange::Switch(mode) => Action::Switch(mode as u16),
        ModeChange::Pop => Action::Pop,
    }
}

/// Whether `rule` can still fail once the automaton has matched it.
pub fn has_tests(rule: &Rule) -> bool {
    let conditions = &rule.conditions;
    let looks_ahead = !conditions.before.is_empty() || conditions.at_end.is_some();
    looks_ahead
        || !conditions.hooks.is_empty()
        || rule.is_zero_width()
        || as_template(&rule.spelling).is_some()
}

/// The index of `item` in `list`, to which it is added if it is new.
fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// Saturates, since `check` reports the excess.
pub(super) fn listed_tag(index: usize) -> Tag {
    tag::FIRST_LISTED + index.min(MAX_LISTED - 1) as Tag
}

fn as_template(spelling: &Spelling) -> Option<tables::Template<'_>> {
    if let Spelling::Template(text) = spelling { Some(template(text)) } else { None }
}

fn template(text: &Template) -> tables::Template<'_> {
    let repeat = match &text.count {
        Some(count) => Repeat::Counted(&count.piece, count.only),
        None if text.any_case => Repeat::InAnyCase,
        None => Repeat::Exactly,
    };
    tables::Template(&text.before, &text.after, repeat)
}
