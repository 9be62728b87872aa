//! Warns of `after` a kind that never counts as the previous token.

use std::collections::HashMap;

use super::{Node, Search, example};
use crate::diagnostics::Diagnostic;
use crate::grammar::{Channel, Grammar, KindId, LexerOptions, Rule};
use crate::spec::Name;

/// Why `after` looks past every token of a kind.
#[derive(Clone, Copy)]
enum Unseen<'g> {
    /// Its rules, of which this is the first, are all hidden or skipped.
    Hidden(&'g Rule),
    Trivia,
    Indentation,
}

pub fn warnings(
    grammar: &Grammar,
    options: &LexerOptions,
    search: &Search,
) -> impl Iterator<Item = Diagnostic> {
    let shortest = shortest_texts(grammar, search);
    let unseen = unseen_kinds(grammar, options);
    let kinds = grammar.kinds.iter().zip(0..).filter(|&(_, id)| unseen[id].is_some());
    // A set serves many ends, so it is at fault only if none of its members is ever seen.
    let sets = grammar
        .sets
        .iter()
        .filter(|set| set.kinds.iter().all(|&id| matches!(unseen.get(id), Some(Some(_)))));
    let members: HashMap<&String, KindId> = (kinds.map(|(kind, id)| (&kind.name, id)))
        .chain(sets.filter_map(|set| Some((&set.name, *set.kinds.first()?))))
        .collect();
    let conditions = grammar.written.after.iter().map(|member| (member, false));
    let line_enders = grammar.written.line_enders.iter().map(|member| (member, true));
    conditions.chain(line_enders).filter_map(move |(member, ends_line)| {
        let kind = *members.get(&member.value)?;
        let why = unseen[kind].filter(|why| !ends_line || matches!(why, Unseen::Hidden(_)))?;
        let text = shortest[kind].map(|node| example(&search.text(node, 0)));
        Some(warning(member, &grammar.kinds[kind].name, text, why))
    })
}

/// For each kind, the node of a shortest text.
fn shortest_texts(grammar: &Grammar, search: &Search) -> Vec<Option<Node>> {
    let mut shortest = vec![None; grammar.kinds.len()];
    for &node in &search.nodes {
        for kind in search.matches(node).iter().filter_map(|&pattern| search.rule(pattern).kind) {
            shortest[kind].get_or_insert(node);
        }
    }
    shortest
}

fn unseen_kinds<'g>(grammar: &'g Grammar, options: &LexerOptions) -> Vec<Option<Unseen<'g>>> {
    let mut unseen = vec![None; grammar.kinds.len()];
    for kind in
        options.indent.iter().flat_map(|it| [it.indent, it.dedent].into_iter().chain(it.separator))
    {
        unseen[kind] = Some(Unseen::Indentation);
    }
    let rules = || grammar.rules.iter().rev().filter_map(|rule| Some((rule.kind?, rule)));
    // A `scan` hook may give its token any kind.
    let may_choose = |rule: &Rule| rule.actions.scan.is_some() && rule.channel != Channel::Hidden;
    if !grammar.rules.iter().any(may_choose) {
        rules().for_each(|(kind, rule)| unseen[kind] = Some(Unseen::Hidden(rule)));
    }
    let visible = rules().filter(|(_, rule)| rule.channel == Channel::Visible);
    visible.map(|(kind, _)| kind).chain([options.error_kind]).for_each(|kind| unseen[kind] = None);
    options
        .trivia
        .range(..grammar.kinds.len())
        .for_each(|&kind| unseen[kind] = Some(Unseen::Trivia));
    unseen
}

fn warning(member: &Name, kind: &str, text: Option<String>, why: Unseen) -> Diagnostic {
    let text = text.unwrap_or_else(|| format!("`{kind}`"));
    let label = format!("after {text}, the previous token is still the one before it");
    let message = format!("`after` never sees `{}`", member.value);
    let warning = Diagnostic::warning(message, member.span, label);
    match why {
        Unseen::Hidden(rule) => {
            let action = if rule.channel == Channel::Hidden { "hidden" } else { "skip" };
            warning
                .also(rule.span, format!("every rule for `{kind}` is hidden or skipped"))
                .help(format!("take `{action}` off `{kind}`, and let your parser pass over it"))
        }
        Unseen::Trivia => warning.help(format!("take `{kind}` out of `%trivia`")),
        Unseen::Indentation => warning.help("name the kind that ends the line before it"),
    }
}
