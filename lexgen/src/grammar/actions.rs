//! What follows a rule's `->`.

use std::collections::HashMap;

use super::hooks::Hooks;
use super::scope::Scope;
use super::{Actions, Channel, HookRole, KindId, ModeChange, Piece};
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::spec::{Action, Spanned};

/// Who sees the matches of a line, and what else they do. `kind` is `None` for `%skip`.
pub fn resolve(
    kind: Option<KindId>,
    written: &[Spanned<Action>],
    scope: &Scope,
    hooks: &mut Hooks,
    report: &mut Report,
) -> (Channel, Actions) {
    report.check(check_fates(kind, written).and_then(|()| check_calls(written)));
    report.check(check_waits(written));
    report.check(check_block(written));
    let mut channel = if kind.is_some() { Channel::Visible } else { Channel::Skipped };
    let mut actions = Actions::default();
    for action in written {
        let mut change = |name, how: fn(_) -> ModeChange| scope.mode(name, report).map(how);
        match &action.value {
            Action::Skip => channel = Channel::Skipped,
            Action::Hidden => channel = Channel::Hidden,
            Action::More => actions.piece = Some(Piece::More),
            Action::Join => actions.piece = Some(Piece::Join),
            Action::Error(message) => actions.error = Some(message.clone()),
            Action::Push(mode) => actions.modes.extend(change(mode, ModeChange::Push)),
            Action::PushAtNextLine(mode) => {
                actions.modes.extend(change(mode, ModeChange::PushAtNextLine))
            }
            Action::PushAfter(mode, kinds) => {
                actions.modes.extend(change(mode, ModeChange::PushAtNextLine));
                actions.awaited = scope.members(kinds, report);
            }
            Action::OpenBlock => actions.opens_block = true,
            Action::Switch(mode) => actions.modes.extend(change(mode, ModeChange::Switch)),
            Action::Pop => actions.modes.push(ModeChange::Pop),
            Action::Call(hook) => {
                actions.calls.extend(report.check(hooks.mention(hook, HookRole::Call)))
            }
            Action::Scan(hook) => actions.scan = report.check(hooks.mention(hook, HookRole::Scan)),
        }
    }
    (channel, actions)
}

/// The word for an action that decides what becomes of the token.
fn fate(action: &Spanned<Action>) -> Option<(&'static str, Span)> {
    let word = match action.value {
        Action::Skip => "skip",
        Action::Hidden => "hidden",
        Action::More => "more",
        Action::Join => "join",
        Action::Error(_) => "error",
        Action::Scan(_) => "scan",
        _ => return None,
    };
    Some((word, action.span))
}

/// A token has one fate, except that a joined one may be hidden, and a hook may overrule two.
fn check_fates(kind: Option<KindId>, written: &[Spanned<Action>]) -> Result<(), Diagnostic> {
    let mut chosen: Vec<(&str, Span)> = Vec::new();
    for (word, span) in written.iter().filter_map(fate) {
        if kind.is_none() && !matches!(word, "skip" | "scan") {
            let message = format!("`%skip` cannot take `{word}`");
            return Err(Diagnostic::error(message, span, "this needs a kind")
                .help("write a name in place of `%skip`"));
        }
        for &(earlier, first) in &chosen {
            let help = match [earlier.min(word), earlier.max(word)] {
                [a, b] if a == b => return Err(repeated("action", first, span)),
                ["hidden", "join" | "scan"] | ["scan", "skip"] => continue,
                ["scan", _] | [_, "scan"] => "the hook itself can lengthen the token, or fail",
                ["hidden", "skip"] => {
                    "keep `hidden` to yield the token on request, or `skip` to drop it"
                }
                ["more", _] | [_, "more"] => {
                    "after `more`, the next match decides what the token is"
                }
                [_, "skip"] => "a skipped match leaves no token, so remove one of them",
                _ => "an error is always yielded, and on its own, so remove one of them",
            };
            let message = format!("a rule takes only one of `{earlier}` and `{word}`");
            return Err(Diagnostic::error(message, span, "")
                .also(first, "already chosen here")
                .help(help));
        }
        chosen.push((word, span));
    }
    Ok(())
}

fn check_calls(written: &[Spanned<Action>]) -> Result<(), Diagnostic> {
    let mut called = HashMap::new();
    for action in written {
        if let Action::Call(hook) = &action.value
            && let Some(first) = called.insert(&hook.value, action.span)
        {
            return Err(repeated("action", first, action.span));
        }
    }
    Ok(())
}

/// A push that waits for a kind is the only one of its rule that waits.
fn check_waits(written: &[Spanned<Action>]) -> Result<(), Diagnostic> {
    let is_for_kind = |action: &Spanned<Action>| matches!(action.value, Action::PushAfter(..));
    let waits =
        |it: &&Spanned<Action>| is_for_kind(it) || matches!(it.value, Action::PushAtNextLine(_));
    match written.iter().filter(waits).nth(1).filter(|_| written.iter().any(is_for_kind)) {
        Some(second) => {
            Err(Diagnostic::error("the rule has another push that waits", second.span, "")
                .help("let the first mode `switch` to the second"))
        }
        None => Ok(()),
    }
}

/// A block opens after a whole token, and a piece cannot tell whether it is the last.
fn check_block(written: &[Spanned<Action>]) -> Result<(), Diagnostic> {
    let piece = written.iter().find(|it| matches!(it.value, Action::More | Action::Join));
    match written.iter().find(|it| matches!(it.value, Action::OpenBlock)).zip(piece) {
        Some((block, piece)) => {
            Err(Diagnostic::error("a piece of a token cannot open a block", block.span, "")
                .also(piece.span, "the token may go on")
                .help("put `open-block` on a rule that ends the token"))
        }
        None => Ok(()),
    }
}

/// The error for an action or condition that a line gives twice.
pub fn repeated(what: &str, first: Span, second: Span) -> Diagnostic {
    Diagnostic::error(format!("the {what} is repeated"), second, "given again here")
        .also(first, "first given here")
        .help("remove one")
}
