//! The loop of a hand-written parser: `at` twice and `bump` once for each token, none inlined.

use std::hint::black_box;
use std::ops::Range;

/// A token's kind, its span and whether it is an error.
pub type Found = (u16, Range<usize>, bool);

/// What a parser needs of a lexer. Mark both methods `#[inline(always)]`, so that each of the
/// parser's steps is one call.
pub trait Cursor {
    fn peek_kind(&mut self) -> Option<u16>;
    fn take(&mut self) -> Option<Found>;
}

#[inline(always)]
pub fn parse(cursor: &mut impl Cursor, mut visit: impl FnMut(u16, Range<usize>, bool)) {
    // The answers are counted, not branched on, so it does not matter which kinds these are.
    let [first, second] = black_box([1, 2]);
    let mut hits = 0;
    loop {
        hits += usize::from(at(cursor, first)) + usize::from(at(cursor, second));
        let Some((kind, span, is_error)) = bump(cursor) else { break };
        visit(kind, span, is_error);
    }
    black_box(hits);
}

#[inline(never)]
fn at(cursor: &mut impl Cursor, kind: u16) -> bool {
    cursor.peek_kind() == Some(kind)
}

#[inline(never)]
fn bump(cursor: &mut impl Cursor) -> Option<Found> {
    cursor.take()
}
