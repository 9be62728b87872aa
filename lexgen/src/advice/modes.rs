//! Follows the rules from mode to mode, and warns of a mode with no way in or no way out.

use std::collections::BTreeSet;

use super::is_meant;
use crate::diagnostics::Diagnostic;
use crate::grammar::{Grammar, MAIN, Mode, ModeChange, ModeId, Rule};
use crate::spec::Lint;

/// The modes, and the rules that lead between them.
pub struct ModeGraph<'g> {
    grammar: &'g Grammar,
    modes: &'g [Mode],
    /// For each mode, its rules that change the mode, inherited ones included.
    changers: Vec<Vec<&'g Rule>>,
    /// Whether each mode can be reached from `main`, or from one that a parser enters.
    is_reached: Vec<bool>,
    /// The modes that another extends.
    extended: BTreeSet<ModeId>,
}

impl<'g> ModeGraph<'g> {
    /// The graph of a grammar with these modes.
    pub fn new(grammar: &'g Grammar, modes: &'g [Mode]) -> Self {
        let all = Vec::from_iter(grammar.rules.iter().filter(|it| !it.actions.modes.is_empty()));
        let changers = modes.iter().enumerate().map(|(id, mode)| {
            let applies = |rule: &&Rule| rule.mode == id || mode.ancestors.contains(&rule.mode);
            all.iter().copied().filter(applies).collect()
        });
        let changers: Vec<Vec<&Rule>> = changers.collect();
        let next = Vec::from_iter(changers.iter().map(|rules| targets(rules, entered)));
        let is_entered = |mode| is_for_parser(grammar, &modes[mode], Lint::UnreachableMode);
        let is_reached = spread(&next, |mode| mode == MAIN || is_entered(mode));
        let extended = modes.iter().flat_map(|mode| &mode.ancestors).copied().collect();
        Self { grammar, modes, changers, is_reached, extended }
    }

    /// Whether `mode` is there only to be extended.
    pub fn is_mixin(&self, mode: ModeId) -> bool {
        !self.is_reached[mode] && self.extended.contains(&mode)
    }

    pub(super) fn count(&self) -> usize {
        self.modes.len()
    }

    /// `mode` and the modes whose rules it inherits.
    pub(super) fn with_ancestors(&self, mode: ModeId) -> impl Iterator<Item = ModeId> + Clone {
        [mode].into_iter().chain(self.modes[mode].ancestors.iter().copied())
    }

    /// The modes that `rule` pushes or switches to.
    pub(super) fn entered_by(rule: &Rule) -> impl Iterator<Item = ModeId> + Clone {
        rule.actions.modes.iter().filter_map(entered)
    }

    /// Whether each mode leads to one that is `marked`, or that extends such a one.
    pub(super) fn leading_to_own_or_inherited(&self, marked: &[bool]) -> Vec<bool> {
        let is_marked = |mode| self.with_ancestors(mode).any(|mode| marked[mode]);
        spread(&self.predecessors(entered), is_marked)
    }

    pub(super) fn without_entry(&self) -> impl Iterator<Item = Diagnostic> {
        (0..self.modes.len()).filter_map(|mode| self.no_way_in(mode))
    }

    fn no_way_in(&self, mode: ModeId) -> Option<Diagnostic> {
        let Mode { name, span, .. } = &self.modes[mode];
        if self.is_reached[mode] || self.is_mixin(mode) {
            return None;
        }
        let message = format!("no rule leads from `main` to the mode `{name}`");
        let help = format!("add `-> push {name}` or `-> switch {name}` to a rule");
        Some(Diagnostic::warning(message, (*span)?, "").help(help))
    }

    /// Only a push needs undoing: the input may end in a mode that was switched to.
    pub(super) fn without_exit(&self) -> Vec<Diagnostic> {
        let can_pop = self.leading_to(switched_to, |changes| changes.contains(&ModeChange::Pop));
        let can_reach_below = self.leading_to(entered, reaches_below);
        let mut reported = BTreeSet::new();
        let mut warnings = Vec::new();
        let live =
            self.changers.iter().zip(&self.is_reached).filter(|(_, is_reached)| **is_reached);
        for rule in live.flat_map(|(rules, _)| rules) {
            let changes = &rule.actions.modes;
            if Self::entered_by(rule).any(|mode| can_reach_below[mode]) {
                continue;
            }
            for mode in left_pushed(changes) {
                if !can_pop[mode] && reported.insert(mode) {
                    warnings.push(no_way_out(&self.modes[mode], rule));
                }
            }
        }
        warnings
    }

