//! Passes members down a graph, as sets take those of other sets and modes their parents' ancestors.

use std::collections::BTreeSet;

use crate::diagnostics::{Diagnostic, Span};
use crate::limits::COPIED_MEMBERS;
use crate::spec::Spanned;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    Open,
    Done,
}

/// Adds to each node's `members` those of every node that its `links` lead to.
///
/// A link that closes a cycle goes to `on_cycle`, with the node that it leads back to. Chains can be
/// long, so this does not recurse.
pub fn inherit(
    members: &mut [BTreeSet<usize>],
    links: &[Vec<Spanned<usize>>],
    mut on_cycle: impl FnMut(usize, Span),
) -> Result<(), Diagnostic> {
    let mut copied = 0;
    let mut states = vec![State::Waiting; links.len()];
    let mut stack: Vec<(usize, usize)> = (0..links.len()).rev().map(|node| (node, 0)).collect();
    while let Some((node, next)) = stack.pop() {
        if states[node] == State::Done {
            continue;
        }
        let Some(link) = links[node].get(next) else {
            states[node] = State::Done;
            continue;
        };
        states[node] = State::Open;
        match states[link.value] {
            State::Waiting => {
                stack.extend([(node, next), (link.value, 0)]);
                continue;
            }
            State::Open => on_cycle(link.value, link.span),
            State::Done => {
                copied += members[link.value].len();
                if copied > COPIED_MEMBERS {
                    return Err(too_many_copies(link.span));
                }
                let inherited = members[link.value].clone();
                members[node].extend(inherited);
            }
        }
        stack.push((node, next + 1));
    }
    Ok(())
}

/// The error for the name that passes [`COPIED_MEMBERS`].
pub fn too_many_copies(span: Span) -> Diagnostic {
    let message = format!("the names stand for more than {COPIED_MEMBERS} members in all");
    Diagnostic::error(message, span, "this one passes the limit").help(
        "each mention copies all that a set or a mode holds, so name the large ones less often",
    )
}
