//! Passes members down a graph, as sets take those of other sets and modes their parents' ancestors.

use std::collections::BTreeSet;

use crate::diagnostics::Span;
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
) {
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
            State::Done => members[node] = &members[node] | &members[link.value],
        }
        stack.push((node, next + 1));
    }
}