    /// Whether each mode leads, by the changes that `follow` takes, to a rule that passes `test`
    /// or to a mode that a parser may leave.
    fn leading_to(&self, follow: Follow, test: fn(&[ModeChange]) -> bool) -> Vec<bool> {
        spread(&self.predecessors(follow), |mode| {
            is_for_parser(self.grammar, &self.modes[mode], Lint::NoWayOut)
                || self.modes[mode].may_end
                || self.changers[mode].iter().any(|rule| test(&rule.actions.modes))
        })
    }

    /// For each mode, those that lead straight to it by the changes that `follow` takes.
    fn predecessors(&self, follow: Follow) -> Vec<BTreeSet<ModeId>> {
        let mut before = vec![BTreeSet::new(); self.modes.len()];
        for (mode, rules) in self.changers.iter().enumerate() {
            for target in targets(rules, follow) {
                before[target].insert(mode);
            }
        }
        before
    }
}

/// Whether the file says that a parser does for `mode` what `lint` finds no rule to do.
fn is_for_parser(grammar: &Grammar, mode: &Mode, lint: Lint) -> bool {
    is_meant(&mode.name) || mode.span.is_some_and(|span| grammar.allowances.cover(lint, span))
}

/// The mode that a change leads to, if it is of the sort to follow.
type Follow = fn(&ModeChange) -> Option<ModeId>;

fn entered(change: &ModeChange) -> Option<ModeId> {
    match *change {
        ModeChange::Push(mode) | ModeChange::PushAtNextLine(mode) => Some(mode),
        _ => switched_to(change),
    }
}

fn switched_to(change: &ModeChange) -> Option<ModeId> {
    if let ModeChange::Switch(mode) = *change { Some(mode) } else { None }
}

fn targets(rules: &[&Rule], follow: Follow) -> BTreeSet<ModeId> {
    rules.iter().flat_map(|rule| &rule.actions.modes).filter_map(follow).collect()
}

/// Whether `changes` may remove or replace the mode under the current one, as `pop, pop` does.
fn reaches_below(changes: &[ModeChange]) -> bool {
    let mut after_pop = changes.iter().skip_while(|&&change| change != ModeChange::Pop).skip(1);
    after_pop.any(|change| matches!(change, ModeChange::Pop | ModeChange::Switch(_)))
}

/// The modes that `changes` add to the stack.
fn left_pushed(changes: &[ModeChange]) -> Vec<ModeId> {
    let (mut pushed, mut waiting) = (Vec::new(), Vec::new());
    for &change in changes {
        match change {
            ModeChange::Push(mode) => pushed.push(mode),
            ModeChange::PushAtNextLine(mode) => waiting.push(mode),
            ModeChange::Switch(mode) => pushed.last_mut().into_iter().for_each(|top| *top = mode),
            ModeChange::Pop => drop(pushed.pop()),
        }
    }
    [pushed, waiting].concat()
}

/// Whether each mode is a seed, or `links` lead to it from one.
fn spread(links: &[BTreeSet<ModeId>], is_seed: impl Fn(ModeId) -> bool) -> Vec<bool> {
    let mut is_found = vec![false; links.len()];
    let mut stack: Vec<_> = (0..links.len()).filter(|&mode| is_seed(mode)).collect();
    while let Some(mode) = stack.pop() {
        if !std::mem::replace(&mut is_found[mode], true) {
            stack.extend(&links[mode]);
        }
    }
    is_found
}

fn no_way_out(Mode { name, span, .. }: &Mode, pusher: &Rule) -> Diagnostic {
    let message = format!("the mode `{name}` has no way out");
    let label = "pushed here, so the input will end in an error";
    let warning = Diagnostic::warning(message, pusher.span, label);
    let help = "add `-> pop` to one of its rules, or enter it with `switch`";
    match span {
        Some(span) => warning.also(*span, "no rule pops it").help(help),
        None => warning.help(help),
    }
}
