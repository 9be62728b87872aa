//! Turns each spelling of each line into a rule.

use regex_syntax::hir::{Hir, HirKind};

use super::captures::{self, Captures};
use super::closers::{self, Opener};
use super::fragments::Fragments;
use super::hooks::Hooks;
use super::pattern::{matches_anything, matches_empty};
use super::rule_list::{RuleList, too_many};
use super::scope::Scope;
use super::{Actions, Channel, Conditions, Hook, KindId, MAIN, ModeId, Rule, Spelling, actions};
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::limits;
use crate::spec::{Item, RuleSyntax, Spec, SpellingSyntax};

/// The rules of a file, and the hooks that they name.
pub fn build<'a>(
    spec: &Spec,
    scope: &Scope<'a>,
    fragments: Fragments<'a>,
    report: &mut Report,
) -> (RuleList, Vec<Hook>) {
    let mut builder = Builder {
        scope,
        fragments,
        report,
        captures: Captures::default(),
        hooks: Hooks::default(),
        rules: RuleList::default(),
    };
    let lines = lines(spec, scope);
    if let Some(excess) = lines.iter().flat_map(|line| &line.syntax.spellings).nth(limits::RULES) {
        builder.report.push(too_many(limits::RULES, "rules", excess.span()));
        return Default::default();
    }
    // Patterns come first, since any of them may capture a name that quoted text repeats.
    let patterns: Vec<_> = lines.iter().map(|line| builder.patterns(line.syntax)).collect();
    for (line, patterns) in lines.iter().zip(patterns) {
        builder.add_line(line, patterns);
    }
    (builder.rules, builder.hooks.list)
}

/// A line that has spellings.
struct Line<'a> {
    /// `None` for `%skip`.
    kind: Option<KindId>,
    mode: ModeId,
    syntax: &'a RuleSyntax,
}

fn lines<'a>(spec: &'a Spec, scope: &Scope) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    let mut mode = MAIN;
    let mut includers = Vec::new();
    for item in &spec.items {
        match item {
            Item::Mode { name, .. } => match scope.modes.find(&name.value) {
                Some(named) => mode = named,
                None => break,
            },
            Item::Include(_) => includers.push(mode),
            Item::EndOfInclude => mode = includers.pop().unwrap_or(MAIN),
            Item::Skip(syntax) => lines.push(Line { kind: None, mode, syntax }),
            Item::Kind { name, rule: Some(syntax), .. } => {
                let kind = scope.kinds.find(&name.value);
                lines.extend(kind.is_some().then_some(Line { kind, mode, syntax }));
            }
            _ => {}
        }
    }
    lines
}

/// What the rules of one line share.
struct Shared {
    exceptions: Vec<Spelling>,
    /// The closer, if it is a pattern.
    closer: Option<Spelling>,
    conditions: Conditions,
    channel: Channel,
    actions: Actions,
}

/// What building a rule reads and adds to.
pub struct Builder<'s, 'a> {
    pub scope: &'s Scope<'a>,
    pub fragments: Fragments<'a>,
    pub report: &'s mut Report,
    pub captures: Captures,
    pub hooks: Hooks,
    rules: RuleList,
}

impl Builder<'_, '_> {
    /// For each spelling, its pattern if it is one and has no fault.
    fn patterns(&mut self, line: &RuleSyntax) -> Vec<Option<Hir>> {
        let expand = |spelling: &SpellingSyntax| {
            let SpellingSyntax::Pattern(pattern) = spelling else { return None };
            let hir = self.fragments.expand(pattern, self.report)?;
            self.captures.note(&hir, pattern.span, line);
            Some(hir)
        };
        line.spellings.iter().map(expand).collect()
    }

    /// Adds a rule for each spelling. A faulty line adds none, so that it clashes with none.
    fn add_line(&mut self, line: &Line, patterns: Vec<Option<Hir>>) {
        let Some(shared) = self.shared(line) else { return };
        let mut last_error = None;
        for (written, pattern) in line.syntax.spellings.iter().zip(patterns) {
            let spelling = match (written, pattern) {
                _ if self.report.is_full() || self.rules.overflowed => return,
                (SpellingSyntax::Literal(quoted), _) => self.captures.spelling(quoted),
                (_, Some(hir)) => Ok(Spelling::Pattern(hir)),
                (_, None) => continue,
            };
            let rule = spelling.and_then(|it| self.rule(line, &shared, it, written.span()));
            // A fault in the closer is the same for every spelling.
            if let Err(error) = rule.and_then(|rule| self.rules.add(rule, &self.scope.kinds))
                && last_error.as_ref() != Some(&error)
            {
                self.report.push(last_error.insert(error).clone());
            }
        }
    }

    fn shared(&mut self, &Line { kind, syntax, .. }: &Line) -> Option<Shared> {
        let errors_before = self.report.count();
        let parts_before = self.fragments.parts();
        let exceptions = syntax.exceptions.iter().filter_map(|it| self.exception(it)).collect();
        let closer = syntax.closer.as_ref().and_then(|closer| self.closer_pattern(&closer.text));
        let conditions = self.conditions(&syntax.conditions);
        let conditions = conditions.filter(|all| self.may_share(all, parts_before, syntax));
        let (channel, actions) =
            actions::resolve(kind, &syntax.actions, self.scope, &mut self.hooks, self.report);
        if let Some(closer) = &syntax.closer {
            self.report.check(closers::check_conditions(closer, &syntax.conditions));
        }
        let lacks_closer = closer.is_none()
            && syntax
                .closer
                .as_ref()
                .is_some_and(|it| matches!(it.text, SpellingSyntax::Pattern(_)));
        (self.report.count() == errors_before && !lacks_closer).then_some(Shared {
            exceptions,
            closer,
            conditions: conditions?,
            channel,
            actions,
        })
    }

    fn exception(&mut self, written: &SpellingSyntax) -> Option<Spelling> {
        let spelling = self.spelling(written)?;
        if matches!(spelling, Spelling::Template(_)) {
            let error =
                Diagnostic::error("an exception cannot repeat a capture", written.span(), "");
            self.report.push(error.help("use `not before`, or give that text a rule of its own"));
        }
        Some(spelling)
    }

    fn closer_pattern(&mut self, written: &SpellingSyntax) -> Option<Spelling> {
        let SpellingSyntax::Pattern(pattern) = written else { return None };
        let hir = self.fragments.expand(pattern, self.report)?;
        self.report.check(check_matches(&hir, pattern.span, "the closer"))?;
        Some(Spelling::Pattern(hir))
    }

    /// Whether each further spelling of `line` can have its own copy of the `conditions`.
    fn may_share(
        &mut self,
        conditions: &Conditions,
        parts_before: usize,
        line: &RuleSyntax,
    ) -> bool {
        let tests = conditions.after.iter().chain(&conditions.inside);
        let members = tests.map(|test| test.kinds.len()).sum();
        let parts = self.fragments.parts() - parts_before;
        line.spellings.iter().skip(1).map(SpellingSyntax::span).all(|span| {
            self.scope.may_copy(members, span, self.report)
                && (parts == 0 || self.report.check(self.fragments.copy(parts, span)).is_some())
        })
    }

    fn rule(
        &self,
        line: &Line,
        shared: &Shared,
        spelling: Spelling,
        span: Span,
    ) -> Result<Rule, Diagnostic> {
        let &Line { kind, mode, syntax } = line;
        let mut capture = None;
        if let Spelling::Pattern(hir) = &spelling {
            check_matches(hir, span, &self.scope.kinds.owner(kind))?;
            capture = captures::divide(hir, span, syntax)?;
        }
        if !shared.exceptions.is_empty()
            && !matches!(&spelling, Spelling::Pattern(hir) if !is_lazy(hir))
        {
            return Err(Diagnostic::error(
                "only a pattern with no lazy quantifier can take `except`",
                span,
                "",
            )
            .help("give this spelling a line of its own"));
        }
        let name = capture.as_ref().map(|capture| capture.name.as_str());
        let opener = Opener { spelling: &spelling, capture: name, span };
        let closer = syntax
            .closer
            .as_ref()
            .map(|it| closers::resolve(it, shared.closer.as_ref(), &opener, &self.captures));
        let mut rule = Rule {
            kind,
            sub_kind: None,
            exceptions: shared.exceptions.clone(),
            closer: closer.transpose()?,
            spelling,
            channel: shared.channel,
            mode,
            capture,
            conditions: shared.conditions.clone(),
            actions: shared.actions.clone(),
            span,
        };
        rule.conditions.first |= matches!(rule.spelling, Spelling::Template(_))
            || (rule.is_zero_width() && !rule.conditions.is_empty());
        if rule.is_zero_width() && rule.actions.piece.is_some() {
            return Err(Diagnostic::error(
                "a zero-width rule cannot take `more` or `join`",
                span,
                "",
            )
            .help("it has no text to pass on; use `skip` for a rule that yields no token"));
        }
        Ok(rule)
    }
}

/// Refuses a pattern that would never move the lexer on.
pub fn check_matches(hir: &Hir, span: Span, owner: &str) -> Result<(), Diagnostic> {
    let (fault, help) = if matches_empty(hir) {
        ("can match the empty string", "make it take a character: `+` in place of `*`, say")
    } else if !matches_anything(hir) {
        ("can never match", "look for a class that leaves out every character")
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(format!("the pattern of {owner} {fault}"), span, "").help(help))
}

fn is_lazy(hir: &Hir) -> bool {
    matches!(hir.kind(), HirKind::Repetition(it) if !it.greedy)
        || hir.kind().subs().iter().any(is_lazy)
}
